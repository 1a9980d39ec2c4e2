// Whether a cut is of text, of a list or of bytes.
import { isPlural } from "../../knowledge/vocabulary.js";
import { endsInWord, wordSet, wordsOf } from "../../model/words.js";
import { ownName } from "../../sites/matchers/subjects.js";
import { mentionsOf, resolved, routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import { calleeName, isCall, methodCallOn, nameOf, outer, stringValue } from "../../syntax/shapes.js";
import { onlyReads } from "../harmless.js";
import { isProseName, isReader, isSending } from "../proof/readers.js";
import type { Content } from "../language.js";
import { mayShortCircuit } from "../../edit/repeat.js";
import { areAlike, type Cut } from "./cut.js";
import { isJoin, isMarked, partsOf } from "./markers.js";

/** Methods that text has and gives, and that neither an array nor a buffer has. */
const TEXT_METHODS = wordSet(`
  trim trimEnd trimStart replace replaceAll toLowerCase toUpperCase normalize substring substr padEnd padStart repeat`);
const TAKES_TEXT = wordSet("split startsWith endsWith charAt charCodeAt match matchAll localeCompare");
const MAKES_TEXT = wordSet("String stringify join toString");
const MAKES_LIST = wordSet("map flatMap filter split toSorted toReversed flat");
const KEEPS_LIST = wordSet("sort reverse");
const MAY_BE_BYTES = wordSet("stdout stderr");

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

function isJoined(node: Node): boolean {
  return isJoin(node.parent) && isString(node.parent);
}

const isEverHandledAsText = ({ source: { tree }, site, subject }: Cut): boolean =>
  [site, ...mentionsOf(tree, subject, routineAround(tree, site))].some(isHandledAsText);

/** The variable that takes the cut is handled as text. */
function isKeptAsText({ source, site }: Cut): boolean {
  const { parent } = outer(site);
  const variable = parent.type === "VariableDeclarator" ? source.tree.bindingOf(parent.id) : undefined;
  return variable?.references.some(isHandledAsText) ?? false;
}

/** Where there are no types: it is handled as text somewhere, has an ellipsis put after it, or is named as prose. */
function looksLikeText(cut: Cut): boolean {
  const { source, site, subject } = cut;
  const { tree } = source;
  const value = resolved(tree, subject);
  const sides =
    value.type === "LogicalExpression"
      ? [value.right]
      : value.type === "ConditionalExpression"
        ? [value.consequent, value.alternate]
        : [];
  if (isEverHandledAsText(cut) || sides.some(isString)) return true;
  const name = ownName(subject) ?? "";
  const { parent } = outer(site);
  const names = [name, parent.type === "VariableDeclarator" ? (nameOf(parent.id) ?? "") : ""];
  return !names.some((one) => isPlural(wordsOf(one).at(-1) ?? "")) && (isMarked(cut) || names.some(isProseName));
}

/** `isSure` where the syntax or the compiler shows it. Undefined where nothing even suggests it. */
export function contentOf(cut: Cut): { content: Content; isSure: boolean } | undefined {
  const { source, subject } = cut;
  const byType = (): Content | undefined => source.language.typeOf(source, subject)?.content;
  // The compiler is slow to start. In Python, bytes have the methods of text.
  const content =
    source.tree.language === "python" ? (byType() ?? contentBySyntax(cut)) : (contentBySyntax(cut) ?? byType());
  if (content) return { content, isSure: true };
  return looksLikeText(cut) ? { content: "text", isSure: false } : undefined;
}

/** Whether a process's output, which may be text or a buffer, is cut and put straight into a string. */
export function isPrintedOutput({ site, subject }: Cut): boolean {
  return isJoined(outer(site)) && !mayShortCircuit(site) && endsInWord(ownName(subject), MAY_BE_BYTES);
}

const ONLY_READS = wordSet("map flatMap filter join toString slice concat toSorted toReversed includes indexOf");

const READS_ARGUMENT = wordSet("from String stringify print");

/** Whether this is a loop over the cut whose turns can neither change its subject, nor let other code run. */
function onlyLooksAt(loop: Node, { source, subject }: Cut): boolean {
  const mayChange = (node: Node): boolean => {
    if (!isCall(node)) return /^(Await|Yield)/.test(node.type) || areAlike(source, node, subject);
    return !onlyReads(node) && calleeName(node) !== "push" && !(isReader(node) && !isSending(node));
  };
  return loop.type === "ForOfStatement" && !descendants(loop.body).some(mayChange);
}

/** Whether it may matter that the slice was a copy of its subject. */
export function needsCopy(cut: Cut): boolean {
  const found = contentOf(cut);
  if (found?.content === "other" && cut.method === "slice") return true;
  const isText =
    found?.content === "text" && (found.isSure || isMarked(cut) || isEverHandledAsText(cut) || isKeptAsText(cut));
  if (!found?.isSure && endsInWord(ownName(cut.subject), MAY_BE_BYTES)) return false;
  if (isText || isFreshList(cut.subject) || !/^(slice|helper)$/.test(cut.method)) return false;
  const next = methodCallOn(cut.site);
  const { parent } = outer(cut.site);
  const isRead = next
    ? ONLY_READS.has(calleeName(next))
    : isCall(parent)
      ? READS_ARGUMENT.has(calleeName(parent))
      : onlyLooksAt(parent, cut);
  return !isRead && parent.type !== "SpreadElement" && !isJoin(parent);
}
