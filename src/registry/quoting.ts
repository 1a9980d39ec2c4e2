// Control characters, line separators, and the marks that reverse the order in which text is shown.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out each character that a terminal would obey. */
export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x80 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}

/** One word for a POSIX shell. */
export function shellQuote(word: string): string {
  if (/^[\w@%+:,./-]+$/.test(word)) return word;
  if (escapeControls(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  // Bytes, since a shell reads `\u2028` only in a UTF-8 locale, and the bash of macOS not at all.
  const asBytes = (character: string): string => Buffer.from(character).toString("hex").replace(/../g, "\\x$&");
  return `$'${word.replace(/['\\]/g, "\\$&").replace(UNSAFE, asBytes)}'`;
}

/** An ID or a path as an argument of caplint, which must not take it for a flag. */
export function quoteArgument(idOrPath: string): string {
  return shellQuote(idOrPath.startsWith("-") ? `./${idOrPath}` : idOrPath);
}
