import { describe, expect, test } from "vitest";
import { createProject } from "../project.js";
import { cut, findingsOf, reportOf } from "./gate.js";

const DOOR = "door: The API takes no more";
const QUIET = `${DOOR}, silent: The rest is never needed`;
const caps = (...rows) => `caps:\n  a.ts:\n${rows.map((row) => `    ${row}\n`).join("")}`;
const debt = (...rows) => caps(...rows).replace("caps", "unreviewed");
const TWO_CUTS =
  "export function f(text: string, short: boolean) {\n  if (short) return text.slice(0, 20);\n  return text.slice(0, 200);\n}\n";
const MARKED = 'export const f = (text: string) => (text.length > 200 ? text.slice(0, 200) + "…" : text);\n';
const ASK = `export async function ask(client) {
  const reply = await client.chat.completions.create({ model: "m", messages: [], max_tokens: 500 });
  return reply.choices[0].message.content;
}
`;

test.each([
  ["no registry", cut("f", 200), null, ["a.ts:2 unnamed-cap a.ts#f:text.slice"]],
  ["debt", cut("f", 200), debt("f:text.slice: 200"), []],
  ["a reason and an excuse", cut("f", 200), caps(`f:text.slice: { value: 200, ${QUIET} }`), []],
  ["not a cap", cut("f", 200), caps("f:text.slice: { value: 200, not-a-cap: A field of fixed width }"), []],
  [
    "a silent cut",
    cut("f", 200),
    caps(`f:text.slice: { value: 200, ${DOOR} }`),
    ["a.ts:2 silent-cut a.ts#f:text.slice"],
  ],
  ["a marked cut", MARKED, caps(`f:text.slice: { value: 200, ${DOOR} }`), ["a.ts:1 uncounted-cut a.ts#f:text.slice"]],
  [
    "an unread stop reason",
    ASK,
    caps(`ask:max_tokens: { value: 500, ${DOOR} }`),
    ["a.ts:2 unchecked-stop a.ts#ask:max_tokens"],
  ],
  ["an unread stop reason in debt", ASK, debt("ask:max_tokens: 500"), []],
  [
    "a changed value",
    cut("f", 300),
    caps(`f:text.slice: { value: 200, ${QUIET} }`),
    ["a.ts:2 changed-value a.ts#f:text.slice"],
  ],
  ["a changed value in debt", cut("f", 300), debt("f:text.slice: 200"), ["a.ts:2 changed-value a.ts#f:text.slice"]],
  ["a list in any order", TWO_CUTS, debt("f:text.slice: [200, 20]"), []],
  ["one more cap under a key", TWO_CUTS, debt("f:text.slice: 20"), ["a.ts:3 changed-value a.ts#f:text.slice"]],
  [
    "one cap fewer under a key",
    cut("f", 200),
    debt("f:text.slice: [200, 200]"),
    ["a.ts:2 changed-value a.ts#f:text.slice"],
  ],
  ["a deleted cap", "", debt("f:text.slice: 200"), ["KEPT.yaml:3 stale-entry a.ts#f:text.slice"]],
  ["a deleted file", null, debt("f:text.slice: 200"), ["KEPT.yaml:3 stale-entry a.ts#f:text.slice"]],
  [
    "debt that has a reason too",
    cut("f", 200),
    caps(`f:text.slice: { value: 200, ${QUIET} }`) + debt("f:text.slice: 200"),
    ["KEPT.yaml:6 stale-entry a.ts#f:text.slice"],
  ],
  ["a file that does not parse", "function (", debt("f:text.slice: 200"), ["a.ts:1 unscanned-file"]],
  ["a file out of scope", "", `scan: { exclude: [a.ts] }\n${debt("f:text.slice: 200")}`, []],
  [
    "an ignored unit",
    "export const WAIT_MAX_MS = 500;\n",
    `scan: { ignore-units: [time] }\n${debt("WAIT_MAX_MS: 500")}`,
    [],
  ],
  ["a wildcard", "export const LIMITS = { maxRetries: 3, maxTries: 5 };\n", caps(`LIMITS.*: { ${DOOR} }`), []],
  ["a wildcard that matches nothing", "", caps(`LIMITS.*: { ${DOOR} }`), ["KEPT.yaml:3 stale-entry a.ts#LIMITS.*"]],
  [
    "a placeholder",
    cut("f", 200),
    caps("f:text.slice: { value: 200, door: TODO }"),
    ["KEPT.yaml:3 invalid-entry a.ts#f:text.slice"],
  ],
  ["a see that exists", cut("f", 200), caps(`f:text.slice: { value: 200, ${QUIET}, see: a.ts#top }`), []],
  [
    "a see that does not",
    cut("f", 200),
    caps(`f:text.slice: { value: 200, ${QUIET}, see: b.md }`),
    ["KEPT.yaml:3 invalid-entry a.ts#f:text.slice"],
  ],
  ["a rule turned off", cut("f", 200), "rules: { unnamed-cap: off }", []],
])("%s", (_, source, registry, findings) => {
  const files = Object.entries({ "a.ts": source, "KEPT.yaml": registry }).filter(([, text]) => text !== null);
  expect(findingsOf(createProject(Object.fromEntries(files)))).toEqual(findings);
});

