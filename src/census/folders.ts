import { groupBy } from "../registry/keys.js";
import type { CensusCap } from "./model.js";

export interface FolderGroup {
  /** `src/tools/` holds all below that folder; `src/*` holds the files directly in `src`. */
  name: string;
  caps: CensusCap[];
}

/** A folder with more than this share of the caps says little, so its subfolders take its place. */
const DOMINANT_SHARE = 1 / 3;

/** Puts each cap in exactly one folder, at a depth that tells the parts of a project apart. Largest first. */
export function groupByFolder(caps: readonly CensusCap[]): FolderGroup[] {
  const divide = (folder: string, members: readonly CensusCap[]): FolderGroup[] => {
    const children = groupBy(members, ({ file }) => {
      const slash = file.indexOf("/", folder.length);
      return slash < 0 ? `${folder}*` : file.slice(0, slash + 1);
    });
    if (children.size === 1 && children.has(`${folder}*`)) return [{ name: folder || "./", caps: [...members] }];
    return [...children].flatMap(([name, inside]) =>
      name.endsWith("/") && inside.length > caps.length * DOMINANT_SHARE
        ? divide(name, inside)
        : [{ name: name === "*" ? "./*" : name, caps: inside }],
    );
  };
  return divide("", caps).sort((a, b) => b.caps.length - a.caps.length || (a.name < b.name ? -1 : 1));
}
