import { capId, relativePath } from "../caps/id.js";
import type { Span } from "../caps/model.js";
import { type Drift, driftOf, type Gain, type Loss, registriesIn } from "../moves/drift.js";
import { findMoves, type Move, type Moves } from "../moves/find-moves.js";
import { groupBy, type Keyed, placeOf } from "../registry/keys.js";
import { type KeptNote, notesByLine } from "../registry/kept-comment.js";
import { doorsOf } from "../registry/lookup.js";
import type { Registry } from "../registry/model.js";
import { quoteArgument } from "../registry/quoting.js";
import type { Survey } from "../scan/model.js";

/** A finding, before it has a rule and a severity. */
export interface Fault {
  /** Whose `rules` decide the severity. */
  registry: Registry;
  about: Keyed | null;
  file: string;
  span: Omit<Span, "range">;
  /** What is wrong, and then what to do next. */
  lines: string[];
}

/** The project's registries at the ref given to `--since`. */
export type Base = Pick<Survey, "registries" | "registryOf">;

export type Rule = (context: CheckContext) => Fault[];

/** What the rules share: the survey, matched against its registries once. */
export class CheckContext {
  readonly survey: Survey;
  readonly base: Base | undefined;
  readonly drift: Drift;
  readonly registries: Registry[];
  readonly unsure: Moves["unsure"];
  readonly #movesFrom: Map<Loss, Move[]>;
  readonly #movesTo: Map<Gain, Move[]>;
  readonly #keysWithCaps: Set<string>;
  readonly #notes = new Map<string, Map<number, KeptNote[]>>();

  constructor(survey: Survey, base?: Base) {
    this.survey = survey;
    this.base = base;
    this.drift = driftOf(survey);
    this.registries = registriesIn(survey, this.drift.standings);
    const { certain, unsure } = findMoves(this.drift, survey);
    this.unsure = unsure;
    this.#movesFrom = groupBy(certain, ({ loss }) => loss);
    this.#movesTo = groupBy(certain, ({ gain }) => gain);
    this.#keysWithCaps = new Set(survey.caps.map(placeOf));
  }

  moveFrom(loss: Loss | undefined): Move | undefined {
    return loss && this.#movesFrom.get(loss)?.[0];
  }

  moveTo(gain: Gain | undefined): Move | undefined {
    return gain && this.#movesTo.get(gain)?.[0];
  }

  /** Whether the run answers for the entry at this place. */
  judges(registry: Registry, place: Keyed): boolean {
    return (
      this.survey.isWhole(registry) ||
      this.survey.stateOf(place.file) !== "unknown" ||
      this.#keysWithCaps.has(placeOf(place))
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

  id(place: Keyed): string {
    return capId(this.survey.root, place);
  }

  path(file: string): string {
    return relativePath(this.survey.root, file);
  }

  /** A line of a message that can be pasted into a shell. */
  command(verb: string, place: Keyed, flags = ""): string {
    return `  caplint ${verb} ${quoteArgument(this.id(place))} ${flags}`.trimEnd();
  }
}
