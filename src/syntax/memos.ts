// Answers that are remembered while one file is analysed. Weak maps would keep each tree alive through many collections.
const memos: Map<unknown, unknown>[] = [];

/** A map that `forgetFile` empties. */
export function fileMemo<Key, Answer>(): Map<Key, Answer> {
  const memo = new Map<Key, Answer>();
  memos.push(memo);
  return memo;
}

export function forgetFile(): void {
  for (const memo of memos) if (memo.size > 0) memo.clear();
}
