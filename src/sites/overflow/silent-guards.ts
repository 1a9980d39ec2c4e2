// A second look at a guard whose own branch says nothing: it may lose nothing, or be told of elsewhere.
import { countsEvents, namesSize, unitOfName } from "../../knowledge/vocabulary.js";
import { endsInWord, wordSet } from "../../model/words.js";
import { mentionsOf, perRegion, routineAround, signature } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import {
  calleeName,
  closest,
  isCall,
  isFunction,
  isLoop,
  localAncestors,
  nameOf,
  numberValue,
  operandsOf,
  parentOf,
  receiverOf,
  statementBefore,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { nameOfRoutineAround } from "../keys.js";
import { namesAnswer } from "../matchers/inspections.js";
import { WIDEST } from "../matchers/look-alikes.js";
import { gathersNothing, grows } from "../matchers/loops.js";
import { givesNextCursor } from "../matchers/paging.js";
import { countedBy, isCountedUp, sizeIn, type Size } from "../matchers/sizes.js";
import { holderName } from "../matchers/subjects.js";
import { removesItems, setsFlag } from "./branches.js";
import { noticeOfLimit } from "./captions.js";
import { exitOf, isOrdering, type Decision } from "./decisions.js";
import { isCollecting, journeyOf } from "./journey.js";
import { noticeOfSizes } from "./notices.js";
import { unknown, type Outcome } from "./outcomes.js";
import { isInSplitter, isUnfolded } from "./parts.js";
import { firstAnswer, type Rule } from "./rules.js";
import type { Notice } from "./signs.js";

export interface Guard {
  test: Node;
  limit: Node;
  /** What is held against the limit, or what that measures. */
  compared: Node;
  size: Size | undefined;
  decisions: readonly Decision[];
}

/** `loop` is the one that the guard ends, if it ends one. */
type Judged = Guard & Outcome & { tree: Tree; name: string; loop: Node | undefined };

const NO_CONTENT = wordSet("distance score ratio similarity cut boundary top left bottom");

/** In `n > 10 && n <= 100`, the numbers say what a thing looks like. */
export function endsRange(tree: Tree, { test, size }: Pick<Guard, "test" | "size">): boolean {
  const joint = parentOf(test);
  if (!size || !isOrdering(test) || joint.type !== "LogicalExpression") return false;
  const chain = localAncestors(test).findLast((above) => operandsOf(above, joint.operator).includes(test));
  return operandsOf(chain ?? joint, joint.operator).some((other) => {
    if (!isOrdering(other) || (numberValue(other.right) ?? 0) <= 1) return false;
    const subject = sizeIn(tree, other.left)?.subject;
    const isOpposite = other.operator[0] !== test.operator[0];
    return isOpposite && subject !== undefined && signature(tree, subject) === signature(tree, size.subject);
  });
}

const buildsResult = perRegion((_, routine) =>
  descendants(routine).some((node) => isCall(node) && (isCollecting(node) || /^(set|write)$/.test(calleeName(node)))),
);

/** Whether the guard bounds content: a length, a depth, what its limit is named for, or a count of what is gathered. */
function boundsContent({ tree, test, limit, name, size }: Judged): boolean {
  const limitName = nameOf(limit) ?? "";
  if (/depth|level/i.test(name + limitName) || /^(bytes|chars|lines|tokens)$/.test(unitOfName(limitName) ?? ""))
    return true;
  const literal = numberValue(limit);
  if (!size || ((literal ?? Infinity) <= WIDEST.pair && (size.isCounter || !grows(tree, size)))) return false;
  if (!size.isCounter) return true;
  if (namesAnswer(nameOfRoutineAround(test))) return false;
  const decision = localAncestors(test).find(({ type }) => type !== "LogicalExpression") ?? test;
  if (literal !== undefined && decision !== parentOf(test) && !isLoop(decision)) return false;
  const isRepeated = localAncestors(test).some(isLoop) || closest(test, isFunction) === undefined;
  return isRepeated || /size|bytes|page/i.test(name) || buildsResult(tree, routineAround(tree, test));
}

/** A plain no leaves the choice to the caller, and an argument that is handed back is whole. */
function returnsNoLess(tree: Tree, { node, over }: Decision): boolean {
  const exit = exitOf(over);
  const answer = exit?.type === "ReturnStatement" ? exit.argument : null;
  if (!answer || buildsResult(tree, routineAround(tree, node)) || isCall(parentOf(closest(node, isFunction) ?? node)))
    return false;
  return /^false$/i.test(tree.textOf(answer)) || tree.bindingOf(answer)?.isParameter === true;
}

/** Whether a total is counted up just before the test, and so goes on seeing what is not kept. */
function keepsTotal(tree: Tree, { node, over }: Decision): boolean {
  const before = node.type === "IfStatement" && !exitOf(over) ? statementBefore(node) : undefined;
  const total = before?.type === "ExpressionStatement" ? countedBy(before.expression) : undefined;
  return (
    total !== undefined && /total|\.\w*count$/i.test(tree.textOf(total)) && mentionsOf(tree, total, node).length === 0
  );
}

/** A guard in the callback of a `filter` cuts that list, as a slice would. */
function noticeOfFilter({ tree, test }: Judged): Notice {
  const site = parentOf(closest(test, isFunction) ?? test);
  const subject = isCall(site) && calleeName(site) === "filter" ? receiverOf(site) : undefined;
  return subject ? noticeOfSizes({ tree, site, subject, journey: journeyOf(tree, site) }) : "silent";
}

const NO_LOSSES: readonly Rule<Judged>[] = [
  ["no-content", ({ name }) => countsEvents(name) && "unknown"],
  ["rest-taken-up", ({ tree, test }) => isInSplitter(tree, test) && "parts"],
  ["folded", ({ test }) => isUnfolded(test) && "parts"],
  ["next-page", ({ tree, test, keeps }) => keeps === "head" && givesNextCursor(tree, test) && "parts"],
  ["no-content", ({ loop }) => loop && gathersNothing(loop) && "unknown"],
];

/** What tells of the drop apart from the branch that makes it, and then the doubts. */
const NOTICES: readonly Rule<Judged>[] = [
  ["count-told", ({ tree, decisions }) => decisions.some((one) => keepsTotal(tree, one)) && "counted"],
  ["sign-beside", ({ test }) => /^has_?more/i.test(holderName(test) ?? "") && "marked"],
  ["size-told", noticeOfFilter],
  ["limit-told", ({ tree, test, limit }) => noticeOfLimit(tree, test, limit)],
  ["other-branch", (guard) => (!boundsContent(guard) || endsRange(guard.tree, guard)) && "unknown"],
  ["other-branch", ({ tree, decisions }) => decisions.some((one) => returnsNoLess(tree, one)) && "unknown"],
  ["may-tell", ({ decisions }) => decisions.some((one) => !one.fallsThrough && setsFlag(one.over)) && "unknown"],
];

export function secondLook(tree: Tree, guard: Guard, outcome: Outcome): Outcome {
  const { test, size, compared } = guard;
  const name = nameOf(compared) ?? "";
  // After `signals++`, `if (signals > 5)` outside any loop reads a score.
  const id = tree.bindingOf(compared)?.id;
  const isOwn = id !== undefined && closest(id, isFunction) === closest(test, isFunction);
  const isScore = isOwn && !namesSize(name) && isCountedUp(tree, compared) && !localAncestors(test).some(isLoop);
  if (isScore || endsInWord(name, NO_CONTENT)) return unknown("no-content");
  // `size === DEFAULT_SIZE` asks which size was chosen. Only what grows runs into a limit exactly.
  if (!isOrdering(test) && !(size && grows(tree, size))) return unknown("other-branch");
  const evicts = guard.decisions.some(({ over }) => removesItems(over));
  const loop = outcome.keeps === "head" && !evicts ? localAncestors(test).find(isLoop) : undefined;
  const judged = { ...guard, ...outcome, tree, name, loop };
  const noLoss = firstAnswer(NO_LOSSES, judged);
  const verdict = noLoss ?? firstAnswer(NOTICES, judged);
  // A bare number that ends a wait, a search or a tally is a threshold.
  const isThreshold = verdict?.rule === "no-content" && !/depth|level|page/i.test(name);
  return {
    ...outcome,
    ...verdict,
    ...(noLoss && { keeps: null }),
    ...(isThreshold && outcome.proves === "number" && { proves: "name" }),
  };
}
