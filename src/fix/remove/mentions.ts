// Everything that reads a constant, in its file and in those that import it.
import { isImported } from "../../sites/numbers/callees.js";
import { descendants } from "../../syntax/children.js";
import type { Node, NodeOf } from "../../syntax/nodes.js";
import { type Binding, fixedValue, writeTo } from "../../syntax/scopes.js";
import {
  callOf,
  chainNames,
  isCall,
  isLoop,
  keyName,
  memberOn,
  nameOf,
  outer,
  startOf,
  stringValue,
} from "../../syntax/shapes.js";
import { leaveAlone } from "../reasons.js";
import { type Source, wordPattern } from "../source.js";
import type { Workspace } from "../workspace.js";
import { isModuleExports } from "../trace/names.js";
import type { Removal } from "./removal.js";

type Visit = (source: Source, mention: Node) => void;

/** How to walk the mentions of a name. */
interface Walk {
  removal: Removal;
  visit: Visit;
  /** Whether the imports and exports that carry the name are deleted on the way. */
  deletes: boolean;
}

/** Whether an import of `specifier` gets the names of `origin`, at once or through `export *`. */
function leadsTo(workspace: Workspace, from: Source, specifier: string, origin: string, seen: string[] = []): boolean {
  const file = workspace.resolve(specifier, from.file);
  if (file === undefined || file === origin || seen.includes(file)) return file === origin;
  if (!workspace.survey.textOf(file)?.includes("export *")) return false;
  const barrel = workspace.sourceOf(file);
  return barrel.tree.statements.some(
    (statement) =>
      statement.type === "ExportAllDeclaration" &&
      leadsTo(workspace, barrel, String(statement.source.value), origin, [...seen, file]),
  );
}

/** Whether a spelling that no import explains may still be a read: of a global, or of a module that is held whole. */
function mayBeReading(source: Source, node: Node, name: string, origin: Source): boolean {
  const isGlobal = source.tree.identifiers
    .get(name)
    ?.some((id) => !source.tree.bindingOf(id) && id.parent.type !== "ExportSpecifier");
  if (isGlobal ?? source.language.hiddenMentionsOf(source, name).length > 0) return true;
  if (node.type === "Program" || stringValue(node) === name) return true;
  const isElsewhere = (specifier: string): boolean => {
    const file = source.workspace.resolve(specifier, source.file);
    return file !== undefined && file !== origin.file && source.workspace.survey.files.has(file);
  };
  // An import that leads nowhere may go through an alias, or through what the file is built to.
  const from = "source" in node.parent && /^(Im|Ex)portSpecifier$/.test(node.type) ? node.parent.source : undefined;
  if (from?.type === "Literal") return !isElsewhere(String(from.value));
  const isTaken = node.type === "Property" && node.parent.type === "ObjectPattern";
  if (node.type !== "MemberExpression" && !isTaken) return false;
  const owner = source.definitions.of(node.type === "MemberExpression" ? node.object : node.value);
  return isImported(owner) ? !isElsewhere(owner.specifier) : owner === undefined;
}

/** In a method of `module.exports`, so does `this`. */
const holdsExports = (object: Node): boolean => object.type === "ThisExpression" || isModuleExports(object);

