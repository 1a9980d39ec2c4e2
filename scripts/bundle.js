// Bundles each entry point, so that a run loads a few files and only the command it needs.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const MODULES = {
  start: "src/cli/start.ts",
  "scan-worker": "src/scan/worker.ts",
  "python-parser": "src/syntax/python/front-end.ts",
  "try-fixes": "src/advice/try-fixes.ts",
  index: "src/index.ts",
  eslint: "rules/index.ts",
  runtime: "src/runtime/index.ts",
  "runtime-node": "src/runtime/node/index.ts",
  "measure-hooks": "src/measure/hooks.ts",
  "measure-jest": "src/measure/load/jest.ts",
  "measure-vite": "src/measure/load/vite.ts",
  unplugin: "src/measure/plugin.ts",
};

/** What one build has cached, no other build reads. */
function hashOfSources() {
  const files = fs.readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const texts = files.sort().map((file) => fs.readFileSync(`src/${file}`, "utf8"));
  return createHash("sha256").update(JSON.stringify(texts)).digest("hex");
}

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  packages: "external",
  define: { CAPLINT_BUILD: JSON.stringify(hashOfSources()) },
  logLevel: "warning",
};

/** Leaves out every command but the one named, the codemods, and the Python parser, whose top-level `await` needs a module. */
const onlyCommand = (name) => ({
  name: "only-command",
  setup({ onLoad, onResolve }) {
    onLoad({ filter: /[/\\]cli[/\\]commands[/\\][^/\\]+$/ }, (file) =>
      path.parse(file.path).name === name ? undefined : { contents: "" },
    );
    onResolve({ filter: /\/python\/front-end\.js$/ }, () => ({ path: "./python-parser.js", external: true }));
    onResolve({ filter: /\/try-fixes\.js$/ }, () => ({ path: "./try-fixes.js", external: true }));
  },
});

/** For a default import, esbuild copies every property of what `require` gives. That is slow, and wrong for an ES module. */
const plainDefaults = {
  name: "plain-defaults",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^(node:(fs|path|v8|vm)|string-width)$/ }, ({ path, namespace }) =>
      namespace === "file" ? { path, namespace: "default" } : { path, external: true },
    );
    onLoad({ filter: /./, namespace: "default" }, ({ path }) => ({
      contents: `const loaded = require("${path}"); export default loaded.default ?? loaded;`,
    }));
  },
};

/** Without `import` statements, each of which costs a few milliseconds at start-up. */
async function buildScript(entryPoint, options) {
  const define = { ...COMMON.define, "import.meta.url": "moduleUrl" };
  const script = { entryPoints: [entryPoint], format: "iife", write: false, define };
  return (await build({ ...COMMON, ...script, ...options })).outputFiles[0].text;
}

fs.rmSync("dist", { recursive: true, force: true });
await build({ ...COMMON, entryPoints: MODULES, outdir: "dist", splitting: true, format: "esm" });

// src/cli/bin.ts calls this function. A cached script cannot use `import()`, and is handed a stand-in.
for (const command of ["check", "hook"]) {
  const plugins = [plainDefaults, onlyCommand(command)];
  const script = await buildScript(MODULES.start, { globalName: "program", plugins });
  const body = script.replace(/\bimport\((?=")/g, "importModule(");
  fs.writeFileSync(
    `dist/start-${command}.cjs`,
    `(function (require, moduleUrl, importModule) {${body}\nreturn program;\n});\n`,
  );
}

const banner = `const moduleUrl = import.meta.url, require = process.getBuiltinModule("module").createRequire(moduleUrl);`;
fs.writeFileSync(
  "dist/cli.js",
  await buildScript("src/cli/bin.ts", { banner: { js: banner }, plugins: [plainDefaults, onlyCommand()] }),
  { mode: 0o755 },
);

// Every process and worker of a measured command loads these two.
fs.copyFileSync("src/measure/start.cjs", "dist/measure-start.cjs");
const ownUrl = `const moduleUrl = require("node:url").pathToFileURL(__filename).href;`;
fs.writeFileSync(
  "dist/measure-preload.cjs",
  await buildScript("src/measure/preload.ts", { banner: { js: `"use strict"; ${ownUrl}` }, plugins: [plainDefaults] }),
);

fs.cpSync("src/measure/python", "dist/python", { recursive: true, filter: (file) => !file.includes("__pycache__") });

// The grammar's own package compiles a native addon on install, so only its WebAssembly is shipped.
const grammar = new URL(import.meta.resolve("tree-sitter-python/tree-sitter-python.wasm"));
fs.copyFileSync(grammar, "dist/tree-sitter-python.wasm");
fs.copyFileSync(new URL("LICENSE", grammar), "dist/tree-sitter-python.LICENSE");
