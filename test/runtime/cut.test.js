import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { headWithin, tailWithin } from "../../src/runtime/edges.js";
import { cutAndCount, OverLimitError, refuseOver } from "../../src/runtime/index.js";
import { cutAndSave } from "../../src/runtime/node/index.js";
import { createProject } from "../project.js";
import { anyLimit, anyText, graphemeBoundaries, SEEDED, SIZE, splitsPair } from "./unicode.js";

const DIGITS = "0123456789".repeat(10);

describe("edges", () => {
  const room = fc.integer({ min: 0, max: 90 });
  const unit = fc.constantFrom("chars", "bytes");

  test("a head is the longest run of whole graphemes that fits, or else whole code points", () => {
    const holds = (text, room, unit) => {
      const head = headWithin(text, room, unit);
      const best = graphemeBoundaries(text).findLast((end) => SIZE[unit](text.slice(0, end)) <= room);
      if (best > 0) expect(head).toBe(text.slice(0, best));
      expect([SIZE[unit](head) <= room, splitsPair(text, head.length)]).toEqual([true, false]);
    };
    fc.assert(fc.property(anyText, room, unit, holds), SEEDED);
  });

  test("so is a tail", () => {
    const holds = (text, room, unit) => {
      const tail = tailWithin(text, room, unit);
      const best = graphemeBoundaries(text).find((start) => SIZE[unit](text.slice(start)) <= room);
      if (best < text.length) expect(tail).toBe(text.slice(best));
      expect([SIZE[unit](tail) <= room, splitsPair(text, text.length - tail.length)]).toEqual([true, false]);
    };
    fc.assert(fc.property(anyText, room, unit, holds), SEEDED);
  });

  test("a tail keeps flags whole however long their run", () => {
    expect(tailWithin("🇰🇷".repeat(5000), 10, "chars")).toBe("🇰🇷🇰🇷");
  });
});

describe("cutAndCount", () => {
  test.each([
    [{ chars: 20 }, "01234[95 chars cut]"],
    [{ chars: 20, keep: "tail" }, "[95 chars cut]56789"],
    [{ chars: 25, keep: "both", headShare: 0.4 }, "0123[90 chars cut]456789"],
    [{ bytes: 10, notice: ({ size }) => `/${size}` }, "012345/100"],
    [{ chars: 100 }, DIGITS],
    [{ chars: Infinity }, DIGITS],
  ])("%j", (options, expected) => expect(cutAndCount(DIGITS, options)).toBe(expected));

  test("gives the notice a line of its own", () => {
    expect(cutAndCount("a\nb\nc\nd\ne\n", { lines: 3, keep: "both" })).toBe("a\n[3 lines cut]\ne\n");
  });

  test("never exceeds its limit, and kept plus dropped is the real size", () => {
    const holds = (text, { unit, max }, keep, headShare) => {
      const result = cutAndCount(text, { [unit]: max, keep, headShare });
      expect(SIZE[unit](result)).toBeLessThanOrEqual(max);
      if (SIZE[unit](text) <= max) return void expect(result).toBe(text);
      const [head, dropped, tail] = result.split(unit === "lines" ? /\[(\d+) lines cut\]\n?/ : /\[(\d+) \w+ cut\]/);
      expect([text.startsWith(head), text.endsWith(tail)]).toEqual([true, true]);
      expect(SIZE[unit](head) + Number(dropped) + SIZE[unit](tail)).toBe(SIZE[unit](text));
    };
    const keep = fc.constantFrom("head", "tail", "both");
    fc.assert(fc.property(anyText, anyLimit, keep, fc.double({ min: 0, max: 1, noNaN: true }), holds), SEEDED);
  });

  test("makes room for a notice that grows as less is dropped", () => {
    const notice = ({ size, dropped }) => (dropped === size ? "!" : "[some of it]");
    expect(cutAndCount(DIGITS, { chars: 15, notice })).toBe("012[some of it]");
  });

  test("passes null and undefined through", () => {
    expect([null, undefined].map((text) => cutAndCount(text, { chars: 20 }))).toEqual([null, undefined]);
  });

  test.each([
    [DIGITS, { chars: 5 }, 'A limit of 5 chars is too small for the notice "[100 chars cut]"'],
    ["", undefined, "Give the limit as exactly one of: chars, bytes, lines"],
    ["", { chars: 50, lines: 2 }, "exactly one of"],
    ["", { items: 50 }, "exactly one of"],
    ["", { chars: NaN }, "must be a number of 0 or more, and is NaN"],
    ["", { chars: "50" }, "and is 50 (string)"],
    ["", { chars: 50, keep: "middle" }, "keep must be"],
    ["", { chars: 50, keep: "both", headShare: 40 }, "headShare must be from 0 to 1"],
    [[], { chars: 50 }, "Expected text, and got an array"],
  ])("names the mistake in %#", (text, options, message) => expect(() => cutAndCount(text, options)).toThrow(message));
});

describe("cutAndSave", () => {
  test("saves the whole to a private file that the notice names", () => {
    const folder = createProject().path("saved");
    const result = cutAndSave(DIGITS.repeat(9), { chars: 300, keep: "tail", folder });
    const [, file] = /^\[\d+ chars cut; the whole text is in (.+)\]\d+$/.exec(result);
    expect(result.length).toBeLessThanOrEqual(300);
    expect(fs.readFileSync(file, "utf8")).toBe(DIGITS.repeat(9));
    if (process.platform !== "win32") expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  });

  test("writes nothing for text that fits, or a limit that is too small", () => {
    const { root: folder } = createProject();
    expect(cutAndSave(DIGITS, { chars: 100, folder })).toBe(DIGITS);
    expect(() => cutAndSave(DIGITS, { chars: 30, folder })).toThrow("too small");
    expect(fs.readdirSync(folder)).toEqual([]);
  });
});

describe("refuseOver", () => {
  test.each([
    ["한글", "chars", 2],
    ["한글", "bytes", 6],
    ["a\nb\n", "lines", 2],
    [[1, 2, 3], "items", 3],
    [new Uint16Array(2), "bytes", 4],
  ])("%j in %s", (value, unit, size) => {
    expect(refuseOver(value, { [unit]: size })).toBe(value);
    const message = `The note has ${size} ${unit}, and the limit is ${size - 1}`;
    const refuse = () => refuseOver(value, { [unit]: size - 1, what: "The note" });
    expect(refuse).toThrow(OverLimitError);
    expect(refuse).toThrow(expect.objectContaining({ message, size, limit: size - 1, unit }));
  });

  test("passes undefined through, and does not guess at a size", () => {
    expect(refuseOver(undefined, { chars: 0 })).toBe(undefined);
    expect(() => refuseOver({}, { items: 1 })).toThrow("Cannot count the items of this object");
    expect(() => refuseOver([], { bytes: 1 })).toThrow("Cannot count the bytes of an array");
  });
});
