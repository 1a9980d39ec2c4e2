// The sentences that every format of the census shares. They hold users' text as it is: each format escapes it.
import { STATUSES } from "../model/cap.js";
import type { Unit } from "../model/cap.js";
import { FACETS } from "../census/filter.js";
import { lossesOf } from "../census/loss.js";
import type { Census, CensusCap, CensusLedger, CensusSince, CensusSummary, Debt } from "../census/model.js";
import type { Loss, Place, UnscannedFile } from "../census/model.js";
import { isExpired } from "../registry/guess.js";
import { formatNumber } from "../model/format-number.js";
import { groupBy } from "../model/group-by.js";
import { plural } from "./terminal-text.js";

export const UNMEASURED = "unmeasured";

const AMOUNT_NAMES: Partial<Record<Unit, string>> = { chars: "characters", time: "time", other: "amount" };

/** A share that is neither none nor all never rounds to look so. */
export function percent(part: number, whole: number): string {
  if (part === 0) return "0%";
  if (part === whole) return "100%";
  const rounded = ((100 * part) / whole).toFixed(1);
  return { "0.0": "<0.1%", "100.0": ">99.9%" }[rounded] ?? `${rounded}%`;
}

export function placeOf({ file, line, column }: Pick<Place, "file" | "line" | "column">): string {
  return `${file}:${line}:${column}`;
}

/** "200 chars", or "100 → 200 chars" for a cap whose number has changed. A share of a size is "50%". */
export function valueOf({ value, unit, source, keeps, before }: CensusCap): string {
  const isShare = value < 1 && (source === "computed" || keeps !== null);
  const format = (number: number): string =>
    isShare && number < 1 ? `${Number((100 * number).toPrecision(3))}%` : formatNumber(number);
  const was = before && before.value !== value ? `${format(before.value)} → ` : "";
  if (isShare) return was + format(value);
  const label = unit === "other" ? "" : unit === "time" ? " (time)" : ` ${value === 1 ? unit.replace(/s$/, "") : unit}`;
  return was + formatNumber(value) + label;
}

export function overflowOf({ overflow, before }: CensusCap): string {
  return before && before.overflow !== overflow ? `${before.overflow} → ${overflow}` : overflow;
}

export function headline({ summary }: Census): string {
  const { caps, shortening } = summary;
  if (caps === 0) return `No caps in ${plural(summary.scannedFiles, "scanned file")}`;
  const total = `${plural(caps, "cap")} in ${plural(summary.scannedFiles, "scanned file")}`;
  return `${total}: ${formatNumber(shortening.caps)} can shorten content`;
}

/** What follows the headline. */
export function overview(census: Census): string[] {
  const { shortening, byOverflow } = census.summary;
  if (shortening.caps === 0) return remarks(census);
  const silent = plural(byOverflow.silent, "cuts", "cut");
  const counted = plural(shortening.counted, "counts what it drops", "count what they drop");
  const explained = plural(shortening.withReason, "has", "have");
  return [`Of those, ${silent} in silence, ${counted}, and ${explained} a reason.`, ...remarks(census)];
}

/** What a reader needs in order not to misread the figures. */
export function remarks(census: Census): string[] {
  const { byOverflow, byStatus, debt, outsideGate } = census.summary;
  // As `check` counts them: what lies outside the gate is neither unreviewed nor unnamed.
  const counts = { ...byStatus, ...debt };
  const statuses = STATUSES.flatMap((status) => (counts[status] > 0 ? plural(counts[status], status, status) : []));
  if (outsideGate.caps > outsideGate.defaults) statuses.push(`${formatNumber(outsideGate.caps)} outside the gate`);
  else if (outsideGate.caps > 0)
    statuses.push(`${plural(outsideGate.caps, "library default that needs", "library defaults that need")} no entry`);
  return [
    byOverflow.unknown > 0 &&
      `For ${plural(byOverflow.unknown, "cap")}, the source does not show what happens to the excess.`,
    statuses.length > 0 &&
      `Status of all caps: ${statuses.join(", ")}` +
        (byStatus["not-a-cap"] > 0 ? " (the other figures leave out not-a-cap)." : "."),
    outsideGate.unknownReceiver > 0 &&
      `${plural(outsideGate.unknownReceiver, "cap is", "caps are")} outside only because no receiver was found.`,
    describeDebt(census.summary),
    describeFilter(census),
  ].filter((sentence) => sentence !== false);
}

