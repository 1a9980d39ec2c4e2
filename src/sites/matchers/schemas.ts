// What the bound in a schema measures, and what becomes of a value that is over it.
import { SCHEMA_CALLS, SIZED_COLUMNS, SIZED_FIELDS, SIZED_SCHEMAS } from "../../knowledge/limit-apis.js";
import type { Meaning } from "../../knowledge/library-facts.js";
import type { Unit } from "../../model/cap.js";
import { plainName } from "../../model/words.js";
import { resolved } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, chainNames, isCall, lastInChain, parentOf, receiverOf, stringValue } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { unitOfType } from "./units.js";

const COLLECTION_HINT = /^[\w.]*Annotated\[\s*(list|tuple|(frozen)?set|dict|deque|Sequence|Mapping)\b/i;

/** The names along a chain of calls, after those of the schema that it builds on. None where nothing is built. */
function linksOf(tree: Tree, schema: Node): string[] {
  let base: Node | undefined = schema;
  while (base && isCall(base) && receiverOf(base)) base = receiverOf(base);
  const value = base && resolved(tree, base);
  if (!isCall(schema) && !(value && isCall(value))) return [];
  return [...(value && value !== base ? chainNames(value) : []), ...chainNames(schema)];
}

const unitOfLinks = (links: readonly string[]): Unit | undefined =>
  links.map((link) => SIZED_SCHEMAS.get(link)).findLast(Boolean);

/** Joi's `truncate()`, anywhere in the chain, makes its `max` cut. */
function truncates(call: Call): boolean {
  for (let link: Node | undefined = lastInChain(call); link && isCall(link); link = receiverOf(link)) {
    const [enabled] = link.arguments;
    if (calleeName(link) === "truncate") return enabled?.type !== "Literal" || enabled.value !== false;
  }
  return false;
}

/** The `max` of a zod, yup or joi chain. A number's `max` bounds no size. */
function meaningOfMax(tree: Tree, call: Call): Meaning | undefined {
  const receiver = receiverOf(call);
  const links = receiver ? linksOf(tree, receiver) : [];
  const unit = unitOfLinks(links);
  if (unit !== "chars") return unit && { unit };
  if (truncates(call)) return { unit, overflow: "silent", keeps: "head" };
  return { unit: /^utf-?8$/.test(stringValue(call.arguments[1]) ?? "") ? "bytes" : unit };
}

/** What a constraint measures, by its own name, by the schema that it is a check of, or by the type that it describes. */
export function unitOfConstrained(tree: Tree, constraint: Call): Unit | undefined {
  const own = SIZED_FIELDS.get(calleeName(constraint));
  if (own) return own;
  let holder = parentOf(constraint);
  if (isCall(holder) && /^(check|pipe(Async)?)$/.test(calleeName(holder))) {
    const before = [receiverOf(holder) ?? [], holder.arguments.slice(0, holder.arguments.indexOf(constraint))].flat();
    return unitOfLinks(before.flatMap((schema) => linksOf(tree, schema)));
  }
  if (tree.language !== "python") return undefined;
  while (holder.type === "LogicalExpression") holder = holder.parent;
  // As a value, `Annotated[list[str], Field(…)]` is indexed by a sequence.
  if (holder.type === "SequenceExpression" && holder.parent.type === "MemberExpression")
    return COLLECTION_HINT.test(tree.textOf(holder.parent)) ? "items" : undefined;
  const typed =
    holder.type === "AssignmentPattern" ? holder.left : holder.type === "VariableDeclarator" ? holder.id : holder;
  const type = "typeAnnotation" in typed ? typed.typeAnnotation?.typeAnnotation : undefined;
  return /^(dict|Mapping)$/i.test(type?.typeName?.name ?? "") ? "items" : unitOfType(type);
}

/** Undefined unless the argument at `index` bounds a size in a schema. */
export function meaningOfSchemaCall(tree: Tree, call: Call, index: number): Meaning | undefined {
  const name = calleeName(call);
  if (call.parent.type === "Decorator" && (name === "Length" || name === "IsByteLength"))
    return index === 1 ? { unit: name === "Length" ? "chars" : "bytes" } : undefined;
  if (index !== 0) return undefined;
  if (call.type === "NewExpression" && SIZED_COLUMNS.has(name)) return { unit: "chars" };
  if (name === "max") return meaningOfMax(tree, call);
  const unit = SCHEMA_CALLS.get(plainName(name));
  return unit && { unit: (/^max(len|length|size)$/i.test(name) ? unitOfConstrained(tree, call) : undefined) ?? unit };
}
