import { describe, expect, test } from "vitest";
import { runGate } from "../../src/check/run.js";
import { addedBy } from "../../src/cli/hook/added.js";
import { parseEvent } from "../../src/cli/hook/event.js";
import { parseRegistry } from "../../src/registry/parse.js";
import { checkReport } from "../../src/report/check-json.js";
import { createEslint } from "../eslint/lint.js";
import { AGENTS } from "../hook/agents.js";
import { createProject } from "../project.js";
import { cut, refuse, succeed } from "./gate.js";

const ASK = `import OpenAI from "openai";
import { head } from "./tools/head";
export const ask = (page: string) => new OpenAI().responses.create({ input: head(page) });
`;

/** One cap each for a model, a store, a log and nobody known, and one that bounds no content. */
const CODE = {
  "ask.ts": ASK,
  "tools/head.ts": cut("head", 200),
  "save.ts": `import fs from "node:fs";\nexport const save = (note: string) => fs.writeFileSync("n", note.slice(0, 300) + "...");\n`,
  "log.ts": `import pino from "pino";\nexport const log = (line: string) => pino().info(line.slice(0, 400));\n`,
  "lost.ts": cut("lost", 500),
  "retry.ts": "export const MAX_RETRIES = 3;\n",
};
const gate = (...rows) => `gate:\n${rows.map((row) => `  - ${row}\n`).join("")}`;
const MODELS = gate("{ axis: [prompt, store] }");
const debt = (rows) =>
  `unreviewed:\n${Object.entries(rows)
    .map(([file, row]) => `  ${file}: { ${row} }\n`)
    .join("")}`;
const INSIDE = { "save.ts": "save:note.slice: 300", "tools/head.ts": "head:text.slice: 200" };

async function run(project, options = {}) {
  const { findings, survey } = await runGate({ cwd: project.root, cache: false, ...options });
  return checkReport(findings, survey);
}
const found = async (project, options) =>
  (await run(project, options)).findings.map(({ file, rule }) => `${file} ${rule}`);

describe("which caps need an entry", () => {
  test.each([
    [["{ axis: [prompt, store] }"], ["save.ts", "tools/head.ts"]],
    [["{ axis: unknown }"], ["lost.ts"]],
    [["{ overflow: marked }"], ["save.ts"]],
    [["{ kind: constant }"], ["retry.ts"]],
    [["{ unit: [attempts, time] }"], ["retry.ts"]],
    [["{ in: [tools] }"], ["tools/head.ts"]],
    [["{ overflow: silent, in: ['l*.ts'] }"], ["log.ts", "lost.ts"]],
    [
      ["{ axis: record }", "{ kind: constant }"],
      ["log.ts", "retry.ts"],
    ],
  ])("%j", async (rows, files) => {
    const project = createProject({ ...CODE, "KEPT.yaml": gate(...rows) });
    expect(await found(project)).toEqual(files.map((file) => `${file} unnamed-cap`));
  });

  test("a finding names the receiver, and the report counts what is left out", async () => {
    const project = createProject({ ...CODE, "KEPT.yaml": MODELS });
    const { findings, outsideGate } = await run(project);
    expect(findings[1].message).toMatch(/It reaches a model at ask.ts:3 \(openai .*\)/);
    expect(outsideGate).toEqual({ caps: 3, unknown: 1 });
  });

  test("routes are followed only for a gate by axis", async () => {
    const project = createProject({ ...CODE, "KEPT.yaml": gate("{ overflow: silent }") });
    const { survey } = await runGate({ cwd: project.root, cache: false });
    expect([...survey.caps, ...(survey.settled?.values() ?? [])].flatMap(({ receivers }) => receivers)).toEqual([]);
  });

  test("a nested registry has its own gate, and routes that leave its folder count", async () => {
    const project = createProject({ ...CODE, "KEPT.yaml": gate("{ kind: constant }"), "tools/KEPT.yaml": MODELS });
    expect(await found(project)).toEqual(["retry.ts unnamed-cap", "tools/head.ts unnamed-cap"]);
    expect(await found(project, { cwd: project.path("tools") })).toEqual(["head.ts unnamed-cap"]);
  });

  test("a reason is checked outside the gate too, and `forbid` holds there", async () => {
    const entry = "caps:\n  log.ts:\n    log:line.slice: { value: 450, door: The collector drops longer lines }\n";
    const project = createProject({
      ...CODE,
      "KEPT.yaml": `${MODELS}forbid: { kind: constant }\n${entry}${debt(INSIDE)}`,
    });
    expect(await found(project)).toEqual(["log.ts silent-cut", "log.ts changed-value", "retry.ts forbidden-cap"]);
  });

  test.each([
    ["first", (inside, outside) => outside + inside],
    ["last", (inside, outside) => inside + outside],
  ])("an equal cap outside the gate takes no place in an entry, if it comes %s", async (_, order) => {
    const body = order('fs.writeFileSync("n", note.slice(0, 300));\n', "pino().info(note.slice(0, 300));\n");
    const code = `import fs from "node:fs";\nimport pino from "pino";\nexport function save(note: string) {\n${body}}\n`;
    const registry = MODELS + debt({ "save.ts": "save:note.slice: 300" });
    const project = createProject({ "save.ts": code, "KEPT.yaml": registry });
    expect(await found(project)).toEqual([]);
    expect(succeed(project, ["sync"])).toBe("Nothing to sync.\n");
  });
});

