import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { AXES, KINDS, UNITS } from "../../src/model/cap.js";
import { UserError } from "../../src/model/user-error.js";
import { decodeRegistry, encodeLike } from "../../src/registry/encoding.js";
import { ENTRY_FIELDS, RULE_NAMES, SECTIONS } from "../../src/registry/model.js";
import { parseRegistry } from "../../src/registry/parse.js";
import { seePath } from "../../src/registry/see.js";
import { REPOSITORY } from "../project.js";

const FOLDER = path.resolve("/project");
const FILE = path.join(FOLDER, "KEPT.yaml");
const SAMPLE = fs.readFileSync(path.join(import.meta.dirname, "sample.yaml"), "utf8");

const read = (text) =>
  JSON.parse(
    JSON.stringify(parseRegistry(text, FILE), (key, value) => (key === "span" || key === "spans" ? undefined : value)),
  );
const problemsOf = (text) => parseRegistry(text, FILE).problems.map(({ span, message }) => `${span.line}: ${message}`);
const withFields = (...fields) => `caps:\n  a.ts:\n    MAX:\n${fields.map((field) => `      ${field}\n`).join("")}`;
const DOOR = "door: The API takes no more";

test("reads every part of a registry", () => {
  const blank = {
    unreviewed: false,
    wildcard: false,
    reason: null,
    see: null,
    until: null,
    silent: null,
    axis: null,
    consumer: null,
  };
  const entry = (file, key, values, fields) => ({ ...blank, file: path.join(FOLDER, file), key, values, ...fields });
  expect(read(SAMPLE)).toEqual({
    file: FILE,
    folder: FOLDER,
    gate: null,
    exists: true,
    scan: { include: ["src"], exclude: ["src/demo"], also: ["src/build"], ignoreUnits: ["time"] },
    rules: { "uncounted-cut": "error" },
    forbid: [{ kind: "tokens", in: ["src/play"] }],
    receivers: [],
    doors: [
      {
        name: "chat-post",
        about: "The chat service rejects a post of more than 40,000 characters",
        limit: 40000,
        see: "https://example.com/docs/limits",
      },
    ],
    entries: [
      entry("src/chat.ts", "POST_MAX", [35000], { reason: { status: "door", text: "chat-post" } }),
      entry("src/reflect.ts", "reflect:lessons.slice", [3], {
        reason: { status: "failure", text: "Unbounded, the notebook reached 123 lines that contradicted each other" },
        see: "docs/incidents/notebook.md",
        silent: "The rest are derived again on the next run",
        axis: "prompt",
      }),
      entry("src/reflect.ts", "label:code.slice", [3], {
        reason: { status: "not-a-cap", text: "Currency codes are three letters" },
      }),
      entry("src/reflect.ts", "THINKING.*", [], {
        wildcard: true,
        reason: { status: "door", text: "Each budget is a tier that the provider defines" },
      }),
      entry("src/legacy.ts", "render:text.slice", [200], { unreviewed: true }),
    ],
    problems: [],
    loosened: [],
  });
});

