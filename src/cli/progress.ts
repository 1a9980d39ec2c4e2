import { isTerminal } from "./output.js";

const QUIET_START_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

export type OnProgress = (done: number, total: number) => void;

/** Runs `task`, and shows a count of files on standard error if that is a terminal and the task takes a while. */
export async function withProgress<T>(task: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  if (!isTerminal(process.stderr) || process.env.TERM === "dumb") return task(() => undefined);

  // The scan may never yield to a timer, so each report looks at the clock.
  const firstDraw = performance.now() + QUIET_START_MS;
  let nextDraw = firstDraw;
  try {
    return await task((done, total) => {
      if (performance.now() < nextDraw) return;
      nextDraw = performance.now() + REDRAW_MS;
      process.stderr.write(`${CLEAR_LINE}Scanning ${done} of ${total} files`);
    });
  } finally {
    if (nextDraw !== firstDraw) process.stderr.write(CLEAR_LINE);
  }
}
