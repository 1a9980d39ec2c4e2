import fs from "node:fs";
import path from "node:path";
import { ESLint } from "eslint";
import { expect, test } from "vitest";
import caplint from "../../dist/eslint.js";
import { filesIn, readPage } from "../doc-examples.js";
import { createProject } from "../project.js";

const SHOW = "def show(text):\n    return text[:200]\n";
const DOOR = "The chat service rejects a longer title";

const json = (project, ...args) => JSON.parse(project.caplint([...args, "--format", "json"]).stdout);
const findingsOf = (project, ...args) =>
  json(project, "check", ...args).findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);

test("one registry covers a project of Python and TypeScript", () => {
  const project = createProject("mixed-agent");

  const { caps, skipped } = json(project, "census");

  expect(caps.map(({ id, status, overflow }) => `${id} ${status} ${overflow}`)).toEqual([
    "server/src/agent/limits.py#NOTE_CHARS door refused",
    "server/src/agent/models.py#Note.body:String door refused",
    "server/src/agent/notes.py#recall:notes.slice failure counted",
    "web/note-form.tsx#NoteForm:maxLength door unknown",
  ]);
  expect(skipped.map(({ reason }) => reason)).toEqual(["migration", "test"]);
  expect(findingsOf(project)).toEqual([]);

  project.write({ "server/src/agent/limits.py": "NOTE_CHARS = 4_000\n" });
  expect(findingsOf(project).map((finding) => finding.split(" ")[0])).toEqual(["changed-value", "over-door"]);
});

test("in ESLint the entries of Python files are unknown, and so never stale", async () => {
  const project = createProject("mixed-agent");
  project.write({ "server/src/agent/limits.py": "", "web/note-form.tsx": "" });
  const eslint = new ESLint({ cwd: project.root, overrideConfigFile: true, baseConfig: caplint.configs.recommended });

  const [{ messages }] = await eslint.lintFiles(["KEPT.yaml"]);

  expect(messages.map(({ message }) => message)).toEqual([expect.stringContaining("NoteForm:maxLength")]);
});

test("a project with no package.json is adopted, and its reasons follow a move", () => {
  const project = createProject({ "app/show.py": SHOW });
  project.commit("Show a title");
  const first = project.caplint(["check"]);
  expect(first.status).toBe(1);
  expect(first.stdout).toContain("caplint keep 'app/show.py#show:text.slice'");

  expect(project.caplint(["init"]).status).toBe(0);
  expect(findingsOf(project)).toEqual([]);
  const why = project.caplint(["why", "app/show.py:2"]).stdout;
  expect(why).toContain("Show a title");

  expect(project.caplint(["keep", "app/show.py:2", "--door", DOOR]).status).toBe(0);
  expect(findingsOf(project)).toEqual(["silent-cut app/show.py:2"]);

  project.git("mv", "app/show.py", "app/view.py");
  expect(project.caplint(["sync"]).status).toBe(0);
  expect(json(project, "census").caps).toMatchObject([{ id: "app/view.py#show:text.slice", status: "door" }]);
});

test("`--staged` reads sources and resolves imports in the index", () => {
  const project = createProject({ "src/app/sizes.py": "ROOM = 80\n" });
  project.commit();
  project.write({ "run.py": "from app import sizes\nprint(title[:sizes.ROOM])\n" });
  project.git("add", "run.py");
  project.write({ "run.py": "" });
  project.remove("src");

  expect(json(project, "check", "--staged").findings).toMatchObject([{ id: "src/app/sizes.py#ROOM" }]);
});

test("environments, tests, migrations and stubs are skipped, and their namesakes are not", () => {
  const skips = {
    ".venv": "dependency",
    "alembic/versions/a1_notes.py": "migration",
    "api_pb2.py": "generated",
    "api_pb2_grpc.py": "generated",
    "app/migrations/0001_initial.py": "migration",
    "app/tests.py": "test",
    conda: "dependency",
    "conftest.py": "test",
    py312: "dependency",
    "show_test.py": "test",
    "test_show.py": "test",
  };
  const sources = ["alembic/env.py", "contest.py", "env/show.py", "latest.py", "migrations/run.js", "testing.py"];
  const files = [...Object.keys(skips).map((name) => (name.endsWith(".py") ? name : `${name}/bin/a.py`)), ...sources];
  const project = createProject({
    ...Object.fromEntries(files.map((file) => [file, file.endsWith(".py") ? SHOW : "use(text.slice(0, 200))"])),
    "conda/conda-meta/history": "",
    "py312/pyvenv.cfg": "",
    "show.pyi": "MAX_ROWS: int = 5",
  });

  const { caps, skipped } = json(project, "census");

  expect(Object.fromEntries(skipped.map(({ file, reason }) => [file, reason]))).toEqual(skips);
  expect(caps.map(({ file }) => file)).toEqual(sources);
  expect(json(project, "census", "py312/bin/a.py").caps).toEqual([]);
});

test.each([
  // The second byte of this character is a backslash, which would swallow the quote.
  ["# -*- coding: cp932 -*-\n", [0x95, 0x5c], "表"],
  ["#!/usr/bin/env python\r\n# vim: set fileencoding=koi8_r :\r\n", [0xd6], "ж"],
  ["# coding=latin-1\n", [0xc3, 0xa9], "Ã©"],
  ["# coding: utf_8\n", [0xc3, 0xa9], "é"],
  ["import os\n# coding: latin-1\n", [0xc3, 0xa9], "é"],
  ["\ufeff# coding: utf-8-sig\n", [0xc3, 0xa9], "é"],
])("the coding declaration in %j is honoured as Python does", (header, bytes, key) => {
  const parts = [`${header}LIMITS = {"`, bytes, '": 80}\n'];
  const project = createProject({ "a.py": Buffer.concat(parts.map((part) => Buffer.from(part))) });

  expect(json(project, "census").caps).toMatchObject([{ id: `a.py#LIMITS.${key}`, column: 15 + key.length }]);
});

test("a file that cannot be read is a finding, and the run goes on", () => {
  const project = createProject({
    "broken.py": "a = 1\ndef f(:\n",
    "coding.py": "# coding: klingon\n",
    "deep.py": `a = ${"[".repeat(100_000)}${"]".repeat(100_000)}\n`,
    "show.py": SHOW,
  });

  expect(json(project, "check").findings.map(({ rule, line, message }) => [rule, line, message])).toEqual([
    ["unscanned-file", 2, expect.stringContaining('expected ")"')],
    ["unscanned-file", 1, expect.stringContaining('unknown encoding "klingon"')],
    ["unscanned-file", 1, expect.stringContaining("nested more than 1000 levels deep")],
    ["unnamed-cap", 2, expect.any(String)],
  ]);
});

test("the parser is loaded only for a Python file", () => {
  const spy = `const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (...args) => (require("node:fs").writeFileSync("loaded", ""), instantiate(...args));`;
  const project = createProject({ "spy.cjs": spy, "show.py": SHOW });
  const loads = (file) => {
    project.caplint(["check", file], { env: { NODE_OPTIONS: "--require ./spy.cjs" } });
    return fs.existsSync(path.join(project.root, "loaded"));
  };

  expect([loads("spy.cjs"), loads("show.py")]).toEqual([false, true]);
});

test("the example in the manual passes", () => {
  const project = createProject(filesIn(readPage("python.md")));

  expect(json(project, "census").caps.map(({ id, status }) => `${id} ${status}`)).toEqual([
    "agent/chat.py#POST_CHARS door",
    "agent/chat.py#recall:notes.slice failure",
  ]);
  expect(findingsOf(project)).toEqual([]);
});
