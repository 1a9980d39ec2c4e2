// What becomes of a size: it is shown, it decides whether a sign is shown, or neither.
import { claimOf } from "../caps/vocabulary.js";
import { hasWord, wordSet } from "../caps/words.js";
import { mentionsOf, routineAround } from "../syntax/aliases.js";
import type { Comparison, Node } from "../syntax/nodes.js";
import { writeTo } from "../syntax/scopes.js";
import {
  calleeName,
  contains,
  inner,
  keyName,
  methodCallOn,
  nameOf,
  numberValue,
  outer,
  startOf,
  stringValue,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { COMPARISONS, decisionsOn, isOrdering } from "./decisions.js";
import { debugLogAround, isLog } from "./logs.js";
import { best, fieldSign, flagSign, markedIf, SHOWING_CALL, signIn, type Notice } from "./signs.js";

const POSITIONS = wordSet("offset start end index idx pos position cursor from to limit max");
const NOTICE_CALL = /notice|note$|marker|omitted|more|truncation|overflow/i;

const isText = (node: Node): boolean =>
  stringValue(node) !== undefined ||
  node.type === "TemplateLiteral" ||
  (node.type === "BinaryExpression" && node.operator === "+" && (isText(node.left) || isText(node.right)));

function noticeFromComparison(tree: Tree, test: Comparison, size: Node, cut: Node, isDifference: boolean): Notice {
  const other = numberValue(inner(test.left === size ? test.right : test.left));
  if (!isDifference && (other === 0 || other === 1)) return "silent";
  const { operator } = test;
  const trueWhenOver = /^[<>]/.test(operator)
    ? operator.startsWith(">") === (test.left === size)
    : operator.startsWith("!");
  const signs = decisionsOn(tree, test, trueWhenOver).map(({ node, over, fallsThrough }): Notice => {
    if (over.length === 0) return flagSign(node);
    const isOfCut = over.some((statement) => contains(statement, cut));
    if (fallsThrough && !isOfCut && over.length > 1) return "silent";
    // An element that is there only for a long subject speaks of the rest, in whatever language.
    const isRendered = !isOfCut && node.type === "LogicalExpression" && node.parent.type === "JSXExpressionContainer";
    return best([signIn(tree, over, !fallsThrough), markedIf(isRendered)]);
  });
  return best(signs);
}

const readsOf = (tree: Tree, target: Node): Node[] =>
  mentionsOf(tree, target, routineAround(tree, target)).filter((read) => !writeTo(read));

/** The size of what is kept says nothing, until it is set against that of the whole: `total - shown.length`. */
export function noticeFromKept(tree: Tree, size: Node, cut: Node, seen: readonly Node[] = []): Notice {
  const node = outer(size);
  if (seen.includes(node)) return "silent";
  const { parent } = node;
  const onward = (next: Node): Notice => noticeFromKept(tree, next, cut, [...seen, node]);
  if (isOrdering(parent)) {
    // What is kept may be full, or short of the whole.
    const isFixed = numberValue(inner(parent.left === node ? parent.right : parent.left)) !== undefined;
    const isShort = parent.operator === (parent.left === node ? "<" : ">");
    if (isFixed || !isShort) return "silent";
    return best(
      decisionsOn(tree, parent, true).map(({ node: taker, over }) => best([flagSign(taker), signIn(tree, over)])),
    );
  }
  switch (parent.type) {
    case "BinaryExpression":
      if (parent.operator === "+" && !isText(parent)) return onward(parent);
      return parent.operator === "-" &&
        parent.right === node &&
        !claimOf(nameOf(parent.left) ?? "") &&
        parent.left.type !== "Literal"
        ? noticeFromSize(tree, parent, cut)
        : "silent";
    case "TemplateLiteral": {
      const at = parent.expressions.indexOf(node);
      const isShare =
        at < parent.expressions.length - 1 && /^( of | out of |\/)$/.test(parent.quasis[at + 1]?.value.raw ?? "");
      return isShare && !debugLogAround(node) ? "counted" : "silent";
    }
    case "VariableDeclarator":
      return best(readsOf(tree, parent.id).map(onward));
    case "AssignmentExpression":
      return parent.right === node && parent.operator === "="
        ? best(
            readsOf(tree, parent.left)
              .filter((read) => startOf(read) > startOf(node))
              .map(onward),
          )
        : "silent";
    default:
      return "silent";
  }
}

export function noticeFromSize(tree: Tree, size: Node, cut: Node, seen: readonly Node[] = []): Notice {
  const node = outer(size);
  if (seen.includes(node)) return "silent";
  const { parent } = node;
  const onward = (next: Node): Notice => noticeFromSize(tree, next, cut, [...seen, node]);
  const shown = (): Notice => {
    const log = debugLogAround(node);
    return log && !contains(log, cut) ? "silent" : "counted";
  };
  const stored = (target: Node): Notice => best(readsOf(tree, target).map(onward));
  switch (parent.type) {
    case "TemplateLiteral":
    case "JSXExpressionContainer":
      return shown();
    case "ArrayExpression":
      return parent.parent.type === "ReturnStatement" && parent.elements.length > 1 ? shown() : "silent";
    case "Property":
      return hasWord(keyName(parent.key), POSITIONS) ? "silent" : shown();
    case "BinaryExpression": {
      if (!COMPARISONS.has(parent.operator)) return isText(parent) ? shown() : onward(parent);
      const isDifference = [...seen, node].some((step) => step.type === "BinaryExpression" && step.operator === "-");
      return noticeFromComparison(tree, parent, node, cut, isDifference);
    }
    case "ConditionalExpression":
      return parent.test === node ? "silent" : onward(parent);
    case "LogicalExpression":
      return onward(parent);
    case "MemberExpression": {
      const call = methodCallOn(node);
      return call && SHOWING_CALL.test(calleeName(call)) ? onward(call) : "silent";
    }
    case "CallExpression":
    case "NewExpression":
      if (NOTICE_CALL.test(calleeName(parent))) return shown();
      if (SHOWING_CALL.test(calleeName(parent))) return onward(parent);
      // In `render(xs.slice(0, 5), xs.length)` the size goes with what is kept.
      return isLog(parent) || parent.arguments.some((argument) => inner(argument) === cut) ? shown() : "silent";
    case "VariableDeclarator":
      return stored(parent.id);
    case "AssignmentExpression": {
      if (parent.right !== node) return "silent";
      const isField = parent.left.type !== "Identifier";
      return best([
        isField ? fieldSign(tree, nameOf(parent.left), node, parent.operator === "+=") : "silent",
        stored(parent.left),
      ]);
    }
    default:
      return "silent";
  }
}
