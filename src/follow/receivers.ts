// Who gets what a cap keeps, by which route, and whether they are told.
import {
  AXES,
  type Cap,
  type Declaration,
  type Receiver,
  type RouteGap,
  type Stake,
  type Stop,
  type Use,
} from "../model/cap.js";
import { endsInWord, hasWord, plainName, wordsOf } from "../model/words.js";
import { Edge } from "../graph/edges.js";
import {
  AMOUNT_WORDS,
  LISTING_WORDS,
  BOUNDS_NO_CONTENT,
  GROUNDS,
  HOLDS_NO_CONTENT,
  MEASURE_WORDS,
  NO_CONTENT_THINGS,
  SPENDING,
  TOOL_RESULT,
} from "../knowledge/receivers.js";
import { MAX_STEPS_OF_CAP } from "./budgets.js";
import { reachFrom, type Arrival, type Reached } from "./arrivals.js";
import { Limits, nothingBounded, type Bounded } from "./bounded.js";
import { CallGraph } from "./calls.js";
import { noticesOf, type Notices } from "./notices.js";
import type { Program } from "./program.js";
import { gapAfter, routeOf } from "./routes.js";
import { NO_CALLS, NO_KEYS, relabelled, stepOn, type Step } from "./steps.js";
import { Subjects } from "./subjects.js";
import { Takers } from "./takers.js";

/** What was found of one use of a cap, or of the places that it bounds which are no known use. */
export interface Followed extends Pick<Stake, "subject" | "isPreview"> {
  use: Use | undefined;
  receivers: Receiver[];
  /** A notice was found, and it reaches logs alone. */
  isOnlyLogged: boolean;
  gap: RouteGap | null;
}

export const isLost = ({ receivers }: Followed): boolean => receivers.length === 0;

const STEPS_OF_A_LOG_LINE = 150;
const LEAST_STEPS_OF_USE = 400;

export function boundsContent({ name, key, kind, unit, overflow, uses }: Cap): boolean {
  if (unit === "time" || unit === "attempts") return false;
  // A slice that takes every batch in turn says how much is done at once.
  if (overflow !== "parts" && uses.some(({ operation }) => operation === "slice")) return true;
  const [last = "", owner] = key.split(/[:.]/).reverse();
  const own = name ?? last;
  if (hasWord(own, LISTING_WORDS) && !hasWord(own, HOLDS_NO_CONTENT)) return true;
  if (uses.length > 0 && uses.every(({ operation, scope }) => operation === "guard" && /cache\./i.test(scope)))
    return false;
  if (kind === "guard" && endsInWord(owner, NO_CONTENT_THINGS)) return false;
  // `THREAD_CONTEXT_LIMIT` counts no threads, and `MAX_TURNS_PER_CHAT` no chats.
  const counted = wordsOf(own.split(/_per_|Per(?=[A-Z])|_PER_/)[0] ?? "").findLast((word) => !MEASURE_WORDS.has(word));
  // A bare `maxSize` of things is that of a cache or a queue.
  if (plainName(own) === "maxsize" && (unit === "items" || unit === "other")) return false;
  if (hasWord(own, BOUNDS_NO_CONTENT) || NO_CONTENT_THINGS.has(counted ?? "")) return false;
  return counted === "results" || !hasWord(owner, HOLDS_NO_CONTENT);
}

/** What a limit bounds, surest first. The walk goes on to the next only where one reaches nobody. */
function candidatesOf({ unit, overflow, name, key }: Cap, bounded: Bounded): Step[][] {
  const { cut, compared, gathered, asked, governed } = bounded;
  const isOfAmount = unit !== "other" || hasWord(name ?? key.split(/[:.]/).at(-1), AMOUNT_WORDS);
  // A test of a count that was not seen to leave anything out is a threshold for the code around it.
  if (overflow === "unknown" && (unit === "items" || unit === "other" || SPENDING.test(plainName(name ?? ""))))
    return isOfAmount ? [cut, compared, asked] : [cut];
  // A depth that is refused guards against a loop, and leaves nothing out.
  return [cut, [...compared, ...gathered], asked, unit === "other" && overflow === "refused" ? [] : governed];
}

const unfollowed = ({ file, line }: Stop): RouteGap => ({
  file,
  line,
  why: "nothing was found that the limit bounds here",
});

/** A helper in which the walk loses its way is taken to give what the limit bounds, as a library's call is. */
function resultOfHelper(step: Step): Step | [] {
  const call = step.calls.items().at(-1);
  return call === undefined ? [] : stepOn(step, step.edge, call, NO_KEYS, step.label, NO_CALLS);
}

const isBare = ({ path, calls, label }: Step): boolean => path.length + calls.length === 0 && label !== "asked";

const doubtOf = ({ known, step }: Arrival): number => step.guesses * GROUNDS.length + GROUNDS.indexOf(known.ground);

/** On each axis, those that are known in the surest way, nearest first. */
function surest(arrivals: readonly Arrival[]): Arrival[] {
  return AXES.flatMap((axis) => {
    const own = arrivals.filter(({ known }) => known.axis === axis);
    const least = own.reduce((doubt, arrival) => Math.min(doubt, doubtOf(arrival)), Infinity);
    return own.filter((arrival) => doubtOf(arrival) === least);
  });
}

