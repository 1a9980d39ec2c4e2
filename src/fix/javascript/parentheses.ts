import type { Range } from "../../model/cap.js";
import type { Node } from "../../syntax/nodes.js";
import { endOf, isCall, rangeOf, startOf } from "../../syntax/shapes.js";
import type { Source } from "../source.js";

/** Loosest first. What is not listed binds as tightly as a name does. */
const BINDING = [
  /^Sequence/,
  /^(Assignment|Yield|ArrowFunction)/,
  /^Conditional/,
  /^Logical/,
  /^(Binary|TSAs|TSSatisfies)/,
  /^(Unary|Await|Update|TSTypeAssertion|Object|Function|Class)/,
];

/** These take any expression but a sequence as it is. */
const TAKES_ANY =
  /^(VariableDeclarator|Return|If|While|Property|TemplateLiteral|Assignment|Array|JSXExpressionContainer|Spread)/;

function strengthOf(node: Node): number {
  const index = BINDING.findIndex((pattern) => pattern.test(node.type));
  return index < 0 ? BINDING.length : index;
}

export function standsAlone(source: Source, node: Node): boolean {
  const { parent } = node;
  if (TAKES_ANY.test(parent.type) || parent.type === "ArrowFunctionExpression") return true;
  if (isCall(parent) && parent.callee !== node) return true;
  if (parent.type === "ConditionalExpression" && parent.test !== node) return true;
  return source.text[startOf(node) - 1] === "(" && source.text[endOf(node)] === ")";
}

export function withParentheses({ text }: Source, node: Node): Range {
  const [start, end] = rangeOf(node);
  const isOperand = /^(ArrowFunction|Binary|Conditional|Logical|Member)Expression$|^Spread/.test(node.parent.type);
  const isOwn =
    node.type === "ConditionalExpression" && isOperand && startOf(node.parent) < start && end < endOf(node.parent);
  return isOwn && text[start - 1] === "(" && text[end] === ")" ? [start - 1, end + 1] : [start, end];
}

export function isPrimary(_source: Source, node: Node): boolean {
  return strengthOf(node) === BINDING.length && node.type !== "ChainExpression";
}

export function needsParentheses(source: Source, kept: Node, replaced: Node): boolean {
  const isOpening = /^(ArrowFunctionExpression|ExpressionStatement)$/.test(replaced.parent.type);
  if (kept.type === "SequenceExpression" || (isOpening && source.textOf(kept).startsWith("{"))) return true;
  if (strengthOf(kept) === BINDING.length || standsAlone(source, replaced)) return false;
  const isSameOperator = "operator" in kept && "operator" in replaced && kept.operator === replaced.operator;
  return strengthOf(kept) <= strengthOf(replaced) && !isSameOperator;
}
