import { describe, expect, test } from "vitest";
import { capsOf, finds } from "./caps.js";

const inFunction = (rows) => rows.map(([body, ...rest]) => [`def f(s, xs):\n${body.replace(/^/gm, "  ")}`, ...rest]);

describe("overflow and keeps", () =>
  finds(
    ["value", "overflow", "keeps"],
    inFunction([
      ["return s[:200]", "200 silent head"],
      ['print(f"{len(s.get(\'rows\', []))} rows")\nreturn s.get("rows", [])[:10]', "10 counted head"],
      ['table.add_row("Cached", str(len(xs)))\nreturn xs[:3]', "3 counted head"],
      ['use(oct(s.st_mode)[-3:], secrets.token_urlsafe(64)[:64], s[0:3] + "*" * 5 + s[-3:])'],
      ['return s.get("found", [])[:5]', "5 silent head"],
      ['return f"{len(s)}: " + " ".join(s.split())[:100]', "100 counted head"],
      ['record["calls"] = len(xs)\nrecord["recent"] = xs[-20:]', "20 counted tail"],
      ["seen = 0\nfor x in xs:\n  seen += 1\n  if seen >= 3: return True"],
      ["a, b, c = map(str, s[:3])"],
      ['return s[:77] + "..." if len(s) > 80 else s', "77 marked head"],
      [`return f"{s[:50]}{'…' if len(s) > 50 else ''}"`, "50 marked head"],
      ['logger.info("got %s...", s[:50])', "50 marked head"],
      ['logger.info("got {}...", s[:50])', "50 marked head"],
      ['return "{}...".format(s[:50])', "50 marked head"],
      ['return s[:30] + "\\n[truncated]\\n" + s[-30:]', "30 marked both", "30 marked both"],
      ['if len(s) > 200:\n  s = s[:200]\n  s += " [truncated]"\nreturn s', "200 marked head"],
      ['return {"text": s[:200], "truncated": len(s) > 200}', "200 marked head"],
      ["return Page(text=s[:200], truncated=len(s) > 200)", "200 marked head"],
      ["if len(xs) > 30:\n  head = xs[:30]\n  is_truncated = True", "30 marked head"],
      ['"""Return the top 10."""\nreturn xs[:10]', "10 silent head"],
      ["return s[:200], len(s) > 200", "200 marked head"],
      ['return {"items": xs[:20], "total": len(xs)}', "20 counted head"],
      ['show(xs[:5])\nif len(xs) > 5:\n  print(f"and {len(xs) - 5} more")', "5 counted head"],
      ['show(xs[:5])\nprint(f"{sum(len(x) for x in xs[5:])} chars more of {len(xs)}")', "5 counted head"],
      ['if len(s) > 200:\n  log.warning("cut from %d", len(s))\nreturn s[:200]', "200 counted head"],
      ['if len(s) > 200:\n  log.debug("cut from %d", len(s))\nreturn s[:200]', "200 silent head"],
      ['if len(s) > 200:\n  raise ValueError(f"{len(s)} is too long")', "200 refused null"],
      ['if len(s) > 200:\n  return False, "must be at most 200 characters"', "200 refused null"],
      ['if len(s) > 200:\n  return None, "too_long"', "200 refused null"],
      ["if len(s) > 200:\n  return self._error_response(E_SIZE)", "200 refused null"],
      ["if len(s) > 200:\n  return Result(is_error=True)", "200 refused null"],
      ['if len(s) > 200:\n  return s[:200].decode(errors="ignore")', "200 silent head"],
      ["if len(s) > 200:\n  future.set_exception(SizeError())\n  return", "200 refused null"],
      ['for x in xs:\n  s += x\n  if len(s) > 200:\n    log.warning("too large")\n    return None', "200 refused null"],
      ['return s[:100] + ("..." if s[100:] else "")', "100 marked head"],
      [
        'max_len = 2000\nwhile s:\n  at = s[:max_len].rfind(" ")\n  send(s[:at])\n  s = s[at:].lstrip()',
        "2000 parts head",
      ],
      ["return xs[:10], len(xs)", "10 counted head"],
      ["xs.append(s)\nif len(xs) > 100:\n  xs.pop(0)", "100 silent tail"],
      ["xs.append(s)\nwhile len(xs) > 100:\n  del xs[0]", "100 silent tail"],
      ["out = []\nfor x in xs:\n  if len(out) >= 20:\n    break\n  out.append(x)", "20 silent head"],
      ["return [x for x in xs if len(x) <= 500]", "500 silent null"],
      ["return deque[str](maxlen=100)", "100 silent tail"],
      ["return deque(xs, maxlen=100)", "100 silent tail"],
      ["from textwrap import shorten\nreturn shorten(s, 80)", "80 marked head"],
      ["MAX_POST = 900\nfor i in range(0, len(s), MAX_POST):\n  send(s[i:i + MAX_POST])", "900 parts null"],
      ["MAX_POST = 900\nreturn [s[i:i + MAX_POST] for i in range(0, len(s), MAX_POST)]", "900 parts null"],
    ]),
  ));

describe("axis", () =>
  finds(
    ["axis"],
    inFunction([
      ['messages.append({"role": "user", "content": s[:200]})', "prompt"],
      ['prompt = f"Summarise: {s[:200]}"', "prompt"],
      ["return HumanMessage(content=s[:200])", "prompt"],
      ["model.generate_content(s[:200])", "prompt"],
      ['logger.info("got %s", s[:200])', "record"],
      ["print(s[:200])", "output"],
      ["console.print(s[:200])", "output"],
      ['db.execute("INSERT INTO notes VALUES (?)", (s[:200],))', "store"],
      ["path.write_text(s[:200])", "store"],
      ["return s[:200]", "null"],
    ]),
  ));

test("cut JSON is a hazard, and a cut of code points is none", () => {
  const caps = capsOf("prompt = s[:200] + json.dumps(x)[:750]");

  expect(caps.map(({ hazards }) => hazards)).toEqual([[], ["cut-json"]]);
});

test.each([
  ["return reply.choices[0].message.content", true],
  ['return reply["choices"][0]["text"]', true],
  ['if reply.choices[0].finish_reason == "length": raise Cut()\n  return reply.choices[0].message.content', false],
  ["return reply", false],
])("a reply whose stop goes unchecked: %s", (use, isUnchecked) => {
  const [cap] = capsOf(`async def ask():\n  reply = await create(max_tokens=48)\n  ${use}`);

  expect(cap.uses.map(({ uncheckedStop }) => uncheckedStop)).toEqual([isUnchecked]);
});

test("a limit given to a constructor takes the overflow of the method that applies it", () => {
  const source = [
    "class Tail:",
    "    def __init__(self, room):",
    "        self.room = room",
    "    def show(self, text):",
    '        return text[: self.room] + "..."',
    "Tail(400)",
  ].join("\n");

  expect(capsOf(source).map(({ value, overflow }) => [value, overflow])).toEqual([[400, "marked"]]);
});

describe("a prefix that is then partitioned", () =>
  finds(
    ["value"],
    [
      ['def f(source):\n    head, _, _ = source[:900].partition("--")\n    return head', "900"],
      ['def f(source):\n    day, _, hour = source[:13].partition("T")\n    return day'],
    ],
  ));
