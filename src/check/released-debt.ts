// Debt outside the gate is owed to nobody. Left on the list, it would go stale when its cap is moved or removed.
import { isDeepStrictEqual } from "node:util";
import { type RegistryEdit, rowOf } from "../registry/edit/edits.js";
import { groupBy } from "../model/group-by.js";
import type { Standing } from "../registry/standing.js";
import { subtract, without } from "../registry/values.js";
import { isOnTheBrink } from "../scan/gate.js";
import { type GatedSurvey, placeInGate } from "../scan/gated-survey.js";
import type { GatedDrift } from "./gated-drift.js";

/** A file that was not read may hold the route or the use that puts a cap inside, so nothing is released then. */
export function releasedIn({ spared, standings }: GatedDrift, survey: GatedSurvey): Standing[] {
  const staying = groupBy(standings, ({ entry }) => entry);
  const outside = spared
    .filter((one) => placeInGate(one, survey) === "outside" && survey.sawAllUses(one.registry))
    .filter(({ cap, registry }) => !isOnTheBrink({ cap: survey.settled?.get(cap) ?? cap, registry }));
  return [...groupBy(outside, ({ entry }) => entry)].flatMap(([entry, group]) => {
    if (!entry?.unreviewed) return [];
    // An equal cap inside the gate may have taken the place of one of these.
    const free = subtract(entry.values, staying.get(entry)?.flatMap(({ listed }) => listed ?? []) ?? []);
    const unlisted = new Set(without(group, free, ({ listed }) => listed ?? NaN));
    return group.filter((one) => !unlisted.has(one));
  });
}

/** The edits that take them off the list, to follow `earlier` ones. */
export function releaseEdits(released: readonly Standing[], earlier: readonly RegistryEdit[]): RegistryEdit[] {
  const byKey = groupBy(earlier, ({ row }) => row.key);
  return [...groupBy(released, ({ entry }) => entry)].flatMap(([entry, group]): RegistryEdit[] => {
    if (!entry) return [];
    const row = rowOf(group[0].registry, entry);
    const last = byKey.get(row.key)?.findLast((edit) => isDeepStrictEqual({ item: undefined, ...edit.row }, row));
    const gone = group.flatMap(({ listed }) => listed ?? []);
    // A cap whose number has changed is pruned already, where others of its key stay.
    const value = subtract(last?.action === "set" ? (last.fields.value ?? []) : entry.values, gone);
    return [value.length > 0 ? { action: "set", row, fields: { value } } : { action: "remove", row }];
  });
}
