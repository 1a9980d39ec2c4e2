import fs from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { groupBy } from "../model/group-by.js";
import { UserError } from "../model/user-error.js";
import { pendingFileOf } from "../runtime/node/pending.js";
import { identityOf, type Ledger, type Measurement, type SizeBand } from "./model.js";
import { parseRecord } from "./record.js";

const CHUNK_SIZE = 1 << 16;

const CAUSES: Record<string, string> = {
  ENOENT: "it does not exist. Record one with: caplint measure -- COMMAND",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

/** Reads in pieces, since a ledger only grows and may outgrow the longest string. */
function* linesOf(file: string, start: number): Generator<string> {
  const descriptor = fs.openSync(file, "r");
  try {
    const chunk = Buffer.alloc(CHUNK_SIZE);
    const decoder = new StringDecoder("utf8");
    let unfinished = "";
    // A pipe can be read only from where it stands.
    let position = start === 0 ? null : start;
    for (let read; (read = fs.readSync(descriptor, chunk, 0, chunk.length, position)) > 0;) {
      if (position !== null) position += read;
      const [first = "", ...others] = decoder.write(chunk.subarray(0, read)).split("\n");
      unfinished += first;
      for (const line of others) {
        yield unfinished;
        unfinished = line;
      }
    }
    yield unfinished + decoder.end();
  } finally {
    fs.closeSync(descriptor);
  }
}

function unreadable(file: string, error: unknown): UserError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new UserError(`Cannot read the ledger ${file}: ${CAUSES[code] ?? message}`, { cause: error });
}

function mergeBands(bands: SizeBand[]): SizeBand[] {
  const calls = new Map<number, number>();
  for (const band of bands) calls.set(band.upTo, (calls.get(band.upTo) ?? 0) + band.calls);
  return [...calls].map(([upTo, count]) => ({ upTo, calls: count })).sort((a, b) => a.upTo - b.upTo);
}

function merge(a: Measurement, b: Measurement): Measurement {
  return {
    ...a,
    calls: a.calls + b.calls,
    cut: a.cut + b.cut,
    size: a.size + b.size,
    cutSize: a.cutSize + b.cutSize,
    dropped: a.dropped === null || b.dropped === null ? null : a.dropped + b.dropped,
    largest: Math.max(a.largest, b.largest),
    distribution: mergeBands([...a.distribution, ...b.distribution]),
  };
}

function groupById(totals: Map<string, Measurement>): Map<string, Measurement[]> {
  const sorted = [...totals].sort(([keyA, a], [keyB, b]) => a.value - b.value || (keyA < keyB ? -1 : 1));
  const measurements = sorted.map(([, measurement]) => measurement);
  return groupBy(measurements, ({ id }) => id);
}

/** The lines of a pending file stand apart, with zeros between them. Undefined if the file is gone. */
export function pendingLines(ledger: string, batch: string): string[] | undefined {
  try {
    return fs.readFileSync(pendingFileOf(ledger, batch), "utf8").split(/\0+/);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

type Line = ReturnType<typeof parseRecord>;

function* recordsIn(lines: Iterable<string>): Generator<Line> {
  for (const line of lines) if (line.trim() !== "") yield parseRecord(line.trim());
}

/** The process that began each batch which is still in its pending file. Each line also goes to `onLine`. */
export function unsettledBatches(file: string, start: number, onLine?: (line: Line) => void): Map<string, number> {
  const unsettled = new Map<string, number>();
  for (const line of recordsIn(linesOf(file, start))) {
    if (typeof line !== "string" && "pending" in line) unsettled.set(line.pending, line.pid);
    else if (typeof line !== "string" && "settled" in line) unsettled.delete(line.settled);
    onLine?.(line);
  }
  return unsettled;
}

/**
 * Adds up a ledger's records, from the byte at `start` on, with those that a writer has left pending.
 * Throws a `UserError` if the file cannot be read.
 */
export function readLedger(file: string, start = 0): Ledger {
  const totals = new Map<string, Measurement>();
  /** Each under the batch that would close it, or else under itself. */
  const gaps = new Map<string, string>();
  const skipped = { torn: 0, foreign: 0 };

  function add(record: Line): void {
    if (typeof record === "string") skipped[record] += 1;
    else if ("settled" in record) gaps.delete(record.settled);
    else if ("gap" in record) {
      const identity = identityOf({ id: record.gap, value: record.value });
      gaps.set(record.until ?? identity, identity);
    } else if ("id" in record) {
      const key = JSON.stringify([record.id, record.value, record.unit, record.axis, record.consumer]);
      const earlier = totals.get(key);
      totals.set(key, earlier ? merge(earlier, record) : record);
    }
  }

  try {
    for (const batch of unsettledBatches(file, start, add).keys()) {
      const lines = pendingLines(file, batch);
      if (lines) [...recordsIn(lines)].forEach(add);
      else skipped.torn += 1;
    }
  } catch (error) {
    throw unreadable(file, error);
  }
  return { measurements: groupById(totals), ...(gaps.size > 0 && { gaps: new Set(gaps.values()) }), ...skipped };
}
