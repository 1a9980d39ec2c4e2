// Insertions move columns. A source map moves them back, for stack traces and coverage alike.
import path from "node:path";
import { encode, type SourceMapSegment } from "@jridgewell/sourcemap-codec";
import { applyInsertions, type Insertion } from "../../edit/insertions.js";

export interface SourceMap {
  version: 3;
  sources: string[];
  sourcesContent: string[];
  names: string[];
  mappings: string;
}

export interface Rewritten {
  code: string;
  map: SourceMap;
  /** The code with its map in a comment, which esbuild, Node and coverage tools read. */
  inlined: () => string;
  /** The column in the file of a place in `code`. Lines and columns count from 1. */
  columnOf: (line: number, column: number) => number;
}

/** A compiler may point at the start or the end of any word or sign. */
const PIECE = /[\w$]+|[ \t]+|\r\n|[^]/g;
const LINE_END = /^[\n\r\u2028\u2029]/;

function segmentsOf(text: string, insertions: readonly Insertion[]): SourceMapSegment[][] {
  let segments: SourceMapSegment[] = [];
  const lines = [segments];
  let [lineStart, shift, next] = [0, 0, 0];
  for (const { 0: piece, index } of `${text}\n`.matchAll(PIECE)) {
    const column = index - lineStart;
    let original = column;
    for (let insertion; (insertion = insertions[next]) && insertion.at <= index; next++) {
      segments.push([column + shift, 0, lines.length - 1, column]);
      shift += insertion.text.length;
      if (piece === "(" && insertion.callee !== undefined) original = insertion.callee - lineStart;
    }
    segments.push([column + shift, 0, lines.length - 1, original]);
    if (!LINE_END.test(piece)) continue;
    [lineStart, shift] = [index + piece.length, 0];
    lines.push((segments = []));
  }
  return lines;
}

/** At the end of the text, `footer` gets a line of its own that maps to nothing, so that coverage leaves it out. */
export function rewriteWithMap(
  file: string,
  text: string,
  probes: readonly Insertion[],
  footer?: Insertion,
): Rewritten {
  const isLast = footer?.at === text.length;
  const inScript = footer && !isLast ? [{ at: footer.at, text: `;${footer.text}` }] : [];
  const insertions = [...probes, ...inScript].sort((a, b) => a.at - b.at);
  const code = applyInsertions(text, insertions) + (isLast ? `\n${footer.text}` : "");
  const lines = segmentsOf(text, insertions);
  const map: SourceMap = { version: 3, sources: [file], sourcesContent: [text], names: [], mappings: encode(lines) };
  return {
    code,
    map,
    inlined() {
      // A file that was compiled has a map of its own, which tells more.
      if (/^\/\/# sourceMappingURL=/m.test(text)) return code;
      const encoded = Buffer.from(JSON.stringify({ ...map, sources: [path.basename(file)], x_caplint: true })).toString(
        "base64",
      );
      return `${code}\n//# sourceMappingURL=data:application/json;base64,${encoded}\n`;
    },
    columnOf: (line, column) => (lines[line - 1]?.findLast(([from]) => from < column)?.[3] ?? column - 1) + 1,
  };
}
