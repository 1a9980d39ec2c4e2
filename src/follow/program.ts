// The graphs of many files as one: nodes and keys are numbered anew, and each import is tied to its module's exports.
import { ANY_KEY, Edge, EDGE_WIDTH, EXPORTS, KIND_BITS, KIND_MASK, type EdgeKind } from "../graph/edges.js";
import type { ValueGraph } from "../model/facts.js";
import { firstIndex } from "../syntax/sorted.js";
import { Index } from "./indexes.js";

/** The source file that an import names, or undefined for a dependency. */
export type Resolve = (specifier: string, importer: string) => string | undefined;

export interface Place {
  file: string;
  /** An offset into its text. */
  at: number;
}

/** For each kind of edge, whether it is one of these. */
export const tableOf = (kinds: readonly EdgeKind[]): Uint8Array =>
  Uint8Array.from(Object.values(Edge), (kind) => Number(kinds.includes(kind)));

/** The kinds of edge that say what a value is. */
export const SOURCES = [
  Edge.copy,
  Edge.omit,
  Edge.choose,
  Edge.receive,
  Edge.type,
  Edge.load,
  Edge.inherit,
  Edge.return,
  Edge.class,
  Edge.import,
  Edge.callee,
  Edge.parameter,
];
const IS_SOURCE = tableOf(SOURCES);
const IS_MEMBER = tableOf([Edge.store, Edge.field, Edge.method]);

const wayInto = (node: number, kind: number): number => 2 * node + 1 - (IS_SOURCE[kind] as number);

interface Part {
  file: string;
  graph: ValueGraph;
  firstNode: number;
  firstEdge: number;
  endEdge: number;
}

const NO_EDGES: readonly number[] = [];

export class Program {
  readonly #parts: Part[] = [];
  readonly #partOf = new Map<string, Part>();
  readonly #keys = [""];
  readonly #keyNumbers = new Map([["", 0]]);
  /** As in a file's graph. */
  readonly #edges: Int32Array;
  readonly leaving: Index;
  /** Each node has two places: for the edges that say what it is, and then for the others. */
  readonly entering: Index;
  readonly #keyed: Index;
  readonly #members = new Map<number, Map<string, number[]>>();
  readonly #named = new Map<number, number[]>();
  readonly #reads = new Map<number, number>();
  #firstAlike: Int32Array | undefined;
  #lastPart: Part | undefined;

