// Type hints, as the TypeScript types that the detector reads.
import { mayHoldAmounts } from "../../../knowledge/vocabulary.js";
import { wordSet } from "../../../model/words.js";
import type { Node, Typed, TypeNode } from "../../nodes.js";
import { child, childrenAs, spanning, type Syntax } from "../concrete.js";
import { lower } from "./expressions.js";
import { logical, opaque } from "./nodes.js";
import type { Scope } from "./scope.js";

const KNOWN_TYPES: readonly (readonly [RegExp, TypeNode])[] = [
  [/^(int|float)$|[a-z](Int|Float)$/, { type: "TSNumberKeyword" }],
  [/^(str|AnyStr|Text|LiteralString)$/, { type: "TSStringKeyword" }],
  [/^bool$/, { type: "TSBooleanKeyword" }],
  [/^(bytes|bytearray|memoryview)$/, { type: "TSTypeReference", typeName: { name: "Uint8Array" } }],
  [/^(list|tuple|(frozen)?set|deque|(Mutable)?Sequence|Iterable|Iterator|Collection)$/i, { type: "TSArrayType" }],
  [/^(Any|object|Literal|Final|ClassVar|T|)$/, { type: "TSAnyKeyword" }],
];

/** These stand for their first argument. */
const QUALIFIERS = wordSet("Optional Annotated Final ClassVar Required NotRequired InitVar Mapped");

function nameAndArguments(hint: Syntax, scope: Scope): [name: string, values: Syntax[]] {
  const [head = hint, list] = hint.type === "generic_type" || hint.type === "subscript" ? hint.children : [];
  const values = list?.type === "type_parameter" ? list.children : childrenAs(hint, "subscript");
  return [/^["']?(?:\w+\.)*(\w+)["']?$/.exec(scope.textOf(head))?.[1] ?? "", values];
}

/** The types that a hint allows, besides `None`. */
function alternativesOf(hint: Syntax, scope: Scope): TypeNode[] {
  const among = (hints: readonly Syntax[]): TypeNode[] => hints.flatMap((part) => alternativesOf(part, scope));
  if (hint.type === "none" || hint.type === "|") return [];
  if (/^(type|union_type|binary_operator)$/.test(hint.type)) return among(hint.children);
  const [name, values] = nameAndArguments(hint, scope);
  if (name === "Union") return among(values);
  if (QUALIFIERS.has(name) && values[0]) return alternativesOf(values[0], scope);
  const module = /^["']?(\w+)\./.exec(scope.textOf(hint))?.[1];
  const typeName = module === undefined ? { name } : { name, left: { name: module } };
  const type = KNOWN_TYPES.find(([pattern]) => pattern.test(name))?.[1] ?? { type: "TSTypeReference", typeName };
  return [values.length > 0 ? { ...type, typeArguments: { params: among(values) } } : type];
}

/** The type of a parameter, an assignment or an alias, as a field for its node. */
export function typeOf(annotated: Syntax, scope: Scope, field: "type" | "right" | "return_type" = "type"): Typed {
  const hint = child(annotated, field);
  const types = hint ? alternativesOf(hint, scope) : [];
  const [first, second] = types;
  return first ? { typeAnnotation: { typeAnnotation: second ? { type: "TSUnionType", types } : first } } : {};
}

/** The calls in a hint, and the classes of settings that it names. */
function describersIn(hint: Syntax, scope: Scope): Syntax[] {
  if (hint.type === "identifier" || hint.type === "attribute") return mayHoldAmounts(scope.textOf(hint)) ? [hint] : [];
  return hint.type === "call" ? [hint] : hint.children.flatMap((part) => describersIn(part, scope));
}

/** Whether a part of a hint describes the items of a collection, as in `list[Annotated[str, Field(…)]]`. */
function isOfItems(part: Syntax, hint: Syntax, scope: Scope): boolean {
  const inner = hint.children.find(({ start, end }) => start <= part.start && part.end <= end);
  if (hint === part || !inner) return false;
  const [name, values] = nameAndArguments(hint, scope);
  return (values.length > 0 && name !== "Union" && !QUALIFIERS.has(name)) || isOfItems(part, inner, scope);
}

/**
 * A hint such as `Annotated[str, Field(max_length=80)]` describes a value just as `= Field(…)` does,
 * and a value that is declared an `AgentConfig` holds that class's defaults.
 */
export function withConstraints(hint: Syntax | undefined, value: Node | null, scope: Scope): Node | null {
  if (!hint) return value;
  return describersIn(hint, scope).reduceRight((rest: Node | null, describer) => {
    const lowered = lower(describer, scope);
    const isApart = describer.type === "call" && isOfItems(describer, hint, scope);
    const constraint = isApart ? opaque(describer, [lowered]) : lowered;
    return rest ? logical(spanning(describer, rest), constraint, "??", rest) : constraint;
  }, value);
}
