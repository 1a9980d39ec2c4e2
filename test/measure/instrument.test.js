import { expect, onTestFinished, test } from "vitest";
import { capId } from "../../src/model/id.js";
import { parseJavaScript } from "../../src/syntax/javascript/parse.js";
import { applyInsertions } from "../../src/edit/insertions.js";
import { instrument } from "../../src/edit/instrument.js";
import { targetsByFile } from "../../src/edit/targets.js";
import { observe, onObservation } from "../../src/runtime/index.js";
import { survey } from "../../src/scan/survey.js";
import { createProject } from "../project.js";

const IMPORT = 'import { observe } from "caplint/runtime";\n';

async function rewrite(code, style = { callee: "observe", quote: '"' }) {
  const project = createProject({ "a.js": IMPORT + code });
  const found = await survey({ cwd: project.root });
  const targets = targetsByFile(found, found.caps).get(project.path("a.js")) ?? [];
  const { insertions, leftAlone } = instrument(parseJavaScript("a.js", IMPORT + code), targets, style);
  return {
    code: applyInsertions(IMPORT + code, insertions).slice(IMPORT.length),
    reasons: leftAlone.map(({ reason }) => reason),
    caps: found.caps.map((cap) => [capId(found.root, cap), cap.value, cap.kind, cap.overflow, cap.uses.length]),
  };
}

/** What `f` returns or throws for each list of arguments, and what it left of them. */
function outcomes(code, calls) {
  const f = new Function("observe", `${code}\nreturn f;`)(observe);
  return structuredClone(calls).map((args) => {
    try {
      return { returned: f(...args), args };
    } catch (error) {
      return { thrown: error.message };
    }
  });
}

const text = (length) => "abcdefghij".repeat(length).slice(0, length);
const list = (length) => Array.from({ length }, (_, index) => index);
const TEXTS = [[text(10)], [text(50)]];
const LISTS = [[list(10)], [list(50)]];
const SHORTEN = 'function shorten(text, max) { return text.length > max ? text.slice(0, max) + "…" : text; }';

// Each observation reads "value: dropped/size unit".
const BOTH_CALLS = ["20: 0/10 chars", "20: 30/50 chars"];
const BOTH_LISTS = ["20: 0/10 items", "20: 30/50 items"];
const GUARDED = ["20: 0/10 chars", "20: null/50 chars"];

