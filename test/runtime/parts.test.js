import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitItems, joinPages, joinParts, splitIntoPages, splitIntoParts } from "../../src/runtime/index.js";
import { anyLimit, anyText, SEEDED, SIZE } from "./unicode.js";

describe("parts", () => {
  const parts = splitIntoParts("0123456789".repeat(4), { chars: 35 });

  test("each fits, and joining them in any order gives the text back", () => {
    const holds = (text, { unit, max }) => {
      const parts = splitIntoParts(text, { [unit]: max });
      expect(parts.filter((part) => SIZE[unit](part) > max)).toEqual([]);
      if (text.isWellFormed()) expect(parts.filter((part) => !part.isWellFormed())).toEqual([]);
      expect(joinParts(parts.toReversed())).toBe(text);
    };
    fc.assert(fc.property(anyText, anyLimit, holds), SEEDED);
  });

  test("text that fits gets no label, unless it looks like a part", () => {
    expect(splitIntoParts("short", { chars: 5 })).toEqual(["short"]);
    const again = splitIntoParts(parts[0], { chars: 500 });
    expect(again).toEqual([expect.stringMatching(/^\[part 1\/1 \w{8}\] \[part 1\/3 /)]);
    expect(joinParts(again)).toBe(parts[0]);
  });

  test.each([
    ["there are none", []],
    ["part 2 of 3 is missing", [parts[0], parts[2]]],
    ["part 3 of 3 is missing", [parts[0], parts[1]]],
    ["part 2 of 3 is missing", [parts[0]]],
    ["part 3 of 3 is repeated", [...parts, parts[2]]],
    ["is foreign to", [parts[0], parts[1], splitIntoParts("x".repeat(40), { chars: 35 })[2]]],
    ["index 3 is foreign", [...parts, "hello"]],
    ["was changed on the way", [parts[0], parts[1], parts[2].slice(0, -1)]],
  ])("%s", (message, given) => expect(() => joinParts(given)).toThrow(message));

  test("a limit that leaves no room beside the label is an error", () => {
    expect(() => splitIntoParts("😀".repeat(30), { chars: 21 })).toThrow("too small for the label");
  });
});

describe("pages", () => {
  test("each fits as JSON, and joining them gives the list back", () => {
    const holds = (items, unit, max) => {
      const pages = splitIntoPages(items, { [unit]: max });
      const sizeOf = (page) => (unit === "items" ? page.items.length : SIZE[unit](JSON.stringify(page)));
      expect(pages.filter((page) => sizeOf(page) > max)).toEqual([]);
      expect(joinPages(JSON.parse(JSON.stringify(pages)).reverse())).toEqual(items);
    };
    const items = fc.array(fc.string({ unit: "binary", maxLength: 5 }), { maxLength: 300, size: "max" });
    const unit = fc.constantFrom("chars", "bytes", "items");
    fc.assert(fc.property(items, unit, fc.integer({ min: 95, max: 140 }), holds), SEEDED);
  });

  test("a missing, repeated or foreign page is an error", () => {
    const [first, second] = splitIntoPages([1, 2, 3], { items: 2 });
    expect([first.items, second.items]).toEqual([[1, 2], [3]]);
    expect(() => joinPages([first])).toThrow("page 2 of 2 is missing");
    expect(() => joinPages([first, first, second])).toThrow("page 1 of 2 is repeated");
    expect(() => joinPages([first, splitIntoPages([1, 2, 4], { items: 2 })[1]])).toThrow("foreign");
  });

  test("an item that no page can hold is refused", () => {
    expect(() => splitIntoPages(["a", "b".repeat(99)], { chars: 80 })).toThrow("A page of item 1 alone has 156 chars");
  });
});

describe("fitItems", () => {
  const notes = ["a", "b", "c", "d"].map((id, index) => ({ id, text: id.repeat(20), rank: index % 2 }));
  const fit = (options) => fitItems(notes, { id: (note) => note.id, render: (note) => note.text, ...options });
  const [a, b, c, d] = notes;

  test.each([
    [{ items: 4 }, notes, [], ""],
    [{ items: 1 }, [a], [b, c, d], "[3 left out: b, c, d]"],
    [{ items: 3, priority: (note) => note.rank }, [a, b, d], [c], "[1 left out: c]"],
    [{ chars: 60, keep: "tail" }, [c, d], [a, b], "[2 left out: a, b]"],
    [{ chars: 15 }, [], notes, "[4 left out]"],
  ])("%j", (options, kept, leftOut, notice) => expect(fit(options)).toMatchObject({ kept, leftOut, notice }));

  test("the notice stands where the items were", () => {
    expect(fit({ lines: 2, keep: "tail" }).text).toBe(`[3 left out: a, b, c]\n${d.text}`);
    expect(() => fit({ chars: 5 })).toThrow('too small for the notice "[4 left out]"');
  });

  test("the text never exceeds its limit, and every item is kept whole or left out", () => {
    const holds = (items, { unit, max }) => {
      const { kept, leftOut, notice, text } = fitItems(items, { [unit]: max, id: (item) => item.length });
      expect(SIZE[unit](text)).toBeLessThanOrEqual(max);
      expect([...kept, ...leftOut]).toEqual(items);
      expect(text).toBe((leftOut.length > 0 ? [...kept, notice] : kept).join("\n"));
    };
    const item = anyText.map((text) => text.slice(0, 25));
    fc.assert(fc.property(fc.array(item), anyLimit, holds), { ...SEEDED, numRuns: 150 });
  });
});
