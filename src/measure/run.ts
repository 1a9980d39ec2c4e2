import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { capId } from "../caps/id.js";
import { UserError } from "../caps/user-error.js";
import { measurementsOf } from "../ledger/model.js";
import { readLedger } from "../ledger/read.js";
import type { Survey } from "../scan/model.js";
import { prepareEnvironment } from "./environment.js";
import { type Ending, launch } from "./launch.js";
import { planMeasurement } from "./plan.js";
import { closeSession, readLoads, writePlan } from "./session.js";

/** Counts of caps, and then of files. */
export interface MeasuredRun {
  ending: Ending;
  caps: number;
  measurable: number;
  measured: number;
  cutting: number;
  python: number;
  instrumentedFiles: number;
  changedFiles: number;
  unscannedFiles: number;
}

export interface RunOptions {
  command: [string, ...string[]];
  ledger: string;
  /** The path of the built `preload.ts`. */
  preload: string;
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

export async function runMeasured(survey: Survey, { command, ledger, preload }: RunOptions): Promise<MeasuredRun> {
  const { files, measurable } = planMeasurement(survey);
  const start = prepareLedger(ledger);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "caplint-measure-"));
  try {
    writePlan(folder, { ledger, files });
    const [program, ...args] = command;
    const ending = await launch(program, args, prepareEnvironment(folder, preload));

    // The command may have cleaned either away, and its exit code still stands.
    const loads = fs.existsSync(folder) ? [...readLoads(folder).values()] : [];
    const added = fs.existsSync(ledger) ? readLedger(ledger, start) : undefined;
    const perCap = survey.caps.map((cap) => (added ? measurementsOf(added, capId(survey.root, cap), cap.value) : []));
    return {
      ending,
      caps: survey.caps.length,
      measurable: measurable.size,
      measured: perCap.filter((measurements) => measurements.length > 0).length,
      cutting: perCap.filter((measurements) => measurements.some(({ cut }) => cut > 0)).length,
      python: survey.caps.filter((cap) => !cap.rewritable).length,
      instrumentedFiles: loads.filter((outcome) => outcome === "instrumented").length,
      changedFiles: loads.filter((outcome) => outcome === "changed").length,
      unscannedFiles: survey.unscanned.length,
    };
  } finally {
    // The starter stays: a daemon that outlives the command has it in NODE_OPTIONS, and Node would fail without it.
    closeSession(folder);
  }
}
