import { capId } from "../caps/id.js";
import type { Cap } from "../caps/model.js";
import { UserError } from "../caps/user-error.js";
import { Carrier } from "../registry/edit/carry.js";
import { type RegistryEdit, rowOf } from "../registry/edit/edits.js";
import type { KeepTarget } from "../registry/keep.js";
import { groupBy, type Keyed, placeOf, wildcardPrefix } from "../registry/keys.js";
import { entriesAt } from "../registry/lookup.js";
import { quoteArgument } from "../registry/quoting.js";
import { findCaps, missingCap, readingsOfId, resolveEntries } from "../registry/resolve.js";
import type { Survey } from "../scan/model.js";
import { driftOf, standingsIn } from "./drift.js";

function targetOf(place: Keyed, caps: Cap[], survey: Survey): KeepTarget | undefined {
  const [first, ...others] = standingsIn(survey, caps);
  if (!first) return undefined;
  const covering = [first, ...others].find(({ entry }) => entry)?.entry;
  const entry = wildcardPrefix(place.key) === undefined ? covering : entriesAt(first.registry, place)[0];
  return { key: place.key, standings: [first, ...others], entry: entry ?? null };
}

/** All the caps that would share an entry with the one that an ID, a wildcard or `file:line` names. */
export function findKeepTarget(id: string, survey: Survey): KeepTarget | undefined {
  const [place, ...rivals] = [...groupBy(findCaps(id, survey), placeOf).values()].map(([cap]) => cap);
  if (place && rivals.length > 0) {
    const ids = [place, ...rivals].map((cap) => `  ${quoteArgument(capId(survey.root, cap))}`);
    throw new UserError([`${id} has ${ids.length} caps. Name one:`, ...ids].join("\n"));
  }
  if (place)
    return targetOf(
      place,
      survey.caps.filter(({ file, key }) => file === place.file && key === place.key),
      survey,
    );

  for (const wildcard of readingsOfId(id, survey)) {
    const prefix = wildcardPrefix(wildcard.key);
    const caps = survey.caps.filter(({ file, key }) => prefix && file === wildcard.file && key.startsWith(prefix));
    if (caps.length > 0) return targetOf(wildcard, caps, survey);
  }
  return undefined;
}

export function resolveKeepTarget(id: string, survey: Survey): KeepTarget {
  const target = findKeepTarget(id, survey);
  if (!target) throw missingCap(id, survey);
  return target;
}

/** Gives a target the entry `from`, which has lost a cap. The user vouches for the match. */
export function carryTo(
  target: KeepTarget,
  from: string,
  survey: Survey,
): { target: KeepTarget; edits: RegistryEdit[] } {
  const entries = resolveEntries(from, survey.registries, survey).map(({ entry }) => entry);
  const loss = driftOf(survey).losses.find(({ entry }) => entries.includes(entry));
  if (!loss) throw new UserError(`${from} is not stale, and --from takes only an entry that has lost a cap.`);
  const [{ cap, registry }] = target.standings;
  const place = { file: cap.file, key: target.key, registry };
  const [own] = entriesAt(registry, place);
  if (own && !own.unreviewed) throw new UserError(`${capId(survey.root, place)} has an entry of its own already.`);
  if (loss.entry.wildcard !== (wildcardPrefix(target.key) !== undefined)) {
    throw new UserError("--from carries a wildcard only to a wildcard, and a cap's entry only to a cap.");
  }

  const carrier = new Carrier();
  if (own) carrier.edits.push({ action: "remove", row: rowOf(registry, own) });
  const remaining = loss.caps.map(({ value }) => value);
  carrier.carry(remaining.length > 0 ? "copy" : "move", loss.entry, loss.registry, place);
  if (remaining.length > 0)
    carrier.edits.push({ action: "set", row: rowOf(loss.registry, loss.entry), fields: { value: remaining } });
  // Only the debt that was lost may arrive, on top of what is there.
  const values = loss.entry.unreviewed ? [...loss.values, ...(own?.values ?? [])] : loss.entry.values;
  return { target: { ...target, entry: { ...loss.entry, values } }, edits: carrier.edits };
}
