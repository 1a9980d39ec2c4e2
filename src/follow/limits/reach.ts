// Follows a number through the graphs of all files, to the sinks that it reaches.
import { ANY_KEY, NOTICE, parameterFor, RESULT, type Flow, type NumberFact } from "../../model/facts.js";
import { hitAt, overflowAfter, seenFromOutside, standIn, worstOverflow, type Hit } from "./hits.js";
import { flowsOf, parametersOf, type Module, type Modules, type Reader } from "./modules.js";
import { mayBeAmount } from "../../knowledge/vocabulary.js";

/** A number lying at `path` inside the value of a slot. */
interface Position {
  module: Module;
  slot: number;
  path: readonly string[];
  derived: boolean;
  /** Set for a fraction: whether it has been multiplied by a size yet. What follows from that product is its own. */
  isShare?: boolean | undefined;
}

export interface Reach {
  hits: Hit[];
  /** The places that read it as a setting. */
  readers: Reader[];
  /** The paths at which it lies in what the function returns. */
  returned: { path: readonly string[]; derived: boolean }[];
  /** It passes through a variable whose name says that it holds an upper bound. */
  isClaimed: boolean;
  /** Those names in the file where it started, nearest first. */
  claims: string[];
  isExported: boolean;
  /** The places where it is a factor of another number. */
  factors: string[];
  /** For a function that returns a notice, what its callers take of the result. */
  picks: string[][];
}

const MAX_PATH_DEPTH = 8;
const MAX_CALL_DEPTH = 200;

const nowhere = (): Reach => ({
  hits: [],
  readers: [],
  returned: [],
  isClaimed: false,
  claims: [],
  isExported: false,
  factors: [],
  picks: [],
});
const NOTHING = nowhere();

export const placeOfFactor = ({ id }: Module, at: number): string => `${id} ${at}`;

/** A count that is held against a share of another is a threshold, unless the excess is dropped. */
const provesShare = ({ provesFrom, operation, unit, overflow, provesNamedOnly }: Hit): boolean =>
  provesFrom !== null &&
  !provesNamedOnly &&
  overflow !== "parts" &&
  (operation !== "guard" || overflow === "silent" || /^(tokens|chars|bytes)$/.test(unit));

function pathAfter({ reads, wraps }: Flow, path: readonly string[]): readonly string[] | undefined {
  if (
    reads?.some((name, at) => name !== path[at] && (name !== ANY_KEY || [RESULT, NOTICE].includes(path[at] ?? RESULT)))
  )
    return;
  const rest = reads ? path.slice(reads.length) : path;
  if (!wraps) return rest;
  return wraps.length + rest.length > MAX_PATH_DEPTH ? undefined : [...wraps, ...rest];
}

export class Reaches {
  readonly #modules: Modules;
  readonly #known = new Map<string, Reach>();
  readonly #underWay = new Set<string>();
  /** Answers that were cut short. They spare the outermost call from trying every route through a cycle. */
  readonly #provisional = new Map<string, Reach>();
  #metCycle = false;

  constructor(modules: Modules) {
    this.#modules = modules;
  }

  fromNumber(module: Module, { slot, value, factors }: NumberFact): Reach {
    const isShare = value < 1 && !factors ? false : undefined;
    return slot === null ? NOTHING : this.#follow({ module, slot, path: [], derived: false, isShare }, undefined);
  }

