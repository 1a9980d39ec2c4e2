import type { Identifier, Node } from "./nodes.js";
import { closest, isClass, isFunction, isLoop } from "./shapes.js";

export interface Binding {
  name: string;
  /** Where the name is first declared. */
  id: Identifier;
  /** What declares it there: a declarator, function, class, enum, import specifier or catch clause. */
  declaration: Node;
  isParameter: boolean;
  /** Every other mention, writes included. */
  references: Identifier[];
}

function isHoistingScope(node: Node): boolean {
  return isFunction(node) || node.type === "Program" || node.type === "TSModuleBlock" || node.type === "StaticBlock";
}

function isBlockScope(node: Node): boolean {
  return isHoistingScope(node) || node.type === "BlockStatement" || node.type === "SwitchStatement" || isLoop(node);
}

/** The whole pattern that an identifier is a target of, or the identifier itself. */
export function patternAround(node: Node): Node {
  const { parent } = node;
  switch (parent.type) {
    case "Property":
      return parent.value === node && parent.parent.type === "ObjectPattern" ? patternAround(parent) : node;
    case "AssignmentPattern":
      return parent.left === node ? patternAround(parent) : node;
    case "ObjectPattern":
    case "ArrayPattern":
    case "RestElement":
    case "TSParameterProperty":
      return patternAround(parent);
    default:
      return node;
  }
}

/** The scope that this identifier declares its name in, if it is a declaration. */
function scopeDeclared(pattern: Node): Node | undefined {
  const { parent } = pattern;
  if (isFunction(parent) && parent.params.includes(pattern)) return parent;
  if (isFunction(parent) || isClass(parent)) {
    if (parent.id !== pattern) return undefined;
    return parent.type.endsWith("Expression") ? parent : closest(parent, isBlockScope);
  }
  switch (parent.type) {
    case "VariableDeclarator": {
      if (parent.id !== pattern) return undefined;
      const hoisted = parent.parent.type === "VariableDeclaration" && parent.parent.kind === "var";
      return closest(parent, hoisted ? isHoistingScope : isBlockScope);
    }
    case "CatchClause":
      return parent;
    case "ImportSpecifier":
    case "ImportDefaultSpecifier":
    case "ImportNamespaceSpecifier":
    case "TSImportEqualsDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
      return closest(parent, isBlockScope);
    default:
      return undefined;
  }
}

/** Resolves all the identifiers that share one name. Globals get no binding. */
export function bindName(identifiers: readonly Identifier[], bindings: Map<Identifier, Binding>): void {
  const byScope = new Map<Node, Binding>();
  const references: Identifier[] = [];
  for (const id of identifiers) {
    const pattern = patternAround(id);
    const scope = scopeDeclared(pattern);
    if (!scope || byScope.has(scope)) {
      references.push(id);
      continue;
    }
    const declaration = pattern.parent;
    const isParameter = isFunction(declaration) && declaration.id !== pattern;
    const binding = { name: id.name, id, declaration, isParameter, references: [] };
    byScope.set(scope, binding);
    bindings.set(id, binding);
  }
  if (byScope.size === 0) return;
  for (const reference of references) {
    let scope: Node = reference;
    let binding: Binding | undefined;
    while (!binding && scope.type !== "Program") binding = byScope.get((scope = scope.parent));
    if (!binding) continue;
    binding.references.push(reference);
    bindings.set(reference, binding);
  }
}

/** The assignment, update or second declaration that writes to this expression. */
export function writeTo(target: Node): Node | undefined {
  const pattern = patternAround(target);
  const { parent } = pattern;
  if (parent.type === "UpdateExpression") return parent;
  if (parent.type === "VariableDeclarator") return parent.id === pattern ? parent : undefined;
  return parent.type === "AssignmentExpression" && parent.left === pattern ? parent : undefined;
}

/** The value that a variable is declared with, if nothing writes to it again. */
export function fixedValue({ id, declaration, references }: Binding): Node | undefined {
  if (declaration.type !== "VariableDeclarator" || declaration.id !== id || !declaration.init) return undefined;
  const isConstant = declaration.parent.type === "VariableDeclaration" && declaration.parent.kind === "const";
  return isConstant || !references.some(writeTo) ? declaration.init : undefined;
}
