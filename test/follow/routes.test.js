import path from "node:path";
import { describe, expect, test } from "vitest";
import { capsOf } from "../python/caps.js";
import { axesInPython, axesOf, capIn } from "./caps.js";

const stopsOf = ({ route }) => route.map(({ file, line }) => `${path.basename(file)}:${line}`);

test("a route gives each line from the cut to the API, across files", () => {
  const { receivers } = capIn(
    `import { brief } from "./index";\nconst { head } = brief(page);\nask(\`Read: \${head}\`);`,
    {
      "index.ts": `export * from "./brief";`,
      "brief.ts": `export function brief(page) {\n  const head = page.slice(0, 2000);\n  return { head };\n}`,
    },
  );

  expect(receivers).toMatchObject([{ axis: "prompt", by: "openai responses.create", told: false }]);
  expect(stopsOf(receivers[0])).toEqual(["brief.ts:2", "brief.ts:3", "a.tsx:3", "a.tsx:4", "ask.ts:3"]);
});

describe("a route passes through", () => {
  test.each(
    Object.entries({
      "a state that is updated by a function":
        "function A() { const [all, setAll] = useState([]); on((e) => setAll((old) => [e, ...old].slice(0, 50))); ask(all) }",
      "a class field": "class A { keep(s) { this.text = s.slice(0, 200) } send() { ask(this.text) } }",
      "a field that is read from outside": "class A { keep(s) { this.text = s.slice(0, 200) } } ask(new A().text)",
      "a parameter that is a field too":
        "class A { constructor(private text: string) { ask(text) } } new A(s.slice(0, 200))",
      "a getter": "class A { get head() { return s.slice(0, 200) } } ask(new A().head)",
      "an override":
        "class A { run() { ask(this.text()) } text() {} } class B extends A { text() { return s.slice(0, 200) } }",
      "a typed parameter": "class A { text() { return s.slice(0, 200) } } export const f = (a: A) => ask(a.text())",
      "a method of a name that is unique":
        "class A { teaser() { return s.slice(0, 200) } } export const f = (x) => ask(x.teaser())",
      "a list": "const lines = []; for (const row of rows.slice(0, 20)) lines.push(row.title); ask(lines.join())",
      "a list that a helper fills":
        "function fill(out) { out.push(s.slice(0, 200)) } const all = []; fill(all); ask(all)",
      "a map": "const seen = new Map(); seen.set(id, s.slice(0, 200)); ask(seen.get(id))",
      "a tuple": "function f() { return [s.slice(0, 200), 0] } const [text] = f(); ask(text)",
      "a table of handlers": "const table = { read: (s) => s.slice(0, 200) }; ask(table[name](input))",
      "a list of handlers": "const all = [(s) => s.slice(0, 200)]; for (const handle of all) ask(await handle(input))",
      "a callback": "function each(done) { done(s.slice(0, 200)) } each((text) => ask(text))",
      "a promise": "ask(await new Promise((resolve) => resolve(s.slice(0, 200))))",
      "an event": "bus.on('page', (text) => ask(text)); export const f = () => bus.emit('page', s.slice(0, 200))",
      "an error": "function f() { throw new Error(s.slice(0, 200)) } try { f() } catch (error) { ask(error.message) }",
      JSON: "ask(JSON.parse(JSON.stringify({ head: s.slice(0, 200) })).head)",
      "React state and props":
        "const Send = ({ text }) => <button onClick={() => ask(text)} />; function App() { const [v, setV] = useState(''); setV(s.slice(0, 200)); return <Send text={v} /> }",
      "a helper that takes the limit": "const clip = (s, n) => s.slice(0, n); ask(clip(page, 200))",
      "a guard that refuses": "export function f(s) { if (s.length > 2000) throw new Error('long'); ask(s) }",
      "a loop that stops": "const out = []; for (const x of xs) { if (out.length >= 20) break; out.push(x) } ask(out)",
      "a list that is cut in place": "const xs = load(); xs.length = 20; ask(xs)",
      "a function with a built-in's name": "function type(text) { ask(text) } type(s.slice(0, 200))",
      "a text that is added to": "let all = ''; all = all + '-' + s.slice(0, 200); all = all + '.'; ask(all)",
      "a custom error":
        "class Bad extends Error { constructor(s) { super(s.slice(0, 200)) } } try { throw new Bad(x) } catch (e) { ask(e.message) }",
      "a React context":
        "const Note = createContext(); const A = () => <Note.Provider value={s.slice(0, 200)} />; const B = () => ask(useContext(Note))",
      "a schema": "const Body = z.object({ note: z.string().max(2000) }); ask(Body.parse(input).note)",
      "a key": "ask({ [s.slice(0, 200)]: 1 })",
      "a query": "ask(await db.all(`select * from notes limit 20`))",
      "an option of a dependency": "ask((await search({ limit: 20 })).hits)",
    }),
  )("%s", (_, text) => expect(capIn(text).axis).toBe("prompt"));

  test("CommonJS", () => {
    const others = { "b.js": "exports.head = (s) => s.slice(0, 200);" };
    expect(capIn("ask(require('./b').head(page))", others).axis).toBe("prompt");
  });
});

