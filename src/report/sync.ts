import { capId, relativePath } from "../model/id.js";
import type { Cap } from "../model/cap.js";
import type { Amended } from "../check/amended-reasons.js";
import type { Adoption } from "../moves/adoption.js";
import { capsFitting } from "../moves/drift.js";
import type { Drop } from "../moves/drops.js";
import type { SyncPlan } from "../moves/sync-plan.js";
import type { Keyed } from "../registry/keys.js";
import type { Entry } from "../registry/model.js";
import { capTargets, entryTarget } from "../registry/resolve.js";
import type { Standing } from "../registry/standing.js";
import { formatValues } from "../registry/values.js";
import type { Survey } from "../scan/model.js";
import { harmless, plural, quoteArgument } from "./terminal-text.js";

interface Synced {
  plan: SyncPlan;
  drops: readonly Drop[];
  adoption: Adoption | undefined;
  amended: Amended | undefined;
  /** Debt that lies outside the gate. */
  released: readonly Standing[];
}

/** What `sync` did, or would do, and what it leaves to a person. */
export function formatSync(
  { plan, drops, adoption, amended, released }: Synced,
  survey: Survey,
  dryRun: boolean,
): string {
  const { root } = survey;
  const targetOf = (caps: [Cap, ...Cap[]]): string => capTargets(root, caps, survey.caps).map(quoteArgument).join(" ");
  const id = (place: Keyed): string => capId(root, place);
  const name = (item: Keyed & { values: number[] }): string =>
    id(item) + (item.values.length > 0 ? ` (${formatValues(item.values)})` : "");
  const reasonOf = ({ reason }: Entry): string[] => (reason ? [`  ${reason.status}: ${reason.text}`] : []);
  const [moved, pruned, dropped, adopted] = dryRun
    ? ["Would move", "Would prune", "Would drop", "Would adopt"]
    : ["Moved", "Pruned", "Dropped", "Adopted"];

  const lines = [
    ...plan.moves.flatMap(({ loss, gain, key, values }) => [
      `${moved} ${name({ ...loss, values })} to ${id({ file: gain.file, key })}` +
        (gain.registry.file === loss.registry.file ? "" : ` in ${relativePath(root, gain.registry.file)}`),
      ...reasonOf(loss.entry),
    ]),
    ...plan.pruned.map((loss) => `${pruned} ${name(loss)} from unreviewed`),
    ...(released.length > 0 ? [`${pruned} ${plural(released.length, "cap")} outside the gate from unreviewed`] : []),
    ...drops.flatMap(({ id: what, said }) => [
      `${dropped} ${what}`,
      ...said.map(([field, text]) => `  ${field}: ${text}`),
    ]),
    ...[...plan.open].flatMap(([loss, fits]) => {
      const from = quoteArgument(entryTarget(root, loss.registry, loss.entry));
      const [cap, ...others] = loss.caps;
      return [
        `Left ${name(loss)}: ${fits.length > 0 ? "it has no certain match" : "it matches no cap"}`,
        ...reasonOf(loss.entry),
        ...fits.map(
          (fit) => `  If it is now ${name(fit)}: caplint keep ${targetOf(capsFitting(loss, fit))} --from ${from}`,
        ),
        `  If it is meant to be gone: caplint ${cap ? `keep ${targetOf([cap, ...others])}` : `sync --drop ${from}`}`,
      ];
    }),
    ...(adoption?.old ?? []).map(({ standing: { cap } }) => `${adopted} ${id(cap)} (${cap.value}) into unreviewed`),
    ...(amended?.excused ?? []).map(
      ({ cap }) => `${adopted} the silent cut of ${id(cap)} (${cap.value}) with a \`silent\` note`,
    ),
    ...(amended?.revalued ?? []).map(
      ([entry, values]) => `${adopted} ${formatValues(values)} in place of ${name(entry)}`,
    ),
    ...(amended?.comments ?? []).flatMap(({ file, comment, note }) =>
      note === null ? `${dropped} the tag of the @kept comment at ${relativePath(root, file)}:${comment.line}` : [],
    ),
    ...(adoption?.left ?? []).map(({ cap, why }) => `Left ${id(cap)} (${cap.value}) with no entry: ${why}`),
  ];
  if (plan.held.length > 0) {
    lines.push(
      `Left ${plural(plan.held.length, "unreviewed row")} that may depend on a file that could not be scanned. Run \`caplint\` to see it.`,
    );
  }
  return lines.length === 0 ? "Nothing to sync." : lines.map(harmless).join("\n");
}
