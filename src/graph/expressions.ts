// The node that stands for an expression's value.
import { RUNS_TEMPLATE, SIZE_KEYS } from "../knowledge/carriers.js";
import { LOSS_FLAG, LOSS_SIGN } from "../knowledge/signs.js";
import { forEachChild } from "../syntax/children.js";
import type { Member, Node, NodeOf } from "../syntax/nodes.js";
import {
  endOf,
  fixedText,
  inner,
  isCall,
  isFunction,
  keyName,
  nameOf,
  numberValue,
  startOf,
} from "../syntax/shapes.js";
import type { Builder } from "./builder.js";
import { callValue, writeCall } from "./calls.js";
import { ANY_KEY, AWAIT, Edge, NONE } from "./edges.js";
import { endpointIn, markNamed, markShape } from "./ends.js";
import { elementValue } from "./frameworks.js";
import { classValue, functionValue } from "./functions.js";
import { markLimit, measuredBy } from "./limits.js";
import { addTo, assign, gatherInto, keysIn } from "./targets.js";

const HOLDS_COUNT = /^[1-9][\d_]*$|[\s=(-][1-9]/;
const INDEX_NAME = /^[ij]$|(idx|index|pos)$/i;

/** A fixed text or flag carries nothing, but for a number in it or the test that chose it. */
function fixedValue(out: Builder, node: Node, text: string): number {
  if (text === "") return NONE;
  const holdsCount = HOLDS_COUNT.test(text);
  const isSign = LOSS_SIGN.test(text);
  const { condition } = out;
  const endpoint = endpointIn(text);
  if (!holdsCount && !isSign && condition === NONE && !endpoint) return NONE;
  const value = out.node();
  if (endpoint) out.mark(Edge.address, value, startOf(node), endpoint);
  if (holdsCount) out.mark(Edge.literal, value, startOf(node), String(endOf(node) - startOf(node)));
  if (isSign) out.mark(Edge.sign, value, startOf(node));
  out.edge(Edge.decide, condition, value, startOf(node));
  return value;
}

function literalValue(out: Builder, node: NodeOf<"Literal">): number {
  const { value } = node;
  if (typeof value === "number") return value > 0 ? out.mark(Edge.literal, out.node(), startOf(node)) : NONE;
  return fixedValue(out, node, typeof value === "string" ? value : value === true ? "true" : "");
}

function templateValue(out: Builder, { quasis, expressions }: NodeOf<"TemplateLiteral">): number {
  const text = out.node();
  // Python spells out an object where JavaScript gives "[object Object]".
  const kind = out.isPython ? Edge.print : Edge.mix;
  for (const part of expressions) out.edge(kind, valueOf(out, part), text, startOf(part));
  for (const part of quasis) out.edge(Edge.copy, fixedValue(out, part, part.value.raw), text, startOf(part));
  return text;
}

function taggedValue(out: Builder, { tag, quasi }: NodeOf<"TaggedTemplateExpression">): number {
  const text = valueOf(out, quasi);
  if (!RUNS_TEMPLATE.test(nameOf(tag) ?? "")) return text;
  const written = `${AWAIT}${nameOf(tag)}.query(${/\w+/.exec(out.tree.textOf(quasi))?.[0] ?? ""}`;
  const result = writeCall(out, written, NONE, startOf(tag));
  out.edge(Edge.argument, text, result, startOf(quasi), "0");
  // It may be a part of a longer one.
  return out.join(Edge.copy, [result, text], -1);
}

function memberValue(out: Builder, member: Member): number {
  const object = valueOf(out, member.object);
  const key = keyName(member.property, member.computed);
  const at = startOf(member.property);
  if (key !== undefined) {
    if (SIZE_KEYS.has(key)) return out.derive(Edge.size, object, at);
    return out.derive(Edge.load, object, at, key);
  }
  const index = inner(member.property);
  // As a value, Python's `Annotated[str, Field(max_length=80)]` is a type with a limit.
  if (nameOf(member.object) === "Annotated") return valueOf(out, index);
  valueOf(out, index);
  const isIndex = /^(Binary|Unary|Update)/.test(index.type) || INDEX_NAME.test(nameOf(index) ?? "");
  return isIndex ? object : out.derive(Edge.load, object, at, ANY_KEY);
}

function objectValue(out: Builder, node: NodeOf<"ObjectExpression">): number {
  const object = out.node();
  for (const property of node.properties) {
    if (property.type !== "Property") {
      const overwritten = keysIn(node.properties.slice(node.properties.indexOf(property) + 1));
      out.edge(overwritten ? Edge.omit : Edge.copy, valueOf(out, property), object, startOf(property), overwritten);
      continue;
    }
    const key = keyName(property.key, property.computed);
    const written = property.value;
    const start = startOf(property);
    const isMethod = isFunction(written);
    const value = isMethod ? functionValue(out, written, object) : valueOf(out, written);
    if (key === undefined)
      out.edge(Edge.copy, out.join(Edge.copy, [valueOf(out, property.key), value], -1), object, start);
    else out.edge(Edge.store, markShape(out, node, key, value, start), object, start, key);
    if (key !== undefined && isMethod) out.edge(Edge.method, value, object, start, key);
  }
  return object;
}

/** A list that a function returns, or that is awaited as one, is most often taken apart by position. */
function arrayValue(out: Builder, node: NodeOf<"ArrayExpression">): number {
  const { parent } = node;
  const isAwaited = isCall(parent) && /^all(Settled)?$/.test(nameOf(parent.callee) ?? "");
  return listValue(out, node.elements, parent.type === "ReturnStatement" || isAwaited);
}

export function listValue(out: Builder, elements: readonly (Node | null)[], mayBeTuple: boolean): number {
  const isTuple = mayBeTuple && elements.every((part) => part?.type !== "SpreadElement");
  const list = out.node();
  elements.forEach((part, index) => {
    if (part)
      out.edge(isTuple ? Edge.store : Edge.copy, valueOf(out, part), list, startOf(part), isTuple ? String(index) : "");
  });
  return list;
}

function operationValue(out: Builder, node: NodeOf<"BinaryExpression">): number {
  const { operator, left, right } = node;
  const start = startOf(node);
  const operands = [valueOf(out, left), valueOf(out, right)] as const;
  if (operator === "+") {
    const text = fixedText(left) + fixedText(right);
    if (text === "" && left.type !== "TemplateLiteral" && right.type !== "TemplateLiteral")
      return out.join(Edge.add, operands, start);
    return out.join(Edge.mix, operands, start);
  }
  if (/^[<>]=?$/.test(operator) || (/^===?$/.test(operator) && out.gathered !== NONE && measuredBy(out, left))) {
    markLimit(out, operands[0], right, start);
    markLimit(out, operands[1], left, start);
    return out.join(Edge.decide, operands, start);
  }
  // In Python, `/` joins paths, `%` fills a format, and `|` merges.
  if (out.isPython && /^[/%|]$/.test(operator)) return out.join(Edge.add, operands, start);
  return /^[!=]|^in/.test(operator) ? NONE : out.join(Edge.scale, operands, start);
}

/** `text = text + more` is `text += more`, and makes no new version of the variable. */
function addsToItself(target: Node, value: Node): boolean {
  if (value.type !== "BinaryExpression" || value.operator !== "+") return false;
  const { left } = value;
  return left.type === "Identifier"
    ? target.type === "Identifier" && left.name === target.name
    : addsToItself(target, left);
}

/** The terms of a sum after its first. */
const addedIn = (out: Builder, sum: Node): number =>
  sum.type === "BinaryExpression"
    ? out.join(Edge.add, [addedIn(out, sum.left), valueOf(out, sum.right)], startOf(sum))
    : NONE;

function assignmentValue(out: Builder, { operator, left, right }: NodeOf<"AssignmentExpression">): number {
  const start = startOf(left);
  const isAdded = operator === "=" && addsToItself(left, right);
  const value = isAdded ? addedIn(out, right) : valueOf(out, right);
  if (left.type === "MemberExpression" && nameOf(left) === "length")
    addTo(out, left.object, out.derive(Edge.cut, value, start), start);
  else if (operator === "=" && !isAdded) assign(out, left, value, false);
  else if (operator === "+=" && numberValue(right) !== undefined) return NONE;
  else if (operator === "+=" || isAdded) {
    if (left.type === "Identifier") markNamed(out, left.name, value, start);
    gatherInto(out, left, out.derive(Edge.add, value, start), start);
  } else if (/^[?|&]/.test(operator)) {
    addTo(out, left, value, start);
    return valueOf(out, left);
  }
  return value;
}

/** Reads a test, and gives the condition for its branches. Only a test of a size or of a flag can tell of a cut. */
export function conditionOf(out: Builder, wrapped: Node): number {
  const test = inner(wrapped);
  if (test.type === "UnaryExpression") return conditionOf(out, test.argument);
  if (test.type === "LogicalExpression") {
    return out.join(Edge.decide, [conditionOf(out, test.left), conditionOf(out, test.right)], startOf(test));
  }
  const value = valueOf(out, test);
  const isTelling = test.type === "BinaryExpression" || LOSS_FLAG.test(nameOf(test) ?? "");
  return isTelling && value !== NONE ? value : out.condition;
}

function choiceValue(out: Builder, test: Node, branches: readonly Node[]): number {
  const { condition } = out;
  out.condition = conditionOf(out, test);
  const values = branches.map((branch) => valueOf(out, branch));
  out.condition = condition;
  return out.join(Edge.copy, values, -1);
}

export function valueOf(out: Builder, wrapped: Node): number {
  // Nodes have too many shapes for V8 to read a field quickly, and half of all values are names.
  const { type } = wrapped;
  const node = type === "Identifier" || type === "MemberExpression" || type === "Literal" ? wrapped : inner(wrapped);
  const value = type === "Identifier" ? out.read(wrapped.name) : newValue(out, node);
  return out.watch ? out.watch(node, value) : value;
}

function newValue(out: Builder, node: Node): number {
  switch (node.type) {
    case "Identifier":
      return out.read(node.name);
    case "Literal":
      return literalValue(out, node);
    case "MemberExpression":
      return memberValue(out, node);
    case "CallExpression":
    case "NewExpression":
      return callValue(out, node);
    case "ThisExpression":
      return out.routine.self;
    case "Super":
      return out.routine.base;
    case "ObjectExpression":
      return objectValue(out, node);
    case "ArrayExpression":
      return arrayValue(out, node);
    case "TemplateLiteral":
      return templateValue(out, node);
    case "TaggedTemplateExpression":
      return taggedValue(out, node);
    case "BinaryExpression":
      return operationValue(out, node);
    case "LogicalExpression":
      if (node.operator === "&&") return choiceValue(out, node.left, [node.right]);
      return out.join(Edge.copy, [valueOf(out, node.left), valueOf(out, node.right)], -1);
    case "ConditionalExpression":
      return choiceValue(out, node.test, [node.consequent, node.alternate]);
    case "AssignmentExpression":
      return assignmentValue(out, node);
    case "UnaryExpression": {
      const value = valueOf(out, node.argument);
      return node.operator === "-" || node.operator === "+" ? value : NONE;
    }
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return functionValue(out, node);
    case "ClassExpression":
      return classValue(out, node);
    case "SpreadElement":
      return valueOf(out, node.argument);
    case "YieldExpression": {
      const value = node.argument ? valueOf(out, node.argument) : NONE;
      out.edge(Edge.copy, out.join(Edge.copy, [value, out.gathered], -1), out.routine.result, startOf(node));
      return NONE;
    }
    case "ImportExpression":
      return fixedText(node.source) ? out.module(fixedText(node.source)) : NONE;
    case "JSXElement":
    case "JSXFragment":
      return elementValue(out, node);
    case "JSXExpressionContainer":
      return valueOf(out, node.expression);
    case "JSXText":
      return fixedValue(out, node, node.value.trim());
    default: {
      let last = NONE;
      forEachChild(node, (child) => (last = valueOf(out, child)));
      // Compiled code calls an import as `(0, module.name)(…)`.
      return node.type === "SequenceExpression" ? last : NONE;
    }
  }
}
