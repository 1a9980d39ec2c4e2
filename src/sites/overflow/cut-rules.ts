// What becomes of the rest when a slice or a helper cuts.
import { namesNoContent } from "../../knowledge/vocabulary.js";
import type { Unit } from "../../model/cap.js";
import type { Node } from "../../syntax/nodes.js";
import { inner, isCall, nameOf, numberValue } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isSlicing, type CutShape } from "../matchers/cut-shapes.js";
import { isOnlyInspected } from "../matchers/inspections.js";
import { isCountedElsewhere, noticeOfLimit } from "./captions.js";
import type { Stop } from "./journey.js";
import { flagInBranch, noticeOfHelper, noticeOfSizes, signAlong } from "./notices.js";
import { isInSplitter, isLifted, isMovable, isUnfolded, mayGoOn, startsAtCursor } from "./parts.js";
import { bestAnswer, firstAnswer, type Rule, type Verdict } from "./rules.js";

/** A slice, or a call that may cut. */
export interface Cut {
  tree: Tree;
  site: Node;
  subject: Node;
  journey: readonly Stop[];
}

type LimitedCut = Cut & { limit: Node; unit: Unit };
type Slice = Omit<LimitedCut, "journey"> & CutShape & { notice: Verdict };

/** So few characters are more often a code or a prefix than the start of someone's words. */
const LONGEST_CODE = 9;

const OWN_NOTICES: readonly Rule<Cut>[] = [
  ["sign-beside", ({ tree, journey }) => signAlong(tree, journey)],
  ["sign-in-branch", (cut) => flagInBranch(cut)],
  ["size-told", (cut) => noticeOfSizes(cut)],
];

/** What the function says that is not tied to the cut value itself. */
const NEARBY_NOTICES: readonly Rule<LimitedCut>[] = [
  ["limit-told", ({ tree, site, limit }) => noticeOfLimit(tree, site, limit)],
  ["helper-tells", ({ tree, site }) => isCall(site) && !isSlicing(site) && noticeOfHelper(tree, site)],
  ["count-told", (cut) => cut.unit === "items" && isCountedElsewhere(cut.tree, cut.site, cut.subject) && "counted"],
];

/** A window at a place that its caller gives is a page, if it is of a list or says that there is more. */
const isAskedPage = (cut: Slice): boolean =>
  cut.keeps === null && (cut.unit === "items" || cut.notice.overflow !== "silent") && startsAtCursor(cut);

/** These outrank a notice. */
const NO_LOSSES: readonly Rule<Slice>[] = [
  ["next-page", (cut) => (isAskedPage(cut) || isMovable(cut.tree, cut, cut.unit)) && "parts"],
  [
    "folded",
    ({ tree, site, limit, notice }) =>
      notice.overflow !== "counted" && (isUnfolded(site) || isLifted(tree, limit)) && "parts",
  ],
];

/** What looks like a silent loss, and need be none. */
const DOUBTS: readonly Rule<Slice>[] = [
  ["rest-taken-up", ({ tree, site, limit }) => limit.type !== "Literal" && isInSplitter(tree, site) && "parts"],
  [
    "short-code",
    ({ unit, limit }) => unit === "chars" && (numberValue(inner(limit)) ?? Infinity) <= LONGEST_CODE && "unknown",
  ],
  ["no-content", ({ limit }) => namesNoContent(nameOf(limit) ?? "") && "unknown"],
  ["may-go-on", (cut) => cut.unit === "items" && mayGoOn(cut) && "unknown"],
  ["only-inspected", ({ tree, site }) => isOnlyInspected(tree, site) && "unknown"],
];

const BARE_CUT: Verdict = { overflow: "silent", rule: "bare-cut" };

export const ownNoticeOf = (cut: Cut): Verdict => bestAnswer(OWN_NOTICES, cut) ?? BARE_CUT;

export const noticeOf = (cut: LimitedCut): Verdict =>
  bestAnswer(OWN_NOTICES, cut) ?? bestAnswer(NEARBY_NOTICES, cut) ?? BARE_CUT;

export function verdictOfSlice(slice: Slice): Verdict {
  const { notice } = slice;
  return firstAnswer(NO_LOSSES, slice) ?? (notice === BARE_CUT ? firstAnswer(DOUBTS, slice) : undefined) ?? notice;
}
