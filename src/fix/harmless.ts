import { wordSet } from "../model/words.js";
import { descendants } from "../syntax/children.js";
import type { Call, Node } from "../syntax/nodes.js";
import { calleeName, inner, isCall, receiverOf } from "../syntax/shapes.js";

/** Built-in methods that only read. */
const READING_METHODS = wordSet(`
  trim trimEnd trimStart slice substring substr split join toString toLowerCase toUpperCase toLocaleString includes
  startsWith endsWith indexOf lastIndexOf replace replaceAll byteLength stringify keys values entries isArray
  isFinite isInteger min max floor ceil round trunc abs toFixed toISOString`);
const READING_FUNCTIONS = wordSet("String Number Boolean parseInt parseFloat");
const EFFECTS = /^(Assignment|Update|Await|Yield|TaggedTemplate|Import)Expression$/;

export function onlyReads(call: Call): boolean {
  return (receiverOf(call) ? READING_METHODS : READING_FUNCTIONS).has(calleeName(call));
}

function hasEffect(node: Node): boolean {
  if (node.type === "UnaryExpression") return node.operator === "delete";
  if (!isCall(node)) return "acts" in node || EFFECTS.test(node.type);
  const isSentinel = inner(node) !== node;
  return !isSentinel && !onlyReads(node);
}

/** Whether it makes no difference how often this expression is evaluated, even never. */
export function isHarmless(expression: Node): boolean {
  return !descendants(expression).some(hasEffect);
}
