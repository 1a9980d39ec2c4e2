import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { performance } from "node:perf_hooks";
import { clearTimeout, setTimeout } from "node:timers";
import { type Observation, onObservation } from "../observations.js";
import { quietly } from "../site.js";
import { addToTally, belongsToTally, emptyTally, ledgerLine, type Tally } from "./tally.js";

export interface LedgerOptions {
  /** How long calls are gathered before they are written, and so the most that a kill can lose. One second by default. */
  flushMs?: number;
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

/** Shared by every copy of the runtime, so that no call is written twice to one file. */
const RECORDERS_KEY = Symbol.for("caplint.ledgers.1");

function openRecorders(): Map<string, LedgerRecorder> {
  const recorders = (Reflect.get(globalThis, RECORDERS_KEY) ?? new Map()) as Map<string, LedgerRecorder>;
  Reflect.defineProperty(globalThis, RECORDERS_KEY, { value: recorders });
  return recorders;
}

/** One append, which other processes cannot interleave. It opens with a line end, which closes any torn line. */
function appendToLedger(file: string, tallies: Tally[]): void {
  const bytes = Buffer.from(`\n${tallies.map(ledgerLine).join("\n")}\n`);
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

function startRecorder(file: string, { flushMs = 1000, onError = warnOnce(file) }: LedgerOptions): LedgerRecorder {
  const byId = new Map<string, Tally[]>();
  let tallies: Tally[] = [];
  let timer: NodeJS.Timeout | undefined;
  let dueAt = 0;
  let isExiting = false;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    const pending = tallies;
    if (pending.length === 0) return;
    tallies = [];
    byId.clear();
    dueAt = performance.now() + flushMs;
    try {
      appendToLedger(file, pending);
    } catch (error) {
      quietly(() => onError(error as Error));
    }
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
    if (isExiting || tallies.length >= TALLY_BATCH_SIZE || performance.now() >= dueAt) flush();
    else timer ??= setTimeout(flush, dueAt - performance.now()).unref();
  }

  function onExit(): void {
    isExiting = true;
    flush();
  }

  const stopListening = onObservation(record);
  process.on("exit", onExit);
  const recorder = {
    flush,
    stop(): void {
      stopListening();
      process.off("exit", onExit);
      if (openRecorders().get(file) === recorder) openRecorders().delete(file);
      flush();
    },
  };
  return recorder;
}

/** Turns the sentinel on and appends its tallies to `file`. A second call for the same file gives the same recorder. */
export function recordToLedger(file: string, options: LedgerOptions = {}): LedgerRecorder {
  const absolute = resolve(file);
  const recorder = openRecorders().get(absolute) ?? startRecorder(absolute, options);
  openRecorders().set(absolute, recorder);
  return recorder;
}