describe("no two runs disagree", () => {
  test("a file, the index and ESLint say what the full run says", async () => {
    const project = createProject({ ...CODE, "KEPT.yaml": MODELS });
    project.git("init");
    project.git("add", "--all");
    const { findings } = await run(project);
    expect((await run(project, { staged: true })).findings).toEqual(findings);
    const eslint = createEslint(project.root);
    for (const file of Object.keys(CODE).filter((name) => name !== "ask.ts")) {
      const expected = findings.filter((finding) => finding.file === file).map(({ message }) => message);
      expect((await run(project, { paths: [file] })).findings.map(({ message }) => message)).toEqual(expected);
      const [{ messages }] = await eslint.lintFiles(file);
      expect(messages.map(({ message }) => message)).toEqual(expected);
    }
  });

  test.each([
    ["config.yaml", "digest.teaser", "digest:\n  teaser: 100\n", "", "config.digest.teaser"],
    ["sizes.ts", "WIDE", "export const WIDE = 100;\n", 'import { WIDE } from "./sizes";\n', "WIDE"],
  ])("%s alone shows a changed number that only another file makes a cap", async (file, key, text, head, limit) => {
    const entry = `caps: { ${file}: { ${key}: { value: 300, failure: Pages overflowed, silent: A teaser } } }\n`;
    const project = createProject({
      [file]: text.replace("100", "300"),
      "a.ts": head + cut("f", limit),
      "KEPT.yaml": entry,
    });
    project.commit();
    expect(await found(project, { paths: [file] })).toEqual([]);
    const event = AGENTS["Claude Code"](project, file, text);
    project.git("add", "--all");
    const { findings } = await run(project);
    expect(findings).toMatchObject([{ rule: "changed-value", file }]);
    expect((await run(project, { staged: true })).findings).toEqual(findings);
    expect((await run(project, { paths: [file], since: "HEAD" })).findings).toEqual(findings);
    expect((await addedBy(parseEvent(JSON.stringify(event)))).drafts).toMatchObject([{ rule: "changed-value" }]);
  });

  test("check, census and keep count alike after the gate is narrowed", () => {
    const entry = "caps: { log.ts: { log:line.slice: { value: 400, door: A line, silent: A log } } }\n";
    const project = createProject({ ...CODE, "KEPT.yaml": MODELS + entry + debt(INSIDE) });
    project.commit();
    project.write({ "KEPT.yaml": gate("{ axis: prompt }") + entry + debt(INSIDE) });
    expect(succeed(project, [])).toContain("1 kept, 1 unreviewed, 3 outside the gate.");
    expect(succeed(project, ["census"])).toContain("Status of all caps: 1 door, 1 unreviewed, 3 outside the gate.");
    expect(succeed(project, ["census", "--since", "HEAD", "--format", "markdown"])).toContain(
      "The gate changed: debt was 2 caps under the old one, and is 1 under the new (",
    );
    const keep = (...more) =>
      succeed(project, ["keep", "--status", "unnamed,unreviewed", "--door", "A window", "--dry-run", ...more]);
    expect(keep()).toContain("3 more lie outside the gate: add --gate outside.\nWould record 1 cap in");
    expect(keep("--gate", "outside")).toContain("Would record 3 caps in");
  });

  test("ESLint follows an unsaved buffer, and a change to another file", async () => {
    const project = createProject({ ...CODE, "KEPT.yaml": MODELS });
    const eslint = createEslint(project.root);
    const count = async (text) =>
      (await eslint.lintText(text, { filePath: project.path("tools/head.ts") }))[0].errorCount;
    expect([await count(cut("head", 200)), await count(cut("head", 250)), await count(cut("other", 200))]).toEqual([
      1, 1, 0,
    ]);
    project.write({ "ask.ts": ASK.replace("head(page)", "page") });
    expect(await count(cut("head", 200))).toBe(0);
  });

  test("one file does not report a cap that another file's use puts outside the gate", async () => {
    const project = createProject({
      "KEPT.yaml": gate("{ overflow: marked }"),
      "a.ts": 'export const NOTE_MAX = 200;\nexport const mark = (note: string) => note.slice(0, NOTE_MAX) + "...";\n',
    });
    project.write({ "b.ts": "export {};\n" });
    expect(await found(project, { paths: ["a.ts"] })).toEqual(["a.ts unnamed-cap"]);
    project.write({ "b.ts": `import { NOTE_MAX } from "./a";\n${cut("bare", "NOTE_MAX")}` });
    expect([await found(project), await found(project, { paths: ["a.ts"] })]).toEqual([[], []]);
  });
});

