// A call as a sink: what its name and its surroundings show about a number that it is given.
import { LEAST_LIMIT, WIDEST_FIELD } from "../../follow/limits/hits.js";
import { CUT_VARIANTS, IGNORES_BARE_LENGTH, NOT_CUTTING } from "../../knowledge/library-facts.js";
import {
  BOUNDED_CONTAINERS,
  CUTTING_CALLS,
  CUTTING_PACKAGES,
  CUTTING_VERBS,
  ELLIPSIS_CUT,
  FETCHING_VERBS,
  LIBRARY_CUTS,
  LIMITING_FUNCTIONS,
  LIMITING_METHODS,
  NUMERIC_LIBRARIES,
  TEXT_LIBRARIES,
  type KnownCut,
} from "../../knowledge/limit-apis.js";
import { FETCHING_WORDS } from "../../knowledge/options.js";
import { RUNTIME_HELPERS, RUNTIME_MODULE } from "../../knowledge/runtime-helpers.js";
import { mayBeAmount, unitOfName } from "../../knowledge/vocabulary.js";
import type { Sink } from "../../model/facts.js";
import { hasWord, plainName } from "../../model/words.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  inner,
  isFunction,
  keyName,
  localAncestors,
  nameOf,
  numberValue,
  parentOf,
  propertiesOf,
  receiverOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isImported, type Definition, type Imported } from "../numbers/callees.js";
import { literalValue } from "../numbers/values.js";
import { isReport } from "../overflow/logs.js";
import { withOptionVerdict } from "../overflow/option-rules.js";
import { picksOf } from "../overflow/result-notices.js";
import { IN_PARTS, sinkAt } from "../sink.js";
import { surroundingsOf } from "./cuts.js";
import { fits } from "./libraries.js";
import { WIDEST } from "./look-alikes.js";
import { isPaged } from "./paging.js";
import { rootName } from "./subjects.js";

const UNREAD_CUT: KnownCut = { overflow: "unknown", keeps: null, unit: null };
const SLICE_OF_TEXT: KnownCut = { overflow: "silent", keeps: "head", unit: null };
const LIMIT_OF_QUERY: KnownCut = { ...UNREAD_CUT, unit: "items" };
const QUERY_LINK = /^(query|\w*[wW]here|order(By)?)$|[qQ]ueryBuilder$/;
const FETCHES_NOTHING = /^(stepCountIs|isStepCount|fetchmany)$/;
type RuntimeUnit = "chars" | "bytes" | "lines" | "items";
export const isRuntimeUnit = (key: string): key is RuntimeUnit => /^(chars|bytes|lines|items)$/.test(key);

const takesFromQuery = (call: Call): boolean =>
  calleeName(call) === "take" && chainNames(call).some((link) => QUERY_LINK.test(link));

function knownCut(call: Call, definition: Definition | undefined): KnownCut | undefined {
  const imported = isImported(definition) ? definition : undefined;
  const name = imported?.path.findLast((part) => part !== "default") ?? calleeName(call);
  const specifier = imported?.specifier ?? "";
  const [root = ""] = chainNames(call);
  if (NUMERIC_LIBRARIES.has(root)) return undefined;
  if (takesFromQuery(call)) return LIMIT_OF_QUERY;
  if (LIBRARY_CUTS.has(name) && (TEXT_LIBRARIES.test(specifier) || root === "_")) return ELLIPSIS_CUT;
  const known =
    CUTTING_PACKAGES.find(([pattern]) => pattern.test(specifier))?.[1] ?? CUTTING_CALLS.get(plainName(name));
  if (/(slice|substring)$/i.test(name) && call.arguments.length === 3 && numberValue(call.arguments[1]) === 0)
    return SLICE_OF_TEXT;
  const cutsByName = hasWord(name, CUTTING_VERBS) && call.arguments.length > 1 && !isReport(call);
  return known ?? (cutsByName && !/^(node:)?(fs|os)\b/.test(specifier) ? UNREAD_CUT : undefined);
}

/** A known cut, as the package and the call's other arguments make it. */
function cutAsCalled(tree: Tree, call: Call, definition: Definition | undefined): KnownCut | undefined {
  const cut = knownCut(call, definition);
  if (!cut || NOT_CUTTING.some((row) => fits(tree, call, row))) return undefined;
  const variants = cut.overflow === "marked" ? CUT_VARIANTS.filter((row) => fits(tree, call, row)) : [];
  return variants.reduce((known, { means }) => ({ ...known, ...means }), cut);
}

