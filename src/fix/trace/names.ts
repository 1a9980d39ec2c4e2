// Where a name is declared and where it is read, through imports and exports.
import { importedBy, isImported, requiredModule } from "../../sites/numbers/callees.js";
import type { Call, FunctionNode, Node, NodeOf } from "../../syntax/nodes.js";
import { type Binding, writeTo } from "../../syntax/scopes.js";
import { callOf, chainNames, inner, isFunction, keyName, nameOf, outer, propertiesOf } from "../../syntax/shapes.js";
import type { Source } from "../source.js";

/** A node of some file. */
export interface At<Kind extends Node = Node> {
  source: Source;
  node: Kind;
}

export interface Readers {
  reads: At[];
  /** Code outside the project may read it too. */
  isExported: boolean;
}

export const allAt = (source: Source, nodes: readonly Node[]): At[] => nodes.map((node) => ({ source, node }));

export const isModuleExports = (node: Node): boolean => /^(module\.)?exports$/.test(chainNames(node).join("."));

/** The `require()` calls, `import()` calls and namespaces by which a file holds all of another. */
export function wholeImportsOf(importer: Source, file: string): Node[] {
  const { tree, workspace } = importer;
  const isOurs = (specifier: string | undefined): boolean =>
    specifier !== undefined && workspace.resolve(specifier, importer.file) === file;
  const calls = [...tree.dynamicImports, ...(tree.identifiers.get("require") ?? []).flatMap((id) => callOf(id) ?? [])];
  const namespaces = importer.links.flatMap((statement): Node[] => {
    if (statement.type === "TSImportEqualsDeclaration")
      return isOurs(requiredModule(statement.moduleReference)) ? [statement.id] : [];
    return statement.type === "ImportDeclaration" && isOurs(String(statement.source.value))
      ? statement.specifiers.flatMap((one) => (one.type === "ImportNamespaceSpecifier" ? one.local : []))
      : [];
  });
  return [
    ...calls.filter((call) => isOurs(requiredModule(call))),
    ...namespaces.flatMap((id) => tree.bindingOf(id)?.references ?? []),
  ];
}

/** Whatever is read under this key in a file, from any object. */
export function readsOfKey(source: Source, key: string): At[] {
  const { tree } = source;
  const taken = tree.properties.flatMap((property) => {
    if (property.type !== "Property" || property.parent.type !== "ObjectPattern") return [];
    const target = property.value.type === "AssignmentPattern" ? property.value.left : property.value;
    return keyName(property.key, property.computed) === key ? (tree.bindingOf(target)?.references ?? []) : [];
  });
  const reads = [...(tree.members.get(key) ?? []), ...taken].filter((read) => !writeTo(read));
  return allAt(source, reads);
}

function readsInImporter(importer: Source, origin: Source, name: string, seen: Set<unknown>): At[] {
  const { tree, workspace } = importer;
  const whole = wholeImportsOf(importer, origin.file);
  const byKey = (): At[] => readsOfKey(importer, name);
  const named = importer.links.flatMap((statement): At[] => {
    const from = "source" in statement && statement.source?.type === "Literal" ? statement.source.value : undefined;
    if (typeof from !== "string" || workspace.resolve(from, importer.file) !== origin.file) return [];
    if (statement.type === "ExportAllDeclaration") {
      const namespace = statement.exported && keyName(statement.exported);
      if (!namespace) return readsOfExport(importer, name, seen);
      const holders = new Set(readsOfExport(importer, namespace, seen).map(({ source }) => source));
      return [...holders].flatMap((holder) => readsOfKey(holder, name));
    }
    return ("specifiers" in statement ? statement.specifiers : []).flatMap((one): At[] => {
      if (one.type === "ExportSpecifier")
        return keyName(one.local) === name ? readsOfExport(importer, keyName(one.exported) ?? "", seen) : [];
      const [imported] = importedBy(one)?.path ?? [];
      const binding = imported === name && "local" in one ? tree.bindingOf(one.local) : undefined;
      if (binding) return readersOf(importer, binding, seen).reads;
      return imported === "default" && !origin.hasModuleSyntax ? byKey() : [];
    });
  });
  const isItself = name === "default" && !origin.hasModuleSyntax;
  return [...named, ...(isItself ? allAt(importer, whole) : whole.length > 0 ? byKey() : [])];
}

/** The expressions in the project's own code that stand for an export. */
export function readsOfExport(origin: Source, name: string, seen = new Set<unknown>()): At[] {
  const { workspace } = origin;
  const key = `${name}:${origin.file}`;
  if (seen.has(key)) return [];
  seen.add(key);
  const own = (origin.tree.members.get(name) ?? []).filter((read) => isModuleExports(read.object) && !writeTo(read));
  const imported = workspace.modules.importersOf(origin.file).flatMap((file) => {
    const text = workspace.textOf(file);
    const mayRead = name === "default" || text.includes(name) || /(ex|im)port \*/.test(text);
    return mayRead && workspace.survey.files.has(file)
      ? readsInImporter(workspace.sourceOf(file), origin, name, seen)
      : [];
  });
  return [...allAt(origin, own), ...imported];
}

/** The name under which this expression is exported, in either module style. */
export function exportOf(value: Node): string | undefined {
  const { parent } = outer(value);
  if (parent.type === "ExportSpecifier") return keyName(parent.exported);
  if (parent.type === "ExportDefaultDeclaration" || parent.type === "TSExportAssignment") return "default";
  const write = parent.type === "Property" ? parent.parent.parent : parent;
  if (write.type !== "AssignmentExpression") return undefined;
  const { left } = write;
  if (isModuleExports(left)) return parent.type === "Property" ? keyName(parent.key, parent.computed) : "default";
  const isMember = write === parent && left.type === "MemberExpression" && isModuleExports(left.object);
  return isMember ? keyName(left.property, left.computed) : undefined;
}

