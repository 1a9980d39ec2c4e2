// What a value is, by its annotation or by what made it. Python slices text, bytes and lists alike.
import { formsOf } from "../../sites/matchers/subjects.js";
import { classMember } from "../../syntax/aliases.js";
import type { Node } from "../../syntax/nodes.js";
import { child, childrenAs, type Syntax } from "../../syntax/python/concrete.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  chainNames,
  inner,
  isCall,
  isClass,
  methodCallOn,
  nameOf,
  rangeOf,
  receiverOf,
  stringValue,
} from "../../syntax/shapes.js";
import { isImported } from "../../sites/numbers/callees.js";
import type { Content, KnownType } from "../language.js";
import type { Source } from "../source.js";
import { writesOf } from "../trace/backward.js";
import { type At, behindImports, routineOf } from "../trace/names.js";
import { around, spanOf, textOf, writtenAs } from "./written.js";

/** `texts` is a list of text. `same` is what a variable was before, as in `text = text[:80]`. */
type Found = Content | "texts" | "same" | undefined;

const HINTS: readonly (readonly [RegExp, Found])[] = [
  [/^(str|LiteralString|Text)$/, "text"],
  [/^(bytes|bytearray|memoryview)$/, "bytes"],
  [/^(list|tuple|(Mutable)?Sequence)$/i, "list"],
  [/^(QuerySet|Query)$/, "other"],
];

/** By the name that is written. */
const RESULTS: typeof HINTS = [
  [/^(str|repr|dumps|decode|(read_)?text|format|format_exc|dedent|isoformat|hexdigest)$/, "text"],
  [/^(bytes|bytearray|encode|read_bytes|recv|digest|b64decode)$/, "bytes"],
  [/^(list|tuple|sorted|readlines|findall|fetchall|most_common)$/, "list"],
];

/** A slice of a query is a `LIMIT`. To take its size would load every row. */
const QUERY =
  /^(objects|order_by|filter_by|select_related|prefetch_related|annotate|values_list|get_queryset|queryset|qs)$/;

const lookUp = (table: typeof HINTS, name: string): Found => table.find(([pattern]) => pattern.test(name))?.[1];

function agreed(contents: readonly Found[]): Found {
  const [first, ...others] = new Set(contents.filter((content) => content !== "same"));
  if (contents.includes(undefined)) return undefined;
  return others.length === 0
    ? first
    : [first, ...others].every((one) => one === "list" || one === "texts")
      ? "list"
      : "mixed";
}

