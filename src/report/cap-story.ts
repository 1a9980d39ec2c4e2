import path from "node:path";
import { capId, relativePath } from "../model/id.js";
import { memoize } from "../model/memoize.js";
import { type Cap, HAZARDS, type Overflow, type Ruling, type Stop } from "../model/cap.js";
import type { CensusCap } from "../census/model.js";
import type { Commit, History, Step } from "../history/history.js";
import { isSurplus, type Standing } from "../registry/standing.js";
import { formatValues } from "../registry/values.js";
import type { Survey } from "../scan/model.js";
import { formatNumber } from "../model/format-number.js";
import { valueOf } from "./census-words.js";
import { codeFrame, codeLine, splitLines } from "./code-frame.js";
import type { NextStep } from "../check/finding.js";
import { fieldLines } from "./kept.js";
import { describeGap, describeReceiver } from "./routes.js";
import { type Colors, harmless, plural } from "./terminal-text.js";
import { wrap } from "./text-width.js";

export interface StoryOptions {
  survey: Survey;
  colors: Colors;
  /** The columns of the terminal, for the sentences. */
  width: number;
  /** The cap in the census, and how many caps it was ranked among. */
  row: CensusCap;
  among?: number;
  /** Leave out the steps of routes, the bodies of commit messages, and the commits that left the number alone. */
  brief?: boolean;
  /** The commands that deal with the cap. */
  next?: readonly NextStep[] | undefined;
}

const OVERFLOW_WORDS: Record<Overflow, string> = {
  silent: "the excess is dropped, and nothing says so",
  marked: "the excess is dropped, with a sign but no size",
  counted: "the excess is dropped, and counted",
  refused: "nothing is cut: the excess is refused",
  parts: "nothing is lost: the excess is sent in parts",
  unknown: "the source does not show what happens to the excess",
};

const EFFECT_WORDS: Record<Step["effect"], string> = {
  added: "Added",
  present: "Already there",
  changed: "Changed",
  touched: "Moved or edited",
};

const INDENT = "  ";

function indent(lines: string[]): string[] {
  return lines.map((line) => (INDENT + line).trimEnd());
}

