// Cuts that no one is given in place of the whole: a sample to look at, or a key to look up.
import { endsInWord, wordSet } from "../caps/words.js";
import type { Node } from "../syntax/nodes.js";
import { calleeName, callOf, contains, isCall, memberOn } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { journeyOf } from "./journey.js";
import { nameOfRoutineAround } from "./keys.js";
import { holderName, isJudged } from "./look-alikes.js";
import { sizeReadOf } from "./sizes.js";

const KEYS = wordSet("key fingerprint signature hash");
const ASKS_WHAT_IT_IS =
  /^[_#]*(is|has|looks|sniff)([A-Z_]|$)|^[_#]*(detect|guess)_?([Ee]ncoding|[Cc]harset|[Mm]ime|[Bb]inary)/;

/** Its size or one of its items is read, and the cut as a whole goes nowhere. */
function isPeekedAt(node: Node): boolean {
  const member = memberOn(node);
  return sizeReadOf(node) !== undefined || (member?.computed === true && !callOf(member));
}

export function isOnlyInspected(tree: Tree, cut: Node): boolean {
  const routine = nameOfRoutineAround(cut);
  if (ASKS_WHAT_IT_IS.test(routine) || endsInWord(routine, KEYS)) return true;
  const journey = journeyOf(tree, cut);
  const holder = journey.find((stop) => holderName(stop) !== undefined && contains(stop.node, cut));
  if (holder?.node.parent.type === "VariableDeclarator" && endsInWord(holderName(holder), KEYS)) return true;
  const ends = journey.filter(({ isPiece, isEnd }) => isPiece && isEnd).map(({ node }) => node);
  const isExamined = (end: Node): boolean =>
    isJudged(end) || (isCall(end.parent) && ASKS_WHAT_IT_IS.test(calleeName(end.parent)));
  return ends.some(isExamined) && ends.every((end) => isExamined(end) || isPeekedAt(end));
}
