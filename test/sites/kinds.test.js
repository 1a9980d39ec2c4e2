import { describe, expect, test } from "vitest";
import { describeCaps } from "./caps.js";

const finds = (rows) =>
  test.each(rows)("%s", (source, ...expected) => {
    expect(describeCaps(source, "kind", "value", "unit")).toEqual(expected);
  });

describe("constants", () =>
  finds([
    ["const MAX_NOTE_CHARS = 200", "constant 200 chars"],
    ["exports.ROOM = 80; const f = (s) => s.slice(0, exports.ROOM)", "constant 80 chars"],
    ["Type.Object({ limit: Type.Optional(Type.Number({ maximum: 100, default: 20 })) })", "constant 20 other"],
    ["let noteMax = 64 * 1024, note_limit = 1 << 20", "constant 65536 other", "constant 1048576 other"],
    ["const MAX_RETRIES = 3, WAIT_MAX_MS = 7.5e5", "constant 3 attempts", "constant 750000 time"],
    ["const KIB = 1024; const MAX_BODY_BYTES = 8 * KIB", "constant 8192 bytes"],
    ["const MAX_ROWS = 10; const MAX_CELLS = MAX_ROWS * 4", "constant 10 items"],
    ["const maxLines = verbose ? 500 : 50", "constant 500 lines", "constant 50 lines"],
    ["const ENTRY_CHARS = Number(process.env.X ?? 2600)", "constant 2600 chars"],
    ['const MAX_FILES = parseInt(process.env.MAX_FILES || "40", 10)', "constant 40 items"],
    ['const rows = envInt("MAX_ROWS", 50)', "constant 50 items"],
    ["const PREVIEW = 80; const f = (s: string) => s.slice(0, PREVIEW - 3)", "constant 80 chars"],
    ["class A { static MAX_FILES = 5; #limit = 20 }", "constant 5 items", "constant 20 other"],
    ["enum Sizes { MaxTitleLength = 80, Margin = 4 }", "constant 80 chars"],
    ["const LIMITS = { title: 80, minTitle: 3, windowMs: 500 }", "constant 80 other"],
    ["function f({ limit = 20 }, maxDepth = 4) {}", "constant 20 other", "constant 4 other"],
    ['function f(o) { return g(typeof o.limit === "number" ? o.limit : 300) }', "constant 300 other"],
    ["function firstLine(text, max = 100) { return label(text, max) }", "constant 100 other"],
    [
      'function tokenLimit(model) { return model === "a" ? 8192 : 4096 }',
      "constant 8192 tokens",
      "constant 4096 tokens",
    ],
    ['program.option("--limit <n>", "How many", "20")', "constant 20 other"],
    ['const flags = { maxResults: { type: "number", default: 25 } }', "constant 25 items"],
    ["function List({ xs }) { const [n] = useState(12); return xs.slice(0, n) }", "constant 12 items"],
    ["const THINKING = { low: 1024 }; ask({ budget_tokens: THINKING[level] })", "constant 1024 tokens"],
  ]));

describe("cuts", () =>
  finds([
    ["text.slice(0, 200)", "slice 200 chars"],
    ["use(events.slice(-50), rows.slice(rows.length - 9))", "slice 50 items", "slice 9 items"],
    [
      "use(s.substring(0, 97), s.substr(0, 98), chunk.subarray(0, 4096))",
      "slice 97 chars",
      "slice 98 chars",
      "slice 4096 bytes",
    ],
    ['out.split("\\n").slice(0, 30)', "slice 30 lines"],
    [
      "xs.splice(100); ys.splice(0, ys.length - 200); zs.length = 10",
      "slice 100 items",
      "slice 200 items",
      "slice 10 items",
    ],
    ["const excess = log.length - 500; if (excess > 0) log.splice(0, excess)", "slice 500 items"],
    ["xs.slice(Math.max(0, xs.length - 25))", "slice 25 items"],
    ["text.slice(0, Math.min(n, 500))", "slice 500 chars"],
    ["backlog.length = 500", "slice 500 items"],
    ["auditLog.query({ limit: 50 })", "option 50 items"],
    ["function f(text, n) { const end = Math.min(n, 500); return text.slice(0, end) }", "slice 500 chars"],
    ["output.slice(-512 * 1024)", "slice 524288 chars"],
    ['stack.split("\\n").slice(1, 4)', "slice 4 lines"],
    ["text.slice(at, at + 300)", "slice 300 chars"],
    ['const [a, b, rest] = line.split(" ", 3)', "slice 3 items"],
    ['const t = s.length > 80 ? s.slice(0, 77) + "..." : s', "slice 77 chars"],
    ["function f(xs) { if (xs.length > 10) note(`${xs.length - 10} more`); return xs.slice(0, 10) }", "slice 10 items"],
    ['import _ from "lodash"; use(_.take(xs, 5), _.truncate(s, { length: 30 }))', "slice 5 items", "option 30 chars"],
    ['import cut from "cli-truncate"; use(cut(title, 40))', "slice 40 chars"],
    ['import { truncate } from "some-package"; use(truncate(title, 80))', "slice 80 chars"],
    ["const fit = (s: string, n: number) => s.slice(0, n); use(fit(title, 80))", "slice 80 chars"],
    ["class A { fit(s, n) { return s.slice(0, n) } show(t) { return this.fit(t, 60) } }", "slice 60 chars"],
    ['import { cutAndCount } from "caplint/runtime"; use(cutAndCount(log, { lines: 40 }))', "slice 40 lines"],
  ]));

