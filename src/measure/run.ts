import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UserError } from "../model/user-error.js";
import { identityOf, type Ledger, measurementsOf } from "../ledger/model.js";
import { readLedger } from "../ledger/read.js";
import { settleLedger } from "../ledger/settle.js";
import { appendToLedger } from "../runtime/node/ledger.js";
import { noteLine } from "../runtime/node/tally.js";
import { REPLY_LENGTHS } from "../runtime/reply-watch.js";
import { quietly } from "../runtime/site.js";
import * as stop from "../runtime/stop.js";
import { userCacheFolder } from "../scan/user-cache.js";
import { environmentFor, pythonFolderIn, shipped } from "./environment.js";
import { type Ending, launch } from "./launch.js";
import { type Loads, readLoads } from "./load/session.js";
import type { Plan, PlannedCap } from "./plan.js";

/** `partly`: no call was seen to cut, and some use may have cut unseen. */
export type Outcome = "cut" | "uncut" | "partly" | "idle";

export interface MeasuredRun extends Loads {
  ending: Ending;
  /** For each cap of the plan. */
  outcomes: Outcome[];
}

export interface RunOptions {
  command: [string, ...string[]];
  ledger: string;
  /** The descriptors above 2 to hand on. */
  inherited: readonly number[];
}

/** Returns the ledger's size. It fails before the command runs, and never appends to some other kind of file. */
function prepareLedger(ledger: string): number {
  let size: number;
  try {
    fs.mkdirSync(path.dirname(ledger), { recursive: true });
    fs.appendFileSync(ledger, "");
    size = fs.statSync(ledger).size;
  } catch (error) {
    throw new UserError(`Cannot write the ledger ${ledger}: ${(error as Error).message}`);
  }
  const earlier = size > 0 ? readLedger(ledger) : undefined;
  if (earlier && earlier.foreign > 0 && earlier.measurements.size === 0) {
    throw new UserError(`${ledger} is not a ledger that this release writes. Give --ledger another path.`);
  }
  return size;
}

const REPLY_WORDS = {
  reasonKeys: stop.STOP_REASON_KEYS,
  holderKeys: stop.STOP_HOLDER_KEYS,
  statusCompanions: stop.STATUS_COMPANIONS,
  cut: stop.CUT_REASONS,
  finished: stop.FINISHED_REASONS,
  lengths: REPLY_LENGTHS,
};

function writePlan(folder: string, { javascript, python }: Plan, ledger: string): void {
  fs.writeFileSync(path.join(folder, "plan.json"), JSON.stringify({ ledger, files: javascript }));
  if (Object.keys(python).length === 0) return;
  fs.cpSync(shipped("python"), pythonFolderIn(folder), { recursive: true });
  const write = (name: string, text: string): void => fs.writeFileSync(path.join(pythonFolderIn(folder), name), text);
  write("settings.json", JSON.stringify({ ledger, replies: REPLY_WORDS }));
  write("files", Object.keys(python).join("\0"));
  const rewriter = fs.readFileSync(shipped("python/_caplint/rewrite.py"));
  Object.entries(python).forEach(([file, plan], number) => {
    const digest = createHash("sha256").update(rewriter).update(file).update(JSON.stringify(plan)).digest("hex");
    write(`${number}.json`, JSON.stringify({ ...plan, bytecode: path.join(userCacheFolder() ?? folder, digest) }));
  });
}

/** What the run added to the ledger from the byte at `start` on. It appends the gaps that only this run knows of. */
function outcomesOf({ caps, python }: Plan, loads: Loads, ledger: string, start: number): Outcome[] {
  // The command may have cleaned it away, and its exit code still stands.
  if (!fs.existsSync(ledger)) return caps.map(() => "idle");
  settleLedger(ledger, start);
  const added = readLedger(ledger, start);
  const outcomeIn = (read: Ledger, { id, value }: PlannedCap): Outcome => {
    const all = measurementsOf(read, id, value);
    return all.length === 0 ? "idle" : all.some(({ cut }) => cut > 0) ? "cut" : "uncut";
  };
  const ranUnwatched = ({ files }: PlannedCap): boolean =>
    loads.signs.has(files.some((file) => file in python) ? "unwatched-python" : "unwatched-javascript") ||
    files.some((file) => loads.files.get(file) !== "instrumented");
  const gaps = caps.filter((cap) => outcomeIn(added, cap) === "uncut" && ranUnwatched(cap));
  const notes = gaps.map(({ id, value }) => noteLine({ gap: id, value }));
  if (notes.length > 0) appendToLedger(ledger, notes);

  const unproven = [...gaps, ...caps.filter((cap) => cap.mayCutUnseen)].map(identityOf);
  const doubted = new Set([...(added.gaps ?? []), ...unproven]);
  return caps.map((cap) => {
    const outcome = outcomeIn({ ...added, gaps: undefined }, cap);
    return outcome === "uncut" && doubted.has(identityOf(cap)) ? "partly" : outcome;
  });
}

export async function runMeasured(plan: Plan, { command, ledger, inherited }: RunOptions): Promise<MeasuredRun> {
  const start = prepareLedger(ledger);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "caplint-measure-"));
  try {
    writePlan(folder, plan, ledger);
    const ending = await launch(command, environmentFor(folder), inherited);
    const loads = readLoads(folder);
    return { ending, ...loads, outcomes: outcomesOf(plan, loads, ledger, start) };
  } finally {
    // A daemon that outlives the command may still be writing here.
    quietly(() => fs.rmSync(folder, { recursive: true }));
  }
}
