import type { Cap } from "../caps/model.js";
import type { Keyed } from "../registry/keys.js";
import type { Survey } from "../scan/model.js";

/** For a constant, the keys that it had if it used to be a literal at each of its uses. */
export function literalPlaces(cap: Cap, { files }: Pick<Survey, "files">): Keyed[] {
  if (cap.kind !== "constant") return [];
  return cap.uses.flatMap(({ file, range: [start, end] }) => {
    const site = files.get(file)?.limitSites.find(({ range }) => range[0] === start && range[1] === end);
    return site ? { file, key: site.key } : [];
  });
}
