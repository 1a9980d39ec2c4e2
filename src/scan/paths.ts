import path from "node:path";

export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** The path below a folder that holds it, with forward slashes. */
export function pathBelow(folder: string, file: string): string {
  const below = file.slice(folder.endsWith(path.sep) ? folder.length : folder.length + 1);
  return path.sep === "/" ? below : below.replaceAll(path.sep, "/");
}

export function parentOf(folder: string): string | undefined {
  const parent = path.dirname(folder);
  return parent === folder ? undefined : parent;
}

/** By code unit, so that the order is the same in every locale. */
export function byFile(a: { file: string }, b: { file: string }): number {
  return a.file < b.file ? -1 : Number(a.file > b.file);
}
