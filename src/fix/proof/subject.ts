// What is over the limit must be content that arrived. The code's own padding is not, and neither is a buffer's past.
import { hasWord, wordSet } from "../../model/words.js";
import { resolved } from "../../syntax/aliases.js";
import type { Node } from "../../syntax/nodes.js";
import {
  calleeName,
  closest,
  contains,
  inner,
  isCall,
  isFunction,
  isLoop,
  keyName,
  nameOf,
  outer,
  receiverOf,
  startOf,
} from "../../syntax/shapes.js";
import { type Cut, isInPlace } from "../cut/cut.js";
import { isJoin, partsOf, wordsOfPart } from "../cut/markers.js";
import { leaveAlone } from "../reasons.js";
import { argumentsFor, resultsOf, writesOf } from "../trace/backward.js";
import { follow } from "../trace/forward.js";
import { comesRound } from "../trace/stores.js";
import { argumentsOf, type At, behindImports, routineOf } from "../trace/names.js";
import { isReader } from "./readers.js";

/** A cut, or a guard that drops from its subject. */
export type Bounded = Pick<Cut, "source" | "site" | "subject" | "keeps" | "method">;

interface Origin extends At {
  /** The calls whose results led here, innermost first. */
  calls: readonly At[];
  /** It stands at the end of the subject that the cut drops. */
  isAtEdge: boolean;
  /** It is all that a caller gave, and so is that caller's content even if it repeats. */
  isGiven: boolean;
  /** On the way something was added, and something was stored for a later turn. */
  isGrown: boolean;
  isCarried: boolean;
}

const FILLS = wordSet("pad padded repeat fill");
const FILLER = /^(?:([ 0\u00a0])\1+|([-=_.*])\2{3,})$/;

const isAdded = (write: Node): boolean => isCall(write) || ("operator" in write && write.operator === "+=");

function piecesOf(node: Node): Node[] | undefined {
  if (isJoin(node)) return partsOf(node);
  if (node.type === "ArrayExpression") return node.elements.filter((element) => element !== null);
  const receiver = isCall(node) && calleeName(node) === "concat" ? receiverOf(node) : undefined;
  return receiver && isCall(node) ? [receiver, ...node.arguments] : undefined;
}

function holdersOf(from: Origin, keeps: Cut["keeps"]): Origin[] {
  const { source, node, calls } = from;
  const binding = source.tree.bindingOf(node);
  const writes = writesOf(from);
  const held = { ...from, isGrown: from.isGrown || writes.some(isAdded) };
  const written = writes.flatMap((write) => {
    const isCarried = !binding || comesRound(write, binding.id);
    const values = isCall(write) ? write.arguments : write.type === "AssignmentExpression" ? [write.right] : [];
    const isAtEdge =
      from.isAtEdge && (!isAdded(write) || (isCall(write) && calleeName(write) === "unshift") === (keeps === "tail"));
    const next = { ...held, isAtEdge, isCarried: from.isCarried || isCarried };
    return isCarried || startOf(write) < startOf(node) ? values.map((value) => ({ ...next, node: value })) : [];
  });
  if (!binding?.isParameter) {
    const init = binding?.declaration.type === "VariableDeclarator" ? binding.declaration.init : undefined;
    const imported = behindImports(from);
    return [...written, ...(init ? [{ ...held, node: init }] : []), { ...held, ...imported }];
  }
  const [call, ...outerCalls] = calls;
  const { declaration: routine, id } = binding;
  if (!call || !isCall(call.node) || !isFunction(routine) || routineOf(call.source, call.node)?.node !== routine)
    return [
      ...written,
      ...argumentsFor(source, binding).map((given) => ({ ...held, ...given, calls: [], isGiven: true })),
    ];
  const given = argumentsOf(call.node, routine)[routine.params.findIndex((parameter) => contains(parameter, id))];
  return given ? [...written, { ...held, source: call.source, node: given, calls: outerCalls }] : written;
}

function stepBack(from: Origin, keeps: Cut["keeps"]): Origin[] {
  const { source, node } = from;
  const same = (...nodes: (Node | undefined)[]): Origin[] =>
    nodes.flatMap((one) => (one ? { ...from, node: one } : []));
  const pieces = piecesOf(node);
  if (pieces) {
    const edge = pieces.at(keeps === "head" ? -1 : 0);
    const isGrown = from.isGrown || pieces.filter((piece) => wordsOfPart(source, piece) === undefined).length > 1;
    const isMadeHere = (piece: Node): boolean =>
      wordsOfPart(source, (isCall(piece) && receiverOf(piece)) || piece) !== undefined;
    const isGiven = from.isGiven && pieces.every(isMadeHere);
    return pieces.map((piece) => ({
      ...from,
      node: piece,
      isGiven,
      isGrown,
      isAtEdge: from.isAtEdge && piece === edge,
    }));
  }
  if (node.type === "ConditionalExpression") return same(node.consequent, node.alternate);
  if (node.type === "LogicalExpression") return same(node.left, node.right);
  if (node.type === "SpreadElement") return same(node.argument);
  if (node.type === "Identifier" || node.type === "MemberExpression") return holdersOf(from, keeps);
  if (!isCall(node)) return [];
  const routine = routineOf(source, node);
  if (!routine) return same(receiverOf(node), /^(String|from)$/.test(calleeName(node)) ? node.arguments[0] : undefined);
  const calls = [{ source, node }, ...from.calls];
  return resultsOf(routine.node).map((result) => ({ ...from, source: routine.source, node: result, calls }));
}

