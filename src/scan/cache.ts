/**
 * The one place where a run can avoid work: the analysis of each source and the parsing of each registry pass
 * through here. `compute` gives plain JSON data that depends on nothing but the path and the text.
 */
export interface Cache {
  recall<T>(file: string, text: string, compute: () => T): T;
}

export const NO_CACHE: Cache = { recall: (_file, _text, compute) => compute() };

/** For a long-lived process. It holds the latest result for each file. */
export function memoryCache(): Cache {
  const latest = new Map<string, { text: string; result: unknown }>();
  return {
    recall<T>(file: string, text: string, compute: () => T): T {
      const known = latest.get(file);
      if (known?.text === text) return known.result as T;
      const result = compute();
      latest.set(file, { text, result });
      return result;
    },
  };
}
