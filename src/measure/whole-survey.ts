import type { SurveyOptions } from "../scan/model.js";
import { chooseTargets } from "../scan/targets.js";

/** A cap may be used outside the paths asked about. They stay among the paths, since a walk from the root may skip them. */
export function withWholeProject({ paths = [], ...options }: SurveyOptions): SurveyOptions {
  const { root, cwd } = chooseTargets({ cwd: options.cwd });
  return { ...options, paths: [...new Set([root, cwd, ...paths])] };
}
