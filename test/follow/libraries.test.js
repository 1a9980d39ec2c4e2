// Receivers and routes that rest on what a library, a service or a common design does.
import { expect, test } from "vitest";
import { link } from "../sites/caps.js";
import { axesInPython, axesOf, capIn } from "./caps.js";

const STORE = "const useNotesStore = create()(persist((set) => ({ load: () => set({ head: s.slice(0, 200) }) })));";

const post = (url) => `await fetch(${url}, { method: 'POST', body: JSON.stringify({ note: s.slice(0, 200) }) })`;

test.each([
  ["prompt", post("`${base}/chat/completions`")],
  ["output", `class Bot { base = 'https://api.telegram.org/bot'; async send(s) { ${post("this.base + token")} } }`],
  ["prompt", "const card = new Card(); card.addField(s.slice(0, 200)); ask(card)"],
  ["prompt", "ipcMain.handle('note', (event, text) => ask(text)); ipcRenderer.invoke('note', s.slice(0, 200))"],
  ["prompt", "import { useChat } from '@ai-sdk/react'; useChat().sendMessage({ text: s.slice(0, 200) })"],
  ["prompt", "await env.AI.run(model, { text: s.slice(0, 200) })"],
  ["prompt", "ask(schema.safeParse({ head: s.slice(0, 200) }).data.head)"],
  [
    "prompt",
    "client.inputSchema(z.object({ note: z.string().max(200) })).action(({ parsedInput }) => ask(parsedInput.note))",
  ],
  [
    "record",
    "import { BatchSpanProcessor } from '@opentelemetry/sdk-trace-base'; new BatchSpanProcessor(out, { maxQueueSize: 512 })",
  ],
  ["record", "toolSpan.setAttribute('result', s.slice(0, 200))"],
  ["output", "update.message.reply_text(s.slice(0, 200))"],
  ["prompt", "results.push({ tool_use_id, content: s.slice(0, 200) })"],
  ["", "team.push({ role: 'owner', content: s.slice(0, 200) })"],
  [
    "prompt",
    "const child = spawn('git', ['log', '-n', String(MAX_COMMITS)]); const MAX_COMMITS = 50; child.stdout.on('data', (chunk) => ask(chunk))",
  ],
  ["prompt", "const { data } = useQuery({ queryKey, queryFn: () => s.slice(0, 200) }); ask(data)"],
  ["", "const { error } = useQuery({ queryKey, queryFn: () => s.slice(0, 200) }); ask(error)"],
  ["output", "import inquirer from 'inquirer'; inquirer.prompt({ transformer: (s) => s.slice(0, 200) })"],
  ["output", "import { json } from '@remix-run/node'; json({ head: s.slice(0, 200) })"],
  ["record", "import express from 'express'; console.log('got', s.slice(0, 200))"],
  ["store", "import fs from 'fs'; while (backups.length > 50) fs.unlinkSync(backups.shift())"],
  ["record", "import fs from 'fs'; for (const logFile of files.slice(0, 50)) fs.unlinkSync(logFile)"],
  [
    "store",
    "import fs from 'fs'; function save(file) { if (file.size > 9000) throw new Error(); fs.writeFileSync(to, data) }",
  ],
  [
    "prompt",
    "function index(rows) { const byId = {}; let n = 0; for (const row of rows) { if (n++ >= MAX_ROWS) break; byId[row.id] = row } ask(byId) } const MAX_ROWS = 50",
  ],
  ["", "function run(tokenBudget = 90000) { while (spent() < tokenBudget) { steps.push(next()); ask(steps) } }"],
  ["record", "const logPrompt = s.slice(0, 200); logger.debug(logPrompt)"],
  ["prompt output", "console.log(JSON.stringify({ decision: 'block', reason: s.slice(0, 200) }))"],
  ["prompt output", "console.log(JSON.stringify({ hookSpecificOutput: { additionalContext: s.slice(0, 200) } }))"],
  [
    "prompt",
    "function trackReply(name, reply) { sizes[name] = 1; return reply } ask(trackReply('read', s.slice(0, 200)))",
  ],
  ["record", "function trackReply(name, reply) { queue(reply) } trackReply('read', s.slice(0, 200))"],
  ["output", "document.title = s.slice(0, 200)"],
  ["", "const MAX_HISTORY = 50; logger.debug(session.discard(MAX_HISTORY))"],
  [
    "output",
    "export const A = () => notes.slice(0, 12).map((note) => <li onClick={() => ask(note)}>{note.title}</li>)",
  ],
  [
    "prompt output",
    "export const A = () => { const top = notes.slice(0, 12); return <p onClick={() => ask(top)}>{top}</p> }",
  ],
  [
    "prompt",
    "export const A = () => notes.map((note) => ({ head: note.slice(0, 200) })).map((row) => <li onClick={() => ask(row)} />)",
  ],
  ["store", "import { varchar } from 'drizzle-orm/pg-core'; const title = varchar('title', { length: 200 })"],
  ["record", "const formatForLog = (s) => ({ role: 'user', content: s.slice(0, 200) })"],
  ["prompt", "export const read = { toModelOutput: (s) => s.slice(0, 200) }"],
  ["", post("'https://example.com/notes'")],
  ["prompt", "const r = await fetch('https://slack.com/api/history', { limit: 20 }); ask(await r.json())"],
  ["prompt", "const query = new URLSearchParams({ limit: 20 }); ask(await fetch(`/rows?${query}`))"],
  ["prompt", "const rows = await sql`select * from notes limit 20`; ask(rows[0].title)"],
  ["store", "await sql`insert into notes values (${s.slice(0, 200)})`"],
  ["prompt", "import pMap from 'p-map'; await pMap(rows.slice(0, 20), (row) => ask(row), { concurrency })"],
  ["prompt", "import { mapLimit } from 'async'; ask(await mapLimit(rows, workers, (row) => row.slice(0, 200)))"],
  ["prompt", "execFile('git', args, { maxBuffer: 5000 }, (error, stdout) => ask(stdout))"],
  ["prompt", "ask(await new Response(s.slice(0, 200)).text())"],
  ["prompt", "ask(`Read: ${Mustache.render(template, { head: s.slice(0, 200) })}`)"],
  ["prompt", "const read = () => s.slice(0, 200); export const spec = { description, parameters, execute: read }"],
  ["prompt", "ask({ schema: { type: 'object', properties: { body: { type: 'string', maxLength: 800 } } } })"],
  ["prompt", "const Note = z.string().refine((text) => text.length <= 2000); ask(Note.parse(raw))"],
  ["output", "class Row { render(width) { return [s.slice(0, 200)] } }"],
  ["record", "export function f() { this.logger('failed', s.slice(0, 200)) }"],
  ["store", "openDatabase().prepare(statement).run(s.slice(0, 200))"],
  ["store", "import fs from 'fs'; fs.mkdirSync(`notes/${title.slice(0, 200)}`)"],
  ["", "import fs from 'fs'; for (const row of rows.slice(0, 20)) fs.mkdirSync(`notes/${row.folder}`)"],
  ["", "cli({ description, args, handler: () => s.slice(0, 200) })"],
  ["output", "const prompt = task.prompt.slice(0, 200); console.log(prompt)"],
  ["prompt output", "const prompt = task.prompt.slice(0, 200); console.log(prompt); await spawn('agent', [prompt])"],
  ["prompt", `${STORE} export const A = () => { const { head } = useNotesStore(); ask(head) }`],
  [
    "output",
    `${STORE} export const A = () => { ask(useNotesStore((all) => all.page)); console.log(useNotesStore((all) => all.head)) }`,
  ],
  ["prompt", "parentPort.postMessage({ head: s.slice(0, 200) }); worker.on('message', ({ head }) => ask(head))"],
  ["", "parentPort.postMessage({ head: s.slice(0, 200) }); socket.on('message', ({ head }) => ask(head))"],
  ["store", "await db.insert(notes).values({ head: s.slice(0, 200) })"],
  [
    "prompt",
    "import { tool } from 'ai'; tool({ inputSchema: { limit: { type: 'number', default: 30 } }, execute: ({ limit }) => rows.slice(0, limit) })",
  ],
  ["prompt", "const send = (text) => ask(text); bus.on('page', send); bus.emit('page', s.slice(0, 200))"],
  [
    "prompt store",
    "import { ChromaClient } from 'chromadb'; const notes = await new ChromaClient().getCollection(name); await notes.upsert({ ids, documents: [s.slice(0, 200)] })",
  ],
  ["prompt", "await index.addDocuments([s.slice(0, 200)])"],
  ["prompt", "const read = () => s.slice(0, 200); export const spec = defineTool({ schema, impl: read })"],
  ["prompt", "function send(text) { ask(text) } export function f() { send.call(this, s.slice(0, 200)) }"],
  ["output", "await bot.api.sendMessage(chat, s.slice(0, 200))"],
  ["prompt", "createMiddleware({ wrapToolCall: async (request, handler) => (await handler(request)).slice(0, 200) })"],
  ["record", "const MAX_LOG_BYTES = 5000; if (stat(file).size > MAX_LOG_BYTES) rotate()"],
  ["output", "export const list = authedProcedure.input(Query).query(() => rows.slice(0, 20))"],
  ["output", "export const A = () => <ul>{rows.slice(0, 20).map((row) => <Row key={row.id} />)}</ul>"],
  ["prompt", "export const hook = (input, output) => { output.output += s.slice(0, 200) }"],
  [
    "prompt",
    "import { HumanMessage } from '@langchain/core/messages'; class Note extends HumanMessage {} new Note(s.slice(0, 200))",
  ],
  [
    "record",
    "class Out { static debug(t) {} static info(t) {} static error(t) { console.log(t) } } Out.error(s.slice(0, 200))",
  ],
  ["output", "class Out { static info(t) {} static error(t) { console.log(t) } } Out.error(s.slice(0, 200))"],
])("the receivers are %j in %s", (axes, text) => expect(axesOf(capIn(text))).toBe(axes));

