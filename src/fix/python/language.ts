import { wordSet, wordsOf } from "../../model/words.js";
import type { Node } from "../../syntax/nodes.js";
import { child, type Syntax } from "../../syntax/python/concrete.js";
import { closest, isFunction, rangeOf } from "../../syntax/shapes.js";
import type { Change } from "../edit/change.js";
import { withSpace } from "../edit/deletions.js";
import { covers, type Edit } from "../edit/edits.js";
import type { Language } from "../language.js";
import { leaveAlone } from "../reasons.js";
import { Source } from "../source.js";
import { renameBuiltIns } from "./built-ins.js";
import * as expressions from "./expressions.js";
import { headEdits } from "./head.js";
import { homeOf, runtimeOf } from "./home.js";
import * as names from "./names.js";
import { restore } from "./restore.js";
import * as statements from "./statements.js";
import { typeOf } from "./types.js";
import { around, indentStep, opensLine, spanOf, statementAround, textOf, yieldsOf } from "./written.js";

/** Keywords, and the built-ins that a limit might be named after. */
const RESERVED = wordSet(`
  False None True and as assert async def del elif except from global is lambda nonlocal not or pass raise
  all any bytes dict filter format id input int len list map max min next os range round set slice str sum sys type`);

/** New code may call this module of the standard library only if the file means nothing else by its name. */
function requireModule(source: Source, name: string, place?: Node): void {
  const rival = source.tree.identifiers.get(name)?.find((id) => {
    const routine = closest(id, isFunction);
    const isInScope =
      !routine || (place !== undefined && routine.body.start <= place.start && place.end <= routine.end);
    const isPlain =
      !routine && id.parent.type === "ImportNamespaceSpecifier" && source.textOf(id).split(".")[0] === name;
    return source.tree.bindingOf(id)?.id === id && isInScope && !isPlain;
  });
  if (rival) leaveAlone("shape", { source, node: rival });
}

/** `None` would do for a slice, and not for a comparison or an annotation. */
function unlimited(source: Source, node: Node): string {
  const holders = around(source.parsed, rangeOf(node));
  // A library that is given a default may show it, or hold it against a bound of its own.
  const call = holders.find(({ type }) => type === "call");
  const isDescribed =
    call && call.start < node.start && !/\.(get|getenv)$|^getattr$/.test(textOf(source, call.children[0]));
  const decorated = holders.find(
    ({ type }, at) => type.startsWith("decorated") && holders[at - 2]?.type === "parameters",
  );
  const isShown = decorated?.children.some((one) => /^@(?!(static|class)method\b)/.test(textOf(source, one)));
  if (isDescribed ?? isShown) leaveAlone("handedOn");
  requireModule(source, "sys", node);
  return "sys.maxsize";
}

function fromEnvironment(source: Source, name: string, variable: string, fallback: string, least: number): string[] {
  requireModule(source, "os");
  if (/[./]|\de/i.test(fallback)) leaveAlone("shape");
  const message = source.quoted(`${variable} must be a whole number of ${least} or more, and is {${name}}`);
  return [
    `int(os.environ.get(${source.quoted(variable)}) or ${fallback})`,
    `if ${name} < ${least}:`,
    `${indentStep(source)}raise ValueError(f${message})`,
  ];
}

function finish(change: Change, source: Source, earlier: readonly Edit[]): void {
  if (/\r(?!\n)/.test(source.text)) leaveAlone("shape");
  expressions.finishStrings(change, source);
  const shown = change.helpers.has(source) ? homeOf(source).after : undefined;
  const isTaken = (part: Syntax): boolean => change.hasTaken(source, spanOf(part));
  const isGone = (part: Syntax): boolean => earlier.some((edit) => edit.text === "" && covers(edit, spanOf(part)));
  for (const { start, end, text } of change.edits.get(source) ?? []) {
    if (shown && start < shown.end && text !== "") leaveAlone("noImport");
    const first = start + Math.max(0, source.text.slice(start, end).search(/\S/));
    const holders = around(source.parsed, [first, first + 1]);
    // A block that two sites would empty between them waits for the next round.
    const rest = holders.find(({ type }) => type === "block")?.children.filter((one) => !isTaken(one)) ?? [];
    if (text === "" && rest.length > 0 && rest.every(isGone)) leaveAlone("overlap");
    // Without its last `yield` a function is no generator.
    const routine = holders.find((one) => one.type === "function_definition" && !isTaken(one));
    const yields = routine ? yieldsOf(routine) : [];
    if (yields.length > 0 && yields.every((one) => isTaken(one) || isGone(one))) leaveAlone("shape");
    const [, filter] = around(source.parsed, [start, end]);
    if (text === "True" && filter?.type === "if_clause") change.erase(source, withSpace(source, spanOf(filter)));
    // A new statement cannot follow one that shares its line.
    const [statement] = text.startsWith(source.lineEnd) ? statementAround(source, [start, end]) : [];
    const isSeveral = /_list$/.test(child(statement?.children[0], "left")?.type ?? "");
    const sharesLine = statement && (!opensLine(source, statement.start) || /^\s*;/.test(source.text.slice(end)));
    if (isSeveral || sharesLine) leaveAlone("shape");
  }
}

export const python: Language = {
  ...names,
  ...expressions,
  ...statements,
  read(workspace, file, parsed) {
    restore(parsed, (specifier) => workspace.resolve(specifier, file) !== undefined);
    const source = new Source(workspace, python, file, parsed);
    renameBuiltIns(source);
    return source;
  },
  loadsCode: /^\W*(from [\w.]+ )?import \w/m,
  typeOf,
  spelling: { true: "True", false: "False", copy: "[:]", toText: undefined },
  helperName: (helper) => wordsOf(helper).join("_"),
  unlimited,
  // In a class, Python would mangle a name that starts with two underscores.
  constant: (_source, name, value) =>
    RESERVED.has(name) || /^__|\$/.test(name) ? leaveAlone("nameTaken") : `${name} = ${value}`,
  fromEnvironment,
  declareInside: () => leaveAlone("elsewhere"),
  runtimeOf,
  headEdits,
  finish,
};
