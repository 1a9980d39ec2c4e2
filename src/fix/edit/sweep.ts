// Removes the imports, variables and private functions that only the rewritten code used.
import type { Range } from "../../model/cap.js";
import { isImported } from "../../sites/numbers/callees.js";
import type { Node } from "../../syntax/nodes.js";
import { type Binding, writeTo } from "../../syntax/scopes.js";
import { closest, endOf, inner, isCall, isFunction, isLoop, rangeOf, startOf } from "../../syntax/shapes.js";
import { isHarmless } from "../harmless.js";
import { leaveAlone } from "../reasons.js";
import { type Source, wordPattern } from "../source.js";
import type { Change } from "./change.js";
import { covers, type Edit } from "./edits.js";

/** What to delete so that the name is no longer declared, if that changes nothing else. */
function declarationOf(change: Change, source: Source, binding: Binding): Node | undefined {
  const { id, declaration, isParameter } = binding;
  if (change.deadImports.has(declaration)) return declaration;
  const isGlobal = source.isPlainScript && !closest(declaration, isFunction);
  if (isParameter || isGlobal || source.language.exportedName(source, binding) !== undefined) return undefined;
  if (declaration.type.startsWith("Import")) return declaration;
  if (declaration.type === "FunctionDeclaration") return declaration.decorators?.length ? undefined : declaration;
  if (declaration.type !== "VariableDeclarator") return undefined;
  if (isLoop(declaration.parent.parent) || !declaration.init) return undefined;
  const isRequired = isImported(source.definitions.of(declaration.init)) && declaration.init.type !== "NewExpression";
  if (declaration.id === id) {
    return isRequired || isFunction(declaration.init) || isHarmless(declaration.init) ? declaration : undefined;
  }
  return isRequired && id.parent.parent === declaration.id && id.parent.type === "Property" ? id.parent : undefined;
}

/** Of `const lines = read()`, the part before the call, which may have an effect and must stay. */
function storingOf(source: Source, { id, declaration }: Binding): Range | undefined {
  if (declaration.type !== "VariableDeclarator" || declaration.id !== id || !declaration.init) return undefined;
  const { parent: statement, init } = declaration;
  const isAlone = "declarations" in statement && statement.declarations.length === 1;
  const isBare = isCall(inner(init)) && /^[\w$]/.test(source.textOf(init)) && endOf(init) === endOf(declaration);
  return isAlone && isBare && statement.parent.type === "BlockStatement"
    ? [startOf(statement), startOf(init)]
    : undefined;
}

/** A `var` or a function is hoisted out of the code that declares it, which may be all that is deleted. */
export function requireDeclarations(change: Change, source: Source): void {
  const isGone = (node: Node): boolean => change.hasTaken(source, rangeOf(node));
  for (const { start, end } of change.edits.get(source) ?? []) {
    for (const name of new Set(source.text.slice(start, end).match(/[\p{ID_Continue}$]+/gu))) {
      const bindings = source.tree.identifiers
        .get(name)
        ?.filter(isGone)
        .map((id) => source.tree.bindingOf(id));
      const left =
        bindings?.find((binding) => binding && isGone(binding.id))?.references.filter((one) => !isGone(one)) ?? [];
      // In Python any assignment declares its name.
      const [orphan] = source.tree.language === "python" && left.some(writeTo) ? [] : left;
      if (orphan) leaveAlone("declares", { source, node: orphan });
    }
  }
}

/** `earlier` are the edits that other sites have made in the file. */
export function sweep(change: Change, source: Source, earlier: readonly Edit[]): void {
  const own = (): Edit[] => change.edits.get(source) ?? [];
  const isTaken = (range: Range): boolean => [...earlier, ...own()].some((edit) => covers(edit, range));
  const isGone = (node: Node): boolean => isTaken(rangeOf(node));

  function isUnused({ id, name, references, declaration }: Binding): boolean {
    if (isGone(id) || !references.every(isGone)) return false;
    const isHoisted =
      source.tree.language === "python" || ("kind" in declaration.parent && declaration.parent.kind === "var");
    const isScope = (node: Node): boolean => (isHoisted ? isFunction(node) : node.type === "BlockStatement");
    const scope = closest(declaration, isScope) ?? source.tree.program;
    const isInScope = (offset: number): boolean =>
      scope.type === "Program" || (startOf(scope) <= offset && offset < endOf(scope));
    const isLive = (offset: number): boolean => isInScope(offset) && !isTaken([offset, offset + 1]);
    const isPutBack = (edit: Edit): boolean => isInScope(edit.start) && wordPattern(name).test(edit.text);
    return !source.language.hiddenMentionsOf(source, name).some(isLive) && ![...earlier, ...own()].some(isPutBack);
  }

  const tried = new Set<Edit>();
  for (let edit; (edit = own().find((candidate) => !tried.has(candidate)));) {
    tried.add(edit);
    const taken = new Set(source.text.slice(edit.start, edit.end).match(/[\p{ID_Continue}$]+/gu));
    for (const mention of [...taken].flatMap((name) => source.tree.identifiers.get(name) ?? [])) {
      const binding = covers(edit, rangeOf(mention)) ? source.tree.bindingOf(mention) : undefined;
      if (!binding || !isUnused(binding)) continue;
      const declaration = declarationOf(change, source, binding);
      const storing = storingOf(source, binding);
      if (declaration?.type === "FunctionDeclaration") source.language.deleteStatement(change, source, declaration);
      else if (declaration) source.language.deleteDeclared(change, source, declaration, isTaken);
      else if (storing) change.erase(source, storing);
    }
  }
  const stranded = [...change.deadImports].find(
    (node) => closest(node, (top) => top === source.tree.program) && !isGone(node),
  );
  if (stranded) leaveAlone("needed", { source, node: stranded });
}
