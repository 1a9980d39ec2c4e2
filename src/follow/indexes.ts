/** Edges in order of one of their numbers, so that those which share it lie together. All are counted, and then added. */
export class Index {
  readonly starts: Int32Array;
  readonly edges: Int32Array;

  constructor(values: number, edges: number) {
    this.starts = new Int32Array(values + 2);
    this.edges = new Int32Array(edges);
  }

  count(value: number): void {
    (this.starts[value + 2] as number)++;
  }

  makeRoom(): void {
    const { starts } = this;
    for (let at = 2; at < starts.length; at++) (starts[at] as number) += starts[at - 1] as number;
  }

  add(value: number, edge: number): void {
    this.edges[(this.starts[value + 1] as number)++] = edge;
  }
}
