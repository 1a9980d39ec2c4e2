import { OVERFLOWS, STATUSES } from "../model/cap.js";
import type { Overflow } from "../model/cap.js";
import { isExpired } from "../registry/guess.js";
import { isHarmlessDefault } from "../scan/gate.js";
import { AXIS_NAMES } from "./filter.js";
import type { CensusCap, CensusSummary, Debt, OverflowCounts } from "./model.js";

const SHORTENING: readonly Overflow[] = ["silent", "marked", "counted"];

export function tabulate<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

export function countOf<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length;
}

export function countOverflows(caps: readonly CensusCap[]): OverflowCounts {
  return tabulate(OVERFLOWS, (overflow) => countOf(caps, (cap) => cap.overflow === overflow));
}

export function isRealCap(cap: CensusCap): boolean {
  return cap.status !== "not-a-cap";
}

export function isDebt({ status, gate }: CensusCap): boolean {
  return status === "guess" || (gate === "inside" && (status === "unreviewed" || status === "unnamed"));
}

export function debtOf(caps: readonly CensusCap[]): Debt {
  const debts = caps.filter(isDebt);
  return tabulate(["guess", "unreviewed", "unnamed"], (status) => countOf(debts, (cap) => cap.status === status));
}

/** It has no reason, and needs none. One that has a reason is held to it, wherever it lies. */
export function isOutsideGate({ gate, reason }: CensusCap): boolean {
  return gate === "outside" && reason === null;
}

export function summarize(rows: readonly CensusCap[], scannedFiles: number, unknownReceiver = 0): CensusSummary {
  const caps = rows.filter(isRealCap);
  const shortening = caps.filter((cap) => SHORTENING.includes(cap.overflow));
  const outside = caps.filter(isOutsideGate);
  return {
    caps: caps.length,
    scannedFiles,
    shortening: {
      caps: shortening.length,
      counted: countOf(shortening, (cap) => cap.overflow === "counted"),
      withReason: countOf(shortening, (cap) => cap.status === "door" || cap.status === "failure"),
    },
    byOverflow: countOverflows(caps),
    byAxis: tabulate(AXIS_NAMES, (axis) => countOverflows(caps.filter((cap) => (cap.axis ?? "unknown") === axis))),
    byStatus: tabulate(STATUSES, (status) => countOf(rows, (cap) => cap.status === status)),
    debt: debtOf(caps),
    expired: countOf(caps, (cap) => isExpired(cap.until)),
    outsideGate: { caps: outside.length, unknownReceiver, defaults: countOf(outside, isHarmlessDefault) },
  };
}
