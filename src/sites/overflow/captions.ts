// What a function says apart from the place that cuts: "Top 10", a note on its limit, or a count of the same things.
import { hasWord, wordSet, wordsOf } from "../../model/words.js";
import { mentionsOf, perRegion, perSubject, routineAround, signature } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  callOf,
  contains,
  fixedText,
  inner,
  memberOn,
  nameOf,
  numberValue,
  parentOf,
  startOf,
  statementsOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isSlicing } from "../matchers/cut-shapes.js";
import { sizeReadOf } from "../matchers/sizes.js";
import { ownName } from "../matchers/subjects.js";
import { branchesOn, exitOf } from "./decisions.js";
import { journeyOf } from "./journey.js";
import { debugLogAround } from "./logs.js";
import { markedIf, signIn, type Notice } from "./signs.js";
import { noticeFromSize } from "./size-notices.js";

const A_PART = String.raw`(?:\b|(?<=\\n))(?:showing(?: only)?|top|first|last|latest|up to|(?:truncated|limited|capped) (?:to|at))`;
const WITH_NUMBER = new RegExp(String.raw`${A_PART}[ -](\d+)\b`, "gi");
const BEFORE_NUMBER = new RegExp(`${A_PART} $`, "i");
const IN_BRACKETS = new RegExp(String.raw`\(${A_PART} `, "i");
/** Spares most functions from being walked. */
const MAY_HOLD_CAPTION = new RegExp(String.raw`${A_PART}[ -][\d{%$]`, "i");
const PART_LABEL =
  /truncated|omitted|\btail\b|\bhead:|partial \w+:|^\W*sample [\w ]+s:|\((partial|sample|excerpt|(first|last) \w+)\)|\b(first|last) (few )?(lines|chars|characters|bytes)\b[\w ]*:/i;
const COUNTING = wordSet("count counts total num");

/** A docstring is not shown, and a prompt of many lines asks for a number and does not tell one. */
function isCaption(node: Node, text: string): boolean {
  const isShort = !text.trim().includes("\n") || IN_BRACKETS.test(text);
  return node.parent.type !== "ExpressionStatement" && isShort;
}

/** A bare number in a caption speaks of a cut within so many lines. A long function may hold many that are alike. */
const LINES_TO_CAPTION = 12;

/** The captions of a function, by the number that each gives as it is written: `10` for "Top 10", `n` for `the first ${n}`. */
const captionsIn = perRegion((tree, routine): ReadonlyMap<string, readonly Node[]> => {
  const captions = new Map<string, Node[]>();
  const add = (written: string, caption: Node): void =>
    void captions.set(written, [...(captions.get(written) ?? []), caption]);
  for (const node of MAY_HOLD_CAPTION.test(tree.textOf(routine)) ? descendants(routine) : []) {
    const text = node.type === "JSXText" ? node.value : fixedText(node);
    if (text === "" || !isCaption(node, text)) continue;
    for (const [, number = ""] of text.matchAll(WITH_NUMBER)) add(number, node);
    const { parent } = node;
    const next =
      parent.type === "TemplateLiteral" && BEFORE_NUMBER.test(text)
        ? parent.expressions[parent.quasis.findIndex((quasi) => quasi === node)]
        : undefined;
    if (next) add(signature(tree, next), node);
  }
  return captions;
});

/** Whether the same function gives the limit, or the size of what is kept, as that of a part. */
function isCaptioned(tree: Tree, site: Node, limit: Node): boolean {
  const captions = captionsIn(tree, routineAround(tree, site));
  if (captions.size === 0) return false;
  const amount = limit.type === "UnaryExpression" ? limit.argument : limit;
  const lineOf = (node: Node): number => tree.positionOf(startOf(node))[0];
  const isShown = (caption: Node): boolean => contains(debugLogAround(caption) ?? tree.program, site);
  const isNear = (caption: Node): boolean =>
    numberValue(amount) === undefined || Math.abs(lineOf(caption) - lineOf(site)) <= LINES_TO_CAPTION;
  if (captions.get(signature(tree, amount))?.filter(isShown).some(isNear)) return true;
  const sizes = journeyOf(tree, site).flatMap(({ node, isPiece }) => (isPiece && sizeReadOf(node)) || []);
  return sizes.some((size) => captions.get(signature(tree, size))?.some(isShown));
}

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

export const lastLineOf = (raw: string): string =>
  raw
    .replace(/(\\n|[\s"`\\])+$/, "")
    .split(/\n|\\n/)
    .at(-1) ?? "";

/** Whether a text ends in a label that calls what follows a part. */
export const labelsPart = (raw: string): boolean => PART_LABEL.test(lastLineOf(raw));

export const singular = (word: string): string => word.replace(/ies$/, "y").replace(/(?<=ch|x|ss)es$|s$/, "");

/** The counts that a function shows and does not take itself, by each word of their name. A bare `x.count` is under `x`. */
const countsShownIn = perRegion((tree, routine): ReadonlySet<string> => {
  const things = new Set<string>();
  for (const node of descendants(routine)) {
    if (
      node.type !== "MemberExpression" ||
      !hasWord(nameOf(node), COUNTING) ||
      writeTo(node) ||
      memberOn(node) ||
      callOf(node)
    )
      continue;
    if (noticeFromSize(tree, node, node) !== "counted") continue;
    const named = wordsOf(nameOf(node) ?? "").filter((word) => !COUNTING.has(word));
    for (const thing of named.length > 0 ? named.map(singular) : [`${signature(tree, node.object)}.`])
      things.add(thing);
  }
  return things;
});

/** Whether `run.hitCount` or `run.total` is shown in the function that cuts `run.hits`. */
export function isCountedElsewhere(tree: Tree, site: Node, subject: Node): boolean {
  const routine = routineAround(tree, site);
  if (routine.type === "Program") return false;
  const things = countsShownIn(tree, routine);
  const list = inner(subject);
  if (list.type === "MemberExpression" && things.has(`${signature(tree, list.object)}.`)) return true;
  return wordsOf(ownName(list) ?? "").some((word) => things.has(singular(word)));
}
