// Python's parentheses, strings and keyword arguments.
import type { Range } from "../../model/cap.js";
import type { Node } from "../../syntax/nodes.js";
import { child, childrenOfType, type Syntax } from "../../syntax/python/concrete.js";
import { callOf, rangeOf } from "../../syntax/shapes.js";
import type { Change } from "../edit/change.js";
import { withSpace } from "../edit/deletions.js";
import type { Options } from "../language.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { allIn, around, holds, spanOf, textOf, writtenAs } from "./written.js";

/** Loosest first. What is not listed binds as tightly as a name does. */
const BINDING = [
  /^(named_expression|yield|lambda|expression_list)$/,
  /^conditional_expression$/,
  /^boolean_operator$/,
  /^not_operator$/,
  /^comparison_operator$/,
  /^binary_operator$/,
  /^(unary_operator|await)$/,
];

/** These take a conditional as it is. */
const TAKES_ANY =
  /^((augmented_)?assignment|(return|if|while|for|assert|expression)_statement|elif_clause|(keyword_)?argument(_list)?|(typed_)?default_parameter|pair|list|tuple|set|expression_list|slice|interpolation|lambda|\w+_comprehension|generator_expression)$/;
const HAS_BRACKETS = /^(argument_list|parameters|list|tuple|set|dictionary|\w+_comprehension|generator_expression)$/;

function strengthOf(node: Syntax | undefined): number {
  const index = BINDING.findIndex((pattern) => pattern.test(node?.type ?? "boolean_operator"));
  return index < 0 ? BINDING.length : index;
}

/** The range with the parentheses that only group it, if it has any. */
export function groupOf(source: Source, [start, end]: Range): Range | undefined {
  const { text } = source;
  const holder = around(source.parsed, [start, end]).find((node) => node.start < start || end < node.end);
  const [before] = /\(\s*$/.exec(text.slice(holder?.start, start)) ?? [];
  const [after] = /^\s*\)/.exec(text.slice(end, holder?.end)) ?? [];
  const isHolders = !!before && HAS_BRACKETS.test(holder?.type ?? "") && holder?.start === start - before.length;
  return before && after && !isHolders ? [start - before.length, end + after.length] : undefined;
}

/** Whether it has a line break that only parentheses around it allow. */
function breaksLine(source: Source, node: Node): boolean {
  return [...source.textOf(node).matchAll(/(?<!\\\r?)\n/g)].some(({ index }) => {
    const at = node.start + index;
    const holders = around(source.parsed, [at, at + 1]).filter((one) => holds(node, one));
    return !holders.some(({ type }) => type === "string" || HAS_BRACKETS.test(type));
  });
}

export function standsAlone(source: Source, node: Node): boolean {
  const [own, holder] = writtenAs(source, node) ?? [];
  const isLastArm = holder?.type === "conditional_expression" && holder.children[2] === own;
  return isLastArm || TAKES_ANY.test(holder?.type ?? "") || groupOf(source, rangeOf(node)) !== undefined;
}

export const isPrimary = (source: Source, node: Node): boolean =>
  strengthOf(writtenAs(source, node)?.[0]) === BINDING.length && !breaksLine(source, node);

export function needsParentheses(source: Source, kept: Node, replaced: Node): boolean {
  if (callOf(replaced)) return !isPrimary(source, kept);
  if (groupOf(source, rangeOf(replaced))) return false;
  const [whole, ...holders] = writtenAs(source, replaced) ?? [];
  const [part] = writtenAs(source, kept) ?? [];
  const strength = strengthOf(part);
  if (strength === 0 || (breaksLine(source, kept) && !holders.some(({ type }) => HAS_BRACKETS.test(type)))) return true;
  if (strength === BINDING.length || standsAlone(source, replaced)) return false;
  const operatorOf = (node: Syntax | undefined): string => child(node, "operator")?.type ?? "";
  return strength <= strengthOf(whole) && (operatorOf(part) === "" || operatorOf(part) !== operatorOf(whole));
}

export function withParentheses(source: Source, node: Node): Range {
  const isOperation = /^(Conditional|Binary|Logical)/.test(node.type);
  return (isOperation ? groupOf(source, rangeOf(node)) : undefined) ?? rangeOf(node);
}

/** The quotes of the f-strings in whose fields a range lies. Before Python 3.12 no code in there may use them. */
function quotesAround(source: Source, range: Range): string[] {
  const holders = around(source.parsed, range);
  return holders.flatMap((node, at) =>
    node.type === "interpolation" && node.start < range[0] ? textOf(source, holders[at + 1]?.children.at(-1)) : [],
  );
}

