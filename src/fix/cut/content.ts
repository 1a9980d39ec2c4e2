// Whether a cut is of text, of a list or of bytes.
import { isPlural } from "../../caps/vocabulary.js";
import { endsInWord, hasWord, wordSet, wordsOf } from "../../caps/words.js";
import { journeyOf } from "../../detect/journey.js";
import { ownName } from "../../detect/subjects.js";
import { mentionsOf, resolved, routineAround } from "../../syntax/aliases.js";
import type { Node } from "../../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  inner,
  isCall,
  methodCallOn,
  outer,
  receiverOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Source } from "../source.js";
import type { Content } from "../types.js";
import type { Workspace } from "../workspace.js";
import { mayShortCircuit } from "../../measure/repeat.js";
import type { Cut } from "./cut.js";
import { isJoin, partsOf } from "./markers.js";

/** Methods that text has and gives, and that neither an array nor a buffer has. */
const TEXT_METHODS = wordSet(`
  trim trimEnd trimStart replace replaceAll toLowerCase toUpperCase normalize substring substr padEnd padStart repeat`);
const TAKES_TEXT = wordSet("split startsWith endsWith charAt charCodeAt match matchAll localeCompare");
const MAKES_TEXT = wordSet("String stringify join toString");
const MAKES_LIST = wordSet("map flatMap filter split toSorted toReversed flat");
const KEEPS_LIST = wordSet("sort reverse");
const STRING = wordSet("string");
const MAY_BE_BYTES = wordSet("stdout stderr buf buffer chunk bytes");

function isString(node: Node): boolean {
  if (node.type === "ConditionalExpression") return isString(node.consequent) && isString(node.alternate);
  if (node.type === "TemplateLiteral" || stringValue(node) !== undefined) return true;
  return isJoin(node) && partsOf(node).some((part) => part.type === "TemplateElement" || isString(part));
}

/** Whether the expression makes a new array, which nothing else holds. */
function isFreshList(node: Node): boolean {
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return node.type === "ArrayExpression";
  const { object } = node.callee;
  if (KEEPS_LIST.has(calleeName(node))) return isFreshList(object);
  return MAKES_LIST.has(calleeName(node)) || (object.type === "Identifier" && /^(Array|Object)$/.test(object.name));
}

function contentBySyntax({ source, subject, method }: Cut): Content | undefined {
  const value = resolved(source.tree, subject);
  const made = isCall(value) ? calleeName(value) : "";
  if (method === "split" || method === "splice" || method === "length" || isFreshList(value)) return "list";
  if (method === "subarray") return "bytes";
  const isText = [method, made].some((name) => TEXT_METHODS.has(name)) || MAKES_TEXT.has(made);
  return isText || isString(value) ? "text" : undefined;
}

/** A method that only text has, a string to fall back on, or one that is added. */
function isHandledAsText(mention: Node): boolean {
  const { parent } = outer(mention);
  const call = methodCallOn(mention);
  if (call) return TEXT_METHODS.has(calleeName(call)) || TAKES_TEXT.has(calleeName(call));
  const isFallback = parent.type === "LogicalExpression" && parent.operator !== "&&";
  const isAddedTo = parent.type === "AssignmentExpression" && parent.operator === "+=";
  return (isFallback || isAddedTo) && parent.left === outer(mention) && isString(parent.right);
}

/** One piece of a split, a value with a string to fall back on, or an error's message. */
function isMadeText(source: Source, value: Node): boolean {
  if (value.type === "LogicalExpression") {
    return value.operator !== "&&" && [value.left, value.right].some((side) => isMadeText(source, inner(side)));
  }
  if (isString(value) || (isCall(value) && (MAKES_TEXT.has(calleeName(value)) || hasWord(calleeName(value), STRING))))
    return true;
  if (value.type === "ConditionalExpression") return [value.consequent, value.alternate].some(isString);
  const picks = isCall(value) ? /^(find|findLast|at|pop|shift)$/.test(calleeName(value)) : false;
  const from = isCall(value) ? receiverOf(value) : value.type === "MemberExpression" ? value.object : undefined;
  const list = from && (picks || ("computed" in value && value.computed)) ? resolved(source.tree, from) : undefined;
  if (list && isCall(list)) return calleeName(list) === "split";
  return /(^|\.)(e|err|error)\.(\w*[mM]essage|stack)$/.test(chainNames(value).join("."));
}

function isJoined(node: Node): boolean {
  return isJoin(node.parent) && isString(node.parent);
}

/** Where there are no types. An array or a buffer can be joined to a string too, so the name must suggest neither. */
function looksLikeText({ source, site, subject }: Cut): boolean {
  const { tree } = source;
  const pieces = journeyOf(tree, site).flatMap(({ node, isPiece }) => (isPiece ? node : []));
  // Once a method has been called on it, a piece of a list may well be text.
  const isReshaped = pieces.some((piece) => isCall(inner(piece)) && inner(piece) !== site);
  const direct = isReshaped ? [outer(site)] : pieces;
  const holder = outer(site).parent;
  const held = holder.type === "AssignmentExpression" ? [subject, holder.left] : [subject];
  const mentions = [...direct, ...held.flatMap((node) => mentionsOf(tree, node, routineAround(tree, site)))];
  if (mentions.some(isHandledAsText) || isMadeText(source, resolved(tree, subject))) return true;
  const name = ownName(subject) ?? "";
  const isSuspect = isPlural(wordsOf(name).at(-1) ?? "") || endsInWord(name, MAY_BE_BYTES);
  return !isSuspect && direct.some(isJoined);
}

export function contentOf(workspace: Workspace, cut: Cut): Content | undefined {
  const content = contentBySyntax(cut) ?? workspace.types.of(cut.source, cut.subject)?.content;
  return content ?? (looksLikeText(cut) ? "text" : undefined);
}

/** Whether a process's output, which may be text or a buffer, is cut and put straight into a string. */
export function isPrintedOutput({ site, subject }: Cut): boolean {
  return isJoined(outer(site)) && !mayShortCircuit(site) && endsInWord(ownName(subject), MAY_BE_BYTES);
}

const ONLY_READS = wordSet("map flatMap filter join toString slice concat toSorted toReversed includes indexOf");

/** Whether it may matter that the slice was a copy of its subject. */
export function needsCopy(cut: Cut, content: Content | undefined): boolean {
  if (content === "text" || isFreshList(cut.subject) || !/^(slice|helper)$/.test(cut.method)) return false;
  const next = methodCallOn(cut.site);
  const { parent } = outer(cut.site);
  return !(next && ONLY_READS.has(calleeName(next))) && parent.type !== "SpreadElement" && !isJoin(parent);
}
