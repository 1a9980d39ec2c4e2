import { expect, onTestFinished, test } from "vitest";
import { applyInsertions } from "../../src/edit/insertions.js";
import { REASONS } from "../../src/edit/probe.js";
import { OBSERVE_GLOBAL } from "../../src/measure/load/session.js";
import { planMeasurement } from "../../src/measure/plan.js";
import { observe, onObservation } from "../../src/runtime/index.js";
import { survey } from "../../src/scan/survey.js";
import { createProject } from "../project.js";

/** Runs the code as `measure` would. Each observation reads "value: dropped/size". */
async function measure(code) {
  const project = createProject({ "a.js": code });
  const { javascript, caps } = await planMeasurement(await survey({ cwd: project.root }));
  const unobservable = caps.flatMap(({ obstacle }) => obstacle ?? []);
  const instrumented = applyInsertions(code, javascript[project.path("a.js")]?.insertions ?? []);
  const seen = [];
  onTestFinished(onObservation(({ value, dropped, size }) => seen.push(`${value}: ${dropped}/${size}`)));
  const script = new Function(OBSERVE_GLOBAL, "read", `return (async () => { ${instrumented} })();`);
  await script(observe, () => "abcdefghij".repeat(10));
  return { seen, unobservable, instrumented, proven: caps.map((cap) => !cap.mayCutUnseen) };
}

const TAIL = "function tailLog(maxChars) { return read().slice(-maxChars); }\n";

test.each([
  ["on what it reads itself", `${TAIL}tailLog(30); tailLog(40); tailLog(read().length);`, ["30: 70/100", "40: 60/100"]],
  ["two calls down", `${TAIL}const recent = (chars) => tailLog(chars); recent(30);`, ["30: 70/100"]],
  [
    "that answers later",
    'async function shorten(text, max) { return text.length > max ? text.slice(0, max) : text; } await shorten(read(), 30); await shorten("a", Infinity);',
    ["30: 70/100"],
  ],
  [
    "that rewrites the text first",
    "function shout(text, max) { const loud = text.toUpperCase(); return loud.slice(0, max); } shout(read(), 30);",
    ["30: 70/100"],
  ],
  [
    "at both ends",
    'const MAX_CHARS = 30; function ends(max) { const log = read(); const half = max / 2; return log.slice(0, half) + "…" + log.slice(-half); } ends(MAX_CHARS);',
    ["30: 70/100"],
  ],
  [
    "that joins what it keeps",
    "function listOf(items, max) { return items.slice(0, max).map((item) => item.trim()).join(); } listOf([...read()], 30);",
    ["30: 70/100"],
  ],
  [
    "under an option",
    "function search({ limit }) { return [...read()].slice(0, limit); } search({ limit: 30 });",
    ["30: 70/100"],
  ],
  [
    "from two calls of one cap, once each",
    `const MAX_CHARS = 30; ${TAIL}tailLog(MAX_CHARS); tailLog(MAX_CHARS);`,
    ["30: 70/100", "30: 70/100"],
  ],
])("observes and proves a cut inside a helper %s", async (_, code, seen) => {
  const result = await measure(code);
  expect(result).toMatchObject({ seen, unobservable: [] });
  expect(new Set(result.proven)).toEqual(new Set([true]));
});

test("observes a guard in a class that is handed its limit", async () => {
  const code = `class Log { constructor(maxRows) { this.maxRows = maxRows; this.rows = []; }
    add(row) { this.rows.push(row); if (this.rows.length > this.maxRows) this.rows.shift(); } }
    const log = new Log(2); [1, 2, 3].forEach((row) => log.add(row));`;
  expect((await measure(code)).seen).toEqual(["2: 0/1", "2: 0/2", "2: null/3"]);
});

test("credits neither of two caps that hand a helper the same value", async () => {
  const code = `${TAIL}const one = () => tailLog(30), other = () => tailLog(30); one();`;
  expect(await measure(code)).toMatchObject({ seen: [], unobservable: [REASONS.shared, REASONS.shared] });
});

test.each([
  ["the helper also hands the limit on", "function tailLog(max) { wrap(read(), max); return read().slice(-max); }", ""],
  ["one call hands it another number", TAIL, "tailLog(MAX_CHARS - 3);"],
])("a cut inside a helper does not prove `never cut` where %s", async (_, helper, more) => {
  const { proven } = await measure(`const MAX_CHARS = 200; ${helper} const f = () => { tailLog(MAX_CHARS); ${more} };`);
  expect(proven).toEqual([false]);
});

test("the copy of a limit has its value, and adds no branch to a coverage report", async () => {
  const code = `const f = (text, a, b, c) => text.slice(0, c ? 50 : (a ?? (b || 30)));
    f(read(), 40); f(read(), null, 0); f(read(), undefined, 45);`;
  const { seen, instrumented } = await measure(code);
  const branches = (text) => text.match(/ \? |\?\?|\|\|/g);
  expect(new Set(seen)).toEqual(new Set(["40: 60/100", "30: 70/100", "45: 55/100"]));
  expect(branches(instrumented)).toEqual(branches(code));
});
