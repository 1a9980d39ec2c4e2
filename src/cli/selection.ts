// The caps that a command's IDs, paths and filters choose, in the order of the census.
import path from "node:path";
import type { Cap } from "../model/cap.js";
import { UserError } from "../model/user-error.js";
import { censusWithStandings } from "../census/assemble.js";
import { type CensusFilter, needsRoutes } from "../census/filter.js";
import type { Census } from "../census/model.js";
import type { Listed } from "../census/row.js";
import { isOutsideGate } from "../census/summary.js";
import { driftOf } from "../moves/drift.js";
import { findMoves } from "../moves/find-moves.js";
import { placeOf } from "../registry/keys.js";
import { isCapTarget, resolveCaps } from "../registry/resolve.js";
import { plural } from "../report/terminal-text.js";
import { DISK } from "../scan/disk-tree.js";
import type { Survey } from "../scan/model.js";
import { isWithin } from "../scan/paths.js";
import { isRegistryFile } from "../scan/registries.js";
import { locate } from "../scan/targets.js";
import { filesOfTargets, surveyProject } from "./project.js";

export interface Targets {
  ids: string[];
  paths: string[];
}

export interface Selection {
  /** Both are of the whole project, since a constant can be used anywhere. */
  survey: Survey;
  census: Census;
  chosen: Listed[];
  /** The caps that were given by ID or `file:line`. */
  named: Cap[];
  /** The paths, made absolute. */
  places: string[];
}

/** With neither an ID nor a path, the working directory is meant. */
export function parseTargets(words: readonly string[]): Targets {
  const ids = words.filter((word) => isCapTarget(word) && !DISK.kindOf(word));
  const paths = words.length > 0 ? words.filter((word) => !ids.includes(word)) : ["."];
  const missing = paths.find((written) => !DISK.kindOf(written));
  if (missing !== undefined) throw new UserError(`${missing} does not exist.`);
  return { ids, paths: paths.map((written) => (isRegistryFile(written) ? path.dirname(written) : written)) };
}

/** A path chooses each cap whose number or use is below it. `routes` says whose to follow, whatever the filter needs. */
export async function selectCaps(
  { ids, paths }: Targets,
  filter: CensusFilter,
  routes?: "chosen" | "all",
): Promise<Selection> {
  const absolute = (written: string): string => locate(DISK, path.resolve(written));
  const places = paths.map(absolute);
  const isBelow = (folders: readonly string[], cap: Cap): boolean =>
    [cap, ...cap.uses].some(({ file }) => folders.some((folder) => isWithin(folder, file)));

  const reach = [...places, ...filesOfTargets(ids).map(absolute)];
  const wanted = (routes !== undefined || needsRoutes(filter)) && ((cap: Cap) => isBelow(reach, cap));
  // Given as a position, a path is read even if it lies outside the project.
  const targets = [...ids, ...paths.map((written) => `${written}:1`)];
  const survey = await surveyProject(targets, { routes: routes === "all" || wanted });

  const named = ids.flatMap((id) => resolveCaps(id, survey));
  const { census, listed } = censusWithStandings({ survey, filter, since: null, ledger: null });
  const chosen = listed.filter(({ standing: { cap } }) => named.includes(cap) || isBelow(places, cap));
  return { survey, census, chosen: chosen.sort((a, b) => a.row.rank - b.row.rank), named, places };
}

/** Nobody is asked for the reason of a cap outside the gate, unless the filter names that side. */
export function withinGate(caps: readonly Listed[], { gate }: CensusFilter): { asked: Listed[]; remarks: string[] } {
  const asked = caps.filter(({ row }) => gate !== undefined || !isOutsideGate(row));
  const more = caps.length - asked.length;
  const remark = `${plural(more, "more lies", "more lie")} outside the gate: add --gate outside.`;
  return { asked, remarks: more > 0 ? [remark] : [] };
}

/** Whether `sync` would bring a cap the entry that it had, so that it needs no new one. */
export function hasOnlyMoved(survey: Survey): (listed: Listed) => boolean {
  const moved = new Set(findMoves(driftOf(survey)).certain.map(({ gain }) => placeOf(gain)));
  return ({ standing: { cap, reason } }) => !reason && moved.has(placeOf(cap));
}

/** Caps with one key and one value cannot have an entry each. */
export function twinsOf(cap: Cap): string {
  return `${cap.value} ${placeOf(cap)}`;
}
