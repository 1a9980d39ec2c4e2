// "Never cut" needs proof that the sentinel sees all that a cap does.
import { capId } from "../model/id.js";
import type { Cap } from "../model/cap.js";
import { identityOf, type Ledger, measurementsOf } from "../ledger/model.js";
import type { Survey } from "../scan/model.js";
import { functionName } from "../sites/keys.js";
import { signature } from "../syntax/aliases.js";
import type { FunctionNode, Node } from "../syntax/nodes.js";
import {
  calleeName,
  closest,
  contains,
  inner,
  isCall,
  isClass,
  isFunction,
  propertiesOf,
  startOf,
  stringValue,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { fateOf, isCutting } from "../edit/excess.js";
import { gateOf } from "../edit/gates.js";
import { isOnlyUsedInSight, type Mention } from "./mentions.js";
import { isWrapper, nodeAt, unlessLeftAlone } from "../edit/probe.js";
import { hasProbes, isCovered, lookAt, type Sight, type Sights, withInsides } from "./sights.js";
import type { Target } from "../edit/targets.js";
import { isValueDerived } from "../edit/value.js";

/** Where the sentinel of a use comes from. A use that is `beside` another is seen through that one. */
type Cover = "source" | "loader" | "beside" | "none";

/** The sites of a wrapper that may be this cap's. */
function sitesOf(wrapper: Node, id: string): ReadonlyMap<string, Node>[] {
  const sites = isWrapper(wrapper) && isCall(wrapper) ? wrapper.arguments.slice(1).map(propertiesOf) : [];
  return sites.filter((site) => (stringValue(site.get("id")) ?? id) === id);
}

function coverOf(tree: Tree | undefined, { target, probes }: Sight): Cover {
  if (!tree || unlessLeftAlone(() => isValueDerived(tree, target)) === true) return "none";
  if (typeof probes === "string") return "beside";
  const [first] = probes;
  if (!first || !isWrapper(first.subject)) return first ? "loader" : "none";
  return sitesOf(first.subject, target.id).length > 0 ? "source" : "none";
}

/** Whether a subject that this comparison finds too long is recorded, at the cut of `target` or at its gate. */
function isRecorded({ tree, node: comparison }: Mention, subject: Node, target: Target, cover: Cover): boolean {
  const { range, subjectRange } = target.use;
  const cut = inner(nodeAt(tree, range));
  const isSameSubject = subjectRange && signature(tree, nodeAt(tree, subjectRange)) === signature(tree, subject);
  if (!isSameSubject || closest(cut, isFunction) !== closest(comparison, isFunction)) return false;

  const gate = unlessLeftAlone(() => gateOf(tree, cut, subject, target));
  if (typeof gate === "string") return false;
  const isGate = gate?.comparison === comparison;
  if (isGate && (cover === "loader" || sitesOf(gate.owner, target.id).some((site) => site.has("over")))) return true;
  const decided = isGate || gate?.isWholeTest ? gate : undefined;
  return fateOf(tree, comparison, cut, { subject, target, decided }) === "seen";
}

/** The name that a function is called by. For a constructor, that of its class. */
function calledAs(routine: FunctionNode): string | undefined {
  const name = functionName(routine);
  const owner = name === "constructor" ? closest(routine, isClass)?.id : undefined;
  return owner?.name ?? name;
}

/** The function that the detector found a call of this cap to lead into. */
function helperOf(cap: Cap, { file, tree, node: call }: Mention, { treeOf }: Sights): Mention | undefined {
  const use = withInsides(cap.uses).find(
    (one) =>
      one.operation === "helper" &&
      one.file === file &&
      startOf(call) === one.range[0] &&
      inner(nodeAt(tree, one.range)) === call,
  );
  const [first] = use?.inside ?? [];
  const home = first && treeOf(first.file);
  if (!first || !home || !isCall(call)) return undefined;
  const node = closest(nodeAt(home, first.range), (above) => isFunction(above) && calledAs(above) === calleeName(call));
  return node && { file: first.file, tree: home, node };
}

/** Tells whether the source shows that every use of a cap is observed, or would be by `caplint measure`. */
export function isProven(cap: Cap, sights: Sights): boolean {
  const { treeOf, sightsOf, twinsOf } = sights;
  const all = twinsOf(cap).flatMap(sightsOf);
  if (!all.every(isCovered)) return false;
  const uses = all.map((sight) => ({ ...sight, cover: coverOf(treeOf(sight.target.use.file), sight) }));
  const covers = new Set(uses.map(({ cover }) => cover));
  // Where the sentinel is in the source, the loader may never have run.
  if (covers.has("none") || (covers.has("source") && covers.has("loader"))) return false;

  const usesIn = (file: string): typeof uses => uses.filter(({ target }) => target.use.file === file);
  const isObserved = ({ file, tree, node }: Mention): boolean => {
    const wrapper = closest(node, isWrapper);
    if (wrapper && !contains(inner(wrapper), node)) return true;
    return usesIn(file).some(
      ({ target: { use }, cover }) =>
        (cover !== "beside" || isCutting(use)) && contains(nodeAt(tree, use.limitRange), node),
    );
  };
  const isObservedAfter = (comparison: Mention, subject: Node): boolean =>
    usesIn(comparison.file).some(
      ({ target, cover }) =>
        isCutting(target.use) && cover !== "beside" && isRecorded(comparison, subject, target, cover),
    );
  const helperAt = (call: Mention): Mention | undefined => helperOf(cap, call, sights);
  return isOnlyUsedInSight(cap, { ...sights, isObserved, isObservedAfter, helperOf: helperAt });
}

/** Figures for a cap that the sentinel has no way to observe come from a writer of the user's own, and are trusted. */
export function mayCutUnseen(cap: Cap, sights: Sights): boolean {
  const mayBeOurs =
    sights.sightsOf(cap).some(hasProbes) ||
    (cap.rewritable && cap.uses.some((use) => isCutting(use) || use.operation === "guard"));
  return mayBeOurs && !isProven(cap, sights);
}

/** The caps for which the ledger has calls, and none that was cut. */
export function uncutCaps(ledger: Ledger, { root, caps }: Survey): Cap[] {
  return caps.filter((cap) => {
    const measurements = measurementsOf(ledger, capId(root, cap), cap.value);
    return measurements.length > 0 && measurements.every(({ cut }) => cut === 0);
  });
}

/** The ledger with a gap for each uncut cap that has a use out of sight. `whole` covers every file that could use one. */
export async function withSourceGaps(ledger: Ledger, whole: Survey): Promise<Ledger> {
  const sights = await lookAt(whole);
  const unproven = uncutCaps(ledger, whole)
    .filter((cap) => mayCutUnseen(cap, sights))
    .map((cap) => identityOf({ id: capId(whole.root, cap), value: cap.value }));
  return { ...ledger, gaps: new Set([...(ledger.gaps ?? []), ...unproven]) };
}
