import { expect, test } from "vitest";
import { describeCaps } from "./caps.js";

test.each([
  "use(s.slice(1), s.slice(0, -1), s.slice(-1), s.slice(0, -6), process.argv.slice(2), process.argv.slice(0, 3))",
  'if (s.startsWith("www.")) use(s.slice(4))',
  "use(new Date().toISOString().slice(0, 10), row.createdAt.slice(0, 16))",
  'const now = new Date().toISOString().replace(/:/g, "-"); use(now.slice(0, 19))',
  'use(createHash("sha256").update(s).digest("hex").slice(0, 32), commit.sha.slice(0, 7), sessionId.slice(-12))',
  "const shortId = value.slice(0, 8)",
  "use(Math.random().toString(36).slice(2, 8), randomUUID().slice(0, 8))",
  "use(`****${saved.slice(-4)}`, `${apiKey.slice(0, 6)}…${apiKey.slice(-4)}`)",
  'if (head.subarray(0, 5).toString() === "%PDF-") use(sealed.subarray(0, 12))',
  "use(w[0].toUpperCase() + w.slice(1), w.slice(0, 1))",
  "use(`${d.slice(0, 4)}-${d.slice(4, 6)}-${d.slice(6, 8)}`)",
  'use(("000" + n).slice(-4), parseInt(color.slice(0, 6), 16))',
  'use(version.split(".").slice(0, 3), path.split("/").slice(0, 2))',
  'const [user, repo] = path.split("/", 2); use(text.split("\\n", 1)[0])',
  'use(url.slice(0, url.indexOf("://") + 3))',
  "use(xs.slice(0, 10), xs.slice(10))",
  "stack.length = 0; xs.splice(2, 1); const batch = queue.splice(0, 50)",
  "const BATCH_SIZE = 50; for (let i = 0; i < xs.length; i += BATCH_SIZE) send(xs.slice(i, i + BATCH_SIZE))",
  "for (const part of chunk(xs, 100)) send(part)",
  "for (const x of xs) { batch.push(x); if (batch.length >= 100) { send(batch); batch = [] } }",
  "async function all() { let cursor; do { const r = await list({ per_page: 100, cursor }); cursor = r.next } while (cursor) }",
  "octokit.paginate(octokit.issues.list, { per_page: 100 })",
  "function f(buf) { if (buf.length >= 4) return buf.readUInt32BE(0); if (buf.length < 12) throw new Error() }",
  "function f(page) { if (page.text.length > 500) return page.text; return null }",
  "function f(parts) { if (parts.length > 3) return null; return parts }",
  "function f(key) { if (key.length !== 32) throw new Error() }",
  "function f(count) { if (count >= 1024) return `${count / 1024}KB`; return count }",
  'use(db.query("SELECT 1 FROM t WHERE a = ? LIMIT 1"), find({ limit: 1 }))',
  "const TIMEOUT_MS = 500, PORT = 8080, MIN_CHARS = 20; const maxWait = TIMEOUT_MS; setTimeout(f, maxWait)",
  "const style = { maxWidth: 420, maxHeight: 100 }; const MAX_ZOOM = 4; n.toLocaleString(l, { maximumFractionDigits: 2 })",
  "use(z.number().max(1), Math.min(x, 255), Math.max(3, n), { min: 0, max: 100 }, { minimum: 1, maximum: 9 })",
  'const CAPABILITIES = 3, DELIMITER = 44, ESCAPE = 27, LIMIT_MESSAGE = "…", CHARS_PER_TOKEN = 4, RATE_LIMIT_STATUS = 429',
  "let maxSeen = 0; let maxLength = 1; for (const s of xs) maxLength = Math.max(maxLength, s.length)",
  "const MAX_A = Infinity, MAX_B = 0, MAX_C = -1; const maxD = width - 20; ask({ num_predict: -1 })",
  "generate({ temperature: 1, topP: 0.9, topK: 40 })",
  'logger.warn("too many", { limit: 20 })',
  'const tool = { description: "Do not add `| head -n 20` or LIMIT 50 to a command" }; say("The limit 50 applies")',
  "const N = 80; function f(s, N) { return s.slice(0, N) }",
  "for (let i = 0; i < 10; i++) draw(i)",
  "<TextareaAutosize maxRows={10} />",
  "const MAX_IMAGE_EDGE = 8192, CAP_SLACK_BYTES = 2048, BUDGET = { headRatio: 0.25 }",
  'const ALPHABET = "abcdefghijklmnopqrstuvwxyz"; use(ALPHABET.slice(0, 24))',
  "const READ_BYTES = 65536; while (file.at < file.size) { use(file.data.slice(file.at, file.at + READ_BYTES)); file.at += 9 }",
  "const fill = (s, n) => s.padEnd(n); use(fill(title, 80), title.repeat(40))",
  'import fs from "node:fs"; fs.truncate(file, 100)',
])("no cap in %s", (source) => {
  expect(describeCaps(source, "key", "value")).toEqual([]);
});

test.each([
  ["token.slice(0, 200)", 200],
  ["const MAX_ID_LENGTH = 8; use(id.slice(0, MAX_ID_LENGTH))", 8],
  ['const label = key.length > 30 ? key.slice(0, 30) + "…" : key', 30],
  ["commits.slice(0, 10)", 10],
  ["const PAGE_SIZE = 50; list({ per_page: PAGE_SIZE })", 50],
  ["const CONTEXT_TURNS = 4; use(history.slice(-CONTEXT_TURNS))", 4],
])("a cap after all in %s", (source, value) => {
  expect(describeCaps(source, "value")).toEqual([String(value)]);
});
