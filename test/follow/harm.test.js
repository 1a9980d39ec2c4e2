import { describe, expect, test } from "vitest";
import { harmOf } from "../../src/verdict/harm.js";
import { capsOf } from "../python/caps.js";
import { link } from "../sites/caps.js";

const HEAD = `import fs from "node:fs"; import { execSync } from "node:child_process"; import OpenAI from "openai";
const client = new OpenAI();
const ask = (input) => client.responses.create({ input });\n`;

function capIn(text) {
  const { caps } = link({ "a.tsx": HEAD + text });
  expect(caps).toHaveLength(1);
  return caps[0];
}
const harmIn = (text) => {
  const cap = capIn(text);
  return harmOf(cap, cap.axis);
};

test.each([
  ["ask(html.slice(0, 2000))", "a web page, cut to 2,000 characters, reaches a model's prompt, and nothing says so"],
  [
    "const snippet = body.length > 200 ? body.slice(0, 200) + '…' : body; console.log(snippet)",
    "a preview of free text, cut to 200 characters, reaches a person, and only a mark says so",
  ],
  [
    "const r = await client.responses.create({ input, max_output_tokens: 500 }); fs.writeFileSync(p, r.output_text)",
    "a model's reply, stopped at 500 tokens, reaches a store, and nothing reads why it stopped",
  ],
  [
    "if (text.length > 900) console.warn('truncated', text.length); ask(text.slice(0, 900))",
    "free text, cut to 900 characters, reaches a model's prompt, and the notice of the cut goes elsewhere",
  ],
  [
    "const MAX_RETRIES = 3; for (let attempt = 0; attempt < MAX_RETRIES; attempt++) run()",
    "it bounds attempts, and no content",
  ],
])("%s", (text, sentence) => expect(harmIn(text).rankedFor).toBe(sentence));

test("a budget for thinking ranks below one for the reply", () => {
  const [thinking, reply] = ["thinking: { budget_tokens: 2000 }", "max_tokens: 2000"].map((limit) =>
    harmIn(`console.log(await client.messages.create({ ${limit} }))`),
  );
  expect(thinking.rankedFor).toMatch(/^a model's thinking, /);
  expect(thinking.harm).toBeLessThan(reply.harm / 2);
});

describe("what is cut", () => {
  test.each([
    ["const x = fs.readFileSync(p, 'utf8').trim(); ask(x.slice(0, 500))", "file"],
    ["const text = `$ ls\\n${execSync('ls')}`; ask(text.slice(0, 500))", "output"],
    ["const text = await (await fetch(u)).text(); ask(text.slice(0, 500))", "response"],
    ["const brief = (s) => s.slice(0, 500); ask(brief(fs.readFileSync(p, 'utf8')))", "file"],
    ["ask(post.title.slice(0, 500))", "label"],
    ["const errorText = body.slice(0, 500); ask(errorText)", "error"],
    ["ask(thing.slice(0, 500))", null],
  ])("%s: %s", (text, subject) => expect(capIn(text).stakes).toMatchObject([{ subject }]));

  test("is what this call gives a helper, and not what others do", () => {
    const helper = "const clip = (s, n) => s.slice(0, n); clip(fs.readFileSync(p, 'utf8'), size);";
    expect(capIn(`${helper} ask(clip(post.description, 500))`).stakes).toMatchObject([{ subject: "description" }]);
  });

  test("is found in Python too", () => {
    const [cap] = capsOf("import subprocess\nx = subprocess.check_output(cmd).decode()\nprint(x[:500])\n");
    expect(cap.stakes).toMatchObject([{ subject: "output", axis: "output" }]);
  });
});

describe("with all else the same, the first does more harm", () => {
  test.each(
    Object.entries({
      "a prompt, and a log": ["ask(text.slice(0, 500))", "console.debug(text.slice(0, 500))"],
      "a text, and a title": ["ask(text.slice(0, 90))", "ask(title.slice(0, 90))"],
      "a tight limit, and an ample one": ["ask(text.slice(0, 500))", "ask(text.slice(0, 500_000))"],
      "a limit on the text, and a caption": ["ask(text.slice(0, 500))", "ask(text.slice(0, 40))"],
      "silence, and a mark": ["ask(text.slice(0, 500))", "ask(text.slice(0, 500) + '[truncated]')"],
      "silence, and a refusal": [
        "ask(text.slice(0, 500))",
        "if (text.length > 500) throw new Error('long'); ask(text)",
      ],
      "the only copy, and one beside the whole": [
        "function f(text) { fs.writeFileSync(p, text.slice(0, 500)) }",
        "function f(text) { fs.writeFileSync(p, text.slice(0, 500)); fs.writeFileSync(q, text) }",
      ],
      "a text, and its quotation in an error": [
        "export const f = (text) => text.slice(0, 500)",
        "export const f = (text) => { throw new Error(`Bad: ${text.slice(0, 500)}`) }",
      ],
    }),
  )("%s", (_, [worse, better]) => expect(harmIn(worse).harm).toBeGreaterThan(harmIn(better).harm));
});

test("what reaches its reader inside an error is a preview", () => {
  const { stakes } = capIn(`function load(body) {
      const detail = body.slice(0, 200);
      throw new Error(\`Failed: \${detail}\`);
    }
    try { load(page) } catch (error) { ask(error.message) }`);
  expect(stakes).toMatchObject([{ axis: "prompt", isPreview: true }]);
});

test("a field named message is no error", () => {
  const { stakes } = capIn("const send = ({ message }) => ask(message); send({ message: text.slice(0, 500) })");
  expect(stakes).toMatchObject([{ axis: "prompt", isPreview: false }]);
});

test("the short arm of a test does not make a cut a preview", () => {
  const { stakes } = capIn("function f(text) { ask(text.length > 500 ? text.slice(0, 500) + '…' : text) }");
  expect(stakes).toMatchObject([{ axis: "prompt", isPreview: false }]);
});

test("a cap is judged use by use, so a silent log line does not make a counted prompt silent", () => {
  const { rankedFor } = harmIn(`const MAX = 500;
    export function f(a) { console.debug(a.slice(0, MAX)) }
    export function g(text) { ask(text.slice(0, MAX) + \`… \${text.length - MAX} more\`) }`);
  expect(rankedFor).toBe(
    "at one of its uses, free text, cut to 500 characters, reaches a model's prompt, and the loss is counted",
  );
});

test("a use whose route is lost does not deny the receiver of another", () => {
  const { rankedFor } = harmIn(`const MAX = 500;
    export function f(html) { send(html.slice(0, MAX)) }
    export function g(title) { console.debug(title.slice(0, MAX)) }`);
  expect(rankedFor).not.toContain("no known receiver");
});

test("an entry's axis overrides the reader", () => {
  expect(harmOf(capIn("send(text.slice(0, 500))"), "store").rankedFor).toContain("reaches a store");
});

test("what a procedure's schema lets in reaches its handler", () => {
  const cap = capIn(`import { z } from "zod";
    base.input(z.object({ text: z.string().max(500), id: z.string() })).use(auth)
      .mutation(({ input }) => { console.log(input.id); fs.writeFileSync(p, input.text) })`);
  expect(cap.receivers.map(({ axis }) => axis)).toEqual(["store"]);
});
