// Expressions that measure something.
import { namesSize, unitOfName } from "../../knowledge/vocabulary.js";
import type { Unit } from "../../model/cap.js";
import { camelName, wordSet } from "../../model/words.js";
import { mentionsOf, perSubject, resolved, routineAround } from "../../syntax/aliases.js";
import type { Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  inner,
  isCall,
  isFunction,
  memberOn,
  nameOf,
  numberValue,
  outer,
  parentOf,
  receiverOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";

export interface Size {
  /** The text or list that is measured; for a running count, the counter itself. */
  subject: Node;
  isCounter: boolean;
  unit: Unit | null;
}

const SIZE_PROPERTIES = wordSet("length size byteLength");
const MEASURING_VERB = /^(len$|byte|count|estimate|measure|get|calc|safe|utf8|token|num|size)/i;
const MEASURING_CALL =
  /^len$|(length|size|tokens|lines|words|chars|bytes|count)((of|for|in)\w*)?$|^(count|estimate)Tokens/i;

/** What `text.length` or `byteLength(text)` measures. */
function measuredBy(node: Node): Node | undefined {
  if (node.type === "MemberExpression") return SIZE_PROPERTIES.has(nameOf(node) ?? "") ? inner(node.object) : undefined;
  if (node.type !== "CallExpression") return undefined;
  const name = camelName(calleeName(node));
  if (!MEASURING_VERB.test(name) || !MEASURING_CALL.test(name)) return undefined;
  return node.arguments[0] ? inner(node.arguments[0]) : receiverOf(node);
}

export function countsUp(write: Node | undefined): boolean {
  return write !== undefined && "operator" in write && (write.operator === "++" || write.operator === "+=");
}

/** What a step adds to. */
export function countedBy(step: Node): Node | undefined {
  if (!countsUp(step)) return undefined;
  return step.type === "UpdateExpression" ? step.argument : "left" in step ? step.left : undefined;
}

/** Whether a variable or a field is added to. */
export function isCountedUp(tree: Tree, node: Node): boolean {
  if (nameOf(node) === undefined) return false;
  const region = node.type === "Identifier" ? tree.program : routineAround(tree, node);
  return mentionsOf(tree, node, region).some((mention) => countsUp(writeTo(mention)));
}

/** Whether a variable is the position of an item, as a callback or `entries()` gives it. */
export function isIndex(tree: Tree, node: Node): boolean {
  const { id, declaration } = tree.bindingOf(node) ?? {};
  if (!id || !declaration) return false;
  if (isFunction(declaration)) {
    const call = parentOf(declaration);
    return declaration.params[1] === id && isCall(call) && /^(forEach|filter|map|flatMap)$/.test(calleeName(call));
  }
  const loop = declaration.parent.parent;
  const isFirst =
    id.parent.type === "ArrayPattern" && id.parent.elements[0] === id && /^(i|idx|\w*index)$/i.test(id.name);
  return isFirst && loop.type === "ForOfStatement" && isCall(loop.right) && calleeName(loop.right) === "entries";
}

function unitOfMeasure(node: Node): Unit | null {
  const name = isCall(node) ? calleeName(node) : (nameOf(node) ?? "");
  if (name === "byteLength") return "bytes";
  return SIZE_PROPERTIES.has(name) || name === "len" ? null : unitOfName(name);
}

/** Reads an expression as a size: a length, a sum that holds one, a variable fixed to one, or a count by name. */
export function sizeIn(tree: Tree, wrapped: Node, seen: readonly Node[] = []): Size | undefined {
  const node = inner(wrapped);
  if (seen.includes(node)) return undefined;
  const within = (part: Node | undefined): Size | undefined => part && sizeIn(tree, part, [...seen, node]);
  const subject = measuredBy(node);
  if (subject) return { subject, isCounter: false, unit: unitOfMeasure(node) };
  switch (node.type) {
    case "LogicalExpression":
      return within(node.left);
    case "UpdateExpression":
      return node.operator === "++" ? { subject: node.argument, isCounter: true, unit: null } : undefined;
    case "AssignmentExpression":
      return node.operator === "+=" || node.operator === "=" ? within(node.right) : undefined;
    case "BinaryExpression":
      if (node.operator !== "+" || numberValue(node.left) !== undefined) return undefined;
      return within(node.left) ?? within(node.right);
    case "CallExpression":
      return /^(Number|parseInt|int)$/.test(calleeName(node)) ? within(node.arguments[0]) : undefined;
    default:
  }
  const name = nameOf(node);
  if (name === undefined) return undefined;
  const value = resolved(tree, node);
  const measured = value === node ? undefined : within(value);
  if (measured) return { ...measured, unit: measured.unit ?? unitOfName(name) };
  return namesSize(name) ? { subject: node, isCounter: true, unit: unitOfName(name) } : undefined;
}

/** What takes the size of this very expression. */
export function sizeReadOf(measured: Node): Node | undefined {
  const reader = memberOn(measured) ?? parentOf(measured);
  return measuredBy(reader) === inner(measured) ? reader : undefined;
}

/** Every place in `region` that takes the size of this expression. */
export const sizeReads = perSubject((tree, subject, region): readonly Node[] => {
  return mentionsOf(tree, subject, region).flatMap((mention) => {
    const parent = parentOf(mention);
    const isListed = isCall(parent) && /^Object\.(keys|values|entries)$/.test(tree.textOf(parent.callee));
    const hasDefault =
      parent.type === "LogicalExpression" && parent.operator !== "&&" && parent.left === outer(mention);
    return sizeReadOf(isListed || hasDefault ? parent : mention) ?? [];
  });
});
