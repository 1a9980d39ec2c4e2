// Cuts that no one is given in place of the whole: a sample to look at, or a key to look up.
import { camelName, endsInWord, wordSet } from "../../model/words.js";
import { routineAround } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  contains,
  isCall,
  methodCallOn,
  nameOf,
  outer,
  parentOf,
  receiverOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { nameOfRoutineAround } from "../keys.js";
import { isCollecting, isJudging, journeyOf } from "../overflow/journey.js";
import { isReport } from "../overflow/logs.js";
import { sizeReadOf } from "./sizes.js";
import { holderName } from "./subjects.js";

const KEYS = wordSet("key fingerprint signature hash");
/** The name of a function that answers a question about its input, and gives none of it back. */
const ANSWERS =
  /^(is|has|looks|contains|sniff|count|hash)([A-Z]|$)|^(detect|guess)\w*(Encoding|Charset|Mime|Binary|Type|Language|Format|Indent)|^detect$|^(calc|calculate|compute|estimate)\w*(Score|Tokens|Similarity|Ratio)$|(^k|K)ey$|(^f|F)ingerprint$|(Signature|Hash)$/;
const ASKING_FUNCTIONS = wordSet("any all sum len bool Boolean isinstance ord atob md5 sha1 sha256");
const ASKING_METHODS = wordSet(
  "findIndex findLastIndex lastIndexOf rfind index count search fullmatch compare charCodeAt",
);
const PATTERN = /^re$|(^|_)(re|rx|pat|regex|pattern)$|[a-z](Re|Regex|Pattern)$/i;

export const namesAnswer = (name: string | undefined): boolean => ANSWERS.test(camelName(name?.replace("#", "") ?? ""));

function asksAboutArgument(call: Call): boolean {
  const name = calleeName(call);
  const receiver = receiverOf(call);
  if (isReport(call) || (receiver && nameOf(receiver) === "Promise") || parentOf(call).type === "ExpressionStatement")
    return false;
  const isPattern = receiver && ("regex" in receiver || PATTERN.test(nameOf(receiver) ?? ""));
  if (isPattern && /^(search|match|fullmatch|exec)$/.test(name)) return true;
  if (outer(call).type === "AwaitExpression" && !/hash/i.test(name)) return false;
  return isJudging(call) || ASKING_FUNCTIONS.has(name) || namesAnswer(name);
}

/** Whether what takes this value only tests, counts or hashes it. */
function isInspected(node: Node): boolean {
  const { parent } = node;
  const method = methodCallOn(node);
  if (sizeReadOf(node)) return true;
  if (method)
    return (
      isJudging(method) ||
      isCollecting(method) ||
      ASKING_METHODS.has(calleeName(method)) ||
      /^(is[a-z]+|get[UI]i?nt\d+)$/.test(calleeName(method))
    );
  if (isCall(parent)) return asksAboutArgument(parent);
  if (parent.type === "BinaryExpression") return !/^[+%/]$/.test(parent.operator);
  if (parent.type === "LogicalExpression") return parent.operator === "&&" && parent.left === node;
  return "test" in parent
    ? parent.test === node
    : parent.type === "UnaryExpression" || parent.type === "SwitchStatement";
}

/** Whether a value is put into a field, a new object or a variable that outlives its function. */
function isStored(tree: Tree, { parent }: Node): boolean {
  const list = isCall(parent) && isCollecting(parent) ? receiverOf(parent) : undefined;
  const target = parent.type === "AssignmentExpression" ? parent.left : list;
  if (!target) return parent.type === "NewExpression";
  const binding = tree.bindingOf(target);
  return !binding || (target === list && binding.isParameter) || !contains(routineAround(tree, target), binding.id);
}

/** Whether a value leaves its function, or goes to code that may show it. */
export const isDelivered = (tree: Tree, kept: Node): boolean =>
  journeyOf(tree, kept, "kept", isInspected).some(
    ({ node, isLast }) => !isInspected(node) && (isLast || isStored(tree, node)),
  );

export function isOnlyInspected(tree: Tree, cut: Node): boolean {
  const routine = nameOfRoutineAround(cut);
  if (namesAnswer(routine) || endsInWord(routine, KEYS)) return true;
  const holder = journeyOf(tree, cut).find((stop) => holderName(stop.node) !== undefined && contains(stop.node, cut));
  if (holder?.node.parent.type === "VariableDeclarator" && endsInWord(holderName(holder.node), KEYS)) return true;
  return isCall(cut) && calleeName(cut) !== "splice" && !isDelivered(tree, cut);
}