function ofHint(source: Source, hint: Syntax | undefined): Found {
  if (!hint) return undefined;
  const isValue = (part: Syntax): boolean => !/^(None|\|)$/.test(textOf(source, part));
  const among = (hints: readonly Syntax[]): Found => agreed(hints.filter(isValue).map((part) => ofHint(source, part)));
  if (/^(type|union_type|binary_operator)$/.test(hint.type)) return among(hint.children);
  const name = /^["']?(?:\w+\.)*(\w+)(?:["']?$|\[)/.exec(textOf(source, hint))?.[1] ?? "";
  const values = hint.type === "generic_type" ? (hint.children[1]?.children ?? []) : childrenAs(hint, "subscript");
  if (/^(Optional|Union)$/.test(name)) return among(values);
  const [own, inside] = [
    lookUp(HINTS, name),
    values.length === 1 || name === "Annotated" ? ofHint(source, values[0]) : undefined,
  ];
  if (/^(Annotated|Final|ClassVar|Mapped)$/.test(name)) return inside;
  return own === "list" && inside === "text" ? "texts" : own;
}

/** The annotation of the parameter, the variable or the field that this name declares. */
function ofDeclared({ source, node }: At): Found {
  const [, holder] = writtenAs(source, node) ?? [];
  return ofHint(source, child(holder, "type"));
}

/** The class that a value is of, in whichever file. */
function classOf({ source, node }: At): At | undefined {
  const definition = source.definitions.of(node);
  if (!isImported(definition)) return definition && { source, node: definition };
  const [local] = source.tree.identifiers.get(definition.path.at(-1) ?? "") ?? [];
  const found = local && behindImports({ source, node: local });
  const owner = found && found.source !== source ? found.source.definitions.of(found.node) : undefined;
  return found && owner && !isImported(owner) ? { source: found.source, node: owner } : undefined;
}

function contentAt({ source, node: wrapped }: At, seen: Set<Node>): Found {
  const node = inner(wrapped);
  if (seen.has(node)) return undefined;
  const of = (part: Node): Found => contentAt({ source, node: part }, new Set(seen).add(node));
  const [written] = writtenAs(source, node) ?? [];
  if (written?.type.endsWith("string")) return /^r?b/i.test(textOf(source, written)) ? "bytes" : "text";
  if (node.type === "TemplateLiteral" || stringValue(node) !== undefined) return "text";
  if (/^(list|tuple|list_comprehension)$/.test(written?.type ?? "")) return "list";
  if (node.type === "ConditionalExpression") return agreed([node.consequent, node.alternate].map(of));
  if (node.type === "LogicalExpression" && node.operator !== "&&")
    return of(node.left) ?? (stringValue(node.right) === undefined ? undefined : "text");
  if (node.type === "BinaryExpression" && node.operator === "+") return of(node.left) ?? of(node.right);

  if (isCall(node)) {
    const receiver = receiverOf(node);
    const routine = routineOf(source, node);
    const definition =
      routine &&
      around(routine.source.parsed, rangeOf(routine.node.body)).find(({ type }) => type === "function_definition");
    if (routine) return ofHint(routine.source, child(definition, "return_type"));
    const name = /\w*$/.exec(textOf(source, child(written, "function")))?.[0] ?? "";
    if (receiver && /^(r?split|splitlines)$/.test(name)) return of(receiver) === "bytes" ? "list" : "texts";
    const isSameKind = written?.type === "subscript" || /^([lr]?strip|replace|sub|lower|upper)$/.test(name);
    return isSameKind && receiver ? of(receiver) : lookUp(RESULTS, name);
  }
  const itemOf = (list: Node | undefined): Found => (list && of(list) === "texts" ? "text" : undefined);
  if (node.type === "MemberExpression") {
    if (written?.type === "subscript") return itemOf(node.object);
    const owner = classOf({ source, node: node.object });
    const field = owner && isClass(owner.node) ? classMember(owner.node, nameOf(node) ?? "") : undefined;
    const annotated = writesOf({ source, node }).flatMap((write) =>
      write.type === "AssignmentExpression" ? write.left : [],
    );
    const declared = [
      ...(owner && field ? [{ source: owner.source, node: field.key }] : []),
      ...annotated.map((left) => ({ source, node: left })),
    ];
    return declared.map(ofDeclared).find(Boolean) ?? (nameOf(node) === "text" ? "text" : undefined);
  }
  const binding = source.tree.bindingOf(node);
  const declared = binding && ofDeclared({ source, node: binding.id });
  const loop = binding && writtenAs(source, binding.id)?.[1];
  const items = /^for_(statement|in_clause)$/.test(loop?.type ?? "") ? child(loop, "right") : undefined;
  if (items && !binding?.references.some(writeTo)) return itemOf(source.nodeAt(spanOf(items)));
  if (declared || binding?.declaration.type !== "VariableDeclarator" || binding.declaration.id !== binding.id)
    return declared;
  if (seen.has(binding.id)) return "same";
  seen.add(binding.id);
  const writes = [binding.declaration, ...binding.references.flatMap((mention) => writeTo(mention) ?? [])];
  const values = writes.flatMap((write) =>
    write.type === "AssignmentExpression" ? write.right : "init" in write ? (write.init ?? []) : write,
  );
  return agreed(values.map(of));
}

export function typeOf(source: Source, node: Node): KnownType | undefined {
  const cut = methodCallOn(node);
  const isDecoded = cut && /^\s*\.decode\(/.test(source.text.slice(cut.end));
  const isQuery = (): boolean =>
    formsOf(source.tree, node)
      .flatMap(chainNames)
      .some((name) => QUERY.test(name));
  // What pandas slices through these has no size, and is no frame until it is sliced.
  if (node.type === "MemberExpression" && /\.(i?loc|str)$/.test(source.textOf(node))) return { content: "other" };
  const content = isDecoded ? "bytes" : (contentAt({ source, node }, new Set()) ?? (isQuery() ? "other" : undefined));
  return content && content !== "same" ? { content: content === "texts" ? "list" : content } : undefined;
}
