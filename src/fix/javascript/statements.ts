// Taking JavaScript's statements and items out, and moving its comments.
import type { Range } from "../../model/cap.js";
import type { Node } from "../../syntax/nodes.js";
import { closest, endOf, rangeOf, startOf, statementsOf } from "../../syntax/shapes.js";
import { type Change, isStatement } from "../edit/change.js";
import { dedent, eraseItem, withSpace } from "../edit/deletions.js";
import type { Source } from "../source.js";

const BLOCKS = /^(BlockStatement|Program|SwitchCase|StaticBlock|TSModuleBlock|ClassBody)$/;

const isInBlock = (statement: Node): boolean => BLOCKS.test(statement.parent.type);

/** Left behind, a doc comment would describe the next declaration. */
function startWithDocComment(source: Source, node: Node): number {
  const above = source.parsed.comments.findLast(({ end }) => end <= startOf(node));
  const isAttached = above && /^[ \t]*(\r?\n)?[ \t]*$/.test(source.text.slice(above.end, startOf(node)));
  const isOwn = isAttached && source.text.startsWith("/**", above.start) && !node.type.startsWith("Import");
  return isOwn && !/@(file|license|module|preserve)|copyright/i.test(above.value) ? above.start : startOf(node);
}

/** In code without semicolons, the one that guards the next line is parsed as the end of this statement. */
function endOfStatement(source: Source, statement: Node): number {
  return startOf(statement) + source.textOf(statement).replace(/\s*\n\s*;$/, "").length;
}

export function deleteStatement(change: Change, source: Source, node: Node): void {
  const statement = node.parent.type === "ExportNamedDeclaration" ? node.parent : node;
  const { parent } = statement;
  if (isInBlock(statement)) {
    const range = [startWithDocComment(source, statement), endOfStatement(source, statement)] as const;
    change.erase(source, withSpace(source, range));
  } else if (parent.type === "IfStatement" && parent.alternate === statement) {
    change.erase(source, [endOf(parent.consequent), endOf(statement)]);
  } else {
    change.add(source, { start: startOf(statement), end: endOf(statement), text: "{}" });
  }
}

/** Whether the braces of this block are all that keeps its names from their neighbours. */
const declaresNames = (block: Node): boolean => statementsOf(block).some(({ type }) => type.endsWith("Declaration"));

export function keepBranch(change: Change, source: Source, whole: Node, branch: Node): void {
  const isUnwrapped = branch.type === "BlockStatement" && isInBlock(whole) && !declaresNames(branch);
  const body = isUnwrapped ? source.textOf(branch).slice(1, -1) : source.textOf(branch);
  if (body.trim() === "") return deleteStatement(change, source, whole);
  const start = startOf(branch) + Number(isUnwrapped) + body.length - body.trimStart().length;
  const end = start + body.trim().length;
  change.erase(source, [startOf(whole), start]);
  change.erase(source, [end, endOf(whole)]);

  const isInString = (range: Range): boolean => /^(Template(Element|Literal)|Literal)$/.test(source.nodeAt(range).type);
  dedent(change, source, [start, end], source.indentAt(startOf(whole)), isInString);
}

export function deleteItem(
  change: Change,
  source: Source,
  item: Node,
  items: readonly Node[],
  isGone = change.takenFrom(source),
): void {
  const [start, end] = rangeOf(item.parent);
  const isLast = item.parent.type === "ObjectExpression" && items.every((one) => one === item || isGone(rangeOf(one)));
  if (isLast && source.commentsIn([start, end]).length === 0) return change.erase(source, [start + 1, end - 1]);
  eraseItem(change, source, items.map(rangeOf), items.indexOf(item), isGone, startWithDocComment(source, item));
}

export function deleteDeclared(change: Change, source: Source, node: Node, isGone = change.takenFrom(source)): void {
  const { parent } = node;
  const siblings: readonly Node[] =
    "declarations" in parent ? parent.declarations : "specifiers" in parent ? parent.specifiers : [];
  const pattern = parent.type === "ObjectPattern" ? parent : undefined;
  const items = pattern?.properties ?? siblings;
  const left = items.filter((other) => other !== node && !isGone(rangeOf(other)));
  if (pattern && left.length === 0) deleteDeclared(change, source, pattern.parent, isGone);
  else if (left.length === 0) deleteStatement(change, source, parent);
  else if (node.type === "ImportDefaultSpecifier") deleteItem(change, source, node, items, () => false);
  else if (left[0]?.type === "ImportDefaultSpecifier" && left.length === 1) {
    const close = source.text.indexOf("}", endOf(items.at(-1) ?? node));
    change.erase(source, [endOf(left[0]), node.type === "ImportSpecifier" ? close + 1 : endOf(node)]);
  } else deleteItem(change, source, node, items, isGone);
}

export function moveComments(change: Change, source: Source, range: Range, comments: readonly string[]): void {
  const inside = source.nodeAt(range);
  let statement = isStatement(inside) ? inside : (closest(inside, isStatement) ?? inside);
  if (statement.type !== "Program" && statement.parent.type.startsWith("Export")) statement = statement.parent;
  const isBetweenStatements = statement.type === "BlockStatement" || statement.type === "Program";
  const start = isBetweenStatements ? range[0] : startOf(statement);
  const lineBreak = source.lineEnd + source.indentAt(start);
  // They go before all else that is put in at the statement.
  change.add(source, { start, end: start, text: comments.join(lineBreak) + lineBreak, order: -Infinity });
}
