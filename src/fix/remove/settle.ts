// A test whose outcome is now always the same goes, with the code that it never reaches any more.
import { exitOf } from "../../sites/overflow/decisions.js";
import type { Node, NodeOf } from "../../syntax/nodes.js";
import {
  endOf,
  isLoop,
  localAncestors,
  outer,
  rangeOf,
  startOf,
  statementsAfter,
  statementsOf,
  stringValue,
} from "../../syntax/shapes.js";
import { dropPart } from "../cut/markers.js";
import { withSpace } from "../edit/deletions.js";
import { isHarmless } from "../harmless.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { followVariable } from "./mentions.js";
import type { Removal } from "./removal.js";

function isOnlyTested(node: Node): boolean {
  const { parent } = outer(node);
  if (parent.type === "LogicalExpression") return isOnlyTested(parent);
  const isSpreadOut = parent.type === "SpreadElement" && parent.parent.type === "ObjectExpression";
  return (
    isSpreadOut ||
    ("test" in parent && parent.test === outer(node)) ||
    (parent.type === "UnaryExpression" && parent.operator === "!")
  );
}

/** Whether nothing but a way out from inside ends this loop. */
function isEndless(loop: Node): boolean {
  return "test" in loop && isLoop(loop) && (!loop.test || (loop.test.type === "Literal" && Boolean(loop.test.value)));
}

function settleIf({ change }: Removal, source: Source, choice: NodeOf<"IfStatement">, outcome: boolean): void {
  const [kept, lost] = outcome ? [choice.consequent, choice.alternate] : [choice.alternate, choice.consequent];
  const exit = lost && exitOf(statementsOf(lost));
  if (exit && exit.type !== "ContinueStatement" && localAncestors(choice).some(isEndless)) leaveAlone("endless");
  if (!kept) return source.language.deleteStatement(change, source, choice);
  source.language.keepBranch(change, source, choice, kept);

  const unreached = exitOf(statementsOf(kept)) ? statementsAfter(choice) : [];
  const last = unreached.at(-1);
  if (!last) return;
  if (unreached.some(({ type }) => type === "FunctionDeclaration")) leaveAlone("shape");
  const lineEnd = source.text.slice(endOf(choice)).search(/\r?\n/);
  const isOnNextLine = lineEnd >= 0 && endOf(choice) + lineEnd < startOf(unreached[0] ?? last);
  change.erase(source, [endOf(choice) + (isOnNextLine ? lineEnd : 0), endOf(last)]);
}

/** Leaves one arm of a choice. An empty one goes too, where it is only added to something. */
function keepArm({ change }: Removal, source: Source, choice: Node, arm: Node): void {
  const { parent } = choice;
  if (stringValue(arm) === "" && dropPart(change, source, choice)) return;
  if (parent.type === "SpreadElement" && /^(\{\}|\[\])$/.test(source.textOf(arm)))
    return dropSpread(change, source, parent);
  change.keepOnly(source, choice, arm);
}

function dropSpread(change: Removal["change"], source: Source, spread: Node): void {
  const { parent } = spread;
  const items =
    "properties" in parent
      ? parent.properties
      : "elements" in parent
        ? parent.elements
        : "arguments" in parent
          ? parent.arguments
          : [];
  source.language.deleteItem(
    change,
    source,
    spread,
    items.filter((item) => item !== null),
  );
}

/** False where the operator has to stay, since its value is used. */
function settleLogical(
  removal: Removal,
  source: Source,
  both: NodeOf<"LogicalExpression">,
  node: Node,
  outcome: boolean,
): boolean {
  if (both.operator === "??") return false;
  const isLeft = both.left === node;
  const other = isLeft ? both.right : both.left;
  const decides = outcome === (both.operator === "||");
  if (!isLeft && !isOnlyTested(both) && !isBoolean(other)) return false;
  if (!decides) removal.change.keepOnly(source, both, other);
  else if (isLeft || isHarmless(other)) settle(removal, source, both, outcome);
  else return false;
  return true;
}

function isBoolean(node: Node): boolean {
  if (node.type === "LogicalExpression") return isBoolean(node.left) && isBoolean(node.right);
  return "operator" in node && /^([<>]=?|[!=]==?|!)$/.test(node.operator);
}

export function settle(removal: Removal, source: Source, test: Node, outcome: boolean): void {
  const { change } = removal;
  const node = outer(test);
  const { parent } = node;
  const isTest = "test" in parent && parent.test === node;
  if (parent.type === "UnaryExpression" && parent.operator === "!") return settle(removal, source, parent, !outcome);
  if (parent.type === "LogicalExpression" && settleLogical(removal, source, parent, node, outcome)) return;
  if (isTest && parent.type === "IfStatement") return settleIf(removal, source, parent, outcome);
  if (isTest && parent.type === "ConditionalExpression") {
    return keepArm(removal, source, parent, outcome ? parent.consequent : parent.alternate);
  }
  if (isTest && isLoop(parent)) {
    if (outcome) leaveAlone("endless");
    return parent.type === "WhileStatement"
      ? source.language.deleteStatement(change, source, parent)
      : leaveAlone("shape");
  }
  if (parent.type === "ExpressionStatement") return source.language.deleteStatement(change, source, parent);
  if (parent.type === "SpreadElement" && !outcome) return dropSpread(change, source, parent);
  if (parent.type === "JSXExpressionContainer" && parent.parent.type !== "JSXAttribute") {
    return change.erase(source, withSpace(source, rangeOf(parent)));
  }
  if (
    parent.type === "VariableDeclarator" &&
    followVariable(removal, source, parent, (inside, mention) => settle(removal, inside, mention, outcome))
  ) {
    return;
  }
  const isShorthand = parent.type === "Property" && parent.shorthand;
  change.replace(
    source,
    rangeOf(node),
    `${isShorthand ? `${source.textOf(node)}: ` : ""}${source.language.spelling[outcome ? "true" : "false"]}`,
  );
}
