// What becomes of the excess once a comparison has found it.
import type { Keeps } from "../../model/cap.js";
import type { RuleName } from "../../model/rules.js";
import { mentionsOf, routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Comparison, Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  closest,
  contains,
  isCall,
  isFunction,
  isLoop,
  nameOf,
  parentOf,
  startOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { nameOfRoutineAround } from "../keys.js";
import { cutsOf, isSlicing } from "../matchers/cut-shapes.js";
import { WIDEST } from "../matchers/look-alikes.js";
import { countsAttempts, grows, noticeAfterLoop, outcomeOfLoop } from "../matchers/loops.js";
import { isIndex, sizeIn, sizeReads, type Size } from "../matchers/sizes.js";
import {
  evictionIn,
  flushes,
  isNothing,
  mayCollect,
  onlyCollects,
  refuses,
  removesItems,
  saysTooLarge,
  sheds,
  usesWhole,
  warnsOfSize,
} from "./branches.js";
import { ownNoticeOf } from "./cut-rules.js";
import { exitOf, type Decision } from "./decisions.js";
import { isOnlyMeasured, journeyOf } from "./journey.js";
import { debugLogAround, isLogLine } from "./logs.js";
import type { Verdict } from "./rules.js";
import { best, flagSign, saysRanOut, signIn, type Notice } from "./signs.js";
import { noticeFromSize } from "./size-notices.js";

export interface Outcome extends Verdict {
  /** What it shows to be a cap: any number, only one that has a name, or none. */
  proves: "number" | "name" | "nothing";
  provesFrom?: number;
  /** Set where something that grows is kept short. */
  keeps?: Keeps | null;
  servesCutAt?: number;
  /** Any other use of the same number knows better. */
  isGuess?: boolean;
}

export const unknown = (rule: RuleName, proves: Outcome["proves"] = "nothing"): Outcome => ({
  overflow: "unknown",
  rule,
  proves,
});

/** The excess is dropped, with this much said of it. */
export const dropped = (overflow: Notice, proves: Outcome["proves"]): Outcome => ({
  overflow,
  rule: overflow === "silent" ? "bare-guard" : "sign-in-branch",
  proves,
});

export const UNKNOWN = unknown("other-branch");
export const REFUSED: Outcome = { overflow: "refused", rule: "error-on-excess", proves: "number" };
const IN_BATCHES: Outcome = { overflow: "parts", rule: "in-batches", proves: "nothing" };

const VALIDATOR = /valid|^_*(assert|check|ensure|verify|accept|allow|is_?safe)/i;
const MEASURE = /size|length|bytes|chars|tokens/i;
const QUESTION = /^[_#]*(is|has|can|could|should|looks|may)([A-Z_]|$)/;

const isInValidator = (node: Node): boolean => VALIDATOR.test(nameOfRoutineAround(node));

/** `"[Object]"` or `"<nested>"` stands where something was left out. */
const isPlaceholder = (text: string): boolean => /(^|: )f?["'`](\[.+\]|<.+>)["'`]$/.test(text) && !/error/i.test(text);

/** What the branch for the excess answers with. */
function answerOf({ node, over }: Decision): Node | null | undefined {
  const exit = exitOf(over);
  return node.type === "ConditionalExpression" ? over[0] : exit?.type === "ReturnStatement" ? exit.argument : null;
}

/** The comparison's answer is returned, stored or handed on. */
function outcomeOfAnswer(tree: Tree, { node, trueWhenOver }: Decision, size: Size | undefined, test: Node): Outcome {
  const isReturned = isFunction(node) || node.type === "ReturnStatement";
  const taker = isReturned ? parentOf(closest(test, isFunction) ?? node) : node;
  const consumer = isCall(taker) ? calleeName(taker) : "";
  if (!trueWhenOver && consumer === "filter" && !isOnlyMeasured(journeyOf(tree, taker)))
    return { ...dropped("silent", "number"), provesFrom: size && isIndex(tree, size.subject) ? 0 : WIDEST.tag + 1 };
  if (!trueWhenOver && (/^(refine|assert|invariant)$/.test(consumer) || (isReturned && isInValidator(test))))
    return REFUSED;
  return flagSign(node) === "marked" ? dropped("marked", "nothing") : unknown("caller-decides");
}

/** The comparison leads to a cut of the same subject, or only words a note about one. */
function outcomeOfCut(tree: Tree, { node, over, within, fallsThrough }: Decision, subject: Node): Outcome | undefined {
  const { cuts } = cutsOf(tree, subject, routineAround(tree, node));
  const governed = cuts.find(({ site }) => over.some((part) => contains(part, site)));
  const isLeaving = !fallsThrough && exitOf(over) !== undefined;
  const cut =
    governed ?? (isLeaving ? undefined : cuts.find(({ site }) => !within.some((part) => contains(part, site))));
  if (!cut) return undefined;
  if (isLoop(node) && governed) return flushes(over) ? IN_BATCHES : undefined;
  const { overflow, rule } = ownNoticeOf({ ...cut, tree, journey: journeyOf(tree, cut.site) });
  const proves = governed && overflow !== "silent" ? "name" : "nothing";
  return { overflow, rule, proves, keeps: cut.keeps, servesCutAt: startOf(cut.site) };
}

/** What a branch says of the size that was tested. A count that has run into its limit is not the real size. */
function noticeOfSize(tree: Tree, branch: readonly Node[], size: Size | undefined, test: Comparison): Notice {
  if (!size || (size.isCounter && (grows(tree, size) || !MEASURE.test(nameOf(size.subject) ?? "")))) return "silent";
  const held = [test.left, test.right].filter((side) => sizeIn(tree, side)?.subject === size.subject);
  const reads = branch.flatMap((part) => [
    ...(size.isCounter ? [] : sizeReads(tree, size.subject, part)),
    ...held.flatMap((side) => mentionsOf(tree, side, part)),
  ]);
  return best(reads.map((read) => noticeFromSize(tree, read, test)));
}

const isDebugLine = (step: Node): boolean => isLogLine(step) && descendants(step).some(debugLogAround);

/** The branch for the excess leaves early, or gives something else in the subject's place. */
function outcomeOfLeaving(tree: Tree, decision: Decision, size: Size | undefined, test: Comparison): Outcome {
  const { node, over, within } = decision;
  const exit = exitOf(over);
  const isChoice = node.type === "ConditionalExpression";
  const isGrowing = size === undefined || grows(tree, size);
  const sign = best([signIn(tree, over, true), noticeOfSize(tree, over, size, test)]);
  const signed = (proves: Outcome["proves"]): Outcome => (sign === "silent" ? UNKNOWN : dropped(sign, proves));
  const steps = over.filter((part) => part !== exit);
  const isGiven = size !== undefined && usesWhole(tree, isGrowing ? steps : over, size.subject);
  if (isGiven && isGrowing && sign === "silent") return size.isCounter ? UNKNOWN : IN_BATCHES;
  if (isGiven && !isGrowing) return signed("nothing");
  if (!isChoice && (!exit || isGrowing) && flushes(steps) && sign === "silent") return IN_BATCHES;
  // A branch that only writes a line for debugging skips the work of the other.
  const isSkip = within.length > 0 && over.every(isDebugLine);
  if (!exit && !isChoice) return isSkip ? dropped("silent", "nothing") : signed("nothing");

  const value = answerOf(decision);
  if (value?.type === "Literal" && value.value === false) {
    if (isInValidator(test)) return REFUSED;
    // A plain no drops nothing: the caller decides.
    if (QUESTION.test(nameOfRoutineAround(test))) return unknown("caller-decides", "number");
  }
  const code = (value && (stringValue(value) ?? nameOf(value))) ?? "";
  const isStopCode = saysRanOut(code) && !tree.textOf(test).includes(code);
  if (isGrowing && sign === "silent" && !countsAttempts(size) && isStopCode) return dropped("marked", "number");
  if (value && /^(true|-1)$/i.test(tree.textOf(value)) && sign === "silent") return unknown("caller-decides");
  if (!isGrowing && !isChoice && !countsAttempts(size) && saysTooLarge(over)) return REFUSED;
  if (!isNothing(value) && !(isGrowing && exit)) return signed(over.length > 2 ? "nothing" : exit ? "number" : "name");
  if (countsAttempts(size) || /^(i|idx|\w*index)$/i.test((value && nameOf(value)) ?? ""))
    return unknown("no-content", "number");
  if ((!isGrowing || exit?.type === "ReturnStatement") && warnsOfSize(over)) return REFUSED;
  // Something that is shown only for a short subject drops nothing of it.
  const isExtra = isChoice && !(size && usesWhole(tree, [node.consequent, node.alternate], size.subject));
  if (isExtra || (!isGrowing && !isChoice && sign === "silent" && !steps.every(isDebugLine))) return UNKNOWN;
  if (isChoice && !isGrowing) return dropped(sign, "nothing");
  // One item's own size ends the whole function, which then says nothing of its list.
  const later = !isGrowing && exit?.type === "ReturnStatement" ? "silent" : noticeAfterLoop(tree, test, size);
  return { ...dropped(best([sign, later]), "number"), ...(isGrowing && { keeps: "head" }) };
}

/** Only what is within the limit is added to a result. */
function outcomeOfSkipping(tree: Tree, { over, within }: Decision, size: Size | undefined, test: Comparison): Outcome {
  const sign = signIn(tree, over, true);
  const isOwn =
    size === undefined || grows(tree, size) || isIndex(tree, size.subject) || usesWhole(tree, within, size.subject);
  const proves = isOwn && (over.length === 0 || sign !== "silent") ? "number" : "nothing";
  const notice = best([sign, noticeAfterLoop(tree, test, size)]);
  if (notice !== "silent" || !mayCollect(over)) return dropped(notice, proves);
  return flushes(over) ? IN_BATCHES : unknown("other-branch", proves);
}

function outcomeOfBranches(tree: Tree, decision: Decision, size: Size | undefined, test: Comparison): Outcome {
  const { node, over, within, fallsThrough } = decision;
  const answer = answerOf(decision);
  const isReplaced = answer && !countsAttempts(size) && isPlaceholder(tree.textOf(answer));
  // Where both branches end in an error, the size only chooses its words.
  const isOnlyWorded = refuses(within.slice(-1)) && (over[0]?.type !== "ThrowStatement" || within.length === 1);
  if (!isReplaced && !isLoop(node) && refuses(fallsThrough ? over.slice(0, 1) : over) && !isOnlyWorded)
    return countsAttempts(size) && !/redirect|hop|iteration/i.test(tree.textOf(test))
      ? unknown("no-content", "number")
      : REFUSED;
  const subject = size && !size.isCounter ? size.subject : undefined;
  const ofCut = subject && outcomeOfCut(tree, decision, subject);
  if (ofCut) return ofCut;
  if (isReplaced && size && (subject ? usesWhole(tree, within, subject) : grows(tree, size)))
    return dropped(best(["marked", noticeOfSize(tree, [answer], size, test)]), "number");
  const eviction = subject && evictionIn(tree, over, subject);
  const isHandedOn = subject && eviction?.keeps === null && usesWhole(tree, over, subject);
  if (eviction)
    return flushes(over) || isHandedOn ? IN_BATCHES : { ...dropped(signIn(tree, over, true), "number"), ...eviction };

  if (isLoop(node)) {
    if (!decision.trueWhenOver) return outcomeOfLoop(tree, node, test, size) ?? UNKNOWN;
    return removesItems(over) ? { ...dropped(signIn(tree, over, true), "name"), keeps: null } : UNKNOWN;
  }
  if (over.length === 0 && within.length === 0) return outcomeOfAnswer(tree, decision, size, test);
  const isSkipped = !exitOf(over) && onlyCollects(within) && !refuses(within) && !onlyCollects(over);
  if (isSkipped && node.type !== "ConditionalExpression") return outcomeOfSkipping(tree, decision, size, test);
  if (!fallsThrough && over.length > 0) return outcomeOfLeaving(tree, decision, size, test);
  const sign = signIn(tree, over);
  return sign === "silent" ? UNKNOWN : dropped(sign, "nothing");
}

function isCutInPlace(subject: Node): boolean {
  const write = writeTo(subject);
  return write?.type === "AssignmentExpression" && descendants(write.right).some(isSlicing);
}

export function outcomeOf(tree: Tree, decision: Decision, size: Size | undefined, test: Comparison): Outcome {
  const outcome = outcomeOfBranches(tree, decision, size, test);
  if (outcome !== UNKNOWN || countsAttempts(size)) return outcome;
  // Room is made in a way of the code's own, as by `forget(oldest)`, or a walk goes no deeper.
  const { node, over, within } = decision;
  const isSkipped = over.length === 0 && !isLoop(node) && size && grows(tree, size) && mayCollect(within);
  const isShortened = size && over.some((step) => mentionsOf(tree, size.subject, step).some(isCutInPlace));
  if (!isSkipped && !isShortened && !sheds(over)) return outcome;
  const notice = best([signIn(tree, over, true), noticeAfterLoop(tree, test, size)]);
  return { ...dropped(notice, "nothing"), isGuess: !/depth/i.test(tree.textOf(test)) };
}
