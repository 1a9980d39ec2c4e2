// A gate may ask what only the whole project shows: who receives a cap, or how its worst use ends.
// So may an entry whose number has changed, if only another file makes that number a cap.
// A run that saw less takes the answer from a survey of the whole, so that no two runs disagree.
import path from "node:path";
import { AXES, type Cap, type OpenNumber, OVERFLOWS, UNITS } from "../model/cap.js";
import { placeOrder } from "../model/id.js";
import { memoize } from "../model/memoize.js";
import { groupBy } from "../model/group-by.js";
import { placeOf } from "../registry/keys.js";
import { entriesAt } from "../registry/lookup.js";
import { type Standing, standingsOf } from "../registry/standing.js";
import type { Cache } from "./cache.js";
import { asksForAxis, fitsGate, isInsideGate, mayLieOutside } from "./gate.js";
import type { Survey, SurveyOptions } from "./model.js";
import { createScope } from "./scope.js";
import { surveyTargets } from "./survey.js";
import type { Targets } from "./targets.js";

export interface GatedSurvey extends Survey {
  /** Caps as a survey of their whole project knows them, with routes if the gate asks for an axis. */
  settled?: ReadonlyMap<Cap, Cap>;
}

/** Graphs are stored apart, since most runs need none. */
export type Caches = (withGraphs: boolean) => Cache;

export type Waiting = Cap | OpenNumber;

/** A survey of one whole project that would settle some caps. */
export interface Errand {
  targets: Targets;
  routes: false | ((cap: Cap) => boolean);
  caps: Waiting[];
}

/** `open` where this survey cannot tell. Such a cap is never reported. */
export function placeInGate({ cap, registry }: Standing, survey: GatedSurvey): "inside" | "outside" | "open" {
  if (!mayLieOutside(cap, registry)) return "inside";
  const settled = survey.settled?.get(cap);
  if (settled) return isInsideGate({ cap: settled, registry }) ? "inside" : "outside";

  // A file that was not read can make an overflow worse, and explain one that is unknown.
  const worse = cap.overflow === "unknown" ? OVERFLOWS : OVERFLOWS.slice(0, OVERFLOWS.indexOf(cap.overflow) + 1);
  const units = cap.isUnitSettled ? [cap.unit] : UNITS;
  const fits = (other: Partial<Cap>): boolean => fitsGate(registry, { ...cap, ...other, axes: [] });
  const isSure = (): boolean => worse.every((overflow) => units.every((unit) => fits({ overflow, unit })));
  if (fits({})) return isSure() || survey.sawAllUses(registry) ? "inside" : "open";
  const hasAxes = cap.unit !== "time" && cap.unit !== "attempts";
  return hasAxes && fitsGate(registry, { ...cap, axes: [...AXES, "unknown"] }) ? "open" : "outside";
}

/** The numbers of judged files that differ from their entries, and that only a file which was not read could make caps. */
export function changedNumbers(survey: Survey): OpenNumber[] {
  return survey.openNumbers.filter((number) => {
    if (survey.stateOf(number.file) !== "judged") return false;
    const registry = survey.registryOf(number.file);
    const pinned = entriesAt(registry, number).flatMap(({ values }) => values);
    return pinned.length > 0 && !pinned.includes(number.value) && !survey.sawAllUses(registry);
  });
}

/** The caps whose findings hang on a place in the gate that this survey leaves open. Debt with its old number has none, but for `new-cut`. */
export function openCaps(survey: GatedSurvey, withDebt = false): Cap[] {
  const standings = standingsOf(
    survey.caps.filter(({ file }) => survey.registryOf(file).gate),
    (file) => survey.registryOf(file),
    (file) => survey.files.get(file)?.comments,
  );
  // Caps of one key share out its entries, and a new cap may have come from any row, so all are settled together.
  const unexplained = [...groupBy(standings, ({ cap }) => placeOf(cap)).values()]
    .filter((group) => group.some(({ reason }) => !reason))
    .flat();
  const isAsked =
    withDebt ||
    unexplained.some((one) => !one.reason && one.listed !== one.cap.value && placeInGate(one, survey) !== "outside");
  const open = isAsked ? unexplained.filter((one) => placeInGate(one, survey) === "open") : [];
  return open.map(({ cap }) => cap);
}

