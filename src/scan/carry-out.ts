import path from "node:path";
import { placeOrder } from "../model/id.js";
import { linkCaps } from "../verdict/caps.js";
import { withKnownLimits } from "../verdict/known-limits.js";
import { boundsNoContent } from "../verdict/uses.js";
import type { Cap } from "../model/cap.js";
import { UserError } from "../model/user-error.js";
import { memoize } from "../model/memoize.js";
import { pathsLeftOut } from "../git/sparse.js";
import type { Registry } from "../registry/model.js";
import { declaredVersions } from "./declared-versions.js";
import { decodeSource, frontEndOf, isRewritable, languageOf, mayNotParse } from "./languages.js";
import type { ScannedFile, Survey, UnscannedFile } from "./model.js";
import { byFile, isWithin } from "./paths.js";
import type { Plan } from "./plan.js";
import type { Sources } from "./sources.js";
import { listIfAny, readTextIfAny } from "./tree.js";
import { walk } from "./walk.js";

/** Reads the planned files, and those that their imports lead to, and links their caps. */
export function carryOut(plan: Plan, sources: Sources): Survey {
  const { tree, scope } = plan;
  const skipped = [...plan.skipped];
  const unscanned = [...plan.unreadable];
  const unparsedPages: UnscannedFile[] = [];
  const judged = new Set<string>();
  const foreign: string[] = [];

  sources.learnSettings(plan.sources);
  for (const file of plan.sources) {
    const reading = sources.read(file);
    if (reading.state === "scanned") {
      judged.add(file);
      if (reading.gap) unparsedPages.push({ file, ...reading.gap });
    } else if (reading.state === "skipped") skipped.push({ file, reason: reading.reason });
    else if (reading.state === "unscanned")
      (mayNotParse(file) ? unparsedPages : unscanned).push({ file, ...reading.fault });
    else if (reading.state === "foreign") foreign.push(file);
  }

  let linked: ReturnType<typeof linkCaps>;
  try {
    linked = linkCaps([...judged], sources);
    linked.caps = withKnownLimits(linked.caps, [...judged], sources, declaredVersions(tree, plan.root));
  } finally {
    tree.close();
  }

  // A file can still fail when the rest of its sites are judged.
  if ([...judged].some((file) => sources.read(file).state !== "scanned")) return carryOut(plan, sources);

  const registryOf = (file: string): Registry => scope.registryIn(path.dirname(file));

  const files = scannedFiles(sources, judged);
  const caps = linked.caps.toSorted(placeOrder);
  for (const cap of caps) cap.rewritable &&= [cap, ...cap.uses].every(({ file }) => isRewritable(file));
  const withGaps = new Set([...unscanned.map(({ file }) => file), ...foreign].map(registryOf));
  const unparsed = new Set(unparsedPages.map(({ file }) => file));
  const leftOut = tree.holdsUntracked ? pathsLeftOut(plan.root) : new Set<string>();
  const absentBelow = memoize((folder: string) =>
    [...leftOut].filter((file) => isWithin(folder, file) && languageOf(file) && !scope.skipOfFile(file)),
  );
  const lacksSources = (folder: string): boolean => absentBelow(folder).length > 0;
  const exists = memoize((file: string) => tree.kindOf(file) !== undefined || leftOut.has(file));
  const sawWholeProject = memoize((folder: string) => !lacksSources(folder) && sawEverySource(plan, sources, folder));
  const sawAllUses = memoize((registry: Registry) =>
    unlessUnreadable(() => covers(plan.fullFolders, registry) && sawWholeProject(scope.projectFolderOf(registry))),
  );
  const isIgnored = (cap: Cap): boolean => {
    const registry = registryOf(cap.file);
    const { ignoreUnits } = registry.scan;
    // An importer that was not read may show an ignored unit, though never time or attempts.
    const mayBeIgnored = !cap.isUnitSettled && !ignoreUnits.every(boundsNoContent) && !sawAllUses(registry);
    return mayBeIgnored || ignoreUnits.includes(cap.unit);
  };

  return {
    cwd: plan.cwd,
    root: plan.root,
    caps: caps.filter((cap) => !isIgnored(cap)),
    ignoredCaps: caps.filter(isIgnored),
    openNumbers: linked.openNumbers,
    files,
    skipped: skipped.sort(byFile),
    unscanned: unscanned.sort(byFile),
    unread: plan.unread,
    unparsedPages,
    notCheckedOut: [...new Set(plan.fullFolders.flatMap(absentBelow))].sort(),
    registries: [...new Set([...plan.registries, ...[...files.keys()].map(registryOf), ...withGaps])].sort(byFile),
    registryOf,
    covers: (registry) => covers(plan.judged, registry),
    isWhole: memoize(
      (registry) => covers(plan.judged, registry) && !withGaps.has(registry) && !lacksSources(registry.folder),
    ),
    sawAllUses,
    stateOf: (file) => (judged.has(file) && !unparsed.has(file) ? "judged" : exists(file) ? "unknown" : "gone"),
    exists,
    leftOut,
    list: (folder) => listIfAny(tree, folder),
    skipOf: (file) => scope.skipOfFile(file),
    textOf: memoize((file) => {
      const reading = sources.readings.get(file);
      return reading?.state === "scanned" ? decodeSource(file, reading.job.content) : readTextIfAny(tree, file);
    }),
  };
}

function scannedFiles(sources: Sources, judged: ReadonlySet<string>): Map<string, ScannedFile> {
  const files = [...sources.readings].flatMap(([file, reading]): ScannedFile[] => {
    if (reading.state !== "scanned") return [];
    return [
      { file, judged: judged.has(file), comments: reading.facts.comments, limitSites: reading.facts.limitSites ?? [] },
    ];
  });
  return new Map(files.sort(byFile).map((scanned) => [scanned.file, scanned]));
}

function covers(folders: readonly string[], registry: Registry): boolean {
  return folders.some((folder) => isWithin(folder, registry.folder));
}

/** A package with its own registry can still have its numbers used by its neighbours. */
function sawEverySource(
  { tree, scope, fullFolders, sources: planned, unreadable }: Plan,
  sources: Sources,
  project: string,
): boolean {
  const isUnread = (file: string): boolean =>
    !mayNotParse(file) && ["unscanned", "foreign"].includes(sources.read(file).state);
  if (unreadable.some(({ file }) => isWithin(project, file))) return false;
  if (planned.some((file) => isWithin(project, file) && isUnread(file))) return false;
  const isCovered = (file: string): boolean => fullFolders.some((folder) => isWithin(folder, file));
  if (isCovered(project)) return true;
  for (const sighting of walk(tree, scope, project)) {
    const mayUseNumbers = sighting.type === "source" && frontEndOf(sighting.file) !== "settings";
    if ((mayUseNumbers || sighting.type === "unreadable") && !isCovered(sighting.file)) return false;
  }
  return true;
}

/** A broken registry elsewhere in the project is not this run's concern, but it does leave the answer open. */
function unlessUnreadable(ask: () => boolean): boolean {
  try {
    return ask();
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
