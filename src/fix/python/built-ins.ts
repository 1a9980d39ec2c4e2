// The proofs know what JavaScript's built-ins do. Each of Python's is renamed, in the tree, to one that does the like.
import { wordTable } from "../../model/words.js";
import { isImported } from "../../sites/numbers/callees.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { identifier, make, member } from "../../syntax/python/lower/nodes.js";
import { calleeName, numberValue, stringValue } from "../../syntax/shapes.js";
import type { Source } from "../source.js";

const METHODS = wordTable({
  push: "append extend",
  unshift: "appendleft",
  shift: "popleft",
  trim: "strip removeprefix removesuffix",
  trimEnd: "rstrip",
  trimStart: "lstrip",
  toLowerCase: "lower casefold",
  toUpperCase: "upper title capitalize",
  startsWith: "startswith",
  endsWith: "endswith",
  padEnd: "ljust center",
  padStart: "rjust zfill",
  split: "splitlines rsplit",
  toString: "decode",
  toISOString: "isoformat strftime",
  entries: "items",
  stringify: "dumps",
});

const FUNCTIONS = wordTable({
  String: "str repr",
  Number: "int float round abs",
  Boolean: "bool isinstance",
  "Array.from": "list tuple set sorted reversed enumerate",
  "Math.min": "min",
  "Math.max": "max",
});

/** `find` and `insert` are also what databases call their queries. */
function methodFor(call: Call): string | undefined {
  const [first, second] = call.arguments;
  const name = calleeName(call);
  if (/^(r?find|count)$/.test(name) && stringValue(first) !== undefined) return "indexOf";
  if (name === "insert" && second && numberValue(first) !== undefined) return "unshift";
  return METHODS.get(name);
}

function adopt<Parent extends Node>(parent: Parent, ...children: Node[]): Parent {
  for (const node of children) node.parent = parent;
  return parent;
}

function renameFunction(call: Call): void {
  const { callee } = call;
  const [owner, name] = FUNCTIONS.get(calleeName(call))?.split(".") ?? [];
  // Of one argument, `max` works out an answer from all its items.
  if (owner === undefined || (owner === "Math" && call.arguments.length < 2)) return;
  const object = identifier(callee, owner);
  call.callee = name === undefined ? object : adopt(member(callee, object, name), object);
  adopt(call, call.callee);
}

export function renameBuiltIns(source: Source): void {
  const { tree, definitions, workspace, file } = source;
  for (const call of descendants(tree.program)) {
    if (call.type !== "CallExpression") continue;
    const { callee } = call;
    if (callee.type === "Identifier" && !tree.bindingOf(callee)) renameFunction(call);
    if (callee.type !== "MemberExpression" || callee.property.type !== "Identifier" || callee.computed) continue;
    const name = methodFor(call);
    const definition = name === undefined ? undefined : definitions.of(callee);
    const isOwn = isImported(definition) ? workspace.resolve(definition.specifier, file) : definition;
    if (name === undefined || isOwn || /^(This|Super)/.test(callee.object.type)) continue;
    const [argument] = call.arguments;
    if (callee.property.name === "extend" && argument) {
      call.arguments = [adopt(make("SpreadElement", argument, { argument }), argument)];
      adopt(call, ...call.arguments);
    }
    callee.property.name = name;
  }
}
