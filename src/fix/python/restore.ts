// The lowering drops what the detector has no use for. This puts back what a proof or an edit depends on.
import { descendants, forEachChild } from "../../syntax/children.js";
import type { Node, NodeOf } from "../../syntax/nodes.js";
import { child, childrenAs, childrenOfType, type Place, type Syntax } from "../../syntax/python/concrete.js";
import { block, identifier, make, member, opaque, statement } from "../../syntax/python/lower/nodes.js";
import { boundsOf } from "../../syntax/python/lower/subscripts.js";
import { calleeName, isFunction, nameOf, rangeOf } from "../../syntax/shapes.js";
import type { ParsedSource } from "../../syntax/source.js";
import { wordPattern } from "../source.js";
import { allIn, around, holds, isImport, moduleOf, spanOf, textOf, writtenAs, yieldsOf } from "./written.js";

/** The classes by which the runtime's error is caught. */
const CATCHES_OURS = /\b(ValueError|(Base)?Exception|OverLimitError)\b/;
const READS_ERROR = /\braise\b|\.exception\(|\bexc_info\b|\b(format|print)_exc\b/;

/** A block that stands for a statement, and not for the suite that it may be all of. */
const wrapper = (at: Place, body: Node[]): Node => make("BlockStatement", at, { body, isWrapper: true });

/** Gives each statement that is written one node, so that what stands beside it in the tree does so in the text. */
function regroup(parsed: ParsedSource, suite: Syntax, lowered: readonly Node[]): Node[] {
  const isHoisted = (node: Node): boolean =>
    /^(Import|Export)/.test(node.type) ||
    (node.type === "VariableDeclaration" && around(parsed, rangeOf(node))[0].type === "identifier");
  const grouped = new Set<Node>();
  const groups = suite.children.flatMap((written): Node | Node[] => {
    const own = lowered.filter((node) => holds(written, node) && !isHoisted(node));
    for (const node of own) grouped.add(node);
    if (written.type === "with_statement") {
      const body = child(written, "body") ?? written;
      const inside = block(
        body,
        own.filter((node) => holds(body, node)),
      );
      const isMuted = /\bsuppress\(/.test(textOf(parsed, written.children[0]));
      const handler = make("CatchClause", written.children[0] ?? body, {
        param: null,
        body: block({ start: 0, end: 0 }, []),
      });
      const isCaught = isMuted && CATCHES_OURS.test(textOf(parsed, handler));
      const guarded = isCaught ? make("TryStatement", body, { block: inside, handler, finalizer: null }) : inside;
      return wrapper(written, [...own.filter((node) => !holds(body, node)), guarded]);
    }
    const [first] = own;
    const otherwise = /^(for|while)_/.test(written.type) && child(child(written, "alternative"), "body");
    if (first && otherwise) return [first, block(otherwise, own.slice(1))];
    if (own.length > 1) return make("SwitchCase", written, { test: null, consequent: own });
    const isUnseen = suite.type === "block" && (isImport(written) || /^(global|nonlocal)_/.test(written.type));
    return isUnseen ? statement(opaque(written)) : own;
  });
  return [...lowered.filter((node) => !grouped.has(node)), ...groups];
}

/** Leaves a `try` its handler only if that ends the runtime's error, with a parameter only if it reads the error. */
function restoreHandler(parsed: ParsedSource, node: NodeOf<"TryStatement">, written: Syntax): void {
  const { handler, finalizer } = node;
  if (!handler) return;
  const clause = childrenOfType(written, "except_clause").find(
    ({ children: [caught] }) => caught?.type === "block" || CATCHES_OURS.test(textOf(parsed, caught)),
  );
  const body = textOf(parsed, clause?.children.at(-1));
  if (!clause || /^\s*raise\s*$/m.test(body)) {
    Object.assign(node, {
      handler: null,
      finalizer: wrapper(written, [handler.body, ...(finalizer ? [finalizer] : [])]),
    });
    return;
  }
  const alias = textOf(parsed, child(clause.children[0], "alias"));
  const isRead = READS_ERROR.test(body) || (alias !== "" && wordPattern(alias).test(body));
  handler.param = isRead ? opaque({ start: clause.start, end: clause.start }) : null;
}

/** Only a slice in brackets can be rewritten, and one with a step is no plain cut. */
function restoreSlice(node: NodeOf<"CallExpression">, written: Syntax | undefined): void {
  if (node.callee.type !== "MemberExpression" || node.callee.property.type !== "Identifier") return;
  const isStatement = calleeName(node) === "splice";
  const target = isStatement ? written && /^(delete|assignment)/.test(written.type) && written.children[0] : written;
  const bounds = target ? boundsOf(target) : undefined;
  if (!bounds) node.callee.property.name = "cutOtherwise";
  else if (bounds[2]) node.arguments.push(opaque(bounds[2]), opaque(bounds[2]));
}

/** The width in `f"{text:<{width}}"` reads a name too. */
function restoreWidths(parsed: ParsedSource, node: NodeOf<"TemplateLiteral">, written: Syntax): void {
  const read = (part: Syntax): Node => {
    const [object, key] = part.children;
    if (part.type === "attribute" && object) return member(part, read(object), textOf(parsed, key));
    return part.type === "identifier" ? identifier(part, textOf(parsed, part)) : opaque(part, part.children.map(read));
  };
  const widths = allIn(written).filter(
    (part) => part.type === "format_expression" && !descendants(node).some((known) => holds(part, known)),
  );
  node.expressions.push(...widths.map(read));
}

function restoreNode(parsed: ParsedSource, node: Node): void {
  if (!/^(Block|Try|Program|ClassBody|(Template)?Literal|Call|Member|Function)/.test(node.type)) return;
  const holders = around(parsed, rangeOf(node));
  const exact = holders.filter((holder) => spanOf(holder).join() === rangeOf(node).join());
  const [written] = exact;
  if (node.type === "Program") node.body = regroup(parsed, moduleOf(parsed), node.body);
  else if (node.type === "BlockStatement") {
    const suite = exact.find(({ type }) => type === "block");
    const isWrapper = "isWrapper" in node || node.body.some((one) => one.type === "BlockStatement" && holds(one, node));
    if (suite && !isWrapper) node.body = regroup(parsed, suite, node.body);
  } else if (node.type === "TryStatement" && written?.type === "try_statement") restoreHandler(parsed, node, written);
  else if (node.type === "TemplateLiteral" && written) restoreWidths(parsed, node, written);
  else if (node.type === "ClassBody") {
    // The constructor that a dataclass is given stores only its numbers, so any other value would be lost in it.
    node.body = node.body.filter((one) => one.type !== "MethodDefinition" || one.key.start !== one.start);
  } else if (isFunction(node)) {
    const routine = child(written, "definition") ?? written;
    const generator = routine && yieldsOf(routine).length > 0;
    Object.assign(node, { async: textOf(parsed, routine).startsWith("async"), generator });
  } else if (node.type === "CallExpression" && /^sp?lice$/.test(calleeName(node))) restoreSlice(node, written);
  else if (node.type === "Literal" && written?.type === "string" && /^r?b/i.test(textOf(parsed, written))) {
    Object.assign(node, { value: null });
  } else if (node.type === "MemberExpression" && node.computed) {
    // `queue.pop("a", None)` and `requests.get(url)` are lowered as if they only read a key.
    const method = textOf(
      parsed,
      child(
        holders.find(({ type }) => type === "call" || type === "subscript"),
        "function",
      ),
    );
    const isRequest =
      /^(https?:|\/)/.test(textOf(parsed, node.property).replace(/^\w?["']/, "")) ||
      /ur[li]$/i.test(nameOf(node.property) ?? "");
    if (/\.(pop|setdefault)$/.test(method) || (method.endsWith(".get") && isRequest))
      Object.assign(node, { acts: true });
  }
}

/** `cast(str, text)` and `Limit.TITLE.value` are lowered to a part of themselves, and must not be copied as that. */
function withWrappers(parsed: ParsedSource, node: Node): Node {
  const [, holder, outer] = (/Expression$|^Identifier$/.test(node.type) && writtenAs({ parsed }, node)) || [];
  const isCast = holder?.type === "argument_list" && /\bcast$/.test(textOf(parsed, child(outer, "function")));
  const isValue =
    holder?.type === "attribute" && /^(value|__class__)$/.test(textOf(parsed, child(holder, "attribute")));
  const whole = isCast && holder.children.length === 2 ? outer : isValue ? holder : undefined;
  const isLowered =
    !whole ||
    (node.parent.type === "MemberExpression" && node.parent.start === whole.start && node.parent.end === whole.end);
  return isLowered ? node : make("TSAsExpression", whole, { expression: node });
}

function restoreWrappers(parsed: ParsedSource, parent: Node): void {
  const wrap = (value: unknown): unknown => {
    const node = value as Node | null;
    if (Array.isArray(value)) return value.map(wrap);
    return node?.type && "start" in node ? withWrappers(parsed, Object.assign(node, { parent })) : value;
  };
  for (const [key, value] of Object.entries(parent))
    if (key !== "parent") Object.assign(parent, { [key]: wrap(value) });
}

/** Each imported name gets one specifier, which stands in the function that imports it. */
function restoreImports(
  parsed: ParsedSource,
  program: NodeOf<"Program">,
  isModule: (specifier: string) => boolean,
): void {
  const routines = descendants(program).filter(isFunction);
  const modules = new Set<number>();
  const kept = program.body.toReversed().filter((node) => {
    if (node.type.startsWith("Export")) return node.type === "ExportAllDeclaration" && !node.exported;
    if (node.type !== "ImportDeclaration") return true;
    const written = around(parsed, rangeOf(node)).find(isImport);
    if (written?.type === "import_from_statement" && childrenAs(written, "name").length > 0) {
      const isWhole = node.specifiers[0]?.type === "ImportNamespaceSpecifier";
      if (isWhole && isModule(String(node.source.value))) modules.add(node.start);
      if (isWhole !== modules.has(node.start)) return false;
    }
    const home = routines.findLast(({ body }) => body.type === "BlockStatement" && holds(body, node))?.body;
    return !(home?.type === "BlockStatement" && home.body.unshift(node));
  });
  program.body = kept.reverse();
}

/** Changes the tree in place, before it is indexed. `isModule` tells whether an import names a file of the project. */
export function restore(parsed: ParsedSource, isModule: (specifier: string) => boolean): void {
  const program = parsed.program as NodeOf<"Program">;
  // Restoring a node may give it new children, which are restored in their turn.
  for (const pending: Node[] = [program]; pending.length > 0;) {
    const node = pending.pop() as Node;
    restoreNode(parsed, node);
    forEachChild(node, (part) => pending.push(part));
  }
  restoreImports(parsed, program, isModule);
  if (/\bcast\(|\.(value|__class__)\b/.test(parsed.text))
    for (const node of descendants(program)) restoreWrappers(parsed, node);
}
