import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryCache, NO_CACHE } from "../../src/scan/cache.js";
import { surveyTargets } from "../../src/scan/survey.js";
import { chooseTargets } from "../../src/scan/targets.js";
import { createProject } from "../project.js";

/** For each file on one route, the ways in which it may be written. */
const VERSIONS = {
  "tools/cut.ts": [
    "export const brief = (page) => ({ head: page.slice(0, 2000), page });",
    "\nexport const brief = (page) => ({ page: page.slice(0, 2000), head: page });",
    "export const brief = (page) => ({ head: page.slice(0, 2000) + '…' });",
  ],
  "tools/index.ts": [
    "export * from './cut';",
    "export { brief } from './cut';",
    "export const brief = (page) => page;",
    "export =",
  ],
  "app/run.ts": [
    "import { brief } from '../tools';\nimport { send } from './send';\nsend(brief(input).head);",
    "import * as tools from '../tools';\nimport { send } from './send';\n\nsend(tools.brief(input).page);",
  ],
  "app/send.ts": [
    "import { generateText } from 'ai';\nexport const send = (prompt) => generateText({ prompt });",
    "import fs from 'node:fs';\nexport const send = (text) => fs.writeFileSync('notes', text);",
    "export const send = () => {};",
  ],
};
const FIRST = Object.fromEntries(Object.entries(VERSIONS).map(([file, [text]]) => [file, text]));

const capsIn = async ({ root }, cache) =>
  (await surveyTargets(chooseTargets({ cwd: root }), cache, { routes: true })).caps;
const censusIn = (project, ...args) => JSON.parse(project.caplint(["census", "--format", "json", ...args]).stdout).caps;

test("after any edits to the files on a route, the cache gives what a cold run gives", async () => {
  const project = createProject(FIRST);
  const edits = Object.entries(VERSIONS).flatMap(([file, texts]) => texts.map((text) => ({ [file]: text })));
  const cache = memoryCache();
  const axes = new Set();

  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...edits), fc.boolean(), async (edit, isCheckedFirst) => {
      project.write(edit);
      if (isCheckedFirst) await surveyTargets(chooseTargets({ cwd: project.root }), cache);
      const cold = await capsIn(project, NO_CACHE);
      expect(await capsIn(project, cache)).toEqual(cold);
      axes.add(cold[0].axis);
    }),
    { seed: 15, numRuns: 80 },
  );
  expect(axes).toEqual(new Set(["prompt", "store", null]));
});

test("the cache on the disk keeps the routes, also where a check has filled it", () => {
  const project = createProject(FIRST);
  const cold = censusIn(project, "--no-cache");
  project.caplint(["check"]);

  expect(cold[0].receivers).toEqual([
    {
      ...{ axis: "prompt", by: "ai generateText", told: false, consumer: null },
      route: [
        { file: "tools/cut.ts", line: 1 },
        { file: "app/run.ts", line: 3 },
        { file: "app/send.ts", line: 2 },
      ],
    },
  ]);
  expect([censusIn(project), censusIn(project)]).toEqual([cold, cold]);
});

test("a census of one folder follows its caps out of it", () => {
  const project = createProject(FIRST);
  project.commit();

  expect(censusIn(project, "tools")).toEqual(censusIn(project));
});

test("no name leads from one language into the other, and a setting is followed in both", () => {
  const project = createProject({
    "config.yaml": "max_note_chars: 300\n",
    "notes.py":
      "def keep(sink, text, config):\n  sink.hand_over(text[:200])\n  print(text[: config.max_note_chars])\n\ndef search(max_hit_rows=20):\n  pass\n",
    "ask.ts": `import { generateText } from "ai";
      export class Sink { hand_over(prompt) { generateText({ prompt }) } }
      export const ask = (text, config) => generateText({ prompt: text.slice(0, config.max_note_chars) });
      export const top = (rows, config) => rows.slice(0, config.max_hit_rows);`,
  });
  const caps = censusIn(project);
  const byValue = (value) => caps.find((cap) => cap.value === value);

  expect(byValue(200).receivers).toEqual([]);
  expect(byValue(20).uses).toEqual([]);
  expect(byValue(300).receivers.map(({ axis }) => axis)).toEqual(["prompt", "output"]);
});
