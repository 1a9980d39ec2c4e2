// The one rewrite behind `caplint measure` and `caplint fix measure`.
import type { Operation } from "../model/cap.js";
import { Definitions } from "../sites/numbers/callees.js";
import { seeThroughSentinel } from "../sites/numbers/imports.js";
import type { Node } from "../syntax/nodes.js";
import { inner, isCall } from "../syntax/shapes.js";
import type { ParsedSource } from "../syntax/source.js";
import { Tree } from "../syntax/tree.js";
import { COUNTABLE_UNITS, helperProbes, lengthProbes, sliceProbes, spliceProbes, splitProbes } from "./cut-probes.js";
import { functionSentAway } from "./elsewhere.js";
import { guardProbes } from "./guard-probes.js";
import type { Insertion } from "./insertions.js";
import { isWrapper, leaveAlone, nodeAt, type Probe, type Reason, REASONS, unlessLeftAlone } from "./probe.js";
import { replyProbes } from "./reply-probes.js";
import type { Target } from "./targets.js";
import { siteCode, wrapAll, wrappable, type WrapStyle } from "./wrap.js";

export interface Instrumented {
  /** For `applyInsertions`. They only add text, and no line. The import of `observe` is the caller's to add. */
  insertions: Insertion[];
  wrapped: Target[];
  /** `message` words the reason for people. */
  leftAlone: { target: Target; reason: Reason; message: string }[];
}

const PROBES: Partial<Record<Operation, (tree: Tree, node: Node, target: Target) => Probe[]>> = {
  slice: sliceProbes,
  splice: spliceProbes,
  length: lengthProbes,
  split: splitProbes,
  helper: helperProbes,
  guard: guardProbes,
  tokens: replyProbes,
};

/** Why a use cannot be measured, as far as that shows without its file. */
export function obstacleTo({ cap, use: { operation, unit } }: Target): Reason | undefined {
  if (!(operation in PROBES)) return "handedOn";
  if (operation === "guard" && /^(time|attempts|tokens)$/.test(cap.unit)) return "unit";
  return /^(guard|helper)$/.test(operation) && !COUNTABLE_UNITS.has(unit) ? "unit" : undefined;
}

export function treeToInstrument(source: ParsedSource): Tree {
  const tree = new Tree(source);
  seeThroughSentinel(tree, new Definitions(tree));
  return tree;
}

/** The first probe is the one that records a cut. Its subject is a wrapper where the source observes the use already. */
export function probesFor(tree: Tree, target: Target): Probe[] {
  const probesOf = PROBES[target.use.operation] ?? leaveAlone("handedOn");
  const node = inner(nodeAt(tree, target.use.range));
  if (isCall(node) && isWrapper(node.callee)) return [{ subject: node.callee, fields: {} }];
  const obstacle = target.use.overflow === "parts" ? "parts" : obstacleTo(target);
  if (obstacle) leaveAlone(obstacle);
  if (tree.language === "javascript" && functionSentAway(tree, node)) leaveAlone("elsewhere");
  return probesOf(tree, node, target).map(wrappable);
}

export const isInSource = ([first]: readonly Probe[]): boolean => first !== undefined && isWrapper(first.subject);

/** Wraps each use that can be measured truthfully, and says why it leaves each other one alone. */
export function instrument(source: ParsedSource, targets: readonly Target[], style: WrapStyle): Instrumented {
  const tree = treeToInstrument(source);
  const sites: [Node, string][] = [];
  const wrapped: Target[] = [];
  const leftAlone: Instrumented["leftAlone"] = [];
  for (const target of targets) {
    const probes = unlessLeftAlone(() => probesFor(tree, target));
    if (typeof probes === "string" || isInSource(probes)) {
      const reason = typeof probes === "string" ? probes : "observed";
      leftAlone.push({ target, reason, message: REASONS[reason] });
      continue;
    }
    for (const probe of probes) sites.push([probe.subject, siteCode(target, probe, style)]);
    wrapped.push(target);
  }
  return { insertions: wrapAll(tree, sites, style.callee), wrapped, leftAlone };
}
