// What a call passes under an option.
import { wordsIn } from "../../follow/api-patterns.js";
import { GITHUB_CONTEXT, MODEL_INPUTS, NO_OPTIONS } from "../../knowledge/defaults/index.js";
import type { DefaultRow } from "../../knowledge/defaults/row.js";
import { plainName } from "../../model/words.js";
import { resolved } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  callOf,
  chainNames,
  inner,
  isCall,
  isFunction,
  keyName,
  memberOn,
  nameOf,
  parentOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";

/** Whether code may put this key into the object that a variable holds. */
function mayBeAdded(tree: Tree, variable: Node, key: string): boolean {
  return (tree.bindingOf(variable)?.references ?? []).some((reference) => {
    const member = memberOn(reference);
    const around = parentOf(reference);
    if (!member) return isCall(around) && calleeName(around) === "assign";
    const name = nameOf(member);
    return callOf(member) !== undefined || (writeTo(member) !== undefined && plainName(name ?? key) === plainName(key));
  });
}

/** The arms of a choice, or the items of a list. */
function partsOf(node: Node, key: string): readonly (Node | null)[] | undefined {
  if (node.type === "ConditionalExpression") return [node.consequent, node.alternate];
  if (node.type === "LogicalExpression") return node.operator === "&&" ? [node.right] : [node.left, node.right];
  return node.type === "ArrayExpression" && key !== "*" ? node.elements : undefined;
}

/** The values that may lie under a path of keys, where `*` is any. What cannot be read stands for all that it may hold. */
export function valuesUnder(tree: Tree, holder: Node, keys: readonly string[], within: readonly Node[] = []): Node[] {
  const [key, ...rest] = keys;
  const object = resolved(tree, holder);
  if (key === undefined) return [object];
  if (object.type === "Literal" || nameOf(object) === "undefined") return [];
  if (within.includes(object)) return [holder];
  const parts = partsOf(object, key);
  if (parts) return parts.flatMap((part) => (part ? valuesUnder(tree, part, keys, [...within, object]) : []));
  if (GITHUB_CONTEXT.test(chainNames(object).join(".")))
    return isCall(object)
      ? object.arguments.flatMap((given) => valuesUnder(tree, given, keys, [...within, object]))
      : [];
  if (object.type !== "ObjectExpression" || mayBeAdded(tree, inner(holder), key)) return [holder];
  return object.properties.flatMap((property) => {
    if (property.type !== "Property") {
      const argument = property.type === "SpreadElement" ? property.argument : property;
      const isContent = [argument, resolved(tree, argument)]
        .flatMap(chainNames)
        .some((name) => MODEL_INPUTS.test(name));
      return isContent ? [] : valuesUnder(tree, argument, keys, [...within, object]);
    }
    const name = keyName(property.key, property.computed) ?? key;
    return key === "*" || plainName(name) === plainName(key) ? valuesUnder(tree, property.value, rest) : [];
  });
}

function mayHoldOptions(tree: Tree, argument: Node): boolean {
  const value = resolved(tree, argument);
  if (value.type === "Literal") return typeof value.value === "number";
  if (isFunction(value) || value.type === "ArrayExpression" || value.type === "TemplateLiteral") return false;
  const names = [nameOf(argument), isCall(value) && calleeName(value)];
  return value.type === "ObjectExpression" || !names.some((name) => name && NO_OPTIONS.test(name));
}

/** The values that a call may give to an option, which is written with dots. */
export function optionOf(tree: Tree, call: Call, { at = 0, isPositional }: DefaultRow, option: string): Node[] {
  const holders = call.arguments.filter((argument, index) => {
    if (argument.type === "SpreadElement") return tree.language !== "python" || isPositional;
    if (argument.type === "ObjectExpression" && argument.keywords) return true;
    return index >= at && (tree.language !== "python" || isPositional) && mayHoldOptions(tree, argument);
  });
  // Before an object of options stand the call's other arguments.
  const isObject = (argument: Node): boolean => resolved(tree, argument).type === "ObjectExpression";
  const first = isPositional ? 0 : Math.max(holders.findIndex(isObject), 0);
  return holders.slice(first).flatMap((holder) => {
    const isNumber = resolved(tree, holder).type === "Literal";
    return isNumber && isPositional ? holder : valuesUnder(tree, holder, option.split("."));
  });
}

/** The places where the code names one of a row's options. */
export function mentionsOf(tree: Tree, { options }: DefaultRow): Node[] {
  const wanted = new Set(wordsIn(options).map(plainName));
  const isWanted = (name: unknown): boolean =>
    typeof name === "string" && /^[\w.]+$/.test(name) && wanted.has(plainName(name.replace(/.*\./, "")));
  return [
    ...[...tree.members, ...tree.identifiers].flatMap(([name, nodes]): Node[] => (isWanted(name) ? nodes : [])),
    ...tree.properties.filter((property) => property.type === "Property" && isWanted(keyName(property.key))),
    ...tree.strings.filter((text) => text.type === "Literal" && isWanted(text.value)),
  ];
}
