import { describe, expect, test } from "vitest";
import { describeCaps, link } from "./caps.js";

const inFunction = (body) => `async function f(s: string, xs: string[]) { ${body} }`;

const tells = (field, rows) =>
  describe(field, () =>
    test.each(Object.entries(rows).flatMap(([expected, bodies]) => bodies.map((body) => [expected, body])))(
      "%s: %s",
      (expected, body) => {
        expect([...new Set(describeCaps(inFunction(body), field))]).toEqual([expected]);
      },
    ),
  );

tells("overflow", {
  silent: [
    "return s.slice(0, 200)",
    "const log = read(); return log.slice(Math.max(0, log.length - 400))",
    "return `Loading... ${count} of ${s.slice(0, 200)}!`",
    "if (s.length > 200) { logger.debug(`cut from ${s.length}`); s = s.slice(0, 200) } return s",
    "if (s.length > 200) { if (debugMode) logger.warn('truncated'); s = s.slice(0, 200) } return s",
    "s = s.slice(0, 200); return { s, size: s.length }",
    "const top = xs.slice(0, 5); return { top, count: top.length }",
    "if (xs.length === 0) return 'none...'; return xs.slice(0, 5)",
    "if (s.length > 200) return null; return s",
    "const MAX = 9; const a = s.slice(0, MAX) + '…'; return [a, xs.slice(0, MAX)]",
    "while (s) { const end = s.indexOf(';'); keep(s.slice(0, 200)); s = s.slice(end + 1) }",
    "return Promise.all(xs.slice(0, 5).map(load))",
    "for (let i = 0; i < Math.min(10, xs.length); i++) handle(xs[i])",
    "const MAX = 9; const a = xs.slice(0, MAX); if (s.length > MAX) s = s.slice(0, MAX) + '…'; return [a, s]",
    "const cut = (t, n, end = '') => t.slice(0, n) + end; return cut(s, 80)",
    "const MAX_PARALLEL_TASKS = 8; run(xs.slice(0, MAX_PARALLEL_TASKS))",
    "const MAX = 9; logger.debug(`Showing first ${MAX}`); return xs.slice(0, MAX)",
    "while (busy) { for (const x of xs) { if (out.length >= 9) break; out.push(x) } }",
    "return { text: s.slice(0, 200), nextCursor: null }",
    "const top = xs.slice(0, 5); return `${top.length} results`",
    "const top = xs.slice(0, 5); return 5 - top.length",
    "const a = xs.slice(0, 5); if (s.length > 5) s = s.slice(0, 5); return [a, s]",
    "return expanded ? xs.slice(0, 50) : []",
    "const [list, setList] = useState(xs.slice(0, 5))",
    "for (const x of xs.slice(0, 8)) { const key = x.trim(); seen.add(key) }",
    "let total = 0; for (const x of rows()) { total += x.length; if (total > 900) break; out.push(x) }",
    "const queue = [s]; while (queue.length > 0 && out.length < 50) out.push(queue.shift())",
    "const walk = (node, depth) => { if (depth > 9) return []; out.push(node); walk(node.next, depth + 1) }",
    "for (const x of rows()) { if (x.length > 900) continue; out.push(x) } work(); return { out, truncated }",
  ],
  marked: [
    "return s.slice(0, 200) + '...'",
    "return _.truncate(s.trim(), { length: 120 })",
    "return `…${s.slice(-200)}`",
    "const head = s.slice(0, 200).trim(); return `${head} [truncated]`",
    "const ELLIPSIS = '…'; return s.slice(0, 200) + ELLIPSIS",
    "let t = s.slice(0, 200); if (s.length > 200) t += '…'; return t",
    "return { text: s.slice(0, 200), truncated: s.length > 200 }",
    "if (s.length > 200) { logger.warn('too long'); s = s.slice(0, 200) } return s",
    "const MAX = 200; return s.length <= MAX ? s : `${s.slice(0, MAX - 1)} [cut at ${MAX} characters]`",
    "const cut = (t, max) => { if (max <= 3) return t.slice(0, max); return t.slice(0, max - 3) + '...' }; return cut(s, 80)",
    "const cut = (t, n) => t.slice(0, n); return cut(s, 80) + '…'",
    "const MAX = 90; if (MAX < smallest()) return ''; return s.slice(0, MAX) + '…'",
    "for (const x of xs) { if (out.length >= 9) { truncated = true; break } out.push(x) }",
    "return <p>{s.slice(0, 80)}…</p>",
    "return { text: `# ${s.slice(0, 80)}`, truncated }",
    "if (xs.length > 9) { limitReached = true; xs.length = 9 }",
    "logger.info('Truncated body:', s.slice(0, 200))",
    "if (xs.length > 9) { notes.push('Capped at nine'); xs = xs.slice(0, 9) } return xs",
    "const dots = s.length > 60 ? '...' : ''; return <p>{s.split('\\n')[0].slice(0, 60)} {dots}</p>",
    "const MAX_DEPTH = 9; if (depth > MAX_DEPTH) { denied.set(s, DenialReason.DEPTH_LIMIT); return false }",
    "const MAX_DEPTH = 9; if (depth > MAX_DEPTH) return { files, reason: 'max_depth' }",
    "const MAX_PAGES = 9; for (let page = 0; page < MAX_PAGES; page++) { if (!next()) break; if (page + 1 >= MAX_PAGES) exhausted = true }",
    "for (const x of xs) { out.push(x); if (out.length >= 9) return [out, true] }",
    "const MAX = 900; let out = xs.join().slice(0, MAX); if (s.length > MAX) out += '[truncated]'; return out",
    "const cut = (t, n, end = '...') => t.slice(0, n) + end; return cut(s, 80)",
    "const cut = (t, n, end = '...') => { const room = n - end.length; if (room <= 0) return end.slice(0, n); return t.slice(0, room) + end }; return cut(s, 80)",
    "return '/…/' + s.slice(-40)",
    "logger.debug(`${s.slice(0, 90)}${s.length > 90 ? '...' : ''}`)",
    "const top = xs.slice(0, 9); return [top, top.length >= 9]",
    "const MAX = 9; say(`Showing first ${MAX} results`); return xs.slice(0, MAX)",
    "const MAX = 900; if (room < MAX) { this.truncated = true; this.text = s.slice(0, MAX) }",
    "let turns = 0; for (;;) { if (turns >= 30) return Stop.MAX_TURNS; turns++ }",
    "return s.slice(0, 18) + '..'",
    "console.log('Response (partial):', s.slice(0, 200))",
    "if (s.length > 200) { truncatedUrls.push(url); return s.slice(0, 200) }",
    "let t = s.slice(0, 500); if (t.length >= 500) t += '(truncated)'; return t",
    "const shown = useMemo(() => xs.slice(0, 5)); const isLong = xs.length > 5; return <p>{shown}{isLong && <a>{t('all')}</a>}</p>",
    "const first = (dir, max) => read(dir).slice(0, max); const [files, didHitLimit] = first(s, 200)",
    "const first = (dir, max) => read(dir).slice(0, max); const found = first(s, 200); say(found.truncated)",
    "const MAX = 900; for (const x of rows()) { const left = MAX - used; if (left <= 0) break; out.push(x.slice(0, left) + '…') }",
    "const MAX = 900; return markerFits ? marker + s.slice(-(MAX - marker.length)) : s.slice(-MAX)",
    "for (const x of rows()) { if (chars > 900) break; chars += x.length; out.push(x) } const end = from + out.length; if (end < all) say('Showing a part')",
    "for (const x of rows()) { if (out.length >= 9) break; out.push(x) } const text = out.join(); work(); return { text, truncated: true }",
    "for (const x of rows()) { if (out.length >= 9) break; out.push(x) } work(); return '/…/' + out.join('/')",
    "const hasMore = xs.length > 50; return `${xs.slice(0, 50)} ${String(hasMore)}`",
    "return `<pre>${esc(s.slice(0, 400))}…</pre>`",
    "return `${s.slice(0, 400)} (see the thread for full text)`",
    "return s.slice(0, 400) + '（已截断）'",
    "const MAX_DEPTH = 9; if (depth > MAX_DEPTH) return '[MaxDepth]'",
    "const MAX = 9; say(`Recent (showing up to ${MAX})`); return xs.slice(0, MAX)",
  ],
  counted: [
    "return { shown: xs.slice(0, 10), total: xs.length }",
    "const shown = xs.slice(0, 10); work(); const rest = xs.length - shown.length; if (rest > 0) say(`… ${rest} more`); return shown",
    "const top = [...xs].sort().slice(0, 3); say('Found: ' + xs.length); return top",
    "const total = s.length; s = s.slice(0, 200); return `${s} (${total.toLocaleString()} characters)`",
    "while (xs.length > 500) { xs.shift(); dropped++ }",
    "const others = xs.slice(9); say(`and ${plural(others.length)}`); return xs.slice(0, 9)",
    "for (const x of xs) { if (out.length >= 9) break; out.push(x) } return `${out} of ${xs.length}`",
    "return <p>{xs.slice(0, 3).join()} {xs.length > 3 && <b>+{xs.length - 3}</b>}</p>",
    "show(xs.slice(0, 5)); show(formatMoreItems(xs.length - 5))",
    "say(`${Object.keys(table).length} in all`); return Object.entries(table).sort(byCount).slice(0, 5)",
    "for (const x of rows()) { if (out.length >= 9) break; out.push(x) } return [out, totalCount]",
    "return render(xs.slice(0, 5), xs.length)",
    "let count = 0; for (const x of all()) { if (count >= 50) break; show(x); count++ } done(); say(`${total - count} more`)",
    "for (const x of xs) { if (out.length < 9) out.push(x) } return `${out} of ${xs.length}`",
    "const top = info.titles.slice(0, 3); const left = info.count - top.length; return `${top} +${left}`",
    "const top = rows().slice(0, 3); say(`${top.length} of ${all}`); return top",
    "for (const x of page.urls.slice(0, 30)) say(x); if (page.total > 30) say(`and ${page.total - 30} more`)",
    "each((row) => { total += 1; if (out.length < 100) out.push(row) })",
    "if (xs.length > 50) { group.shown = xs.slice(0, 50); group.additional = xs.length - 50 }",
    "while (xs.length > 500) { xs.shift(); this.evictedLines++ }",
  ],
  refused: [
    "if (s.length > 200) throw new RangeError('no')",
    "if (s.length > 200) return { ok: false }",
    "if (s.length > 200) return 'The name is too long'",
    "if (s.length > 200) return res.status(413).end()",
    "if (s.length > 200) errors.push('name')",
    "if (s.length > 200) { failOverload(); return }",
    "if (s.length > 200) { logger.warn('Too large, so left alone'); return }",
    "if (s.length <= 200) return s; throw new Error()",
    "if (s.length > 200) { Modal.alert(t('limit')); return }",
    "if (s.length > 200) return { accepted: false }",
    "const MAX = 50; const first = (n) => xs.slice(0, n); if (first(MAX + 1).length > MAX) throw new Error()",
    "function isSafeName(name) { if (name.length > 200) return false; return true }",
    "if (s.length > 200) { toast({ title: 'The name is too long' }); return }",
  ],
  parts: [
    "const MAX_POST = 2000; for (let at = 0; at < s.length; at += MAX_POST) send(s.slice(at, at + MAX_POST))",
    "const MAX_POST = 2000; while (s.length > MAX_POST) { send(s.slice(0, MAX_POST)); s = s.slice(MAX_POST) }",
    "const limit = 100; for (let page = 0; ; page++) await list({ limit, page })",
    "const MAX_POST = 2000; while (s) { const head = s.slice(0, MAX_POST); const at = head.lastIndexOf(' '); send(s.slice(0, at)); s = s.slice(at) }",
    "const MAX_ROWS = 12; return xs.slice(scrollTop, scrollTop + MAX_ROWS)",
    "const MAX_ROWS = 12; return { rows: xs.slice(from, from + MAX_ROWS), nextCursor: next }",
    "const MAX_ROWS = 12; for (const x of rows()) { if (out.length >= MAX_ROWS) break; out.push(x) } return { out, nextOffset: at }",
    "const MAX_SENT = 50; while (xs.length > 0) { await post(xs.slice(0, MAX_SENT)); xs.splice(0, MAX_SENT) }",
    "const MAX_ROWS = 50; return { rows: xs.slice(0, MAX_ROWS), nextCursor }",
    "const MAX_RECORDS = 90; if (bucket.records.length >= MAX_RECORDS) { report(sum(bucket)); bucket.records = [] }",
    "const MAX_BATCH = 90; while (xs.length > 0) { const out = []; for (const x of xs) { if (out.length >= MAX_BATCH) break; out.push(x) } await take(out) }",
    "return <ul>{xs.slice(0, showAll ? undefined : 8)}</ul>",
    "const MAX_ROWS = 8; return <ul>{isExpanded ? xs : xs.slice(0, MAX_ROWS)}</ul>",
    "const MAX_ROWS = 8; const [count, setCount] = useState(MAX_ROWS); return xs.slice(0, count)",
    "const MAX_PER_PAGE = 12; const [loaded, setLoaded] = useState(xs.slice(0, MAX_PER_PAGE))",
    "const MAX_ROWS = 12; const start = at * MAX_ROWS; return xs.slice(start, start + MAX_ROWS)",
    "const MAX_POST = 2000; send(s.slice(msgOffset, msgOffset + MAX_POST)); msgOffset += MAX_POST",
    "const MAX_POST = 2000; function splitText(t) { if (t.length <= MAX_POST) return [t]; while (t) { const head = t.slice(0, MAX_POST); const at = pick(head); out.push(t.slice(0, at)); t = t.slice(at) } }",
    "const MAX_TAKEN = 20; while (this.queue.length > 0 && out.length < MAX_TAKEN) out.push(this.queue.shift())",
    "const MAX_ROWS = 12; for (const x of rows()) { if (out.length >= MAX_ROWS) break; out.push(x) } return { out, next: isLast ? undefined : url }",
    "const MAX_ROWS = 8; const start = Math.max(0, selected - 4); return xs.slice(start, start + MAX_ROWS)",
    "const MAX_ROWS = 8; const [last, setLast] = useState(MAX_ROWS); return xs.filter((_, at) => at <= last)",
  ],
  unknown: [
    "search({ limit: 20 })",
    "const MAX_WAIT_MS = 900; const remainingMs = MAX_WAIT_MS - waited; if (remainingMs <= 0) return",
    "const MAX_RETRIES = 3; for (let attempt = 0; attempt < MAX_RETRIES; attempt++) if (go()) break",
    "const MAX_CONCURRENT = 4; start(xs.slice(0, MAX_CONCURRENT - busy.size))",
    "const OVERLAP_LINES = 5; return [...xs.slice(-OVERLAP_LINES), ...next]",
    "const MAX_BREAKPOINTS = 4; for (const x of xs.slice(-MAX_BREAKPOINTS)) x.mark = true",
    "const MAX_DEPTH = 50; for (let depth = 0; depth < MAX_DEPTH; depth++) { if (isRoot(s)) return s; s = dirname(s) }",
    "let same = 0; for (;;) { await scroll(); if (isSame()) same++; if (same >= 3) break }",
    "const PROMPT = `Shorten this.\nSay no more.`; const MAX = 900; if (s.length < MAX) return s; return ask(PROMPT)",
    "const MAX_JOBS = 4; running++; if (running >= MAX_JOBS) return",
    "const MAX_EDITS = 3; for (const x of xs) { if (distance <= MAX_EDITS) out.push(x) }",
    "const isTitle = (line) => { if (line.length > 120) return false; return ok(line) }",
    "const MAX_KEY = 90; if (s.length <= MAX_KEY) cache.set(s, work(s))",
    "return sniff(s.slice(0, 8192))",
    "const MAX_HINT = 5; let hints = 0; for (const x of xs) if (isHint(x)) hints++; if (hints > MAX_HINT) return 'json'",
    "const MAX_FENCE = 10; let fence = '~'; while (s.includes(fence) && fence.length < MAX_FENCE) fence += '~'",
    "const MAX_PART = 90; return xs.filter((x) => x.length <= MAX_PART).reduce((sum, x) => sum + x.length, 0)",
    "const cacheKey = s.slice(0, 200); return cache.get(cacheKey)",
    "function looksBinary(raw) { return controls(raw.slice(0, 4096)) > 9 }",
    "const MAX_SAME = 3; const last = xs.slice(-MAX_SAME); return last.length > 2 && last.every((x) => x === last[0])",
    "const MAX_SEEN = 3; streak++; if (streak >= MAX_SEEN) return null",
    "const MAX_NUDGE = 3; sent++; if (sent >= MAX_NUDGE) return null",
    "const INITIAL_VISIBLE_ROWS = 9; return xs.slice(0, INITIAL_VISIBLE_ROWS)",
  ],
});