function walkExport(walk: Walk, origin: Source, name: string): void {
  const { workspace, change } = walk.removal;
  if (name === "default") leaveAlone("needed");
  origin.language.requireKnownReaders(origin, name);
  for (const file of workspace.survey.notCheckedOut) leaveAlone("exported", workspace.placeOf(file));
  for (const file of workspace.foreignCode(origin.language)) {
    const offset = workspace.textOf(file).search(wordPattern(name));
    if (offset >= 0) leaveAlone("exported", workspace.placeOf(file, offset));
  }
  for (const source of workspace.sourcesSpelling(origin, name)) {
    const isOurs = (specifier: string): boolean => leadsTo(workspace, source, specifier, origin.file);
    const isImportOfIt = (node: Node): boolean => {
      const definition = source.definitions.of(node);
      return isImported(definition) && definition.path.at(-1) === name && isOurs(definition.specifier);
    };
    const places = source.spellingsOf(name).map((offset) => source.nodeAt([offset, offset + name.length]));
    for (const node of new Set(places.map((place) => (place.type === "Identifier" ? place.parent : place)))) {
      const local = node.type === "ImportSpecifier" ? node.local : node.type === "Property" ? node.value : undefined;
      const binding = local && source.tree.bindingOf(local);
      const from = node.type === "ExportSpecifier" && "source" in node.parent ? node.parent.source : undefined;
      const isImport = binding !== undefined && binding.id === local && isImportOfIt(local);
      const isPassedOn = from && "value" in from && isOurs(String(from.value));
      const isRead = node.type === "MemberExpression" && nameOf(node) === name && isImportOfIt(node);
      if (!isImport && !isPassedOn && !isRead) {
        const isOwnRead = node.type === "MemberExpression" && !writeTo(node) && holdsExports(node.object);
        if (source === origin ? isOwnRead : mayBeReading(source, node, name, origin))
          leaveAlone("exported", { source, node });
        continue;
      }
      // A test that reads the constant would break.
      if (walk.deletes && !workspace.survey.files.has(source.file)) leaveAlone("needed", source.placeOf(startOf(node)));
      if (!workspace.survey.files.has(source.file)) continue;
      if (isRead) walk.removal.plan(source, node, () => walk.visit(source, node));
      else if (binding) walkBinding(walk, source, binding);
      else if (node.type === "ExportSpecifier") walkExport(walk, source, keyName(node.exported) ?? "default");
      if (walk.deletes && isPassedOn) source.language.deleteDeclared(change, source, node);
      // The sweep takes an import once its last mention is gone.
      if (walk.deletes && binding?.references.length === 0) source.language.deleteDeclared(change, source, node);
      if (walk.deletes && node.type === "ImportSpecifier") change.deadImports.add(node);
    }
  }
}

function walkBinding(walk: Walk, source: Source, binding: Binding): void {
  const { name, references, declaration } = binding;
  const { removal, deletes } = walk;
  for (const mention of references) {
    const { parent } = mention;
    const object = parent.type === "Property" ? parent.parent : parent;
    const isExportedObject = object.parent.type === "AssignmentExpression" && isModuleExports(object.parent.left);
    if (parent.type === "ExportSpecifier") {
      if ("source" in parent.parent && parent.parent.source) continue;
      walkExport(walk, source, keyName(parent.exported) ?? "default");
      if (deletes) source.language.deleteDeclared(removal.change, source, parent);
    } else if (parent.type === "Property" && object.type === "ObjectExpression" && isExportedObject) {
      walkExport(walk, source, keyName(parent.key) ?? "default");
      if (deletes) source.language.deleteItem(removal.change, source, parent, object.properties);
    } else removal.plan(source, mention, () => walk.visit(source, mention));
  }
  const isExported = source.language.exportedName(source, binding) !== undefined;
  const isGlobal = source.isPlainScript && declaration.parent.parent.type === "Program";
  if (isExported || isGlobal) walkExport(walk, source, name);
  const isAtTop =
    source.tree.language === "python" ||
    declaration.parent.type === "Program" ||
    declaration.parent.parent.type === "Program" ||
    isExported;
  for (const offset of isAtTop && deletes ? source.language.hiddenMentionsOf(source, name) : []) {
    removal.planLate(source, source.nodeAt([offset, offset + 1]), () => leaveAlone("needed", source.placeOf(offset)));
  }
}

