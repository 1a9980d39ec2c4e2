// The graphs of many files as one: nodes and keys are numbered anew, and each import is tied to its module's exports.
import { ANY_KEY, Edge, EDGE_WIDTH, EXPORTS, type EdgeKind } from "../graph/edges.js";
import type { ValueGraph } from "../model/facts.js";
import { firstIndex } from "../syntax/sorted.js";

/** The source file that an import names, or undefined for a dependency. */
export type Resolve = (specifier: string, importer: string) => string | undefined;

export interface Place {
  file: string;
  /** An offset into its text. */
  at: number;
}

/** Edges in order of one of their numbers, so that those which share it lie together. */
class Index {
  readonly starts: Int32Array;
  readonly edges: Int32Array;

  /** An edge whose number is negative is left out. */
  constructor(values: Int32Array, distinct: number) {
    const starts = (this.starts = new Int32Array(distinct + 2));
    for (const value of values) if (value >= 0) (starts[value + 2] as number)++;
    for (let at = 2; at < starts.length; at++) (starts[at] as number) += starts[at - 1] as number;
    this.edges = new Int32Array(values.length);
    for (let edge = 0; edge < values.length; edge++) {
      const value = values[edge] as number;
      if (value >= 0) this.edges[(starts[value + 1] as number)++] = edge;
    }
  }
}

/** For each kind of edge, whether it is one of these. */
export const tableOf = (kinds: readonly EdgeKind[]): Uint8Array =>
  Uint8Array.from(Object.values(Edge), (kind) => Number(kinds.includes(kind)));

