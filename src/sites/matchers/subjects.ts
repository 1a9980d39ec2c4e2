// The text or list that a limit bounds: what it is made from, and what it is called.
import { wordSet } from "../../model/words.js";
import { resolved } from "../../syntax/aliases.js";
import type { Node } from "../../syntax/nodes.js";
import { calleeName, chainNames, inner, isCall, keyName, nameOf, parentOf, receiverOf } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";

/** Methods whose result is the same content in another form. */
const RESHAPING_METHODS = wordSet(`
  trim trimEnd trimStart replace replaceAll toString toLowerCase toUpperCase normalize sort toSorted reverse
  toReversed map filter slice values keys entries strip rstrip lstrip lower upper items copy decode`);
const RESHAPING_FUNCTIONS = wordSet(
  "String stringify from keys values entries Set str repr dumps list sorted set reversed tuple fromkeys Counter dedent",
);
const NAMESPACES = wordSet("Array Object JSON Buffer json dict collections textwrap");

/** The expression that this one only reshapes. */
function reshapedFrom(node: Node): Node | undefined {
  if (node.type === "LogicalExpression") return node.operator === "&&" ? node.right : node.left;
  if (node.type === "ArrayExpression") {
    const [only, second] = node.elements;
    return only?.type === "SpreadElement" && !second ? only.argument : undefined;
  }
  if (!isCall(node)) return undefined;
  const receiver = receiverOf(node);
  if (receiver && !NAMESPACES.has(nameOf(receiver) ?? "")) {
    return RESHAPING_METHODS.has(calleeName(node)) ? receiver : undefined;
  }
  return RESHAPING_FUNCTIONS.has(calleeName(node)) ? node.arguments[0] : undefined;
}

/** The subject, and each expression that it is a reshaping or an alias of. */
export function formsOf(tree: Tree, subject: Node): Node[] {
  const forms = new Set([inner(subject)]);
  for (const form of forms) {
    const source = reshapedFrom(form);
    forms.add(source ? inner(source) : resolved(tree, form));
  }
  return [...forms];
}

/** The text that this call splits. To join the parts again only tidies it. */
function textSplitBy(call: Node | undefined): Node | undefined {
  if (!call || !isCall(call)) return undefined;
  if (calleeName(call) === "join") return textSplitBy(receiverOf(call));
  return /^split(lines)?$/.test(calleeName(call)) ? receiverOf(call) : undefined;
}

/** The forms of a subject, and of the text that it was split from. */
export function sourcesOf(tree: Tree, subject: Node): Node[] {
  const forms = formsOf(tree, subject);
  return [...forms, ...forms.map(textSplitBy).flatMap((text) => (text ? formsOf(tree, text) : []))];
}

function partsOf(node: Node): Node[] {
  switch (node.type) {
    case "TemplateLiteral":
      return node.expressions;
    case "BinaryExpression":
      return [node.left, node.right];
    case "ConditionalExpression":
      return [node.consequent, node.alternate];
    case "ArrayExpression":
      return node.elements.flatMap((element) => element ?? []);
    case "SpreadElement":
      return [node.argument];
    default:
      return [];
  }
}

/** The identifier that an expression starts from, which is how an ID names it. */
export function rootName(wrapped: Node): string | undefined {
  const node = inner(wrapped);
  const source = reshapedFrom(node);
  if (source) return rootName(source) ?? chainNames(node)[0];
  if (isCall(node)) return rootName(node.callee);
  if (node.type === "MemberExpression") return rootName(node.object) ?? nameOf(node);
  return nameOf(node) ?? partsOf(node).map(rootName).find(Boolean);
}

/** The name nearest to what a subject holds: `body` in `post.body.trim()`, `getTitle` in `getTitle(x)`. */
export function ownName(wrapped: Node): string | undefined {
  const node = inner(wrapped);
  const source = reshapedFrom(node);
  if (source) return ownName(source);
  return isCall(node) ? calleeName(node) : nameOf(node);
}

/** The variable or the key that an expression is put under. */
export function holderName(value: Node): string | undefined {
  const holder = parentOf(value);
  if (holder.type === "VariableDeclarator") return nameOf(holder.id);
  return holder.type === "Property" ? keyName(holder.key) : undefined;
}
