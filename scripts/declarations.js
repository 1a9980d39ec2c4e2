// Writes the declarations that the package's exports lead to, and no others: the rest are no promise,
// and some name development dependencies.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());

// `npm run typecheck` checks the types.
const declarations = new Map();
const { diagnostics } = ts
  .createProgram(fileNames, { ...options, noCheck: true })
  .emit(undefined, (file, text) => declarations.set(path.resolve(file), text));
if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));

const { exports } = JSON.parse(fs.readFileSync("package.json", "utf8"));
const reached = new Set(Object.values(exports).flatMap(({ types }) => (types ? path.resolve(types) : [])));
for (const file of reached) {
  const text = declarations.get(file);
  if (text === undefined) throw new Error(`No source file gives ${file}`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  for (const { fileName } of ts.preProcessFile(text).importedFiles) {
    if (fileName.startsWith(".")) reached.add(path.resolve(path.dirname(file), fileName.replace(/\.js$/, ".d.ts")));
  }
}
