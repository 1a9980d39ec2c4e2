// Code that looks like a silent cut and is none, each beside its nearest relative that is one.
import { describe, expect, test } from "vitest";
import { capsOf } from "../python/caps.js";
import { describeCaps } from "./caps.js";
import { tells } from "./tells.js";

describe("what a cut keeps reaches no reader", () =>
  tells("overflow", {
    unknown: [
      "const head = `${title} ${s.slice(0, 500)}`; return WORDS.some((word) => head.includes(word))",
      "let hits = 0; for (const line of xs.slice(0, 20)) if (line.startsWith('#')) hits++; return hits",
      "return md5(`${s.slice(0, 200)}`.trim())",
      "const top = xs.slice(0, 5); return top.length",
    ],
    silent: [
      "const head = s.slice(0, 500); if (head.includes('x')) send(head)",
      "const out = []; for (const line of xs.slice(0, 20)) out.push(line.trim()); return out",
      "return new Map(xs.map((x) => [x.id, x.text.slice(0, 50)]))",
      "const allowed = new Set(xs.slice(0, 5)); return rows.filter((row) => allowed.has(row.id))",
      "function makeProfileId(name) { return name.slice(0, 63) }",
    ],
  }));

describe("a `limit` that is named for a text's size asks for no page", () =>
  tells("overflow", {
    unknown: ["const PREVIEW_CHARS = 240; return firstLine(s, { limit: PREVIEW_CHARS })"],
    silent: ["const PREVIEW_ROWS = 240; return firstLine(s, { limit: PREVIEW_ROWS })"],
  }));

describe("a guard drops nothing", () =>
  tells("overflow", {
    unknown: [
      "const MAX = 900; if (s.length > MAX) return false; paint(s)",
      "const MAX = 9; const walk = (node, depth) => { if (depth > MAX) return node; return walk(node.next, depth + 1) }",
      "return xs.filter((x) => x.length > 10 && x.length <= 100)",
    ],
    silent: [
      "const MAX = 9; if (out.length >= MAX) return false; out.push(s); return true",
      "return xs.filter((x) => { if (x.length > 100) return false; return true })",
      "for (const x of xs) { out.push(x); if (out.length >= 50) return emitResult(out) }",
    ],
    parts: ["const MAX = 50; const add = (x) => { out.push(x); if (out.length >= MAX) { flush(); return } wait() }"],
  }));

describe("the notice takes another form", () =>
  tells("overflow", {
    marked: [
      "console.log(s.slice(0, 200), '...')",
      "return `Recent turns (last 5):\n${xs.slice(-5).join()}\nEnd`",
      "for (const x of xs) { if (out.length >= 9) { out.push('cap reached'); break } out.push(x) }",
      "return { text: s.slice(0, 200), wasCutOff }",
    ],
    counted: [
      "report.lineCount = xs.length; report.lines = xs.slice(0, 5)",
      "setTotal(xs.length); setRows(xs.slice(0, 5))",
    ],
  }));

describe("the function speaks of its limit", () =>
  tells("overflow", {
    marked: [
      "let title = s.slice(0, 60); if (title.length === 60) title += '...'; return title",
      "const MAX = 9; const hasMore = xs.length > MAX; if (hasMore) xs.pop(); return xs",
    ],
    counted: ["return { size: s.length, start: s.split('\\n').slice(0, 3) }"],
    silent: [
      "const MAX = 9; logger.debug(`up to ${MAX}`); return xs.slice(0, MAX)",
      "const top = xs.slice(0, 5); if (top.length === 0) say('none...'); return top",
      "return { count: xs.length, text: xs.join('\\n').slice(0, 200) }",
    ],
  }));

describe("the rest may be taken up", () =>
  tells("overflow", {
    unknown: [
      "const DIFF_BATCH = 50; return xs.slice(0, DIFF_BATCH)",
      "const rootEnd = 30; return s.slice(0, rootEnd)",
      "const MAX = 64; for (const x of xs) { if (out.length >= MAX) { backlog = true; break } out.push(x) }",
      "const MAX = 900; for (const x of xs) { if (sent + x.length <= MAX) out.push(x); else await rotate(x) }",
    ],
    parts: [
      "const MAX = 20; let rest = xs; while (rest.length > 0 && busy) { run(rest.slice(0, MAX)); rest = rest.slice(MAX) }",
    ],
    silent: ["const BATCH_CHARS = 600; return s.slice(0, BATCH_CHARS)", "return title.slice(0, 12)"],
  }));

