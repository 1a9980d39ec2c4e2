import { formatOf } from "../syntax/settings/formats.js";
import { analyseNow, analyseSoon, loadAnalyser, NotLoaded } from "./analysers.js";
import type { Analysis, Job } from "./analysis.js";
import { NO_CACHE, type Cache } from "./cache.js";
import { carryOut } from "./carry-out.js";
import { threadsFor, tuneEngineFor } from "./engine.js";
import type { Survey, SurveyOptions } from "./model.js";
import { isWithin } from "./paths.js";
import { planSurvey, type Plan } from "./plan.js";
import { createSources, type Sources } from "./sources.js";
import { chooseTargets, type Targets } from "./targets.js";
import { openUserCache } from "./user-cache.js";
import { walk } from "./walk.js";

type OnProgress = SurveyOptions["onProgress"];

/** Finds the files, reads their facts and links their caps. Throws a `UserError` for a bad path, ref or registry. */
export async function survey(options: SurveyOptions): Promise<Survey> {
  const stored = options.cache === false ? undefined : openUserCache(Boolean(options.routes));
  const surveyed = await surveyTargets(chooseTargets(options), stored ?? NO_CACHE, options);
  stored?.save();
  return surveyed;
}

export async function surveyTargets(
  targets: Targets,
  cache: Cache,
  { onProgress, routes = false }: Pick<SurveyOptions, "onProgress" | "routes"> = {},
): Promise<Survey> {
  const plan = planSurvey(targets, cache);
  const sources = createSources(plan.tree, plan.scope, { cache, analyse: analyseNow, withGraphs: Boolean(routes) });
  await readAll(plan, routes ? withWholeProjects(plan) : plan.sources, sources, onProgress);
  const surveyed = await carryOutLoading(plan, sources);
  return routes
    ? (await import("./routes.js")).withRoutes(surveyed, sources, routes === true ? () => true : routes)
    : surveyed;
}

/** The planned sources, and all the others of their projects. */
function withWholeProjects({ tree, scope, registries, sources, fullFolders, root }: Plan): string[] {
  const projects = new Set(registries.map((registry) => (registry.exists ? scope.projectFolderOf(registry) : root)));
  const unread = [...projects].filter((project) => !fullFolders.some((folder) => isWithin(folder, project)));
  const sightings = unread.flatMap((project) => [...walk(tree, scope, project)]);
  return [...new Set([...sources, ...sightings.flatMap(({ type, file }) => (type === "source" ? file : []))])];
}

async function readAll(plan: Plan, files: string[], sources: Sources, onProgress: OnProgress): Promise<void> {
  let done = 0;
  const report = (): void => onProgress?.(++done, files.length);
  const settle = (job: Job, analysis: Analysis): void => {
    sources.settle(job, analysis);
    report();
  };

  plan.tree.prefetch(files);
  for (const opened of files.filter((file) => formatOf(file)).map((file) => sources.open(file)))
    if (!("state" in opened)) sources.settle(opened, await analyseSoon(opened));
  sources.learnSettings(files);
  const jobs: Job[] = [];
  for (const file of files) {
    const opened = sources.open(file);
    if ("state" in opened) report();
    else jobs.push(opened);
  }

  const threads = Math.min(threadsFor(jobs), jobs.length);
  tuneEngineFor(jobs, threads);
  if (threads > 1) await (await import("./threads.js")).analyseInThreads(jobs, threads, settle);
  else for (const job of jobs) settle(job, await analyseSoon(job));
}

/** Linking is synchronous, and an import may lead to a file that needs a parser. It then starts again. */
async function carryOutLoading(plan: Plan, sources: Sources): Promise<Survey> {
  try {
    return carryOut(plan, sources);
  } catch (error) {
    if (!(error instanceof NotLoaded)) throw error;
    await loadAnalyser(error.language);
    return carryOutLoading(plan, sources);
  }
}
