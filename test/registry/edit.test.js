import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { editRegistries } from "../../src/registry/edit/apply.js";
import { parseRegistry } from "../../src/registry/parse.js";

const registry = path.resolve("/project/KEPT.yaml");
const SAMPLE = fs.readFileSync(path.join(import.meta.dirname, "sample.yaml"), "utf8");

const row = (section, file, key) => ({ registry, section, path: file, key });
const set = (file, key, fields) => ({ action: "set", row: row("caps", file, key), fields });
const edit = (text, ...edits) => editRegistries(edits, () => text).get(registry);

test("starts an empty registry, below its comments", () => {
  expect(edit("# Ours.\n", set("a.ts", "MAX", { value: [2, 1], door: "It says: no" }))).toBe(
    '# Ours.\nversion: 1\ncaps:\n  a.ts:\n    MAX:\n      value: [1, 2]\n      door: "It says: no"\n',
  );
});

test("inserts in sorted position, in the file's own indentation, spacing and line ends", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const before = "unreviewed:\n    a.ts:\n        A: 1\n\n    # About c.\n    c.ts:\n        C: 3\n        E: 5";
  const add = (file, key) => ({ action: "set", row: row("unreviewed", file, key), fields: { value: [9] } });
  expect(edit(crlf(before), add("b.ts", "B"), add("c.ts", "D"))).toBe(
    crlf(
      "unreviewed:\n    a.ts:\n        A: 1\n\n    b.ts:\n        B: 9\n\n    # About c.\n    c.ts:\n        C: 3\n        D: 9\n        E: 5",
    ),
  );
});

test("sorts entries around dividers, which stay where they are", () => {
  const body = (file) => `  ${file}:\n    A:\n      value: 1\n`;
  const added = edit(
    "caps:\n  # >= b\n  # >= d\n\nunreviewed:\n",
    ...["d.ts", "a.ts", "c.ts"].map((file) => set(file, "A", { value: [1] })),
  );
  expect(added).toBe(`caps:\n${body("a.ts")}  # >= b\n${body("c.ts")}  # >= d\n${body("d.ts")}\nunreviewed:\n`);
  expect(edit(added, { action: "move", row: row("caps", "c.ts", "A"), to: row("caps", "e.ts", "A") })).toBe(
    `caps:\n${body("a.ts")}  # >= b\n  # >= d\n${body("d.ts")}${body("e.ts")}\nunreviewed:\n`,
  );
});

test("changes a field in place, and keeps its quoting and its comment", () => {
  const before = "caps:\n  './a.ts':\n    MAX:\n      value: 200   # was 100\n      door: 'Old words' # ask ops\n";
  expect(edit(before, set("a.ts", "MAX", { value: [300], door: "It's new", see: "#12" }))).toBe(
    "caps:\n  './a.ts':\n    MAX:\n      value: 300   # was 100\n      door: 'It''s new' # ask ops\n      see: \"#12\"\n",
  );
});

test("an entry on one line stays on one line", () => {
  const before = "caps:\n  a.ts:\n    MAX: { value: 1, door: 'Old words' } # note\n";
  expect(edit(before, set("a.ts", "MAX", { value: [2], silent: "Rare, and harmless" }))).toBe(
    "caps:\n  a.ts:\n    MAX: { value: 2, door: 'Old words', silent: \"Rare, and harmless\" } # note\n",
  );
});

test("a reason takes the place of the debt, and takes its comments along", () => {
  const before =
    "version: 1\ncaps: {}\nunreviewed:\n  # The old parser.\n  a.ts:\n    # Ask ops.\n    MAX: 200 # since May\n";
  expect(edit(before, set("a.ts", "MAX", { value: [200], door: "The API says so" }))).toBe(
    "version: 1\ncaps:\n  # The old parser.\n  a.ts:\n    # Ask ops.\n    MAX: # since May\n      value: 200\n      door: The API says so\nunreviewed:\n",
  );
});

test("a move keeps the entry's lines, block scalars included", () => {
  const body = "      value: 60_000\n      failure: |\n        It crashed.\n        # Not a comment.\n";
  const before = `caps:\n  a.ts:\n    # Mine.\n    "OLD":\n${body}  b.ts:\n    Z: { value: 1, door: Some words }\n`;
  expect(edit(before, { action: "move", row: row("caps", "a.ts", "OLD"), to: row("caps", "b.ts", "NEW") })).toBe(
    `caps:\n  b.ts:\n    # Mine.\n    "NEW":\n${body}    Z: { value: 1, door: Some words }\n`,
  );
});

