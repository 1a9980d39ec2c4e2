// Bounds in a template or in markup, whether that is a file of its own or a string in another.
import { LEAST_LIMIT } from "../../follow/limits/hits.js";
import { MAX_LENGTH, TEMPLATE_CUTS, type TemplateCut } from "../../knowledge/template-filters.js";
import type { Overflow, Range } from "../../model/cap.js";
import type { Sink } from "../../model/facts.js";
import { wordSet } from "../../model/words.js";
import { BRACED, expressionsIn, MAY_HOLD_BOUND } from "../../syntax/javascript/templates.js";
import type { Dialect } from "../../syntax/source.js";
import type { Tree } from "../../syntax/tree.js";
import { joinKey } from "../keys.js";
import { ELLIPSIS } from "../overflow/signs.js";
import { sinkAt } from "../sink.js";
import { widthByName } from "./look-alikes.js";
import type { Written } from "./queries.js";
import { unitOfOwnName } from "./units.js";

const ANY_TAG = /\{\{[^{}]*\}\}|\{%[^{}]*%\}|<%[^<>]*%>/g;

/** The value that a chain of filters, members and calls starts from. It is matched at the end of the text before a cut. */
const SUBJECT =
  /([A-Za-z_$][\w$.?]*)(?:\[[^[\]]*\]|\([^()]*\)|\)|\??\.\w+|\s*\|\s*\w+(?::(?:"[^"]*"|'[^']*'|\w+))?)*\s*$/;
const NO_SUBJECT = /\.(?:all|items|values|keys|strip|trim|toString)$/;
const ITERATES = /\b(?:for|each|of|in)\s+\(?[\w$.?]+[^"'{}]*$/;
const NO_ELLIPSIS = /^[^)|}%]*(?:[,:]|end\s*=)\s*(?:""|'')/;
/** Up to this, a cut of text gives initials or a code, as it does in code. */
const LONGEST_FIELD = 4;
/** Those of a short hash, a date and a time. */
const USUAL_WIDTHS = wordSet("7 8 10 12 16 19");
const PROSE = /text|title|message|content|name|label|description|body|summary/i;

// @kept not-a-cap: Only how far from a bound to look for its subject or its mark
const NEAR = 200;

const blank = (text: string): string => " ".repeat(text.length);

function placeOfNumber(match: RegExpExecArray, offset: number): Pick<Written, "value" | "range"> {
  const [start = 0, end = 0] = match.indices?.groups?.n ?? [];
  return { value: Number(match.groups?.n), range: [offset + start, offset + end] };
}

/** The size of the subject is shown, or decides what is shown, anywhere in the template. */
function noticeOfSize(template: string, subject: string): Overflow | undefined {
  const name = subject.replace(/[$.?]/g, "\\$&");
  const size = String.raw`(?<![\w.])${name}(?:\.all)?\s*(?:\||\??\.)\s*(?:length|count|size)\b`;
  const shown = String.raw`(?:\{\{-?|\{|<%=)\s*(?![#:%]|if\b)\(?${size}(?!\s*[<>=!?&])`;
  if (new RegExp(shown).test(template)) return "counted";
  return new RegExp(String.raw`${size}\)?\s*(?:>|&gt;)=?\s*(?:[2-9]|\d\d)`).test(template) ? "marked" : undefined;
}

function cutIn(template: string, at: number, match: RegExpExecArray, cut: TemplateCut): Partial<Sink> {
  const expression = match.input;
  const before = expression.slice(Math.max(0, match.index - NEAR), match.index);
  const rest = expression.slice(match.index + match[0].length);
  const written = /^truncate\w*[\s(]+([\w.?]+)/.exec(match[0]) ?? SUBJECT.exec(before);
  const subject = (written?.[1] ?? "value").replace(NO_SUBJECT, "");
  const name = subject.split(/\??\./).at(-1) ?? subject;
  const isList = ITERATES.test(before) || /^[^|]*(?:\|\s*join|\.(?:map|join|forEach))\b/.test(rest);
  const unit = cut.unit ?? (isList ? "items" : unitOfOwnName(name));

  const end = at + expression.length;
  const following = template.slice(end, end + NEAR).replace(ANY_TAG, "");
  const hasMark = ELLIPSIS.test(rest) || ELLIPSIS.exec(following.trimStart())?.index === 0;
  const isBare = cut.overflow === "silent" || NO_ELLIPSIS.test(rest);
  const bySize = isBare ? noticeOfSize(template, subject) : undefined;
  const overflow = bySize ?? (isBare && !hasMark ? "silent" : "marked");
  // The rest of a list may have a loop of its own, and a slice that is compared shows nothing.
  const digits = match.groups?.n ?? "";
  const goesOn = [`[${digits}:]`, `|slice:"${digits}:"`, `|slice:'${digits}:'`, `.slice(${digits})`].some((slice) =>
    template.includes(written?.[1] === undefined ? "\0" : written[1] + slice),
  );
  const isField = unit === "chars" && overflow === "silent";
  const width = unit === "items" ? 0 : Math.max(isField ? LONGEST_FIELD : 0, widthByName(name));
  const isUsual = isField && USUAL_WIDTHS.has(digits) && !PROSE.test(name);
  return {
    subject,
    label: joinKey([subject.replaceAll("?", ""), cut.label]),
    unit,
    overflow,
    rule: bySize ? "size-told" : !isBare ? "known-api" : hasMark ? "sign-beside" : "bare-cut",
    keeps: cut.keeps,
    provesFrom: isUsual || goesOn || /^[\s"')\]:]*(?:[!=]=|in\s)/.test(rest) ? null : Math.max(LEAST_LIMIT, width + 1),
  };
}

/** The field that an attribute at this place belongs to; undefined outside a tag. */
function fieldAround(template: string, at: number): string | undefined {
  const opening = /(?:<([a-z][\w.:-]*)\s|\b(input|textarea)[\w.#-]*\()(?:"[^"]*"|'[^']*'|[^<>"'])*$/i;
  const from = Math.max(0, at - 5 * NEAR);
  const tag = opening.exec(template.slice(from, at).replace(ANY_TAG, blank).replace(BRACED, blank));
  if (!tag) return undefined;
  const attributes =
    template.slice(from + tag.index, at) +
    (/^[^<>\n]*(?:\n[^<>\n]*)*/.exec(template.slice(at, at + 2 * NEAR))?.[0] ?? "");
  const own = tag[2] ? (attributes.split(/\)\s*\n/)[0] ?? "") : attributes;
  const named = (attribute: string): string | undefined =>
    new RegExp(String.raw`[\s(]${attribute}=["'{]?([\w.-]+)["'}\s>]`, "i").exec(own)?.[1];
  return (
    named("name") ??
    named("id") ??
    named(String.raw`(?:v-model[.\w]*|bind:value|formControlName|\[\(ngModel\)\])`) ??
    tag[1] ??
    tag[2]
  );
}

/** `template` stands at `offset` in the file. */
export function boundsInTemplate(tree: Tree, template: string, dialect: Dialect, offset = 0, scope = ""): Written[] {
  if (!MAY_HOLD_BOUND.test(template)) return [];
  const found: Written[] = [];
  for (const { 0: expression, index: at } of expressionsIn(template, dialect)) {
    if (!MAY_HOLD_BOUND.test(expression)) continue;
    for (const cut of TEMPLATE_CUTS) {
      for (const match of expression.matchAll(cut.pattern)) {
        const { value, range } = placeOfNumber(match, offset + at);
        const details = { operation: "slice", kind: "slice", scope, subject: "", label: "", provesFrom: null } as const;
        const site: Range = [offset + at + match.index, offset + at + match.index + match[0].length];
        found.push({ value, range, sink: sinkAt(tree, site, range, details, cutIn(template, at, match, cut)) });
      }
    }
  }
  for (const match of dialect === "text" ? [] : template.matchAll(MAX_LENGTH)) {
    const field = fieldAround(template, match.index);
    if (field === undefined) continue;
    const { value, range } = placeOfNumber(match, offset);
    const details = { operation: "schema", kind: "schema", scope, subject: "maxlength", provesFrom: 1 } as const;
    const label = joinKey([field, "maxlength"]);
    const sink = sinkAt(tree, [offset + match.index, range[1]], range, { ...details, label, unit: "chars" });
    found.push({ value, range, sink });
  }
  return found.filter(({ value, sink }) => value >= (sink.provesFrom ?? Infinity));
}
