// From probes to text: `subject` becomes `observe(subject, { … })`.
import type { Node } from "../syntax/nodes.js";
import { calleeName, endOf, startOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import type { Insertion } from "./insertions.js";
import { type Code, leaveAlone, type Probe } from "./probe.js";
import { isOptional, mayShortCircuit } from "./repeat.js";
import type { Target } from "./targets.js";

export interface WrapStyle {
  /** The name under which the file can call `observe`. */
  callee: string;
  quote: '"' | "'";
}

/** Methods of text and lists that never give null or undefined. */
const ALWAYS_RETURNS =
  /^(trim\w*|replace(All)?|split|join|map|flat(Map)?|filter|concat|sort|reverse|slice|substring|normalize|to[A-Z]\w+)$/;

/** Wrapping ends an optional chain. This gives the offset of the dot at which `?.` takes it up again. */
function chainResumption(tree: Tree, subject: Node): number | undefined {
  const member = subject.parent;
  if (member.type !== "MemberExpression" || isOptional(member) || !mayShortCircuit(subject)) return undefined;
  const gap = tree.text.slice(endOf(subject), startOf(member.property));
  const isNeverMissing = subject.type === "CallExpression" && ALWAYS_RETURNS.test(calleeName(subject));
  return isNeverMissing && gap.trim() === "." ? endOf(subject) + gap.indexOf(".") : leaveAlone("chain");
}

export function requireWrappable(tree: Tree, subject: Node): void {
  if (subject.type === "Super" || subject.type === "SequenceExpression") leaveAlone("shape");
  chainResumption(tree, subject);
}

function quoted(text: string, quote: WrapStyle["quote"]): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\u2028\u2029]|<(?=\/)/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return quote + (quote === "'" ? escaped.replaceAll("'", "\\'") : escaped) + quote;
}

export function siteCode({ id, axis, consumer }: Target, { fields }: Probe, { quote }: WrapStyle): string {
  const all: Record<string, Code | string | null | undefined> = { id, ...fields, axis, consumer };
  const properties = Object.entries(all).flatMap(([key, value]) =>
    value ? [`${key}: ${typeof value === "string" ? quoted(value, quote) : value.code}`] : [],
  );
  return `{ ${properties.join(", ")} }`;
}

export function wrapAll(tree: Tree, sites: ReadonlyMap<Node, ReadonlySet<string>>, { callee }: WrapStyle): Insertion[] {
  // At one offset, inner wrappers close first, then outer ones, and then outer ones open before inner ones.
  const insertions = [...sites].flatMap(([subject, codes]) => {
    const [start, end] = [startOf(subject), endOf(subject)];
    const space = /[\w$]/.test(tree.text.charAt(start - 1)) ? " " : "";
    const resumption = chainResumption(tree, subject);
    return [
      { at: start, text: `${space}${callee}(`, order: tree.text.length - end + 1 },
      { at: end, text: `, ${[...codes].join(", ")})`, order: -start - 1 },
      ...(resumption === undefined ? [] : [{ at: resumption, text: "?", order: 0 }]),
    ];
  });
  return insertions.sort((a, b) => a.at - b.at || a.order - b.order).map(({ at, text }) => ({ at, text }));
}
