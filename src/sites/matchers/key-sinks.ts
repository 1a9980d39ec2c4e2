// A key that takes a limit: a property, an attribute, a keyword or a field that is assigned.
import { LEAST_LIMIT } from "../../follow/limits/hits.js";
import {
  BOUNDED_CONTAINERS,
  COUNT_KEYS,
  CUTTING_VERBS,
  EVICTING_CONTAINERS,
  PAGE_KEYS,
  QUERY_KEYS,
  QUERY_VERBS,
  REASONING_KEYS,
  SAMPLING_KEYS,
  SCHEMA_KEYS,
  SCHEMA_STRUCTURE,
  TOKEN_KEYS,
  VALIDATED_FIELDS,
} from "../../knowledge/limit-apis.js";
import { claimOf, claimsBound, lendsClaim, unitOfName } from "../../knowledge/vocabulary.js";
import type { Sink } from "../../model/facts.js";
import { hasWord, plainName } from "../../model/words.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, chainNames, isCall, keyName, nameOf, outer, parentOf, propertiesOf } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { joinKey, whereaboutsOf } from "../keys.js";
import { toolSchemaHazard } from "../overflow/hazards.js";
import { isReport } from "../overflow/logs.js";
import { withOptionVerdict } from "../overflow/option-rules.js";
import { IN_PARTS, sinkAt } from "../sink.js";
import { isStopUnchecked } from "../stops.js";
import { meaningOfOption } from "./libraries.js";
import { isPaged, namesCursor } from "./paging.js";
import { unitOfConstrained } from "./schemas.js";
import { holderName } from "./subjects.js";

/** Spares most names from being split into words. */
const MAY_BE_API_KEY = /^max|predict|budget/i;

export function apiKindOf(key: string): "tokens" | "schema" | undefined {
  if (!MAY_BE_API_KEY.test(key)) return undefined;
  const plain = plainName(key);
  return TOKEN_KEYS.has(plain) ? "tokens" : SCHEMA_KEYS.has(plain) ? "schema" : undefined;
}

const NESTING = /^(Property|SpreadElement|(Object|Array|Conditional|Logical)Expression)$/;
const KEEPS_OBJECT = /^(freeze|seal|deepFreeze|dict)$/;

/** The call that an object is an argument of, at any depth. Freezing it is no such call. */
export function callTaking(object: Node): Call | undefined {
  let node = outer(object);
  while (NESTING.test(node.parent.type)) node = outer(node.parent);
  const call = node.parent;
  if (!isCall(call) || call.callee === node) return undefined;
  return KEEPS_OBJECT.test(calleeName(call)) ? callTaking(call) : call;
}

/** The name of a table of limits, such as `LIMITS`, where an object is one. */
function tableName(object: Node): string {
  const holder = parentOf(object);
  if (isCall(holder)) return KEEPS_OBJECT.test(calleeName(holder)) ? tableName(holder) : "";
  if (holder.type === "VariableDeclarator") return nameOf(holder.id) ?? "";
  const key = holder.type === "Property" || holder.type === "PropertyDefinition" ? (keyName(holder.key) ?? "") : "";
  return /s$|^(max|rate)/i.test(key) ? key : "";
}

const hasSibling = (object: Node, test: (plain: string) => boolean): boolean =>
  [...propertiesOf(object).keys()].map(plainName).some(test);

/** Whether a key says that it takes an upper bound, alone or by the table and the keys around it. */
export function keyClaims(key: string, object: Node): boolean {
  if (claimsBound(key))
    return plainName(key) !== "topk" || !hasSibling(object, (sibling) => SAMPLING_KEYS.has(sibling));
  // In a JSON Schema this ends a range of values, whatever the property is called.
  if (key === "maximum" && propertiesOf(object).has("type")) return false;
  if (key === "max") {
    const call = callTaking(object);
    if (call && [BOUNDED_CONTAINERS, CUTTING_VERBS].some((words) => hasWord(calleeName(call), words))) return true;
    if (hasSibling(object, (sibling) => sibling === "min")) return false;
  }
  return lendsClaim(tableName(object), key);
}

/** Whether a key asks for so many results, in an object that is kept for a request. */
export const isInRequest = (key: string, object: Node): boolean =>
  /^(limit|perpage|pagesize|maxresults|numresults|count)$/.test(plainName(key)) &&
  /^(params|query|query_?params|payload|body)$/i.test(holderName(object) ?? "");

export const namesCount = (key: string, object: Node): boolean =>
  keyClaims(key, object) || COUNT_KEYS.has(plainName(key));

