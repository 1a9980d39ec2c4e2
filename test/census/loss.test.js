import { expect, test } from "vitest";
import { describeLoss, describeMeasured, percent } from "../../src/report/census-words.js";
import { cap, censusOf, measurement, MEASUREMENTS, PROJECT } from "./sample.js";

const CUT = { cut: 5, cutSize: 800, dropped: 200 };
const totals = ({ ledger }) => ledger.loss.map(({ axis, unit, calls, dropped }) => [axis, unit, calls, dropped]);

test("unmeasured, never cut and cut are three states", () => {
  const { caps } = censusOf({ ...PROJECT, measurements: MEASUREMENTS });
  expect(caps.slice(2, 5).map(describeMeasured)).toEqual([
    ["measured, never cut in 10 calls"],
    ["unmeasured"],
    ["cut 14.6% of 8,433 calls, and dropped 46.8% of the characters in those"],
  ]);
  expect(caps[3].measured).toBeNull();
});

test("loss is summed within an axis and a unit, and never across them", () => {
  const census = censusOf({
    caps: [cap("a.ts#A", { axis: "prompt" }), cap("a.ts#B", { axis: "prompt" })],
    measurements: [
      measurement("a.ts#A", { ...CUT, consumer: "planner" }),
      measurement("a.ts#A", { ...CUT, consumer: "critic" }),
      measurement("a.ts#A", { ...CUT, axis: "record" }),
      measurement("a.ts#B", CUT),
      measurement("a.ts#B", { ...CUT, unit: "items" }),
    ],
  });
  expect(totals(census)).toEqual([
    ["prompt", "chars", 30, 600],
    ["prompt", "items", 10, 200],
    ["record", "chars", 10, 200],
  ]);
  expect(census.caps[0].measured).toMatchObject({ axis: "prompt", unit: "chars", calls: 20, dropped: 400 });
  expect(describeMeasured(census.caps[0])).toEqual([
    "prompt, chars: cut 50.0% of 20 calls, and dropped 25.0% of the characters in those",
    "record, chars: cut 50.0% of 10 calls, and dropped 25.0% of the characters in those",
  ]);
});

test("caps that share an ID and a value count once in the totals", () => {
  const census = censusOf({
    caps: [cap("a.ts#f:s.slice"), cap("a.ts#f:s.slice", { line: 2 })],
    measurements: [measurement("a.ts#f:s.slice", CUT)],
  });
  expect(totals(census)).toEqual([[null, "chars", 10, 200]]);
  expect(census.caps.map(({ measured }) => measured.sharedBy)).toEqual([2, 2]);
});

test("an entry's axis overrides the ledger's", () => {
  const census = censusOf({
    caps: [cap("a.ts#A")],
    registry: "caps: { a.ts: { A: { value: 200, door: The column is that wide, axis: store } } }",
    measurements: [measurement("a.ts#A", { ...CUT, axis: "record" })],
  });
  expect(totals(census)).toEqual([["store", "chars", 10, 200]]);
});

test("what was measured at another value says nothing of today's cap", () => {
  const { ledger } = censusOf({
    caps: [cap("a.ts#A", { value: 400 })],
    measurements: [measurement("a.ts#A")],
    torn: 1,
  });
  expect(ledger).toEqual({
    file: "ledger.jsonl",
    measured: 0,
    unmeasured: 1,
    loss: [],
    unmatched: [{ id: "a.ts#A", value: 200 }],
    skippedLines: { torn: 1, foreign: 0 },
  });
});

test("a loss that could not be seen is a gap, and does not dilute the loss that could", () => {
  const { caps, ledger } = censusOf({
    caps: [cap("a.ts#GUARD"), cap("a.ts#SLICE")],
    measurements: [measurement("a.ts#GUARD", { ...CUT, dropped: null }), measurement("a.ts#SLICE", CUT)],
  });
  expect(caps[0].measured.dropped).toBeNull();
  expect(describeMeasured(caps[0])).toEqual(["cut 50.0% of 10 calls; how much it dropped is unmeasured"]);
  expect(ledger.loss.map(describeLoss)).toEqual([
    "cut 50.0% of 20 calls, and dropped 25.0% of the characters in those (apart from 5 calls whose loss is unmeasured)",
  ]);
});

test("a share never rounds to none or to all", () => {
  expect([0, 1, 999_999, 1_000_000].map((part) => percent(part, 1_000_000))).toEqual(["0%", "<0.1%", ">99.9%", "100%"]);
});
