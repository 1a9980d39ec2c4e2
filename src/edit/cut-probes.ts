// The probes for each construct that cuts. Each function throws `LeftAlone` where it cannot be truthful.
import { mentionsOf } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Call, Member, Node } from "../syntax/nodes.js";
import {
  calleeName,
  closest,
  contains,
  endOf,
  inner,
  localAncestors,
  methodCallOn,
  nameOf,
  numberValue,
  parentOf,
  startOf,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { fateOf } from "./excess.js";
import { type Gate, gateOf, largestThatFits } from "./gates.js";
import { type Code, isWrapper, leaveAlone, nodeAt, type Probe } from "./probe.js";
import { isOptional, repeat } from "./repeat.js";
import { otherEndOf, SLICE_METHODS } from "./slices.js";
import type { Target } from "./targets.js";
import { isMentionOfCap, valueInForce } from "./value.js";

export const COUNTABLE_UNITS = new Set(["chars", "bytes", "lines", "items"]);

export function valueAt(tree: Tree, target: Target, place: Node, isEarly: boolean): Code {
  const value = valueInForce(tree, target);
  return value ? repeat(tree, value, place, isEarly) : { code: String(target.cap.value) };
}

/** Text, lists and buffers show their unit at run time. Only lines have to be told from other items. */
export const unitHint = ({ use }: Target): string | undefined => (use.unit === "lines" ? "lines" : undefined);

/** In an optional chain the arguments may never be read. */
const mayBeSkipped = (cut: Node): boolean =>
  isOptional(cut) || localAncestors(cut).some((ancestor) => ancestor.type === "ChainExpression");

/** Whether the branch that holds a cut also slices its subject in some other way. */
function hasRival(tree: Tree, gate: Gate, cut: Node): boolean {
  const region = closest(cut, (above) => contains(above, gate.test)) ?? tree.program;
  return mentionsOf(tree, gate.owner, region)
    .flatMap((mention) => methodCallOn(mention) ?? [])
    .some((call) => call !== cut && startOf(call) > startOf(gate.test) && SLICE_METHODS.has(calleeName(call)));
}

/**
 * The probe at the cut, and the one that counts the calls that its gate turns away. Where what is too long may be
 * shortened in some other way, the gate alone records every call.
 */
function withGate(tree: Tree, target: Target, cut: Node, subject: Node, probe: Probe): Probe[] {
  const own = { ...probe, fields: { value: valueAt(tree, target, cut, mayBeSkipped(cut)), ...probe.fields } };
  const gate = gateOf(tree, cut, subject, target, true);
  if (!gate) return [own];
  if (probe.fields.unit === "bytes" || target.use.operation === "split") leaveAlone("gate");

  const isMoved = !contains(gate.smaller.parent, gate.owner);
  const fits = largestThatFits(gate, repeat(tree, gate.smaller, gate.owner, isMoved));
  const fields = { value: valueAt(tree, target, gate.owner, true), unit: unitHint(target) };
  // In `if (rows.length > MAX) rows = sorted(rows).slice(-MAX)` the test alone has the size of every call.
  const atGate = [{ subject: gate.owner, fields: { ...fields, over: fits } }];
  if (!gate.isOfSubject) return hasRival(tree, gate, cut) ? leaveAlone("gate") : atGate;
  const fate = fateOf(tree, gate.comparison, cut, { subject, target, decided: gate });
  if (fate === "seen" || isWrapper(own.subject)) return [own, { subject: gate.owner, fields: { ...fields, fits } }];

  const isCapsOwn = descendants(gate.smaller).some((node) => isMentionOfCap(node, target));
  if (!isCapsOwn || (fate === "untouched" && !hasRival(tree, gate, cut))) leaveAlone("bypassed");
  return atGate;
}

function methodCall(node: Node, names: ReadonlySet<string>): { call: Call; subject: Node } {
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return leaveAlone("shape");
  return names.has(calleeName(node)) ? { call: node, subject: node.callee.object } : leaveAlone("shape");
}

/** Python's `{text:.200}` and `"%.200s"` cut with no subscript, so the sentinel has to be told how much they keep. */
function precisionOf(tree: Tree, call: Call, subject: Node): Code | undefined {
  const isSubscript = /^[\s)]*\[/.test(tree.text.slice(endOf(subject), endOf(call)));
  if (isSubscript) return undefined;
  const [start, end] = call.arguments;
  return end && numberValue(start) === 0 ? repeat(tree, end, call, false) : leaveAlone("shape");
}

export function sliceProbes(tree: Tree, node: Node, target: Target): Probe[] {
  const { call, subject } = methodCall(node, SLICE_METHODS);
  const other = otherEndOf(tree, call, subject, target);
  if (other && startOf(other.call) < startOf(call)) {
    const isUseToo = target.cap.uses.some(
      (use) => use.file === target.use.file && nodeAt(tree, use.range) === other.call,
    );
    if (isUseToo) leaveAlone("besideCut");
  }
  const otherEnd = other && repeat(tree, other.amount, call, true);
  const keeps = tree.language === "python" ? precisionOf(tree, call, subject) : undefined;
  return withGate(tree, target, call, subject, { subject, fields: { unit: unitHint(target), otherEnd, keeps } });
}

export function spliceProbes(tree: Tree, node: Node, target: Target): Probe[] {
  const { call, subject } = methodCall(node, new Set(["splice"]));
  if (parentOf(call).type !== "ExpressionStatement") leaveAlone("rest");
  return withGate(tree, target, call, subject, { subject, fields: { unit: unitHint(target) } });
}

export function splitProbes(tree: Tree, node: Node, target: Target): Probe[] {
  const { call, subject } = methodCall(node, new Set(["split"]));
  if (call.arguments.length !== 2) leaveAlone("shape");
  return withGate(tree, target, call, subject, { subject, fields: { unit: unitHint(target) } });
}

export function lengthProbes(tree: Tree, node: Node, target: Target): Probe[] {
  if (node.type !== "AssignmentExpression" || node.left.type !== "MemberExpression") return leaveAlone("shape");
  const subject = node.left.object;
  return withGate(tree, target, node, subject, { subject, fields: { unit: unitHint(target) } });
}

function methodName(callee: Member): string {
  return (callee.property.type === "PrivateIdentifier" ? undefined : nameOf(callee)) ?? leaveAlone("shape");
}

export function helperProbes(tree: Tree, call: Node, target: Target): Probe[] {
  const { use } = target;
  if (call.type !== "CallExpression" || !use.subjectRange) return leaveAlone("shape");
  const bounded = nodeAt(tree, use.subjectRange);
  const index = call.arguments.findIndex((argument) => inner(argument) === inner(bounded));
  const subject = call.arguments[index];
  if (!subject || call.arguments.some(({ type }) => type === "SpreadElement")) return leaveAlone("shape");

  // Python puts keyword arguments together, and those have no index.
  if (subject.type === "ObjectExpression") leaveAlone("shape");
  const limit = repeat(tree, nodeAt(tree, use.limitRange), call, mayBeSkipped(call));
  const unit = use.unit === "bytes" ? use.unit : unitHint(target);
  const fields = { unit, argument: { code: String(index) } };
  // A stand-in would show in the stack trace of the refusal.
  if (use.overflow === "refused")
    return withGate(tree, target, call, subject, { subject, fields: { ...fields, over: limit } });

  if (call.parent.type === "AwaitExpression") leaveAlone("awaited");
  const isValue = valueAt(tree, target, call, mayBeSkipped(call)).code === limit.code;
  const { callee } = call;
  const named = { ...fields, limit: isValue ? undefined : limit };
  // In Python a method comes bound to its object.
  if (callee.type === "Identifier" || tree.language === "python")
    return withGate(tree, target, call, subject, { subject: callee, fields: named });
  if (callee.type !== "MemberExpression") return leaveAlone("shape");
  const probe = { subject: callee.object, fields: { ...named, method: methodName(callee) } };
  return withGate(tree, target, call, subject, probe);
}
