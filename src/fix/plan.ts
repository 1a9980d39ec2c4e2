// From chosen caps to the new bytes of every file. Nothing is written here.
import path from "node:path";
import type { Cap, Overflow } from "../model/cap.js";
import { UserError } from "../model/user-error.js";
import type { RegistryEdit } from "../registry/edit/edits.js";
import type { Standing } from "../registry/standing.js";
import { updateRegistries } from "../registry/update.js";
import { type FileChange, readIfAny } from "../registry/write-files.js";
import { decodeSource, encodeSource } from "../scan/languages.js";
import type { Survey } from "../scan/model.js";
import { isWithin } from "../scan/paths.js";
import { count } from "./codemods/count.js";
import { measure } from "./codemods/measure.js";
import { name } from "./codemods/name.js";
import { refuse } from "./codemods/refuse.js";
import { remove } from "./codemods/remove.js";
import { Copies } from "./copies.js";
import { allCapsOf, type Heirs } from "./heirs.js";
import type { Codemod } from "./job.js";
import type { CodemodName, FixOptions } from "./options.js";
import { type Place, REASONS } from "./reasons.js";
import { registryEdits } from "./registry-edits.js";
import { resurveyor } from "./resurvey.js";
import { type Round, runRound } from "./round.js";
import { standingsByCap } from "./standings.js";
import { loadParsers, Workspace } from "./workspace.js";

const CODEMOD_BY_NAME: Record<CodemodName, Codemod> = { name, count, refuse, remove, measure };

/** A helper that calls itself is `unknown` once its own cut is counted. */
const GOALS: Partial<Record<CodemodName, readonly Overflow[]>> = { count: ["counted", "unknown"], refuse: ["refused"] };

/** What is said of a cap that was given by its ID, and has no site for the codemod. */
const NOTHING_TO_DO: Record<CodemodName, string> = {
  name: "it has a name already",
  count: "it is not known to make a silent or marked cut",
  refuse: "it is not known to cut anything",
  remove: REASONS.shape,
  measure: "it is measured already, or has no known use",
};

export interface FixRequest {
  codemod: CodemodName;
  options: FixOptions;
  chosen: readonly Cap[];
  /** Those that were given by their ID or their line. */
  named: readonly Cap[];
  /** An editor's buffers, which the survey saw in place of the disk. Such a plan is the editor's to apply. */
  unsaved?: ReadonlyMap<string, string>;
}

export interface Skip {
  cap: Cap;
  place: Place;
  reason: string;
  /** Where the obstacle is, if that is known. */
  at: Place | undefined;
}

export interface FixPlan {
  /** How many sites were rewritten. */
  rewritten: number;
  skips: Skip[];
  sources: FileChange[];
  copies: FileChange[];
  registryEdits: RegistryEdit[];
  /** The caps that are gone, and had a reason. */
  dropped: Standing[];
}

function changeOf(survey: Survey, file: string, text: string): FileChange {
  const before = readIfAny(file);
  if (before === null || decodeSource(file, before) !== survey.textOf(file)) {
    throw new UserError(`${file} changed while this command ran. Nothing was written: run it again.`);
  }
  if (!encodeSource(file, before, decodeSource(file, before)).equals(before)) {
    throw new UserError(`${file} cannot be written back byte for byte. Save it as UTF-8.`);
  }
  return { file, before, after: encodeSource(file, before, text) };
}

/** `origins` gives, for each cap of the round, the one that was chosen. */
function skipsOf(
  { done, leftAlone }: Round,
  origins: ReadonlyMap<Cap, Cap>,
  named: readonly Cap[],
  nothingToDo: string,
): Skip[] {
  const busy = new Set([...done, ...leftAlone.map(({ job }) => job)].flatMap(({ caps }) => caps));
  return [
    ...leftAlone.map(({ job, obstacle }) => {
      const cap = job.caps.map((one) => origins.get(one)).find(Boolean) ?? job.caps[0];
      return { cap, place: job.place, reason: obstacle.message, at: obstacle.at };
    }),
    ...named.filter((cap) => !busy.has(cap)).map((cap) => ({ cap, place: cap, reason: nothingToDo, at: undefined })),
  ];
}

