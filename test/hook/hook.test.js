import fc from "fast-check";
import { structuredPatch } from "diff";
import { describe, expect, test } from "vitest";
import { addedBy } from "../../src/cli/hook/added.js";
import { briefingOn } from "../../src/cli/hook/briefing.js";
import { parseEvent } from "../../src/cli/hook/event.js";
import { relativePath } from "../../src/model/id.js";
import { createProject } from "../project.js";
import { CUT } from "../scan/outline.js";
import { AGENTS } from "./agents.js";

const MORE = "export const list = (rows) => rows.slice(0, 10);\n";
const DEBT = "unreviewed:\n  a.js:\n    show:text.slice: 200\n";
const DOOR = "caps:\n  a.js:\n    show:text.slice: { value: 200, door: The sign holds 200 characters }\n";
const GUESS = `rules: { silent-cut: off }
caps: { a.js: { show:text.slice: { value: 200, guess: Seemed enough for a card, see: PROJ-1, until: 2020-01-01 } } }`;
const GATE = "gate: [{ axis: [prompt] }]\n";
const ASK = `import OpenAI from "openai";
import { show, list } from "./a.js";
new OpenAI().responses.create({ input: show(page) });
console.log(list(rows));\n`;

const judge = (event) => addedBy(parseEvent(JSON.stringify(event)));
const summarize = (project, added) =>
  (added?.drafts ?? []).map(({ file, line, rule }) => `${relativePath(project.root, file)}:${line} ${rule}`);
const findingsOf = async (project, event) => summarize(project, await judge(event));

describe.each(Object.entries(AGENTS))("%s", (_, edit) => {
  test("hears of the cap that its edit added, once, and of no other", async () => {
    const project = createProject({ "a.js": CUT.replaceAll("\n", "\r\n") });
    const text = project.read("a.js");
    expect(await findingsOf(project, edit(project, "a.js", MORE + text))).toEqual(["a.js:1 unnamed-cap"]);
    expect(await judge(edit(project, "a.js", `// A list\n${MORE}${text}`))).toBeUndefined();
    expect(await findingsOf(project, edit(project, "new/b.py", "MAX_ROWS = 20\n"))).toEqual(["new/b.py:1 unnamed-cap"]);
  });
});

