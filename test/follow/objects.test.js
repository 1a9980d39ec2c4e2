// Routes through objects that are changed in place, known by their types, or read by their names.
import { describe, expect, test } from "vitest";
import { axesInPython, axesOf, capIn } from "./caps.js";

const NOTE = "class Note { text = ''; send() { ask(this.text) } }";

describe("a model gets what goes through", () => {
  test.each(
    Object.entries({
      "a list under another name": "const own = groups.get(id); own.push(s.slice(0, 200)); ask(groups)",
      "the item of a loop": "for (const row of rows) row.text = s.slice(0, 200); ask(rows)",
      "the item of a callback": "rows.forEach((row) => { row.text = s.slice(0, 200) }); ask(rows)",
      "a field that is set from outside": `${NOTE} export function f(note: Note) { note.text = s.slice(0, 200) }`,
      "a field of an item of a typed list": `${NOTE} export function f(all: Note[]) { const note = all[0]; note.text = s.slice(0, 200) }`,
      "a declared result": `${NOTE} const load = async (): Promise<Note> => find(); const note = await load(); note.text = s.slice(0, 200)`,
      "a function that is handed in by its name":
        "export function formatPage(s) { return s.slice(0, 200) } export const run = (deps) => ask(deps.formatPage(page))",
      "a list that is made of the cut one": "ask(rows.slice(0, 20).map((row) => row.id))",
      "a list that a loop empties":
        "const MAX_CHARS = 5000; while (total > MAX_CHARS) { const old = notes.shift(); total -= old.length } ask(notes)",
      "a list that is handed down twice":
        "const add = (to, text) => to.push(text); function fill(out) { add(out, s.slice(0, 200)) } const all = []; fill(all); ask(all)",
      "a field that a helper fills":
        "const add = (to) => to.push(s.slice(0, 200)); class A { all = []; fill() { add(this.all) } send() { ask(this.all) } }",
      "the last of many fields under one key":
        "const t = s.slice(0, 200); const all = { note: { a: t, b: t, c: t, d: t } }; ask(all.note.d)",
      "the last of many calls of a helper's helper":
        "const trim = (t) => t.trim(); const tidy = (t) => trim(t); const t = s.slice(0, 200); tidy(t); tidy(t); tidy(t); ask(tidy(t))",
      "an abstract method":
        "abstract class A { abstract read(): string; run() { ask(this.read()) } } class B extends A { read() { return s.slice(0, 200) } }",
      "a settled promise":
        "const [one] = await Promise.allSettled(all.map((s) => `${s.slice(0, 200)}`)); ask(one.value)",
      "a replacement that is a function": "function head() { return s.slice(0, 200) } ask(page.replace(/x/, head))",
      "a default in a schema":
        "const Config = z.object({ maxRows: z.number().default(20) }); ask(rows.slice(0, Config.parse(raw).maxRows))",
    }),
  )("%s", (_, text) => expect(capIn(text).axis).toBe("prompt"));

  test.each(
    Object.entries({
      "a message that is changed in place":
        "def shorten(messages):\n  for one in messages:\n    one['content'] = s[:200]\nshorten(history)\nask(history)",
      "a protocol":
        "from typing import Protocol\nclass Sink(Protocol):\n  def send(self, text): ...\nclass Model:\n  def send(self, text):\n    ask(text)\ndef run(sink: Sink):\n  sink.send(s[:200])",
      "a record's copy": "ask(note.replace(body=s[:200]).body)",
      "an error's arguments": "try:\n  raise ValueError(s[:200])\nexcept ValueError as error:\n  ask(error.args[0])",
      "a setting that is read by its name":
        "save(Settings(tree_max_rows=20))\ndef show():\n  ask(rows[:load()['tree_max_rows']])",
      "an option of a command":
        "@click.option('--max-rows', type=int, default=20)\ndef main(max_rows):\n  ask(search(limit=max_rows))",
    }),
  )("%s", (_, text) => expect(axesInPython(text)).toEqual(["prompt"]));
});

describe("a model does not get", () => {
  test.each(
    Object.entries({
      "what a copy of a list is given": "const own = [...rows]; own.push(s.slice(0, 80)); console.log(own); ask(rows)",
      "the ID of an item":
        "for (const row of rows.slice(0, 20)) { console.log(row.title); ask(pages[`${row.id}`] + row.id) }",
      "a count of the items": "const last = rows.slice(-20); console.log(last); ask(last.count(row))",
      "what a slice of a list is given":
        "const own = rows.slice(); own.push(s.slice(0, 80)); console.log(own); ask(rows)",
      "what a name is given once it means another list":
        "let own = rows; own = []; own.push(s.slice(0, 80)); console.log(own); ask(rows)",
      "another emitter's error":
        "child.on('error', (e) => ask(e)); const t = s.slice(0, 80); console.log(t); bus.emit('error', t)",
      "another caller's tree":
        "class Row { text = '' } function tree(s) { const row = new Row(); row.text = s; return read(row) } const read = (row: Row) => row.text; console.log(tree(s.slice(0, 80))); ask(tree(s))",
      "a default that a schema only checks":
        "const Run = z.object({ maxRows: z.number().default(20) }); ask(Run.parse(raw).title); console.log(rows.slice(0, Run.parse(raw).maxRows))",
    }),
  )("%s", (_, text) => expect(axesOf(capIn(text))).toBe("output"));
});

describe("a guard bounds what its function goes on to make", () => {
  test.each([
    [
      "prompt",
      "function read(file) { if (stat(file).size > 5000) throw new Error('large'); return load(file) } ask(read(f))",
    ],
    [
      "prompt",
      "const MAX_DEPTH = 5; function walk(dir, depth, out) { if (depth > MAX_DEPTH) return; out.push(dir.name) } const all = []; walk(root, 0, all); ask(all)",
    ],
    [
      "prompt",
      "const MAX_BYTES = 5000; function read(f) { if (stat(f).size > MAX_BYTES) all[f] = 'large'; else all[f] = load(f); return all } ask(read(f))",
    ],
    [
      "prompt",
      "const rows = load(); if (JSON.stringify(rows.map(show)).length > 5000) throw new Error('large'); ask(rows)",
    ],
    ["", "function note(id) { if (recent.size > 50) recent.delete(oldest); return page } ask(note(id))"],
  ])("%j for %s", (axes, text) => expect(axesOf(capIn(text))).toBe(axes));
});

test("what another file saves of one item is not what a list's cut keeps", () => {
  const save = { "save.ts": "export const save = (row) => localStorage.setItem('state', row.state)" };
  const text = "import { save } from './save'; const page = rows.slice(0, 20); console.log(page);";
  expect(axesOf(capIn(`${text} for (const row of page) save({ state: row.state })`, save))).toBe("output");
});

test("a word for workers names what is listed, beside a word for a list", () => {
  expect(capIn("const MAX_RECENT_SESSIONS = 5; ask(await find({ limit: MAX_RECENT_SESSIONS }))").axis).toBe("prompt");
});

test("a long chain of names for parts of one object is read", () => {
  const chain = Array.from({ length: 5000 }, (_, at) => `const t${at + 1} = t${at}.next;`).join("\n");
  expect(capIn(`${chain}\nt5000.push(s.slice(0, 200)); ask(t4999)`).axis).toBe("prompt");
});
