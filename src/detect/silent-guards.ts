// A second look at a guard whose own branch says nothing: it may lose nothing, or be told of elsewhere.
import type { Overflow } from "../caps/model.js";
import { countsEvents, namesReach, namesSize, unitOfName } from "../caps/vocabulary.js";
import { endsInWord, hasWord, wordSet } from "../caps/words.js";
import { routineAround } from "../syntax/aliases.js";
import type { Node } from "../syntax/nodes.js";
import { closest, contains, inner, isFunction, isLoop, localAncestors, nameOf, parentOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { isCaptioned } from "./captions.js";
import { exitOf, isOrdering, skipsToNext, type Decision } from "./decisions.js";
import { callsShortener, mayTell, mayTellOfLoss } from "./doubts.js";
import { showsDrop, type Guard } from "./drops.js";
import { isUnfolded } from "./folds.js";
import { noticeOfLimit } from "./limit-notices.js";
import { marksForCache } from "./look-alikes.js";
import { gathersNothing, grows, keepsTotal } from "./loops.js";
import { UNKNOWN, type Outcome } from "./outcomes.js";
import { givesNextCursor } from "./paging.js";
import { claimsFromQueue, endsBatch, isInSplitter, leavesInQueue } from "./parts.js";
import { saysHasMore } from "./signs.js";
import { noticeFromSize } from "./size-notices.js";
import { isCountedUp, sizeReads } from "./sizes.js";

const NO_CONTENT = wordSet("distance score ratio similarity cut boundary top left bottom");
const AT_WORK = wordSet("flight inflight running concurrent concurrency workers");
const DROPPING = wordSet("truncate trim cut clip drop skip stop evict prune omit hide show include keep add");

/** `const shouldVirtualize = rows.length >= 60` picks one of two ways to do the same. */
function choosesMode(test: Node): boolean {
  const holder = parentOf(test);
  const name = holder.type === "VariableDeclarator" ? nameOf(holder.id) : undefined;
  return /^(should|use|enable)[A-Z_]/.test(name ?? "") && !hasWord(name, DROPPING);
}

/** After `signals++` in a loop, `if (signals > 5)` reads a score. */
function isScore(tree: Tree, test: Node, counter: Node): boolean {
  const id = tree.bindingOf(counter)?.id;
  return (
    id !== undefined &&
    !namesSize(id.name) &&
    isCountedUp(tree, counter) &&
    closest(id, isFunction) === closest(test, isFunction) &&
    !localAncestors(test).some(isLoop)
  );
}

/** A field that goes up by one, and is tested in no loop, counts how often a method has run. */
function countsCalls(tree: Tree, test: Node, counter: Node): boolean {
  const name = nameOf(counter) ?? "";
  const isTally = counter.type === "MemberExpression" && /count$/i.test(name) && isCountedUp(tree, counter);
  return isTally && unitOfName(name) === "items" && !localAncestors(test).some(isLoop);
}

/** The verdict where the rest comes as a next page, or waits, or is no content. */
function withoutLoss(tree: Tree, guard: Guard, { keeps, servesCutAt }: Outcome): Overflow | undefined {
  const { test, limit, compared, decisions } = guard;
  const name = nameOf(compared) ?? "";
  if (countsEvents(name) || countsCalls(tree, test, compared)) return "unknown";
  const endsEarly = keeps === "head" && servesCutAt === undefined && !decisions.some(skipsToNext);
  if ((!endsEarly && isInSplitter(tree, test)) || isUnfolded(tree, test, limit)) return "parts";
  if (keeps === "head" && givesNextCursor(tree, test)) return "parts";
  const loop = keeps === "head" ? localAncestors(test).find(isLoop) : undefined;
  if (!loop) return undefined;
  if (
    gathersNothing(loop) ||
    namesReach(name) ||
    claimsFromQueue(test) ||
    marksForCache(tree, routineAround(tree, test))
  )
    return "unknown";
  return endsBatch(tree, test) || leavesInQueue(tree, loop) ? "parts" : undefined;
}

const breaks = ({ over }: Decision): boolean => exitOf(over)?.type === "BreakStatement";
const isChoice = ({ node }: Decision): boolean => node.type === "ConditionalExpression";

/** What tells of the drop apart from the branch that makes it. */
function noticeElsewhere(tree: Tree, guard: Guard, { keeps }: Outcome): Overflow {
  const { test, limit, size, decisions } = guard;
  if (decisions.some((decision) => !breaks(decision) && keepsTotal(tree, decision.node))) return "counted";
  if (saysHasMore(test)) return "marked";
  const notice = noticeOfLimit(tree, test, limit);
  if (notice !== "silent") return notice;
  if (isCaptioned(tree, test, inner(limit))) return "marked";
  const sizes =
    size?.isCounter === false && decisions.some(isChoice)
      ? sizeReads(tree, size.subject, routineAround(tree, test))
      : [];
  if (sizes.some((read) => !contains(test, read) && noticeFromSize(tree, read, test) === "counted")) return "counted";
  const fills =
    size === undefined || grows(tree, size) || decisions.some(breaks) || /^remaining/.test(nameOf(limit) ?? "");
  const evicts = keeps === "tail" || keeps === null;
  const isDoubtful =
    !showsDrop(tree, guard) ||
    (fills && !evicts && mayTellOfLoss(tree, test, size?.subject)) ||
    decisions.some(({ over, fallsThrough }) => !fallsThrough && (callsShortener(over) || mayTell(over)));
  return isDoubtful ? "unknown" : "silent";
}

export function secondLook(tree: Tree, guard: Guard, outcome: Outcome): Outcome {
  const { test, compared, size } = guard;
  const name = nameOf(compared);
  if (endsInWord(name, NO_CONTENT) || hasWord(name, AT_WORK) || choosesMode(test) || isScore(tree, test, compared))
    return UNKNOWN;
  // `size === DEFAULT_SIZE` asks which size was chosen. Only what grows runs into a limit exactly.
  if (!isOrdering(test) && !(size && grows(tree, size))) return UNKNOWN;
  const overflow = withoutLoss(tree, guard, outcome);
  return overflow
    ? { ...outcome, overflow, keeps: null }
    : { ...outcome, overflow: noticeElsewhere(tree, guard, outcome) };
}