describe("doors and comments", () => {
  const DOORS = "doors:\n  post: { about: The service rejects a longer post, limit: 200 }\n";
  test.each([
    ["at the limit", "// @kept door: post\nexport const MAX_POST = 200;\n", []],
    ["over the limit", "export const MAX_POST = 201; // @kept door: post\n", ["a.ts:1 over-door a.ts#MAX_POST"]],
    ["a door that nothing names", "", ["KEPT.yaml:2 stale-entry"]],
    ["a door that a broken file may name", "function (", ["a.ts:1 unscanned-file"]],
    [
      "one line alone",
      "// @kept door: post\nexport const MAX_A = 1e2;\nexport const MAX_B = 50;\n",
      ["a.ts:3 unnamed-cap a.ts#MAX_B"],
    ],
    ["a comment with no cap", "// @kept door: post\nexport const name = 'x';\n", ["a.ts:1 stale-entry"]],
    [
      "a comment to fill in",
      "// @kept door: TODO\nexport const MAX_POST = 200;\n",
      ["KEPT.yaml:2 stale-entry", "a.ts:1 invalid-entry"],
    ],
    [
      "an excuse at the number",
      `// @kept door: post\n// @kept silent: Nobody reads on\nconst MAX = 200;\n${cut("f", "MAX")}`,
      [],
    ],
    [
      "an excuse at one use",
      `const MAX = 200; // @kept door: post\n${cut("f", "MAX").replace(";", "; // @kept silent: Nobody reads on")}${cut("g", "MAX")}`,
      ["a.ts:6 silent-cut a.ts#MAX"],
    ],
  ])("%s", (_, source, findings) => {
    expect(findingsOf(createProject({ "a.ts": source, "KEPT.yaml": DOORS }))).toEqual(findings);
  });
});

test("a forbidden kind is reported once a place, whatever its value or its entry", () => {
  const call = (name, value) => `export const ${name} = (client, n) => client.create({ max_tokens: ${value} });\n`;
  const project = createProject({
    "play/a.ts": `const MAX = 9;\n${call("literal", 500)}${call("named", "MAX")}${call("dynamic", "n")}`,
    "b.ts": call("elsewhere", "n"),
    "KEPT.yaml":
      "forbid: [{ kind: tokens, in: [play] }]\nunreviewed:\n  play/a.ts: { MAX: 9, 'literal:max_tokens': 500 }\n",
  });
  expect(findingsOf(project)).toEqual([
    "play/a.ts:2 forbidden-cap play/a.ts#literal:max_tokens",
    "play/a.ts:3 forbidden-cap play/a.ts#named:max_tokens",
    "play/a.ts:4 forbidden-cap play/a.ts#dynamic:max_tokens",
  ]);
});

test("a named cap is forbidden where it is used, whatever its name", () => {
  const project = createProject({
    "sizes.ts": `export const PREVIEW = 80;\n${cut("allowed", "PREVIEW")}`,
    "play/a.ts": [
      'import { PREVIEW } from "../sizes";',
      "const MAX_CHARS = 50;",
      "const shorten = (text, n) => text.slice(0, n);",
      "export const plain = (text) => text.slice(0, PREVIEW);",
      "export const claimed = (text) => text.slice(0, MAX_CHARS);",
      "export const helped = (text) => shorten(text, PREVIEW);",
      "export const schema = (z) => z.string().max(PREVIEW);",
      'export function guard(text) { if (text.length > PREVIEW) throw new Error("too long"); }',
    ].join("\n"),
    "KEPT.yaml": "rules: { unnamed-cap: off }\nforbid: [{ kind: slice, in: [play] }, { kind: schema }]\n",
  });
  for (const args of [[], ["play/a.ts"]]) {
    expect(findingsOf(project, args)).toEqual([
      "play/a.ts:4 forbidden-cap sizes.ts#PREVIEW",
      "play/a.ts:5 forbidden-cap play/a.ts#claimed:text.slice",
      "play/a.ts:6 forbidden-cap sizes.ts#PREVIEW",
      "play/a.ts:7 forbidden-cap play/a.ts#schema:max",
    ]);
  }
});

test("the nearest registry governs a file, and sets its severities", () => {
  const project = createProject({
    "KEPT.yaml": "unreviewed:\n  pkg/a.ts:\n    f:text.slice: 200\n",
    "pkg/KEPT.yml": "rules: { unnamed-cap: warn }\n",
    "pkg/a.ts": cut("f", 200),
  });
  expect(
    reportOf(project).map(({ rule, severity, message }) => [
      rule,
      severity,
      message.includes("moved: run caplint sync"),
    ]),
  ).toEqual([
    ["stale-entry", "error", true],
    ["unnamed-cap", "warn", true],
  ]);
});

