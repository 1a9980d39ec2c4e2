// Functions and classes. A class is one node, which stands for itself and for all its instances.
import { TOOL_RESULT } from "../knowledge/receivers.js";
import type { ClassNode, FunctionNode, Node } from "../syntax/nodes.js";
import { chainNames, isCall, isFunction, keyName, receiverOf, startOf } from "../syntax/shapes.js";
import { runAll } from "./build.js";
import type { Builder } from "./builder.js";
import { writeCall } from "./calls.js";
import { DECORATED, Edge, NONE, REST } from "./edges.js";
import { receiverOfResult } from "./ends.js";
import { valueOf } from "./expressions.js";
import { assign, declareNames, markPart, markType, namesIn } from "./targets.js";
import { routineOf, type Routine } from "./variables.js";

/** Runs `read` as the body of another routine. */
function within(out: Builder, routine: Routine, read: () => void): void {
  const { variables, gathered, condition } = out;
  const around = variables.routine;
  variables.routine = routine;
  variables.enterBlock(routine.hoisted);
  out.gathered = out.condition = NONE;
  read();
  out.edge(Edge.copy, routine.governed, routine.result, -1);
  out.gathered = gathered;
  out.condition = condition;
  variables.leaveBlock();
  variables.routine = around;
}

function runBody(out: Builder, { body }: FunctionNode): void {
  // An abstract method or an overload has no body.
  if (!(body as Node | null)) return;
  if (body.type === "BlockStatement") runAll(out, body.body);
  else out.edge(Edge.copy, valueOf(out, body), out.routine.result, startOf(body));
}

/** A decorator is a call that is given what it decorates. */
function decorate(out: Builder, decorated: Node, value: number): void {
  for (const { expression } of decorated.decorators ?? []) {
    const start = startOf(expression);
    out.edge(Edge.argument, value, writeCall(out, expression, valueOf(out, expression), start), start, DECORATED);
  }
}

/** `owner` is the object or class whose method this is. */
export function functionValue(out: Builder, node: FunctionNode, owner = NONE, isOfClass = false): number {
  const around = out.routine;
  const keepsThis = owner === NONE || (node.type === "ArrowFunctionExpression" && !isOfClass);
  const own = keepsThis ? around : { self: owner, isInClass: isOfClass, base: around.base };
  const routine = routineOf(out.node(), out.node(), out.node(), own);
  markType(out, { typeAnnotation: node.returnType ?? null }, routine.result);
  const receiver = receiverOfResult(node);
  const received = (end: number): number => (receiver ? out.derive(Edge.receive, end, -1, receiver) : end);
  out.edge(Edge.return, received(routine.result), routine.node, -1);
  out.edge(Edge.throw, receiver === TOOL_RESULT ? received(routine.catcher) : routine.catcher, routine.node, -1);
  within(out, routine, () => {
    for (const parameter of node.params) declareNames(out, parameter, true);
    node.params.forEach((parameter, index) => {
      const value = out.node();
      const position = parameter.type === "RestElement" ? REST : String(index);
      out.edge(Edge.parameter, routine.node, value, startOf(parameter), position);
      const names = namesIn(parameter);
      const name = names[0] ?? "";
      if (out.isPython && position !== REST) out.edge(Edge.parameter, routine.node, value, startOf(parameter), name);
      if (names.length === 1) out.variables.named(name).position = position;
      assign(out, parameter, value, true);
    });
    runBody(out, node);
  });
  decorate(out, node, routine.node);
  return routine.node;
}

/** Reads a callback that runs on the spot, as the body of a loop over `items`. Gives what it returns; `chosen` is what it gathers. */
export function callbackValue(out: Builder, node: FunctionNode, items: readonly number[], chosen = out.node()): number {
  const { variables, routine, gathered } = out;
  const { result } = routine;
  const own = (routine.result = out.node());
  variables.enterBlock();
  variables.loops++;
  out.gathered = chosen;
  for (const parameter of node.params) declareNames(out, parameter, false);
  node.params.forEach((parameter, index) => assign(out, parameter, items[index] ?? NONE, true));
  markPart(out, node.params[0], isCall(node.parent) ? receiverOf(node.parent) : undefined);
  runBody(out, node);
  out.gathered = gathered;
  variables.loops--;
  variables.leaveBlock();
  routine.result = result;
  return own;
}

/** A function that only puts its argument into `target`, as a promise's `resolve` or a state's setter does. */
export function setterOf(out: Builder, target: number, at: number): number {
  const setter = out.node();
  out.edge(Edge.parameter, setter, target, at, "0");
  out.edge(Edge.return, out.node(), setter, at);
  return setter;
}

export function classValue(out: Builder, node: ClassNode): number {
  const self = out.mark(Edge.class, out.node(), startOf(node), node.id?.name);
  const base = node.superClass ? valueOf(out, node.superClass) : NONE;
  out.edge(Edge.inherit, base, self, -1);
  // Python's further bases, which are no children of the class and have no parent.
  for (const { expression } of out.isPython ? (node.implements ?? []) : []) {
    const [root = "", ...members] = chainNames(expression);
    const other = members.reduce((object, name) => out.derive(Edge.load, object, -1, name), out.read(root));
    out.edge(Edge.inherit, other, self, -1);
  }
  within(out, routineOf(NONE, NONE, NONE, { self, isInClass: true, base }), () => {
    for (const member of node.body.body) {
      if ((member.type as string) === "TSAbstractMethodDefinition" && "key" in member)
        out.edge(Edge.method, setterOf(out, NONE, -1), self, startOf(member), keyName(member.key));
      if (member.type !== "MethodDefinition" && member.type !== "PropertyDefinition") continue;
      const isMethod = member.type === "MethodDefinition";
      const key = isMethod && member.kind === "constructor" ? "constructor" : keyName(member.key, member.computed);
      const [written, start] = [member.value, startOf(member)];
      if (written && isFunction(written)) {
        const routine = functionValue(out, written, self, true);
        decorate(out, member, routine);
        if (!isMethod || member.kind !== "get") out.edge(Edge.method, routine, self, start, key);
        else out.edge(Edge.field, writeCall(out, member.key, routine, start), self, start, key);
      } else if (!isMethod) {
        const value = out.node();
        out.edge(Edge.copy, written ? valueOf(out, written) : NONE, value, start);
        // As in `@MaxLength(40) name`.
        for (const { expression } of member.decorators ?? [])
          out.edge(Edge.copy, valueOf(out, expression), value, start);
        markType(out, member, value);
        out.edge(Edge.field, value, self, start, key);
      }
    }
  });
  return self;
}
