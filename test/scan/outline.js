import path from "node:path";
import { survey } from "../../src/scan/survey.js";

export const CUT = "export const show = (text) => text.slice(0, 200);\n";

export function filesOf(names, text = "") {
  return Object.fromEntries(names.map((name) => [name, text]));
}

/** Surveys a scratch project, and gives the survey with short lists of relative paths beside it. */
export async function outline(project, { cwd = ".", ...options } = {}) {
  const found = await survey({ cwd: project.path(cwd), ...options });
  const short = (file) => path.relative(project.root, file);
  const files = [...found.files.values()];
  return {
    survey: found,
    judged: files.filter(({ judged }) => judged).map(({ file }) => short(file)),
    imported: files.filter(({ judged }) => !judged).map(({ file }) => short(file)),
    skipped: Object.fromEntries(found.skipped.map(({ file, reason }) => [short(file), reason])),
    unscanned: found.unscanned.map(({ file, line, column, cause }) => `${short(file)}:${line}:${column} ${cause}`),
    registries: found.registries.filter(({ exists }) => exists).map(({ file }) => short(file)),
    caps: found.caps.map(({ file, line, column, value }) => `${short(file)}:${line}:${column} ${value}`),
  };
}
