import { describe, expect, test } from "vitest";
import { capId } from "../../src/model/id.js";
import { isProven as isCapProven } from "../../src/measure/proof.js";
import { lookAt } from "../../src/measure/sights.js";
import { survey } from "../../src/scan/survey.js";
import { createProject } from "../project.js";

const MAX = "const MAX_CHARS = 200;\n";
const TITLE = "export const title = (text) => text.slice(0, MAX_CHARS);\n";
const IMPORT = 'import { observe } from "caplint/runtime";\n';
const observed = (code, id = "a.js#MAX_CHARS") =>
  code.replace("text.slice", `observe(text, { id: "${id}", value: MAX_CHARS }).slice`);

async function isProven(files) {
  const found = await survey({ cwd: createProject(typeof files === "string" ? { "a.js": files } : files).root });
  const cap = found.caps.find((one) => capId(found.root, one).startsWith("a.js#") && one.value === 200);
  return isCapProven(cap, await lookAt(found));
}

describe("every use is in sight", () => {
  test.each([
    ["a literal", "export const f = (text) => text.slice(0, 200);"],
    ["a gate", 'export const f = (text) => text.length > 203 ? text.slice(0, 200) + "..." : text;'],
    ["two cuts", `${MAX}${TITLE}export const tail = (text) => text.slice(-MAX_CHARS);`],
    [
      "a guard",
      `${MAX}${TITLE}export function f(note) { if (note.length > MAX_CHARS) throw new Error("Over " + MAX_CHARS); }`,
    ],
    [
      "a count of the rest",
      `${MAX}export function f(text) { if (!text || text.length <= MAX_CHARS) return text; const more = text.length - MAX_CHARS; return \`\${text.slice(0, MAX_CHARS)} [\${more.toLocaleString()} more]\`; }`,
    ],
    [
      "a twin in the other branch",
      'export function f(text, ok) { if (ok) { let a = text.slice(0, 200); if (text.length > 200) a += "..."; show(a); } else { let b = text.slice(0, 200); if (text.length > 200) b += "..."; show(b); } }',
    ],
    ["a flag", `${MAX}export const f = (text) => ({ text: text.slice(0, MAX_CHARS), cut: text.length > MAX_CHARS });`],
    ["a log line", `${MAX}${TITLE}console.warn({ limit: MAX_CHARS }, MAX_CHARS);`],
    ["a default", "export function f(text, maxChars = 200) { return maxChars <= 0 ? text : text.slice(0, maxChars); }"],
    ["a field", "const LIMITS = { maxChars: 200 }; export const f = (text) => text.slice(0, LIMITS.maxChars);"],
    ["a share", `${MAX}const half = MAX_CHARS / 2; export const f = (text) => text.slice(0, half);`],
    ["the sentinel in the source", IMPORT + MAX + observed(TITLE)],
    ["an import", { "a.js": `export ${MAX}`, "b.js": `import { MAX_CHARS } from "./a.js";\n${TITLE}` }],
    ["a namesake", { "a.js": `export ${MAX}${TITLE}`, "b.js": "const MAX_CHARS = 9; wrap(line, MAX_CHARS);" }],
  ])("with %s", async (_, files) => expect(await isProven(files)).toBe(true));
});

describe("some use is out of sight", () => {
  test.each([
    [
      "a gate with an alternative",
      "export const f = (s, all) => all || s.length > MAX_CHARS ? s.slice(0, MAX_CHARS) : s;",
    ],
    ["an optional call", "export const f = (ticket) => ticket.body?.().slice(0, MAX_CHARS);"],
    ["a read of a log", "git.log(MAX_CHARS);"],
    ["an option", "search({ limit: MAX_CHARS });"],
    ["a library", 'import { shape } from "lib"; export const f = (s) => shape(s, MAX_CHARS);'],
    ["a search for a space", 'export const f = (s) => s.slice(0, s.lastIndexOf(" ", MAX_CHARS));'],
    ["a pattern", "export const f = (s) => s.match(new RegExp(`^.{0,${MAX_CHARS}}`))[0];"],
    [
      "a loop",
      "export function f(s) { let out = ''; for (let i = 0; i < MAX_CHARS; i++) out += s[i] ?? ''; return out; }",
    ],
    [
      "a refusal before a cut",
      "export function f(s) { if (s.length > MAX_CHARS) return null; return s.slice(0, MAX_CHARS); }",
    ],
    [
      "a summary before a cut",
      "export function f(s) { if (s.length > MAX_CHARS) s = summarize(s); return s.slice(0, MAX_CHARS); }",
    ],
    [
      "a difference before a cut",
      "export function f(s) { const over = s.length - MAX_CHARS; if (over > 0) return ''; return s.slice(0, MAX_CHARS); }",
    ],
    ["a clamp to a share", "export const f = (s, wanted) => s.slice(0, Math.min(wanted, MAX_CHARS - 3));"],
    ["a budget", "export function f(s, head) { let room = MAX_CHARS; room -= head.length; return s.slice(0, room); }"],
    ["a test that chooses a path", "export const f = (s) => s.length > MAX_CHARS ? summarize(s) : s;"],
    [
      "a field that holds a share",
      "const room = { head: MAX_CHARS / 2 }; export const f = (s) => s.slice(0, room.head);",
    ],
  ])("with %s", async (_, code) => expect(await isProven(MAX + TITLE + code)).toBe(false));

  test.each([
    ["a renamed import", 'import { MAX_CHARS as WIDTH } from "./a.js"; wrap(line, WIDTH);'],
    ["a renamed export", 'export { MAX_CHARS as default } from "./a.js";'],
    ["a namespace", 'import * as limits from "./a.js"; wrap(line, limits.MAX_CHARS);'],
    ["a dynamic import", 'const { MAX_CHARS } = await import("./a.js"); wrap(line, MAX_CHARS);'],
    ["a file that does not parse", 'import { MAX_CHARS } from "./a.js"; const = ;'],
  ])("in another file, through %s", async (_, code) => {
    expect(await isProven({ "a.js": `export ${MAX}${TITLE}`, "b.js": code })).toBe(false);
  });

  test.each([
    ["one of two cuts", `${observed(TITLE)}export const tail = (text) => text.slice(-MAX_CHARS);`],
    ["another ID", observed(TITLE) + observed("export const tail = (text) => text.slice(-MAX_CHARS);", "a.js#OLD")],
    [
      "a cut that an early return passes by",
      observed(
        "export function f(text, n) { if (text.length <= MAX_CHARS) return text; if (n) return ''; return text.slice(0, MAX_CHARS); }",
      ),
    ],
  ])("where the source observes %s", async (_, code) => expect(await isProven(IMPORT + MAX + code)).toBe(false));
});
