// A query's limit goes only where the query is whole, only reads, and then gives every row.
import type { Range } from "../../model/cap.js";
import { wordSet } from "../../model/words.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, chainNames, closest, endOf, isCall, methodCallOn, outer } from "../../syntax/shapes.js";
import { requireOnlyShown } from "../proof/only-shown.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { follow } from "../trace/forward.js";
import { routineOf } from "../trace/names.js";
import { intoParameter } from "../trace/stores.js";
import { originOf } from "./clients.js";
import type { Removal } from "./removal.js";

const RUNS_SQL = wordSet("query prepare execute exec all any many select unsafe $queryRawUnsafe");
/** Any of these makes a statement change or lock rows. */
const WRITES_ROWS = /\b(insert|update|delete|merge|replace\s+into|into|for\s+share)\b/i;
/** What may stand before a bracket in a query that only reads. Any other function may act on each row. */
const READING_SQL =
  /^(in|as|any|exists|over|cast|count|sum|avg|min|max|round|coalesce|ifnull|nullif|lower|upper|trim|length|substr\w*|now|date\w*|strftime|to_\w+|json\w*|\w+_agg|\w*concat)$/i;

/** The clauses of a builder that only read, and the calls that run it. */
const READING_CLAUSE =
  /^(select\w*|distinct\w*|from|\w*[jJ]oin|(and|or)?[wW]here\w*|groupBy|having|orderBy\w*|find|sort|project|populate|lean|limit|execute|exec|all|toArray)$/;
/** These have no limit of their own. In Drizzle, Knex and Kysely the chain itself shows it, since Supabase's begins with `from`. */
const UNLIMITED_BUILDER = /^(knex|kysely|drizzle-orm(\/.*)?|mongodb|mongoose)$/;
const UNLIMITED_CHAIN = /\b(select(Distinct)?\.from|selectFrom)\b/;

const chainEnd = (node: Node): Node => {
  const call = methodCallOn(node);
  return call && !/^(then|catch|finally|map|filter|forEach)$/.test(calleeName(call)) ? chainEnd(call) : node;
};

function requireRowsShown({ isNamed }: Removal, source: Source, query: Node): void {
  if (isNamed) return;
  const rows = { source, node: chainEnd(query), path: [] };
  const run = isCall(rows.node) ? rows.node : undefined;
  const last = run?.arguments.at(-1);
  const callback = run && last && routineOf(source, { ...run, callee: last });
  // The rows are then fetched from a cursor, where no walk follows them.
  if (!callback && outer(rows.node).parent.type === "ExpressionStatement") leaveAlone("acted");
  for (const holder of [rows, ...(callback ? intoParameter(rows, callback, 1).next : [])]) requireOnlyShown(holder);
}

/** Rows in order from a bound are a page. In order of chance or of distance, the limit is all that picks them. */
function requireNoChoice({ isNamed }: Removal, query: string): void {
  const comparisons = query.replace(/<>|(?<!<)=>|->>?|\w<[\w[\]]+>/g, "");
  const isChoice =
    /order\s*by|\.sort\(/i.test(query) && /[<>]|\b[gl]te?\b|\brand(om)?\b|\bnewid\b|distance/i.test(comparisons);
  if (isChoice && !isNamed) leaveAlone("chooses");
}

/** A query that is kept or handed on before it has run may become a part of another. */
function requireRunHere(source: Source, query: Node): void {
  const end = chainEnd(query);
  const isRun =
    outer(end).type === "AwaitExpression" ||
    methodCallOn(end) !== undefined ||
    (isCall(end) && /^(execute|exec|all|toArray)$/.test(calleeName(end))) ||
    /^(Return|Arrow)/.test(outer(end).parent.type);
  if (!isRun) leaveAlone("notSelect", { source, node: end });
}

/** `.limit(50)` in the chain of a query builder. */
export function requireWholeSelect(removal: Removal, source: Source, call: Call): void {
  const names = chainNames(chainEnd(call));
  const first = names.findIndex((name) => READING_CLAUSE.test(name));
  const isRead =
    /^(select|find)/m.test(names.join("\n")) && names.slice(first).every((one) => READING_CLAUSE.test(one));
  if (!isRead || WRITES_ROWS.test(names.join(" ").replace(/[A-Z]/g, " $&"))) leaveAlone("notSelect");
  const specifier = originOf({ source, node: call.callee })?.specifier ?? "";
  if (!UNLIMITED_BUILDER.test(specifier) && !UNLIMITED_CHAIN.test(names.join("."))) leaveAlone("unknownApi");
  requireRunHere(source, call);
  requireRowsShown(removal, source, call);
  requireNoChoice(removal, source.textOf(chainEnd(call)));
}

/** The text of a statement must go to the database as it is. */
function requireSentWhole(removal: Removal, source: Source, sql: Node): void {
  if (sql.parent.type === "TaggedTemplateExpression") {
    requireRunHere(source, sql.parent);
    return requireRowsShown(removal, source, sql.parent);
  }
  follow({ source, node: sql, path: [] }, (carrier, exit) => {
    const { parent } = carrier.node;
    const isAddedTo = carrier.source.tree
      .bindingOf(carrier.node)
      ?.references.some(({ parent: write }) => write.type === "AssignmentExpression" && write.operator === "+=");
    const isRun = exit === "handed" && isCall(parent) && RUNS_SQL.has(calleeName(parent));
    if (isAddedTo === true || (exit && !isRun)) leaveAlone("notSelect", carrier);
    if (isRun) requireRowsShown(removal, carrier.source, parent);
    return [];
  });
}

/** `LIMIT 50` at the end of a `SELECT`. With an offset, or in a part of a query, the clause does more than cap. */
export function dropSqlLimit(removal: Removal, source: Source, [start, end]: Range): void {
  const before = /(\s+limit\s+(?:\$?\{\s*)?)$/i.exec(
    source.text.slice(source.lineStart(Math.max(0, source.lineStart(start) - 1)), start),
  )?.[1];
  const after = /^(\s*\})?(?=\s*;?\s*["'`])/.exec(source.text.slice(end))?.[0];
  const string = source.nodeAt([start, end]);
  const whole =
    string.type === "Literal" && endOf(string) > end
      ? string
      : closest(string, ({ type }) => type === "TemplateLiteral");
  if (before === undefined || !whole) return leaveAlone("handedOn");
  const sql = source.textOf(whole);
  const isSelect = /^\w*["'`]+\s*(select|with)\b/i.test(sql) && !WRITES_ROWS.test(sql) && !/\boffset\b/i.test(sql);
  if (after === undefined || !isSelect) return leaveAlone("notSelect");
  requireSentWhole(removal, source, whole);
  requireNoChoice(removal, sql);
  const calls = sql.replace(/\$?\{[^}]*\}/g, "").match(/\w+(?=\()/g) ?? [];
  if (!removal.isNamed && !calls.every((name) => READING_SQL.test(name))) leaveAlone("notSelect");
  removal.change.erase(source, [start - before.length, end + after.length]);
}
