// Taken once, so that a test which mocks these modules neither meets the ledger's calls nor swallows them.
import fs from "node:fs";
import path from "node:path";
import timers from "node:timers";

export const { closeSync, mkdirSync, openSync, unlinkSync, writeSync } = fs;
export const { clearTimeout, setTimeout } = timers;
export const [dirname, resolve] = [path.dirname.bind(path), path.resolve.bind(path)];

// Every measured process would pay for an import of `node:perf_hooks` or `node:crypto`.
const uptime = process.uptime.bind(process);
export const now = (): number => uptime() * 1000;
export const newBatch = (): string =>
  process.getBuiltinModule("node:crypto").randomFillSync(Buffer.alloc(8)).toString("hex");
