// Puts a call of one of the runtime's functions in the place of a cut and its idiom.
import { LeftAlone } from "../../edit/probe.js";
import { isOptional, mayShortCircuit, repeat } from "../../edit/repeat.js";
import type { Node } from "../../syntax/nodes.js";
import { contains, endOf, isCall, outer, startOf } from "../../syntax/shapes.js";
import type { Change } from "../edit/change.js";
import { isHarmless } from "../harmless.js";
import type { Options } from "../language.js";
import { leaveAlone } from "../reasons.js";
import type { Cut } from "./cut.js";
import { dropChoice, dropMarkers } from "./idiom.js";
import type { Target } from "./jobs.js";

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
export function turnsNullToUndefined({ source, site, subject, method }: Cut): boolean {
  if (method === "helper" || !isCall(site) || !isOptional(site.callee)) return false;
  const { parent } = outer(site);
  const isAbsorbed = parent.type === "LogicalExpression" && parent.operator !== "&&" && parent.left === outer(site);
  return !isAbsorbed && !nextInChain(site) && (source.language.typeOf(source, subject)?.mayBeNull ?? true);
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
  options: Options;
  /** Convert the subject first, as the template around the cut did afterwards. */
  asString?: boolean;
  /** Copy the result, as the slice did. */
  copies?: boolean;
}

/** What goes before and after the subject to make the argument of it. */
function argumentAround({ cut, idiom }: Target, asString: boolean): [string, string] {
  const { source, site, subject } = cut;
  if (cut.method === "split" && isCall(site) && site.arguments[0]) {
    const split = `${isOptional(site.callee) ? "?" : ""}.split(${source.textOf(site.arguments[0])})`;
    return source.language.needsParentheses(source, subject, site.callee) ? ["(", `)${split}`] : ["", split];
  }
  const { toText } = source.language.spelling;
  if (asString && toText) return [`${toText}(`, ")"];
  if (idiom || !turnsNullToUndefined(cut)) return ["", ""];
  return /^(Logical|Conditional|Assignment|Yield)/.test(subject.type) ? ["(", ") ?? undefined"] : ["", " ?? undefined"];
}

export function replaceCut(change: Change, target: Target, replacement: Replacement): void {
  const { cut, idiom, threshold } = target;
  const { source, site, subject } = cut;
  const { language } = source;
  const { callee, options, asString = false, copies = false } = replacement;
  const dropped = isCall(site) && cut.method !== "split" ? site.arguments : [];
  const isReordered = startOf(cut.limit) < startOf(subject) && !isHarmless(cut.limit);
  const isSafe = dropped.every((given) => contains(given, subject) || given === cut.limit || isHarmless(given));
  if (/^(Sequence|Spread)/.test(subject.type) || isReordered || !isSafe) leaveAlone("shape");

  const isOpen = cut.method !== "helper" && mayShortCircuit(site);
  const [before, after] = argumentAround(target, asString);
  const copy = copies ? `${isOpen ? "?" : ""}${language.spelling.copy}` : "";
  const whole = idiom ? (idiom.statement ? idiom.arm : idiom.choice[0]) : site;
  if (idiom) dropChoice(change, cut, idiom);
  change.surround(
    source,
    language.withParentheses(source, whole),
    subject,
    `${callee}(${before}`,
    `${after}, ${language.optionsCode(source, whole, options)})${copy}`,
  );
  if (idiom) return;
  if (isOpen) resumeChain(change, cut);
  dropMarkers(change, cut, threshold !== undefined);
}
