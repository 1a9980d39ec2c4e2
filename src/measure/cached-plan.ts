// A plan hangs on the whole project, and is kept until any file of that changes.
import { createHash } from "node:crypto";
import path from "node:path";
import type { Cap } from "../model/cap.js";
import { quietly } from "../runtime/site.js";
import { NO_CACHE } from "../scan/cache.js";
import type { SurveyOptions } from "../scan/model.js";
import { isWithin } from "../scan/paths.js";
import { planSurvey, type Plan as Reading } from "../scan/plan.js";
import { chooseTargets } from "../scan/targets.js";
import { listIfAny } from "../scan/tree.js";
import { openUserCache } from "../scan/user-cache.js";
import type { Plan } from "./plan.js";
import { withWholeProject } from "./whole-survey.js";

/** A file that may say where an import leads, or which version of a library it gets. */
const MANIFEST = /\.(jsonc?|ya?ml|toml|lock|cfg|txt)$/;

/** The sources and registries, and the manifests beside or above them. */
function inputsOf({ sources, registryFiles, root, tree, scope }: Reading): Set<string> {
  const folders = new Set(sources.map((file) => path.dirname(file)));
  for (const folder of folders) if (folder !== root && isWithin(root, folder)) folders.add(path.dirname(folder));
  const manifests = [...folders]
    .flatMap((folder) => [...listIfAny(tree, folder).keys()].map((name) => path.join(folder, name)))
    .filter((file) => MANIFEST.test(file) && scope.skipOfFile(file) !== "ignored");
  return new Set([...sources, ...registryFiles, ...manifests]);
}

/** Only an observed call is filed under an axis, so no other cap's routes are followed. */
const mayBeObserved = ({ source, uses }: Cap): boolean =>
  source !== "default" && uses.some(({ operation, inside }) => inside ?? !/^(schema|option|query)$/.test(operation));

function stateOf({ sources, unreadable, tree }: Reading, inputs: Set<string>): Buffer {
  const hash = createHash("sha256").update(JSON.stringify([sources, unreadable]));
  for (const file of inputs) {
    const content = quietly(() => tree.read(file));
    hash.update(`${file}\0${content?.length ?? "unread"}\0`).update(content ?? "");
  }
  return hash.digest();
}

export async function planFor(options: Pick<SurveyOptions, "cwd" | "onProgress">): Promise<Plan> {
  const scope = withWholeProject(options);
  const cache = openUserCache();
  const reading = planSurvey(chooseTargets(scope), cache ?? NO_CACHE);
  const inputs = inputsOf(reading);
  const state = stateOf(reading, inputs);
  const known = cache?.get(reading.cwd, state) as Plan | undefined;
  if (known) return known;

  const [{ survey }, { planMeasurement }] = await Promise.all([import("../scan/survey.js"), import("./plan.js")]);
  const whole = await survey({ ...scope, routes: mayBeObserved });
  const plan = await planMeasurement(whole);
  // An import may lead out of the project, memory may run out in this run only, and a file may be saved meanwhile.
  const isLasting =
    [...whole.files.keys()].every((file) => inputs.has(file)) &&
    !whole.unscanned.some(({ cause }) => cause.startsWith("caplint failed")) &&
    stateOf(reading, inputs).equals(state);
  // Opened anew, so as to keep what the survey has stored.
  const store = isLasting ? openUserCache() : undefined;
  store?.set(reading.cwd, state, plan);
  store?.save();
  return plan;
}
