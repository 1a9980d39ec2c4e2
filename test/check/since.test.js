import { describe, expect, test } from "vitest";
import { runGate } from "../../src/check/run.js";
import { createProject } from "../project.js";
import { cut } from "./gate.js";

/** Commits `before`, applies `change`, in which null deletes, and gives the findings since that commit. */
async function findingsSince(before, change, options = {}) {
  const project = createProject(before);
  project.commit();
  for (const [file, text] of Object.entries(change)) {
    if (text === null) project.remove(file);
    else project.write({ [file]: text });
  }
  if (options.staged) project.git("add", "--all");
  const run = await runGate({ cwd: project.root, since: "HEAD", cache: false, ...options });
  return run.findings.map((finding) => ({ ...finding, file: finding.file.slice(project.root.length + 1) }));
}

const placesOf = (findings) => findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`);

describe("new-cut", () => {
  const LIMIT = "export const NOTE_MAX = 200;\n";
  const IMPORT = 'import { NOTE_MAX } from "./notes";\n';
  const OLD = cut("heading", "NOTE_MAX", "note");
  const NEW = cut("answer", "NOTE_MAX", "reply");
  const COUNTED =
    "export function heading(note: string) {\n  return note.length > NOTE_MAX ? `${note.slice(0, NOTE_MAX)} (${note.length - NOTE_MAX} more)` : note;\n}\n";
  const debt = (file = "notes.ts", key = "NOTE_MAX", value = 200) => `unreviewed:\n  ${file}:\n    ${key}: ${value}\n`;
  const entry = (fields, key = "NOTE_MAX") => `caps:\n  notes.ts:\n    ${key}: { ${fields} }\n`;
  const excused = (note) => entry(`value: 200, door: The column holds no more, silent: ${note}`);
  const BEFORE = { "notes.ts": LIMIT + OLD, "KEPT.yaml": debt() };
  const ADDED = { "reply.ts": IMPORT + NEW };

  test.each([
    ["in a new file", {}, ADDED, "reply.ts:3"],
    ["above the old one", {}, { "notes.ts": LIMIT + NEW + OLD }, "notes.ts:3"],
    ["that is a copy of the old one", {}, { "reply.ts": IMPORT + OLD }, "reply.ts:3"],
    [
      "in the old one's function",
      {},
      { "notes.ts": LIMIT + OLD.replace("{\n", "{\n  save(note.body.slice(0, NOTE_MAX));\n") },
      "notes.ts:3",
    ],
    ["while an unrelated one goes", {}, { "notes.ts": LIMIT, ...ADDED }, "reply.ts:3"],
    ["under an older note", { "KEPT.yaml": excused("The whole is shown below") }, ADDED, "reply.ts:3"],
    [
      "under an older comment",
      {
        "KEPT.yaml": "",
        "notes.ts": `// @kept door: The column holds no more; silent: The whole is shown below\n${LIMIT}${OLD}`,
      },
      ADDED,
      "reply.ts:3",
    ],
    [
      "by a new cap under an older wildcard",
      { "KEPT.yaml": entry("door: The column holds no more, silent: The whole is shown below", "NOTE_*") },
      { "notes.ts": `${LIMIT + OLD}const NOTE_CHARS = 50;\n${cut("answer", "NOTE_CHARS")}` },
      "notes.ts:7",
    ],
    [
      "by what was no cap",
      { "notes.ts": LIMIT, "KEPT.yaml": entry("value: 200, not-a-cap: A width in pixels") },
      ADDED,
      "reply.ts:3",
    ],
    ["that has lost its notice", { "notes.ts": LIMIT + COUNTED }, { "notes.ts": LIMIT + OLD }, "notes.ts:3"],
    [
      "by a number that has changed",
      {},
      { "notes.ts": LIMIT.replace("200", "300") + OLD, "KEPT.yaml": debt("notes.ts", "NOTE_MAX", 300), ...ADDED },
      "reply.ts:3",
    ],
    [
      "by a literal that became a constant",
      { "notes.ts": cut("heading", 200, "note"), "KEPT.yaml": debt("notes.ts", "heading:note.slice") },
      { ...BEFORE, ...ADDED },
      "reply.ts:3",
    ],
    ["by a cap that is adopted with it", { "KEPT.yaml": "" }, { "KEPT.yaml": debt(), ...ADDED }, "reply.ts:3"],
  ])("reports a cut %s", async (_, before, change, place) => {
    expect(placesOf(await findingsSince({ ...BEFORE, ...before }, change))).toEqual([`${place} new-cut`]);
  });

  test("a number that was found to be no cap while it sliced may slice once more", async () => {
    const before = { ...BEFORE, "KEPT.yaml": entry("value: 200, not-a-cap: A field of fixed width") };
    expect(await findingsSince(before, ADDED)).toEqual([]);
  });

  test.each([
    ["formatting", { "notes.ts": `\n\n${LIMIT}${OLD.replace(".slice(", "\n    .slice( ")}` }],
    ["a function that moves", { "notes.ts": LIMIT, "view.ts": IMPORT + OLD }],
    [
      "a function that moves and is renamed",
      { "notes.ts": LIMIT, "view.ts": IMPORT + cut("title", "NOTE_MAX", "note") },
    ],
    ["a renamed function and variable", { "notes.ts": LIMIT + NEW }],
    ["a renamed file", { "notes.ts": null, "lib/memo.ts": LIMIT + OLD, "KEPT.yaml": debt("lib/memo.ts") }],
    [
      "a renamed constant",
      { "notes.ts": (LIMIT + OLD).replaceAll("NOTE_MAX", "MAX_NOTE"), "KEPT.yaml": debt("notes.ts", "MAX_NOTE") },
    ],
    [
      "a cut that goes into a helper",
      {
        "notes.ts": `import { answer } from "./reply";\n${LIMIT}export const heading = (note: string) => answer(note);\n`,
        ...ADDED,
      },
    ],
    ["a new cut that counts", { "view.ts": IMPORT + COUNTED }],
    [
      "a new cut with its own note",
      { "reply.ts": IMPORT + NEW.replace(";", "; // @kept silent: The whole is attached") },
    ],
    ["a note that is written with the cut", { ...ADDED, "KEPT.yaml": excused("Both show the whole below") }],
  ])("is quiet for %s", async (_, change) => {
    expect(await findingsSince(BEFORE, change)).toEqual([]);
  });

  test("is quiet for a function that is put between a use and its helper", async () => {
    const helper = `${LIMIT}function shorten(text: string, max: number) {\n  return text.slice(0, max);\n}\n`;
    const call = (name, callee) =>
      `export function ${name}(note: string, max = NOTE_MAX) {\n  return ${callee}(note, max);\n}\n`;
    const before = { ...BEFORE, "notes.ts": helper + call("heading", "shorten") };
    const between = call("between", "shorten");
    expect(await findingsSince(before, { "notes.ts": helper + between + call("heading", "between") })).toEqual([]);
    const beside = await findingsSince(before, { "notes.ts": helper + between + call("heading", "shorten") });
    expect(placesOf(beside)).toEqual(["notes.ts:6 new-cut"]);
  });

  test("is quiet at adoption", async () => {
    expect(await findingsSince({ "notes.ts": LIMIT + OLD }, { ...ADDED, "KEPT.yaml": debt() })).toEqual([]);
  });

  test("reports one more reply whose end nobody reads", async () => {
    const ask = (name) => `export async function ${name}(client) {
  const reply = await client.chat.completions.create({ model: "m", messages: [], max_tokens: NOTE_MAX });
  return reply.choices[0].message.content;
}\n`;
    const findings = await findingsSince(
      { ...BEFORE, "notes.ts": LIMIT + ask("plan") },
      { "reply.ts": IMPORT + ask("act") },
    );
    expect(placesOf(findings)).toEqual(["reply.ts:3 new-cut"]);
  });

  test("a partial run reports a new cut, and takes no moved one for new", async () => {
    const before = { ...BEFORE, "notes.ts": LIMIT, "old.ts": IMPORT + OLD };
    const change = { "old.ts": "", "view.ts": IMPORT + OLD, ...ADDED };
    for (const options of [{}, { paths: ["view.ts", "reply.ts"] }, { staged: true }]) {
      expect(placesOf(await findingsSince(before, change, options))).toEqual(["reply.ts:3 new-cut"]);
    }
  });
});

