import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { CLI, createProject, ENVIRONMENT } from "../project.js";

const BOUNDS = { timeout: 120_000, killSignal: "SIGKILL", maxBuffer: Infinity, encoding: "utf8" };
const NODE = [process.execPath, "--max-old-space-size=512", CLI];

/** A scratch project whose commands run under a cap on memory and time, and may neither crash nor hang. */
export function boundedProject(contents) {
  const project = createProject(contents);
  function run([program, ...args], { cwd = "." } = {}) {
    const result = spawnSync(program, args, { ...BOUNDS, cwd: project.path(cwd), env: ENVIRONMENT });
    expect(result.signal).toBeNull();
    expect(result.stderr).not.toMatch(/this is a bug|^\s+at /m);
    return result;
  }
  return {
    ...project,
    caplint: (args, options) => run([...NODE, ...args], options),
    /** Runs lines such as `caplint keep 'a b.ts#MAX'` in a shell, as a user would paste them. */
    paste(lines, options) {
      const script = ['node=("$@")', 'caplint() { "${node[@]}" "$@"; }', ...lines].join("\n");
      return run(["bash", "-ec", script, "bash", ...NODE], options);
    },
  };
}
