// A module is an object: an import loads from it, and an export stores into it.
import type { NodeOf } from "../syntax/nodes.js";
import { keyName } from "../syntax/shapes.js";
import { run } from "./build.js";
import type { Builder } from "./builder.js";
import { Edge, EXPORTS } from "./edges.js";
import { valueOf } from "./expressions.js";
import { namesIn, typeOfValue } from "./targets.js";

export function importInto(out: Builder, { source, specifiers }: NodeOf<"ImportDeclaration">): void {
  const module = out.module(String(source.value));
  for (const specifier of specifiers) {
    if (!("local" in specifier)) continue;
    const { first } = out.variables.declare(keyName(specifier.local) ?? "", true);
    const name = specifier.type === "ImportSpecifier" ? keyName(specifier.imported) : "default";
    if (specifier.type === "ImportNamespaceSpecifier") out.edge(Edge.copy, module, first, -1);
    else out.edge(Edge.load, module, first, -1, name);
  }
}

/** What CommonJS exports is both the module and its default. */
export function exportWhole(out: Builder, value: number): void {
  out.edge(Edge.copy, value, EXPORTS, -1);
  out.edge(Edge.store, value, EXPORTS, -1, "default");
}

type Export = NodeOf<
  "ExportNamedDeclaration" | "ExportDefaultDeclaration" | "ExportAllDeclaration" | "TSExportAssignment"
>;

export function exportFrom(out: Builder, node: Export): void {
  const offer = (name: string | undefined, value: number): void => out.edge(Edge.store, value, EXPORTS, -1, name);
  if (node.type === "TSExportAssignment") return exportWhole(out, valueOf(out, node.expression));
  if (node.type === "ExportDefaultDeclaration") return offer("default", run(out, node.declaration));
  const source = node.source && out.module(String(node.source.value));
  if (node.type === "ExportAllDeclaration") {
    if (!node.exported) out.edge(Edge.copy, source ?? 0, EXPORTS, -1);
    else if (!out.isPython) offer(keyName(node.exported), source ?? 0);
    return;
  }
  const { declaration, specifiers } = node;
  for (const { local, exported } of out.isPython ? [] : specifiers) {
    const name = keyName(local) ?? "";
    offer(keyName(exported), source ? out.derive(Edge.load, source, -1, name) : out.read(name));
  }
  // A type is no value, and its name would be taken for a global's.
  if (!declaration || (/^TS(Interface|TypeAlias)/.test(declaration.type) && !typeOfValue(declaration))) return;
  run(out, declaration);
  const isVariable = declaration.type === "VariableDeclaration";
  const ids = isVariable ? declaration.declarations.map(({ id }) => id) : "id" in declaration ? [declaration.id] : [];
  for (const name of ids.flatMap(namesIn)) {
    const variable = out.variables.named(name);
    variable.isShared = true;
    offer(name, variable.first);
  }
}