/** The helpers always take what a slice takes, and count all but text in items. */
export function optionsCode(source: Source, place: Node, options: Options): string {
  const taken = quotesAround(source, rangeOf(place));
  const quote = [source.quote, '"', "'"].find((mark) => !taken.includes(mark)) ?? source.quote;
  const given = Object.entries(options).flatMap(([key, value]) => {
    if (value === undefined || key === "lenient") return [];
    const code = typeof value === "string" ? value : quote + value.text.replace(/["'\\{}]/g, "") + quote;
    return `${key.replace(/lines|bytes/, "items")}=${code}`;
  });
  return given.join(", ");
}

/** Turns `"LIMIT 50"` into an f-string, and `f"{text:.50}"` into one with a nested field. */
export function nameInString(change: Change, source: Source, range: Range, name: string): boolean {
  const holders = around(source.parsed, range);
  const [node, string] = holders;
  if (node.type !== "string_content" && node.type !== "format_specifier") return false;
  const opening = textOf(source, string?.children[0]);
  if (node.type === "string_content" && string && !/f/i.test(opening)) {
    // A number that is a precision would be hidden from its format.
    const isPlain =
      /^r?["']/i.test(opening) && !/[{}]/.test(textOf(source, string)) && source.nodeAt(range).start < range[0];
    if (!isPlain) leaveAlone("inString");
    change.add(source, { start: string.start, end: string.start, text: "f" });
  }
  change.replace(source, range, `{${name}}`);
  return true;
}

export function wordsRange(source: Source, part: Node): Range {
  const [string] = writtenAs(source, part) ?? [];
  if (part.type === "TemplateElement" || !string) return rangeOf(part);
  const words = allIn(string).filter(({ type }) => type === "string_content");
  return [words[0]?.start ?? part.end, words.at(-1)?.end ?? part.end];
}

export function fieldRange(source: Source, part: Node): Range | undefined {
  const [, field] = writtenAs(source, part) ?? [];
  return field?.type === "interpolation" && field.children.length === 1 ? spanOf(field) : undefined;
}

/** Once its cut is gone, `{str(error)}` is spelled `{error!s}`, as linters ask. */
function tidyField(change: Change, source: Source, field: Syntax): void {
  const [cut, format] = field.children;
  const call = cut?.type === "subscript" && !format ? child(cut, "value") : undefined;
  const [value, second] = child(call, "arguments")?.children ?? [];
  const conversion = /^(s(?=tr$)|r(?=epr$))/.exec(textOf(source, child(call, "function")))?.[0];
  const isUncut = change.edits
    .get(source)
    ?.some(({ start, end, text }) => start === call?.end && end === cut?.end && !text);
  if (!call || !conversion || !isUncut || second || !/^(identifier|attribute)$/.test(value?.type ?? "") || !value)
    return;
  change.erase(source, [call.start, value.start]);
  change.replace(source, [value.end, call.end], `!${conversion}`);
}

/** An f-string that has lost its last field needs no `f`, and an empty one no place among others. */
function tidyString(change: Change, source: Source, string: Syntax, holder: Syntax | undefined): void {
  const fields = childrenOfType(string, "interpolation");
  for (const field of fields) tidyField(change, source, field);
  const isPlain = fields.length > 0 && fields.every((field) => change.hasTaken(source, spanOf(field)));
  if (!isPlain || /\{\{|\}\}/.test(textOf(source, string))) return;
  const prefix = string.start + textOf(source, string).search(/f/i);
  const isSpare =
    holder?.type === "concatenated_string" &&
    holder.children[0] !== string &&
    fields.length === string.children.length - 2;
  change.erase(source, isSpare ? withSpace(source, spanOf(string)) : [prefix, prefix + 1]);
}

/** Refuses what an f-string cannot hold, and tidies those that are left. */
export function finishStrings(change: Change, source: Source): void {
  for (const { start, end, text } of change.edits.get(source) ?? []) {
    const holders = around(source.parsed, [start, end]);
    const quotes = quotesAround(source, [start, end]);
    // `f"{text[:80]=}"` prints its own code.
    const isPrinted = holders.some(
      (node) =>
        node.type === "interpolation" && /^[\s)]*=/.test(source.text.slice(child(node, "expression")?.end, node.end)),
    );
    if (isPrinted || (quotes.length > 0 && [...quotes, "\\", "\n", "#"].some((mark) => text.includes(mark))))
      leaveAlone("shape");
    const at = holders.findIndex((node) => node.type === "string" && node.start < start);
    if (holders[at]) tidyString(change, source, holders[at], holders[at + 1]);
  }
}
