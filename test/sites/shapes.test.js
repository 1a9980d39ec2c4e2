import { expect, test } from "vitest";
import { describeCaps, link } from "./caps.js";

const gathering = (head, step) =>
  `function f(xs) { const out = []; for (${head}) { out.push(x); ${step} } return out }`;

test.each([
  [gathering("const x of xs", "if (out.length === 20) break"), "guard 20 items head silent"],
  [gathering("const x of xs", "if (out.length == 20) return out"), "guard 20 items head silent"],
  [gathering("const x of xs", "if (out.length === 2) break")],
  [gathering("const x of xs", "if (x.length === 20) break")],
  [gathering("const x of xs", "if (x.status === 404) break")],
  [gathering("const x of xs", "if (out.length === 20) { send(out); out.length = 0 }")],
  [gathering("const x of xs.toReversed()", "if (out.length >= 20) break"), "guard 20 items tail silent"],
  [gathering("let i = xs.length - 1; i >= 0; i--", "if (out.length >= 20) break"), "guard 20 items tail silent"],
  [
    "function f(xs) { const out = []; xs.forEach((x, i) => { if (i < 20) out.push(x) }); return out }",
    "guard 20 items null silent",
  ],
  ["xs.forEach((x, i) => { if (i < 20) left.push(x); else right.push(x) })"],
  [
    "const ROOM = 24; function add() { const extra = jobs.length - ROOM; lost += jobs.splice(0, extra).length }",
    "constant 24 items tail silent",
  ],
  ["const [TITLE, , WIDTH] = [80, 5, 300]; use(title.slice(0, TITLE), WIDTH)", "constant 80 chars head silent"],
  ["const [a, MAX_ROWS] = [...pair, 80]"],
  ['const f = (s) => (s.length > 500 ? "[too long]" : s)', "guard 500 chars null marked"],
  ['function f(s) { if (s.length > 500) return "<omitted>"; return s }', "guard 500 chars null marked"],
  ["const f = (s) => (s.length > 500 ? `[${s.length} characters]` : s)", "guard 500 chars null counted"],
  ['function f(s) { if (s.length > 500) return "[Error: too long]"; return s }', "guard 500 chars null refused"],
])("%s", (source, ...expected) => {
  expect(describeCaps(source, "kind", "value", "unit", "keeps", "overflow")).toEqual(expected);
});

test("each number that is destructured has its own key", () => {
  expect(describeCaps("const [TITLE_MAX, BODY_MAX] = [80, 500]", "key")).toEqual(["TITLE_MAX", "BODY_MAX"]);
});

test("a use knows the function that it stands in", () => {
  const { caps } = link(`const MAX = 80; class A { f(s) { return s.slice(0, MAX) } }
    function g() { return db.all("SELECT * FROM t LIMIT 50") }`);
  expect(caps.map(({ uses }) => uses[0].scope)).toEqual(["A.f", "g"]);
});
