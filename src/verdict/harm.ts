// How much harm a cap can be expected to do: five signals, each with a weight and with words.
import { REASONING_KEYS } from "../knowledge/limit-apis.js";
import { SUBJECTS, THINKING_WORDS } from "../knowledge/subjects.js";
import type { Axis, Cap, Overflow, Stake, Unit } from "../model/cap.js";
import { hasWord, plainName, wordsOf } from "../model/words.js";

/** In tenths. A cap's harm is the product of its five. */
export const WEIGHTS = {
  reader: { prompt: 10, store: 8, output: 6, unknown: 5, record: 2 },
  copy: { only: 10, preview: 5 },
  growth: { endless: 10, written: 8, unknown: 7, list: 6, short: 4, fixed: 1 },
  size: { tight: 10, close: 7, caption: 4, ample: 3 },
  notice: { silent: 10, marked: 8, unknown: 6, counted: 6, refused: 6, parts: 1 },
} as const;

type Signals = { [Signal in keyof typeof WEIGHTS]: keyof (typeof WEIGHTS)[Signal] };

export interface Harm {
  /** From 0 to 100. */
  harm: number;
  rankedFor: string;
}

/** Roughly, so that one table of lengths serves every unit. */
const CHARS_IN: Partial<Record<Unit, number>> = { chars: 1, bytes: 1, tokens: 4, lines: 50 };
const BYTES_IN = new Map(Object.entries({ kb: 1e3, kib: 1e3, mb: 1e6, mib: 1e6, gb: 1e9, gib: 1e9 }));
/** Nobody expects a whole text or list to fit in so little. */
const CAPTION = { chars: 60, items: 3 };
const ITEMS_OF_A_LONG_LIST = 10_000;

const scaleOf = ({ name, unit }: Cap): string | undefined =>
  unit === "bytes" ? wordsOf(name ?? "").findLast((word) => BYTES_IN.has(word)) : undefined;

function sizeOf(cap: Cap, { subject, isOnInput }: Stake): Signals["size"] {
  if (cap.source === "computed") return "close";
  const chars = BYTES_IN.get(scaleOf(cap) ?? "") ?? CHARS_IN[cap.unit];
  const [limit, caption, reaches] =
    chars === undefined
      ? [cap.value, CAPTION.items, ITEMS_OF_A_LONG_LIST]
      : [cap.value * chars, CAPTION.chars, SUBJECTS[subject ?? "text"].reaches];
  if (limit <= caption && !isOnInput) return "caption";
  return limit <= reaches / 2 ? "tight" : limit <= reaches * 5 ? "close" : "ample";
}

/** A model that runs out of such a budget stops thinking, and still gives its whole reply. */
function boundsThinking({ unit, name, key }: Cap): boolean {
  const own = name ?? key.split(/[:.]/).at(-1) ?? "";
  return unit === "tokens" && (REASONING_KEYS.has(plainName(own)) || hasWord(own, THINKING_WORDS));
}

function growthOf(cap: Cap, { subject, isOnInput }: Stake): Signals["growth"] {
  const { unit } = cap;
  if (subject === "error" || boundsThinking(cap)) return "short";
  if (!(unit in CHARS_IN)) return unit === "items" ? "list" : "short";
  // People type longer names than programs make.
  if (subject === "label") return isOnInput ? "unknown" : "short";
  if (subject === null) return "unknown";
  return subject === "id" ? "fixed" : SUBJECTS[subject].reaches > SUBJECTS.text.reaches ? "endless" : "written";
}

const NOUNS: Partial<Record<Unit, string>> = {
  chars: "character",
  bytes: "byte",
  lines: "line",
  items: "item",
  tokens: "token",
};

function amountOf(cap: Cap): string {
  if (cap.source === "computed") return `${(cap.value * 100).toLocaleString("en-US")}% of a size`;
  const plural = NOUNS[cap.unit]?.concat(cap.value === 1 ? "" : "s");
  return [cap.value.toLocaleString("en-US"), scaleOf(cap)?.toUpperCase() ?? plural].filter(Boolean).join(" ");
}

function thingOf(cap: Cap, { subject, isPreview, isOnInput }: Stake): string {
  if (boundsThinking(cap)) return "a model's thinking";
  const { unit } = cap;
  const isText = unit in CHARS_IN && unit !== "bytes";
  const unnamed = unit === "items" ? "a list" : isOnInput ? "an input" : isText ? "a text" : "data";
  const thing = subject && unit in CHARS_IN ? SUBJECTS[subject].is : unnamed;
  return isPreview ? `a preview of ${thing}` : thing;
}

const READERS: Record<Axis, string> = {
  prompt: "a model's prompt",
  store: "a store",
  output: "a person",
  record: "a log",
};

const ENDINGS: Record<Overflow | NonNullable<Stake["unheard"]>, readonly [verb: string, notice: string]> = {
  silent: ["cut to", "and nothing says so"],
  stop: ["stopped at", "and nothing reads why it stopped"],
  notice: ["cut to", "and the notice of the cut goes elsewhere"],
  marked: ["cut to", "and only a mark says so"],
  counted: ["cut to", "and the loss is counted"],
  unknown: ["limited to", "and the fate of the excess is unknown"],
  refused: ["held to", "and more is refused"],
  parts: ["split at", "and the rest follows in parts"],
};

function harmAt(cap: Cap, stake: Stake): Harm {
  const { axis, overflow, unheard } = stake;
  const size = sizeOf(cap, stake);
  const weights = [
    WEIGHTS.reader[axis ?? "unknown"],
    WEIGHTS.copy[stake.isPreview ? "preview" : "only"],
    WEIGHTS.growth[growthOf(cap, stake)],
    WEIGHTS.size[size],
    WEIGHTS.notice[unheard ? "silent" : overflow],
  ];
  const [verb, notice] = ENDINGS[unheard ?? overflow];
  // Another use may be worse in what it tells, and the cap is listed with that.
  const where = overflow === cap.overflow ? "" : "at one of its uses, ";
  const reader = axis ? `reaches ${READERS[axis]}` : "has no known receiver";
  return {
    harm: weights.reduce<number>((product, weight) => product * weight, 1) / 1000,
    rankedFor: `${where}${thingOf(cap, stake)}, ${verb} ${amountOf(cap)}${size === "ample" ? " (a generous limit)" : ""}, ${reader}, ${notice}`,
  };
}

/** That of the use with the most at stake. `axis` is the entry's, where that overrides what the walk found. */
export function harmOf(cap: Cap, axis: Axis | null): Harm {
  const stakes = (cap.stakes ?? []).map((stake) => (axis === cap.axis ? stake : { ...stake, axis }));
  const harms = stakes.map((stake) => ({ ...harmAt(cap, stake), stake })).sort((a, b) => b.harm - a.harm);
  // A use whose route was lost may weigh most, but the words must not deny a receiver that the cap is listed with.
  const told = harms.find(({ stake }) => stake.axis !== null) ?? harms[0];
  const bounded = cap.unit === "time" || cap.unit === "attempts" ? cap.unit : "work or memory";
  return { harm: harms[0]?.harm ?? 0, rankedFor: told?.rankedFor ?? `it bounds ${bounded}, and no content` };
}
