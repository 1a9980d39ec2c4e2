// Whether a member of a package is one that a row of knowledge names.
import type { ApiPattern } from "../knowledge/defaults/row.js";
import { memoize } from "../model/memoize.js";
import { wordSet } from "../model/words.js";
import type { Api } from "./origins.js";

export const wordsIn = memoize((list: string | undefined): readonly string[] => (list ? [...wordSet(list)] : []));

const source = (word: string): string => word.replace(/[.$]/g, "\\$&").replace("*", "[\\w-]*");

const packagesIn = memoize((from: string) => new RegExp(`^(node:)?(${wordsIn(from).map(source).join("|")})(/|$)`));
const callsIn = memoize((calls: string) => new RegExp(`\\.(${wordsIn(calls).map(source).join("|")})$`));

export const isFrom = ({ from }: Pick<ApiPattern, "from">, specifier: string): boolean =>
  packagesIn(from).test(specifier);

/** Gives the rows of a module. Most modules have none, which one test tells. */
export function rowsByPackage<Row extends Pick<ApiPattern, "from">>(
  rows: readonly Row[],
): (specifier: string) => readonly Row[] {
  const all = [...new Set(rows.map(({ from }) => from))].join(" ");
  const rowsOf = memoize((specifier: string) => rows.filter((row) => isFrom(row, specifier)));
  return (specifier) => (packagesIn(all).test(specifier) ? rowsOf(specifier) : []);
}

/** `names` are the members of a path. A builder's setters return the builder, so those before the last are left out. */
export function endsInCall({ calls, path }: ApiPattern, names: readonly string[]): boolean {
  const members = names.filter(
    (name, at) => name !== "default" && (at === names.length - 1 || !/^set[A-Z]/.test(name)),
  );
  const whole = `.${members.join(".")}`;
  return callsIn(calls).test(whole) && path?.test(whole) !== false;
}

export function fitsApi(pattern: ApiPattern, { specifier, path }: Api): boolean {
  return isFrom(pattern, specifier) && endsInCall(pattern, [...specifier.replace(/^node:/, "").split("/"), ...path]);
}

/** The last name of each of a row's calls. */
export const namesCalled = memoize(({ calls }: ApiPattern) => wordsIn(calls).map((call) => call.replace(/.*\./, "")));
