// What a framework calls on a program's behalf: listeners, the nodes of an agent's graph, and components.
import {
  LINKING_CALLS,
  SENDS_EVENT_FIRST,
  SHARED_CHANNELS,
  SIDES,
  STATE_HOOKS,
  STREAM_EVENTS,
} from "../knowledge/carriers.js";
import { SCREEN_ELEMENT } from "../knowledge/receivers.js";
import type { Call, FunctionNode, Node, NodeOf } from "../syntax/nodes.js";
import {
  calleeName,
  closest,
  fixedText,
  isCall,
  isFunction,
  keyName,
  nameOf,
  receiverOf,
  startOf,
} from "../syntax/shapes.js";
import type { Builder } from "./builder.js";
import { writeCall } from "./calls.js";
import { Edge, NONE } from "./edges.js";
import { valueOf } from "./expressions.js";
import { callbackValue, setterOf } from "./functions.js";
import { assign } from "./targets.js";

const channelOf = (name: string): string => `on ${name}`;

/** Calls whatever listens on a channel, as if its name were that of a method. */
function send(out: Builder, channel: string, values: readonly number[], at: number): number {
  const answer = writeCall(out, channel, out.derive(Edge.load, out.node(), at, channel), at);
  values.forEach((value, index) => out.edge(Edge.argument, value, answer, at, String(index)));
  return answer;
}

/** `bus.emit("name", …)` calls what `bus.on("name", …)` was given. */
function linkChannel(
  out: Builder,
  call: Call,
  listens: boolean,
  [, ...values]: readonly number[],
  result: number,
): void {
  const name = call.arguments[0] ? fixedText(call.arguments[0]) : "";
  if (name === "" || SHARED_CHANNELS.has(name)) return;
  if (listens) out.edge(Edge.store, values[0] ?? NONE, out.node(), startOf(call), channelOf(name));
  else {
    const event = SENDS_EVENT_FIRST.has(nameOf(receiverOf(call) ?? call) ?? "") ? [NONE] : [];
    out.edge(Edge.copy, send(out, channelOf(name), [...event, ...values], startOf(call)), result, -1);
  }
}

/** In LangGraph, each node is called with the state, and gives back the fields of it that it changes. */
function linkGraphNode(out: Builder, node: number, at: number): void {
  const [state, update] = [(out.graphState ||= out.node()), writeCall(out, "node", node, at)];
  out.edge(Edge.argument, state, update, at, "0");
  for (const fields of [update, out.derive(Edge.load, update, at, "update")]) out.edge(Edge.copy, fields, state, at);
}

/** `owner` is the object whose method is called. */
export function linkCallbacks(
  out: Builder,
  call: Call,
  name: string,
  owner: number,
  values: readonly number[],
  result: number,
): void {
  const role = LINKING_CALLS.get(name);
  if (role === undefined) return;
  const [last, at] = [values.findLast(Boolean) ?? NONE, startOf(call)];
  const side = SIDES.get(nameOf(receiverOf(call) ?? call) ?? "");
  if (role === "listens" && STREAM_EVENTS.has(fixedText(call.arguments[0] ?? call)))
    out.edge(Edge.argument, owner, writeCall(out, "listener", last, at), at, "0");
  if (side && role === "listens" && fixedText(call.arguments[0] ?? call) === "message")
    out.edge(Edge.store, last, out.node(), at, channelOf(`message at ${side}`));
  else if (side && (name === "postMessage" || name === "send"))
    send(out, channelOf(`message at ${side === "parent" ? "child" : "parent"}`), values, at);
  else if (role === "joins") linkGraphNode(out, last, at);
  else if (role !== "finishes") linkChannel(out, call, role === "listens", values, result);
  else if (call.arguments.some(isFunction))
    out.edge(Edge.argument, result, writeCall(out, "callback", last, at), at, "1");
}

