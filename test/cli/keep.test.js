import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cut, findingsOf, refuse, reportOf, succeed } from "../check/gate.js";
import { CLI, createProject, ENVIRONMENT } from "../project.js";

const ID = "src/a.ts#f:text.slice";
const DOOR = "The API takes no more";
const registryOf = (project) => parse(project.read("KEPT.yaml"));
const constants = (...names) =>
  Object.fromEntries(names.map((name) => [`${name}.ts`, "export const MAX_RETRIES = 3;\n"]));

function adopted(files = { "src/a.ts": cut("f", 200) }) {
  const project = createProject(files);
  succeed(project, ["init"]);
  return project;
}

/** Runs a line of a message in a real shell. */
function shell(project, line) {
  const env = { ...ENVIRONMENT, NODE: process.execPath, CLI };
  return spawnSync("bash", ["-c", `caplint() { "$NODE" "$CLI" "$@"; }; ${line}`], {
    cwd: project.root,
    env,
    encoding: "utf8",
  });
}

test("records a reason with its details, and takes the cap out of unreviewed", () => {
  const project = adopted({ "src/a.ts": cut("f", 200), "src/why.md": "" });
  project.commit();
  const details = [
    "--see",
    "why.md",
    "--silent",
    "The rest is padding",
    "--axis",
    "store",
    "--consumer",
    "the archive",
  ];
  expect(succeed(project, ["keep", "a.ts:2", "--failure", "It filled the disk", ...details], { cwd: "src" })).toBe(
    `Recorded ${ID} (200) in ../KEPT.yaml, failure: It filled the disk\n`,
  );
  const entry = {
    value: 200,
    failure: "It filled the disk",
    see: "src/why.md",
    silent: "The rest is padding",
    axis: "store",
    consumer: "the archive",
  };
  expect(registryOf(project)).toEqual({
    version: 1,
    caps: { "src/a.ts": { "f:text.slice": entry } },
    unreviewed: null,
  });
  expect(findingsOf(project)).toEqual([]);
});

test("tells of a cut in another file that now fails the check, and of none that a comment excuses", () => {
  const use = `import { MAX_NOTE } from "./sizes";\n${cut("f", "MAX_NOTE")}`;
  const project = createProject({ "sizes.ts": "export const MAX_NOTE = 200;\n", "a.ts": use });
  const keep = () => succeed(project, ["keep", "sizes.ts:1", "--door", DOOR]);
  expect(keep()).toContain("now fails on 1 of these:\n  a.ts:3  silent-cut");
  project.write({ "a.ts": use.replace("  return", "  // @kept silent: It is a preview\n  return") });
  expect(keep()).not.toContain("fails");
});

test("accepts a changed value, and prints a reason that it replaces", () => {
  const project = createProject({ "src/a.ts": cut("f", 200) });
  expect(succeed(project, ["keep", ID, "--door", DOOR])).toMatch(
    /`caplint check` now fails on 1 of these:\n {2}src\/a.ts:2 {2}silent-cut .*\nCount what[^]* --silent "/,
  );
  project.write({ "src/a.ts": cut("f", 300) });
  succeed(project, ["keep", ID]);
  expect(registryOf(project).caps["src/a.ts"]["f:text.slice"]).toEqual({ value: 300, door: DOOR });
  expect(succeed(project, ["keep", ID, "--not-a-cap", "A fixed width"])).toContain(`It replaces door: ${DOOR}`);
  expect(registryOf(project).caps["src/a.ts"]["f:text.slice"]).toEqual({ value: 300, "not-a-cap": "A fixed width" });
});

test("debt may change its number without a reason, but not grow", () => {
  const project = adopted();
  project.write({ "src/a.ts": cut("f", 300) });
  succeed(project, ["keep", ID]);
  expect(registryOf(project).unreviewed).toEqual({ "src/a.ts": { "f:text.slice": 300 } });
  project.write({ "src/a.ts": "export const f = (text: string) => [text.slice(0, 300), text.slice(0, 50)];\n" });
  expect(refuse(project, ["keep", ID])).toContain("needs a reason");
});

test.each([
  [[ID, "--door", "TODO"], "is a placeholder"],
  [[ID, "--failure", "n/a"], "is a placeholder"],
  [[ID, "--door", "<what outside this code sets it>"], "is a placeholder"],
  [[ID, "--door", "slack"], "is an unknown door"],
  [[ID, "--door", DOOR, "--silent", "ok"], "is a lone word"],
  [[ID, "--door", DOOR, "--failure", "It crashed once"], "takes one reason"],
  [[ID, "--door", DOOR, "--see", "docs/none.md"], "does not exist"],
  [[ID, "--silent", "The rest is padding"], "needs a reason"],
  [["src/a.ts#f:txt.slice", "--door", DOOR], `The nearest of 1:\n  '${ID}'`],
  [["src/a.ts:3", "--door", DOOR], `No cap is at src/a.ts:3. The nearest of 1:\n  '${ID}'`],
])("refuses %j", (args, message) => {
  const project = adopted();
  const before = project.read("KEPT.yaml");
  expect(refuse(project, ["keep", ...args])).toContain(message);
  expect(project.read("KEPT.yaml")).toBe(before);
});

test("a wrong key gets the IDs of its own file first", () => {
  const project = adopted({ "a.ts": cut("renderTheWholeTranscript", 200), "b.ts": "export const MAX_B = 3;\n" });
  expect(refuse(project, ["keep", "a.ts#MAX_A"])).toContain("The nearest of 2:\n  'a.ts#renderTheWholeTranscript");
});

