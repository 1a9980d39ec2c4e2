// From a cap's number to what it bounds.
import { memoize } from "../model/memoize.js";
import type { Cap, Use } from "../model/cap.js";
import { camelName, wordsOf } from "../model/words.js";
import { Edge, type EdgeKind } from "../graph/edges.js";
import { MAKES_REQUEST } from "../knowledge/carriers.js";
import { firstIndex } from "../syntax/sorted.js";
import { reachFrom, type Reached } from "./arrivals.js";
import type { Program } from "./program.js";
import { isWithin, stepsTo } from "./routes.js";
import { startAt, stepOn, type Step } from "./steps.js";
import type { Takers } from "./takers.js";

/** What the number comes to by way of one use, or of none that the census knows. */
export interface Bounded {
  use: Use | undefined;
  /** The walk of the number itself, with the receivers that it bounds directly. */
  reached: Reached;
  /** What a slice, a guard or a library's call keeps. */
  cut: Step[];
  /** What else it is held against. */
  compared: Step[];
  /** What a loop gathers under it. */
  gathered: Step[];
  /** The texts that hold the number, such as a query. */
  asked: Step[];
  /** All that a function makes after it has tested something against the number. */
  governed: Step[];
  /** Where it is shown, or decides what is shown. */
  notices: Step[];
}

export function nothingBounded(use: Use | undefined): Bounded {
  const reached = { steps: [], arrivals: [], isCutShort: false };
  return { use, reached, cut: [], compared: [], gathered: [], asked: [], governed: [], notices: [] };
}

/** More places than this that set a name make it a common one. */
const SETTERS_OF_ONE_SETTING = 3;

const STEPS_TO_A_USE = 4;

interface PlacedEdge {
  edge: number;
  at: number;
}

function edgesBetween(sorted: readonly PlacedEdge[], start: number, end: number): number[] {
  const indexOf = (offset: number): number => firstIndex(sorted, ({ at }) => at >= offset);
  return sorted.slice(indexOf(start), indexOf(end)).map(({ edge }) => edge);
}

/** Whether the number lies in an object that a call has made. */
const isHeld = (program: Program, step: Step | undefined): boolean =>
  step !== undefined &&
  step.path.length > 0 &&
  stepsTo(step).some(({ edge, node }) => program.kind(edge) === Edge.argument && program.to(edge) === node);

/** The uses of one cap, by where they stand. */
class Uses {
  readonly #program: Program;
  readonly #byFile = new Map<string, Use[]>();
  readonly #passed = new Map<Step | undefined, Use | undefined>();

