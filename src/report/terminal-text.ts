import type picocolors from "picocolors";

/** What a report paints with. The command line decides whether they do anything. */
export type Colors = ReturnType<typeof picocolors.createColors>;

// Control characters, line separators, and the marks that reverse the order in which text is shown.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escapeCharacter(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x80 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
}

/** Users' text as one line that cannot move the cursor or change colours. Tabs and line breaks become spaces. */
export function harmless(text: string): string {
  return text.replace(/\r\n|[\t\n]/g, " ").replace(UNSAFE, escapeCharacter);
}

/** Like `harmless`, but keeps the line breaks. */
export function harmlessLines(text: string): string {
  return text.split(/\r?\n/).map(harmless).join("\n");
}

/** One word for a POSIX shell. */
export function shellQuote(word: string): string {
  if (/^[\w@%+:,./-]+$/.test(word)) return word;
  if (word.search(UNSAFE) === -1) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${word.replace(/['\\]/g, "\\$&").replace(UNSAFE, escapeCharacter)}'`;
}

/** An ID or a path as an argument of caplint, which must not take it for a flag. */
export function quoteArgument(idOrPath: string): string {
  return shellQuote(idOrPath.startsWith("-") ? `./${idOrPath}` : idOrPath);
}

/** "1 cap", "1,200 caps". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;
}
