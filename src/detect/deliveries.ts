// Whether what a cut keeps ever reaches a reader, or is only tested, counted or looked up.
import { camelName, wordSet } from "../caps/words.js";
import { mentionsOf, routineAround } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Call, Node } from "../syntax/nodes.js";
import { writeTo } from "../syntax/scopes.js";
import {
  calleeName,
  callOf,
  closest,
  contains,
  inner,
  isCall,
  isFunction,
  nameOf,
  numberValue,
  outer,
  parentOf,
  receiverOf,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { isCarrying, isCollecting, isJudging } from "./journey.js";
import { functionName } from "./keys.js";
import { isReport } from "./logs.js";
import { sizeReadOf } from "./sizes.js";

/** The expressions that carry content on. Undefined where it leaves the function, or goes to code that may show it. */
type Carriers = readonly Node[] | undefined;

/** The name of a function that answers a question about its input, and gives none of it back. */
const ANSWERS =
  /^(is|has|looks|contains|sniff|count|hash|score)([A-Z]|$)|^(detect|guess)\w*(Encoding|Charset|Mime|Binary|Type|Language|Format|Indent)|^detect$|^(calc|calculate|compute|estimate)\w*(Score|Tokens|Similarity|Ratio)$|(^k|K)ey$|(^f|F)ingerprint$|(Signature|Hash)$/;
const MAKES_ID = /^_?(generate|make|build|compute)\w*(Id|_id)$/;
const ASKING_FUNCTIONS = wordSet("any all sum len bool Boolean isinstance ord atob md5 sha1 sha256");
const ASKING_METHODS = wordSet(
  "findIndex findLastIndex lastIndexOf rfind index count search fullmatch compare charCodeAt",
);
const RESHAPING = wordSet("tuple zip Counter decode");
const PATTERN = /^re$|(^|_)(re|rx|pat|regex|pattern)$|[a-z](Re|Regex|Pattern)$/i;

export const namesAnswer = (name: string | undefined): boolean => ANSWERS.test(camelName(name?.replace("#", "") ?? ""));

/** The reads of a variable or a pattern of this function. */
function readsOf(tree: Tree, target: Node | null | undefined): Carriers {
  if (!target) return [];
  if (target.type.endsWith("Pattern")) {
    const reads = descendants(target).flatMap((part) => (part.type === "Identifier" ? [readsOf(tree, part)] : []));
    return reads.some(Boolean) ? reads.flatMap((some) => some ?? []) : undefined;
  }
  const id = tree.bindingOf(target)?.id;
  const routine = routineAround(tree, target);
  if (!id || routine.type === "Program" || !contains(routine, id)) return undefined;
  const reads = mentionsOf(tree, target, routine).filter((read) => !writeTo(read));
  return reads.length > 0 ? reads : undefined;
}

function intoList(tree: Tree, list: Node): Carriers {
  return tree.bindingOf(list)?.isParameter ? undefined : readsOf(tree, list);
}

function throughMethod(tree: Tree, call: Call): Carriers {
  const name = calleeName(call);
  if (isJudging(call) || isCollecting(call) || ASKING_METHODS.has(name) || /^(is[a-z]+|get[UI]i?nt\d+)$/.test(name))
    return [];
  const [callback, start] = call.arguments;
  if (name === "reduce" && numberValue(start) !== undefined) return [];
  if (!/^(map|flatMap|forEach)$/.test(name)) return [call];
  return callback && isFunction(callback) ? readsOf(tree, callback.params[0]) : undefined;
}

function throughArgument(tree: Tree, call: Call): Carriers {
  const name = calleeName(call);
  const receiver = receiverOf(call);
  if (isReport(call) || (parentOf(call).type === "ExpressionStatement" && !isCollecting(call))) return undefined;
  if (receiver && isCollecting(call)) return intoList(tree, receiver);
  const isPattern =
    receiver && (receiver.type === "Literal" ? "regex" in receiver : PATTERN.test(nameOf(receiver) ?? ""));
  if (isPattern && /^(search|match|fullmatch|exec)$/.test(name)) return [];
  if (outer(call).type === "AwaitExpression" && !/hash/i.test(name)) return undefined;
  if (isJudging(call) || ASKING_FUNCTIONS.has(name) || namesAnswer(name) || MAKES_ID.test(name)) return [];
  return isCarrying(call) || RESHAPING.has(name) ? [call] : undefined;
}

function throughReturn(node: Node): Carriers {
  const routine = closest(node, isFunction);
  const call = routine && parentOf(routine);
  if (!routine || !call) return undefined;
  if (!isCall(call)) return namesAnswer(functionName(routine)) ? [] : undefined;
  if (isJudging(call) || /^(filter|find|findIndex|sort)$/.test(calleeName(call))) return [];
  return /^(map|flatMap|useMemo)$/.test(calleeName(call)) ? [call] : undefined;
}

/** `new Map(rows.map((row) => [row.text.slice(0, 50), row]))` tells rows apart by their start. */
function isKeyOfEntry(node: Node): boolean {
  const { parent } = node;
  if (parent.type !== "ArrayExpression" || parent.elements.length !== 2 || parent.elements[0] !== node) return false;
  const [entries] = throughReturn(parent) ?? [];
  const taker = entries && parentOf(entries);
  return taker?.type === "NewExpression" && calleeName(taker) === "Map";
}

function carriersFrom(tree: Tree, node: Node): Carriers {
  const { parent } = node;
  if (sizeReadOf(node) || isKeyOfEntry(node)) return [];
  switch (parent.type) {
    case "MemberExpression": {
      if (writeTo(parent)) return undefined;
      const call = parent.object === node ? callOf(parent) : undefined;
      return call ? throughMethod(tree, call) : [parent];
    }
    case "CallExpression":
    case "NewExpression":
      return parent.callee === node ? undefined : throughArgument(tree, parent);
    case "BinaryExpression":
      return /^[+%/]$/.test(parent.operator) ? [parent] : [];
    case "ConditionalExpression":
      return parent.test === node ? [] : [parent];
    case "LogicalExpression":
      return parent.operator === "&&" && parent.left === node ? [] : [parent];
    case "TemplateLiteral":
    case "SpreadElement":
    case "ArrayExpression":
    case "ObjectExpression":
      return [parent];
    case "Property":
      return [parent.parent];
    case "VariableDeclarator":
      return readsOf(tree, parent.id);
    case "AssignmentExpression":
      return readsOf(tree, inner(parent.left));
    case "ForOfStatement":
      return readsOf(tree, parent.left.type === "VariableDeclaration" ? parent.left.declarations[0]?.id : parent.left);
    case "ReturnStatement":
    case "ArrowFunctionExpression":
      return throughReturn(node);
    case "UnaryExpression":
    case "IfStatement":
    case "WhileStatement":
    case "SwitchStatement":
      return [];
    default:
      return undefined;
  }
}

export function isDelivered(tree: Tree, kept: Node): boolean {
  const reached = new Set([outer(kept)]);
  for (const node of reached) {
    const carriers = carriersFrom(tree, node);
    if (!carriers) return true;
    for (const carrier of carriers) reached.add(outer(carrier));
  }
  return false;
}
