// Small questions about single nodes.
import { fileMemo } from "./memos.js";
import type { Call, ClassNode, FunctionNode, Loop, Node, NodeOf } from "./nodes.js";

export const startOf = (node: Node): number => (node.range ? node.range[0] : node.start);
export const endOf = (node: Node): number => (node.range ? node.range[1] : node.end);
export const rangeOf = (node: Node): [number, number] => [startOf(node), endOf(node)];

export function contains(outerNode: Node, innerNode: Node): boolean {
  return startOf(outerNode) <= startOf(innerNode) && endOf(innerNode) <= endOf(outerNode);
}

export function isFunction(node: Node): node is FunctionNode {
  const { type } = node;
  return type === "ArrowFunctionExpression" || type === "FunctionExpression" || type === "FunctionDeclaration";
}

export const isClass = (node: Node): node is ClassNode =>
  node.type === "ClassDeclaration" || node.type === "ClassExpression";

export const isCall = (node: Node): node is Call => node.type === "CallExpression" || node.type === "NewExpression";

const LOOPS = new Set(["ForStatement", "ForOfStatement", "ForInStatement", "WhileStatement", "DoWhileStatement"]);
export const isLoop = (node: Node): node is Loop => LOOPS.has(node.type);

const transparentCalls = new WeakSet<Node>();

/** From now on, `inner` and `outer` read this call as its first argument. */
export function seeThrough(call: Call): void {
  transparentCalls.add(call);
}

function wrappedBy(node: Node): Node | undefined {
  switch (node.type) {
    case "ChainExpression":
    case "TSAsExpression":
    case "TSNonNullExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
      return node.expression;
    case "AwaitExpression":
      return node.argument;
    case "CallExpression":
      return transparentCalls.has(node) ? node.arguments[0] : undefined;
    default:
      return undefined;
  }
}

/** The expression without the casts, `await` and other wrappers that leave its value as it is. */
export function inner(node: Node): Node {
  const wrapped = wrappedBy(node);
  return wrapped ? inner(wrapped) : node;
}

/** The expression with all such wrappers around it. */
export function outer(node: Node): Node {
  return node.type !== "Program" && wrappedBy(node.parent) === node ? outer(node.parent) : node;
}

export const parentOf = (node: Node): Node => outer(node).parent;

/** The nearest ancestor that passes the test. */
export function closest<Found extends Node>(node: Node, test: (node: Node) => node is Found): Found | undefined;
export function closest(node: Node, test: (node: Node) => boolean): Node | undefined;
export function closest(node: Node, test: (node: Node) => boolean): Node | undefined {
  for (let at = node; at.type !== "Program";) {
    at = at.parent;
    if (test(at)) return at;
  }
  return undefined;
}

/** The ancestors inside the nearest function, nearest first. */
export function localAncestors(node: Node): Node[] {
  const found: Node[] = [];
  for (let at = node; at.type !== "Program" && !isFunction(at.parent); at = at.parent) found.push(at.parent);
  return found;
}

/** The nearest `if` or ternary of the same function, where this node runs when its test is true. */
export function conditionFor(node: Node): NodeOf<"IfStatement" | "ConditionalExpression"> | undefined {
  const decision = localAncestors(node).find(
    (above) => above.type === "IfStatement" || above.type === "ConditionalExpression",
  );
  return decision && contains(decision.consequent, node) ? decision : undefined;
}

/** The parts of a chain such as `a + b + c`. */
export function operandsOf(node: Node, operator: string): Node[] {
  const isLink = (node.type === "BinaryExpression" || node.type === "LogicalExpression") && node.operator === operator;
  return isLink ? [...operandsOf(node.left, operator), ...operandsOf(node.right, operator)] : [node];
}

export function stringValue(node: Node | null | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  return node?.type === "TemplateLiteral" && node.expressions.length === 0 ? node.quasis[0]?.value.raw : undefined;
}

/** The text of a string, or of one fixed part of a template. Empty for any other node. */
export const fixedText = (node: Node): string =>
  node.type === "TemplateElement" ? node.value.raw : (stringValue(node) ?? "");

