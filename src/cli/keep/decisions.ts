// Turns decisions into edits whose result is that of one `keep` after another.
import type { Cap } from "../../model/cap.js";
import { UserError } from "../../model/user-error.js";
import { standingsIn } from "../../moves/drift.js";
import { carryTo, findNamed, resolveKeepTargets } from "../../moves/keep-target.js";
import type { RegistryEdit } from "../../registry/edit/edits.js";
import { decodeRegistry } from "../../registry/encoding.js";
import { type KeepRequest, type KeepTarget, planKeep } from "../../registry/keep.js";
import { groupBy } from "../../model/group-by.js";
import { placeOf, wildcardPrefix } from "../../registry/keys.js";
import type { Registry } from "../../registry/model.js";
import { parseRegistry } from "../../registry/parse.js";
import { missingCap, readingsOfId, readingsOfPosition } from "../../registry/resolve.js";
import { previewEdits, updateRegistries } from "../../registry/update.js";
import { formatValues } from "../../registry/values.js";
import { type FileChange, readIfAny } from "../../registry/write-files.js";
import type { Survey } from "../../scan/model.js";
import { withStoredSee } from "./request.js";

export interface Decision {
  /** An ID, a wildcard or `file:line`. */
  id: string;
  /** Only those of its caps that have one of these values. */
  values?: number[] | undefined;
  request: KeepRequest;
  /** Where it stands in its batch, or 0. */
  line: number;
}

/** Throws, or notes the fault so that the other decisions are judged too. */
export type OnFault = (error: unknown, line: number) => void;

interface Plan {
  target: KeepTarget;
  request: KeepRequest;
  edits: RegistryEdit[];
}

/** Caps that share a key share its entries, so each round is planned on what the one before it leaves. */
export interface Round {
  plans: Plan[];
  changes: FileChange[];
}

interface Resolved extends Decision {
  place: string;
  caps: Cap[];
  /** What names these caps and no others. */
  targets: string[];
}

type CapsIn = (files: string[]) => Cap[];

/** The caps that are written or used in some files. To search the project for each of thousands would take minutes. */
function indexByFile({ caps }: Survey): CapsIn {
  const places = caps.flatMap((cap) => [cap, ...cap.uses].map(({ file }) => ({ file, cap })));
  const index = groupBy(places, ({ file }) => file);
  return (files) => [...new Set([...new Set(files)].flatMap((file) => index.get(file) ?? []).map(({ cap }) => cap))];
}

function resolve(decision: Decision, survey: Survey, capsIn: CapsIn): Resolved {
  const { id, values } = decision;
  const files = [...readingsOfId(id, survey), ...readingsOfPosition(id, survey)].map(({ file }) => file);
  const named = findNamed(id, { ...survey, caps: capsIn(files) });
  if (!named) throw missingCap(id, survey);
  const whole = { ...decision, place: placeOf(named), caps: named.caps, targets: [id] };
  if (!values) return whole;

  if (wildcardPrefix(named.key) !== undefined) throw new UserError(`${id} is a wildcard, which takes no value.`);
  const present = named.caps.map(({ value }) => value);
  const absent = values.find((value) => !present.includes(value));
  if (absent !== undefined) throw new UserError(`${id} is ${formatValues(present)}, and not ${absent}.`);
  const caps = named.caps.filter(({ value }) => values.includes(value));
  if (caps.length === named.caps.length) return whole;
  return { ...whole, caps, targets: caps.map(({ file, line, column }) => `${file}:${line}:${column}`) };
}

