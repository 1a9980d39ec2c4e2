// Putting a value somewhere: into a variable, a pattern, a field or a collection.
import { GIVES_ITEMS, WRAPPING_TYPES } from "../knowledge/carriers.js";
import type { Node, Typed, TypeNode } from "../syntax/nodes.js";
import { calleeName, inner, keyName, nameOf, receiverOf, startOf } from "../syntax/shapes.js";
import type { Builder } from "./builder.js";
import { Edge, EXPORTS, NONE } from "./edges.js";
import { markNamed } from "./ends.js";
import { valueOf } from "./expressions.js";
import { exportWhole } from "./modules.js";

const MAX_ALIASES = 4;

export function namesIn(pattern: Node | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "Property":
      return namesIn(pattern.value);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    case "TSParameterProperty":
      return namesIn(pattern.parameter);
    default:
      return [];
  }
}

/** The fixed keys among the parts of an object or a pattern, between commas. */
export const keysIn = (parts: readonly Node[]): string =>
  parts.flatMap((part) => (part.type === "Property" ? (keyName(part.key, part.computed) ?? []) : [])).join();

export function declareNames(out: Builder, pattern: Node, isHoisted: boolean): void {
  if (pattern.type === "Identifier") out.variables.declare(pattern.name, isHoisted);
  else for (const name of namesIn(pattern)) out.variables.declare(name, isHoisted);
}

export function linkType(out: Builder, type: (TypeNode & { elementType?: TypeNode }) | undefined, node: number): void {
  if (!type) return;
  if (type.type === "TSUnionType" || type.type === "TSIntersectionType")
    return type.types?.forEach((part) => linkType(out, part, node));
  if (type.type === "TSArrayType") return linkType(out, type.elementType ?? type.typeArguments?.params[0], node);
  if (type.type !== "TSTypeReference" && type.type !== "TSTypeQuery") return;
  const { name, left, right } = type.typeName ?? type.exprName ?? {};
  if (type.typeArguments && WRAPPING_TYPES.has(name ?? right?.name ?? ""))
    return linkType(out, type.typeArguments.params.at(-1), node);
  const root = left?.name ?? name;
  const named = root === undefined ? undefined : out.variables.named(root);
  // A name that no import or class declares is an interface, or one of the language's own types.
  if (!named || out.variables.free.has(named.name)) return;
  out.edge(Edge.type, left ? out.derive(Edge.load, named.first, -1, right?.name ?? name) : named.first, node, -1);
}

/** The type of an alias that names a value, as `type Note = z.infer<typeof noteSchema>` does. */
export function typeOfValue(node: Node): TypeNode | undefined {
  const type =
    node.type === "TSTypeAliasDeclaration" ? (node as { typeAnnotation?: TypeNode }).typeAnnotation : undefined;
  return type?.typeArguments?.params[0]?.type === "TSTypeQuery" ? type : undefined;
}

export const markType = (out: Builder, { typeAnnotation }: Typed, node: number): void =>
  linkType(out, typeAnnotation?.typeAnnotation, node);

/** A key that is made on the spot is content too. One that a variable holds is mostly an ID. */
const madeKey = (out: Builder, key: Node): number => (key.type === "Identifier" ? NONE : valueOf(out, key));

