import type { FunctionNode } from "../../syntax/nodes.js";
import { endOf, startOf, stringValue } from "../../syntax/shapes.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import type { Change } from "../edit/change.js";

/** An arrow function that is one expression gets a block for the lines. */
export function declareInside(change: Change, source: Source, routine: FunctionNode, lines: readonly string[]): void {
  const { text, lineEnd, semicolon } = source;
  const { body } = routine;
  const indent = source.indentAt(startOf(routine));
  const step = /^\t/m.test(text) ? "\t" : (/^ +(?=[^\s*])/m.exec(text)?.[0] ?? "  ");
  const onLines = (inside: string): string => lines.map((line) => lineEnd + inside + line).join("");

  if (body.type === "BlockStatement") {
    const directive = body.body.findLast(
      (one) => "directive" in one && one.type === "ExpressionStatement" && stringValue(one.expression) !== undefined,
    );
    const at = directive ? endOf(directive) : startOf(body) + 1;
    const [, rest, own] = /^([ \t]*(?:\/\/.*)?)\r?\n\s*?([ \t]*)\S/.exec(text.slice(at, endOf(body))) ?? [];
    const added = own === undefined ? onLines(indent + step) + lineEnd + indent + step.slice(1) : onLines(own);
    const start = at + (rest?.length ?? 0);
    return change.add(source, { start, end: start, text: added, order: -Number.MAX_VALUE });
  }
  const [arrow = "", parentheses = ""] =
    /=>\s*((?:\(\s*)*)$/.exec(text.slice(startOf(routine), startOf(body))) ?? leaveAlone("shape");
  const opening = `=> {${onLines(indent + step)}${lineEnd}${indent}${step}return `;
  change.replace(source, [startOf(body) - arrow.length, startOf(body) - parentheses.length], opening);
  change.add(source, {
    start: endOf(routine),
    end: endOf(routine),
    text: `${semicolon}${lineEnd}${indent}}`,
    order: -startOf(routine),
  });
}