  /** Follows a slot once. An answer that a cycle or the depth cut short is kept for the outermost call alone. */
  #from(module: Module, slot: number, path: readonly string[], within: number | undefined): Reach {
    const key = `${module.id}\0${slot}\0${within ?? ""}\0${path.join(".")}`;
    const known = this.#known.get(key);
    if (known) return known;
    const provisional = this.#provisional.get(key);
    if (provisional ?? (this.#underWay.has(key) || this.#underWay.size >= MAX_CALL_DEPTH)) {
      this.#metCycle = true;
      return provisional ?? NOTHING;
    }
    const metBefore = this.#metCycle;
    this.#metCycle = false;
    this.#underWay.add(key);
    const reach = this.#follow({ module, slot, path, derived: false }, within);
    this.#underWay.delete(key);
    ((this.#metCycle as boolean) ? this.#provisional : this.#known).set(key, reach);
    if (this.#underWay.size === 0) this.#provisional.clear();
    this.#metCycle ||= metBefore;
    return reach;
  }

  /** `within` is the function whose argument is followed. Its exports and other callers are of no concern. */
  #follow(start: Position, within: number | undefined): Reach {
    const reach = nowhere();
    const pending = [start];
    const seen = new Set<string>();
    for (const position of pending) {
      const key = `${position.module.id}\0${position.slot}\0${String(position.derived)}${String(position.isShare)}\0${position.path.join(".")}`;
      if (seen.has(key)) continue;
      seen.add(key);
      for (const flow of flowsOf(position.module, position.slot)) {
        const path = pathAfter(flow, position.path);
        if (!path) continue;
        const isShare = position.isShare === false ? flow.derived === "share" : position.isShare;
        const derived = !isShare && (position.derived || flow.derived !== undefined);
        this.#step(
          flow,
          { module: position.module, slot: position.slot, path, derived, isShare },
          within,
          reach,
          pending,
        );
      }
    }
    return reach;
  }

  #step(flow: Flow, at: Position, within: number | undefined, reach: Reach, pending: Position[]): void {
    const { module, path, derived, isShare } = at;
    const hit = (found: Hit): void =>
      void reach.hits.push(
        isShare
          ? { ...found, provesFrom: provesShare(found) ? 0 : null }
          : derived
            ? { ...found, provesFrom: null, isSecondary: true }
            : found,
      );
    const isNumber = path.length === 0;
    switch (flow.to) {
      case "sink": {
        const { sink, callers: slot } = isNumber ? this.#modules.siteOf(module, flow.site) : {};
        if (!sink) return;
        const found = hitAt(module.file, sink);
        // A number that is handed in meets only the caller that hands it in.
        const callers =
          slot === undefined || within !== undefined ? NOTHING : this.#from(module, slot, [NOTICE], undefined);
        if (callers.picks.length > 0)
          found.forCallers = worstOverflow(callers.picks.map((picks) => overflowAfter(found, picks)));
        return hit(found);
      }
      case "pick":
        if (isNumber) reach.picks.push(flow.picks);
        return;
      case "factor":
        if (isNumber && !derived) reach.factors.push(placeOfFactor(module, flow.at));
        return;
      case "slot":
        if (isNumber && !derived && flow.claim !== undefined) {
          reach.isClaimed = true;
          if (module === pending[0]?.module) reach.claims.push(flow.claim);
        }
        if (flow.slot !== null) pending.push({ ...at, slot: flow.slot });
        return;
      case "key": {
        const beyond = flow.slot === null ? NOTHING : this.#from(module, flow.slot, path, within);
        reach.isExported ||= beyond.isExported;
        reach.returned.push(...beyond.returned.map((value) => ({ ...value, derived: value.derived || derived })));
        const key = isNumber && this.#modules.siteOf(module, flow.site).sink;
        (key ? standIn(module.file, key, beyond.hits) : beyond.hits).forEach(hit);
        return;
      }
      case "call": {
        const inside = this.#intoCall(flow, at);
        inside.hits.forEach(hit);
        const slot = flow.result;
        if (slot === null) return;
        for (const value of inside.returned)
          pending.push({ module, slot, ...value, derived: value.derived || derived, isShare });
        return;
      }
      case "return":
        if (flow.function === within) reach.returned.push({ path, derived });
        else if (flow.slot !== null) pending.push({ ...at, slot: flow.slot, path: [RESULT, ...path] });
        return;
      case "export":
        if (within !== undefined) return;
        reach.isExported = true;
        for (const importer of this.#modules.importersOf(module)) pending.push({ ...at, ...importer });
        for (const reader of this.#modules.readersOf(module, path)) {
          const isWhole = reader.read.path.length === 0;
          if (!isWhole) reach.readers.push(reader);
          pending.push({ ...at, module: reader.module, slot: reader.read.slot, path: isWhole ? path : [] });
        }
    }
  }

  #intoCall(flow: Flow & { to: "call" }, { module, path }: Position): Pick<Reach, "hits" | "returned"> {
    const found = flow.callee === null ? undefined : this.#modules.findFunction(module, flow.callee);
    const parameter = found && parameterFor(parametersOf(found), flow.argument);
    const inside =
      found && parameter?.slot != null ? this.#from(found.module, parameter.slot, path, found.index) : NOTHING;
    const isBound = path.length === 0 && parameter?.isBound && (inside.hits.length > 0 || inside.returned.length === 0);
    const mayBeNamed = flow.isKnown && (path.length === 0 || (path.length === 1 && mayBeAmount(path[0] ?? "")));
    const sink = (mayBeNamed || isBound || inside.hits.length > 0) && this.#modules.siteOf(module, flow.site).sink;
    const { returned } = inside;
    if (!sink) return { hits: [], returned };
    const seen = seenFromOutside(module.file, sink, inside.hits, isBound ? parameter.name : null);
    if (seen) return { hits: [path.length > 0 ? { ...seen, kind: "option" } : seen], returned };

    // A known library takes its limit as `{ length: 30 }` too.
    const isGiven = path.length === 0 || (sink.byName !== undefined && sink.byName.overflow !== "unknown");
    // Code that can be read may cut in a way that is not understood, but a mere option would show.
    const mayCut = !found || (sink.kind === "slice" && returned.length === 0);
    if (!mayBeNamed || !isGiven || !mayCut || sink.provesFrom === null) return { hits: [], returned };
    const known = path.length === 0 && sink.ifBare ? { ...sink.byName, ...sink.ifBare } : sink.byName;
    return { hits: [hitAt(module.file, sink, known)], returned };
  }
}
