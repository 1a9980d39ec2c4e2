// A limit that is handed to other code goes only where that code is known to need none.
import type { Use } from "../../model/cap.js";
import { hasWord, plainName, wordSet } from "../../model/words.js";
import { isImported } from "../../sites/numbers/callees.js";
import { callTaking } from "../../sites/matchers/key-sinks.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, endOf, inner, isCall, keyName, propertiesOf, rangeOf, startOf } from "../../syntax/shapes.js";
import { cutByHelper, siteOf } from "../cut/helpers.js";
import { withSpace } from "../edit/deletions.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { isKeywords } from "../trace/names.js";
import { dropSqlLimit, requireWholeSelect } from "./queries.js";
import type { Removal } from "./removal.js";
import { type Verdict, verdictOnTokens } from "./token-apis.js";
import { keepSubject } from "./uncut.js";

/** What Node's `exec` and `spawnSync` allow when `maxBuffer` is not given. */
const NODE_DEFAULT_BUFFER = 1024 * 1024;

const VALIDATORS = /^(pydantic|fastapi|msgspec)(\/|$)/;
const MAXIMUM = wordSet("max");
const SCHEMA_WORDS = wordSet("type $ref items properties required description pattern format minLength minItems enum");

function verdictOnKey({ cap, isNamed }: Removal, source: Source, property: Node, key: string, use: Use): Verdict {
  // Elsewhere `maxLength` is an option like any other, and may have a default.
  const keys = [...propertiesOf(property.parent).keys()];
  const call = callTaking(property.parent);
  const callee = call && source.definitions.of(call.callee);
  // A column of Django's or SQLAlchemy's needs its length, or a migration to lose it.
  if (use.operation === "schema" && isKeywords(property.parent))
    return isImported(callee) && VALIDATORS.test(callee.specifier) ? "delete" : "handedOn";
  if (use.operation === "schema")
    return keys.length === 1 || keys.some((name) => SCHEMA_WORDS.has(name)) ? "delete" : "handedOn";
  if (use.operation === "tokens") return verdictOnTokens(source, property, key);
  if (plainName(key) !== "maxbuffer") return "handedOn";
  if (!isNamed) return "refusal";
  const isNode = isImported(callee) && /^(node:)?child_process$/.test(callee.specifier);
  return isNode && cap.value < NODE_DEFAULT_BUFFER ? "delete" : "lowerDefault";
}

function dropKey(removal: Removal, source: Source, property: Node, use: Use): void {
  if (property.type !== "Property" || property.parent.type !== "ObjectExpression") return leaveAlone("shape");
  const siblings = property.parent.properties;
  const key = keyName(property.key, property.computed) ?? "";
  const verdict = verdictOnKey(removal, source, property, key, use);
  if (typeof verdict === "object") {
    return removal.change.replace(
      source,
      rangeOf(property.value),
      (property.shorthand ? `${key}: ` : "") + verdict.value,
    );
  }
  if (verdict !== "delete") leaveAlone(verdict);
  // The key may be there to override one that a spread brings.
  const isOverride = siblings.slice(0, siblings.indexOf(property)).some(({ type }) => type === "SpreadElement");
  if (isOverride) leaveAlone("lowerDefault");
  source.language.deleteItem(removal.change, source, property, siblings);
}

/** `.max(200)` in a chain, `maxLength(200)` in a list of checks, or `@MaxLength(200)`. */
function dropCall(removal: Removal, source: Source, call: Call, limit: Node, use: Use): void {
  const { change } = removal;
  const { parent, callee } = call;
  const isSchema = use.operation === "schema";
  const name = calleeName(call);
  if (!isSchema && name !== "limit") leaveAlone("handedOn");
  if (!isSchema) requireWholeSelect(removal, source, call);
  // class-validator's `@Length(8, 64)` has a minimum too, and its maximum is optional.
  if (name === "Length" && call.arguments[1] === limit) {
    if (call.arguments.length === 2) return source.language.deleteItem(change, source, limit, call.arguments);
    return change.replace(source, rangeOf(limit), "undefined");
  }
  const isOnlyMaximum =
    call.arguments[0] === limit && (isSchema ? hasWord(name, MAXIMUM) : call.arguments.length === 1);
  if (!isOnlyMaximum) leaveAlone(name === "varchar" ? "required" : "unknownApi");
  if (parent.type === "Decorator") return change.erase(source, withSpace(source, rangeOf(parent)));

  const isLink = callee.type === "MemberExpression" && (!isSchema || name === "max" || isCall(inner(callee.object)));
  const list =
    parent.type === "ArrayExpression"
      ? parent.elements
      : isCall(parent) && calleeName(parent) === "pipe"
        ? parent.arguments
        : [];
  if (isLink && parent.type !== "ExpressionStatement") change.keepOnly(source, call, callee.object);
  else if (list.includes(call) && isSchema)
    source.language.deleteItem(
      change,
      source,
      call,
      list.filter((item) => item !== null),
    );
  else leaveAlone("shape");
}

export function dropLimit(removal: Removal, source: Source, limit: Node, use: Use): void {
  if (use.operation === "query") return dropSqlLimit(removal, source, [startOf(limit), endOf(limit)]);
  const site = siteOf(source, use);
  const holder = [site, site.parent].find(({ type }) => type === "Property" || type === "JSXAttribute");
  const call = isCall(site) ? site : holder && callTaking(holder.parent);
  const cut = call && use.operation !== "schema" ? cutByHelper(source, call, use) : undefined;
  if (cut) return keepSubject(removal, cut, use);
  if (isCall(site))
    return use.operation === "helper" && use.overflow !== "unknown" && use.decidedBy?.rule !== "single-page"
      ? leaveAlone("helper")
      : dropCall(removal, source, site, limit, use);
  if (holder?.type !== "JSXAttribute") return holder ? dropKey(removal, source, holder, use) : leaveAlone("handedOn");
  if (use.operation !== "schema") leaveAlone("handedOn");
  removal.change.erase(source, withSpace(source, rangeOf(holder)));
}
