// What runs when a limit is passed must be its cut and its notice. Anything else is a refusal, or another way to go.
import { hasWord, wordSet } from "../../model/words.js";
import { exitOf } from "../../sites/overflow/decisions.js";
import { lengthOwner } from "../../edit/gates.js";
import { descendants } from "../../syntax/children.js";
import type { Node, NodeOf } from "../../syntax/nodes.js";
import {
  calleeName,
  closest,
  contains,
  endOf,
  inner,
  isCall,
  isLoop,
  keyName,
  nameOf,
  outer,
  startOf,
  statementsAfter,
  statementsOf,
} from "../../syntax/shapes.js";
import { isHarmless, onlyReads } from "../harmless.js";
import { requireOnlyShown } from "../proof/only-shown.js";
import { isDressing } from "../proof/readers.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { writesOf } from "../trace/backward.js";
import { ITEM } from "../trace/carrier.js";
import { readersOf } from "../trace/names.js";
import type { Removal } from "./removal.js";

const FLAG = wordSet("truncated truncation cut clipped capped trimmed shortened omitted more partial limited");
const NOTICE_CALL = /^(push|unshift|map|filter|concat|log|info|warn|warning|debug)$/;
const NOTHING = /^(""|''|``|null|undefined|None|[Ff]alse|0|\[\]|\{\})$/;

interface Excess {
  removal: Removal;
  source: Source;
  comparison: Node;
}

function isCutOfCap({ removal, source }: Excess, node: Node): boolean {
  return removal.cap.uses.some(
    ({ file, operation, range }) =>
      file === source.file && operation !== "guard" && range[0] === startOf(node) && range[1] === endOf(node),
  );
}

/** A loop that stops once its list is full, and whose turns do nothing but fill that list. */
function requireFilling({ source, comparison }: Excess, loop: Node | undefined): void {
  const sides = comparison.type === "BinaryExpression" ? [comparison.left, comparison.right] : [];
  const [list] = sides.flatMap((side) => lengthOwner(inner(side)) ?? []);
  const binding = list && source.tree.bindingOf(list);
  const fills = list && loop ? writesOf({ source, node: list }).filter((write) => contains(loop, write)) : [];
  if (!loop || !binding || binding.isParameter || fills.length === 0) return leaveAlone("otherWay");
  const act = descendants(loop).find(
    (node) =>
      /^(Await|Yield)/.test(node.type) ||
      (isCall(node) && outer(node).parent.type === "ExpressionStatement" && !NOTICE_CALL.test(calleeName(node))),
  );
  if (act) leaveAlone("acted", { source, node: act });
  for (const read of readersOf(source, binding).reads) requireOnlyShown({ ...read, path: [ITEM] });
}

function requireCutOrNotice(excess: Excess, code: readonly Node[]): void {
  const { removal, source } = excess;
  const nodes = descendants(code);
  const hasCut = nodes.some((node) => isCutOfCap(excess, node));
  const stop = nodes.find(({ type }) => type === "BreakStatement");
  if (stop) requireFilling(excess, closest(stop, isLoop));
  else if (removal.cap.uses.every(({ operation }) => operation === "guard")) leaveAlone("otherWay");

  // It stores the cut, or works on a variable of the cut's own.
  const servesCut = ({ left, right }: NodeOf<"AssignmentExpression">): boolean => {
    const variable = source.tree.bindingOf(left)?.id;
    return descendants(right).some((part) => isCutOfCap(excess, part)) || (!!variable && nodes.includes(variable));
  };
  const isAllowed = (node: Node): boolean => {
    if (isCutOfCap(excess, node)) return true;
    if (isCall(node)) return onlyReads(node) || isDressing(node) || NOTICE_CALL.test(calleeName(node));
    if (node.type === "AssignmentExpression")
      return node.operator === "+=" || hasWord(nameOf(node.left), FLAG) || servesCut(node);
    if (node.type === "ReturnStatement") return hasCut;
    return !/^(Throw|Continue|Await|Yield|Update|Tagged)/.test(node.type);
  };
  const other = nodes.find((node) => !isAllowed(node));
  if (other) leaveAlone(other.type === "ThrowStatement" ? "refusal" : "otherWay", { source, node: other });
}

/** `whenOver` is the value of `test` for a size that is over the limit. */
function judge(excess: Excess, test: Node, whenOver: boolean): void {
  const { source } = excess;
  const node = outer(test);
  const { parent } = node;
  if (parent.type === "UnaryExpression" && parent.operator === "!") return judge(excess, parent, !whenOver);
  if (parent.type === "LogicalExpression") {
    if (parent.left === node && !isHarmless(parent.right)) requireCutOrNotice(excess, [parent.right]);
    return judge(excess, parent, whenOver);
  }
  if ((parent.type === "IfStatement" || parent.type === "ConditionalExpression") && parent.test === node) {
    const [over, within] = whenOver ? [parent.consequent, parent.alternate] : [parent.alternate, parent.consequent];
    const rest = within && exitOf(statementsOf(within)) ? statementsAfter(parent) : [];
    const isChoice = parent.type === "ConditionalExpression" && within && !NOTHING.test(source.textOf(within));
    if (isChoice && !descendants(over ?? []).some((part) => isCutOfCap(excess, part))) leaveAlone("otherWay");
    return requireCutOrNotice(excess, [...(over ? [over] : []), ...rest]);
  }
  if (isLoop(parent) && !whenOver) return requireFilling(excess, parent);
  const flag = parent.type === "VariableDeclarator" ? source.tree.bindingOf(parent.id) : undefined;
  if (flag) return flag.references.forEach((read) => judge(excess, read, whenOver));
  const isTold =
    parent.type === "Property"
      ? hasWord(keyName(parent.key, parent.computed), FLAG)
      : parent.type === "SpreadElement" ||
        (parent.type === "JSXExpressionContainer" && parent.parent.type !== "JSXAttribute");
  if (!isTold) leaveAlone("otherWay", { source, node });
  requireCutOrNotice(excess, []);
}

/** In `if (text.length > 80) long.push(text.slice(0, 80))` the test picks what is gathered, and does not only cut it. */
function requireNoPicking(excess: Excess): void {
  const choice = closest(excess.comparison, (node) => node.type !== "LogicalExpression");
  if (choice?.type !== "IfStatement" || choice.alternate || exitOf(statementsOf(choice.consequent))) return;
  const gathers = (node: Node): boolean =>
    isCall(node) && calleeName(node) === "push" && descendants(node).some((part) => isCutOfCap(excess, part));
  if (descendants(choice.consequent).some(gathers)) leaveAlone("needed");
}

/** `outcome` is what the comparison gives once there is no limit. */
export function requireOnlyCuts(removal: Removal, source: Source, comparison: Node, outcome: boolean): void {
  if (!outcome) requireNoPicking({ removal, source, comparison });
  if (!removal.isNamed) judge({ removal, source, comparison }, comparison, !outcome);
}
