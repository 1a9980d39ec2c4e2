import type { SizeUnit } from "./size.js";

export type SentinelAxis = "prompt" | "store" | "output" | "record";

/** One call of one cap. It holds sizes, and never content. */
export interface Observation {
  id: string;
  /** The cap's value in this call. */
  value: number;
  unit: SizeUnit;
  axis: SentinelAxis | null;
  consumer: string | null;
  /** The real size. */
  size: number;
  cut: boolean;
  /** Null where the call was cut and the loss could not be seen. */
  dropped: number | null;
}

export type ObservationListener = (observation: Observation) => unknown;

interface SentinelState {
  /** Replaced on each change, so that a listener may leave while it is being called. */
  listeners: readonly ObservationListener[];
  reporting: boolean;
}

/** Every copy of the runtime in a thread shares one state, so a vendored `observe` reaches the package's ledger. */
const SENTINEL_KEY = Symbol.for("caplint.sentinel.1");

let knownSentinelState: SentinelState | undefined;

export function sentinelState(): SentinelState {
  if (knownSentinelState) return knownSentinelState;
  knownSentinelState = (Reflect.get(globalThis, SENTINEL_KEY) as SentinelState | undefined) ?? {
    listeners: [],
    reporting: false,
  };
  // Unlike an assignment, this cannot throw where the global object is frozen.
  Reflect.defineProperty(globalThis, SENTINEL_KEY, { value: knownSentinelState });
  return knownSentinelState;
}

/** Turns the sentinel on, and calls `listener` for each call of an observed cap. Returns a function that stops it. */
export function onObservation(listener: ObservationListener): () => void {
  if (typeof listener !== "function") throw new TypeError(`Expected a function, and got ${typeof listener}`);
  const state = sentinelState();
  const subscription: ObservationListener = (observation) => listener(observation);
  state.listeners = [...state.listeners, subscription];
  return () => {
    state.listeners = state.listeners.filter((other) => other !== subscription);
  };
}

/** A listener's faults stay out of the host, and the cuts that it makes itself are not reported back to it. */
export function reportObservation(observation: Observation): void {
  const state = sentinelState();
  if (state.reporting) return;
  state.reporting = true;
  for (const listener of state.listeners) {
    try {
      const result = listener(observation);
      if (result instanceof Promise) result.catch(() => undefined);
    } catch {
      continue;
    }
  }
  state.reporting = false;
}
