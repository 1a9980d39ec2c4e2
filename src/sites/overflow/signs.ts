// The ways in which code tells a reader that something was left out.
import { claimOf } from "../../knowledge/vocabulary.js";
import { endsInWord, hasWord, wordSet } from "../../model/words.js";
import { resolved } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  inner,
  isCall,
  keyName,
  nameOf,
  receiverOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { sizeIn } from "../matchers/sizes.js";
import { isCollecting } from "./journey.js";
import { debugLogAround, isShownLog } from "./logs.js";

export type Notice = "silent" | "marked" | "counted";

export function best(notices: readonly Notice[]): Notice {
  return notices.includes("counted") ? "counted" : notices.includes("marked") ? "marked" : "silent";
}

export const markedIf = (holds: boolean): Notice => (holds ? "marked" : "silent");

export const ELLIPSIS = /\.\.\.|…|⋯|\\u2026|&hellip;/;
export const CUT_WORDS =
  /truncat|omit|elid|clipped|\bcapped\b|limit(ed|ing) to|\bcut\b|\bsnip\b|shortened|trimmed|\bmore\b|\bothers\b|not shown|\bhidden\b|dropped|skipp|showing|too[ _](long|large|big|many|deep)|oversize|exhausted|exceed|(limit|cap) (reached|hit)|max(imum)? (\w+ ){1,2}reached|reached (\w+ ){0,3}limit|\[max ?depth|for (the )?full \w+|截断|省略|过长|更多|생략/i;

/** Calls that make a number fit to show. */
export const SHOWING_CALL = /^(format|fmt|plural|human)|^(String|str|toLocaleString|toString|toFixed|max|round|ceil)$/;

const MARKER_NAME = wordSet("ellipsis truncation truncated omission omitted elided elision");
const NOTE_MAKER = /(truncation|omission|overflow)_?(hint|note|notice|marker|message|footer)/i;
const FLAG = wordSet(`
  truncated truncation clipped capped omitted elided pruned dropped overflow overflowed partial incomplete more
  limited exceeded exhausted reached trimmed shortened oversized oversize`);
const LOST_COUNT = wordSet(
  "omitted dropped evicted evictions pruned discarded elided hidden skipped remaining overflow extra additional rest more removed truncated",
);
/** `truncatedUrls` and `skipped` list what was lost, but `truncated` may as well hold what is left. */
const LOST_ITEMS = /omitted|dropped|elided|skipped|oversized|^truncated_?(url|file|path|key|field|id|name|result)s/i;
const WHOLE_COUNT = wordSet("total original full");

const REASON = wordSet("reason reasons status code outcome");
const RAN_OUT = wordSet("max limit exceeded exhausted overflow too unsupported");

/** Whether a code stands for running out, as `MAX_TURNS` and `"max_depth"` do. */
export const saysRanOut = (code: string | undefined): boolean => hasWord(code, RAN_OUT);

export const namesWhole = (name: string | undefined): boolean => hasWord(name, WHOLE_COUNT);

export const isFlagName = (name: string | undefined): boolean =>
  hasWord(name, FLAG) || /^did_?(prune|truncate|trim|drop)|^(was|is)_?cut|(cap|limit)_?hit$/i.test(name ?? "");

const SAYS_LOSS =
  /truncated|clipped|omitted|elided|hit_?limit|limit_?(reached|hit)|has_?more|(above|below|hidden|remaining)_?count/i;

/** Whether a name can only be that of a report on what was left out. */
export const namesLoss = (name: string | undefined): boolean => SAYS_LOSS.test(name ?? "");

/** The sign in what takes the answer of a test for excess: a flag, or a place beside what is returned. */
export function flagSign(taker: Node): Notice {
  if (taker.type === "Property") return markedIf(isFlagName(keyName(taker.key)));
  if (isCall(taker)) return markedIf(/^set/.test(calleeName(taker)) && isFlagName(calleeName(taker)));
  if (taker.type === "ArrayExpression") return markedIf(taker.parent.type === "ReturnStatement");
  return markedIf(taker.type === "AssignmentExpression" && isFlagName(nameOf(taker.left)));
}

const isMarkerText = (text: string): boolean => ELLIPSIS.test(text) || CUT_WORDS.test(text);

/** Whether a value says how much there was or how much was lost, and is not just the limit again. */
export function isAmount(tree: Tree, wrapped: Node): boolean {
  const node = inner(wrapped);
  const name = nameOf(node);
  if (claimOf(name ?? "") === "sure") return false;
  const value = resolved(tree, node);
  if (value.type === "BinaryExpression") return value.operator === "-" || sizeIn(tree, value) !== undefined;
  if (/^(Literal|TemplateLiteral)$/.test(value.type)) return false;
  if (value.type === "ConditionalExpression") return value.consequent.type === "BinaryExpression";
  if (sizeIn(tree, node) || (hasWord(name, LOST_COUNT) && !hasWord(name, MARKER_NAME)) || name === "omitted")
    return true;
  return (
    isCall(node) &&
    SHOWING_CALL.test(calleeName(node)) &&
    [...node.arguments, receiverOf(node)].some((part) => part && isAmount(tree, part))
  );
}

/** A field such as `truncated: true` or `omitted: 12`. With `adds`, the value is added to the field. */
export function fieldSign(tree: Tree, name: string | undefined, wrapped: Node, adds = false): Notice {
  const value = inner(wrapped);
  if (adds) return hasWord(name, LOST_COUNT) && stringValue(value) === undefined ? "counted" : "silent";
  if (endsInWord(name, REASON) && saysRanOut(stringValue(value) ?? nameOf(value))) return "marked";
  if (value.type === "Literal")
    return markedIf(
      value.value === true ? isFlagName(name) : value.value === false && /^(is_?)?complete$/i.test(name ?? ""),
    );
  const isCount = (hasWord(name, LOST_COUNT) || namesWhole(name)) && isAmount(tree, value);
  return isCount ? "counted" : markedIf(isFlagName(name));
}

/** `return matches, True` or `return [rows, total]`. */
function signInPair([kept, beside]: readonly (Node | null)[]): Notice {
  if (!kept || !beside || kept.type === "Literal") return "silent";
  return namesWhole(nameOf(beside)) ? "counted" : markedIf(beside.type === "Literal" && beside.value === true);
}

function signOf(tree: Tree, node: Node): Notice {
  switch (node.type) {
    case "Literal":
      return markedIf(isMarkerText(stringValue(node) ?? ""));
    case "JSXElement":
      return markedIf(node.children.some((child) => child.type === "JSXText" && isMarkerText(child.value)));
    case "TemplateLiteral":
      if (!node.quasis.some(({ value }) => isMarkerText(value.raw) || /(^|[\s([])\+$/.test(value.raw))) return "silent";
      return node.expressions.some((part) => isAmount(tree, part)) ? "counted" : "marked";
    case "Identifier":
      if (isMarker(tree, node) || /TOO_(LONG|LARGE|BIG|MANY|DEEP)/.test(node.name)) return "marked";
      return markedIf(hasWord(node.name, MARKER_NAME) && node.name === node.name.toUpperCase() && !claimOf(node.name));
    case "ArrayExpression":
      return node.parent.type === "ReturnStatement" ? signInPair(node.elements) : "silent";
    case "UpdateExpression":
      return node.operator === "++" && hasWord(nameOf(node.argument), LOST_COUNT) ? "counted" : "silent";
    case "AssignmentExpression":
      return node.operator === "-=" ? "silent" : fieldSign(tree, nameOf(node.left), node.right, node.operator === "+=");
    case "VariableDeclarator":
      return node.init?.type === "Literal" ? fieldSign(tree, nameOf(node.id), node.init) : "silent";
    case "CallExpression":
      return markedIf((isCollecting(node) ? LOST_ITEMS : NOTE_MAKER).test(chainNames(node).slice(-2).join(".")));
    case "Property":
      return node.parent.type === "ObjectExpression" ? fieldSign(tree, keyName(node.key), node.value) : "silent";
    default:
      return "silent";
  }
}

/** The best sign anywhere in these nodes. With `logsCount`, any log line that is not for debugging is one. */
export function signIn(tree: Tree, roots: readonly Node[], logsCount = false): Notice {
  const signs = descendants(roots).map((node): Notice => {
    const isLine = logsCount && isCall(node) && isShownLog(node);
    const sign = isLine ? "marked" : signOf(tree, node);
    return sign !== "silent" && debugLogAround(node) ? "silent" : sign;
  });
  return best(signs);
}

function valueOrDefault(tree: Tree, node: Node): Node {
  const declaration = tree.bindingOf(node)?.id.parent;
  return resolved(tree, declaration?.type === "AssignmentPattern" ? declaration.right : node);
}

/** Whether this is itself the mark of a cut, such as `"…"`. A prompt of many lines may use the same words. */
export function isMarker(tree: Tree, node: Node): boolean {
  const text = stringValue(valueOrDefault(tree, inner(node)))?.trim();
  return text !== undefined && !text.includes("\n") && isMarkerText(text);
}

/** The sign that one operand of a concatenation gives. */
export function operandSign(tree: Tree, wrapped: Node | undefined): Notice {
  if (!wrapped) return "silent";
  const node = inner(wrapped);
  const value = valueOrDefault(tree, node);
  if (stringValue(value) === "..") return "marked";
  if (value.type === "Literal" || value.type === "TemplateLiteral") return signOf(tree, value);
  if (value.type === "ConditionalExpression")
    return best(descendants([value.consequent, value.alternate]).map((part) => signOf(tree, part)));
  const name = isCall(node) ? calleeName(node) : nameOf(node);
  if (!hasWord(name, MARKER_NAME) && !/(suffix|marker|notice|indicator)$/i.test(name ?? "")) return "silent";
  if (isCall(value) && value.arguments.some((part) => isAmount(tree, part))) return "counted";
  return markedIf(hasWord(name, MARKER_NAME) || !/suffix$/i.test(name ?? ""));
}
