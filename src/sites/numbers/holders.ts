// The places that hold a value: variables, fields, parameters, results and exports. Each is a slot.
import { parameterFor, RESULT, type Flow, type NOTICE, type Parameter } from "../../model/facts.js";
import { claimsBound, deniesBound, isOtherThing, mayBeAmount, mayHoldAmounts } from "../../knowledge/vocabulary.js";
import { classMember, classOfThis, fieldMentions, lineageOf, mentionsOf } from "../../syntax/aliases.js";
import type { ClassNode, FunctionNode, Node, TypeNode } from "../../syntax/nodes.js";
import { writeTo, type Binding } from "../../syntax/scopes.js";
import {
  chainNames,
  closest,
  conditionFor,
  contains,
  inner,
  isClass,
  isFunction,
  isLoop,
  localAncestors,
  keyName,
  memberOn,
  nameOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import type { Graph } from "./slots.js";
import { countsUp } from "../matchers/sizes.js";
import { flowOf, originBeyond, reading, trailFrom, wrapping, type Origin, type Trail } from "./trail.js";

interface Tracing {
  graph: Graph;
  trace(node: Node, trail: Trail | undefined, flows: Flow[]): void;
}

function originOfType(type: TypeNode | undefined): Origin | undefined {
  if (!type || type.type === "TSNumberKeyword" || type.type === "TSAnyKeyword") return "parameter";
  if (type.type === "TSUnionType") {
    const origins = type.types?.map(originOfType) ?? [];
    return origins.includes("parameter") ? "parameter" : origins.find(Boolean);
  }
  return /^TS(TypeReference|TypeLiteral|IntersectionType|IndexedAccessType|TypeQuery)$/.test(type.type)
    ? "object"
    : undefined;
}

function targetOf(parameter: Node): Node {
  if (parameter.type === "TSParameterProperty") return targetOf(parameter.parameter);
  return parameter.type === "AssignmentPattern" ? parameter.left : parameter;
}

/** Numbers have few members, so an untyped value that is read from is an object. */
function hasMembers(reference: Node): boolean {
  const member = memberOn(reference);
  return member !== undefined && !/^to(String|Fixed|LocaleString)$/.test(nameOf(member) ?? "");
}

/** `if (n > most) most = n`. */
function takesLarger(write: Node, name: string, value: Node): boolean {
  const test = conditionFor(write)?.test;
  if (test?.type !== "BinaryExpression" || !/^[<>]/.test(test.operator)) return false;
  const [larger, smaller] = test.operator.startsWith(">") ? [test.left, test.right] : [test.right, test.left];
  return (
    nameOf(smaller) === name &&
    nameOf(larger) !== undefined &&
    nameOf(larger) === nameOf(value) &&
    !claimsBound(nameOf(value) ?? "")
  );
}

/** Whether a variable counts up, or keeps the largest value so far. */
export function isRunning({ name, references, isParameter }: Binding): boolean {
  return references.map(writeTo).some((write) => {
    const value = write?.type === "AssignmentExpression" ? inner(write.right) : undefined;
    const rivals = value?.type === "CallExpression" && nameOf(value.callee) === "max" ? value.arguments : [];
    // `limit = max(limit, least)` gives an argument a floor.
    if (isParameter && write && rivals.length > 0 && !localAncestors(write).some(isLoop)) return false;
    return (
      countsUp(write) ||
      (write !== undefined && value !== undefined && takesLarger(write, name, value)) ||
      (rivals.some((rival) => nameOf(rival) === name) && rivals.every(({ type }) => type !== "Literal"))
    );
  });
}

export class Holders {
  readonly #indexes = new Map<FunctionNode, number>();
  readonly #tree: Tree;
  readonly #graph: Graph;
  readonly #tracer: Tracing;

  constructor(tree: Tree, tracer: Tracing) {
    this.#tree = tree;
    this.#graph = tracer.graph;
    this.#tracer = tracer;
  }

  /** The index of a function that may be given a number, so that its parameters are followed. */
  indexOf(routine: FunctionNode): number {
    const index = this.#numbered(routine);
    if (this.#graph.functions[index]?.length !== 0) return index;
    const rest = routine.params.findIndex(({ type }) => type === "RestElement");
    this.#graph.functions[index] = routine.params.map((node, at) =>
      rest >= 0 && at > rest ? { ...this.#parameter(node), isNamedOnly: true } : this.#parameter(node),
    );
    return index;
  }

  /** Whether the parameter for this argument is one that is followed. */
  takes(index: number, argument: number | string): boolean {
    return parameterFor(this.#graph.functions[index], argument)?.slot != null;
  }

  #numbered(routine: FunctionNode): number {
    const index = this.#indexes.get(routine) ?? this.#graph.functions.push([]) - 1;
    this.#indexes.set(routine, index);
    return index;
  }

  /** Takes a value that has reached a declaration, a `return` or an export. */
  take(node: Node, trail: Trail, flows: Flow[]): void {
    const { parent } = node;
    switch (parent.type) {
      case "VariableDeclarator":
        if (parent.init === node) this.store(parent.id, trail, flows);
        return;
      case "AssignmentPattern":
        if (parent.right === node) this.store(parent.left, trail, flows);
        return;
      case "PropertyDefinition":
      case "MethodDefinition": {
        const isGetter = parent.type === "MethodDefinition" && parent.kind === "get";
        const held = isGetter ? reading(trail, RESULT) : trail;
        return this.#intoField(closest(parent, isClass), keyName(parent.key, parent.computed), held, flows);
      }
      case "ClassDeclaration":
        if (parent.superClass === node) this.#intoSubclass(parent, trail, flows);
        return;
      case "TSEnumMember": {
        const enumeration = closest(parent, (above) => above.type === "TSEnumDeclaration");
        if (enumeration) this.store(enumeration.id, wrapping(trail, keyName(parent.id) ?? ""), flows);
        return;
      }
      case "ReturnStatement":
      case "ArrowFunctionExpression":
        return this.#intoResult(closest(node, isFunction), trail, flows);
      case "ExportSpecifier":
        return this.#export(wrapping(trail, keyName(parent.exported) ?? ""), flows);
      case "ExportDefaultDeclaration":
        return this.#export(wrapping(trail, "default"), flows);
      case "TSExportAssignment":
        return this.#exportWhole(trail, flows);
      default:
    }
  }

  /** Puts a value into a variable, a pattern or a member. */
  store(target: Node, trail: Trail | undefined, flows: Flow[]): void {
    if (!trail) return;
    switch (target.type) {
      case "Identifier":
        return this.#intoVariable(this.#tree.bindingOf(target), trail, flows);
      case "AssignmentPattern":
        return this.store(target.left, trail, flows);
      case "ObjectPattern":
        for (const part of target.properties) {
          if (part.type === "RestElement") this.store(part.argument, trail, flows);
          const read = part.type === "Property" ? reading(trail, keyName(part.key, part.computed) ?? "") : undefined;
          // What a function takes out of its options may be a number, whatever it is called.
          const isOption = trail.reads.length === 0 && mayHoldAmounts(trail.name);
          if (part.type === "Property") this.store(part.value, read && isOption ? { ...read, isOption } : read, flows);
        }
        return;
      case "MemberExpression": {
        const name = nameOf(target);
        const chain = chainNames(target).join(".");
        if (name === undefined) return;
        if (chain === "module.exports") return this.#exportWhole(trail, flows);
        if (chain === `exports.${name}`) return this.#intoExport(target, name, trail, flows);
        const owner = classOfThis(target);
        if (owner) this.#intoField(owner, name, trail, flows);
        else if (originBeyond(trail)) this.store(inner(target.object), wrapping(trail, name), flows);
        return;
      }
      default:
    }
  }

  #parameter(parameter: Node): Parameter {
    const target = targetOf(parameter);
    const name = nameOf(target) ?? "";
    const type = "typeAnnotation" in target ? target.typeAnnotation?.typeAnnotation : undefined;
    const typed = target.type === "ObjectPattern" ? "object" : originOfType(type);
    const holdsOptions =
      name === "" || mayHoldAmounts(name) || mayHoldAmounts(type?.typeName?.name ?? "") || mayBeAmount(name);
    const origin = (typed === "object" && !holdsOptions) || isOtherThing(name) ? undefined : typed;
    const fill = (flows: Flow[]): void => {
      const binding = this.#tree.bindingOf(target);
      const isObject = origin === "object" || binding?.references.some(hasMembers) === true;
      const trail = trailFrom(
        isObject ? "object" : "parameter",
        origin === "object" && !mayHoldAmounts(name) ? "options" : name,
      );
      if (binding) this.#fillVariable(binding, trail, flows);
      else this.store(target, trail, flows);
    };
    const slot = origin && !deniesBound(name) ? this.#graph.slotFor(parameter, "", fill) : null;
    return { name, slot, isBound: claimsBound(name) };
  }

  #intoVariable(binding: Binding | undefined, trail: Trail, flows: Flow[]): void {
    const origin = binding && (trail.origin === "import" && trail.name === "" ? "import" : originBeyond(trail));
    if (!binding || !origin || deniesBound(binding.name) || (origin === "parameter" && isOtherThing(binding.name)))
      return;
    const { name } = binding;
    const { form } = trail;
    const slot = this.#graph.slotFor(binding, origin + form, (next) =>
      this.#fillVariable(binding, trailFrom(origin, name, form), next),
    );
    const claims = form === "amount" && claimsBound(name) && !isRunning(binding);
    flows.push(flowOf(trail, claims ? { to: "slot", slot, claim: name } : { to: "slot", slot }));
  }

  #fillVariable(binding: Binding, trail: Trail, flows: Flow[]): void {
    const { declaration, id, name } = binding;
    if (isRunning(binding)) return;
    for (const reference of binding.references) if (!writeTo(reference)) this.#tracer.trace(reference, trail, flows);
    const isProperty = (id.parent.type === "AssignmentPattern" ? id.parent : id).parent.type === "TSParameterProperty";
    if (isProperty) this.#intoField(closest(id, isClass), name, trail, flows);
    if (binding.isParameter) return;

    const statement = declaration.type === "VariableDeclarator" ? declaration.parent : declaration;
    const { parent } = statement;
    const isPublic =
      this.#tree.language === "python" && parent.type !== "ImportDeclaration" && !closest(statement, isFunction);
    if (parent.type === "ExportDefaultDeclaration") return this.#export(wrapping(trail, "default"), flows);
    if (!isPublic && parent.type !== "ExportNamedDeclaration") return;
    const namespace = closest(statement, (above) => above.type === "TSModuleDeclaration");
    if (namespace) this.store(namespace.id, wrapping(trail, name), flows);
    else this.#export(wrapping(trail, name), flows);
  }

  #intoField(owner: ClassNode | undefined, name: string | undefined, trail: Trail | undefined, flows: Flow[]): void {
    const origin = trail && originBeyond(trail);
    if (!owner || name === undefined || !trail || !origin || trail.form !== "amount" || deniesBound(name)) return;
    const slot = this.#graph.slotFor(owner, `${origin} ${name}`, (next) => {
      const mentions = lineageOf(this.#tree, owner).flatMap((base) => fieldMentions(this.#tree, base, name));
      if (mentions.map(writeTo).some(countsUp)) return;
      const held = trailFrom(origin, name);
      for (const mention of mentions) if (!writeTo(mention)) this.#tracer.trace(mention, held, next);
      // A declared field is also reached through the class, or through an instance of it.
      const isDeclared =
        classMember(owner, name)?.type === "PropertyDefinition" || mayHoldAmounts(owner.id?.name ?? "");
      if (origin !== "number" || !isDeclared) return;
      if (owner.id) this.store(owner.id, wrapping(held, name), next);
      else this.#tracer.trace(owner, wrapping(held, name), next);
    });
    flows.push(flowOf(trail, claimsBound(name) ? { to: "slot", slot, claim: name } : { to: "slot", slot }));
  }

  /** A subclass reads the fields that it does not override. */
  #intoSubclass(owner: ClassNode, trail: Trail, flows: Flow[]): void {
    for (const [name, members] of this.#tree.members) {
      const inherited = members.some((member) => contains(owner, member)) ? reading(trail, name) : undefined;
      if (!inherited || !originBeyond(inherited) || classMember(owner, name)) continue;
      for (const mention of fieldMentions(this.#tree, owner, name)) this.#tracer.trace(mention, inherited, flows);
    }
  }

  /** Where a function goes, with a number in its result or with a notice. */
  slotOf(routine: FunctionNode, carried: typeof RESULT | typeof NOTICE): number {
    return this.#graph.slotFor(routine, carried, (next) => {
      const itself = { ...trailFrom("number", ""), reads: [carried], wraps: [carried] };
      if (routine.type === "FunctionDeclaration" && routine.id) this.store(routine.id, itself, next);
      else this.#tracer.trace(routine, itself, next);
    });
  }

  #intoResult(routine: FunctionNode | undefined, trail: Trail, flows: Flow[]): void {
    if (!routine || !originBeyond(trail) || trail.form !== "amount") return;
    const slot = trail.origin === "number" ? this.slotOf(routine, RESULT) : null;
    flows.push(flowOf(trail, { to: "return", function: this.#numbered(routine), slot }));
  }

  #export(trail: Trail, flows: Flow[]): void {
    if ((trail.origin === "number" || trail.origin === "import") && trail.form === "amount")
      flows.push(flowOf(trail, { to: "export" }));
  }

  /** Compiled code reads its own `exports.NAME` back. */
  #intoExport(target: Node, name: string, trail: Trail, flows: Flow[]): void {
    const origin = originBeyond(trail);
    if (!origin || trail.form !== "amount") return;
    const slot = this.#graph.slotFor(this.#tree.program, `${origin} ${name}`, (next) => {
      const held = trailFrom(origin, name);
      for (const mention of mentionsOf(this.#tree, target, this.#tree.program))
        if (!writeTo(mention)) this.#tracer.trace(mention, held, next);
      this.#exportWhole(wrapping(held, name), next);
    });
    flows.push(flowOf(trail, { to: "slot", slot }));
  }

  /** What CommonJS exports is both the module and its default. */
  #exportWhole(trail: Trail, flows: Flow[]): void {
    this.#export(trail, flows);
    this.#export(wrapping(trail, "default"), flows);
  }
}
