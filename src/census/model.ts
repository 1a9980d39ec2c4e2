// The census as plain data: what `census --format json` prints. Every `file` is relative to the working directory.
import type {
  Axis,
  Hazard,
  Keeps,
  Kind,
  KnownDoor,
  LibraryDefault,
  Overflow,
  Receiver,
  RouteGap,
  Ruling,
  Source,
  Status,
  Unit,
} from "../model/cap.js";
import type { Measurement } from "../ledger/model.js";
import type { SkipReason, UnreadFile } from "../scan/model.js";
import type { AxisName, CensusFilter, Facet } from "./filter.js";

/** Lines and columns count from 1; the end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface CensusUse extends Place {
  overflow: Overflow;
  decidedBy: Ruling | null;
  keeps: Keeps | null;
  axis: Axis | null;
}

/** One number in the source. Its place is where the number is written. */
export interface CensusCap extends Place {
  id: string;
  /** The part of the ID after the path. */
  key: string;
  kind: Kind;
  source: Source;
  /** What the library does, where the source is `default`. */
  default: LibraryDefault | null;
  /** An outside limit that it feeds. That is evidence, and no reason until someone records it. */
  knownDoor: KnownDoor | null;
  /** The name of a `constant`; null for the other kinds. */
  name: string | null;
  value: number;
  unit: Unit;
  keeps: Keeps | null;
  overflow: Overflow;
  /** The rule that decided the overflow. For `unknown`, its place is where the search ended. */
  decidedBy: Ruling;
  /** The whole is written to a file for the reader. */
  saved: boolean;
  /** Null where neither the source nor the entry says. */
  axis: Axis | null;
  consumer: string | null;
  /** The most costly axis first. */
  receivers: Receiver[];
  /** Where the walk ended, if it found no receiver or ran out of its budget. */
  gap: RouteGap | null;
  hazards: Hazard[];
  status: Status;
  /** Whether the registry's `gate` asks for an entry for it. Without that setting, every cap is inside. */
  gate: "inside" | "outside";
  /** The text of the door, failure, guess or not-a-cap; for a shared door, its name and what it is about. */
  reason: string | null;
  see: string | null;
  /** The last day of a guess. */
  until: string | null;
  /** Why the cut may go unannounced. */
  silent: string | null;
  /** Of the file where the number is written, by CODEOWNERS. */
  owners: string[];
  /** 1 for the cap to look at first. */
  rank: number;
  /** From 0 to 100: what the source alone gives reason to fear. Its weights may change between releases. */
  harm: number;
  /** Why it ranks there, in plain words. */
  rankedFor: string;
  /** `fix` and `measure` can rewrite this cap's file. */
  rewritable: boolean;
  /** Where the number takes effect, other than where it is written. */
  uses: CensusUse[];
  /** Null is unmeasured, which says nothing of whether it cuts. */
  measured: CensusMeasurement | null;
  /** Only with `since`. A removed cap is described as it was at the ref. */
  change?: Change;
  /** Only for a changed cap. */
  before?: { value: number; overflow: Overflow };
}

export const CHANGES = ["added", "changed", "removed"] as const;
export type Change = (typeof CHANGES)[number];

/** Totals on one axis, in one unit. Nothing is ever summed across axes or units. */
export interface Loss {
  axis: Axis | null;
  unit: Unit;
  calls: number;
  /** The calls that were over the limit. */
  cut: number;
  /** The real size, summed over all calls. */
  size: number;
  /** The real size, summed over the calls that were cut. */
  cutSize: number;
  /** Null where calls were cut and the loss of none could be seen. */
  dropped: number | null;
  /** The part of `cut` and `cutSize` whose loss could not be seen, as at a guard. `dropped` leaves it out. */
  unseen: { cut: number; cutSize: number };
  largest: number;
}

/** Its totals are for one axis and unit, the cap's own where that was measured. */
export interface CensusMeasurement extends Loss {
  /** How many caps have this ID and value. The ledger cannot tell them apart, so each shows the same figures. */
  sharedBy: number;
  /** All that was measured, by axis, unit and consumer. */
  breakdown: Omit<Measurement, "id" | "value">[];
}

export interface CensusLedger {
  file: string;
  /** How many of the caps have measurements, and how many have none. */
  measured: number;
  unmeasured: number;
  /** An axis that is absent is unmeasured. */
  loss: Loss[];
  /** Measured in the ledger, but no cap of this census has that ID and value. */
  unmatched: { id: string; value: number }[];
  skippedLines: { torn: number; foreign: number };
}

export type OverflowCounts = Record<Overflow, number>;

/** The guesses, and the caps inside the gate that have no reason. */
export type Debt = Record<"guess" | "unreviewed" | "unnamed", number>;

/** Figures for today's caps that pass the filter. Those recorded as `not-a-cap` count in `byStatus` alone. */
export interface CensusSummary {
  caps: number;
  scannedFiles: number;
  /** The caps that are seen to drop content: their overflow is `silent`, `marked` or `counted`. */
  shortening: { caps: number; counted: number; withReason: number };
  byOverflow: OverflowCounts;
  byAxis: Record<AxisName, OverflowCounts>;
  byStatus: Record<Status, number>;
  debt: Debt;
  /** The guesses whose last day has passed. */
  expired: number;
  /** `unknownReceiver` counts those of them that a receiver which was not found could put inside, and `defaults` those that no gate asks for. */
  outsideGate: { caps: number; unknownReceiver: number; defaults: number };
}

/** The listed caps that have one value in common. A cap with several owners or receivers is in the group of each. */
export interface CensusGroup {
  name: string;
  caps: number;
  silent: number;
  debt: number;
  /** Those of its caps, in order. */
  ranks: number[];
}

/** A file in scope that could not be read or parsed: its caps are not known. */
export interface UnscannedFile {
  file: string;
  line: number;
  column: number;
  cause: string;
}

export interface CensusSince extends Record<Change, number> {
  ref: string;
  /** Those of the changed caps whose number went up, and down. */
  raised: number;
  lowered: number;
  /** Of the files that both sides could read. */
  debt: { before: Debt; after: Debt };
  /** How many caps lay outside the gate at the ref. */
  outsideGateBefore: number;
  /** Some `gate` differs from the ref's, so the debt is not counted over the same caps. */
  gateChanged: boolean;
  /** Caps that only have a new ID, and caps that are as they were. Neither are listed. */
  moved: number;
  unchanged: number;
  /** Files that could not be read at the ref. No cap of theirs is listed as added. */
  unscanned: UnscannedFile[];
}

export interface Census {
  version: 1;
  /** Sorted by file and position. With `since`, only the caps that were added, changed or removed. */
  caps: CensusCap[];
  skipped: { file: string; reason: SkipReason }[];
  unscanned: UnscannedFile[];
  /** Source in a language that caplint does not read. */
  unread: UnreadFile[];
  /** Pages, templates and settings files, each with its first fault. A page's other scripts are read. */
  unparsedPages: UnscannedFile[];
  /** The sources that a sparse checkout keeps off the disk. */
  notCheckedOut: string[];
  summary: CensusSummary;
  filter: CensusFilter;
  /** Only with `by`. The group with the highest-ranked cap comes first. */
  grouping: { by: Facet; groups: CensusGroup[] } | null;
  /** How many caps the filter and `scan.ignore-units` took out. */
  leftOut: { filter: number; ignoreUnits: number };
  since: CensusSince | null;
  ledger: CensusLedger | null;
}