export function numberValue(node: Node | null | undefined): number | undefined {
  return node?.type === "Literal" && typeof node.value === "number" ? node.value : undefined;
}

/** The name that a key or a specifier spells, unless it is computed at run time. */
export function keyName(key: Node, computed = false): string | undefined {
  if (key.type === "Literal") return String(key.value);
  const named = key.type === "Identifier" || key.type === "PrivateIdentifier" || key.type === "JSXIdentifier";
  return named && !computed ? key.name : undefined;
}

/** The name of a variable, or the last name of a member. */
export function nameOf(wrapped: Node): string | undefined {
  const node = inner(wrapped);
  if (node.type === "Identifier") return node.name;
  return node.type === "MemberExpression" ? keyName(node.property, node.computed) : undefined;
}

export const calleeName = (call: Call): string => nameOf(call.callee) ?? "";

/** What a method is called on. */
export function receiverOf(call: Call): Node | undefined {
  const callee = inner(call.callee);
  return callee.type === "MemberExpression" ? inner(callee.object) : undefined;
}

/** What takes an element of a list that is destructured on the spot: the `b` for the 2 of `const [a, b] = [1, 2]`. */
export function patternFor(element: Node): Node | undefined {
  const list = element.parent;
  const holder = list.type === "ArrayExpression" ? parentOf(list) : undefined;
  if (list.type !== "ArrayExpression" || holder?.type !== "VariableDeclarator") return undefined;
  if (holder.id.type !== "ArrayPattern" || list.elements.some((part) => part?.type === "SpreadElement"))
    return undefined;
  return holder.id.elements[list.elements.indexOf(element)] ?? undefined;
}

/** The call that invokes this expression. */
export function callOf(callee: Node): Call | undefined {
  const wrapped = outer(callee);
  return isCall(wrapped.parent) && wrapped.parent.callee === wrapped ? wrapped.parent : undefined;
}

/** The member that reads from this expression. */
export function memberOn(object: Node): NodeOf<"MemberExpression"> | undefined {
  const wrapped = outer(object);
  return wrapped.parent.type === "MemberExpression" && wrapped.parent.object === wrapped ? wrapped.parent : undefined;
}

/** The call of a method on this expression. */
export function methodCallOn(object: Node): Call | undefined {
  const member = memberOn(object);
  return member && callOf(member);
}

/** The last call of the chain of methods that this one is in. */
export function lastInChain(call: Call): Call {
  let last = call;
  for (let next = methodCallOn(last); next; next = methodCallOn(last)) last = next;
  return last;
}

/** The names along a chain of members and calls, root first: `a.b(x).c` gives a, b, c. */
export function chainNames(wrapped: Node): string[] {
  const node = inner(wrapped);
  if (isCall(node)) return chainNames(node.callee);
  const names = node.type === "MemberExpression" ? chainNames(node.object) : [];
  const name = nameOf(node);
  if (name !== undefined) names.push(name);
  return names;
}

/** Answers a question once for each node, so that the many caps in one object or function do not each pay for it. */
export function perNode<Answer extends object | boolean>(answer: (node: Node) => Answer): (node: Node) => Answer {
  const known = fileMemo<Node, Answer>();
  return (node) => {
    const found = known().get(node) ?? answer(node);
    known().set(node, found);
    return found;
  };
}

export const propertiesOf = perNode((object): ReadonlyMap<string, Node> => {
  const values = new Map<string, Node>();
  for (const property of object.type === "ObjectExpression" ? object.properties : []) {
    if (property.type !== "Property") continue;
    const name = keyName(property.key, property.computed);
    if (name !== undefined) values.set(name, inner(property.value));
  }
  return values;
});

const blockOf = ({ parent }: Node): Node[] =>
  parent.type === "BlockStatement" || parent.type === "Program" ? parent.body : [];

export function statementBefore(statement: Node): Node | undefined {
  const block = blockOf(statement);
  return block[block.indexOf(statement) - 1];
}

export function statementsOf(node: Node): Node[] {
  return node.type === "BlockStatement" ? node.body : [node];
}

/** The statements after this one in its block. */
export function statementsAfter(statement: Node): Node[] {
  const block = blockOf(statement);
  return block.slice(block.indexOf(statement) + 1);
}
