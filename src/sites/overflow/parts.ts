// Whether what a cut or a loop leaves out is taken up later.
import type { Unit } from "../../model/cap.js";
import { mentionsOf, perSubject, resolved, routineAround, signature } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  callOf,
  chainNames,
  contains,
  isCall,
  isLoop,
  localAncestors,
  methodCallOn,
  nameOf,
  numberValue,
  parentOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { nameOfRoutineAround } from "../keys.js";
import { isSlicing, type CutShape } from "../matchers/cut-shapes.js";
import { givesNextCursor, namesCursor } from "../matchers/paging.js";
import { isCountedUp } from "../matchers/sizes.js";
import { holderName } from "../matchers/subjects.js";
import { journeyOf, type Stop } from "./journey.js";

const FOLLOWS_READER = /scroll|^selected(_?(index|idx|row))?$/i;
const SPLITTING = /split|wrap(?!per)|^_*chunk/i;

/** The slices of a subject, by the edge where each starts, or where it ends if it starts at 0. */
const slicesByEdge = perSubject((tree, subject, region) => {
  const slices = new Map<string, Call>();
  for (const call of mentionsOf(tree, subject, region).map(methodCallOn)) {
    const [start, end] = call && isSlicing(call) ? call.arguments : [];
    if (call && start)
      slices.set(
        numberValue(start) === 0 && end ? `until ${signature(tree, end)}` : `from ${signature(tree, start)}`,
        call,
      );
  }
  return slices;
});

/** The journey of the slice that takes up where this one stops, if there is one. */
export function journeyOfRest(
  tree: Tree,
  { site, subject, keeps }: CutShape,
  limit: Node,
): readonly Stop[] | undefined {
  const rest = slicesByEdge(tree, subject, routineAround(tree, site)).get(
    `${keeps === "tail" ? "until" : "from"} ${signature(tree, limit)}`,
  );
  return rest && rest !== site ? journeyOf(tree, rest) : undefined;
}

function namesInStart(site: Node): Node[] {
  const start = isCall(site) ? site.arguments[0] : undefined;
  return start ? descendants(start).filter((node) => nameOf(node) !== undefined) : [];
}

export const startsAtCursor = ({ site }: CutShape): boolean =>
  namesInStart(site).some((name) => namesCursor(nameOf(name)));

/** Whether a window moves through its subject, in a loop or page by page. */
export function isStepping(tree: Tree, site: Node): boolean {
  const names = namesInStart(site);
  const loops = localAncestors(site).filter(isLoop);
  const moves = (name: Node): boolean => loops.some((loop) => mentionsOf(tree, name, loop).some(writeTo));
  const runsOverRange = (name: Node): boolean => {
    const binding = tree.bindingOf(name);
    return binding?.isParameter === true && chainNames(parentOf(binding.declaration))[0] === "range";
  };
  return names.some((name) => /page/i.test(nameOf(name) ?? "") || moves(name) || runsOverRange(name));
}

/** What a function claims or drains is taken from a store, where the rest stays for the next call. */
export const claimsFromQueue = (node: Node): boolean =>
  /^_*(claim|dequeue|drain|lease)/.test(nameOfRoutineAround(node));

/** Whether a cut of a list is a batch, or a window at a given place. Only the caller knows if the next one is taken. */
export function mayGoOn({ site, keeps }: CutShape): boolean {
  if (keeps === null) return namesInStart(site).length > 0;
  return /^(batch|chunk)$/.test(holderName(site) ?? "") || claimsFromQueue(site);
}

/** `start = (page - 1) * SIZE` with `end = start + SIZE` is one of a row of pages. */
function startsAtMultiple(tree: Tree, site: Node): boolean {
  const [start, end] = isCall(site) ? site.arguments.map((argument) => resolved(tree, argument)) : [];
  if (start?.type !== "BinaryExpression" || start.operator !== "*" || !end) return false;
  return [start.left, start.right].some(
    (factor) => nameOf(factor) !== undefined && mentionsOf(tree, factor, end).length > 0,
  );
}

/** Whether a reader can move a window on, by scrolling or by asking for the next part. */
export function isMovable(tree: Tree, { site, keeps }: CutShape, unit: Unit): boolean {
  if (keeps) return keeps === "head" && unit === "items" && givesNextCursor(tree, site);
  const movesOn = (name: Node): boolean =>
    isCountedUp(tree, name) ||
    descendants([name, resolved(tree, name)]).some((part) => FOLLOWS_READER.test(nameOf(part) ?? ""));
  const names = namesInStart(site);
  return names.some(movesOn) || startsAtMultiple(tree, site) || (names.length > 0 && givesNextCursor(tree, site));
}

/** Whether a loop takes the head off its subject, as `rest = rest.slice(at)` or `queue.splice(0, n)` does. */
const consumes = perSubject((tree, subject, loop) =>
  [...slicesByEdge(tree, subject, loop)].some(([edge, slice]) => {
    if (calleeName(slice) === "splice") return edge.startsWith("until ");
    const writes = mentionsOf(tree, subject, loop).flatMap((mention) => writeTo(mention) ?? []);
    return edge.startsWith("from ") && writes.some((write) => contains(write, slice));
  }),
);

/** Whether a cut takes the next piece of what its loop goes through. A literal is more often the length of a preview. */
export function takesNextPiece(tree: Tree, { site, subject, keeps }: CutShape, limit: Node): boolean {
  const loop = keeps === "head" && limit.type !== "Literal" ? localAncestors(site).find(isLoop) : undefined;
  if (loop?.type === "WhileStatement" && /^(batch|chunk)_?size$/i.test(nameOf(limit) ?? "")) return true;
  return loop !== undefined && consumes(tree, subject, loop);
}

/** Whether this is in a function that is named for splitting a text into parts, and goes on while any is left. */
export const isInSplitter = (tree: Tree, node: Node): boolean =>
  SPLITTING.test(nameOfRoutineAround(node)) && /\bwhile\b/.test(tree.textOf(routineAround(tree, node)));

const OPEN = /expanded|show_?(all|more|full)/i;
const FOLDED = /collapsed/i;

/** Whether a test that has this answer speaks of a folded view. */
const saysFolded = (test: Node, answer: boolean): boolean =>
  test.type === "UnaryExpression"
    ? saysFolded(test.argument, !answer)
    : (answer ? FOLDED : OPEN).test(chainNames(test).at(-1) ?? "");

/** Whether the cut holds only while a view is folded. */
export const isUnfolded = (cut: Node): boolean =>
  localAncestors(cut).some(
    (choice) => choice.type === "ConditionalExpression" && saysFolded(choice.test, contains(choice.consequent, cut)),
  );

/** Whether the reader can lift a limit: it is `showAll ? undefined : 8`, or a state that "load more" adds to. */
export function isLifted(tree: Tree, wrapped: Node): boolean {
  const limit = resolved(tree, wrapped);
  if (limit.type === "ConditionalExpression") {
    const arms = [limit.consequent, limit.alternate];
    return arms.some((arm) => /^(undefined|Infinity|length)$/.test(nameOf(arm) ?? "")) && arms.some(isUnfolded);
  }
  const pair = tree.bindingOf(limit)?.id.parent;
  const setter = pair?.type === "ArrayPattern" ? pair.elements[1] : undefined;
  const calls = setter && /^set[A-Z]/.test(nameOf(setter) ?? "") ? mentionsOf(tree, setter, tree.program) : [];
  return calls.some((call) => /[+*]|\.length|Infinity/.test(tree.textOf(callOf(call) ?? call)));
}
