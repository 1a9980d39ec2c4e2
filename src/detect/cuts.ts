// A cut as a sink: what it keeps, what it says of the rest, and who receives it.
import type { Sink } from "../caps/facts.js";
import { LEAST_LIMIT } from "../caps/hits.js";
import { mentionsOf, perSubject, routineAround, signature } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Call, Node } from "../syntax/nodes.js";
import { writeTo } from "../syntax/scopes.js";
import {
  calleeName,
  chainNames,
  conditionFor,
  isCall,
  isLoop,
  localAncestors,
  methodCallOn,
  nameOf,
  numberValue,
  outer,
  parentOf,
  rangeOf,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { axisOf } from "./axis.js";
import { cutsOf, SLICING_METHODS, type CutShape } from "./cut-shapes.js";
import { echoesOf } from "./echoes.js";
import { hazardsOfCut, isSavedWhole } from "./hazards.js";
import { isOnlyMeasured, journeyOf, type Stop } from "./journey.js";
import { structuralWidth, WIDEST } from "./look-alikes.js";
import { noticeOfCut } from "./notices.js";
import { IN_PARTS, sinkAt, type SinkDetails } from "./sink.js";
import { noticeFromSize } from "./size-notices.js";
import { sizeIn } from "./sizes.js";
import { formsOf, rootName } from "./subjects.js";
import { unitOfSubject } from "./units.js";

/** The slices of a subject, by the edge where each starts, or where it ends if it starts at 0. */
const slicesByEdge = perSubject((tree, subject, region) => {
  const slices = new Map<string, Call>();
  for (const call of mentionsOf(tree, subject, region).map(methodCallOn)) {
    const [start, end] = call && SLICING_METHODS.has(calleeName(call)) ? call.arguments : [];
    if (call && start)
      slices.set(
        numberValue(start) === 0 && end ? `until ${signature(tree, end)}` : `from ${signature(tree, start)}`,
        call,
      );
  }
  return slices;
});

/** The journey of the slice that takes up where this one stops, if there is one. */
function journeyOfRest(tree: Tree, { site, subject, keeps }: CutShape, limit: Node): Stop[] | undefined {
  const rest = slicesByEdge(tree, subject, routineAround(tree, site)).get(
    `${keeps === "tail" ? "until" : "from"} ${signature(tree, limit)}`,
  );
  return rest && rest !== site ? journeyOf(tree, rest) : undefined;
}

/** Whether a window moves through its subject, in a loop or page by page. */
function isStepping(tree: Tree, { site }: CutShape): boolean {
  const start = isCall(site) ? site.arguments[0] : undefined;
  const names = start ? descendants(start).filter((node) => nameOf(node) !== undefined) : [];
  const loops = localAncestors(site).filter(isLoop);
  const moves = (name: Node): boolean => loops.some((loop) => mentionsOf(tree, name, loop).some(writeTo));
  const runsOverRange = (name: Node): boolean => {
    const binding = tree.bindingOf(name);
    return binding?.isParameter === true && chainNames(parentOf(binding.declaration))[0] === "range";
  };
  return names.some((name) => /page/i.test(nameOf(name) ?? "") || moves(name) || runsOverRange(name));
}

/** Whether a cut is made only when its limit leaves no room for a marker: `if (max <= 3) return text.slice(0, max)`. */
function isForTinyLimit(tree: Tree, site: Node, subject: Node): boolean {
  const test = conditionFor(site)?.test;
  if (
    test?.type !== "BinaryExpression" ||
    !test.operator.startsWith("<") ||
    sizeIn(tree, test.left)?.isCounter === false
  )
    return false;
  const marker = sizeIn(tree, test.right)?.subject;
  return marker
    ? !formsOf(tree, subject).some((form) => signature(tree, form) === signature(tree, marker))
    : numberValue(test.right) !== undefined;
}

type Surroundings = Pick<
  Sink,
  "isSecondary" | "subjectRange" | "unit" | "overflow" | "axis" | "echoes" | "saved" | "hazards"
>;

/** What the code around a cut shows, whether the cut is made on the spot or by a helper. */
export function surroundingsOf(
  tree: Tree,
  site: Node,
  subject: Node,
  limit: Node,
): { around: Surroundings; width: number } {
  const method = isCall(site) ? calleeName(site) : "";
  const isInPlace = !isCall(site) || method === "splice";
  const journey = isInPlace ? [] : journeyOf(tree, site);
  const byMethod = method === "subarray" ? "bytes" : method.startsWith("substr") ? "chars" : undefined;
  const bySubject = byMethod ?? unitOfSubject(tree, method === "split" ? site : subject, isInPlace ? undefined : site);
  const unit = isInPlace && bySubject === "chars" ? "items" : bySubject;
  const overflow = noticeOfCut(tree, site, subject, journey);
  const axis = axisOf(tree, journey);
  const echoes = echoesOf(tree, site, subject, limit);
  const around = {
    subjectRange: rangeOf(outer(subject)),
    unit,
    overflow,
    axis,
    echoes,
    isSecondary: isForTinyLimit(tree, site, subject),
    saved: isSavedWhole(tree, subject, routineAround(tree, site)),
    hazards: hazardsOfCut(tree, subject, journey, { unit, axis, overflow }),
  };
  return { around, width: structuralWidth(tree, subject, journey, unit, echoes.length > 0) };
}

/** A destructured split on anything but white space picks fields. */
function splitWidth(tree: Tree, site: Node): number {
  const separator = isCall(site) && site.arguments[0] ? tree.textOf(site.arguments[0]) : "";
  if (/^["'`] ["'`]$|\\s/.test(separator)) return 0;
  const parent = parentOf(site);
  const isTakenApart =
    parent.type === "MemberExpression" ? parent.computed : "id" in parent && parent.id?.type === "ArrayPattern";
  return isTakenApart ? WIDEST.any : separator.includes("\\n") ? 0 : WIDEST.pair;
}

/** A narrow window is a field at a known place. */
function windowWidth({ site }: CutShape, { unit }: Surroundings): number {
  if (unit !== "chars" && unit !== "bytes") return unit === "lines" ? WIDEST.pair + 1 : 2 * WIDEST.pair;
  const start = isCall(site) ? numberValue(site.arguments[0]) : undefined;
  if (start === undefined) return WIDEST.id;
  // The number is where the field ends, except in `substr`.
  return WIDEST.digest + (isCall(site) && calleeName(site) === "substr" ? 0 : start);
}

export function cutSink(tree: Tree, cut: CutShape, limit: Node): Sink {
  const { site, subject, operation, keeps } = cut;
  const { width: structural, around } = surroundingsOf(tree, site, subject, limit);
  const width = Math.max(
    operation === "split" ? splitWidth(tree, site) : structural,
    keeps ? 0 : windowWidth(cut, around),
  );
  const rest = keeps ? journeyOfRest(tree, cut, limit) : undefined;
  const isRestCounted = rest?.some(
    ({ node: { parent } }) => nameOf(parent) === "length" && noticeFromSize(tree, parent, site) === "counted",
  );
  const losesNothing = rest ? !isRestCounted && !isOnlyMeasured(rest) : !keeps && isStepping(tree, cut);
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
  };
  return sinkAt(tree, site, limit, details, around, isRestCounted && { overflow: "counted" }, losesNothing && IN_PARTS);
}
