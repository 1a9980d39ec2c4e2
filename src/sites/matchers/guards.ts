// A comparison as a sink: a size is held against the limit, and something happens to the excess.
import { LEAST_LIMIT } from "../../follow/limits/hits.js";
import { unitOfName } from "../../knowledge/vocabulary.js";
import type { Overflow, Unit } from "../../model/cap.js";
import type { Sink } from "../../model/facts.js";
import { mentionsOf, resolved, routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Comparison, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  inner,
  isCall,
  isLoop,
  localAncestors,
  memberOn,
  nameOf,
  numberValue,
  outer,
  rangeOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { nameOfRoutineAround } from "../keys.js";
import { decisionsOn, isOrdering, type Decision } from "../overflow/decisions.js";
import { isSavedWhole } from "../overflow/hazards.js";
import { outcomeOf, UNKNOWN, type Outcome } from "../overflow/outcomes.js";
import { withResultNotices } from "../overflow/result-notices.js";
import { endsRange, secondLook, type Guard } from "../overflow/silent-guards.js";
import { sinkAt } from "../sink.js";
import type { Form } from "./cut-shapes.js";
import { WIDEST } from "./look-alikes.js";
import { grows, isInBackwardLoop, leavesLoop } from "./loops.js";
import { isCountedUp, isIndex, sizeIn, type Size } from "./sizes.js";
import { ownName, rootName } from "./subjects.js";
import { holdsTimes, unitOfSubject } from "./units.js";

/** A few parts of a split, or a few arguments, are a matter of syntax. */
const ARITY_SUBJECT = /^(parts|args|argv|arguments|segments|positionals|params|match|fields|tokens|split)$/;
const SIZE_OF_FILE = /(file|total|upload|image|body|content|^st)_?size$/i;
const MOST_TELLING: readonly Overflow[] = ["refused", "counted", "marked", "parts", "silent", "unknown"];
const MIRRORED: Readonly<Record<string, string>> = { ">": "<", ">=": "<=", "<": ">", "<=": ">=" };

/** Whether a function calls itself with one less of this parameter, as in `walk(child, depth - 1)`. */
function isHandedDown(tree: Tree, limit: Node): boolean {
  const binding = tree.bindingOf(limit);
  return (binding?.isParameter ? binding.references : []).some(({ parent }) => {
    const isOneLess = parent.type === "BinaryExpression" && parent.operator === "-" && numberValue(parent.right) === 1;
    const call = isOneLess ? localAncestors(parent).find(isCall) : undefined;
    return call !== undefined && calleeName(call) === nameOfRoutineAround(limit);
  });
}

/** What a limit is taken from, in `size - limit` or a variable that holds it. */
function sizeReducedIn(tree: Tree, excess: Node): Size | undefined {
  const value = resolved(tree, excess);
  return value.type === "BinaryExpression" ? sizeIn(tree, value.left) : undefined;
}

/** Whether the test is true once a limit is spent: `left < 0`, or `size - limit > 0`. */
function readSpending(tree: Tree, limit: Node, operator: string, form: Form): boolean | undefined {
  if (form === "excess") return operator.startsWith(">");
  const isRemainder =
    limit.type === "BinaryExpression" || /remain|left|room/i.test(nameOf(limit) ?? "") || isHandedDown(tree, limit);
  return isRemainder ? !/^[>!]/.test(operator) : undefined;
}

function sizeHeldAgainst(tree: Tree, other: Node): Size | undefined {
  const counter = other.type === "BinaryExpression" && other.operator === "+" ? inner(other.left) : other;
  return (
    sizeIn(tree, other) ??
    (isCountedUp(tree, counter) || isIndex(tree, counter)
      ? { subject: counter, isCounter: true, unit: null }
      : undefined)
  );
}

function unitOfSize(tree: Tree, size: Size | undefined, measure: string): Unit {
  if (!size) return "other";
  if (!size.isCounter && holdsTimes(tree, size.subject)) return "attempts";
  // Text has no `size`: it is that of a collection, or else of a file.
  if (measure === "size" && !size.isCounter) return unitOfSubject(tree, size.subject) === "items" ? "items" : "bytes";
  if (size.isCounter && SIZE_OF_FILE.test(nameOf(size.subject) ?? "")) return size.unit ?? "bytes";
  return (
    size.unit ??
    (size.isCounter ? (unitOfName(nameOf(size.subject) ?? "") ?? "items") : unitOfSubject(tree, size.subject))
  );
}

function mostTelling(outcomes: Outcome[]): Outcome {
  const rank = ({ proves, overflow }: Outcome): number =>
    (proves === "nothing" ? MOST_TELLING.length : 0) + MOST_TELLING.indexOf(overflow);
  return outcomes.sort((a, b) => rank(a) - rank(b))[0] ?? UNKNOWN;
}

/** The least number that makes this guard a limit. Smaller ones check a shape. */
function leastLimit(
  tree: Tree,
  { test, size }: Pick<Guard, "test" | "size">,
  unit: Unit,
  { keeps, provesFrom = 0, overflow }: Outcome,
): number {
  const measured = size && !size.isCounter ? size.subject : undefined;
  if (measured && unit === "chars" && overflow === "silent" && keeps === undefined)
    return Math.max(provesFrom, WIDEST.tag + 1);
  if (overflow === "unknown" && endsRange(tree, { test, size })) return WIDEST.tag + 1;
  const isInLoop = localAncestors(test).some(isLoop);
  if (measured && !isInLoop && ARITY_SUBJECT.test(ownName(measured) ?? "")) return WIDEST.tag + 1;
  return Math.max(provesFrom, isInLoop && (keeps !== undefined || !measured) ? LEAST_LIMIT : WIDEST.pair + 1);
}

/** In `header.length >= 4 && header[3] === 0`, or before a read of `path[path.length - 3]`, the number is a minimum. */
function isMinimum(tree: Tree, { node, trueWhenOver }: Decision, subject: Node, limit: Node): boolean {
  const least = numberValue(inner(limit));
  if (least === undefined || !trueWhenOver) return false;
  const places = mentionsOf(tree, subject, node).flatMap((mention) => memberOn(mention)?.property ?? []);
  return descendants(places).some((part) => [least, least - 1].includes(numberValue(part) ?? NaN));
}

interface Reading {
  /** What the limit is held against. */
  other: Node;
  size: Size | undefined;
  isSpending: boolean;
  trueWhenOver: boolean;
}

/** Whether a comparison can be a guard, which is quick to see. A `limit` whose name claims a bound may be held against anything. */
export function readGuard(
  tree: Tree,
  test: Comparison,
  limit: Node,
  form: Form,
  isClaimed: boolean,
): Reading | undefined {
  const isLeft = test.left === limit;
  const other = inner(isLeft ? test.right : test.left);
  const limitFirst = isLeft ? test.operator : (MIRRORED[test.operator] ?? test.operator);
  const isSpending = numberValue(other) === 0;
  if (form === "end" || (!isSpending && (other.type === "Literal" || form === "excess"))) return undefined;

  const size = !isSpending ? sizeHeldAgainst(tree, other) : form === "excess" ? sizeReducedIn(tree, limit) : undefined;
  if ((!isOrdering(test) || !isClaimed) && !isSpending && !size) return undefined;
  const trueWhenOver = isSpending ? readSpending(tree, inner(limit), limitFirst, form) : !/^[>!]/.test(limitFirst);
  return trueWhenOver === undefined ? undefined : { other, size, isSpending, trueWhenOver };
}

/** `limit` is the operand that carries the number. */
export function guardSink(tree: Tree, test: Comparison, limit: Node, form: Form, isClaimed: boolean): Sink | undefined {
  const reading = readGuard(tree, test, limit, form, isClaimed);
  if (!reading) return undefined;
  const { other, size, isSpending, trueWhenOver } = reading;
  const isEquality = !isOrdering(test);
  const decisions = decisionsOn(tree, test, trueWhenOver);
  const isPair = (numberValue(inner(limit)) ?? Infinity) <= WIDEST.pair;
  const endsGathering = isEquality && !isPair && size !== undefined && grows(tree, size) && decisions.some(leavesLoop);
  if (isEquality && !endsGathering && inner(limit).type === "Literal") return undefined;
  const found = mostTelling(decisions.map((decision) => outcomeOf(tree, decision, size, test)));
  const compared = size?.subject ?? other;
  const outcome =
    found.overflow === "silent" ? secondLook(tree, { test, limit, compared, size, decisions }, found) : found;
  const root = rootName(isSpending ? limit : (size?.subject ?? other)) ?? "value";
  const measured = size && !size.isCounter ? size.subject : undefined;
  const kept = outcome.overflow === "refused" ? undefined : measured;
  const proves =
    (size ?? isSpending) &&
    (!isEquality || (endsGathering && outcome.keeps === "head")) &&
    !(measured && decisions.some((decision) => isMinimum(tree, decision, measured, limit))) &&
    outcome.proves !== "nothing";
  const measure = /^(size|byteLength)$/.exec(nameOf(other) ?? "")?.[0] ?? "length";
  const unit = unitOfSize(tree, size, measure);
  const sink = sinkAt(tree, test, limit, {
    operation: "guard",
    kind: "guard",
    subject: root,
    label: `${root}.${measured && !isSpending ? measure : "count"}`,
    subjectRange: measured ? rangeOf(outer(measured)) : null,
    unit,
    overflow: outcome.overflow,
    rule: outcome.rule,
    keeps:
      outcome.keeps === "head" && outcome.servesCutAt === undefined && isInBackwardLoop(test)
        ? "tail"
        : (outcome.keeps ?? null),
    saved: kept !== undefined && isSavedWhole(tree, kept, routineAround(tree, test)),
    provesFrom: proves ? leastLimit(tree, { test, size }, unit, outcome) : null,
    provesNamedOnly: outcome.proves === "name",
    servesCutAt: outcome.servesCutAt ?? null,
    isLookAlike: outcome.overflow === "parts",
    isSecondary: (!size || outcome.isGuess === true) && /^(silent|marked)$/.test(outcome.overflow),
  });
  return withResultNotices(tree, test, sink);
}
