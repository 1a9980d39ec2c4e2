// Python as it is written. The lowered tree says what the code means, and only this says what an edit will touch.
import type { Range } from "../../model/cap.js";
import type { Node } from "../../syntax/nodes.js";
import type { Place, Syntax } from "../../syntax/python/concrete.js";
import { rangeOf } from "../../syntax/shapes.js";
import type { ParsedSource } from "../../syntax/source.js";
import type { Source } from "../source.js";

export const spanOf = ({ start, end }: Place): Range => [start, end];

export const holds = (place: Place, { start, end }: Place): boolean => place.start <= start && end <= place.end;

export const isSuite = (node: Syntax | undefined): boolean => node?.type === "block" || node?.type === "module";

export const isImport = ({ type }: Syntax): boolean => /^(future_)?import_(from_)?statement$/.test(type);

export const isDocstring = ({ type, children }: Syntax): boolean =>
  type === "expression_statement" && children[0]?.type.endsWith("string") === true;

export function moduleOf({ concrete }: ParsedSource): Syntax {
  if (!concrete) throw new Error("Python was parsed without its concrete tree");
  return concrete;
}

export const textOf = ({ text }: { text: string }, place: Place | undefined): string =>
  place ? text.slice(place.start, place.end) : "";

export const allIn = (node: Syntax): Syntax[] => [node, ...node.children.flatMap(allIn)];

export const yieldsOf = ({ children }: Syntax): Syntax[] =>
  children.flatMap((part) =>
    part.type === "yield" ? part : part.type === "function_definition" ? [] : yieldsOf(part),
  );

/** The nodes that cover a range, innermost first. */
export function around(parsed: ParsedSource, [start, end]: Range): [Syntax, ...Syntax[]] {
  const found: [Syntax, ...Syntax[]] = [moduleOf(parsed)];
  for (let next; (next = found[0].children.find((part) => part.start <= start && end <= part.end));)
    found.unshift(next);
  return found;
}

/** What is written for a node, and what holds that. Undefined for a node that the lowering made up. */
export function writtenAs({ parsed }: Pick<Source, "parsed">, node: Node): [Syntax, ...Syntax[]] | undefined {
  const found = around(parsed, rangeOf(node));
  return spanOf(found[0]).join() === rangeOf(node).join() ? found : undefined;
}

/** The statement that holds a range, and what holds that. */
export function statementAround({ parsed }: Source, range: Range): Syntax[] {
  const found = around(parsed, range);
  return found.slice(found.findIndex((node, at) => !isSuite(node) && isSuite(found[at + 1])));
}

/** Where the line after this offset begins. */
export const nextLine = ({ text }: Source, offset: number): number => text.indexOf("\n", offset) + 1 || text.length;

export const opensLine = (source: Source, offset: number): boolean =>
  source.lineStart(offset) + source.indentAt(offset).length === offset;

export const indentStep = ({ text }: Source): string => /:\r?\n(\t| +)\S/.exec(text)?.[1] ?? "    ";
