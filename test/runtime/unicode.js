import fc from "fast-check";

export const SEEDED = { seed: 20_240_229, numRuns: 400 };

const AWKWARD = ["한", "글", "\u1112\u1161\u11ab", "😀", "👨‍👩‍👧‍👦", "🇰🇷", "🇰", "👍🏽", "e\u0301", "क्षि", "\u200d"];
const STRUCTURE = ["\ud83d", "\ude00", "\n", "\r\n", " ", '"', "\\", "a", "b"];

/** Korean, emoji, flags, combining marks, lone surrogates and line ends, among any other code point. */
export const anyText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD, ...STRUCTURE), fc.string({ unit: "binary", maxLength: 2 })), {
    maxLength: 120,
    size: "max",
  })
  .map((pieces) => pieces.join(""));

/** Counted without the runtime's code. */
export const SIZE = {
  chars: (text) => text.length,
  bytes: (text) => Buffer.byteLength(text),
  lines: (text) => text.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0,
};

export const anyLimit = fc.oneof(
  fc.record({ unit: fc.constantFrom("chars", "bytes"), max: fc.integer({ min: 32, max: 160 }) }),
  fc.record({ unit: fc.constant("lines"), max: fc.integer({ min: 1, max: 6 }) }),
);

export function graphemeBoundaries(text) {
  return [...Array.from(new Intl.Segmenter().segment(text), ({ index }) => index), text.length];
}

export const splitsPair = (text, index) => /^[\ud800-\udbff][\udc00-\udfff]$/.test(text.slice(index - 1, index + 1));
