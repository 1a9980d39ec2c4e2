// Answers that are remembered while one file is analysed. They hold nodes, and one node holds its whole tree.
// A weak map, or a map that is cleared, would keep every tree alive until the next full collection.
let memos = new Map<object, Map<unknown, unknown>>();

/** Gives a function that returns this memo's map for the current file. */
export function fileMemo<Key, Answer>(): () => Map<Key, Answer> {
  return function current(): Map<Key, Answer> {
    let memo = memos.get(current);
    if (!memo) memos.set(current, (memo = new Map()));
    return memo as Map<Key, Answer>;
  };
}

export function forgetFile(): void {
  memos = new Map();
}
