// Who receives a value: a model, a log, a person or a store.
import { costliestAxis } from "../caps/hits.js";
import type { Axis } from "../caps/model.js";
import { camelName, endsInWord, hasWord, wordSet } from "../caps/words.js";

import { fileMemo } from "../syntax/memos.js";
import type { Call, FunctionNode, Node } from "../syntax/nodes.js";
import {
  calleeName,
  callOf,
  chainNames,
  closest,
  isCall,
  isClass,
  isFunction,
  keyName,
  nameOf,
  outer,
  propertiesOf,
  stringValue,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { isCarrying, journeyOf, type Stop } from "./journey.js";
import { functionName } from "./keys.js";

const PROMPT_NAME = wordSet("prompt prompts instruction instructions");
const BUILDS = /^_?(build|make|create|compose|assemble|generate|render|get|to|system|user|prompt)/i;
const TOOL = wordSet("tool");
const MODEL_FIELD = /^(llmContent|system|systemMessage|userMessage|tool_?result|functionResponse)$/i;
const MODEL_CLIENTS = wordSet("llm openai anthropic ollama gemini completions");
const MODEL_CALL = /^((generate|stream)(Text|Object|Content\w*|Json)|(Human|System|Tool|AI)Message|(text|tool)Result)$/;

const RECORDERS = wordSet("logger logging log logs debug telemetry tracer trace span metrics sentry audit analytics");
const STORES = wordSet("db database storage store redis prisma repository collection kv cursor");
const STORING_METHOD = /^(set|put|add|create|update|upsert|run|exec|query|write|append|record)/;
const STORING_CALL =
  /^(writeFile|appendFile|writeJson|outputFile|writeText|writeBytes|setItem|insert(One|Many)?$|upsert|save|persist)/;
const SCREENS = wordSet("stdout stderr ui toast spinner window click chalk pc picocolors kleur colors theme");
const SHOWING_CALL = /^(print|echo$|alert$|notify$|show[A-Z_]|display[A-Z_]|setStatus|setTitle)|ToWidth$/;
const SHOWN_FIELD = /^(display|textContent|innerText|innerHTML|tooltip)$|Display$/;

function axisOfCall(call: Call): Axis | null {
  const chain = chainNames(call.callee);
  const method = camelName(calleeName(call));
  const owners = chain.slice(0, -1);
  if (chain[0] === "console") return /^(log|info|table|print)$/.test(method) ? "output" : "record";
  if (chain.some((name) => endsInWord(name, RECORDERS)) || /^(log|trace|debug)[A-Z_]/.test(method)) return "record";
  if (MODEL_CALL.test(method) || chain.some((name) => hasWord(name, MODEL_CLIENTS))) return "prompt";
  if (/^(render|format|build|compile)/.test(method) && chain.some((name) => endsInWord(name, PROMPT_NAME)))
    return "prompt";
  if (STORING_CALL.test(method)) return "store";
  if (STORING_METHOD.test(method) && owners.some((name) => endsInWord(name, STORES))) return "store";
  if (SHOWING_CALL.test(method) || owners.some((name) => endsInWord(name, SCREENS))) return "output";
  return /(Error|Exception)$/.test(method) && call.type === "NewExpression" ? "output" : null;
}

function axisOfField(name: string | undefined, object?: Node): Axis | null {
  if (name === undefined) return null;
  if (endsInWord(name, PROMPT_NAME) || MODEL_FIELD.test(name)) return "prompt";
  if (SHOWN_FIELD.test(name)) return "output";
  if (!object || !/^(content|parts|text)$/.test(name)) return null;
  const siblings = propertiesOf(object);
  return siblings.has("role") || /^(text|tool_result)$/.test(stringValue(siblings.get("type")) ?? "") ? "prompt" : null;
}

function axisAt({ node }: Stop): Axis | null {
  const { parent } = node;
  if (isCall(parent)) return parent.callee === node ? null : axisOfCall(parent);
  switch (parent.type) {
    case "JSXExpressionContainer":
      return "output";
    case "Property":
      return axisOfField(keyName(parent.key), parent.parent);
    case "VariableDeclarator":
      return axisOfField(nameOf(parent.id));
    case "AssignmentExpression":
      return parent.right === node ? axisOfField(nameOf(parent.left)) : null;
    default:
      return null;
  }
}

/** Whether a function is the body of a tool, whose result goes back to the model. */
function runsTool(routine: FunctionNode, name: string): boolean {
  const { parent } = outer(routine);
  if (isCall(parent)) return /^(register|define|create|add)?_?tool$/i.test(calleeName(parent));
  if (!/^_?(execute|handler|run|call|func|invoke)$/.test(name)) return false;
  const owner = closest(routine, isClass);
  if (parent.type !== "Property")
    return [owner?.id, owner?.superClass].some((type) => type && hasWord(nameOf(type), TOOL));
  const siblings = propertiesOf(parent.parent);
  return (
    siblings.has("description") && ["parameters", "inputSchema", "schema", "args"].some((key) => siblings.has(key))
  );
}

function axisOfRoutine(routine: FunctionNode): Axis | null {
  const name = functionName(routine) ?? "";
  if ((endsInWord(name, PROMPT_NAME) && BUILDS.test(name)) || /for_?(llm|model)$/i.test(name)) return "prompt";
  if (/for_?(log|logs|logging|telemetry)$/i.test(name)) return "record";
  if (/for_?(display|terminal|user)$/i.test(name)) return "output";
  return runsTool(routine, name) ? "prompt" : null;
}

/** The functions that return the value. */
function returnsOf(journey: readonly Stop[]): FunctionNode[] {
  const returned = journey.filter(({ node: { parent } }) => parent.type === "ReturnStatement" || isFunction(parent));
  return [...new Set(returned.flatMap(({ node }) => closest(node, isFunction) ?? []))];
}

function callsOf(tree: Tree, routine: FunctionNode): Call[] {
  const name = functionName(routine) ?? "";
  const isMethod = "key" in outer(routine).parent;
  return ((isMethod ? tree.members : tree.identifiers).get(name) ?? []).flatMap(
    (mention: Node) => callOf(mention) ?? [],
  );
}

/** A helper that serves several receivers has no axis of its own. */
function agreed(axes: readonly (Axis | null)[]): Axis | null {
  const known = new Set(axes.filter((axis) => axis !== null));
  return known.size === 1 ? ([...known][0] ?? null) : null;
}

const MAX_AXIS_HOPS = 8;

const resultAxes = fileMemo<Node, Axis | null>();

/** Where the result of a call goes. Each call is followed once, which also ends recursion. */
function axisOfCallResult(tree: Tree, call: Call, hops: number): Axis | null {
  if (hops > MAX_AXIS_HOPS) return null;
  if (!resultAxes().has(call))
    resultAxes()
      .set(call, null)
      .set(call, axisOf(tree, journeyOf(tree, call), hops));
  return resultAxes().get(call) ?? null;
}

export function axisOf(tree: Tree, journey: readonly Stop[], hops = 0): Axis | null {
  const takers = journey.map(({ node }) => node.parent).filter(isCall);
  const returns = returnsOf(journey);
  const isLogged = takers.some((call) => axisOfCall(call) === "record");
  // A field called `prompt` in a log line is a record all the same.
  if (isLogged && journey.every(({ node }) => node.parent.type !== "VariableDeclarator")) return "record";
  const direct = costliestAxis(journey.map(axisAt));
  // A value that is logged on its way elsewhere is not made for the log.
  const goesOn = returns.length > 0 || takers.some((call) => axisOfCall(call) === null && !isCarrying(call));
  if (direct && (direct !== "record" || !goesOn)) return direct;
  // What a call makes of a text and then gives to a model mostly holds that text, as with `withHeader(body)`.
  if (takers.some((call) => axisOfCallResult(tree, call, hops + 1) === "prompt")) return "prompt";
  const callers = returns.flatMap((routine) => callsOf(tree, routine));
  return agreed(returns.map(axisOfRoutine)) ?? agreed(callers.map((call) => axisOfCallResult(tree, call, hops + 1)));
}