/** Visits what reads a variable that never changes, and deletes it. False for any other declarator. */
export function followVariable(
  removal: Removal,
  source: Source,
  declarator: NodeOf<"VariableDeclarator">,
  visit: Visit,
): boolean {
  const binding = source.tree.bindingOf(declarator.id);
  if (!binding || !fixedValue(binding) || isLoop(declarator.parent.parent)) return false;
  walkBinding({ removal, visit, deletes: true }, source, binding);
  removal.planLate(source, declarator.id, () => source.language.deleteDeclared(removal.change, source, declarator));
  return true;
}

/** The variable or the enum that a member belongs to, unless a declared type may require that member. */
function tableOf(source: Source, member: Node): Binding | undefined {
  let table = member.parent;
  if (member.type === "TSEnumMember") return source.tree.bindingOf((table.parent as NodeOf<"TSEnumDeclaration">).id);
  if (/^ as const$/.test(source.textOf(outer(table)).slice(source.textOf(table).length))) table = outer(table);
  if (isCall(table.parent) && chainNames(table.parent).join(".") === "Object.freeze") table = table.parent;
  const { parent } = table;
  const isPlain = parent.type === "VariableDeclarator" && parent.id.type === "Identifier" && !parent.id.typeAnnotation;
  return isPlain ? source.tree.bindingOf(parent.id) : undefined;
}

/** The same for one member of a table of constants or of an enum, which must be read only by its name. */
export function followMember(removal: Removal, source: Source, member: Node, name: string, visit: Visit): boolean {
  const binding = tableOf(source, member);
  const siblings =
    "properties" in member.parent
      ? member.parent.properties
      : (member.parent as unknown as { members: Node[] }).members;
  if (!binding || siblings.some((sibling) => sibling.type === "TSEnumMember" && !sibling.initializer)) return false;
  const visitTable: Visit = (inside, table) => {
    const read = memberOn(table);
    if (!read || nameOf(read) === undefined || writeTo(read) || callOf(read)) leaveAlone("needed");
    if (nameOf(read) === name) visit(inside, read);
  };
  walkBinding({ removal, visit: visitTable, deletes: false }, source, binding);
  const reads = [`.${name}`, `["${name}"]`, `['${name}']`].map((key) => binding.name + key);
  for (const other of removal.workspace.sourcesSpelling(source, name)) {
    const read = removal.workspace.survey.files.has(other.file)
      ? undefined
      : reads.find((one) => other.text.includes(one));
    if (read) leaveAlone("needed", other.placeOf(other.text.indexOf(read)));
  }
  removal.planLate(source, member, () => source.language.deleteItem(removal.change, source, member, siblings));
  return true;
}

/** The same for a field of a class that nothing writes to, and that no other file could read. */
export function followField(
  removal: Removal,
  source: Source,
  field: NodeOf<"PropertyDefinition">,
  visit: Visit,
): boolean {
  const name = keyName(field.key, field.computed);
  if (name === undefined || !source.language.isPlainField(source, field)) return false;
  const { workspace } = removal;
  const isPrivate = field.accessibility === "private" || field.key.type === "PrivateIdentifier";
  const reads = source.tree.members.get(name) ?? [];
  const owner = field.parent.parent;
  const isOwn = (read: NodeOf<"MemberExpression">): boolean =>
    source.definitions.of(read.object) === owner && !writeTo(read);
  const isKnownOutside =
    !isPrivate &&
    (workspace.filesSpelling(source, name).length > 1 ||
      workspace.foreignCode(source.language).some((file) => wordPattern(name).test(workspace.textOf(file))));
  const isReadByKey = descendants(source.tree.statements).some(
    (node) =>
      node.type === "MemberExpression" && nameOf(node) === undefined && source.definitions.of(node.object) === owner,
  );
  if (isKnownOutside || isReadByKey || !reads.every(isOwn) || source.spellingsOf(name).length > reads.length + 1)
    return false;
  for (const read of reads) removal.plan(source, read, () => visit(source, read));
  removal.planLate(source, field, () => source.language.deleteStatement(removal.change, source, field));
  return true;
}
