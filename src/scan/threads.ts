import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { analyseSoon } from "./analysers.js";
import type { Analysis, Job } from "./analysis.js";
import { bytesIn, isHugeRun } from "./engine.js";

type Settle = (job: Job, analysis: Analysis) => void;

/** Enough that a worker does not run dry while the main thread is busy with a file of its own. */
const JOBS_IN_HAND = 8;

/** Shares the jobs between the main thread and workers. The main thread does whatever a worker fails to do. */
export async function analyseInThreads(jobs: readonly Job[], threads: number, settle: Settle): Promise<void> {
  // Taken from the end: Python, so that few threads load its parser, and then the largest, so that all finish together.
  const isPython = ({ language }: Job): number => Number(language === "python");
  const waiting = jobs.toSorted((a, b) => isPython(a) - isPython(b) || a.content.length - b.content.length);
  const savesMemory = isHugeRun(bytesIn(jobs));
  const workers = Array.from({ length: threads - 1 }, () => employWorker(waiting, settle));
  for (let job = waiting.pop(); job; job = waiting.pop()) {
    const analysis = await analyseSoon(job);
    // Its strings are slices of the whole decoded text, which a copy lets go of.
    settle(job, savesMemory ? structuredClone(analysis) : analysis);
    await setImmediate();
  }
  for (const job of (await Promise.all(workers)).flat()) settle(job, await analyseSoon(job));
}

/** Feeds a worker until nothing is waiting. Gives the jobs that it took and did not finish. */
function employWorker(waiting: Job[], settle: Settle): Promise<Job[]> {
  const inHand = new Map<string, Job>();
  return new Promise((resolve) => {
    let worker: Worker;
    try {
      worker = new Worker(new URL("scan-worker.js", import.meta.url), { execArgv: [] });
    } catch {
      return resolve([]);
    }
    function feed(): void {
      for (let job; inHand.size < JOBS_IN_HAND && (job = waiting.pop());) {
        inHand.set(job.file, job);
        // The content may be a view of a far larger buffer, all of which a message would copy.
        const content = new Uint8Array(job.content);
        worker.postMessage({ ...job, content }, [content.buffer]);
      }
      if (inHand.size > 0) return;
      void worker.terminate();
      resolve([]);
    }
    worker.on("message", ({ file, analysis }: { file: string; analysis: Analysis }) => {
      const job = inHand.get(file);
      inHand.delete(file);
      if (job) settle(job, analysis);
      feed();
    });
    worker.on("error", () => undefined);
    worker.on("exit", () => resolve([...inHand.values()]));
    feed();
  });
}
