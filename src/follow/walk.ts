// The one walk: forwards from some values, along the edges of all files, nearest first.
import { ANY_KEY, AWAIT, Edge, type EdgeKind } from "../graph/edges.js";
import { memoize } from "../model/memoize.js";
import {
  BOOKKEEPING_KEY,
  BOXING_KEYS,
  ENDS_CONTENT,
  ENVELOPE_KEYS,
  ERROR_KEYS,
  GIVES_NO_PART,
} from "../knowledge/carriers.js";
import { MAX_GUESSES, MAX_KEYS, MAX_VISITS } from "./budgets.js";
import type { Chain } from "./chains.js";
import { intoCall, intoField, intoHolders, outOfFunction } from "./crossings.js";
import type { Program } from "./program.js";
import { isPosition, NO_KEYS, stepOn, type Label, type Linker, type Step, type Visitor } from "./steps.js";

/** What the edges that change a value make of each label. */
const BECOMES: Partial<Record<EdgeKind, Partial<Record<Label, Label>>>> = {
  [Edge.mix]: { kept: "text", text: "text", size: "size", limit: "asked", asked: "asked" },
  [Edge.print]: { kept: "text", text: "text", size: "size", limit: "asked", asked: "asked" },
  [Edge.add]: { kept: "kept", text: "text", size: "size", limit: "limit", asked: "asked" },
  [Edge.scale]: { size: "size", limit: "limit" },
  [Edge.parse]: { kept: "kept", text: "kept" },
  [Edge.decide]: { size: "size", limit: "size" },
  [Edge.cut]: { limit: "kept", kept: "kept" },
  [Edge.bound]: { limit: "kept" },
  [Edge.gather]: { limit: "kept" },
  [Edge.govern]: { limit: "kept" },
};

/** A list and an error show in a text, and any other object does not. */
const hides = (key: string): boolean => key !== "message" && !isPosition(key);

function change(walking: Walking, step: Step, edge: number, kind: EdgeKind, to: number): void {
  const { path, label } = step;
  const next = BECOMES[kind]?.[label];
  if (!next) return;
  if (path.length === 0) walking.go(step, edge, to, path, next);
  else if (kind === Edge.add || kind === Edge.parse || (label === "limit" && kind === Edge.print))
    walking.go(step, edge, to);
  else if (kind === Edge.print || (kind === Edge.mix && !path.some(hides))) walking.go(step, edge, to, NO_KEYS, next);
}

const isBookkeeping = memoize((key: string) => BOOKKEEPING_KEY.test(key));

function load(walking: Walking, step: Step, edge: number, to: number, path: Chain<string>): void {
  const key = walking.program.key(edge);
  const { head, rest } = path;
  if (head === undefined) {
    const { label } = step;
    const isItem = key === ANY_KEY || isPosition(key) || (label === "text" && BOXING_KEYS.has(key));
    const isMethodOfText = (label === "text" || label === "asked") && walking.program.out(to, Edge.callee).length > 0;
    if (
      isItem ||
      isMethodOfText ||
      (label === "kept" && !ENVELOPE_KEYS.has(key) && !(walking.visitor.seeksReaders && isBookkeeping(key)))
    )
      walking.go(step, edge, to, path);
  } else if (head === key || (head === "message" && ERROR_KEYS.has(key))) walking.go(step, edge, to, rest);
  else if (isPosition(head)) {
    if (!isPosition(key)) load(walking, step, edge, to, rest);
  } else if (isPosition(key)) walking.go(step, edge, to, path);
  else if (key === ANY_KEY) {
    // It may be a list or a table.
    walking.go(step, edge, to, path);
    walking.go(step, edge, to, rest);
  }
}

const endsContent = memoize((written: string) => ENDS_CONTENT.test(written));
const givesNoPart = memoize((written: string) => GIVES_NO_PART.test(written));

/** The value itself, or a method of it, is called. */
function call(walking: Walking, step: Step, edge: number, to: number): void {
  const { label, path } = step;
  if (path.length > 0 || label === "limit") return;
  if (label === "function") walking.visitor.atCall?.(step, edge);
  else if (label === "asked") {
    // The method may run a query, or add to it.
    if (!walking.program.key(edge).startsWith(AWAIT)) walking.go(step, edge, to);
    walking.go(step, edge, to, path, "kept");
  } else if (label === "class" || !(label === "kept" ? givesNoPart : endsContent)(walking.program.key(edge)))
    walking.go(step, edge, to);
}

