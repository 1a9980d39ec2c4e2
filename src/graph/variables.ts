// Names in scope during the one pass down a tree, and the node that each stands for at that point.
import type { Node } from "../syntax/nodes.js";
import { Edge, NONE, type EdgeWriter } from "./edges.js";

/** A function, or the top of the file. */
export interface Routine {
  node: number;
  result: number;
  /** Where an error that is thrown here arrives. */
  catcher: number;
  /** Stands for all that it makes after a test of a size. None until there is one. */
  governed: number;
  /** What `this` is. */
  self: number;
  isInClass: boolean;
  /** What `super` is. */
  base: number;
  /** The names that are declared for the whole function. */
  hoisted: Variable[];
}

export function routineOf(node: number, result: number, catcher: number, around?: Partial<Routine>): Routine {
  const { self = NONE, isInClass = false, base = NONE } = around ?? {};
  return { node, result, catcher, governed: NONE, self, isInClass, base, hoisted: [] };
}

export interface Variable {
  name: string;
  /** Each assignment makes a new node, so that what is read before it does not hold its value. */
  first: number;
  current: number;
  routine: Routine;
  /** How deep in blocks and in loops it is declared. */
  depth: number;
  loops: number;
  shadows: Variable | undefined;
  /** Another function reads or writes it, at a time that the source does not show. */
  isShared: boolean;
  /** Its position, if it is a parameter. */
  position: string | undefined;
  /** What it was declared with. */
  value: Node | undefined;
  /** What it is a part or an item of, which changes along with it. */
  partOf: Node | undefined;
}

export class Variables {
  readonly #out: EdgeWriter;
  readonly #inScope = new Map<string, Variable | undefined>();
  readonly #blocks: Variable[][] = [];
  readonly #rewrites: [variable: Variable, node: number, at: number][] = [];
  readonly #top: Routine;
  /** Read, and so far declared nowhere. */
  readonly free = new Map<string, Variable>();
  routine: Routine;
  loops = 0;

  constructor(out: EdgeWriter, top: Routine) {
    this.#out = out;
    this.#top = this.routine = top;
  }

  enterBlock(declared: Variable[] = []): void {
    this.#blocks.push(declared);
  }

  leaveBlock(): void {
    const declared = this.#blocks.pop();
    for (let variable; (variable = declared?.pop());) {
      // A `var` may outlive what it shadowed.
      if (this.#inScope.get(variable.name) === variable) this.#inScope.set(variable.name, variable.shadows);
    }
  }

  #create(name: string, routine: Routine, shadows: Variable | undefined): Variable {
    const first = this.#out.node();
    const { loops } = this;
    const depth = this.#blocks.length;
    return {
      name,
      first,
      current: first,
      routine,
      depth,
      loops,
      shadows,
      isShared: false,
      position: undefined,
      value: undefined,
      partOf: undefined,
    };
  }

  /** `isHoisted`: for the whole function, which may have declared it already. */
  declare(name: string, isHoisted: boolean): Variable {
    const { routine } = this;
    const known = this.#inScope.get(name);
    if (known?.routine === routine && (isHoisted || known.depth === this.#blocks.length)) return known;
    const early = isHoisted && routine === this.#top ? this.free.get(name) : undefined;
    if (early) this.free.delete(name);
    const variable = early ?? this.#create(name, routine, known);
    this.#inScope.set(name, variable);
    (isHoisted ? routine.hoisted : this.#blocks.at(-1))?.push(variable);
    return variable;
  }

  named(name: string): Variable {
    let variable = this.#inScope.get(name) ?? this.free.get(name);
    if (!variable) this.free.set(name, (variable = this.#create(name, this.#top, undefined)));
    return variable;
  }

  read(variable: Variable): number {
    if (variable.routine === this.routine) return variable.current;
    variable.isShared = true;
    return variable.first;
  }

  /** The node that takes an assignment. In a loop or a closure, that may also be read by code above it. */
  overwrite(variable: Variable, at: number): number {
    if (variable.routine !== this.routine || this.loops > variable.loops) return this.read(variable);
    const next = this.#out.node();
    // An assignment in a branch may not run.
    if (this.#blocks.length > variable.depth || variable.depth > this.#blocks.indexOf(this.routine.hoisted) + 1) {
      this.#out.edge(Edge.copy, variable.current, next, -1);
    }
    this.#rewrites.push([variable, next, at]);
    return (variable.current = next);
  }

  finish(): void {
    for (const [{ isShared, first }, node, at] of this.#rewrites)
      if (isShared) this.#out.edge(Edge.copy, node, first, at);
  }
}
