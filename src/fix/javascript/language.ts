import type { Range } from "../../model/cap.js";
import { functionName } from "../../sites/keys.js";
import { literalValue } from "../../sites/numbers/values.js";
import type { Binding } from "../../syntax/scopes.js";
import { endOf, isFunction, startOf } from "../../syntax/shapes.js";
import type { Change } from "../edit/change.js";
import type { Language } from "../language.js";
import { leaveAlone } from "../reasons.js";
import { Source } from "../source.js";
import type { At } from "../trace/names.js";
import { requireKnownReaders } from "./exports.js";
import { homeOf } from "./home.js";
import { doubtAboutScope } from "./in-scope.js";
import { declareInside } from "./locals.js";
import * as parentheses from "./parentheses.js";
import { codeStart, headEdits } from "./prologue.js";
import * as statements from "./statements.js";

const LOAD =
  /\b(?:(?:import|export)\s+(type\s[^"'`;]*?from)|from|import|(?:require|(import))\s*\()\s*["'`]([^"'`\n]+)["'`]/g;

function exportedName(_source: Source, { declaration, name, isParameter }: Binding): string | undefined {
  const holder = (declaration.type === "VariableDeclarator" ? declaration.parent : declaration).parent;
  if (isParameter || !/^Export(Named|Default)/.test(holder.type)) return undefined;
  return holder.type === "ExportNamedDeclaration" ? name : "default";
}

function hiddenMentionsOf(source: Source, name: string): number[] {
  return source.spellingsOf(name).filter((offset) => {
    const node = source.nodeAt([offset, offset + name.length]);
    if (node.type === "Identifier") return startOf(node) !== offset;
    return !/^(Literal|TemplateElement|MemberExpression|Property|JSXText|(Import|Export)Specifier)$/.test(node.type);
  });
}

/** The markup of a component names its handlers where no walk sees them. */
function isInTemplate({ source, node }: At): boolean {
  const name = isFunction(node) && /\.(vue|svelte)$/.test(source.file) ? functionName(node) : undefined;
  return name !== undefined && hiddenMentionsOf(source, name).length > 0;
}

/** Turns `"LIMIT 50"` into a template. A tagged one would send the value as a parameter. */
function nameInString(change: Change, source: Source, range: Range, name: string): boolean {
  const string = source.nodeAt(range);
  if (literalValue(string) !== undefined) return false;
  const isTemplate = string.type === "TemplateElement";
  const isPlain = isTemplate
    ? string.parent.parent.type !== "TaggedTemplateExpression"
    : endOf(string) > range[1] && string.parent.type !== "JSXAttribute" && !/`|\$\{|\\\d/.test(source.textOf(string));
  if (!isPlain) leaveAlone("inString");
  change.replace(source, range, `\${${name}}`);
  for (const at of isTemplate ? [] : [startOf(string), endOf(string) - 1]) change.replace(source, [at, at + 1], "`");
  return true;
}

function fromEnvironment(source: Source, name: string, variable: string, fallback: string, least: number): string[] {
  if (
    source.tree.identifiers
      .get("process")
      ?.some((id) => source.tree.bindingOf(id)?.declaration.type === "VariableDeclarator")
  ) {
    leaveAlone("shape");
  }
  const read = source.text.includes("process.env[")
    ? `process.env[${source.quoted(variable)}]`
    : `process.env.${variable}`;
  const message = `\`${variable} must be a whole number of ${least} or more, and is "\${${read}}"\``;
  const check = `if (!Number.isSafeInteger(${name}) || ${name} < ${least}) throw new RangeError(${message})`;
  return [`Number(${read} ?? ${fallback})`, check + source.semicolon];
}

export const javascript: Language = {
  ...parentheses,
  ...statements,
  read: (workspace, file, parsed) => new Source(workspace, javascript, file, parsed),
  loadsIn: (text) =>
    [...text.matchAll(LOAD)].map(([, typeOnly, lazy, specifier = ""]) => ({ specifier, isEager: !typeOnly && !lazy })),
  loadsCode: /\b(from\s*|import\s*\(?|require\s*\(\s*)["'`][.@~$#/\w]/,
  typeOf: (source, node) => source.workspace.types.of(source, node),
  exportedName,
  hiddenMentionsOf,
  sharesNames: (source) => source.isPlainScript,
  doubtAboutScope,
  isCalledUnseen: isInTemplate,
  isPlainField: () => true,
  requireKnownReaders,

  spelling: { true: "true", false: "false", copy: ".slice()", toText: "String" },
  helperName: (helper) => helper,
  optionsCode(source, _place, options) {
    const given = Object.entries(options).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}: ${typeof value === "string" ? value : source.quoted(value.text)}`,
    );
    return `{ ${given.join(", ")} }`;
  },
  unlimited: () => "Infinity",
  nameInString,
  wordsRange({ text }, part) {
    if (part.type !== "TemplateElement") return [startOf(part) + 1, endOf(part) - 1];
    const start = text.indexOf(part.value.raw, startOf(part));
    return [start, start + part.value.raw.length];
  },
  fieldRange: ({ text }, part) => [text.lastIndexOf("${", startOf(part)), text.indexOf("}", endOf(part)) + 1],

  leadOf: () => "",
  constant(source, name, value) {
    codeStart(source);
    return `const ${name} = ${value}${source.semicolon}`;
  },
  fromEnvironment,
  declareInside,
  runtimeOf(source) {
    codeStart(source);
    return homeOf(source).copy;
  },
  headEdits,
  finish: () => undefined,
};
