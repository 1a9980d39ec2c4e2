import fc from "fast-check";
import { expect, test } from "vitest";
import { runGate } from "../../src/check/run.js";
import { createProject } from "../project.js";

const FILES = ["sizes.ts", "a.ts", "pkg/b.ts"];
const NAMES = ["WIDE", "MAX_CHARS", "LIMIT", "PREVIEW_LENGTH"];

const name = fc.constantFrom(...NAMES);
const value = fc.constantFrom(8, 80, 200);
const USES = [
  (n) => `return text.slice(0, ${n});`,
  (n) => `return text.length > ${n} ? text.slice(0, ${n}) + "..." : text;`,
  (n) => `return shorten(text, ${n});`,
  (n) => `for (let attempt = 0; attempt < ${n}; attempt++) if (send(text)) break;`,
  (n) => `if (text.length > ${n}) throw new Error("too long");`,
  (n) => `return text.create({ model: "m", max_tokens: ${n} });`,
  (n) => `return text.map(String).slice(0, ${n});`,
  (n) => `return createHash("sha1").update(text).digest("hex").slice(0, ${n});`,
  (n) => `for (let at = 0; at < text.length; at += ${n}) send(text.slice(at, at + ${n}));`,
];
const comment = fc.constantFrom("", "", "", "// @kept door: A column\n", "// @kept silent: Nobody reads it\n");
const functions = fc
  .array(fc.tuple(comment, fc.constantFrom(...USES), fc.oneof(name, name, value)), { maxLength: 3 })
  .map((uses) => uses.map(([above, use, n], at) => `${above}export function f${at}(text) { ${use(n)} }\n`).join(""));
const constants = fc
  .tuple(...NAMES.map((each) => fc.tuple(comment, value).map(([above, n]) => `${above}export const ${each} = ${n};\n`)))
  .map((lines) => `${lines.join("")}export const shorten = (text, n) => text.slice(0, n);\n`);

const rowsOf = (files, row) =>
  fc.dictionary(fc.constantFrom(...files), fc.dictionary(fc.constantFrom(...NAMES, "f0:text.slice"), row));
const registryOf = (files) =>
  fc
    .record({
      scan: fc.constantFrom(
        {},
        { exclude: ["a.ts"] },
        { "ignore-units": ["time", "attempts"] },
        { "ignore-units": ["tokens"] },
      ),
      forbid: fc.subarray([{ kind: "slice" }, { kind: "tokens" }, { kind: "constant" }], { maxLength: 1 }),
      caps: rowsOf(files, fc.record({ value, door: fc.constant("A column") })),
      unreviewed: rowsOf(files, value),
    })
    .map((registry) => JSON.stringify(registry, null, 1));

const user = (from) => functions.map((text) => `import { ${NAMES.join(", ")}, shorten } from "${from}";\n${text}`);
const projects = fc.record({
  "sizes.ts": fc.tuple(constants, functions).map((parts) => parts.join("")),
  "a.ts": user("./sizes"),
  "pkg/b.ts": user("../sizes"),
  "KEPT.yaml": registryOf(["sizes.ts", "a.ts", "gone.ts"]),
  "pkg/KEPT.yaml": registryOf(["b.ts"]),
});

async function findingsIn(cwd, paths) {
  const { findings } = await runGate({ cwd, paths, cache: false });
  return findings.map(({ rule, severity, file, line, column }) => `${file}:${line}:${column} ${rule} ${severity}`);
}

test("in any project, a partial run reports nothing that the full run does not", async () => {
  const project = createProject();
  const findingsOf = (paths, cwd = project.root) => findingsIn(cwd, paths);
  const property = fc.asyncProperty(projects, async (files) => {
    project.write(files);
    const full = await findingsOf([]);
    const partial = await findingsOf([], project.path("pkg"));
    for (const file of [...FILES, "KEPT.yaml"]) partial.push(...(await findingsOf([file])));
    expect(partial.filter((finding) => !full.includes(finding))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

const GATES = [[{ axis: ["store"] }], [{ overflow: ["silent"] }], [{ axis: ["store"] }, { kind: ["constant"] }]];
const cut = fc.record({
  file: fc.constantFrom("a.ts", "a.ts", "b.ts"),
  to: fc.constantFrom('fs.writeFileSync("n", ', 'fs.writeFileSync("n", ', "console.log("),
  subject: fc.constantFrom("text", "text", "note"),
  limit: fc.constantFrom(50, 50, 70, 90),
  isNamed: fc.constant(false),
});
const edit = fc.oneof(
  fc.constantFrom({ isNamed: true }, { subject: "body" }, { limit: 120 }, { file: "c.ts" }, { file: "none" }),
  cut,
);

function sourcesOf(cuts) {
  const sourceOf = (file) => {
    const own = cuts.flatMap((one, at) => (one.file === file ? { ...one, name: `MAX_${at}` } : []));
    const constants = own.map(({ isNamed, name, limit }) => (isNamed ? `const ${name} = ${limit};\n` : ""));
    const calls = own.map((one) => `  ${one.to}${one.subject}.slice(0, ${one.isNamed ? one.name : one.limit}));\n`);
    return `import fs from "node:fs";\n${constants.join("")}export function f(text, note, body) {\n${calls.join("")}}\n`;
  };
  return Object.fromEntries(["a.ts", "b.ts", "c.ts"].map((file) => [file, sourceOf(file)]));
}

test("after an edit to debt under a gate, a partial run fails nothing that the full run passes", async () => {
  const project = createProject();
  const changes = fc.tuple(fc.constantFrom(...GATES), fc.array(cut, { minLength: 2, maxLength: 6 }), edit);
  const property = fc.asyncProperty(changes, async ([gate, cuts, change]) => {
    const unreviewed = {};
    for (const { file, subject, limit } of cuts) ((unreviewed[file] ??= {})[`f:${subject}.slice`] ??= []).push(limit);
    const sources = sourcesOf(cuts.with(0, { ...cuts[0], ...change }));
    project.write({ ...sources, "KEPT.yaml": JSON.stringify({ gate, unreviewed }, null, 1) });
    const full = await findingsIn(project.root, []);
    const partial = [];
    for (const file of [...Object.keys(sources), "KEPT.yaml"])
      partial.push(...(await findingsIn(project.root, [file])));
    // A move to another file fails the full run, and the file that it left sees only a removal.
    expect(partial.filter((one) => !full.includes(one) && !full.includes(one.replace(/warn$/, "error")))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