describe("a route does not lead to", () => {
  test.each(
    Object.entries({
      "a sibling field":
        "const f = (t) => ({ label: t.slice(0, 80), body: t }); const { label, body } = f(t); console.log(label); ask(body)",
      "a sibling of a tuple": "function f() { return [s.slice(0, 80), s] } const [a, b] = f(); console.log(a); ask(b)",
      "another caller of the helper": "const tidy = (s) => s.trim(); console.log(tidy(s.slice(0, 80))); ask(tidy(s))",
      "another user of a wrapper":
        "const run = (job) => job(); console.log(run(() => s.slice(0, 80))); ask(run(() => s))",
      "a read above the cut": "export function f(s) { ask(s); s = s.slice(0, 80); console.log(s) }",
      "a read after the variable is set anew":
        "export function f(s) { let t = s.slice(0, 80); console.log(t); t = s; ask(t) }",
      "a variable of the same name": "{ const t = s.slice(0, 80); console.log(t) } { const t = s; ask(t) }",
      "a sibling that is awaited with it":
        "const [a, b] = await Promise.all([s.slice(0, 80), s]); console.log(a); ask(b)",
      "the rest of an object": "const { head, ...rest } = { head: s.slice(0, 80), s }; console.log(head); ask(rest)",
      "a field that is set anew": "const a = { text: s.slice(0, 80) }; console.log(a); ask({ ...a, text: s })",
      "another caller's callback":
        "const pass = (x, to) => to(x); pass(s.slice(0, 80), (t) => console.log(t)); pass(s, (t) => ask(t))",
      "a method that only shares its name with a database's":
        "class Job { execute(task, mode) { ask(run(mode)) } } export const f = async (db) => console.log(await db.execute(`select * from notes limit 80`))",
      "a length": "const t = s.slice(0, 80); console.log(t); ask(t.length)",
      "the whole that a test only measures": "console.log(s.length > 80 ? s.slice(0, 80) : s); ask(s)",
      "a method of another class":
        "class A { text() { return s.slice(0, 80) } } class B { text() { return s } } console.log(new A().text()); ask(new B().text())",
    }),
  )("%s", (_, text) => expect(axesOf(capIn(text))).toBe("output"));
});

test.each([
  [
    "prompt",
    "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; new McpServer().registerTool('a', {}, () => s.slice(0, 200))",
  ],
  ["prompt", "import { tool } from 'ai'; tool({ execute: async () => s.slice(0, 200) })"],
  ["prompt", "import { embed } from 'ai'; embed({ value: s.slice(0, 200) })"],
  ["prompt", "use({ type: 'text', text: s.slice(0, 200) })"],
  ["", "use({ type: 'text', text: s.slice(0, 200), marks: [{ type: 'bold' }] })"],
  ["", "class ReadTool { execute() { return { details: s.slice(0, 200) } } }"],
  ["store", "import { writeFile as put } from 'node:fs/promises'; put(file, s.slice(0, 200))"],
  ["record", "import fs from 'fs'; fs.appendFileSync(logFile, s.slice(0, 200))"],
  ["record", "import pino from 'pino'; const out = pino(); out.info({ role: 'user', head: s.slice(0, 200) })"],
  ["record", "logger.info({ role: 'user', content: s.slice(0, 200) })"],
  ["output", "app.get('/', (req, res) => res.json({ head: s.slice(0, 200) }))"],
  ["output", "export const Field = () => <input maxLength={80} />"],
  ["prompt", "await fetch(url, { body: JSON.stringify({ model, input: s.slice(0, 200) }) })"],
  ["output", "export const POST = () => streamText({ maxOutputTokens: 50 }).toUIMessageStreamResponse()"],
  ["prompt record", "const t = s.slice(0, 200); console.debug(t); ask(t)"],
  ["store", "const r = await create({ max_tokens: 50 }); localStorage.setItem('k', r.content)"],
  ["", "const MAX_RETRIES = 3; for (let i = 0; i < MAX_RETRIES; i++) out.push(i); ask(out)"],
  ["", "while (openSessions.size > 32) openSessions.delete(oldest); ask(openSessions.get(id).run())"],
  ["prompt", "while (sessionNotes.size > 32) sessionNotes.delete(oldest); ask(sessionNotes.get(id))"],
  ["", "const MAX_WORKERS = 3; ask(await pool({ size: MAX_WORKERS }).run())"],
])("the receivers are %j in %s", (axes, text) => expect(axesOf(capIn(text))).toBe(axes));

