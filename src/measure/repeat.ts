// A limit is copied into the call of `observe`. That is safe only if reading it again changes nothing.
import { descendants } from "../syntax/children.js";
import type { Identifier, Node } from "../syntax/nodes.js";
import type { Binding } from "../syntax/scopes.js";
import { closest, contains, endOf, isFunction, isLoop, startOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { type Code, leaveAlone } from "./probe.js";

const PURE_NODES = new Set([
  "BinaryExpression",
  "ChainExpression",
  "ConditionalExpression",
  "Identifier",
  "Literal",
  "LogicalExpression",
  "MemberExpression",
  "ThisExpression",
  "TSAsExpression",
  "TSNonNullExpression",
]);
const PURE_FUNCTION = /^(Math\.(min|max|floor|ceil|round|trunc|abs)|Number|parseInt)$/;
const ALWAYS_PRESENT = /^(this|process(\.env)?|[A-Z][\w.]*)$/;
const DOTTED_PATH = /^[\w$]+(\??\.[\w$]+)+$/;

function isPure(tree: Tree, node: Node): boolean {
  if (node.type === "CallExpression") return PURE_FUNCTION.test(tree.textOf(node.callee));
  return node.type === "UnaryExpression" ? node.operator !== "delete" : PURE_NODES.has(node.type);
}

function isScope(node: Node): node is Node {
  return isFunction(node) || isLoop(node) || /^(Program|BlockStatement|SwitchStatement)$/.test(node.type);
}

function scopeOf({ id }: Binding): Node {
  return closest(id, isScope) ?? id;
}

/** Whether the name means the same variable at `place`, and has its value by then. */
function isVisibleAt(tree: Tree, identifier: Identifier, place: Node): boolean {
  const binding = tree.bindingOf(identifier);
  const around = (tree.identifiers.get(identifier.name) ?? [])
    .flatMap((other) => tree.bindingOf(other) ?? [])
    .filter((other) => contains(scopeOf(other), place));
  if (!binding) return around.length === 0;
  if (!around.includes(binding) || around.some((other) => !contains(scopeOf(other), scopeOf(binding)))) return false;
  if (binding.declaration.type !== "VariableDeclarator") return true;
  return endOf(binding.declaration) <= startOf(place) || closest(binding.id, isFunction) !== closest(place, isFunction);
}

export function isOptional(node: Node): boolean {
  return "optional" in node && node.optional === true;
}

/**
 * The expression on one line, to be read at `place`. `isEarly` says that the original might not have been
 * read there at all, so that an object on its path may be missing.
 */
export function repeat(tree: Tree, expression: Node, place: Node, isEarly: boolean): Code {
  const nodes = descendants(expression);
  const code = tree.textOf(expression).replace(/\s*[\r\n]\s*/g, " ");
  const isSafe = (node: Node): boolean =>
    isPure(tree, node) && (node.type !== "Identifier" || isVisibleAt(tree, node, place));
  if (code.includes("//") || !nodes.every(isSafe)) leaveAlone("limit");

  const mayThrow = (node: Node): boolean =>
    node.type === "MemberExpression" && !isOptional(node) && !ALWAYS_PRESENT.test(tree.textOf(node.object));
  if (!isEarly || !nodes.some(mayThrow)) return { code };
  return DOTTED_PATH.test(code) ? { code: code.replace(/(?<!^this|\?)\./g, "?.") } : leaveAlone("limit");
}

/** Whether a `?.` in this expression would skip what is read from it. */
export function mayShortCircuit(node: Node): boolean {
  if (isOptional(node)) return true;
  if (node.type === "MemberExpression") return mayShortCircuit(node.object);
  if (node.type === "CallExpression") return mayShortCircuit(node.callee);
  return node.type === "TSNonNullExpression" && mayShortCircuit(node.expression);
}