describe("a registry as people save it", () => {
  const utf16 = (text) => Buffer.from(text, "utf16le");
  test.each([
    ["a byte order mark", Buffer.from(`\ufeff${SAMPLE}`)],
    ["UTF-16", utf16(`\ufeff${SAMPLE}`)],
    ["UTF-16 with no mark", utf16(SAMPLE)],
    ["big-endian UTF-16", utf16(`\ufeff${SAMPLE}`).swap16()],
    ["Latin-1", Buffer.from(`# café\n${SAMPLE}`, "latin1")],
    ["CRLF", Buffer.from(SAMPLE.replaceAll("\n", "\r\n"))],
    ["CR", Buffer.from(SAMPLE.replaceAll("\n", "\r"))],
    ["backslashes", Buffer.from(SAMPLE.replaceAll("src/", "src\\"))],
    ["./ and a closing slash", Buffer.from(SAMPLE.replaceAll("src/", "./src/").replace("[src]", "[./src/]"))],
    ["JSON", Buffer.from(JSON.stringify(parse(SAMPLE), null, 2))],
  ])("%s", (_, bytes) => {
    expect(read(decodeRegistry(bytes))).toEqual(read(SAMPLE));
    expect(encodeLike(bytes, decodeRegistry(bytes), "KEPT.yaml")).toEqual(bytes);
  });

  test("a stray byte after a mark of UTF-8 is read, and never written back as another", () => {
    const bytes = Buffer.concat([Buffer.from("\ufeff# caf"), Buffer.from([0xe9, 0x0a]), Buffer.from(SAMPLE)]);
    expect(read(decodeRegistry(bytes))).toEqual(read(SAMPLE));
    expect(() => encodeLike(bytes, decodeRegistry(bytes), "KEPT.yaml")).toThrow("Save it as UTF-8");
  });

  test.each([
    ['"200"', [200]],
    ["60_000", [60000]],
    ["60,000", [60000]],
    ["60 000", [60000]],
    ["1,00,000", [100000]],
    ["7.5e5", [750000]],
    ["0x400", [1024]],
    ["0.5", [0.5]],
    ["[200, 60_000, 200]", [200, 60000, 200]],
    ['[200, "60,000"]', [200, 60000]],
    ["[100,200]", [100, 200]],
  ])("the value %s", (written, values) => {
    expect(read(withFields(`value: ${written}`, DOOR))).toMatchObject({ entries: [{ values }], problems: [] });
  });

  test.each(["", "\n\n", "# nothing yet\n", "---\n", "version: 1\ncaps:\nunreviewed: {}\nscan: ~\n"])(
    "empty: %j",
    (text) => {
      expect(read(text)).toMatchObject({ exists: true, entries: [], problems: [] });
    },
  );

  test.each([
    "채팅 서비스가 긴 글을 거부한다",
    "接口最多接受二百个字符",
    "長すぎる投稿は拒否される",
    "ระบบรับได้ไม่เกินนี้",
    "todo lists hold 50 items",
  ])("the reason %s", (text) => {
    expect(read(withFields("value: 1", `failure: ${text}`))).toMatchObject({
      entries: [{ reason: { text } }],
      problems: [],
    });
  });

  test("anchors, aliases and merge keys", () => {
    const text = `caps:\n  a.ts:\n    A: &shared { value: 1, ${DOOR} }\n    B: *shared\n    C: { <<: *shared, value: 2 }\n`;
    expect(read(text).entries.map(({ key, values, reason }) => [key, values, reason.status])).toEqual([
      ["A", [1], "door"],
      ["B", [1], "door"],
      ["C", [2], "door"],
    ]);
  });

  test("no key is special", () => {
    const { entries, problems } = read(
      "unreviewed:\n  __proto__:\n    constructor: 1\n    __proto__: 2\n    404: 3\n    null: 4\n",
    );
    expect([entries.map(({ key }) => key), problems]).toEqual([["constructor", "__proto__", "404", "null"], []]);
  });
});

