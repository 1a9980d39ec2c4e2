import fs from "node:fs";
import { groupBy } from "../../model/group-by.js";
import { relativePath } from "../../model/id.js";
import { UserError } from "../../model/user-error.js";
import { amendReasons } from "../../check/amended-reasons.js";
import { openCaches } from "../../check/caches.js";
import { planAt, surveyEarlier } from "../../check/earlier.js";
import { gatedDrift } from "../../check/gated-drift.js";
import { matchesSomething } from "../../check/globs.js";
import { releasedIn, releaseEdits } from "../../check/released-debt.js";
import { findGitTop } from "../../git/git.js";
import { type Adoption, adoptionEdits, adoptionOf } from "../../moves/adoption.js";
import { resolveDrop } from "../../moves/drops.js";
import { planSync } from "../../moves/sync-plan.js";
import { editComments } from "../../registry/edit/comments.js";
import { decodeRegistry, encodeLike } from "../../registry/encoding.js";
import { isReadyMade } from "../../registry/ready-gates.js";
import type { Standing } from "../../registry/standing.js";
import { previewEdits, updateRegistries } from "../../registry/update.js";
import { formatSync } from "../../report/sync.js";
import { memoryCache } from "../../scan/cache.js";
import { type GatedSurvey, placeInGate, settleGate, waitingCaps } from "../../scan/gated-survey.js";
import type { Survey } from "../../scan/model.js";
import { chooseTargets } from "../../scan/targets.js";
import { openUserCache } from "../../scan/user-cache.js";
import { parseArguments } from "../arguments.js";
import { formatPatch, printDiff } from "../fix/report.js";
import { print } from "../output.js";
import { surveyProject } from "../project.js";

export const help = `Usage: caplint sync [--dry-run] [--adopt] [--drop ID]…

Carries entries across moved files, renamed functions and variables, and literals that became constants, where
the match is certain, and suggests the rest. Removes \`unreviewed\` rows whose cap is gone, or lies outside \`gate\`.
It works on the whole project, wherever in it you run it.

Flags:
  --dry-run  show the diff, and write nothing
  --adopt    accept what is only now found in the code of HEAD, as after an upgrade: list its caps under \`unreviewed\`,
             note its silent cuts, and retire the reasons of numbers that are no longer caps. It may edit @kept comments
  --drop ID  remove a stale entry and print its reason; for a door, the ID is KEPT.yaml#name`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments("sync", args, {
    "dry-run": { type: "boolean", default: false },
    adopt: { type: "boolean", default: false },
    drop: { type: "string", multiple: true, default: [] },
  });
  if (positionals.length > 0) throw new UserError("`caplint sync` takes no paths, and --drop goes before each ID.");

  const survey = await surveyWithGate();
  if (!survey.registries.some(({ exists }) => exists))
    throw new UserError("There is no KEPT.yaml to sync. Run `caplint init`.");
  const drift = gatedDrift(survey);
  const released = releasedIn(drift, survey);
  refuseIdleGates(survey, released, drift.standings);
  const drops = values.drop.flatMap((target) => resolveDrop(target, drift, survey));
  const dropped = new Set(drops.map(({ entry }) => entry));
  const plan = planSync({ ...drift, losses: drift.losses.filter(({ entry }) => !dropped.has(entry)) }, survey);
  for (const [loss, fits] of plan.open) if (fits.length === 0) plan.open.set(loss, drift.hints.get(loss.entry) ?? []);
  const then = values.adopt ? await surveyHead(survey) : undefined;
  const adoption = then && without(adoptionOf(survey, then), drift.spared);
  const amended = then && amendReasons(survey, then, dropped);
  if (amended) drops.push(...amended.drops);
  for (const loss of plan.open.keys()) if (amended?.settled.has(loss.entry)) plan.open.delete(loss);
  const edits = [
    ...plan.edits,
    ...(amended?.edits ?? []),
    ...drops.map(({ edit }) => edit),
    ...(adoption ? adoptionEdits(adoption, plan.moves) : []),
  ];
  edits.push(...releaseEdits(released, edits));
  const sources = [...groupBy(amended?.comments ?? [], ({ file }) => file)].map(([file, comments]) => {
    const before = fs.readFileSync(file);
    const text = editComments(decodeRegistry(before), survey.textOf(file) ?? "", comments);
    return { file, before, after: encodeLike(before, text, file) };
  });

  if (values["dry-run"]) printDiff(formatPatch([...previewEdits(edits), ...sources], survey.root));
  else await updateRegistries(survey.root, edits, sources);
  print(formatSync({ plan, drops, adoption, amended, released }, survey, values["dry-run"]));
  return 0;
}

async function surveyWithGate(): Promise<GatedSurvey> {
  const survey = await surveyProject();
  const { caches, save } = openCaches();
  const settled = await settleGate(survey, waitingCaps(survey, true), chooseTargets({ cwd: survey.cwd }), caches);
  save();
  return settled;
}

/** A slip in `gate` must not cost the list of debt. */
function refuseIdleGates(survey: GatedSurvey, released: readonly Standing[], others: readonly Standing[]): void {
  for (const registry of survey.registries) {
    const { file, folder, gate, spans } = registry;
    const refusal = (setting: string, cause: string): UserError =>
      new UserError(`${relativePath(survey.cwd, file)}:${spans[setting]?.line ?? 1}: ${cause} Nothing was written.`);
    const idle = gate?.flatMap((row) => row.in ?? []).find((glob) => !matchesSomething(survey, folder, glob));
    const isOwn = (standing: Standing): boolean => standing.registry.file === file;
    if (!gate || isReadyMade(gate) || !released.some(isOwn)) continue;
    if (idle !== undefined) throw refusal(`gate ${idle}`, `\`${idle}\` under \`gate\` matches no file. Mend it.`);
    if (!others.some((standing) => isOwn(standing) && placeInGate(standing, survey) !== "outside")) {
      throw refusal(
        "gate",
        "`gate` selects none of the caps. Mend it, or if that is meant, empty `unreviewed` by hand.",
      );
    }
  }
}

function without({ old, left }: Adoption, spared: readonly Standing[]): Adoption {
  const caps = new Set(spared.map(({ cap }) => cap));
  return {
    old: old.filter(({ standing }) => !caps.has(standing.cap)),
    left: left.filter(({ cap }) => !caps.has(cap)),
  };
}

function surveyHead(survey: Survey): Promise<Survey> {
  if (findGitTop(survey.cwd) === undefined) {
    throw new UserError(`--adopt takes only code that is committed, and ${survey.cwd} is in no git repository.`);
  }
  return surveyEarlier(planAt("HEAD", survey.cwd), survey, memoryCache(openUserCache()));
}
