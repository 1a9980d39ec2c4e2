// Puts a call of one of the runtime's functions in the place of a cut and its idiom.
import type { Cap, Use } from "../../caps/model.js";
import { LeftAlone } from "../../measure/probe.js";
import { isOptional, repeat } from "../../measure/repeat.js";
import type { Node } from "../../syntax/nodes.js";
import { contains, endOf, inner, isCall, outer, rangeOf, startOf } from "../../syntax/shapes.js";
import type { Change } from "../edit/change.js";
import { needsParentheses } from "../edit/parentheses.js";
import { isHarmless } from "../harmless.js";
import { type Context, type Job, type Site, sitesOf } from "../job.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import type { Workspace } from "../workspace.js";
import { type Cut, mayShortCircuit, requireCut } from "./cut.js";
import { cutByHelper, helperOf } from "./helpers.js";
import { dropChoice, dropMarkers, type Idiom, idiomOf, isSameLimit, thresholdOf } from "./idiom.js";

/** A cut to rewrite, with what is known of it. */
export interface Target extends Site {
  cut: Cut;
  /** Set where the test before the cut goes with it. */
  idiom: Idiom | undefined;
  /** Set where only a subject longer than this reaches the cut. */
  threshold: Node | undefined;
  /** For a cut inside a helper, the calls that lead to it. */
  calls: Cut["site"][];
}

function targetOf(cut: Cut, { caps, use }: Site, calls: Node[] = []): Target {
  const found = idiomOf(cut);
  const idiom = found && caps.some((cap) => isSameLimit(cut, found.threshold, cap)) ? found : undefined;
  const threshold = found?.threshold ?? thresholdOf(cut, caps[0], use);
  if (cut.needsGate && !threshold) leaveAlone(cut.method === "length" ? "lengthens" : "shape");
  if (use.keeps === "both" && idiom?.keeps !== "both") leaveAlone("window");
  return { caps, use, cut, idiom, threshold, calls };
}

/** A private helper is rewritten inside, once, if all its calls are chosen. Otherwise the call is replaced. */
function helperTarget({ workspace }: Context, source: Source, call: Node, site: Site, wanted: Site[]): Target {
  if (!isCall(call)) return leaveAlone("shape");
  const helper = helperOf(workspace, source, call, site.use);
  const sites = helper?.calls?.map((other) =>
    wanted.find(({ use }) => use.file === source.file && use.range.join() === rangeOf(other).join()),
  );
  if (helper?.calls && sites?.every((other) => other !== undefined)) {
    const caps: Site["caps"] = [site.caps[0], ...sites.flatMap((other) => other.caps)];
    return targetOf(helper.cut, { caps, use: site.use }, helper.calls);
  }
  return targetOf(cutByHelper(workspace, source, call, site.use) ?? leaveAlone("helper"), site);
}

export interface CutCodemod {
  wants(use: Use): boolean;
  /** Whether a chosen cap is left alone for the reason that is recorded for it. */
  isKept(cap: Cap): boolean;
  /** Throws for a use that is plainly of no concern, so that this is the reason given. */
  check?(use: Use): void;
  rewrite(change: Change, target: Target): void;
  rewriteGuard(change: Change, source: Source, comparison: Node, use: Use): void;
}

export function cutJobs(context: Context, codemod: CutCodemod): Job[] {
  const { workspace, chosen } = context;
  const sites = sitesOf(context).filter(({ caps, use }) => codemod.wants(use) && caps.some((cap) => chosen.has(cap)));
  const isFree = ({ caps }: Site): boolean => caps.every((cap) => chosen.has(cap) && !codemod.isKept(cap));
  const wanted = sites.filter(isFree);
  return sites.map((site) => ({
    caps: site.caps,
    place: site.use,
    run(change) {
      const { caps, use } = site;
      if (!isFree(site)) leaveAlone(caps.every((cap) => chosen.has(cap)) ? "kept" : "shared");
      const source = workspace.sourceOf(use.file);
      const node = inner(source.nodeAt(use.range));
      if (use.operation === "guard") {
        codemod.rewriteGuard(change, source, node, use);
        return;
      }
      codemod.check?.(use);
      if (/^(tokens|schema|query)$/.test(use.operation) || (use.operation === "option" && !isCall(node))) {
        leaveAlone("handedOn");
      }
      const isCalled = use.operation === "helper" || use.operation === "option";
      const target = isCalled
        ? helperTarget(context, source, node, site, wanted)
        : targetOf(requireCut(source, node), site);
      codemod.rewrite(change, target);
    },
  }));
}