test("a size is followed through a variable that is written many times", () => {
  const rewrites = "n = n + 1; ".repeat(40);
  expect(describeCaps(inFunction(`let n = xs.length; ${rewrites} return xs.slice(0, 5)`), "overflow")).toEqual([
    "silent",
  ]);
  expect(
    describeCaps(
      inFunction(`const top = xs.slice(0, 5); let n = top.length; ${rewrites} return [top, all - n]`),
      "overflow",
    ),
  ).toEqual(["counted"]);
});

tells("keeps", {
  head: ["return s.slice(0, 200)", "if (xs.length > 9) xs.pop()"],
  tail: ["return s.slice(-200)", "if (xs.length > 9) xs.shift()"],
  both: ["return s.slice(0, 300) + '…' + s.slice(-200)"],
  null: ["if (s.length > 200) throw new Error()"],
});

tells("saved", {
  true: ["await writeFile(path, s); return s.slice(0, 200)"],
  false: ["await writeFile(path, s.slice(0, 200))", "process.stdout.write(s); return s.slice(0, 200)"],
});

tells("axis", {
  prompt: [
    "messages.push({ role: 'user', content: `Read: ${s.slice(0, 200)}` })",
    "const prompt = ['Notes', ...xs.slice(0, 5)].join()",
    "return { description, parameters, execute: async () => withHeader(s.slice(0, 200)) }",
    "class ReadTool { execute() { return this.head() } head() { return s.slice(0, 200) } }",
    "return prompts.render(template, { notes: xs.slice(0, 5) })",
    "return { content: [{ type: 'text', text: s.slice(0, 200) }] }",
    "const brief = () => s.slice(0, 200); await generateText({ model, x: brief() })",
  ],
  record: ["logger.info({ prompt: s.slice(0, 200) })", "span.setAttribute('input', s.slice(0, 200))"],
  output: [
    "console.log(s.slice(0, 200))",
    "for (const x of xs.slice(0, 9)) console.log(`${x.name}`)",
    "return <p>{s.slice(0, 200)}</p>",
  ],
  store: [
    "const note = s.slice(0, 200); await db.insert({ note })",
    "await fs.writeFile(p, JSON.stringify(xs.slice(-50)))",
  ],
  null: ["return s.slice(0, 200)"],
});

