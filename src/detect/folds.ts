// Cuts in a user interface that the reader can undo.
import { unitOfName } from "../caps/vocabulary.js";
import { resolved } from "../syntax/aliases.js";
import type { Node } from "../syntax/nodes.js";
import { calleeName, contains, inner, isCall, localAncestors, nameOf, parentOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";

const OPEN = /expanded|show_?(all|more|full)/i;
const FOLDED = /collapsed/i;

const isState = (node: Node | null | undefined): boolean =>
  node != null && isCall(node) && calleeName(node) === "useState";

/** In `const [count, setCount] = useState(10)`, the 10 is only where the count starts. */
function hasSetter(declarator: Node | undefined): boolean {
  if (declarator?.type !== "VariableDeclarator" || declarator.id.type !== "ArrayPattern") return false;
  return isState(declarator.init) && declarator.id.elements.length > 1;
}

/** Whether a test that has this answer speaks of a folded view. */
function saysFolded(wrapped: Node, answer: boolean): boolean {
  const test = inner(wrapped);
  if (test.type === "UnaryExpression") return saysFolded(test.argument, !answer);
  if (test.type === "LogicalExpression") return saysFolded(test.left, answer) || saysFolded(test.right, answer);
  return (answer ? FOLDED : OPEN).test(nameOf(test) ?? "");
}

/** Whether `part` is in the arm of a ternary that is taken while a view is folded. */
function isInFoldedArm(choice: Node, part: Node): boolean {
  if (choice.type !== "ConditionalExpression") return false;
  return saysFolded(choice.test, contains(choice.consequent, part));
}

function isFoldedLimit(limit: Node): boolean {
  if (limit.type !== "ConditionalExpression") return false;
  const arms = [limit.consequent, limit.alternate];
  const isWhole = (arm: Node): boolean => /^(undefined|Infinity|length)$/.test(nameOf(arm) ?? "");
  return arms.some(isWhole) && arms.some((arm) => !isWhole(arm) && isInFoldedArm(limit, arm));
}

/** Whether the cut holds only while a view is folded, or is the first page of a list that grows. */
export function isUnfolded(tree: Tree, cut: Node, limit: Node): boolean {
  const taker = parentOf(cut);
  const isFirstState = isState(taker) && hasSetter(parentOf(taker)) && /page/i.test(tree.textOf(limit));
  // A length in characters is a setting, and no button that loads more.
  const isOfState = hasSetter(tree.bindingOf(inner(limit))?.declaration) && unitOfName(nameOf(limit) ?? "") !== "chars";
  return (
    isFirstState ||
    isOfState ||
    isFoldedLimit(resolved(tree, limit)) ||
    localAncestors(cut).some((above) => isInFoldedArm(above, cut))
  );
}
