// Calls. What the language's own methods do is written out as edges; any other call is left for the walk to resolve.
import {
  CALLING,
  DUMPS,
  EVICTING,
  MAPPING_CALLS,
  FUNCTIONS,
  IMPORTED_FUNCTIONS,
  MAKES_ERROR,
  MAKES_SLUG,
  METHODS,
  TAKES_NO_FUNCTION,
  STORE_MAKERS,
  type Carrying,
} from "../knowledge/carriers.js";
import { KNOWN_BY_FIRST_ARGUMENT } from "../knowledge/packages.js";
import type { Call, Node } from "../syntax/nodes.js";
import {
  closest,
  isClass,
  fixedText,
  inner,
  isCall,
  isFunction,
  keyName,
  methodCallOn,
  nameOf,
  outer,
  propertiesOf,
  startOf,
  endOf,
} from "../syntax/shapes.js";
import type { Builder } from "./builder.js";
import { ANY_KEY, AWAIT, Edge, LET_THROUGH, NEW, NONE, REST, SLUG } from "./edges.js";
import { markShape } from "./ends.js";
import { listValue, valueOf } from "./expressions.js";
import { contextValue, isChosenItem, linkCallbacks, storeValue } from "./frameworks.js";
import { linkMethod } from "./methods.js";
import { callbackValue, setterOf } from "./functions.js";
import { addTo, gatherInto } from "./targets.js";

/** The names along a chain of members and calls, between dots. */
function spelling(wrapped: Node): string {
  const node = inner(wrapped);
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression") return isCall(node) ? spelling(node.callee) : "";
  const object = spelling(node.object);
  const name = keyName(node.property, node.computed);
  return name === undefined ? object : object === "" ? name : `${object}.${name}`;
}

/** The result of calling `callee`, which is written as `written`. */
export function writeCall(out: Builder, written: Node | string, callee: number, at: number): number {
  const result = out.node();
  out.edge(Edge.callee, callee || out.node(), result, at, typeof written === "string" ? written : spelling(written));
  out.edge(Edge.catch, result, out.routine.catcher, at);
  return result;
}

/** Gives the values of the arguments that go by position. */
function passArguments(out: Builder, call: Call, result: number): number[] {
  return call.arguments.map((argument, index) => {
    if (argument.type !== "ObjectExpression" || !argument.keywords) {
      const given = valueOf(out, argument);
      const value = isChosenItem(out, argument) ? out.derive(Edge.choose, given, -1) : given;
      out.edge(Edge.argument, value, result, startOf(argument), String(index));
      return value;
    }
    for (const keyword of argument.properties) {
      const key = keyword.type === "Property" ? (keyName(keyword.key) ?? "") : REST;
      const value = valueOf(out, keyword.type === "Property" ? keyword.value : keyword);
      out.edge(Edge.argument, markShape(out, argument, key, value, startOf(keyword)), result, startOf(keyword), key);
    }
    return NONE;
  });
}

function plainCall(
  out: Builder,
  call: Call,
  callee: number,
  written: string,
  name: string,
  owner = NONE,
): { result: number; values: number[] } {
  const prefix = call.type === "NewExpression" ? NEW : outer(call).type === "AwaitExpression" ? AWAIT : "";
  const first = KNOWN_BY_FIRST_ARGUMENT.has(name) ? call.arguments[0] : undefined;
  const hint = first ? `(${nameOf(first) ?? /[\w/]+/.exec(out.tree.textOf(first))?.[0] ?? ""}` : "";
  const result = writeCall(out, prefix + written + hint, callee, startOf(call));
  const values = passArguments(out, call, result);
  // What a test lets through may go straight out.
  if (values.some(Boolean)) out.edge(Edge.argument, out.routine.governed, result, startOf(call), LET_THROUGH);
  // What is thrown is an error, whatever its class is called.
  if (prefix === NEW && call.parent.type === "ThrowStatement" && !MAKES_ERROR.test(name))
    out.edge(Edge.store, values[0] ?? NONE, result, startOf(call), "message");
  linkCallbacks(out, call, name, owner, values, result);
  return { result, values };
}

function visitEach(out: Builder, callback: Node | undefined, items: readonly number[], chosen?: number): number {
  if (!callback) return NONE;
  const routine = inner(callback);
  if (isFunction(routine)) return callbackValue(out, routine, items, chosen);
  const result = writeCall(out, routine, valueOf(out, routine), startOf(routine));
  items.forEach((item, index) => out.edge(Edge.argument, item, result, startOf(routine), String(index)));
  return result;
}

