// What the branch that takes an excess does with it.
import type { Sink } from "../../model/facts.js";
import { camelName, hasWord, wordSet } from "../../model/words.js";
import { mentionsOf, signature } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  chainNames,
  fixedText,
  inner,
  isCall,
  localAncestors,
  memberOn,
  methodCallOn,
  nameOf,
  numberValue,
  outer,
  propertiesOf,
  receiverOf,
  startOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isSlicing } from "../matchers/cut-shapes.js";
import { formsOf } from "../matchers/subjects.js";
import { isCollecting } from "./journey.js";
import { debugLogAround, isLog, isReport } from "./logs.js";

const REFUSAL_TEXT =
  /too[ _](long|large|big|many|deep)|exceed|\bmax(imum)?\b|at most|\b(can|only|may) (\w+ ){1,2}up to\b|(more|longer|larger) than|\bmust\b|cannot|can't|invalid|\blimit|or (less|fewer)|^\W*error\b/i;
const REFUSING_CALL =
  /^(reject\w*|fail([A-Z]\w*)?|abort|alert|die|bail|exit|addIssue|err|badRequest|invalid|throw\w*|\w*([eE]rror(Result|Response|Message)?|Rejection|Violation))$/;
const REFUSING_TAG = /^(error|invalid|rejected|refused|denied|failed|exceeded|too[-_]?(long|large|big|many))$/i;
const NAMES_REFUSAL = /TOO_(LONG|LARGE|BIG|MANY)|^[A-Z_]+_ERROR$/;
const WARNING_CALL = /^(set|show)?(warn|warning|error)$/i;
const TELLING_CALL = /^_?(notify|send|show|say|tell|edit)/i;
const REFUSING_STATUS = new Set([400, 413, 422, 429]);
const EVICTING_METHODS = wordSet("shift pop delete splice clear popleft popitem remove discard");
const FLUSHING_CALL = /flush|drain|send|emit|commit|write|process|compact|batch|sleep|^_?split_?[a-z]/i;

const callsIn = (branch: readonly Node[]): Call[] => descendants(branch).filter(isCall);

function isErrorObject(node: Node): boolean {
  return [...propertiesOf(node)].some(([key, value]) => {
    const name = camelName(key);
    const literal = value.type === "Literal" ? value.value : undefined;
    // A codec's `errors="ignore"` reports none.
    if (name === "errors" && typeof literal === "string") return false;
    if (/^(status|kind|type|outcome)$/.test(name)) return REFUSING_TAG.test(String(literal));
    if (/^(ok|valid|isValid|success|allowed|accepted)$/.test(name)) return literal === false;
    return /^(error|errors|isError|errorMessage)$/.test(name) && literal !== false && literal !== null;
  });
}

function isErrorValue(wrapped: Node): boolean {
  const node = inner(wrapped);
  const [verdict, reason] = node.type === "ArrayExpression" ? node.elements : [];
  if (verdict?.type === "Literal" && verdict.value === false && reason) return true;
  if (!isCall(node)) return isErrorObject(node);
  const isHttpError = descendants(node).some((part) => REFUSING_STATUS.has(numberValue(part) ?? 0));
  const gathersErrors = isCollecting(node) && /error|issue|problem|violation|rejected/i.test(chainNames(node).join());
  const onlyLogs = isLog(node) && receiverOf(node) && chainNames(node).at(-2) !== "parser";
  const clears = node.arguments.length === 1 && isNothing(node.arguments[0]);
  const isRefusing = REFUSING_CALL.test(camelName(calleeName(node))) && !onlyLogs && !clears;
  const passesError = !isLog(node) && node.arguments.some((part) => part.type === "NewExpression" && isReport(part));
  const showsRefusal = /toast|snackbar|reply|respond/i.test(chainNames(node).join()) && isRefusalText(node);
  return (
    isHttpError ||
    showsRefusal ||
    gathersErrors ||
    passesError ||
    isRefusing ||
    node.arguments.map(inner).some(isErrorObject)
  );
}

