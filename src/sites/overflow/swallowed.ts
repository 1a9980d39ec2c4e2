// Whether the error that a call ends in is thrown away, so that its refusal reaches nobody.
import { perRegion, routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  contains,
  fixedText,
  isCall,
  isFunction,
  localAncestors,
  memberOn,
  methodCallOn,
  nameOf,
  parentOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { refuses } from "./branches.js";
import { debugLogAround, isShownLog } from "./logs.js";
import type { Verdict } from "./rules.js";

const FAILURE = /error|fail|unable|cannot|could not|unavailable/i;

/** Whether this code throws, logs or words a failure, or does anything with the one that it has caught. */
const speaks = perRegion((tree, code): boolean => {
  const caught = code.type === "CatchClause" ? code.param : isFunction(code) ? code.params[0] : undefined;
  const mentions = (caught && tree.bindingOf(caught)?.references) ?? [];
  const tells = (node: Node): boolean =>
    node.type === "ThrowStatement" ||
    mentions.some((mention) => mention === node) ||
    (isCall(node) && isShownLog(node)) ||
    (node.type === "ReturnStatement" && refuses([node])) ||
    FAILURE.test(fixedText(node) || (node === caught ? "" : (nameOf(node) ?? "")));
  return descendants(code).some((node) => tells(node) && !debugLogAround(node));
});

/** The code that has a call's failure to deal with, if that is in the same function. */
function handlerOf(tree: Tree, call: Call): Node | undefined {
  // It throws nothing, and gives the error beside what output there was room for.
  if (calleeName(call) === "spawnSync") {
    const routine = routineAround(tree, call);
    return isFunction(routine) ? routine.body : undefined;
  }
  const chained = methodCallOn(call);
  if (chained && calleeName(chained) === "catch") return chained.arguments.find(isFunction);
  if (call.arguments.some(isFunction)) return undefined;
  for (const above of localAncestors(call))
    if (above.type === "TryStatement" && above.handler && contains(above.block, call)) return above.handler;
  return undefined;
}

export const SWALLOWED: Verdict = { overflow: "silent", rule: "error-swallowed" };

/** Whether what a command prints is wanted, so that a swallowed error loses something. */
export function isOutputRead(tree: Tree, call: Call): boolean {
  const chained = methodCallOn(call);
  if (chained && calleeName(chained) === "catch") return isOutputRead(tree, chained);
  const holder = parentOf(call);
  const reads = holder.type === "VariableDeclarator" ? (tree.bindingOf(holder.id)?.references ?? [call]) : [call];
  return reads.some(
    (read) =>
      parentOf(read).type !== "ExpressionStatement" &&
      !/^(status|exitCode)$/.test(nameOf(memberOn(read) ?? call) ?? ""),
  );
}

export function isSwallowed(tree: Tree, call: Call): boolean {
  const handler = handlerOf(tree, call);
  return handler !== undefined && !speaks(tree, handler);
}