test.each([
  ["a slice", "const f = (note) => note.slice(0, 20);", TEXTS, BOTH_CALLS],
  ["a tail", "const f = (rows) => rows.slice(-20);", LISTS, BOTH_LISTS],
  ["no space before the subject", "function f(note) { return`${note}`.substring(0, 20); }", TEXTS, BOTH_CALLS],
  ["a ternary's gate", 'const f = (note) => note.length > 23 ? note.slice(0, 20) + "..." : note;', TEXTS, BOTH_CALLS],
  [
    "an early return, at the boundary",
    'const MAX = 20; function f(note) { if (note.length < MAX) return note; return note.slice(0, MAX) + "…"; }',
    [[text(19)], [text(20)], [text(21)]],
    ["20: 0/19 chars", "20: 0/20 chars", "20: 1/21 chars"],
  ],
  [
    "a gate in a variable",
    "const MAX = 20; function f(note) { const long = note.length > MAX; return long ? note.slice(0, MAX) : note; }",
    TEXTS,
    BOTH_CALLS,
  ],
  [
    "a test that only adds a notice",
    "const MAX = 20; function f(rows) { const shown = rows.slice(0, MAX); if (rows.length > MAX) shown.push(`${rows.length - MAX} more`); return shown; }",
    LISTS,
    BOTH_LISTS,
  ],
  [
    "both ends",
    'const MAX = 20; const f = (note) => note.length > MAX ? note.slice(0, MAX / 2) + "…" + note.slice(-MAX / 2) : note;',
    TEXTS,
    BOTH_CALLS,
  ],
  [
    "at its gate, a cut that an early return may pass by",
    'function f(note) { if (note.length <= 20) return note; const end = note.indexOf("j"); if (end > 0) return note.slice(0, end); return note.slice(0, 20); }',
    TEXTS,
    GUARDED,
  ],
  [
    "at its gate, a cut that is one of two ways to shorten",
    "function f(note, end) { if (note.length > 20) note = end ? note.slice(0, end) : note.slice(0, 20); return note; }",
    [[text(10)], [text(50), 5]],
    GUARDED,
  ],
  [
    "either of two cuts behind one gate",
    "const MAX = 20; function f(note, mark) { if (note.length <= MAX) return note; if (mark) return note.slice(0, MAX) + mark; return note.slice(0, MAX); }",
    [[text(10)], [text(50), true]],
    BOTH_CALLS,
  ],
  [
    "a limit that is text",
    "function f(note, maxChars = 20) { return note.slice(0, maxChars); }",
    [[text(50), "20"]],
    ["20: 30/50 chars"],
  ],
  ["arithmetic", "const MAX = 23; const f = (note) => note.slice(0, MAX - 3);", [[text(50)]], ["23: 30/50 chars"]],
  [
    "an override",
    "function f(note, maxChars = 20) { return note.slice(0, maxChars); }",
    [[text(50)], [text(50), 40]],
    ["20: 30/50 chars", "40: 10/50 chars"],
  ],
  [
    "what is left of a default, beside a notice",
    'const MAX = 23, MARK = "..."; function f(note, maxChars = MAX) { if (note.length <= maxChars) return note; const room = Math.max(0, maxChars - MARK.length); return note.slice(0, room) + MARK; }',
    [...TEXTS, [text(50), 43]],
    ["23: 0/10 chars", "23: 30/50 chars", "43: 10/50 chars"],
  ],
  [
    "at its gate, a cut of a copy",
    "const MAX_ROWS = 20; function f(rows) { if (rows.length <= MAX_ROWS) return rows; const sorted = rows.toSorted(); return sorted.slice(-MAX_ROWS); }",
    LISTS,
    ["20: 0/10 items", "20: null/50 items"],
  ],
  [
    "what is left of a choice",
    "const MAX = 23; function f(note, wanted) { const most = wanted ?? MAX; const room = most - 3; return note.slice(0, room); }",
    [[text(50)]],
    ["23: 30/50 chars"],
  ],
  [
    "a clamp",
    "const f = (note, wanted) => note.slice(0, Math.min(wanted, 20));",
    [5, 99].map((wanted) => [text(50), wanted]),
    ["5: 45/50 chars", "20: 30/50 chars"],
  ],
  ["a clamp to the length", "const f = (note) => note.slice(0, Math.min(note.length, 20));", TEXTS, BOTH_CALLS],
  ["an optional call", "const f = (note) => note?.slice(0, 20).trim();", [[null], ...TEXTS], BOTH_CALLS],
  ["a longer chain", "const f = (note) => note?.trim()\n  .slice(0, 20);", [[null], ...TEXTS], BOTH_CALLS],
  [
    "the middle of a chain, which still throws where it did",
    "const f = (ticket) => ticket?.body.slice(0, 20);",
    [[null], [{}], [{ body: text(50) }]],
    ["20: 30/50 chars"],
  ],
  [
    "two cuts of one chain",
    "const f = (note) => note?.slice(0, 40).trim().slice(0, 20);",
    [[null], [text(50)]],
    ["40: 10/50 chars", "20: 20/40 chars"],
  ],
  [
    "a guard in a chain",
    'function f(ticket) { if (ticket?.body.length > 20) throw new Error("too long"); }',
    [[null], [{ body: text(10) }], [{ body: text(50) }]],
    GUARDED,
  ],
  ["a side effect", "const f = (notes) => notes.pop().slice(0, 20);", [[["a", text(50)]]], ["20: 30/50 chars"]],
  ["a missing subject", "const f = (note) => note.slice(0, 20);", [[undefined]], []],
  ["a length", "function f(rows) { if (rows.length > 20) rows.length = 20; }", LISTS, BOTH_LISTS],
  ["a splice", "function f(rows) { if (rows.length > 20) rows.splice(0, rows.length - 20); }", LISTS, BOTH_LISTS],
  ["a split", 'const f = (note) => note.split(" ", 3).join(" ");', [["a b c d e"]], ["3: 2/5 items"]],
  ["a helper", `${SHORTEN} const f = (note) => shorten(note, 20);`, TEXTS, BOTH_CALLS],
  [
    "a method that needs `this`",
    "class View { #mark = '…'; truncate(text, max) { return text.slice(0, max) + this.#mark; } show(note) { return this.truncate(note, 20); } } const f = (note) => new View().show(note);",
    TEXTS,
    BOTH_CALLS,
  ],
  ["a guard", 'function f(note) { if (note.length > 20) throw new Error("too long"); }', TEXTS, GUARDED],
  [
    "a guard on a size in a variable",
    'function f(note) { const size = note.length; if (size > 20) throw new Error("too long"); }',
    TEXTS,
    GUARDED,
  ],
  [
    "a guard on a file's size",
    'const MAX_BYTES = 20; function f(file) { if (file.size > MAX_BYTES) throw new Error("too large"); }',
    [[{ size: 50 }]],
    ["20: null/50 bytes"],
  ],
  [
    "each test of a guard that ends a loop",
    "function f(rows) { const hits = []; for (const row of rows) { if (hits.length >= 2) break; hits.push(row); } return hits; }",
    [[list(5)]],
    ["2: 0/0 items", "2: 0/1 items", "2: null/2 items"],
  ],
  [
    "a guard that drops the oldest",
    "function f(log) { while (log.length > 20) log.shift(); }",
    [[list(21)]],
    ["20: null/21 items", "20: 0/20 items"],
  ],
  [
    "a guard on a running total",
    'const MAX_BYTES = 20; function f(sizes) { let total = 0; for (const size of sizes) { total += size; if (total > MAX_BYTES) throw new Error("too large"); } }',
    [[[15, 15]]],
    ["20: 0/15 bytes", "20: null/30 bytes"],
  ],
  [
    "a token limit",
    "function f(stop_reason) { const create = () => ({ stop_reason, usage: { output_tokens: 7 } }); const request = { model: 'm', max_tokens: 20 }; return create({ ...request }); }",
    [["end_turn"], ["max_tokens"]],
    ["20: 0/7 tokens", "20: null/7 tokens"],
  ],
  ["a reversed guard", 'function f(note) { if (20 <= note.length) throw new Error("too long"); }', TEXTS, GUARDED],
  [
    "a guard on bytes",
    'function f(note) { if (Buffer.byteLength(note) > 20) throw new Error("too long"); }',
    TEXTS,
    ["20: 0/10 bytes", "20: null/50 bytes"],
  ],
])("measures %s, and changes neither results, lines nor caps", async (_, code, calls, expected) => {
  const before = await rewrite(code);
  const seen = [];
  onTestFinished(onObservation(({ value, dropped, size, unit }) => seen.push(`${value}: ${dropped}/${size} ${unit}`)));

  expect(outcomes(before.code, calls)).toEqual(outcomes(code, calls));
  expect(seen).toEqual(expected);
  expect(before.code).not.toBe(code);
  expect(before.code.split("\n")).toHaveLength(code.split("\n").length);
  expect(await rewrite(before.code)).toMatchObject({ code: before.code, caps: before.caps });
});

