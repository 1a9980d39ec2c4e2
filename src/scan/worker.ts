import { parentPort } from "node:worker_threads";
import { analyseSoon } from "./analysers.js";
import type { Job } from "./analysis.js";

parentPort?.on("message", (job: Job) => {
  void analyseSoon(job).then((analysis) => parentPort?.postMessage({ file: job.file, analysis }));
});
