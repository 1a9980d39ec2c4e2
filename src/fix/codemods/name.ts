import { capId } from "../../model/id.js";
import type { Cap, Range } from "../../model/cap.js";
import { UserError } from "../../model/user-error.js";
import { joinKey, whereaboutsOf } from "../../sites/keys.js";
import { literalValue } from "../../sites/numbers/values.js";
import { groupBy } from "../../model/group-by.js";
import { entriesAt } from "../../registry/lookup.js";
import type { FunctionNode } from "../../syntax/nodes.js";
import {
  closest,
  contains,
  endOf,
  inner,
  isCall,
  isFunction,
  outer,
  propertiesOf,
  rangeOf,
  startOf,
  stringValue,
} from "../../syntax/shapes.js";
import { type Change, isStatement } from "../edit/change.js";
import { takeKeptComments } from "../edit/kept-comments.js";
import { requireObeyed } from "../cut/jobs.js";
import type { Codemod, Context } from "../job.js";
import type { Doubt } from "../language.js";
import { nameFor } from "../naming.js";
import { leaveAlone } from "../reasons.js";
import { type Source, wordPattern } from "../source.js";
import { standingsByCap } from "../standings.js";

interface Literal {
  range: Range;
  value: number;
}

/** The numbers of a cap's idiom. The largest is the limit, and the others leave room for a marker. */
function literalsOf(source: Source, cap: Cap): Literal[] {
  const echoes = cap.echoes.map((range) => ({ range, value: literalValue(source.nodeAt(range)) ?? cap.value }));
  return [{ range: cap.range, value: cap.value }, ...echoes];
}

const largest = (literals: readonly Literal[]): Literal =>
  literals.reduce((best, literal) => (literal.value > best.value ? literal : best));

function replaceLiteral(change: Change, source: Source, { range, value }: Literal, name: string, limit: number): void {
  if (source.language.nameInString(change, source, range, name)) return;
  const node = source.nodeAt(range);
  const isBare =
    source.language.standsAlone(source, node) ||
    (node.parent.type === "BinaryExpression" && /^[<>=!]/.test(node.parent.operator));
  const less = `${name} - ${limit - value}`;
  change.replace(source, range, value === limit ? name : isBare ? less : `(${less})`);
}

/** A sentinel repeats the cap's ID and its numbers. */
function renameInSentinels(
  change: Change,
  source: Source,
  ids: [string, string],
  literals: Literal[],
  name: string,
): void {
  for (const id of source.tree.strings.filter((string) => stringValue(string) === ids[0])) {
    const site = id.parent.parent;
    if (!isCall(site.parent) || inner(site.parent) === site.parent) continue;
    change.replace(source, rangeOf(id), source.quoted(ids[1]));
    for (const [field, node] of propertiesOf(site)) {
      const value = literals.find((literal) => literal.value === literalValue(node))?.value;
      if (field === "value") change.replace(source, rangeOf(node), name);
      else if (value !== undefined)
        replaceLiteral(change, source, { range: rangeOf(node), value }, name, largest(literals).value);
    }
  }
}

/** The function in which the constant must stand, where one at the top of the file might be missing. */
function homeOf(source: Source, literals: readonly Literal[]): (Doubt & { routine: FunctionNode }) | undefined {
  const nodes = literals.map(({ range }) => source.nodeAt(range));
  const [first] = nodes;
  const doubt = nodes.map((node) => source.language.doubtAboutScope(source, node)).find(Boolean);
  if (!doubt || !first) return undefined;
  // A class has no place for a constant, but its method has.
  const routine = isFunction(doubt.routine) ? doubt.routine : closest(first, isFunction);
  const holdsAll = routine && contains(doubt.routine, routine) && nodes.every((node) => contains(routine.body, node));
  return holdsAll ? { ...doubt, routine } : leaveAlone(doubt.reason, doubt.at);
}