/** The limit as code. Where an optional chain could skip it, reading it must be safe all the same. */
export function limitCode({ cut, idiom }: Target): string {
  const limit = idiom?.threshold ?? cut.limit;
  if (limit.type === "SequenceExpression") leaveAlone("shape");
  if (cut.method === "helper" || !mayShortCircuit(cut.site)) return cut.source.textOf(limit);
  try {
    return repeat(cut.source.tree, limit, cut.site, true).code;
  } catch (error) {
    if (error instanceof LeftAlone) leaveAlone("shape");
    throw error;
  }
}

/** `text?.slice(0, 80)` gives undefined for null, and the runtime's functions give null back. */
export function turnsNullToUndefined(workspace: Workspace, { source, site, subject, method }: Cut): boolean {
  if (method === "helper" || !isCall(site) || !isOptional(site.callee)) return false;
  const { parent } = outer(site);
  const isAbsorbed = parent.type === "LogicalExpression" && parent.operator !== "&&" && parent.left === outer(site);
  return !isAbsorbed && !nextInChain(site) && (workspace.types.of(source, subject)?.mayBeNull ?? true);
}

export function nextInChain(site: Node): Node | undefined {
  const { parent } = site;
  if (parent.type === "TSNonNullExpression") return nextInChain(parent);
  return parent.type === "MemberExpression" && parent.object === site ? parent : undefined;
}

/** What is read from the cut was skipped with it. Outside the chain that takes a `?.` of its own. */
export function resumeChain(change: Change, { source, site }: Cut): void {
  const next = nextInChain(site);
  if (next?.type !== "MemberExpression" || isOptional(next) || !mayShortCircuit(site)) return;
  const at = endOf(next.object) + source.text.slice(endOf(next.object), startOf(next.property)).search(/[.[]/);
  if (source.commentsIn([endOf(next.object), startOf(next.property)]).length > 0) leaveAlone("shape");
  change.add(source, { start: at, end: at + 1, text: next.computed ? "?.[" : "?." });
}

export interface Replacement {
  callee: string;
  options: string[];
  /** Convert the subject first, as the template around the cut did afterwards. */
  asString?: boolean;
  /** Copy the result, as the slice did. */
  copies?: boolean;
}

/** What goes before and after the subject to make the argument of it. */
function argumentAround(workspace: Workspace, { cut, idiom }: Target, asString: boolean): [string, string] {
  const { source, site, subject } = cut;
  if (cut.method === "split" && isCall(site) && site.arguments[0]) {
    const split = `${isOptional(site.callee) ? "?" : ""}.split(${source.textOf(site.arguments[0])})`;
    return needsParentheses(source, subject, site.callee) ? ["(", `)${split}`] : ["", split];
  }
  if (asString) return ["String(", ")"];
  if (idiom || !turnsNullToUndefined(workspace, cut)) return ["", ""];
  return /^(Logical|Conditional|Assignment|Yield)/.test(subject.type) ? ["(", ") ?? undefined"] : ["", " ?? undefined"];
}

/** Writes `callee(subject, { options })`. */
export function replaceCut(workspace: Workspace, change: Change, target: Target, replacement: Replacement): void {
  const { cut, idiom, threshold } = target;
  const { source, site, subject } = cut;
  const { callee, options, asString = false, copies = false } = replacement;
  const dropped = isCall(site) && cut.method !== "split" ? site.arguments : [];
  const isReordered = startOf(cut.limit) < startOf(subject) && !isHarmless(cut.limit);
  const isSafe = dropped.every((given) => contains(given, subject) || given === cut.limit || isHarmless(given));
  if (/^(Sequence|Spread)/.test(subject.type) || isReordered || !isSafe) leaveAlone("shape");

  const isOpen = cut.method !== "helper" && mayShortCircuit(site);
  const [before, after] = argumentAround(workspace, target, asString);
  const copy = copies ? `${isOpen ? "?" : ""}.slice()` : "";
  const whole = idiom ? (idiom.statement ? idiom.arm : idiom.choice[0]) : site;
  change.surround(
    source,
    rangeOf(whole),
    subject,
    `${callee}(${before}`,
    `${after}, { ${options.join(", ")} })${copy}`,
  );
  if (idiom) return dropChoice(change, cut, idiom);
  if (isOpen) resumeChain(change, cut);
  dropMarkers(change, cut, threshold !== undefined);
}