  constructor(program: Program, { uses }: Cap, steps: readonly Step[]) {
    this.#program = program;
    for (const use of uses) if (!this.#byFile.get(use.file)?.push(use)) this.#byFile.set(use.file, [use]);
    for (const step of steps) this.#passed.set(step, this.passedBy(step.before, step.edge));
  }

  /** The last one that starts before an edge, and the first that starts after it. */
  around(edge: number): (Use | undefined)[] {
    const { file, at } = this.#program.placeOf(edge);
    const own = this.#byFile.get(file) ?? [];
    const next = firstIndex(own, ({ range }) => range[0] > at);
    return [own[next - 1], own[next]];
  }

  /** The first that the number passed on its way to a step, or at the edge after it. */
  passedBy(before: Step | undefined, edge: number): Use | undefined {
    const earlier = this.#passed.get(before) ?? this.#passed.get(before?.before);
    const [use] = earlier ? [] : this.around(edge);
    return use && isWithin(use, this.#program.placeOf(edge)) ? use : earlier;
  }
}

export class Limits {
  readonly #program: Program;
  readonly #takers: Takers;
  readonly #literalsIn = this.#edgesIn([Edge.literal]);
  readonly #readsIn = this.#edgesIn([Edge.load, Edge.callee]);
  readonly #resultsIn = this.#edgesIn([Edge.callee, Edge.print]);
  readonly #applicationsIn = this.#edgesIn([Edge.cut, Edge.bound, Edge.argument]);

  constructor(program: Program, takers: Takers) {
    this.#program = program;
    this.#takers = takers;
  }

  /** For each file, its edges of these kinds in the order of the text. */
  #edgesIn(kinds: readonly EdgeKind[]): (file: string) => PlacedEdge[] {
    return memoize((file: string) =>
      kinds
        .flatMap((kind) => this.#program.within(file, kind))
        .map((edge) => ({ edge, at: this.#program.at(edge) }))
        .sort((a, b) => a.at - b.at || a.edge - b.edge),
    );
  }

  /** The first literal of the number, or else the text that holds it. */
  #literalOf({ file, range }: Cap): number | undefined {
    const literals = this.#literalsIn(file);
    const index = firstIndex(literals, ({ at }) => at >= range[0]);
    const [before, own] = [literals[index - 1], literals[index]];
    if (own && own.at < range[1]) return own.edge;
    return before && before.at + Number(this.#program.key(before.edge)) >= range[1] ? before.edge : undefined;
  }

  /** A setting is loaded, merged and copied in ways that no graph shows. Its name is distinct enough to find it again. */
  #readsByName(cap: Cap, first: Step): Step[] {
    const program = this.#program;
    const name = cap.name ?? cap.key.split(/[:.]/).at(-1) ?? "";
    const words = wordsOf(name);
    if (words.length < 2) return [];
    const isHere = (edge: number): boolean => program.fileOf(edge) === cap.file && program.at(edge) >= 0;
    const setters = [Edge.field, Edge.store, Edge.argument].flatMap((kind) => program.named(name, kind));
    // A command line's `--max-rows` is read as `max_rows` or `maxRows`.
    const isFlag = name.includes("-");
    if (!isFlag && !setters.some(isHere)) return [];
    const spellings = new Set([
      name,
      name.toLowerCase(),
      ...(isFlag ? [words.join("_"), camelName(words.join("_"))] : []),
    ]);
    const kinds = isFlag ? [Edge.load, Edge.parameter] : [Edge.load];
    const reads = [...spellings].flatMap((key) => kinds.flatMap((kind) => program.named(key, kind)));
    const near = reads.filter(isHere);
    const isCommon = words.length < 3 && (setters.length > SETTERS_OF_ONE_SETTING || near.length > 0);
    return (isCommon || isFlag ? near : reads).map((edge) => stepOn(first, edge, program.to(edge)));
  }

  /** The values that code reads for a setting: of each read, the last member or call. */
  #readsOf({ reads = [] }: Cap): Step[] {
    const program = this.#program;
    return reads.flatMap(({ file, range: [start, end] }) => {
      const edge = Math.max(...edgesBetween(this.#readsIn(file), start, end));
      return edge < 0 ? [] : startAt(program.to(edge), "limit", edge);
    });
  }

  /** The limits at the uses themselves, for a number that gets there in a way that the graph does not show. */
  #atUses({ uses }: Cap): Step[] {
    const program = this.#program;
    return uses.flatMap(({ file, range, limitRange }) =>
      edgesBetween(this.#applicationsIn(file), range[0], limitRange[0] + 1)
        .filter((edge) => program.at(edge) === (program.kind(edge) === Edge.argument ? limitRange : range)[0])
        .map((edge) => startAt(program.from(edge), "limit", edge)),
    );
  }

  #listFor({ edge, label }: Step, use: Use | undefined): Exclude<keyof Bounded, "use" | "reached"> {
    if (label === "size") return "notices";
    if (label === "asked") return "asked";
    switch (this.#program.kind(edge)) {
      case Edge.bound:
        return use?.operation === "guard" ? "cut" : "compared";
      case Edge.gather:
        return "gathered";
      case Edge.govern:
        return "governed";
      default:
        return "cut";
    }
  }

  /** A library's default bounds what its call gives, or the text that a value is printed as. */
  #underDefault({ file, range, uses: [use] }: Cap): Bounded {
    const program = this.#program;
    const cut = edgesBetween(this.#resultsIn(file), range[0], range[0] + 1).map((edge) =>
      startAt(program.to(edge), MAKES_REQUEST.test(program.key(edge)) ? "asked" : "kept", edge),
    );
    return { ...nothingBounded(use), cut };
  }

  /** `byName`: not from the number, but from where its name is read and from its uses. */
  boundedBy(cap: Cap, budget: number, byName: boolean): Bounded[] {
    if (cap.source === "default") return byName ? [] : [this.#underDefault(cap)];
    // A regular expression keeps what its call gives.
    const match = cap.kind === "slice" && cap.uses.find(({ operation }) => operation === "query");
    if (match) return byName ? [] : [this.#underDefault({ ...cap, range: match.range })];
    const literal = this.#literalOf(cap);
    const first = literal === undefined ? [] : [startAt(this.#program.to(literal), "limit", literal)];
    const starts = byName
      ? [...first.flatMap((step) => this.#readsByName(cap, step)), ...(cap.name === null ? [] : this.#atUses(cap))]
      : [...first, ...this.#readsOf(cap)];
    if (starts.length === 0) return [];
    const turned: Step[] = [];
    const admits = (step: Step): boolean => step.label === "limit" || turned.push(step) < 0;
    const reached = reachFrom(this.#takers, starts, budget + cap.uses.length * STEPS_TO_A_USE, { admits });

    const uses = new Uses(this.#program, cap, reached.steps);
    const groups = new Map<Use | undefined, Bounded>();
    const groupOf = (use: Use | undefined): Bounded => {
      const group = groups.get(use) ?? {
        ...nothingBounded(use),
        reached: { ...reached, steps: use ? [] : reached.steps, arrivals: [] },
      };
      groups.set(use, group);
      return group;
    };
    for (const arrival of reached.arrivals) {
      // Elsewhere the number is only shown or stored.
      const use = uses.passedBy(arrival.step, arrival.edge);
      const isData = stepsTo(arrival.step).some(({ edge }) => this.#program.kind(edge) === Edge.print);
      const isGiven =
        /^(option|schema)$/.test(use?.operation ?? "") && use?.file === this.#program.fileOf(arrival.edge);
      if ((isGiven && !isData) || arrival.known.isBounded) groupOf(use).reached.arrivals.push(arrival);
    }
    for (const step of turned) {
      const use = uses.passedBy(step.before, step.edge);
      groupOf(use)[this.#listFor(step, use)].push(step);
    }
    // A test or a note that serves a cut stands outside it, and bounds nothing of its own.
    const rest = groupOf(undefined);
    const own = [...groups.values()].filter((group) => group !== rest);
    for (const group of groups.values()) group.notices = group.notices.concat(group.asked);
    for (const notice of own.length > 0 ? rest.notices : []) {
      for (const use of uses.around(notice.edge)) if (use) groups.get(use)?.notices.push(notice);
    }
    if (own.length > 0) {
      rest.compared = rest.gathered = rest.asked = rest.governed = [];
      // An object that holds a limit is handed to much else than what it bounds.
      rest.cut = rest.cut.filter(
        ({ edge, before }) => this.#program.kind(edge) !== Edge.argument || !isHeld(this.#program, before),
      );
    }
    return own.length === 0 || rest.cut.length + rest.reached.arrivals.length > 0 ? [...own, rest] : own;
  }
}
