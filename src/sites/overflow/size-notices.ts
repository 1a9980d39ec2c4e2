// What becomes of a size: it is shown, it decides whether a sign is shown, or neither.
import { LEAST_LIMIT } from "../../follow/limits/hits.js";
import { claimOf } from "../../knowledge/vocabulary.js";
import { hasWord, wordSet } from "../../model/words.js";
import { signature } from "../../syntax/aliases.js";
import type { Comparison, Member, Node } from "../../syntax/nodes.js";
import { calleeName, contains, inner, isCall, keyName, nameOf, numberValue, stringValue } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isSlicing } from "../matchers/cut-shapes.js";
import { holderName } from "../matchers/subjects.js";
import { areApart, COMPARISONS, decisionsOn } from "./decisions.js";
import { journeyOf, type Stop } from "./journey.js";
import { debugLogAround, isLog } from "./logs.js";
import { best, fieldSign, flagSign, isFlagName, markedIf, SHOWING_CALL, signIn, type Notice } from "./signs.js";

const LONGEST_MARK = 16;
const POSITIONS = wordSet("offset start end index idx pos position cursor from to limit max");
const NOTICE_CALL = /notice|header|summary|note$|marker|omitted|more|truncation|overflow|^set\w*(total|count)/i;

const isText = (node: Node): boolean =>
  stringValue(node) !== undefined ||
  node.type === "TemplateLiteral" ||
  (node.type === "BinaryExpression" && node.operator === "+" && (isText(node.left) || isText(node.right)));

/** A test for 100 says nothing of a cut at 80, unless it is that cut's own and leaves room for a mark. */
function isOfOtherCut(tested: number | undefined, cut: Node): boolean {
  const kept = isCall(cut) && isSlicing(cut) ? numberValue(cut.arguments[1]) : undefined;
  return tested !== undefined && kept !== undefined && tested - kept > LONGEST_MARK;
}

function noticeFromComparison(tree: Tree, test: Comparison, size: Node, cut: Node, isDifference: boolean): Notice {
  const other = numberValue(inner(test.left === size ? test.right : test.left));
  if (!isDifference && (other === 0 || other === 1)) return "silent";
  const { operator } = test;
  const trueWhenOver = /^[<>]/.test(operator)
    ? operator.startsWith(">") === (test.left === size)
    : operator.startsWith("!");
  const signs = decisionsOn(tree, test, trueWhenOver).map(({ node, over, fallsThrough }): Notice => {
    if (over.length === 0) return best([flagSign(node), markedIf(isCall(node) && isFlagName(holderName(test)))]);
    const isOfCut = over.some((statement) => contains(statement, cut));
    if (!isOfCut && !isDifference && isOfOtherCut(other, cut)) return "silent";
    if (fallsThrough && !isOfCut && over.length > 1) return "silent";
    // An element that is there only for a long subject speaks of the rest, in whatever language.
    const isRendered = node.type === "LogicalExpression" && node.parent.type === "JSXExpressionContainer";
    return best([signIn(tree, over, !fallsThrough), markedIf(isRendered && !isOfCut)]);
  });
  return best(signs);
}

/** Whether the object that has this field also takes what is cut. A size put elsewhere is a metric. */
function sharesOwner(tree: Tree, field: Member, cut: Node): boolean {
  const owner = `${signature(tree, field.object)}.`;
  const takes = ({ node: { parent } }: Stop): boolean =>
    signature(tree, "left" in parent ? parent.left : parent).startsWith(owner);
  return !isCall(cut) || journeyOf(tree, cut).some(takes);
}

