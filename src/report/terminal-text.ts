import type picocolors from "picocolors";
import { escapeControls } from "../registry/quoting.js";

export { quoteArgument, shellQuote } from "../registry/quoting.js";

/** What a report paints with. The command line decides whether they do anything. */
export type Colors = ReturnType<typeof picocolors.createColors>;

/** Users' text as one line that cannot move the cursor or change colours. Tabs and line breaks become spaces. */
export function harmless(text: string): string {
  return escapeControls(text.replace(/\r\n|[\t\n]/g, " "));
}

/** Like `harmless`, but keeps the line breaks. */
export function harmlessLines(text: string): string {
  return text.split(/\r?\n/).map(harmless).join("\n");
}

/** "1 cap", "1,200 caps". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;
}