describe("new-unreviewed", () => {
  const ROW = "unreviewed:\n  a.ts:\n    f:text.slice: 200\n";
  const SOURCE = { "a.ts": cut("f", 200) };

  test.each([
    ["stood at the ref with no entry", { ...SOURCE, "KEPT.yaml": "" }, {}, []],
    ["has moved since", { "b.ts": cut("f", 200), "KEPT.yaml": "" }, { "b.ts": null, ...SOURCE }, []],
    ["was excluded at the ref", { ...SOURCE, "KEPT.yaml": "scan: { exclude: [a.ts] }" }, {}, []],
    [
      "is a copy of one that stood there",
      { "b.ts": cut("f", 200), "KEPT.yaml": "rules: { unnamed-cap: off }\n" },
      { ...SOURCE, "KEPT.yaml": `${ROW}rules: { unnamed-cap: off }\n` },
      ["KEPT.yaml:3 new-unreviewed"],
    ],
    [
      "had a reason",
      { ...SOURCE, "KEPT.yaml": "caps:\n  a.ts:\n    f:text.slice: { value: 200, door: It fits no more }\n" },
      {},
      ["KEPT.yaml:3 new-unreviewed"],
    ],
  ])("a row whose cap %s", async (_, before, change, places) => {
    expect(placesOf(await findingsSince(before, { "KEPT.yaml": ROW, ...change }))).toEqual(places);
  });

  test("a renamed package keeps its debt, and gains none", async () => {
    const before = { "notes/a.ts": cut("f", 200), "notes/KEPT.yaml": ROW };
    const renamed = { notes: null, "memos/a.ts": cut("f", 200), "memos/KEPT.yaml": ROW };
    expect(await findingsSince(before, renamed)).toEqual([]);
    const grown = {
      ...renamed,
      "memos/b.ts": "export const MAX_HITS = 20;\n",
      "memos/KEPT.yaml": `${ROW}  b.ts:\n    MAX_HITS: 20\n`,
    };
    expect(placesOf(await findingsSince(before, grown))).toEqual(["memos/KEPT.yaml:5 new-unreviewed"]);
  });
});

