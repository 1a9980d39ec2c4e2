import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { SESSION_VARIABLE } from "./load/session.js";

/** A file of the built package. */
export const shipped = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export const STARTER = "measure-start.cjs";

/** What we add to NODE_OPTIONS. */
export const starterOption = (): string => `--require "${shipped(STARTER).replace(/["\\]/g, "\\$&")}"`;

/** What we add to PYTHONPATH. */
export const pythonFolderIn = (folder: string): string => path.join(folder, "python");

/** The environment of a measured command. What we add comes first, so that we see a file before a compiler does. */
export function environmentFor(folder: string): NodeJS.ProcessEnv {
  const before = (name: string, ours: string, separator = " "): NodeJS.ProcessEnv => ({
    [name]: [ours, process.env[name]].filter(Boolean).join(separator),
  });
  const python = pythonFolderIn(folder);
  return {
    ...process.env,
    [SESSION_VARIABLE]: folder,
    ...before("NODE_OPTIONS", starterOption()),
    ...before("BUN_OPTIONS", `"--preload=${shipped(STARTER)}"`),
    ...(fs.existsSync(python) && before("PYTHONPATH", python, path.delimiter)),
  };
}
