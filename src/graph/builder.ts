import type { Node } from "../syntax/nodes.js";
import type { Tree } from "../syntax/tree.js";
import { Edge, EdgeWriter, NONE } from "./edges.js";
import { routineOf, Variables, type Routine } from "./variables.js";

/** Sees the value of each expression, and gives the node that is to stand for it. */
export type Watch = (expression: Node, value: number) => number;

/** The state of the one pass down a tree. */
export class Builder extends EdgeWriter {
  readonly tree: Tree;
  readonly isPython: boolean;
  readonly variables: Variables;
  /** The comparison or flag that the code here hangs on. */
  condition = NONE;
  /** Stands for all that the loop around here adds to a list or a text. */
  gathered = NONE;
  /** What the nodes of this file's agent graphs hand to each other. */
  graphState = NONE;
  readonly watch: Watch | undefined;
  readonly #modules = new Map<string, number>();

  /** V8 makes a function that is assigned to a property in the old generation, where `watch` would keep its tree alive. */
  constructor(tree: Tree, watch?: Watch) {
    super();
    this.watch = watch;
    this.tree = tree;
    this.isPython = tree.language === "python";
    this.variables = new Variables(this, routineOf(NONE, NONE, NONE));
  }

  get routine(): Routine {
    return this.variables.routine;
  }

  read(name: string): number {
    return name === "undefined" ? NONE : this.variables.read(this.variables.named(name));
  }

  module(specifier: string): number {
    let node = this.#modules.get(specifier);
    if (node === undefined) this.#modules.set(specifier, (node = this.mark(Edge.import, this.node(), -1, specifier)));
    return node;
  }
}
