// Who receives a value: a model, a log, a person or a store.
import { costliestAxis } from "../caps/hits.js";
import type { Axis } from "../caps/model.js";
import { endsInWord, hasWord, wordSet } from "../caps/words.js";
import { routineAround } from "../syntax/aliases.js";
import type { Call, Node } from "../syntax/nodes.js";
import {
  calleeName,
  callOf,
  chainNames,
  isCall,
  isFunction,
  keyName,
  nameOf,
  propertiesOf,
  stringValue,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { journeyOf, type Stop } from "./journey.js";
import { functionName } from "./keys.js";

const PROMPT_NAME = wordSet("prompt prompts instruction instructions");
const BUILDS = /^_?(build|make|create|compose|assemble|generate|render|get|to|system|user|prompt)/i;
const MODEL_FIELD = /^(llmContent|system|systemMessage|userMessage|tool_?result|functionResponse)$/i;
const MODEL_CLIENTS = wordSet("llm openai anthropic ollama gemini completions");
const MODEL_CALL = /^((generate|stream)(Text|Object|Content\w*|Json)|(Human|System|Tool|AI)Message)$/;

const RECORDERS = wordSet("logger logging log logs debug telemetry tracer trace span metrics sentry audit analytics");
const STORES = wordSet("db database storage store redis prisma repository collection kv cursor");
const STORING_METHOD = /^(set|put|add|create|update|upsert|run|exec|query|write|append|record)/;
const STORING_CALL =
  /^(writeFile|appendFile|writeJson|outputFile|write_text|write_bytes|setItem|insert(One|Many)?$|upsert|save|persist)/;
const SCREENS = wordSet("stdout stderr ui toast spinner window click");
const SHOWING_CALL = /^(print|echo$|alert$|notify$|show[A-Z_]|display[A-Z_]|setStatus|setTitle)/;
const SHOWN_FIELD = /^(display|textContent|innerText|innerHTML|tooltip)$|Display$/;

function axisOfCall(call: Call): Axis | null {
  const chain = chainNames(call.callee);
  const method = calleeName(call);
  const owners = chain.slice(0, -1);
  if (chain[0] === "console") return /^(log|info|table|print)$/.test(method) ? "output" : "record";
  if (chain.some((name) => endsInWord(name, RECORDERS)) || /^(log|trace|debug)[A-Z_]/.test(method)) return "record";
  if (MODEL_CALL.test(method) || chain.some((name) => hasWord(name, MODEL_CLIENTS))) return "prompt";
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

/** Where a function's result goes, by its name or by its callers in this file. */
function axisOfResult(tree: Tree, routine: Node, seen: Set<Node>): Axis | null {
  if (!isFunction(routine) || seen.has(routine)) return null;
  seen.add(routine);
  const name = functionName(routine);
  if (name === undefined) return null;
  if ((endsInWord(name, PROMPT_NAME) && BUILDS.test(name)) || /for_?(llm|model)$/i.test(name)) return "prompt";
  if (/for_?(log|logs|logging|telemetry)$/i.test(name)) return "record";
  if (/for_?(display|terminal|user)$/i.test(name)) return "output";
  const mentions = [...(tree.identifiers.get(name) ?? []), ...(tree.members.get(name) ?? [])];
  const calls = mentions.flatMap((mention) => callOf(mention) ?? []);
  const axes = new Set(calls.map((call) => axisOf(tree, journeyOf(tree, call), seen)));
  axes.delete(null);
  // A helper that serves several receivers has no axis of its own.
  return axes.size === 1 ? ([...axes][0] ?? null) : null;
}

export function axisOf(tree: Tree, journey: readonly Stop[], seen = new Set<Node>()): Axis | null {
  const axes = journey.map(axisAt);
  // A field called `prompt` in a log line is a record all the same.
  const byCall = costliestAxis(axes.filter((_, at) => isCall(journey[at]?.node.parent ?? tree.program)));
  const direct =
    byCall === "record" && journey.filter(({ node }) => node.parent.type === "VariableDeclarator").length === 0
      ? byCall
      : costliestAxis(axes);
  if (direct) return direct;
  const returned = journey.find(({ node }) => node.parent.type === "ReturnStatement" || isFunction(node.parent));
  return returned ? axisOfResult(tree, routineAround(tree, returned.node), seen) : null;
}