/** `isFirst`: the target is being declared, so nothing has read it yet. */
export function assign(out: Builder, target: Node, value: number, isFirst: boolean): void {
  const at = startOf(target);
  switch (target.type) {
    case "Identifier": {
      const variable = out.variables.named(target.name);
      const node = isFirst ? out.variables.read(variable) : out.variables.overwrite(variable, at);
      out.edge(Edge.copy, value, node, at, target.name);
      variable.partOf = undefined;
      markType(out, target, node);
      return markNamed(out, target.name, value, at);
    }
    case "AssignmentPattern":
      return assign(out, target.left, out.join(Edge.copy, [value, valueOf(out, target.right)], at), isFirst);
    case "ObjectPattern":
      for (const part of target.properties) {
        if (part.type !== "Property")
          assign(out, part, out.derive(Edge.omit, value, at, keysIn(target.properties)), isFirst);
        else
          assign(
            out,
            part.value,
            out.derive(Edge.load, value, startOf(part), keyName(part.key, part.computed)),
            isFirst,
          );
      }
      return;
    case "ArrayPattern":
      return target.elements.forEach((part, index) => {
        if (part)
          assign(
            out,
            part,
            part.type === "RestElement" ? value : out.derive(Edge.load, value, at, String(index)),
            isFirst,
          );
      });
    case "RestElement":
      return assign(out, target.argument, value, isFirst);
    case "TSParameterProperty":
      assign(out, target.parameter, value, isFirst);
      for (const name of namesIn(target)) out.edge(Edge.field, out.read(name), out.routine.self, at, name);
      return;
    default: {
      const isKeyed = target.type === "MemberExpression" && nameOf(target) === undefined;
      if (isKeyed) gatherInto(out, target, out.join(Edge.copy, [value, madeKey(out, target.property)], -1), at);
      else addTo(out, target, value, at);
    }
  }
}

/** After `const row = rows[at]`, what is put into `row` is in `rows`. */
export function markPart(out: Builder, id: Node | undefined, whole: Node | null | undefined): void {
  if (id?.type === "Identifier") out.variables.named(id.name).partOf = whole ?? undefined;
}

/** Adds a value to what an expression names, which goes on holding what it held. `isInside`: to an object, in place. */
export function addTo(out: Builder, wrapped: Node, value: number, at: number, isInside = false, aliases = 0): void {
  const target = inner(wrapped);
  if (value === NONE) return;
  if (target.type === "Identifier") {
    const variable = out.variables.named(target.name);
    const isOwnExports = target.name === "exports" && out.variables.free.has("exports");
    if (isOwnExports) exportWhole(out, value);
    out.edge(Edge.copy, value, out.variables.read(variable), at);
    if (variable.partOf && isInside && aliases < MAX_ALIASES) addTo(out, variable.partOf, value, at, true, aliases + 1);
    if (variable.position === undefined) return;
    out.edge(Edge.mutate, value, variable.routine.node, at, variable.position);
    if (out.isPython) out.edge(Edge.mutate, value, variable.routine.node, at, variable.name);
  } else if (target.type === "MemberExpression") {
    const key = nameOf(target);
    const object = inner(target.object);
    if (key === "exports" && nameOf(object) === "module") return exportWhole(out, value);
    if (key === undefined) return addTo(out, object, value, at, true, aliases);
    markNamed(out, `${nameOf(object) ?? ""}.${key}`, value, at);
    if (object.type === "ThisExpression" && out.routine.isInClass)
      return out.edge(Edge.field, value, out.routine.self, at, key);
    if (object.type === "Identifier")
      out.edge(Edge.field, value, out.derive(Edge.copy, out.read(object.name), -1), at, key);
    addTo(out, object, out.derive(Edge.store, value, at, key), at, true, aliases);
  } else if (target.type === "ThisExpression") {
    out.edge(Edge.copy, value, out.routine.isInClass ? NONE : out.routine.self || EXPORTS, at);
  } else if (target.type === "CallExpression") {
    // As in `groups.get(key).push(item)`.
    const owner = receiverOf(target);
    if (owner && GIVES_ITEMS.has(calleeName(target))) addTo(out, owner, value, at, true, aliases);
  } else if (target.type === "AssignmentExpression" || target.type === "LogicalExpression")
    addTo(out, target.left, value, at, isInside, aliases);
}

/** As `addTo`, for a list or a text that is being built up. */
export function gatherInto(out: Builder, target: Node, value: number, at: number, isInside = false): void {
  const { gathered, routine } = out;
  const isBare = value === NONE || (gathered === NONE && routine.governed === NONE);
  addTo(out, target, isBare ? value : out.join(Edge.copy, [value, gathered, routine.governed], at), at, isInside);
}