describe("the size of something else stands in the same record", () =>
  tells("overflow", {
    silent: [
      "return { messageCount, firstMessage: s.slice(0, 200) }",
      "return { userCount, files: xs.slice(0, 20) }",
      "return { maxCount, files: xs.slice(0, 20) }",
    ],
  }));

describe("the branch for the excess does more than drop it", () =>
  tells("overflow", {
    unknown: ["for (const x of xs) { if (out.length >= 50) { isWhole = false; break } out.push(x) }"],
    marked: [
      "throw new Error(`stderr tail: ${s.slice(-500)}`)",
      'return `Text (truncated):\n"""\n${s.slice(0, 900)}\n"""`',
    ],
    parts: ["for (const x of page.items) { if (out.length >= 50) break; out.push(x) } this.nextPageToken = page.token"],
  }));

describe("what the number bounds is not plain", () =>
  tells("overflow", {
    unknown: [
      "const MAX_SPAN = 100; for (const x of xs) { if (x.end - x.start > MAX_SPAN) continue; out.push(x) }",
      "for (const x of xs) { if (isWide && count > 32) continue; out.push(x) }",
      "return model.trim().slice(0, 6)",
    ],
    silent: ["const MAX = 8; const walk = (node) => { if (node.level > MAX) return; out.push(node); walk(node.next) }"],
  }));

describe("a helper is judged with its call", () =>
  tells("overflow", {
    unknown: ["const snip = (t, max) => (found ? t.slice(0, max) + '…' : t.slice(-max)); return snip(s, 80)"],
  }));

describe("the notice is a step away", () =>
  tells("overflow", {
    counted: [
      "say(`${(run.hits ?? []).length} hits`); return (run.hits ?? []).slice(0, 5)",
      "say(bold(xs.length.toString())); return xs.slice(-3)",
      "const sample = xs.slice(0, 5); logger.debug(`${xs.length} found: ${sample.join()}`)",
      "page.xs = xs.slice(0, 50); page.total = xs.length",
      "for (let i = 0; i < Math.min(xs.length, 10); i++) out.push(xs[i]); return { out, all: xs.length }",
      "throw new Busy(xs.length, xs.slice(0, 10).map(nameOf))",
    ],
    marked: [
      "console.log('\\nFirst 500 chars:'); console.log(s.slice(0, 500))",
      "const truncated = s.length > 900; return new Content(s.slice(0, 900), truncated)",
      "const isLong = xs.length > 100; setRows(xs.slice(0, 100)); setRowsTruncated(isLong)",
      "const lines = xs.slice(0, 100); if (xs.length > 100) lines.push(truncationHint()); return lines",
      "const show = (x, depth) => { if (depth > 10) return isList(x) ? '[Array]' : '[Object]'; return show(x.next, depth + 1) }",
      "for (let page = 0; page < 100; page++) { out.push(await next()); if (done) return { out, complete: true } } return { out, complete: false }",
      "for (let page = 0; page < 100; page++) { out.push(await next()); if (done) return out } log.warn('page limit exceeded'); return out",
    ],
    refused: [
      "for (let page = 0; page < 10; page++) { out.push(await next()); if (done) return out } log.error('gave up'); throw new Error()",
      "if (xs.length >= 32) return { status: 'invalid' }; xs.push(s)",
    ],
    parts: ["for (const x of xs) { out.push(x); if (out.length >= 50) break } return [out, nextCursor]"],
    unknown: [
      "function elementSignature(el) { node.title = `${el.id} ${el.text.slice(0, 50)}` }",
      "const tail = s.slice(-4096); return pat.exec(tail) !== null",
      "function isText(buf) { for (let i = 0; i < Math.min(buf.length, 512); i++) { const byte = buf[i]; if (byte === 0) return false } return true }",
    ],
    silent: [
      "const MAX = 20; if (cache.size > MAX) { const excess = cache.size - MAX; cache.delete(oldest); log.debug(`${excess} gone`) }",
      "console.log('Loading...'); console.log(s.slice(0, 500))",
      "const truncated = s.length > 900; return truncated ? s.slice(0, 900) : s",
      "const MAX = 20; if (cache.size > MAX) for (const key of [...cache.keys()].slice(0, cache.size - MAX)) cache.delete(key)",
    ],
  }));

describe("a notice belongs to its own cut", () =>
  tells("overflow", {
    silent: [
      `say("Top 5"); ${"\nwork();".repeat(20)} return xs.slice(0, 5)`,
      "if (s.length > 500) say('A long one…'); return s.slice(0, 80)",
      "const [shown, setShown] = useState(20); return <List rows={xs.slice(0, shown)} pick={(n) => setShown(n)} />",
    ],
    counted: ["return { entryCount, entries: xs.slice(0, 20) }"],
  }));

