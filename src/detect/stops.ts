// Whether a model's reply is used with no look at why it stopped.
import { REPLY_TEXT, STOP_SIGNS } from "../caps/apis.js";
import { STOP_READER } from "../caps/runtime-helpers.js";
import { plainName } from "../caps/words.js";
import { mentionsOf, routineAround } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Call, Node } from "../syntax/nodes.js";
import { writeTo } from "../syntax/scopes.js";
import { calleeName, callOf, isCall, keyName, nameOf, outer, startOf, stringValue } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { journeyOf } from "./journey.js";
import { isLog } from "./logs.js";

/** What happens to a reply: its text is read, or it is handed on whole to code that may check it. */
type Fate = "read" | "handed-on";

const PACKS_REQUEST = /^(stringify|dumps)$/;
const GIVES_REPLY =
  /^(json|data|body|stream|a?invoke|generate|call|(get_?)?final_?message|result|generateContent\w*|sendMessage\w*|startChat|bindTools|pipe)$/i;

const isReplyText = (name: string | undefined): boolean => REPLY_TEXT.has(plainName(name ?? ""));

function fatesOfTarget(tree: Tree, target: Node): Fate[] {
  if (target.type === "ObjectPattern") {
    return target.properties.flatMap((property): Fate[] => {
      if (property.type !== "Property") return ["handed-on"];
      if (isReplyText(keyName(property.key))) return ["read"];
      return GIVES_REPLY.test(keyName(property.key) ?? "") ? fatesOfTarget(tree, property.value) : [];
    });
  }
  if (target.type !== "Identifier") return ["handed-on"];
  const reads = mentionsOf(tree, target, tree.program).filter(
    (read) => !writeTo(read) && startOf(read) > startOf(target),
  );
  return reads.flatMap((read) =>
    outer(read).parent.type === "AssignmentExpression" ? ["handed-on"] : fatesOf(tree, read),
  );
}

function fatesOf(tree: Tree, reply: Node): Fate[] {
  const { parent } = outer(reply);
  switch (parent.type) {
    case "MemberExpression": {
      const name = nameOf(parent) ?? "";
      if (isReplyText(name)) return ["read"];
      return GIVES_REPLY.test(name) ? fatesOf(tree, callOf(parent) ?? parent) : name === "then" ? ["handed-on"] : [];
    }
    case "VariableDeclarator":
      return startOf(parent.id) < startOf(reply) ? fatesOfTarget(tree, parent.id) : [];
    case "AssignmentExpression":
      return fatesOfTarget(tree, parent.left);
    case "ForOfStatement":
      return parent.left.type === "VariableDeclaration"
        ? parent.left.declarations.flatMap(({ id }) => fatesOfTarget(tree, id))
        : [];
    case "CallExpression":
    case "NewExpression":
      if (/^(parse|loads)$/.test(calleeName(parent))) return fatesOf(tree, parent);
      return isLog(parent) ? [] : ["handed-on"];
    case "ExpressionStatement":
    case "UnaryExpression":
    case "IfStatement":
    case "BinaryExpression":
    case "TemplateLiteral":
      return [];
    default:
      return ["handed-on"];
  }
}

/** The calls that send an object of options, after any that only pack it. */
function requestsWith(tree: Tree, options: Node): Call[] {
  return journeyOf(tree, options).flatMap(({ node }) => {
    const call = node.parent;
    if (!isCall(call) || call.callee === node || isLog(call) || PACKS_REQUEST.test(calleeName(call))) return [];
    return calleeName(call).endsWith("Command") && startOf(call) < startOf(options) ? requestsWith(tree, call) : [call];
  });
}

function mentionsStop(node: Node): boolean {
  const name = node.type === "Property" ? keyName(node.key) : (nameOf(node) ?? stringValue(node));
  if (name === undefined) return false;
  return STOP_SIGNS.test(name) || name === STOP_READER || (name === "completed" && node.type === "Literal");
}

/** `options` is the object that holds the token limit. */
export function isStopUnchecked(tree: Tree, options: Node): boolean {
  const requests = requestsWith(tree, options);
  const fates = requests.flatMap((request) => fatesOf(tree, request));
  if (!fates.includes("read") || fates.includes("handed-on")) return false;
  // A model that is built once may be asked, and checked, anywhere in the file.
  const regionOf = (request: Call): Node =>
    request.type === "NewExpression" ? tree.program : routineAround(tree, request);
  return !requests.some((request) => descendants(regionOf(request)).some(mentionsStop));
}
