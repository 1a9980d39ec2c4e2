// What a value is made from.
import { classMember, classOfThis, signature } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { FunctionNode, Member, Node } from "../../syntax/nodes.js";
import { type Binding, fixedValue, writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  callOf,
  closest,
  inner,
  isFunction,
  keyName,
  methodCallOn,
  nameOf,
  outer,
  stringValue,
} from "../../syntax/shapes.js";
import type { Source } from "../source.js";
import { allAt, argumentsOf, type At, behindImports, privateCalls, readersOf, readsOfKey } from "./names.js";

export function resultsOf(routine: FunctionNode): Node[] {
  if (routine.body.type !== "BlockStatement") return [routine.body];
  return descendants(routine.body).flatMap((node) =>
    node.type === "ReturnStatement" && node.argument && closest(node, isFunction) === routine ? node.argument : [],
  );
}

/** Where a plain parameter stands in its list. Undefined for one that is a part of a pattern. */
function indexOf({ id, declaration }: Binding): number | undefined {
  const parameter = id.parent.type === "AssignmentPattern" ? id.parent : id;
  const index = isFunction(declaration) ? declaration.params.indexOf(parameter) : -1;
  return index < 0 ? undefined : index;
}

const defaultOf = ({ id }: Binding): Node[] => (id.parent.type === "AssignmentPattern" ? [id.parent.right] : []);

/** What the project's own calls give for a parameter, and its default. */
export function argumentsFor(source: Source, parameter: Binding): At[] {
  const routine = parameter.declaration;
  const index = indexOf(parameter);
  const { parent } = outer(routine);
  const id = parent.type === "VariableDeclarator" ? parent.id : "id" in routine ? routine.id : undefined;
  const binding = id && source.tree.bindingOf(id);
  const key = "key" in parent ? keyName(parent.key, parent.computed) : undefined;
  const mentions = binding ? readersOf(source, binding).reads : key === undefined ? [] : readsOfKey(source, key);
  const given = mentions.flatMap(({ source: caller, node }) => {
    const call = callOf(node);
    const argument = index !== undefined && call && isFunction(routine) ? argumentsOf(call, routine)[index] : undefined;
    return argument ? { source: caller, node: argument } : [];
  });
  return [...given, ...allAt(source, defaultOf(parameter))];
}

/** The assignments to a variable or a field, and the calls that add to it as a list. */
export function writesOf({ source: { tree }, node }: At): Node[] {
  const written = signature(tree, node);
  const alike = (): Node[] =>
    (tree.members.get(nameOf(node) ?? "") ?? []).filter((member) => signature(tree, member) === written);
  const mentions = node.type === "Identifier" ? (tree.bindingOf(node)?.references ?? []) : alike();
  return mentions.flatMap((mention) => {
    const call = methodCallOn(mention);
    return call && /^(push|unshift)$/.test(calleeName(call)) ? call : (writeTo(mention) ?? []);
  });
}

/** A member of a table that is `as const`, and so has the value that is written there. */
function constantMember(source: Source, member: Member, seen: readonly Node[]): At[] | undefined {
  const [table, second] = fixedForms({ source, node: member.object }, seen) ?? [];
  if (table?.node.type !== "ObjectExpression" || second) return undefined;
  if (!table.source.textOf(outer(table.node)).endsWith("as const")) return undefined;
  const property = table.node.properties.findLast(
    (one) => one.type !== "Property" || one.computed || nameOf(one.key) === nameOf(member),
  );
  return property?.type === "Property" && !property.computed ? allAt(table.source, [property.value]) : undefined;
}

/** A field that is `readonly` or private, and is never assigned. */
function constantField(source: Source, member: Member): At[] | undefined {
  const owner = classOfThis(member);
  const field = owner && classMember(owner, nameOf(member) ?? "");
  if (field?.type !== "PropertyDefinition" || !field.value) return undefined;
  const isClosed =
    ("readonly" in field && field.readonly === true) ||
    field.accessibility === "private" ||
    field.key.type === "PrivateIdentifier";
  return isClosed && writesOf({ source, node: member }).length === 0 ? allAt(source, [field.value]) : undefined;
}

function alternativesOf({ source, node }: At, seen: readonly Node[]): At[] | undefined {
  if (node.type === "ConditionalExpression") return allAt(source, [node.consequent, node.alternate]);
  if (node.type === "MemberExpression")
    return classOfThis(node) ? constantField(source, node) : constantMember(source, node, seen);
  const binding = source.tree.bindingOf(node);
  if (!binding || binding.references.some(writeTo)) return undefined;
  const value = fixedValue(binding);
  if (value) return allAt(source, [value]);
  const index = binding.isParameter ? indexOf(binding) : undefined;
  const routine = binding.declaration;
  if (index === undefined || !isFunction(routine)) return undefined;
  const calls = privateCalls(source, routine);
  if (!calls) return undefined;
  const given = calls.map((call) => argumentsOf(call, routine)[index] ?? defaultOf(binding)[0]);
  const isSpread = calls.some((call) => call.arguments.some(({ type }) => type === "SpreadElement"));
  return !isSpread && given.every((one) => one !== undefined) ? allAt(source, given) : undefined;
}

/**
 * All the expressions that this one can stand for, through constants, imports, choices and the calls of a private
 * function. Undefined where it goes round in a circle.
 */
export function fixedForms(start: At, seen: readonly Node[] = []): At[] | undefined {
  const at = behindImports({ source: start.source, node: inner(start.node) });
  if (seen.includes(at.node)) return undefined;
  const forms = alternativesOf(at, [...seen, at.node])?.map((one) => fixedForms(one, [...seen, at.node])) ?? [[at]];
  return forms.every((form) => form !== undefined) ? forms.flat() : undefined;
}

/** The one string that an expression always is. */
export function fixedString(at: At): string | undefined {
  const strings = new Set(fixedForms(at)?.map(({ node }) => stringValue(node)));
  return strings.size === 1 ? [...strings][0] : undefined;
}
