// Routes that look like one to a model or a store and are none, and names that decide where the source shows no class.
import { describe, expect, test } from "vitest";
import { capsOf } from "../python/caps.js";
import { axesInPython, axesOf, capIn } from "./caps.js";

const FS = "import fs from 'node:fs';";

test("a list of records that have a prompt is not sent to a model by being copied", () => {
  const listed = "const rows = jobs.slice(0, 20).map((job) => ({ model: job.model, prompt: job.prompt }));";

  expect(axesOf(capIn(`${listed} console.log(rows)`))).toBe("output");
  expect(capIn(`${listed} ask(rows)`).axis).toBe("prompt");
});

test("a tool that saves what it has let through gives the model none of it", () => {
  const tool = (work) => `${FS} const MAX_BYTES = 9000;
    tool({ description: 'd', parameters, execute({ text }) { if (text.length > MAX_BYTES) throw new Error(); ${work}; return text } })`;

  expect(axesOf(capIn(tool("fs.writeFileSync(file, text)")))).toBe("store");
  expect(axesOf(capIn(tool("")))).toBe("prompt");
});

test.each([
  ["prompt", "{ name: 'read', call: () => s.slice(0, 200), renderUse: () => s }"],
  ["prompt", "{ name: 'read', call() { return s.slice(0, 200) }, renderUse() { return s } }"],
  ["prompt", "{ read() { return s.slice(0, 200) }, write() { return s } }"],
  [null, "{ name: 'read', call: () => s, renderUse: () => s.slice(0, 200) }"],
  [null, "{ name: 'read', call() { return s }, renderUse() { return s.slice(0, 200) } }"],
])("the axis is %s for a method of the listed tool %s", (axis, tool) => {
  expect(capIn(`const read = ${tool}; start({ tools: [read] })`).axis).toBe(axis);
});

test.each([
  ["record", "event-log"],
  ["record", "telemetry"],
  ["store", "catalog"],
])("the axis is %s for a file that the module %s writes", (axis, name) => {
  const writer = `${FS} export const add = (line) => fs.appendFileSync(file, line)`;

  expect(capIn(`import { add } from './${name}'; add(s.slice(0, 200))`, { [`${name}.ts`]: writer }).axis).toBe(axis);
});

describe("far from its cut", () => {
  const steps = Array.from({ length: 200 }, (_, at) => `const v${at + 1} = v${at};`).join("");
  const far = (start, end) => capIn(`${FS} const v0 = ${start}; ${steps} ${end}`);

  test("a store is not trusted, and the gap says so", () => {
    const { axis, gap } = far("s.slice(0, 200)", "fs.writeFileSync(file, v200)");

    expect(axis).toBeNull();
    expect(gap.why).toBe("what is kept comes to `fs.writeFileSync`, but by a way too long or too indirect to trust");
  });

  test.each([
    ["output", "s.slice(0, 200)", "console.log(v200)"],
    ["output", "query.limit(20)", "console.log(v200)"],
    [null, "open({ maxRows: 20 })", "console.log(v200)"],
    ["prompt", "open({ maxRows: 20 })", "ask(v200)"],
  ])("the axis is %s from %s to %s", (axis, start, end) => expect(far(start, end).axis).toBe(axis));
});

test("a limit that is given to a dispatcher bounds its result, and not what each of its handlers does", () => {
  const handlers = Array.from({ length: 9 }, (_, at) => `h${at}: ({ limit }) => console.log(rows.slice(0, limit))`);
  const { receivers } = capIn(`const table = { ${handlers.join()} }; ask(table[name]({ limit: 20 }))`);

  expect(receivers.map(({ axis }) => axis)).toEqual(["prompt"]);
});

test.each([
  ["prompt", "note_sender"],
  ["output", "note_printer"],
])("the axis is %s where an object of unknown class is called %s", (axis, object) => {
  const classes = `class NoteSender:\n  def take(self, text):\n    ask(text)\nclass NotePrinter:\n  def take(self, text):\n    print(text)\n`;

  expect(axesInPython(`${classes}def run(app):\n  app.${object}.take(s[:200])`)).toEqual([axis]);
});

test.each([
  ["prompt", "THREAD_CONTEXT_LIMIT"],
  ["prompt", "MAX_SAMPLE_EMAILS"],
  [null, "MAX_THREADS"],
  [null, "MAX_SIZE"],
  [null, "MAX_TURNS_PER_CHAT"],
  [null, "MAX_CONCURRENT_EMAILS"],
])("the axis is %s for %s, by what the name counts", (axis, name) => {
  expect(capIn(`const ${name} = 20; ask(await search({ limit: ${name} }))`).axis).toBe(axis);
});

test.each([
  [null, "Date.now()"],
  ["store", "note"],
])("the axis is %s for a guard on a saved list of %s", (axis, item) => {
  const text = `${FS} function f() { fires.push(${item}); if (fires.length > 30) throw new Error(); fs.writeFileSync(file, fires.join()) }`;

  expect(capIn(text).axis).toBe(axis);
});

