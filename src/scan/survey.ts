import { NO_CACHE } from "./cache.js";
import { carryOut } from "./carry-out.js";
import { loadFrontEnds } from "./languages.js";
import type { Survey, SurveyOptions } from "./model.js";
import { planSurvey } from "./plan.js";
import { chooseTargets } from "./targets.js";

/** Finds the files, reads their facts and links their caps. Throws a `UserError` for a bad path, ref or registry. */
export async function survey(options: SurveyOptions): Promise<Survey> {
  // Nothing is kept between runs. A cache on the disk belongs here, unless `options.cache` is false.
  const cache = NO_CACHE;
  const plan = planSurvey(chooseTargets(options), cache);
  return carryOut(plan, { frontEnds: await loadFrontEnds(plan.sources), cache }, options.onProgress);
}