  constructor(graphs: ReadonlyMap<string, ValueGraph>, resolve: Resolve) {
    let [nodes, edges, keys] = [0, 0, 1];
    for (const [file, graph] of graphs) {
      const part = {
        file,
        graph,
        firstNode: nodes,
        firstEdge: edges,
        endEdge: edges + graph.edges.length / EDGE_WIDTH,
      };
      this.#parts.push(part);
      this.#partOf.set(file, part);
      nodes += graph.nodes;
      edges = part.endEdge;
      keys += graph.keys.length;
    }
    this.#edges = new Int32Array(edges * EDGE_WIDTH);
    this.leaving = new Index(nodes, edges);
    this.entering = new Index(2 * nodes, edges);
    this.#keyed = new Index(keys, edges);
    for (const part of this.#parts) this.#link(part, resolve);
    for (const index of [this.leaving, this.entering, this.#keyed]) index.makeRoom();
    for (const part of this.#parts) this.#index(part);
  }

  #numberOf(key: string): number {
    let number = this.#keyNumbers.get(key);
    if (number === undefined) this.#keyNumbers.set(key, (number = this.#keys.push(key) - 1));
    return number;
  }

  #link({ file, graph, firstNode, firstEdge, endEdge }: Part, resolve: Resolve): void {
    const edges = this.#edges;
    const keys = graph.keys.map((key) => this.#numberOf(key));
    edges.set(graph.edges, firstEdge * EDGE_WIDTH);
    for (let at = firstEdge * EDGE_WIDTH; at < endEdge * EDGE_WIDTH; at += EDGE_WIDTH) {
      const key = keys[(edges[at] as number) >> KIND_BITS] as number;
      const to = (edges[at + 2] as number) + firstNode;
      let kind = (edges[at] as number) & KIND_MASK;
      let from = (edges[at + 1] as number) + firstNode;
      const specifier = kind === Edge.import ? (this.#keys[key] as string) : "";
      const source = specifier && this.#partOf.get(resolve(specifier, file) ?? "");
      // In Python, `from a import b` may name the module `a/b`. Where `a` is the project's and has none, it is no package either.
      if (source || (specifier.includes("/") && resolve(specifier.replace(/\/[^/]*$/, ""), file) !== undefined)) {
        kind = Edge.copy;
        from = source ? source.firstNode + EXPORTS : firstNode;
      }
      edges[at] = kind | (key << KIND_BITS);
      edges[at + 1] = from;
      edges[at + 2] = to;
      this.leaving.count(from);
      this.entering.count(wayInto(to, kind));
      if (key > 0) this.#keyed.count(key);
    }
  }

  #index({ firstEdge, endEdge }: Part): void {
    for (let edge = firstEdge; edge < endEdge; edge++) {
      this.leaving.add(this.from(edge), edge);
      this.entering.add(wayInto(this.to(edge), this.kind(edge)), edge);
      if (this.#keyNumber(edge) > 0) this.#keyed.add(this.#keyNumber(edge), edge);
    }
  }

  kind(edge: number): EdgeKind {
    return ((this.#edges[edge * EDGE_WIDTH] as number) & KIND_MASK) as EdgeKind;
  }

  #keyNumber(edge: number): number {
    return (this.#edges[edge * EDGE_WIDTH] as number) >> KIND_BITS;
  }

  key(edge: number): string {
    return this.#keys[this.#keyNumber(edge)] as string;
  }

  from(edge: number): number {
    return this.#edges[edge * EDGE_WIDTH + 1] as number;
  }

  to(edge: number): number {
    return this.#edges[edge * EDGE_WIDTH + 2] as number;
  }

  /** An offset into its file. Negative where the edge stands for no code of its own. */
  at(edge: number): number {
    return this.#edges[edge * EDGE_WIDTH + 3] as number;
  }

  #ofKind({ starts, edges }: Index, value: number, kind: EdgeKind): number[] {
    const found: number[] = [];
    for (let at = starts[value] as number; at < (starts[value + 1] as number); at++) {
      if (this.kind(edges[at] as number) === kind) found.push(edges[at] as number);
    }
    return found;
  }

  out(node: number, kind: EdgeKind): number[] {
    return this.#ofKind(this.leaving, node, kind);
  }

  in(node: number, kind: EdgeKind): number[] {
    return this.#ofKind(this.entering, wayInto(node, kind), kind);
  }

  firstIn(node: number, kind: EdgeKind): number | undefined {
    const { starts, edges } = this.entering;
    const way = wayInto(node, kind);
    for (let at = starts[way] as number; at < (starts[way + 1] as number); at++) {
      if (this.kind(edges[at] as number) === kind) return edges[at];
    }
    return undefined;
  }

  /** `a.b` may be read in many places. The first stands for them all, where it is asked what they are. */
  firstLike(node: number): number {
    const { starts, edges } = this.entering;
    const edge = edges[starts[2 * node] as number] as number;
    if (starts[2 * node + 2] !== (starts[2 * node] as number) + 1 || this.kind(edge) !== Edge.load) return node;
    const alike = (this.#firstAlike ??= new Int32Array(this.leaving.starts.length));
    if (alike[node]) return alike[node];
    const read = this.firstLike(this.from(edge)) * this.#keys.length + this.#keyNumber(edge);
    if (!this.#reads.has(read)) this.#reads.set(read, node);
    return (alike[node] = this.#reads.get(read) ?? node);
  }

  /** The edges that put something under a key of an object or a class. */
  membersOf(node: number, key: string): readonly number[] {
    const { starts, edges } = this.entering;
    const [first, end] = [starts[2 * node + 1] as number, starts[2 * node + 2] as number];
    if (first === end) return NO_EDGES;
    if (key === ANY_KEY) return this.in(node, Edge.store);
    let members = this.#members.get(node);
    if (!members) {
      this.#members.set(node, (members = new Map<string, number[]>()));
      for (let at = first; at < end; at++) {
        const edge = edges[at] as number;
        if (IS_MEMBER[this.kind(edge)] && !members.get(this.key(edge))?.push(edge)) members.set(this.key(edge), [edge]);
      }
    }
    return members.get(key) ?? NO_EDGES;
  }

  writtenCallee(call: number): string {
    return this.key(this.firstIn(call, Edge.callee) ?? 0);
  }

  isClass(node: number): boolean {
    return this.firstIn(node, Edge.class) !== undefined;
  }

  /** In all files. */
  named(key: string, kind: EdgeKind): readonly number[] {
    const number = this.#keyNumbers.get(key);
    if (number === undefined) return NO_EDGES;
    const asked = kind | (number << KIND_BITS);
    let edges = this.#named.get(asked);
    if (!edges) this.#named.set(asked, (edges = this.#ofKind(this.#keyed, number, kind)));
    return edges;
  }

  /** In one file. */
  within(file: string, kind: EdgeKind): number[] {
    const { firstEdge = 0, endEdge = 0 } = this.#partOf.get(file) ?? {};
    const found: number[] = [];
    for (let edge = firstEdge; edge < endEdge; edge++) if (this.kind(edge) === kind) found.push(edge);
    return found;
  }

  fileOf(edge: number): string {
    let part = this.#lastPart;
    if (!part || edge < part.firstEdge || edge >= part.endEdge)
      part = this.#lastPart = this.#parts[firstIndex(this.#parts, ({ firstEdge }) => firstEdge > edge) - 1];
    return part?.file ?? "";
  }

  placeOf(edge: number): Place {
    return { file: this.fileOf(edge), at: this.at(edge) };
  }

  lineOf({ file, at }: Place): number {
    return firstIndex(this.#partOf.get(file)?.graph.lineStarts ?? [], (start) => start > at);
  }
}
