// What a walk carries, and what it asks of those who start it.
import type { Callees, Read, Uses } from "./calls.js";
import { Chain } from "./chains.js";
import type { Program } from "./program.js";

/**
 * What is being followed:
 * - `limit`: a cap's number, on its way to what it bounds;
 * - `asked`: a text that holds that number, such as a query, a command or an instruction;
 * - `kept`: what a cut keeps, of which every field is a part;
 * - `text`: a text that holds some of that, and has no fields;
 * - `size`: a length, a flag or a mark that tells of a cut;
 * - `function`: a function, on its way to its calls;
 * - `class`: a class, on its way to what is declared to be of it.
 */
export type Label = "limit" | "asked" | "kept" | "text" | "size" | "function" | "class";

/** A value that is followed lies in `node`, under the keys of `path`. */
export interface Step {
  node: number;
  label: Label;
  path: Chain<string>;
  /** The calls that it came in by, so that it returns to them and to no other caller. */
  calls: Chain<number>;
  /** How often the way here rests on a name alone. */
  guesses: number;
  edge: number;
  before: Step | undefined;
}

export interface Caller {
  call: number;
  /** The calls by which the function itself was handed in. */
  calls: Chain<number>;
  isGuess: boolean;
}

export interface Linker {
  program: Program;
  calleesOf(call: number): Callees;
  constructorOf(made: number): number | undefined;
  usesOf(routine: number): Uses;
  readsOf(field: number): Read[];
  instancesOf(made: number): number[];
}

export interface Visitor {
  /** True ends the walk, of whose budget so much is spent. */
  isSatisfied?: ((spent: number) => boolean) | undefined;
  /** False leaves a step out. */
  admits?: ((step: Step) => boolean) | undefined;
  /** It follows what a reader would miss: all that is made of a shortened list, and not the IDs of its items. */
  seeksReaders?: true;
  /** The value itself is called. */
  atCall?: ((step: Step, edge: number) => void) | undefined;
  /** False ends the walk at this argument. */
  atArgument?: ((step: Step, edge: number, callees: Callees) => boolean) | undefined;
  /** The value is the result of a function that is handed to code which cannot be read. False ends the walk there. */
  atHandler?: ((step: Step, handed: Uses["handed"][number]) => boolean) | undefined;
  /** False ends the walk where the value is put into an error. */
  atError?: ((step: Step) => boolean) | undefined;
  /** False ends the walk at this receiver. */
  atMark?: ((step: Step, edge: number) => boolean) | undefined;
}

export const NO_KEYS = new Chain<string>();
export const NO_CALLS = new Chain<number>();

export function startAt(node: number, label: Label, edge = -1, guesses = 0): Step {
  return { node, label, path: NO_KEYS, calls: NO_CALLS, guesses, edge, before: undefined };
}

/** A step on from another. Spreading would give steps many shapes in V8, which halves the speed of a walk. */
export function stepOn(
  before: Step,
  edge: number,
  node: number,
  path = before.path,
  label = before.label,
  calls = before.calls,
  isGuess = false,
): Step {
  return { node, label, path, calls, guesses: before.guesses + Number(isGuess), edge, before };
}

/** The same step, with another label. */
export function relabelled(step: Step, label: Label): Step {
  const { node, path, calls, guesses, edge, before } = step;
  return { node, label, path, calls, guesses, edge, before };
}

/** Whether a key is a place in a tuple or among arguments. */
export function isPosition(key: string | undefined): boolean {
  const first = key ? key.charCodeAt(0) : 0;
  return first >= 0x30 && first <= 0x39;
}
