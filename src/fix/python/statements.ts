// Taking Python's statements and items out, and leaving no block empty.
import type { Range } from "../../model/cap.js";
import type { Node } from "../../syntax/nodes.js";
import { child, childrenAs, childrenOfType, type Syntax } from "../../syntax/python/concrete.js";
import { closest, rangeOf } from "../../syntax/shapes.js";
import type { Change } from "../edit/change.js";
import { dedent, eraseItem, matchAt, withSpace } from "../edit/deletions.js";
import { covers } from "../edit/edits.js";
import { isHarmless } from "../harmless.js";
import type { IsGone } from "../language.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { groupOf } from "./expressions.js";
import { around, indentStep, isDocstring, isImport, opensLine, spanOf, statementAround, textOf } from "./written.js";

const isElif = ({ text }: Source, node: Node): boolean =>
  node.type === "IfStatement" && text.startsWith("elif", node.start);

/** The statement that is written for a node, and what holds it. Throws where it does more than that node. */
function statementOf(source: Source, node: Node): [Syntax, ...Syntax[]] {
  const [written, ...holders] = statementAround(source, rangeOf(node));
  const [action] = written?.type === "expression_statement" ? written.children : [];
  const isSeveral =
    action?.type === "assignment" &&
    (child(action, "right")?.type === "assignment" || /_list$|_pattern$/.test(child(action, "left")?.type ?? ""));
  return written && spanOf(written).join() === rangeOf(node).join() && !isSeveral
    ? [written, ...holders]
    : leaveAlone("shape");
}

/** Where the code ends that stands before a clause, so that the clause can go with the line break before it. */
const endBefore = (source: Source, start: number): number => source.text.slice(0, start).trimEnd().length;

