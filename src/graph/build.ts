// One pass down a tree gives the value graph of its file. This is the part that reads statements.
import { COPIES_LIST } from "../knowledge/carriers.js";
import type { ValueGraph } from "../model/facts.js";
import { forEachChild } from "../syntax/children.js";
import { fileMemo } from "../syntax/memos.js";
import type { Loop, Node, NodeOf } from "../syntax/nodes.js";
import { calleeName, isCall, keyName, startOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { Builder, type Watch } from "./builder.js";
import { Edge, EXPORTS, NONE } from "./edges.js";
import { conditionOf, valueOf } from "./expressions.js";
import { declareState } from "./frameworks.js";
import { classValue, functionValue } from "./functions.js";
import { markShown } from "./markup.js";
import { exportFrom, importInto } from "./modules.js";
import { assign, declareNames, linkType, markPart, typeOfValue } from "./targets.js";

const graphs = fileMemo<Tree, ValueGraph>();

/** `values` is filled with the node that stands for each expression. */
export function graphOf(tree: Tree, values?: Map<Node, number>): ValueGraph {
  const graph = (values ? undefined : graphs().get(tree)) ?? buildGraph(tree, values);
  graphs().set(tree, graph);
  return graph;
}

function buildGraph(tree: Tree, values?: Map<Node, number>): ValueGraph {
  const watch: Watch = (expression, value) => {
    values?.set(expression, value);
    return value;
  };
  const out = new Builder(tree, values && watch);
  const { variables } = out;
  variables.enterBlock(out.routine.hoisted);
  runAll(out, tree.statements);
  markShown(out);
  // A Python module offers every name that it binds.
  for (const { name, current } of out.isPython ? out.routine.hoisted : [])
    out.edge(Edge.store, current, EXPORTS, -1, name);
  for (const { name, first } of variables.free.values()) out.edge(Edge.load, out.module(""), first, -1, name);
  variables.finish();
  return out.finish(tree.lineStarts);
}

/** A name may be used above the statement that declares it. */
function declareAhead(out: Builder, node: Node | null): void {
  if (!node) return;
  switch (node.type) {
    case "VariableDeclaration":
      for (const { id } of node.declarations) declareNames(out, id, node.kind === "var");
      return;
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
      if (node.id) out.variables.declare(node.id.name, out.isPython || node.parent.type === "Program").value = node;
      return;
    case "TSTypeAliasDeclaration":
      if (typeOfValue(node)) out.variables.declare(node.id.name, false);
      return;
    case "ImportDeclaration":
      return importInto(out, node);
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return declareAhead(out, node.declaration);
    default:
  }
}

export function runAll(out: Builder, statements: readonly Node[]): void {
  for (const statement of statements) declareAhead(out, statement);
  for (const statement of statements) run(out, statement);
}

function runBlock(out: Builder, node: Node | null | undefined): void {
  if (!node) return;
  out.variables.enterBlock();
  if (node.type === "BlockStatement" || node.type === "StaticBlock" || node.type === "TSModuleBlock")
    runAll(out, node.body);
  else runAll(out, node.type === "SwitchCase" ? node.consequent : [node]);
  out.variables.leaveBlock();
}

function runDeclarator(out: Builder, { id, init }: NodeOf<"VariableDeclarator">): void {
  if (init && declareState(out, id, init)) return;
  if (id.type === "Identifier") out.variables.named(id.name).value = init ?? undefined;
  assign(out, id, init ? valueOf(out, init) : NONE, true);
  if (init && !(isCall(init) && COPIES_LIST.has(calleeName(init)))) markPart(out, id, init);
}

function runLoop(out: Builder, loop: Loop): void {
  const { variables, gathered } = out;
  const items = "right" in loop ? valueOf(out, loop.right) : NONE;
  variables.enterBlock();
  if (loop.type === "ForStatement" && loop.init) runAll(out, [loop.init]);
  variables.loops++;
  out.gathered = out.node();
  if ("left" in loop) {
    declareAhead(out, loop.left);
    const target = loop.left.type === "VariableDeclaration" ? loop.left.declarations[0]?.id : loop.left;
    if (target) assign(out, target, items, true);
    markPart(out, target, loop.right);
  } else if (loop.test) valueOf(out, loop.test);
  if (loop.type === "ForStatement" && loop.update) valueOf(out, loop.update);
  runBlock(out, loop.body);
  out.edge(Edge.copy, gathered, out.gathered, -1);
  out.gathered = gathered;
  variables.loops--;
  variables.leaveBlock();
}

function runTry(out: Builder, { block, handler, finalizer }: NodeOf<"TryStatement">): void {
  const { routine, variables } = out;
  const { catcher } = routine;
  const caught = handler ? out.node() : catcher;
  routine.catcher = caught;
  runBlock(out, block);
  routine.catcher = catcher;
  variables.enterBlock();
  if (handler?.param) {
    declareNames(out, handler.param, false);
    assign(out, handler.param, caught, true);
  }
  runBlock(out, handler?.body);
  variables.leaveBlock();
  runBlock(out, finalizer);
}

/** Gives the value that a declaration makes, if it makes one. */
export function run(out: Builder, node: Node): number {
  switch (node.type) {
    case "ExpressionStatement":
      return valueOf(out, node.expression);
    case "VariableDeclaration":
      for (const declarator of node.declarations) runDeclarator(out, declarator);
      break;
    case "ReturnStatement":
      if (node.argument) out.edge(Edge.copy, valueOf(out, node.argument), out.routine.result, startOf(node));
      break;
    case "ThrowStatement":
      out.edge(Edge.copy, valueOf(out, node.argument), out.routine.catcher, startOf(node));
      break;
    case "IfStatement": {
      const { condition } = out;
      out.condition = conditionOf(out, node.test);
      runBlock(out, node.consequent);
      runBlock(out, node.alternate);
      out.condition = condition;
      break;
    }
    case "BlockStatement":
    case "SwitchCase":
    case "StaticBlock":
    case "TSModuleBlock":
      runBlock(out, node);
      break;
    case "ForStatement":
    case "ForOfStatement":
    case "ForInStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      runLoop(out, node);
      break;
    case "TryStatement":
      runTry(out, node);
      break;
    case "FunctionDeclaration":
    case "ClassDeclaration": {
      const value = node.type === "ClassDeclaration" ? classValue(out, node) : functionValue(out, node);
      if (node.id) out.edge(Edge.copy, value, out.read(node.id.name), -1);
      return value;
    }
    case "TSEnumDeclaration":
      for (const { id, initializer } of node.body?.members ?? []) {
        if (initializer)
          out.edge(Edge.store, valueOf(out, initializer), out.read(node.id.name), startOf(id), keyName(id));
      }
      break;
    case "TSTypeAliasDeclaration":
      if (typeOfValue(node)) linkType(out, typeOfValue(node), out.variables.named(node.id.name).first);
      break;
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
    case "ExportAllDeclaration":
    case "TSExportAssignment":
      exportFrom(out, node);
      break;
    case "ImportDeclaration":
    case "BreakStatement":
    case "ContinueStatement":
      break;
    default:
      if (!/(Statement|Declaration)$/.test(node.type)) return valueOf(out, node);
      forEachChild(node, (child) => run(out, child));
  }
  return NONE;
}
