// Bundles each entry point, so that a run loads a few files and only the command it needs.
import fs from "node:fs";
import { build } from "esbuild";

const ENTRY_POINTS = {
  cli: "src/cli/bin.ts",
  index: "src/index.ts",
  eslint: "rules/index.ts",
  runtime: "src/runtime/index.ts",
  "runtime-node": "src/runtime/node/index.ts",
  "measure-preload": "src/measure/preload.ts",
  "measure-hooks": "src/measure/hooks.ts",
};

fs.rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: Object.fromEntries(Object.entries(ENTRY_POINTS).filter(([, source]) => fs.existsSync(source))),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  logLevel: "warning",
});
// The grammar's own package compiles a native addon on install, so only its WebAssembly is shipped.
const grammar = new URL(import.meta.resolve("tree-sitter-python/tree-sitter-python.wasm"));
fs.copyFileSync(grammar, "dist/tree-sitter-python.wasm");
fs.copyFileSync(new URL("LICENSE", grammar), "dist/tree-sitter-python.LICENSE");
fs.chmodSync("dist/cli.js", 0o755);