/** Those that say the same of caps under one entry are one step. No two steps of a round touch the same key. */
function roundsOf(decisions: readonly Resolved[], survey: Survey, onFault: OnFault): [Resolved, ...Resolved[]][][] {
  const entryStarts = new Map(standingsIn(survey).map(({ cap, entry }) => [cap, entry?.span.range[0]]));
  const sayingOf = ({ place, request }: Resolved): string => JSON.stringify([place, request]);
  const steps = groupBy(decisions, (one) => `${one.caps.map((cap) => entryStarts.get(cap))[0] ?? ""}${sayingOf(one)}`);

  const rounds: [Resolved, ...Resolved[]][][] = [];
  const [lastRound, decided] = [new Map<string, number>(), new Map<Cap, Resolved>()];
  for (const step of steps.values()) {
    const [first] = step;
    const caps = step.flatMap((one) => one.caps);
    const rival = caps
      .flatMap((cap) => decided.get(cap) ?? [])
      .find((other) => other.place === first.place && sayingOf(other) !== sayingOf(first));
    if (rival) {
      onFault(
        new UserError(
          `${first.id} already has another decision, on line ${rival.line}. Give each cap one, with all its fields.`,
        ),
        first.line,
      );
      continue;
    }
    for (const one of step) for (const cap of one.caps) decided.set(cap, one);
    const places = [first.place, ...caps.map(placeOf)];
    const round = Math.max(...places.map((place) => lastRound.get(place) ?? -1)) + 1;
    for (const place of places) lastRound.set(place, round);
    (rounds[round] ??= []).push(step);
  }
  return rounds;
}

/** The survey as it will be once these changes are written. */
export function withChanges(survey: Survey, changes: readonly FileChange[]): Survey {
  const edited = new Map(changes.map(({ file, after }) => [file, parseRegistry(decodeRegistry(after), file)]));
  const now = (registry: Registry): Registry => edited.get(registry.file) ?? registry;
  return { ...survey, registries: survey.registries.map(now), registryOf: (file) => now(survey.registryOf(file)) };
}

function planStep(step: [Resolved, ...Resolved[]], survey: Survey, capsIn: CapsIn, from: string | undefined): Plan[] {
  const [{ request, caps }] = step;
  const ids = step.flatMap(({ targets }) => targets);
  const near = { ...survey, caps: capsIn(caps.map(({ file }) => file)) };
  return resolveKeepTargets(ids, near, request.reason !== undefined).map((found) => {
    const { target, edits } = from === undefined ? { target: found, edits: [] } : carryTo(found, from, survey);
    const asked = withStoredSee(request, target.standings[0].registry, survey);
    return { target, request, edits: [...edits, ...planKeep(target, asked, survey.root)] };
  });
}

/** `from` is a stale entry to take over. */
export function planDecisions(
  decisions: readonly Decision[],
  survey: Survey,
  onFault: OnFault,
  from?: string,
): Round[] {
  function attempt<Result>(line: number, work: () => Result[]): Result[] {
    try {
      return work();
    } catch (error) {
      onFault(error, line);
      return [];
    }
  }

  const capsIn = indexByFile(survey);
  const resolved = decisions.flatMap((decision) => attempt(decision.line, () => [resolve(decision, survey, capsIn)]));
  const ids = resolved.map(({ id }) => id);
  if (from !== undefined && resolveKeepTargets(ids, survey, false).length > 1) {
    throw new UserError("--from carries an entry to the caps of one entry.");
  }

  const rounds: Round[] = [];
  for (const steps of roundsOf(resolved, survey, onFault)) {
    const earlier = netChanges(rounds);
    const now = withChanges(survey, earlier);
    const plans = steps.flatMap((step) => attempt(step[0].line, () => planStep(step, now, capsIn, from)));
    const read = (file: string): Buffer | null => {
      const change = earlier.find((one) => one.file === file);
      return change ? Buffer.from(change.after) : readIfAny(file);
    };
    rounds.push({ plans, changes: previewEdits(editsOf(plans), read) });
  }
  return rounds;
}

const editsOf = (plans: readonly Plan[]): RegistryEdit[] => plans.flatMap(({ edits }) => edits);

/** One change for each registry. */
export function netChanges(rounds: readonly Round[]): FileChange[] {
  const all = rounds.flatMap(({ changes }) => changes);
  return [...groupBy(all, ({ file }) => file).values()].map((steps) =>
    steps.reduce((first, { after }) => ({ ...first, after })),
  );
}

/** Writes all or nothing. The first round takes the locks, and has every registry that a later one has. */
export function writeRounds([first, ...later]: readonly Round[], root: string): Promise<string[]> {
  return updateRegistries(root, editsOf(first?.plans ?? []), netChanges(later));
}
