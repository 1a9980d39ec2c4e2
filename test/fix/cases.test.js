// Each case is "=== file", its text, "---", and then its text after the codemod or why it is left alone.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createProject, FIXTURES } from "../project.js";
import { fix } from "./fix.js";

const RUNS = {
  name: ["name"],
  count: ["count"],
  refuse: ["refuse"],
  remove: ["remove", { named: () => true }],
  "remove-by-path": ["remove"],
};

const TABLES = Object.keys(RUNS).flatMap((run) => [run, `python/${run}`]);

test.for(TABLES)("%s gives the stated result for each case", { timeout: 60_000 }, async (table) => {
  const run = path.basename(table);
  const file = path.join(FIXTURES, "codemods/cases", `${table}.txt`);
  const cases = [...fs.readFileSync(file, "utf8").matchAll(/^=== (.+)\n([^]*?)^---\n/gm)].map(([, name, text]) => [
    name,
    text,
  ]);
  const project = createProject({ "package.json": '{ "type": "module" }', ...Object.fromEntries(cases) });
  const { skips } = await fix(project, ...RUNS[run]);

  const results = cases.map(([name, before]) => {
    const after = project.read(name);
    const reasons = skips
      .filter(({ place }) => place.file === project.path(name))
      .map(({ reason }) => `left alone: ${reason}\n`);
    return `=== ${name}\n${before}---\n${after === before ? "" : after}${reasons.join("")}`;
  });
  await expect(results.join("\n")).toMatchFileSnapshot(file);
  // A file whose name ends in an underscore is there for another's sake.
  expect(results.filter((result) => result.endsWith("---\n") && !/^.*_\.py\n/.test(result))).toEqual([]);
  expect((await fix(project, ...RUNS[run])).sources).toEqual([]);
});