const GRAPH =
  "def read(state):\n  return {'head': s[:200]}\ngraph.add_node('read', read)\ngraph.add_node('use', use)\n";

test.each([
  ["prompt", `def use(state):\n  ask(state['head'])\n${GRAPH}`],
  ["output", `def use(state):\n  print(state['head'])\n  ask(state['page'])\n${GRAPH}`],
  ["prompt", "def read():\n  return s[:200]\nspec = ToolSpec(name='read', execute=read)"],
  ["prompt", "import yaml\nask(yaml.dump(rows[:20], sort_keys=False))"],
  ["prompt", "def send(text):\n  ask(text)\npool.submit(send, s[:200])"],
  ["prompt", "def send(text, model):\n  ask(text)\nrun(partial(send, s[:200]))"],
  ["prompt", "MAX_BYTES = 2000\nf.seek(size - MAX_BYTES)\nask(f.read())"],
  ["prompt", "cursor.execute('SELECT body FROM notes LIMIT 20')\nask(cursor.fetchall())"],
  ["prompt", "def read(most=20):\n  cur.execute('SELECT body FROM notes LIMIT ?', (most,))\n  ask(list(cur))"],
  ["prompt", "query = select(Note).limit(20).order_by(Note.at)\nask(await session.execute(query))"],
  ["prompt", "from google.adk.agents import LlmAgent\nLlmAgent(instruction=s[:200])"],
  ["prompt", "ask(await sync_to_async(list)(notes[:20]))"],
  ["prompt", "table = {}\ntable.setdefault(name, s[:200])\nask(table)"],
  [
    "prompt",
    "class Note(BaseModel):\n  body: str = Field(max_length=200)\ndef send(note: Note):\n  ask(note.model_dump_json())",
  ],
  [
    "store",
    "from sqlmodel import Field, SQLModel\nclass Note(SQLModel, table=True):\n  body: str = Field(max_length=200)",
  ],
  [
    "prompt",
    "class Failed(RuntimeError): ...\ntry:\n  raise Failed(s[:200])\nexcept Failed as error:\n  ask(str(error))",
  ],
  [
    "prompt",
    "TABLE = {}\ndef action(fn):\n  TABLE[name] = fn\n@action\ndef read():\n  return s[:200]\nask(TABLE[chosen]())",
  ],
  ["prompt", "def head():\n  return s[:200]\ndef route(text=Depends(head)):\n  ask(text)"],
  ["prompt", "def work(text):\n  ask(text)\nwork.delay(s[:200])"],
  ["prompt", "import dspy\nanswer = dspy.Predict('notes -> answer')\nanswer(notes=s[:200])"],
  ["output", "from django.shortcuts import render\nrender(request, 'a.html', {'lead': s[:200]})"],
  ["store", "Note.objects.create(body=s[:200])"],
  [
    "store",
    "from django.db import models\nclass Text(Mixin, models.CharField):\n  def __init__(self, **rest): ...\ntitle = Text(max_length=200)",
  ],
  ["store", "import yaml\nyaml.dump(rows[:20], out)"],
  ["prompt", "def head(match):\n  return s[:200]\nask(re.sub(pattern, head, page))"],
])("the axis is %j in %j", (axis, text) => expect(axesInPython(text)).toEqual([axis]));