test("mends an entry that is not valid", () => {
  const project = createProject({
    ...constants("a"),
    "KEPT.yaml": "caps:\n  a.ts:\n    MAX_RETRIES:\n      failure: TODO\n",
  });
  succeed(project, ["keep", "a.ts:1", "--door", DOOR]);
  expect(registryOf(project).caps).toEqual({ "a.ts": { MAX_RETRIES: { value: 3, door: DOOR } } });
});

test("a wildcard takes over the debt under its prefix", () => {
  const project = adopted({ "a.ts": "export const LIMITS = { maxRetries: 3, maxTries: 5 };\n" });
  succeed(project, ["keep", "a.ts#LIMITS.*", "--door", DOOR]);
  expect(registryOf(project)).toEqual({
    version: 1,
    caps: { "a.ts": { "LIMITS.*": { door: DOOR } } },
    unreviewed: null,
  });
});

test("finds a number that is a cap only through another file", () => {
  const project = adopted({
    "a.ts": "export const PREVIEW = 80;\n",
    "b.ts": `import { PREVIEW } from "./a.js";\n${cut("f", "PREVIEW")}`,
  });
  expect(succeed(project, ["keep", "a.ts#PREVIEW", "--door", DOOR])).toContain("Recorded a.ts#PREVIEW (80)");
});

test("an agent clears findings from the JSON alone, whatever the file is called", () => {
  const project = adopted({
    "gone.ts": "export const MAX_TRIES = 7;\n",
    "changed.ts": "export const MAX_RETRIES = 3;\n",
  });
  project.remove("gone.ts");
  project.write({ "changed.ts": "export const MAX_RETRIES = 4;\n", "-it's $HOME #1 [id].ts": cut("f", 200) });
  const rounds = [];
  for (let findings = reportOf(project); findings.length > 0 && rounds.length < 5; findings = reportOf(project)) {
    rounds.push(findings.map(({ rule }) => rule).sort());
    for (const { message } of findings) {
      const command = /^ {2}caplint (keep|sync).*/m.exec(message)[0].replace(/<.*>/, "A sentence of its own");
      expect(shell(project, command).status).toBe(0);
    }
  }
  expect(rounds).toEqual([["changed-value", "stale-entry", "unnamed-cap"], ["silent-cut"]]);
});

test("two branches that keep caps in different parts of a new registry merge", () => {
  const project = adopted(constants(..."abcdef"));
  project.commit();
  for (const name of ["a", "f"]) {
    project.git("switch", "--create", name, "main");
    succeed(project, ["keep", `${name}.ts#MAX_RETRIES`, "--door", `The reason of ${name}`]);
    project.commit();
  }
  project.git("merge", "--no-edit", "a");
  const { caps, unreviewed } = registryOf(project);
  expect([Object.keys(caps), Object.keys(unreviewed)]).toEqual([
    ["a.ts", "f.ts"],
    ["b.ts", "c.ts", "d.ts", "e.ts"],
  ]);
  expect(findingsOf(project)).toEqual([]);
});

test("commands that run at once lose no reason", async () => {
  const names = [..."abcdef"];
  const project = adopted(constants(...names));
  const keep = (name) => [CLI, "keep", `${name}.ts#MAX_RETRIES`, "--door", `The reason of ${name}`];
  await Promise.all(
    names.map((name) => promisify(execFile)(process.execPath, keep(name), { cwd: project.root, env: ENVIRONMENT })),
  );
  expect(Object.values(registryOf(project).caps).map(({ MAX_RETRIES }) => MAX_RETRIES.door)).toEqual(
    names.map((name) => `The reason of ${name}`),
  );
});

test("a write that runs out of room leaves the registry whole", () => {
  const project = adopted();
  project.write({ "KEPT.yaml": `${project.read("KEPT.yaml")}# ${"x".repeat(5000)}\n` });
  const before = project.read("KEPT.yaml");
  const { status, stderr } = shell(project, `ulimit -f 2; caplint keep '${ID}' --door '${DOOR}'`);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Nothing was changed.")]);
  expect([project.read("KEPT.yaml"), fs.readdirSync(project.root)]).toEqual([before, ["KEPT.yaml", "src"]]);
});

test("the signal for a file too large kills nothing, however late it arrives", () => {
  const project = adopted();
  project.write({
    "node_modules/late.cjs":
      'process.once("beforeExit", () => { process.kill(process.pid, "SIGXFSZ"); setTimeout(() => console.log("alive"), 50); });\n',
  });
  const { status, stdout } = project.caplint(["keep", ID, "--door", DOOR], {
    env: { NODE_OPTIONS: "--require ./node_modules/late.cjs" },
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining("alive")]);
});

test("a kill in mid-write leaves the registry whole, and the next command works", () => {
  const project = adopted();
  const before = project.read("KEPT.yaml");
  project.write({ "node_modules/kill.cjs": 'require("fs").fsyncSync = () => process.kill(process.pid, "SIGKILL");\n' });
  const killed = project.caplint(["keep", ID, "--door", DOOR], {
    env: { NODE_OPTIONS: "--require ./node_modules/kill.cjs" },
  });
  expect([killed.signal, project.read("KEPT.yaml")]).toEqual(["SIGKILL", before]);
  expect(succeed(project, ["keep", ID, "--door", DOOR])).toContain("Recorded");
});
