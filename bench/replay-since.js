// Replays a repository's history through `caplint check --since`, and prints the errors under each ready-made gate.
// Each change meets the registry that `init --gate` would have written before it, as a pull request would.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { register } from "tsx/esm/api";

// Through the source, one survey of each commit serves every gate, and the next change as its base.
register();
const { runChecks } = await import("../src/check/check.ts");
const { parseRegistry } = await import("../src/registry/parse.ts");
const { READY_GATES } = await import("../src/registry/ready-gates.ts");
const { startingRegistry } = await import("../src/registry/template.ts");
const { memoryCache } = await import("../src/scan/cache.ts");
const { isInsideGate, isOnTheBrink } = await import("../src/scan/gate.ts");
const { withSettled } = await import("../src/scan/gated-survey.ts");
const { surveyTargets } = await import("../src/scan/survey.ts");
const { chooseTargets } = await import("../src/scan/targets.ts");

const { values: flags, positionals } = parseArgs({
  options: {
    changes: { type: "string", default: "100" },
    gate: { type: "string", multiple: true, default: Object.keys(READY_GATES) },
    until: { type: "string", default: "HEAD" },
  },
  allowPositionals: true,
});
if (positionals.length !== 1 || !(Number(flags.changes) >= 1) || !flags.gate.every((name) => name in READY_GATES)) {
  console.error("Usage: node bench/replay-since.js GIT_DIRECTORY [--changes 100] [--until REF] [--gate NAME]…");
  process.exit(2);
}

const clone = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "caplint-replay-")));
const file = path.join(clone, "KEPT.yaml");
const git = (...args) => execFileSync("git", args, { cwd: clone, encoding: "utf8", maxBuffer: Infinity }).trim();
const cache = memoryCache();

async function surveyAt(ref) {
  const survey = await surveyTargets(chooseTargets({ cwd: clone, ref }), cache, { routes: true });
  return withSettled(survey, survey.caps, survey.caps);
}

function errorsOf(base, survey, gate) {
  const debt = base.caps.filter((cap) =>
    [isInsideGate, isOnTheBrink].some((holds) => holds({ cap, registry: { gate } })),
  );
  const registry = parseRegistry(`${startingRegistry(file, debt, gate)}rules: { unscanned-file: off }\n`, file);
  const under = (side) => ({ ...side, registries: [registry], registryOf: () => registry });
  return runChecks(under(survey), under(base)).filter(({ severity }) => severity === "error");
}

try {
  git("clone", "--quiet", "--shared", "--no-checkout", path.resolve(positionals[0]), ".");
  const range = [`--max-count=${Number(flags.changes) + 1}`, "--end-of-options", flags.until, "--"];
  const [first, ...commits] = git("rev-list", "--first-parent", "--reverse", ...range).split("\n");
  const counts = Object.fromEntries(flags.gate.map((name) => [name, { "failed changes": 0, errors: 0 }]));
  let base = await surveyAt(first);
  for (const commit of commits) {
    const survey = await surveyAt(commit);
    for (const name of flags.gate) {
      const errors = errorsOf(base, survey, READY_GATES[name].rows);
      for (const { file: source, line, rule, message } of errors)
        console.log(`${name} ${commit} ${path.relative(clone, source)}:${line} ${rule} ${message.split("\n")[0]}`);
      counts[name]["failed changes"] += Number(errors.length > 0);
      counts[name].errors += errors.length;
    }
    base = survey;
  }
  console.log(`\n${commits.length} changes after ${first}`);
  console.table(counts);
} finally {
  fs.rmSync(clone, { recursive: true, force: true });
}