/** The evidence on one cap: its code, comment, uses, receivers, entry and history. */
export function formatStory(standing: Standing, history: History, options: StoryOptions): string {
  const { survey, colors, width, row, among, brief = false, next = [] } = options;
  const { cap, axis } = standing;
  const linesOf = memoize((file: string) => splitLines(survey.textOf(file) ?? ""));
  const at = ({ file, line }: Stop): string => `${harmless(relativePath(survey.cwd, file))}:${line}`;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", colors.bold(title), ...indent(lines)] : [];

  const prose = (sentence: string): string[] => wrap(harmless(sentence), width - INDENT.length);

  const uses = cap.uses.flatMap((use) => {
    const isShown = use.file === cap.file && use.line === cap.line;
    const frame = isShown ? [] : codeFrame(linesOf(use.file), use, { colors, context: 0 }).split("\n");
    const details = [
      use.decidedBy ? `${use.overflow} (${use.decidedBy.rule})` : use.overflow,
      use.keeps && `keeps the ${use.keeps === "both" ? "head and tail" : use.keeps}`,
      use.axis,
    ];
    return [`${at(use)}  ${details.filter(Boolean).join(", ")}`, ...indent(frame)];
  });
  const stops = (route: readonly Stop[]): string[] => {
    const widest = Math.max(...route.map((stop) => at(stop).length));
    return indent(
      route.map((stop) => `${colors.dim(at(stop).padEnd(widest))}  ${codeLine(linesOf(stop.file), stop.line)}`),
    );
  };
  const ruling = ({ rule, says, file, line }: Ruling): string[] => [
    ...prose(`${cap.overflow === "unknown" ? "The search ended" : "Decided"} by the rule ${rule}: ${says}.`),
    ...stops(file === cap.file && line === cap.line ? [] : [{ file, line }]),
  ];
  const gap = describeGap(cap);
  const receivers = [
    ...cap.receivers.flatMap((receiver) => [
      describeReceiver(receiver),
      ...stops(brief ? receiver.route.slice(-1) : receiver.route),
    ]),
    ...(gap === undefined ? [] : [gap, ...stops(cap.gap ? [cap.gap] : [])]),
  ];

  return [
    `${colors.bold(harmless(capId(survey.root, cap)))}  ${valueOf(row)}, ${cap.kind}${axis ? `, ${axis}` : ""}`,
    ...indent([at(cap), ...codeFrame(linesOf(cap.file), cap, { colors, context: 2 }).split("\n")]),
    ...section(
      among === undefined ? "Ranked for" : `Rank ${formatNumber(row.rank)} of ${formatNumber(among)}`,
      prose(row.rankedFor),
    ),
    ...section(
      "Library default",
      cap.default ? [cap.default.about, cap.default.lift, `See ${cap.default.see}`].flatMap(prose) : [],
    ),
    ...section("Known door", doorLines(cap).flatMap(prose)),
    ...section("Comment", commentBeside(cap, linesOf(cap.file)).map(harmless)),
    ...section("Overflow", [
      `${cap.overflow}: ${OVERFLOW_WORDS[cap.overflow]}`,
      ...ruling(cap.decidedBy),
      ...cap.hazards.flatMap((hazard) => prose(`Take care: ${HAZARDS[hazard]}.`)),
    ]),
    ...section("Uses", uses.length > 0 ? uses : ["None was found: it is a cap by its name."]),
    ...section("Receivers", receivers),
    ...section("Entry", entryLines(standing, row, survey).flatMap(prose)),
    ...section("Owners", row.owners.length > 0 ? prose(row.owners.join(" ")) : []),
    ...section("History", historyLines(history, cap, brief).map(harmless)),
    ...section(
      "Next",
      next.flatMap(({ purpose, command }) => [`${purpose}:`, `  ${harmless(command)}`]),
    ),
  ].join("\n");
}

/** The same evidence as data: the cap as the census has it, and what only `why` digs up. */
export function storyJson(standing: Standing, history: History, { survey, row, next = [] }: StoryOptions): object {
  const lines = splitLines(survey.textOf(standing.cap.file) ?? "");
  const lineOf = (source: Step["before"]): object | null =>
    source && {
      file: relativePath(survey.cwd, path.join(survey.root, source.path)),
      line: source.line,
      text: source.text.replace(/^\uFEFF|\r$/g, ""),
    };
  return {
    ...row,
    code: lines.slice(row.line - 1, row.endLine).join("\n"),
    comment: commentBeside(standing.cap, lines).join("\n") || null,
    entry: entryPlace(standing, survey),
    history: {
      steps: history.steps
        .toReversed()
        .map((step) => ({ ...step, before: lineOf(step.before), after: lineOf(step.after) })),
      gap: history.gap,
    },
    next,
  };
}

function doorLines({ knownDoor, value }: Cap): string[] {
  if (!knownDoor) return [];
  const excess = value > knownDoor.limit ? [`This cap is above that limit of ${formatNumber(knownDoor.limit)}.`] : [];
  return [knownDoor.about, ...excess, `See ${knownDoor.see}`];
}

