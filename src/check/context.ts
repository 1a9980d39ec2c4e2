import { capId, relativePath } from "../model/id.js";
import type { Cap, Span } from "../model/cap.js";
import { type Gain, type Loss, registriesIn } from "../moves/drift.js";
import { findMoves, type Move, type Moves } from "../moves/find-moves.js";
import { groupBy } from "../model/group-by.js";
import { type Keyed, placeOf } from "../registry/keys.js";
import { type KeptNote, notesByLine } from "../registry/kept-comment.js";
import { doorsOf } from "../registry/lookup.js";
import type { Entry, Registry } from "../registry/model.js";
import { quoteArgument } from "../registry/quoting.js";
import { capTargets, entryTarget } from "../registry/resolve.js";
import type { Standing } from "../registry/standing.js";
import type { GatedSurvey } from "../scan/gated-survey.js";
import type { Survey } from "../scan/model.js";
import type { Offer } from "./finding.js";
import { type GatedDrift, gatedDrift } from "./gated-drift.js";
import { Since } from "./since.js";

/** A finding, before it has a rule and a severity. */
export interface Fault {
  /** Whose `rules` decide the severity. */
  registry: Registry;
  about: Keyed | null;
  file: string;
  span: Omit<Span, "range">;
  /** What is wrong, and then what to do next. */
  lines: (string | Offer)[];
  /** See `Finding`. */
  detail?: string | undefined;
  /** A reason is on record, or the change is not to blame, so it is a warning at most. */
  isAccepted?: boolean;
}

export type Rule = (context: CheckContext) => Fault[];

/** What the rules share: the survey, matched against its registries once. */
export class CheckContext {
  readonly survey: GatedSurvey;
  readonly since: Since | undefined;
  /** The change that is judged: since a ref, or since HEAD. */
  readonly change: Since | undefined;
  readonly drift: GatedDrift;
  readonly registries: Registry[];
  readonly unsure: Moves["unsure"];
  readonly #movesFrom: Map<Loss, Move[]>;
  readonly #movesTo: Map<Gain, Move[]>;
  readonly #capsByKey: Map<string, Cap[]>;
  #byEntry: Map<Entry | null, Standing[]> | undefined;
  readonly #notes = new Map<string, Map<number, KeptNote[]>>();

  constructor(survey: GatedSurvey, base?: Survey, head?: Survey) {
    this.survey = survey;
    this.since = base && new Since(base, survey);
    this.change = this.since ?? (head && new Since(head, survey));
    this.drift = gatedDrift(survey);
    this.registries = registriesIn(survey, this.drift.standings);
    const { certain, unsure } = findMoves(this.drift);
    this.unsure = unsure;
    this.#movesFrom = groupBy(certain, ({ loss }) => loss);
    this.#movesTo = groupBy(certain, ({ gain }) => gain);
    this.#capsByKey = groupBy(survey.caps, placeOf);
  }

  moveFrom(loss: Loss | undefined): Move | undefined {
    return loss && this.#movesFrom.get(loss)?.[0];
  }

  moveTo(gain: Gain, { value }: Cap): Move | undefined {
    return this.#movesTo.get(gain)?.find(({ values }) => values.length === 0 || values.includes(value));
  }

  /** Under `gate`, debt that is gone, or has moved within its file or out of one that is gone, fails no change. Every run can see that much. */
  isTidying(loss: Loss): boolean {
    const moves = this.#movesFrom.get(loss) ?? [];
    const isInSight = this.survey.stateOf(loss.file) === "gone" || moves.every(({ gain }) => gain.file === loss.file);
    return loss.registry.gate !== null && loss.entry.unreviewed && isInSight && !this.unsure.has(loss);
  }

  /** It is debt of that kind, whose row `sync` has yet to follow. */
  isMovedDebt(cap: Cap): boolean {
    const gain = [...this.#movesTo.keys()].find(({ caps }) => caps.includes(cap));
    const move = gain && this.moveTo(gain, cap);
    return move !== undefined && this.isTidying(move.loss);
  }

  standingsUnder(entry: Entry): Standing[] {
    this.#byEntry ??= groupBy(this.drift.standings, (standing) => standing.entry);
    return this.#byEntry.get(entry) ?? [];
  }

  capsAt(place: Keyed): Cap[] {
    return this.#capsByKey.get(placeOf(place)) ?? [];
  }

  /** Whether the run answers for the entry at this place. */
  judges(registry: Registry, place: Keyed): boolean {
    return (
      this.survey.isWhole(registry) ||
      this.survey.stateOf(place.file) !== "unknown" ||
      this.#capsByKey.has(placeOf(place))
    );
  }

  /** The `@kept` notes of a file, by the line that they cover. */
  notesOf(file: string): Map<number, KeptNote[]> {
    let notes = this.#notes.get(file);
    if (!notes) {
      notes = notesByLine(this.survey.files.get(file)?.comments ?? [], doorsOf(this.survey.registryOf(file)));
      this.#notes.set(file, notes);
    }
    return notes;
  }

  /** The judged files that have `@kept` comments. */
  commentedFiles(): string[] {
    return [...this.survey.files.values()]
      .filter(({ judged, comments }) => judged && comments.length > 0)
      .map(({ file }) => file);
  }

  /** What its entries, but for those that are `gone`, and its files' comments give as their door. */
  doorsNamedIn(registry: Registry, gone?: ReadonlySet<Entry | null>): Set<string> {
    const notes = this.commentedFiles()
      .filter((file) => this.survey.registryOf(file).file === registry.file)
      .flatMap((file) => [...this.notesOf(file).values()].flat());
    const reasons = registry.entries.flatMap((entry) => (gone?.has(entry) ? [] : (entry.reason ?? [])));
    return new Set([
      ...reasons.flatMap(({ status, text }) => (status === "door" ? text : [])),
      ...notes.flatMap(({ field, text }) => (field === "door" ? text : [])),
    ]);
  }

  id(place: Keyed): string {
    return capId(this.survey.root, place);
  }

  path(file: string): string {
    return relativePath(this.survey.root, file);
  }

  /** The arguments that name these caps of one key, and none of its others. */
  targetOf(caps: readonly [Cap, ...Cap[]]): string {
    return capTargets(this.survey.root, caps, this.capsAt(caps[0])).map(quoteArgument).join(" ");
  }

  /** The arguments that name a cap for `keep`, with its equals, from which no entry can tell it. */
  keepTargetOf(cap: Cap): string {
    return this.targetOf([cap, ...this.capsAt(cap).filter((other) => other !== cap && other.value === cap.value)]);
  }

  entryTargetOf({ registry, entry }: Pick<Loss, "registry" | "entry">): string {
    return quoteArgument(entryTarget(this.survey.root, registry, entry));
  }
}
