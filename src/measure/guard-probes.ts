// A guard shows a size and whether it was over the limit. What became of the excess it does not show.
import { mentionsOf, resolved } from "../syntax/aliases.js";
import type { Node } from "../syntax/nodes.js";
import { writeTo } from "../syntax/scopes.js";
import { calleeName, closest, contains, inner, isFunction, isLoop, methodCallOn, nameOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { COUNTABLE_UNITS, unitHint, valueAt } from "./cut-probes.js";
import { inequalityOf, largestThatFits, lengthOwner } from "./gates.js";
import { leaveAlone, nodeAt, type Probe } from "./probe.js";
import { repeat } from "./repeat.js";
import type { Target } from "./targets.js";

const GROWS_OR_SHRINKS = new Set(["push", "unshift", "add", "set", "shift", "pop", "delete"]);

function isAccumulator(tree: Tree, holder: Node): boolean {
  return mentionsOf(tree, holder, tree.program).some((mention) => {
    const call = methodCallOn(mention);
    const write = writeTo(mention);
    const isAddedTo = write?.type === "AssignmentExpression" && write.operator === "+=";
    return isAddedTo || (call !== undefined && GROWS_OR_SHRINKS.has(calleeName(call)));
  });
}

/** What has this size: the `x` of `x.length`, `x.size` and `Buffer.byteLength(x)`. */
function holderOf(size: Node): Node | undefined {
  if (size.type === "CallExpression") return calleeName(size) === "byteLength" ? size.arguments[0] : undefined;
  return size.type === "MemberExpression" && /^(length|size|byteLength)$/.test(nameOf(size) ?? "")
    ? size.object
    : undefined;
}

export function guardProbes(tree: Tree, comparison: Node, target: Target): Probe[] {
  const { cap, use } = target;
  if (!COUNTABLE_UNITS.has(use.unit)) leaveAlone("unit");
  if (comparison.type !== "BinaryExpression") return leaveAlone("shape");
  const limit = nodeAt(tree, use.limitRange);
  const excess = [true, false]
    .map((outcome) => inequalityOf(comparison, outcome))
    .find((inequality) => inequality && contains(inequality.smaller, limit));
  if (!excess) return leaveAlone("running");

  const routine = closest(comparison, isFunction);
  const isCutNearby = cap.uses.some(
    (other) =>
      other.file === use.file &&
      /^(slice|splice|length|split|helper)$/.test(other.operation) &&
      closest(nodeAt(tree, other.range), isFunction) === routine,
  );
  if (isCutNearby) leaveAlone("besideCut");

  const holder = holderOf(resolved(tree, excess.larger));
  const loop = closest(comparison, isLoop);
  const isLoopTest = loop !== undefined && !contains(loop.body, comparison);
  if (!holder || isLoopTest || isAccumulator(tree, holder)) leaveAlone("running");

  const owner = lengthOwner(inner(excess.larger));
  const over = largestThatFits(excess, repeat(tree, excess.smaller, comparison, false));
  const fields = { value: valueAt(tree, target, comparison, false), unit: owner ? unitHint(target) : use.unit, over };
  return [{ subject: owner ?? excess.larger, fields }];
}
