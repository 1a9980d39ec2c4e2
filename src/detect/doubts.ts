// Signs that a cut may not be silent, where the source does not show what they belong to. Such a cut is `unknown`.
import { CUTTING_VERBS } from "../caps/apis.js";
import { hasWord, wordSet } from "../caps/words.js";
import { routineAround, signature } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Node } from "../syntax/nodes.js";
import {
  calleeName,
  closest,
  fixedText,
  inner,
  isCall,
  isFunction,
  keyName,
  nameOf,
  perNode,
  propertiesOf,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import type { Stop } from "./journey.js";
import { debugLogAround, isLog } from "./logs.js";

const LOSS = wordSet("truncated omitted elided dropped reached exceeded capped clipped overflowed");
const TELLING = wordSet("overflow ellipsis dropped omitted notify notice signal report");
const TELLS_OF_REST =
  /truncated|omitted|elided|not shown|\b(additional|more) \w+( \w+)? (excluded|skipped)|limit reached/i;

function speaksOfLoss(node: Node): boolean {
  if (node.type === "Identifier") return hasWord(node.name, LOSS);
  return TELLS_OF_REST.test(fixedText(node));
}

const mentionsLoss = perNode((routine) =>
  descendants(isFunction(routine) ? routine.body : []).some((node) => speaksOfLoss(node) && !debugLogAround(node)),
);

/** Whether the function that fills a result, or the one that it is a closure of, speaks of a loss anywhere. */
export function mayTellOfLoss(tree: Tree, test: Node, gathered: Node | undefined): boolean {
  const declared = gathered && tree.bindingOf(gathered)?.id;
  return [test, declared].some((node) => node && closest(node, isFunction) && mentionsLoss(routineAround(tree, node)));
}

function mayTellBy(node: Node): boolean {
  if (node.type === "AssignmentExpression")
    return node.right.type === "Literal" && typeof node.right.value === "boolean";
  if (!isCall(node) || isLog(node)) return false;
  const name = calleeName(node);
  return hasWord(name, TELLING) || (name === "close" && node.arguments.length > 0);
}

/** Whether the branch for an excess sets a flag, or calls what may pass the news on. */
export const mayTell = (branch: readonly Node[]): boolean => descendants(branch).some(mayTellBy);

/** Whether a branch hands something to a helper that shortens, and may well mark. */
export const callsShortener = (branch: readonly Node[]): boolean =>
  descendants(branch).some((node) => isCall(node) && hasWord(calleeName(node), CUTTING_VERBS));

/** Whether the whole goes along with its cut: in another field, or in the tooltip of the same element. */
export function goesWithWhole(tree: Tree, subject: Node, journey: readonly Stop[]): boolean {
  const written = signature(tree, subject);
  const isWhole = (value: Node): boolean =>
    nameOf(value) !== undefined &&
    signature(tree, value) === written &&
    !journey.some(({ node }) => inner(node) === value);
  return journey.some(({ node: { parent }, isPiece }) => {
    if (!isPiece) return false;
    if (parent.type === "Property") return [...propertiesOf(parent.parent).values()].some(isWhole);
    const element = parent.type === "JSXExpressionContainer" ? parent.parent : undefined;
    if (element?.type !== "JSXElement") return false;
    return descendants(element.openingElement).some(
      (part) =>
        part.type === "JSXAttribute" &&
        keyName(part.name) === "title" &&
        part.value?.type === "JSXExpressionContainer" &&
        isWhole(inner(part.value.expression)),
    );
  });
}
