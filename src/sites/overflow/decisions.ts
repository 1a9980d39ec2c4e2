// What code does on either side of a comparison.
import { wordSet } from "../../model/words.js";
import { mentionsOf } from "../../syntax/aliases.js";
import type { Comparison, Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  closest,
  contains,
  isFunction,
  localAncestors,
  outer,
  startOf,
  statementsAfter,
  statementsOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";

export const COMPARISONS = wordSet("> >= < <= === !== == !=");

export const isOrdering = (node: Node): node is Comparison & { operator: "<" | "<=" | ">" | ">=" } =>
  node.type === "BinaryExpression" && /^[<>]=?$/.test(node.operator);

export interface Decision {
  /** The `if`, ternary, loop or `&&` that branches; or else what takes the answer: a return, a property, a call. */
  node: Node;
  /** What runs only when the size is over the limit. */
  over: Node[];
  /** What runs only when it is within. */
  within: Node[];
  /** `over` is just the code that follows an early exit. */
  fallsThrough: boolean;
  /** The condition is true when the size is over. */
  trueWhenOver: boolean;
}

const EXITS = new Set(["ReturnStatement", "ContinueStatement", "BreakStatement", "ThrowStatement"]);

export function exitOf(statements: readonly Node[]): Node | undefined {
  const last = statements.at(-1);
  return last && EXITS.has(last.type) ? last : undefined;
}

/** Whether no run meets both: the earlier lies in a branch that leaves the function, or the later in its alternative. */
export function areApart(one: Node, other: Node): boolean {
  const [earlier, later] = startOf(one) < startOf(other) ? [one, other] : [other, one];
  return [earlier, ...localAncestors(earlier)].some((arm) => {
    const { parent } = arm;
    if (contains(arm, later) || !("alternate" in parent) || parent.test === arm) return false;
    const leaves = /^(Return|Throw)/.test(exitOf(statementsOf(arm))?.type ?? "");
    return contains(leaves ? (closest(arm, isFunction) ?? parent) : parent, later);
  });
}

/** Whether the excess makes a loop go on with its next item. */
export const skipsToNext = ({ over }: Decision): boolean => exitOf(over)?.type === "ContinueStatement";

function branching(node: Node, trueWhenOver: boolean, ifTrue: Node[], ifFalse: Node[], isImplied = false): Decision {
  const [over, within] = trueWhenOver ? [ifTrue, ifFalse] : [ifFalse, ifTrue];
  return { node, over, within, fallsThrough: isImplied && !trueWhenOver, trueWhenOver };
}

/** What runs under each `if` in `region` whose test names this limit. */
export function branchesOn(tree: Tree, limit: Node, region: Node): Node[] {
  return mentionsOf(tree, limit, region).flatMap((mention) => {
    const decision = localAncestors(mention).find((above) => above.type === "IfStatement");
    return decision && contains(decision.test, mention) ? decision.consequent : [];
  });
}

const TAKES_VALUE = new Set(["ExpressionStatement", "JSXExpressionContainer", "SpreadElement"]);

/** The decisions that hang on a comparison, through `!`, `&&`, `||` and a variable that holds its answer. */
export function decisionsOn(tree: Tree, test: Node, trueWhenOver: boolean, seen: readonly Node[] = []): Decision[] {
  const node = outer(test);
  if (seen.includes(node)) return [];
  const { parent } = node;
  const next = (above: Node, polarity = trueWhenOver): Decision[] =>
    decisionsOn(tree, above, polarity, [...seen, node]);
  switch (parent.type) {
    case "UnaryExpression":
      return parent.operator === "!" ? next(parent, !trueWhenOver) : [];
    case "LogicalExpression": {
      const gates = parent.operator === "&&" && parent.left === node && TAKES_VALUE.has(parent.parent.type);
      return gates ? [branching(parent, trueWhenOver, [parent.right], [])] : next(parent);
    }
    case "IfStatement": {
      const ifTrue = statementsOf(parent.consequent);
      if (parent.alternate) return [branching(parent, trueWhenOver, ifTrue, statementsOf(parent.alternate))];
      return [branching(parent, trueWhenOver, ifTrue, exitOf(ifTrue) ? statementsAfter(parent) : [], true)];
    }
    case "ConditionalExpression":
      return parent.test === node
        ? [branching(parent, trueWhenOver, [parent.consequent], [parent.alternate])]
        : next(parent);
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
      return [branching(parent, trueWhenOver, statementsOf(parent.body), [])];
    case "VariableDeclarator":
      return mentionsOf(tree, parent.id, tree.program).flatMap((read) => (writeTo(read) ? [] : next(read)));
    default:
      return [branching(parent, trueWhenOver, [], [])];
  }
}