test.each([
  ["output", "const draft = { role: 'user', content: s.slice(0, 200) }; console.log(draft.content)"],
  [
    "prompt output",
    "const draft = { role: 'user', content: s.slice(0, 200) }; console.log(draft.content); await send(draft)",
  ],
  ["", "await show({ id, timestamp, role: 'system', content: s.slice(0, 200) })"],
  ["prompt", "await show({ id, timestamp, role: 'user', content: s.slice(0, 200) })"],
  ["", "await show({ type: 'text', content: s.slice(0, 200) })"],
  ["prompt", "await show({ type: 'tool_result', content: s.slice(0, 200) })"],
  ["output", "const buildPrompt = () => `Allow ${s.slice(0, 200)}?`; console.log(buildPrompt())"],
  ["output", "function generateText(text) { console.log(text) } generateText(s.slice(0, 200))"],
  ["output", "import twilio from 'twilio'; twilio().messages.create({ body: s.slice(0, 200) })"],
])("the receivers are %j where a name or a shape suggests a model: %s", (axes, text) => {
  expect(axesOf(capIn(text))).toBe(axes);
});

test("a message that is made in the call of a store goes there", () => {
  const text =
    "from django.db import models\nclass Note(models.Model): ...\nNote.notes.create(role='user', content=s[:200])";

  expect(axesInPython(text)).toEqual(["store"]);
});

test("a module of the project is not the package of the same name", () => {
  const [cap] = capsOf({
    "a.py": "from agents import Runner\nRunner().run(s[:200])",
    "agents.py": "class Runner:\n  def run(self, text):\n    print(text)",
  });

  expect(cap.axis).toBe("output");
});

test("a method is found by its name on an object whose type is an imported interface", () => {
  const port = `import { ask } from "./ask";
    export interface Port { relay(text: string): void }
    export class Model implements Port { relay(text) { ask(text) } }`;
  const text = "import { Port } from './port'; export const f = (port: Port) => port.relay(s.slice(0, 200))";

  expect(capIn(text, { "port.ts": port }).axis).toBe("prompt");
});

test("a field of a reply that another file saves is what the token limit bounds", () => {
  const save = `${FS} export const save = (text) => fs.writeFileSync(file, text)`;
  const text = `import { save } from './save'; import { generateText } from 'ai';
    save((await generateText({ maxOutputTokens: 200 })).text)`;

  expect(capIn(text, { "save.ts": save }).axis).toBe("store");
});

test.each([
  [null, "NoteCache"],
  ["prompt", "Notes"],
])("the axis is %s for an eviction in the class %s", (axis, name) => {
  const text = `const MAX_ENTRIES = 100; class ${name} { all = [];
    trim() { if (this.all.length > MAX_ENTRIES) this.all.shift() } send() { ask(this.all) } }`;

  expect(capIn(text).axis).toBe(axis);
});

test.each([
  ["prompt", "content"],
  [null, "meta"],
])("the axis is %s for the keyword %s of a tool's result", (axis, keyword) => {
  expect(axesInPython(`ToolResult(${keyword}=s[:200])`)).toEqual([axis]);
});

test.each([
  ["prompt", 3],
  [null, 4],
])("the axis is %s for an error that is thrown out of %i calls", (axis, calls) => {
  const callers = Array.from({ length: calls - 1 }, (_, at) => `function f${at + 1}() { f${at}() }`).join("\n");
  const text = `function f0() { throw new Error(s.slice(0, 200)) } ${callers} try { f${calls - 1}() } catch (error) { ask(error.message) }`;

  expect(capIn(text).axis).toBe(axis);
});

test.each([
  ["prompt", "ask(this.notes.slice(0, this.most))"],
  [null, "new Inner(this.most)"],
])("the axis is %s for a limit in a field that goes on to %s", (axis, next) => {
  const text = `class Inner { constructor(own) { this.own = own } run() { ask(rows.slice(0, this.own)) } }
    class Outer { constructor(size) { this.most = size } run() { ${next} } }
    const MAX_NOTES = 20; new Outer(MAX_NOTES)`;

  expect(capIn(text).axis).toBe(axis);
});

test.each([
  ["prompt", "generateText({ prompt: s.slice(0, 200) })"],
  [null, "generateText({ headers: { title: s.slice(0, 200) } })"],
  [null, "const rows = jobs.slice(0, 20); for (const row of rows) { const prompt = row.firstPrompt.trim() }"],
])("the axis is %s for %s", (axis, text) =>
  expect(capIn(`import { generateText } from 'ai'; ${text}`).axis).toBe(axis),
);

test("the lists of a `zip` are kept apart", () => {
  const zipped = (name) => axesInPython(`for a, b in zip(xs[:20], ys):\n  ask(${name})`);

  expect([...zipped("a"), ...zipped("b")]).toEqual(["prompt", null]);
});

test("a schema bounds what is declared to be of its type", () => {
  const schema = `import { z } from 'zod'; const note = z.object({ text: z.string().max(200), id: z.string() });
    export type Note = z.infer<typeof note>`;
  const axisOf = (field) =>
    capIn(`import type { Note } from './note'; export const f = (note: Note) => ask(note.${field})`, {
      "note.ts": schema,
    }).axis;
  const python =
    "from fastapi import Path\nName = Annotated[str, Path(max_length=64)]\ndef f(name: Name):\n  ask(name)";

  expect([axisOf("text"), axisOf("id"), ...axesInPython(python)]).toEqual(["prompt", null, "prompt"]);
});
