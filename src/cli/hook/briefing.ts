// What the agent is told. Each word costs it tokens, so findings that have the same ways out share them.
import type { Draft } from "../../check/check.js";
import { takesComments } from "../../check/kept-stubs.js";
import { reachOf } from "../../check/wording.js";
import type { Cap, Stop } from "../../model/cap.js";
import { relativePath } from "../../model/id.js";
import { groupBy } from "../../model/group-by.js";
import { quoteArgument } from "../../registry/quoting.js";
import { describeGap, describeReceiver } from "../../report/routes.js";
import { harmless, plural } from "../../report/terminal-text.js";
import type { GatedSurvey } from "../../scan/gated-survey.js";
import type { Survey } from "../../scan/model.js";
import { capOf } from "../cap-at.js";
import type { Added } from "./added.js";

const ABOUT_CAPS = `A cap needs a door (something outside this code sets the limit) or a failure (something on record went wrong without it).
Never invent a door, a failure or a ticket. If you cannot point to one, remove the cap, or ask the user.
A cap that stays must not cut in silence: refuse the excess, say how much is dropped, or send it in parts.`;

const ABOUT_REGISTRY = `Never add to \`unreviewed\`, run \`caplint init\` or \`caplint sync --adopt\`, or loosen KEPT.yaml to get a pass.
If you are moving code, finish the move and run \`caplint sync\`.`;

const NO_REGISTRY = "This project has no KEPT.yaml. Do not start one unless the user asks for it.";

const COMMENT_IT = [
  "Remove it, or give its real reason in a comment on the line above the number:",
  "  @kept door: <what outside this code sets it>",
  "  @kept failure: <what went wrong without it>",
  "  @kept not-a-cap: <what the number is>",
];

export function briefingOn({ survey, drafts }: Added): string {
  const hasRegistry = ({ file }: Draft): boolean => survey.registryOf(file).exists;
  const items = drafts.map((draft) => {
    const [wrong = "", ...advice] = draft.lines.filter((line) => typeof line === "string");
    const cap = capOf(survey, draft);
    const rule = draft.severity === "warn" ? `${draft.rule} (warning)` : draft.rule;
    // The lines below it name every receiver.
    const headline = cap ? wrong.replace(reachOf(survey, cap), "") : wrong;
    const lines = [harmless(`${at(survey, draft)}:${draft.column}  ${rule}  ${headline}`), ...receiversOf(survey, cap)];
    const ways = (waysOut(draft, hasRegistry(draft)) ?? advice).map(harmless).join("\n");
    const target = draft.id === null ? "" : quoteArgument(draft.id);
    return { lines, ways, target, shared: target ? ways.replaceAll(` ${target}`, " ID") : ways };
  });
  const groups = [...groupBy(items, ({ shared }) => shared).values()].map(([first, ...others]) => {
    if (others.length === 0) return [...first.lines, first.ways].join("\n");
    const hasId = first.shared !== first.ways;
    const listed = [first, ...others].flatMap(({ lines, target }) => (hasId ? [...lines, `  ID: ${target}`] : lines));
    return [...listed, `For each of these: ${first.shared}`].join("\n");
  });
  // The rules come first, since an agent may be shown only the start of a long answer.
  const preamble = [
    `caplint: the edit was made, and it has ${plural(drafts.length, "new finding")}.`,
    ABOUT_CAPS,
    drafts.some(hasRegistry) ? ABOUT_REGISTRY : NO_REGISTRY,
  ];
  return [preamble.join("\n"), ...groups].join("\n\n");
}

/** Undefined where the check's own advice will do. */
function waysOut({ rule, file }: Draft, hasRegistry: boolean): string[] | undefined {
  // The check would have the file excluded, and a syntax error in the middle of a change is no reason for that.
  if (rule === "unscanned-file") return ["Mend it."];
  // The check would show the comment that excuses it, which is for a person to write.
  if (rule === "loosened-gate") return ["Undo it, unless the user asked for this."];
  if (rule !== "unnamed-cap" || hasRegistry) return undefined;
  return takesComments(file) ? COMMENT_IT : ["Remove it, or tell the user its real reason."];
}

function at({ cwd }: Survey, { file, line }: Stop): string {
  return `${relativePath(cwd, file)}:${line}`;
}

function receiversOf(survey: GatedSurvey, own: Cap | undefined): string[] {
  const cap = own && survey.settled?.get(own);
  if (own && !cap)
    return [`  Receiver: not looked for. \`caplint why ${harmless(quoteArgument(at(survey, own)))}\` finds it.`];
  if (!cap || (cap.receivers.length === 0 && !cap.gap)) return [];
  const found = cap.receivers.map((receiver) => {
    const end = receiver.route.at(-1);
    return `${describeReceiver(receiver)}${end ? harmless(`, at ${at(survey, end)}`) : ""}`;
  });
  return (found.length > 0 ? found : [describeGap(cap) ?? ""]).map((text) => `  Receiver: ${text}`);
}
