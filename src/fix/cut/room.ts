// The runtime's functions throw for a limit that is missing or too small, where a slice made do.
import { hasWord } from "../../model/words.js";
import { isMathCall, isPassingCall } from "../../sites/numbers/arithmetic.js";
import { literalValue } from "../../sites/numbers/values.js";
import { resolved } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  closest,
  contains,
  fixedText,
  inner,
  isCall,
  isFunction,
  keyName,
  methodCallOn,
  nameOf,
  numberValue,
} from "../../syntax/shapes.js";
import { PLACE } from "../proof/readers.js";
import { leaveAlone } from "../reasons.js";
import { fixedForms, fixedString } from "../trace/backward.js";
import type { At } from "../trace/names.js";
import { isLengthOf } from "./cut.js";
import type { Target } from "./jobs.js";
import { isJoin } from "./markers.js";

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
    return (
      { "+": left + right, "-": left - right, "*": left * right, "/": left / right, "//": left / right }[
        node.operator
      ] ?? NaN
    );
  }
  if (isCall(node)) {
    const bounds = node.arguments.filter((bound) => !isLengthOf(source, bound, subject));
    if (isMathCall(node, "min")) return Math.min(...bounds.map((bound) => of(bound, NaN)));
    if (isMathCall(node, "max")) return Math.max(...bounds.map((bound) => of(bound) || 0));
    if (bounds[0] && isPassingCall(node, bounds[0])) return of(bounds[0]);
  }
  if (node.type === "MemberExpression" && nameOf(node) === "length") {
    return fixedString({ source, node: node.object })?.length ?? NaN;
  }
  const value = resolved(source.tree, node);
  if (value !== node) return of(value);
  if (source.tree.bindingOf(node)?.references.some(writeTo)) return NaN;
  return Number.isNaN(variable) ? (named?.value ?? NaN) : variable;
}

const limitOf = ({ idiom, cut }: Target): Node => idiom?.threshold ?? cut.limit;

/** The notice must fit in the limit that the source gives. */
export function requireRoom(target: Target): void {
  const least = Math.min(...target.caps.map(({ value }) => value));
  if (!(leastValue(target, limitOf(target), least) > LONGEST_NOTICE)) leaveAlone("small");
}

/** Every value that a limit can have. Undefined where a caller, a setting or the run has a say. */
function valuesOf(at: At, seen: readonly Node[] = []): number[] | undefined {
  const values = fixedForms(at, seen)?.map(({ source, node }) =>
    literalValue(node, (part) => {
      const isLength = part.type === "MemberExpression" && nameOf(part) === "length";
      if (isLength) return fixedString({ source, node: part.object })?.length;
      const [only, second] = part === node ? [] : (valuesOf({ source, node: part }, [...seen, node]) ?? []);
      return second === undefined ? only : undefined;
    }),
  );
  return values?.every((value) => value !== undefined) ? values : undefined;
}

/** Whether the limit is always a number that the runtime's functions take: one with room for a notice, if they give one. */
export function isSureLimit(at: At, { hasNotice }: { hasNotice: boolean }): boolean {
  return valuesOf(at)?.every((value) => value > (hasNotice ? LONGEST_NOTICE : 0)) ?? false;
}

/** `slice(0, undefined)` keeps everything. */
export function requireLimit(target: Target): void {
  const { source } = target.cut;
  const isSure = !Number.isNaN(leastValue(target, limitOf(target), NaN));
  const type = isSure ? undefined : source.language.typeOf(source, limitOf(target));
  if (type?.mayBeUndefined || type?.mayBeNull) leaveAlone("missing");
}

/** With a notice inside the limit less is kept, so that words such as "continue at 500" would send the reader too far. */
export function requireUnquoted({ cut, caps, idiom }: Target): void {
  const { source, site, limit } = cut;
  const values = caps.map(({ value }) => value);
  const spelled = new RegExp(`\\b(${values.join("|")})\\b`);
  const names = [nameOf(limit), ...caps.map(({ name }) => name)];
  const isTold = (node: Node): boolean => {
    if (fixedText(node) !== "") return spelled.test(fixedText(node));
    const isLimit = values.includes(numberValue(node) ?? NaN) || names.includes(nameOf(node) ?? "");
    if (!isLimit) return false;
    const { parent } = methodCallOn(node) ?? node;
    return isJoin(parent) || (parent.type === "Property" && hasWord(keyName(parent.key), PLACE));
  };
  const region = closest(site, (node) => node.type === "BlockStatement" || isFunction(node)) ?? site.parent;
  const quote = descendants(region).find((node) => !contains(idiom?.arm ?? site, node) && isTold(node));
  if (quote) leaveAlone("quoted", { source, node: quote });
}