tells("hazards", {
  "cut-json": ["const json = JSON.stringify(xs); return json.slice(0, 200)"],
  "bare-preview": ["return { preview: s.slice(0, 200) }"],
  "schema-instruction": [
    "return { name: 'note', input_schema: { properties: { t: { maxLength: 80 } } } }",
    "tool({ x: z.string().max(80) })",
  ],
  "split-surrogate": ["const prompt = s.slice(0, 200)"],
  "": [
    "return { preview: s.slice(0, 200), chars: s.length }",
    "return JSON.stringify(xs.slice(0, 9))",
    "const prompt = [...s].slice(0, 200).join('')",
  ],
});

describe("an unchecked stop", () => {
  const isUnchecked = (body) => link(inFunction(body)).caps.flatMap(({ uses }) => uses.map((use) => use.uncheckedStop));

  test.each([
    "const r = await openai.chat.completions.create({ max_tokens: 50 }); return r.choices[0].message.content",
    "const { text } = await generateText({ maxOutputTokens: 50 }); return text",
    "const body = { max_tokens: 50 }; const res = await fetch(u, { body: JSON.stringify(body) }); return (await res.json()).content",
    "const r = await client.send(new ConverseCommand({ inferenceConfig: { maxTokens: 50 } })); return r.output",
    "const model = new ChatOpenAI({ maxTokens: 50 }); return (await model.invoke(s)).content",
    "for await (const part of await create({ max_tokens: 50 })) out += part.choices[0].delta.content",
    "const ask = async (n) => (await create({ max_tokens: n })).content; return ask(50)",
  ])("in %s", (body) => expect(isUnchecked(body)).toEqual([true]));

  test.each([
    "const r = await create({ max_tokens: 50 }); if (r.stop_reason === 'max_tokens') throw new Error(); return r.content",
    "const { text, finishReason } = await generateText({ maxOutputTokens: 50 }); return [text, finishReason]",
    "const r = await create({ max_output_tokens: 50 }); if (r.status === 'incomplete') warn(); return r.output_text",
    "const r = await create({ max_tokens: 50 }); assertWhole(r); return r.content",
    "return create({ max_tokens: 50 })",
    "await create({ max_tokens: 1 })",
    "return (await create({ thinking: { budget_tokens: 1024 } })).content",
  ])("not in %s", (body) => expect(isUnchecked(body)).toEqual([false]));
});