describe("a slug is an ID, with no receiver and no gap", () => {
  test.each([
    "ask(s.replace(/[^a-z0-9]+/g, '-').slice(0, 40))",
    "const safe = s.replaceAll(/[^\\w.]/g, '_').toLowerCase(); ask(safe.slice(-40))",
  ])("%s", (text) => expect(capIn(text)).toMatchObject({ receivers: [], gap: null }));

  test("in Python", () => {
    const [cap] = capsOf('import re\nprint(re.sub(r"[^a-z0-9]+", "-", s.lower()).strip("-")[:40])');
    expect(cap).toMatchObject({ receivers: [], gap: null });
  });

  test.each([
    "ask(s.replace(/[^a-z0-9]+/g, ' ').slice(0, 40))",
    "ask(s.replace(/[^\\w\\s]/g, '').slice(0, 40))",
    "ask((s.replace(/[^a-z0-9]+/g, '-') + body).slice(0, 40))",
  ])("but words are content: %s", (text) => expect(capIn(text).axis).toBe("prompt"));
});

test("each use of a constant has its own axis", () => {
  const cap = capIn("const MAX = 200;\nconsole.log(a.slice(0, MAX));\nask(b.slice(0, MAX));\nuse(c.slice(0, MAX));");

  expect(cap.uses.map(({ axis }) => axis)).toEqual(["output", "prompt", null]);
});

describe("whether a receiver is told", () => {
  const inFunction = (body) => capIn(`export function f(s: string) { ${body} }`);
  const WARN = "if (s.length > 200) console.warn(`Truncated ${s.length} characters`);";

  test.each([
    [true, "ask(s.slice(0, 200) + '…')"],
    [true, "ask({ text: s.slice(0, 200), truncated: s.length > 200 })"],
    [true, `${WARN} const END = '[truncated]'; ask(s.slice(0, 200) + END)`],
    [true, "if (s.length > 200) throw new Error('long'); ask(s)"],
    [false, "ask(s.slice(0, 200))"],
  ])("%s for %s", (told, body) => {
    const { receivers, hazards } = inFunction(body);
    expect(receivers.filter(({ axis }) => axis === "prompt").map((receiver) => receiver.told)).toEqual([told]);
    expect(hazards).not.toContain("untold-reader");
  });

  test.each([
    `${WARN} ask(s.slice(0, 200))`,
    "const head = s.slice(0, 200); logger.info(`${head}...`); ask(head)",
    "const clip = () => ({ head: s.slice(0, 200), truncated: s.length > 200 }); const { head, truncated } = clip(); if (truncated) logger.warn('cut'); ask(head)",
  ])("a notice that only a log gets is a hazard: %s", (body) => {
    const { receivers, hazards } = inFunction(body);

    expect(receivers[0]).toMatchObject({ axis: "prompt", told: false });
    expect(hazards).toContain("untold-reader");
  });

  test("it is none where only the log gets the text", () => {
    expect(inFunction(`${WARN} console.error(s.slice(0, 200))`).hazards).toEqual([]);
  });
});

describe("where no receiver is found, the gap says", () => {
  test.each([
    ["export function f(s) {\n  return s.slice(0, 200);\n}", 3, "is returned, and no caller was found"],
    ["const t = s.slice(0, 200);\nawait bus.deliver(t);", 3, "is passed to `bus.deliver`"],
  ])("%j", (text, line, why) => expect(capIn(text).gap).toMatchObject({ line, why: expect.stringContaining(why) }));

  test("that the walk ran out of its budget", () => {
    const chain = Array.from({ length: 5000 }, (_, at) => `const t${at + 1} = t${at};`).join("\n");

    expect(capIn(`const t0 = s.slice(0, 200);\n${chain}\nask(t5000)`)).toMatchObject({
      axis: null,
      gap: { why: expect.stringContaining("budget") },
    });
  });
});

