import fs from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cut, findingsOf, refuse, reportOf, succeed } from "../check/gate.js";
import { createEslint } from "../eslint/lint.js";
import { createProject } from "../project.js";

const twoCuts = (...values) =>
  `export const f = (text: string) => [${values.map((n) => `text.slice(0, ${n})`).join()}];\n`;

/** Its registry is from a release that found only some of its caps. */
function upgraded() {
  const project = createProject({
    "missed.ts": cut("f", 200),
    "debt.ts": twoCuts(20, 300),
    "kept.ts": twoCuts(40, 400),
    "changed.ts": "export const MAX_RETRIES = 4;\n",
    "KEPT.yaml": `caps:
  kept.ts:
    f:text.slice: { value: 40, not-a-cap: A field of fixed width }
unreviewed:
  changed.ts:
    MAX_RETRIES: 3
  debt.ts:
    f:text.slice: 20
`,
  });
  project.commit();
  project.write({ "missed.ts": cut("fresh", 200) + cut("f", 200), "new.ts": cut("f", 200) });
  return project;
}

test("adopts the caps with no entry that are in HEAD, and no others", () => {
  const project = upgraded();
  const before = project.read("KEPT.yaml");
  expect(succeed(project, ["sync", "--adopt", "--dry-run"])).toContain("Would adopt missed.ts#f:text.slice (200)");
  expect(project.read("KEPT.yaml")).toBe(before);

  expect(succeed(project, ["sync", "--adopt"])).toContain(
    "Left new.ts#f:text.slice (200) with no entry: its code is not in HEAD",
  );
  expect(parse(project.read("KEPT.yaml"))).toEqual({
    caps: parse(before).caps,
    unreviewed: {
      "changed.ts": { MAX_RETRIES: 3 },
      "debt.ts": { "f:text.slice": [20, 300] },
      "kept.ts": { "f:text.slice": 400 },
      "missed.ts": { "f:text.slice": 200 },
    },
  });
  expect(findingsOf(project, ["--since", "HEAD"])).toEqual([
    "changed.ts:1 changed-value changed.ts#MAX_RETRIES",
    "missed.ts:2 unnamed-cap missed.ts#fresh:text.slice",
    "new.ts:2 unnamed-cap new.ts#f:text.slice",
  ]);
});

test("new code that is committed and then adopted still fails since the ref", () => {
  const project = upgraded();
  project.commit();
  succeed(project, ["sync", "--adopt"]);
  expect(findingsOf(project, ["--since", "HEAD~1"]).map((finding) => finding.replace(/^\S+ /, ""))).toEqual([
    "new-unreviewed missed.ts#fresh:text.slice",
    "new-unreviewed new.ts#f:text.slice",
    "changed-value changed.ts#MAX_RETRIES",
  ]);
});

test("check and ESLint name the command for old code alone", async () => {
  const project = upgraded();
  const advised = (findings) =>
    findings
      .filter(({ message }) => message.includes("caplint sync --adopt"))
      .map(({ file, line }) => `${file}:${line}`);
  const old = ["debt.ts:1", "kept.ts:1", "missed.ts:5"];
  expect(advised(reportOf(project, ["debt.ts", "kept.ts", "missed.ts", "new.ts", "changed.ts"]))).toEqual(old);
  const results = await createEslint(project.root).lintFiles("*.ts");
  const file = ({ filePath }) => filePath.slice(project.root.length + 1);
  expect(
    advised(results.flatMap((result) => result.messages.map((message) => ({ ...message, file: file(result) })))),
  ).toEqual(old);
  project.commit();
  expect(advised(reportOf(project, ["--since", "HEAD~1", "missed.ts", "new.ts"]))).toEqual(["missed.ts:5"]);
});

test("needs a commit", () => {
  const project = createProject({ "a.ts": cut("f", 200), "KEPT.yaml": "" });
  expect(refuse(project, ["sync", "--adopt"])).toContain("in no git repository");
  project.git("init");
  expect(refuse(project, ["sync", "--adopt"])).toContain("names no commit");
  expect(findingsOf(project, ["a.ts"])).toEqual(["a.ts:2 unnamed-cap a.ts#f:text.slice"]);
});

const DOOR = "door: The sign shows no more";
const NOTE = "Unreviewed, from `caplint sync --adopt`";

/** Commits the files, makes the `later` changes, adopts, and gives the errors that are left. */
function adopt(files, later = {}) {
  const project = createProject(files);
  project.commit();
  project.write(later);
  const printed = succeed(project, ["sync", "--adopt"]);
  const errors = reportOf(project, ["--since", "HEAD"]).filter(({ severity }) => severity === "error");
  const left = errors.map(({ rule, id }) => `${rule} ${id ?? ""}`.trim());
  return { project, printed, left, caps: parse(project.read("KEPT.yaml")).caps };
}