/** A bare `_` that no import explains is taken for lodash. */
function ignoresBareLength(call: Call, definition: Definition | undefined, cut: KnownCut): boolean {
  const isLodash = isImported(definition)
    ? IGNORES_BARE_LENGTH.from.test(definition.specifier)
    : chainNames(call).join(".") === "_.truncate";
  return isLodash && cut.unit === "chars";
}

function limitsByName(call: Call): boolean {
  const name = calleeName(call);
  const isCounted =
    numberValue(call.arguments.at(-1)) !== undefined &&
    call.arguments.filter((argument) => numberValue(argument)).length === 1;
  if (isCounted && call.type === "CallExpression" && hasWord(name, FETCHING_VERBS))
    return !/binary|index/i.test(name) && unitOfName(name) !== "time";
  if (call.arguments.length !== 1) return false;
  if (call.type === "NewExpression") return hasWord(name, BOUNDED_CONTAINERS);
  return LIMITING_FUNCTIONS.has(name) || (LIMITING_METHODS.has(plainName(name)) && receiverOf(call) !== undefined);
}

const namesPageSize = (node: Node): boolean =>
  /^(limit|topk|maxresults|pagesize|perpage)$/.test(plainName(nameOf(node) ?? ""));

/** In `store.list(user, limit)`, the argument's own name does what a key would. */
const fetchesWith = (call: Call, argument: Node): boolean =>
  namesPageSize(argument) &&
  call.arguments.includes(argument) &&
  hasWord(calleeName(call), FETCHING_WORDS) &&
  calleeName(call) !== "get";

const isOurs = (definition: Definition | undefined): definition is Imported =>
  isImported(definition) && RUNTIME_MODULE.test(definition.specifier);

const isKeywords = (node: Node): boolean => node.type === "ObjectExpression" && node.keywords === true;

/** A callee's name says nothing of a keyword for something else, as in `requests.head(url, timeout=10)`. */
function isOtherKeyword({ parent }: Node): boolean {
  const key = parent.type === "Property" && isKeywords(parent.parent) ? keyName(parent.key) : undefined;
  return key !== undefined && key !== "width" && !mayBeAmount(key);
}

/** Taking from one iterator again and again goes through all of it. */
const takesBatches = (call: Call): boolean =>
  calleeName(call) === "islice" && localAncestors(call).some(({ type }) => type === "WhileStatement");

/** What the call is given to work on: its first argument that is no number, option or function. */
function subjectOf(call: Call, limit: Node): Node | undefined {
  const isContent = (node: Node): boolean =>
    node.type !== "Literal" &&
    node.type !== "ObjectExpression" &&
    !isFunction(node) &&
    literalValue(node) === undefined;
  return call.arguments
    .flatMap((argument) => (isKeywords(argument) ? [...propertiesOf(argument).values()] : argument))
    .filter((argument) => argument !== limit)
    .map(inner)
    .find(isContent);
}

const MAKES_ID = /^_?(random|generate|gen|create|make|new)\w*(id|secret|token|nonce|password)$|random_?(string|hex)$/i;

/** Whether a number is the width of a field, as in `readText(header, 345, 155)`, of a column or of an ID to make. */
function takesWidth(call: Call): boolean {
  const [first, place, width] = call.arguments;
  // A label that is written in the source is laid out, and is no one's content.
  if (stringValue(first) !== undefined && call.arguments.length === 2 && /^_?pad/.test(calleeName(call))) return true;
  if (!place) return first !== undefined && MAKES_ID.test(calleeName(call));
  const isRecord = first !== undefined && /header|block/i.test(nameOf(first) ?? "");
  return isRecord && numberValue(place) !== undefined && numberValue(width) !== undefined;
}

/** Whether a call is worth recording though its callee cannot be read. */
export const isKnownByName = (call: Call, definition: Definition | undefined): boolean =>
  knownCut(call, definition) !== undefined ||
  limitsByName(call) ||
  (!definition && call.arguments.some((argument) => fetchesWith(call, argument)));

