import fc from "fast-check";
import { expect, test } from "vitest";
import { detect } from "../../src/sites/detect.js";
import { parse } from "../../src/syntax/python/front-end.js";
import { capsOf } from "./caps.js";

test("a cap's place is where its number is written, whatever stands before it", () => {
  const filler = fc.string({ unit: fc.constantFrom("a", " ", "é", "漢", "😀", "\u2028", "\\\\", "#") });
  const cut = fc.constantFrom("s[:200]", "f'{s:.200}'", "'%.200s' % s", "f'{s} | head -n 200'", "s[:(200)]");
  fc.assert(
    fc.property(filler, cut, fc.constantFrom("\n", "\r\n", "\r"), (text, expression, lineEnd) => {
      const line = `  run("${text}", ${expression.replace("f'{s} |", "f'ls {s} |")})`;
      const source = [`# ${text}`, "def f(s):", line, ""].join(lineEnd);

      const places = capsOf(source).map((cap) => [cap.line, cap.column, source.slice(...cap.range)]);

      expect(places).toEqual([[3, line.indexOf("200") + 1, "200"]]);
    }),
    { seed: 1 },
  );
});

test.each([
  ["def f(:\n  pass", 1, 7, 'expected ")"'],
  ["a = 1\nb = = 2\nc = 3", 2, 5, "invalid syntax"],
  ['a = 1\nb = "open\nc = 3\n', 2, 5, "invalid syntax"],
  ["a = 1\n  b = 2", 2, 3, "unexpected indentation"],
  ["if a:\n    b\n  c", 3, 3, "unexpected indentation"],
  ["def f():\nreturn 1", 1, 9, "expected an indented block"],
])("%j is a fault", (text, line, column, cause) => {
  expect(parse("a.py", text)).toEqual({ line, column, cause });
});

test.each([
  ["a line in brackets that is indented less", "def f():\n    x = (a +  # why\n  b)\n    use(s[:200])"],
  ["a default of a type parameter", "class Box[T = int, U: str = str]:\n  x = s[:200]"],
  ["a comment that ends in a backslash", "if a:\n  # \\\n  b\n  use(s[:200])"],
  ["statements that share a line", "if a: b; \\\n  use(s[:200])"],
  ["tabs and form feeds", "\fif a:\n\tb\n\f\n\tuse(s[:200])"],
  ["quotes inside an f-string", 'use(f"{d["a"][:200]}")'],
  ["exception groups", "try: a\nexcept* E: use(s[:200])"],
  ["several exceptions with no brackets", "try: a\nexcept A, B: use(s[:200])"],
  ["a template string", 'use(t"{s[:200]}")'],
  ["Python 2", "print s[:200L]"],
  ["async forms", "async def f():\n  async with a as (b, c), d:\n    async for e in b: yield await e[:200]"],
])("%s is read", (_, text) => {
  expect(capsOf(text).map(({ value }) => value)).toEqual([200]);
});

test("`@kept` comments cover their own line or the next, and are not found in strings", () => {
  const text = 'a = "# @kept no"\r\n# @kept door: One\r\n# more\r\nb = (1 +  # @kept door: Two\r\n  2)\r\n';

  const comments = detect(parse("a.py", text)).comments.map(({ text, covers }) => [text, covers]);

  expect(comments).toEqual([
    [" @kept door: One", 4],
    [" @kept door: Two", 4],
  ]);
});

test("a damaged file gives facts or a fault, and never throws", () => {
  const words = `import a.b|from . import c as d|class A(B):|def f(self, *a, n: int = 9, **k):|\n|\n  |x|=|[:20]|(|)|,|f"{x:.30}"
    |.get("k", 5)|len(x)|>|for i in range(9):|if|else|:|lambda|del|[x for x in y]|"%s" %|with|as|:=|*|30|Field(3)|@|return`;
  const sources = fc.array(fc.constantFrom(...words.split("|"))).map((parts) => parts.join(" ").trim());
  const outcomes = new Set();
  fc.assert(
    fc.property(sources, (text) => {
      const source = parse("a.py", text);

      if ("cause" in source) expect(source.line).toBeOneOf(text.split("\n").map((_, at) => at + 1));
      else for (const { range } of detect(source).numbers) expect(text.slice(...range)).toMatch(/\d/);
      outcomes.add("cause" in source ? "fault" : "facts");
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect([...outcomes].sort()).toEqual(["facts", "fault"]);
});
