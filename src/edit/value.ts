// A measurement belongs to a cap at a value. Where the value can vary, the sentinel is given the one in force.
import { resolved } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Node } from "../syntax/nodes.js";
import { callOf, contains, endOf, inner, memberOn, nameOf, numberValue, startOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { leaveAlone, nodeAt } from "./probe.js";
import { arithmeticOf } from "./repeat.js";
import type { Target } from "./targets.js";

const isLength = (node: Node): boolean => nameOf(node) === "length";

/** A variable or a member, read for its own value. */
function isReference(node: Node): boolean {
  return (node.type === "Identifier" || node.type === "MemberExpression") && !memberOn(node) && !callOf(node);
}

const referencesIn = (expression: Node): Node[] =>
  descendants(expression).filter((node) => isReference(node) && !isLength(node));

const isArithmetic = (node: Node): boolean => node.type === "BinaryExpression" && /^[-+*/%]/.test(node.operator);

const isOwnNumber = (node: Node, { cap, use }: Target): boolean =>
  cap.file === use.file && cap.range[0] <= startOf(node) && endOf(node) <= cap.range[1];

/** Whether this node is the cap: its name, its number, or another literal of its idiom. */
export function isMentionOfCap(node: Node, { cap, use }: Target): boolean {
  if (isReference(node) && nameOf(node) === cap.name) return true;
  if (node.type !== "Literal" || cap.file !== use.file) return false;
  return [cap.range, ...cap.echoes].some(([start, end]) => start <= startOf(node) && startOf(node) < end);
}

/** Whether something else may take the place of `operand` here. A clamp to the length or to zero does not. */
function isChoice(tree: Tree, node: Node, operand: Node): boolean {
  if (node.type === "ConditionalExpression" || node.type === "LogicalExpression") return true;
  if (node.type !== "CallExpression") return false;
  const others = node.arguments.filter((argument) => argument !== operand).map((other) => resolved(tree, other));
  const arithmetic = arithmeticOf(tree, node);
  if (arithmetic === "min") return !others.every(isLength);
  if (arithmetic === "max") return !others.every((other) => (numberValue(other) ?? Infinity) <= 1);
  return !/^(floor|ceil|round|trunc|abs|int)$/.test(arithmetic ?? "");
}

function widestChoice(tree: Tree, mention: Node, expression: Node): Node {
  let widest = mention;
  for (let at = mention; at !== expression && contains(expression, at.parent); at = at.parent) {
    if (isChoice(tree, at.parent, at)) widest = at.parent;
  }
  // A choice made by size would file the long calls and the short ones under different values.
  return descendants(widest).some(isLength) ? leaveAlone("limit") : widest;
}

function findValue(tree: Tree, expression: Node, target: Target, seen: Set<Node>): Node | undefined {
  if (seen.has(expression)) return undefined;
  seen.add(expression);
  const nodes = descendants(expression);
  const mention = nodes.find((node) => isMentionOfCap(node, target));
  if (mention) return widestChoice(tree, mention, expression);

  for (const alias of nodes.filter((node) => node.type === "Identifier" && isReference(node))) {
    const pattern = tree.bindingOf(alias)?.id.parent;
    const isDefault = pattern?.type === "AssignmentPattern" && isMentionOfCap(inner(pattern.right), target);
    if (isDefault) return widestChoice(tree, alias, expression);
    const definition = resolved(tree, alias);
    const found = definition === alias ? undefined : findValue(tree, definition, target, seen);
    if (!found) continue;
    const choice = widestChoice(tree, alias, expression);
    // A name that holds the value is that value, whatever is worked out from it here.
    const isNamed = found.type === "Identifier" || isMentionOfCap(found, target);
    return choice !== alias || found === definition || !isNamed ? choice : found;
  }
  return undefined;
}

/** The expression that gives the cap's value at this use, or undefined where that is always its own number. */
export function valueInForce(tree: Tree, target: Target): Node | undefined {
  const limit = nodeAt(tree, target.use.limitRange);
  const found = findValue(tree, limit, target, new Set());
  if (found) return inner(found).type === "Literal" ? undefined : found;

  // The cap goes by another name here, as after `import { MAX as LIMIT }`.
  const [only, ...others] = referencesIn(limit);
  return only && others.length === 0 ? widestChoice(tree, only, limit) : leaveAlone("limit");
}

/** The name by which a helper knows the limit that it was handed: the `max` of `const half = max / 2`. */
export function nameInside(tree: Tree, limit: Node, seen = new Set<Node>()): string {
  const all = referencesIn(limit);
  const [only, ...others] = all.length > 1 ? all.filter((node) => tree.bindingOf(node)?.isParameter) : all;
  if (!only || others.length > 0 || seen.has(only)) return leaveAlone("limit");
  const definition = resolved(tree, only);
  if (descendants(definition).some(isArithmetic)) return nameInside(tree, definition, seen.add(only));
  return nameOf(only) ?? leaveAlone("limit");
}

/** Whether the value in force is worked out from the cap, as in `Math.min(wanted, MAX - 3)`, and so is never the cap's. */
export function isValueDerived(tree: Tree, target: Target): boolean {
  const value = valueInForce(tree, target);
  const parts = value ? descendants(resolved(tree, value)).filter(isArithmetic) : [];
  return parts.some(
    (part) => !isOwnNumber(part, target) && descendants(part).some((node) => isMentionOfCap(node, target)),
  );
}