describe("a change", () => {
  const SHARED = "export const LINE_MAX = 400;\n";
  const BEFORE = { ...CODE, "KEPT.yaml": MODELS + debt({ ...INSIDE, "log.ts": "log:line.slice: 400" }) };
  async function since(before, change) {
    const project = createProject(before);
    project.commit();
    project.write(change);
    return found(project, { since: "HEAD" });
  }

  test.each([
    ["adds a cap outside", { "more.ts": cut("more", 90) }, []],
    ["changes the number of debt outside", { "log.ts": CODE["log.ts"].replace("400", "450") }, []],
    ["changes the number of debt inside", { "tools/head.ts": cut("head", 250) }, ["tools/head.ts changed-value"]],
    [
      "sends an old cap's cut to a model",
      { "ask.ts": `import { lost } from "./lost";\n${ASK.replace("head(page)", "head(page) + lost(page)")}` },
      ["lost.ts unnamed-cap"],
    ],
  ])("%s", async (_, change, findings) => {
    expect(await since(BEFORE, change)).toEqual(findings);
  });

  test.each([
    ["pino().info(", []],
    ['fs.writeFileSync("n", ', ["b.ts new-cut"]],
  ])("makes a new cut with old debt, for %s)", async (call, findings) => {
    const use = (name, to) =>
      `import fs from "node:fs";\nimport pino from "pino";\nimport { LINE_MAX } from "./max";\nexport const ${name} = (${name}Text: string) => ${to}${name}Text.slice(0, LINE_MAX));\n`;
    const before = {
      "max.ts": SHARED,
      "a.ts": use("a", "pino().info("),
      "KEPT.yaml": MODELS + debt({ "max.ts": "LINE_MAX: 400" }),
    };
    expect(await since(before, { "b.ts": use("b", call) })).toEqual(findings);
  });

  test.each([
    ["warn", MODELS, { "tools/head.ts": "export const head = (text: string) => text;\n" }],
    ["error", MODELS, { "tools/head.ts": 'export { head } from "./new";\n', "tools/new.ts": cut("head", 200) }],
    ["error", "", { "tools/head.ts": "export const head = (text: string) => text;\n" }],
  ])("leaves a row of debt stale, at the level %s, under %j with %j", async (severity, setting, change) => {
    const project = createProject({
      "ask.ts": ASK,
      "KEPT.yaml": setting + debt({ "tools/head.ts": "head:text.slice: 200" }),
      ...change,
    });
    expect((await run(project)).findings.filter(({ rule }) => rule === "stale-entry")).toMatchObject([{ severity }]);
  });

  const CLEAN = {
    "src/tools/a.ts": "export const bus = { publish() {} };\nbus.publish();\n",
    "src/b.ts": "export {};\n",
  };
  const declared = (axis) => `receivers: { call: bus.publish, axis: ${axis} }\n`;
  test.each([
    [true, "version: 1\n", MODELS],
    [true, MODELS, gate("{ axis: prompt }")],
    [true, MODELS, gate("{ axis: [prompt, store], overflow: silent }")],
    [true, gate("{ axis: [prompt, unknown] }"), gate("{ axis: prompt }")],
    [true, gate("{ in: src }"), gate("{ in: src/tools }")],
    [true, gate("{ kind: slice }"), gate("{ kind: slice, in: src }")],
    [true, gate("{ kind: slice }"), gate("{ kind: slice, axis: [prompt, store, output, record, unknown] }")],
    [true, MODELS + declared("prompt"), MODELS],
    [true, MODELS + declared("prompt"), MODELS + declared("record")],
    [true, MODELS, MODELS + declared("record")],
    [false, MODELS, "version: 1\n"],
    [false, MODELS, gate("{ axis: store }", "{ axis: [prompt, unknown] }")],
    [false, gate("{ in: src/tools, kind: slice }"), gate("{ in: 'src/**' }")],
    [false, MODELS, MODELS + declared("store")],
    [false, declared("prompt"), "version: 1\n"],
  ])("is looser (%s) from %j to %j", async (isLooser, before, after) => {
    expect(await since({ ...CLEAN, "KEPT.yaml": before }, { "KEPT.yaml": after })).toEqual(
      isLooser ? ["KEPT.yaml loosened-gate"] : [],
    );
  });

  test("narrows by a new nested registry, and passes with a reason", async () => {
    const before = { ...CLEAN, "KEPT.yaml": "version: 1\n" };
    expect(await since(before, { "src/KEPT.yaml": MODELS })).toEqual(["src/KEPT.yaml loosened-gate"]);
    const project = createProject(before);
    project.commit();
    project.write({ "KEPT.yaml": `# loosened gate: Only these have hurt us\n${MODELS}` });
    expect((await run(project, { since: "HEAD" })).findings).toMatchObject([{ severity: "warn", line: 2 }]);
  });
});

