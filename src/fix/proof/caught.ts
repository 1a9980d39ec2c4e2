// A new `throw` must reach a caller. In a listener, a timer or a promise that nobody waits for, it ends the process.
import { wordSet } from "../../model/words.js";
import type { Node } from "../../syntax/nodes.js";
import {
  calleeName,
  callOf,
  chainNames,
  closest,
  contains,
  isCall,
  isClass,
  isFunction,
  localAncestors,
  memberOn,
  methodCallOn,
  nameOf,
  outer,
} from "../../syntax/shapes.js";
import { leaveAlone } from "../reasons.js";
import type { Carrier, Exit } from "../trace/carrier.js";
import { follow, isGetter, VISITS_ITEMS } from "../trace/forward.js";
import type { At } from "../trace/names.js";
import { TAKES_TOOL } from "./readers.js";

/** What a function given to these throws comes out of their own call: at once, or as a rejection. */
const THROWS_ON = wordSet("reduce reduceRight from replace replaceAll");
const REJECTS = wordSet("then catch finally Promise");

const RUNS_TO_END = /^(asyncio|anyio)\.run$|\.run_until_complete$/;

/** The expression out of which the error comes. */
interface Failure extends At {
  isRejection: boolean;
}

/** Throws where the error would hide the one that is being handled or made, or its `catch` would never look at it. */
function isCaught({ source, node }: At): boolean {
  for (const above of localAncestors(node)) {
    if (above.type === "ThrowStatement" || (above.type === "NewExpression" && calleeName(above).endsWith("Error")))
      leaveAlone("hidesError", { source, node });
    if (above.type !== "TryStatement") continue;
    if (!contains(above.block, node)) leaveAlone("hidesError", { source, node });
    if (!above.handler) continue;
    const { param } = above.handler;
    const isRead = !!param && source.tree.bindingOf(param)?.references.length !== 0;
    return isRead || leaveAlone("hidesError", { source, node: above.handler });
  }
  return false;
}

const isAsync = (node: Node): boolean => "async" in node && node.async === true;

/** Its body runs where it is iterated, which may be far from its call. */
const isGenerator = (node: Node): boolean => "generator" in node && node.generator === true;

function isAwaited(node: Node): boolean {
  const whole = outer(node);
  return (
    whole.parent.type === "ForOfStatement" ||
    closest(node, (above) => above.type === "AwaitExpression" && contains(whole, above)) !== undefined
  );
}

/** A method that the project never calls is called by a library, if its class extends one of that library's. */
function isHook({ source, node }: At): boolean {
  const owner = node.parent.type === "MethodDefinition" ? closest(node, isClass) : undefined;
  const base = owner?.superClass && source.definitions.of(owner.superClass);
  return !!owner?.superClass && (!base || !("type" in base));
}

/** Where the error comes out of the function that `start` is, or is the promise of. */
function outcomesOf(start: Carrier, isPromised: boolean): Failure[] {
  const found: Failure[] = [];
  const visit = (carrier: Carrier, exit: Exit | undefined): Carrier[] | "end" => {
    const { source, node, path } = carrier;
    const { parent } = node;
    if (isGetter(start.node) && node !== start.node && path.length === 0) {
      found.push({ source, node, isRejection: false });
      return "end";
    }
    if (exit === undefined || exit === "exported") return [];
    const member = memberOn(node);
    const method = member && nameOf(member);
    const call = /^(call|apply)$/.test(method ?? "") ? methodCallOn(node) : member ? undefined : callOf(node);
    const taker = exit === "handed" && isCall(parent) ? calleeName(parent) : "";
    const isDirect = path.length === 0;
    if (call && isGenerator(start.node) && !/^(ForOf|Spread|Yield)/.test(outer(call).parent.type))
      leaveAlone("uncaught", carrier);
    if (call) found.push({ source, node: call, isRejection: isPromised });
    else if (method === "bind") return [{ ...carrier, node: methodCallOn(node) ?? node }];
    else if (isDirect && REJECTS.has(taker) && !(isPromised && taker === "Promise"))
      found.push({ source, node: parent, isRejection: true });
    else if (isDirect && (isPromised ? taker === "map" : VISITS_ITEMS.has(taker) || THROWS_ON.has(taker)))
      found.push({ source, node: parent, isRejection: isPromised });
    else if (!TAKES_TOOL.has(taker) && (exit !== "operand" || parent.type.startsWith("JSX")))
      leaveAlone("uncaught", carrier);
    return [];
  };
  follow(start, visit);
  if (start.source.language.isCalledUnseen(start) || (found.length === 0 && isHook(start)))
    leaveAlone("uncaught", start);
  return found;
}

/** A promise must be awaited, returned or given a handler, where it is made or under the name that it gets there. */
function waitersOf({ source, node }: At): Failure[] {
  const whole = outer(node);
  const { parent } = whole;
  const next = methodCallOn(whole);
  const onward = (to: Node, isRejection: boolean): Failure[] => [{ source, node: to, isRejection }];
  if (isAwaited(node)) return onward(whole, false);
  if (next && REJECTS.has(calleeName(next)))
    return calleeName(next) === "catch" || next.arguments.length > 1 ? [] : onward(next, true);
  if (parent.type === "ReturnStatement" || parent.type === "ArrowFunctionExpression") {
    const routine = closest(whole, isFunction);
    return routine ? outcomesOf({ source, node: routine, path: [] }, true) : [];
  }
  if (isCall(parent) && calleeName(parent) === "allSettled") return [];
  if (isCall(parent) && RUNS_TO_END.test(chainNames(parent).join("."))) return onward(parent, false);
  const isPassedOn = isCall(parent)
    ? /^(all|race|any|gather|wait_for|shield)$/.test(calleeName(parent))
    : /^(Array|Conditional)/.test(parent.type);
  if (isPassedOn) return onward(parent, true);
  const reads = parent.type === "VariableDeclarator" ? source.tree.bindingOf(parent.id)?.references : undefined;
  return reads?.length ? reads.flatMap((read) => onward(read, true)) : leaveAlone("uncaught", { source, node });
}

/** Throws unless each way from here ends in a `catch`, in an export, or at the top of a module. */
export function requireCaller(start: At): void {
  const seen = new Set<unknown>();
  const failures: Failure[] = [{ ...start, isRejection: false }];
  for (const failure of failures) {
    const { source, node, isRejection } = failure;
    const routine = isRejection || isCaught(failure) ? undefined : closest(node, isFunction);
    const key = isRejection ? node : routine;
    if (!key || seen.has(key)) continue;
    seen.add(key);
    failures.push(
      ...(routine ? outcomesOf({ source, node: routine, path: [] }, isAsync(routine)) : waitersOf(failure)),
    );
  }
}