/** A replacement may be a function that gives the text. Python's stands last among the other arguments. */
function writtenBy(out: Builder, part: Node): number {
  const last = (part.type === "SequenceExpression" && part.expressions.at(-1)) || part;
  const declared = last.type === "Identifier" ? out.variables.named(last.name).value : last;
  return declared && isFunction(declared) ? visitEach(out, last, []) : valueOf(out, part);
}

/** What a built-in makes of `subject` and its other arguments. */
function carried(out: Builder, how: Carrying, subject: number, others: readonly Node[], at: number): number {
  const values = (from = 0): number[] => others.slice(from).map((other) => valueOf(out, other));
  switch (how) {
    case "maps":
    case "chains": {
      const result = out.join(Edge.copy, [visitEach(out, others[0], [subject]), ...values(1)], at) || out.node();
      if (how === "maps") out.edge(Edge.map, subject, result, at);
      return result;
    }
    case "folds":
      return out.join(Edge.copy, [visitEach(out, others[0], [NONE, subject]), ...values(1)], at);
    case "picks": {
      const chosen = others[0] && isFunction(others[0]) ? out.node() : NONE;
      visitEach(out, others[0], [subject], chosen);
      return chosen === NONE ? subject : out.join(Edge.copy, [subject, chosen], -1);
    }
    case "visits":
      visitEach(out, others[0], [subject]);
      return NONE;
    case "recovers":
      return out.join(Edge.copy, [subject, visitEach(out, others[0], [])], at);
    case "keeps":
      values();
      return subject;
    case "merges":
      return out.join(Edge.copy, [subject, ...values()], at);
    case "lists":
      return out.derive(Edge.load, subject, at, ANY_KEY);
    case "writes":
      return out.join(Edge.mix, [subject, ...others.map((other) => writtenBy(out, other))], at);
    case "prints":
      values();
      return out.derive(Edge.print, subject, at);
    case "parses":
      values();
      return out.derive(Edge.parse, subject, at);
    case "cuts": {
      const result = out.node();
      out.edge(Edge.copy, subject, result, at);
      for (const limit of values()) out.edge(Edge.cut, limit, result, at);
      return result;
    }
    case "measures":
      return out.derive(Edge.size, subject, at);
    default:
      values();
      return NONE;
  }
}

const isOwnCollection = (out: Builder, owner: Node): boolean =>
  owner.type === "Identifier" && out.variables.named(owner.name).value?.type === "ArrayExpression";

function carryingOf({ arguments: given }: Call, owner: Node, name: string): Carrying | undefined {
  // A record's copy with other fields, and no text's; a schema's default, and no module's.
  if (name === "replace" && given.at(-1)?.type === "ObjectExpression") return "merges";
  // The rows of an `insert`.
  if (name === "values" && given.length > 0) return undefined;
  return name === "default" && !isCall(owner) ? undefined : METHODS.get(name);
}

function methodValue(out: Builder, call: Call, owner: Node, name: string, written: string): number {
  const how = carryingOf(call, owner, name);
  const object = valueOf(out, owner);
  const at = endOf(inner(call.callee)) - name.length;
  const mayBeOwn = how === undefined || how === "adds" || how === "gets" || owner.type === "ThisExpression";
  if (!mayBeOwn) {
    const result = carried(out, how, object, call.arguments, how === "cuts" ? startOf(call) : at);
    if (name === "splice") addTo(out, owner, result, at);
    else if (EVICTING.has(name)) addTo(out, owner, out.gathered, at);
    return result;
  }
  const { result, values } =
    how && isOwnCollection(out, owner)
      ? { result: NONE, values: call.arguments.map((argument) => valueOf(out, argument)) }
      : plainCall(out, call, out.derive(Edge.load, object, at, name), written, name, object);
  linkMethod(out, name, { call, owner, written, object, first: values[0] ?? NONE, result, at });
  if (how === "gets") out.edge(Edge.copy, object, result, at);
  // What is written to `process.stdout` is no part of `process`.
  if (how === "adds" && !(name === "write" && /^std/.test(nameOf(owner) ?? "")))
    gatherInto(
      out,
      owner,
      out.join(name === "write" ? Edge.mix : Edge.copy, name === "set" ? values.slice(1) : values, -1),
      at,
      true,
    );
  return result;
}

function isBuiltIn({ variables }: Builder, name: string): boolean {
  return IMPORTED_FUNCTIONS.has(name) || variables.named(name) === variables.free.get(name);
}

/** Python's `yaml.dump` gives the text, unless it has a stream to write to. */
const hasStream = ({ arguments: [, second] }: Call): boolean =>
  second !== undefined && (second.type !== "ObjectExpression" || propertiesOf(second).has("stream"));

