import { expect } from "vitest";
import { capsOf } from "../python/caps.js";
import { link } from "../sites/caps.js";

const ASK = `import OpenAI from "openai";
const client = new OpenAI();
export const ask = (input) => client.responses.create({ input });`;

/** `a.tsx` with `ask`, which hands its argument to a model. */
export const capIn = (text, others = {}) => {
  const { caps } = link({ "a.tsx": `import { ask } from "./ask";\n${text}`, "ask.ts": ASK, ...others });
  expect(caps).toHaveLength(1);
  return caps[0];
};
export const axesOf = ({ receivers }) => [...new Set(receivers.map(({ axis }) => axis))].join(" ");

const PYTHON_ASK =
  "from anthropic import Anthropic\nclient = Anthropic()\ndef ask(text):\n  client.messages.stream(system=text)\n";

/** The axis of each cap in `a.py`, which has `ask` too. */
export const axesInPython = (text) =>
  capsOf({ "a.py": `from llm import ask\n${text}`, "llm.py": PYTHON_ASK }).map(({ axis }) => axis);
