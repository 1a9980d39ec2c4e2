// Where a value goes inside its function: the one walk, over the graph of that function alone.
import type { Callees } from "../../follow/calls.js";
import { Program } from "../../follow/program.js";
import { startAt, type Linker, type Step } from "../../follow/steps.js";
import { walk } from "../../follow/walk.js";
import { runAll } from "../../graph/build.js";
import { Builder } from "../../graph/builder.js";
import { Edge, NONE } from "../../graph/edges.js";
import { functionValue } from "../../graph/functions.js";
import { METHODS } from "../../knowledge/carriers.js";
import { camelName, wordSet } from "../../model/words.js";
import { perRegion, routineAround, signature } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  closest,
  inner,
  isCall,
  isFunction,
  memberOn,
  methodCallOn,
  outer,
  parentOf,
  receiverOf,
  startOf,
} from "../../syntax/shapes.js";
import { Tree } from "../../syntax/tree.js";
import { SHOWING_CALL } from "./signs.js";

export interface Stop {
  /** The expression that carries the value, with its wrappers. Its parent is what takes it. */
  node: Node;
  /** It is still the value itself, perhaps trimmed or joined, and not yet a part of something larger. */
  isPiece: boolean;
  /** The value itself goes no further from here. */
  isEnd: boolean;
  /** Nothing carries it further, not even as a part of something larger. */
  isLast: boolean;
  before: Stop | undefined;
}

const COLLECTING_METHODS = wordSet("push unshift add append extend");
const JUDGING_METHODS = wordSet("some every includes startsWith endsWith startswith endswith indexOf test has equals");
const CARRYING_CALL =
  /^(String|Uint8Array|str|stringify|dumps|from|join|concat|list|enumerate|repr|dedent|reversed|sorted|dim|bold|fg)$|Stringify$|^(escape|sanitize|redact|format|indent|strip|clean|replace|quote|encode)/;

export const isCollecting = (call: Call): boolean => COLLECTING_METHODS.has(calleeName(call));

/** Whether a call only answers yes or no about what it is called on. */
export const isJudging = (call: Call): boolean => JUDGING_METHODS.has(calleeName(call));

const isCarrying = (call: Call): boolean => CARRYING_CALL.test(camelName(calleeName(call)));

// @kept silent: A value that is still on its way counts as delivered, with no notice
// @kept failure: With 4,000 steps, 500 cuts of one variable in a row took 3.9 s
const MAX_STEPS = 200;

const NO_CALLEES: Callees = { functions: [], classes: [], apis: [], isGuess: false };

/** The graph of a function, in which each expression has a node of its own. It is linked to nothing. */
const graphOfRoutine = perRegion((tree, routine) => {
  const [nodes, expressions] = [new Map<Node, number>(), new Map<number, Node>()];
  const out: Builder = new Builder(tree, (expression, value) => {
    // Each of many cuts that are added to one list would otherwise visit all the others.
    const method = methodCallOn(expression);
    if (method && isCollecting(method)) return NONE;
    if ((value === NONE && !isCall(expression)) || expression.type === "AssignmentExpression") return value;
    const node = out.node();
    out.edge(Edge.copy, value, node, startOf(expression));
    // Whatever a method makes of a value, such as a `map` of it, is as short as that value.
    const receiver = isCall(expression) && !isJudging(expression) ? receiverOf(expression) : undefined;
    out.edge(Edge.copy, (receiver && nodes.get(receiver)) ?? NONE, node, startOf(expression));
    nodes.set(expression, node);
    expressions.set(node, expression);
    return node;
  });
  out.variables.enterBlock(out.routine.hoisted);
  if (isFunction(routine)) functionValue(out, routine, out.node(), false);
  else runAll(out, tree.statements);
  out.variables.finish();
  const linker: Linker = {
    program: new Program(new Map([["file", out.finish([])]]), () => undefined),
    calleesOf: () => NO_CALLEES,
    constructorOf: () => undefined,
    usesOf: () => ({ callers: [], handed: [] }),
    readsOf: () => [],
    instancesOf: () => [],
  };
  return { linker, nodes, expressions };
});