function isRefusalText(node: Node): boolean {
  if (!/^(Literal|TemplateLiteral|BinaryExpression|CallExpression|ObjectExpression|ArrayExpression)$/.test(node.type))
    return false;
  const texts = descendants(node).map(fixedText);
  return (
    texts.some((text) => / |(^|_)too_/.test(text) && REFUSAL_TEXT.test(text)) &&
    !texts.some((text) => /truncat|omitted|…/i.test(text))
  );
}

function refusesWith(statement: Node): boolean {
  switch (statement.type) {
    case "ThrowStatement":
      return true;
    case "ReturnStatement":
    case "YieldExpression":
      return statement.argument !== null && refusesWith(inner(statement.argument));
    case "ExpressionStatement": {
      const action = inner(statement.expression);
      if (action.type !== "AssignmentExpression") return isErrorValue(action);
      if (REFUSING_STATUS.has(numberValue(action.right) ?? 0)) return /status/i.test(nameOf(action.left) ?? "");
      // An error that is cleared, shortened or pruned refuses nothing.
      const isEdited = descendants(action.right).some(
        (part) => isSlicing(part) || nameOf(part) === nameOf(action.left),
      );
      return /error/i.test(chainNames(action.left).join()) && !isEdited && !isNothing(action.right);
    }
    default:
      return isErrorValue(statement) || isRefusalText(statement) || NAMES_REFUSAL.test(chainNames(statement)[0] ?? "");
  }
}

/** Whether these statements end in an error that says the input does not fit. */
export const refuses = (branch: readonly Node[]): boolean => branch.some(refusesWith);

/** Whether they log or show that the input does not fit, as a warning or an error. */
export const warnsOfSize = (branch: readonly Node[]): boolean =>
  callsIn(branch).some(
    (call) =>
      (WARNING_CALL.test(calleeName(call)) || TELLING_CALL.test(calleeName(call))) &&
      !debugLogAround(call) &&
      isRefusalText(call),
  );

/** Whether they tell anyone but a debug log that the input is too large, and show none of it. */
export const saysTooLarge = (branch: readonly Node[]): boolean =>
  descendants(branch).some(
    (node) => /too[ _](long|large|big)/i.test(fixedText(node) || (nameOf(node) ?? "")) && !debugLogAround(node),
  ) && !descendants(branch).some((node) => isSlicing(node) || /truncat|omitted|…/i.test(fixedText(node)));

/** A log that is rotated overwrites its oldest file. */
const SHEDDING = wordSet(
  "delete remove evict prune drop discard unlink rm rmtree shift pop popitem popleft splice clear ltrim seek rotate rename",
);

/** Whether these statements get rid of something, whatever it is. */
export const sheds = (branch: readonly Node[]): boolean =>
  descendants(branch).some((node) =>
    isCall(node) ? hasWord(calleeName(node), SHEDDING) : node.type === "UnaryExpression" && node.operator === "delete",
  );

export const removesItems = (branch: readonly Node[]): boolean =>
  callsIn(branch).some((call) => EVICTING_METHODS.has(calleeName(call)));

/** What `delete table[key]` takes from, or `text = ""` empties. */
function removedFrom(node: Node): Node | undefined {
  if (node.type === "AssignmentExpression")
    return node.operator === "=" && isNothing(node.right) ? node.left : undefined;
  const target = node.type === "UnaryExpression" && node.operator === "delete" ? inner(node.argument) : undefined;
  return target?.type === "MemberExpression" && target.computed ? target.object : undefined;
}

