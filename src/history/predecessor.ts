import type { Hunk, SourceLine } from "./diff-lines.js";

/** A line, and the numbers on it that make up the cap. */
export interface Trace extends SourceLine {
  numbers: string[];
}

// The share of words that two lines need in common to be one line, edited.
const ALIKE = 0.5;
const NEARLY_SAME = 0.75;

export function numbersIn(text: string): string[] {
  return (text.match(/(?<![\w.])\d[\d_]*(\.\d+)?(e\d+|x[\da-f]+)?/gi) ?? []).map((number) =>
    number.replaceAll("_", ""),
  );
}

function wordsOf(text: string): Set<string> {
  return new Set(text.match(/(?<![\w$])[\p{L}_$][\p{L}\d_$]*/gu));
}

function holds(whole: string, part: string): boolean {
  return [...wordsOf(part)].every((word) => wordsOf(whole).has(word));
}

function likeness(a: string, b: string): number {
  const [left, right] = [wordsOf(a), wordsOf(b)];
  if (left.size + right.size === 0) return 1;
  return (2 * [...left].filter((word) => right.has(word)).length) / (left.size + right.size);
}

/** The line that a change turned into `trace`'s. Undefined where the change brought the number in. */
export function predecessorOf(trace: Trace, hunks: readonly Hunk[]): Trace | undefined {
  const inFile = hunks.filter(({ newPath }) => newPath === trace.path);
  const own = inFile.find(({ added }) => added.some(({ line }) => line === trace.line));
  const hasNumber = ({ text }: SourceLine): boolean =>
    trace.numbers.every((number) => numbersIn(text).includes(number));
  const likeliest = (lines: SourceLine[], least: number): SourceLine | undefined =>
    lines
      .map((line) => ({ line, score: likeness(line.text, trace.text) }))
      .filter(({ score }) => score >= least)
      .sort((a, b) => b.score - a.score)[0]?.line;

  const removedIn = (some: readonly Hunk[]): SourceLine[] => some.flatMap(({ removed }) => removed);
  const replaced = own?.removed ?? [];
  const same =
    likeliest(replaced.filter(hasNumber), ALIKE) ?? likeliest(removedIn(hunks).filter(hasNumber), NEARLY_SAME);
  if (same) return { ...same, numbers: trace.numbers };

  const current = numbersIn(trace.text);
  const otherNumbers = ({ text }: SourceLine): string[] =>
    numbersIn(text).filter((number) => !current.includes(number));
  const changed = likeliest(
    replaced.filter((line) => otherNumbers(line).length > 0),
    NEARLY_SAME,
  );
  if (changed) return { ...changed, numbers: otherNumbers(changed) };

  // The line was rewrapped, or the number was a literal in a hunk that now uses its name.
  const name = /([\p{L}_$][\p{L}\d_$]*)\s*(:[^=]*)?[=:]/u.exec(trace.text)?.[1] ?? "";
  const usesName = (line: SourceLine): boolean => wordsOf(line.text).has(name) && !hasNumber(line);
  const rewrapped = replaced.filter(({ text }) => holds(text, trace.text) || holds(trace.text, text));
  const named = removedIn(hunks.filter(({ added, removed }) => added.some(usesName) && !removed.some(usesName)));
  const reshaped = [...rewrapped, ...named].find(hasNumber);
  return reshaped && { ...reshaped, numbers: trace.numbers };
}
