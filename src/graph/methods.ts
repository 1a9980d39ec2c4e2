// The methods of libraries that tie their object to their result, beside what any call does.
import { CURSOR, PROCEDURE_HANDLERS, PROCEDURE_INPUTS } from "../knowledge/carriers.js";
import { HTTP_RESPONSE, RESPONDING_METHODS } from "../knowledge/receivers.js";
import type { Call, Node } from "../syntax/nodes.js";
import { isCall, nameOf } from "../syntax/shapes.js";
import type { Builder } from "./builder.js";
import { writeCall } from "./calls.js";
import { Edge } from "./edges.js";
import { addTo } from "./targets.js";

/** `object` is the value of `owner`, and `first` that of the first argument. */
interface MethodCall {
  call: Call;
  owner: Node;
  written: string;
  object: number;
  first: number;
  result: number;
  at: number;
}

type Link = (out: Builder, method: MethodCall) => void;

const parses: Link = (out, { object, result, at }) => out.edge(Edge.copy, object, result, at);

const parsesSafely: Link = (out, { object, first, result, at }) => {
  for (const part of [object, first]) out.edge(Edge.store, part, result, at, "data");
};

const seeks: Link = (out, { owner, first, at }) => addTo(out, owner, out.derive(Edge.bound, first, at), at);

/** Python's database cursors hold the rows of their last query. */
const executes: Link = (out, { call, owner, result, at }) => {
  if (out.isPython && call.parent.type !== "MemberExpression" && CURSOR.test(nameOf(owner) ?? ""))
    addTo(out, owner, result, at);
};

const responds: Link = (out, { object, at }) => void out.derive(Edge.receive, object, at, HTTP_RESPONSE);

const LINKS = new Map([
  ["parse", parses],
  ["parseAsync", parses],
  ["safeParse", parsesSafely],
  ["seek", seeks],
  ["execute", executes],
  ...[...RESPONDING_METHODS].map((name) => [name, responds] as const),
]);

/** A procedure's handler is called with what its schema lets in. */
function linkProcedure(out: Builder, name: string, { object, first, result, at }: MethodCall): void {
  if (PROCEDURE_INPUTS.has(name)) out.edge(Edge.store, first, result, at, PROCEDURE_INPUTS.get(name));
  else if (PROCEDURE_HANDLERS.has(name)) out.edge(Edge.argument, object, writeCall(out, name, first, at), at, "0");
  else out.edge(Edge.copy, object, result, -1);
}

export function linkMethod(out: Builder, name: string, method: MethodCall): void {
  if (PROCEDURE_INPUTS.has(name) || (isCall(method.owner) && /\.input(Schema)?\./.test(method.written)))
    linkProcedure(out, name, method);
  LINKS.get(name)?.(out, method);
}