/** The comment lines just above the number, and the comment that ends its line. */
function commentBeside({ line, endLine, endColumn }: Cap, lines: string[]): string[] {
  const before = lines.slice(0, line - 1);
  const above = before.slice(before.findLastIndex((text) => !/^\s*(\/\/|\/\*|\*\/|[*#](\s|$))/.test(text)) + 1);
  const trailing = /\s(\/\/|\/\*|# ).*/.exec(lines[endLine - 1]?.slice(endColumn - 1) ?? "")?.[0] ?? [];
  return above.concat(trailing).map((text) => text.trim());
}

/** Where a cap's entry or `@kept` comment stands. */
function entryPlace(standing: Standing, { cwd }: Survey): Stop | null {
  const { cap, registry, entry, comment } = standing;
  if (entry && !isSurplus(standing)) return { file: relativePath(cwd, registry.file), line: entry.span.line };
  return comment && { file: relativePath(cwd, cap.file), line: comment.line };
}

function entryLines(standing: Standing, { gate }: CensusCap, survey: Survey): string[] {
  const { entry, reason } = standing;
  const place = entryPlace(standing, survey);
  if (!place) return [gate === "inside" ? "None: this cap is unnamed." : "None, and the gate asks for none."];
  const source = `${entry ? "" : "the @kept comment at "}${place.file}:${place.line}`;
  return [
    source,
    ...(entry?.values.length ? [`value: ${formatValues(entry.values)}`] : []),
    ...(reason ? [] : [`reason: ${entry?.unreviewed ? "none yet, it is unreviewed" : "none that is valid"}`]),
    ...fieldLines(standing),
  ];
}

// @kept failure: The message of one squashed branch made 277 lines of a cap's story
// @kept silent: `messageLines` counts the lines that it leaves out, and gives the command that shows them
const MAX_MESSAGE_LINES = 20;

/** Of a long message, the paragraphs and list items that have the cap's name, its function's or its number. */
function messageLines({ hash, subject, body, issues }: Commit, cap: Cap, code: string, brief: boolean): string[] {
  const termsOf = (text: string): string[] => text.replace(/(?<=\d)[_,](?=\d)/g, "").match(/[\p{L}\p{N}_$]+/gu) ?? [];
  const name = cap.name ?? termsOf(cap.key.split(":")[0] ?? "").at(-1);
  const terms = new Set([name, String(cap.value), ...termsOf(code).filter((term) => /^\d\d+$/.test(term))]);
  const linesOf = (text: string): string[] => (text ? text.trimEnd().split(/\r?\n/) : []);
  const all = linesOf(body);
  const shown =
    all.length > MAX_MESSAGE_LINES
      ? body
          .split(/\n\s*\n|\n(?=[-*] )/)
          .flatMap((part) => (termsOf(part).some((term) => terms.has(term)) ? linesOf(part) : []))
      : all;
  const mentioned = issues.filter((issue) => [subject, ...shown].some((line) => line.includes(issue)));
  const rest = all.length - shown.length;
  return [
    ...(mentioned.length > 0 ? [`Mentions ${mentioned.join(", ")}`] : []),
    ...(shown.length > 0 && !brief ? ["", ...shown, ""] : []),
    ...(rest > 0 && !brief ? [`Its message has ${plural(rest, "more line")}: git show -s ${hash.slice(0, 10)}`] : []),
  ];
}

function historyLines({ steps, gap }: History, cap: Cap, brief: boolean): string[] {
  const shown = steps.filter(({ effect }) => !brief || effect !== "touched").toReversed();
  const lines = shown.flatMap(({ effect, commit, before, after }) => {
    const by = commit
      ? `in ${commit.hash.slice(0, 10)} on ${commit.date} (${commit.author}): ${commit.subject}`
      : "in the working tree, and not committed yet";
    const title = `${EFFECT_WORDS[effect]} ${by}`;
    if (effect === "touched") return [title];
    const details = [
      ...(before ? [`- ${before.text.trim()}`] : []),
      `+ ${after.text.trim()}`,
      ...(commit ? messageLines(commit, cap, `${before?.text ?? ""} ${after.text}`, brief) : []),
    ];
    return [title, ...indent(details)];
  });
  const hidden = steps.length - shown.length;
  return [
    ...lines,
    ...(hidden > 0 ? [`${plural(hidden, "more change")} left the number alone.`] : []),
    ...(gap ? [gap] : []),
  ];
}