describe("token limits", () =>
  finds(
    [
      "openai.chat.completions.create({ max_completion_tokens: 500 })",
      "openai.responses.create({ max_output_tokens: 500 })",
      "anthropic.messages.create({ max_tokens: 500 })",
      "anthropic.messages.create({ thinking: { budget_tokens: 500 } })",
      "ai.models.generateContent({ config: { maxOutputTokens: 500 } })",
      "new ConverseCommand({ inferenceConfig: { maxTokens: 500 } })",
      "ollama.chat({ options: { num_predict: 500 } })",
      "new ChatOllama({ numPredict: 500 })",
      "new ChatOpenAI({ maxCompletionTokens: 500 })",
      'const body = { "max_tokens": 500 }',
      "body.max_tokens = 500",
    ].map((source) => [source, "tokens 500 tokens"]),
  ));

describe("schemas", () =>
  finds([
    ['const S = { type: "array", maxItems: 5, items: { maxLength: 200 } }', "schema 5 items", "schema 200 chars"],
    [
      "z.object({ a: z.string().trim().max(200), b: z.array(z.number().max(1)).max(8) })",
      "schema 200 chars",
      "schema 8 items",
    ],
    ["const Name = z.string(); const Short = Name.max(20)", "schema 20 chars"],
    ["v.pipe(v.string(), v.maxLength(30))", "schema 30 chars"],
    ["Type.String({ maxLength: 40 })", "schema 40 chars"],
    [
      "use(yup.string().required().max(50), Joi.array().items(x).max(6), string().max(7))",
      "schema 50 chars",
      "schema 6 items",
      "schema 7 chars",
    ],
    [
      "class Dto { @MaxLength(40) a; @Length(2, 60) b; @ArrayMaxSize(9) c; @Max(5) d }",
      "schema 40 chars",
      "schema 60 chars",
      "schema 9 items",
    ],
    ['<><input maxLength={80} /><textarea maxLength="500" /></>', "schema 80 chars", "schema 500 chars"],
  ]));

describe("guards", () =>
  finds([
    ['function f(body: string) { if (body.length > 10_000) throw new Error("no") }', "guard 10000 chars"],
    ["function f(body: string) { if (!(300 >= body.length)) throw new Error() }", "guard 300 chars"],
    ["for (const x of xs) { hits.push(x); if (hits.length >= 20) break }", "guard 20 items"],
    ["if (info.size > 4096) throw new Error()", "guard 4096 bytes"],
    ["function f(linesPerFile) { return xs.slice(-linesPerFile) } f(900)", "slice 900 items"],
    ["if (tracker.size > 64) tracker.clear()", "guard 64 items"],
    ["use(xs.filter((x, i) => i < 5))", "guard 5 items"],
    ["xs.forEach((x, i) => { if (i >= 5) return; show(x) })", "guard 5 items"],
    ["for (const [i, x] of xs.entries()) { if (i >= 5) break; show(x) }", "guard 5 items"],
    ['if (pending.length > 100000) pending = ""', "guard 100000 chars"],
    ["if (Object.keys(table).length > 1000) delete table[Object.keys(table)[0]]", "guard 1000 items"],
    ["while (log.length > 100) log.shift()", "guard 100 items"],
    ["if (seen.size >= 512) seen.delete(seen.values().next().value)", "guard 512 items"],
    ["for (const file of files) { if (file.size > 1e6) continue; read(file) }", "guard 1000000 bytes"],
    ["function walk(dir, depth) { if (depth > 8) return; walk(dir, depth + 1) }", "guard 8 other"],
    ["for (const x of xs) if (kept.length < 5) kept.push(x)", "guard 5 items"],
    ["for (let i = 0; i < Math.min(xs.length, 7); i++) show(xs[i])", "guard 7 items"],
    ["use(words.filter((word) => word.length <= 40))", "guard 40 chars"],
    [
      "function f(s: string) { const isLong = Buffer.byteLength(s) > 4096; if (isLong) return null; use(s) }",
      "guard 4096 bytes",
    ],
  ]));

describe("options", () =>
  finds([
    ["store.similaritySearch(query, 4)", "option 4 items"],
    ["streamText({ stopWhen: stepCountIs(5) })", "option 5 items"],
    ['execSync("git log -n 10 --oneline")', "option 10 items"],
    ["search({ limit: 20 })", "option 20 items"],
    ["exec(command, { maxBuffer: 1 << 20, timeout: 500 })", "option 1048576 bytes"],
    ["db.select().from(notes).limit(50)", "option 50 items"],
    ["prisma.note.findMany({ take: 10 })", "option 10 items"],
    ["new LRUCache({ max: 500 })", "option 500 other"],
    ['db.query("SELECT * FROM notes ORDER BY id LIMIT 50")', "option 50 items"],
    ['db.query("select id from notes limit 10, 25")', "option 25 items"],
    ["exec(`grep -rn ${pattern} . | head -n 65`)", "option 65 lines"],
    ["fetch(`${api}/issues?state=open&per_page=30`)", "option 30 items"],
    ['url.searchParams.set("limit", "40")', "option 40 items"],
    ["const recentRuns = (n) => db.query(`SELECT * FROM runs LIMIT ${n}`); recentRuns(50)", "option 50 items"],
    [
      'const recentRuns = (n) => db.prepare("SELECT * FROM runs WHERE a = ? LIMIT ?").all(a, n); recentRuns(50)',
      "option 50 items",
    ],
    [
      'const recentRuns = (a, n) => db.query("SELECT * FROM runs WHERE a = $1 LIMIT $2", [a, n]); recentRuns(7, 50)',
      "option 50 items",
    ],
  ]));