const totalOf = ({ guess, unreviewed, unnamed }: Debt): number => guess + unreviewed + unnamed;

const DEBT_NAMES = { guess: "guessed", unreviewed: "unreviewed", unnamed: "unnamed" } as const;
const DEBTS = Object.keys(DEBT_NAMES) as (keyof Debt)[];

/** Without a guess or a gate, the statuses say it already. */
function describeDebt({ debt, expired, outsideGate }: CensusSummary): string | false {
  if (debt.guess === 0 && outsideGate.caps === outsideGate.defaults) return false;
  const parts = DEBTS.filter((status) => debt[status] > 0).map(
    (one) => `${formatNumber(debt[one])} ${DEBT_NAMES[one]}`,
  );
  const late = expired > 0 ? ` ${plural(expired, "guess has", "guesses have")} expired.` : "";
  return `Debt: ${plural(totalOf(debt), "cap")}${parts.length > 0 ? ` (${parts.join(", ")})` : ""}.${late}`;
}

/** "Debt grows by 2 caps, to 12 (guessed 0 → 1, unnamed 0 → 1)." Under another gate, the two sides cannot be compared. */
export function describeDebtSince(since: CensusSince, { outsideGate }: CensusSummary): string {
  const { before, after } = since.debt;
  const shift = (from: number, to: number): string => `${formatNumber(from)} → ${formatNumber(to)}`;
  const [was, is] = [totalOf(before), totalOf(after)];
  const total =
    was === is
      ? `stays at ${plural(is, "cap")}`
      : `${is > was ? "grows" : "shrinks"} by ${plural(Math.abs(is - was), "cap")}, to ${formatNumber(is)}`;
  const parts = [
    ...DEBTS.flatMap((one) =>
      before[one] === after[one] ? [] : `${DEBT_NAMES[one]} ${shift(before[one], after[one])}`,
    ),
    ...(since.outsideGateBefore === outsideGate.caps
      ? []
      : [`outside the gate ${shift(since.outsideGateBefore, outsideGate.caps)}`]),
  ];
  const lead = since.gateChanged
    ? `The gate changed: debt was ${plural(was, "cap")} under the old one, and is ${formatNumber(is)} under the new`
    : `Debt ${total}`;
  return `${lead}${parts.length > 0 ? ` (${parts.join(", ")})` : ""}.`;
}

/** "unnamed", "unnamed, outside the gate" or "guess until 2027-03-01". */
export function statusOf({ status, until, gate, source }: CensusCap): string {
  if (until !== null) return `${status} ${isExpired(until) ? "expired" : "until"} ${until}`;
  if (status !== "unnamed" || gate === "inside") return status;
  return source === "default" ? "needs no entry" : `${status}, outside the gate`;
}

function describeFilter({ filter, leftOut }: Census): string | false {
  const terms = FACETS.flatMap((field) => (filter[field] ? `${field} ${filter[field].join(" or ")}` : []));
  return terms.length > 0 && `The filter (${terms.join("; ")}) leaves out ${plural(leftOut.filter, "cap")}.`;
}

/** "2 added, 1 raised, 0 lowered, 0 removed, 0 moved, 9 unchanged". */
export function countChanges({ added, changed, raised, lowered, removed, moved, unchanged }: CensusSince): string {
  const other = changed - raised - lowered;
  const counts = {
    added,
    raised,
    lowered,
    ...(other > 0 && { "changed in overflow": other }),
    removed,
    moved,
    unchanged,
  };
  return Object.entries(counts)
    .map(([change, count]) => `${formatNumber(count)} ${change}`)
    .join(", ");
}

export function describeSince(since: CensusSince): string {
  return `Since ${since.ref}: ${countChanges(since)}`;
}

/** "cut 14.6% of 8,433 calls, and dropped 46.8% of the characters in those". */
export function describeLoss({ calls, cut, cutSize, dropped, unseen, unit }: Loss): string {
  // What a model would have said after its limit stopped it, nobody can know.
  if (unit === "tokens" && !dropped) {
    const replies = plural(calls, "reply", "replies");
    return cut === 0 ? `measured, stopped none of ${replies}` : `stopped ${percent(cut, calls)} of ${replies}`;
  }
  if (cut === 0) return `measured, never cut in ${plural(calls, "call")}`;
  const share = `cut ${percent(cut, calls)} of ${plural(calls, "call")}`;
  if (dropped === null) return `${share}; how much it dropped is ${UNMEASURED}`;
  const loss = `dropped ${percent(dropped, cutSize - unseen.cutSize)} of the ${AMOUNT_NAMES[unit] ?? unit} in those`;
  const gap = unseen.cut > 0 ? ` (apart from ${plural(unseen.cut, "call")} whose loss is ${UNMEASURED})` : "";
  return `${share}, and ${loss}${gap}`;
}

