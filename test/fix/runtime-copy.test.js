import fs from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { runtimeCopy } from "../../src/fix/javascript/copy.js";
import * as runtime from "../../src/runtime/index.js";
import { survey } from "../../src/scan/survey.js";
import { createProject } from "../project.js";
import { filesIn, fix } from "./fix.js";

const CUT = "const show = (body) => body.trim().slice(0, 100);\n";
const TYPED = "export const show = (body: string) => body.slice(0, 100);\n";

test.for([
  [
    "a production dependency",
    { "package.json": '{ "dependencies": { "caplint": "1" } }', "src/a.ts": TYPED },
    'import { cutAndCount } from "caplint/runtime";',
    [],
  ],
  [
    "a development dependency",
    { "package.json": '{ "devDependencies": { "caplint": "1" } }', "src/deep/a.ts": TYPED },
    'import { cutAndCount } from "../caplint-runtime.js";',
    ["src/caplint-runtime.ts"],
  ],
  [
    "imports without endings",
    { "src/b.ts": 'import "./c";\n', "src/a.ts": TYPED },
    'import { cutAndCount } from "./caplint-runtime";',
    ["src/caplint-runtime.ts"],
  ],
  [
    "a deeper rootDir",
    { "tsconfig.json": '{ "compilerOptions": { "rootDir": "src/app" } }', "src/app/a.ts": TYPED },
    'import { cutAndCount } from "./caplint-runtime.js";',
    ["src/app/caplint-runtime.ts"],
  ],
  [
    "a package of a workspace",
    { "packages/x/package.json": "{}", "packages/x/lib/a.js": `${CUT}exports.show = show;\n` },
    'const { cutAndCount } = require("./caplint-runtime.js");',
    ["packages/x/lib/caplint-runtime.js"],
  ],
  [
    "a module in a CommonJS package",
    { "package.json": "{}", "a.mjs": CUT },
    'import { cutAndCount } from "./caplint-runtime.mjs";',
    ["caplint-runtime.mjs"],
  ],
])("the runtime is found with %s", async ([, files, line, copies]) => {
  const project = createProject(files);
  await fix(project, "count");
  expect(project.read(Object.keys(files).at(-1)).split("\n")[0]).toBe(line);
  expect(Object.keys(filesIn(project.root)).filter((file) => !(file in files))).toEqual(copies);
});

test("a copy holds what is needed, grows, and is skipped by the scan", async () => {
  const project = createProject({ "a.ts": `${TYPED}export const top = (rows: number[]) => rows.slice(0, 9);\n` });
  await fix(project, "count");
  expect(project.read("caplint-runtime.ts")).not.toMatch(/refuseOver|observe/);
  await fix(project, "refuse", { only: ({ value }) => value === 9 });
  expect(project.read("caplint-runtime.ts")).toContain("export { cutAndCount, refuseOver };");
  expect(project.read("a.ts").split("\n")[0]).toBe('import { refuseOver, cutAndCount } from "./caplint-runtime.js";');
  expect((await survey({ cwd: project.root })).skipped).toEqual([
    { file: project.path("caplint-runtime.ts"), reason: "generated" },
  ]);
});

test("a file of the user's by that name is not overwritten", async () => {
  const project = createProject({ "a.ts": TYPED, "caplint-runtime.ts": "export const mine = true;\n" });
  await expect(fix(project, "count")).rejects.toThrow("was not written by caplint");
  expect(project.read("a.ts")).toBe(TYPED);
});

test("the copies for both module styles cut as the runtime does", async () => {
  const helpers = Object.keys(runtime);
  const project = createProject({ "a.mjs": runtimeCopy(helpers, "esm"), "a.cjs": runtimeCopy(helpers, "commonjs") });
  const copies = [
    await import(pathToFileURL(project.path("a.mjs")).href),
    createRequire(import.meta.url)(project.path("a.cjs")),
  ];
  const options = fc.record({ chars: fc.integer({ min: 23, max: 60 }), keep: fc.constantFrom("head", "tail", "both") });
  const isFaithful = (text, given) =>
    copies.every((copy) => copy.cutAndCount(text, given) === runtime.cutAndCount(text, given));
  fc.assert(fc.property(fc.string({ unit: "grapheme", size: "medium" }), options, isFaithful), { seed: 7 });
  for (const copy of copies) expect(Object.keys(copy).sort()).toEqual(helpers.toSorted());
});

test.for(["cutAndCount", "refuseOver", "observe"])(
  "the TypeScript copy of %s is whole by itself",
  { timeout: 30_000 },
  (helper) => {
    const project = createProject();
    fs.writeFileSync(project.path("copy.ts"), runtimeCopy([helper], "typescript").replace("// @ts-nocheck", ""));
    const options = {
      strict: true,
      noUnusedLocals: true,
      target: ts.ScriptTarget.ES2022,
      lib: ["lib.es2022.d.ts"],
      types: [],
    };
    const program = ts.createProgram([project.path("copy.ts")], options);
    const faults = program.getSemanticDiagnostics(program.getSourceFile(project.path("copy.ts")));
    expect(faults.map(({ messageText }) => messageText)).toEqual([]);
  },
);