describe("in Python", () => {
  test.each([
    ["prompt", "def head(s):\n  return s[:200]\nask(text=head(page))"],
    ["prompt", "class A:\n  def keep(self, s):\n    self.text = s[:200]\n  def send(self):\n    ask(self.text)"],
    ["prompt", "@dataclass\nclass Note:\n  body: str\nask(Note(body=s[:200]).body)"],
    ["prompt", "def f():\n  raise ValueError(s[:200])\ntry:\n  f()\nexcept ValueError as error:\n  ask(f'{error}')"],
    ["prompt", "def f(**options):\n  ask(**options)\nf(text=s[:200])"],
    ["prompt", "def f():\n  yield s[:200]\nask('\\n'.join(line for line in f()))"],
    ["prompt", "def f():\n  return s[:200]\nask(await asyncio.to_thread(f))"],
    [
      "prompt",
      "from mcp.server.fastmcp import FastMCP\nserver = FastMCP()\n@server.tool()\ndef read():\n  return s[:200]",
    ],
    [
      "output",
      "from fastapi import FastAPI\nsite = FastAPI()\n@site.get('/')\ndef read():\n  return {'head': s[:200]}",
    ],
    ["output", "def f():\n  return s[:200], s\nhead, whole = f()\nprint(head)\nask(whole)"],
    [
      "output",
      "@dataclass\nclass Note:\n  head: str\n  body: str\nnote = Note(head=s[:200], body=s)\nprint(note.head)\nask(note.body)",
    ],
    ["prompt", "@dataclass\nclass Note:\n  head: str\n  body: str\nask(Note(s, s[:200]).body)"],
    ["prompt", "text = io.StringIO()\ntext.write(s[:200])\nask(text.getvalue())"],
    ["output", "head, whole = await asyncio.gather(s[:200], s)\nprint(head)\nask(whole)"],
    ["prompt", "def read():\n  return s[:200]\nAgent(tools=[read])"],
    ["store", "with open(name, 'w') as out:\n  out.write(s[:200])"],
    ["record", "import logging\nout = logging.getLogger()\nout.info('%s', s[:200])"],
  ])("%s for %j", (axis, text) => expect(axesInPython(text)).toEqual([axis]));

  const record = (name, fields) => "@dataclass\nclass " + name + ":\n  " + fields.join("\n  ") + "\n";

  test.each([
    ["text", "body"],
    ["a number", "rank"],
  ])("a record that a helper makes goes back to its caller alone, with %s", (_, field) => {
    const text =
      record("Note", ["body: str", "rank: int"]) + "def note_of(row):\n  return Note(body=row[0], rank=row[1])\n";
    const uses = "print([note_of(row) for row in rows[:20]])\ndef send(note: Note):\n  ask(note." + field + ")";
    expect(axesInPython(text + uses)).toEqual(["output"]);
  });

  test("such a record's own methods still read it", () => {
    const text = record("Note", ["body: str", "def send(self):\n    ask(self.body)"]);
    expect(axesInPython(text + "def note_of(s):\n  return Note(body=s)\nnote_of(page[:200])")).toEqual(["prompt"]);
  });

  test("a limit in a record bounds only the call that it is given to", () => {
    const text = record("Query", ["limit: int"]) + "def find(query: Query):\n  return rows[:query.limit]\n";
    expect(axesInPython(text + "print(find(Query(limit=20)))\nask(find(Query(limit=n)))")).toEqual(["output"]);
  });

  test("a setting does not bound each call that is handed all the settings", () => {
    const text = record("Sidebar", ["max_rows: int"]) + record("Context", ["sidebar: Sidebar"]);
    const uses = "context = Context(sidebar=Sidebar(max_rows=20))\nprint(rows[:context.sidebar.max_rows])\n";
    expect(axesInPython(text + uses + "def run(tool):\n  ask(tool.handler(context))")).toEqual(["output"]);
  });
});

test("a use that the graph does not lead to is followed from where it stands", () => {
  const [cap] = capsOf(`parser.add_argument("--max-rows", type=int, default=20)
args = parser.parse_args()
print(rows[:args.max_rows])
`);
  expect(axesOf(cap)).toBe("output");
});

test("the headers of a response hold none of what a limit asked for", () => {
  const text = "const r = await fetch('/rows?limit=50'); ask(r.headers.get('x')); console.log(await r.json())";
  expect(axesOf(capIn(text))).toBe("output");
});

test("a mark beside a cut on a screen tells its reader", () => {
  const { receivers } = capIn("const A = ({ s }) => <p>{s.slice(0, 180)}{s.length > 180 ? '…' : ''}</p>");
  expect(receivers).toMatchObject([{ axis: "output", told: true }]);
});

test("a batch that is named for concurrency bounds no content", () => {
  const text = `const MAX_PARALLEL = 4;
    for (let i = 0; i < all.length; i += MAX_PARALLEL) await Promise.all(all.slice(i, i + MAX_PARALLEL).map(ask))`;
  expect(capIn(text)).toMatchObject({ overflow: "parts", receivers: [], gap: null });
});
