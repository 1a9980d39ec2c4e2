/**
 * The one place where a run can avoid work: the analysis of each source and the parsing of each registry pass
 * through here. A result is plain data that depends on nothing but the path and the content.
 */
export interface Cache {
  /** Undefined unless a result was stored for this very content. */
  get(file: string, content: Uint8Array): unknown;
  set(file: string, content: Uint8Array, result: unknown): void;
}

export const NO_CACHE: Cache = { get: () => undefined, set: () => undefined };

/** For a long-lived process. It holds the latest result for each file, and asks `behind` for what it lacks. */
export function memoryCache(behind = NO_CACHE): Cache {
  const latest = new Map<string, { content: Uint8Array; result: unknown }>();
  return {
    get(file, content) {
      const known = latest.get(file);
      if (known && Buffer.compare(known.content, content) === 0) return known.result;
      const result = behind.get(file, content);
      if (result !== undefined) latest.set(file, { content, result });
      return result;
    },
    set: (file, content, result) => void latest.set(file, { content, result }),
  };
}
