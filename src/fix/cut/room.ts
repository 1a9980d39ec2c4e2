// The runtime's functions throw for a limit that is missing or too small, where a slice made do.
import { isMathCall, isPassingCall } from "../../detect/arithmetic.js";
import { functionName } from "../../detect/keys.js";
import { literalValue } from "../../detect/values.js";

import { resolved } from "../../syntax/aliases.js";
import type { Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import { closest, inner, isCall, isFunction, nameOf, stringValue } from "../../syntax/shapes.js";
import { leaveAlone } from "../reasons.js";
import { wordPattern } from "../source.js";
import type { Workspace } from "../workspace.js";
import { isLengthOf } from "./cut.js";
import type { Target } from "./jobs.js";

/** No engine holds a string whose length has more digits. */
const LONGEST_NOTICE = `[${2 ** 31} chars cut]`.length;

/** NaN for an amount that only the run knows. A variable counts as `variable`, the least cap that may reach it. */
function leastValue(target: Target, wrapped: Node, variable: number, seen: readonly Node[] = []): number {
  const { source, subject } = target.cut;
  const node = inner(wrapped);
  const named = target.caps.find(({ name }) => name === nameOf(node));
  const fixed = literalValue(node);
  if (fixed !== undefined || seen.includes(node)) return fixed ?? NaN;
  const of = (part: Node, given = variable): number => leastValue(target, part, given, [...seen, node]);

  if (node.type === "ConditionalExpression") return Math.min(of(node.consequent), of(node.alternate));
  if (node.type === "LogicalExpression") return of(node.right);
  if (node.type === "BinaryExpression") {
    const [left, right] = [of(node.left), of(node.right, NaN)];
    return { "+": left + right, "-": left - right, "*": left * right, "/": left / right }[node.operator] ?? NaN;
  }
  if (isCall(node)) {
    const bounds = node.arguments.filter((bound) => !isLengthOf(source, bound, subject));
    if (isMathCall(node, "min")) return Math.min(...bounds.map((bound) => of(bound, NaN)));
    if (isMathCall(node, "max")) return Math.max(...bounds.map((bound) => of(bound) || 0));
    if (bounds[0] && isPassingCall(node, bounds[0])) return of(bounds[0]);
  }
  if (node.type === "MemberExpression" && nameOf(node) === "length") {
    return stringValue(resolved(source.tree, node.object))?.length ?? NaN;
  }
  const value = resolved(source.tree, node);
  if (value !== node) return of(value);
  if (source.tree.bindingOf(node)?.references.some(writeTo)) return NaN;
  return Number.isNaN(variable) ? (named?.value ?? NaN) : variable;
}

/** The caps that callers give to the function around the cut, in place of its default. */
function valuesPassed({ survey }: Workspace, { cut }: Target): number[] {
  const routine = closest(cut.site, isFunction);
  const name = routine && functionName(routine);
  if (name === undefined) return [];
  const isCallOfIt = (code: string): boolean => wordPattern(name).test(code.slice(0, code.indexOf("(")));
  return survey.caps.flatMap(({ uses, value }) =>
    uses.some((use) => use.operation === "helper" && isCallOfIt(survey.textOf(use.file)?.slice(...use.range) ?? ""))
      ? value
      : [],
  );
}

export function requireRoom(workspace: Workspace, target: Target): void {
  const least = Math.min(...target.caps.map(({ value }) => value), ...valuesPassed(workspace, target));
  if (!(leastValue(target, target.idiom?.threshold ?? target.cut.limit, least) > LONGEST_NOTICE)) leaveAlone("small");
}

/** `slice(0, undefined)` keeps everything. */
export function requireLimit({ types }: Workspace, target: Target): void {
  const limit = target.idiom?.threshold ?? target.cut.limit;
  const isSure = !Number.isNaN(leastValue(target, limit, NaN));
  const type = isSure ? undefined : types.of(target.cut.source, limit);
  if (type?.mayBeUndefined || type?.mayBeNull) leaveAlone("missing");
}
