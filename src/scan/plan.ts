import path from "node:path";
import type { Registry } from "../registry/model.js";
import type { Cache } from "./cache.js";
import type { SkippedFile, UnscannedFile } from "./model.js";
import { byFile } from "./paths.js";
import { createScope, type Scope } from "./scope.js";
import type { Targets } from "./targets.js";
import { walk, type Sighting } from "./walk.js";

/** What a run will read, known from paths and registries alone. */
export interface Plan extends Targets {
  scope: Scope;
  sources: string[];
  skipped: SkippedFile[];
  unreadable: UnscannedFile[];
  registries: Registry[];
}

export function planSurvey(targets: Targets, cache: Cache): Plan {
  const { tree, cwd, named, judged } = targets;
  const scope = createScope(tree, cwd, named, cache);
  // Even with no source to judge, these can hold an entry whose file is gone.
  const folders = [
    ...named,
    ...judged.filter((file) => tree.kindOf(file) !== "folder").map((file) => path.dirname(file)),
  ];
  const registries = folders.map((folder) => scope.registryIn(folder));
  const plan: Plan = { ...targets, scope, sources: [], skipped: [], unreadable: [], registries };

  const seen = new Map<string, Exclude<Sighting, { type: "registry" }>>();
  for (const target of judged) {
    for (const sighting of walk(tree, scope, target)) {
      if (sighting.type === "registry") registries.push(sighting.registry);
      else seen.set(sighting.file, sighting);
    }
  }
  for (const sighting of [...seen.values()].sort(byFile)) {
    const { file } = sighting;
    if (sighting.type === "source") plan.sources.push(file);
    else if (sighting.type === "skipped") plan.skipped.push({ file, reason: sighting.reason });
    else plan.unreadable.push({ file, cause: sighting.cause, line: 1, column: 1 });
  }
  return plan;
}
