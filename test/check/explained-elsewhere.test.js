import { expect, test } from "vitest";
import { runGate } from "../../src/check/run.js";
import { createProject } from "../project.js";

test("one file does not report an unknown overflow that another file shows to lie outside the gate", async () => {
  const project = createProject({
    "KEPT.yaml": "gate:\n  - { overflow: [silent, marked, unknown] }\n",
    "a.ts": 'import { start } from "widgets";\nstart({ maxNoteChars: 500 });\n',
    "b.ts": "export {};\n",
  });
  const rulesOf = async (paths) =>
    (await runGate({ cwd: project.root, cache: false, paths })).findings.map(({ rule }) => rule);
  expect(await rulesOf(["a.ts"])).toEqual(["unnamed-cap"]);
  project.write({
    "b.ts": "export function add(note, widget) {\n  if (note.length > widget.maxNoteChars) throw new Error();\n}\n",
  });
  expect([await rulesOf([]), await rulesOf(["a.ts"])]).toEqual([[], []]);
});