describe("a fault that leaves the rest usable", () => {
  test.each([
    [
      ["value: [200, 60,000]", DOOR],
      "4: The comma in `60,000` is ambiguous inside a list. Write 60_000 for one number, or put a space after the comma for two.",
    ],
    [["value: 200, 300, 5", DOOR], "4: `200, 300, 5` is not a number, nor a list of numbers such as [200, 500]."],
    [["value:", DOOR], "4: `value` has no number."],
    [[DOOR], "3: `MAX` has no `value`."],
    [["value: 1"], "3: `MAX` has no reason. It needs one of `door`, `failure`, `guess` and `not-a-cap`."],
    [["value: 1", DOOR, "failure: It crashed once"], "3: `MAX` has two reasons, `door` and `failure`. It takes one."],
    [["value: 1", "faliure: It crashed once"], "5: `faliure` is not a field here. Did you mean `failure`?"],
    [["value: 1", "not_a_cap: It is a port"], "5: `not_a_cap` is not a field here. Did you mean `not-a-cap`?"],
    [["value: 1", "failure: TODO find out"], "5: `failure: TODO find out` is a placeholder, not a reason."],
    [["value: 1", "failure: N/A"], "5: `failure: N/A` is a placeholder, not a reason."],
    [["value: 1", "failure: <what went wrong>"], "5: `failure: <what went wrong>` is a placeholder, not a reason."],
    [["value: 1", "failure: …"], "5: `failure: …` is a placeholder, not a reason."],
    [["value: 1", "failure: memory"], "5: `failure: memory` is a lone word, and a reason is a sentence."],
    [["value: 1", "failure: 内存"], "5: `failure: 内存` is a lone word, and a reason is a sentence."],
    [["value: 1", "door: slack"], "5: `slack` is an unknown door: it is neither a name under `doors` nor a sentence."],
    [["value: 1", DOOR, "silent: true"], "6: `silent: true` is a lone word, and a reason is a sentence."],
    [["value: 1", DOOR, "axis: promt"], "6: `promt` is not an axis. Did you mean `prompt`?"],
  ])("%j", (fields, problem) => {
    expect(problemsOf(withFields(...fields))).toEqual([problem]);
  });

  test.each([
    ["unreveiwed:\n", "1: `unreveiwed` is not a field here. Did you mean `unreviewed`?"],
    ["rules: { silent-cuts: off }", "1: `silent-cuts` is not a rule. Did you mean `silent-cut`?"],
    ["rules: { silent-cut: 2 }", "1: `2` is not a severity. Use error, warn or off."],
    ["forbid: [{ kind: token }]", "1: `token` is not a kind. Did you mean `tokens`?"],
    ["doors: { api: { limit: 5 } }", "1: The door `api` needs `about`: what sets the limit."],
    ["caps: [a.ts]", "1: `caps` must hold indented `name: value` lines."],
    ["unreviewed: { ../a.ts: { MAX: 1 } }", "1: `../a.ts` is not a relative path below this registry's folder."],
    [
      `caps: { a.ts: { "*": { ${DOOR} } } }`,
      "1: `*` is not a valid wildcard. It needs a named prefix, as in `LIMITS.*`.",
    ],
    [`caps: { a.ts: { A.*: { value: 1, ${DOOR} } } }`, "1: The wildcard `A.*` can pin no value. Remove `value`."],
    [
      `caps: { a.ts: { A: { value: 60,000, ${DOOR} } } }`,
      "1: A comma inside { } cuts `000` off from the value before it. Quote that value.",
    ],
  ])("%j", (text, problem) => {
    expect(problemsOf(text)).toEqual([problem]);
  });
});