describe("the branch for the excess is read to its end", () =>
  tells("overflow", {
    silent: [
      "const MAX = 900; if (s.length > MAX) { log.debug('too large'); return null } return s",
      "const fit = (rows, max) => { while (totalTokens > max) rows.shift(); return rows[0].slice(0, max) + '…' }; return fit(xs, 900)",
      "const MAX = 50; if (cache.size <= MAX) return; const oldest = pick(cache); evictEntry(oldest)",
      "for (const x of xs) { out.push(x); if (out.length >= 2) break }",
    ],
    refused: [
      "function* name() { if (s.length > 40) return yield* Effect.fail(new Error('long')) }",
      "for (const x of xs) if (x.size > 9000) { setWarning('The file is too large'); return }",
      "if (s.length > 900) { await reply('That is too large'); return }",
    ],
  }));

describe("the name of what takes the limit", () =>
  tells("overflow", { parts: ["return splitEntries(xs, { maxTokens: 256 })"] }));

describe("a flag stands in the record that gathers what a helper kept", () =>
  tells("overflow", {
    marked: [
      "const best = (rows, max) => rows.slice(0, max); const found = []; for (const x of xs) found.push(best(x, 24)); return { found, truncated }",
    ],
  }));

describe("a filter's loss is counted after it", () =>
  tells("overflow", {
    counted: ["const shown = xs.filter((x) => x.length <= 900); return [shown, `${xs.length - shown.length} more`]"],
  }));

describe("a size that is shown on another path is no notice", () =>
  tells("overflow", {
    silent: [
      "if (isList) say(`${s.length} items`); else say(s.slice(0, 200))",
      "const size = s.length; if (asJson) return { size }; return s.slice(0, 200)",
      "if (failed) { throw new Error(s.slice(0, 200)) } say(`${s.length} read`)",
    ],
    counted: [
      "if (isChatty) say(`${s.length} read`); say(s.slice(0, 200))",
      "if (shows) say(s.slice(0, 200)); say(`${s.length} read`)",
      "each(() => { if (shows) return say(s.slice(0, 200)) }); say(`${s.length} read`)",
    ],
  }));

describe("an excess is answered with a code, an error or a placeholder", () =>
  tells("overflow", {
    refused: [
      "if (s.length > 200) return { kind: 'invalid' }",
      "if (s.length > 200) setError('Maximum is 200'); else setError('')",
    ],
    marked: [
      "const MAX = 9; if (out.length >= MAX) return 'overflow'; out.push(s)",
      "const walk = (node, depth) => { if (depth > 99) return '<!-- Max depth exceeded -->'; return walk(node.next, depth + 1) }",
    ],
    unknown: ["const MAX = 64; if (errors.length > MAX) errors = errors.filter(isRecent)"],
  }));

describe("the limit's own name says what is bounded", () =>
  tells("overflow", {
    silent: [
      "const MAX_BYTES = 900; if (Number(header) > MAX_BYTES) return null; return read()",
      "const MAX_PAGES = 9; for (let i = 0; i < MAX_PAGES; i++) { out.push(...next()); if (done) break }",
    ],
    unknown: [
      "const MAX_FAILURES = 9; if (failures.get(s) > MAX_FAILURES) return null; return read()",
      "const MAX_NAMES = 9; for (let i = 0; i < MAX_NAMES; i++) { out.push(...next()); if (done) break }",
    ],
  }));

describe("the oldest or the deepest is given up", () =>
  tells("overflow", {
    silent: [
      "const MAX = 900; if (stat.size >= MAX) renameSync(file, `${file}.1`)",
      "const MAX = 9; if (depth < MAX) { for (const x of xs) out.push(...walk(x, depth + 1)) }",
      "while (countTokensJson(xs) > 9000) xs.pop()",
      "while (xs.length > 90) xs.pop()",
    ],
  }));

describe("a file is read once", () =>
  tells("overflow", {
    silent: ["const head = Buffer.alloc(4096); readSync(fd, head); return head.toString()"],
    marked: ["const MAX = 4096; say(`Showing up to ${MAX} bytes`); return file.read(MAX)"],
    refused: ["const MAX = 4096; if (stat.size > MAX) throw new Error(); return file.read(MAX)"],
    unknown: ["return socket.recv(4096)", "const next = (offset) => file.seek(offset).read(4096)"],
  }));

