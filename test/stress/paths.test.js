import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { cut, findingsOf, refuse, reportOf, succeed } from "../check/gate.js";
import { boundedProject } from "./bounded.js";

const ODD_FILES = [
  "a b.ts",
  " lead.ts",
  "a#b.ts",
  "a #b: c.ts",
  "[id]/(group)/{x,y}.ts",
  "*.ts",
  "-rf.ts",
  "--help.ts",
  ":(top)a.ts",
  'it\'s "so" $(true).ts',
  "line\nbreak.ts",
  "a.ts:3/b.ts",
  "__proto__/constructor.ts",
  "한글\u00a0.ts",
];
const IDS = ODD_FILES.map((file, index) => `${file}#f${index}:text.slice`);
const oddProject = () =>
  boundedProject(Object.fromEntries(ODD_FILES.map((file, index) => [file, cut(`f${index}`, 100 + index)])));
const idsOf = (items) => items.map(({ id }) => id).sort();
const censusOf = (project, ...args) => JSON.parse(succeed(project, ["census", "--format", "json", ...args]));

/** The commands in the findings' messages that match `pattern`, ready to paste. */
function advised(project, pattern) {
  const lines = reportOf(project).flatMap(({ message }) => message.split("\n"));
  return lines.filter((line) => pattern.test(line)).map((line) => line.replace(/"<.*>"$/, '"a field width"'));
}

describe("files with odd names", () => {
  test("are found when walked, named or staged, and init makes them green", () => {
    const project = oddProject();
    project.git("init");
    project.git("add", "--all");
    for (const args of [[], ["--", ...ODD_FILES], ["--staged"]]) {
      expect(idsOf(reportOf(project, args))).toEqual(IDS.toSorted());
    }
    expect(idsOf(censusOf(project, "--", ...ODD_FILES).caps)).toEqual(IDS.toSorted());

    succeed(project, ["init"]);
    project.commit();
    for (const args of [[], ["--since", "HEAD"], ["./-rf.ts"]]) expect(findingsOf(project, args)).toEqual([]);
    expect(censusOf(project, "--since", "HEAD").caps.filter(({ change }) => change)).toEqual([]);
  });

  test("are kept and dropped by the commands that the messages give", () => {
    const project = oddProject();
    expect(project.paste(advised(project, /--not-a-cap/)).stderr).toBe("");
    expect(findingsOf(project)).toEqual([]);

    for (const file of ODD_FILES) project.remove(file);
    expect(project.paste(advised(project, /--drop/)).stderr).toBe("");
    expect(project.read("KEPT.yaml")).not.toContain("slice");
  });

  test("have their history, and their entries follow a move", () => {
    const project = oddProject();
    succeed(project, ["init"]);
    project.commit("Bring them in");
    for (const targets of [IDS, ODD_FILES.map((file) => `${file}:2`)]) {
      expect(succeed(project, ["why", "--", ...targets]).match(/Added in .*Bring them in/g)).toHaveLength(IDS.length);
    }

    for (const file of ODD_FILES) {
      project.write({ [`- moved #1/${file}`]: project.read(file) });
      project.remove(file);
    }
    expect(succeed(project, ["sync"]).match(/^Moved /gm)).toHaveLength(IDS.length);
    expect(findingsOf(project, ["--since", "HEAD"])).toEqual([]);
  });
});

test("a target may name its folder through a link, and a backslash may be a separator or not", () => {
  const project = boundedProject({ "src/a.ts": cut("f", 200), "src/b.ts": cut("g", 300), "c\\d.ts": cut("h", 400) });
  fs.symlinkSync("src", project.path("alias"));
  succeed(project, ["keep", project.path("alias/a.ts:2"), "src\\b.ts:2", "c\\d.ts:2", "--not-a-cap", "a field width"]);
  expect(findingsOf(project)).toEqual([]);
});

test("a target in a file that was not read is told why", () => {
  const project = boundedProject({ "a.ts": cut("f", 200), "test/b.ts": cut("f", 200), "c.ts": "\nconst a = ;" });
  expect(refuse(project, ["keep", "test/b.ts:2", "--door", "a column"])).toBe(
    "caplint: test/b.ts is skipped (test), so its caps need no reason and have no ID.\n",
  );
  expect(refuse(project, ["why", "c.ts#f:text.slice"])).toBe(
    "caplint: c.ts:2 could not be scanned, so its caps are unknown: Unexpected token\n",
  );
});

test.each(["check", "census"])("%s takes no ref for a git option", (command) => {
  const project = boundedProject({ "a.ts": cut("f", 200) });
  project.commit();
  expect(refuse(project, [command, "--since=--output=written"])).toContain("names no commit");
  expect(project.git("status", "--porcelain")).toBe("");
});

test("a command that comes after a flag is not taken for a path, and a ref may be named like one", () => {
  const project = boundedProject({});
  project.commit();
  project.git("branch", "fix");
  expect(refuse(project, ["--format", "json", "census"])).toContain("The command comes first");
  succeed(project, ["--since", "fix"]);
});

describe("nothing is written", () => {
  const KEEP = ["--door", "a column"];

  test("through a link or a path that leads outside the project", () => {
    const files = { "KEPT.yaml": "version: 1\n", "b.ts": cut("g", 300) };
    const outside = boundedProject(files);
    const project = boundedProject({ "a.ts": cut("f", 200) });
    project.commit();
    fs.symlinkSync(outside.root, project.path("link"));
    for (const target of ["link/b.ts:2", outside.path("b.ts:2")]) {
      expect(refuse(project, ["keep", target, ...KEEP])).toContain("leads outside the project");
    }

    fs.symlinkSync(outside.path("KEPT.yaml"), project.path("KEPT.yaml"));
    expect(refuse(project, ["keep", "a.ts:2", ...KEEP])).toContain("leads outside the project");
    project.remove("KEPT.yaml");
    fs.symlinkSync(outside.path("new.yaml"), project.path("KEPT.yaml"));
    refuse(project, ["init"]);
    expect(Object.fromEntries(fs.readdirSync(outside.root).map((file) => [file, outside.read(file)]))).toEqual(files);
  });

  test.each([
    ["KEPT.yaml", "a registry"],
    ["link.txt", "a registry"],
    ["a.ts", "a source file"],
    ["./calls.jsonl", "the ledger"],
  ])("by a census over %s", (out, kind) => {
    const project = boundedProject({ "KEPT.yaml": "version: 1\n", "a.ts": cut("f", 200), "calls.jsonl": "\n" });
    fs.symlinkSync("KEPT.yaml", project.path("link.txt"));
    const before = project.read(out);
    expect(refuse(project, ["census", "--ledger", "calls.jsonl", "--out", out])).toContain(`--out names ${kind}`);
    expect(project.read(out)).toBe(before);
  });
});
