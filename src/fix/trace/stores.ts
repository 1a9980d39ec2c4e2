// From where a value is stored to where it is read.
import { signature } from "../../syntax/aliases.js";
import type { Node, NodeOf } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  closest,
  contains,
  endOf,
  inner,
  isClass,
  isFunction,
  isLoop,
  keyName,
  nameOf,
  startOf,
} from "../../syntax/shapes.js";
import { all, type Carrier, ITEM, moved, NOWHERE, type Step } from "./carrier.js";
import { allAt, type At, readersOf, readsOfKey } from "./names.js";

/** Whether code that stands before this write may run after it, while the variable lives on. */
export function comesRound(write: Node, variable: Node): boolean {
  return closest(write, (node) => (isFunction(node) || isLoop(node)) && !contains(node, variable)) !== undefined;
}

function intoVariable(from: Carrier, target: Node): Step {
  const binding = from.source.tree.bindingOf(target);
  if (!binding) return { next: [], exit: "stored" };
  const { reads, isExported } = readersOf(from.source, binding);
  const write = binding.id === target ? undefined : writeTo(target);
  const mayFollow = ({ source, node }: At): boolean =>
    !write ||
    source !== from.source ||
    startOf(node) >= endOf(write) ||
    comesRound(write, binding.id) ||
    closest(node, isFunction) !== closest(write, isFunction);
  return { next: moved(from, reads.filter(mayFollow)), exit: isExported ? "exported" : undefined };
}

/** A member of a class is found by its name, in the files that name the class. */
export function intoMember(from: Carrier, member: Node, key: string | undefined): Step {
  const { source } = from;
  const owner = closest(member, isClass);
  const definition = owner?.body.body.find((one) => "key" in one && keyName(one.key, one.computed) === key);
  const isPrivate =
    definition !== undefined &&
    "key" in definition &&
    (definition.accessibility === "private" || definition.key.type === "PrivateIdentifier");
  const users = isPrivate || !owner?.id ? [] : source.workspace.filesSpelling(source, owner.id.name);
  const others = users
    .filter((file) => file !== source.file && source.workspace.survey.files.has(file))
    .map((file) => source.workspace.sourceOf(file));
  const reads = key === undefined ? [] : [source, ...others].flatMap((user) => readsOfKey(user, key));
  return { next: moved(from, reads), exit: isPrivate ? undefined : "exported" };
}

function intoField(from: Carrier, target: NodeOf<"MemberExpression">): Step {
  const { source, path } = from;
  const key = nameOf(target);
  const object = inner(target.object);
  if (object.type === "ThisExpression") return intoMember(from, target, key);
  if (nameOf(object) === "prototype") return { ...intoMember(from, target, key), exit: "stored" };
  const written = signature(source.tree, target);
  const alike = (source.tree.members.get(key ?? "") ?? []).filter(
    (read) => !writeTo(read) && signature(source.tree, read) === written,
  );
  const whole = into({ ...from, path: [key ?? ITEM, ...path] }, object);
  return { next: [...moved(from, allAt(source, alike)), ...whole.next], exit: "stored" };
}

/** To the reads of a variable, a pattern or a field that takes the value. */
export function into(from: Carrier, wrapped: Node): Step {
  const target = inner(wrapped);
  const [first, ...rest] = from.path;
  switch (target.type) {
    case "Identifier":
      return intoVariable(from, target);
    case "MemberExpression":
      return intoField(from, target);
    case "AssignmentPattern":
      return into(from, target.left);
    case "RestElement":
      return into(from, target.argument);
    case "TSParameterProperty":
      return all([into(from, target.parameter), intoMember(from, target, nameOf(target.parameter))]);
    case "ArrayPattern": {
      const intoElement = (one: Node): Step => into(one.type === "RestElement" ? from : { ...from, path: rest }, one);
      return all(target.elements.flatMap((element) => (element ? intoElement(element) : [])));
    }
    case "ObjectPattern":
      return all(
        target.properties.map((one) => {
          if (one.type !== "Property") return into(from, one);
          const isTaken = first === undefined || first === ITEM || keyName(one.key, one.computed) === first;
          return isTaken ? into({ ...from, path: rest }, one.value) : NOWHERE;
        }),
      );
    default:
      return { next: [], exit: "stored" };
  }
}

export function intoParameter(from: Carrier, routine: At, index: number, calls = from.calls): Step {
  const params = isFunction(routine.node) ? routine.node.params.filter((one) => nameOf(one) !== "this") : [];
  const rest = params.find((one, at) => one.type === "RestElement" && at <= index);
  const parameter = rest ?? params[index];
  const path = rest ? [ITEM, ...from.path] : from.path;
  return parameter ? into({ ...routine, path, calls }, parameter) : NOWHERE;
}
