import picocolors from "picocolors";
import { type Colors, harmlessLines } from "../report/terminal-text.js";

/** Writes a result to standard output, ending it with a line break. The report has made users' text harmless. */
export function print(text: string): void {
  if (text !== "") process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

/** Writes plain text to standard error: an error, a warning, or a remark that is no part of the result. */
export function note(text: string): void {
  process.stderr.write(`${harmlessLines(text)}\n`);
}

/** Colours for standard output. They do nothing under NO_COLOR, or off a terminal without FORCE_COLOR. */
export function outputColors(): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return picocolors.createColors(false);
  if (FORCE_COLOR !== undefined) return picocolors.createColors(!["0", "false"].includes(FORCE_COLOR));
  return picocolors.createColors(isTerminal(process.stdout) && TERM !== "dumb");
}

/** The terminal's columns. Infinity for a pipe or a file, where nothing has to fit. */
export function outputWidth(): number {
  return (isTerminal(process.stdout) && process.stdout.columns) || Infinity;
}

/** Node's types say that `isTTY` is always there, but a pipe has none. */
export function isTerminal(stream: { isTTY?: boolean }): boolean {
  return stream.isTTY === true;
}

/** A reader that stops early, such as `head`, is no failure and leaves the exit code alone. */
export function handleOutputErrors(): void {
  process.stderr.on("error", () => undefined);
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    note(`caplint: cannot write to standard output: ${error.message}`);
    process.exit(2);
  });
}
