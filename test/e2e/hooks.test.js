import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { filesIn, readPage } from "../doc-examples.js";
import { createProject, REPOSITORY } from "../project.js";
import { createCheckout, run, succeed } from "./programs.js";

const PAGE = readPage("hooks.md");
const REASON = "The subject column holds 200 characters";

function expectGate(project, env) {
  const commit = () => run(project.root, ["git", "commit", "--message", "change"], env);
  const blockedBy = (rule) => ({ status: 1, output: expect.stringContaining(rule) });

  project.write({ "src/limits.ts": "export const MAX_SUBJECT = 200;\n" });
  project.git("add", "src");
  expect(commit()).toMatchObject(blockedBy("unnamed-cap"));

  expect(project.caplint(["keep", "src/limits.ts#MAX_SUBJECT", "--door", REASON]).status).toBe(0);
  expect(commit()).toMatchObject(blockedBy("unnamed-cap"));
  project.git("add", "KEPT.yaml");
  expect(commit()).toMatchObject({ status: 0 });

  project.git("rm", "src/limits.ts");
  expect(commit()).toMatchObject(blockedBy("stale-entry"));
  expect(project.git("rev-list", "--count", "HEAD")).toBe("2\n");
}

test("the plain git hook blocks an unnamed cap, and lets it through once its entry is staged", () => {
  const project = createProject({ "KEPT.yaml": "version: 1\n", "package.json": "{}", ".gitignore": "node_modules" });
  fs.mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  fs.symlinkSync(`${REPOSITORY}/dist/cli.js`, project.path("node_modules/.bin/caplint"));
  project.commit();
  fs.writeFileSync(project.path(".git/hooks/pre-commit"), /```sh\n(#![^]*?)```/.exec(PAGE)[1], { mode: 0o755 });
  expectGate(project);
});

test("pre-commit builds caplint from git, and does the same", () => {
  const checkout = createCheckout();
  onTestFinished(() => fs.rmSync(checkout, { recursive: true, force: true }));
  const documented = filesIn(PAGE)[".pre-commit-config.yaml"];
  const config = documented
    .replace("CAPLINT_GIT_URL", checkout)
    .replace("CAPLINT_REVISION", succeed(checkout, ["git", "rev-parse", "HEAD"]).trim());
  const project = createProject({
    "KEPT.yaml": "version: 1\n",
    // Where Node lies below the home folder, pre-commit would otherwise download another.
    ".pre-commit-config.yaml": `${config}default_language_version: { node: system }\n`,
  });
  project.commit();
  const env = { PRE_COMMIT_HOME: createProject().root };
  succeed(project.root, ["pre-commit", "install", "--install-hooks"], env);
  expectGate(project, env);
});
