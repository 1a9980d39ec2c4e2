// Code that looks like a silent cut and is none, each beside its nearest relative that is one.
import { describe } from "vitest";
import { tells } from "./tells.js";

describe("what a cut keeps reaches no reader", () =>
  tells("overflow", {
    unknown: [
      "const head = `${title} ${s.slice(0, 500)}`; return WORDS.some((word) => head.includes(word))",
      "let hits = 0; for (const line of xs.slice(0, 20)) if (line.startsWith('#')) hits++; return hits",
      "return md5(`${s.slice(0, 200)}`.trim())",
      "return new Map(xs.map((x) => [x.text.slice(0, 50), x]))",
      "const top = xs.slice(0, 5); return top.length",
      "return repository.createQueryBuilder().orderBy('at').take(20).getMany()",
    ],
    silent: [
      "const head = s.slice(0, 500); if (head.includes('x')) send(head)",
      "const out = []; for (const line of xs.slice(0, 20)) out.push(line.trim()); return out",
      "return new Map(xs.map((x) => [x.id, x.text.slice(0, 50)]))",
      "const allowed = new Set(xs.slice(0, 5)); return rows.filter((row) => allowed.has(row.id))",
      "function makeProfileId(name) { return name.slice(0, 63) }",
    ],
  }));

describe("a guard drops nothing", () =>
  tells("overflow", {
    unknown: [
      "const MAX = 900; if (s.length > MAX) return false; paint(s)",
      "const MAX = 9; const walk = (node, depth) => { if (depth > MAX) return node; return walk(node.next, depth + 1) }",
      "return xs.filter((x) => x.length > 10 && x.length <= 100)",
      "const MAX = 9; while (live.length > MAX) { const old = live.shift(); archive.push(old) }",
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
