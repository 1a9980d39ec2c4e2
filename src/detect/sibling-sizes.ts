// A size in the record that holds a cut. It may be that of the whole, though it is not read from the cut's subject.
import type { Unit } from "../caps/model.js";
import { claimOf } from "../caps/vocabulary.js";
import { hasWord, wordSet, wordsOf } from "../caps/words.js";
import { descendants } from "../syntax/children.js";
import type { Node } from "../syntax/nodes.js";
import { inner, keyName, perNode, propertiesOf } from "../syntax/shapes.js";
import type { Stop } from "./journey.js";
import { ownName } from "./subjects.js";

const AMOUNTS = wordSet("count total num");
const LENGTHS = wordSet("size length len lines chars bytes");

const stem = (word: string): string => word.replace(/(ies|e?s|y|e)$/, "");

interface SizeField {
  value: Node;
  isLength: boolean;
  /** What it is the size of, if its name says. */
  things: string[];
}

const sizeFieldsOf = perNode((record): SizeField[] =>
  [...propertiesOf(record)].flatMap(([key, value]) => {
    const words = wordsOf(key);
    const things = words.filter((word) => !AMOUNTS.has(word) && !LENGTHS.has(word)).map(stem);
    const isSize = things.length < words.length && value.type !== "Literal" && claimOf(key) === null;
    return isSize ? { value, isLength: hasWord(key, LENGTHS), things } : [];
  }),
);

export function hasSizeBeside(subject: Node, journey: readonly Stop[], unit: Unit): boolean {
  const kept = new Set(journey.map(({ node }) => inner(node)));
  return journey.some(({ node: { parent }, isPiece }) => {
    if (parent.type !== "Property" || !isPiece) return false;
    const key = wordsOf(keyName(parent.key) ?? "");
    const own = new Set([...key, ...wordsOf(ownName(subject) ?? "")].map(stem));
    const fits = ({ isLength, things }: SizeField): boolean => {
      const isOwn = things.length === 0 || things.some((thing) => own.has(thing));
      return unit === "chars" ? isLength && isOwn && key.includes("preview") : isOwn;
    };
    return sizeFieldsOf(parent.parent).some(
      (field) => fits(field) && !descendants(field.value).some((part) => kept.has(part)),
    );
  });
}