test("a removal leaves the comments", () => {
  const before = "unreviewed:\n  a.ts: # old\n    # Ask ops.\n    A: 1 # since May\n  b.ts:\n    B: 2\n";
  expect(edit(before, { action: "remove", row: row("unreviewed", "a.ts", "A") })).toBe(
    "unreviewed:\n  # old\n  # Ask ops.\n  # since May\n  b.ts:\n    B: 2\n",
  );
});

test("an edit that changes nothing gives no text", () => {
  expect(edit(SAMPLE, set("src/chat.ts", "POST_MAX", { value: [35000], door: "chat-post" }))).toBeUndefined();
});

test("an edit that would change another entry through an alias is refused", () => {
  const text = "caps:\n  a.ts:\n    A: &shared\n      value: 1\n      door: Some words\n    B: *shared\n";
  expect(() => edit(text, set("a.ts", "A", { value: [2] }))).toThrow(/nothing was written.*anchors/);
  expect(() => edit(text, { action: "remove", row: row("caps", "a.ts", "A") })).toThrow(/nothing was written/);
  expect(edit(text, set("a.ts", "C", { value: [2], door: "More words" }))).toBe(
    `${text}    C:\n      value: 2\n      door: More words\n`,
  );
});

test("a move from a row that has gone meanwhile is refused", () => {
  expect(() => edit(SAMPLE, { action: "move", row: row("caps", "x.ts", "A"), to: row("caps", "y.ts", "A") })).toThrow(
    /run it again/,
  );
});

test("a reason that arrived meanwhile is not written over", () => {
  const mine = set("src/chat.ts", "POST_MAX", { door: "My own words" });
  expect(() => edit(SAMPLE, { ...mine, seen: [] })).toThrow(/run it again/);
  expect(edit(SAMPLE, { ...mine, seen: ["chat-post"] })).toContain("My own words");
});

const LAYOUTS = [
  SAMPLE,
  SAMPLE.replaceAll("\n", "\r\n"),
  SAMPLE.replaceAll("\n", "\r"),
  `---\n${SAMPLE.replaceAll("src/", "./src/")}...\n`,
  SAMPLE.replace(/^(?=.)/gm, "  "),
  JSON.stringify(parse(SAMPLE), null, 2),
  stringify(parse(SAMPLE), { indent: 4, lineWidth: 30, defaultStringType: "QUOTE_SINGLE" }),
  stringify(parse(SAMPLE), { collectionStyle: "flow", lineWidth: 60 }),
  stringify(parse(SAMPLE), { indentSeq: false, defaultStringType: "BLOCK_FOLDED", defaultKeyType: "PLAIN" }),
];