test.each([
  ["handedOn", "const f = (db) => db.search({ limit: 20 });"],
  ["chain", "const f = (ticket) => ticket.body?.().slice(0, 20);"],
  ["limit", "const f = (note, next) => note.slice(0, Math.min(next(), 20));"],
  ["gate", "const f = (note, force) => (force || note.length > 20 ? note.slice(0, 20) : note);"],
  ["gate", "const f = (note) => (Buffer.byteLength(note) > 80 ? note.slice(0, 20) : note);"],
  ["running", "const MAX_ROWS = 20; function f(rows) { for (let i = 0; i < MAX_ROWS; i++) show(rows[i]); }"],
  ["reply", "const f = (model) => ({ model, max_tokens: 20 });"],
  ["reply", "const f = (api) => api.create({ thinking: { budget_tokens: 2000 } });"],
  [
    "bypassed",
    "function f(note, isShort) { if (note.length > 20) { if (isShort) note = note.slice(0, 20); } return note; }",
  ],
  ["otherEnd", 'const f = (note, from) => note.slice(0, 20) + "…" + note.slice(from);'],
  ["awaited", `async ${SHORTEN} const f = async (note) => await shorten(note, 20);`],
  ["elsewhere", "const f = (page) => page.evaluate(() => document.title.slice(0, 20));"],
])("leaves alone, for the reason %s: %s", async (reason, code) => {
  expect(await rewrite(code)).toMatchObject({ code, reasons: [reason] });
});

test("writes the caller's name for observe, and its quotes", async () => {
  const { code } = await rewrite("const f = (note) => note.slice(0, 20);", { callee: "watch", quote: "'" });
  expect(code).toBe("const f = (note) => watch(note, { id: 'a.js#f:note.slice', value: 20 }).slice(0, 20);");
});
