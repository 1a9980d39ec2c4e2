// Where a value comes from: backwards along the edges, to the functions, classes and packages that it may be.
import { ANY_KEY, Edge, positionOf } from "../graph/edges.js";
import { MAX_APIS, MAX_ORIGIN_STEPS } from "./budgets.js";
import type { Chain } from "./chains.js";
import { SOURCES, tableOf, type Program } from "./program.js";
import { isPosition, NO_KEYS, type Caller } from "./steps.js";

/** A member of a dependency, or of the globals. Calls along the way are left out of its path. */
export interface Api {
  specifier: string;
  path: string[];
}

export interface Origins {
  functions: number[];
  classes: number[];
  apis: Api[];
}

/** What the search needs to know of calls. */
export interface Calls {
  calleesOf(call: number): Origins;
  usesOf(routine: number): { callers: readonly Caller[] };
}

/** The kinds of edge by which one value goes into the making of another. */
const MAKES = tableOf([...SOURCES, Edge.mix, Edge.add, Edge.print, Edge.parse, Edge.address]);

/** The values that are still to be looked at, each with the members that are wanted of it. */
class Search implements Origins {
  readonly functions: number[] = [];
  readonly classes: number[] = [];
  readonly apis: Api[] = [];
  readonly nodes: number[] = [];
  readonly wanted: Chain<string>[] = [];
  readonly parameters: [edge: number, wanted: Chain<string>][] = [];
  hasType = false;
  /** Set where the search also asks what a value is made from. */
  edges: number[] | undefined;

  get isCutShort(): boolean {
    return this.nodes.length >= MAX_ORIGIN_STEPS;
  }

  go(node: number, wanted: Chain<string>): void {
    const { nodes } = this;
    if (this.isCutShort) return;
    // Most searches take a few steps, for which a set costs more than it saves.
    for (let at = nodes.indexOf(node); at >= 0; at = nodes.indexOf(node, at + 1))
      if (this.wanted[at] === wanted) return;
    nodes.push(node);
    this.wanted.push(wanted);
  }

  addApi(specifier: string, path: string[]): void {
    const isKnown = (api: Api): boolean => api.specifier === specifier && api.path.join() === path.join();
    if (this.apis.length < MAX_APIS && !this.apis.some(isKnown)) this.apis.push({ specifier, path });
  }
}

function throughCall(
  program: Program,
  search: Search,
  { functions, classes, apis }: Origins,
  wanted: Chain<string>,
): void {
  for (const made of classes) search.go(made, wanted);
  for (const routine of functions) search.go(program.from(program.firstIn(routine, Edge.return) ?? 0), wanted);
  for (const { specifier, path } of apis) search.addApi(specifier, path.concat(wanted.items()));
}

function stepBack(program: Program, calls: Calls, search: Search, node: number, wanted: Chain<string>): void {
  const { head, rest } = wanted;
  let isOverridden = false;
  if (head !== undefined) {
    for (const edge of program.membersOf(node, head)) {
      isOverridden ||= program.kind(edge) === Edge.method;
      search.go(program.from(edge), rest);
    }
  }
  const { starts, edges } = program.entering;
  const end = starts[2 * node + (search.edges ? 2 : 1)] as number;
  for (let at = starts[2 * node] as number; at < end; at++) {
    const edge = edges[at] as number;
    const from = program.from(edge);
    if (search.edges && !MAKES[program.kind(edge)]) continue;
    if (head === undefined || program.kind(edge) === Edge.load) search.edges?.push(edge);
    switch (program.kind(edge)) {
      case Edge.load:
        search.go(from, wanted.with(program.key(edge)));
        if (program.key(edge) === ANY_KEY || isPosition(program.key(edge))) search.go(from, wanted);
        break;
      case Edge.inherit:
        if (!isOverridden && head !== undefined) search.go(from, wanted);
        break;
      case Edge.return:
        if (head === undefined) search.functions.push(node);
        break;
      case Edge.class:
        if (head === undefined) search.classes.push(node);
        break;
      case Edge.import:
        search.addApi(program.key(edge), wanted.items());
        break;
      case Edge.callee:
        throughCall(program, search, calls.calleesOf(node), wanted);
        break;
      case Edge.parameter:
        search.parameters.push([edge, wanted]);
        break;
      default:
        search.hasType ||= program.kind(edge) === Edge.type;
        search.go(from, wanted);
    }
  }
}

function toArguments(program: Program, calls: Calls, search: Search, parameter: number, wanted: Chain<string>): void {
  for (const { call, isGuess } of calls.usesOf(program.from(parameter)).callers) {
    if (search.isCutShort) return;
    for (const argument of isGuess ? [] : program.in(call, Edge.argument)) {
      if (positionOf(program.key(argument)) === program.key(parameter)) search.go(program.from(argument), wanted);
    }
  }
}

function run(program: Program, calls: Calls, search: Search, starts: readonly number[]): Search {
  for (const start of starts) search.go(start, NO_KEYS);
  for (let at = 0; at < search.nodes.length; at++) {
    stepBack(program, calls, search, search.nodes[at] as number, search.wanted[at] as Chain<string>);
    if (at + 1 < search.nodes.length) continue;
    // Callers cost most to find, and say no more of an object than its declared class does.
    const isKnown = search.hasType && !search.edges && search.functions.length + search.classes.length > 0;
    for (const [parameter, wanted] of search.parameters.splice(0)) {
      if (!search.isCutShort && !(isKnown && wanted.length > 0)) toArguments(program, calls, search, parameter, wanted);
    }
  }
  return search;
}

export const originsOf = (program: Program, start: number, calls: Calls): Origins & { isCutShort: boolean } =>
  run(program, calls, new Search(), [start]);

/** Also through texts that the values are written into. Gives the edges on the way, nearest first. */
export function makingOf(program: Program, starts: readonly number[], calls: Calls): { edges: number[]; apis: Api[] } {
  const edges: number[] = [];
  return { edges, apis: run(program, calls, Object.assign(new Search(), { edges }), starts).apis };
}
