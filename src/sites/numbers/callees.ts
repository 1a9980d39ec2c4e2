// Which function a call invokes, as far as this file shows.
import { RESULT } from "../../model/facts.js";
import { classMember, classOfThis, fieldMentions, resolved } from "../../syntax/aliases.js";
import type { ClassNode, FunctionNode, Member, Node, TypeNode } from "../../syntax/nodes.js";
import { fixedValue, writeTo, type Binding } from "../../syntax/scopes.js";
import {
  calleeName,
  closest,
  inner,
  isCall,
  isClass,
  isFunction,
  keyName,
  nameOf,
  propertiesOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";

export interface Imported {
  specifier: string;
  path: string[];
}

/** A function, class or object of this file, or a part of another module. An instance stands for its class. */
export type Definition = Node | Imported;

export const isImported = (definition: Definition | undefined): definition is Imported =>
  definition !== undefined && "specifier" in definition;

/** The module that `require("…")` or `import("…")` names. */
export function requiredModule(node: Node): string | undefined {
  if (node.type === "ImportExpression") return stringValue(node.source);
  if (node.type === "TSExternalModuleReference") return stringValue(node.expression);
  return node.type === "CallExpression" && calleeName(node) === "require" ? stringValue(node.arguments[0]) : undefined;
}

/** What an import specifier brings in. */
export function importedBy(specifier: Node): Imported | undefined {
  const { parent } = specifier;
  if (parent.type !== "ImportDeclaration") return undefined;
  const name = specifier.type === "ImportSpecifier" ? keyName(specifier.imported) : "default";
  const path = specifier.type === "ImportNamespaceSpecifier" || name === undefined ? [] : [name];
  return { specifier: String(parent.source.value), path };
}

/** These give back the function that they are given. */
const FUNCTION_WRAPPERS = /^(useCallback|memoize|memo|forwardRef|once)$/;

export class Definitions {
  readonly #tree: Tree;
  readonly #underWay = new Set<Node>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  of(wrapped: Node | null | undefined): Definition | undefined {
    const node = wrapped && inner(wrapped);
    if (!node || isFunction(node) || isClass(node) || node.type === "ObjectExpression") return node ?? undefined;
    return node.type === "Literal" || node.type === "ArrayExpression"
      ? undefined
      : this.#once(node, () => this.#lookUp(node));
  }

  /** The function that runs when a definition is called or constructed. */
  invoked(definition: Definition | undefined): FunctionNode | Imported | undefined {
    if (!definition || isImported(definition) || isFunction(definition)) return definition;
    const constructor = isClass(definition) ? this.member(definition, "constructor") : undefined;
    if (!isImported(constructor)) return constructor && isFunction(constructor) ? constructor : undefined;
    return { ...constructor, path: constructor.path.slice(0, -1) };
  }

  member(owner: Definition | undefined, name: string | undefined): Definition | undefined {
    if (!owner || name === undefined) return undefined;
    if (isImported(owner)) return { specifier: owner.specifier, path: [...owner.path, name] };
    if (!isClass(owner)) return this.of(propertiesOf(owner).get(name));
    const found = classMember(owner, name);
    if (found?.type === "PropertyDefinition")
      return this.of(found.value) ?? this.#ofType(found.typeAnnotation?.typeAnnotation);
    return found ? this.of(found.value) : this.#once(owner, () => this.member(this.of(owner.superClass), name));
  }

  /** What a name stands for at module level. */
  named(name: string | undefined): Definition | undefined {
    return this.of(this.#tree.identifiers.get(name ?? "")?.[0]);
  }

  /** The class of this file that a function is declared to give. */
  classGivenBy(routine: Definition | undefined): Definition | undefined {
    const declared = routine && !isImported(routine) && isFunction(routine) ? routine.returnType : undefined;
    const made = declared ? this.#ofType(declared.typeAnnotation) : undefined;
    return made && !isImported(made) && isClass(made) ? made : undefined;
  }

  /** A method of what an imported function gives, as in `getStore().load`. It is no member of that function's package. */
  ofResult(callee: Node): Imported | undefined {
    const made = callee.type === "MemberExpression" ? resolved(this.#tree, callee.object) : callee;
    const maker = isCall(made) ? this.of(made.callee) : undefined;
    return isImported(maker) ? { ...maker, path: [...maker.path, RESULT, nameOf(callee) ?? ""] } : undefined;
  }

  /** Guards against definitions that go round in a circle. */
  #once(node: Node, find: () => Definition | undefined): Definition | undefined {
    if (this.#underWay.has(node)) return undefined;
    this.#underWay.add(node);
    const definition = find();
    this.#underWay.delete(node);
    return definition;
  }

  #lookUp(node: Node): Definition | undefined {
    const specifier = requiredModule(node);
    if (specifier !== undefined) return { specifier, path: [] };
    switch (node.type) {
      case "NewExpression":
        return this.of(node.callee);
      case "CallExpression":
        return FUNCTION_WRAPPERS.test(calleeName(node))
          ? this.of(node.arguments[0])
          : this.classGivenBy(this.of(node.callee));
      case "ThisExpression":
        return closest(node, isClass);
      case "Super":
        return this.of(closest(node, isClass)?.superClass);
      case "SequenceExpression":
        return this.of(node.expressions.at(-1));
      case "MemberExpression": {
        const owner = classOfThis(node);
        return (owner && this.#assignedTo(owner, node)) ?? this.member(this.of(node.object), nameOf(node));
      }
      default: {
        const binding = this.#tree.bindingOf(node);
        return binding && this.#ofBinding(binding);
      }
    }
  }

  #assignedTo(owner: ClassNode, field: Member): Definition | undefined {
    const name = nameOf(field) ?? "";
    if (classMember(owner, name)?.type === "MethodDefinition") return undefined;
    const writes = fieldMentions(this.#tree, owner, name).map(writeTo);
    return this.of(writes.find((write) => write?.type === "AssignmentExpression")?.right);
  }

  #ofBinding(binding: Binding): Definition | undefined {
    const { declaration, id } = binding;
    if (binding.isParameter) return this.#ofType(id.typeAnnotation?.typeAnnotation);
    if (isFunction(declaration) || isClass(declaration)) return declaration;
    if (declaration.type === "TSImportEqualsDeclaration") return this.of(declaration.moduleReference);
    if (declaration.type !== "VariableDeclarator") return importedBy(declaration);
    const property = id.parent;
    if (property.type === "Property" && property.parent === declaration.id) {
      return this.member(this.of(declaration.init), keyName(property.key, property.computed));
    }
    return this.of(fixedValue(binding)) ?? this.#ofType(id.typeAnnotation?.typeAnnotation);
  }

  /** The class that a type names, declared or imported at module level. */
  #ofType(type: TypeNode | undefined): Definition | undefined {
    return this.named(type?.typeName?.name);
  }
}
