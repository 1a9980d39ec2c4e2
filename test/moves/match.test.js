import { expect, test } from "vitest";
import { matchLists } from "../../src/moves/match-lists.js";
import { matchMoves } from "../../src/moves/match.js";

/** "a.ts#f:text.slice=200,300" */
function item(id) {
  const [, file, key, values] = /^(.*)#(.*)=(.*)$/.exec(id);
  return { id, file, key, values: values.split(",").map(Number) };
}

function match(gone, added, meaningOf) {
  const { moves, unsure } = matchMoves(gone.map(item), added.map(item), meaningOf);
  return { moves: moves.map(([old, fit]) => `${old.id} > ${fit.id}`), unsure: [...unsure.keys()].map(({ id }) => id) };
}

test.each([
  ["a moved file", "a/x.ts#f:text.slice=200", "b/x.ts#f:text.slice=200"],
  ["a renamed file", "x.ts#MAX=200", "y.ts#MAX=200"],
  ["a renamed function", "x.ts#f:text.slice=200", "x.ts#g:text.slice=200"],
  ["a renamed variable", "x.ts#f:text.slice=200", "x.ts#f:body.slice=200"],
  ["a cut that now counts", "x.ts#f:text.slice=200", "x.ts#f:cutAndCount(text)=200"],
  ["a renamed constant", "x.ts#MAX=200", "x.ts#NOTE_MAX=200"],
  ["a function moved and renamed", "x.ts#f:text.slice=200", "y.ts#g:text.slice=200"],
  ["a list in another order", "x.ts#f:text.slice=1,2", "y.ts#f:text.slice=2,1"],
])("follows %s", (_, old, fit) => {
  expect(match([old], [fit])).toEqual({ moves: [`${old} > ${fit}`], unsure: [] });
});

test.each([
  ["another value", "x.ts#MAX=200", "y.ts#MAX=300"],
  ["another operation", "x.ts#f:text.slice=200", "x.ts#f:max_tokens=200"],
  ["only the file and the value", "x.ts#f:text.slice=200", "x.ts#MAX=200"],
  ["only the value", "x.ts#A=200", "y.ts#B=200"],
])("does not follow %s", (_, old, fit) => {
  expect(match([old], [fit])).toEqual({ moves: [], unsure: [] });
});

test("stronger evidence settles what weaker evidence could not", () => {
  expect(match(["a/x.ts#MAX=5", "a/y.ts#MAX=5"], ["b/y.ts#MAX=5", "b/x.ts#MAX=5"]).moves).toEqual([
    "a/x.ts#MAX=5 > b/x.ts#MAX=5",
    "a/y.ts#MAX=5 > b/y.ts#MAX=5",
  ]);
});

test("a match must be the only one in both directions", () => {
  expect(match(["x.ts#A=5"], ["x.ts#B=5", "x.ts#C=5"])).toEqual({ moves: [], unsure: ["x.ts#A=5"] });
  expect(match(["x.ts#A=5", "x.ts#B=5"], ["x.ts#C=5"])).toEqual({ moves: [], unsure: ["x.ts#A=5", "x.ts#B=5"] });
});

test("a rename that changes the unit is not certain", () => {
  expect(match(["x.ts#MAX_FILES=5"], ["x.ts#MAX_RETRIES=5"])).toEqual({ moves: [], unsure: ["x.ts#MAX_FILES=5"] });
});

test("weaker evidence does not settle what stronger evidence left open", () => {
  const added = ["x.ts#f:a.slice=5", "x.ts#f:b.slice=5", "y.ts#g:text.slice=5"];
  expect(match(["x.ts#f:text.slice=5"], added)).toEqual({ moves: [], unsure: ["x.ts#f:text.slice=5"] });
});

test("items that mean the same are no rivals, but cannot cover more caps than there were", () => {
  const gone = ["x.ts#A=5", "x.ts#B=5"];
  expect(match(gone, ["x.ts#C=5", "x.ts#D=5"], () => "debt").moves).toHaveLength(2);
  expect(match(gone, ["x.ts#C=5", "x.ts#D=5", "x.ts#E=5"], () => "debt").moves).toEqual([]);
});

test("a constant is found by the literal that it replaced", () => {
  const [old, constant] = [
    item("x.ts#f:text.slice=200"),
    { ...item("limits.ts#MAX=200"), literals: [item("x.ts#f:text.slice=0")] },
  ];
  expect(matchMoves([old], [item("x.ts#g:text.slice=200"), constant]).moves).toEqual([[old, constant]]);
});

test("one value can leave a list", () => {
  const [from, to] = [item("x.ts#f:text.slice=200,300"), item("x.ts#g:text.slice=300")];
  expect(matchLists([from], [to], (old) => old).transfers).toEqual([{ from, to, values: [300] }]);
});
