// A new release, or a wider scan, finds caps in code that was there all along. They may become debt.
import type { Cap } from "../model/cap.js";
import { type RegistryEdit, rowAt } from "../registry/edit/edits.js";
import { groupBy } from "../model/group-by.js";
import { placeOf } from "../registry/keys.js";
import { entriesAt } from "../registry/lookup.js";
import { isSurplus, type Standing } from "../registry/standing.js";
import type { Survey } from "../scan/model.js";
import { driftOf } from "./drift.js";
import { findMoves, type Move } from "./find-moves.js";
import { lineageOf } from "./lineage.js";

/** No entry lists it, and no comment speaks for it. */
export function isUnlisted(standing: Standing): boolean {
  return isSurplus(standing) || (standing.entry === null && standing.comment === null);
}

export interface Adoption {
  /** Each with what it was in the earlier survey. */
  old: { standing: Standing; former: Cap }[];
  /** Those that stay without an entry. */
  left: { cap: Cap; why: string }[];
}

/** The unlisted caps, by whether they stood in an earlier survey with the same key and number. */
export function adoptionOf(survey: Survey, then: Survey): Adoption {
  const drift = driftOf(survey);
  const { certain, unsure } = findMoves(drift);
  const moved = new Set(
    certain.flatMap(({ gain, values }) =>
      gain.caps.filter(({ value }) => values.length === 0 || values.includes(value)),
    ),
  );
  const wanted = new Set(
    [...unsure].flatMap(([{ entry }, fits]) => (entry.unreviewed ? [] : fits.flatMap(({ caps }) => caps))),
  );
  const lineage = lineageOf(then, survey);
  const adoption: Adoption = { old: [], left: [] };
  for (const twins of groupBy(drift.standings, ({ cap }) => `${cap.value} ${placeOf(cap)}`).values()) {
    // An entry counts equal caps without telling them apart, so its places go to the old ones first.
    const formers = twins.flatMap(({ cap }) => {
      const former = lineage.get(cap);
      return former?.key === cap.key && former.value === cap.value ? former : [];
    });
    const unlisted = twins.filter((standing) => isUnlisted(standing) && !moved.has(standing.cap));
    const spare = formers.slice(twins.length - unlisted.length);
    for (const standing of unlisted) {
      const { cap, registry } = standing;
      const former = spare.shift();
      if (!former) adoption.left.push({ cap, why: "its code is not in HEAD" });
      else if (!registry.exists) adoption.left.push({ cap, why: "no registry governs its file" });
      else if (wanted.has(cap)) adoption.left.push({ cap, why: "a stale entry may hold its reason" });
      else adoption.old.push({ standing, former });
    }
  }
  return adoption;
}

/** Adds the old caps to `unreviewed`. A row is written whole, so it takes in the debt that `moves` bring to it. */
export function adoptionEdits({ old }: Adoption, moves: readonly Move[]): RegistryEdit[] {
  const arriving = groupBy(
    moves.filter(({ loss }) => loss.entry.unreviewed),
    ({ gain }) => placeOf(gain),
  );
  const standings = old.map(({ standing }) => standing);
  return [...groupBy(standings, ({ cap }) => placeOf(cap)).values()].map((group): RegistryEdit => {
    const [{ cap, registry }] = group;
    const listed = entriesAt(registry, cap).find(({ unreviewed }) => unreviewed)?.values ?? [];
    const moved = (arriving.get(placeOf(cap)) ?? []).flatMap(({ values }) => values);
    const value = [...listed, ...moved, ...group.map((standing) => standing.cap.value)];
    return { action: "set", row: rowAt(registry, "unreviewed", cap), fields: { value } };
  });
}
