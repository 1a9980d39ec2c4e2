// Facts that hang on the package: the same name means something else elsewhere.
import type { Keeps, Overflow, Unit } from "../model/cap.js";

export interface Meaning {
  unit?: Unit;
  overflow?: Overflow;
  keeps?: Keeps | null;
}

/** A row fits a call when all its patterns agree. */
export interface CallPattern {
  /** The specifier that the callee came from, or the plugin that it registers. */
  from?: RegExp;
  /** The names along the callee, joined by dots. */
  callee?: RegExp;
  /** The call's arguments, one a line, as `key=value` or `position=value`. A value that is not fixed is `?`, and a list has commas. */
  given?: RegExp | undefined;
  /** What must not be among those lines. */
  without?: RegExp | undefined;
}

const FORM_PARSERS = /^(multer|busboy|formidable|express-fileupload|@koa\/multer|@fastify\/(multipart|busboy))$/;
const TRANSFORMERS = /^(transformers|@(huggingface|xenova)\/transformers)(\/|$)/;
const TOKENIZER = /(^|[._])tokenizer(\.(encode(_plus)?|batch_encode_plus))?$/;
const ASYNCIO_STREAMS = /(StreamReader|create_subprocess_\w+|open_\w*connection|start_\w*server)$/;
const REFUSES_BYTES: Meaning = { unit: "bytes", overflow: "refused" };
const CUTS_TOKENS: Meaning = { unit: "tokens", overflow: "silent", keeps: "head" };

/** Options, by their plain names. The first row that fits decides. */
export const LIBRARY_OPTIONS: readonly (CallPattern & { key: RegExp; means: Meaning })[] = [
  { key: /^max(content|body)length$/, from: /^(axios|follow-redirects)$/, means: { unit: "bytes" } },
  { key: /^size$/, from: /^node-fetch$/, means: { unit: "bytes" } },
  { key: /^max(header|response)size$/, from: /^(undici|(node:)?https?)$/, means: { unit: "bytes" } },
  { key: /^maxoutputlength$/, from: /^(node:)?zlib$/, means: { unit: "bytes" } },
  { key: /^limit$/, from: /^(body-parser|raw-body|co-body)$/, means: { unit: "bytes" } },
  { key: /^limit$/, from: /^express$/, callee: /(^|\.)(json|urlencoded|text|raw)$/, means: { unit: "bytes" } },
  { key: /^(json|form|text|xml)limit$/, from: /^(koa-body(parser)?|@koa\/bodyparser)$/, means: { unit: "bytes" } },
  { key: /^(parameter|array)limit$/, from: /^(express|body-parser|qs)$/, means: { unit: "items" } },
  { key: /^bodylimit$/, from: /^fastify$/, means: { unit: "bytes" } },
  { key: /^maxsize$/, from: /^hono\/body-limit$/, means: { unit: "bytes" } },
  { key: /^(max)?(total)?(file|fields?|fieldname)size$/, from: FORM_PARSERS, means: { unit: "bytes" } },
  { key: /^(client)?max(msg)?size$/, from: /^(aiohttp|websockets)(\/|$)/, means: REFUSES_BYTES },
  { key: /^limit$/, from: /^asyncio(\/|$)/, callee: ASYNCIO_STREAMS, means: REFUSES_BYTES },
  // A log that is rotated overwrites its oldest file.
  { key: /^maxbytes$/, callee: /RotatingFileHandler$/, means: { unit: "bytes", overflow: "silent", keeps: "tail" } },
  { key: /^maxlen$/, callee: /(^|\.)xadd$/, means: { unit: "items", overflow: "silent", keeps: "tail" } },
  // These may count words, so the unit is left to the cut.
  { key: /^(truncate)?length$/, from: /^(truncatise|truncate-html)$/, means: { unit: "other" } },

  { key: /^maxlength$/, given: /^truncation=(true|longest_first|only_(first|second))$/m, means: CUTS_TOKENS },
  // Given no word on padding or truncation, a tokenizer truncates.
  { key: /^maxlength$/, callee: TOKENIZER, without: /^(padding|truncation)=/m, means: CUTS_TOKENS },
  { key: /^maxlength$/, callee: TOKENIZER, means: { unit: "tokens" } },
  { key: /^maxlength$/, callee: /(^|[._])model\.generate$/, means: { unit: "tokens" } },
  { key: /^maxlength$/, from: TRANSFORMERS, means: { unit: "tokens" } },
];

/** What changes the way that a function of `CUTTING_PACKAGES` or `TEXT_LIBRARIES` cuts. Every row that fits applies. */
export const CUT_VARIANTS: readonly (CallPattern & { means: Meaning })[] = [
  { from: /^cli-truncate$/, given: /^position=start$/m, means: { keeps: "tail" } },
  { from: /^cli-truncate$/, given: /^position=middle$/m, means: { keeps: "both" } },
  { from: /^smart-truncate$/, given: /^position=0$/m, means: { keeps: "tail" } },
  { from: /^smart-truncate$/, given: /^position=[1-9]/m, means: { keeps: "both" } },
  { from: /^ellipsize$/, given: /^truncate=middle$/m, means: { keeps: "both" } },
  { from: /^text-ellipsis$/, given: /^side=start$/m, means: { keeps: "tail" } },
  { from: /^truncate-html$/, given: /^byWords=true$/m, means: { unit: "other" } },
  { from: /^truncatise$/, given: /^TruncateBy=character/m, means: { unit: "chars" } },
  { from: /^voca$/, given: /^2=$/m, means: { overflow: "silent" } },
  {
    given: /^(omission|ellips(is|e)|truncationCharacter|mark|indicator|placeholder|Suffix)=$|^ellipsis=(null|false)$/m,
    means: { overflow: "silent" },
  },
];

/** Functions that take no count, though others of their name do. Underscore's `tail` skips so many. */
export const NOT_CUTTING: readonly CallPattern[] = [
  { from: /^(lodash|es-toolkit|ramda)\b/, callee: /(^|\.)(head|tail)$/ },
  { from: /^underscore$/, callee: /(^|\.)tail$/ },
];

/** These `truncate` functions read only `{ length }`. Given a bare number, they cut at their default. */
export const IGNORES_BARE_LENGTH = {
  from: /^(lodash(-es)?(\/fp)?([./]truncate)?|es-toolkit\/compat(\/truncate)?)(\.js)?$/,
  cutsAt: 30,
};
