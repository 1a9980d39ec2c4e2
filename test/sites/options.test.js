// Limits that are handed to other code, each beside its nearest relative with another verdict.
import { describe, expect, test } from "vitest";
import { describeCaps } from "./caps.js";
import { tells } from "./tells.js";

describe("a request for so many results", () =>
  tells("overflow", {
    silent: [
      "return search({ limit: 20 })",
      "return prisma.user.findMany({ take: 20, skip: 0 })",
      "return db.select().from(users).limit(20)",
      "return repository.createQueryBuilder().orderBy('at').take(20).getMany()",
      "return db.query('SELECT * FROM notes ORDER BY at LIMIT 20')",
      "const limit = 20; return fetch(`/notes?limit=${limit}`)",
      "const limit = 20; return browser.listTabs(page, limit)",
      "return execSync('git log --oneline -20')",
      "return index.query({ vector, topK: 20 })",
      "const rows = await list({ limit: 20 }); return { rows, total: rows.length }",
    ],
    parts: [
      "return list({ limit: 20, offset })",
      "return db.select().from(users).limit(20).offset(start)",
      "return db.query('SELECT * FROM notes LIMIT 20 OFFSET ?', [start])",
      "return fetch(`/notes?per_page=20&page=${at}`)",
      "const rows = await list({ limit: 20 }); return { rows, nextCursor: rows.at(-1).id }",
      "select({ options: xs, maxItems: 8 })",
      "const find = (limit) => db.query(`SELECT * FROM notes LIMIT ${limit}`); const page = ({ limit }) => find(limit); return page({ limit: 20, cursor })",
    ],
    counted: ["const [rows, total] = await Promise.all([list({ limit: 20 }), count()]); return { rows, total }"],
    marked: [
      "const rows = await list({ limit: 20 }); return { rows, hasMore: rows.length === 20 }",
      "say('Latest 20 runs'); return list({ limit: 20 })",
    ],
    unknown: [
      "app.use(throttle({ limit: 20 }))",
      "guard({ limit: 20, windowMs })",
      "return new Downloader({ limit: 20 })",
      "createStore({ limit: 20 })",
      "function claimJobs() { return jobs.findMany({ take: 20 }) }",
      "while (busy) await work(await list({ limit: 20 }))",
    ],
  }));

describe("a bound that outside code checks", () =>
  tells("overflow", {
    refused: [
      "Type.String({ maxLength: 200 })",
      "new mongoose.Schema({ title: { type: String, maxlength: 200 } })",
      "register('title', { maxLength: 200 })",
      "table({ title: varchar({ length: 200 }) })",
      "execFileSync('git', xs, { maxBuffer: 1 << 20 })",
      "new WebSocketServer({ maxPayload: 1 << 20 })",
    ],
    unknown: ["player.setup({ maxBuffer: 600 })", "return { type: 'string', maxLength: 200 }"],
  }));

test("a literal keeps the key of its variable where that is passed to a method that fetches", () => {
  const source = "function f(text, limit) { limit = Math.min(limit, 100); return db.find(text, limit) }";
  expect(describeCaps(source, "key", "overflow")).toEqual(["f.limit silent"]);
});

describe("a default is found again by its name", () => {
  const overflowOf = (declared, used) => describeCaps({ "a.ts": declared, "b.ts": used }, "overflow");

  test.each([
    [
      "export const schema = z.object({ maxNoteChars: z.number().default(500) })",
      "return note.slice(0, env.app.maxNoteChars)",
      "silent",
    ],
    [
      "class Options { maxUploadBytes = 9000 }",
      "if (file.size > ctx.files.maxUploadBytes) throw new Error()",
      "refused",
    ],
    ["const BASE = { maxNotes: 50 }", "return notes.slice(0, config.maxNotes)", "silent"],
    ["const BASE = { maxNotes: 50 }", "return notes.slice(0, widget.maxNotes)", "silent"],
    ["const BASE = { maxItems: 50 }", "return notes.slice(0, widget.maxItems)", "unknown"],
    ["start({ maxNoteChars: 500 })", "if (note.length > widget.maxNoteChars) throw new Error()", "refused"],
    ["start({ maxNoteChars: 500 })", "return note.slice(0, widget.maxNoteChars)", "silent"],
    ["const MAX_NOTE_CHARS = 500", "return note.slice(0, config.maxNoteChars)", "unknown"],
  ])("%s, with %s, is %s", (declared, used, overflow) => {
    expect(overflowOf(declared, `function use() { ${used} }`)).toEqual([overflow]);
  });

  test("in a table of arguments", () => {
    const source = "command({ args: [{ name: 'limit', default: 20 }], run: (args) => rows().slice(0, args.limit) })";
    expect(describeCaps(source, "overflow")).toEqual(["silent"]);
  });
});

test.each([
  ["ORDER BY at LIMIT ?", "f.limit silent"],
  ["ORDER BY at LIMIT ? OFFSET ?", "f.limit parts"],
  ["ORDER BY at", "f.limit unknown"],
])("a limit is added to the values of a statement that ends in %s", (end, cap) => {
  const source = `function f(n) { const limit = Math.min(n, 50); values.push(limit); return run(start + "${end}", values) }`;
  expect(describeCaps(source, "key", "overflow")).toEqual([cap]);
});

test("a count in the stored parameters of a request asks for one page, and keeps its key", () => {
  const source =
    "function f(n) { const most = Math.min(n, 50); const params = { maxResults: most }; return get(url, params) }";
  expect(describeCaps(source, "key", "overflow")).toEqual(["f.maxResults silent"]);
});
