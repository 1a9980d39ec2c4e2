// Slices that take structure apart. Each sign of that explains numbers up to some size, and no larger ones.
import { isLayout } from "../../knowledge/vocabulary.js";
import type { Unit } from "../../model/cap.js";
import { endsInWord, hasWord, wordSet } from "../../model/words.js";
import { mentionsOf, perRegion, routineAround } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  conditionFor,
  inner,
  isCall,
  isFunction,
  keyName,
  methodCallOn,
  nameOf,
  numberValue,
  outer,
  receiverOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { functionName } from "../keys.js";
import { isJudging, journeyOf, type Stop } from "../overflow/journey.js";
import { isSlicing, type CutShape } from "./cut-shapes.js";
import { sizeReadOf } from "./sizes.js";
import { formsOf, holderName, ownName } from "./subjects.js";

/** The widest field of each sort. A slice that keeps more than this shortens content after all. */
export const WIDEST = { pair: 2, tag: 8, shortId: 16, date: 24, id: 40, digest: 64, any: Infinity } as const;

const ID = wordSet(`
  id uuid guid uid sha hexsha hash hex digest checksum fingerprint commit oid rev revision nonce key token secret password
  jwt signature sig address addr pubkey etag salt iv cid session seed cursor`);
const DIGEST = wordSet("digest hexdigest hash sha checksum");
const DATE = wordSet(`
  date timestamp time iso datetime day month year ts stamp expiry expires created updated modified published at
  since until deadline now today occurred`);
const FIELD = wordSet("version shape color colour rgb magic phone zip postcode lang locale card digits mode");
const LEADER = wordSet("header magic prefix suffix initials");
const MASKING = wordSet("mask masked obfuscate initials");
const PROSE = wordSet("text title message content name label prompt description query body line");
const MAKES_DIGEST =
  /^(digest|hexdigest|token_hex|token_urlsafe|oct|random(UUID|Bytes)?|uuid\w*|v[1457]|nanoid|cuid|ulid|md5\w*|sha\d+\w*|\w*hash(sync|string|hex)?)$/i;
const MAKES_DATE =
  /^(toISOString|toJSON|toTimeString|toUTCString|toDateString|isoformat|strftime|localtime|gmtime|timetuple|getFullYear|now|toLocale(Date|Time)String)$/;
const PARSING = wordSet("parseInt Number BigInt int unpack from_bytes strptime fromisoformat Date");

function isEncoding(call: Node | undefined): boolean {
  if (!call || !isCall(call)) return false;
  const [format] = call.arguments;
  const isInRadix = calleeName(call) === "toString" && numberValue(format) !== undefined;
  return isInRadix || /^(hex|base64(url)?)$/.test(stringValue(format) ?? "") || isEncoding(receiverOf(call));
}

function widthByMaking(form: Node): number {
  const names = chainNames(form);
  const makers = isCall(form) ? names : names.slice(0, -1);
  if (makers.some((name) => MAKES_DIGEST.test(name)) || isEncoding(form)) return WIDEST.digest;
  if (makers.some((name) => MAKES_DATE.test(name))) return WIDEST.date;
  // `("0" + n).slice(-2)` pads.
  const lead =
    form.type === "TemplateLiteral"
      ? form.quasis[0]?.value.raw
      : form.type === "BinaryExpression"
        ? stringValue(form.left)
        : "";
  return /^(0+| {2,})$/.test(lead ?? "") || /^pad(Start|End)$/.test(names.at(-1) ?? "") ? WIDEST.id : 0;
}

/** A pattern has already said what the text starts with: `/^(#+)/.exec(line)?.[1]`, or `if (/^~~~/.test(line))`. */
function isMatchedStart(tree: Tree, subject: Node, forms: readonly Node[]): boolean {
  const test = conditionFor(subject)?.test;
  const isAnchored = (pattern: Node | undefined): boolean =>
    pattern !== undefined && tree.textOf(pattern).startsWith("/^");
  const isGroup = (form: Node): boolean => {
    const match = form.type === "MemberExpression" && form.computed ? inner(form.object) : undefined;
    return match !== undefined && isCall(match) && [receiverOf(match), match.arguments[0]].some(isAnchored);
  };
  const isTested = test && isCall(test) && isAnchored(receiverOf(test)) && mentionsOf(tree, subject, test).length > 0;
  return isTested === true || forms.some(isGroup);
}

