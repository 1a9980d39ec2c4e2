// What a limit bounds: backwards from the place where it is applied, to the API or the name that tells.
import { Edge, REST, SLUG, type EdgeKind } from "../graph/edges.js";
import { MAKES_ERROR } from "../knowledge/carriers.js";
import { ERROR_WORDS, PREVIEW_WORDS, SUBJECT_APIS, SUBJECT_WORDS } from "../knowledge/subjects.js";
import type { Axis, Cap, Stake, Subject, Use } from "../model/cap.js";
import { memoize } from "../model/memoize.js";
import { hasWord, wordsOf } from "../model/words.js";
import { reachFrom, type Arrival } from "./arrivals.js";
import type { Bounded } from "./bounded.js";
import { MAX_STEPS_PAST_MODEL } from "./budgets.js";
import { withoutPrefix, type CallGraph } from "./calls.js";
import { makingOf } from "./origins.js";
import type { Program } from "./program.js";
import { isWithin, stepsTo } from "./routes.js";
import { startAt, type Step } from "./steps.js";
import type { Takers } from "./takers.js";

const STEPS_FROM_A_SLUG = 8;

/** Where the number is applied. For a helper, that is the call and not the cut inside, which all callers share. */
function applicationOf(program: Program, step: Step, use: Use | undefined): Step {
  const isCall = ({ edge }: Step): boolean =>
    use !== undefined && edge >= 0 && program.kind(edge) === Edge.argument && isWithin(use, program.placeOf(edge));
  return stepsTo(step).find(isCall) ?? step;
}

/** The values that hold the whole. */
function wholesAt(program: Program, { node, edge }: Step): number[] {
  if (program.kind(edge) === Edge.argument) {
    const [first] = program.in(program.to(edge), Edge.argument);
    const isContent = first !== undefined && first !== edge && ["0", REST].includes(program.key(first));
    return isContent ? [program.from(first)] : [];
  }
  const sliced = program.in(node, Edge.copy).map((copy) => program.from(copy));
  return sliced.length > 0 ? sliced : program.out(node, Edge.copy).map((copy) => program.to(copy));
}

/** Whether a value is a slug and nothing else: every way into it, a few steps back, makes one. */
function isSlug(program: Program, node: number, steps = STEPS_FROM_A_SLUG): boolean {
  const ways = [Edge.copy, Edge.mix, Edge.add].flatMap((kind) => program.in(node, kind));
  const makesOne = (edge: number): boolean =>
    (program.kind(edge) === Edge.mix && program.key(edge) === SLUG) || isSlug(program, program.from(edge), steps - 1);
  return steps > 0 && ways.length > 0 && ways.every(makesOne);
}

const NAMING: readonly EdgeKind[] = [Edge.copy, Edge.store, Edge.field];

/** The name that an edge gives to a value, if any. */
const givenAt = (program: Program, edge: number): string =>
  NAMING.includes(program.kind(edge)) && /^[a-z_$][\w$]*$/i.test(program.key(edge)) ? program.key(edge) : "";

function nameAt(program: Program, edge: number): string {
  if (program.kind(edge) === Edge.load) return program.key(edge);
  if (program.kind(edge) !== Edge.callee) return givenAt(program, edge);
  return withoutPrefix(program.key(edge)).split("(")[0]?.split(".").at(-1) ?? "";
}

const subjectNamed = memoize((name: string): Subject | undefined => {
  if (hasWord(name, ERROR_WORDS)) return "error";
  const [last, before] = wordsOf(name)
    .flatMap((word) => SUBJECT_WORDS.get(word) ?? [])
    .reverse();
  // In `stdoutText`, the first word says more.
  return last === "text" && before && before !== "id" ? before : last;
});

