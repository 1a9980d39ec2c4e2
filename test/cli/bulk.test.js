import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { planDecisions, writeRounds } from "../../src/cli/keep/decisions.js";
import { standingsIn } from "../../src/moves/drift.js";
import { survey } from "../../src/scan/survey.js";
import { cut, refuse, succeed } from "../check/gate.js";
import { createProject } from "../project.js";

const ASK = `import OpenAI from "openai";
const openai = new OpenAI();
export const ask = (page) => openai.responses.create({ input: page.slice(0, 2000) });
export const sum = (mail) => openai.responses.create({ input: mail.slice(0, 900) });
export const tag = (note) => openai.responses.create({ input: note.slice(0, 300) }); // @kept door: A tag is short
`;
const FILES = { "ai/ask.js": ASK, "log.js": "export const trace = (text) => console.log(text.slice(0, 80));\n" };
const DOOR = "The model takes no more";
const capsOf = (project) => parse(project.read("KEPT.yaml")).caps;
const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

describe("keep, with a filter", () => {
  test("gives one door to every cap that feeds an API, and leaves the reasons that are there", () => {
    const registry = "caps:\n  ai/ask.js:\n    sum:mail.slice: { value: 900, failure: A long mail timed out }\n";
    const project = createProject({ ...FILES, "KEPT.yaml": registry });
    const args = ["keep", "--receiver", "openai", "--door", DOOR];

    const preview = succeed(project, [...args, "--dry-run"]);
    expect(preview).toMatch(
      /^\+ +ask:page.slice:[^]*Would record 1 cap in KEPT.yaml\.\n`caplint check` would then fail on 1 of/m,
    );
    expect(preview).toContain("1 cap left alone: it has a reason, which only --status replaces.\n  ai/ask.js:4:");
    expect(preview).toContain("1 cap left alone: a @kept comment answers for it.\n  ai/ask.js:5:");
    expect(project.read("KEPT.yaml")).toBe(registry);

    succeed(project, args);
    const ask = { "ask:page.slice": { value: 2000, door: DOOR } };
    expect(capsOf(project)).toEqual({
      "ai/ask.js": { ...ask, "sum:mail.slice": { value: 900, failure: "A long mail timed out" } },
    });
    expect(succeed(project, [...args, "--status", "failure"])).toContain("It replaces failure: A long mail timed out");
    expect(capsOf(project)).toEqual({ "ai/ask.js": { ...ask, "sum:mail.slice": { value: 900, door: DOOR } } });
  });

  test("a path alone is answered with the filter that it lacks", () => {
    const project = createProject({ ...FILES, "KEPT.yaml": "" });
    const [, filter] = /`(--status .*)`/.exec(refuse(project, ["keep", "ai", "--door", DOOR]));
    expect(succeed(project, ["keep", "ai", "--door", DOOR, ...filter.split(" ")])).toContain("Recorded 2 caps");
  });

  test("says that a token limit will fail the check while nothing reads its stop reason", () => {
    const call = 'const reply = await openai.chat.completions.create({ model: "m", messages, max_tokens: 500 });';
    const source = `${ASK.split("\n", 2).join("\n")}\nexport async function ask(messages) {\n${call}\nreturn reply.choices[0].message.content;\n}\n`;
    const project = createProject({ "a.js": source, "KEPT.yaml": "" });
    const keep = (...args) => succeed(project, ["keep", "--unit", "tokens", ...args]);
    expect(keep("--door", DOOR)).toMatch(/now fails on \d of these:\n.* unchecked-stop [^]*Read its stop reason/);
    expect(project.caplint(["check"]).stdout).toContain("unchecked-stop");
    expect(keep("--silent", "The reply is one word")).not.toContain("still");
  });

  test("--axis is a filter, unless an ID is given", () => {
    const project = createProject(FILES);
    const guess = { guess: "Seemed enough", see: "OPS-1", until: inDays(30) };
    succeed(project, ["keep", "--axis", "prompt", ...Object.entries(guess).map(([name, text]) => `--${name}=${text}`)]);
    succeed(project, ["keep", "log.js:1", "--axis", "prompt", "--door", DOOR]);
    expect(capsOf(project)).toEqual({
      "ai/ask.js": { "ask:page.slice": { value: 2000, ...guess }, "sum:mail.slice": { value: 900, ...guess } },
      "log.js": { "trace:text.slice": { value: 80, door: DOOR, axis: "prompt" } },
    });
  });

  test("leaves a cap whose twin does not pass, one that has only moved, and a changed value", () => {
    const twins = 'export const f = (s) => [\n  s.slice(0, 80),\n  s.slice(0, 80) + "…",\n];\n';
    const registry = `caps:
  old.ts: { "show:text.slice": { value: 200, door: The sign is small } }
  c.ts: { "head:text.slice": { value: 30, door: The tab is small } }\n`;
    const files = { "a.js": twins, "new.ts": cut("show", 200), "c.ts": cut("head", 60), "KEPT.yaml": registry };
    const project = createProject(files);
    expect(succeed(project, ["keep", "--overflow", "silent", "--door", DOOR])).toMatch(
      /same ID and value.*\n {2}a.js:2[^]*only moved.*\n {2}new.ts:2[^]*Nothing to write/,
    );
    expect(succeed(project, ["keep", "--status", "door", "--see", "OPS-1"])).toContain("its value has changed");
    expect(project.read("KEPT.yaml")).toBe(registry);
  });

  test.each([
    [["--receiver", "opnai"], "No cap passes the filter. `caplint census --by receiver`"],
    [["--source", "config"], "No cap passes the filter"],
    [["--unit", "chars", "log.js:1"], "A filter goes with paths, and not with log.js:1"],
    [["--unit", "chars", "absent"], "absent does not exist"],
    [["log.js"], "log.js is a path, which needs a filter"],
    [[], "needs an ID"],
    [["--batch", "-"], "so --door has no use"],
  ])("%j writes nothing", (args, cause) => {
    const project = createProject(FILES);
    expect(refuse(project, ["keep", ...args, "--door", DOOR])).toContain(cause);
    expect(fs.existsSync(project.path("KEPT.yaml"))).toBe(false);
  });
});

