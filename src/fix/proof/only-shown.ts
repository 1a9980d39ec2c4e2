// A longer list is harmless where its items are only shown. Where code acts on them, the limit is a batch or a quota.
import { wordSet } from "../../model/words.js";
import type { Call } from "../../syntax/nodes.js";
import {
  calleeName,
  callOf,
  closest,
  isCall,
  isFunction,
  isLoop,
  memberOn,
  methodCallOn,
  nameOf,
  numberValue,
  outer,
} from "../../syntax/shapes.js";
import { isJoin, wordsOfPart } from "../cut/markers.js";
import { onlyReads } from "../harmless.js";
import { leaveAlone } from "../reasons.js";
import { writesOf } from "../trace/backward.js";
import { type Carrier, type Exit, ITEM } from "../trace/carrier.js";
import { follow, resultOf, VISITS_ITEMS } from "../trace/forward.js";
import { TIDIES } from "./free-text.js";
import { isDressing, isProseName, isReader, isSending } from "./readers.js";

/** These work out one answer from all the items, such as an average, and more items give another. */
const FOLDS = wordSet("reduce reduceRight some every includes indexOf");
const FOLDING_FUNCTIONS = wordSet("sum any all min max Counter");

/** A call that only gives a value, for all that its name says and that it is neither awaited nor thrown away. */
function isConversion(call: Call, named: Call): boolean {
  const whole = outer(call);
  const isForValue = whole.type !== "AwaitExpression" && whole.parent.type !== "ExpressionStatement";
  return isForValue && (onlyReads(named) || isDressing(named) || TIDIES.has(calleeName(named)));
}

function isForEachItem(call: Call): boolean {
  const around = closest(call, (node) => isLoop(node) || isFunction(node));
  const taker = around && outer(around).parent;
  return around !== undefined && (isLoop(around) || (!!taker && isCall(taker) && VISITS_ITEMS.has(calleeName(taker))));
}

/** One message may hold the whole list. A message for each item is an act, and so is one that is sent to them. */
function isShownBy(call: Call, named: Call, { node, path }: Carrier): boolean {
  if (isReader(named) && !isSending(named)) return true;
  if (named !== call || node.parent !== call || isForEachItem(call)) return false;
  return /^(send|reply|respond)$/.test(calleeName(call)) || isProseName(path.find((key) => key !== ITEM));
}

/** Pieces that are joined by a dot or a slash make an address, of which the cut may hide the rest. */
function makesAddress({ source }: Carrier, method: Call): boolean {
  const [separator] = calleeName(method) === "join" ? method.arguments : [];
  return separator !== undefined && /^[./:_-]$/.test(wordsOfPart(source, separator) ?? "");
}

/** `rows.length < 100` asks whether the batch was full. A list that is being filled is tested against the cap itself. */
function isCountTested({ source, node }: Carrier): boolean {
  const { parent } = node;
  if (node.type !== "MemberExpression" || nameOf(node) !== "length") return false;
  if (writesOf({ source, node: node.object }).some(isCall)) return false;
  if (parent.type !== "BinaryExpression" || !/[<>=]/.test(parent.operator)) return false;
  return [parent.left, parent.right].some((side) => (numberValue(side) ?? 0) > 1);
}

function visit(carrier: Carrier, exit: Exit | undefined): Carrier[] {
  const { node, path } = carrier;
  const { parent } = node;
  const member = memberOn(node);
  if (member && path[0] === ITEM && nameOf(member) === "length") return resultOf(carrier, member);
  if (member && path[0] === ITEM && FOLDS.has(nameOf(member) ?? "")) leaveAlone("acted", carrier);
  const taker = path[0] === ITEM ? methodCallOn(node)?.parent : undefined;
  if (taker && isCall(taker) && FOLDING_FUNCTIONS.has(calleeName(taker))) leaveAlone("acted", carrier);
  if (isCountTested(carrier)) leaveAlone("acted", carrier);
  if (exit !== "operand" && exit !== "handed") return [];
  const method = methodCallOn(node);
  // A part of an item may be a list in its turn.
  const isList = parent.type === "ForOfStatement" || VISITS_ITEMS.has((member && nameOf(member)) ?? "");
  if (exit === "operand" && isList && path.length === 0) return [{ ...carrier, path: [ITEM] }];
  if (method && makesAddress(carrier, method)) leaveAlone("identifier", carrier);

  const call = method ?? (exit === "handed" ? closest(node, isCall) : callOf(node));
  if (call) {
    // In `items.map(format)` it is `format` that gets them.
    const callback = exit === "handed" ? method?.arguments[0] : undefined;
    const named = callback ? { ...call, callee: callback } : call;
    if (isConversion(call, named)) return resultOf(carrier, call);
    return exit === "handed" && isShownBy(call, named, carrier) ? [] : leaveAlone("acted", carrier);
  }
  if (parent.type === "TemplateLiteral" && !isJoin(parent)) return leaveAlone("acted", carrier);
  const isAdded = isJoin(parent) || parent.type === "AssignmentExpression";
  return (member ?? isAdded) ? resultOf(carrier, parent) : [];
}

export function requireOnlyShown(start: Carrier): void {
  follow(start, visit);
}
