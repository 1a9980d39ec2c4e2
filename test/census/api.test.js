import { expect, test } from "vitest";
import * as caplint from "../../dist/index.js";
import { createProject } from "../project.js";

const SOURCES = {
  "src/a.js": "export const render = (text) => text.slice(0, 200);\n",
  "src/b.js": "export const MAX_RETRIES = 3;\n",
  "src/a.test.js": "",
};

const printed = (project, ...args) => JSON.parse(project.caplint([...args, "--format", "json"]).stdout);

test("exports two functions and nothing else", () => {
  expect(Object.keys(caplint).sort()).toEqual(["census", "check"]);
});

test("census returns what the command prints", async () => {
  const project = createProject(SOURCES);
  project.commit();
  project.write({ "src/c.js": "export const MAX_ROWS = 50, MAX_ATTEMPTS = 2;\n", "ledger.jsonl": "" });

  expect(await caplint.census({ cwd: project.root })).toStrictEqual(printed(project, "census"));
  const options = { paths: ["src"], unit: ["attempts"], since: "HEAD", ledger: "ledger.jsonl", cache: false };
  const census = await caplint.census({ cwd: project.root, ...options });
  expect(census.caps.map(({ id }) => id)).toEqual(["src/c.js#MAX_ATTEMPTS"]);
  expect(census).toStrictEqual(
    printed(project, "census", "src", "--unit=attempts", "--since=HEAD", "--ledger=ledger.jsonl"),
  );
});

test("check returns what the command prints, and findings do not reject it", async () => {
  const project = createProject(SOURCES);
  const report = await caplint.check({ cwd: project.root, paths: ["src/b.js"] });
  expect(report.findings).toMatchObject([{ rule: "unnamed-cap", id: "src/b.js#MAX_RETRIES", file: "src/b.js" }]);
  expect(report).toStrictEqual(printed(project, "check", "src/b.js"));
});

test("a later call sees a file as it has become", async () => {
  const project = createProject(SOURCES);
  const values = async () => (await caplint.census({ cwd: project.root })).caps.map(({ value }) => value);
  expect(await values()).toEqual([200, 3]);
  project.write({ "src/b.js": "export const MAX_RETRIES = 5;\n" });
  expect(await values()).toEqual([200, 5]);
});

test.each([
  ["census", "src", "The options must be an object"],
  ["census", { path: ["src"] }, "There is no option `path`. Did you mean `paths`?"],
  ["census", { overflow: "silent" }, "The option `overflow` must be an array of strings."],
  ["census", { overflow: ["quiet"] }, "There is no overflow `quiet`."],
  ["check", { ledger: "a.jsonl" }, "There is no option `ledger`."],
  ["check", { cwd: "no/such/folder" }, "no/such/folder is not a folder."],
])("%s(%j) rejects with the cause", async (name, options, cause) => {
  await expect(caplint[name](options)).rejects.toMatchObject({
    name: "UserError",
    message: expect.stringContaining(cause),
  });
});
