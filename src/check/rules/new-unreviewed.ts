import { isUnlisted } from "../../moves/adoption.js";
import { literalPlaces } from "../../moves/literal-places.js";
import { matchLists } from "../../moves/match-lists.js";
import { groupBy } from "../../model/group-by.js";
import type { Keyed } from "../../registry/keys.js";
import { entriesAt } from "../../registry/lookup.js";
import type { Entry, Registry } from "../../registry/model.js";
import { formatValues, subtract } from "../../registry/values.js";
import type { CheckContext, Rule } from "../context.js";
import type { Since } from "../since.js";
import { nameOrRemove } from "../wording.js";

function debtAt(registry: Registry, place: Keyed): number[] {
  return entriesAt(registry, place).find(({ unreviewed }) => unreviewed)?.values ?? [];
}

/** The values of `longer` that `shorter` lacks, and how many of them are not just a changed number. */
function difference(longer: number[], shorter: number[]): { values: number[]; count: number } {
  return { values: subtract(longer, shorter), count: longer.length - shorter.length };
}

/** The values of a row whose caps stood at the ref with no entry, as those do that an older release missed. */
function foundLate(context: CheckContext, since: Since, entry: Entry): number[] {
  const old = context.capsAt(entry).filter((cap) => {
    const former = since.formerOf(cap);
    return former && isUnlisted(former) && entry.values.includes(cap.value);
  });
  return old.map(({ value }) => value);
}

export const newUnreviewed: Rule = (context) => {
  const { survey, since } = context;
  if (!since) return [];
  const rowsOf = (registries: Registry[]): { registry: Registry; entry: Entry }[] =>
    registries.flatMap((registry) =>
      registry.entries.filter(({ unreviewed }) => unreviewed).map((entry) => ({ registry, entry })),
    );

  const gained = rowsOf(context.registries).flatMap(({ registry, entry }) => {
    // Where no registry governed the file, this is adoption.
    const before = since.registryBefore(entry.file);
    const growth = difference(entry.values, [...debtAt(before, entry), ...foundLate(context, since, entry)]);
    if (!before.exists || growth.count <= 0) return [];
    const literals = context.capsAt(entry).flatMap(literalPlaces);
    return { file: entry.file, key: entry.key, ...growth, literals, registry, entry };
  });

  const lost = rowsOf(since.base.registries).flatMap(({ entry }) => {
    // A cap that was given a reason is still where it was, so its row cannot vouch for a new one.
    const listed = entriesAt(survey.registryOf(entry.file), entry).flatMap(({ values }) => values);
    const present = context.capsAt(entry).map(({ value }) => value);
    const loss = difference(entry.values, present.length > listed.length ? present : listed);
    return loss.count > 0 ? { file: entry.file, key: entry.key, values: loss.values } : [];
  });

  const arrivals = groupBy(matchLists(lost, gained, () => "debt").transfers, ({ to }) => to);
  const unseen = since.standings.filter((old) => isUnlisted(old) && survey.stateOf(old.cap.file) === "unknown");
  const lostValues = new Set([...lost.flatMap(({ values }) => values), ...unseen.map(({ cap }) => cap.value)]);
  return gained.flatMap((row) => {
    const { registry, entry, count } = row;
    const moved = (arrivals.get(row) ?? []).flatMap(({ values }) => values);
    if (moved.length >= count || !context.judges(registry, entry)) return [];
    const values = subtract(row.values, moved);
    // A file that this run did not read may show that the cap only moved.
    if (!survey.sawAllUses(registry) && values.every((value) => lostValues.has(value))) return [];

    const cap = context.standingsUnder(entry).find((standing) => values.includes(standing.cap.value))?.cap;
    const advice = cap ? nameOrRemove(context, cap) : [`Take it out of ${context.path(registry.file)}.`];
    const lines = [
      `\`unreviewed\` has gained ${context.id(entry)} (${formatValues(values)}). Debt may move or shrink, but not grow.`,
      ...advice,
    ];
    return { registry, about: entry, file: registry.file, span: entry.span, lines };
  });
};