/** All that findings hang on, and this survey leaves open. */
export const waitingCaps = (survey: GatedSurvey, withDebt = false): Waiting[] => [
  ...openCaps(survey, withDebt),
  ...changedNumbers(survey),
];

const placeOfNumber = ({ file, key, range }: Cap): string => `${range[0]} ${placeOf({ file, key })}`;

function projectOf({ tree, cwd, named }: Targets, cache: Cache): (folder: string) => string {
  const scope = createScope(tree, cwd, named, cache);
  return memoize((folder: string) => scope.projectFolderOf(scope.registryIn(folder)));
}

export function errandsFor(survey: Survey, caps: readonly Waiting[], targets: Targets, cache: Cache): Errand[] {
  const projectAt = projectOf(targets, cache);
  return [...groupBy(caps, ({ file }) => projectAt(path.dirname(file)))].map(([project, group]) => {
    const wanted = new Set(group.filter(({ file }) => asksForAxis(survey.registryOf(file))).map(placeOf));
    return {
      targets: { ...targets, judged: [project], fullFolders: [project] },
      routes: wanted.size > 0 && ((cap: Cap) => wanted.has(placeOf(cap))),
      caps: group,
    };
  });
}

/** `whole` holds the caps that an errand found. */
export function withSettled(survey: GatedSurvey, waiting: readonly Waiting[], whole: readonly Cap[]): GatedSurvey {
  const known = new Map(survey.caps.map((cap) => [placeOfNumber(cap), cap]));
  const places = new Set(waiting.map(placeOf));
  const settled = new Map(survey.settled);
  const proven: Cap[] = [];
  for (const found of whole.filter((cap) => places.has(placeOf(cap)))) {
    const own = known.get(placeOfNumber(found));
    // An open number joins the caps without its uses, whose files this run does not judge.
    const cap = own ?? { ...found, uses: [] };
    if (!own) proven.push(cap);
    settled.set(cap, found);
  }
  const isOpen = (number: OpenNumber): boolean =>
    !proven.some((cap) => cap.line === number.line && placeOf(cap) === placeOf(number));
  const caps = [...survey.caps, ...proven].sort(placeOrder);
  return { ...survey, caps, openNumbers: survey.openNumbers.filter(isOpen), settled };
}

/** Settles these caps, which `waitingCaps` gave. With none, it reads nothing. */
export async function settleGate(
  survey: GatedSurvey,
  caps: readonly Waiting[],
  targets: Targets,
  caches: Caches,
): Promise<GatedSurvey> {
  let result = survey;
  for (const errand of caps.length > 0 ? errandsFor(survey, caps, targets, caches(false)) : []) {
    const whole = await surveyTargets(errand.targets, caches(Boolean(errand.routes)), errand);
    result = withSettled(result, errand.caps, whole.caps);
  }
  return result;
}

/** The survey that the checks want. It follows routes only where a gate asks for an axis. */
export async function surveyGated(
  targets: Targets,
  caches: Caches,
  { onProgress, withDebt = false }: Pick<SurveyOptions, "onProgress"> & { withDebt?: boolean } = {},
): Promise<GatedSurvey> {
  const [folder, other] = new Set(targets.fullFolders);
  const cache = caches(false);
  if (folder !== undefined && other === undefined) {
    const scope = createScope(targets.tree, targets.cwd, targets.named, cache);
    const registry = scope.registryIn(folder);
    // The usual full run is its own errand, and should not parse each file twice.
    if (asksForAxis(registry) && scope.projectFolderOf(registry) === folder) {
      const whole = await surveyTargets(targets, caches(true), { onProgress, routes: true });
      return withSettled(whole, whole.caps, whole.caps);
    }
  }
  const survey = await surveyTargets(targets, cache, { onProgress });
  return settleGate(survey, waitingCaps(survey, withDebt || folder !== undefined), targets, caches);
}
