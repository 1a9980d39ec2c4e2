// The top of a file: where imports and constants go, and in which style.
import path from "node:path";
import { importedBy, requiredModule } from "../../sites/numbers/callees.js";
import { findScriptBlocks } from "../../syntax/javascript/script-blocks.js";
import type { Node } from "../../syntax/nodes.js";
import { inner, rangeOf, startOf, stringValue } from "../../syntax/shapes.js";
import type { Head } from "../language.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { covers, type Edit } from "../edit/edits.js";
import { homeOf } from "./home.js";

/** Comments that speak of the whole file, and must stay above its code. */
const FILE_COMMENT =
  /^\/ <reference|@(ts-(no)?check|flow|jsx\w*|file\w*|license|module|\w+-environment)\b|^\s*(eslint-(disable|env)|global)(\s|$)|copyright|SPDX-/i;

function isRequire(node: Node | null): boolean {
  const value = node && inner(node);
  return value !== null && (value.type === "MemberExpression" ? isRequire(value.object) : !!requiredModule(value));
}

function isImport(statement: Node): boolean {
  if (statement.type === "VariableDeclaration") return statement.declarations.every(({ init }) => isRequire(init));
  if (statement.type === "ExpressionStatement") return isRequire(statement.expression);
  return statement.type === "ImportDeclaration" || statement.type === "TSImportEqualsDeclaration";
}

const isDirective = (statement: Node): boolean =>
  statement.type === "ExpressionStatement" && stringValue(statement.expression) !== undefined;

/** Where the file's code begins. Throws for a component in which that is not one place. */
export function codeStart({ file, text }: Source): number {
  const framework = path.extname(file).slice(1);
  if (framework !== "vue" && framework !== "svelte") return 0;
  const [block, second] = findScriptBlocks(text, framework);
  return block && !second ? block.start : leaveAlone("script");
}

/** The end of the last import, directive or comment about the whole file that the file opens with. */
function endOfHead(source: Source, edits: readonly Edit[]): { end: number | undefined; hasImports: boolean } {
  const statements = source.tree.statements.filter(
    (statement) =>
      (statement.type as string) !== "EmptyStatement" && !edits.some((edit) => covers(edit, rangeOf(statement))),
  );
  const body = statements.find((statement) => !isImport(statement) && !isDirective(statement));
  const last = statements[(body ? statements.indexOf(body) : statements.length) - 1];
  if (last) {
    const end = startOf(last) + source.textOf(last).replace(/\s*\n\s*;$/, "").length;
    const sameLine = source.commentsIn([end, body ? startOf(body) : Infinity])[0];
    const isTrailing = sameLine && !source.text.slice(end, sameLine.start).includes("\n");
    return { end: isTrailing ? sameLine.end : end, hasImports: isImport(last) };
  }
  const header = source
    .commentsIn([0, startOf(source.tree.statements[0] ?? source.tree.program)])
    .filter(({ start, end }) => !edits.some((edit) => covers(edit, [start, end])))
    .findLast(({ value, end }) => FILE_COMMENT.test(value) || /^[ \t]*\r?\n\s*\n/.test(source.text.slice(end)));
  return { end: header?.end ?? /^#!.*/.exec(source.text)?.[0].length, hasImports: false };
}

/** Constants go above all other code, so that none is read before it has its value. */
function prologueEdit(
  source: Source,
  imports: readonly string[],
  declarations: readonly string[],
  edits: readonly Edit[],
): Edit {
  const { text, lineEnd } = source;
  const { end, hasImports } = endOfHead(source, edits);
  const start = end ?? codeStart(source);
  const firstLine = /^\s*/.exec(text.slice(start))?.[0] ?? "";
  const indent = codeStart(source) > 0 ? source.indentAt(start + firstLine.length) : "";
  const groups = [imports, declarations]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => indent + line).join(lineEnd));
  const block = groups.join(lineEnd + lineEnd);

  const blank = end === undefined || (hasImports && imports.length > 0) ? "" : lineEnd;
  const before = start === 0 ? "" : lineEnd + blank;
  const breaksAfter = firstLine.split("\n").length - 1;
  const wanted = declarations.length > 0 || !hasImports ? 2 : 1;
  const after = lineEnd.repeat(Math.max(0, wanted - breaksAfter));
  return { start, end: start, text: before + block + after, order: -Number.MAX_VALUE };
}

/** An import that is loaded before any other. */
function firstImportEdit(source: Source, line: string): Edit {
  const first = source.tree.statements.find((statement) => !isDirective(statement)) ?? source.tree.program;
  const start = startOf(first);
  return { start, end: start, text: line + source.lineEnd + source.indentAt(start), order: -Infinity };
}

/** The first name that the file takes from this module between braces, of those that `isLive` accepts. */
function firstImportedFrom(source: Source, module: string, isLive: (node: Node) => boolean): Node | undefined {
  return source.tree.statements
    .flatMap((statement): Node[] => {
      if (statement.type === "ImportDeclaration" && statement.importKind !== "type") {
        return statement.specifiers.filter(
          (one) => one.type === "ImportSpecifier" && importedBy(one)?.specifier === module,
        );
      }
      const [first] = statement.type === "VariableDeclaration" ? statement.declarations : [];
      const isOurs = first?.init && requiredModule(first.init) === module;
      return isOurs && first.id.type === "ObjectPattern" ? first.id.properties : [];
    })
    .find(isLive);
}

/** The names to import, as a new statement or as an edit to the one that is there. */
function importOf(source: Source, { helpers, edits }: Head): string | Edit {
  const { specifier, isRequired } = homeOf(source);
  const names = [...helpers]
    .map(([helper, name]) => (name === helper ? name : `${helper}${isRequired ? ":" : " as"} ${name}`))
    .sort()
    .join(", ");
  const first = firstImportedFrom(source, specifier, (node) => !edits.some((edit) => covers(edit, rangeOf(node))));
  if (first) return { start: startOf(first), end: startOf(first), text: `${names}, ` };
  const module = source.quoted(specifier);
  return (
    (isRequired ? `const { ${names} } = require(${module})` : `import { ${names} } from ${module}`) + source.semicolon
  );
}

export function headEdits(source: Source, head: Head): Edit[] {
  const { helpers, declarations, importsFirst, edits } = head;
  const imported = helpers.size > 0 ? importOf(source, head) : undefined;
  const isFirst = typeof imported === "string" && importsFirst;
  const imports = typeof imported === "string" && !isFirst ? [imported] : [];
  return [
    ...(isFirst ? [firstImportEdit(source, imported)] : []),
    ...(typeof imported === "object" ? [imported] : []),
    ...(imports.length + declarations.length > 0 ? [prologueEdit(source, imports, declarations, edits)] : []),
  ];
}
