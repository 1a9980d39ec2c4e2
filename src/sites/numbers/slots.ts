import { pack, parameterFor, type FileFacts, type Flow, type Parameter, type Site } from "../../model/facts.js";

/** The slot, unless it leads nowhere. */
export type IfLive = (slot: number | null) => number | null;

/** Numbers things by their owner and variant, in the order in which they are first asked for. */
function indexIn(known: Map<string, Map<object, number>>, owner: object, variant: string, add: () => number): number {
  let owners = known.get(variant);
  if (!owners) known.set(variant, (owners = new Map<object, number>()));
  let index = owners.get(owner);
  if (index === undefined) owners.set(owner, (index = add()));
  return index;
}

/** The slots and sites of one file. A slot is filled after those before it, so that cycles and long chains are safe. */
export class Graph {
  /** The parameters of each function that was asked for, by its index. */
  readonly functions: Parameter[][] = [];
  readonly #slots: Flow[][] = [];
  readonly #knownSlots = new Map<string, Map<object, number>>();
  #unfilled: (() => void)[] = [];
  /** A site that has not been judged is the function that will. */
  readonly #sites: (Site | (() => Site))[] = [];
  readonly #knownSites = new Map<string, Map<object, number>>();

  /** A slot whose flows are known already; null if there are none. */
  add(flows: Flow[]): number | null {
    return flows.length === 0 ? null : this.#slots.push(flows) - 1;
  }

  /** The one slot for this variant of a variable, a field or a function. */
  slotFor(owner: object, variant: string, fill: (flows: Flow[]) => void): number {
    return indexIn(this.#knownSlots, owner, variant, () => {
      const flows: Flow[] = [];
      this.#unfilled.push(() => fill(flows));
      return this.#slots.push(flows) - 1;
    });
  }

  addSite(site: Site): number {
    return this.#sites.push(site) - 1;
  }

  /** The one site for this variant of a construct. Judging is the costly part, and no number comes to most, so it waits. */
  siteFor(owner: object, variant: string, judge: () => Site): number {
    return indexIn(this.#knownSites, owner, variant, () => this.#sites.push(judge) - 1);
  }

  judge(index: number): Site {
    const site = this.#sites[index] ?? {};
    return (this.#sites[index] = typeof site === "function" ? site() : site);
  }

  fill(): void {
    for (const fill of this.#unfilled) fill();
    this.#unfilled = [];
  }

  flowsOf(slot: number | null): Flow[] {
    return slot === null ? [] : (this.#slots[slot] ?? []);
  }

  /** Judges the sites that a value can get to from these slots. */
  judgeFrom(starts: readonly (number | null)[]): void {
    const reached = new Set(starts);
    for (const slot of reached) {
      for (const flow of this.flowsOf(slot)) {
        if ("site" in flow) this.judge(flow.site);
        if (flow.to === "call") reached.add(flow.result).add(this.#parameterGiven(flow)?.slot ?? null);
        else if ("slot" in flow) reached.add(flow.slot);
      }
    }
    this.fill();
  }

  /** Slots and sites keep their numbers, so what was found before still holds. */
  judgeAll(): void {
    for (const flows of this.#slots) {
      this.fill();
      for (const flow of flows) if ("site" in flow) this.judge(flow.site);
    }
  }

  /** Drops the flows that lead nowhere. */
  prune(): IfLive {
    const live = new Set<number | null>();
    const leadsSomewhere = (flow: Flow): boolean => {
      if (flow.to === "slot") return flow.claim !== undefined || live.has(flow.slot);
      if (flow.to !== "call" || typeof flow.callee !== "number" || flow.isKnown) return true;
      const parameter = this.#parameterGiven(flow);
      return parameter !== undefined && (parameter.isBound || live.has(parameter.slot));
    };
    // Flows mostly lead to later slots, so a pass from the end settles nearly all of them.
    for (let known = -1; known !== live.size;) {
      known = live.size;
      for (let slot = this.#slots.length - 1; slot >= 0; slot--) {
        if (!live.has(slot) && this.#slots[slot]?.some(leadsSomewhere)) live.add(slot);
      }
    }
    this.#slots.forEach((flows, slot) => (this.#slots[slot] = flows.filter(leadsSomewhere)));
    return (slot) => (live.has(slot) ? slot : null);
  }

  get judged(): Site[] {
    return this.#sites.filter((site) => typeof site !== "function");
  }

  pack(): Pick<FileFacts, "slots" | "sites" | "functions"> {
    return {
      functions: pack(this.functions),
      slots: this.#slots.map(pack),
      sites: this.#sites.map((site) => (typeof site === "function" ? null : pack(site))),
    };
  }

  #parameterGiven({ callee, argument }: Flow & { to: "call" }): Parameter | undefined {
    return typeof callee === "number" ? parameterFor(this.functions[callee], argument) : undefined;
  }
}
