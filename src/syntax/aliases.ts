// Which expressions stand for the same value.
import type { ClassNode, Member, Node, NodeOf } from "./nodes.js";
import { fixedValue } from "./scopes.js";
import { closest, contains, inner, isCall, isClass, isFunction, keyName, nameOf, outer } from "./shapes.js";
import type { Tree } from "./tree.js";

/** Equal for expressions that are written alike, whatever their layout, quotes and casts. */
export function signature(tree: Tree, wrapped: Node): string {
  const node = inner(wrapped);
  if (node.type === "Identifier") return node.name;
  if (node.type === "ThisExpression") return "this";
  if (node.type === "Literal") return String(node.value);
  if (node.type === "MemberExpression") {
    return `${signature(tree, node.object)}.${nameOf(node) ?? `[${signature(tree, node.property)}]`}`;
  }
  if (node.type === "LogicalExpression" && node.operator !== "&&") return signature(tree, node.left);
  if (!isCall(node)) return tree.textOf(node).replace(/\s+/g, "");
  return `${signature(tree, node.callee)}(${node.arguments.map((argument) => signature(tree, argument)).join()})`;
}

/** The expression that a variable was fixed to, or the expression itself. */
export function resolved(tree: Tree, wrapped: Node): Node {
  const node = inner(wrapped);
  const binding = tree.bindingOf(node);
  const value = binding && fixedValue(binding);
  return value ? inner(value) : node;
}

/** The nearest function that is not an inline callback, or else the program. */
export function routineAround(tree: Tree, node: Node): Node {
  let routine = closest(node, isFunction);
  while (routine && isCall(outer(routine).parent)) {
    const around = closest(routine, isFunction);
    if (!around) break;
    routine = around;
  }
  return routine ?? tree.program;
}

/** Every expression in `region` that is written like this variable, member or call. */
export function mentionsOf(tree: Tree, wrapped: Node, region: Node): Node[] {
  const node = inner(wrapped);
  if (node.type === "Identifier") {
    const mentions = tree.bindingOf(node)?.references ?? tree.identifiers.get(node.name) ?? [];
    return mentions.filter((mention) => contains(region, mention));
  }
  const written = signature(tree, node);
  const candidates: readonly Node[] = isCall(node)
    ? mentionsOf(tree, node.callee, region).map((callee) => outer(callee).parent)
    : (tree.members.get(nameOf(node) ?? "") ?? []);
  return candidates.filter((other) => contains(region, other) && signature(tree, other) === written);
}

/** The class that `this` belongs to in a member such as `this.name`. */
export function classOfThis(member: Member): ClassNode | undefined {
  return inner(member.object).type === "ThisExpression" ? closest(member, isClass) : undefined;
}

/** Every `this.name` in a class. */
export function fieldMentions(tree: Tree, owner: ClassNode, name: string): Member[] {
  return (tree.members.get(name) ?? []).filter((member) => classOfThis(member) === owner);
}

/** The method or field of a class that has this name. */
export function classMember(
  owner: ClassNode,
  name: string,
): NodeOf<"MethodDefinition" | "PropertyDefinition"> | undefined {
  return owner.body.body.find(
    (member): member is NodeOf<"MethodDefinition" | "PropertyDefinition"> =>
      (member.type === "MethodDefinition" || member.type === "PropertyDefinition") &&
      keyName(member.key, member.computed) === name,
  );
}
