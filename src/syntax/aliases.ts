// Which expressions stand for the same value.
import { fileMemo } from "./memos.js";
import type { ClassNode, Member, Node, NodeOf } from "./nodes.js";
import { fixedValue } from "./scopes.js";
import {
  closest,
  endOf,
  inner,
  isCall,
  isClass,
  isFunction,
  keyName,
  nameOf,
  outer,
  parentOf,
  perNode,
  startOf,
} from "./shapes.js";
import { firstIndex } from "./sorted.js";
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

const sortedLists = fileMemo<readonly Node[], readonly Node[]>();

/** The nodes of a list that lie in `region`. A long list is searched by halves, so that large files stay quick. */
function within<Found extends Node>(nodes: readonly Found[] | undefined, region: Node): readonly Found[] {
  if (!nodes || region.type === "Program") return nodes ?? [];
  if (!sortedLists().has(nodes))
    sortedLists().set(
      nodes,
      nodes.toSorted((a, b) => startOf(a) - startOf(b)),
    );
  const sorted = sortedLists().get(nodes) as readonly Found[];
  const firstFrom = (offset: number): number => firstIndex(sorted, (node) => startOf(node) >= offset);
  return sorted.slice(firstFrom(startOf(region)), firstFrom(endOf(region)));
}

/** Every expression in `region` that is written like this variable, member or call. */
export function mentionsOf(tree: Tree, wrapped: Node, region: Node): readonly Node[] {
  const node = inner(wrapped);
  // A value with a default has the signature of the value, and so must have its mentions.
  if (node.type === "LogicalExpression" && node.operator !== "&&") return mentionsOf(tree, node.left, region);
  if (node.type !== "Identifier") return mentionsOfChain(tree, node, region);
  return within(tree.bindingOf(node)?.references ?? tree.identifiers.get(node.name), region);
}

/** Answers a question about a subject once for each region, however many cuts of that subject ask it. */
export function perSubject<Answer>(
  answer: (tree: Tree, subject: Node, region: Node) => Answer,
): (tree: Tree, subject: Node, region: Node) => Answer {
  const known = fileMemo<Node, Map<unknown, Answer>>();
  return (tree, subject, region) => {
    const answers = known().get(region) ?? new Map<unknown, Answer>();
    const key = tree.bindingOf(inner(subject)) ?? signature(tree, subject);
    if (!answers.has(key)) known().set(region, answers.set(key, answer(tree, subject, region)));
    return answers.get(key) as Answer;
  };
}

/** Answers a question about a node once, as `perNode` does, where the answer needs the tree. */
export function perRegion<Answer>(answer: (tree: Tree, region: Node) => Answer): (tree: Tree, region: Node) => Answer {
  const known = fileMemo<Node, Answer>();
  return (tree, region) => {
    if (!known().has(region)) known().set(region, answer(tree, region));
    return known().get(region) as Answer;
  };
}

const membersByName = perNode(() => new Map<string, Map<string, Node[]>>());

/** The members of this name in `region`, by how they are written. */
function membersNamed(tree: Tree, name: string, region: Node): ReadonlyMap<string, readonly Node[]> {
  const known = membersByName(region);
  const found = known.get(name);
  if (found) return found;
  const groups = new Map<string, Node[]>();
  for (const member of within(tree.members.get(name), region)) {
    const written = signature(tree, member);
    if (!groups.get(written)?.push(member)) groups.set(written, [member]);
  }
  known.set(name, groups);
  return groups;
}

const mentionsOfChain = perSubject((tree, node, region): readonly Node[] => {
  const written = signature(tree, node);
  if (!isCall(node)) return membersNamed(tree, nameOf(node) ?? "", region).get(written) ?? [];
  return mentionsOf(tree, node.callee, region)
    .map(parentOf)
    .filter((other) => signature(tree, other) === written);
});

/** The class that `this` belongs to in a member such as `this.name`. */
export function classOfThis(member: Member): ClassNode | undefined {
  return inner(member.object).type === "ThisExpression" ? closest(member, isClass) : undefined;
}

const fieldsOf = perNode(() => new Map<string, readonly Member[]>());

/** Every `this.name` in a class. */
export function fieldMentions(tree: Tree, owner: ClassNode, name: string): readonly Member[] {
  const known = fieldsOf(owner);
  const mentions =
    known.get(name) ?? within(tree.members.get(name), owner).filter((member) => classOfThis(member) === owner);
  known.set(name, mentions);
  return mentions;
}

/** A class, and those of this file that it inherits from. */
export function lineageOf(tree: Tree, owner: ClassNode): ClassNode[] {
  const lineage = new Set([owner]);
  for (const { superClass } of lineage) {
    const base = superClass && tree.bindingOf(superClass)?.declaration;
    if (base && isClass(base)) lineage.add(base);
  }
  return [...lineage];
}

type ClassMember = NodeOf<"MethodDefinition" | "PropertyDefinition">;

const membersOf = perNode((owner) => {
  const members = new Map<string | undefined, ClassMember>();
  for (const member of isClass(owner) ? owner.body.body.toReversed() : []) {
    if (member.type === "MethodDefinition" || member.type === "PropertyDefinition")
      members.set(keyName(member.key, member.computed), member);
    // A constructor may have a name of its own, such as `__init__`.
    if (member.type === "MethodDefinition" && member.kind === "constructor") members.set("constructor", member);
  }
  return members;
});

/** The method or field of a class that has this name. */
export const classMember = (owner: ClassNode, name: string): ClassMember | undefined => membersOf(owner).get(name);
