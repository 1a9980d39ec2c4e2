// The calls that may leave a library's default in force. Linking decides whether they are calls of that library.
import { fitsApi, isFrom, namesCalled, rowsByPackage, wordsIn } from "../../follow/api-patterns.js";
import type { Api } from "../../follow/origins.js";
import { namesIn } from "../../graph/targets.js";
import { FUNCTIONS, METHODS } from "../../knowledge/carriers.js";
import { DEFAULTS, LOCAL_SETTERS } from "../../knowledge/defaults/index.js";
import type { DefaultRow } from "../../knowledge/defaults/row.js";
import type { Overflow } from "../../model/cap.js";
import type { DefaultSite } from "../../model/facts.js";
import { resolved, routineAround } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  callOf,
  chainNames,
  closest,
  contains,
  isCall,
  isFunction,
  isLoop,
  localAncestors,
  memberOn,
  methodCallOn,
  nameOf,
  outer,
  receiverOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { functionName } from "../keys.js";
import { fits } from "../matchers/libraries.js";
import { Definitions, isImported } from "../numbers/callees.js";
import { isOutputRead, isSwallowed, SWALLOWED } from "../overflow/swallowed.js";
import { sinkAt } from "../sink.js";
import { callsNamed, linked, specifiersOf } from "./linked.js";
import { mentionsOf, optionOf } from "./options.js";
import { appearancesOf, fieldName, isLoopedOver, resultOf } from "./results.js";

export const defaultsFrom = rowsByPackage(DEFAULTS);

const MENTIONS = DEFAULTS.flatMap((row) =>
  wordsIn(row.isMentioned && row.calls).map((word) => ({ row, path: word.split(".") })),
);

const PRINTERS = ["print", "str", "repr"];

const ANY_LIST = "list*";
const isList = (name: string): boolean => name.startsWith("list");

/** The rows whose client may come from another file, by the names of their methods. */
const CLIENT_ROWS = new Map<string, DefaultRow[]>();
for (const row of DEFAULTS)
  for (const name of row.client ? namesCalled(row) : []) CLIENT_ROWS.set(name, [...(CLIENT_ROWS.get(name) ?? []), row]);

/** The last call of the chain that starts with this one. */
function lastOfChain(call: Call): Call {
  const next = methodCallOn(call);
  return next ? lastOfChain(next) : call;
}

function isAwaited(call: Call): boolean {
  const whole = outer(lastOfChain(call));
  const routine = closest(whole, isFunction);
  const isResult = whole.parent.type === "ReturnStatement" || whole.parent === routine;
  return (
    whole.type === "AwaitExpression" ||
    (isResult && routine !== undefined && "async" in routine && routine.async === true)
  );
}

/** It is made until there is no other page, as when a list is emptied; or a loop after it makes the same call. */
function isRepeated(tree: Tree, call: Call): boolean {
  const routine = routineAround(tree, call);
  const name = isFunction(routine) ? functionName(routine) : undefined;
  const recurs = name !== undefined && callsNamed(tree, name).some((own) => own !== call && contains(routine, own));
  const isInWhile = (same: Call): boolean =>
    contains(routine, same) &&
    chainNames(same).join() === chainNames(call).join() &&
    localAncestors(same).some(({ type }) => type.endsWith("WhileStatement"));
  return recurs || callsNamed(tree, calleeName(call)).some(isInWhile);
}

/** What one call of the row is given says nothing of the next, nor does a setting that lasts for one block. */
function isSetApart(tree: Tree, site: Node, row: DefaultRow): boolean {
  return (row.isSetApart ? mentionsOf(tree, row) : []).some((mention) => {
    const call = closest(mention, isCall);
    const name = call ? calleeName(call) : "";
    const isLocal = LOCAL_SETTERS.test(name) && routineAround(tree, mention) !== routineAround(tree, site);
    return !isLocal && !namesCalled(row).includes(name);
  });
}

function hasModel(tree: Tree, call: Call, row: DefaultRow): boolean {
  if (!row.model) return true;
  const [from, id] = row.model;
  return optionOf(tree, call, row, "model").some((model) => {
    const [given] = isCall(model) ? model.arguments : [];
    if (!given || id?.test(stringValue(resolved(tree, given)) ?? "") === false) return false;
    return linked(tree)
      .apisOf(model)
      .some(({ specifier }) => specifier === from);
  });
}

