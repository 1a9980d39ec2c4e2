// Strings, and the three ways of formatting them, as literals and templates.
import type { Node } from "../../nodes.js";
import { child, childrenOfType, type Place, type Syntax } from "../concrete.js";
import { lower, lowerPart } from "./expressions.js";
import { literal, make, methodCall, opaque } from "./nodes.js";
import type { Scope } from "./scope.js";

/** Text, or a value that is put into it. */
type Piece = (Place & { text: string }) | Node;

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\r\n": "",
  u2026: "…",
  "N{HORIZONTAL ELLIPSIS}": "…",
};
const ESCAPE = /\\(u2026|N\{HORIZONTAL ELLIPSIS\}|\r\n|[ntr\n\\'"])/g;

export const PERCENT_FIELD = /%%|%(?:\((?<name>\w+)\))?(?<spec>[-#0 +]*\d*(?:\.\d+)?[a-zA-Z])/dg;
export const BRACE_FIELD = /\{\{|\}\}|\{(?<name>\w*)(?<spec>(?:![rsa])?(?::[^{}]*)?)\}/dg;

/** A precision with no type, or with that of a string. Before it may stand a conversion, an alignment and a width. */
const PRECISION = /^(?<conversion>![rsa])?:?(?:.?[<>^]|-)?(?<width>\d*|\{.*\})\.(?<digits>\d+|\{.*\})(?<type>[sra]?)$/d;
/** A double has no more significant digits, so a greater precision is meant for text. */
const DIGITS_OF_A_FLOAT = 17;

export const isString = (node: Syntax | undefined): node is Syntax =>
  node?.type === "string" || node?.type === "concatenated_string";

const partsOf = (node: Syntax): Syntax[] =>
  node.type === "string" ? node.children : node.children.flatMap(({ children }) => children);

function textAt(place: Place, scope: Scope): Piece {
  const text = scope.textOf(place).replace(ESCAPE, (_, escaped: string) => ESCAPES[escaped] ?? escaped);
  return { start: place.start, end: place.end, text };
}

/** `{text:.200}` and `%.200s` cut their value. `nested` is the `n` of `{text:.{n}}`. */
function withPrecision(field: Place, value: Node, spec: Place, scope: Scope, nested?: Syntax): Node {
  const found = PRECISION.exec(scope.textOf(spec));
  const { conversion, width, digits = "", type } = found?.groups ?? {};
  const [from = 0, to = 0] = found?.indices?.groups?.digits ?? [];
  const isText = Boolean(conversion) || Boolean(type) || width === digits || !(Number(digits) <= DIGITS_OF_A_FLOAT);
  if (!found || !isText) return value;
  const at = { start: spec.start + from, end: spec.start + to };
  const limit = nested && digits.startsWith("{") ? lowerPart(nested, "expression", scope) : literal(at, Number(digits));
  const place = { start: Math.min(field.start, value.start), end: Math.max(field.end, value.end) };
  return methodCall(place, value, "slice", [literal({ start: at.start, end: at.start }, 0), limit]);
}

function lowerInterpolation(field: Syntax, scope: Scope): Node {
  const value = lowerPart(field, "expression", scope);
  const format = child(field, "format_specifier");
  if (!format) return value;
  const spec = { start: (child(field, "type_conversion") ?? format).start, end: format.end };
  return withPrecision(field, value, spec, scope, childrenOfType(format, "format_expression").at(-1));
}

function joined(at: Place, pieces: readonly Piece[]): Node {
  const expressions: Node[] = [];
  let run = { start: at.start, end: at.start, text: "" };
  const runs = [run];
  for (const piece of pieces) {
    if ("text" in piece) {
      Object.assign(run, { start: run.text ? run.start : piece.start, end: piece.end, text: run.text + piece.text });
    } else {
      expressions.push(piece);
      runs.push((run = { start: piece.end, end: piece.end, text: "" }));
    }
  }
  if (expressions.length === 0) return literal(at, run.text);
  const quasis = runs.map((text) => make("TemplateElement", text, { value: { raw: text.text } }));
  return make("TemplateLiteral", at, { quasis, expressions });
}

export function lowerString(node: Syntax, scope: Scope): Node {
  const pieces = partsOf(node).flatMap((part): Piece | [] => {
    if (part.type === "interpolation") return lowerInterpolation(part, scope);
    return part.type === "string_content" ? textAt(part, scope) : [];
  });
  return joined(node, pieces);
}

/** A format with its values, by position or by name, as a template. Undefined unless the two fit each other. */
export function lowerFormat(
  at: Place,
  format: Syntax,
  fields: RegExp,
  values: ReadonlyMap<string, Syntax>,
  scope: Scope,
): Node | undefined {
  const parts = partsOf(format);
  if (parts.some(({ type }) => type === "interpolation")) return undefined;
  const unused = new Map(values);
  const pieces: (() => Piece)[] = [];
  let position = 0;
  for (const content of parts.filter(({ type }) => type === "string_content")) {
    const within = ([from, to]: readonly [number, number]): Place => ({
      start: content.start + from,
      end: content.start + to,
    });
    let done = 0;
    for (const { 0: written, index, groups, indices } of scope.textOf(content).matchAll(fields)) {
      const spec = indices?.groups?.spec;
      if (!spec) continue;
      const name = groups?.name?.length ? groups.name : String(position++);
      if (!values.has(name)) return undefined;
      const [before, field, value] = [within([done, index]), within([index, index + written.length]), unused.get(name)];
      pieces.push(
        () => textAt(before, scope),
        () => (value ? withPrecision(field, lower(value, scope), within(spec), scope) : opaque(field)),
      );
      unused.delete(name);
      done = index + written.length;
    }
    pieces.push(() => textAt({ start: content.start + done, end: content.end }, scope));
  }
  return unused.size > 0
    ? undefined
    : joined(
        at,
        pieces.map((piece) => piece()),
      );
}

export const byPosition = (values: readonly Syntax[]): [string, Syntax][] =>
  values.map((value, at) => [String(at), value]);

export function lowerPercentFormat(operation: Syntax, scope: Scope): Node | undefined {
  const [format, right] = [child(operation, "left"), child(operation, "right")];
  if (!isString(format) || !right) return undefined;
  const values =
    right.type === "dictionary"
      ? right.children.map(
          (pair) => [scope.textOf(child(pair, "key")).slice(1, -1), child(pair, "value") ?? pair] as const,
        )
      : byPosition(right.type === "tuple" ? right.children : [right]);
  return lowerFormat(operation, format, PERCENT_FIELD, new Map(values), scope);
}
