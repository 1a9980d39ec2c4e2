import { capId, relativePath } from "../../model/id.js";
import { UserError } from "../../model/user-error.js";
import { parseFilter } from "../../census/filter.js";
import { tabulate } from "../../census/summary.js";
import { runChecks } from "../../check/check.js";
import { findNamed } from "../../moves/keep-target.js";
import { isCapTarget } from "../../registry/resolve.js";
import { describeFailing, describeKept } from "../../report/kept.js";
import { harmless, plural } from "../../report/terminal-text.js";
import { DISK } from "../../scan/disk-tree.js";
import type { Survey } from "../../scan/model.js";
import { parseArguments, type Parsed } from "../arguments.js";
import { FILTER_FLAGS, FILTER_HELP } from "../filter-flags.js";
import { formatPatch, printDiff } from "../fix/report.js";
import { readBatch } from "../keep/batch.js";
import { decideAll } from "../keep/by-filter.js";
import { netChanges, type OnFault, planDecisions, type Round, withChanges, writeRounds } from "../keep/decisions.js";
import { parseRequest, REQUEST_FIELDS } from "../keep/request.js";
import { print } from "../output.js";
import { filesOfTargets, surveyPaths, surveyProject } from "../project.js";
import { parseTargets, selectCaps } from "../selection.js";

export const help = `Usage: caplint keep ID… [reason] [flags]
       caplint keep filters… [paths…] [reason] [flags]
       caplint keep --batch FILE

Records why a cap exists, and takes it out of \`unreviewed\`. With no reason, it accepts a changed value.
An ID is path#key, for all the caps of that key, or file:line, for those of that line.
A key such as LIMITS.* makes one entry for every cap with that prefix.
Filters choose the caps that have no reason yet, unless --status names one. It writes all or nothing.

Reasons, each a sentence:
  --door TEXT       what outside this code sets the limit; or the name of a shared door
  --failure TEXT    what went wrong, on record, without it
  --guess TEXT      that it is a guess, and what was thought; needs --see and --until
  --not-a-cap TEXT  what the number is instead

Fields (an empty value removes one):
  --see URL|PATH    the evidence, or the ticket for a guess
  --until DATE      the last day of a guess, at most a year ahead, as YYYY-MM-DD
  --silent TEXT     why this cut may go unannounced
  --axis AXIS       where the result goes: prompt, store, output or record. Without an ID, it is a filter
  --consumer TEXT   who receives it

Flags:
  --batch FILE      read decisions in YAML, JSON or JSON Lines, each an id with a reason or fields; - is standard input
  --dry-run         show the diff, and write nothing
  --from ID         take over a stale entry, where \`caplint sync\` was not certain

${FILTER_HELP}

Examples:
  caplint keep src/notes.ts:12 --guess "Seemed enough for a note" --see PROJ-412 --until YYYY-MM-DD
  caplint keep --receiver chat.postMessage --unit chars --door "Slack cuts a longer message" --dry-run
  echo '{"id": "src/a.ts#MAX_ROWS", "failure": "The export ran out of memory"}' | caplint keep --batch -`;

const TEXT = { type: "string" } as const;
const FLAGS = {
  ...tabulate(REQUEST_FIELDS, () => TEXT),
  ...FILTER_FLAGS,
  batch: TEXT,
  from: TEXT,
  "dry-run": { type: "boolean" },
} as const;
type Arguments = Parsed<typeof FLAGS>;

interface Planned {
  survey: Survey;
  rounds: Round[];
  /** Where the caps were not named one by one, what to say of those that are left alone. */
  remarks?: string[];
}

const stop: OnFault = (error) => {
  throw error;
};

async function planBatch(file: string, { values, positionals }: Arguments): Promise<Planned> {
  const [extra] = [...positionals, ...Object.keys(values).map((flag) => `--${flag}`)].filter(
    (word) => word !== "--batch" && word !== "--dry-run",
  );
  if (extra !== undefined)
    throw new UserError(`--batch takes all its decisions from the file, so ${extra} has no use.`);
  const { decisions, onFault, refuseFaults } = await readBatch(file);
  const survey = await surveyProject(decisions.map(({ id }) => id));
  const rounds = planDecisions(decisions, survey, onFault);
  refuseFaults();
  return { survey, rounds, remarks: [] };
}

