// A notice that a function only returns, as in `{ text, truncated }`, and what a caller takes of that result.
import type { Sink } from "../../model/facts.js";
import { perRegion, resolved, routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  callOf,
  closest,
  inner,
  isCall,
  isFunction,
  keyName,
  nameOf,
  outer,
  parentOf,
  propertiesOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { COMPARISONS } from "./decisions.js";
import { isCollecting } from "./journey.js";
import { debugLogAround } from "./logs.js";
import { best, isAmount, isFlagName, isMarker, markedIf, operandSign, signIn, type Notice } from "./signs.js";

/** Whether a step could tell of a cut by another way than a field of the result. */
function maySpeak(tree: Tree, node: Node): boolean {
  if (node.type === "ExpressionStatement") {
    const action = inner(node.expression);
    if (isCall(action)) return !isCollecting(action) && !debugLogAround(action.callee);
    return action.type === "AssignmentExpression" && action.left.type === "MemberExpression";
  }
  const { parent } = node;
  if (parent.type === "ExpressionStatement" || (parent.type === "Property" && parent.key === node)) return false;
  const isJoined = "operator" in parent && parent.operator.startsWith("+") && operandSign(tree, node) !== "silent";
  return (isJoined || node.type === "TemplateLiteral" || isMarker(tree, node)) && !debugLogAround(node);
}

/** The fields of an object, a tuple or a record that is made from keywords. */
function fieldsOf(node: Node): [string, Node][] | undefined {
  if (node.type === "ObjectExpression") return [...propertiesOf(node)];
  if (node.type === "ArrayExpression") return node.elements.map((element, at) => [String(at), element ?? node]);
  const [keywords] = node.type === "NewExpression" ? node.arguments : [];
  return keywords?.type === "ObjectExpression" && keywords.keywords ? fieldsOf(keywords) : undefined;
}

function noticeInField(tree: Tree, key: string, field: Node): Notice {
  const value = resolved(tree, field);
  const isAnswer =
    value.type === "Literal" ? value.value === true : "operator" in value && COMPARISONS.has(value.operator);
  if (isAnswer) return "marked";
  if (isAmount(tree, field)) return "counted";
  const isKept = isCall(value) && value.type !== "NewExpression" && !isFlagName(key);
  return isKept ? "silent" : best([signIn(tree, [value]), markedIf(isFlagName(key) || isFlagName(nameOf(field)))]);
}

const resultsIn = (value: Node): Node[] =>
  value.type === "ConditionalExpression" ? [value.consequent, value.alternate].map(inner).flatMap(resultsIn) : [value];

const noticesReturnedBy = perRegion((tree, routine): Sink["toldIn"] => {
  if (!isFunction(routine)) return undefined;
  const steps = descendants(routine.body);
  const returns = steps.filter((step) => step.type === "ReturnStatement" && closest(step, isFunction) === routine);
  const values = returns.flatMap((step) => ("argument" in step ? (step.argument ?? []) : []));
  const records = (routine.body.type === "BlockStatement" ? values : [routine.body])
    .flatMap((value) => resultsIn(resolved(tree, value)))
    .map(fieldsOf);
  if (!records.every(Boolean) || steps.some((step) => maySpeak(tree, step))) return undefined;
  const notices = new Map<string, Notice>();
  for (const [key, field] of records.flatMap((fields) => fields ?? []))
    notices.set(key, best([notices.get(key) ?? "silent", noticeInField(tree, key, field)]));
  return best([...notices.values()]) === "silent" ? undefined : [...notices];
});

/** Adds what each field of its function's result tells, to a sink whose notice can go no other way. */
export function withResultNotices(tree: Tree, site: Node, sink: Sink): Sink {
  const isTold = sink.overflow === "marked" || sink.overflow === "counted";
  const toldIn = isTold ? noticesReturnedBy(tree, routineAround(tree, site)) : undefined;
  return toldIn ? Object.assign(sink, { toldIn }) : sink;
}

const targetOf = (taker: Node): Node =>
  taker.type === "VariableDeclarator" ? taker.id : taker.type === "AssignmentExpression" ? taker.left : taker;

/** The keys that one taker reads of a result. `undefined` stands for the whole, or for a key that is not known. */
function keysTakenBy(tree: Tree, { parent }: Node): (string | undefined)[] {
  if (parent.type === "MemberExpression") {
    const method = callOf(parent);
    return [method ? stringValue(nameOf(parent) === "get" ? method.arguments[0] : undefined) : nameOf(parent)];
  }
  const target = targetOf(parent);
  if (!target.type.endsWith("Pattern")) return [undefined];
  const picked = (key: string | undefined, part: Node | null): (string | undefined)[] => {
    const isUnread = !part || (closest(part, isFunction) && tree.bindingOf(part)?.references.every(writeTo));
    return isUnread ? [] : [part.type === "RestElement" ? undefined : key];
  };
  if (target.type === "ArrayPattern") return target.elements.flatMap((part, at) => picked(String(at), part));
  if (target.type !== "ObjectPattern") return [undefined];
  return target.properties.flatMap((part) =>
    part.type === "Property" ? picked(keyName(part.key, part.computed), part.value) : undefined,
  );
}

/** The fields that a caller takes of a result, on the spot or off its variable, where it leaves the rest. */
export function picksOf(tree: Tree, call: Call): string[] | undefined {
  const name = targetOf(parentOf(call));
  const reads = name.type === "Identifier" && closest(name, isFunction) ? tree.bindingOf(name)?.references : undefined;
  const keys: string[] = [];
  for (const read of reads ?? [call]) {
    for (const key of writeTo(read) ? [] : keysTakenBy(tree, outer(read))) {
      if (key === undefined) return undefined;
      if (!keys.includes(key)) keys.push(key);
    }
  }
  return keys.length > 0 ? keys : undefined;
}

const CONTENT =
  /^0$|text|content|body|out|result|item|row|line|match|data|value|preview|snippet|file|entries|hits|messages/i;

/** Whether a call of an import takes content and leaves the rest. To look into every other would slow a run on one file. */
export const picksContent = (tree: Tree, call: Call): boolean =>
  picksOf(tree, call)?.some((key) => CONTENT.test(key)) === true && !/^use[A-Z]/.test(calleeName(call));
