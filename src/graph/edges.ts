// The value graph of one file. Nodes are numbered values; all that is known of them is in the edges.
import type { ValueGraph } from "../model/facts.js";

/** What an edge says of its two ends, `from` and `to`. A call is known by the node of its result. */
export const Edge = {
  /** `to` is, or holds as an item, the same value. Lists and promises are transparent. The key names a variable `to`. */
  copy: 0,
  /** `from` is written into the text `to`. */
  mix: 1,
  /** `to` is a sum, of numbers or of texts. */
  add: 2,
  /** `to` is other arithmetic. */
  scale: 3,
  /** `from` is put under a key of the object `to`. */
  store: 4,
  /** `from` is put into a field of the class `to`, which stands for all its instances. */
  field: 5,
  /** `from` is a method of the class or object `to`. */
  method: 6,
  /** `to` is read from under a key, or `ANY_KEY`. */
  load: 7,
  /** `to` is the length of `from`. */
  size: 8,
  /** `from` says how much the slice `to` keeps. */
  cut: 9,
  /** `from` is held against the size of `to`. */
  bound: 10,
  /** `from` is compared in a loop that gathers `to`. */
  gather: 11,
  /** `to` is a comparison of `from`, or a text or a flag that hangs on it. */
  decide: 12,
  /** `from` is called, as the key spells. */
  callee: 13,
  /** `from` is an argument, by position or name. */
  argument: 14,
  /** What the call `from` throws arrives in `to`. */
  catch: 15,
  /** The function `from` has the parameter `to`, by position or name. */
  parameter: 16,
  /** `from` is the result of the function `to`. */
  return: 17,
  throw: 18,
  /** The function `to` adds `from` to one of its arguments. */
  mutate: 19,
  /** `to` is declared to be of the class `from`. */
  type: 20,
  /** The class `to` extends `from`. */
  inherit: 21,
  /** `to` is a class, which the key names. */
  class: 22,
  /** `to` is the module that the key names. The empty name stands for the globals. */
  import: 23,
  /** `to` is a number, or a text that holds one. The key is the length of such a text. */
  literal: 24,
  /** On its way to `to`, `from` reaches the receiver that the key names. */
  receive: 25,
  /** `to` is the object that the text `from` spells. */
  parse: 26,
  /** `to` is a text that spells out `from`, with all its fields. */
  print: 27,
  /** `to` is a text which says that something is missing. */
  sign: 28,
  /** `to` is the object `from` without some of its fields, which the key lists between commas. */
  omit: 29,
  /** `from` is compared in an `if`, and `to` is all that its function goes on to gather or give. */
  govern: 30,
  /** `to` is a text with the address of the receiver that the key names. */
  address: 31,
  /** The list `to` has an item for each item of `from`. */
  map: 32,
  /** `to` is the item `from`, of a list on a screen, once a person has chosen it. */
  choose: 33,
} as const;
export type EdgeKind = (typeof Edge)[keyof typeof Edge];

/** No value: a constant, or something that carries nothing. */
export const NONE = 0;
/** The object that holds what a file exports. */
export const EXPORTS = 1;

export const ANY_KEY = "*";
/** The parameter that takes all further arguments, and an argument that is spread into names. */
export const REST = "...";
/** The argument of a decorator. What it decorates is still called by its own name. */
export const DECORATED = "@";
/** No argument of its own, but all that a call is given after a test of a size. */
export const LET_THROUGH = "?";
export const positionOf = (argument: string): string => (argument === DECORATED ? "0" : argument);
/** The key of the edge that makes a text into a slug. */
export const SLUG = "slug";
/** Starts the key of a call that constructs, or that is awaited. */
export const NEW = "new ";
export const AWAIT = "await ";

/** The numbers of one edge: its kind with its key's index into `keys` above it, `from`, `to`, and an offset into the text. */
export const EDGE_WIDTH = 4;
export const KIND_BITS = 6;
export const KIND_MASK = (1 << KIND_BITS) - 1;

export class EdgeWriter {
  #nodes = EXPORTS + 1;
  readonly #edges: number[] = [];
  readonly #keys = new Map([["", 0]]);

  node(): number {
    return this.#nodes++;
  }

  /** An edge that starts or ends nowhere is left out. */
  edge(kind: EdgeKind, from: number, to: number, at: number, key = ""): void {
    if (from === NONE || to === NONE) return;
    let index = key === "" ? 0 : this.#keys.get(key);
    if (index === undefined) this.#keys.set(key, (index = this.#keys.size));
    this.#edges.push(kind | (index << KIND_BITS), from, to, at);
  }

  /** A new value that is made from `from`; none if that is none. */
  derive(kind: EdgeKind, from: number, at: number, key?: string): number {
    if (from === NONE) return NONE;
    const to = this.node();
    this.edge(kind, from, to, at, key);
    return to;
  }

  /** States a fact about one value. */
  mark(kind: EdgeKind, node: number, at: number, key?: string): number {
    this.edge(kind, node, node, at, key);
    return node;
  }

  /** One value that each of `parts` goes into. */
  join(kind: EdgeKind, parts: readonly number[], at: number, key?: string): number {
    let whole = NONE;
    for (const part of parts) if (part !== NONE) this.edge(kind, part, (whole ||= this.node()), at, key);
    return whole;
  }

  finish(lineStarts: readonly number[]): ValueGraph {
    const edges = new Int32Array(this.#edges);
    return { nodes: this.#nodes, edges, keys: [...this.#keys.keys()], lineStarts: new Int32Array(lineStarts) };
  }
}
