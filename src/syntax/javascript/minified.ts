/** Syntax as only a minifier spaces it. */
const SQUEEZED_SYNTAX = /[;{}](?:var|let|const|if|for|return|function)\b|\)\{|\)=>/g;
const MIN_MINIFIED_LINE = 500;
const MIN_SQUEEZED_DENSITY = 1 / 250;
/** A bundle holds lists of words too. No line that a person wrote has so many marks, however long it is. */
const MARKS_OF_A_BUNDLE = 200;

/** Most of the text is in long lines of code. A long prompt, table or base64 string is not code. */
export function isMinified(text: string): boolean {
  let squeezed = 0;
  for (let start = 0, end: number; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    if (end - start < MIN_MINIFIED_LINE) continue;
    const marks = text.slice(start, end).match(SQUEEZED_SYNTAX)?.length ?? 0;
    if (marks >= MARKS_OF_A_BUNDLE || marks / (end - start) >= MIN_SQUEEZED_DENSITY) squeezed += end - start;
  }
  return squeezed * 2 > text.length;
}

/** One long line of JSON, as a tool writes its state into a page. */
export function isSerialised(statement: string): boolean {
  return statement.length >= MIN_MINIFIED_LINE && !statement.includes("\n") && /[{,] ?"[^"]*":/.test(statement);
}