/** What the taker of a size makes of it. `isDifference`: it is the amount that was left out. */
function noticeAt(tree: Tree, node: Node, cut: Node, isDifference: boolean): Notice {
  const { parent } = node;
  const shownIf = (holds: boolean): Notice => {
    const log = holds ? debugLogAround(node) : undefined;
    return holds && (!log || journeyOf(tree, cut).some((stop) => contains(log, stop.node))) ? "counted" : "silent";
  };
  switch (parent.type) {
    case "ArrayExpression":
      return shownIf(parent.parent.type === "ReturnStatement" && parent.elements.length > 1);
    case "Property":
      return shownIf(!hasWord(keyName(parent.key), POSITIONS));
    case "BinaryExpression":
      return COMPARISONS.has(parent.operator)
        ? noticeFromComparison(tree, parent, node, cut, isDifference)
        : shownIf(isText(parent));
    case "MemberExpression":
      // A size is only made into text for someone to read.
      return shownIf(SHOWING_CALL.test(nameOf(parent) ?? ""));
    case "CallExpression":
    case "NewExpression":
      // In `render(xs.slice(0, 5), xs.length)` the size goes with what is kept.
      return shownIf(
        NOTICE_CALL.test(calleeName(parent)) ||
          (isCall(node) && /^(String|str)$/.test(calleeName(node))) ||
          (!SHOWING_CALL.test(calleeName(parent)) &&
            (isLog(parent) || parent.arguments.some((argument) => argument !== node && contains(argument, cut)))),
      );
    case "AssignmentExpression": {
      const { left, operator } = parent;
      if (left === node || left.type !== "MemberExpression" || !(isDifference || sharesOwner(tree, left, cut)))
        return "silent";
      const isSet = operator === "=" && !isDifference && !hasWord(nameOf(left), POSITIONS);
      return best([shownIf(isSet), fieldSign(tree, nameOf(left), node, operator === "+=")]);
    }
    default:
      return shownIf(parent.type === "TemplateLiteral" || parent.type === "JSXExpressionContainer");
  }
}

/** A size is followed while it is a number, and not into the text, the record or the test that takes it. */
function endsNumber({ parent }: Node): boolean {
  if (parent.type === "BinaryExpression") return COMPARISONS.has(parent.operator) || isText(parent);
  if (isCall(parent)) return !SHOWING_CALL.test(calleeName(parent));
  return /^(TemplateLiteral|Property|ArrayExpression|MemberExpression)$/.test(parent.type);
}

const isReduced = ({ node, before }: Stop): boolean =>
  (node.type === "BinaryExpression" && node.operator === "-") || (before !== undefined && isReduced(before));

export function noticeFromSize(tree: Tree, size: Node, cut: Node): Notice {
  const stops = journeyOf(tree, size, "size", endsNumber).filter(({ node }) => !areApart(node, cut));
  return best(stops.map((stop) => noticeAt(tree, stop.node, cut, isReduced(stop))));
}

const isLimit = (node: Node): boolean => numberValue(inner(node)) !== undefined || claimOf(nameOf(node) ?? "") !== null;

/** The size of what is kept says nothing, until it is set against that of the whole: `total - shown.length`. */
export function noticeFromKept(tree: Tree, sizes: readonly Node[], cut: Node): Notice {
  const isSpent = (node: Node): boolean =>
    endsNumber(node) || (node.parent.type === "BinaryExpression" && node.parent.operator !== "+");
  const notices: Notice[] = [];
  for (const { node: size } of sizes.flatMap((start) => journeyOf(tree, start, "size", isSpent))) {
    const { parent } = size;
    if (parent.type !== "BinaryExpression" || isText(parent)) continue;
    const { operator, left, right } = parent;
    if (operator === "-" && right === size && !isLimit(left)) notices.push(noticeFromSize(tree, parent, cut));
    // In `if (title.length === 60) title += "…"`, what fills the limit is taken to be cut.
    const isFull = /^(===?|>=)$/.test(operator) && isLimit(right) && (numberValue(right) ?? LEAST_LIMIT) >= LEAST_LIMIT;
    for (const { node, over } of isFull ? decisionsOn(tree, parent, true) : [])
      notices.push(markedIf(best([flagSign(node), signIn(tree, over)]) !== "silent"));
  }
  return best(notices);
}
