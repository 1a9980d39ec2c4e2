// Node reads no source map unless it is told to, and shows the frames of our hooks. Both are put right here.
import { pathToFileURL } from "node:url";
import { shipped } from "../environment.js";
import type { Rewritten } from "./source-map.js";

const OUR_FOLDERS = [shipped("."), new URL(".", import.meta.url).href];

/** By path and by URL, the files that this thread's Node runs just as we rewrote them. */
const running = new Map<string, Rewritten["columnOf"]>();

export function noteRunning(file: string, { columnOf }: Rewritten): void {
  running.set(file, columnOf).set(pathToFileURL(file).href, columnOf);
}

export function hookStacks(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- Node's own takes no `this`, and Bun's is not ours to wrap
  const prepare = Error.prepareStackTrace as typeof Error.prepareStackTrace | undefined;
  if (!prepare) return;
  Error.prepareStackTrace = (error, allFrames): unknown => {
    const frames = allFrames.filter((frame) => !OUR_FOLDERS.some((folder) => frame.getFileName()?.startsWith(folder)));
    const stack: unknown = prepare(error, frames);
    if (typeof stack !== "string" || process.sourceMapsEnabled) return stack;
    return stack.replace(
      /(?<=^ +at (?:async )?|\()([^(\n]+):(\d+):(\d+)(?=\)?$)/gm,
      (place, file: string, line, column) => {
        const columnOf = running.get(file);
        return columnOf ? `${file}:${line}:${columnOf(Number(line), Number(column))}` : place;
      },
    );
  };
}
