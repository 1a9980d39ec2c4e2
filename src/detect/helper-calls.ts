// What a call shows of its helper, whatever that helper does inside.
import { mentionsOf } from "../syntax/aliases.js";
import type { Call } from "../syntax/nodes.js";
import { calleeName, nameOf, numberValue, parentOf, statementsAfter, statementsOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { refuses } from "./branches.js";

const MAKES_ID = /^_?(random|generate|gen|create|make|new)\w*(id|secret|token|nonce|password)$|random_?(string|hex)$/i;

/** Whether a number is the width of a field, as in `readText(header, 345, 155)`, or of an ID to make. */
export function takesWidth(call: Call): boolean {
  const [first, place, width] = call.arguments;
  if (!place) return first !== undefined && MAKES_ID.test(calleeName(call));
  const isRecord = first !== undefined && /header|block/i.test(nameOf(first) ?? "");
  return isRecord && numberValue(place) !== undefined && numberValue(width) !== undefined;
}

/** Whether the statement after a call refuses to go on without its result. */
export function insistsOnResult(tree: Tree, call: Call): boolean {
  const holder = parentOf(call);
  const [result, statement] = holder.type === "VariableDeclarator" ? [holder.id, holder.parent] : [];
  const [next] = statement ? statementsAfter(statement) : [];
  if (!result || next?.type !== "IfStatement") return false;
  return mentionsOf(tree, result, next.test).length > 0 && refuses(statementsOf(next.consequent));
}