describe("a flag or a caption is of one thing", () =>
  tells("overflow", {
    silent: [
      "return { diff, diffTruncated, files: xs.slice(0, 50) }",
      "logger.debug('first 500 chars'); return s.slice(0, 500)",
    ],
    marked: [
      "return { diff: s.slice(0, 500), diffTruncated, files }",
      "return { result: null, resultPreview: s.slice(0, 500), resultTruncated: true }",
      "logger.debug(`first 500 chars: ${s.slice(0, 500)}`)",
    ],
  }));

describe("a use that applies nothing does not hide one that does", () =>
  tells("overflow", {
    refused: [
      "const MAX = 900; load(file, { MAX_CHARS: MAX }); if (s.length > MAX) throw new Error()",
      "const MAX = 900; render(page, { maxChars: MAX }); if (s.length > MAX) throw new Error()",
      "const MAX = 900; use(new FilesConfig({ maxChars: MAX })); if (s.length > MAX) throw new Error()",
      "const MAX = 900; use({ type: 'array', maxItems: MAX }); if (xs.length > MAX) throw new Error()",
      "const MAX_MB = 9; load(file, { MAX_MB }); if (s.length > MAX_MB << 20) throw new Error()",
      "let redirects = 0; for (;;) { if (++redirects > 5) throw new Error() }",
    ],
    counted: ["const MAX = 900; if (lastBreak > MAX - 99) truncated = true; return [s.slice(0, MAX), s.length]"],
    unknown: ["const MAX = 900; store(file, { maxChars: MAX }); if (s.length > MAX) throw new Error()"],
  }));

describe("a function that is given a cursor serves a page", () =>
  tells("overflow", {
    parts: ["const page = (afterSeq) => query.where(newer(afterSeq)).limit(50)"],
    silent: ["const serve = (req, res, next) => query.where(mine(req)).limit(50)"],
  }));

describe("a helper makes room for its mark", () =>
  tells("overflow", {
    marked: [
      "function fit(text, maxLength, end) { maxLength = Math.max(maxLength, end.length); return text.slice(0, maxLength) + '…' } use(fit(s, 900, tail))",
      "const fit = (text, max, notice) => notice.length >= max ? notice.slice(0, max) : text.slice(0, max) + '…'; use(fit(s, 900, note))",
    ],
  }));

describe("an error is handed back as a text or gathered in a list", () =>
  tells("overflow", {
    refused: [
      "if (s.length > 9000) return 'Error: the member is oversized'; use(s)",
      "if (s.length > 9000) return NOTE_TOO_LARGE.replace('%s', name); use(s)",
      "for (const x of xs) { if (x.length > 9000) { rejected.push({ x, reason: 'size' }); continue } out.push(x) }",
    ],
  }));

describe("an input that is turned away whole as too large is refused", () =>
  tells("overflow", {
    refused: [
      "if (s.length > 900) { note(RECORD_TOO_LARGE); return false }",
      "for (const x of xs) { if (x.length > 900) { parts.push(`[${x.name}: too large]`); continue } save(x) }",
      "const MAX = 900; body += s; if (body.length > MAX) { res.statusCode = 413; res.end() }",
    ],
    marked: ["if (s.length > 900) { log.warn('too long'); return s.slice(0, 900) } return s"],
    silent: ["for (const x of xs) { if (x.length > 900) { log.debug('too large'); continue } save(x) }"],
  }));

describe("a count from before a filter tells of a cut only where it is set against it", () =>
  tells("overflow", {
    silent: ["const due = xs.filter(isDue); return { searched: xs.length, due: due.slice(0, 5) }"],
    counted: [
      "const due = xs.filter(isDue); return { found: due.length, due: due.slice(0, 5) }",
      "const due = xs.filter(isDue).slice(0, 5); return `${due.join()} and ${xs.length - due.length} more`",
    ],
  }));

describe("what a guard does with the excess", () =>
  tells("overflow", {
    silent: [
      "const MAX = 500; const over = seen.size - MAX; if (over <= 0) return; for (const id of oldest(over)) seen.delete(id)",
      "function walk(dir, maxDepth = 4) { if (maxDepth <= 0) return; for (const sub of dir.subs) walk(sub, maxDepth - 1) }",
      "const MAX_NAME = 128; return s.length <= MAX_NAME ? s : undefined",
      "const MAX_TAIL = 9000; file.seek(Math.max(0, size - MAX_TAIL)); return file.read()",
    ],
    marked: [
      "const MAX = 50; walk((x) => { xs.push(x); if (xs.length >= MAX) { truncated = true; return true } }); return xs",
    ],
    parts: [
      "const MAX = 900; for (const x of xs) { if (part.length > MAX) { parts.push(part); part = x } else part += x }",
      "const MAX = 20; const find = (page, limit = MAX) => store.search(s, limit, page); return find",
    ],
  }));