describe("a partial run", () => {
  const files = {
    "sizes.ts":
      "export const PREVIEW = 80;\n// @kept door: The column holds no more\n// @kept silent: The rest is padding\nexport const TITLE = 40;\n",
    "use.ts": `import { PREVIEW, TITLE } from "./sizes.js";\n${cut("f", "PREVIEW")}${cut("g", "TITLE")}`,
    "other.ts": cut("h", 30),
    "KEPT.yaml": "unreviewed:\n  other.ts:\n    h:text.slice: 30\n  sizes.ts:\n    PREVIEW: 80\n",
  };

  test.each([[[]], ...Object.keys(files).map((file) => [[file]])])(
    "of %j reports nothing that the full run does not",
    (paths) => {
      expect(findingsOf(createProject(files), paths)).toEqual([]);
    },
  );

  test("leaves it to the full run to call an exported number stale", () => {
    const project = createProject({ ...files, "use.ts": "" });
    expect(findingsOf(project, ["sizes.ts"])).toEqual([]);
    expect(findingsOf(project)).toEqual([
      "KEPT.yaml:5 stale-entry sizes.ts#PREVIEW",
      "sizes.ts:2 stale-entry",
      "sizes.ts:3 stale-entry",
    ]);
  });

  test("judges the comment of a cap that its files use", () => {
    const project = createProject({
      ...files,
      "sizes.ts": files["sizes.ts"].replace("The column holds no more", "TODO"),
    });
    expect(findingsOf(project, ["use.ts"])).toEqual(["sizes.ts:2 invalid-entry"]);
  });

  test("judges the caps that its files use, and entries whose file is gone", () => {
    const project = createProject({ ...files, "sizes.ts": files["sizes.ts"].replace("80", "90") });
    project.remove("other.ts");
    expect(findingsOf(project, ["use.ts"])).toEqual([
      "KEPT.yaml:3 stale-entry other.ts#h:text.slice",
      "sizes.ts:1 changed-value sizes.ts#PREVIEW",
    ]);
  });
});

describe("--since", () => {
  function adopted(source = cut("f", 200)) {
    const project = createProject({ "a.ts": source });
    project.commit();
    project.caplint(["init"]);
    project.commit();
    return project;
  }
  function initAgain(project, files) {
    project.write(files);
    project.remove("KEPT.yaml");
    project.caplint(["init"]);
    return findingsOf(project, ["--since", "HEAD"]).map((finding) => finding.replace(/^\S+ /, ""));
  }

  test("adoption passes", () => {
    expect(findingsOf(adopted(), ["--since", "HEAD~1"])).toEqual([]);
  });

  test.each([
    ["a move", { "a.ts": "", "b.ts": cut("g", 200) }, []],
    ["a literal that became a constant", { "a.ts": `const MAX = 200;\n${cut("f", "MAX")}` }, []],
    ["a changed number", { "a.ts": cut("f", 300) }, []],
    ["a new cap", { "b.ts": cut("f", 200) }, ["new-unreviewed b.ts#f:text.slice"]],
    ["a new cap under an old key", { "a.ts": TWO_CUTS }, ["new-unreviewed a.ts#f:text.slice"]],
    ["one cap for another", { "a.ts": "export const MAX_RETRIES = 3;\n" }, ["new-unreviewed a.ts#MAX_RETRIES"]],
  ])("running init again after %s", (_, files, findings) => {
    expect(initAgain(adopted(), files)).toEqual(findings);
  });

  test("a cap that was given a reason does not make room for a new one", () => {
    const project = adopted();
    project.write({
      "a.ts": cut("f", 200) + cut("g", 200),
      "KEPT.yaml": caps(`f:text.slice: { value: 200, ${QUIET} }`) + debt("g:text.slice: 200"),
    });
    expect(findingsOf(project, ["--since", "HEAD"])).toEqual(["KEPT.yaml:6 new-unreviewed a.ts#g:text.slice"]);
  });

  test("a new registry below the old one is not adoption", () => {
    const project = adopted();
    project.write({ "pkg/a.ts": cut("g", 50), "pkg/KEPT.yaml": debt("g:text.slice: 50") });
    expect(findingsOf(project, ["--since", "HEAD"])).toEqual(["pkg/KEPT.yaml:3 new-unreviewed pkg/a.ts#g:text.slice"]);
  });
});

test.each([
  ["", { "a.ts": "export {};\n" }],
  [": its file is gone", {}],
  [": a @kept comment gives its reason now", { "a.ts": `export const MAX_TRIES = 3; // @kept ${DOOR}\n` }],
])("a stale entry is told its cause, if one is known%s", (cause, files) => {
  const [{ message }] = reportOf(createProject({ ...files, "KEPT.yaml": debt("MAX_TRIES: 3") }));
  expect(message.split("\n")[0]).toBe(`a.ts#MAX_TRIES (3) matches no cap${cause}.`);
});