export function widthByName(written = ""): number {
  const name = written.replace(/(_str|Str)(ing)?$/, "");
  if (endsInWord(name, DIGEST)) return WIDEST.digest;
  if (endsInWord(name, ID) || /^short($|_?(id|sha|hash))|^(old|new|remote|local)_?head$/i.test(name)) return WIDEST.id;
  if (endsInWord(name, DATE) || /^date|Date[A-Z]|_date_/.test(name)) return WIDEST.date;
  return endsInWord(name, FIELD) || /^(commit|sha|hash|card_?n)/i.test(name) ? WIDEST.tag : 0;
}

/** Splitting a path, a host or a version gives parts by position. */
function widthBySplitting(tree: Tree, form: Node): number {
  if (isCall(form) && calleeName(form) === "split" && form.arguments[0]) {
    const separator = tree.textOf(form.arguments[0]);
    if (/^["'`][.:@-]["'`]$/.test(separator)) return WIDEST.tag;
    // The origin of a URL is its first three parts.
    if (/(url|uri|href)\.split\(["'`]\/["'`]\)$/i.test(tree.textOf(form))) return WIDEST.pair + 1;
    return separator.includes("\\n") ? 0 : WIDEST.pair;
  }
  if (/(path|dir|folder)\W?_?parts$/i.test(chainNames(form).join("."))) return WIDEST.tag;
  if (/^(argv|version_info|shape)$/.test(nameOf(form) ?? "")) return WIDEST.any;
  if (isCall(form) && /^(groups|oct)$/.test(calleeName(form))) return WIDEST.tag;
  // The first words of a command line name the command.
  if (/^(args|tokens|cmdline)$/.test(nameOf(form) ?? "")) return 2 * WIDEST.pair;
  return /^(parts|segments|labels|match|fields|(\w+_)?key)$/.test(nameOf(form) ?? "") ? WIDEST.pair : 0;
}

/** A pattern's `test`, a buffer's `compare`, or Python's `any` and `all`, which unlike `Promise.all` have no receiver. */
const judgesArgument = (call: Call): boolean =>
  (receiverOf(call) ? /^(test|compare)$/ : /^(test|any|all)$/).test(calleeName(call));

/** Whether a value is only compared, tested or matched against a case. */
function isJudged(node: Node): boolean {
  const { parent } = node;
  if (parent.type === "SwitchStatement") return true;
  if (parent.type === "BinaryExpression") return /^([!=]==?|in)$/.test(parent.operator);
  const method = methodCallOn(node);
  return (method !== undefined && isJudging(method)) || (isCall(parent) && judgesArgument(parent));
}

function widthByUse(node: Node): number {
  const { parent } = node;
  // Spread into a constructor, the items are its fields.
  if (node.type === "SpreadElement" && isCall(parent) && /^(date|time|[A-Z])/.test(calleeName(parent)))
    return WIDEST.tag;
  if (isJudged(node)) return WIDEST.any;
  if (isCall(parent) && PARSING.has(calleeName(parent))) return WIDEST.id;
  if (isCall(parent) && calleeName(parent) === "map" && !receiverOf(parent)) return widthByUse(outer(parent));
  const target =
    parent.type === "VariableDeclarator" ? parent.id : parent.type === "AssignmentExpression" ? parent.left : undefined;
  if (target?.type !== "ArrayPattern") return 0;
  // What is split after the cut can be of any length, so a long cut may well shorten it.
  return isCall(node) && /^r?partition$/.test(calleeName(node)) ? WIDEST.digest : WIDEST.any;
}

function isMasked(tree: Tree, { node: { parent } }: Stop): boolean {
  const isInner = parent.type === "JSXExpressionContainer" || parent.parent.type === "BinaryExpression";
  const around = isInner ? parent.parent : parent;
  const isText = /^(TemplateLiteral|BinaryExpression|JSXElement)$/.test(around.type);
  return isText && /\*\*\*|••|xxxx|["'][*•]["'](\.repeat| \*)/.test(tree.textOf(around));
}

/** A few characters that are set into a text, or put in capitals, tell things apart and are not meant to be read. */
function isTag(forms: readonly Node[], [piece]: readonly Stop[]): boolean {
  if (!piece || !isSlicing(inner(piece.node))) return false;
  if (forms.some((form) => endsInWord(ownName(form), PROSE))) return false;
  const next = methodCallOn(piece.node);
  const isInCapitals = [next, ...forms].some(
    (form) => form && isCall(form) && /^(toUpperCase|upper)$/.test(calleeName(form)),
  );
  return (
    isInCapitals ||
    (/^(TemplateLiteral|JSXExpressionContainer)$/.test(piece.node.parent.type) &&
      piece.node.parent.parent.type !== "JSXAttribute")
  );
}

/** What is shown of a card number or a key. */
const LAST_DIGITS = 4;
/** A short hash, or an ISO timestamp to the second. */
const SHORT_FORM = new Set([7, 8, 12, 19]);
/** Where the day, the minute and the fractions of a second end in such a timestamp. */
const TIMESTAMP_FIELD = new Set([10, 16, 23, 26]);

/** Some numbers are so usual for a short hash or a date that it takes a sign of prose to make them a cap. */
export function usualWidth(tree: Tree, { site, subject, keeps }: CutShape, limit: Node): number {
  if (keeps === "tail") return tree.textOf(limit) === `-${LAST_DIGITS}` ? LAST_DIGITS : 0;
  const kept = numberValue(inner(limit)) ?? 0;
  if (keeps !== "head" || !(SHORT_FORM.has(kept) || TIMESTAMP_FIELD.has(kept))) return 0;
  const names = [
    ...formsOf(tree, subject).map(ownName),
    ...journeyOf(tree, site)
      .filter(({ isPiece }) => isPiece)
      .map(({ node }) => holderName(node)),
  ];
  if (names.some((name) => endsInWord(name, PROSE))) return 0;
  return SHORT_FORM.has(kept) || names.some((name) => hasWord(name, DATE)) ? kept : 0;
}

/** React's `key` tells elements apart, and is never shown. */
function isReactKey({ node: { parent } }: Stop): boolean {
  if (parent.type === "Property") return keyName(parent.key) === "key" && parent.value.type === "TemplateLiteral";
  return (
    parent.type === "JSXExpressionContainer" &&
    parent.parent.type === "JSXAttribute" &&
    keyName(parent.parent.name) === "key"
  );
}

const marksForCache = perRegion(
  (tree, routine) => isFunction(routine) && /cache_?control|cachePoint/i.test(tree.textOf(routine)),
);

/** The last few messages are picked to be marked for a prompt cache, and all are sent. */
export function cacheBreakpointWidth(tree: Tree, cut: Node): number {
  return marksForCache(tree, routineAround(tree, cut)) ? WIDEST.pair + 1 : 0;
}

/** `cell.padEnd(width).slice(0, width)` lays out a column. */
export function columnWidth(cut: Node, limit: Node): number {
  const isPadded = chainNames(methodCallOn(cut) ?? cut).some((name) => /^(pad(End|Start)|[lr]just)$/.test(name));
  return isPadded && isLayout(nameOf(limit) ?? "") ? WIDEST.any : 0;
}

/** Up to what number this cut only takes structure apart. `isGuarded`: the code first checks for a long subject. */
export function structuralWidth(
  tree: Tree,
  subject: Node,
  journey: readonly Stop[],
  unit: Unit,
  isGuarded: boolean,
): number {
  const forms = formsOf(tree, subject);
  const pieces = journey.filter(({ isPiece }) => isPiece);
  const ends = pieces.filter(({ node, isEnd }) => isEnd && !sizeReadOf(node));
  const routine = routineAround(tree, subject);
  const routineName = isFunction(routine) ? functionName(routine) : undefined;
  const widths = [
    ...forms.map((form) => widthBySplitting(tree, form)),
    ends.length > 0 ? Math.min(...ends.map(({ node }) => widthByUse(node))) : 0,
    ends.length === 1 && journey.some(isReactKey) ? WIDEST.any : 0,
    pieces.some((stop) => isMasked(tree, stop)) || hasWord(routineName, MASKING) ? WIDEST.date : 0,
  ];
  // A part of a text that is written in the source, such as an alphabet, is no one's content.
  if (forms.some((form) => stringValue(form) !== undefined)) widths.push(WIDEST.any);
  const isEncodedText = isGuarded && forms.some((form) => isCall(form) && calleeName(form) === "encode");
  if (unit === "bytes") widths.push(isEncodedText ? WIDEST.shortId : WIDEST.digest);
  if (unit === "chars") {
    const byName = Math.max(...forms.map((form) => widthByName(ownName(form))));
    const byHolder = Math.max(widthByName(routineName), ...pieces.map((stop) => widthByName(holderName(stop.node))));
    widths.push(WIDEST.pair, ...forms.map(widthByMaking), isGuarded ? Math.min(byName, WIDEST.shortId) : byName);
    widths.push(
      isMatchedStart(tree, subject, forms) ? WIDEST.tag : 0,
      !isGuarded && isTag(forms, pieces) ? WIDEST.tag : 0,
      Math.min(byHolder, WIDEST.shortId),
      pieces.some((stop) => endsInWord(holderName(stop.node), LEADER)) ? WIDEST.shortId : 0,
    );
  }
  return Math.max(...widths);
}
