// What arithmetic and the calls that round, clamp or read a setting do to a limit.
import { PASSING_CALLS, SIZED_COLUMNS } from "../../knowledge/limit-apis.js";
import { claimOf, deniesBound, namesShare } from "../../knowledge/vocabulary.js";
import type { Call, Node, NodeOf } from "../../syntax/nodes.js";
import { calleeName, chainNames, inner, nameOf, receiverOf, stringValue } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { sizeAtRunTime } from "../matchers/shares.js";
import { sizeIn } from "../matchers/sizes.js";
import type { Trail } from "./trail.js";
import { literalValue } from "./values.js";

const derived = (trail: Trail): Trail | undefined =>
  trail.isLiteral && !claimOf(trail.name) ? undefined : { ...trail, derived: trail.derived || true };

/** The trail after `operation`, one of whose operands carries the number. */
export function afterArithmetic(
  tree: Tree,
  operation: NodeOf<"BinaryExpression">,
  operand: Node,
  trail: Trail,
): Trail | undefined {
  const isLeft = operation.left === operand;
  const other = inner(isLeft ? operation.right : operation.left);
  const isOtherBound = claimOf(nameOf(other) ?? "") !== null;
  switch (operation.operator) {
    case "-":
      if (isLeft) return trail;
      return trail.form === "amount" && !isOtherBound && sizeIn(tree, other) ? { ...trail, form: "excess" } : undefined;
    case "+":
      if (stringValue(other) !== undefined || other.type === "TemplateLiteral") return undefined;
      // Code asks for one more than its limit to learn whether there is more, and cuts elsewhere.
      if (literalValue(other) === 1 && !trail.isLiteral && claimOf(trail.name) === "sure") return derived(trail);
      if (literalValue(other) !== undefined) return trail;
      if (trail.form !== "amount" || isOtherBound) return derived(trail);
      // In `start + count` the count comes last, unless its name says otherwise.
      return isLeft && claimOf(trail.name) === null ? undefined : { ...trail, form: "end" };
    case "*": {
      const size = trail.isLiteral ? undefined : sizeAtRunTime(tree, other);
      return size === "window" || (size && namesShare(trail.name)) ? { ...trail, derived: "share" } : derived(trail);
    }
    case "/":
    case "//":
    case "<<":
    case ">>":
      return isLeft ? derived(trail) : undefined;
    default:
      return undefined;
  }
}

const LOWER_END = /^(lo|low|lower|lowest)(bound)?$/i;
const READS_SETTING = /env|setting|config|^get$|^get_?(option|param|prop|value|flag)/i;
const READS_NUMBER =
  /^(get|parse|read|resolve|to|as|coerce)\w*(Int|Integer|Number|_int|_number)(Or\w*|Param|Option|Arg)?$/;

/** The name of the setting that a call reads, where this argument is its fallback, as in `envInt("MAX_ROWS", 50)`. */
export function settingRead(call: Call, argument: Node): string | undefined {
  const index = call.arguments.indexOf(argument);
  const method = calleeName(call);
  if (method === "default") return "";
  const source = call.arguments[index - 1];
  if (!source || method === "parseInt") return undefined;
  if (/^(option|requiredOption)$/.test(method)) return /--([\w-]+)/.exec(stringValue(call.arguments[0]) ?? "")?.[1];
  const text = stringValue(source);
  if (text === undefined) {
    const isOfSetting = READS_NUMBER.test(method) || chainNames(source).includes("env");
    return index === 1 && isOfSetting ? (nameOf(source) ?? "") : undefined;
  }
  const isReader = (READS_SETTING.test(method) || READS_NUMBER.test(method)) && !/^(set|put|update|write)/.test(method);
  return isReader && /^[\w.-]+$/.test(text) ? text : undefined;
}

export function isPassingCall(call: Call, argument: Node): boolean {
  const method = calleeName(call);
  if (call.type === "NewExpression" && SIZED_COLUMNS.has(method)) return false;
  return PASSING_CALLS.has(method) && (call.arguments[0] === argument || method === "assign");
}

export function isMathCall(call: Call, method: "min" | "max"): boolean {
  const receiver = receiverOf(call);
  return calleeName(call) === method && (!receiver || nameOf(receiver) === "Math");
}

/** Whether a call gives back this argument, at most rounded or made smaller. */
export function givesBack(call: Call, argument: Node, trail: Trail): boolean {
  if (isPassingCall(call, argument) || isMathCall(call, "min")) return true;
  if (isMathCall(call, "max")) {
    const isBare = nameOf(argument) !== undefined && call.arguments.every((other) => literalValue(other) === undefined);
    const isFloor =
      deniesBound(trail.name) ||
      LOWER_END.test(trail.name) ||
      (isBare && call.arguments[0] === argument && !claimOf(trail.name));
    return !isFloor && literalValue(argument) === undefined;
  }
  if (calleeName(call) === "clamp" && call.arguments.length === 3) return call.arguments[1] !== argument;
  return settingRead(call, argument) !== undefined;
}