/** What `useContext` gives is what a provider of that name was given. */
export function contextValue(out: Builder, name: string, at: number): number {
  const provided = out.node();
  out.edge(Edge.store, setterOf(out, provided, at), out.node(), at, channelOf(name));
  return provided;
}

/** A zustand store: `create((set, get) => fields)` gives a hook, which gives the fields. */
export function storeValue(out: Builder, maker: FunctionNode, at: number): number {
  const [state, hook] = [out.node(), out.node()];
  out.edge(Edge.return, state, hook, at);
  out.edge(Edge.copy, callbackValue(out, maker, [updaterOf(out, state, at), hook]), state, at);
  out.edge(Edge.method, hook, hook, at, "getState");
  return hook;
}

/** The setter of a state also takes a function, from the old state to the new. */
function updaterOf(out: Builder, state: number, at: number): number {
  const given = out.node();
  const updated = writeCall(out, "update", given, -1);
  out.edge(Edge.argument, state, updated, -1, "0");
  for (const value of [given, updated]) out.edge(Edge.copy, value, state, -1);
  return setterOf(out, given, at);
}

/** `const [text, setText] = useState(…)`. False for any other declaration. */
export function declareState(out: Builder, id: Node, init: Node): boolean {
  if (id.type !== "ArrayPattern" || !isCall(init) || !STATE_HOOKS.has(calleeName(init))) return false;
  const [held, setter] = id.elements;
  const state = out.node();
  for (const initial of init.arguments) out.edge(Edge.copy, valueOf(out, initial), state, startOf(initial));
  if (held) assign(out, held, state, true);
  if (setter) assign(out, setter, updaterOf(out, state, startOf(id)), true);
  return true;
}

/** The `note` in `notes.map((note) => <Row onClick={() => open(note)} />)`. */
export function isChosenItem(out: Builder, argument: Node): boolean {
  if (argument.type !== "Identifier" || out.isPython) return false;
  const { partOf, value, routine } = out.variables.named(argument.name);
  if (!partOf || value || routine === out.routine) return false;
  const attribute = closest(argument, isFunction)?.parent.parent;
  return attribute?.type === "JSXAttribute" && /^on[A-Z]/.test(keyName(attribute.name) ?? "");
}

/** A component is called with its props. What any other element is given is on a screen. */
export function elementValue(out: Builder, element: NodeOf<"JSXElement" | "JSXFragment">): number {
  const opening = element.type === "JSXElement" ? (element.openingElement as NodeOf<"JSXOpeningElement">) : undefined;
  const name = (opening && keyName(opening.name)) ?? "";
  const context = opening && /^(\w+)\.Provider$|^(\w+Context)$/.exec(out.tree.textOf(opening.name))?.findLast(Boolean);
  const props = out.node();
  for (const attribute of opening?.attributes ?? []) {
    const key = attribute.type === "JSXAttribute" ? keyName(attribute.name) : undefined;
    const written =
      attribute.type === "JSXAttribute" ? attribute.value : (attribute as NodeOf<"SpreadElement">).argument;
    const value = written ? valueOf(out, written) : NONE;
    if (key === "maxLength")
      out.derive(Edge.receive, out.derive(Edge.cut, value, startOf(attribute)), startOf(attribute), SCREEN_ELEMENT);
    else if (context && key === "value") send(out, channelOf(context), [value], startOf(attribute));
    else if (key !== "key") out.edge(key === undefined ? Edge.copy : Edge.store, value, props, startOf(attribute), key);
  }
  for (const child of element.children) out.derive(Edge.receive, valueOf(out, child), startOf(child), SCREEN_ELEMENT);
  if (!/^[A-Z]/.test(name)) out.derive(Edge.receive, props, -1, SCREEN_ELEMENT);
  else
    out.edge(Edge.argument, props, writeCall(out, `<${name}`, out.read(name), startOf(element)), startOf(element), "0");
  return NONE;
}