export class Follower {
  readonly #program: Program;
  readonly #takers: Takers;
  readonly #limits: Limits;
  readonly #subjects: Subjects;
  /** The values from which the walks for this cap have reached nobody. */
  readonly #barren = new Set<number>();

  constructor(program: Program, declaredIn: (file: string) => readonly Declaration[]) {
    this.#program = program;
    const calls = new CallGraph(program);
    this.#takers = new Takers(calls, declaredIn);
    this.#subjects = new Subjects(calls, this.#takers);
    this.#limits = new Limits(program, this.#takers);
  }

  follow(cap: Cap): Followed[] {
    if (!boundsContent(cap)) return [];
    this.#barren.clear();
    const followed = this.#followUses(cap, false);
    const byName = followed.every(isLost) && cap.kind !== "tokens" ? this.#followUses(cap, true) : [];
    if (!byName.every(isLost)) return byName;
    if (followed.length > 0) return followed;
    const [use] = cap.uses;
    const subject = this.#subjects.of(cap, nothingBounded(use), [], undefined);
    return [{ use: undefined, receivers: [], isOnlyLogged: false, gap: unfollowed(cap), ...subject }];
  }

  #followUses(cap: Cap, byName: boolean): Followed[] {
    const groups = this.#limits.boundedBy(cap, MAX_STEPS_OF_CAP, byName);
    const budget = Math.max(LEAST_STEPS_OF_USE, MAX_STEPS_OF_CAP / groups.length);
    return groups.map((bounded) => this.#followUse(cap, bounded, budget));
  }

  #reach(cap: Cap, bounded: Bounded, budget: number): Reached {
    const program = this.#program;
    const isText = (step: Step): boolean => cap.unit === "chars" && program.kind(step.edge) === Edge.cut;
    let { reached } = bounded;
    const candidates = candidatesOf(cap, bounded);
    for (const starts of candidates) {
      if (reached.arrivals.length > 0) break;
      if (starts.length === 0) continue;
      // What an error or a log line says of a value that it refuses is the notice, and not the content.
      const isCut = starts === bounded.cut && starts.some((step) => program.kind(step.edge) !== Edge.bound);
      const next = reachFrom(
        this.#takers,
        starts.map((step) => (isText(step) ? relabelled(step, "text") : step)),
        budget,
        {
          isOne: cap.kind === "tokens",
          atError: () => isCut,
          admits: (step) => !isBare(step) || !this.#barren.has(step.node),
        },
      );
      if (!isCut && next.arrivals.every(({ known }) => known.axis === "record")) next.arrivals = [];
      if (next.arrivals.every(({ known }) => known.axis === "record"))
        for (const step of next.isCutShort ? starts : next.steps) if (isBare(step)) this.#barren.add(step.node);
      const isFurther = next.arrivals.length > 0 || reached === bounded.reached;
      if (isFurther) reached = next;
      if (next.isCutShort && next.arrivals.length === 0) candidates.push(starts.flatMap(resultOfHelper));
    }
    return reached;
  }

  #followUse(cap: Cap, bounded: Bounded, budget: number): Followed {
    const program = this.#program;
    const { use } = bounded;
    if (this.#subjects.cutsSlug(bounded))
      return { use, receivers: [], isOnlyLogged: false, gap: null, subject: "id", isPreview: false };
    const reached = this.#reach(cap, bounded, budget);
    // A reply, an input and whatever travels far are made for someone else than the logs along its way.
    const isOnlyPassingLogs =
      (reached.steps.length > STEPS_OF_A_LOG_LINE || use?.operation === "tokens" || use?.operation === "schema") &&
      reached.arrivals.every(({ known }) => known.axis === "record");
    const overflow = use?.overflow ?? cap.overflow;
    // A tool that stores what it has let through only reports that it did.
    const isStored = overflow === "refused" && reached.arrivals.some(({ known }) => known.axis === "store");
    const arrivals = isOnlyPassingLogs
      ? []
      : surest(reached.arrivals.filter(({ known }) => !isStored || known.by !== TOOL_RESULT));
    const hasSign = (overflow === "marked" || overflow === "counted") && arrivals.length > 0;
    const notices: Notices | undefined = hasSign
      ? noticesOf(program, this.#takers, bounded, reached.arrivals, budget)
      : undefined;
    const receivers = new Map<string, Receiver>();
    for (const arrival of arrivals) {
      const { axis, by, consumer = null } = arrival.known;
      const told = notices?.reach(arrival) ?? (overflow === "refused" || overflow === "parts");
      if (!receivers.has(by)) receivers.set(by, { axis, by, told, consumer, route: routeOf(program, arrival, use) });
    }
    const isOpen = arrivals.length === 0 || reached.isCutShort;
    return {
      ...this.#subjects.of(cap, bounded, reached.steps, arrivals[0]),
      use,
      receivers: [...receivers.values()],
      isOnlyLogged: notices?.isOnlyLogged ?? false,
      gap: isOpen ? (gapAfter(this.#takers, reached) ?? unfollowed(use ?? cap)) : null,
    };
  }
}
