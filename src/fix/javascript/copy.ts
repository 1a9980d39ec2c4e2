// A module that holds some of the runtime's functions, made from the runtime's own source.
import fs from "node:fs";
import path from "node:path";
import { ts } from "ts-morph";
import { MARK, runtimeFolder } from "../copies.js";
import type { RuntimeCopy } from "../language.js";

export type CopyFormat = "typescript" | "esm" | "commonjs";

const HEADER = `// ${MARK} from caplint's runtime (MIT licence). Do not edit: it is written anew when more is needed.
/* eslint-disable */
// @ts-nocheck
`;
const EXPORTS = /^(?:export|module\.exports =) \{([\w\s,]*)\};?\s*$/m;

interface Declaration {
  name: string;
  code: string;
  uses: string[];
}

function namesIn(node: ts.Node): string[] {
  if (ts.isPropertyAccessExpression(node)) return namesIn(node.expression);
  const names = ts.isIdentifier(node) ? [node.text] : [];
  node.forEachChild((child) => void names.push(...namesIn(child)));
  return names;
}

/** What a module and its imports declare, imports first. Each declaration sees only the names of its own module. */
function declarationsFrom(
  file: string,
  found = new Map<string, Declaration>(),
  seen = new Set<string>(),
): typeof found {
  if (seen.has(file)) return found;
  seen.add(file);
  const module = ts.createSourceFile(file, fs.readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true);
  const visible = new Set<string>();
  const own: Declaration[] = [];
  for (const statement of module.statements) {
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) {
      const imported = statement.moduleSpecifier?.getText().slice(1, -1).replace(/\.js$/, ".ts") ?? "";
      declarationsFrom(path.resolve(path.dirname(file), imported), found, seen);
      for (const name of namesIn(statement)) visible.add(name);
      continue;
    }
    const [name = "", ...uses] = namesIn(statement);
    const code = module.text.slice(statement.getStart(module, true), statement.end).replace(/^export /m, "");
    visible.add(name);
    own.push({ name, code, uses });
  }
  for (const { name, code, uses } of own) {
    if (found.has(name)) throw new Error(`The runtime declares ${name} twice, and cannot be copied into one module`);
    found.set(name, { name, code, uses: uses.filter((used) => visible.has(used)) });
  }
  return found;
}

function withoutTypes(code: string): string {
  const compilerOptions = { target: ts.ScriptTarget.ES2021, module: ts.ModuleKind.ESNext };
  const { outputText } = ts.transpileModule(`${code}\nexport {};`, { compilerOptions });
  return outputText.replace(/^export \{\};$/m, "").trim();
}

/** The text of a module that exports just `helpers`. */
export function runtimeCopy(helpers: readonly string[], format: CopyFormat): string {
  const declarations = declarationsFrom(path.join(runtimeFolder(), "index.ts"));
  const needed = new Set(helpers);
  for (const name of needed) for (const used of declarations.get(name)?.uses ?? []) needed.add(used);

  const code = [...declarations.values()]
    .filter(({ name }) => needed.has(name))
    .map((declaration) => (format === "typescript" ? declaration.code : withoutTypes(declaration.code)))
    .filter(Boolean);
  const exports = `${format === "commonjs" ? "module.exports =" : "export"} { ${helpers.toSorted().join(", ")} };`;
  return `${HEADER}${format === "commonjs" ? '"use strict";\n' : ""}\n${[...code, exports].join("\n\n")}\n`;
}

/** A copy that exists keeps all that it exports. */
export const copyAt = (file: string, format: CopyFormat): RuntimeCopy => ({
  file,
  textWith(helpers, present) {
    const exported = present === undefined ? [] : EXPORTS.exec(present)?.[1]?.match(/\w+/g);
    return exported ? runtimeCopy([...new Set([...exported, ...helpers])], format) : undefined;
  },
});
