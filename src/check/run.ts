import path from "node:path";
import { NO_CACHE } from "../scan/cache.js";
import { DISK } from "../scan/disk-tree.js";
import type { Survey, SurveyOptions } from "../scan/model.js";
import { planSurvey } from "../scan/plan.js";
import { survey } from "../scan/survey.js";
import { chooseTargets } from "../scan/targets.js";
import { readTextIfAny } from "../scan/tree.js";
import { runChecks } from "./check.js";
import type { Base } from "./context.js";
import type { Finding } from "./finding.js";

export interface CheckRunOptions extends Omit<SurveyOptions, "ref"> {
  /** A git ref, since which `unreviewed` may not have grown. */
  since?: string;
}

export interface CheckRun {
  survey: Survey;
  findings: Finding[];
  /** With `staged`, the registries that the disk holds otherwise than the index. */
  unstaged: string[];
}

/** The whole gate, less the printing. Throws a `UserError` for a bad path, ref or registry. */
export async function runGate({ since, ...options }: CheckRunOptions): Promise<CheckRun> {
  // A bad ref should fail before the scan, not after it.
  const base = since === undefined ? undefined : baseAt(options, since);
  const surveyed = await survey(options);
  return {
    survey: surveyed,
    findings: runChecks(surveyed, base),
    unstaged: options.staged ? unstagedIn(surveyed) : [],
  };
}

function unstagedIn(staged: Survey): string[] {
  // Git may convert line ends on their way into the index.
  const plain = (text: string | undefined): string | undefined => text?.replaceAll("\r\n", "\n");
  return staged.registries
    .map(({ file }) => file)
    .filter((file) => plain(readTextIfAny(DISK, file)) !== plain(staged.textOf(file)));
}

/** Debt may have come from anywhere in the repository, so every registry is read, and no source. */
function baseAt({ cwd, paths = [] }: SurveyOptions, ref: string): Base {
  const targets = chooseTargets({ cwd, paths, ref });
  const { registries, scope } = planSurvey({ ...targets, judged: [targets.root, ...targets.judged] }, NO_CACHE);
  return { registries: [...new Set(registries)], registryOf: (file) => scope.registryIn(path.dirname(file)) };
}
