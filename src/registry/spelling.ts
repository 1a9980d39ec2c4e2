import { distance } from "fastest-levenshtein";

/** Case and separators are the commonest slips, and cost nothing. */
function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

function isSwap(a: string, b: string): boolean {
  return a.length === b.length && a.split("").sort().join("") === b.split("").sort().join("");
}

/** The choice that `word` is most likely a misspelling of, if any is close. */
export function nearestWord(word: string, choices: Iterable<string>): string | undefined {
  const typed = fold(word);
  let best: { choice: string; edits: number } | undefined;
  for (const choice of choices) {
    const meant = fold(choice);
    const edits = distance(typed, meant);
    const isClose = edits <= Math.max(1, meant.length / 3) || (edits === 2 && isSwap(typed, meant));
    if (isClose && (!best || edits < best.edits)) best = { choice, edits };
  }
  return best?.choice;
}

/** "a, b or c". */
export function listChoices(choices: readonly string[]): string {
  return choices.join(", ").replace(/, (?!.*, )/, " or ");
}

/** A sentence for a word that is not among `choices`: the nearest one, else all of them. */
export function suggestChoice(word: string, choices: readonly string[]): string {
  const nearest = nearestWord(word, choices);
  return nearest === undefined ? `Use ${listChoices(choices)}.` : `Did you mean \`${nearest}\`?`;
}
