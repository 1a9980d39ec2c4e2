import { hasWord, wordSet } from "../../model/words.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, chainNames, isCall, localAncestors, nameOf } from "../../syntax/shapes.js";

const LOGGERS = wordSet("console log logger logging debug telemetry tracer span warnings");
const LOG_LEVELS = /^(info|warn|warning|error|exception|critical|fatal|print|notify)$|_warning$/;
const DEBUG = wordSet("debug trace verbose silly dbg");

/** A variable called `log` may just as well hold the text of one. */
const DATA_METHODS = wordSet("slice substring substr split splice join trim replace map filter shift pop includes");

export function isLog(call: Call): boolean {
  if (DATA_METHODS.has(calleeName(call))) return false;
  return LOG_LEVELS.test(calleeName(call)) || chainNames(call.callee).some((name) => hasWord(name, LOGGERS));
}

export const isLogLine = (step: Node): boolean =>
  step.type === "ExpressionStatement" && isCall(step.expression) && isLog(step.expression);

const isDebugLog = (call: Call): boolean => isLog(call) && chainNames(call.callee).some((name) => hasWord(name, DEBUG));

/** A log line that is not only for debugging. */
export const isShownLog = (call: Call): boolean => isLog(call) && !isDebugLog(call);

/** The debug-only log call, or the branch for debugging, that this is a part of. */
export function debugLogAround(node: Node): Node | undefined {
  return localAncestors(node).find((ancestor) =>
    ancestor.type === "IfStatement" ? hasWord(nameOf(ancestor.test), DEBUG) : isCall(ancestor) && isDebugLog(ancestor),
  );
}

/** `audit_log.query(…)` and `git.log(…)` read a log. */
const readsLog = (call: Call): boolean =>
  /^(git|repo)\.log$|(^|\.)_?(get|list|read|query|search|fetch|find|tail)\w*$/.test(
    chainNames(call).slice(-2).join("."),
  );

/** A log line or an error: what is passed to it is told, and limits nothing. */
export const isReport = (call: Call): boolean =>
  (isLog(call) && call.type === "CallExpression" && !readsLog(call)) || /(Error|Exception)$/.test(calleeName(call));
