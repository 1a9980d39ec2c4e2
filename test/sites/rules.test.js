import fs from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "../../src/model/rules.js";
import { link } from "./caps.js";
import { inFunction } from "./tells.js";

/** One body that each rule decides. */
const EXAMPLES = {
  "rest-taken-up": "const MAX = 90; send(s.slice(0, MAX)); send(s.slice(MAX))",
  "next-page": "list({ limit: 20, offset })",
  folded:
    "const [shown, setShown] = useState(20); return <List rows={xs.slice(0, shown)} more={() => setShown(shown + step)} />",
  "in-batches": "const MAX = 50; out.push(s); if (out.length >= MAX) { flush(); return }",
  "error-on-excess": "if (s.length > 200) throw new Error()",
  validator: "z.string().max(200)",
  "known-api": "return _.truncate(s, { length: 80 })",
  "size-told": "say(`${xs.length} in all`); return xs.slice(0, 5)",
  "sign-beside": "return { sessionCount, sessions: xs.slice(0, 20) }",
  "sign-in-branch": "while (xs.length > 500) { xs.shift(); dropped++ }",
  "limit-told": "say('Top 10'); return xs.slice(0, 10)",
  "count-told": "say(`${run.hitCount} found`); return run.hits.slice(0, 5)",
  "helper-tells": "const cut = (t, max, end) => t.slice(0, max) + end; return cut(s, 80, '…')",
  "clamp-told":
    "function list(limit) { const most = Math.min(limit, 100); return { rows: rows(most), limit: most, truncated: limit > most } }",
  clamped: "function list(limit) { limit = Math.min(limit, 100); return rows(limit) }",
  "bare-cut": "return s.slice(0, 200)",
  "bare-guard": "if (xs.length > 100) xs.shift()",
  "single-page": "return list({ limit: 20 })",
  "error-swallowed": "try { return execSync(s, { maxBuffer: 1024 }) } catch { return '' }",
  "notice-dropped":
    "const cut = (t, max) => ({ text: t.slice(0, max), truncated: t.length > max }); return cut(s, 80).text",
  "no-use": "const MAX_ROWS = 50",
  "handed-on": "crawl({ maxDepth: 5 })",
  "unread-helper": "return abbreviate(s, 80)",
  "mixed-helper": "const snip = (t, max) => (found ? t.slice(0, max) + '…' : t.slice(-max)); return snip(s, 80)",
  "no-content": "retry({ maxAttempts: 3 })",
  "only-inspected": "return md5(s.slice(0, 200))",
  "short-code": "return model.trim().slice(0, 6)",
  "may-go-on": "const batch = xs.slice(0, 20); return work(batch)",
  "may-tell": "for (const x of xs) { if (out.length >= 50) { isWhole = false; break } out.push(x) }",
  "caller-decides": "const MAX = 900; return s.length > MAX",
  "other-branch": "const MAX = 900; if (s.length > MAX) stream(s); else send(s)",
  "serves-other-use": "const MAX = 900; say(s.slice(0, MAX) + '…'); if (xs.length > MAX) xs.shift()",
};

test.each(Object.keys(RULES))("the rule %s decides its example", (rule) => {
  const [cap] = link(inFunction(EXAMPLES[rule])).caps;
  expect([cap, ...cap.uses].map(({ decidedBy }) => decidedBy.rule)).toContain(rule);
});

test("the manual lists every rule", () => {
  const manual = fs.readFileSync(new URL("../../docs/caps.md", import.meta.url), "utf8");
  expect(Object.keys(RULES).filter((rule) => !manual.includes(`| \`${rule}\``))).toEqual([]);
});

test("a helper's verdict points at the line inside it", () => {
  const { caps } = link({
    "a.ts": "import { cut } from './b';\nexport const title = cut(name, 80);",
    "b.ts":
      "export function cut(text: string, max: number) {\n  const clean = text.trim();\n  return clean.slice(0, max);\n}",
  });
  expect(caps.map(({ decidedBy }) => decidedBy)).toEqual([
    { rule: "bare-cut", says: expect.stringContaining("`clean`"), file: expect.stringMatching(/b\.ts$/), line: 3 },
  ]);
});

test("a cap has the rule of its worst use", () => {
  const [cap] = link("const MAX = 80;\nsay(a.slice(0, MAX) + '…');\nsay(b.slice(0, MAX));").caps;
  expect(cap.decidedBy).toMatchObject({ rule: "bare-cut", line: 3 });
});