describe("keep --batch", () => {
  const CARD = "export const card = (row) => [\n  row.title.slice(0, 80),\n  row.body.slice(0, 500),\n];\n";
  const DEBT = "unreviewed:\n  a.js:\n    card:row.slice: [80, 500]\n";
  const DECISIONS = [
    { id: "a.js#card:row.slice", value: 80, door: "The sign shows 80 letters: no more", failure: null },
    { id: "a.js:3", failure: "긴 글이 서버를 멈췄다" },
  ];
  const lines = (items, ...format) => items.map((item) => `${JSON.stringify(item, ...format)}\n`).join("");

  test.each(
    Object.entries({
      JSON: JSON.stringify(DECISIONS, null, "\t"),
      "JSON Lines, with a byte order mark and CRLF": `\ufeff${lines(DECISIONS).replaceAll("\n", "\r\n")}\r\n`,
      "indented objects in UTF-16": Buffer.from(`\ufeff${lines(DECISIONS, null, 2)}`, "utf16le"),
      "JSON Lines in a script's indented text": `\n${lines(DECISIONS).replace(/^/gm, "    ")}`,
      YAML: `# From the meeting\n- ${JSON.stringify(DECISIONS[0])}\n- id: [a.js:3]\n  failure: ${DECISIONS[1].failure}\n`,
    }),
  )("reads %s", (_, input) => {
    const project = createProject({ "a.js": CARD, "KEPT.yaml": DEBT });
    expect(succeed(project, ["keep", "--batch", "-"], { input })).toContain("Recorded 2 caps in KEPT.yaml.");
    const { caps, unreviewed } = parse(project.read("KEPT.yaml"));
    expect(unreviewed ?? {}).toEqual({});
    expect(caps["a.js"]["card:row.slice"]).toEqual([
      { value: 80, door: DECISIONS[0].door },
      { value: 500, failure: DECISIONS[1].failure },
    ]);
  });

  test("a null is left out, unless the decision then says nothing", () => {
    const registry = "caps:\n  a.js:\n    card:row.slice: { value: [80, 500], door: The sign is small }\n";
    const project = createProject({ "a.js": CARD, "KEPT.yaml": registry });
    const blank = { id: "a.js#card:row.slice", value: null, door: null, failure: null };
    const batch = (decision) => [project, ["keep", "--batch", "-"], { input: JSON.stringify(decision) }];
    expect(refuse(...batch({ id: blank.id, door: null }))).toContain("`door` is empty");
    succeed(...batch({ ...blank, silent: "Nobody reads on" }));
    expect(capsOf(project)["a.js"]).toEqual({
      "card:row.slice": { value: [80, 500], door: "The sign is small", silent: "Nobody reads on" },
    });
  });

  test("gives every fault with its line, and applies none of the rest", () => {
    const batch = lines([
      DECISIONS[0],
      { id: "a.js:2", door: "The sign is wide" },
      { id: "a.js#MAX", door: DOOR },
      { id: "a.js:3", dor: DOOR },
      { id: "a.js:3", value: 400, door: DOOR },
      { id: "a.js:3", door: DOOR, failure: "It broke once" },
      { id: "a.js:3", door: DOOR, axis: "promt" },
      { id: "a.js:3", guess: "Seemed enough", see: "OPS-1", until: "2027-02-30" },
      { door: DOOR },
    ]);
    const project = createProject({ "a.js": CARD, "KEPT.yaml": DEBT, "batch.jsonl": batch });
    expect(refuse(project, ["keep", "--batch", "batch.jsonl"]).match(/^\S.*/gm)).toEqual(
      [
        /The batch has 8 faults, so nothing was written/,
        /^batch.jsonl:2: a.js:2 already has another decision, on line 1/,
        /^batch.jsonl:3: No cap has the ID a.js#MAX/,
        /^batch.jsonl:4: `dor` is not a field here. Did you mean `door`/,
        /^batch.jsonl:5: a.js:3 is 500, and not 400/,
        /^batch.jsonl:6: .*both `door` and `failure`/,
        /^batch.jsonl:7: `axis` cannot be `promt`/,
        /^batch.jsonl:8: .*is not a day of the calendar/,
        /^batch.jsonl:9: This names no cap/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(project.read("KEPT.yaml")).toBe(DEBT);
  });

  const good = lines([DECISIONS[0]]);
  test.each([
    [`${good}{"id": "a.js:3", "door": "It is cut off"\n\n${good}`, "<stdin>:2: a } is missing"],
    [`${good}{"id": "a.js:3", "door": "It is cut\n${good}`, "<stdin>:2: "],
    [`${good}Here are the rest:\n${good}`, "<stdin>:2: "],
    [`[\n${good},\n"a.js:3"\n]`, "<stdin>:4: This is no decision"],
    ["id: a.js:3\n", "<stdin>:1: a batch is a list of decisions"],
    ["\n", "The batch <stdin> is empty"],
  ])("refuses broken batch %#", (input, cause) => {
    const project = createProject({ "a.js": CARD, "KEPT.yaml": DEBT });
    expect(refuse(project, ["keep", "--batch", "-"], { input })).toContain(cause);
    expect(project.read("KEPT.yaml")).toBe(DEBT);
  });

  test("gives each cap its own decision and leaves the others, however they share a key", async () => {
    const values = [80, 200, 500, 900];
    const source = `export const card = (row) => [\n${values.map((value) => `  row.slice(0, ${value}),\n`).join("")}];\n`;
    const project = createProject({ "a.js": source, "b/c.js": "export const MAX_ROWS = 5;", "b/KEPT.yaml": "" });
    const look = () => survey({ cwd: project.root, cache: false });
    const said = (found) => standingsIn(found).map(({ status, reason }) => reason?.text ?? status);
    const starts = [
      "",
      `unreviewed: { a.js: { "card:row.slice": [${values.join(", ")}] } }`,
      `caps: { a.js: { "card:row.slice": { value: [${values.join(", ")}], door: The old one } } }`,
      `caps: { a.js: { "card:row.slice": [{ value: 80, door: The old one }, { value: [200, 500], door: The other one }] } }
unreviewed: { a.js: { "card:row.slice": 900 } }`,
    ];
    const ids = [...values.map((_, index) => `a.js:${index + 2}`), "b/c.js:1"];
    const doors = fc.array(fc.constantFrom("Door one", "Door two", "Door three"), { minLength: 5, maxLength: 5 });

    const property = fc.asyncProperty(
      fc.constantFrom(...starts),
      fc.shuffledSubarray(ids),
      doors,
      async (start, chosen, texts) => {
        project.write({ "KEPT.yaml": start, "b/KEPT.yaml": "" });
        const before = await look();
        const decisions = chosen.map((id, line) => ({
          id,
          line,
          request: { reason: { status: "door", text: texts[ids.indexOf(id)] } },
        }));
        const rounds = planDecisions(decisions, before, (error) => expect.unreachable(error.message));
        await writeRounds(rounds, project.root);

        const after = await look();
        const expected = said(before).map((was, index) => (chosen.includes(ids[index]) ? texts[index] : was));
        expect(said(after)).toEqual(expected);
        const listed = after.registries.flatMap(({ entries }) => entries.flatMap((entry) => entry.values));
        expect(listed).toHaveLength(expected.filter((one) => one !== "unnamed").length);
      },
    );
    await fc.assert(property, { seed: 18, numRuns: 80 });
  });
});

test("review asks in the order of the census, inside the gate, and about expired guesses", () => {
  const guess = (until) => `{ guess: Seemed enough, see: OPS-1, until: ${until}`;
  const project = createProject({
    ...FILES,
    "a.js": ASK.split("\n").slice(0, 3).join("\n").replace("2000)", '2000) + "…"'),
    "KEPT.yaml": `gate: [{ axis: [prompt] }]
caps:
  ai/ask.js:
    ask:page.slice: ${guess(inDays(-2))}, value: 2000 }
    sum:mail.slice: ${guess(inDays(30))}, value: 900 }\n`,
  });
  const { caps } = JSON.parse(succeed(project, ["census", "--format", "json"]));
  const ranked = caps.toSorted((a, b) => a.rank - b.rank).map(({ file, line }) => `${file}:${line}`);
  const asked = (...args) => succeed(project, ["review", "--dry-run", ...args]);
  const places = (text) => text.match(/\S+\.js:\d+/g);

  const text = asked();
  expect(places(text)).toEqual(ranked.filter((place) => ["a.js:3", "ai/ask.js:3"].includes(place)));
  expect(text).toContain(caps[0].rankedFor);
  expect(text).toContain("1 more lies outside the gate: add --gate outside.");
  expect(places(asked("--gate", "outside"))).toEqual(["log.js:1"]);
  expect(places(asked("ai", "--status", "guess")).sort()).toEqual(["ai/ask.js:3", "ai/ask.js:4"]);
});

test("review names an expired guess that stands in a comment, which it cannot rewrite", () => {
  const guessed = (days) => `// @kept guess: Seemed enough; see: OPS-1; until: ${inDays(days)}\n${FILES["log.js"]}`;
  const project = createProject({ "old.js": guessed(-2), "new.js": guessed(2), "KEPT.yaml": "" });
  expect(succeed(project, ["review", "--dry-run"]).split("\n").slice(1, -1)).toEqual([
    "The guess in the @kept comment at old.js:1 has expired: edit it there.",
  ]);
});

test("fix takes the caps of one owner and one receiver", () => {
  const project = createProject({ ...FILES, "b.js": ASK, CODEOWNERS: "* @all\n/b.js @kim\n" });
  const diff = succeed(project, ["fix", "name", "--owner", "all", "--receiver", "responses.create", "--dry-run"]);
  expect(diff.match(/^\+\+\+ .*/gm)).toEqual(["+++ b/ai/ask.js"]);
  expect(refuse(project, ["fix", "name", "--dry-run", "--write"])).toContain("rule each other out");
});

test("fix remove takes guesses by a filter, as it does other debt", () => {
  const entry = `{ value: 200, guess: Seemed enough, see: OPS-1, until: ${inDays(9)}, silent: Nobody reads on }`;
  const registry = `caps: { a.ts: { "show:text.slice": ${entry} } }\n`;
  const source = "export const show = (text: string) => console.log(text.slice(0, 200));\n";
  const project = createProject({ "a.ts": source, "b.ts": source, "KEPT.yaml": registry });
  expect(succeed(project, ["fix", "remove", "--status", "guess"]).match(/^\+\+\+ .*/gm)).toEqual([
    "+++ b/a.ts",
    "+++ b/KEPT.yaml",
  ]);
});

test("why gives the census's row as JSON, with the code, the entry and the history, by rank", () => {
  const project = createProject({ ...FILES, "log.js": `// One line of a terminal.\r\n${FILES["log.js"].trim()}\r\n` });
  project.commit("Trace less (#7)");
  succeed(project, ["keep", "log.js:2", "--door", DOOR, "--silent", "Only people skim it"]);
  const json = (...args) => JSON.parse(succeed(project, [...args, "--format", "json"]));
  const rows = json("census").caps;
  const { version, caps } = json("why", "log.js:2", "ai/ask.js:3");

  expect([version, caps]).toMatchObject([1, [rows[0], rows.at(-1)]]);
  expect(caps[0].next[0].command).toMatch(/^caplint keep 'ai\/ask.js#ask:page.slice'/);
  expect(caps[1]).toMatchObject({
    code: FILES["log.js"].trim(),
    comment: "// One line of a terminal.",
    entry: { file: "KEPT.yaml" },
    history: {
      steps: [
        {
          effect: "added",
          commit: { issues: ["#7"] },
          after: { file: "log.js", line: 2, text: FILES["log.js"].trim() },
        },
      ],
      gap: null,
    },
  });
  expect(succeed(project, ["why", "ai/ask.js:3"])).toContain(`Rank ${rows[0].rank} of 4\n  ${rows[0].rankedFor}\n`);
});