describe("what an edit adds", () => {
  const CONSTANT = { "sizes.js": "export const MAX_NOTE = 80;\n" };
  const USE = 'import { MAX_NOTE } from "./sizes.js";\n';
  const REFUSAL = `${USE}export function check(note) { if (note.length > MAX_NOTE) throw new Error("too long"); }\n`;
  const NEW_CUT = `${USE}export const show = (note) => note.slice(0, MAX_NOTE);\n`;

  test.each([
    ["a rename", { "a.js": CUT }, "a.js", CUT.replace("show", "print"), []],
    ["a removal", { "a.js": CUT }, "a.js", "", []],
    ["a test", {}, "a.test.js", CUT, []],
    ["a file that is no source", {}, "notes.md", CUT, []],
    ["a cap with its reason", {}, "a.js", "// @kept door: The column holds 80\nconst MAX_NOTE = 80;\n", []],
    ["a refusal by an old cap", CONSTANT, "a.js", REFUSAL, []],
    ["an edit beside a stale entry", { "KEPT.yaml": DOOR, "a.js": "" }, "a.js", "run();\n", []],
    [
      "an edit above a stale comment",
      { "a.js": "// @kept door: It is so\n" },
      "a.js",
      "\n// @kept door: It is so\n",
      [],
    ],
    [
      "a setting",
      { "config.yaml": "max_lines: 20\n" },
      "config.yaml",
      "max_rows: 50\nmax_lines: 20\n",
      ["config.yaml:1 unnamed-cap"],
    ],
    ["a template", {}, "prompt.j2", "{{ body | truncate(200) }}", ["prompt.j2:1 unnamed-cap"]],
    ["another number", { "a.js": CUT }, "a.js", CUT.replace("200", "300"), ["a.js:1 unnamed-cap"]],
    [
      "a twin",
      { "a.js": "f(a.slice(0, 50));\n" },
      "a.js",
      "g(a.slice(0, 50));\nf(a.slice(0, 50));\n",
      ["a.js:1 unnamed-cap"],
    ],
    ["a silent cut by an old cap", CONSTANT, "a.js", NEW_CUT, ["sizes.js:1 unnamed-cap"]],
    [
      "a silent cut under old debt",
      { ...CONSTANT, "KEPT.yaml": "unreviewed: { sizes.js: { MAX_NOTE: 80 } }" },
      "a.js",
      NEW_CUT,
      ["a.js:2 new-cut"],
    ],
    [
      "a changed value",
      { "KEPT.yaml": DEBT, "a.js": CUT },
      "a.js",
      CUT.replace("200", "300"),
      ["a.js:1 changed-value"],
    ],
    ["the removal of a protection", { "KEPT.yaml": DOOR, "a.js": CUT }, "a.js", "", ["KEPT.yaml:3 stale-entry"]],
    ["a syntax error", { "a.js": CUT }, "a.js", `${CUT}(`, ["a.js:2 unscanned-file"]],
    ["a looser gate", { "KEPT.yaml": "" }, "KEPT.yaml", "rules: { unnamed-cap: off }", ["KEPT.yaml:1 loosened-gate"]],
    ["a first registry", { "a.js": CUT }, "KEPT.yaml", DEBT, []],
    ["a narrower gate", { "KEPT.yaml": "" }, "KEPT.yaml", GATE, ["KEPT.yaml:1 loosened-gate"]],
    ["a cap outside the gate", { "KEPT.yaml": GATE, "ask.js": ASK }, "a.js", MORE, []],
    ["a cap inside the gate", { "KEPT.yaml": GATE, "ask.js": ASK }, "a.js", MORE + CUT, ["a.js:2 unnamed-cap"]],
    ["an edit beside an expired guess", { "KEPT.yaml": GUESS, "a.js": CUT }, "a.js", `${CUT}run();\n`, []],
    [
      "an edit of an expired guess",
      { "KEPT.yaml": GUESS, "a.js": CUT },
      "a.js",
      CUT.replace(";", ".trim();"),
      ["a.js:1 expired-guess"],
    ],
    ["a mended registry", { "KEPT.yaml": "caps: [", "b.js": CUT }, "KEPT.yaml", "", []],
  ])("%s", async (_, files, file, text, expected) => {
    const project = createProject(files);
    expect(await findingsOf(project, AGENTS["Claude Code"](project, file, text))).toEqual(expected);
  });

  test("an agent that narrows the gate is not shown how to excuse that", () => {
    const project = createProject({ "KEPT.yaml": "" });
    project.commit();
    const input = JSON.stringify(AGENTS["Claude Code"](project, "KEPT.yaml", GATE));
    const { stdout } = project.caplint(["hook"], { input });
    expect(stdout).toMatch(/loosened-gate.*Undo it, unless the user asked/);
    expect(stdout).not.toContain("# loosened");
  });

  test("HEAD stands in for an earlier text that did not parse, or that the event lacks", async () => {
    const project = createProject({ "a.js": CUT });
    project.commit();
    project.write({ "a.js": `${CUT}(` });
    const event = AGENTS["Claude Code"](project, "a.js", CUT + MORE);
    expect(await findingsOf(project, event)).toEqual(["a.js:2 unnamed-cap"]);
    expect(await findingsOf(project, { ...event, tool_response: {} })).toEqual(["a.js:2 unnamed-cap"]);
  });

  test("a cap from an earlier edit cannot be listed as debt, and that is said once", async () => {
    const project = createProject({ "KEPT.yaml": "" });
    project.commit();
    project.write({ "a.js": CUT });
    const edit = (text) => findingsOf(project, AGENTS["Claude Code"](project, "KEPT.yaml", text));
    expect(await edit(DEBT)).toEqual(["KEPT.yaml:3 new-unreviewed"]);
    expect(await edit(`version: 1\n${DEBT}`)).toEqual([]);
  });

  test("replacements are undone where the event has no earlier text", async () => {
    const project = createProject({ "a.js": CUT + MORE });
    const edits = [
      { old_string: "(all)", new_string: "(rows)" },
      { old_string: "all;", new_string: "rows.slice(0, 10);" },
    ];
    const event = { hook_event_name: "PostToolUse", cwd: project.root, tool_input: { file_path: "a.js", edits } };
    expect(await findingsOf(project, event)).toEqual(["a.js:2 unnamed-cap"]);
  });

  test("nothing is said of a file outside the project, or of an edit that was not made", async () => {
    const project = createProject({ "app/a.js": "" });
    const outside = { ...AGENTS["Claude Code"](project, "scratch.js", CUT), cwd: project.path("app") };
    const event = AGENTS["Gemini CLI"](project, "app/a.js", CUT);
    const failed = { ...event, tool_response: { error: { message: "no match" } } };
    const read = { ...event, tool_input: { file_path: "app/a.js" } };
    for (const one of [outside, failed, read]) expect(await judge(one)).toBeUndefined();
  });
});