test("in any layout, any edits give the entries asked for and keep every comment", () => {
  const hostile = fc.string({ unit: fc.constantFrom(..."ab :#'\"\\-?[]{},&!|>%@`\n\t한😀\x7f"), minLength: 1 });
  const step = fc.record({
    action: fc.constantFrom("add", "change", "move", "remove"),
    pick: fc.nat(),
    file: fc.constantFrom("src/chat.ts", "src/reflect.ts", "a b#c/[id].ts", "-x.ts", "z.ts"),
    key: hostile,
    words: hostile,
    value: fc.array(fc.nat(999), { minLength: 1, maxLength: 3 }).map((values) => values.sort((a, b) => a - b)),
  });
  const summarize = (text) =>
    parseRegistry(text, registry).entries.map(({ file, key, unreviewed, values, reason }) => ({
      row: row(
        unreviewed ? "unreviewed" : "caps",
        path.relative(path.dirname(registry), file).replaceAll(path.sep, "/"),
        key,
      ),
      values,
      text: reason?.text,
    }));
  const sorted = (entries) => entries.map((entry) => JSON.stringify(entry)).sort();

  const property = fc.property(fc.constantFrom(...LAYOUTS), fc.array(step, { minLength: 1 }), (text, steps) => {
    const model = summarize(text).filter((entry) => !entry.row.key.endsWith("*"));
    const untouched = summarize(text).filter((entry) => entry.row.key.endsWith("*"));
    const edits = steps.flatMap(({ action, pick, file, key, words, value }, index) => {
      const chosen = model[pick % model.length];
      const fields = { value, door: null, "not-a-cap": null, failure: `So it went ${words}`.trim() };
      if (action === "add" || !chosen) {
        model.push({ row: row("caps", file, key + index), values: value, text: fields.failure });
        return set(file, key + index, fields);
      }
      const from = chosen.row;
      if (action === "remove") {
        model.splice(model.indexOf(chosen), 1);
        return { action, row: from };
      }
      if (action === "move") {
        chosen.row = row(from.section, file, key + index);
        return { action, row: from, to: chosen.row };
      }
      Object.assign(chosen, { row: { ...from, section: "caps" }, values: value, text: fields.failure });
      return set(from.path, from.key, fields);
    });

    const result = edit(text, ...edits) ?? text;
    expect(sorted(summarize(result))).toEqual(sorted([...model, ...untouched]));
    for (const comment of text.match(/# [^\r\n]*/g) ?? []) expect(result).toContain(comment);
    expect(new Set(result.match(/\r\n|\r|\n/g))).toEqual(new Set(text.match(/\r\n|\r|\n/g)));
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("in any layout, the entries of one key are added, changed, moved and removed one by one", () => {
  const data = {
    caps: {
      "a.ts": {
        K: [
          { value: 1, door: "Reason 1" },
          { value: [2, 3], door: "Reason 2" },
        ],
        L: { value: 4, door: "Reason 4" },
      },
    },
  };
  const layouts = [
    "caps:\n  a.ts:\n    # one\n    K: # two\n      # three\n      - value: 1 # four\n        door: Reason 1\n\n      # five\n      -\n        value: [2, 3]\n        door: >-\n          Reason 2\n    L: # six\n      # seven\n      value: 4\n      door: Reason 4\n",
    "caps:\r\n  a.ts:\r\n    K:\r\n      - { value: 1, door: Reason 1 } # one\r\n      - { value: [2, 3],\r\n          door: Reason 2 }\r\n    L: { value: 4, door: Reason 4 }\r\n",
    JSON.stringify(data, null, 2),
    stringify(data, { indent: 4 }),
    stringify(data, { indentSeq: false }),
  ];
  const step = fc.record({
    action: fc.constantFrom("add", "change", "move", "remove"),
    pick: fc.nat(),
    key: fc.constantFrom(..."JKL"),
  });
  const entriesOf = (text) => parseRegistry(text, registry).entries;
  const summary = (entries) => entries.map(({ key, values, reason }) => `${key} ${values} ${reason.text}`).sort();

  const property = fc.property(
    fc.constantFrom(...layouts),
    fc.array(step, { minLength: 1, maxLength: 5 }),
    (start, steps) => {
      let text = start;
      for (const [index, { action, pick, key }] of steps.entries()) {
        const model = entriesOf(text);
        const chosen = model[pick % model.length];
        const [from, to] = [{ ...row("caps", "a.ts", chosen?.key), item: chosen?.item }, row("caps", "a.ts", key)];
        const fresh = { values: [10 + index], reason: { text: `Fresh reason ${index}` } };
        const fields = { value: fresh.values, door: fresh.reason.text };
        if (action === "add" || !chosen) {
          text = edit(text, { action: "set", row: { ...to, item: `${fresh.values}` }, fields });
          model.push({ key, ...fresh });
        } else if (action === "change") {
          text = edit(text, { action: "set", row: from, fields });
          Object.assign(chosen, fresh);
        } else if (action === "remove") {
          text = edit(text, { action, row: from });
          model.splice(model.indexOf(chosen), 1);
        } else if (key !== chosen.key) {
          text = edit(text, { action, row: from, to: { ...to, item: `${chosen.values}` } });
          chosen.key = key;
        }
        expect(summary(entriesOf(text))).toEqual(summary(model));
      }
      for (const comment of start.match(/# \w+/g) ?? []) expect(text).toContain(comment);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("an edit that knew nothing of a key's list is refused", () => {
  const text =
    "caps:\n  a.ts:\n    K:\n      - { value: 1, door: Some words }\n      - { value: 2, door: More words }\n";
  expect(() => edit(text, set("a.ts", "K", { value: [1, 2], door: "My own words" }))).toThrow(/run it again/);
});

test("a key that is too long for one line of YAML is never written, and can still be removed", () => {
  const key = "K".repeat(1100);
  expect(() => edit("", set("a.ts", key, { value: [1] }))).toThrow("YAML allows 1024");
  const text = `unreviewed:\n  a.ts: { A: 1, ? ${key} : 2 }\n`;
  expect(parse(edit(text, { action: "remove", row: row("unreviewed", "a.ts", key) }))).toEqual({
    unreviewed: { "a.ts": { A: 1 } },
  });
});
