import path from "node:path";

/** The path from a folder to a file, with forward slashes. */
export function relativePath(from: string, file: string): string {
  // path.relative is slow, and nearly every file lies below the folder.
  const isBelow = file.startsWith(from) && file[from.length] === path.sep;
  return (isBelow ? file.slice(from.length + 1) : path.relative(from, file)).replaceAll(path.sep, "/");
}

export function capId(root: string, { file, key }: { file: string; key: string }): string {
  return `${relativePath(root, file)}#${key}`;
}

/** The key of a literal that stands at a use or a sink. */
export const literalKey = ({ scope, label }: { scope: string; label: string }): string =>
  scope ? `${scope}:${label}` : label;

type Place = Readonly<{ file: string; line: number; column: number }>;

/** Sorts by file and position, in the same way in every locale. */
export function placeOrder(a: Place, b: Place): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
