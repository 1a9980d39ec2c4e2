// Functions, lambdas and classes.
import type { Node } from "../../nodes.js";
import { child, childrenOfType, type Syntax } from "../concrete.js";
import { typeOf, withConstraints } from "./annotations.js";
import { lower, lowerPart } from "./expressions.js";
import { block, identifier, make, opaque } from "./nodes.js";
import { impliedConstructor, RECORD_SIGN } from "./records.js";
import { Scope } from "./scope.js";
import { lowerStatements } from "./statements.js";

/** The node that holds a parameter's name, with its stars. */
const declaredBy = (parameter: Syntax): Syntax =>
  child(parameter, "name") ?? (parameter.type === "typed_parameter" ? parameter.children[0] : undefined) ?? parameter;

const nameOfParameter = (parameter: Syntax, scope: Scope): string =>
  scope.textOf(declaredBy(parameter)).replace(/^[*\s]+/, "");

const parametersOf = (routine: Syntax): Syntax[] =>
  child(routine, "parameters")?.children.filter(({ type }) => !type.endsWith("_separator")) ?? [];

/** Defaults are evaluated in the scope around the function. */
function lowerParameter(parameter: Syntax, around: Scope): Node {
  const declared = declaredBy(parameter);
  const id = identifier(declared, nameOfParameter(parameter, around));
  if (declared.type.endsWith("splat_pattern")) return make("RestElement", parameter, { argument: id });
  const given = child(parameter, "value");
  const right = withConstraints(child(parameter, "type"), given ? lower(given, around) : null, around);
  const left = Object.assign(id, typeOf(parameter, around));
  return right ? make("AssignmentPattern", parameter, { left, right }) : left;
}

export function lowerLambda(node: Syntax, around: Scope): Node {
  const params = parametersOf(node).map((parameter) => lowerParameter(parameter, around));
  return make("ArrowFunctionExpression", node, { params, body: lowerPart(node, "body", around.inline()) });
}

/** With `takesSelf`, the first parameter becomes `this`. */
function lowerRoutine(node: Syntax, takesSelf: boolean, around: Scope): { params: Node[]; body: Node } {
  const parameters = parametersOf(node);
  const receiver = takesSelf && parameters[0] && !around.textOf(parameters[0]).startsWith("*") && parameters.shift();
  const names = parameters.map((parameter) => nameOfParameter(parameter, around));
  const self = receiver ? nameOfParameter(receiver, around) : around.self;
  const scope = new Scope(around.file, "function", self !== undefined && names.includes(self) ? undefined : self);
  for (const name of names) scope.names.add(name);
  const suite = child(node, "body") ?? node;
  const params = parameters.map((parameter) => lowerParameter(parameter, around));
  const statements = lowerStatements(suite, scope);
  const returnType = typeOf(node, around, "return_type").typeAnnotation;
  return { params, body: block(suite, [...scope.hoisted, ...statements]), ...(returnType && { returnType }) };
}

function lowerClass(
  whole: Syntax,
  node: Syntax,
  around: Scope,
): { superClass: Node | null; implements: { expression: Node }[]; body: Node & { type: "ClassBody" } } {
  const [base, ...others] = child(node, "superclasses")?.children ?? [];
  const unwrapped = (one: Syntax): Syntax => (one.type === "subscript" ? (child(one, "value") ?? one) : one);
  const superClass = base ? lower(unwrapped(base), around) : null;
  const named = others.map(unwrapped).filter(({ type }) => type === "identifier" || type === "attribute");
  const suite = child(node, "body") ?? node;
  const body: Node[] = lowerStatements(suite, new Scope(around.file, "class")).map((part) =>
    part.type.endsWith("Definition") ? part : make("StaticBlock", part, { body: [part] }),
  );
  const isRecord = RECORD_SIGN.test(around.textOf({ start: whole.start, end: suite.start }));
  if (isRecord) body.push(...impliedConstructor(body, base !== undefined));
  return {
    superClass,
    implements: named.map((other) => ({ expression: lower(other, around) })),
    body: make("ClassBody", suite, { body }),
  };
}

/** `whole` is the definition with its decorators. */
export function lowerDefinition(whole: Syntax, scope: Scope): Node {
  const node = child(whole, "definition") ?? whole;
  const written = childrenOfType(whole, "decorator");
  const isMarked = (pattern: RegExp): boolean => written.some((mark) => pattern.test(scope.textOf(mark.children[0])));
  const decorators = written.map((mark) => make("Decorator", mark, { expression: lowerPart(mark, null, scope) }));
  const name = child(node, "name") ?? opaque(node);
  const id = identifier(name, scope.textOf(name));
  const isMember = scope.kind === "class";
  if (!isMember) scope.names.add(id.name);

  if (node.type === "class_definition") {
    const fields = { ...lowerClass(whole, node, scope), decorators };
    if (!isMember) return make("ClassDeclaration", whole, { id, ...fields });
    const value = make("ClassExpression", whole, { id: null, ...fields });
    return make("PropertyDefinition", whole, { key: id, value, computed: false, static: true });
  }
  const routine = lowerRoutine(node, isMember && !isMarked(/^staticmethod$/), scope);
  if (!isMember) return make("FunctionDeclaration", whole, { id, ...routine, decorators });
  const kind = id.name === "__init__" ? "constructor" : isMarked(/property$/) ? "get" : "method";
  const value = make("FunctionExpression", node, routine);
  return make("MethodDefinition", whole, { key: id, value, kind, computed: false, decorators });
}

/** An `@overload` only repeats the signature of the function below it, defaults included. */
export function isOverload(whole: Syntax, scope: Scope): boolean {
  return childrenOfType(whole, "decorator").some((mark) => /^(\w+\.)?overload$/.test(scope.textOf(mark.children[0])));
}
