import fs from "node:fs";
import path from "node:path";
import { planFix, writeFix } from "../../src/fix/plan.js";
import { survey } from "../../src/scan/survey.js";

/** Applies a codemod to every cap of a scratch project, in this process. `named` picks those given by ID. */
export async function fix(project, codemod, { named = () => false, only = () => true, ...options } = {}) {
  const surveyed = await survey({ cwd: project.root, cache: false });
  const chosen = surveyed.caps.filter(only);
  const plan = await planFix(surveyed, { codemod, options, chosen, named: chosen.filter(named) });
  await writeFix(surveyed, plan);
  return plan;
}

/** The text of every file in a folder, by its path there. */
export function filesIn(folder) {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => path.join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(
    files.map((file) => [path.relative(folder, file).replaceAll(path.sep, "/"), fs.readFileSync(file, "utf8")]),
  );
}