test("a model reads what the script of a skill prints", () => {
  const script = { "skills/notes/scripts/show.ts": "console.log(s.slice(0, 200))" };
  expect(axesOf(capIn("", script))).toBe("prompt output");
});

test("a class with several bases is read inside a function that cuts", () => {
  const text = "def f(s):\n  class A(Mixin, models.Model): ...\n  out = {}\n  out['head'] = s[:200]\n  ask(out)";
  expect(axesInPython(text)).toEqual(["prompt"]);
});

test.each([
  ["output", "import { Text } from '@mariozechner/pi-tui'; new Text(s.slice(0, 200), 0, 0)"],
  ["prompt", "import { memoize } from 'lodash-es'; const read = memoize(() => s.slice(0, 200)); ask(read())"],
])("the axis is %s in %s", (axis, source) => {
  expect(capIn(source).axis).toBe(axis);
});

test("JSON that is dumped to standard output is printed", () => {
  expect(axesInPython("import json, sys\njson.dump(rows[:20], sys.stdout)\njson.dump(rows[:30], file)")).toEqual([
    "output",
    "store",
  ]);
});

test.each([
  ["output", "a.vue", '<li v-for="row in top">', "const top = computed(() => rows.slice(0, 20))"],
  ["output", "a.vue", "{{ short(note) }}", "function short(text) { return text.slice(0, 200) }"],
  ["", "a.vue", `<p :head="t('head.title')">{{ t("head") }}</p>`, "const head = text.slice(0, 200)"],
  ["output", "a.svelte", "<p>{head}</p>", "const head = text.slice(0, 200)"],
  ["", "a.vue", "<p>head {{ note.head }}</p><!-- {{ head }} -->", "const head = text.slice(0, 200)"],
])("%s gets what %s shows in %s", (axes, file, markup, script) => {
  const body = file.endsWith(".vue") ? `<template>${markup}</template>` : markup;

  expect(link({ [file]: `<script>${script}</script>\n${body}` }).caps.map(axesOf)).toEqual([axes]);
});

test.each([
  ["prompt", "git_tools", "read_log"],
  [null, "git_tools", "_read_log"],
  [null, "handle_list_tools", "read_log"],
])("%s gets the result of a function that %s defines as %s", (axis, maker, name) =>
  expect(axesInPython(`def ${maker}():\n  def ${name}(text):\n    return text[:200]\n  return [${name}]`)).toEqual([
    axis,
  ]),
);

test.each([
  ["record", "usage-logging.ts"],
  ["record", "api/route.ts"],
  ["output", "commands/log.ts"],
])("%s gets what %s writes to the console", (axes, file) =>
  expect(link({ [file]: "console.log(s.slice(0, 200))" }).caps.map(axesOf)).toEqual([axes]),
);
