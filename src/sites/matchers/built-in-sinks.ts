// Calls whose name gives their meaning, so that there is no callee to read.
import { COUNT_KEYS } from "../../knowledge/limit-apis.js";
import { claimsBound } from "../../knowledge/vocabulary.js";
import type { Sink } from "../../model/facts.js";
import { plainName } from "../../model/words.js";
import { mentionsOf, routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  closest,
  isCall,
  isFunction,
  isLoop,
  localAncestors,
  nameOf,
  parentOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { joinKey, nameOfRoutineAround, whereaboutsOf } from "../keys.js";
import { noticeOfLimit } from "../overflow/captions.js";
import { toolSchemaHazard } from "../overflow/hazards.js";
import { sinkAt } from "../sink.js";
import type { Form } from "./cut-shapes.js";
import { isDelivered, namesAnswer } from "./inspections.js";
import { apiKindOf, keySink } from "./key-sinks.js";
import { placeholderSink } from "./queries.js";
import { meaningOfSchemaCall } from "./schemas.js";
import { rootName } from "./subjects.js";

/** A smaller read takes a header or a file's magic bytes. */
const LEAST_CONTENT_READ = 513;

const isIterated = (node: Node): boolean => isCall(node) && calleeName(node) === "iter";
const isOnce = (read: Node): boolean => !localAncestors(read).some(isLoop) && !closest(read, isIterated);

/** What is read, where a buffer is filled by a single read, or a single read takes so many bytes. */
function singleRead(tree: Tree, call: Call): string | undefined {
  const name = calleeName(call);
  if (/^(read|recv)$/.test(name))
    return call.arguments.length === 1 && isOnce(call) ? rootName(call.callee) : undefined;
  const holder = parentOf(call);
  if (!/^(alloc|allocUnsafe|Uint8Array)$/.test(name) || holder.type !== "VariableDeclarator") return undefined;
  const calls = mentionsOf(tree, holder.id, routineAround(tree, call)).map(parentOf);
  const reads = calls.filter((read) => isCall(read) && /^read(Sync)?$/.test(calleeName(read)));
  return reads.length > 0 && reads.every(isOnce) ? nameOf(holder.id) : undefined;
}

const takesPlace = (routine: Node): boolean =>
  isFunction(routine) &&
  descendants(routine.params).some((part) => /cursor|offset|^(from|start|pos)/i.test(nameOf(part) ?? ""));

/** One read of a file's first bytes, or of those after a `seek` from its end. */
function readSink(tree: Tree, call: Call, limit: Node, subject: string): Sink {
  const name = calleeName(call);
  const isProbe = namesAnswer(nameOfRoutineAround(call)) || (/^(read|recv)$/.test(name) && !isDelivered(tree, call));
  const details = {
    subject,
    label: `${subject}.${name === "seek" ? name : "read"}`,
    provesFrom: isProbe ? null : LEAST_CONTENT_READ,
    isLookAlike: true,
  };
  const sink = sinkAt(tree, call, limit, { operation: "option", kind: "option", unit: "bytes", ...details });
  // A socket keeps the rest, and so does a file that is read from a given place.
  if (isProbe || name === "recv" || takesPlace(routineAround(tree, call))) return sink;
  const overflow = noticeOfLimit(tree, call, limit);
  // Where the size is tested first, that says what becomes of a larger input.
  return { ...sink, overflow, rule: overflow === "silent" ? "bare-cut" : "limit-told", isSecondary: true };
}

/** A stream that starts so far from the end of its file. */
export const streamSink = (tree: Tree, call: Call | undefined, limit: Node): Sink | undefined =>
  call && calleeName(call) === "createReadStream" ? readSink(tree, call, limit, "stream") : undefined;

/** A validator's bound on a number makes no cap. One that its name makes a cap is refused there. */
export function rangeSink(tree: Tree, call: Call, limit: Node): Sink | undefined {
  if (!/^(Field|Query|conint)$|\b(number|int)\.(\w+\.)*max$/.test(chainNames(call).join("."))) return undefined;
  const label = joinKey([...whereaboutsOf(call).path, "max"]);
  const details = { subject: "max", label, overflow: "refused", rule: "validator", provesFrom: null } as const;
  return sinkAt(tree, call, limit, { operation: "schema", kind: "schema", ...details });
}

export function builtInSink(tree: Tree, call: Call, index: number, limit: Node, form: Form): Sink | undefined {
  const name = calleeName(call);
  const isTail = form === "excess" && name === "seek" && index === 0 && isOnce(call);
  if (form !== "amount") return isTail ? readSink(tree, call, limit, rootName(call.callee) ?? name) : undefined;
  const meaning = meaningOfSchemaCall(tree, call, index);
  if (meaning) {
    const details = { subject: name, label: joinKey([...whereaboutsOf(call).path, name]), ...meaning, provesFrom: 1 };
    return sinkAt(tree, call, limit, {
      operation: "schema",
      kind: "schema",
      overflow: "refused",
      ...details,
      ...toolSchemaHazard(tree, call),
    });
  }
  if (name === "max") return rangeSink(tree, call, limit);
  const key = index === 1 && /^(set|append)$/.test(name) ? stringValue(call.arguments[0]) : undefined;
  if (key !== undefined) {
    const isLimit = apiKindOf(key) !== undefined || claimsBound(key) || COUNT_KEYS.has(plainName(key));
    return isLimit ? keySink(tree, call, key, limit) : undefined;
  }
  const subject = index === 0 ? singleRead(tree, call) : undefined;
  return subject === undefined ? placeholderSink(tree, limit) : readSink(tree, call, limit, subject);
}
