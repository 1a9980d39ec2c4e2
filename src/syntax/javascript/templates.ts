// The part of a page, a component or a template that is neither script nor comment.
import type { Dialect, ParsedSource, SourceComment } from "../source.js";
import type { ScriptBlock } from "./script-blocks.js";

/** Without any of these, markup holds no bound and no reason. */
export const MAY_HOLD_BOUND = /max-?length|trunc|slice|subst|limit|\[-?\d*:-?\d*\]|@kept/i;

/** Where expressions stand: in a template's tags, and in the attributes of Vue, Angular and Alpine. */
const EXPRESSION =
  /\{\{(?:(?!\{\{)[^])*?\}\}|\{%(?:(?!\{%)[^])*?%\}|<%(?:(?!<%)[^])*?%>|(?<=\s)(?:[:*[]|v-|x-|ng-)[\w.:\]-]+=(?:"[^"]*"|'[^']*')/g;
/** In Svelte and Astro, whatever is in braces. */
export const BRACED = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g;

export const expressionsIn = (markup: string, dialect: Dialect): Iterable<RegExpExecArray> =>
  markup.matchAll(dialect === "braces" ? BRACED : EXPRESSION);

/** Those of HTML, Jinja, Django, Liquid, Handlebars, EJS, Astro and Pug, and the parts that are shown as they stand. */
const COMMENT = new RegExp(
  [
    /<!--([^]*?)(?:-->|$(?![^]))/,
    /(?<!\{)\{#(?!(?:if|each|await|key|snippet)\s)-?((?:(?!\{#)[^])*?)-?#\}/,
    /\{%-?\s*comment\b[^%]*%\}([^]*?)(?:\{%-?\s*endcomment\s*-?%\}|$(?![^]))/,
    /\{\{!--([^]*?)(?:--\}\}|$(?![^]))|\{\{!([^{}]*)\}\}/,
    /<%#([^]*?)(?:%>|$(?![^]))/,
    /\{\/\*([^]*?)(?:\*\/\}|$(?![^]))/,
    /\/\/- (.*)/,
    /<style[\s>][^]*?(?:<\/style>|$(?![^]))/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Adds the markup around the scripts, and its comments. Offsets stay as they are. */
export function withMarkup<Parsed extends ParsedSource>(
  parsed: Parsed,
  scripts: readonly ScriptBlock[],
  dialect: Dialect,
): Parsed {
  const { text } = parsed;
  if (scripts.length === 0 && !MAY_HOLD_BOUND.test(text)) return parsed;
  let outside = "";
  for (const { start, end } of scripts) outside = (outside + text.slice(outside.length, start)).padEnd(end);
  outside += text.slice(outside.length);
  const comments: SourceComment[] = [...parsed.comments];
  let markup = "";
  for (const { 0: whole, index: start, ...bodies } of outside.matchAll(COMMENT)) {
    const value = [1, 2, 3, 4, 5, 6, 7, 8].map((group) => bodies[group]).find(Boolean);
    if (value !== undefined) comments.push({ start, end: start + whole.length, value });
    markup = (markup + outside.slice(markup.length, start)).padEnd(start + whole.length);
  }
  markup += outside.slice(markup.length);
  return { ...parsed, markup: { text: markup, dialect }, comments: comments.sort((a, b) => a.start - b.start) };
}
