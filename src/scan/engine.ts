import fs from "node:fs";
import v8 from "node:v8";
import { UserError } from "../model/user-error.js";
import type { Job } from "./analysis.js";

/** Each thread warms up a compiler of its own, which less source than this does not repay. */
const BYTES_PER_THREAD = 6 * 1024 * 1024;

/** So many times as long as JavaScript, byte for byte. */
const COST_OF_PYTHON = 3;

const MAX_THREADS = 4;

/** Below this, a run is over before the optimising compiler has done much. */
const LONG_RUN_BYTES = 1024 * 1024;

/** From here on, memory matters more than the last few percent of time. */
const HUGE_RUN_BYTES = 64 * 1024 * 1024;

export const isHugeRun = (bytes: number): boolean => bytes >= HUGE_RUN_BYTES;

let isOwnProcess = false;

/** Says that this process is caplint's own, and not that of a program which merely imports it. */
export function claimProcess(): void {
  isOwnProcess = true;
}

type Work = readonly Pick<Job, "language" | "content">[];

export const bytesIn = (jobs: Work): number => jobs.reduce((sum, { content }) => sum + content.length, 0);

const bytesOfPython = (jobs: Work): number => bytesIn(jobs.filter(({ language }) => language === "python"));

/** Only for flags that no code already compiled relies on. */
function setFlags(flags: string): void {
  for (const flag of flags.split(" ")) v8.setFlagsFromString(`--${flag}`);
}

/** To optimise all the detector's small functions costs more than it saves. Flags slow start-up, so they wait. */
export function tuneEngineFor(jobs: Work, threads: number): void {
  const bytes = bytesIn(jobs);
  if (!isOwnProcess || bytes < LONG_RUN_BYTES) return;
  // A syntax tree dies with its file, and should never start in the old generation.
  setFlags("no-turbo-inlining no-allocation-site-pretenuring");
  if (isHugeRun(bytes)) setFlags("heap-growing-percent=60");
  // Later versions may lack these flags, and would say so on standard error.
  if (!process.versions.v8.startsWith("11.")) return;
  setFlags("interrupt-budget=400000 no-regexp-peephole-optimization");
  setFlags(`wasm-tiering-budget=${bytesOfPython(jobs) < LONG_RUN_BYTES ? 2e9 : 5e7}`);
  // A collection would wait for helpers that find no free core.
  if (threads > 1) setFlags("no-parallel-scavenge");
  // In a roomy young generation, fewer trees are copied while in use. The sizes reach only threads yet to start.
  if (!isHugeRun(bytes)) setFlags("semi-space-growth-factor=16 min-semi-space-size=32 max-semi-space-size=32");
}

/** The walk is a few small functions that call each other millions of times. */
export function tuneEngineForRoutes(): void {
  if (isOwnProcess) setFlags("turbo-inlining");
}

/** How many threads, the main one included, should analyse this much source. */
export function threadsFor(jobs: Work): number {
  const bytes = bytesIn(jobs) + bytesOfPython(jobs) * (COST_OF_PYTHON - 1);
  const asked = process.env.CAPLINT_THREADS;
  if (asked && !/^[1-9]\d*$/.test(asked)) throw new UserError("CAPLINT_THREADS must be a whole number, 1 or more.");
  const worthwhile = asked ? Number(asked) : Math.min(Math.floor(bytes / BYTES_PER_THREAD), MAX_THREADS);
  if (worthwhile <= 1 || isAddressSpaceLimited()) return 1;
  return asked ? worthwhile : Math.min(worthwhile, process.getBuiltinModule("node:os").availableParallelism());
}

/** Under `ulimit -v`, a thread that cannot reserve its memory ends the whole process. */
function isAddressSpaceLimited(): boolean {
  try {
    return /^Max address space +\d/m.test(fs.readFileSync("/proc/self/limits", "utf8"));
  } catch {
    return false;
  }
}