async function planFlags({ values, positionals }: Arguments): Promise<Planned> {
  const ids = positionals.filter(isCapTarget);
  const [axis, ...more] = ids.length > 0 ? (values.axis ?? []) : [];
  if (more.length > 0) throw new UserError("--axis is given twice.");
  const request = parseRequest({ ...values, axis });
  const filter = parseFilter(ids.length > 0 ? { ...values, axis: [] } : values);

  if (Object.keys(filter).length === 0) {
    if (positionals.length === 0) {
      throw new UserError(
        "`caplint keep` needs an ID or file:line, a filter or --batch. `caplint census` lists the IDs.",
      );
    }
    const place = positionals.find((word) => !isCapTarget(word) && DISK.kindOf(word));
    if (place !== undefined) {
      throw new UserError(
        `${place} is a path, which needs a filter. \`--status unnamed,unreviewed\` takes all with no reason.`,
      );
    }
    const survey = await surveyFor(positionals, values.from);
    const decisions = positionals.map((id) => ({ id, request, line: 0 }));
    return { survey, rounds: planDecisions(decisions, survey, stop, values.from) };
  }

  if (ids.length > 0 || values.from !== undefined) {
    throw new UserError(`A filter goes with paths, and not with ${ids[0] ?? "--from"}.`);
  }
  const selection = await selectCaps(parseTargets(positionals), filter, "chosen");
  const { decisions, remarks } = decideAll(selection, filter, request);
  return { survey: selection.survey, rounds: planDecisions(decisions, selection.survey, stop), remarks };
}

export async function run(args: string[]): Promise<number> {
  const parsed = parseArguments("keep", args, FLAGS);
  const { batch, "dry-run": isDry } = parsed.values;
  const { survey, rounds, remarks } = await (batch === undefined ? planFlags(parsed) : planBatch(batch, parsed));
  const plans = rounds.flatMap((round) => round.plans);

  const preview = isDry ? netChanges(rounds) : undefined;
  const written = preview?.map(({ file }) => file) ?? (await writeRounds(rounds, survey.root));
  const nameOf = (file: string): string => relativePath(survey.cwd, file);
  if (preview) printDiff(formatPatch(preview, survey.root));

  for (const { target, request } of plans) {
    const [{ cap, registry }] = target.standings;
    const id = capId(survey.root, { file: cap.file, key: target.key });
    const text = describeKept(id, target, request, written.includes(registry.file) ? nameOf(registry.file) : null);
    print(isDry ? text.replace(/^Recorded/, "Would record") : text);
  }
  if (remarks || isDry) {
    const caps = plural(plans.flatMap(({ target }) => target.standings).length, "cap");
    const done = `${isDry ? "Would record" : "Recorded"} ${caps} in ${harmless(written.map(nameOf).join(", "))}.`;
    print([...(remarks ?? []), written.length > 0 ? done : "Nothing to write."].join("\n"));
  }
  const kept = plans.flatMap(({ target }) => target.standings.map(({ cap }) => capId(survey.root, cap)));
  const ids = new Set<string | null>(kept);
  const findings = runChecks(withChanges(survey, netChanges(rounds)));
  const errors = findings.filter(({ id, severity }) => severity === "error" && ids.has(id));
  if (errors.length > 0) print(describeFailing(errors, survey.cwd, isDry === true));
  return 0;
}

/** The files named are enough, unless one of their numbers may be a cap, or cut, through a file that imports it. */
async function surveyFor(ids: string[], from: string | undefined): Promise<Survey> {
  const files = filesOfTargets(ids);
  if (from !== undefined || files.length === 0) return surveyProject(ids);
  const survey = await surveyPaths(files);
  const isSettled = (id: string): boolean => {
    const target = findNamed(id, survey);
    if (!target || target.caps.some(({ kind }) => kind === "constant")) return false;
    return !survey.openNumbers.some(({ key }) => key.startsWith(target.key.replace(/\*$/, "")));
  };
  return ids.every(isSettled) ? survey : surveyProject(ids);
}