describe("loosened-gate", () => {
  const code = (name) => `export const ${name} = "${name}";\nexport const other = () => ${name};\n`;
  const FILES = { "src/a.ts": code("a"), "src/play/b.ts": code("b"), "lib/c.ts": code("c"), "tests/d.ts": code("d") };
  const PLAY = "forbid: [{ kind: tokens, in: [src/play] }]";
  const door = (limit) => `doors: { post: { about: The service rejects more${limit} } }`;
  const KEPT_POST = "export const MAX_POST = 100; // @kept door: The service rejects more\n";
  const POST = { "src/a.ts": "export const MAX_POST = 100; // @kept door: post\n" };
  const since = (before, after, change = {}, files = {}) =>
    findingsSince({ ...FILES, ...files, "KEPT.yaml": before }, { "KEPT.yaml": after, ...change });
  const headlines = (findings) =>
    findings.map(({ rule, severity, message }) => `${rule} ${severity} ${message.split("\n")[0]}`);

  test.each([
    ["", "rules: { unnamed-cap: off }", "The rule unnamed-cap was `error`, and is now `off`."],
    ["", "rules: { silent-cut: warn }", "The rule silent-cut was `error`, and is now `warn`."],
    ["rules: { uncounted-cut: error }", "", "The rule uncounted-cut was `error`, and is now `warn`."],
    ["", "rules: { loosened-gate: off }", "The rule loosened-gate was `error`, and is now `off`."],
    ["", "scan: { ignore-units: [chars] }", "Caps of the unit `chars` now need no entry."],
    ["", "scan: { exclude: [src] }", "`scan.exclude` leaves out more than it did: src/a.ts and 1 more."],
    ["", "scan: { exclude: [src/later] }", "`scan.exclude` leaves out more than it did."],
    ["", "scan: { exclude: ['**/*.later.{ts,js}'] }", "`scan.exclude` leaves out more than it did."],
    [
      "",
      "scan: { exclude: [lib] }",
      "`scan.exclude` leaves out more than it did: lib/new.ts.",
      { "lib/c.ts": null, "lib/new.ts": "let z;" },
    ],
    ["", "scan: { include: [src] }", "`scan.include` takes in less than it did: lib/c.ts."],
    ["", "scan: { include: [src, lib] }", "`scan.include` takes in less than it did."],
    [
      "scan: { include: [src, lib] }",
      "scan: { include: [src] }",
      "`scan.include` takes in less than it did: lib/c.ts.",
    ],
    ["scan: { also: [tests] }", "", "`scan.also` brings back less than it did: tests/d.ts."],
    [
      "",
      "",
      "What was scanned is now skipped as `generated`: src/a.ts.",
      { "src/a.ts": `// @generated\n${cut("f", 200)}` },
    ],
    [
      "",
      "",
      "What was scanned is now skipped as `generated`: src/m.ts.",
      { "src/a.ts": null, "src/m.ts": `// @generated\n${KEPT_POST}` },
      { "src/a.ts": KEPT_POST },
    ],
    [
      "",
      "",
      "What was scanned is now skipped as `fixture`: src/fixtures/a.ts.",
      { "src/a.ts": null, "src/fixtures/a.ts": KEPT_POST },
      { "src/a.ts": KEPT_POST },
    ],
    [PLAY, "", "`forbid` no longer bars the kind `tokens` in `src/play`: src/play/b.ts."],
    [PLAY, PLAY.replace("tokens", "slice"), "`forbid` no longer bars the kind `tokens` in `src/play`: src/play/b.ts."],
    ["forbid: [{ kind: tokens }]", PLAY, "`forbid` no longer bars the kind `tokens` everywhere: lib/c.ts and 1 more."],
    [
      PLAY,
      "",
      "`forbid` no longer bars the kind `tokens` in `src/play`: src/game/b.ts.",
      { "src/play": null, "src/game/b.ts": code("b") },
    ],
    [
      PLAY,
      PLAY,
      "`forbid` no longer bars the kind `tokens` in `src/play`: src/play/b.ts. This is against KEPT.yaml, from which nothing is inherited.",
      { "src/play/KEPT.yaml": "" },
    ],
    [door(", limit: 100"), door(", limit: 500"), "The limit of the door `post` was 100, and is now 500.", {}, POST],
    [door(", limit: 100"), door(""), "The limit of the door `post` was 100, and is now gone.", {}, POST],
    [
      "",
      null,
      "KEPT.yaml is gone, and no registry governs the code that it did. A later `caplint init` would pass any cap there.",
    ],
    [
      "",
      "",
      "The rule uncounted-cut was `error`, and is now `warn`. This is against lib/KEPT.yaml, from which nothing is inherited.",
      { "lib/KEPT.yaml": null },
      { "lib/KEPT.yaml": "rules: { uncounted-cut: error }" },
    ],
    [
      "",
      "",
      "The rule unnamed-cap was `error`, and is now `off`.",
      { lib: null, "core/c.ts": code("c"), "core/KEPT.yaml": "rules: { unnamed-cap: off }" },
      { "lib/KEPT.yaml": "" },
    ],
  ])("from %j to %j", async (before, after, headline, change, files) => {
    expect(headlines(await since(before, after, change, files))).toEqual([`loosened-gate error ${headline}`]);
  });

  const LIB_RENAMED = { lib: null, "core/c.ts": code("c"), "core/new.ts": "let z;" };
  test.each([
    ["a stricter gate", "rules: { silent-cut: off }\nscan: { exclude: [lib], ignore-units: [time] }", PLAY],
    [
      "the same, spelled otherwise",
      "scan: { exclude: [lib, src/play] }",
      "rules: { uncounted-cut: warn }\nscan: { exclude: [./src/play/, 'lib/**'] }",
    ],
    ["a narrower exclude", "scan: { exclude: [src] }", "scan: { exclude: [src/play, src/later] }"],
    ["an exclude of what is skipped anyway", "", "scan: { exclude: [tests, dist] }"],
    ["a wider ban", PLAY, PLAY.replace("src/play", "src")],
    ["an excluded folder that is renamed", "scan: { exclude: [lib] }", "scan: { exclude: [core] }", LIB_RENAMED],
    [
      "an excluded file that is renamed",
      "scan: { exclude: [lib/c.ts] }",
      "scan: { exclude: [lib/e.ts] }",
      { "lib/c.ts": null, "lib/e.ts": code("c") },
    ],
    ["an included folder that is renamed", "scan: { include: [lib] }", "scan: { include: [core] }", LIB_RENAMED],
    ["a banned folder that is renamed", PLAY.replace("src/play", "lib"), PLAY.replace("src/play", "core"), LIB_RENAMED],
    [
      "settings that go with their folder",
      `${PLAY}\nscan: { include: [lib, src/play] }`,
      "scan: { include: [lib] }",
      { "src/play": null },
    ],
    ["a file that becomes a test", "", "", { "src/a.ts": null, "tests/a.ts": code("a") }],
    [
      "a new file in an excluded folder",
      "scan: { exclude: [lib] }",
      "scan: { exclude: [lib] }",
      { "lib/new.ts": "let z;" },
    ],
    ["a package that is deleted", "", "", { lib: null }, { "lib/KEPT.yaml": PLAY.replace("src/play", "c.ts") }],
    [
      "a lax package that is renamed",
      "",
      "",
      { ...LIB_RENAMED, "core/KEPT.yaml": "rules: { unnamed-cap: off }" },
      { "lib/KEPT.yaml": "rules: { unnamed-cap: off }" },
    ],
    ["a registry that is renamed", "rules: { unnamed-cap: off }", null, { "KEPT.yml": "rules: { unnamed-cap: off }" }],
    [
      "a project that had the rule off",
      "rules: { loosened-gate: off }",
      "rules: { loosened-gate: off, unnamed-cap: off }",
    ],
  ])("is quiet for %s", async (_, before, after, change, files) => {
    expect(headlines(await since(before, after, change, files))).toEqual([]);
  });

  test("a new reason makes it a warning, for that setting alone", async () => {
    const REASON = "# loosened scan.exclude: It holds samples that never run\n";
    const EXCLUDE = "scan: { exclude: [lib] }\n";
    const severities = async (before, after) => (await since(before, after)).map(({ severity }) => severity);
    expect(await severities("", REASON + EXCLUDE)).toEqual(["warn"]);
    expect(await severities("", `${REASON + EXCLUDE}rules: { over-door: off }`)).toEqual(["warn", "error"]);
    expect(await severities(REASON, REASON + EXCLUDE)).toEqual(["error"]);
    expect(await severities("", `# loosened scan.exclude: <why>\n${EXCLUDE}`)).toEqual(["error"]);
  });
});
