// What a function says of a limit, apart from the place that applies it.
import { mentionsOf, perSubject, routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import { inner, nameOf, parentOf, statementsOf } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isSlicing } from "../matchers/cut-shapes.js";
import { isCaptioned } from "./captions.js";
import { branchesOn, exitOf } from "./decisions.js";
import { debugLogAround } from "./logs.js";
import { markedIf, signIn, type Notice } from "./signs.js";

const ANNOUNCES = /exceed|too (long|large|big|many)|showing|\bup to\b|newest|\bmax(imum)?\b|\blimit(ed)?\b/i;

const IS_REQUEST = /[?&]\w+=|\bLIMIT\b|\bselect\b.*\bfrom\b|\s--\w/;

/** Whether the limit is put into a line of words for someone to read. */
function isAnnounced(limit: Node): boolean {
  const text = parentOf(limit);
  if (text.type !== "TemplateLiteral" || debugLogAround(limit)) return false;
  const words = text.quasis
    .map(({ value }) => value.raw)
    .join("0")
    .trim();
  return ANNOUNCES.test(words) && !words.includes("\n") && !IS_REQUEST.test(words);
}

const isSpokenOf = perSubject((tree, limit, routine): boolean => {
  const notes = branchesOn(tree, limit, routine).filter(
    (branch) => !exitOf(statementsOf(branch)) && !descendants(branch).some(isSlicing),
  );
  return signIn(tree, notes) !== "silent" || mentionsOf(tree, limit, routine).some(isAnnounced);
});

/** The note that the same function adds when the limit is passed, or the caption in which it gives the limit. */
export function noticeOfLimit(tree: Tree, site: Node, wrapped: Node): Notice {
  const limit = inner(wrapped);
  const routine = routineAround(tree, site);
  const isNamed = routine.type !== "Program" && nameOf(limit) !== undefined;
  return markedIf((isNamed && isSpokenOf(tree, limit, routine)) || isCaptioned(tree, site, limit));
}
