import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { filesIn, readPage } from "../doc-examples.js";
import { createProject } from "../project.js";
import { createCheckout, run, succeed } from "./programs.js";

const SHOW = "def show(text):\n    return text[:200]\n";

function checkoutForTest() {
  const checkout = createCheckout();
  onTestFinished(() => fs.rmSync(checkout, { recursive: true, force: true }));
  return checkout;
}

test("the tarball scans Python with no install script, no interpreter and no package.json", () => {
  const checkout = checkoutForTest();
  const tarball = path.join(checkout, succeed(checkout, ["npm", "pack"]).trim());
  const tools = createProject({ "package.json": "{}" });
  succeed(tools.root, ["npm", "install", "--ignore-scripts", tarball]);
  fs.rmSync(checkout, { recursive: true });
  const project = createProject("mixed-agent");
  const check = () =>
    run(project.root, [process.execPath, tools.path("node_modules/caplint/dist/cli.js")], { PATH: "" });

  expect(check()).toMatchObject({ status: 0 });
  project.write({ "server/show.py": SHOW });
  expect(check()).toMatchObject({ status: 1, stdout: expect.stringMatching(/server\/show\.py:2:18\s.*unnamed-cap/) });
  expect(tools.read("node_modules/caplint/dist/tree-sitter-python.LICENSE")).toContain("MIT License");
  expect(fs.existsSync(tools.path("node_modules/tree-sitter-python"))).toBe(false);
});

test("pre-commit blocks a cap in Python until it has a reason", () => {
  const checkout = checkoutForTest();
  const documented = filesIn(readPage("hooks.md"))[".pre-commit-config.yaml"];
  const config = documented
    .replace("CAPLINT_GIT_URL", checkout)
    .replace("CAPLINT_REVISION", succeed(checkout, ["git", "rev-parse", "HEAD"]).trim());
  const project = createProject({ ".pre-commit-config.yaml": `${config}default_language_version: { node: system }\n` });
  project.commit();
  const env = { PRE_COMMIT_HOME: createProject().root };
  succeed(project.root, ["pre-commit", "install", "--install-hooks"], env);
  const commit = (text) => {
    project.write({ "limits.py": text });
    project.git("add", "limits.py");
    return run(project.root, ["git", "commit", "--message", "change"], env);
  };

  expect(commit("MAX_SUBJECT = 200\n")).toMatchObject({ status: 1, output: expect.stringContaining("unnamed-cap") });
  expect(commit("MAX_SUBJECT = 200  # @kept door: The column holds 200 characters\n")).toMatchObject({ status: 0 });
});
