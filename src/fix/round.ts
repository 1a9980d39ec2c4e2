// One pass over the chosen caps: rewrite, parse, survey and type-check the result, and take back what did harm.
import type { Cap } from "../model/cap.js";
import type { Standing } from "../registry/standing.js";
import type { Survey } from "../scan/model.js";
import { Copies } from "./copies.js";
import { Draft, type Rewritten } from "./draft.js";
import { Change } from "./edit/change.js";
import { covers } from "./edit/edits.js";
import { type Heirs, heirsOf } from "./heirs.js";
import { typeFaults } from "./javascript/type-check.js";
import type { Codemod, Context, Job } from "./job.js";
import { Obstacle, type Place, type Reason, REASONS } from "./reasons.js";
import { standingsByCap } from "./standings.js";
import { parse } from "./workspace.js";

export interface Round {
  done: Job[];
  leftAlone: { job: Job; obstacle: Obstacle }[];
  draft: Draft;
  files: ReadonlyMap<string, Rewritten>;
  after: Survey;
  heirs: Heirs;
}

export interface Pass {
  codemod: Codemod;
  /** Whether the caps that it is given are meant to be gone. */
  removes: boolean;
  context: Context;
  /** The copies of the runtime that earlier passes need. */
  copies: Copies;
  resurvey(texts: ReadonlyMap<string, Rewritten>): Promise<Survey>;
}

const keyOf = ({ file, line, column }: Place): string => `${line}:${column}:${file}`;

function attempt({ codemod, context }: Pass, barred: ReadonlyMap<string, Obstacle>): Omit<Round, "after" | "heirs"> {
  const draft = new Draft();
  const done: Job[] = [];
  const leftAlone: Round["leftAlone"] = [];
  for (const job of codemod(context)) {
    try {
      const obstacle = barred.get(keyOf(job.place));
      if (obstacle) throw obstacle;
      const change = new Change();
      job.run(change);
      draft.accept(job, change);
      done.push(job);
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      leftAlone.push({ job, obstacle: error });
    }
  }
  return { done, leftAlone, draft, files: draft.render() };
}

/** For each file that no longer parses, the site nearest to the fault. */
function unparsable(files: Round["files"]): [Job, Reason][] {
  return [...files].flatMap(([file, { text, placed }]): [Job, Reason][] => {
    const fault = parse(file, text);
    if (!("cause" in fault)) return [];
    const offset = text.split("\n", fault.line).join("\n").length;
    const owned = placed.filter(({ job }) => job !== null);
    const job = (owned.findLast(({ at }) => at <= offset) ?? owned[0])?.job;
    return job ? [[job, "unparsable"]] : [];
  });
}

/** The sites that rewrote a cap, one of its uses or, failing that, one of their files. */
function jobsTouching(cap: Cap, { done, files }: Round): Job[] {
  const own = done.filter(({ caps }) => caps.includes(cap));
  const edits = [cap, ...cap.uses].flatMap(({ file, range }) =>
    (files.get(file)?.placed ?? []).map((edit) => ({ job: edit.job, isOver: covers(edit, range) })),
  );
  const over = edits.filter(({ isOver }) => isOver);
  return own.length > 0 ? own : (over.length > 0 ? over : edits).flatMap(({ job }) => job ?? []);
}

const saidOf = (standing: Standing | undefined): string =>
  JSON.stringify([standing?.reason, standing?.entry?.silent ?? null]);

/** What would go wrong with a cap's record, if anything. */
function harmTo(
  cap: Cap,
  { removes, context }: Pass,
  round: Round,
  rivals: ReadonlyMap<string, Standing[]>,
): Reason | undefined {
  const standing = standingsByCap(context.workspace.survey).get(cap);
  const [heir] = round.heirs.get(cap) ?? [];
  if (!heir) {
    const mayGo = removes && (context.named.has(cap) || standing?.status === "guess");
    if (standing?.reason && !mayGo) return "reasonLost";
    return !removes && round.done.some(({ caps }) => caps.includes(cap)) ? "lostSight" : undefined;
  }
  if (removes && round.done.some(({ caps }) => caps.includes(cap))) return "needed";
  const inherited = standingsByCap(round.after).get(heir);
  if (standing?.comment && !inherited?.comment) return "reasonLost";
  if (!standing?.entry || heir.key === cap.key) return undefined;
  const others = [inherited, ...(rivals.get(`${heir.key}#${heir.file}`) ?? [])].filter(
    (other) => other?.entry && !other.entry.wildcard,
  );
  return others.some((other) => saidOf(other) !== saidOf(standing)) ? "reasonClash" : undefined;
}

function harmful(pass: Pass, round: Round): [Job, Reason][] {
  const standings = standingsByCap(pass.context.workspace.survey);
  const rivals = new Map<string, Standing[]>();
  return [...round.heirs].flatMap(([cap, [heir]]) => {
    const reason = harmTo(cap, pass, round, rivals);
    const standing = standings.get(cap);
    if (heir && standing && !reason)
      rivals.set(`${heir.key}#${heir.file}`, [...(rivals.get(`${heir.key}#${heir.file}`) ?? []), standing]);
    return reason ? jobsTouching(cap, round).map((job): [Job, Reason] => [job, reason]) : [];
  });
}

const withObstacles = (faults: [Job, Reason][]): [Job, Obstacle][] =>
  faults.map(([job, reason]) => [job, new Obstacle(REASONS[reason])]);

export async function runRound(pass: Pass): Promise<Round> {
  const { workspace } = pass.context;
  const before = workspace.survey;
  const barred = new Map<string, Obstacle>();
  for (;;) {
    const attempted = attempt(pass, barred);
    const { files, draft } = attempted;
    let faults = withObstacles(unparsable(files));
    if (faults.length === 0) {
      const after = files.size > 0 ? await pass.resurvey(files) : before;
      const round = { ...attempted, after, heirs: heirsOf(before, after, files, draft.names) };
      faults = withObstacles(harmful(pass, round));
      // The slowest check comes last.
      if (faults.length === 0)
        faults = typeFaults(workspace, draft, files, new Copies(pass.copies).addFrom(draft).texts());
      if (faults.length === 0) return round;
    }
    for (const [job, obstacle] of faults) barred.set(keyOf(job.place), obstacle);
  }
}
