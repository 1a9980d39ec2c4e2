import type { Overflow } from "../model/cap.js";
import { changeOf } from "../census/changes.js";
import type { Census, CensusCap, CensusLedger } from "../census/model.js";
import { groupGrid, hazardsIn, listingsOf, lossRows, lossTitle, overflowGrid, type Listing } from "./census-view.js";
import { describeDebtSince, describeMeasured, describeSince, gapsOf, headline, overview } from "./census-words.js";
import { overflowOf, placeOf, statusOf, valueOf } from "./census-words.js";
import { harmless, type Colors } from "./terminal-text.js";
import { fillLines, textWidth, wrap } from "./text-width.js";

export interface TableOptions {
  all: boolean;
  colors: Colors;
  /** The columns of the terminal. Where the rows of a table would not fit, each cap gets a few lines instead. */
  width: number;
}

const TONES: Partial<Record<Overflow, "red" | "yellow">> = { silent: "red", marked: "yellow" };
const GUTTER = "  ";

/** Pads each cell to its column. Only our own words are aligned, so a cell's length is its width. */
function align(rows: readonly string[][], isRight: (column: number) => boolean): string[][] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows.map((row) =>
    row.map((cell, column) => cell[isRight(column) ? "padStart" : "padEnd"](widths[column] ?? 0)),
  );
}

function drawGrid({ summary }: Census, colors: Colors): string[] {
  if (summary.caps === 0) return [];
  const [header = "", ...rows] = align(overflowGrid(summary), (column) => column > 0).map((row) => row.join(GUTTER));
  return [colors.dim(header), ...rows];
}

function drawLoss(ledger: CensusLedger, colors: Colors): string[] {
  const rows = lossRows(ledger).map(({ axis, unit, sentence }) => [axis, unit, sentence]);
  return [colors.bold(lossTitle(ledger)), ...align(rows, () => false).map((row) => row.join(GUTTER).trimEnd())];
}

function drawGroups(census: Census, listings: readonly Listing[], colors: Colors): string[] {
  const grid = groupGrid(census);
  const figures = align(
    grid.map(([cells]) => cells),
    () => true,
  );
  const [header, ...rows] = grid.map(([, name], index) => [...(figures[index] ?? []), harmless(name)].join(GUTTER));
  if (header === undefined) return [];
  return [colors.dim(header), ...rows, ...(listings.length > 0 ? [] : ["--all lists the caps of each."])];
}

/** Why it ranks where it does, the reason that was given for it, and what was measured. */
function notesOf(cap: CensusCap, { ledger }: Census, colors: Colors, width: number): string[] {
  const lines = (text: string): string[] => wrap(harmless(text), width);
  const measured = ledger && cap.change !== "removed" ? describeMeasured(cap) : [];
  return [
    ...lines(cap.rankedFor),
    ...(cap.reason === null ? [] : lines(`${statusOf(cap)}: ${cap.reason}`).map(colors.dim)),
    ...measured.flatMap(lines).map(cap.measured ? colors.cyan : colors.dim),
  ];
}

function drawListing(listing: Listing, census: Census, { colors, width }: TableOptions): string[] {
  const { title, group = "", caps, footer } = listing;
  const standingOf = (cap: CensusCap): string => (cap.reason === null ? statusOf(cap) : cap.status);
  const [header = [], ...rows] = align(
    [
      [census.since ? "change" : "#", "overflow", "axis", "status", "value"],
      ...caps.map((cap) => [
        changeOf(cap) ?? String(cap.rank),
        overflowOf(cap),
        cap.axis ?? "unknown",
        standingOf(cap),
        valueOf(cap),
      ]),
    ],
    (column) => column === 0 && !census.since,
  );
  const room = width - header.join(GUTTER).length - GUTTER.length;
  const isTable = caps.every(
    (cap) => textWidth([placeOf(cap), cap.key, ...cap.owners, ...cap.hazards].join(GUTTER)) <= room,
  );

  const lines = caps.flatMap((cap, index) => {
    const [first = "", overflow = "", ...others] = rows[index] ?? [];
    const tone = TONES[cap.overflow];
    const paint = tone ? colors[tone] : String;
    const name = [harmless(placeOf(cap)), colors.bold(harmless(cap.key))];
    const tags = [...cap.owners.map((owner) => colors.dim(harmless(owner))), ...cap.hazards.map(colors.magenta)];
    const margin = " ".repeat(first.length) + GUTTER;
    const inner = width - margin.length;
    const notes = notesOf(cap, census, colors, inner);
    const facts = `, ${valueOf(cap)}, ${standingOf(cap)}`;
    const summary = paint(overflowOf(cap).replace(/^unknown$/, "overflow unknown")) + colors.dim(facts);
    const halves = [name, [summary, ...tags]].flatMap((pieces) => fillLines(pieces, inner, GUTTER));
    const [top = "", ...below] = isTable
      ? [[paint(overflow), ...others, ...name, ...tags].join(GUTTER), ...notes]
      : [...fillLines(halves, inner, GUTTER), ...notes];
    return [first + GUTTER + top, ...below.map((line) => margin + line)];
  });
  const heading = isTable ? [colors.dim([...header, "cap"].join(GUTTER))] : [];
  return [colors.bold(harmless(title + group)), ...heading, ...lines, ...(footer === null ? [] : [footer])];
}

function drawGaps(census: Census, { all, colors, width }: TableOptions): string[] {
  const lines = gapsOf(census).flatMap(({ sentence, items, routine }) => {
    if (routine && !all) return wrap(`${sentence}: --all lists ${items.length === 1 ? "it" : "them"}.`, width);
    return [...wrap(sentence + (items.length > 0 ? ":" : "."), width), ...items.map((item) => GUTTER + harmless(item))];
  });
  return lines.length > 0 ? [colors.bold("Gaps"), ...lines] : [];
}

/** One list of caps, as the census draws it. */
export function capList(title: string, caps: CensusCap[], census: Census, options: TableOptions): string {
  return drawListing({ title, caps, footer: null }, census, options).join("\n");
}

export function censusTable(census: Census, options: TableOptions): string {
  const { all, colors, width } = options;
  const { since, summary, ledger } = census;
  const listings = listingsOf(census, all);
  const paragraph = (title: string, sentences: string[]): string[] => [
    ...wrap(harmless(`${title}.`), width).map(colors.bold),
    ...sentences.flatMap((sentence) => wrap(harmless(sentence), width)),
  ];
  return [
    since ? paragraph(describeSince(since), [describeDebtSince(since, summary)]) : [],
    drawGroups(census, listings, colors),
    ...listings.map((listing) => drawListing(listing, census, options)),
    hazardsIn(listings).flatMap(([name, meaning]) => wrap(`${colors.magenta(name)}: ${meaning}.`, width)),
    paragraph(headline(census), overview(census)),
    drawGrid(census, colors),
    ledger ? drawLoss(ledger, colors) : [],
    drawGaps(census, options),
  ]
    .filter((section) => section.length > 0)
    .map((section) => `${section.join("\n")}\n`)
    .join("\n");
}