/** A statement with its lines and the comment at their end, or with its semicolon. */
function linesOf(source: Source, { start, end }: Syntax): Range {
  const rest = matchAt(source.text, end, /[ \t]*(#.*)?(\r?\n|$)/y);
  if (rest !== undefined && opensLine(source, start)) return [source.lineStart(start), end + rest.length];
  return [start, end + (matchAt(source.text, end, /[ \t]*;[ \t]*/y) ?? leaveAlone("shape")).length];
}

function erase(change: Change, source: Source, [statement, suite, clause, ...holders]: readonly Syntax[]): void {
  if (!statement) return;
  const isLast =
    suite?.type === "block" && suite.children.every((one) => one === statement || change.hasTaken(source, spanOf(one)));
  if (!isLast || !clause) return change.erase(source, linesOf(source, statement));
  if (clause.type === "else_clause") return change.erase(source, [endBefore(source, clause.start), clause.end]);
  const test = clause.type === "if_statement" && !child(clause, "alternative") ? child(clause, "condition") : undefined;
  const choice = test && closest(source.nodeAt(spanOf(test)), ({ type }) => type === "IfStatement");
  if (choice?.type === "IfStatement" && isHarmless(choice.test)) return erase(change, source, [clause, ...holders]);
  change.add(source, { start: statement.start, end: statement.end, text: "pass" });
}

export function deleteStatement(change: Change, source: Source, node: Node): void {
  if (isElif(source, node)) return change.erase(source, [endBefore(source, node.start), node.end]);
  const holders = statementOf(source, node);
  // The string below a variable is its docstring, and would become that of what stands above.
  const next = holders[1]?.children.find(({ start }) => start >= node.end);
  if (next && isDocstring(next)) change.erase(source, linesOf(source, next));
  erase(change, source, holders);
}

export function leadOf(source: Source, choice: Node): string {
  if (isElif(source, choice)) return `else:${source.lineEnd}${source.indentAt(choice.start)}${indentStep(source)}`;
  statementOf(source, choice);
  return "";
}

export function keepBranch(change: Change, source: Source, whole: Node, branch: Node): void {
  if (!isElif(source, whole) && statementOf(source, whole)[0].type !== "if_statement") leaveAlone("shape");
  // A comment above the `elif` or `else` that stays, or behind it, is about that clause.
  const indent = source.indentAt(whole.start);
  const own = source.commentsIn([whole.start, branch.start]).flatMap(({ start, end }) => {
    const isBehind = !isElif(source, whole) && source.lineStart(start) > whole.start;
    return source.indentAt(start) === indent && (isBehind || opensLine(source, start))
      ? source.text.slice(start, end)
      : [];
  });
  moveComments(change, source, rangeOf(whole), own);
  if (branch.type === "IfStatement") {
    // What is left of `elif` is `if`.
    return change.erase(source, [whole.start, branch.start + (isElif(source, whole) ? 0 : "el".length)]);
  }
  const clause = around(source.parsed, rangeOf(branch)).find((node) =>
    childrenOfType(node, "block").some(({ start }) => start === branch.start),
  );
  const opening = clause?.children.at(childrenOfType(clause, "block")[0] === clause.children[0] ? -1 : 0);
  const colon = source.text.indexOf(":", clause?.type === "else_clause" ? clause.start : opening?.end);
  change.erase(source, [branch.end, whole.end]);
  if (isElif(source, whole)) return change.add(source, { start: whole.start, end: colon, text: "else" });
  const [comment] = source.commentsIn([colon, branch.start]).filter(({ start }) => opensLine(source, start));
  const start = comment?.start ?? branch.start;
  change.erase(source, [whole.start, start]);
  const isInString = (range: Range): boolean => around(source.parsed, range).some(({ type }) => type === "string");
  dedent(change, source, [start, branch.end], indent, isInString);
}

function eraseOneOf(change: Change, source: Source, item: Syntax, items: readonly Syntax[], isGone: IsGone): void {
  const ranges = items.map((one) => groupOf(source, spanOf(one)) ?? spanOf(one));
  const index = items.indexOf(item);
  eraseItem(change, source, ranges, index, isGone, ranges[index]?.[0] ?? item.start);
}

export function deleteItem(change: Change, source: Source, node: Node): void {
  const isGone = change.takenFrom(source);
  const [item, list] = around(source.parsed, rangeOf(node));
  if (spanOf(item).join() !== rangeOf(node).join() || !list) return leaveAlone("shape");
  if (list.type === "slice")
    return change.erase(source, withSpace(source, groupOf(source, spanOf(item)) ?? spanOf(item)));
  if (!/^(argument_list|dictionary|list)$/.test(list.type)) leaveAlone("shape");
  const isLast = list.children.every((one) => one === item || isGone(spanOf(one)));
  if (isLast && source.commentsIn(spanOf(list)).length === 0) change.erase(source, [list.start + 1, list.end - 1]);
  else eraseOneOf(change, source, item, list.children, isGone);
}

export function deleteDeclared(change: Change, source: Source, node: Node, isGone = change.takenFrom(source)): void {
  const holders = statementAround(source, rangeOf(node));
  const [statement] = holders;
  if (!statement || !isImport(statement)) return deleteStatement(change, source, node);
  const names = childrenAs(statement, "name");
  const item = names.find(({ start }) => start === node.start);
  // `import a.b` binds two names, and an import in a `try` asks whether the module is there.
  const isDotted = item?.type === "dotted_name" && textOf(source, item).includes(".");
  const isProbe = holders[2]?.type === "try_statement" && /ImportError|ModuleNotFound/.test(textOf(source, holders[2]));
  if (!item || isDotted || isProbe) return;
  if (names.every((one) => one === item || isGone(spanOf(one)))) erase(change, source, holders);
  else eraseOneOf(change, source, item, names, isGone);
}

/** They go in as whole lines, which no indentation depends on. */
export function moveComments(change: Change, source: Source, [from]: Range, comments: readonly string[]): void {
  let offset = from;
  for (let moved: number | undefined = from; moved !== undefined;) {
    const clause = around(source.parsed, [moved, moved]).find(({ type }) => type === "elif_clause");
    offset = Math.max(clause?.start ?? 0, statementAround(source, [moved, moved])[0]?.start ?? moved);
    const line = source.lineStart(offset);
    moved = change.edits.get(source)?.find((edit) => covers(edit, [line, line]))?.start;
  }
  const start = source.lineStart(offset);
  const text = comments.map((comment) => source.indentAt(offset) + comment + source.lineEnd).join("");
  change.add(source, { start, end: start, text, order: from });
}
