// What a function says of a limit, apart from the place that applies it.
import { mentionsOf, perSubject, routineAround } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Node } from "../syntax/nodes.js";
import {
  inner,
  localAncestors,
  nameOf,
  numberValue,
  parentOf,
  statementsAfter,
  statementsOf,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { cutsOf, isSlicing } from "./cut-shapes.js";
import { branchesOn, decisionsOn, exitOf, isOrdering } from "./decisions.js";
import { best, flagSign, markedIf, signIn, type Notice } from "./signs.js";
import { sizeIn } from "./sizes.js";

const cutsNothing = (branch: Node): boolean => !descendants(branch).some(isSlicing);

/** The sign that hangs on a test of a count against this limit. What is cut itself has that sign to itself. */
function signOfTest(tree: Tree, limit: Node, routine: Node): Notice {
  const test = parentOf(limit);
  if (!isOrdering(test)) return "silent";
  const isRight = inner(test.right) === limit;
  const size = sizeIn(tree, isRight ? test.left : test.right);
  if (size && cutsOf(tree, size.subject, routine).cuts.length > 0) return "silent";
  const decisions = decisionsOn(tree, test, test.operator.startsWith(">") === isRight);
  return best(
    decisions.map(({ node, over, fallsThrough }) => {
      const isNote = !fallsThrough && !exitOf(over) && over.every(cutsNothing);
      return best([flagSign(node), isNote ? signIn(tree, over) : "silent"]);
    }),
  );
}

const noticeOfName = perSubject((tree, limit, routine): Notice => {
  const mentions = mentionsOf(tree, limit, routine);
  const notes = branchesOn(tree, limit, routine).filter(
    (branch) => !exitOf(statementsOf(branch)) && cutsNothing(branch),
  );
  return best([
    markedIf(signIn(tree, notes) !== "silent"),
    ...mentions.map((mention) => signOfTest(tree, mention, routine)),
  ]);
});

/** A literal is known again only in a test right after the cut. */
function noticeOfLiteral(tree: Tree, limit: Node, routine: Node): Notice {
  const next = localAncestors(limit).flatMap((above) => statementsAfter(above).slice(0, 1))[0];
  const test = next?.type === "IfStatement" ? inner(next.test) : undefined;
  const isRepeat = test && isOrdering(test) && numberValue(test.right) === numberValue(limit);
  return isRepeat ? signOfTest(tree, test.right, routine) : "silent";
}

/** The note that the same function adds when the limit is passed. */
export function noticeOfLimit(tree: Tree, site: Node, wrapped: Node): Notice {
  const limit = inner(wrapped);
  const routine = routineAround(tree, site);
  if (routine.type === "Program") return "silent";
  if (nameOf(limit) !== undefined) return noticeOfName(tree, limit, routine);
  return numberValue(limit) === undefined ? "silent" : noticeOfLiteral(tree, limit, routine);
}
