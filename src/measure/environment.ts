import fs from "node:fs";
import path from "node:path";
import { SESSION_VARIABLE } from "./session.js";

/**
 * The way in is `--require`, since `--import` changes how Node loads a CommonJS entry file. It names a CommonJS
 * file, since neither an older Node nor the loader thread of Node 22 can require a module.
 */
function starterFor(preload: string, folder: string): string {
  return `const { isMainThread, parentPort } = require("worker_threads");
const isLoaderThread = !isMainThread && !parentPort;
const isMeasuring = process.env.${SESSION_VARIABLE} === ${JSON.stringify(folder)};
if (isMeasuring && !isLoaderThread && process.features.require_module) require(${JSON.stringify(preload)});
`;
}

/** The environment of a measured command. Our option comes first, so that our hooks see a file before a compiler's. */
export function prepareEnvironment(folder: string, preload: string): NodeJS.ProcessEnv {
  const starter = path.join(folder, "start.cjs");
  fs.writeFileSync(starter, starterFor(preload, folder));
  const options = [`--require "${starter.replace(/["\\]/g, "\\$&")}"`, process.env.NODE_OPTIONS];
  return { ...process.env, [SESSION_VARIABLE]: folder, NODE_OPTIONS: options.filter(Boolean).join(" ") };
}
