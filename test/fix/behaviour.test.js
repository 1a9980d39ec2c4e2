// Cuts in many forms are rewritten and run, on inputs of many sizes.
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createProject } from "../project.js";
import { fix } from "./fix.js";

const LIMIT = 40;

/** Each is the body of a function of `body`. `read` gives that, and counts its calls. */
const FORMS = [
  'return body.length > 40 ? body.slice(0, 37) + "..." : body;',
  "return body.length <= 40 ? body : `${body.substring(0, 39)}…`;",
  'if (40 >= body.length) return body;\nreturn "..." + body.slice(-37);',
  'let shown = String(body);\nif (shown.length > 40) shown = shown.substr(0, 40) + " [cut]";\nreturn shown;',
  'return body.slice(0, 40) + (body.length > 40 ? "..." : "");',
  "return read().normalize().slice(0, 40);",
  "return String(read()).slice(-40).concat();",
  'return (read() ?? "").slice(0, 2 * 20);',
  "return read()?.normalize().slice(0, 40).toString();",
];
const MODULE = FORMS.map((form, index) => `export function form${index}(body, read) {\n${form}\n}\n`).join("\n");

function outcome(form, body) {
  let reads = 0;
  try {
    return { result: form(body, () => (reads++, body)), reads };
  } catch (error) {
    return { error: error.name, size: error.size, limit: error.limit, reads };
  }
}

const isCounted = (result, body) => {
  const [notice, dropped] = /\[(\d+) chars cut\]/.exec(result) ?? [];
  return result.length <= LIMIT && result.length - notice.length + Number(dropped) === body.length;
};

const WHEN_OVER = {
  name: (after, before) => expect(after).toEqual(before),
  measure: (after, before) => expect(after).toEqual(before),
  remove: (after, { reads }, body) => expect(after).toEqual({ result: body, reads }),
  refuse: (after, { reads }, body) =>
    expect(after).toEqual({ error: "OverLimitError", size: body.length, limit: LIMIT, reads }),
  count: (after, { reads }, body) => expect([isCounted(after.result, body), after.reads]).toEqual([true, reads]),
};

test.for(Object.keys(WHEN_OVER))(
  "%s changes nothing under the limit, and keeps its promise over it",
  { timeout: 60_000 },
  async (codemod) => {
    const project = createProject({ "a.mjs": MODULE, "test/original.mjs": MODULE });
    expect((await fix(project, codemod)).skips).toEqual([]);
    const [after, before] = await Promise.all(
      ["a.mjs", "test/original.mjs"].map((file) => import(pathToFileURL(project.path(file)).href)),
    );

    const bodies = fc.integer({ min: 0, max: 3 * LIMIT }).map((size) => "abcdefg".repeat(size).slice(0, size));
    const property = fc.property(bodies, (body) => {
      for (const name of Object.keys(before)) {
        const outcomes = [outcome(after[name], body), outcome(before[name], body)];
        if (body.length > LIMIT) WHEN_OVER[codemod](...outcomes, body);
        else expect(outcomes[0]).toEqual(outcomes[1]);
      }
    });
    fc.assert(property, { seed: 7, examples: [["x".repeat(LIMIT)], ["x".repeat(LIMIT + 1)]] });
    for (const missing of [null, undefined])
      expect(outcome(after.form8, missing)).toEqual(outcome(before.form8, missing));
  },
);
