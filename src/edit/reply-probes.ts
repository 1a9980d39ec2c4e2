// A token limit cuts nothing here. What it did shows in the reply to the request that holds it.
import { REASONING_KEYS } from "../knowledge/limit-apis.js";
import { CHECKS_OWN_STOP } from "../knowledge/replies.js";
import { plainName } from "../model/words.js";
import { isReport } from "../sites/overflow/logs.js";
import type { Call, Node } from "../syntax/nodes.js";
import { calleeName, chainNames, inner, isCall, memberOn, methodCallOn, outer } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { valueAt } from "./cut-probes.js";
import { leaveAlone, type Probe } from "./probe.js";
import { repeat } from "./repeat.js";
import type { Target } from "./targets.js";

/** These give the request in another form. */
const PACKS_REQUEST = /^(stringify|dumps|assign|freeze)$/;

/** The calls that send a request. Once a constructor has taken it, those are the calls of the new object's methods. */
function sendersOf(tree: Tree, request: Node, isModel: boolean, seen: Set<Node>): Call[] {
  if (seen.has(request)) return [];
  seen.add(request);
  const onward = (node: Node, isMade = isModel): Call[] => sendersOf(tree, node, isMade, seen);
  const method = methodCallOn(request);
  if (method && calleeName(method) === "encode") return onward(method);
  if (memberOn(request)) return isModel && method ? [method] : [];

  const { parent } = outer(request);
  if (/^(Property|ObjectExpression|SpreadElement)$/.test(parent.type)) return onward(parent);
  if (isCall(parent)) {
    if (isReport(parent)) return [];
    if (parent.callee.type === "Super") leaveAlone("reply");
    if (parent.type === "NewExpression") return onward(parent, true);
    return PACKS_REQUEST.test(calleeName(parent)) ? onward(parent) : [parent];
  }
  const binding = parent.type === "VariableDeclarator" ? tree.bindingOf(parent.id) : undefined;
  return binding ? binding.references.flatMap((reference) => onward(reference)) : leaveAlone("reply");
}

export function replyProbes(tree: Tree, setting: Node, target: Target): Probe[] {
  if (REASONING_KEYS.has(plainName(target.use.subject))) leaveAlone("reply");
  const field = setting.type === "AssignmentExpression" ? setting.left : undefined;
  const owner = field?.type === "MemberExpression" ? tree.bindingOf(inner(field.object)) : undefined;
  const requests = owner?.references ?? (setting.type === "Property" ? [setting.parent] : []);
  const seen = new Set<Node>();
  const senders = requests.flatMap((request) => sendersOf(tree, request, false, seen));
  const mayThrowOnStop = senders.some((call) => CHECKS_OWN_STOP.test(chainNames(call).join(".")));
  if (senders.length === 0 || mayThrowOnStop) leaveAlone("reply");

  return senders.map((call) => {
    // An assignment may be skipped, so only the request knows the limit that it was sent with.
    const value = field ? repeat(tree, field, call, false) : valueAt(tree, target, call, false);
    return { subject: outer(call), fields: { value, reply: { code: "true" } } };
  });
}
