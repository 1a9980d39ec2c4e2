import { type Observation, onObservation, onSentinelGap, sharedInThread } from "../observations.js";
import { quietly } from "../site.js";
import {
  clearTimeout,
  closeSync,
  dirname,
  mkdirSync,
  newBatch,
  now,
  openSync,
  resolve,
  setTimeout,
  writeSync,
} from "./built-ins.js";
import { openPendingFile, type PendingFile } from "./pending.js";
import { addToTally, belongsToTally, emptyTally, ledgerLine, type LedgerNote, noteLine, type Tally } from "./tally.js";

export interface LedgerOptions {
  /** How long calls are gathered before they are appended to the ledger. One second by default. */
  flushMs?: number;
  /** False saves a write on each call. A kill then loses the calls that were being gathered. */
  durable?: boolean;
  /** Hears of each write that fails. Without it, the first failure is a process warning. */
  onError?: (error: Error) => void;
}

export interface LedgerRecorder {
  /** Writes what has been gathered, now. */
  flush(): void;
  /** Writes what has been gathered, and records no more. */
  stop(): void;
}

/** With this many tallies the ledger is written early, so memory stays bounded whatever IDs and values come. */
const TALLY_BATCH_SIZE = 1024;

/** This many calls go straight to the ledger, so that a test runner's short-lived workers leave no pending files. */
const DIRECT_CALLS = 1024;

/** Shared by every copy of the runtime, so that no call is written twice to one file. */
const RECORDERS_KEY = Symbol.for("caplint.ledgers.2");

const openRecorders = (): Record<string, LedgerRecorder | undefined> => sharedInThread(RECORDERS_KEY, {});

/** One append, which other processes cannot interleave. It opens with a line end, which closes any torn line. */
export function appendToLedger(file: string, lines: readonly string[]): void {
  const bytes = Buffer.from(`\n${lines.join("\n")}\n`);
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "a");
  try {
    if (writeSync(descriptor, bytes) < bytes.length) throw new Error("the write was cut short");
  } finally {
    closeSync(descriptor);
  }
}

function warnOnce(file: string): (error: Error) => void {
  let hasWarned = false;
  return (error) => {
    if (!hasWarned) process.emitWarning(`Measurements are being lost: cannot write ${file}: ${error.message}`);
    hasWarned = true;
  };
}

function startRecorder(file: string, options: LedgerOptions): LedgerRecorder {
  const { flushMs = 1000, durable = true, onError = warnOnce(file) } = options;
  const byId = new Map<string, Tally[]>();
  const knownGaps = new Set<string>();
  let tallies: Tally[] = [];
  let pending: PendingFile | undefined;
  let timer: NodeJS.Timeout | undefined;
  let dueAt = 0;
  let directCalls = durable ? DIRECT_CALLS : 0;

  function attempt(write: () => void): void {
    try {
      write();
    } catch (error) {
      quietly(() => onError(error as Error));
    }
  }

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    if (tallies.length === 0) return;
    const lines = tallies.map(ledgerLine);
    const mirrored = pending;
    tallies = [];
    pending = undefined;
    byId.clear();
    dueAt = now() + flushMs;
    attempt(() => appendToLedger(file, mirrored ? [...lines, noteLine({ settled: mirrored.batch })] : lines));
    attempt(() => mirrored?.discard());
  }

  function mirror(tally: Tally): void {
    if (!pending) {
      pending = openPendingFile(file, newBatch());
      appendToLedger(file, [noteLine({ pending: pending.batch, pid: process.pid })]);
    }
    pending.mirror(tally);
  }

  function record(observation: Observation): void {
    const siblings = byId.get(observation.id) ?? [];
    let tally = siblings.find((sibling) => belongsToTally(sibling, observation));
    if (!tally) {
      tally = emptyTally(observation);
      tallies.push(tally);
      byId.set(observation.id, [...siblings, tally]);
    }
    addToTally(tally, observation);
    // The clock is read here too, since a busy program may never let the timer run.
    if (directCalls-- > 0 || tallies.length >= TALLY_BATCH_SIZE || now() >= dueAt) return flush();
    timer ??= setTimeout(flush, dueAt - now()).unref();
    try {
      if (durable) mirror(tally);
    } catch {
      // A program may be allowed to write the ledger and nothing beside it.
      flush();
    }
  }

  const writeNote = (note: LedgerNote): void => attempt(() => appendToLedger(file, [noteLine(note)]));

  function recordGap(gap: string, value: number, mayClose = false): (() => void) | undefined {
    const identity = `${value} ${gap}`;
    if (knownGaps.has(identity)) return undefined;
    if (mayClose) {
      const until = newBatch();
      writeNote({ gap, value, until });
      return () => writeNote({ settled: until });
    }
    if (knownGaps.size >= TALLY_BATCH_SIZE) knownGaps.clear();
    knownGaps.add(identity);
    writeNote({ gap, value });
    return undefined;
  }

  function onExit(): void {
    directCalls = Infinity;
    flush();
  }

  const subscriptions = [onObservation(record), onSentinelGap(recordGap)];
  process.on("exit", onExit);
  const recorder = {
    flush,
    stop(): void {
      for (const unsubscribe of subscriptions) unsubscribe();
      process.off("exit", onExit);
      if (openRecorders()[file] === recorder) openRecorders()[file] = undefined;
      flush();
    },
  };
  return recorder;
}

/** Turns the sentinel on and appends its tallies to `file`. A second call for the same file gives the same recorder. */
export function recordToLedger(file: string, options: LedgerOptions = {}): LedgerRecorder {
  const absolute = resolve(file);
  return (openRecorders()[absolute] ??= startRecorder(absolute, options));
}
