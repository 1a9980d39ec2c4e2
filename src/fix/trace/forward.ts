// Where a value goes, across files. Each proof says for itself which ends it accepts.
import { wordSet } from "../../model/words.js";
import { classOfThis } from "../../syntax/aliases.js";
import type { Call, Node, NodeOf } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  callOf,
  chainNames,
  closest,
  contains,
  isCall,
  isFunction,
  keyName,
  nameOf,
  outer,
  receiverOf,
  startOf,
} from "../../syntax/shapes.js";
import type { Source } from "../source.js";
import { all, type Carrier, type Exit, ITEM, moved, NOWHERE, OPERAND, RESULT, type Step, to } from "./carrier.js";
import { allAt, declaredBy, exportOf, isKeywords, readsOfExport, routineOf } from "./names.js";
import { into, intoMember, intoParameter } from "./stores.js";

// @kept failure: An object that is put inside itself makes paths grow without end
const MAX_PATH_DEPTH = 4;

/** Methods of a list or a promise, and hooks, by where the items or the callback's result go. */
export const VISITS_ITEMS = wordSet("map flatMap forEach filter find findLast findIndex some every sort toSorted");
const KEEPS_ITEMS = wordSet("filter slice splice concat sort toSorted reverse toReversed flat values");
const GIVES_ITEM = wordSet("find findLast at pop shift get");
const COLLECTS = wordSet("push unshift add");
const GIVES_RESULT = wordSet("then catch useMemo reduce");
const GIVES_BACK =
  /^(Promise\.(resolve|all)|Object\.(freeze|assign)|Array\.from|(React\.)?useCallback|structuredClone|Set)$/;

/** Gives the value to the function that is the first argument of this call. */
function intoCallback(from: Carrier, call: Call, index = 0): Step {
  const [callback] = call.arguments;
  if (!callback || nameOf(callback) === "Boolean") return NOWHERE;
  const routine = routineOf(from.source, { ...call, callee: callback });
  return routine ? intoParameter(from, routine, index) : { next: [], exit: "handed" };
}

function throughMember(from: Carrier, member: NodeOf<"MemberExpression">): Step {
  const [first, ...rest] = from.path;
  const key = nameOf(member);
  const call = callOf(member);
  if (call && key === "then") return intoCallback(from, call);
  if (call && (key === "catch" || key === "finally")) return to(from, call);
  if (first === undefined) return OPERAND;
  if (writeTo(member)) return NOWHERE;
  if (first !== ITEM) return key === undefined || key === first ? to(from, member, rest) : NOWHERE;
  if (!call || key === undefined) return key === "length" || key === "size" ? NOWHERE : to(from, member, rest);

  const steps = [
    ...(VISITS_ITEMS.has(key) || key === "reduce"
      ? [intoCallback({ ...from, path: rest }, call, Number(key === "reduce"))]
      : []),
    ...(KEEPS_ITEMS.has(key) ? [to(from, call)] : []),
    ...(key === "entries" ? [to(from, call, [ITEM, ...from.path])] : []),
    ...(GIVES_ITEM.has(key) ? [to(from, call, rest)] : []),
  ];
  return steps.length > 0 || COLLECTS.has(key) || key === "set" ? all(steps) : OPERAND;
}

/** The `new Promise(…)` whose `resolve` this calls. */
function promiseResolvedBy({ tree }: Source, call: Call): Node | undefined {
  const { declaration: executor, id } = tree.bindingOf(call.callee) ?? {};
  const made = executor && isFunction(executor) && executor.params[0] === id ? executor.parent : undefined;
  return made?.type === "NewExpression" && calleeName(made) === "Promise" ? made : undefined;
}

function throughCall(from: Carrier, call: Call, argument: Node): Step {
  const { source, path } = from;
  const [first, ...rest] = path;
  if (call.callee === argument) return first === RESULT ? to(from, call, rest) : first ? NOWHERE : OPERAND;
  const index = call.arguments.indexOf(argument);
  const name = calleeName(call);
  const receiver = receiverOf(call);
  const routine = routineOf(source, call);
  const isSpread = argument.type === "SpreadElement";
  const given = isSpread ? { ...from, path: rest } : from;
  const calls = [{ source, node: call }, ...(from.calls ?? [])];
  if (isKeywords(argument)) {
    const parameter = routine?.node.params.find((one) => nameOf(declaredBy(one)) === first);
    if (routine && parameter) return into({ ...routine, path: rest, calls }, parameter);
    // A class with no constructor of its own keeps each keyword as a field.
    return { next: call.type === "NewExpression" ? to(from, call).next : [], exit: "handed" };
  }
  if (routine) return intoParameter(given, routine, index, calls);

  if (first === RESULT && /^(map|flatMap)$/.test(name))
    return to(from, call, name === "flatMap" && rest[0] === ITEM ? rest : [ITEM, ...rest]);
  if (first === RESULT && GIVES_RESULT.has(name)) return to(from, call, rest);
  const promise = promiseResolvedBy(source, call);
  if (promise) return to(from, promise);
  if (/^(Boolean|isArray)$/.test(name)) return NOWHERE;
  if (GIVES_BACK.test(chainNames(call).join("."))) return to(from, call);
  const isCollected = COLLECTS.has(name) || (name === "set" && index === 1);
  if (receiver && isCollected) return into({ ...from, path: [ITEM, ...given.path] }, receiver);
  return first === ITEM && name === "concat" ? to(from, call) : { next: [], exit: "handed" };
}

