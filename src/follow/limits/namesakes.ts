// A default is loaded, merged and copied in ways that no flow shows. Its name is distinct enough to find it again.
import type { NumberFact } from "../../model/facts.js";
import { namesSize, unitOfName } from "../../knowledge/vocabulary.js";
import { wordsOf } from "../../model/words.js";
import { worstOf } from "./hits.js";
import type { Module, Modules, Reader } from "./modules.js";
import type { Reach, Reaches } from "./reach.js";

/** Unlike `maxIframes`, `maxItems` may be anyone's, unless it is read from settings or in the same file. */
const isDistinct = (name: string): boolean =>
  wordsOf(name).length > 2 || (unitOfName(name) === "items" && /^max/i.test(name) && !namesSize(name));

/** Only this file can rule a default out, so that a run which reads fewer files finds no use that a full run does not. */
function nameOfLost({ file }: Module, { name, source }: NumberFact, { hits, claims }: Reach): string | undefined {
  const own = hits.filter((hit) => hit.file === file);
  // An import names a module's own constant exactly.
  const isConstant = name !== null && name.key === name.text && name.text === name.text.toUpperCase();
  const others = [...own.map(({ subject }) => subject), ...claims.filter((claim) => claim !== name?.text)];
  const text = name?.claim === "sure" && !isConstant ? name.text : others.find(isDistinct);
  if (text === undefined || source !== undefined || own.some(({ rule }) => rule !== "handed-on")) return undefined;
  return /^(tokens|time|attempts)$/.test(unitOfName(text) ?? "") ? undefined : text;
}

/** Every search has a parameter of this name, and most are no setting. */
const COUNTS_RESULTS = /^top_?k$/i;

function mayRead({ module, read }: Reader, home: Module, name: string): boolean {
  // Only Python's imports name submodules, and no name leads from one language into the other.
  if (module.facts.importsSubmodules !== home.facts.importsSubmodules) return false;
  return isDistinct(name) || module === home || (read.from === "settings" && !COUNTS_RESULTS.test(name));
}

/** Adds the uses of every setting that is read under the name of a default whose own uses were not found. */
export function withNamesakes(
  modules: Modules,
  reaches: Reaches,
  home: Module,
  number: NumberFact,
  reach: Reach,
): Reach {
  const name = nameOfLost(home, number, reach) ?? "";
  if (wordsOf(name).length < 2) return reach;
  const readers = modules.readersNamed(name).filter((reader) => mayRead(reader, home, name));
  const hits = readers
    .flatMap(({ module, read }) => reaches.fromNumber(module, { ...number, slot: read.slot }).hits)
    .filter(({ overflow }) => overflow !== "unknown")
    // A literal goes by the use that proves it a cap, and that must not hang on what a run reads.
    .map((hit) => ({ ...hit, provesFrom: null }));
  if (hits.length === 0) return reach;
  // The key that hands the default on is explained by those uses, and must not hide a better verdict than `unknown`.
  const worst = worstOf(hits);
  const explained = { ...(!/^(silent|marked)$/.test(worst.overflow) && worst), isOpaque: true };
  return {
    ...reach,
    hits: [...reach.hits.map((hit) => (hit.rule === "handed-on" ? { ...hit, ...explained } : hit)), ...hits],
  };
}