export function readersOf(source: Source, binding: Binding, seen = new Set<unknown>()): Readers {
  const mentions = binding.references.filter(
    (mention) => !writeTo(mention) && !mention.parent.type.startsWith("Import"),
  );
  const names = [source.language.exportedName(source, binding), ...mentions.map(exportOf)].filter(
    (name) => name !== undefined,
  );
  const own = mentions.filter((mention) => exportOf(mention) === undefined);
  return {
    reads: [...allAt(source, own), ...names.flatMap((name) => readsOfExport(source, name, seen))],
    isExported: names.length > 0,
  };
}

/** What a module gives under a name: a declared name, or an expression. */
function exported(source: Source, name: string, seen: Set<Source>): At | undefined {
  if (seen.has(source)) return undefined;
  seen.add(source);
  const { tree } = source;
  const declared = tree.identifiers.get(name)?.find((id) => {
    const binding = tree.bindingOf(id);
    return binding?.id === id && source.language.exportedName(source, binding) === name;
  });
  if (declared) return { source, node: declared };
  for (const statement of tree.statements) {
    const from = "source" in statement && statement.source?.type === "Literal" ? statement.source.value : undefined;
    const written = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    const given = written?.type === "AssignmentExpression" ? inner(written.right) : undefined;
    const candidates = [
      ...(statement.type === "ExportNamedDeclaration" ? statement.specifiers.map(({ local }) => local) : []),
      ...(statement.type === "ExportDefaultDeclaration" ? [statement.declaration] : []),
      ...(given ? [given, ...propertiesOf(given).values()] : []),
    ];
    const node = candidates.find((candidate) => exportOf(candidate) === name);
    if (typeof from !== "string") {
      if (node) return { source, node };
    } else if (node ?? (statement.type === "ExportAllDeclaration" && !statement.exported)) {
      const found = exportedFrom(source, from, node ? (keyName(node) ?? "") : name, seen);
      if (found) return found;
    }
  }
  return undefined;
}

function exportedFrom(importer: Source, specifier: string, name: string, seen: Set<Source>): At | undefined {
  const { workspace } = importer;
  const file = workspace.resolve(specifier, importer.file);
  return file !== undefined && workspace.survey.files.has(file)
    ? exported(workspace.sourceOf(file), name, seen)
    : undefined;
}

/** The expression itself, or what stands behind it in the file of the project that it is imported from. */
export function behindImports({ source, node }: At, seen = new Set<Source>()): At {
  const isMade = inner(node).type === "NewExpression";
  const definition = isMade ? undefined : source.definitions.of(node);
  if (!isImported(definition) || definition.path.length > 1) return { source, node: inner(node) };
  const found = exportedFrom(source, definition.specifier, definition.path[0] ?? "default", seen);
  return found ? behindImports(found, seen) : { source, node: inner(node) };
}

/** The project's own function that a call runs. */
export function routineOf(caller: Source, call: Call): At<FunctionNode> | undefined {
  const callee = inner(call.callee);
  let { source, node } = behindImports({ source: caller, node: callee });
  let definition = source.definitions.of(node);
  if (isImported(definition) && callee.type === "MemberExpression") {
    // A method of an imported object, or of an instance of an imported class.
    const [owner = "default", member, deeper] = definition.path;
    const found = deeper === undefined ? exportedFrom(source, definition.specifier, owner, new Set()) : undefined;
    if (!found) return undefined;
    ({ source, node } = behindImports(found));
    definition = source.definitions.member(source.definitions.of(node), member);
  }
  const routine = source.definitions.invoked(definition);
  return routine && !isImported(routine) && isFunction(routine) ? { source, node: routine } : undefined;
}

/** The object that gathers the keyword arguments of a call, in a language that has them. */
export const isKeywords = (node: Node | undefined): node is NodeOf<"ObjectExpression"> =>
  node?.type === "ObjectExpression" && node.keywords === true;

export const declaredBy = (parameter: Node): Node =>
  parameter.type === "AssignmentPattern" ? parameter.left : parameter;

/** What a call gives for each parameter of its function, by position or by name. */
export function argumentsOf(call: Call, { params }: FunctionNode): (Node | undefined)[] {
  const keywords = call.arguments.find(isKeywords);
  const named = (parameter: Node): Node | undefined =>
    keywords && propertiesOf(keywords).get(nameOf(declaredBy(parameter)) ?? "");
  return params.map(
    (parameter, at) => named(parameter) ?? (call.arguments[at] === keywords ? undefined : call.arguments[at]),
  );
}

/** Every call of a function, where it is private to its file and is only ever called. */
export function privateCalls(source: Source, routine: FunctionNode): Call[] | undefined {
  const holder = routine.type === "FunctionDeclaration" ? routine : routine.parent;
  const id = holder.type === "FunctionDeclaration" || holder.type === "VariableDeclarator" ? holder.id : undefined;
  const binding = id ? source.tree.bindingOf(id) : undefined;
  if (!binding || source.language.exportedName(source, binding) !== undefined) return undefined;
  const calls = binding.references.flatMap((reference) => callOf(reference) ?? []);
  return calls.length === binding.references.length ? calls : undefined;
}
