// Builds the package when it is packed, or installed from git, where no build output is committed.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "..");

// Whoever runs `npm pack` reads the tarball's name from standard output, so all goes to standard error.
function run(command, args, shell = false) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], shell });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

// A global install from git, which is what pre-commit does, gets here without the development dependencies.
// The flags undo the settings that the outer npm hands down through the environment.
if (!["esbuild", "typescript"].every((tool) => fs.existsSync(path.join(root, "node_modules", tool)))) {
  const flags = ["--global=false", "--include=dev", "--ignore-scripts", "--no-save", "--no-audit", "--no-fund"];
  run("npm", ["install", ...flags, "--dry-run=false", "--prefix=."], process.platform === "win32");
}
run(process.execPath, ["scripts/bundle.js"]);
run(process.execPath, ["scripts/declarations.js"]);
