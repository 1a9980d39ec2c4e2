// Text may be given a notice, or be given whole, where it is only read. Each use that can be seen must show that.
import type { Cap, Use } from "../../model/cap.js";
import { hasWord, wordSet } from "../../model/words.js";
import { functionName } from "../../sites/keys.js";
import { formsOf, ownName, sourcesOf } from "../../sites/matchers/subjects.js";
import { resolved } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  closest,
  inner,
  isCall,
  isFunction,
  keyName,
  memberOn,
  methodCallOn,
  nameOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Cut } from "../cut/cut.js";
import { isJoin, isMarked, neighbourOf, partsOf, wordsOfPart } from "../cut/markers.js";
import { leaveAlone } from "../reasons.js";
import { type Carrier, type Exit, ITEM, RESULT } from "../trace/carrier.js";
import { follow, resultOf } from "../trace/forward.js";
import { type At, isKeywords } from "../trace/names.js";
import { isDressing, isHidingName, isIdentifierName, isProseName, isReader, PLACE } from "./readers.js";

/** Methods that leave text the words that it was. */
export const TIDIES = wordSet(`
  trim trimEnd trimStart replace replaceAll normalize toString toLowerCase toUpperCase padEnd padStart concat`);

/** A pattern that keeps only letters and digits makes a slug. */
const SLUG_PATTERN = /(^\/|\(r?["'])\[\^(?=[^\]]*(a-z|\\w))[^\] ]*\]/i;
/** What may touch a piece in prose: quotes, brackets, tags, stops, and a label such as `error=`. */
const OPENS_PROSE = /(^|[\s>\0])(\w+[=:])?([^\w\s/?&=*•#-]|\*{1,2}(?!\*))*$/;
const CLOSES_PROSE = /^([^\w\s/&=*•#-]|\*{1,2}(?!\*))*($|[\s<\0]|\[\w)/;
const COVER =
  /^\W{0,4}(\*{3}|•{2}|[xX]{3}|hidden\b|redacted\b)|(\*{3}|•{2}|[xX]{3})\W?$|^["'][*•xX#]["'](\.repeat| ?\*)/i;

/** What shows that text is prose: its `name`, or a `use` such as a sentence around it. */
export type Evidence = "name" | "use";

/** The fixed words on each side of a piece in the text that it is joined into. */
function surroundingsOf({ source, node }: Carrier): { whole: Node; before: string; after: string } {
  let whole = node;
  while (isJoin(whole.parent)) whole = whole.parent;
  const parts = partsOf(whole);
  const spelled = (side: Node[]): string =>
    side
      .map((part) => wordsOfPart(source, part) ?? "\0")
      .join("")
      .replace(/\\[nrt]/g, " ")
      .replace(/\\u2026/g, "…");
  const first = parts.indexOf(partsOf(node)[0] ?? node);
  return { whole, before: spelled(parts.slice(0, first)), after: spelled(parts.slice(first + partsOf(node).length)) };
}

/** The name that a value gets here: of a variable, a key, an attribute, or the function that gives it. */
function nameGiven({ node, path }: Carrier): string | undefined {
  const { parent } = node;
  if (isFunction(node) && path.filter((key) => key !== ITEM).join() === RESULT)
    return functionName(node)?.replace(/(From|For|Of|To(?!ken))([A-Z].*)?$|_(from|for|of|to)(_.*)?$/, "");
  if (path.length > 0) return undefined;
  if (parent.type === "VariableDeclarator") return nameOf(parent.id);
  if (parent.type === "AssignmentExpression") return nameOf(parent.left);
  if (parent.type === "Property") return keyName(parent.key, parent.computed);
  return parent.parent.type === "JSXAttribute" ? keyName(parent.parent.name) : undefined;
}

/** Whether marks such as `****` stand in the place of the rest. */
function isCovered({ source, node }: At, keeps: Cut["keeps"]): boolean {
  const neighbour = neighbourOf(node, keeps);
  const cover = neighbour ? (wordsOfPart(source, neighbour) ?? source.textOf(resolved(source.tree, neighbour))) : "";
  return COVER.test(cover);
}

/** Whether a length says where the rest begins. */
function isPlace(length: Carrier): boolean {
  const { parent } = length.node;
  if (parent.type === "BinaryExpression" && parent.operator === "+") return isPlace({ ...length, node: parent });
  const isStart =
    isCall(parent) && /^(slice|substr(ing)?)$/.test(calleeName(parent)) && parent.arguments[0] === length.node;
  return isStart || hasWord(nameGiven(length), PLACE);
}

class Reading {
  readonly evidence = new Set<Evidence>();
  readonly #cut: Cut;
  readonly #isMarked: boolean;

  constructor(cut: Cut, { overflow }: Use) {
    this.#cut = cut;
    this.#isMarked = isMarked(cut) || (cut.method === "helper" && overflow === "marked");
    if (this.#isMarked) this.evidence.add("use");
  }

  readonly visit = (carrier: Carrier, exit: Exit | undefined): Carrier[] | "end" => {
    const name = nameGiven(carrier);
    if (isIdentifierName(name)) leaveAlone("identifier", carrier);
    if (isProseName(name)) this.evidence.add("name");
    const { node, path } = carrier;
    // In a record it is data, whoever gets that. Under a key such as `description` it leaves its file as prose.
    if (carrier.source !== this.#cut.source && path.some(isProseName)) return "end";
    // A keyword of a function is an argument like any other, unless it is named for prose.
    const isArgument =
      isKeywords(node) && node.parent.type === "CallExpression" && path.length === 1 && !isProseName(path[0]);
    if (path.some((key) => key !== ITEM) && !isArgument) return [];
    if (exit === "handed") return this.#handed(carrier, methodCallOn(node) ?? closest(node, isCall));
    if (exit !== "operand") return [];
    return path.length > 0 ? this.#inList(carrier) : this.#operand(carrier);
  };

  #read(): Carrier[] {
    this.evidence.add("use");
    return [];
  }

  #handed(carrier: Carrier, call: Call | undefined): Carrier[] {
    if (call && isReader(call)) return this.#read();
    if (call && /^(write|append)File/.test(calleeName(call)) && call.arguments[1] === carrier.node) return [];
    if (call && isDressing(call)) return calleeName(call) === "stringify" ? [] : resultOf(carrier, call);
    // Whatever takes text with an ellipsis in it takes any words.
    return this.#isMarked || call?.callee.type === "Super" ? [] : leaveAlone("unread", carrier);
  }

  #inList(carrier: Carrier): Carrier[] {
    const call = methodCallOn(carrier.node);
    if (!call) return [];
    if (calleeName(call) !== "join") return leaveAlone("parsed", carrier);
    const separator = call.arguments[0] ? wordsOfPart(carrier.source, call.arguments[0]) : ",";
    if (separator === undefined || separator === "") return resultOf(carrier, call);
    return /\s|\\n|,/.test(separator) ? this.#read() : leaveAlone("identifier", carrier);
  }

  #joined(carrier: Carrier): Carrier[] {
    if (isCovered(carrier, this.#cut.keeps)) leaveAlone("mask", carrier);
    const { whole, before, after } = surroundingsOf(carrier);
    const hasWords = /\s/.test(before + after);
    const isApart = OPENS_PROSE.test(before) && CLOSES_PROSE.test(after);
    if ((!isApart && !hasWords) || /(?<!<)\/(?!>)\S*$/.test(before)) leaveAlone("identifier", carrier);
    return hasWords ? this.#read() : resultOf(carrier, whole);
  }

  #operand(carrier: Carrier): Carrier[] {
    const { source, node } = carrier;
    const { parent } = node;
    if (isJoin(parent)) return this.#joined(carrier);
    if (parent.type === "AssignmentExpression" && parent.operator === "+=") return [];
    if (/^(JSX|Throw|Template)/.test(parent.type)) return this.#read();
    const member = memberOn(node);
    const call = methodCallOn(node);
    if (member && nameOf(member) === "length")
      return isPlace({ ...carrier, node: member }) ? leaveAlone("resumed", carrier) : [];
    if (call && isSlugMaking(source.textOf(call.arguments[0] ?? call), call)) leaveAlone("identifier", carrier);
    if (call && /^pad/.test(calleeName(call)) && stringValue(call.arguments[1])?.trim()) leaveAlone("mask", carrier);
    if (call && TIDIES.has(calleeName(call))) return resultOf(carrier, call);
    if (call && calleeName(call) === "split" && /\\n|\.splitlines\(\)$/.test(source.textOf(call.arguments[0] ?? call)))
      return resultOf(carrier, call, [ITEM]);
    const other = parent.type === "BinaryExpression" && (parent.left === node ? parent.right : parent.left);
    if (other && /^(""|''|null|undefined|None)$/.test(source.textOf(other))) return [];
    // Code that already takes an ellipsis among the words takes a notice too, unless it looks for certain ones.
    const given = other ? [other] : (call?.arguments ?? []);
    const looksForWords = given.some((one) => wordsOfPart(source, one) !== undefined || "regex" in one);
    return this.#isMarked && !looksForWords ? [] : leaveAlone("parsed", carrier);
  }
}

const isSlugMaking = (pattern: string, call: Call): boolean =>
  /^replace/.test(calleeName(call)) && SLUG_PATTERN.test(pattern);

/** Throws where the names around a cut, or the marks in the place of the rest, say that it hides something. */
export function requireNoMask({ source, site, subject, keeps }: Cut, caps: readonly Cap[]): void {
  const routine = closest(site, isFunction);
  const names = [
    ...sourcesOf(source.tree, subject).map(ownName),
    routine && functionName(routine),
    ...caps.map(({ name }) => name ?? ""),
  ];
  if (names.some(isHidingName) || isCovered({ source, node: site }, keeps)) leaveAlone("mask");
}

/** Throws unless all that is done with the cut text is to carry, tidy and show it. Gives the signs that it is prose. */
export function evidenceOfProse(cut: Cut, caps: readonly Cap[], use: Use): ReadonlySet<Evidence> {
  const { source, site, subject } = cut;
  const forms = formsOf(source.tree, subject);
  const names = [ownName(subject), ...caps.map(({ name }) => name ?? "")];
  const isSlug = (form: Node): boolean => isCall(form) && isSlugMaking(source.textOf(form.arguments[0] ?? form), form);
  if (names.some(isIdentifierName) || forms.some(isSlug)) leaveAlone("identifier");

  const reading = new Reading(cut, use);
  if ([...names, ...forms.map(ownName)].some(isProseName)) reading.evidence.add("name");
  // `text = text.slice(…)` in a loop comes back to its own cut, which is no use of it.
  const isOwn = ({ node }: Carrier): boolean => inner(node) === inner(subject);
  follow({ source, node: site, path: [] }, (carrier, exit) => (isOwn(carrier) ? [] : reading.visit(carrier, exit)));
  return reading.evidence;
}
