// Taking text out, and leaving no blank line or stray comma.
import type { Range } from "../../model/cap.js";
import type { IsGone } from "../language.js";
import type { Source } from "../source.js";
import type { Change } from "./change.js";

export function matchAt(text: string, offset: number, pattern: RegExp): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

/** The range with its lines if it is alone on them, and otherwise with the spaces on one side. */
export function withSpace(source: Source, [start, end]: Range): Range {
  const { text } = source;
  const lineStart = source.lineStart(start);
  const before = text.slice(lineStart, start);
  const rest = matchAt(text, end, /[ \t]*(\r?\n|$)/y);
  if (before.trim() !== "") return [lineStart + before.trimEnd().length, end];
  if (rest === undefined) return [start, end + (matchAt(text, end, /[ \t]*/y)?.length ?? 0)];

  // Of two blank lines that would meet one is enough, and a block needs none at its start.
  const above = text.slice(source.lineStart(Math.max(0, lineStart - 1)), lineStart);
  const blank = /^\s*$|[{:]\s*$/.test(above) ? matchAt(text, end + rest.length, /[ \t]*\r?\n/y) : undefined;
  return [lineStart, end + rest.length + (blank?.length ?? 0)];
}

/** Moves the further lines of a range left by as much as its first one moves to reach `indent`. */
export function dedent(
  change: Change,
  source: Source,
  [start, end]: Range,
  indent: string,
  stays: (range: Range) => boolean,
): void {
  const surplus = source.indentAt(start).length - indent.length;
  if (surplus <= 0) return;
  for (const { index } of source.text.slice(start, end).matchAll(new RegExp(`\\n[ \\t]{${surplus}}`, "g"))) {
    const spaces = [start + index + 1, start + index + 1 + surplus] as const;
    if (!stays(spaces)) change.erase(source, spaces);
  }
}

/** Deletes one of a list with commas, from `start` on. `isGone` tells which of the others are deleted too. */
export function eraseItem(
  change: Change,
  source: Source,
  items: readonly Range[],
  index: number,
  isGone: IsGone,
  start: number,
): void {
  const { text } = source;
  const [, end = start] = items[index] ?? [];
  const own = [start, end + (matchAt(text, end, /\s*,/y)?.length ?? 0)] as const;
  const previous = items.slice(0, index).findLast((other) => !isGone(other));
  const hasNext = items.slice(index + 1).some((other) => !isGone(other));
  const opensLine = text.slice(source.lineStart(start), start).trim() === "";
  const spaced = [start, own[1] + (matchAt(text, own[1], / */y)?.length ?? 0)] as const;
  change.erase(source, !opensLine && (hasNext || !previous) ? spaced : withSpace(source, own));

  // The list keeps its habit of a comma, or none, after its last item.
  const last = items.at(-1);
  if (hasNext || !previous || !last || matchAt(text, last[1], /\s*,/y) !== undefined) return;
  const separator = matchAt(text, previous[1], /\)*\s*,/y) ?? "";
  if (separator) change.erase(source, [previous[1] + separator.length - 1, previous[1] + separator.length]);
}
