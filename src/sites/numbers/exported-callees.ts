// The functions that a file offers to other modules.
import { RESULT, type ExportedCallee } from "../../model/facts.js";
import type { Node } from "../../syntax/nodes.js";
import { chainNames, isClass, isFunction, keyName, propertiesOf } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isImported, type Definition, type Definitions } from "./callees.js";
import type { Tracer } from "./tracer.js";

type Export = readonly [path: string[], definition: Definition | undefined];

function declaredNames(declaration: Node | null): Node[] {
  if (declaration?.type === "VariableDeclaration") return declaration.declarations.map(({ id }) => id);
  if (declaration?.type === "ImportDeclaration")
    return declaration.specifiers.flatMap((part) => ("local" in part ? part.local : []));
  return declaration && "id" in declaration && declaration.id ? [declaration.id] : [];
}

function exportsOf(statement: Node, definitions: Definitions, isAllPublic: boolean): Export[] {
  const declared = (declaration: Node | null): Export[] =>
    declaredNames(declaration).flatMap((id) =>
      id.type === "Identifier" ? [[[id.name], definitions.of(id)] as const] : [],
    );
  const commonJs = (path: string[], value: Node): Export[] => [
    [path, definitions.of(value)],
    [["default", ...path], definitions.of(value)],
  ];
  switch (statement.type) {
    case "ExportNamedDeclaration": {
      const { source } = statement;
      const listed = statement.specifiers.map(({ local, exported }): Export => {
        const definition = source
          ? { specifier: String(source.value), path: [keyName(local) ?? ""] }
          : definitions.of(local);
        return [[keyName(exported) ?? ""], definition];
      });
      return [...declared(statement.declaration), ...listed];
    }
    case "ExportAllDeclaration":
      return [
        [
          statement.exported ? [keyName(statement.exported) ?? ""] : [],
          { specifier: String(statement.source.value), path: [] },
        ],
      ];
    case "ExportDefaultDeclaration":
      return [[["default"], definitions.of(statement.declaration)]];
    case "TSExportAssignment":
      return commonJs([], statement.expression);
    case "ExpressionStatement": {
      const assignment = statement.expression;
      if (assignment.type !== "AssignmentExpression") return [];
      const target = chainNames(assignment.left);
      const at = target[0] === "module" ? 1 : 0;
      return target[at] === "exports" ? commonJs(target.slice(at + 1), assignment.right) : [];
    }
    default:
      return isAllPublic ? declared(statement) : [];
  }
}

function membersOf(definition: Node, definitions: Definitions): (readonly [string, Definition | undefined])[] {
  if (!isClass(definition)) return [...propertiesOf(definition)].map(([name, value]) => [name, definitions.of(value)]);
  return definition.body.body.flatMap((member) => {
    const isPublic = "key" in member && member.key.type === "Identifier" && member.accessibility !== "private";
    const name = isPublic ? keyName(member.key, member.computed) : undefined;
    return name !== undefined && isPublic && member.value && isFunction(member.value)
      ? [[name, member.value] as const]
      : [];
  });
}

export function exportedCalleesOf(tree: Tree, { definitions, holders }: Tracer): ExportedCallee[] {
  const callees: ExportedCallee[] = [];
  const offer = ([path, definition]: Export, around: readonly Definition[]): void => {
    if (!definition || around.includes(definition)) return;
    const invoked = definitions.invoked(definition);
    if (invoked) callees.push([path.join("."), isImported(invoked) ? invoked : holders.indexOf(invoked)]);
    if (isImported(definition)) return;
    if (path.length === 1) offer([[...path, RESULT], definitions.classGivenBy(definition)], [...around, definition]);
    for (const [name, member] of membersOf(definition, definitions))
      offer([[...path, name], member], [...around, definition]);
  };
  for (const statement of tree.statements) {
    for (const exported of exportsOf(statement, definitions, tree.language === "python")) offer(exported, []);
  }
  return callees;
}
