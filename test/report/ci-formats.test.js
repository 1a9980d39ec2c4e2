import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { RULE_NAMES } from "../../src/registry/model.js";
import { formatGithub } from "../../src/report/github.js";
import { formatGitlab } from "../../src/report/gitlab.js";
import { formatSarif } from "../../src/report/sarif.js";
import { createProject } from "../project.js";

const SURVEY = { root: "/repo", cwd: "/repo/src" };
const FINDING = {
  rule: "unnamed-cap",
  severity: "error",
  id: "src/a.ts#MAX",
  file: "/repo/src/a.ts",
  line: 3,
  column: 5,
  endLine: 3,
  endColumn: 8,
  message: "Wrong.\nDo this.",
};
const HASH = expect.stringMatching(/^[\da-f]{64}$/);

describe("SARIF", () => {
  const runOf = (findings) => JSON.parse(formatSarif(findings, SURVEY, "1.2.3")).runs[0];

  test("a real run is valid against the 2.1.0 schema", () => {
    const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    const project = createProject({
      "KEPT.yaml": "unreviewed: { gone.ts: { MAX: 1 } }",
      "src/[id] #한글.ts": "export const MAX_NOTE = 200;",
      "src/broken.ts": "let = =",
    });
    const log = JSON.parse(project.caplint(["check", "--format", "sarif"]).stdout);
    expect([validate(log), validate.errors]).toEqual([true, null]);
    expect(log.runs[0].results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri)).toEqual([
      "KEPT.yaml",
      "src/%5Bid%5D%20%23%ED%95%9C%EA%B8%80.ts",
      "src/broken.ts",
    ]);
  });

  test("describes every rule", () => {
    const described = runOf([]).tool.driver.rules.filter(
      (rule) => rule.shortDescription.text && rule.fullDescription.text && rule.help.text,
    );
    expect(described.map(({ id }) => id)).toEqual(RULE_NAMES);
  });

  test("gives a result its rule, its place in the repository and its text as text", () => {
    expect(runOf([{ ...FINDING, rule: "stale-entry", severity: "warn", message: "{0} [a](b) [id]" }]).results).toEqual([
      {
        ruleId: "stale-entry",
        ruleIndex: 1,
        level: "warning",
        message: { text: "{{0}} \\[a\\](b) [id]" },
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: "src/a.ts", uriBaseId: "%SRCROOT%" },
              region: { startLine: 3, startColumn: 5, endLine: 3, endColumn: 8 },
            },
          },
        ],
        partialFingerprints: { "caplint/v1": HASH },
      },
    ]);
  });
});

describe("GitLab", () => {
  const issuesOf = (findings, survey = SURVEY) => JSON.parse(formatGitlab(findings, survey));

  test("gives the fields of a Code Quality issue", () => {
    const location = { path: "src/a.ts", lines: { begin: 3, end: 3 } };
    expect(issuesOf([FINDING])).toEqual([
      { description: "Wrong.\nDo this.", check_name: "unnamed-cap", fingerprint: HASH, severity: "major", location },
    ]);
  });

  test("fingerprints are unique, and survive a shift of lines and another checkout", () => {
    const findings = [FINDING, FINDING, { ...FINDING, id: null }, { ...FINDING, rule: "over-door" }];
    const before = issuesOf(findings).map(({ fingerprint }) => fingerprint);
    const moved = findings.map((finding) => ({ ...finding, file: "/other/src/a.ts", line: 40, endLine: 40 }));
    expect(new Set(before).size).toBe(4);
    expect(issuesOf(moved, { root: "/other" }).map(({ fingerprint }) => fingerprint)).toEqual(before);
  });
});

describe("GitHub", () => {
  test("annotates, escapes, and then lists every finding", () => {
    const odd = { ...FINDING, severity: "warn", file: "/repo/a,b:c%.ts", endLine: 4, message: "100%\r\nok: a, b" };
    expect(formatGithub([FINDING, odd], SURVEY).split("\n")).toEqual([
      "::error file=src/a.ts,line=3,endLine=3,col=5,endColumn=8,title=caplint unnamed-cap::Wrong.%0ADo this.",
      "::warning file=a%2Cb%3Ac%25.ts,line=3,endLine=4,title=caplint unnamed-cap::100%25%0D%0Aok: a, b",
      "src/a.ts:3:5  error  unnamed-cap  Wrong.",
      "Do this.",
      "a,b:c%.ts:3:5  warning  unnamed-cap  100%",
      "ok: a, b",
      "caplint: 1 error, 1 warning",
      "",
    ]);
  });

  test("users' text in the list is never a command", () => {
    const output = formatGithub([{ ...FINDING, file: "/repo/::debug::a.ts", message: "a ##[group]b \x1b[2J" }], SURVEY);
    expect(output.split("\n")[1]).toBe("./::debug::a.ts:3:5  error  unnamed-cap  a ## [group]b \\x1b[2J");
  });
});