/** The last names of the calls that `builtInValue` may know, which spares all others its tests. */
const BUILT_INS = new Set(
  [
    ...FUNCTIONS.keys(),
    ...CALLING.keys(),
    ...MAPPING_CALLS,
    ...DUMPS,
    "require",
    "Promise",
    "Response",
    "useMemo",
    "Depends",
    "delay",
    "useContext",
    "gather",
    "zip",
    "call",
  ].map((written) => written.replace(/.*\./, "")),
);

function builtInValue(out: Builder, call: Call, written: string, name: string): number | undefined {
  const [first, ...others] = call.arguments;
  const at = startOf(call);
  if (first && written === "require" && fixedText(first)) return out.module(fixedText(first));
  if (first && written === "Promise" && isFunction(first)) {
    const promised = out.node();
    callbackValue(out, first, [setterOf(out, promised, at), setterOf(out, out.routine.catcher, at)]);
    return promised;
  }
  // `new Response(stream).text()` reads a stream, and answers nobody.
  if (first && written === "Response" && methodCallOn(call)) return valueOf(out, first);
  if (first && (name === "useMemo" || name === "Depends")) return visitEach(out, first, []);
  if (first && name === "useContext") return contextValue(out, spelling(first), at);
  if (written === "asyncio.gather" || (written === "zip" && isBuiltIn(out, name)))
    return listValue(out, call.arguments, true);
  const callee = inner(call.callee);
  if (name === "call" && first?.type === "ThisExpression" && callee.type === "MemberExpression")
    return callValue(out, { ...call, callee: callee.object, arguments: others });
  // Celery runs the task that this is called on.
  if (name === "delay" && out.isPython && callee.type === "MemberExpression")
    return callValue(out, { ...call, callee: callee.object });
  if (first && name === "dump" && others[0] && /^std(out|err)$/.test(nameOf(others[0]) ?? ""))
    return plainCall(out, call, out.read("print"), "print", name).result;
  const position = CALLING.get(name) ?? -1;
  const deferred = call.arguments[position];
  if (deferred && out.isPython && !isFunction(deferred) && !TAKES_NO_FUNCTION.test(written)) {
    const result = callValue(out, { ...call, callee: deferred, arguments: call.arguments.slice(position + 1) });
    return name === "partial" ? valueOf(out, deferred) : result;
  }
  if (first && MAPPING_CALLS.has(name))
    return visitEach(out, others.find(isFunction) ?? others[name.endsWith("Limit") ? 1 : 0], [valueOf(out, first)]);
  const how = FUNCTIONS.get(written) ?? (DUMPS.has(written) && !hasStream(call) ? "prints" : undefined);
  if (!how || (callee.type === "Identifier" && !isBuiltIn(out, name))) return undefined;
  const result = first ? carried(out, how, valueOf(out, first), others, at) : out.node();
  if (first && written === "Object.assign") addTo(out, first, result, at);
  return result;
}

export function callValue(out: Builder, call: Call): number {
  const callee = inner(call.callee);
  const written = spelling(callee);
  const name = nameOf(callee);
  const first = call.arguments[0];
  // `promisify(f)(x)` calls `f`.
  const wrapped =
    isCall(callee) && IMPORTED_FUNCTIONS.has(written) && callee.arguments.length === 1 && callee.arguments[0];
  if (wrapped && !isFunction(wrapped)) return callValue(out, { ...call, callee: wrapped });
  if (first && STORE_MAKERS.has(written)) {
    if (isFunction(first) && first.params[0] && nameOf(first.params[0]) === "set")
      return storeValue(out, first, startOf(call));
    if (isCall(first) && STORE_MAKERS.has(spelling(first.callee))) return valueOf(out, first);
  }
  if (first && written.endsWith("Store") && written.startsWith("use") && isFunction(first))
    return visitEach(out, first, [writeCall(out, written, valueOf(out, callee), startOf(call))]);
  const builtIn = name !== undefined && BUILT_INS.has(name) ? builtInValue(out, call, written, name) : undefined;
  if (builtIn !== undefined) return builtIn;
  if (callee.type === "MemberExpression" && name !== undefined)
    return markSlug(out, call, name, methodValue(out, call, inner(callee.object), name, written));
  const isSuper = callee.type === "Super";
  const { result, values } = plainCall(out, call, valueOf(out, callee), isSuper ? `${NEW}super` : written, name ?? "");
  const base = isSuper ? closest(call, isClass)?.superClass : undefined;
  if (base && MAKES_ERROR.test(nameOf(base) ?? ""))
    out.edge(Edge.store, values[0] ?? NONE, out.routine.result, startOf(call), "message");
  return result;
}

function markSlug(out: Builder, call: Call, name: string, value: number): number {
  const isSlug =
    name.startsWith("replace") && MAKES_SLUG.test(call.arguments.map((argument) => out.tree.textOf(argument)).join());
  return isSlug ? out.derive(Edge.mix, value, startOf(call), SLUG) : value;
}