/** `survey` covers the whole project, since a constant may be used anywhere. */
export async function planFix(survey: Survey, { codemod, options, ...request }: FixRequest): Promise<FixPlan> {
  const texts = new Map(request.unsaved);
  const resurvey = resurveyor(survey, texts);
  const copies = new Copies();
  let heirs: Heirs = new Map(allCapsOf(survey).map((cap) => [cap, [cap]]));
  const now = (caps: readonly Cap[]): Set<Cap> => new Set(caps.flatMap((cap) => heirs.get(cap) ?? []));
  let skips = request.chosen
    .filter(({ rewritable }) => !rewritable)
    .map((cap): Skip => ({ cap, place: cap, reason: cap.default ? REASONS.default : REASONS.language, at: undefined }));
  let rewritten = 0;
  let after = survey;
  await loadParsers(request.chosen.flatMap(({ file, rewritable }) => (rewritable ? file : [])));

  // A site that overlaps another, or whose obstacle another may remove, is tried again on the text that this leaves.
  for (let waiting = request.chosen.filter(({ rewritable }) => rewritable); waiting.length > 0;) {
    const chosen = now(waiting);
    const workspace = Workspace.of(after, new Map([...texts, ...copies.texts()]));
    workspace.types.expect([...chosen].flatMap((cap) => [cap, ...cap.uses].map(({ file }) => file)));
    const context = { workspace, options, chosen, named: now(request.named) };
    const round = await runRound({
      codemod: CODEMOD_BY_NAME[codemod],
      removes: codemod === "remove",
      context,
      resurvey,
      copies,
    });

    const origins = new Map(waiting.flatMap((cap) => [...now([cap])].map((heir) => [heir, cap] as const)));
    const left = skipsOf(
      round,
      origins,
      request.named.filter((cap) => chosen.has(cap)),
      NOTHING_TO_DO[codemod],
    );
    // An earlier report of the same obstacle has the lines of the text as it is on the disk.
    const earliest = (skip: Skip): Skip =>
      skips.find(({ cap, reason }) => cap === skip.cap && reason === skip.reason) ?? skip;
    skips = [
      ...skips.filter(({ cap }) => !waiting.includes(cap)),
      ...(codemod === "remove" ? left.map(earliest) : left),
    ];
    rewritten += round.done.length;
    for (const [file, { text }] of round.files) texts.set(file, text);
    copies.addFrom(round.draft);
    heirs = new Map([...heirs].map(([cap, own]) => [cap, own.flatMap((heir) => round.heirs.get(heir) ?? [])]));
    after = round.after;
    const mayHaveCleared = ({ reason, at }: Skip): boolean =>
      reason === REASONS.overlap || (codemod === "remove" && at !== undefined && round.files.has(at.file));
    waiting = round.done.length === 0 ? [] : left.filter(mayHaveCleared).map(({ cap }) => cap);
  }

  // A cap may be mended by the rewrite of another, as that of a helper's default is.
  const isMended = (cap: Cap): boolean =>
    [...now([cap])].every(({ overflow }) => overflow !== cap.overflow && GOALS[codemod]?.includes(overflow));
  const left = skips.filter(({ cap }) => !isMended(cap));
  return {
    rewritten: rewritten + skips.length - left.length,
    skips: left,
    sources: [...texts].flatMap(([file, text]) => {
      const open = request.unsaved?.get(file);
      if (open === undefined) return changeOf(survey, file, text);
      return text === open ? [] : { file, before: Buffer.from(open), after: Buffer.from(text) };
    }),
    copies: copies.changes(),
    registryEdits: registryEdits(survey, heirs),
    dropped: [...standingsByCap(survey).values()].filter(({ cap, reason }) => reason !== null && now([cap]).size === 0),
  };
}

/** Writes the code and the registries, all or nothing. */
export async function writeFix(survey: Survey, plan: FixPlan): Promise<void> {
  const changes = [...plan.copies, ...plan.sources];
  // Outside git the root is only the working directory, and the project may reach above it.
  let top = survey.root;
  while (!changes.every(({ file }) => isWithin(top, file)) && path.dirname(top) !== top) top = path.dirname(top);
  await updateRegistries(top, plan.registryEdits, changes);
}
