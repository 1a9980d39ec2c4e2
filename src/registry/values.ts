/** The items left when each of `values` takes away one item of that value. */
export function without<Item>(
  items: readonly Item[],
  values: Iterable<number>,
  valueOf: (item: Item) => number,
): Item[] {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(valueOf(item)) ?? 0;
    counts.set(valueOf(item), count - 1);
    return count <= 0;
  });
}

/** The difference of two unordered lists in which repeats count. */
export function subtract(values: readonly number[], others: Iterable<number>): number[] {
  return without(values, others, (value) => value);
}

/** As the registry writes them: `200`, or `[200, 500]` in ascending order. */
export function formatValues(values: readonly number[]): string {
  const list = values.toSorted((a, b) => a - b).join(", ");
  return values.length === 1 ? list : `[${list}]`;
}
