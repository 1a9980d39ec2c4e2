// The ellipsis, or the words, that stand beside a cut.
import type { Node } from "../../syntax/nodes.js";
import { calleeName, methodCallOn, outer } from "../../syntax/shapes.js";
import type { Change } from "../edit/change.js";
import type { Source } from "../source.js";
import { fixedString } from "../trace/backward.js";
import type { Cut } from "./cut.js";

/** All that a marker may say. Any other word may be advice on how to get the rest, which a count does not replace. */
const MARKER_WORD = String.raw`(?:truncated|truncation|trunc|omitted|elided|clipped|snip|snipped|cut|trimmed|shortened|more|off|rest|middle|output|content|text|message|error|response|result|line|diff|log|file|body|value|was|is|has|been|the|of|for|due|to|too|long|large|length|size|limit|brevity)`;
const BARE_MARKER = new RegExp(String.raw`^(?:[^\p{L}\p{N}]|\b${MARKER_WORD}\b)*$`, "iu");
const SAYS_CUT = /\.\.\.|…|⋯|trunc|omit|elid|clipp|snip|\bcut\b|trimmed|shortened/i;
const DOTS = String.raw`(?:\.\.\.|…|\\u2026)`;
const SPACE = String.raw`(?:\s|\\n)*`;
const NOTE = String.raw`[[(<](?=[\w .…-]*(?:truncat|omit|elid|clipp|snip|cut))(?:[ .…-]|\b${MARKER_WORD}\b)*[\])>]`;
const MARKER = `(?:${DOTS}(?:${SPACE}${NOTE})?|${NOTE})`;
const AFTER_HEAD = new RegExp(`^${SPACE}${MARKER}`, "i");
const BEFORE_TAIL = new RegExp(`${MARKER}${SPACE}$`, "i");

const isSum = (node: Node): node is Node & { left: Node; right: Node } =>
  node.type === "BinaryExpression" && node.operator === "+";

const isPlainTemplate = (node: Node): node is Extract<Node, { type: "TemplateLiteral" }> =>
  node.type === "TemplateLiteral" && node.parent.type !== "TaggedTemplateExpression";

export const isJoin = (node: Node): boolean => isSum(node) || isPlainTemplate(node);

/** The strings and values that `+` and templates put together, in order. */
export function partsOf(node: Node): Node[] {
  if (isSum(node)) return [...partsOf(node.left), ...partsOf(node.right)];
  if (!isPlainTemplate(node)) return [node];
  const parts = node.quasis.flatMap((quasi, index) => [quasi, ...node.expressions.slice(index, index + 1)]);
  return parts.flatMap((part) => (part.type === "TemplateElement" && part.value.raw === "" ? [] : partsOf(part)));
}

export function wordsOfPart(source: Source, part: Node): string | undefined {
  return part.type === "TemplateElement" ? part.value.raw : fixedString({ source, node: part });
}

/** Whether these parts say that something was cut, and give nothing else. */
export function areMarkers(source: Source, parts: readonly Node[]): boolean {
  const words = parts.map((part) => wordsOfPart(source, part));
  const text = words
    .join("")
    .replace(/\\[nrt]/g, " ")
    .replace(/\\u2026|&hellip;/g, "…");
  return !words.includes(undefined) && BARE_MARKER.test(text) && (text.trim() === "" || SAYS_CUT.test(text));
}

/** Whether the words beside a cut say that it is one. */
export function isMarked({ source, site, keeps }: Cut): boolean {
  const neighbour = neighbourOf(site, keeps);
  const arms = neighbour?.type === "ConditionalExpression" ? [neighbour.consequent, neighbour.alternate] : [neighbour];
  return arms.some((arm) => arm && SAYS_CUT.test((wordsOfPart(source, arm) ?? "").replace("\\u2026", "…")));
}

/** The piece with what only tidies its cut edge. */
export function withTrim(piece: Node): Node {
  const call = methodCallOn(piece);
  return call && /^trim/.test(calleeName(call)) ? withTrim(call) : outer(piece);
}

/** The piece with all the methods that are called on it. */
function withMethods(piece: Node): Node {
  const call = methodCallOn(piece);
  return call ? withMethods(call) : outer(piece);
}

/** In the text that a piece is joined into, the part next to it on the side that was cut. */
export function neighbourOf(piece: Node, keeps: "head" | "tail"): Node | undefined {
  const own = withMethods(piece);
  let whole = own;
  while (isJoin(whole.parent)) whole = whole.parent;
  const parts = partsOf(whole);
  return parts[parts.indexOf(own) + (keeps === "head" ? 1 : -1)];
}

/** Takes a value out of the template or the sum that it is in. False if it is in none. */
export function dropPart(change: Change, source: Source, part: Node): boolean {
  const { parent } = part;
  const field = isPlainTemplate(parent) ? source.language.fieldRange(source, part) : undefined;
  if (isSum(parent)) change.keepOnly(source, parent, parent.left === part ? parent.right : parent.left);
  else if (field) change.replace(source, field, "");
  return isSum(parent) || field !== undefined;
}

/** Drops the marker with which a part starts, after a head, or ends, before a tail. */
export function dropMarker(change: Change, { source, keeps }: Cut, part: Node, isText: boolean): void {
  if (part.type !== "TemplateElement" && part.type !== "Literal") {
    if (areMarkers(source, [part]) && wordsOfPart(source, part)?.trim() !== "") dropPart(change, source, part);
    return;
  }
  const words = source.language.wordsRange(source, part);
  const raw = source.text.slice(...words);
  const found = (keeps === "head" ? AFTER_HEAD : BEFORE_TAIL).exec(raw);
  if (!found || (part.type === "Literal" && found[0] === raw && dropPart(change, source, part))) return;
  const [only, ...others] =
    part.type === "TemplateElement" ? partsOf(part.parent).filter((other) => other !== part) : [];
  // Around anything but text, the template is what makes text of it.
  const isLeftBare = isText && found[0] === raw && only?.parent === part.parent && others.length === 0;
  if (isLeftBare && only.type !== "TemplateElement" && source.language.fieldRange(source, only))
    return change.keepOnly(source, part.parent, only);
  change.erase(source, [words[0] + found.index, words[0] + found.index + found[0].length]);
}