/** All that can be told with no graph. */
function setsNoLimit(tree: Tree, site: Call, row: DefaultRow): boolean {
  const asksForPage = (cursor: string): boolean =>
    optionOf(tree, site, row, cursor).some(({ type }) => type !== "Literal");
  const isGivenOption = (result: Node): boolean => {
    const member = memberOn(result);
    const key = member && writeTo(member) ? fieldName(nameOf(member) ?? "") : "";
    return wordsIn(row.options).some((option) => fieldName(option) === key);
  };
  return (
    row.written?.test(tree.textOf(lastOfChain(site))) !== false &&
    fits(tree, site, { given: row.given, without: row.without }) &&
    wordsIn(row.options).every((option) => optionOf(tree, site, row, option).length === 0) &&
    !wordsIn(row.cursors).some(asksForPage) &&
    !appearancesOf(tree, site).some(isGivenOption)
  );
}

/** Undefined where what is done with the result shows that the default is not in force. */
function overflowAt(tree: Tree, site: Node, row: DefaultRow): Overflow | undefined {
  const { needs, unless, cursors, flags, overflow, told = "marked" } = row;
  // A command whose output and failure nobody looks at loses nothing.
  if (row.options === "maxBuffer" && isCall(site) && isSwallowed(tree, site))
    return isOutputRead(tree, site) ? "silent" : undefined;
  if (row.isPrinted || !isCall(site) || !(needs ?? unless ?? cursors ?? flags)) return overflow;
  const { read, handedOn, leavesWhole } = resultOf(tree, site);
  if (isLoopedOver(tree, site)) read.add("loop");
  const isUnread = read.size === 0;
  if (isAwaited(site)) read.add("await");
  if (leavesWhole) read.add("whole");
  const among = (found: ReadonlySet<string>, names: string | undefined): boolean =>
    wordsIn(names).some((name) => found.has(fieldName(name)));
  if ((needs && !among(read, needs)) || among(read, unless) || among(handedOn, cursors)) return undefined;
  if (among(read, flags) && cursors && isRepeated(tree, site)) return undefined;
  if (row.loopsIn === tree.language && read.has("loop")) return undefined;
  const mayBeTold = among(read, flags) || leavesWhole || isUnread;
  return flags && mayBeTold ? told : overflow;
}

function siteAt(tree: Tree, site: Node, row: DefaultRow, callees: Api[], printed?: string): DefaultSite | [] {
  const overflow = callees.length > 0 && !isSetApart(tree, site, row) ? overflowAt(tree, site, row) : undefined;
  if (!overflow) return [];
  const { unit, keeps = null, isPrinted } = row;
  const kind = unit === "tokens" ? "tokens" : "option";
  const subject = (isCall(site) && !isPrinted ? calleeName(site) : printed) ?? "";
  const label = `${subject || "value"}.${wordsIn(row.options)[0] ?? ""}`;
  const details = { operation: kind, kind, label, subject, provesFrom: 0, unit, overflow } as const;
  const sink = sinkAt(tree, site, site, details, overflow !== "refused" && { keeps });
  if (row.overflow === "refused" && overflow === "silent") sink.rule = SWALLOWED.rule;
  return { row: DEFAULTS.indexOf(row), callees, sink };
}

const callsOfRow = (tree: Tree, row: DefaultRow): Call[] =>
  namesCalled(row)
    .flatMap((name) => (name === ANY_LIST ? [...tree.members.keys()].filter(isList) : name))
    .flatMap((name) => callsNamed(tree, name));

function importBehind(tree: Tree, callee: Node): Api[] {
  const made = resolved(tree, callee);
  const definition = new Definitions(tree).of(
    isCall(made) && calleeName(made) === "promisify" ? made.arguments[0] : callee,
  );
  return isImported(definition) ? [definition] : [];
}

/** The calls of a variable that is made from a package: an import under another name, or `promisify(exec)`. */
function callsUnderOtherNames(tree: Tree, row: DefaultRow): Call[] {
  const names = new Set(namesCalled(row));
  const declared: Node[] = tree.statements.flatMap((node) =>
    node.type === "ImportDeclaration" && isFrom(row, String(node.source.value))
      ? node.specifiers.flatMap((part) =>
          part.type === "ImportDefaultSpecifier" ||
          (part.type === "ImportSpecifier" && names.has(nameOf(part.imported) ?? ""))
            ? part.local
            : [],
        )
      : [],
  );
  const made = [...callsNamed(tree, "promisify"), ...callsNamed(tree, "require")];
  const taken = made.flatMap((call) => {
    const holder = closest(call, ({ type }) => type === "VariableDeclarator");
    return holder?.type === "VariableDeclarator" ? namesIn(holder.id) : [];
  });
  const locals = [...declared.flatMap((local) => nameOf(local) ?? []), ...taken];
  const calls = locals.flatMap((name) => callsNamed(tree, name)).filter((call) => !receiverOf(call));
  return [...calls, ...made.flatMap((call) => callOf(call) ?? [])];
}

