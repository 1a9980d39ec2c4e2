// Receivers that show in a file's own text: the shape of an object, or the name of a variable or a function.
import {
  CALLS,
  COMMAND_PARAMETERS,
  ENDPOINTS,
  MAKES_TOOLS,
  MARKED,
  NAMED_RESULTS,
  NAMED_VALUES,
  SCREEN_ELEMENT,
  SHAPES,
  TOOL_BODY,
  TOOL_CLASS,
  TOOL_PARAMETERS,
  TOOL_RESULT,
} from "../knowledge/receivers.js";
import type { FunctionNode, Node } from "../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  closest,
  isFunction,
  isCall,
  isClass,
  keyName,
  localAncestors,
  nameOf,
  propertiesOf,
  stringValue,
} from "../syntax/shapes.js";
import type { Builder } from "./builder.js";
import { Edge, NONE } from "./edges.js";

const SHAPE_KEYS = new Set(SHAPES.flatMap(({ keys }) => [...keys]));

const isNamedForLog = (routine: FunctionNode | undefined): boolean =>
  MARKED.get((routine && receiverOfResult(routine)) ?? "")?.axis === "record";

/** A message that is written straight into a log, a store or a response goes there. */
const goesElsewhere = (node: Node): boolean =>
  isNamedForLog(closest(node, isFunction)) ||
  localAncestors(node).some(
    (call) =>
      isCall(call) &&
      CALLS.some(({ axis, written }) => axis !== "prompt" && written.test(chainNames(call.callee).join("."))),
  );

function describesTool(object: Node): boolean {
  const siblings = propertiesOf(object);
  if (isCall(object.parent) && /Tool(Spec|Def\w*)?$/.test(calleeName(object.parent))) return true;
  const isOfModel = (key: string): boolean =>
    TOOL_PARAMETERS.test(key) || (COMMAND_PARAMETERS.test(key) && siblings.has("execute"));
  return siblings.has("description") && [...siblings.keys()].some(isOfModel);
}

/** A function that is written elsewhere is called here, for a model. */
function markToolBody(out: Builder, object: Node, key: string, routine: number, at: number): void {
  const written = propertiesOf(object).get(key);
  if (!written || isFunction(written)) return;
  const result = out.derive(Edge.callee, routine, at, key);
  for (const end of [result, out.derive(Edge.catch, result, at)]) out.derive(Edge.receive, end, at, TOOL_RESULT);
}

/** Gives the value as it goes on into the object. */
export function markShape(out: Builder, object: Node, key: string, value: number, at: number): number {
  if (value === NONE) return value;
  if (TOOL_BODY.has(key) && describesTool(object)) markToolBody(out, object, key, value, at);
  if (!SHAPE_KEYS.has(key)) return value;
  const siblings = propertiesOf(object);
  const shape = SHAPES.find(({ keys, beside, saying, unless }) => {
    if (unless?.every((name) => siblings.has(name))) return false;
    if (!keys.has(key) || (beside && !beside.some((name) => siblings.has(name)))) return false;
    return !saying || saying.test(stringValue(siblings.get(beside?.[0] ?? "")) ?? "");
  });
  return shape && (shape.holdsAnywhere ?? !goesElsewhere(object))
    ? out.derive(Edge.receive, value, at, shape.by)
    : value;
}

/** The receiver whose address a fixed text holds. */
export const endpointIn = (text: string): string | undefined =>
  text.includes("/") && /^(https?:\/)?\/\S+$/.test(text)
    ? ENDPOINTS.find(({ address }) => address.test(text))?.by
    : undefined;

/** Spares most names the search through the rows. */
const MAY_BE_NAMED = new RegExp(NAMED_VALUES.map(({ name }) => name.source).join("|"));

export function markNamed(out: Builder, name: string, value: number, at: number): void {
  if (value === NONE || !MAY_BE_NAMED.test(name)) return;
  out.derive(Edge.receive, value, at, NAMED_VALUES.find((row) => row.name.test(name))?.by);
}

/** Whether a method belongs to a class or an object that describes a tool. */
function isOfTool(holder: Node): boolean {
  if (holder.type === "Property") return describesTool(holder.parent);
  const owner = holder.type.endsWith("Definition") ? holder.parent.parent : undefined;
  if (!owner || !isClass(owner)) return false;
  const types = [owner.id, owner.superClass, ...(owner.implements ?? []).map(({ expression }) => expression)];
  return types.some((type) => type && TOOL_CLASS.test(nameOf(type) ?? ""));
}

const nameOfFunction = ({ parent, id }: FunctionNode): string | undefined =>
  id?.name ?? ("key" in parent ? keyName(parent.key) : "id" in parent && parent.id ? nameOf(parent.id) : "");

/** Whether a function is declared in one that makes tools, and is no private helper there. */
function isMadeAsTool(routine: FunctionNode, name: string): boolean {
  const maker = routine.parent.type === "BlockStatement" ? routine.parent.parent : undefined;
  return (
    maker !== undefined && isFunction(maker) && !name.startsWith("_") && MAKES_TOOLS.test(nameOfFunction(maker) ?? "")
  );
}

/** Who receives what a function returns, where its name tells. */
export function receiverOfResult(routine: FunctionNode): string | undefined {
  const { parent, params } = routine;
  const name = nameOfFunction(routine);
  if (!name) return undefined;
  if (isMadeAsTool(routine, name)) return TOOL_RESULT;
  // The components of a terminal's interface give their lines for a width.
  if (name === "render" && params[0] && /width/i.test(nameOf(params[0]) ?? "")) return SCREEN_ELEMENT;
  return TOOL_BODY.has(name) && isOfTool(parent) ? TOOL_RESULT : NAMED_RESULTS.find((row) => row.name.test(name))?.by;
}
