import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import caplint from "../../rules/index.js";
import { runChecks } from "../../src/check/check.js";
import { RULE_NAMES, SINCE_RULES } from "../../src/registry/model.js";
import { survey } from "../../src/scan/survey.js";
import { filesIn, readPage } from "../doc-examples.js";
import { createProject, REPOSITORY } from "../project.js";
import { createEslint } from "./lint.js";

test("one name ties a rule, its page and its line in the settings for oxlint", () => {
  expect(fs.readdirSync(path.join(REPOSITORY, "docs/rules")).sort()).toEqual(
    RULE_NAMES.map((name) => `${name}.md`).sort(),
  );
  const rows = [...readPage("eslint.md").matchAll(/^ +"(caplint\/[\w-]+)": "(\w+)"/gm)];
  expect(Object.fromEntries(rows.map(([, rule, severity]) => [rule, severity]))).toEqual(
    caplint.configs.recommended[0].rules,
  );
  expect(Object.keys(caplint.rules)).toEqual(RULE_NAMES.filter((name) => !SINCE_RULES.includes(name)));
});

/** Each example that passes is the one that fails, with some files replaced. */
test.each(RULE_NAMES)("the examples of %s fail and pass as they say", async (rule) => {
  const sections = readPage(`rules/${rule}.md`).split(/^## /m);
  const section = (title) => sections.find((text) => text.startsWith(`${title}\n`)) ?? "";
  const atRef = filesIn(section("At the ref"));
  const needsRef = Object.keys(atRef).length > 0;

  async function rulesBrokenBy(files) {
    const project = createProject(atRef);
    if (needsRef) project.commit();
    project.write(files);
    const base = needsRef ? await survey({ cwd: project.root, ref: "HEAD" }) : undefined;
    const results = await createEslint(project.root).lintFiles(".");
    return {
      check: runChecks(await survey({ cwd: project.root }), base).map((finding) => finding.rule),
      eslint: results.flatMap(({ messages }) => messages.flatMap(({ ruleId }) => ruleId ?? [])),
    };
  }

  // ESLint's own parser rejects the file that does not parse, before any rule runs.
  const isInEslint = !needsRef && rule !== "unscanned-file";
  const failing = filesIn(section("Fails"));
  expect(await rulesBrokenBy(failing)).toEqual({ check: [rule], eslint: isInEslint ? [`caplint/${rule}`] : [] });

  const [, ...remedies] = section("Passes").split(/^### /m);
  expect(remedies).not.toEqual([]);
  for (const remedy of remedies) {
    expect(await rulesBrokenBy({ ...failing, ...filesIn(remedy) }), remedy).toEqual({ check: [], eslint: [] });
  }
});
