// A clamp on an amount that a caller asked for: `limit = Math.min(limit, 100)`.
import { LEAST_LIMIT } from "../../follow/limits/hits.js";
import { unitOfName } from "../../knowledge/vocabulary.js";
import type { Sink } from "../../model/facts.js";
import { plainName } from "../../model/words.js";
import { resolved, routineAround, signature } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import {
  calleeName,
  conditionFor,
  inner,
  isCall,
  isLoop,
  keyName,
  localAncestors,
  nameOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isMathCall, isPassingCall } from "../numbers/arithmetic.js";
import { literalValue } from "../numbers/values.js";
import { branchesOn } from "../overflow/decisions.js";
import { journeyOf } from "../overflow/journey.js";
import { isShownLog } from "../overflow/logs.js";
import { isFlagName, markedIf, namesWhole, type Notice } from "../overflow/signs.js";
import { sinkAt } from "../sink.js";
import { callTaking } from "./key-sinks.js";
import { namesCursor } from "./paging.js";
import { sizeIn } from "./sizes.js";

/** As plain names. */
const ASKED_AMOUNT =
  /^(?:raw|req|requested|user|parsed)?(?:limit|count|k|top[nk]|take|first|last|num|howmany|wanted|asked|requested|perpage|pagesize|(?:max|num|n)?(?:results|items|rows|lines|messages|entries|records|chars))(?:param|arg|raw|count)?$/;
/** These may as well ask for a volume or a width, so it takes a cut or a name to show a cap. */
const VAGUE = /^(?:count|k|first|last|num|wanted|asked|requested|rows|lines)$/;
/** What a program sets for itself is asked for by no one. */
const OWN = /^(this|self|cls)\.|^\w*(conf|cfg|settings)/i;

/** The value inside conversions, fallbacks and floors. */
function coreOf(wrapped: Node): Node {
  const node = inner(wrapped);
  if (node.type === "LogicalExpression") return coreOf(node.left);
  if (!isCall(node)) return node;
  const [first] = isMathCall(node, "max")
    ? node.arguments.filter((part) => literalValue(part) === undefined)
    : node.arguments;
  return first && (isMathCall(node, "max") || isPassingCall(node, first)) ? coreOf(first) : node;
}

const nameOfValue = (node: Node): string => (isCall(node) ? stringValue(node.arguments[0]) : nameOf(node)) ?? "";

/** The construct that holds another value down to `limit`, and that value. */
function clampAround(tree: Tree, limit: Node): [site: Node, lowered: Node | undefined] | undefined {
  const { parent } = limit;
  if (isCall(parent)) {
    const isUpperEnd = calleeName(parent) === "clamp" && parent.arguments[2] === limit;
    const other = parent.arguments.find((argument) => argument !== limit);
    return isUpperEnd || (isMathCall(parent, "min") && parent.arguments.length === 2) ? [parent, other] : undefined;
  }
  // `if (n > 100) n = 100`, and `n > 100 ? 100 : n`.
  const kept =
    parent.type === "AssignmentExpression" ? parent.left : parent.type === "ConditionalExpression" && parent.alternate;
  const test = kept && conditionFor(limit)?.test;
  if (!test || test.type !== "BinaryExpression" || !test.operator.startsWith(">")) return undefined;
  const isSame =
    signature(tree, test.left) === signature(tree, kept) && signature(tree, test.right) === signature(tree, limit);
  return isSame ? [parent, test.left] : undefined;
}

/** Whether the caller learns of the clamp: from the amount in force, a flag or a total in the result, or a message. */
function noticeOfClamp(tree: Tree, site: Node, asked: Node, routine: Node): Notice {
  const keys = descendants(routine).flatMap((node) => (node.type === "Property" ? (keyName(node.key) ?? []) : []));
  if (keys.some(namesWhole)) return "counted";
  const isEchoed = journeyOf(tree, site).some(({ node: { parent }, isPiece }) => {
    if (!isPiece || parent.type !== "Property") return false;
    const call = callTaking(parent.parent);
    return call
      ? /json|send|Response$/i.test(calleeName(call))
      : localAncestors(parent).some(({ type }) => type === "ReturnStatement");
  });
  const isAnnounced = descendants(branchesOn(tree, asked, routine)).some((node) => isCall(node) && isShownLog(node));
  return markedIf(keys.some(isFlagName) || isEchoed || isAnnounced);
}

export const mayClamp = (node: Node): boolean =>
  node.type === "CallExpression"
    ? /^(min|clamp)$/.test(calleeName(node))
    : node.type === "AssignmentExpression" || node.type === "ConditionalExpression";

export function clampSink(tree: Tree, limit: Node): Sink | undefined {
  const [site, lowered] = clampAround(tree, limit) ?? [];
  if (!site || !lowered || localAncestors(site).some(isLoop)) return undefined;
  const asked = coreOf(lowered);
  const name = nameOfValue(asked);
  if (
    !ASKED_AMOUNT.test(plainName(name)) ||
    name === name.toUpperCase() ||
    sizeIn(tree, asked)?.isCounter === false ||
    OWN.test(tree.textOf(resolved(tree, asked)))
  )
    return undefined;
  const routine = routineAround(tree, site);
  const spelled = (node: Node): string | undefined => (node.type === "Identifier" ? node.name : stringValue(node));
  // Where the caller can ask for the next page, a smaller one loses nothing.
  if (descendants(routine).some((node) => spelled(node) !== "next" && namesCursor(spelled(node) ?? nameOf(node))))
    return undefined;
  const overflow = noticeOfClamp(tree, site, asked, routine);
  return sinkAt(tree, site, limit, {
    operation: "option",
    kind: "option",
    subject: name,
    label: `${name}.clamp`,
    unit: unitOfName(name) ?? "other",
    overflow,
    rule: overflow === "silent" ? "clamped" : "clamp-told",
    provesFrom: VAGUE.test(plainName(name)) ? null : LEAST_LIMIT,
  });
}
