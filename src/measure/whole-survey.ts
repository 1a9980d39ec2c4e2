import type { Survey, SurveyOptions } from "../scan/model.js";
import { survey } from "../scan/survey.js";
import { chooseTargets } from "../scan/targets.js";

/** A cap may be used outside the paths that `found` looked at, so this looks from the root. */
export async function wholeSurvey(found: Survey, { paths, ...options }: SurveyOptions): Promise<Survey> {
  return found.cwd === found.root && !paths?.length ? found : survey({ ...options, cwd: found.root });
}

/** A cap may be used outside the paths asked about. They stay among the paths, since a walk from the root may skip them. */
export function withWholeProject({ paths = [], ...options }: SurveyOptions): SurveyOptions {
  const { root, cwd } = chooseTargets({ cwd: options.cwd });
  return { ...options, paths: [...new Set([root, cwd, ...paths])] };
}
