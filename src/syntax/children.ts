import type { Node } from "./nodes.js";

/** The children of the less common nodes. Types, and the templates of components, are left out. */
const CHILD_KEYS = new Map<string, string[]>(
  Object.entries({
    AccessorProperty: ["decorators", "value"],
    ArrayExpression: ["elements"],
    ArrayPattern: ["elements"],
    AssignmentPattern: ["left", "right"],
    CatchClause: ["param", "body"],
    ClassBody: ["body"],
    ClassDeclaration: ["decorators", "id", "superClass", "body"],
    ClassExpression: ["decorators", "id", "superClass", "body"],
    Decorator: ["expression"],
    DoWhileStatement: ["body", "test"],
    ExportDefaultDeclaration: ["declaration"],
    ExportNamedDeclaration: ["declaration", "specifiers"],
    ExportSpecifier: ["local"],
    ForInStatement: ["left", "right", "body"],
    ForOfStatement: ["left", "right", "body"],
    ForStatement: ["init", "test", "update", "body"],
    FunctionDeclaration: ["decorators", "id", "params", "body"],
    FunctionExpression: ["id", "params", "body"],
    ImportDeclaration: ["specifiers"],
    ImportDefaultSpecifier: ["local"],
    ImportExpression: ["source"],
    ImportNamespaceSpecifier: ["local"],
    ImportSpecifier: ["local"],
    JSXAttribute: ["value"],
    JSXElement: ["openingElement", "children"],
    JSXExpressionContainer: ["expression"],
    JSXFragment: ["children"],
    JSXOpeningElement: ["attributes"],
    JSXSpreadAttribute: ["argument"],
    LabeledStatement: ["body"],
    MethodDefinition: ["decorators", "value"],
    ObjectPattern: ["properties"],
    Program: ["body"],
    PropertyDefinition: ["decorators", "value"],
    RestElement: ["argument"],
    SequenceExpression: ["expressions"],
    SpreadElement: ["argument"],
    StaticBlock: ["body"],
    SvelteReactiveStatement: ["body"],
    SvelteScriptElement: ["body"],
    SwitchCase: ["test", "consequent"],
    SwitchStatement: ["discriminant", "cases"],
    TaggedTemplateExpression: ["tag", "quasi"],
    TemplateLiteral: ["quasis", "expressions"],
    ThrowStatement: ["argument"],
    TryStatement: ["block", "handler", "finalizer"],
    TSAsExpression: ["expression"],
    TSEnumBody: ["members"],
    TSEnumDeclaration: ["id", "body"],
    TSEnumMember: ["initializer"],
    TSExportAssignment: ["expression"],
    TSImportEqualsDeclaration: ["id", "moduleReference"],
    TSInstantiationExpression: ["expression"],
    TSModuleBlock: ["body"],
    TSModuleDeclaration: ["id", "body"],
    TSNonNullExpression: ["expression"],
    TSParameterProperty: ["decorators", "parameter"],
    TSSatisfiesExpression: ["expression"],
    TSTypeAssertion: ["expression"],
    UpdateExpression: ["argument"],
    WhileStatement: ["test", "body"],
    WithStatement: ["object", "body"],
    YieldExpression: ["argument"],
  }),
);

type Visit = (child: Node, parent: Node) => void;

function visitAll(children: readonly (Node | null)[], parent: Node, visit: Visit): void {
  for (const child of children) if (child) visit(child, parent);
}

/** Names of properties are not children. The common nodes are spelled out, as a lookup by key is slow. */
export function forEachChild(node: Node, visit: Visit): void {
  switch (node.type) {
    case "Identifier":
    case "Literal":
    case "ThisExpression":
      return;
    case "MemberExpression":
      visit(node.object, node);
      if (node.computed) visit(node.property, node);
      return;
    case "CallExpression":
    case "NewExpression":
      visit(node.callee, node);
      return visitAll(node.arguments, node, visit);
    case "Property":
      if (node.computed) visit(node.key, node);
      return visit(node.value, node);
    case "ExpressionStatement":
    case "ChainExpression":
      return visit(node.expression, node);
    case "BlockStatement":
      return visitAll(node.body, node, visit);
    case "VariableDeclaration":
      return visitAll(node.declarations, node, visit);
    case "VariableDeclarator":
      visit(node.id, node);
      if (node.init) visit(node.init, node);
      return;
    case "BinaryExpression":
    case "LogicalExpression":
    case "AssignmentExpression":
      visit(node.left, node);
      return visit(node.right, node);
    case "IfStatement":
    case "ConditionalExpression":
      visit(node.test, node);
      visit(node.consequent, node);
      if (node.alternate) visit(node.alternate, node);
      return;
    case "ReturnStatement":
    case "UnaryExpression":
    case "AwaitExpression":
      if (node.argument) visit(node.argument, node);
      return;
    case "ObjectExpression":
      return visitAll(node.properties, node, visit);
    case "ArrowFunctionExpression":
      visitAll(node.params, node, visit);
      return visit(node.body, node);
    default:
      for (const key of CHILD_KEYS.get(node.type) ?? []) {
        const child = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
        if (Array.isArray(child)) visitAll(child, node, visit);
        else if (child) visit(child, node);
      }
  }
}

/** The roots and all below them, parents first. */
export function descendants(roots: Node | readonly Node[]): Node[] {
  const found: Node[] = [];
  const collect = (node: Node): void => {
    found.push(node);
    forEachChild(node, collect);
  };
  if ("type" in roots) collect(roots);
  else for (const root of roots) collect(root);
  return found;
}
