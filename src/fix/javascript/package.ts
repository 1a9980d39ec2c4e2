import { type Package, readPackage } from "../../syntax/javascript/packages.js";
import { DISK } from "../../scan/disk-tree.js";
import { parentOf } from "../../scan/paths.js";
import { asProjectFiles } from "../../scan/tree.js";

export function packageAround(folder: string | undefined): Package | undefined {
  return folder === undefined
    ? undefined
    : (readPackage(asProjectFiles(DISK), folder) ?? packageAround(parentOf(folder)));
}
