// Limits written in another language, inside a string: SQL, a URL, GraphQL or a shell command.
import { LEAST_LIMIT } from "../../follow/limits/hits.js";
import { QUERY_LIMITS } from "../../knowledge/limit-apis.js";
import type { Range } from "../../model/cap.js";
import type { Sink } from "../../model/facts.js";
import { perRegion, resolved } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  closest,
  fixedText,
  isCall,
  isFunction,
  keyName,
  localAncestors,
  outer,
  perNode,
  receiverOf,
  startOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { scopeOfLiteral } from "../keys.js";
import { isCollecting } from "../overflow/journey.js";
import { isReport } from "../overflow/logs.js";
import { withOptionVerdict } from "../overflow/option-rules.js";
import { IN_PARTS, sinkAt } from "../sink.js";
import { isPaged } from "./paging.js";

/** A number that is written inside a text, with the one construct that it bounds. */
export interface Written {
  value: number;
  range: Range;
  sink: Sink;
}

type Query = (typeof QUERY_LIMITS)[number];

const MAY_HOLD_LIMIT =
  /(limit|first|next|top|last:|head|tail|log|oneline|count|page|size|results|retmax|rows)[\s=(:]+(-[\w-]*[ =]?)?\d/i;
const COUNT_AS_FLAG = /^-n?\d+$/;
// @kept not-a-cap: Only how far to look back for the keyword before a number
const LOOK_BACK = 40;
const NUMBER = /\d+(?![\w$]|\.\d)/g;

/** A string must read as that language, and not as prose that mentions it. */
const READS_AS: Record<Query["language"], readonly RegExp[]> = {
  sql: [
    /^\W*(?:--.*\n\s*)*(?:select\s+top|order\s+by\s|(?:select|with|insert|delete|update)\s[^]*\bfrom\b)/i,
    /^(?:\W*(?:SELECT|FROM|WHERE|AND|GROUP|MATCH)\s|["'`]\s*\$?\{|\W*(?=LIMIT))[^]*LIMIT\s/,
    /\bORDER BY [^\n]+\s+LIMIT\s/,
  ],
  shell: [/^["'`]*\s*[a-z$./|({-][^`]*["'`]*$/],
  url: [/^\S+$/],
  graphql: [/\b(?:query|fragment|mutation)\b[^]*\{|^\W*\{/],
};

/** The whole string that a piece belongs to, with the pieces that are added to it. */
function wholeString(piece: Node): Node {
  let whole = piece.type === "TemplateElement" ? piece.parent : piece;
  while (whole.parent.type === "BinaryExpression" && whole.parent.operator === "+") whole = whole.parent;
  return whole;
}

const unescaped = (source: string): string => source.replace(/\\[nrt]/g, "  ");

function isProse(whole: Node): boolean {
  const [holder] = localAncestors(whole);
  if (!holder || holder.type === "ExpressionStatement") return holder !== undefined;
  const name = "key" in holder ? keyName(holder.key) : holder.type === "VariableDeclarator" ? keyName(holder.id) : "";
  return (
    (isCall(holder) && isReport(holder)) ||
    /descri|example|help|usage|prompt|instruction|hint|placeholder/i.test(name ?? "")
  );
}

/** For each argument after git's `log` in a list, the command line up to it, as a shell would be given it. */
const commandsIn = perNode((list): ReadonlyMap<Node | null, string> => {
  const commands = new Map<Node | null, string>();
  let command: string | undefined;
  for (const argument of list.type === "ArrayExpression" ? list.elements : []) {
    if (command !== undefined) commands.set(argument, command);
    const word = (argument && stringValue(argument)) ?? "";
    if (command !== undefined || word === "log")
      command = /^(-n|--max-count)$/.test(word) ? `git log ${word} ` : "git log ";
  }
  return commands;
});

function queryEndingIn(tree: Tree, before: string, piece: Node): Query | undefined {
  const whole = wholeString(piece);
  const command = whole.parent.type === "ArrayExpression" ? commandsIn(whole.parent).get(whole) : undefined;
  const near = unescaped(((command ?? "") + before).slice(-LOOK_BACK));
  const query = QUERY_LIMITS.find((candidate) => candidate.before.test(near));
  if (!query || command !== undefined) return query;
  const source = unescaped(tree.textOf(whole)).replace(/^[a-zA-Z]{1,2}(?=["'])/, "");
  const text = query.language === "url" ? source.replace(/\$?\{[^}]*\}|["'`]\s*\+[^"'`]*["'`]?/g, "") : source;
  return READS_AS[query.language].some((pattern) => pattern.test(text)) && !isProse(whole) ? query : undefined;
}

function querySink(tree: Tree, { language, label, unit }: Query, piece: Node, limit: Node | Range): Sink {
  const details = {
    operation: "query",
    kind: "option",
    scope: scopeOfLiteral(piece),
    subject: language,
    label,
    unit,
    provesFrom: LEAST_LIMIT,
  } as const;
  const sink = sinkAt(tree, limit, limit, details, language !== "shell" && isPaged(tree, piece) && IN_PARTS);
  return withOptionVerdict(tree, piece, "type" in limit ? limit : piece, sink);
}

/** The limits that are written as digits inside a string. */
export function numbersInString(tree: Tree, piece: Node): Written[] {
  const text = fixedText(piece);
  if (!MAY_HOLD_LIMIT.test(text) && !COUNT_AS_FLAG.test(text)) return [];
  const source = tree.textOf(piece);
  return [...source.matchAll(NUMBER)].flatMap(({ 0: digits, index }) => {
    const isOffset = /^\s*,\s*\d/.test(source.slice(index + digits.length));
    const query = isOffset ? undefined : queryEndingIn(tree, source.slice(0, index).replace(/^["'`]/, ""), piece);
    const range: Range = [startOf(piece) + index, startOf(piece) + index + digits.length];
    return query ? { value: Number(digits), range, sink: querySink(tree, query, piece, range) } : [];
  });
}

/** The sink for a value that is put into a string just after a limit's keyword. */
export function interpolationSink(tree: Tree, value: Node): Sink | undefined {
  const { parent } = value;
  let before: string | undefined;
  if (parent.type === "TemplateLiteral") before = parent.quasis[parent.expressions.indexOf(value)]?.value.raw;
  if (parent.type === "BinaryExpression" && parent.right === value) {
    before = stringValue(parent.left.type === "BinaryExpression" ? parent.left.right : parent.left);
  }
  const query = before ? queryEndingIn(tree, before, parent) : undefined;
  return query && querySink(tree, query, parent, value);
}

const RUNS_SQL = /^(all|get|run|bind|iterate|query|execute|exec|raw|fetch\w*)$/;
const hasPlaceholder = perRegion((tree, routine) => /\bLIMIT (\?|%s|\$[\d$])/.test(tree.textOf(routine)));

/** The SQL that a call runs: its first argument, or that of the call which prepared it. */
function statementOf(tree: Tree, call: Call): Node | undefined {
  const receiver = receiverOf(call);
  if (!receiver || !RUNS_SQL.test(calleeName(call))) return undefined;
  return [call, resolved(tree, receiver)]
    .flatMap((candidate) => (isCall(candidate) && candidate.arguments[0] ? resolved(tree, candidate.arguments[0]) : []))
    .find((text) => text.type === "TemplateLiteral" || stringValue(text)?.includes(" "));
}

/** Whether a value stands where a statement has the placeholder of `LIMIT ?` or `LIMIT $2`. */
function fillsPlaceholder(tree: Tree, value: Node): boolean {
  const list = value.parent;
  const call = list.type === "ArrayExpression" ? outer(list).parent : list;
  const statement = isCall(call) ? statementOf(tree, call) : undefined;
  const found = statement && /\blimit\s+(?:\?|%s|\$(\d+))([^]*)/i.exec(tree.textOf(statement));
  if (!found || !isCall(call)) return false;
  const values =
    list.type === "ArrayExpression"
      ? list.elements
      : call.arguments.filter((argument) => resolved(tree, argument) !== statement);
  return (
    values[found[1] ? Number(found[1]) - 1 : values.length - 1 - (found[2]?.match(/\?|%s/g)?.length ?? 0)] === value
  );
}

/** Where a statement or its values are put together in steps, the value's name gives its place. */
export function placeholderSink(tree: Tree, value: Node): Sink | undefined {
  if (fillsPlaceholder(tree, value)) return querySink(tree, QUERY_LIMITS[0], value, value);
  const list = value.parent;
  const flagged = list.type === "ArrayExpression" ? queryEndingIn(tree, "", value) : undefined;
  if (flagged) return querySink(tree, flagged, value, value);
  const isValue = !isCall(list) || isCollecting(list) || RUNS_SQL.test(calleeName(list));
  // A statement may be prepared anywhere in the file.
  const isRun = isCall(list) && !isCollecting(list);
  const region = isRun ? tree.program : (closest(value, isFunction) ?? value);
  const isBound =
    isValue && /limit$|^(max|min|int)\(.*limit\b/i.test(tree.textOf(value)) && hasPlaceholder(tree, region);
  return isBound ? { ...querySink(tree, QUERY_LIMITS[0], value, value), provesNamedOnly: true } : undefined;
}
