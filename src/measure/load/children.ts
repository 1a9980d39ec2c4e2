// A measured process starts others. One that cannot be measured must still run, and leaves a gap.
import childProcess from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { quietly } from "../../runtime/site.js";
import { STARTER, starterOption } from "../environment.js";
import { startsRestrictedNode } from "../restricted.js";
import { type Session, SESSION_VARIABLE } from "./session.js";
import { restoreOffsets } from "./test-coverage.js";

interface SpawnOptions {
  cwd?: string | URL;
  env?: NodeJS.ProcessEnv;
}

/** What every asynchronous way of starting a process ends in. */
interface Spawner extends Pick<childProcess.ChildProcess, "pid" | "prependListener"> {
  spawn: (this: Spawner, options: SpawnOptions & { file: string; args: string[]; envPairs: string[] }) => unknown;
}

/** The start of a command that runs each, and the variable that leads it to the sentinel. */
const RUNTIMES = [
  ["javascript", /^(\S*[/\\])?node(\.exe)?( |$)/, "NODE_OPTIONS"],
  ["javascript", /^(\S*[/\\])?bun(\.exe)?( |$)/, "BUN_OPTIONS"],
  ["python", /^(\S*[/\\])?(python|pytest)[\d.]*(\.exe)?( |$)/, "PYTHONPATH"],
] as const;

const isOptions = (argument: unknown): argument is SpawnOptions =>
  typeof argument === "object" && argument !== null && !Array.isArray(argument);

/** The NODE_OPTIONS to give the child in place of those in `env`, if they have to change. */
function optionsFor(session: Session, command: string[], { cwd, env = process.env }: SpawnOptions): string | undefined {
  const folder = cwd instanceof URL ? fileURLToPath(cwd) : (cwd ?? "");
  const ours = starterOption();
  const hasStarter = env.NODE_OPTIONS?.includes(ours) ?? false;
  const isRestricted = startsRestrictedNode(command, env.NODE_OPTIONS, folder);
  if (isRestricted) session.note("unwatched-javascript");
  for (const [language, program, variable] of RUNTIMES) {
    if (!program.test(command[0] === process.execPath ? path.basename(process.execPath) : (command[0] ?? ""))) continue;
    const wayIn = language === "python" ? path.basename(session.folder) : STARTER;
    const isLedHere = env[SESSION_VARIABLE] === session.folder && env[variable]?.includes(wayIn);
    if (!isLedHere) session.note(`unwatched-${language}`);
  }
  return isRestricted && hasStarter ? env.NODE_OPTIONS?.replace(ours, "").trim() : undefined;
}

export function hookChildren(session: Session): void {
  const spawner = childProcess.ChildProcess.prototype as unknown as Spawner;
  const { spawn } = spawner;
  spawner.spawn = function (options) {
    const changed = quietly(() => {
      const env = Object.fromEntries(options.envPairs.map((pair) => pair.split(/=(.*)/s))) as NodeJS.ProcessEnv;
      const { NODE_V8_COVERAGE: folder } = env;
      if (folder && process.execArgv.includes("--test")) {
        this.prependListener("exit", () => quietly(() => restoreOffsets(session, folder, this.pid ?? 0)));
      }
      return optionsFor(session, [options.file, ...options.args.slice(1)], { ...options, env });
    });
    if (changed === undefined) return spawn.call(this, options);
    const others = options.envPairs.filter((pair) => !pair.startsWith("NODE_OPTIONS="));
    return spawn.call(this, { ...options, envPairs: [...others, `NODE_OPTIONS=${changed}`] });
  };

  for (const name of ["spawnSync", "execSync", "execFileSync"] as const) {
    const original = childProcess[name] as (...args: unknown[]) => unknown;
    const hooked = (...args: unknown[]): unknown => {
      const [file, ...rest] = args;
      const options = rest.find(isOptions) ?? {};
      const list = rest.filter((argument): argument is unknown[] => Array.isArray(argument));
      const changed = quietly(() => optionsFor(session, [file, ...list.flat()].map(String), options));
      if (changed === undefined) return original(...args);
      return original(file, ...list, { ...options, env: { ...(options.env ?? process.env), NODE_OPTIONS: changed } });
    };
    Reflect.set(childProcess, name, hooked);
  }
  syncBuiltinESMExports();
}
