// `settleGate` for ESLint, which cannot wait, and asks once for each file.
import fs from "node:fs";
import path from "node:path";
import type { Cap } from "../model/cap.js";
import { analyse } from "./analysis.js";
import { carryOut } from "./carry-out.js";
import { DISK } from "./disk-tree.js";
import { type Caches, type Errand, errandsFor, type GatedSurvey, type Waiting, withSettled } from "./gated-survey.js";
import { planSurvey } from "./plan.js";
import { withRoutes } from "./routes.js";
import { createSources } from "./sources.js";
import { parseNow } from "./survey-buffer.js";
import { chooseTargets } from "./targets.js";
import { readTextIfAny, withBuffer } from "./tree.js";

interface Whole {
  caps: Cap[];
  /** The files that it rests on, and their folders. */
  paths: string[];
}

/** By project, as it is on the disk. */
const known = new Map<string, Whole & { stamp: string }>();

function stampOf(paths: readonly string[]): string {
  return paths.map((file) => fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs).join();
}

function surveyNow({ targets, routes }: Errand, caches: Caches): Whole {
  const cache = caches(Boolean(routes));
  const plan = planSurvey(targets, cache);
  const sources = createSources(plan.tree, plan.scope, {
    cache,
    analyse: (job) => analyse(job, parseNow),
    without: "python",
    withGraphs: Boolean(routes),
  });
  const survey = carryOut(plan, sources);
  const files = [...plan.sources, ...plan.registryFiles];
  return {
    caps: (routes ? withRoutes(survey, sources, routes) : survey).caps,
    paths: [...files, ...new Set(files.map((file) => path.dirname(file)))],
  };
}

/** `file` is the buffer of a `surveyBuffer`, and `caps` are from `openCaps`. */
export function settleGateNow(
  survey: GatedSurvey,
  caps: readonly Waiting[],
  file: string,
  caches: Caches,
): GatedSurvey {
  if (caps.length === 0) return survey;
  const text = survey.textOf(file);
  const isSaved = text === undefined || text === readTextIfAny(DISK, file);
  const targets = chooseTargets({ cwd: survey.cwd, paths: [file] }, isSaved ? DISK : withBuffer(DISK, file, text));
  return errandsFor(survey, caps, targets, caches(false)).reduce((settled, errand) => {
    if (!isSaved) return withSettled(settled, errand.caps, surveyNow(errand, caches).caps);
    const project = `${String(Boolean(errand.routes))} ${errand.targets.judged.join()}`;
    let whole = known.get(project);
    if (whole?.stamp !== stampOf(whole?.paths ?? [])) {
      const fresh = surveyNow({ ...errand, routes: errand.routes && (() => true) }, caches);
      whole = { ...fresh, stamp: stampOf(fresh.paths) };
      known.set(project, whole);
    }
    return withSettled(settled, errand.caps, whole.caps);
  }, survey);
}
