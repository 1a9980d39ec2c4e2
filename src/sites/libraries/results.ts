// What a file does with the result of a call.
import { knownCall } from "../../follow/apis.js";
import { MAX_STEPS_OF_CAP } from "../../follow/budgets.js";
import { startAt, type Step } from "../../follow/steps.js";
import { walk } from "../../follow/walk.js";
import { Edge, NONE } from "../../graph/edges.js";
import { plainName } from "../../model/words.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { isFunction, isLoop, nameOf, outer, parentOf } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { linked } from "./linked.js";

/** One spelling for a field, or for a field of a field such as `data.0`. */
export const fieldName = (name: string): string =>
  name
    .split(".")
    .map((key) => plainName(key) || key)
    .join(".");

export interface Result {
  /** The fields and methods that are read at any depth, each also after the field before it. */
  read: Set<string>;
  /** The fields that go on to code which cannot be read, logs and screens apart. */
  handedOn: Set<string>;
  /** All of it goes to such code. */
  leavesWhole: boolean;
}

/** The call itself, or the mentions of `data` in a last argument `(error, data) => …`. */
function holdersOfResult(tree: Tree, call: Call): readonly Node[] {
  const callback = call.arguments.at(-1);
  const result = callback && isFunction(callback) ? callback.params[1] : undefined;
  return (result && tree.bindingOf(result)?.references) ?? [call];
}

export function resultOf(tree: Tree, call: Call): Result {
  const file = linked(tree);
  const { program, calls } = file;
  const result: Result = { read: new Set(), handedOn: new Set(), leavesWhole: false };
  /** The field of the result that a step holds. None for the whole. */
  const fields = new Map<Step | undefined, string | undefined>();
  const leave = (step: Step): void => {
    const field = fields.get(step);
    if (field === undefined) result.leavesWhole = true;
    else result.handedOn.add(field);
  };
  const admits = (step: Step): boolean => {
    const { before, edge, node } = step;
    let field = fields.get(before);
    if (before?.path.length === 0 && program.kind(edge) === Edge.load) {
      const key = fieldName(program.key(edge));
      result.read.add(key).add(`${field ?? ""}.${key}`);
      if (program.out(node, Edge.callee).length === 0) field = key;
    }
    fields.set(step, field);
    return true;
  };

  // A command gives nothing until it is sent.
  const starts = new Set(holdersOfResult(tree, call).map((node) => file.valueOf(node)));
  starts.delete(NONE);
  for (const start of starts) {
    const { steps, isCutShort } = walk(calls, [startAt(start, "kept")], MAX_STEPS_OF_CAP, {
      admits,
      atArgument(step, edge, callees) {
        if (callees.functions.length > 0 && !callees.isGuess) return true;
        const written = program.writtenCallee(program.to(edge));
        if (start === file.valueOf(call) && /\.send$/.test(written) && /Command$/.test(program.writtenCallee(start)))
          starts.add(program.to(edge));
        else if (!/^(record|output)$/.test(knownCall(written, callees, [])?.axis ?? "")) leave(step);
        return false;
      },
    });
    const passed = new Set(steps.map(({ before }) => before));
    const exits = (node: number): boolean =>
      [Edge.return, Edge.field].some((kind) => program.out(node, kind).length > 0);
    steps.filter((step) => !passed.has(step) && exits(step.node)).forEach(leave);
    result.leavesWhole ||= isCutShort;
  }
  return result;
}

/** A value on the spot, and each mention of the variable that takes it. */
export function appearancesOf(tree: Tree, value: Node): Node[] {
  const holder = parentOf(value);
  const variable =
    holder.type === "VariableDeclarator" ? holder.id : holder.type === "AssignmentExpression" ? holder.left : value;
  return [value, ...(tree.bindingOf(variable)?.references ?? [])];
}

export function isLoopedOver(tree: Tree, value: Node): boolean {
  return appearancesOf(tree, value).some((mention) => {
    const around = parentOf(mention);
    if (isLoop(around)) return "right" in around && around.right === outer(mention);
    return around.type === "MemberExpression" && /^(map|flatMap|forEach)$/.test(nameOf(around) ?? "");
  });
}
