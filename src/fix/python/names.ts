// Who can read a name. Python exports all that a module binds, and reads names from strings as well.
import path from "node:path";
import { functionName } from "../../sites/keys.js";
import type { Node, NodeOf } from "../../syntax/nodes.js";
import { child, childrenOfType } from "../../syntax/python/concrete.js";
import type { Binding } from "../../syntax/scopes.js";
import { closest, isClass, isFunction, keyName, rangeOf } from "../../syntax/shapes.js";
import type { Doubt, Load } from "../language.js";
import { leaveAlone } from "../reasons.js";
import { type Source, wordPattern } from "../source.js";
import type { At } from "../trace/names.js";
import { around, isImport, textOf } from "./written.js";

const LOAD = /(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]*(\([^)]*\)|(?:\\\r?\n|[^\n#;])+)/gm;

/** These leave a function to be called by its name, or by something that reports its error. */
const PLAIN_DECORATOR =
  /^(static|class|abstract)method$|property$|^(setter|override|final|wraps|(lru_)?cache|(function_)?tool|call_tool|command)$/;
/** These compile a function, or run it from its text. */
const SENDS_AWAY = /^(n?jit|script|component|virtualenv|external_python|kubernetes|docker)$/;

/** `a.b` gives `a/b`, and `..a` gives `../a`. */
export function specifierOf(module: string): string {
  const [, dots = "", name = ""] = /^(\.*)(.*)$/.exec(module) ?? [];
  return [...(dots === "." ? ["."] : Array.from(dots.slice(1), () => "..")), ...name.split(".").filter(Boolean)].join(
    "/",
  );
}

/** The imports in a text, with the names that each takes. */
function importsIn(text: string): { from: string | undefined; names: string[] }[] {
  return [...text.matchAll(LOAD)].map(([, from, names = ""]) => ({
    from: from && specifierOf(from),
    names: names.replace(/#.*|\bas\s+\w+/g, "").match(/[\w.]+|\*/g) ?? [],
  }));
}

export function loadsIn(text: string): Load[] {
  return importsIn(text)
    .flatMap(({ from, names }) => (from ? [from, ...names.map((name) => `${from}/${name}`)] : names.map(specifierOf)))
    .map((specifier) => ({ specifier, isEager: true }));
}

/** The files that take this name, or `*`, from a module. */
function takersOf({ workspace }: Source, file: string, name: string): string[] {
  return workspace.modules
    .importersOf(file)
    .filter((importer) =>
      importsIn(workspace.textOf(importer)).some(
        ({ from, names }) => from && names.includes(name) && workspace.resolve(from, importer) === file,
      ),
    );
}

const isPackage = (file: string): boolean => path.basename(file) === "__init__.py";

/** Whether another file imports the name from this one, reads it as an attribute, or patches it. */
function isTaken(source: Source, name: string): boolean {
  const { workspace, file } = source;
  const importers = workspace.modules.importersOf(file);
  const module = path.basename(file, path.extname(file));
  const isRead = (other: string): boolean =>
    workspace.textOf(other).includes(`${module}.${name}`) ||
    (importers.includes(other) &&
      [`.${name}`, `"${name}"`, `'${name}'`].some((read) => workspace.textOf(other).includes(read)));
  return (
    [name, "*"].some((taken) => takersOf(source, file, taken).length > 0) ||
    workspace.filesSpelling(source, name).some((other) => other !== file && isRead(other))
  );
}

export function exportedName(source: Source, { id, name, declaration, isParameter }: Binding): string | undefined {
  const isLoopVariable = "kind" in declaration.parent && declaration.parent.kind === "let";
  if (isParameter || isLoopVariable || closest(declaration, (above) => isFunction(above) || isClass(above)))
    return undefined;
  const isPublic = !name.startsWith("_") && (!id.parent.type.startsWith("Import") || isPackage(source.file));
  const isRegistered = (declaration.decorators?.length ?? 0) > 0;
  return isPublic || isRegistered || isTaken(source, name) ? name : undefined;
}

export function hiddenMentionsOf(source: Source, name: string): number[] {
  const known = source.tree.identifiers.get(name) ?? [];
  return source.spellingsOf(name).filter((offset) => {
    const [node, ...holders] = around(source.parsed, [offset, offset + name.length]);
    if (node.type === "string_content") {
      const isLookedUp = textOf(source, node) === name || /\b(globals|locals|vars)\(\)/.test(source.text);
      // A doctest runs, and `__all__` may be split from one string.
      const isRun = textOf(source, node).includes(">>>") || textOf(source, holders.at(-2)).startsWith("__all__");
      return isLookedUp || isRun || holders.some(({ type }) => type === "type");
    }
    const isLabel = node.field === "attribute" || (node.field === "name" && holders[0]?.type === "keyword_argument");
    const isImported = holders.some(isImport);
    const isPath = holders.some(({ field }) => field === "module_name");
    return (
      !isLabel &&
      !isPath &&
      !known.some(({ start, end }) => start <= offset && offset < end && (end - start === name.length || isImported))
    );
  });
}

export const sharesNames = (source: Source): boolean =>
  source.links.some(({ type }) => type === "ExportAllDeclaration") || takersOf(source, source.file, "*").length > 0;

/** The last name of each decorator of a function or a class. */
function decoratorsOf({ source, node }: At): string[] {
  const definition = node.type === "FunctionExpression" ? node.parent : node;
  return (definition.decorators ?? []).map((mark) => /(\w+)\s*(\(|$)/.exec(source.textOf(mark))?.[1] ?? "");
}

/** A module's top runs before any of its functions exists, so an import cycle cannot call one too early. */
export function doubtAboutScope(source: Source, node: Node): Doubt | undefined {
  const { workspace } = source;
  const routine = closest(node, (above) => isFunction(above) || isClass(above));
  if (!routine) return undefined;
  const name = (isFunction(routine) ? functionName(routine) : isClass(routine) && routine.id?.name) || "\0";
  const read = new RegExp(String.raw`getsource\(\s*[\w.]*\b${name.replace(/\W/g, ".")}\s*\)`);
  const isSent =
    decoratorsOf({ source, node: routine }).some((mark) => SENDS_AWAY.test(mark)) ||
    workspace
      .filesSpelling(source, "getsource")
      .some((file) => workspace.survey.files.has(file) && read.test(workspace.textOf(file)));
  return isSent ? { routine, reason: "elsewhere", at: { source, node: routine } } : doubtAboutScope(source, routine);
}

/** A decorator may hand its function to anyone, and the interpreter calls a method such as `__repr__`. */
export function isCalledUnseen(routine: At): boolean {
  const name = routine.node.parent.type === "MethodDefinition" ? keyName(routine.node.parent.key) : undefined;
  return /^__(?!init__)\w+__$/.test(name ?? "") || !decoratorsOf(routine).every((mark) => PLAIN_DECORATOR.test(mark));
}

/** An annotated field may be a parameter of its class, and a base class from a library may read any but a constant. */
export function isPlainField(source: Source, field: NodeOf<"PropertyDefinition">): boolean {
  const holders = around(source.parsed, rangeOf(field));
  const hint = textOf(source, child(holders[0], "type"));
  const owner = holders.find(({ type }) => type === "class_definition");
  const bases = textOf(source, child(owner, "superclasses"));
  const isBare = bases === "" && field.parent.parent.decorators?.length === 0;
  const isConstant = /^_|^[A-Z\d_]+$/.test(keyName(field.key) ?? "") && !/Enum|Flag|Choices/.test(bases);
  // A class at its top level reads the bare name, where no walk of `self` sees it.
  const isAtTop =
    owner &&
    childrenOfType(child(owner, "body") ?? owner, "expression_statement").some((one) => one.start === field.start);
  return !!isAtTop && (isBare || (isConstant && /^$|ClassVar/.test(hint)));
}

export function requireKnownReaders(origin: Source, name: string): void {
  const { workspace, tree } = origin;
  const modules = new Set([origin.file]);
  for (const file of modules) {
    if (isPackage(file) && !name.startsWith("_")) leaveAlone("published", workspace.placeOf(file));
    if (file !== origin.file && wordPattern(name).test(workspace.textOf(file)))
      leaveAlone("exported", workspace.placeOf(file));
    for (const taker of takersOf(origin, file, "*")) modules.add(taker);
  }
  // A framework takes its settings from such a module, by names that no code spells.
  const isUnread = tree.identifiers.get(name)?.length === 1 && workspace.filesSpelling(origin, name).length === 1;
  if (isUnread && /(settings|conf(ig)?)(\.py$|[/\\][^/\\]*$)/.test(origin.file)) leaveAlone("handedOn");

  const inString = new RegExp(String.raw`["'](?:[\w.{}]+[.:])?${name}["']|\bpatch\.multiple\([^]*?\b${name}\s*=`);
  for (const file of workspace.filesSpelling(origin, name)) {
    const offset = file === origin.file ? -1 : workspace.textOf(file).search(inString);
    if (offset >= 0) leaveAlone("exported", workspace.placeOf(file, offset));
  }
}
