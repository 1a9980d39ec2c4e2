import { spawn } from "node:child_process";
import { isatty } from "node:tty";
import { UserError } from "../caps/user-error.js";

export type Ending = { code: number; signal: null } | { code: null; signal: NodeJS.Signals };

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2"];
/** A terminal sends these to the command itself, and a second Ctrl-C often means "do not clean up". */
const KEYBOARD_SIGNALS = new Set(["SIGINT", "SIGQUIT"]);

const CAUSES: Record<string, string> = { ENOENT: "no such command", EACCES: "permission denied" };

/** Runs a command on our own input and output, with no shell, and passes signals on to it. */
export async function launch(command: string, args: string[], env: NodeJS.ProcessEnv): Promise<Ending> {
  const isOnTerminal = [0, 1, 2].some((descriptor) => isatty(descriptor));
  const forward = (signal: NodeJS.Signals): void => {
    if (!(isOnTerminal && KEYBOARD_SIGNALS.has(signal))) child.kill(signal);
  };
  const child = spawn(command, args, { env, stdio: "inherit" });
  for (const signal of SIGNALS) process.on(signal, forward);
  try {
    return await new Promise((resolve, reject) => {
      child.on("exit", (code, signal) => resolve({ code, signal } as Ending));
      child.on("error", ({ code = "", message }: NodeJS.ErrnoException) => {
        reject(new UserError(`Cannot run \`${command}\`: ${CAUSES[code] ?? message}.`));
      });
    });
  } finally {
    for (const signal of SIGNALS) process.off(signal, forward);
  }
}