test.each([
  ["refused", "const isLong = (text) => text.length > MAX_NOTE"],
  ["refused", "const schema = { type: 'string', maxLength: MAX_NOTE }"],
  ["unknown", "send(s, { maxChars: MAX_NOTE })"],
])("a cap that refuses is %s beside %s", (overflow, other) => {
  const sources = {
    "a.ts": "export const MAX_NOTE = 900; if (s.length > MAX_NOTE) throw new Error()",
    "b.ts": `import { MAX_NOTE } from './a'; ${other}`,
  };

  expect(describeCaps(sources, "overflow")).toEqual([overflow]);
});

test.each([
  "const tool = { name: 'search', examples: [{ query: 'owls', maxResults: 3 }] }",
  "class Search { examples() { return [new Search({ numResults: 3 })] } }",
  "function detectEncoding(fd) { const head = Buffer.alloc(4096); readSync(fd, head); return head[0] === 255 ? 'utf16le' : 'utf8' }",
  "const SCAN_PORT_MAX = 10000",
  "const LIMITS = { step: 1024 }",
  "function maxVisibleRows(rows) { if (rows < 3) return 1; return rows - 2 }",
  "file.seek(-22, 2); return file.read()",
])("no cap is in %s", (text) => expect(describeCaps(text, "value")).toEqual([]));

describe("a command's error that is thrown away refuses nothing", () =>
  tells("overflow", {
    silent: [
      "const out = await execFile('git', xs, { maxBuffer: 9000 }).catch(() => null); return out",
      "const run = spawnSync('git', xs, { maxBuffer: 9000 }); return run.stdout",
    ],
    refused: [
      "await execFile('git', xs, { maxBuffer: 9000 }).catch(() => null)",
      "try { return execSync(s, { maxBuffer: 9000 }) } catch (cause) { return report(cause) }",
      "const run = spawnSync('git', xs, { maxBuffer: 9000 }); if (run.error) throw run.error; return run.stdout",
      "if (s.length > 900) { await sendReply('The file is too large'); return }",
    ],
  }));

describe("the size of a file", () =>
  tells("unit", { bytes: ["const MAX = 9000; if (doc.file_size > MAX) throw new Error()"] }));

describe("a refusal is known by its words, and is not hidden by a later error", () =>
  tells("overflow", {
    refused: [
      "if (xs.length > 20) return 'You can upload up to 20 files at once'; return null",
      "if (xs.length > 20) return LISTING_ERROR; return null",
      "if (s.length > 255) throw new Error(); check(s); return create({ s, error: lastError })",
    ],
    marked: ["throw new Error(`First lines of output: ${s.split('\\n').slice(0, 5)}`)"],
    silent: [
      "if (xs.length === 0) log.error(`${xs.length} items`); for (const x of xs) { if (x.name.length > 64) return null } return xs",
    ],
  }));

test.each([
  "def f(m):\n  a = b = c = 0\n  a, b, c = map(int, m[:3])",
  "def f(names):\n  max_len = max(len(n) for n in names) if names else 20",
  "def f(jobs, most):\n  max_workers = min(most, len(jobs)) or 1",
  "@lru_cache(maxsize=1)\ndef f():\n  return load()",
  "def f(index, key):\n  return index.query(key, top_k=1)",
  "def f(st):\n  return oct(st.st_mode)[-3:]",
  "def f(text, size, chunk_overlap=50):\n  return text[:chunk_overlap]",
])("no cap is in the Python %j", (text) => expect(capsOf({ "a.py": text })).toEqual([]));

test("an ellipsis that Python spells by name marks a cut", () => {
  const [cap] = capsOf({ "a.py": 'def f(text):\n  return text[:60] + "\\N{HORIZONTAL ELLIPSIS}"' });

  expect(cap.overflow).toBe("marked");
});

describe("a loop that throws when its rounds are up", () =>
  tells("overflow", {
    refused: ["const MAX = 900; while (next()) { iterations++; if (iterations > MAX) throw new Error() }"],
    unknown: ["const MAX = 9; while (failed()) { attempts++; if (attempts > MAX) throw new Error() }"],
  }));