/** The nearest name decides. Where that only says "text", the API that gave the text may say more. */
function subjectOf(calls: CallGraph, wholes: readonly number[], ownNames: readonly string[]): Subject | null {
  const { edges, apis } = makingOf(calls.program, wholes, calls);
  const names = new Set(edges.map((edge) => nameAt(calls.program, edge)));
  names.delete("");
  const [first = "", second = "", ...further] = names;
  const paths = apis.map(({ specifier, path }) => [specifier.replace(/^node:/, ""), ...path].join("."));
  const given = paths.flatMap((path) => SUBJECT_APIS.find(([, pattern]) => pattern.test(path))?.[0] ?? []);
  const named = [first, ...ownNames, second].flatMap((name) => subjectNamed(name) ?? []);
  const nearest = named[0] === "text" && named[1] === "error" ? "error" : named[0];
  if (nearest !== undefined && nearest !== "text") return nearest;
  // A text may be made from many things. One that can grow makes it grow, but an ID among them bounds nothing.
  const grows = given.find((subject) => subject !== "id");
  const isText = nearest ?? further.some((name) => subjectNamed(name) === "text");
  return grows ?? (isText ? "text" : (given[0] ?? null));
}

/** The steps that what is kept takes before it leaves the statement of its use. */
function stepsAtUse(program: Program, steps: readonly Step[], use: Use | undefined): Step[] {
  return steps.filter(({ label, edge, calls }) => {
    if (!use || label === "limit" || edge < 0 || calls.length > 0 || program.fileOf(edge) !== use.file) return false;
    const line = program.lineOf(program.placeOf(edge));
    return line >= use.line - 1 && line <= use.endLine;
  });
}

export class Subjects {
  readonly #calls: CallGraph;
  readonly #takers: Takers;

  constructor(calls: CallGraph, takers: Takers) {
    this.#calls = calls;
    this.#takers = takers;
  }

  /** Whether the uncut value gets to the same kind of reader by a way of its own. */
  #isAlsoWhole(wholes: readonly number[], steps: readonly Step[], axis: Axis): boolean {
    if (wholes.length === 0) return false;
    const kept = new Set<number>();
    for (const { node, label } of steps) if (label !== "limit") kept.add(node);
    const admits = ({ edge, node, path }: Step): boolean => edge < 0 || path.length > 0 || !kept.has(node);
    const starts = wholes.map((whole) => startAt(whole, "text"));
    return reachFrom(this.#takers, starts, MAX_STEPS_PAST_MODEL, { admits }).arrivals.some(
      ({ known }) => known.axis === axis,
    );
  }

  /** A slug names a thing, as a short ID does, and holds none of its content. */
  cutsSlug({ use, cut: [first] }: Bounded): boolean {
    const { program } = this.#calls;
    const wholes = first && use?.operation === "slice" ? wholesAt(program, applicationOf(program, first, use)) : [];
    return wholes.length > 0 && wholes.every((whole) => isSlug(program, whole));
  }

  /** `kept` is the walk of what the limit keeps, and `arrival` its costliest end. */
  of(
    cap: Cap,
    { use, cut, compared, gathered }: Bounded,
    kept: readonly Step[],
    arrival: Arrival | undefined,
  ): Pick<Stake, "subject" | "isPreview"> {
    const { program } = this.#calls;
    const axis = arrival?.known.axis;
    if (use?.operation === "tokens" || use?.uncheckedStop) return { subject: "reply", isPreview: false };
    const [first] = [...cut, ...compared, ...gathered];
    const wholes = first ? wholesAt(program, applicationOf(program, first, use)) : [];
    const near = stepsAtUse(program, kept, use);
    const ownNames = [
      cap.name ?? "",
      near
        .flatMap(({ edge, node }) => [edge, ...program.out(node, Edge.field)])
        .map((edge) => givenAt(program, edge))
        .find(Boolean) ?? "",
    ];
    // A model cannot click to see the rest, whatever its part is called.
    const isNamedSo = axis !== "prompt" && ownNames.some((name) => hasWord(name, PREVIEW_WORDS));
    const isInError = [...near, ...(arrival ? stepsTo(arrival.step) : [])].some(
      ({ edge }) => program.kind(edge) === Edge.argument && MAKES_ERROR.test(program.writtenCallee(program.to(edge))),
    );
    const isPreview =
      use?.overflow !== "refused" &&
      (use?.saved === true ||
        isNamedSo ||
        isInError ||
        (axis !== undefined && use?.operation !== "guard" && this.#isAlsoWhole(wholes, kept, axis)));
    return { subject: subjectOf(this.#calls, wholes, ownNames), isPreview };
  }
}
