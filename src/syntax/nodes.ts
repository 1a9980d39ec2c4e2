// The part of ESTree that the detector reads. Other nodes are present in a tree, and have no children here.

export interface Located {
  parent: Node;
  start: number;
  end: number;
  range?: [number, number];
  decorators?: NodeOf<"Decorator">[];
}

export interface Typed {
  typeAnnotation?: { typeAnnotation: TypeNode } | null;
}

export interface TypeNode {
  type: string;
  types?: TypeNode[];
  typeName?: TypeName;
  /** What follows `typeof`. */
  exprName?: TypeName;
  typeArguments?: { params: TypeNode[] } | null;
}

interface TypeName {
  name?: string;
  left?: { name?: string };
  right?: { name?: string };
}

interface Callable {
  returnType?: Typed["typeAnnotation"];
  id?: Identifier | null;
  params: Node[];
  body: Node;
}

interface Keyed {
  key: Node;
  computed: boolean;
  accessibility?: string | null;
}

interface Invoking {
  callee: Node;
  arguments: Node[];
}

interface Operating {
  operator: string;
  left: Node;
  right: Node;
}

interface Deciding {
  test: Node;
  consequent: Node;
  alternate: Node | null;
}

interface Iterating {
  left: Node;
  right: Node;
  body: Node;
}

interface ClassLike {
  id: Identifier | null;
  superClass: Node | null;
  implements?: Wrapping[];
  body: NodeOf<"ClassBody">;
}

interface Wrapping {
  expression: Node;
}

interface Fields {
  ArrayExpression: { elements: (Node | null)[] };
  ArrayPattern: { elements: (Node | null)[] };
  ArrowFunctionExpression: Callable;
  AssignmentExpression: Operating;
  AssignmentPattern: { left: Node; right: Node };
  AwaitExpression: { argument: Node };
  BinaryExpression: Operating;
  BlockStatement: { body: Node[] };
  BreakStatement: object;
  CallExpression: Invoking;
  CatchClause: { param: Node | null; body: Node };
  ChainExpression: Wrapping;
  ClassBody: { body: Node[] };
  ClassDeclaration: ClassLike;
  ClassExpression: ClassLike;
  ConditionalExpression: Deciding & { alternate: Node };
  ContinueStatement: object;
  Decorator: Wrapping;
  DoWhileStatement: { test: Node; body: Node };
  ExportAllDeclaration: { source: Literal; exported: Node | null };
  ExportDefaultDeclaration: { declaration: Node };
  ExportNamedDeclaration: { declaration: Node | null; specifiers: NodeOf<"ExportSpecifier">[]; source: Literal | null };
  ExportSpecifier: { local: Node; exported: Node };
  ExpressionStatement: Wrapping;
  ForInStatement: Iterating;
  ForOfStatement: Iterating;
  ForStatement: { init: Node | null; test: Node | null; update: Node | null; body: Node };
  FunctionDeclaration: Callable;
  FunctionExpression: Callable;
  Identifier: { name: string } & Typed;
  IfStatement: Deciding;
  ImportDeclaration: { source: Literal; specifiers: Node[]; importKind?: string };
  ImportDefaultSpecifier: { local: Identifier };
  ImportExpression: { source: Node };
  ImportNamespaceSpecifier: { local: Identifier };
  ImportSpecifier: { local: Identifier; imported: Node };
  JSXAttribute: { name: Node; value: Node | null };
  JSXElement: { openingElement: Node; children: Node[] };
  JSXExpressionContainer: Wrapping;
  JSXFragment: { children: Node[] };
  JSXIdentifier: { name: string };
  JSXOpeningElement: { name: Node; attributes: Node[] };
  JSXText: { value: string };
  Literal: { value: unknown };
  LogicalExpression: Operating;
  MemberExpression: { object: Node; property: Node; computed: boolean };
  MethodDefinition: Keyed & { value: Node; kind: string };
  NewExpression: Invoking;
  /** `keywords` marks the object that gathers a call's keyword arguments, in a language that has them. */
  ObjectExpression: { properties: Node[]; keywords?: boolean };
  ObjectPattern: { properties: Node[] } & Typed;
  PrivateIdentifier: { name: string };
  Program: { body: Node[] };
  Property: Keyed & { value: Node; shorthand: boolean; kind: string };
  PropertyDefinition: Keyed & Typed & { value: Node | null; static: boolean };
  RestElement: { argument: Node };
  ReturnStatement: { argument: Node | null };
  SequenceExpression: { expressions: Node[] };
  SpreadElement: { argument: Node };
  StaticBlock: { body: Node[] };
  Super: object;
  SvelteScriptElement: { body: Node[] };
  SwitchCase: { test: Node | null; consequent: Node[] };
  SwitchStatement: { discriminant: Node };
  TaggedTemplateExpression: { tag: Node; quasi: Node };
  TemplateElement: { value: { raw: string } };
  TemplateLiteral: { quasis: NodeOf<"TemplateElement">[]; expressions: Node[] };
  ThisExpression: object;
  ThrowStatement: { argument: Node };
  TryStatement: { block: Node; handler: NodeOf<"CatchClause"> | null; finalizer: Node | null };
  TSAsExpression: Wrapping;
  TSEnumDeclaration: { id: Identifier; body?: { members: NodeOf<"TSEnumMember">[] } };
  TSEnumMember: { id: Node; initializer: Node | null };
  TSExportAssignment: Wrapping;
  TSExternalModuleReference: Wrapping;
  TSImportEqualsDeclaration: { id: Identifier; moduleReference: Node };
  TSModuleBlock: { body: Node[] };
  TSModuleDeclaration: { id: Node };
  TSNonNullExpression: Wrapping;
  TSParameterProperty: { parameter: Node };
  TSSatisfiesExpression: Wrapping;
  TSTypeAliasDeclaration: { id: Identifier };
  TSTypeAssertion: Wrapping;
  UnaryExpression: { operator: string; argument: Node };
  UpdateExpression: { operator: string; argument: Node };
  VariableDeclaration: { kind: string; declarations: NodeOf<"VariableDeclarator">[] };
  VariableDeclarator: { id: Node; init: Node | null };
  WhileStatement: { test: Node; body: Node };
  YieldExpression: { argument: Node | null };
}

export type NodeType = keyof Fields;
export type NodeOf<Type extends NodeType> = Type extends unknown ? Located & { type: Type } & Fields[Type] : never;
export type Node = NodeOf<NodeType>;

export type Identifier = NodeOf<"Identifier">;
export type Literal = NodeOf<"Literal">;
export type Member = NodeOf<"MemberExpression">;
export type Call = NodeOf<"CallExpression" | "NewExpression">;
export type Comparison = NodeOf<"BinaryExpression">;
export type FunctionNode = NodeOf<"FunctionDeclaration" | "FunctionExpression" | "ArrowFunctionExpression">;
export type ClassNode = NodeOf<"ClassDeclaration" | "ClassExpression">;
export type Loop = NodeOf<"ForStatement" | "ForOfStatement" | "ForInStatement" | "WhileStatement" | "DoWhileStatement">;