/** Which end of the subject survives, if the branch removes items from it. */
export function evictionIn(tree: Tree, branch: readonly Node[], subject: Node): Pick<Sink, "keeps"> | undefined {
  const methods = branch.flatMap((step) => mentionsOf(tree, subject, step)).flatMap((read) => methodCallOn(read) ?? []);
  const eviction = methods.find((call) => EVICTING_METHODS.has(calleeName(call)));
  if (eviction) {
    const method = calleeName(eviction);
    return { keeps: method === "clear" ? null : method === "pop" && eviction.arguments.length === 0 ? "head" : "tail" };
  }
  // In `for (const old of files.slice(10)) unlink(old)`, what lies beyond the limit is deleted.
  if (methods.some(isSlicing) && sheds(branch)) return { keeps: "head" };
  const forms = formsOf(tree, subject).map((form) => signature(tree, form));
  const removed = descendants(branch).flatMap((node) => removedFrom(node) ?? []);
  return removed.some((target) => forms.includes(signature(tree, target))) ? { keeps: null } : undefined;
}

/** Whether the branch hands the subject on, as a full batch or a good result, and does not just measure, log or empty it. */
export function usesWhole(tree: Tree, branch: readonly Node[], subject: Node): boolean {
  return branch
    .flatMap((statement) => mentionsOf(tree, subject, statement))
    .some((mention) => {
      const method = methodCallOn(mention);
      const isUsed = method ? !EVICTING_METHODS.has(calleeName(method)) : !memberOn(mention) && !writeTo(mention);
      return isUsed && !localAncestors(mention).some((node) => isCall(node) && isLog(node));
    });
}

/** Whether a branch sends a batch off, or adds it to a list and starts a new one. */
export function flushes(branch: readonly Node[]): boolean {
  const nodes = descendants(branch);
  const restarts = nodes.filter((node) => node.type === "AssignmentExpression" && node.operator === "=");
  const isRestarted = (part: Node): boolean =>
    restarts.some(
      (write) => "left" in write && startOf(write) > startOf(part) && nameOf(write.left) === (nameOf(part) ?? ""),
    );
  const files = (call: Call): boolean => isCollecting(call) && descendants(call.arguments).some(isRestarted);
  return nodes.some(
    (node) =>
      node.type === "YieldExpression" || (isCall(node) && (FLUSHING_CALL.test(calleeName(node)) || files(node))),
  );
}

/** Nothing, in any of its spellings. */
export function isNothing(wrapped: Node | null | undefined): boolean {
  const node = wrapped && inner(wrapped);
  if (!node || nameOf(node) === "undefined") return true;
  if (node.type === "Literal") return node.value === null || node.value === false || node.value === "";
  return node.type === "ArrayExpression"
    ? node.elements.length === 0
    : node.type === "ObjectExpression" && node.properties.length === 0;
}

function collects(statement: Node): boolean {
  const action = inner(statement.type === "ExpressionStatement" ? statement.expression : statement);
  if (action.type === "ObjectExpression") return action.properties.length > 0;
  if (action.type === "AssignmentExpression") {
    const pads = descendants(action.right).some((part) => nameOf(part) === "repeat" || stringValue(part)?.length === 1);
    return action.operator === "+=" && stringValue(action.right) === undefined && !pads;
  }
  if (!isCall(action)) return false;
  // What is left out of a cache is worked out again.
  return isCollecting(action) || (calleeName(action) === "set" && !/cache|memo/i.test(chainNames(action).join()));
}

/** Whether these statements only add something to a result. */
export const onlyCollects = (branch: readonly Node[]): boolean =>
  branch.some(collects) && branch.every((step) => collects(step) || step.type === "VariableDeclaration");

/** Whether they add to a result on some path, or wait for other work. */
export const mayCollect = (branch: readonly Node[]): boolean =>
  callsIn(branch).some((call) => isCollecting(call) || outer(call).type === "AwaitExpression");

export const setsFlag = (branch: readonly Node[]): boolean =>
  descendants(branch).some(
    (node) =>
      node.type === "AssignmentExpression" && node.right.type === "Literal" && typeof node.right.value === "boolean",
  );
