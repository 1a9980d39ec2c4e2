import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { cut, findingsOf, refuse, succeed } from "../check/gate.js";
import { CLI, createProject, ENVIRONMENT, REPOSITORY } from "../project.js";

test("--version and --help", () => {
  const project = createProject();
  const { version } = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "package.json"), "utf8"));
  expect(succeed(project, ["--version"])).toBe(`${version}\n`);
  expect(succeed(project, ["--help"])).toContain("Commands:");
  expect(succeed(project, ["keep", "-h"])).toMatch(/^Usage: caplint keep/);
  expect(succeed(project, ["help", "sync"])).toMatch(/^Usage: caplint sync/);
});

test.each([
  [["snyc"], "`snyc` is not a command, and no such path exists. Did you mean `caplint sync`?"],
  [["--fromat", "json"], "`caplint check` has no flag --fromat. Did you mean --format?"],
  [["--format", "jsno"], "--format cannot be `jsno`. Did you mean `json`?"],
  [["--since"], "--since needs a value. See `caplint check --help`."],
  [["--since", "--staged"], "--since needs a value. If it starts with a dash, write --since=VALUE."],
  [["--staged=yes"], "--staged takes no value."],
  [["--constructor"], "`caplint check` has no flag --constructor. See `caplint check --help`."],
  [["keep", "a.ts#A", "--door", "a b", "--door", "c d"], "--door is given twice."],
  [["src/missing.ts"], "src/missing.ts does not exist."],
])("%j exits 2", (args, message) => {
  expect(refuse(createProject(), args)).toBe(`caplint: ${message}\n`);
});

test("a registry that cannot be read exits 2, with its line", () => {
  expect(refuse(createProject({ "KEPT.yaml": "caps:\n<<<<<<< HEAD\n" }), [])).toMatch(
    /KEPT\.yaml:2:1: a merge conflict marker/,
  );
});

test("a finding shows its code and what to type next", () => {
  const { status, stdout } = createProject({ "a.ts": cut("f", 200), "a.test.ts": "" }).caplint([]);
  expect(status).toBe(1);
  expect(stdout)
    .toBe(`a.ts:2:24  unnamed-cap  f:text.slice (200) cuts \`text\` in silence and has no entry in KEPT.yaml.
  1 │ export function f(text: string) {
  2 │   return text.slice(0, 200);
    │                        ^^^
  3 │ }
  Name its door or its recorded failure, or remove it:
    caplint keep 'a.ts#f:text.slice' --door "<what outside this code sets it>"
    caplint keep 'a.ts#f:text.slice' --failure "<what went wrong without it>"
    caplint keep 'a.ts#f:text.slice' --not-a-cap "<what the number is>"
    caplint keep 'a.ts#f:text.slice' --guess "<why this number>" --see "<ticket>" --until "<YYYY-MM-DD>"
    caplint fix remove 'a.ts#f:text.slice' --write
  If it stays, make it say what it drops, or add --silent "<why nobody needs to be told>".

Failed with 1 error. 1 cap in 1 file: 0 kept, 0 unreviewed, 1 unnamed.
Skipped 1 path: 1 test.
There is no KEPT.yaml yet. \`caplint init\` lists today's caps as unreviewed, so that only new ones fail.
`);
});

test("only caplint's own colours reach the terminal, and NO_COLOR stops those", () => {
  const project = createProject({ "a.ts": "export const MAX_A = 5; // \x1b[2J\n" });
  const coloured = project.caplint([], { env: { NO_COLOR: "", FORCE_COLOR: "1" } }).stdout;
  expect([coloured.includes("\x1b[31m"), coloured.includes("\x1b[2J"), coloured.includes("\\x1b[2J")]).toEqual([
    true,
    false,
    true,
  ]);
  expect(project.caplint([], { env: { FORCE_COLOR: "1" } }).stdout).not.toContain("\x1b");
});

test("a closed pipe is quiet, and leaves the exit code alone", async () => {
  const project = createProject({ "a.ts": cut("f", 200) });
  const child = spawn(process.execPath, [CLI], { cwd: project.root, env: ENVIRONMENT });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  expect([stderr.join(""), status]).toEqual(["", 1]);
});

test("init makes the gate green, and never overwrites or shadows a registry", () => {
  const project = createProject({
    "src/a.ts": cut("f", 200),
    "pkg/KEPT.yaml": "rules: { unnamed-cap: off }",
    "pkg/b.ts": cut("g", 9),
  });
  expect(succeed(project, ["init"])).toMatch(/^Wrote KEPT.yaml with 1 unreviewed cap\./);
  const written = project.read("KEPT.yaml");
  expect(written).toMatch(/\nunreviewed:\n {2}src\/a.ts:\n {4}f:text.slice: 200\n$/);
  expect(succeed(project, ["src"])).toBe("Passed. 1 cap in 1 file: 0 kept, 1 unreviewed.\n");
  expect(refuse(project, ["init"])).toContain("KEPT.yaml already governs this folder");
  expect(refuse(project, ["init"], { cwd: "src" })).toContain("../KEPT.yaml already governs this folder");
  expect(project.read("KEPT.yaml")).toBe(written);
});

test("init in a folder that the git top would skip is green too", () => {
  const project = createProject({ "fixtures/app/a.ts": cut("f", 200) });
  project.commit();
  expect(succeed(project, ["init"], { cwd: "fixtures/app" })).toContain("1 unreviewed cap");
  expect(findingsOf(project, [], { cwd: "fixtures/app" })).toEqual([]);
});

test("--staged says when the registry on the disk is not the one that it judged", () => {
  const project = createProject({ "a.ts": cut("f", 200) });
  const lastLine = () => project.caplint(["--staged"]).stdout.trimEnd().split("\n").at(-1);
  const advice = "A reason counts only once it is staged, and the registry has changes that are not: git add KEPT.yaml";
  project.git("init");
  project.git("add", "a.ts");
  succeed(project, ["init"]);
  expect(lastLine()).toBe(advice);

  project.commit();
  project.write({ "b.ts": cut("g", 300) });
  project.git("add", "b.ts");
  expect(lastLine()).toMatch(/^Failed/);
  succeed(project, ["keep", "b.ts:2", "--not-a-cap", "a field width"]);
  expect(lastLine()).toBe(advice);
});
