import { createRequire } from "node:module";

type Measure = typeof import("string-width");

/** The columns that text takes in a terminal. The library is slow to load, and plain ASCII does not need it. */
export function textWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return (createRequire(import.meta.url)("string-width") as Measure).default(text);
}
