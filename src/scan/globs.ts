import { createRequire } from "node:module";

const GLOB_SYNTAX = /[*?[\]{}()]/;

/** Tests a relative path with forward slashes. A glob that matches a folder matches all that is in it. */
export function matcherOf(globs: readonly string[]): (relative: string) => boolean {
  const written = globs.map((glob) => glob.replace(/^(?:\.?\/)+|\/+$/g, ""));
  if (written.some((glob) => glob === "." || glob === "")) return () => true;
  // Taken literally first, since brackets and parentheses are common in the names of routes.
  const isNamed = (relative: string): boolean => written.some((glob) => `${relative}/`.startsWith(`${glob}/`));
  const patterns = written.filter((glob) => GLOB_SYNTAX.test(glob));
  if (patterns.length === 0) return isNamed;
  const picomatch = createRequire(import.meta.url)("picomatch") as typeof import("picomatch");
  const isMatch = picomatch([...patterns, ...patterns.map((glob) => `${glob}/**`)], { dot: true, nonegate: true });
  return (relative) => isNamed(relative) || (relative !== "" && isMatch(relative));
}
