// A name for a literal: what is bounded, and in which unit.
import type { Cap, Unit } from "../model/cap.js";
import { claimOf, isPlural } from "../knowledge/vocabulary.js";
import { wordSet, wordsOf } from "../model/words.js";
import { whereaboutsOf } from "../sites/keys.js";
import { ownName } from "../sites/matchers/subjects.js";
import { parseJavaScript } from "../syntax/javascript/parse.js";
import type { Source } from "./source.js";

/** These say nothing of what is bounded. */
const VAGUE = wordSet(`
  str string text value val raw input result res data item items arr array list xs trimmed normalized sanitized
  cleaned clean sorted filtered single this get to of from for with the max limit length size slice default create
  format render build make is has match properties truncate sanitize normalize handle execute by at most split join
  catch count attempt url api options self cls`);

const UNIT_WORDS: Record<Unit, string[]> = {
  chars: ["chars"],
  bytes: ["bytes"],
  lines: ["lines"],
  items: ["items"],
  tokens: ["tokens"],
  time: [],
  attempts: ["attempts"],
  other: [],
};

/** Words that would make a minimum or a width of the name are left out, for it must still read as a cap. */
function tellingWords(name: string | undefined): string[] {
  const isTelling = (word: string): boolean =>
    word.length > 1 && !VAGUE.has(word) && claimOf(`${word}_max_chars`) === "sure";
  return wordsOf(name ?? "").filter(isTelling);
}

/** Names for the cap, the shortest first. The list ends, and a number tells further ones apart. */
function candidatesFor(source: Source, cap: Cap): string[] {
  const use = cap.uses.find(({ file }) => file === cap.file);
  const subject = use?.subjectRange ? ownName(source.nodeAt(use.subjectRange)) : undefined;
  const { scopes, variable, path } = whereaboutsOf(source.nodeAt(cap.range));
  const label = cap.key.slice(cap.key.lastIndexOf(":") + 1);
  const own =
    cap.kind === "slice" || cap.kind === "guard"
      ? (subject ?? use?.subject)
      : label.replace(/^(sql|url|shell|graphql)\./, "");
  const hints = [own, path.at(-1), variable.at(-1), ...scopes.toReversed()]
    .map(tellingWords)
    .filter((words) => words.length > 0);

  const nameOf = (parts: string[][]): string => {
    const words = [...new Set(parts.flat())];
    const isCounted = cap.unit === "items" && isPlural(words.at(-1) ?? "");
    const unit = isCounted ? [] : UNIT_WORDS[cap.unit];
    const name = ["max", ...words.filter((word) => !unit.includes(word)), ...unit].join("_").toUpperCase();
    return claimOf(name) === "sure" && name !== "MAX" ? name : `${name}_COUNT`;
  };
  const [first = [], ...others] = hints;
  // A bare `MAX_TOKENS` says too little in a file that may make other calls.
  const alone = cap.kind === "tokens" && others.length > 0 ? [] : [nameOf([first])];
  return [...alone, ...others.map((hint) => nameOf([hint, first]))];
}

export function nameFor(source: Source, cap: Cap, isFree: (name: string) => boolean): string {
  const candidates = candidatesFor(source, cap);
  let name = candidates.find(isFree);
  for (let copy = 2; name === undefined; copy++) name = [`${candidates[0] ?? "MAX_COUNT"}_${copy}`].find(isFree);
  return name;
}

/** The parser knows the reserved words, but for those of strict code. A global of the same name would be hidden. */
export function canNameConstant(name: string): boolean {
  const isStrictWord =
    /^(arguments|await|eval|implements|interface|let|package|private|protected|public|static|yield)$/;
  if (!/^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name) || isStrictWord.test(name) || name in globalThis)
    return false;
  return !("cause" in parseJavaScript("name.mjs", `const ${name} = 1;`));
}
