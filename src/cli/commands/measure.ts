import os from "node:os";
import path from "node:path";
import { UserError } from "../../model/user-error.js";
import { planFor } from "../../measure/cached-plan.js";
import { inheritedDescriptors } from "../../measure/descriptors.js";
import { startsRestrictedNode } from "../../measure/restricted.js";
import { runMeasured } from "../../measure/run.js";
import { quoteArgument } from "../../registry/quoting.js";
import { parseArguments } from "../arguments.js";
import { summarize } from "../measure-summary.js";
import { note } from "../output.js";
import { withProgress } from "../progress.js";

const DEFAULT_LEDGER = "caplint-ledger.jsonl";

const RESTRICTED = `The command was not started: it runs Node under the permission model, which shuts measuring out.
Run it without that, or with: --allow-fs-read='*' --allow-fs-write='*' --allow-worker
To keep the limits, use \`caplint fix measure\` and \`recordToLedger\`, and allow the program to write its ledger.`;

export const help = `Usage: caplint measure [--ledger PATH] -- COMMAND…

Runs a command, and records what each cap below this folder really cuts: sizes and counts, never content.
It instruments JavaScript, TypeScript and Python as they load, in child processes too. No source file changes.
That covers Node, tsx, Bun, Vitest, Jest, python, pytest and uv. A bundler needs the plugin \`caplint/unplugin\`.

Flags:
  --ledger PATH  the file to append to (default: ${DEFAULT_LEDGER})

Example:
  caplint measure -- npm test
  caplint census --ledger ${DEFAULT_LEDGER}

It exits as the command did, or with 2 if it could not start it.`;

export async function run(args: string[]): Promise<number> {
  const split = args.includes("--") ? args.indexOf("--") : args.length;
  const [program, ...programArgs] = args.slice(split + 1);
  if (!program) throw new UserError("Give the command after `--`, as in: caplint measure -- node app.js");
  const { values, positionals } = parseArguments("measure", args.slice(0, split), { ledger: { type: "string" } });
  if (positionals.length > 0) throw new UserError(`\`${positionals.join(" ")}\` belongs after \`--\`.`);

  if (startsRestrictedNode([program, ...programArgs], process.env.NODE_OPTIONS, process.cwd()))
    throw new UserError(RESTRICTED);

  const { ledger = DEFAULT_LEDGER } = values;
  const inherited = inheritedDescriptors();
  const plan = await withProgress((onProgress) => planFor({ cwd: process.cwd(), onProgress }));
  const result = await runMeasured(plan, {
    command: [program, ...programArgs],
    ledger: path.resolve(ledger),
    inherited,
  });
  note(summarize(plan, result, `caplint census --ledger ${quoteArgument(ledger)}`));

  const { code, signal } = result.ending;
  if (signal === null) return code;
  // Node ignores SIGPIPE and starts its debugger on SIGUSR1. Those get the code that a shell would report.
  if (signal !== "SIGUSR1") process.kill(process.pid, signal);
  return 128 + os.constants.signals[signal];
}
