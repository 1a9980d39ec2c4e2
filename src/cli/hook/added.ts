// The check's findings after an edit, less those that were there before it.
import { openCaches } from "../../check/caches.js";
import { type Draft, draftChecks } from "../../check/check.js";
import { planAt, surveyEarlier } from "../../check/earlier.js";
import type { Cap } from "../../model/cap.js";
import { capId } from "../../model/id.js";
import { memoize } from "../../model/memoize.js";
import { UserError } from "../../model/user-error.js";
import { lineageOf, pairAlike } from "../../moves/lineage.js";
import type { Registry } from "../../registry/model.js";
import { type Cache, memoryCache } from "../../scan/cache.js";
import { DISK } from "../../scan/disk-tree.js";
import {
  type Caches,
  changedNumbers,
  errandsFor,
  type GatedSurvey,
  settleGate,
  surveyGated,
  waitingCaps,
  withSettled,
} from "../../scan/gated-survey.js";
import type { Survey } from "../../scan/model.js";
import { committedText, targetsWith } from "../../scan/other-texts.js";
import { isWithin } from "../../scan/paths.js";
import { planSurvey } from "../../scan/plan.js";
import { isRegistryFile } from "../../scan/registries.js";
import { surveyTargets } from "../../scan/survey.js";
import type { Targets } from "../../scan/targets.js";
import { capOf } from "../cap-at.js";
import type { HookEvent } from "./event.js";

// @kept door: Gemini CLI ends a hook after 60 s, and a first run with routes takes some 5 s for 1,000 files on a free core
// @kept silent: No finding is lost, and the briefing says of each that its receiver was not looked for
const MAX_FILES_FOLLOWED = 4000;

export interface Added {
  /** `settled` holds the caps that `drafts` are about, with their receivers. */
  survey: GatedSurvey;
  drafts: Draft[];
}

/** Undefined for a clean edit, which follows no route. */
export async function addedBy(event: HookEvent): Promise<Added | undefined> {
  const { caches, save } = openCaches();
  const files = filesInProject(event, caches(false));
  if (files.length === 0) return undefined;
  const targets = targetsWith(event.cwd, files);
  const earlierCaches = memoize((withGraphs: boolean) => memoryCache(caches(withGraphs)));
  // The stored analysis is most often that of the earlier text, and this run is about to replace it.
  for (const [file, text] of event.earlier) if (text) earlierCaches(false).get(file, Buffer.from(text));

  // Whether a finding in source is new does not hang on the gate, which may take routes to apply.
  const registry = files.find(isRegistryFile);
  async function take(seen: Targets, from: Caches): Promise<GatedSurvey> {
    if (registry) return surveyGated(seen, from);
    const partial = await surveyTargets(seen, from(false));
    return settleGate(partial, changedNumbers(partial), seen, from);
  }
  const view = registry ? (survey: GatedSurvey) => survey : withoutGate;

  let survey = await take(targets, caches);
  save();
  if (!registry && survey.caps.length === 0 && draftChecks(survey).length === 0) return undefined;
  const before = await surveyBefore(event, files, survey, (seen) => take(seen, earlierCaches));
  // A cap that an earlier edit added is no old debt, and what was tightened since the last commit may be undone.
  const head = registry && committedText(registry) !== undefined ? planAt("HEAD", event.cwd) : undefined;
  const base = head && (await surveyEarlier(head, survey, earlierCaches(false)));
  const fresh = freshDrafts(view(survey), view(before), base);

  const ids = new Set(fresh.map(({ id }) => id));
  const waiting = waitingCaps(survey, true);
  // A new cap may be old debt that has moved, from any row.
  if (waiting.some((cap) => ids.has(capId(survey.root, cap))))
    for (const cap of waiting) ids.add(capId(survey.root, cap));
  const routes = (cap: Cap): boolean => ids.has(capId(survey.root, cap));
  for (const errand of errandsFor(survey, survey.caps.filter(routes), targets, caches(false))) {
    const isNeeded = errand.caps.some((cap) => waiting.includes(cap));
    if (!isNeeded && planSurvey(errand.targets, caches(false)).sources.length > MAX_FILES_FOLLOWED) continue;
    survey = withSettled(survey, errand.caps, (await surveyTargets(errand.targets, caches(true), { routes })).caps);
  }
  save();
  const places = new Set(fresh.map(placeOf));
  const drafts = fresh.length > 0 ? draftChecks(survey, base ?? before).filter((one) => places.has(placeOf(one))) : [];
  return drafts.length > 0 ? { survey, drafts } : undefined;
}

