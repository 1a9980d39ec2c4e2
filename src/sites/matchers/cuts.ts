// A cut as a sink: what it keeps, what it says of the rest, and who receives it.
import { LEAST_LIMIT } from "../../follow/limits/hits.js";
import type { Sink } from "../../model/facts.js";
import { routineAround, signature } from "../../syntax/aliases.js";
import type { Node } from "../../syntax/nodes.js";
import {
  calleeName,
  conditionFor,
  isCall,
  nameOf,
  numberValue,
  outer,
  parentOf,
  rangeOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { noticeOf, verdictOfSlice } from "../overflow/cut-rules.js";
import { isOrdering } from "../overflow/decisions.js";
import { hazardsOfCut, isSavedWhole } from "../overflow/hazards.js";
import { isOnlyMeasured, journeyOf } from "../overflow/journey.js";
import { isStepping, journeyOfRest, takesNextPiece } from "../overflow/parts.js";
import { withResultNotices } from "../overflow/result-notices.js";
import type { Verdict } from "../overflow/rules.js";
import { isMarker } from "../overflow/signs.js";
import { noticeFromSize } from "../overflow/size-notices.js";
import { IN_PARTS, sinkAt, type SinkDetails } from "../sink.js";
import { cutsOf, type CutShape } from "./cut-shapes.js";
import { cacheBreakpointWidth, columnWidth, structuralWidth, usualWidth, WIDEST } from "./look-alikes.js";
import { echoesOf } from "./same-idiom.js";
import { sizeIn } from "./sizes.js";
import { rootName } from "./subjects.js";
import { unitOfSubject } from "./units.js";

/** Whether a cut is made only when its limit leaves no room for a marker: `if (max <= 3) return text.slice(0, max)`. */
function isForTinyLimit(tree: Tree, site: Node, subject: Node): boolean {
  const test = conditionFor(site)?.test;
  if (!test || !isOrdering(test) || test.operator.startsWith(">") || sizeIn(tree, test.left)?.isCounter === false)
    return false;
  const marker = sizeIn(tree, test.right)?.subject;
  return marker ? signature(tree, marker) !== signature(tree, subject) : numberValue(test.right) !== undefined;
}

type Surroundings = Pick<
  Sink,
  "isSecondary" | "subjectRange" | "unit" | "overflow" | "rule" | "echoes" | "saved" | "hazards"
>;

/** What the code around a cut shows, whether the cut is made on the spot or by a helper. */
export function surroundingsOf(
  tree: Tree,
  site: Node,
  subject: Node,
  limit: Node,
): { around: Surroundings; width: number; notice: Verdict } {
  const method = isCall(site) ? calleeName(site) : "";
  const isInPlace = !isCall(site) || method === "splice";
  const journey = isInPlace ? [] : journeyOf(tree, site);
  const byMethod = method === "subarray" ? "bytes" : method.startsWith("substr") ? "chars" : undefined;
  const bySubject = byMethod ?? unitOfSubject(tree, method === "split" ? site : subject, isInPlace ? undefined : site);
  const unit = isInPlace && bySubject === "chars" ? "items" : bySubject;
  const notice = noticeOf({ tree, site, subject, journey, limit, unit });
  const { overflow, rule } = notice;
  const echoes = echoesOf(tree, site, subject, limit);
  const around = {
    subjectRange: rangeOf(outer(subject)),
    unit,
    overflow,
    rule,
    echoes,
    isSecondary:
      isForTinyLimit(tree, site, subject) ||
      isMarker(tree, subject) ||
      /(notice|marker|ellipsis)$/i.test(nameOf(subject) ?? ""),
    saved: isSavedWhole(tree, subject, routineAround(tree, site)),
    hazards: hazardsOfCut(tree, subject, journey, { unit, overflow }),
  };
  return { around, notice, width: structuralWidth(tree, subject, journey, unit, echoes.length > 0) };
}

/** A destructured split on anything but white space picks fields. */
function splitWidth(tree: Tree, site: Node): number {
  const separator = isCall(site) && site.arguments[0] ? tree.textOf(site.arguments[0]) : "";
  const isSpace = /^["'`] ["'`]$/.test(separator) || /^\/(\\s[+*]?|\[[^\]]*\\s[^\]]*\][+*]?)\/\w*$/.test(separator);
  if (isSpace) return 0;
  const parent = parentOf(site);
  const isTakenApart =
    parent.type === "MemberExpression" ? parent.computed : "id" in parent && parent.id?.type === "ArrayPattern";
  return isTakenApart ? WIDEST.any : separator.includes("\\n") ? 0 : WIDEST.pair;
}

/** A narrow window is a field at a known place. */
function windowWidth({ site }: CutShape, { unit }: Surroundings): number {
  const start = isCall(site) ? numberValue(site.arguments[0]) : undefined;
  if (unit !== "chars" && unit !== "bytes")
    return unit === "lines" ? Math.max(WIDEST.pair, start ?? 0) + 1 : 2 * WIDEST.pair + (start ?? 0);
  if (start === undefined) return WIDEST.id;
  return unit === "bytes" ? WIDEST.any : WIDEST.digest + start;
}

export function cutSink(tree: Tree, cut: CutShape, limit: Node): Sink {
  const { site, subject, operation, keeps } = cut;
  const { width: structural, around, notice } = surroundingsOf(tree, site, subject, limit);
  const width = Math.max(
    operation === "split" ? splitWidth(tree, site) : structural,
    keeps ? 0 : windowWidth(cut, around),
    columnWidth(site, limit),
    around.unit === "chars" && (around.overflow === "silent" || around.echoes.length === 0)
      ? usualWidth(tree, cut, limit)
      : 0,
    keeps === "tail" && around.unit === "items" ? cacheBreakpointWidth(tree, site) : 0,
  );
  const rest = keeps ? journeyOfRest(tree, cut, limit) : undefined;
  const isRestCounted = rest?.some(
    ({ node: { parent } }) => nameOf(parent) === "length" && noticeFromSize(tree, parent, site) === "counted",
  );
  const goesOn = keeps ? notice.overflow === "silent" && takesNextPiece(tree, cut, limit) : isStepping(tree, site);
  const losesNothing = goesOn || (rest !== undefined && !isRestCounted && !isOnlyMeasured(rest));
  const ends = new Set([keeps, ...cutsOf(tree, subject, routineAround(tree, site)).ends]);
  const root = rootName(subject) ?? "value";
  const details: SinkDetails = {
    operation,
    kind: "slice",
    subject: root,
    label: `${root}.${isCall(site) && /^(subarray|toString)$/.test(calleeName(site)) ? calleeName(site) : operation}`,
    keeps: ends.has("head") && ends.has("tail") ? "both" : keeps,
    provesFrom: width === WIDEST.any ? null : Math.max(LEAST_LIMIT, width + 1),
    isLookAlike: width > WIDEST.pair,
    cutsCodeUnits: tree.language === "javascript" && around.unit === "chars" && operation === "slice",
  };
  const verdict: Partial<Sink> = losesNothing
    ? { ...IN_PARTS, rule: "rest-taken-up" }
    : isRestCounted
      ? { overflow: "counted", rule: "size-told" }
      : verdictOfSlice({ ...cut, tree, limit, unit: around.unit, notice });
  const isPageSize = verdict.rule === "next-page" && /page(_?size)?$/i.test(tree.textOf(limit));
  const isProbe = verdict.rule === "only-inspected" && /sniff|magic/i.test(nameOf(limit) ?? "");
  const sink = sinkAt(
    tree,
    site,
    limit,
    details,
    around,
    verdict,
    isPageSize && IN_PARTS,
    isProbe && { provesFrom: null, isLookAlike: true },
  );
  return withResultNotices(tree, site, sink);
}