describe("init and sync", () => {
  test("init shows each gate, and writes the one asked for", () => {
    const project = createProject(CODE);
    const shown = succeed(project, ["init", "--dry-run"]);
    expect(shown).toMatch(
      /^\* all +5 caps.*\n {2}models +2 caps.*leaves out 1 whose receiver is unknown\n {2}model-text +2 caps.*\n {2}silent +3 caps/m,
    );
    expect(shown).toMatch(/Riskiest first:\n {2}tools\/head.ts:2 {2}head:text.slice \(200\)\n {4}\S/);
    expect(refuse(project, ["init", "--gate", "model"])).toContain("Did you mean `models`?");
    expect(succeed(project, ["init", "--gate", "models"])).toContain("Wrote KEPT.yaml with 2 unreviewed caps.");
    expect(project.read("KEPT.yaml")).toContain(
      gate("{ axis: [prompt, store], overflow: [silent, marked, counted, unknown] }"),
    );
    expect(succeed(project, [])).toMatch(
      /2 unreviewed, 3 outside the gate.\n1 cap is outside only because no receiver was found/,
    );
  });

  test("sync takes debt outside the gate off the list, and adopts only what is inside", async () => {
    const project = createProject({ ...CODE, "KEPT.yaml": MODELS + debt({ "log.ts": "log:line.slice: 400" }) });
    project.commit();
    expect(succeed(project, ["sync", "--adopt"])).toContain("Pruned 1 cap outside the gate");
    const { entries } = parseRegistry(project.read("KEPT.yaml"), project.path("KEPT.yaml"));
    expect(entries.map(({ key }) => key)).toEqual(["save:note.slice", "head:text.slice"]);
    expect(await found(project, { since: "HEAD" })).toEqual([]);
  });

  test("debt that moves within its file only warns, and brings in neither a copy nor a new cut", async () => {
    const named = (name) => `const ${name} = 200;\nexport const f = (text: string) => text.slice(0, ${name});\n`;
    const rows = "unreviewed:\n  a.ts:\n    MAX_OLD: 200\n    g:body.slice: 90\n";
    const literal = (name, more = "") => `export const ${name} = (body: string) => [body.slice(0, 90)${more}];\n`;
    const project = createProject({
      "a.ts": named("MAX_OLD") + literal("g"),
      "KEPT.yaml": gate("{ overflow: silent }") + rows,
    });
    project.commit();
    async function errorsWith(text) {
      project.write({ "a.ts": text });
      const { findings } = await runGate({ cwd: project.root, since: "HEAD" });
      return findings.flatMap(({ rule, severity }) => (severity === "error" ? rule : []));
    }
    expect(await errorsWith(named("MAX_NEW") + literal("h"))).toEqual([]);
    expect(await errorsWith(named("MAX_OLD") + literal("h", ", body.slice(0, 90)"))).toEqual([
      "stale-entry",
      "unnamed-cap",
      "unnamed-cap",
    ]);
    const borrowed = "export const k = (note: string) => note.slice(0, MAX_NEW);\n";
    expect(await errorsWith(named("MAX_NEW") + literal("g") + borrowed)).toEqual(["new-cut"]);
  });

  test("debt whose file is renamed only warns, in a full run and on the new file alone", async () => {
    const rows = debt({ "old.ts": "lost:text.slice: 500" });
    const project = createProject({ "new.ts": CODE["lost.ts"], "KEPT.yaml": gate("{ overflow: silent }") + rows });
    const severities = async (options) => (await run(project, options)).findings.map(({ severity }) => severity);

    expect(await severities()).toEqual(["warn", "warn"]);
    expect(await severities({ paths: ["new.ts"] })).not.toContain("error");
    project.write({ "old.ts": "export {};\n" });
    expect(await severities()).toEqual(["error", "error"]);
  });

  test("an old cap whose walk ran out of budget is listed, so that the edit which completes its route passes", () => {
    const relay = (length) => {
      const steps = Array.from({ length }, (_, at) => `  const v${at + 1} = v${at};\n`).join("");
      return `export function head(page: string) {\n  const v0 = page.slice(0, 200);\n${steps}  return v${length};\n}\n`;
    };
    const project = createProject({ "ask.ts": ASK, "tools/head.ts": relay(5000) });

    expect(succeed(project, ["init", "--gate", "models"])).toContain(
      "with 0 unreviewed caps.\nIt also lists 1 cap outside the gate whose route was too long",
    );
    expect(succeed(project, [])).toContain("0 unreviewed, 1 outside the gate.\n1 cap is outside only because");
    expect(succeed(project, ["census"])).toContain("all caps: 1 outside the gate.\n1 cap is outside only because");
    const written = project.read("KEPT.yaml");
    expect(written).toMatch(/^#.* fails on a cap that fits `gate` and is not listed here/);
    succeed(project, ["sync"]);
    expect(project.read("KEPT.yaml")).toBe(written);
    project.write({ "tools/head.ts": relay(5) });
    expect(succeed(project, [])).toContain("1 unreviewed");
  });

  test("a ready-made gate may select nothing yet, and asks for no cap that loses nothing", () => {
    const save = (body) => `import fs from "node:fs";\nexport function save(note: string) {\n  ${body}\n}\n`;
    const project = createProject({
      "save.ts": save('if (note.length > 900) throw new Error("Too long");\n  fs.writeFileSync("note", note);'),
    });
    expect(succeed(project, ["init", "--gate", "models"])).toContain("None of today's caps lies inside this gate.");
    expect(succeed(project, [])).toBe("Passed. 1 cap in 1 file: 0 kept, 0 unreviewed, 1 outside the gate.\n");
    project.write({ "save.ts": save('fs.writeFileSync("note", note.slice(0, 900));') });
    expect(project.caplint([]).stdout).toContain("unnamed-cap");
  });

  test.each([
    ["{ in: [tool] }", "KEPT.yaml:2: `tool` under `gate` matches no file"],
    ["{ kind: tokens }", "KEPT.yaml:1: `gate` selects none of the caps"],
  ])("sync loses no debt to the gate %s", (row, message) => {
    const registry = gate(row) + debt(INSIDE);
    const project = createProject({ ...CODE, "KEPT.yaml": registry });
    expect(refuse(project, ["sync"])).toContain(message);
    expect(project.read("KEPT.yaml")).toBe(registry);
    expect(project.caplint([]).stdout).toContain("KEPT.yaml:1: `gate` selects none of today's 5 caps.");
  });

  test("a reason follows its file, and is only suggested for an old cap that looks like its own", async () => {
    const entry = "caps:\n  lost.ts:\n    lost:text.slice: { value: 500, not-a-cap: It is the width of a field }\n";
    const project = createProject({ "moved.ts": CODE["lost.ts"], "KEPT.yaml": MODELS + entry });
    expect(await found(project)).toEqual(["KEPT.yaml stale-entry"]);
    project.write({ "moved.ts": cut("other", 500) });
    expect(succeed(project, ["sync"])).toMatch(/^Left lost.ts[^]*caplint keep 'moved.ts#other:text.slice' --from/);
    project.write({ "moved.ts": CODE["lost.ts"] });
    expect(succeed(project, ["sync"])).toMatch(/^Moved lost.ts/);
    expect(await found(project)).toEqual([]);
  });
});

describe("a bad gate", () => {
  const faultOf = (text) => () => parseRegistry(`version: 1\n${text}`, "/KEPT.yaml");
  test.each([
    ["gate:\n", ":2:1: `gate` has no row"],
    ["gate: []\n", ":2:1: `gate` has no row"],
    ["gate: model\n", ":2:7: Each row of `gate` names caps"],
    [
      "gate: models\n",
      "For `models`, write `gate: [{ axis: [prompt, store], overflow: [silent, marked, counted, unknown] }]`.",
    ],
    ["gate: all\n", ":2:7: `gate` takes rows, and no name. For `all`, leave `gate` out."],
    [gate("{}"), ":3:5: Each row"],
    [gate("{ kind: slice }", "{ axis: [promt] }"), ":4:14: `promt` is not an axis. Did you mean `prompt`?"],
    [gate("{ axis: [] }"), ":3:7: `axis` lists nothing"],
    [gate("{ axis: prompt, store }"), ":3:21: `store` stands alone"],
    [gate("{ axes: [prompt] }"), ":3:7: `axes` is not a field here. Did you mean `axis`?"],
    [gate("{ in: ['!src'] }"), ":3:12: `!src` matches nothing"],
    [gate("{ axis: prompt, unit: time }"), ":3:5: A cap on time or attempts has no axis"],
  ])("%j", (text, message) => {
    expect(faultOf(text)).toThrow(message);
  });

  test("a folder that matches nothing is stale", async () => {
    const project = createProject({ ...CODE, "KEPT.yaml": gate("{ in: [tool] }") });
    expect((await run(project)).findings).toMatchObject([{ rule: "stale-entry", line: 2 }]);
  });
});