export const isGetter = ({ parent }: Node): boolean => "kind" in parent && parent.kind === "get";

function outOfFunction(from: Carrier, inside: Node, path = from.path): Step {
  const routine = closest(inside, isFunction);
  const [call, ...calls] = from.calls ?? [];
  if (!routine) return NOWHERE;
  if (call && isCall(call.node) && routineOf(call.source, call.node)?.node === routine)
    return { next: [{ ...call, path, calls }] };
  return to(from, routine, isGetter(routine) ? path : [RESULT, ...path]);
}

/** To where the other methods of an object read this property from `this`. */
function toSiblings(from: Carrier, property: Node): Step {
  const key = property.type === "Property" ? keyName(property.key, property.computed) : undefined;
  const reads = (from.source.tree.members.get(key ?? "") ?? []).filter(
    (read) =>
      read.object.type === "ThisExpression" && !writeTo(read) && !classOfThis(read) && contains(property.parent, read),
  );
  return { next: moved(from, allAt(from.source, reads)) };
}

function stepFrom(from: Carrier): Step {
  const { source, path } = from;
  const node = outer(from.node);
  const { parent } = node;
  if ((node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") && node.id) return into(from, node.id);
  const name = exportOf(node);
  if (name !== undefined)
    return all([{ next: moved(from, readsOfExport(source, name)), exit: "exported" }, toSiblings(from, parent)]);
  if ("test" in parent && parent.test === node && parent.type !== "SwitchCase") return NOWHERE;
  switch (parent.type) {
    case "ExpressionStatement":
    case "UnaryExpression":
      return "operator" in parent && /^[-+~]$/.test(parent.operator) ? OPERAND : NOWHERE;
    case "LogicalExpression":
      return parent.operator === "&&" && parent.left === node ? NOWHERE : to(from, parent);
    case "ConditionalExpression":
    case "SequenceExpression":
      return to(from, parent);
    case "VariableDeclarator":
      return into(from, parent.id);
    case "AssignmentPattern":
      return into(from, parent.left);
    case "AssignmentExpression":
      return /^(\?\?|\|\||&&)?=$/.test(parent.operator) ? all([into(from, parent.left), to(from, parent)]) : OPERAND;
    case "Property":
      if (parent.value !== node) return OPERAND;
      return all([
        to(from, parent.parent, [keyName(parent.key, parent.computed) ?? ITEM, ...path]),
        toSiblings(from, parent),
      ]);
    case "MethodDefinition":
    case "PropertyDefinition":
      if ("kind" in parent && parent.kind === "constructor") return to(from, parent.parent.parent);
      return intoMember(from, parent, keyName(parent.key, parent.computed));
    case "ArrayExpression":
      return to(from, parent, [ITEM, ...path]);
    case "SpreadElement":
      if (isCall(parent.parent)) return throughCall(from, parent.parent, parent);
      return path.length > 0 || parent.parent.type === "ObjectExpression" ? to(from, parent.parent) : OPERAND;
    case "MemberExpression":
      return parent.object === node ? throughMember(from, parent) : OPERAND;
    case "CallExpression":
    case "NewExpression":
      return throughCall(from, parent, node);
    case "ForOfStatement": {
      const variable = parent.left.type === "VariableDeclaration" ? parent.left.declarations[0]?.id : parent.left;
      return path[0] === ITEM && variable ? into({ ...from, path: path.slice(1) }, variable) : OPERAND;
    }
    case "ReturnStatement":
    case "ArrowFunctionExpression":
      return outOfFunction(from, node);
    case "YieldExpression":
      return outOfFunction(from, node, [ITEM, ...path]);
    default:
      return OPERAND;
  }
}

/** To where the result of an operation on the value goes: for `a += value`, that is `a`. */
export function resultOf(from: Carrier, operation: Node, path: readonly string[] = []): Carrier[] {
  const carrier = { ...from, node: operation, path };
  return operation.type === "AssignmentExpression" ? into(carrier, operation.left).next : [carrier];
}

/** Visits each expression that holds the value, nearest first. `visit` may give further ones to follow, or end the way there. */
export function follow(start: Carrier, visit: (carrier: Carrier, exit: Exit | undefined) => Carrier[] | "end"): void {
  const seen = new Map<Node, Set<string>>();
  const placeOf = (call: { source: Source; node: Node } | undefined): string =>
    call ? `${startOf(call.node)}:${call.source.file}` : "";
  const queue = [start];
  for (const given of queue) {
    const carrier = { ...given, node: outer(given.node) };
    const key = JSON.stringify([carrier.path, placeOf(carrier.calls?.[0])]);
    const keys = seen.get(carrier.node) ?? new Set();
    if (keys.has(key)) continue;
    seen.set(carrier.node, keys.add(key));
    const { next, exit }: Step =
      carrier.path.length > MAX_PATH_DEPTH ? { next: [], exit: "handed" } : stepFrom(carrier);
    const further = visit(carrier, exit);
    if (further !== "end") queue.push(...next, ...further);
  }
}
