import fc from "fast-check";
import { expect, test } from "vitest";
import { fitEnvelope } from "../../src/runtime/index.js";
import { anyText, SEEDED, SIZE } from "./unicode.js";

const rows = Array.from({ length: 6 }, (_, id) => ({ id, name: `row ${id}` }));
const result = { help: "h".repeat(200), meta: { page: 1, headers: "m".repeat(200) }, rows };
const shed = ["absent", "help", "meta.headers"];
const fit = (value, options) => JSON.parse(fitEnvelope(value, options));

test("what fits is whole", () => {
  expect(fitEnvelope(result, { chars: 1000, shed })).toBe(JSON.stringify(result));
});

test("sheds no more boilerplate than it must, and leaves the value alone", () => {
  const before = structuredClone(result);
  expect(fit(result, { chars: 450, shed })).toEqual({ meta: result.meta, rows, _shed: ["help"] });
  expect(fit(result, { chars: 250, shed })).toEqual({ meta: { page: 1 }, rows, _shed: ["help", "meta.headers"] });
  expect(result).toEqual(before);
});

test("then cuts inside the data, with counts", () => {
  expect(fit(result, { chars: 160, shed })).toEqual({
    meta: { page: 1 },
    rows: [rows[0], rows[1], "[4 items cut]"],
    _shed: ["help", "meta.headers"],
  });
  expect(fit(['"'.repeat(100)], { chars: 42 })).toEqual(['""""[96 chars cut]']);
  expect(fit({ _cut: 1, b: 2, ["k".repeat(50)]: 3 }, { bytes: 45 })).toEqual({
    _cut: 1,
    b: 2,
    __cut: "[1 fields cut]",
  });
});

test("names a limit that is too small, and a value that has no JSON", () => {
  expect(() => fitEnvelope(result, { chars: 10 })).toThrow("A limit of 10 chars is too small");
  expect(() => fitEnvelope(undefined, { chars: 10 })).toThrow("has no JSON");
});

/** Every string, array and object is either whole, or accounts for what it lacks. */
function expectAccounted(original, fitted, unit) {
  if (JSON.stringify(original) === JSON.stringify(fitted)) return;
  if (typeof original === "string") {
    const [, head, dropped] = /^(.*)\[(\d+) \w+ cut\]$/s.exec(fitted);
    expect([original.startsWith(head), SIZE[unit](head) + Number(dropped)]).toEqual([true, SIZE[unit](original)]);
    return;
  }
  const fields = Object.entries(fitted);
  const cut = /^\[(\d+) (items|fields) cut\]$/.exec(typeof fields.at(-1)[1] === "string" ? fields.at(-1)[1] : "");
  if (cut) fields.pop();
  expect(fields.length + Number(cut?.[1] ?? 0)).toBe(Object.keys(original).length);
  for (const [key, value] of fields) expectAccounted(original[key], value, unit);
}

test("any value gives JSON that parses, fits and accounts for its loss", () => {
  const holds = (data, text, unit, max) => {
    const value = { help: text, data, texts: [text, text], text };
    const json = fitEnvelope(value, { [unit]: max, shed: ["help"] });
    expect(SIZE[unit](json)).toBeLessThanOrEqual(max);
    const { _shed, ...fitted } = JSON.parse(json);
    if (_shed) delete value.help;
    expectAccounted(value, fitted, unit);
  };
  const [data, unit] = [fc.jsonValue({ stringUnit: "binary", depthSize: "medium" }), fc.constantFrom("chars", "bytes")];
  fc.assert(fc.property(data, anyText, unit, fc.integer({ min: 45, max: 500 }), holds), SEEDED);
});