/** What a call site shows. It proves nothing unless the callee's name is a known one.
 * `looksAround`: it may well be a cut, so what happens to its result is worth the time. */
export function callSink(
  tree: Tree,
  call: Call,
  definition: Definition | undefined,
  limit: Node,
  looksAround: boolean,
): Sink {
  const name = calleeName(call) || "call";
  const isTelling = !isOtherKeyword(limit) && !takesBatches(call);
  const cut = isTelling ? cutAsCalled(tree, call, definition) : undefined;
  const isKnown = limitsByName(call);
  const isLimit = isTelling && !cut && (isKnown || (!definition && fetchesWith(call, limit)));
  const subject = subjectOf(call, limit) ?? (cut || isLimit ? receiverOf(call) : undefined);
  const root = subject && rootName(subject);
  const label =
    root === undefined ? `${name}()` : subject === receiverOf(call) ? `${root}.${name}` : `${name}(${root})`;
  const common = { operation: "helper", subject: root ?? name, label } as const;
  if (isLimit) {
    const sink = sinkAt(tree, call, limit, {
      ...common,
      kind: "option",
      unit: unitOfName(name) === "attempts" ? "attempts" : "items",
      provesFrom: LEAST_LIMIT,
      provesNamedOnly: !isKnown,
      picks: picksOf(tree, call),
      ...(isPaged(tree, call) && IN_PARTS),
    });
    return FETCHES_NOTHING.test(name) ? sink : withOptionVerdict(tree, call, limit, sink);
  }
  const mayCut = looksAround && call.type === "CallExpression" && (numberValue(limit) ?? LEAST_LIMIT) >= LEAST_LIMIT;
  const isJudged = subject && (mayCut || cut) && parentOf(call).type !== "ExpressionStatement";
  const { width: structural = 0, around } = isJudged ? surroundingsOf(tree, call, subject, limit) : {};
  const width = takesWidth(call) ? WIDEST_FIELD : structural;
  const site = sinkAt(tree, call, limit, { ...common, kind: "slice", provesFrom: null }, around);
  site.isLookAlike = width > WIDEST.pair && width < WIDEST.any;
  if (site.isLookAlike) site.lookAlikeUpTo = width;
  if (looksAround) site.picks = picksOf(tree, call);
  if (!cut) return site;
  const isTold = site.overflow === "counted" || site.overflow === "marked";
  const { overflow, rule } = isTold
    ? site
    : cut === LIMIT_OF_QUERY
      ? withOptionVerdict(tree, call, limit, { ...site, overflow: "unknown", unit: "items" })
      : ({ overflow: cut.overflow, rule: cut === UNREAD_CUT ? "unread-helper" : "known-api" } as const);
  const provesFrom = Math.max(LEAST_LIMIT, (site.lookAlikeUpTo ?? 0) + 1);
  if (ignoresBareLength(call, definition, cut)) {
    // With no subject, nothing measures or rewrites the cut as if the number were its limit.
    site.ifBare = {
      cutsAt: IGNORES_BARE_LENGTH.cutsAt,
      subjectRange: null,
      hazards: [...site.hazards, "ignored-limit"],
    };
  }
  const byName = { overflow, rule, keeps: cut.keeps, unit: cut.unit ?? site.unit };
  return Object.assign(site, { provesFrom, byName });
}

/** The sink for the limit in the options of one of caplint's own helpers. */
export function runtimeSink(
  tree: Tree,
  call: Call,
  definition: Definition | undefined,
  unit: RuntimeUnit,
  limit: Node,
): Sink | undefined {
  if (!isOurs(definition)) return undefined;
  const helper = RUNTIME_HELPERS.get(definition.path.at(-1) ?? "");
  if (!helper) return undefined;
  const sink = callSink(tree, call, definition, limit, true);
  const keep = call.arguments.map((argument) => stringValue(propertiesOf(inner(argument)).get("keep"))).find(Boolean);
  const keeps = keep === "head" || keep === "tail" || keep === "both" ? keep : helper.keeps;
  const hazards = sink.hazards.filter((hazard) => hazard === "cut-json" && definition.path.at(-1)?.startsWith("cut"));
  const { overflow, saved = false } = helper;
  return { ...sink, unit, overflow, rule: "known-api", keeps, saved, hazards, provesFrom: 1, isLookAlike: false };
}