test("an old silent cut gets its note in the comment that keeps it, however that is written", () => {
  const line = (name) => `export const ${name} = (text: string) => text.slice(0, 200);`;
  const typescript = (note) =>
    `\ufeff// @kept ${note("\r\n// ")}${DOOR}\r\n${line("a")}\r\n${line("b")} /* @kept ${note(" ")}${DOOR} */\r\n`;
  const python = (note) =>
    Buffer.from(
      `# coding: latin-1\ndef f(text):\n    # café\n    # @kept ${note("\n    # ")}${DOOR}\n    return text[:200]\n`,
      "latin1",
    );
  const { project, left } = adopt({ "a.ts": typescript(() => ""), "b.py": python(() => ""), "KEPT.yaml": "caps:\n" });
  const note = (gap) => `silent: ${NOTE}${gap}@kept `;
  expect([left, project.read("a.ts")]).toEqual([[], typescript(note)]);
  expect(fs.readFileSync(project.path("b.py"))).toEqual(python(note));
  expect(succeed(project, ["sync", "--adopt"])).toBe("Nothing to sync.\n");
});

test("a wildcard takes the note only if it is true of all its caps", () => {
  const source = `export const f = (text: string) => text.slice(0, 200);
export function g(text: string, name: string) {
  if (name.length > 80) throw new Error("The name is too long");
  return text.slice(0, 300);
}\n`;
  const door = parse(DOOR);
  const { caps, left } = adopt({
    "a.ts": source,
    "KEPT.yaml": `caps:\n  a.ts:\n    f:*:\n      ${DOOR}\n    g:*:\n      ${DOOR}\n`,
  });
  expect([left, caps["a.ts"]]).toEqual([
    [],
    { "f:*": { ...door, silent: NOTE }, "g:*": door, "g:text.slice": { value: 300, ...door, silent: NOTE } },
  ]);
});

test("no note is written where it would excuse a cut that is not committed", () => {
  const source = "export const MAX_TEXT = 200;\nexport const f = (text: string) => text.slice(0, MAX_TEXT);\n";
  const { left } = adopt(
    { "a.ts": source, "KEPT.yaml": `caps:\n  a.ts:\n    MAX_TEXT: { value: 200, ${DOOR} }\n` },
    { "a.ts": `${source}export const g = (body: string) => body.slice(0, MAX_TEXT);\n` },
  );
  expect(left).toEqual(["silent-cut a.ts#MAX_TEXT", "silent-cut a.ts#MAX_TEXT"]);
});

test("reasons are retired where the number stands and is no cap, and stay where it is gone", () => {
  const { project, printed, caps, left } = adopt({
    "a.ts": `import { truncate } from "lodash";
export const id = (hash: string) => hash.slice(0, 8);
// @kept door: hash
export const key = (hash: string) => hash.slice(0, 12);
export const short = (text: string) => truncate(text, 80);
// @kept ${DOOR}
export const whole = (text: string) => text;
export const PORT = 500;
`,
    "KEPT.yaml": `doors:
  hash: { about: Git shortens a hash to this }
caps:
  a.ts:
    id:hash.slice: { value: 8, door: hash }
    short:truncate(text): { value: 80, ${DOOR} }
    removed:body.slice: { value: 500, ${DOOR} }
`,
  });
  expect(left).toEqual(["stale-entry a.ts#removed:body.slice", "stale-entry"]);
  expect(Object.values(caps["a.ts"]).map(({ value }) => value)).toEqual([30, 500]);
  expect(project.read("a.ts")).toContain("\n// door: hash\n");
  expect(printed).toContain("Dropped the door hash\n  about: Git shortens a hash to this");
});

test("a reason that is not committed is never dropped", () => {
  const { left } = adopt(
    { "a.ts": "export const id = (hash: string) => hash.slice(0, 8);\n", "KEPT.yaml": "caps:\n" },
    { "KEPT.yaml": `caps:\n  a.ts:\n    id:hash.slice: { value: 8, ${DOOR} }\n` },
  );
  expect(left).toEqual(["stale-entry a.ts#id:hash.slice"]);
});

test("`forbid` does not bar a library's default, which is written nowhere", () => {
  const source = 'import { execSync } from "node:child_process";\nexport const log = () => execSync("git log");\n';
  expect(adopt({ "a.ts": source, "KEPT.yaml": "forbid:\n  - { kind: option }\n" }).left).toEqual([]);
});