/** Many values are returned, shown or handed over on the spot, which spares their function's graph. */
function goesNoFurther(node: Node): boolean {
  const { parent } = node;
  const name = isCall(parent) ? calleeName(parent) : "";
  if (isCall(parent)) return METHODS.get(name) !== "adds" && !isCarrying(parent) && !SHOWING_CALL.test(name);
  if (parent.type === "ReturnStatement" || parent.type === "ArrowFunctionExpression")
    return !isCall(parentOf(closest(node, isFunction) ?? node));
  return /^(ExpressionStatement|IfStatement|JSXExpressionContainer)$/.test(parent.type);
}

/** Whether `next` is the same value as `node`, at most tidied or under another name. */
function isSamePiece(tree: Tree, node: Node, next: Node): boolean {
  const { parent } = node;
  if (parent.type === "VariableDeclarator") return parent.id.type === "Identifier";
  if (parent.type === "AssignmentExpression")
    return parent.operator === "=" && signature(tree, parent.left) === signature(tree, next);
  if (parent !== next) return methodCallOn(node) === next;
  return isCall(parent)
    ? isCarrying(parent)
    : /^(ConditionalExpression|LogicalExpression|SpreadElement)$/.test(parent.type);
}

/** Every expression that carries the value of `start`, nearest first. It is not followed past a stop that `ends`. */
export function journeyOf(
  tree: Tree,
  start: Node,
  label: "kept" | "size" = "kept",
  ends?: (node: Node) => boolean,
): Stop[] {
  const first: Stop = { node: outer(start), isPiece: true, isEnd: true, isLast: true, before: undefined };
  if (ends?.(first.node) === true || goesNoFurther(first.node)) return [first];
  const { linker, nodes, expressions } = graphOfRoutine(tree, routineAround(tree, start));
  const from = nodes.get(inner(start));
  if (from === undefined) return [first];
  const { starts } = linker.program.leaving;
  /** The last stop on the way to each step. Between two stops lie nodes that no expression stands for. */
  const lastStops = new Map<Step | undefined, Stop>();
  const visited = new Map([[from, first]]);

  const stopAt = ({ node, path }: Step, before: Stop): Stop | undefined => {
    const expression = expressions.get(node);
    if (!expression) return before;
    // A callback gets the items of a list, and not the list. What is added to a variable is not in the reads above.
    const method = methodCallOn(before.node);
    if (method ? method !== expression : expression.type === "Identifier" && startOf(expression) < startOf(before.node))
      return undefined;
    if (path.length > 0 && memberOn(expression) && !methodCallOn(expression)) return before;
    const isPiece = before.isPiece && isSamePiece(tree, before.node, expression);
    const stop = visited.get(node) ?? { node: outer(expression), isPiece, isEnd: true, isLast: true, before };
    visited.set(node, stop);
    before.isLast = false;
    before.isEnd &&= !isPiece;
    return stop;
  };
  const admits = (step: Step): boolean => {
    const before = lastStops.get(step.before);
    const isCrowded = (starts[step.node + 1] ?? 0) - (starts[step.node] ?? 0) > MAX_STEPS;
    const stop = !before ? first : isCrowded || ends?.(before.node) ? undefined : stopAt(step, before);
    if (stop) lastStops.set(step, stop);
    return stop !== undefined;
  };
  const atArgument = (step: Step): boolean => {
    const call = lastStops.get(step)?.node.parent;
    return (
      call !== undefined && isCall(call) && (label === "kept" ? isCarrying(call) : SHOWING_CALL.test(calleeName(call)))
    );
  };
  walk(linker, [startAt(from, label)], MAX_STEPS, { admits, atArgument });
  return [...visited.values()];
}

/** Whether nothing is done with a value but to read a property of it, such as its length. */
export function isOnlyMeasured(journey: readonly Stop[]): boolean {
  const measures = (taker: Node): boolean =>
    /^(MemberExpression|ConditionalExpression|IfStatement)$/.test(taker.type) ||
    (isCall(taker) && calleeName(taker) === "sum");
  return journey.every(({ node, isPiece, isEnd }) => !isPiece || !isEnd || measures(node.parent));
}