const placeOf = ({ rule, file, line, column }: Draft): string => `${rule} ${line}:${column} ${file}`;

/** A scratch file elsewhere on the disk is nobody's concern. */
function filesInProject({ cwd, earlier }: HookEvent, cache: Cache): string[] {
  return [...earlier.keys()].filter((file) => {
    if (DISK.kindOf(file) === "folder") return false;
    const targets = targetsWith(cwd, [file]);
    return isWithin(targets.root, file) || planSurvey(targets, cache).registries.some(({ exists }) => exists);
  });
}

/** HEAD stands in for an earlier text that is unknown or did not parse. */
async function surveyBefore(
  { cwd, earlier }: HookEvent,
  files: readonly string[],
  now: Survey,
  take: (targets: Targets) => Promise<GatedSurvey>,
): Promise<GatedSurvey> {
  // An old cap in another file is not new because this edit has made a use of it.
  const judged = [...new Set([...files, ...now.caps.map(({ file }) => file)])];
  function surveyWith(wasBroken: (file: string) => boolean): Promise<GatedSurvey> {
    const texts = [...earlier].map(([file, text]) => {
      return [file, text === undefined || wasBroken(file) ? (committedText(file) ?? null) : text] as const;
    });
    return take(targetsWith(cwd, judged, new Map(texts)));
  }
  try {
    const before = await surveyWith(() => false);
    const broken = new Set([...before.unscanned, ...before.unparsedPages].map(({ file }) => file));
    const isMended = (file: string): boolean => broken.has(file) && now.stateOf(file) === "judged";
    return files.some(isMended) ? await surveyWith(isMended) : before;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return surveyWith(isRegistryFile).catch(() => now);
  }
}

function withoutGate(survey: Survey): Survey {
  const open = memoize((registry: Registry): Registry => ({ ...registry, gate: null }));
  return { ...survey, registries: survey.registries.map(open), registryOf: (file) => open(survey.registryOf(file)) };
}

/** A finding is old if its cap had it before, wherever that stood, with the same number and no fewer silent cuts. */
function freshDrafts(now: Survey, before: Survey, base: Survey | undefined): Draft[] {
  const formerOf = lineageOf(before, now);
  const describe = (survey: Survey) => (draft: Draft) => {
    const cap = capOf(survey, draft);
    const former = cap && (formerOf.get(cap) ?? cap);
    const isWorse = former && draft.rule === "unnamed-cap" && silentCuts(cap) > silentCuts(former);
    const [headline] = draft.lines;
    // A headline may name a line, which an edit above it moves.
    const unplaced = draft.id ?? `${draft.file} ${typeof headline === "string" ? headline.replace(/\d+/g, "") : ""}`;
    const about = former ? `${capId(survey.root, former)} ${cap.value} ${String(isWorse)}` : unplaced;
    return { draft, kind: `${draft.rule} ${about}`, line: survey.textOf(draft.file)?.split("\n")[draft.line - 1] };
  };
  // The check itself knows whether a change touched a guess that has expired, and fails only then.
  const olds = draftChecks(before, base).filter(({ rule }) => rule !== "expired-guess");
  const drafts = draftChecks(now, base ?? before).filter(
    (one) => one.rule !== "expired-guess" || one.severity === "error",
  );
  const news = new Set(drafts.map(describe(now)));
  pairAlike(new Set(olds.map(describe(before))), news, [
    ({ kind, line }) => `${kind} ${line?.trim() ?? ""}`,
    ({ kind }) => kind,
  ]);
  return [...news].map(({ draft }) => draft);
}

function silentCuts({ uses }: Cap): number {
  return uses.filter(({ overflow }) => overflow === "silent").length;
}
