// A guard shows a size and whether it was over the limit. What became of the excess it does not show.
import { resolved } from "../syntax/aliases.js";
import type { Node } from "../syntax/nodes.js";
import { calleeName, closest, contains, isCall, isFunction, isLoop, localAncestors, nameOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { COUNTABLE_UNITS, unitHint, valueAt } from "./cut-probes.js";
import { isCutting } from "./excess.js";
import { type Inequality, inequalityOf, largestThatFits, lengthOwner } from "./gates.js";
import { leaveAlone, nodeAt, type Probe } from "./probe.js";
import { repeat } from "./repeat.js";
import type { Target } from "./targets.js";

/** `i < MAX` at the head of a loop. Its opposite, as in `while (log.length > MAX)`, drops the excess. */
function countsRounds(comparison: Node, { larger }: Inequality): boolean {
  const loop = localAncestors(comparison).find(isLoop);
  const holdsWhileOver = comparison.type === "BinaryExpression" && inequalityOf(comparison, true)?.larger === larger;
  return loop !== undefined && !contains(loop.body, comparison) && !holdsWhileOver;
}

/** A bare number does not show its unit at run time, so the source has to. */
function unitOfSize(tree: Tree, size: Node, { cap, use }: Target): string {
  const origin = size.type === "MemberExpression" && nameOf(size) === "size" ? resolved(tree, size.object) : undefined;
  const maker = origin && isCall(origin) ? calleeName(origin) : "";
  if (/^(Set|Map)$/.test(maker)) return "items";
  const isBytes = nameOf(isCall(size) ? size.callee : size) === "byteLength" || /^[lf]?stat(Sync)?$/.test(maker);
  if (isBytes) return "bytes";
  return COUNTABLE_UNITS.has(cap.unit) ? cap.unit : use.unit;
}

export function guardProbes(tree: Tree, comparison: Node, target: Target): Probe[] {
  const { cap, use } = target;
  if (comparison.type !== "BinaryExpression") return leaveAlone("shape");
  const limit = nodeAt(tree, use.limitRange);
  const excess = [true, false]
    .map((outcome) => inequalityOf(comparison, outcome))
    .find((inequality) => inequality && contains(inequality.smaller, limit));
  if (!excess || countsRounds(comparison, excess)) return leaveAlone("running");

  const routine = closest(comparison, isFunction);
  const isCutNearby = cap.uses.some(
    (other) =>
      other.file === use.file && isCutting(other) && closest(nodeAt(tree, other.range), isFunction) === routine,
  );
  if (isCutNearby) leaveAlone("besideCut");

  const size = resolved(tree, excess.larger);
  const owner = lengthOwner(size);
  const subject = owner ?? excess.larger;
  const isEarly = !contains(comparison, subject);
  const value = valueAt(tree, target, subject, isEarly);
  const over = largestThatFits(excess, repeat(tree, excess.smaller, subject, isEarly));
  return [{ subject, fields: { value, unit: owner ? unitHint(target) : unitOfSize(tree, size, target), over } }];
}
