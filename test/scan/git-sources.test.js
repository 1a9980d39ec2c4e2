import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { createProject } from "../project.js";
import { CUT, outline } from "./outline.js";

const ENTRY = "unreviewed:\n  a.ts:\n    show:text.slice: 200\n";

function committed(files = {}) {
  const project = createProject({ "KEPT.yaml": ENTRY, "a.ts": CUT, ...files });
  project.commit();
  return project;
}

function checkStaged(project, ...args) {
  const { status, stdout, stderr } = project.caplint(["check", "--staged", "--format", "json", ...args]);
  return status === 2 ? stderr : JSON.parse(stdout).findings.map(({ rule, file }) => `${rule} ${file}`);
}

describe("--staged", () => {
  test("judges what is staged, whatever the disk holds", () => {
    const project = committed({ "old.ts": CUT });
    project.write({ "b.ts": CUT, "c.ts": "", "untracked.ts": CUT });
    project.git("add", "b.ts", "c.ts");
    project.remove("b.ts");
    project.write({ "c.ts": CUT });
    expect(checkStaged(project)).toEqual(["unnamed-cap b.ts"]);
    expect(checkStaged(project, "c.ts")).toEqual([]);
  });

  test("a reason counts only once it is staged", () => {
    const project = committed();
    project.write({ "b.ts": CUT, "KEPT.yaml": `${ENTRY}  b.ts:\n    show:text.slice: 200\n` });
    project.git("add", "b.ts");
    expect(checkStaged(project)).toEqual(["unnamed-cap b.ts"]);
    project.git("add", "KEPT.yaml");
    expect(checkStaged(project)).toEqual([]);
  });

  test.each([
    [["rm", "--cached", "a.ts"], ["stale-entry KEPT.yaml"]],
    [
      ["mv", "a.ts", "b.ts"],
      ["stale-entry KEPT.yaml", "unnamed-cap b.ts"],
    ],
    [["rm", "--cached", "KEPT.yaml"], ["unnamed-cap a.ts"]],
    [["status"], []],
  ])("after git %j", (command, expected) => {
    const project = committed();
    project.git(...command);
    expect(checkStaged(project)).toEqual(expected);
  });

  test("a deletion is judged by the registry that governed the file", () => {
    const project = committed({ "app/KEPT.yaml": ENTRY, "app/a.ts": CUT });
    project.git("rm", "app/a.ts");
    expect(checkStaged(project)).toEqual(["stale-entry app/KEPT.yaml"]);
  });

  test("passes over a staged project of its own", () => {
    const project = committed();
    project.write({ "fixtures/demo/KEPT.yaml": "caps: [", "fixtures/demo/a.ts": CUT });
    project.git("add", "--all");
    expect(checkStaged(project)).toEqual([]);
  });

  test("follows imports into the index, and a registry that is a link", async () => {
    const project = createProject({
      "config/kept.yaml": "rules: { silent-cut: off }",
      "sizes.ts": "export const PREVIEW = 80;",
    });
    fs.symlinkSync("config/kept.yaml", project.path("KEPT.yaml"));
    project.commit();
    project.write({
      "b.ts": 'import { PREVIEW } from "./sizes";\nexport const show = (text) => text.slice(0, PREVIEW);',
    });
    project.git("add", "b.ts");
    for (const file of ["sizes.ts", "config"]) project.remove(file);
    const { survey, caps } = await outline(project, { staged: true });
    expect([caps, survey.registries[0].rules]).toEqual([["sizes.ts:1:24 80"], { "silent-cut": "off" }]);
  });

  test("a file in conflict is unscanned", async () => {
    const project = committed();
    project.write({ "a.ts": "ours();" });
    project.commit();
    project.git("checkout", "-b", "other", "HEAD~1");
    project.write({ "a.ts": "theirs();" });
    project.commit();
    expect(() => project.git("merge", "main")).toThrow();
    expect((await outline(project, { staged: true })).unscanned).toEqual([
      "a.ts:1:1 it has an unresolved merge conflict",
    ]);
  });

  test("says that it needs git", () => {
    const project = createProject();
    expect(checkStaged(project)).toContain(`--staged needs git, and ${project.root} is in no repository.`);
  });
});

test("a ref gives the sources and registries of its time", async () => {
  const project = committed();
  for (const file of ["a.ts", "KEPT.yaml"]) project.remove(file);
  project.write({ "later/b.ts": CUT });
  project.commit();
  const { survey, caps, registries } = await outline(project, { ref: "HEAD~1" });
  expect([caps, registries, survey.textOf(project.path("KEPT.yaml"))]).toEqual([
    ["a.ts:1:45 200"],
    ["KEPT.yaml"],
    ENTRY,
  ]);
  expect((await outline(project, { ref: "HEAD~1", paths: ["later"] })).caps).toEqual([]);
});
