// A cut that is made through a function: `truncate(title, 80)`.
import { CUTTING_CALLS, CUTTING_PACKAGES, LIBRARY_CUTS, TEXT_LIBRARIES } from "../../caps/apis.js";
import type { Use } from "../../caps/model.js";
import { RUNTIME_MODULE } from "../../caps/runtime-helpers.js";
import { plainName } from "../../caps/words.js";
import { type Definition, type Imported, isImported } from "../../detect/callees.js";
import { descendants } from "../../syntax/children.js";
import type { Call, FunctionNode, Node } from "../../syntax/nodes.js";
import {
  callOf,
  endOf,
  isFunction,
  keyName,
  propertiesOf,
  startOf,
  statementsOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Source } from "../source.js";
import type { Workspace } from "../workspace.js";
import { type Cut, cutAt } from "./cut.js";
import { idiomOf, termsOf } from "./idiom.js";

/** A function of the project, with its one cut that the limit reaches. */
export interface Helper {
  routine: FunctionNode;
  cut: Cut;
  /** Every call, where the function is private to its file and is only ever called. */
  calls: Call[] | undefined;
}

const declared = (parameter: Node): Node => (parameter.type === "AssignmentPattern" ? parameter.left : parameter);

function argumentIndex(call: Call, { limitRange: [start, end] }: Use): number {
  return call.arguments.findIndex((argument) => startOf(argument) <= start && end <= endOf(argument));
}

/** Follows an import to the function that the other file declares under that name. */
function followImport(workspace: Workspace, from: Source, { specifier, path }: Imported): [Source, Definition?] {
  const file = workspace.resolve(specifier, from.file);
  if (file === undefined || !workspace.survey.files.has(file) || path.length !== 1) return [from];
  const source = workspace.sourceOf(file);
  const id = source.tree.statements
    .map((statement) => (statement.type === "ExportNamedDeclaration" && statement.declaration) || statement)
    .flatMap((statement): Node[] => (statement.type === "VariableDeclaration" ? statement.declarations : [statement]))
    .map((declaration) => ("id" in declaration ? declaration.id : undefined))
    .find((name) => name && keyName(name) === path[0]);
  return [source, source.definitions.of(id)];
}

function privateCalls({ tree }: Source, routine: FunctionNode): Call[] | undefined {
  const holder = routine.type === "FunctionDeclaration" ? routine : routine.parent;
  const id = holder.type === "FunctionDeclaration" || holder.type === "VariableDeclarator" ? holder.id : undefined;
  const statement = holder === routine ? holder : holder.parent;
  const references = id && !statement.parent.type.startsWith("Export") ? tree.bindingOf(id)?.references : undefined;
  const calls = references?.flatMap((reference) => callOf(reference) ?? []);
  return calls?.length === references?.length ? calls : undefined;
}

export function helperOf(workspace: Workspace, caller: Source, call: Call, use: Use): Helper | undefined {
  const local = caller.definitions.of(call.callee);
  const [source, routine] = isImported(local) ? followImport(workspace, caller, local) : [caller, local];
  if (!routine || isImported(routine) || !isFunction(routine)) return undefined;
  const parameter = routine.params[argumentIndex(call, use)];
  const limit = parameter && source.tree.bindingOf(declared(parameter));
  const cuts = descendants(routine.body)
    .flatMap((node) => cutAt(source, node) ?? [])
    .filter((cut) => termsOf(cut, cut.limit).some((term) => source.tree.bindingOf(term) === limit));
  const [cut, second] = limit ? cuts : [];
  if (!cut || (second && idiomOf(cut)?.keeps !== "both")) return undefined;
  return { routine, cut, calls: source === caller ? privateCalls(source, routine) : undefined };
}

/** The parameter that the function returns as it is when that fits, if cutting it is all that it does. */
function plainSubject({ routine, cut }: Helper): number {
  const idiom = idiomOf(cut);
  const [first, ...others] = statementsOf(routine.body);
  const result = first?.type === "ReturnStatement" ? first.argument : first;
  const isAll = idiom?.statement
    ? idiom.choice[0] === first &&
      idiom.choice.length === others.length + 1 &&
      idiom.arm.parent.type === "ReturnStatement"
    : result === (idiom?.choice[0] ?? cut.site);
  const isAsync = "async" in routine && routine.async === true;
  const subject = cut.source.tree.bindingOf(cut.subject)?.id;
  return isAll && !isAsync && cut.method !== "split"
    ? routine.params.findIndex((parameter) => parameter === subject)
    : -1;
}

/** The end that a function of a known library, or of the runtime, keeps of its first argument. */
function endKeptBy({ specifier, path }: Imported, options: ReadonlyMap<string, Node>): Cut["keeps"] | undefined {
  const name = path.at(-1) ?? "";
  if (RUNTIME_MODULE.test(specifier)) {
    const isInChars = options.has("chars") || options.has("items");
    if (!isInChars || (name !== "cutAndCount" && name !== "refuseOver")) return undefined;
    return stringValue(options.get("keep")) === "tail" ? "tail" : "head";
  }
  const known = CUTTING_PACKAGES.find(([pattern]) => pattern.test(specifier))?.[1];
  if (known) return known.unit === "chars" && !specifier.includes("html") ? "head" : undefined;
  if (!TEXT_LIBRARIES.test(specifier) || specifier.endsWith("/fp")) return undefined;
  const keeps = LIBRARY_CUTS.has(name) ? "head" : name.startsWith("take") && CUTTING_CALLS.get(plainName(name))?.keeps;
  return keeps === "head" || keeps === "tail" ? keeps : undefined;
}

/** The call as a cut of one of its arguments, if the function gives that back unchanged when it fits. */
export function cutByHelper(workspace: Workspace, source: Source, call: Call, use: Use): Cut | undefined {
  const definition = source.definitions.of(call.callee);
  const given = call.arguments[argumentIndex(call, use)];
  if (!given) return undefined;
  const options = propertiesOf(given);
  const helper = helperOf(workspace, source, call, use);
  const subject = call.arguments[helper ? plainSubject(helper) : 0];
  const keeps = helper?.cut.keeps ?? (isImported(definition) ? endKeptBy(definition, options) : undefined);
  const isLimit = (property: Node): boolean =>
    property.type === "Property" && /^(chars|items|length)$/.test(keyName(property.key) ?? "");
  const property = given.type === "ObjectExpression" ? given.properties.find(isLimit) : undefined;
  const limit = property?.type === "Property" ? property.value : given;
  if (!subject || subject === given || !keeps || limit.type === "ObjectExpression") return undefined;
  return { source, site: call, subject, limit, keeps, method: "helper", needsGate: false };
}