function nameLiterals(context: Context, change: Change, caps: readonly [Cap, ...Cap[]], taken: Set<string>): void {
  const { workspace, options, chosen } = context;
  const { survey } = workspace;
  const [cap] = caps;
  const source = workspace.sourceOf(cap.file);
  const { language } = source;
  cap.uses.forEach(requireObeyed);
  const literals = caps.flatMap((one) => literalsOf(source, one));
  const home = homeOf(source, literals);
  if (home && options.env !== undefined) leaveAlone(home.reason, home.at);

  const isShared = language.sharesNames(source);
  const scope = isShared ? "" : cap.file;
  const isFree = (name: string): boolean =>
    !taken.has(`${name}:${scope}`) &&
    !(isShared && workspace.filesSpelling(source, name).length > 0) &&
    !wordPattern(name).test(source.text) &&
    entriesAt(survey.registryOf(cap.file), { file: cap.file, key: name }).length === 0;
  const name = options.as ?? nameFor(source, cap, isFree);
  const rivals = isShared && !source.isPlainScript ? workspace.sourcesSpelling(source, name) : [source];
  if (rivals.some((rival) => rival.spellingsOf(name).length > 0) && options.as !== undefined) leaveAlone("nameTaken");

  const limit = largest(literals);
  for (const literal of literals) replaceLiteral(change, source, literal, name, limit.value);
  const key = home ? joinKey([...whereaboutsOf(home.routine.body).scopes, name]) : name;
  for (const one of caps) {
    const ids: [string, string] = [capId(survey.root, one), capId(survey.root, { file: one.file, key })];
    renameInSentinels(change, source, ids, literals, name);
    change.names.set(one, name);
  }

  const least = limit.value - Math.min(...literals.map(({ value }) => value)) + 1;
  const number = source.text.slice(...limit.range).replace(/\s+/g, " ");
  const [value = number, ...check] =
    options.env === undefined ? [] : language.fromEnvironment(source, name, options.env, number, least);
  const lines = caps.map(({ line }) => line);
  const comments = takeKeptComments(
    change,
    survey,
    source,
    lines,
    (other) => other.name !== null || !chosen.has(other),
  );
  const declaration = [...new Set(comments), language.constant(source, name, value), ...check];
  if (home) language.declareInside(change, source, home.routine, declaration);
  else change.declare(source, declaration);
  // A constant has the type of its literal, and a comparison or a slice takes any number.
  const isPlain = ({ range, value: own }: Literal): boolean => {
    const node = source.nodeAt(range);
    const isInside = own === limit.value ? closest(node, isFunction) : /^(slice|guard)$/.test(cap.kind);
    return literalValue(node) !== undefined && Boolean(isInside);
  };
  change.keepsTypes = options.env === undefined && literals.every(isPlain);
  taken.add(`${name}:${scope}`);
}

/** Makes a constant that has its name already read the environment. */
function configure(change: Change, source: Source, cap: Cap, variable: string): void {
  const { parent } = outer(source.nodeAt(cap.range));
  const statement = closest(parent, isStatement);
  if (parent.type !== "VariableDeclarator" || !statement || cap.name === null) return leaveAlone("configurable");
  const [value = "", ...check] = source.language.fromEnvironment(
    source,
    cap.name,
    variable,
    source.text.slice(...cap.range),
    1,
  );
  change.replace(source, parent.init ? rangeOf(parent.init) : cap.range, value);
  const at = endOf(statement) + (/^[ \t]*(\/\/|#).*/.exec(source.text.slice(endOf(statement)))?.[0].length ?? 0);
  const lineBreak = source.lineEnd + source.indentAt(startOf(statement));
  change.add(source, { start: at, end: at, text: lineBreak + check.join(lineBreak) });
}

export const name: Codemod = (context) => {
  const { workspace, options, chosen } = context;
  const standings = standingsByCap(workspace.survey);
  const lacksVariable = ({ file, range }: Cap, variable: string): boolean => {
    const source = workspace.sourceOf(file);
    const statement = closest(source.nodeAt(range), isStatement);
    return !statement || !wordPattern(variable).test(source.textOf(statement).replace(/^[^=]*/, ""));
  };
  const caps = [...chosen].filter(
    (cap) => cap.name === null || (options.env !== undefined && lacksVariable(cap, options.env)),
  );
  const limitOf = (cap: Cap): number => largest(literalsOf(workspace.sourceOf(cap.file), cap)).value;
  if ((options.as ?? options.env) !== undefined && new Set(caps.map(limitOf)).size > 1) {
    throw new UserError(
      `${options.as === undefined ? "--env" : "--as"} stands for one value, and the ${caps.length} caps chosen have several. Give the ID or the file:line of one.`,
    );
  }

  // Equal literals that share an entry become one constant.
  const groupOf = (cap: Cap): string => {
    const source = workspace.sourceOf(cap.file);
    const home =
      cap.name === null ? source.language.doubtAboutScope(source, source.nodeAt(cap.range))?.routine : undefined;
    const entry = options.as === undefined || cap.name ? [cap.key, limitOf(cap), standings.get(cap)?.reason] : [];
    return JSON.stringify([cap.file, home && startOf(home), ...entry]);
  };
  const taken = new Set<string>();
  return [...groupBy(caps, groupOf).values()].map((group) => ({
    caps: group,
    place: group[0],
    run(change) {
      if (group[0].name === null || options.env === undefined) nameLiterals(context, change, group, taken);
      else for (const cap of group) configure(change, workspace.sourceOf(cap.file), cap, options.env);
    },
  }));
};