describe("Codex's patches", () => {
  const eventOf = (project, ...lines) => ({
    hook_event_name: "PostToolUse",
    cwd: project.root,
    tool_name: "apply_patch",
    tool_input: { command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") },
  });

  test("a move adds no cap, and a deletion leaves an entry stale", async () => {
    const project = createProject({ "KEPT.yaml": DOOR, "a.js": CUT });
    project.commit();
    project.remove("a.js");
    project.write({ "c.js": `${MORE}run();\n` });
    const move = ["*** Update File: b.js", "*** Move to: c.js", "@@", ` ${MORE.trim()}`, "+run();", "*** End of File"];
    expect(await findingsOf(project, eventOf(project, ...move, "*** Delete File: a.js"))).toEqual([
      "KEPT.yaml:3 stale-entry",
    ]);
  });

  test("a chunk is looked for after its anchor", () => {
    const project = createProject({ "a.py": "def a():\n  x = 2\ndef b():\n  x = 2\n" });
    const event = eventOf(project, "*** Update File: a.py", "@@ def b():", "-  x = 1", "+  x = 2");
    expect([...parseEvent(JSON.stringify(event)).earlier.values()]).toEqual(["def a():\n  x = 2\ndef b():\n  x = 1\n"]);
  });

  test("any patch is undone", () => {
    const project = createProject();
    const lines = fc.shuffledSubarray(
      Array.from({ length: 30 }, (_, index) => `  line(${index});\n`),
      { minLength: 1 },
    );
    const undone = fc.property(lines, lines, (olds, news) => {
      const before = olds.join("");
      fc.pre(structuredPatch("", "", before, news.join("")).hunks.length > 0);
      project.write({ "a.js": before });
      const { earlier } = parseEvent(JSON.stringify(AGENTS.Codex(project, "a.js", news.join(""))));
      expect([...earlier.values()]).toEqual([before]);
    });
    fc.assert(undone, { seed: 1, numRuns: 100 });
  });
});

describe("the answer", () => {
  const briefing = async (files, text) => {
    const project = createProject({ "ask.js": ASK, ...files });
    return briefingOn(await judge(AGENTS["Claude Code"](project, "a.js", text)));
  };

  test("names each receiver, gives the ways out once, and forbids an invented door", async () => {
    const text = await briefing({ "KEPT.yaml": "" }, CUT + MORE);
    expect(text).toContain("Never invent a door");
    expect(text).toMatch(
      /a\.js:1:45 .*\n {2}Receiver: prompt, not told: .*, at ask\.js:3\n {2}ID: 'a\.js#show:text\.slice'\n/,
    );
    expect(text).toMatch(/a\.js:2:45 .*\n {2}Receiver: \w+, not told: .*, at ask\.js:4\n/);
    expect(text.match(/caplint keep ID --door/g)).toHaveLength(1);
  });

  test("names a receiver once under a gate that asks for it", async () => {
    expect((await briefing({ "KEPT.yaml": GATE }, CUT)).match(/ask\.js:3/g)).toHaveLength(1);
  });

  test("in a very large project, routes are followed only for a gate that needs them", async () => {
    const others = Object.fromEntries(Array.from({ length: 4000 }, (_, index) => [`lib/${index}.js`, ""]));
    const project = createProject({ "ask.js": ASK, ...others });
    const event = AGENTS["Claude Code"](project, "a.js", CUT);
    expect(briefingOn(await judge(event))).toContain("Receiver: not looked for. `caplint why a.js:1` finds it.");
    project.write({ "KEPT.yaml": GATE });
    expect(briefingOn(await judge(event))).toContain("Receiver: prompt");
  });

  test("with no registry, it offers comments and no command", async () => {
    const text = await briefing({}, CUT);
    expect(text).toContain("@kept door:");
    expect(text).not.toContain("caplint keep");
  });
});

describe("the command", () => {
  const hook = (project, event, ...args) =>
    project.caplint(["hook", ...args], { input: typeof event === "string" ? event : JSON.stringify(event) });

  test.each([
    ["", [], "not a hook's event in JSON"],
    ["null", [], "has no hook_event_name"],
    ['{ "hook_event_name": "PreToolUse" }', [], "is PreToolUse. Run this hook on PostToolUse or AfterTool"],
    ["{}", ["--agent"], "has no flag --agent"],
  ])("%j %j gets one line, and an exit code that blocks no agent", (input, args, cause) => {
    const { status, stdout, stderr } = hook(createProject(), input, ...args);
    expect({ status, stdout, lines: stderr.trim().split("\n") }).toEqual({
      status: 1,
      stdout: "",
      lines: [expect.stringContaining(cause)],
    });
  });

  test("a broken registry is the agent's to mend only if the agent broke it", () => {
    const project = createProject({ "KEPT.yaml": "" });
    const broke = hook(project, AGENTS["Gemini CLI"](project, "KEPT.yaml", "caps: ["));
    expect(JSON.parse(broke.stdout).hookSpecificOutput.additionalContext).toMatch(/KEPT\.yaml:1:\d+: /);
    const other = hook(project, AGENTS["Gemini CLI"](project, "a.js", CUT));
    expect(other).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/KEPT\.yaml:1:\d+: /) });
  });
});
