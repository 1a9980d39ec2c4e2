// What the table, the Markdown and the page choose to show, apart from how each draws it.
import { HAZARDS, OVERFLOWS } from "../model/cap.js";
import type { Overflow } from "../model/cap.js";
import { AXIS_NAMES } from "../census/filter.js";
import type { Census, CensusCap, CensusLedger, CensusSummary, OverflowCounts } from "../census/model.js";
import { formatNumber } from "../model/format-number.js";
import { describeCoverage, describeLoss, UNMEASURED } from "./census-words.js";
import { plural } from "./terminal-text.js";

// @kept door: The list must fit a terminal screen, under the figures; `--all` lists the rest
export const FIRST_SHOWN = 10;

/** From worst to best, and then what is not known. */
export const OVERFLOW_ORDER: readonly Overflow[] = [...OVERFLOWS.filter((name) => name !== "unknown"), "unknown"];

export function totalOf(counts: OverflowCounts): number {
  return Object.values(counts).reduce((total, count) => total + count, 0);
}

/** Overflow down, axis across. The first row is the header. */
export function overflowGrid({ byAxis, byOverflow }: CensusSummary): string[][] {
  const columns = [...AXIS_NAMES.map((axis) => byAxis[axis]), byOverflow];
  return [
    ["overflow \\ axis", ...AXIS_NAMES, "all"],
    ...OVERFLOW_ORDER.map((overflow) => [overflow, ...columns.map((counts) => formatNumber(counts[overflow]))]),
    ["all", ...columns.map((counts) => formatNumber(totalOf(counts)))],
  ];
}

/** A row for each axis and unit that was measured, and a row that says so for each axis that was not. */
export function lossRows({ loss }: CensusLedger): { axis: string; unit: string; sentence: string }[] {
  return AXIS_NAMES.flatMap((axis) => {
    const losses = loss.filter((one) => (one.axis ?? "unknown") === axis);
    if (losses.length === 0) return [{ axis, unit: "", sentence: UNMEASURED }];
    return losses.map((one) => ({ axis, unit: one.unit, sentence: describeLoss(one) }));
  });
}

export function lossTitle(ledger: CensusLedger): string {
  return `Loss by axis: ${describeCoverage(ledger)}`;
}

export function byRank(caps: readonly CensusCap[]): CensusCap[] {
  return caps.toSorted((a, b) => a.rank - b.rank);
}

export interface Listing {
  /** The value that its caps share, where they are grouped. */
  group?: string;
  title: string;
  caps: CensusCap[];
  /** Says how many rows the listings leave out. */
  footer: string | null;
}

/** The rows of a short view: the first ten and whatever was measured. With `since`, every change. */
export function listingsOf({ caps, since, grouping }: Census, all: boolean): Listing[] {
  const ranked = byRank(caps);
  if (ranked.length === 0) return [];
  if (grouping) {
    return (all || since ? grouping.groups : []).map(({ name, ranks }) => ({
      group: name,
      title: `${grouping.by}: `,
      caps: ranks.flatMap((rank) => ranked[rank - 1] ?? []),
      footer: null,
    }));
  }
  if (all || since) return [{ title: `Every ${since ? "change" : "cap"}, riskiest first`, caps: ranked, footer: null }];

  const rest = ranked.slice(FIRST_SHOWN);
  const measured = rest.filter((cap) => cap.measured !== null);
  const hidden = rest.length - measured.length;
  const footer = hidden > 0 ? `${plural(hidden, "more row")} not shown: --all lists every cap.` : null;
  const first = { title: "Look at these first", caps: ranked.slice(0, FIRST_SHOWN), footer };
  if (measured.length === 0) return [first];
  return [
    { ...first, footer: null },
    { title: "Other caps that were measured", caps: measured, footer },
  ];
}

/** The figures of each group, and then its name. The first row is the header. Empty where nothing is grouped. */
export function groupGrid({ grouping }: Census): [figures: string[], name: string][] {
  if (!grouping || grouping.groups.length === 0) return [];
  return [
    [["top rank", "caps", "silent", "debt"], grouping.by],
    ...grouping.groups.map(({ ranks: [top = 0], caps, silent, debt, name }): [string[], string] => [
      [top, caps, silent, debt].map(formatNumber),
      name,
    ]),
  ];
}

/** The hazards that the listings name, each with its meaning. */
export function hazardsIn(listings: readonly Listing[]): [name: string, meaning: string][] {
  const named = new Set<string>(listings.flatMap(({ caps }) => caps.flatMap((cap) => cap.hazards)));
  return Object.entries(HAZARDS).filter(([name]) => named.has(name));
}
