import type { Cap } from "../model/cap.js";
import { literalKey } from "../model/id.js";
import type { Keyed } from "../registry/keys.js";

/** For a constant, the keys that a literal would have at each of its uses. */
export function literalPlaces(cap: Cap): Keyed[] {
  const uses = cap.kind === "constant" ? cap.uses : [];
  return uses.map((use) => ({ file: use.file, key: literalKey(use) }));
}

/** How many of a constant's uses stand where the literals of a key may have stood. */
export const usesAt = (cap: Cap, place: Keyed): number =>
  literalPlaces(cap).filter(({ file, key }) => file === place.file && key === place.key).length;