/** The graph sees through a loop and through `to_dict()`, and what those give is no longer the same kind of thing. */
function isAsMade(tree: Tree, wrapped: Node, within: readonly Node[] = []): boolean {
  const node = resolved(tree, wrapped);
  if (isCall(node)) return !METHODS.has(calleeName(node)) && !FUNCTIONS.has(calleeName(node));
  if (node.type === "MemberExpression") return !within.includes(node) && isAsMade(tree, node.object, [...within, node]);
  const declaration = tree.bindingOf(node)?.declaration;
  if (declaration?.type === "VariableDeclarator") return !isLoop(declaration.parent.parent);
  return declaration?.type !== "ArrowFunctionExpression";
}

/** The places where a value of a row's packages becomes a text. */
function printedSites(tree: Tree, row: DefaultRow): DefaultSite[] {
  const fields = tree.strings.flatMap(({ parent }) => (parent.type === "TemplateLiteral" ? parent.expressions : []));
  const printers = PRINTERS.flatMap((name) => callsNamed(tree, name)).filter((call) => !receiverOf(call));
  const shown = [
    ...[...new Set(fields)].map((field) => [field, field] as const),
    ...printers.flatMap((call) => call.arguments.map((argument) => [call, argument] as const)),
  ];
  return shown.flatMap(([site, value]) => {
    const apis = isAsMade(tree, value) ? linked(tree).apisOf(value) : [];
    const own = apis.filter((api) => fitsApi(row, api));
    return siteAt(tree, site, row, own, nameOf(value));
  });
}

function mentionedSites(tree: Tree): DefaultSite[] {
  const firsts = new Map<DefaultRow, DefaultSite | []>();
  for (const { row, path } of MENTIONS) {
    const roots = firsts.has(row) ? undefined : tree.identifiers.get(path[0] ?? "");
    const root = roots?.find((node) => path.length === 1 || nameOf(memberOn(node) ?? node) === path[1]);
    if (root && row.inFile?.test(tree.text))
      firsts.set(row, siteAt(tree, memberOn(root) ?? root, row, [{ specifier: row.from, path }], row.from));
  }
  return [...firsts.values()].flat();
}

/** A command in a tagged template takes no options. */
function taggedSites(tree: Tree, row: DefaultRow): DefaultSite[] {
  const tags = namesCalled(row).flatMap((name) => tree.identifiers.get(name) ?? []);
  return tags.flatMap((tag) => {
    const made = tag.parent.type === "TaggedTemplateExpression" ? importBehind(tree, tag) : [];
    return siteAt(
      tree,
      tag.parent,
      row,
      made.filter((api) => fitsApi(row, api)),
      tag.name,
    );
  });
}

function calledSites(tree: Tree, row: DefaultRow, isImported: boolean): DefaultSite[] {
  const mayBeAfar = (call: Call): boolean => row.client?.test(tree.textOf(lastOfChain(call))) === true;
  const named = callsOfRow(tree, row);
  const calls = [...(isImported ? new Set([...named, ...callsUnderOtherNames(tree, row)]) : named.filter(mayBeAfar))];
  return (calls.length > 0 && row.inFile?.test(tree.text) !== false ? calls : []).flatMap((call) => {
    if (!setsNoLimit(tree, call, row) || !hasModel(tree, call, row)) return [];
    const plain = importBehind(tree, call.callee);
    const callees = row.isOfModule || plain.some((api) => fitsApi(row, api)) ? plain : linked(tree).calleesOf(call);
    if (isImported && callees.length === 0 && mayBeAfar(call) && linked(tree).isOnUnknown(call)) {
      const specifier = specifiersOf(tree).find((one) => isFrom(row, one)) ?? "";
      callees.push({ specifier, path: chainNames(call.callee) });
    }
    const isForeign = ({ specifier }: Api): boolean => defaultsFrom(specifier).length === 0 && mayBeAfar(call);
    return siteAt(
      tree,
      call,
      row,
      callees.filter((api) => fitsApi(row, api) || isForeign(api)),
    );
  });
}

/** `imported` has the rows of the packages that the file imports. */
export function defaultSitesOf(tree: Tree, imported: ReadonlySet<DefaultRow>): DefaultSite[] {
  const rows = new Set(imported);
  const add = (row: DefaultRow): unknown => rows.add(row);
  tree.members.forEach((_, name) => {
    CLIENT_ROWS.get(name)?.forEach(add);
    if (isList(name)) CLIENT_ROWS.get(ANY_LIST)?.forEach(add);
  });
  const called = (rows.size === 0 ? [] : DEFAULTS.filter((row) => rows.has(row))).flatMap((row) => {
    if (row.isMentioned) return [];
    if (row.isPrinted) return printedSites(tree, row);
    return [...calledSites(tree, row, imported.has(row)), ...(row.isOfModule ? taggedSites(tree, row) : [])];
  });
  return called.concat(mentionedSites(tree));
}
