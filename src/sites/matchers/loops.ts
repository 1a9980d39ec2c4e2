// Limits that end a loop early.
import { unitOfName } from "../../knowledge/vocabulary.js";
import { mentionsOf, perRegion, resolved, routineAround, signature } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Comparison, Loop, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  contains,
  endOf,
  inner,
  isCall,
  isLoop,
  localAncestors,
  methodCallOn,
  nameOf,
  parentOf,
  perNode,
  receiverOf,
  startOf,
  statementsAfter,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { refuses } from "../overflow/branches.js";
import { branchesOn, decisionsOn, exitOf, skipsToNext, type Decision } from "../overflow/decisions.js";
import { isCollecting, journeyOf } from "../overflow/journey.js";
import { isLogLine } from "../overflow/logs.js";
import { signAlong } from "../overflow/notices.js";
import { dropped, REFUSED, unknown, type Outcome } from "../overflow/outcomes.js";
import { best, signIn, type Notice } from "../overflow/signs.js";
import { noticeFromKept, noticeFromSize } from "../overflow/size-notices.js";
import { WIDEST } from "./look-alikes.js";
import { countedBy, isCountedUp, sizeReadOf, sizeReads, type Size } from "./sizes.js";

const ROUNDS = /page|depth|step|turn|round|hop|level|guard|safety/i;

/** Whether what is measured is being built up, as a result, a count or a depth. */
export function grows(tree: Tree, { subject, isCounter }: Size): boolean {
  if (isCountedUp(tree, subject)) return true;
  if (isCounter) return /depth|level/i.test(nameOf(subject) ?? "");
  return mentionsOf(tree, subject, tree.program).some((mention) => {
    const call = methodCallOn(mention);
    return call !== undefined && (isCollecting(call) || calleeName(call) === "set");
  });
}

export function leavesLoop({ node, over, fallsThrough }: Decision): boolean {
  const exit = fallsThrough ? undefined : exitOf(over);
  return /^(Break|Return)Statement$/.test(exit?.type ?? "") && localAncestors(node).some(isLoop);
}

/** Whether the loop around a test goes from the last item to the first, so that to stop early keeps the tail. */
export function isInBackwardLoop(test: Node): boolean {
  const loop = localAncestors(test).find(isLoop);
  if (loop?.type === "ForOfStatement") return /^(reversed?|toReversed)$/.test(chainNames(loop.right).at(-1) ?? "");
  const step = loop?.type === "ForStatement" ? loop.update : undefined;
  return step != null && "operator" in step && /^-[-=]$/.test(step.operator);
}

export const countsAttempts = (size: Size | undefined): boolean =>
  size?.isCounter === true && unitOfName(nameOf(size.subject) ?? "") === "attempts";

/** Whether a step takes content on: into a result, to a reader, or from a list to a call. */
function takesContent(node: Node): boolean {
  if (node.type === "YieldExpression" || node.type === "ForOfStatement") return true;
  if (node.type === "AssignmentExpression")
    return isItem(node.left) || (node.operator === "+=" ? node.right.type !== "Literal" : "elements" in node.right);
  if (node.type === "VariableDeclarator") return node.init !== null && isItem(inner(node.init));
  if (!isCall(node)) return false;
  return isCollecting(node) || /^(set|concat|write|log|print)$/.test(calleeName(node)) || node.arguments.some(isItem);
}

const isItem = (node: Node): boolean => node.type === "MemberExpression" && node.computed;

/** Whether a loop only searches, waits or climbs, so that to end it drops nothing. */
export const gathersNothing = perNode((loop) => !descendants(loop).some(takesContent));

/** What is said, after a loop, beside what it gathered or of how much that is. */
const noticeOfGathered = perRegion((tree, loop): Notice => {
  const steps = descendants(loop);
  const later = (targets: Node[]): Node[] =>
    [...new Map(targets.map((target) => [signature(tree, target), target])).values()]
      .flatMap((target) => mentionsOf(tree, target, routineAround(tree, loop)))
      .filter((mention) => startOf(mention) > endOf(loop));
  const lists = later(steps.flatMap((step) => (isCall(step) && isCollecting(step) ? (receiverOf(step) ?? []) : [])));
  const counts = later(steps.flatMap((step) => countedBy(step) ?? []));
  return best([
    ...lists.map((list) => signAlong(tree, journeyOf(tree, list))),
    noticeFromKept(tree, [...counts, ...lists.flatMap((list) => sizeReadOf(list) ?? [])], loop),
  ]);
});

/** What is said after a loop that stopped early: the size of what it went through, or a note on what it gathered. */
export function noticeAfterLoop(tree: Tree, test: Node, size: Size | undefined): Notice {
  const loop = localAncestors(test).find(isLoop);
  if (!loop) return "silent";
  const routine = routineAround(tree, loop);
  const header = "test" in loop && loop.test && contains(loop.test, test) ? descendants(loop.test) : [];
  const lists = loop.type === "ForOfStatement" ? [loop.right] : header.filter((part) => sizeReadOf(part));
  const whole = lists.flatMap((list) => sizeReads(tree, list, routine)).filter((read) => !header.includes(read));
  const [next] = statementsAfter(loop);
  // A note on where the result ends says nothing of an item that was skipped for its own size.
  const skipsItem = size !== undefined && !grows(tree, size) && decisionsOn(tree, test, true).some(skipsToNext);
  return best([
    skipsItem ? "silent" : noticeOfGathered(tree, loop),
    ...whole.map((read) => noticeFromSize(tree, read, test)),
    next && /^(If|Return|Expression)Statement$/.test(next.type) ? signIn(tree, [next]) : "silent",
  ]);
}

/** The loop runs only while the size is within the limit. Undefined if it simply runs so many times. */
export function outcomeOfLoop(tree: Tree, loop: Loop, test: Comparison, size: Size | undefined): Outcome | undefined {
  const isJoined = parentOf(test).type === "LogicalExpression";
  const hasOtherEnd =
    isJoined || descendants(loop.body).some(({ type }) => type === "BreakStatement" || type === "ReturnStatement");
  if (!size) return undefined;
  if (countsAttempts(size)) return hasOtherEnd ? unknown("no-content", "number") : undefined;

  const bound = test.operator.startsWith("<") ? test.right : test.left;
  const limit = resolved(tree, bound);
  const header = "test" in loop && loop.test ? tree.textOf(loop.test) : "";
  const isAlsoSized =
    (isJoined || (isCall(limit) && calleeName(limit) === "min")) && /\.length|len\(/.test(header + tree.textOf(limit));
  // In `for _ in range(max_pages)`, only the limit says what is counted.
  const counter = `${nameOf(size.subject) ?? ""} ${nameOf(bound) ?? ""}`;
  const goesInRounds = size.isCounter && hasOtherEnd && ROUNDS.test(counter);
  if (!goesInRounds && !(size.isCounter ? isAlsoSized : hasOtherEnd && grows(tree, size))) return undefined;
  const next = statementsAfter(loop).find((step) => !isLogLine(step));
  if (next && refuses([next])) return REFUSED;
  const losesContent = !goesInRounds || /page|depth|level/i.test(counter);
  const notices = [noticeAfterLoop(tree, test, size), signIn(tree, branchesOn(tree, bound, loop.body), true)];
  return {
    ...(losesContent ? dropped(best(notices), "number") : unknown("no-content", "number")),
    keeps: "head",
    provesFrom: size.isCounter ? 0 : WIDEST.tag + 1,
  };
}