/** One sentence for each axis and unit on which the cap was measured. */
export function describeMeasured({ measured, axis }: CensusCap): string[] {
  if (!measured) return [UNMEASURED];
  const losses = lossesOf(measured.breakdown);
  const needsLabel = losses.length > 1 || measured.axis !== axis;
  const shared = measured.sharedBy > 1 ? ` (together, the ${measured.sharedBy} caps with this ID and value)` : "";
  return losses.map(
    (loss) => (needsLabel ? `${loss.axis ?? "unknown axis"}, ${loss.unit}: ` : "") + describeLoss(loss) + shared,
  );
}

export function describeCoverage({ measured, unmeasured }: CensusLedger): string {
  return `${plural(measured, "cap")} measured, ${formatNumber(unmeasured)} ${UNMEASURED}`;
}

/** A sentence on something that the census does not know, with the things that it concerns. */
export interface Gap {
  sentence: string;
  items: string[];
  /** Its items are as a rule many and of little interest, so a short view gives only their number. */
  routine: boolean;
  /** Though routine, it means that the project may have more caps than the figures show. */
  bearsOnFigures?: boolean;
}

/** "12 Go, 3 Rust". */
function tally<Item>(items: readonly Item[], nameOf: (item: Item) => string): string {
  return [...groupBy(items, nameOf)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, group]) => `${formatNumber(group.length)} ${name}`)
    .join(", ");
}

export function describeUnread(unread: Census["unread"]): string {
  const files = plural(unread.length, "source file is in a language", "source files are in languages");
  return `${files} that caplint does not read (${tally(unread, ({ language }) => language)})`;
}

function unreadGap(files: readonly UnscannedFile[], predicate: string): Gap | false {
  const items = files.map((file) => `${placeOf(file)}  ${file.cause}`);
  return files.length > 0 && { sentence: `${plural(files.length, "file")} ${predicate}`, items, routine: false };
}

export function gapsOf(census: Census): Gap[] {
  const { unscanned, unread, unparsedPages, notCheckedOut, skipped, leftOut, since, ledger } = census;
  const { torn, foreign } = ledger?.skippedLines ?? { torn: 0, foreign: 0 };
  const unmatched = ledger?.unmatched ?? [];
  return [
    unreadGap(unscanned, "could not be read or parsed, and may hold more caps"),
    unreadGap(since?.unscanned ?? [], "could not be read or parsed at the ref, and went uncompared"),
    unreadGap(unparsedPages, "could not be parsed in full, and may hold more caps"),
    unread.length > 0 && {
      sentence: describeUnread(unread),
      items: unread.map(({ file, language }) => `${file}  ${language}`),
      routine: true,
      bearsOnFigures: true,
    },
    notCheckedOut.length > 0 && {
      sentence: `${plural(notCheckedOut.length, "source file is", "source files are")} outside this sparse checkout`,
      items: notCheckedOut,
      routine: true,
      bearsOnFigures: true,
    },
    skipped.length > 0 && {
      sentence: `${plural(skipped.length, "path")} skipped (${tally(skipped, ({ reason }) => reason)})`,
      items: skipped.map(({ file, reason }) => `${file}  ${reason}`),
      routine: true,
    },
    leftOut.ignoreUnits > 0 && {
      sentence: `${plural(leftOut.ignoreUnits, "cap")} left out by scan.ignore-units`,
      items: [],
      routine: false,
    },
    torn + foreign > 0 && {
      sentence: `${plural(torn + foreign, "ledger line")} skipped (${torn} torn, ${foreign} foreign)`,
      items: [],
      routine: false,
    },
    unmatched.length > 0 && {
      sentence: `${plural(unmatched.length, "cap")} in the ledger matched no ID and value in this census`,
      items: unmatched.map(({ id, value }) => `${id}  ${formatNumber(value)}`),
      routine: true,
    },
  ].filter((gap) => gap !== false);
}
