// What a comparison bounds, should one of its sides be a limit.
import { FUNCTIONS, SIZE_KEYS } from "../knowledge/carriers.js";
import type { Node, NodeOf } from "../syntax/nodes.js";
import { chainNames, inner, isCall, nameOf, numberValue, receiverOf, statementsOf } from "../syntax/shapes.js";
import type { Builder } from "./builder.js";
import { Edge, NONE } from "./edges.js";
import { addTo } from "./targets.js";

/** What a text is made of on the spot, as by `lines.map(show).join()` or `JSON.stringify(row)`. */
function madeOf(wrapped: Node): Node | undefined {
  const node = inner(wrapped);
  if (!isCall(node)) return node;
  const source = FUNCTIONS.has(chainNames(node.callee).join(".")) ? node.arguments[0] : receiverOf(node);
  return source && madeOf(source);
}

/** What an expression is the size of. */
export function measuredBy(out: Builder, wrapped: Node, looksUp = true): Node | undefined {
  const node = inner(wrapped);
  if (node.type === "BinaryExpression" || node.type === "LogicalExpression")
    return measuredBy(out, node.left) ?? measuredBy(out, node.right);
  if (node.type === "Identifier") {
    const { value } = out.variables.named(node.name);
    return value && looksUp && !("operator" in inner(value)) ? measuredBy(out, value, false) : undefined;
  }
  const isSize = node.type === "MemberExpression" && SIZE_KEYS.has(nameOf(node) ?? "");
  const measured = isSize
    ? inner(node.object)
    : isCall(node) && /len|size|count|token/i.test(nameOf(node.callee) ?? "")
      ? node.arguments[0]
      : undefined;
  return measured && madeOf(measured);
}

const LEAVES = /^(Return|Throw|Continue|Break)/;

/** The `if` of whose test this is a part. */
function ifAround({ parent }: Node): NodeOf<"IfStatement"> | undefined {
  if (parent.type === "IfStatement") return parent;
  return parent.type === "LogicalExpression" || parent.type === "UnaryExpression" ? ifAround(parent) : undefined;
}

/** Either side of a comparison may be a limit on the other. */
export function markLimit(out: Builder, limit: number, other: Node, at: number): void {
  if (limit === NONE || numberValue(other) !== undefined) return;
  const subject = measuredBy(out, other);
  const test = ifAround(other.parent);
  // One that goes on with a list which it has measured makes room in that list, and holds nothing else back.
  if (test && (!subject || test.alternate || LEAVES.test(statementsOf(test.consequent).at(-1)?.type ?? "")))
    out.edge(Edge.govern, limit, (out.routine.governed ||= out.node()), at);
  if (subject) addTo(out, subject, out.derive(Edge.bound, limit, at), at, true);
  out.edge(Edge.gather, limit, out.gathered, at);
}
