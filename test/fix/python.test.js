// What the cases in fixtures/codemods/cases/python cannot show.
import fs from "node:fs";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { REASONS } from "../../src/fix/reasons.js";
import { survey } from "../../src/scan/survey.js";
import { startEditor } from "../lsp/editor.js";
import { createProject } from "../project.js";
import { fix } from "./fix.js";

const SHOW = "def show(text: str):\n    print(text[:200])\n";
const DOOR = "caps:\n  a.py:\n    show:text.slice:\n      value: 200\n      door: The sign holds 200 characters\n";
const reasonsOf = ({ skips }) => skips.map(({ reason }) => reason);

test.for([
  ["count", "counted"],
  ["refuse", "refused"],
])("after %s the cap is %s and keeps its reason, and the helpers are skipped", async ([codemod, overflow]) => {
  const project = createProject({ "a.py": SHOW, "KEPT.yaml": DOOR });

  await fix(project, codemod);

  const { caps, skipped } = await survey({ cwd: project.root, cache: false });
  expect(caps).toMatchObject([{ value: 200, unit: "chars", overflow }]);
  expect(skipped).toEqual([{ file: project.path("caplint_runtime.py"), reason: "generated" }]);
  expect(project.read("KEPT.yaml")).toBe(DOOR.replace("show:text.slice", caps[0].key));
});

test("a second codemod adds to the import of the first", async () => {
  const project = createProject({ "a.py": `${SHOW}    return text[:300]\n` });
  await fix(project, "refuse", { only: ({ value }) => value === 300 });
  await fix(project, "count");
  expect(project.read("a.py")).toMatch(/^from caplint_runtime import cut_and_count, refuse_over\n\n\ndef /);
});

test("a module of the same name that caplint did not write is not overwritten", async () => {
  const project = createProject({ "a.py": SHOW, "caplint_runtime.py": "MINE = True\n" });
  await expect(fix(project, "count")).rejects.toThrow("was not written by caplint");
  expect(project.read("a.py")).toBe(SHOW);
});

test.for([
  ["a byte order mark and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["tabs, and no last line end", (text) => Buffer.from(text.replaceAll("    ", "\t").trimEnd())],
  ["a declared encoding", (text) => iconv.encode(`# coding: koi8-r\n${text}`, "koi8-r")],
])("a file with %s is written back as it was saved", async ([, save]) => {
  const before = `"""Заметка."""\n\n\ndef show(text: str, full):
    if full:
        print("всё")
    elif len(text) > 200:
        text = text[:200] + "..."
    if len(text) > 900:
        raise ValueError("длинно")
    print(text)\n`;
  const [plain, saved] = [createProject({ "a.py": before }), createProject({ "a.py": save(before) })];

  for (const codemod of ["count", "name", "remove"]) {
    for (const project of [plain, saved])
      expect((await fix(project, codemod, { named: () => true })).skips).not.toContainEqual(
        expect.objectContaining({ reason: REASONS.unparsable }),
      );
    expect(fs.readFileSync(saved.path("a.py"))).toEqual(save(plain.read("a.py")));
  }
  expect(plain.read("a.py")).not.toMatch(/\d00/);
});

test("--as and --env give a constant that a variable overrides", async () => {
  const project = createProject({ "a.py": `import json\nimport sys\n\nimport yaml\n\n\n${SHOW}` });

  await fix(project, "name", { as: "MAX_SIGN", env: "SIGN_MAX" });

  expect(project.read("a.py")).toBe(`import json
import os
import sys

import yaml

MAX_SIGN = int(os.environ.get("SIGN_MAX") or 200)
if MAX_SIGN < 1:
    raise ValueError(f"SIGN_MAX must be a whole number of 1 or more, and is {MAX_SIGN}")


def show(text: str):
    print(text[:MAX_SIGN])
`);
  expect((await survey({ cwd: project.root, cache: false })).caps).toMatchObject([{ key: "MAX_SIGN", value: 200 }]);
  expect((await fix(project, "name", { env: "SIGN_MAX" })).sources).toEqual([]);
});

test("--env makes a constant configurable where it stands", async () => {
  const project = createProject({ "a.py": '"""Shows."""\n\nMAX_SIGN: int = 200  # characters\n' });

  await fix(project, "name", { env: "SIGN_MAX" });

  expect(project.read("a.py")).toMatch(
    /^"""Shows."""\n\nimport os\n\nMAX_SIGN: int = int\(os.environ.get\("SIGN_MAX"\) or 200\) {2}# characters\nif MAX_SIGN < 1:\n/,
  );
});

test.for([
  [{ as: "len" }, SHOW, "nameTaken"],
  [{ as: "__MAX" }, SHOW, "nameTaken"],
  [{ env: "SIGN_MAX" }, `os = "linux"\n${SHOW}`, "shape"],
  [{ env: "SIGN_MAX" }, "if True: MAX_SIGN = 200\n", "shape"],
  [{ env: "SIGN_MAX" }, "MAX_SIGN, lines = 200, []\n", "shape"],
  [{ env: "SIGN_MAX" }, "MAX_WAIT = 2.5\n", "shape"],
  [{}, SHOW.replaceAll("\n", "\r"), "shape"],
])("name with %j leaves %j alone", async ([options, text, reason]) => {
  const project = createProject({ "a.py": text });
  expect(reasonsOf(await fix(project, "name", options))).toEqual([REASONS[reason]]);
  expect(project.read("a.py")).toBe(text);
});

test("measure says that Python needs no rewrite", async () => {
  expect(reasonsOf(await fix(createProject({ "a.py": SHOW }), "measure"))).toEqual([REASONS.noSentinel]);
});

test("one run rewrites both languages, and each keeps to its own names", async () => {
  const project = createProject({
    "a.py": `MAX_SIGN = 200\n\n\n${SHOW.replace("200", "MAX_SIGN")}`,
    "a.mjs": "export const show = (text) => console.log(text.substring(0, MAX_SIGN));\nconst MAX_SIGN = 300;\n",
  });
  expect(await fix(project, "remove")).toMatchObject({ rewritten: 2, skips: [] });
});

test("a finding, `why` and an editor offer the codemods", async () => {
  const project = createProject({ "a.py": SHOW, "KEPT.yaml": DOOR });
  const command = "caplint fix count 'a.py#show:text.slice' --write";
  expect(project.caplint(["check"]).stdout).toContain(command);
  expect(project.caplint(["why", "a.py:2"]).stdout).toContain(command);

  const editor = await startEditor(project);
  await editor.type("a.py", `"""Unsaved."""\n${SHOW}`);
  const [action] = await editor.actions("a.py", "200");
  expect(action.title).toBe("Count what it drops (caplint fix count)");
  await editor.apply(action);
  expect(editor.texts.get("a.py")).toMatch(/Unsaved[^]*cut_and_count\(text, chars=200\)/);
  expect(editor.texts.get("caplint_runtime.py")).toContain("def cut_and_count");
});