function originsOf({ source, subject, keeps }: Bounded): Origin[] {
  const seen = new Map<Node, Set<string>>();
  const found: Origin[] = [];
  const queue: Origin[] = [
    { source, node: subject, calls: [], isAtEdge: true, isGiven: false, isGrown: false, isCarried: false },
  ];
  for (const given of queue) {
    const origin = { ...given, node: inner(given.node) };
    const [call] = origin.calls;
    const key = [origin.isAtEdge, origin.isGiven, origin.isGrown, origin.isCarried, call && startOf(call.node)].join();
    const keys = seen.get(origin.node) ?? new Set();
    if (keys.has(key)) continue;
    seen.set(origin.node, keys.add(key));
    found.push(origin);
    queue.push(...stepBack(origin, keeps));
  }
  return found;
}

function isFiller({ source, node, isGiven }: Origin): boolean {
  // Python repeats with `*`.
  if (node.type === "BinaryExpression" && node.operator === "*") return !isGiven;
  if (isGiven) return isCall(node) && calleeName(node).startsWith("pad");
  if (isCall(node)) return hasWord(calleeName(node), FILLS);
  const { parent } = node;
  // `return None, None` is no list.
  const isList =
    parent.type === "ArrayExpression" && !(source.textOf(node) === "None" && parent.parent.type === "ReturnStatement");
  const siblings = isList ? parent.elements : [];
  const isRepeated = siblings.filter((other) => other && source.textOf(other) === source.textOf(node)).length > 1;
  const loop = node.type === "Literal" && isAdded(parent) ? closest(node, isLoop) : undefined;
  const isFillingUp = loop?.type === "WhileStatement" && /(\.length|\blen\(.*\))\s*</.test(source.textOf(loop.test));
  return isFillingUp || isRepeated || FILLER.test(wordsOfPart(source, node) ?? "");
}

/** The parts of `old + chunk`, `[...old, item]` or `old += chunk`, where `old` may be what this cut gave before. */
function appendedParts({ source, site, subject, keeps }: Bounded): Node[] {
  const value = resolved(source.tree, subject);
  const isFixed = (part: Node): boolean => wordsOfPart(source, part) !== undefined;
  if (source.tree.bindingOf(value)?.isParameter) return writesOf({ source, node: value }).filter(isAdded);
  const parts = piecesOf(value)?.filter((part) => wordsOfPart(source, part)?.replace(/\\n|\n/g, "") !== "") ?? [];
  const [first] = parts;
  if (!first || isFixed(first) || parts.filter((part) => !isFixed(part)).length < 2) return [];
  if (value.type === "ArrayExpression")
    return parts.filter(({ type }) => type === "SpreadElement").length === 1 ? parts : [];
  const { parent } = outer(site);
  const isUnderItsName = parent.type === "Property" && keyName(parent.key) === nameOf(first);
  return parts.length === 2 || keeps === "tail" || isUnderItsName ? parts : [];
}

/** Whether the result of such a cut is kept by someone who may hand it in again. */
function isAppendingForOthers(cut: Bounded): boolean {
  const { source, site } = cut;
  const parts = appendedParts(cut);
  if (parts.length === 0) return false;
  let isKept = false;
  follow({ source, node: site, path: [] }, ({ node }, exit) => {
    const { parent } = node;
    isKept ||= parts.some((part) => contains(part, node) && closest(node, isFunction) === closest(part, isFunction));
    isKept ||= exit !== undefined && exit !== "operand" && !(isCall(parent) && isReader(parent));
    return [];
  });
  return isKept;
}

/** Throws unless the subject is whole content, so that its size says how much there is. */
export function requireContent(cut: Bounded): void {
  const { source, site, subject } = cut;
  const origins = originsOf(cut);
  const filler = origins.find((origin) => origin.isAtEdge && isFiller(origin));
  if (filler) leaveAlone("padded", filler);

  const variable = source.tree.bindingOf(inner(subject));
  const outlives = !variable || variable.isParameter || comesRound(site, variable.id);
  const isTrimmedList = isInPlace(cut) && outlives && origins.some((origin) => writesOf(origin).some(isCall));
  const comesBack = origins.some(({ node, isGrown, isCarried }) => node === site && isGrown && isCarried);
  if (isTrimmedList || comesBack || isAppendingForOthers(cut)) leaveAlone("rolling");
}

/** The latest part of a history, which outlives the calls that add to it, is sooner or later over any limit. */
export function requireNoHistory(cut: Bounded): void {
  const isHistory = (origin: Origin): boolean => {
    const variable = origin.source.tree.bindingOf(origin.node)?.id;
    const outlives = (write: Node): boolean => !variable || !contains(closest(write, isFunction) ?? variable, variable);
    return writesOf(origin).some((write) => isAdded(write) && outlives(write));
  };
  const history = cut.keeps === "tail" ? originsOf(cut).find(isHistory) : undefined;
  if (history) leaveAlone("history", history);
}
