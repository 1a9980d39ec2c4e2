import { parsePatch } from "diff";

/** A line of a file at some revision. `path` is relative to the git top. */
export interface SourceLine {
  path: string;
  line: number;
  text: string;
}

export interface Hunk {
  /** The file before and after the change. */
  oldPath: string;
  newPath: string;
  /** Where the added lines start, or the line before which the removed ones stood. */
  newStart: number;
  removed: SourceLine[];
  added: SourceLine[];
}

/** So that neither the user's settings nor the repository's change what is parsed, or run another program. */
export const PLAIN_DIFF = ["--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"];

/** The hunks of a diff that has no lines of context. */
export function hunksOf(diff: string): Hunk[] {
  return parsePatch(diff).flatMap(({ oldFileName = "", newFileName = "", hunks }) => {
    const [oldPath, newPath] = [oldFileName.replace(/^a\//, ""), newFileName.replace(/^b\//, "")];
    return hunks.map(({ oldStart, newStart, lines }) => {
      const side = (sign: string, path: string, start: number): SourceLine[] =>
        lines
          .filter((text) => text.startsWith(sign))
          .map((text, index) => ({ path, line: start + index, text: text.slice(1) }));
      return { oldPath, newPath, newStart, removed: side("-", oldPath, oldStart), added: side("+", newPath, newStart) };
    });
  });
}
