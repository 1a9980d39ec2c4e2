import type { KeptComment } from "../../model/cap.js";
import { capsFitting, type Loss, unjudgedNumbers } from "../../moves/drift.js";
import { groupBy } from "../../model/group-by.js";
import type { KeptNote } from "../../registry/kept-comment.js";
import type { Registry } from "../../registry/model.js";
import { quoteArgument } from "../../registry/quoting.js";
import { formatValues } from "../../registry/values.js";
import type { CheckContext, Fault, Rule } from "../context.js";
import { matchesSomething } from "../globs.js";
import { command, RUN_SYNC } from "../wording.js";

export const staleEntry: Rule = (context) => [
  ...context.drift.losses.filter(({ caps }) => caps.length === 0).map((loss) => staleRow(context, loss)),
  ...context.registries.flatMap((registry) => staleDoors(context, registry)),
  ...context.registries.flatMap((registry) => staleGlobs(context, registry)),
  ...context.registries.flatMap((registry) => staleReceivers(context, registry)),
  ...staleComments(context),
];

function staleRow(context: CheckContext, loss: Loss): Fault {
  const { registry, entry, takenOver } = loss;
  const name = context.id(entry) + (entry.values.length > 0 ? ` (${formatValues(entry.values)})` : "");
  const heir = takenOver[0] && (takenOver[0].entry ? `the entry \`${takenOver[0].entry.key}\`` : "a @kept comment");
  const cause = heir
    ? `: ${heir} gives its reason now`
    : context.survey.stateOf(entry.file) === "gone"
      ? ": its file is gone"
      : "";
  const reason = entry.reason ? ` Its ${entry.reason.status}: ${entry.reason.text}` : "";
  const lines = [`${name} matches no cap${cause}.${reason}`, ...adviceFor(context, loss)];
  const isAccepted = context.isTidying(loss);
  return { registry, about: entry, file: registry.file, span: entry.span, detail: entry.item, isAccepted, lines };
}

function adviceFor(context: CheckContext, loss: Loss): string[] {
  const move = context.moveFrom(loss);
  if (move) return [`It matches ${context.id({ file: move.gain.file, key: move.key })}. ${RUN_SYNC}`];

  const drop = command("sync --drop", context.entryTargetOf(loss));
  const [fit, ...others] = context.unsure.get(loss) ?? context.drift.hints.get(loss.entry) ?? [];
  if (fit) {
    const more = others.length > 0 ? ` (\`caplint sync\` lists ${others.length} more that fit)` : "";
    const carry = command("keep", context.targetOf(capsFitting(loss, fit)), "--from", context.entryTargetOf(loss));
    return [`It may have moved, but the match is not certain. Carry it to its cap${more}, or drop it:`, carry, drop];
  }
  if (loss.entry.unreviewed) return ["Take it off the list:", "  caplint sync"];
  if (loss.takenOver.length > 0) return ["Drop the entry:", drop];
  return [
    "If the cap moved, `caplint sync` looks for it. If it was lost, restore it. If it is meant to be gone, drop the entry:",
    drop,
  ];
}

function staleDoors(context: CheckContext, registry: Registry): Fault[] {
  const { survey } = context;
  if (registry.doors.length === 0 || !survey.isWhole(registry)) return [];
  // A file that did not parse may name the door in a comment.
  if (survey.unscanned.some(({ file }) => survey.registryOf(file).file === registry.file)) return [];
  const named = context.doorsNamedIn(registry);
  return registry.doors
    .filter(({ name }) => !named.has(name))
    .map(({ name, span }) => {
      const drop = command("sync --drop", quoteArgument(context.id({ file: registry.file, key: name })));
      const lines = [
        `No cap answers to the door \`${name}\`.`,
        `Name it in an entry as \`door: ${name}\`, or drop it:`,
        drop,
      ];
      return { registry, about: null, file: registry.file, span, lines };
    });
}

/** A misspelt `exclude` hides nothing, but any of these would. */
function staleGlobs(context: CheckContext, registry: Registry): Fault[] {
  const { survey } = context;
  const { forbid, gate, scan, spans, folder } = registry;
  const settings: [name: string, globs: string[], effect: string][] = [
    ["gate", gate?.flatMap((row) => row.in ?? []) ?? [], "selects"],
    ["forbid", forbid.flatMap((ban) => ban.in), "forbids"],
    ["scan.include", scan.include, "takes in"],
    ["scan.also", scan.also, "brings back"],
  ];
  return settings.flatMap(([name, globs, effect]) =>
    [...new Set(globs)].flatMap((glob) => {
      const span = spans[`${name} ${glob}`];
      if (!span || !survey.covers(registry) || matchesSomething(survey, folder, glob)) return [];
      const lines = [
        `\`${glob}\` under \`${name}\` matches no file, so it ${effect} nothing.`,
        `Mend it, or remove it. It is matched against the whole path from ${context.path(registry.file)}, so one for any depth starts with \`**/\`.`,
      ];
      return { registry, about: null, file: registry.file, span, lines };
    }),
  );
}

/** The text is searched, since the gate builds no graph. A call between two names, as in `bus().publish`, is passed over. */
function staleReceivers({ survey }: CheckContext, registry: Registry): Fault[] {
  if (registry.receivers.length === 0 || !survey.isWhole(registry)) return [];
  const files = [...survey.files.keys()].filter((file) => survey.registryOf(file).file === registry.file);
  return registry.receivers.flatMap(({ call, span }) => {
    const names = call.replaceAll("$", "\\$").split(".");
    const written = new RegExp(String.raw`(?<![\w$])${names.join(String.raw`(?:\(.*\))?\s*[?!]?\.\s*#?`)}(?![\w$])`);
    if (files.some((file) => written.test(survey.textOf(file) ?? ""))) return [];
    const lines = [
      `Nothing calls \`${call}\`, which is declared under \`receivers\`.`,
      "Give the name as the code writes it, or remove the item.",
    ];
    return { registry, about: null, file: registry.file, span, lines };
  });
}

type CommentFault = Fault & { span: KeptComment };

export function staleComments(context: CheckContext): CommentFault[] {
  const { survey } = context;
  const files = context.commentedFiles();
  if (files.length === 0) return [];
  const lineOf = ({ file, line }: { file: string; line: number }): string => `${line}:${file}`;
  const numbers = new Set([...survey.caps, ...unjudgedNumbers(survey)].map(lineOf));
  const uses = groupBy(
    [...survey.caps, ...survey.ignoredCaps].flatMap((cap) => cap.uses.map((use) => ({ cap, use }))),
    ({ use }) => lineOf(use),
  );

  function judge(file: string, { comment, field }: KeptNote): CommentFault[] {
    const line = lineOf({ file, line: comment.covers });
    const cap = uses.get(line)?.[0].cap;
    if (field === null || numbers.has(line) || (field === "silent" && cap)) return [];
    const advice = cap
      ? `A reason stands where the number is written. Move the comment to ${context.path(cap.file)}:${cap.line}.`
      : "Put it on the line where the number is written, or just above that line. If the cap is gone, delete it.";
    const lines = [`This @kept comment covers line ${comment.covers}, which has no cap.`, advice];
    return [{ registry: survey.registryOf(file), about: null, file, span: comment, lines }];
  }

  return files.flatMap((file) => {
    const faults = [...context.notesOf(file).values()].flat().flatMap((note) => judge(file, note));
    return [...groupBy(faults, ({ span }) => span).values()].map(([first]) => first);
  });
}