function along(walking: Walking, step: Step, edge: number): void {
  const { program } = walking;
  const { path, label } = step;
  const kind = program.kind(edge);
  const to = program.to(edge);
  switch (kind) {
    case Edge.copy:
      walking.go(step, edge, to);
      break;
    case Edge.load:
      return load(walking, step, edge, to, path);
    case Edge.map:
      if (label === "kept" && path.length === 0 && walking.visitor.seeksReaders) walking.go(step, edge, to);
      break;
    case Edge.choose:
      // The list was only there to choose from, and what is chosen is whole.
      if (label !== "kept" || path.length > 0) walking.go(step, edge, to);
      break;
    case Edge.omit:
      if (path.head === undefined || !program.key(edge).split(",").includes(path.head)) walking.go(step, edge, to);
      break;
    case Edge.store:
      // A limit in a JSON Schema is asked of whoever reads that schema.
      if (label === "limit" && path.length > 1 && program.key(edge) === "properties")
        walking.go(step, edge, to, NO_KEYS, "asked");
      else walking.go(step, edge, to, path.with(program.key(edge)));
      break;
    case Edge.field:
      if (label === "class") walking.go(step, edge, to, path.with(program.key(edge)));
      else intoField(walking, stepOn(step, edge, step.node), edge);
      break;
    case Edge.callee:
      return call(walking, step, edge, to);
    case Edge.argument:
      if (label !== "class") intoCall(walking, step, edge);
      break;
    case Edge.return:
    case Edge.throw:
    case Edge.mutate:
      if (label !== "class") outOfFunction(walking, step, edge);
      break;
    case Edge.inherit:
      if (path.length === 0 && (label === "class" || label === "function")) walking.go(step, edge, to);
      break;
    case Edge.type:
      // What is declared to be of a schema's type has passed that schema.
      if (label === "class" ? path.length === 0 : label === "kept") walking.go(step, edge, to);
      break;
    case Edge.receive:
      if (walking.visitor.atMark?.(step, edge) !== false) walking.go(step, edge, to);
      break;
    default:
      change(walking, step, edge, kind, to);
  }
}

/** A walk under way. */
export class Walking {
  readonly steps: Step[] = [];
  readonly linker: Linker;
  readonly program: Program;
  readonly visitor: Visitor;
  /** The places in `steps` of the last step into each node, and of the one before each. */
  readonly #lastAt = new Map<number, number>();
  readonly #earlier: number[] = [];

  constructor(linker: Linker, visitor: Visitor) {
    this.linker = linker;
    this.program = linker.program;
    this.visitor = visitor;
  }

  add(step: Step): Step | undefined {
    const { label, path, calls, node, guesses } = step;
    if (guesses > MAX_GUESSES || path.length > MAX_KEYS) return undefined;
    const last = this.#lastAt.get(node) ?? -1;
    let visits = 0;
    for (let at = last; at >= 0; at = this.#earlier[at] as number) {
      const other = this.steps[at] as Step;
      if (other.label !== label || other.guesses > guesses) continue;
      if (other.path === path && other.calls === calls) return undefined;
      if (other.path.startsAs(path) && other.calls.startsAs(calls) && ++visits === MAX_VISITS) return undefined;
    }
    if (this.visitor.admits?.(step) === false) return undefined;
    this.#earlier.push(last);
    this.#lastAt.set(node, this.steps.push(step) - 1);
    return step;
  }

  /** Takes a step along an edge, to a node. What is left out stays as it was. Gives the step, if it is new. */
  go(
    before: Step,
    edge: number,
    node: number,
    path = before.path,
    label = before.label,
    calls = before.calls,
    isGuess = false,
  ): Step | undefined {
    return this.add(stepOn(before, edge, node, path, label, calls, isGuess));
  }
}

export interface Walked {
  steps: Step[];
  /** It stopped at its budget, and more may lie beyond. */
  isCutShort: boolean;
}

/** `budget` counts steps, and an eighth of a step for each edge that is tried. */
export function walk(linker: Linker, from: readonly Step[], budget: number, visitor: Visitor): Walked {
  const walking = new Walking(linker, visitor);
  const { steps, program } = walking;
  const { starts, edges } = program.leaving;
  for (const start of from) walking.add(start);
  let left = budget;
  for (const step of steps) {
    if (visitor.isSatisfied?.(budget - left)) break;
    if (left <= 0) return { steps, isCutShort: true };
    const [first, end] = [starts[step.node] as number, starts[step.node + 1] as number];
    left -= 1 + (end - first) / 8;
    const isAddedTo = step.before && program.kind(step.edge) === Edge.argument && program.from(step.edge) === step.node;
    if (isAddedTo) intoHolders(walking, step);
    for (let at = first; at < end; at++) along(walking, step, edges[at] as number);
  }
  return { steps, isCutShort: false };
}
