// Where whole lines go, the blank lines and the comment above them are put right, once for all the sites of a file.
import type { Range } from "../../model/cap.js";
import { matchAt } from "../edit/deletions.js";
import type { Edit } from "../edit/edits.js";
import type { Source } from "../source.js";
import { moduleOf, nextLine, opensLine } from "./written.js";

/** The runs of lines that are deleted, with the blank ones between them. */
function deletedLines(source: Source, edits: readonly Edit[]): Range[] {
  const isLineStart = (offset: number): boolean => offset === source.lineStart(offset) || offset === source.text.length;
  const deletions = edits.filter(({ start, end, text }) => text === "" && isLineStart(start) && isLineStart(end));
  const runs: [number, number][] = [];
  for (const { start, end } of deletions.sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && source.text.slice(last[1], start).trim() === "") last[1] = Math.max(last[1], end);
    else runs.push([start, end]);
  }
  return runs;
}

/** Where the comment begins that stands right above an offset. One that opens the file is about the file. */
function startOfComment(source: Source, offset: number): number {
  const [first] = moduleOf(source.parsed).children;
  const above = source.parsed.comments.find(
    ({ start, end }) => nextLine(source, end) === offset && opensLine(source, start),
  );
  return above && first && above.start > first.start ? startOfComment(source, source.lineStart(above.start)) : offset;
}

export function closeGaps(source: Source, edits: readonly Edit[]): Edit[] {
  const { text } = source;
  return deletedLines(source, edits).flatMap(([from, end]) => {
    const below = end + (matchAt(text, end, /([ \t]*\r?\n)*/y)?.length ?? 0);
    // A comment goes with the last of the paragraph that it opens.
    const isParagraph = below > end || matchAt(text, end, /[ \t]*#|$/y) !== undefined;
    const start = isParagraph ? startOfComment(source, from) : from;
    const before = text.slice(0, start).trimEnd();
    const above = before === "" ? 0 : nextLine(source, before.length);
    // Of the gaps on the two sides the wider stays. A file and a block need none at their start.
    const isFirst = before === "" || before.endsWith(":");
    const keepsBelow = !isFirst && start - above < below - end;
    return {
      start: keepsBelow || below === text.length ? above : start,
      end: keepsBelow && below < text.length ? end : below,
      text: "",
    };
  });
}