function isCountOption(key: string, call: Call): boolean {
  const plain = plainName(key);
  if (COUNT_KEYS.has(plain) || claimOf(key) === "likely") return true;
  if (plain === "length") return hasWord(calleeName(call), CUTTING_VERBS) || /^(var)?char$/.test(calleeName(call));
  if (plain === "max") return calleeName(call) === "Length";
  if (plain === "capacity") return hasWord(calleeName(call), BOUNDED_CONTAINERS);
  return QUERY_KEYS.has(plain) && hasWord(chainNames(call).at(-1), QUERY_VERBS);
}

/** Whether a key takes a limit when its object is handed to this call. */
export function isOptionKey(tree: Tree, key: string, object: Node, call: Call): boolean {
  const isLimit = keyClaims(key, object) || isCountOption(key, call) || meaningOfOption(tree, call, key) !== undefined;
  return isLimit && !isReport(call);
}

/** Whether a page size goes with a cursor, or with a loop that follows one. */
export function isPageSize(tree: Tree, key: string, site: Node): boolean {
  if (!PAGE_KEYS.has(plainName(key))) return false;
  const takesCursor = [...propertiesOf(site.parent)].some(
    ([name, value]) => namesCursor(name) && value.type !== "Literal",
  );
  return (takesCursor && claimOf(key) === null) || isPaged(tree, site);
}

/** The path to a key. That of a schema starts below the first `properties`, and leaves out its scaffolding. */
function labelOf(site: Node, key: string, kind: Sink["kind"]): string {
  const { path } = whereaboutsOf(site);
  const fields = path.slice(path.indexOf("properties") + 1).filter((name) => !SCHEMA_STRUCTURE.has(name));
  return joinKey([...(kind === "schema" ? fields : path), key]);
}

/** `site` is the property, attribute, assignment or call that pairs `key` with `limit`. */
export function keySink(tree: Tree, site: Node, key: string, limit: Node, isFollowed = true): Sink {
  const sink = sinkOfKey(tree, site, key, limit, isFollowed);
  return isFollowed ? withOptionVerdict(tree, site, limit, sink) : sink;
}

/** Like a key in capitals, such a call puts the limit into words or settings, and applies nothing. */
const APPLIES_NOTHING = /render|template|prompt|desc|telemetry|(event|config|settings)$/i;

function sinkOfKey(tree: Tree, site: Node, key: string, limit: Node, followsReply: boolean): Sink {
  const plain = plainName(key);
  const kind: Sink["kind"] & Sink["operation"] = apiKindOf(key) ?? "option";
  const common = { operation: kind, kind, subject: key, label: labelOf(site, key, kind), provesFrom: 1 };
  const call = site.type === "Property" ? callTaking(site.parent) : undefined;
  const meaning = call && meaningOfOption(tree, call, key);
  if (meaning) return sinkAt(tree, site, limit, { ...common, operation: "option", kind: "option", ...meaning });
  if (kind === "tokens") {
    const uncheckedStop =
      followsReply && site.type === "Property" && !REASONING_KEYS.has(plain) && isStopUnchecked(tree, site.parent);
    return sinkAt(tree, site, limit, { ...common, unit: "tokens", uncheckedStop });
  }
  if (kind === "schema") {
    const isOwnLength = plain === "maxlength" && site.parent.parent === call;
    return sinkAt(tree, site, limit, {
      ...common,
      unit: (isOwnLength ? unitOfConstrained(tree, call) : undefined) ?? SCHEMA_KEYS.get(plain) ?? "chars",
      overflow: call && site.parent.parent === call && VALIDATED_FIELDS.has(calleeName(call)) ? "refused" : "unknown",
      // A schema that no known validator holds only describes a bound, which another use may apply.
      isOpaque: true,
      ...toolSchemaHazard(tree, site),
    });
  }
  const isCount = PAGE_KEYS.has(plain) || COUNT_KEYS.has(plain) || QUERY_KEYS.has(plain);
  // A bare `limit` counts results, unless what it is given is named for a text's size.
  const named = plain === "limit" ? unitOfName(nameOf(limit) ?? "") : null;
  const counted = named === "chars" || named === "bytes" ? named : "items";
  return sinkAt(tree, site, limit, {
    ...common,
    unit: isCount ? counted : (unitOfName(key) ?? "other"),
    provesFrom:
      isCount || !claimsBound(key) || /^(max(count|entries|items|rows|size)|topk)$/.test(plain) ? LEAST_LIMIT : 1,
    isOpaque: key === key.toUpperCase() || (call !== undefined && APPLIES_NOTHING.test(calleeName(call))),
    ...(isPageSize(tree, key, site) && IN_PARTS),
    ...(call && EVICTING_CONTAINERS.get(calleeName(call))),
  });
}