describe("a registry that cannot be trusted", () => {
  const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`).join("");
  test.each([
    ["bad YAML", withFields("door: It says: no more"), /:4:13: not valid YAML: .*in quotes/],
    ["a tab", "caps:\n\ta.ts:\n", /:2:1: not valid YAML: .*Indent with spaces/],
    ["conflict markers", "caps:\n<<<<<<< HEAD\n  a.ts:\n=======\n>>>>>>> other\n", /:2:1: a merge conflict marker/],
    ["a duplicate key", "unreviewed:\n  a.ts:\n    A: 1\n    A: 2\n", /:4:5: duplicate key `A`, first on line 3/],
    [
      "a key under two spellings",
      "unreviewed:\n  a.ts:\n    A: 1\n  ./a.ts:\n    A: 2\n",
      /:5:5: duplicate key `A`, first on line 3/,
    ],
    ["a newer version", "version: 2\nnew-section: 1\n", /:1:1: this registry is version 2.*Upgrade/],
    ["two documents", "version: 1\n---\ncaps:\n", /:2:1: a second YAML document/],
    ["a no-break space", "version:\u00a01\ncaps:\n", /:1:1: this line has a no-break/],
    ["a code fence", "```yaml\nversion: 1\n```\n", /:1:1: a Markdown code fence/],
    ["a list", "- a\n", /:1:1: a registry is a mapping/],
    ["an alias bomb", `a0: &a0 x\n${bomb}`, /aliases expand this to over 100 times/],
    ["a circular alias", "caps: &a\n  a.ts: *a\n", /:2:9: the alias \*a has no anchor above it/],
    ["deep nesting", `caps: ${"[".repeat(20_000)}${"]".repeat(20_000)}`, /KEPT.yaml:1:\d+: this is nested too deeply/],
  ])("%s", (_, text, message) => {
    expect(() => parseRegistry(text, FILE)).toThrow(
      expect.objectContaining({ name: "UserError", message: expect.stringMatching(message) }),
    );
  });

  test("any damage gives a registry or a user's error", () => {
    const damage = fc.tuple(
      fc.nat(SAMPLE.length),
      fc.nat(20),
      fc.string({ unit: fc.constantFrom(..."\n :-[]{}&*!|>'\"#?,a1") }),
    );
    const isHandled = ([at, length, text]) => {
      try {
        return parseRegistry(SAMPLE.slice(0, at) + text + SAMPLE.slice(at + length), FILE).exists;
      } catch (error) {
        return error instanceof UserError;
      }
    };
    fc.assert(fc.property(damage, isHandled), { seed: 1, numRuns: 500 });
  });
});

test.each([
  ["docs/a.md#cause", "docs/a.md"],
  ["src\\a.ts:12", "src/a.ts"],
  ["docs/big outage.md", "docs/big outage.md"],
  ["NOTES.md", "NOTES.md"],
  ...["https://example.com/a.md", "#12", "OPS-7", "org/repo#12", "3f2a9c1", "the outage of May"].map((see) => [
    see,
    undefined,
  ]),
])("the path in see: %s", (see, expected) => {
  expect(seePath(see)).toBe(expected);
});

describe("schema.json", () => {
  const schema = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "schema.json"), "utf8"));
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);

  test("has the parser's vocabulary", () => {
    const { entry, unit, kind } = schema.definitions;
    expect(Object.keys(schema.properties)).toEqual(SECTIONS);
    expect(Object.keys(schema.properties.rules.properties)).toEqual(RULE_NAMES);
    expect(Object.keys(entry.properties)).toEqual(ENTRY_FIELDS);
    expect([entry.properties.axis.enum, unit.enum, kind.enum]).toEqual([[...AXES, null], UNITS, KINDS]);
  });

  test.each([
    [true, SAMPLE],
    [true, ""],
    [true, "version: 1\ncaps:\nunreviewed:\n"],
    [true, "scan: { include: src, ignore-units: time }\nforbid: { kind: slice }"],
    [true, withFields("value: 60,000", DOOR)],
    [true, withFields('value: [60_000, "2"]', DOOR)],
    [false, withFields(DOOR)],
    [false, withFields("value: 1")],
    [false, withFields("value: many", DOOR)],
    [false, withFields("value: []", DOOR)],
    [false, withFields("value: 1", DOOR, "failure: It crashed once")],
    [false, withFields("value: 1", DOOR, "note: A field that does not exist")],
    [false, `caps: { a.ts: { A.*: { value: 1, ${DOOR} } } }`],
    [false, "unreviewed: { a.ts: { A: { value: 1 } } }"],
    [false, "rules: { silent-cut: loud }"],
    [false, "doors: { api: { limit: 5 } }"],
    [false, "forbid: [{ in: [src] }]"],
  ])("agrees with the parser that this is valid: %s, %#", (isValid, text) => {
    expect([validate(parse(text)), problemsOf(text).length === 0]).toEqual([isValid, isValid]);
  });
});

test.each([
  ["failure: The outage in incident #123 made us retry", "#123 made us retry"],
  ["failure: #123 made us retry for ever", "#123 made us retry for ever"],
  ["failure: The outage in incident\n        #123 made us retry", "#123 made us retry"],
  ["door: As agreed in #ops last May", "#ops last May"],
  [`${DOOR}\n      see: #123`, "#123"],
  [`${DOOR}\n      silent: Nobody reads on, see #12\r`, "#12"],
  ['failure: "The outage in incident #123" #124 too', null],
  ["failure: >\n        The outage in incident #123", null],
  [`${DOOR} # since 2024\n      #123 is the ticket`, null],
  ["door: The C# client takes no more", null],
])("what YAML cuts off from %j is reported", (field, lost) => {
  // An anchor leaves the text to the YAML library.
  for (const head of ["", "version: &one 1\n"]) {
    const messages = problemsOf(head + withFields("value: 3", field));
    expect(messages).toEqual(lost ? [expect.stringContaining(`YAML takes \`${lost}\` for a comment`)] : []);
  }
});

test("a key may hold an entry for each value, and the schema agrees", () => {
  const list = (second) =>
    withFields(`- { value: 80, ${DOOR} }`, `- { value: ${second}, failure: It filled the disk }`);
  expect(read(list(500)).entries.map(({ values, reason }) => [values, reason.status])).toEqual([
    [[80], "door"],
    [[500], "failure"],
  ]);
  expect(problemsOf(list(500))).toEqual([]);
  expect(problemsOf(list("[80, 500]"))).toEqual([expect.stringMatching(/^5: Two entries of `MAX` list 80/)]);
  const schema = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "schema.json"), "utf8"));
  expect(new Ajv({ allowUnionTypes: true }).validate(schema, parse(list(500)))).toBe(true);
});
