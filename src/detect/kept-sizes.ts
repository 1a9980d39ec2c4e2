// The size of what is kept says nothing, until it is set against that of the whole: `total - shown.length`.
import { LEAST_LIMIT } from "../caps/hits.js";
import { claimOf } from "../caps/vocabulary.js";
import { signature } from "../syntax/aliases.js";
import type { Node, NodeOf } from "../syntax/nodes.js";
import { inner, nameOf, numberValue, outer, startOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { decisionsOn } from "./decisions.js";
import { debugLogAround } from "./logs.js";
import { best, flagSign, markedIf, signIn, type Notice } from "./signs.js";
import { isText, noticeFromSize, readsOf } from "./size-notices.js";

const BEFORE_THE_WHOLE = /^( of | out of |\/)$/;

/** The expressions that still stand for how far the kept part goes, as `end = start + shown.length` does. */
function carriersOf(tree: Tree, size: Node, followed: Set<string>): Node[] {
  const { parent } = size;
  if (parent.type === "BinaryExpression") return parent.operator === "+" && !isText(parent) ? [parent] : [];
  if (parent.type === "VariableDeclarator") return readsOf(tree, parent.id);
  const isStored = parent.type === "AssignmentExpression" && parent.operator === "=" && parent.right === size;
  if (!isStored || followed.has(signature(tree, parent.left))) return [];
  followed.add(signature(tree, parent.left));
  return readsOf(tree, parent.left).filter((read) => startOf(read) > startOf(size));
}

const isLimit = (node: Node): boolean => numberValue(inner(node)) !== undefined || claimOf(nameOf(node) ?? "") !== null;

/** In `if (title.length === 60) title += "…"`, what fills the limit is taken to be cut. */
function signWhenFull(tree: Tree, test: NodeOf<"BinaryExpression">): Notice {
  if (!/^(===?|>=)$/.test(test.operator) || (numberValue(test.right) ?? LEAST_LIMIT) < LEAST_LIMIT) return "silent";
  const decisions = decisionsOn(tree, test, true);
  return markedIf(best(decisions.flatMap(({ node, over }) => [flagSign(node), signIn(tree, over)])) !== "silent");
}

function noticeBeside(tree: Tree, size: Node, cut: Node): Notice {
  const { parent } = size;
  if (parent.type === "TemplateLiteral") {
    const next = parent.expressions.indexOf(size) + 1;
    const isShare = next < parent.expressions.length && BEFORE_THE_WHOLE.test(parent.quasis[next]?.value.raw ?? "");
    return isShare && !debugLogAround(size) ? "counted" : "silent";
  }
  if (parent.type !== "BinaryExpression") return "silent";
  const isLeft = parent.left === size;
  if (isLimit(isLeft ? parent.right : parent.left)) return isLeft ? signWhenFull(tree, parent) : "silent";
  if (parent.operator === "-") return isLeft ? "silent" : noticeFromSize(tree, parent, cut);
  if (parent.operator !== (isLeft ? "<" : ">")) return "silent";
  return best(decisionsOn(tree, parent, true).flatMap(({ node, over }) => [flagSign(node), signIn(tree, over)]));
}

export function noticeFromKept(tree: Tree, sizes: readonly Node[], cut: Node): Notice {
  const reached = new Set(sizes.map(outer));
  const followed = new Set<string>();
  for (const size of reached) for (const carrier of carriersOf(tree, size, followed)) reached.add(outer(carrier));
  return best([...reached].map((size) => noticeBeside(tree, size, cut)));
}