/** The kinds of edge that say what a value is. */
export const SOURCES = [
  Edge.copy,
  Edge.omit,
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

interface Part {
  file: string;
  graph: ValueGraph;
  firstNode: number;
  firstEdge: number;
}

export class Program {
  readonly #parts: Part[] = [];
  readonly #partOf = new Map<string, Part>();
  readonly #keys: string[] = [];
  readonly #keyNumbers = new Map<string, number>();
  readonly #columns: Record<"kind" | "key" | "from" | "to" | "at", Int32Array>;
  readonly leaving: Index;
  readonly entering: Index;
  /** Of the edges that enter a node, those that say what it is. */
  readonly sources: Index;
  readonly #members = new Map<number, Map<string, number[]>>();
  readonly #keyed: Index;
  readonly #named = new Map<number, number[]>();
  readonly #reads = new Map<number, number>();
  readonly #classes = new Set<number>();

  constructor(graphs: ReadonlyMap<string, ValueGraph>, resolve: Resolve) {
    let [nodes, edges] = [0, 0];
    for (const [file, graph] of graphs) {
      const part = { file, graph, firstNode: nodes, firstEdge: edges };
      this.#parts.push(part);
      this.#partOf.set(file, part);
      nodes += graph.nodes;
      edges += graph.edges.length / EDGE_WIDTH;
    }
    const column = (): Int32Array => new Int32Array(edges);
    this.#columns = { kind: column(), key: column(), from: column(), to: column(), at: column() };
    for (const part of this.#parts) this.#link(part, resolve);
    this.leaving = new Index(this.#columns.from, nodes);
    this.entering = new Index(this.#columns.to, nodes);
    const { kind, to } = this.#columns;
    this.sources = new Index(
      to.map((node, edge) => (IS_SOURCE[kind[edge] as number] ? node : -1)),
      nodes,
    );
    this.#keyed = new Index(this.#columns.key, this.#keys.length);
  }

  #link({ file, graph, firstNode, firstEdge }: Part, resolve: Resolve): void {
    const { kind, key, from, to, at } = this.#columns;
    const { edges } = graph;
    const keys = graph.keys.map((text) => {
      let number = this.#keyNumbers.get(text);
      if (number === undefined) this.#keyNumbers.set(text, (number = this.#keys.push(text) - 1));
      return number;
    });
    for (let offset = 0, edge = firstEdge; offset < edges.length; offset += EDGE_WIDTH, edge++) {
      kind[edge] = edges[offset] as number;
      key[edge] = keys[edges[offset + 1] as number] as number;
      from[edge] = (edges[offset + 2] as number) + firstNode;
      to[edge] = (edges[offset + 3] as number) + firstNode;
      at[edge] = edges[offset + 4] as number;
      if (kind[edge] === Edge.class) this.#classes.add(to[edge] as number);
      const specifier = kind[edge] === Edge.import ? this.key(edge) : "";
      const source = specifier ? this.#partOf.get(resolve(specifier, file) ?? "") : undefined;
      if (source) [kind[edge], from[edge]] = [Edge.copy, source.firstNode + EXPORTS];
    }
  }

  kind(edge: number): EdgeKind {
    return this.#columns.kind[edge] as EdgeKind;
  }

  key(edge: number): string {
    return this.#keys[this.#columns.key[edge] as number] as string;
  }

  from(edge: number): number {
    return this.#columns.from[edge] as number;
  }

  to(edge: number): number {
    return this.#columns.to[edge] as number;
  }

  #ofKind({ starts, edges }: Index, value: number, kind: EdgeKind): number[] {
    const found: number[] = [];
    for (let at = starts[value] as number; at < (starts[value + 1] as number); at++) {
      if (this.#columns.kind[edges[at] as number] === kind) found.push(edges[at] as number);
    }
    return found;
  }

  out(node: number, kind: EdgeKind): number[] {
    return this.#ofKind(this.leaving, node, kind);
  }

  in(node: number, kind: EdgeKind): number[] {
    return this.#ofKind(this.entering, node, kind);
  }

  firstIn(node: number, kind: EdgeKind): number | undefined {
    const { starts, edges } = this.entering;
    for (let at = starts[node] as number; at < (starts[node + 1] as number); at++) {
      if (this.#columns.kind[edges[at] as number] === kind) return edges[at];
    }
    return undefined;
  }

  /** `a.b` may be read in many places. The first stands for them all, where it is asked what they are. */
  firstLike(node: number): number {
    const { starts, edges } = this.entering;
    const edge = edges[starts[node] as number] as number;
    if (starts[node + 1] !== (starts[node] as number) + 1 || this.kind(edge) !== Edge.load) return node;
    const read = this.firstLike(this.from(edge)) * this.#keys.length + (this.#columns.key[edge] as number);
    const first = this.#reads.get(read);
    if (first === undefined) this.#reads.set(read, node);
    return first ?? node;
  }

  /** The edges that put something under a key of an object or a class. */
  membersOf(node: number, key: string): readonly number[] {
    const count = ({ starts }: Index): number => (starts[node + 1] as number) - (starts[node] as number);
    if (count(this.entering) === count(this.sources)) return [];
    let members = this.#members.get(node);
    if (!members) {
      const stores = this.in(node, Edge.store);
      this.#members.set(node, (members = new Map([[ANY_KEY, stores]])));
      for (const edge of [...stores, ...this.in(node, Edge.field), ...this.in(node, Edge.method)]) {
        if (this.key(edge) !== ANY_KEY && !members.get(this.key(edge))?.push(edge)) members.set(this.key(edge), [edge]);
      }
    }
    return members.get(key) ?? [];
  }

  writtenCallee(call: number): string {
    return this.key(this.firstIn(call, Edge.callee) ?? 0);
  }

  isClass(node: number): boolean {
    return this.#classes.has(node);
  }

  /** In all files. */
  named(key: string, kind: EdgeKind): readonly number[] {
    const number = this.#keyNumbers.get(key);
    if (number === undefined) return [];
    const asked = number * 64 + kind;
    let edges = this.#named.get(asked);
    if (!edges) this.#named.set(asked, (edges = this.#ofKind(this.#keyed, number, kind)));
    return edges;
  }

  /** In one file. */
  within(file: string, kind: EdgeKind): number[] {
    const { firstEdge = 0, graph } = this.#partOf.get(file) ?? {};
    const end = firstEdge + (graph?.edges.length ?? 0) / EDGE_WIDTH;
    const found: number[] = [];
    for (let edge = firstEdge; edge < end; edge++) if (this.kind(edge) === kind) found.push(edge);
    return found;
  }

  /** Its offset is negative where the edge stands for no code of its own. */
  placeOf(edge: number): Place {
    const part = this.#parts[firstIndex(this.#parts, ({ firstEdge }) => firstEdge > edge) - 1];
    return { file: part?.file ?? "", at: this.#columns.at[edge] as number };
  }

  lineOf({ file, at }: Place): number {
    return firstIndex(this.#partOf.get(file)?.graph.lineStarts ?? [], (start) => start > at);
  }
}
