// A cut, read closely enough to put something else in its place.
import { isMathCall } from "../../sites/numbers/arithmetic.js";
import { lengthOwner } from "../../edit/gates.js";
import { resolved } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, inner, isCall, numberValue } from "../../syntax/shapes.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";

export interface Cut {
  source: Source;
  /** The call or the assignment. */
  site: Node;
  subject: Node;
  /** How much is kept. */
  limit: Node;
  keeps: "head" | "tail";
  /** The method that cuts; `length` for an assignment, and `helper` for a function. */
  method: string;
  /** It is right only for a subject that is over the limit, and so needs a test before it. */
  needsGate: boolean;
}

export const isInPlace = ({ method }: Pick<Cut, "method">): boolean => /^(splice|length|shift|pop)$/.test(method);

/** The expression without the sentinel, whose stand-in must reach nothing but the cut. */
export function unobserved(node: Node): Node {
  const isSentinel = node.type === "CallExpression" && inner(node) !== node;
  return isSentinel && node.arguments[0] ? unobserved(node.arguments[0]) : node;
}

/** Whether two expressions are the same but for layout. */
export function areAlike(source: Source, a: Node, b: Node): boolean {
  const spelled = (node: Node): string => source.textOf(inner(node)).replace(/\s+/g, "").replaceAll("?.", ".");
  return spelled(a) === spelled(b);
}

export function isLengthOf(source: Source, node: Node, subject: Node): boolean {
  const owner = lengthOwner(resolved(source.tree, node));
  return owner !== undefined && areAlike(source, owner, subject);
}

type Reading = Pick<Cut, "limit" | "keeps" | "needsGate">;

/** The `n` of `n` or of `Math.min(subject.length, n)`. */
function fromStart(source: Source, end: Node, subject: Node): Reading {
  const bounds = isCall(end) && isMathCall(end, "min") ? end.arguments : [];
  const [only, second] = bounds.filter((bound) => !isLengthOf(source, bound, subject));
  return { limit: only && !second ? only : end, keeps: "head", needsGate: false };
}

/** The `n` of `subject.length - n`, which `Math.max(0, …)` may keep from going below zero. */
function beforeEnd(source: Source, start: Node, subject: Node, isClamped: boolean): Reading | undefined {
  const node = resolved(source.tree, start);
  if (isCall(node) && isMathCall(node, "max")) {
    const [only, second] = node.arguments.filter((bound) => numberValue(bound) !== 0);
    return only && !second ? beforeEnd(source, only, subject, true) : undefined;
  }
  const isDifference = node.type === "BinaryExpression" && node.operator === "-";
  if (!isDifference || !isLengthOf(source, node.left, subject)) return undefined;
  return { limit: node.right, keeps: "tail", needsGate: !isClamped };
}

function readArguments(source: Source, call: Call, subject: Node): Reading | undefined {
  const method = calleeName(call);
  const [first, second, third] = call.arguments;
  if (!first || third || call.arguments.some(({ type }) => type === "SpreadElement")) return undefined;
  if (method === "split") return second && fromStart(source, second, subject);
  if (method === "splice") {
    if (call.parent.type !== "ExpressionStatement") return undefined;
    // Python's `del log[:-100]`.
    if (second?.type === "UnaryExpression" && second.operator === "-" && numberValue(first) === 0)
      return { limit: second.argument, keeps: "tail", needsGate: false };
    return second && numberValue(first) === 0
      ? beforeEnd(source, second, subject, true)
      : fromStart(source, first, subject);
  }
  if (!/^(slice|substring|substr|subarray)$/.test(method)) return undefined;
  if (second && numberValue(first) === 0) return fromStart(source, second, subject);
  if (second && !isLengthOf(source, second, subject)) return undefined;
  const isNegated = first.type === "UnaryExpression" && first.operator === "-" && method !== "substring";
  if (isNegated) return { limit: first.argument, keeps: "tail", needsGate: false };
  return beforeEnd(source, first, subject, method === "substring");
}

/** Reads a slice, a splice, a split or an assignment to `length`. */
export function cutAt(source: Source, site: Node): Cut | undefined {
  const member = site.type === "CallExpression" ? site.callee : site.type === "AssignmentExpression" ? site.left : site;
  if (member.type !== "MemberExpression" || member.object.type === "Super") return undefined;
  const subject = unobserved(member.object);
  if (site.type === "AssignmentExpression") {
    if (site.parent.type !== "ExpressionStatement") return undefined;
    const reading = fromStart(source, site.right, subject);
    return { source, site, subject, method: "length", ...reading, needsGate: reading.limit === site.right };
  }
  const reading = site.type === "CallExpression" ? readArguments(source, site, subject) : undefined;
  return reading && isCall(site) ? { source, site, subject, method: calleeName(site), ...reading } : undefined;
}

export function requireCut(source: Source, site: Node): Cut {
  const isWindow = isCall(site) && /^(slice|sub\w+)$/.test(calleeName(site));
  return cutAt(source, site) ?? leaveAlone(isWindow ? "window" : "shape");
}
