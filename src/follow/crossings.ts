// The steps by which a value leaves its function: into a call, back to a caller, or through a field.
import { memoize } from "../model/memoize.js";
import { hasWord } from "../model/words.js";
import { AWAIT, DECORATED, Edge, LET_THROUGH, NEW, positionOf, REST, type EdgeKind } from "../graph/edges.js";
import {
  ENDS_CONTENT,
  FETCHING_OPTIONS,
  FILLS_OBJECT,
  MAKES_ERROR,
  MAKES_REQUEST,
  KEEPS_FIELDS,
  MAKES_TEXT,
} from "../knowledge/carriers.js";
import { COUNTS_STEPS, HOLDS_NO_CONTENT } from "../knowledge/receivers.js";
import { MAX_TAKERS_OF_LIMIT } from "./budgets.js";
import { stepsTo } from "./routes.js";
import { isPosition, NO_KEYS, stepOn, type Caller, type Step } from "./steps.js";
import type { Walking } from "./walk.js";

/** What the way in which a call is written says of it. */
const readCall = memoize((written: string) => ({
  constructs: written.startsWith(NEW),
  keepsFields: KEEPS_FIELDS.test(written),
  makesText: MAKES_TEXT.test(written),
  makesError: MAKES_ERROR.test(written),
  fillsObject: FILLS_OBJECT.test(written),
  makesRequest: MAKES_REQUEST.test(written),
  boundsContent: !hasWord(written.split(".").at(-1), HOLDS_NO_CONTENT) && !COUNTS_STEPS.test(written),
  keepsContent: !written.startsWith(AWAIT) && !ENDS_CONTENT.test(written),
}));

/** A field is read from any instance, whichever call filled it. */
export function intoField(walking: Walking, step: Step, field: number, mayRead?: (load: number) => boolean): void {
  const { linker, program } = walking;
  const reads = linker.readsOf(field);
  for (const { load, isGuess } of reads) {
    if (mayRead?.(load) !== false) walking.go(step, load, program.to(load), step.path, step.label, step.calls, isGuess);
  }
  // One that nothing reads by name goes wherever its instances are saved or sent whole.
  if (
    reads.length > 0 ||
    mayRead ||
    !walking.visitor.seeksReaders ||
    step.label === "limit" ||
    !program.isClass(program.to(field))
  )
    return;
  for (const instance of linker.instancesOf(program.to(field)))
    walking.go(step, field, instance, step.path.with(program.key(field)));
}

function intoParameter(
  walking: Walking,
  step: Step,
  edge: number,
  routine: number,
  isGuess: boolean,
  made?: number,
): void {
  const { program } = walking;
  const parameters = program.out(routine, Edge.parameter);
  const isSpread = program.key(edge) === REST;
  const key = (isSpread ? step.path.head : positionOf(program.key(edge))) ?? REST;
  const path = isSpread ? step.path.rest : step.path;
  const own = parameters.find((parameter) => program.key(parameter) === key);
  const parameter = own ?? parameters.filter((rest) => program.key(rest) === REST).at(isPosition(key) ? 0 : -1);
  if (parameter === undefined) return;
  // One line of a dataclass declares a field and implies the parameter that sets it again. `intoRecord` does that job.
  const isField = (field: number): boolean => program.at(field) === program.at(parameter);
  if (!isSpread && made !== undefined && program.in(made, Edge.field).filter(isField).length > 1) return;
  const held = own === undefined && !isPosition(key) ? path.with(key) : path;
  walking.go(step, edge, program.to(parameter), held, step.label, step.calls.with(program.to(edge)), isGuess);
}

/** The field that an argument of a record's constructor fills. Only the keyword is known of a record that cannot be read. */
function fieldFor({ program, linker }: Walking, edge: number, [made]: readonly number[]): string | undefined {
  const key = program.key(edge);
  if (!isPosition(key)) return key;
  if (made === undefined) return undefined;
  const field = program.in(made, Edge.field)[Number(key)];
  const routine = linker.constructorOf(made);
  if (field === undefined || routine === undefined) return field === undefined ? undefined : program.key(field);
  const parameters = program.out(routine, Edge.parameter);
  const own = parameters.find((parameter) => program.key(parameter) === key);
  const isNamedSo = (other: number): boolean =>
    own !== undefined && program.to(other) === program.to(own) && program.key(other) === program.key(field);
  return parameters.some(isNamedSo) ? program.key(field) : undefined;
}

/**
 * A record holds its arguments as fields. One that holds a limit, or that a helper makes of what it was handed,
 * serves one caller: only the class's own methods are taken to read it.
 */
function intoRecord(walking: Walking, step: Step, edge: number, key: string, classes: readonly number[]): void {
  const { program } = walking;
  walking.go(step, edge, program.to(edge), key === REST ? step.path : step.path.with(key));
  const field = classes.flatMap((made) => program.membersOf(made, key)).find((one) => program.kind(one) === Edge.field);
  if (field === undefined) return;
  const isShared = step.calls.length === 0 && step.label !== "limit";
  const mayRead = (load: number): boolean => isShared || program.isClass(program.from(load));
  intoField(walking, stepOn(step, edge, step.node), field, mayRead);
}

/** Whether it was `intoRecord` that put the outermost key of a step's path there. */
function isRecord({ program }: Walking, step: Step): boolean {
  let first = step;
  while (first.before?.path === step.path) first = first.before;
  return first.edge >= 0 && program.kind(first.edge) === Edge.argument && program.to(first.edge) === first.node;
}

/** Code that cannot be read gives back what a limit bounds, and mostly some form of the content that it is given. */
function pastUnread(walking: Walking, step: Step, edge: number, written: ReturnType<typeof readCall>): void {
  const { label, path } = step;
  const call = walking.program.to(edge);
  if (written.keepsFields && path.length > 0) walking.go(step, edge, call);
  else if (label === "limit" || label === "asked") {
    // A record of records is a context or all the settings, and not the options of this call.
    if (path.length > 1 && isRecord(walking, step)) return;
    if (written.makesRequest) walking.go(step, edge, call, NO_KEYS, "asked");
    if (written.boundsContent && !(written.makesRequest && written.constructs))
      walking.go(step, edge, call, NO_KEYS, "kept");
  } else if (written.fillsObject) {
    const { program } = walking;
    const method = program.firstIn(program.from(program.firstIn(call, Edge.callee) ?? 0), Edge.load);
    if (method !== undefined) intoHolders(walking, walking.go(step, edge, program.from(method)));
  } else if (written.constructs) walking.go(step, edge, call);
  else if (written.makesText) walking.go(step, edge, call, NO_KEYS, label === "kept" ? "text" : label);
  else if (written.keepsContent) walking.go(step, edge, call, path, label, step.calls, path.length > 0);
}

/** A callback runs only for the call that handed it in, and not for another caller's value. */
function mayRun({ linker, program }: Walking, { calls }: Step, call: number, routine: number): boolean {
  if (calls.head === undefined || program.writtenCallee(call).includes(".")) return true;
  const entered = linker.calleesOf(calls.head).functions;
  const isOtherCaller = ({ calls: { head } }: Caller): boolean =>
    head !== undefined && head !== calls.head && linker.calleesOf(head).functions.some((one) => entered.includes(one));
  const ways = linker.usesOf(routine).callers.filter((caller) => caller.call === call);
  return ways.length === 0 || !ways.every(isOtherCaller);
}

export function intoCall(walking: Walking, step: Step, edge: number): void {
  const { program, linker, visitor } = walking;
  const { label } = step;
  const call = program.to(edge);
  const callees = linker.calleesOf(call);
  if (visitor.atArgument?.(step, edge, callees) === false) return;
  if (program.key(edge) === LET_THROUGH || (program.key(edge) === DECORATED && label !== "function")) return;
  const { classes, isGuess } = callees;
  const functions = label === "limit" && callees.functions.length > MAX_TAKERS_OF_LIMIT ? [] : callees.functions;
  if (!step.calls.some((earlier) => earlier === call)) {
    for (const routine of functions) {
      if (functions.length === 1 || mayRun(walking, step, call, routine))
        intoParameter(walking, step, edge, routine, isGuess);
    }
    for (const made of classes) {
      const routine = linker.constructorOf(made);
      if (routine !== undefined)
        intoParameter(walking, step, edge, routine, isGuess, label === "function" ? undefined : made);
    }
  }
  if (label === "function") return;

  const written = readCall(program.writtenCallee(call));
  const field = written.constructs ? fieldFor(walking, edge, classes) : undefined;
  if (written.makesError) {
    if (label !== "limit" && visitor.atError?.(step) !== false) walking.go(step, edge, call, NO_KEYS.with("message"));
  } else if (field !== undefined && (label !== "limit" || classes.length > 0)) {
    intoRecord(walking, step, edge, field, classes);
  } else if (functions.length + classes.length === 0) pastUnread(walking, step, edge, written);
}

/** What is added to an object is in all that it is a part of, or was handed in as. */
export function intoHolders(walking: Walking, step: Step | undefined): void {
  if (!step) return;
  const { program } = walking;
  const { node, path, edge } = step;
  const load = program.firstIn(node, Edge.load);
  if (load !== undefined && program.isClass(program.from(load))) {
    const [field] = program.membersOf(program.from(load), program.key(load));
    if (field !== undefined && program.kind(field) === Edge.field) intoField(walking, step, field);
  } else if (load !== undefined && program.at(load) >= 0) {
    intoHolders(walking, walking.go(step, edge, program.from(load), path.with(program.key(load))));
  }
  const sources = program.in(node, Edge.copy).map((copy) => program.from(copy));
  const parameters = sources.flatMap((source) => program.in(source, Edge.parameter));
  // What a helper measures may go whole to others, further up.
  if (parameters.length > 0 && !stepsTo(step).some((one) => one.edge >= 0 && program.kind(one.edge) === Edge.bound))
    for (const parameter of parameters) outOfFunction(walking, step, parameter);
  // In `fill({ lines })`, the list that was added to is the caller's own.
  for (const store of [node, ...sources].flatMap((object) => program.membersOf(object, path.head ?? "")))
    if (program.kind(store) === Edge.store) walking.go(step, edge, program.from(store), path.rest);
}

const changesArgument = (kind: EdgeKind): boolean => kind === Edge.mutate || kind === Edge.parameter;

function backTo(walking: Walking, step: Step, edge: number, caller: Caller): void {
  const { program } = walking;
  const { call, calls, isGuess } = caller;
  if (changesArgument(program.kind(edge))) {
    for (const argument of program.in(call, Edge.argument)) {
      if (program.key(argument) === program.key(edge))
        walking.go(step, argument, program.from(argument), step.path, step.label, calls, isGuess);
    }
    return;
  }
  const isReturned = program.kind(edge) === Edge.return;
  const by = isReturned ? program.firstIn(call, Edge.callee) : program.out(call, Edge.catch)[0];
  if (by !== undefined) walking.go(step, by, program.to(by), step.path, step.label, calls, isGuess);
}

/** To the call that the value came in by, or else to every caller. By way of a field, it may have skipped some returns. */
export function outOfFunction(walking: Walking, step: Step, edge: number): void {
  const { program, linker, visitor } = walking;
  const routine = program.kind(edge) === Edge.parameter ? program.from(edge) : program.to(edge);
  for (let { head: entry, rest } = step.calls; entry !== undefined; { head: entry, rest } = rest) {
    const { functions, classes } = linker.calleesOf(entry);
    const isBack = functions.includes(routine) || classes.some((made) => linker.constructorOf(made) === routine);
    if (isBack) return backTo(walking, step, edge, { call: entry, calls: rest, isGuess: false });
  }
  const { callers, handed } = linker.usesOf(routine);
  for (const caller of callers) {
    const calls = caller.calls.items().reduceRight((outer, call) => outer.with(call), step.calls);
    backTo(walking, step, edge, { call: caller.call, calls, isGuess: caller.isGuess });
  }
  // Code that cannot be read, such as a retry, mostly gives back what its callback returns.
  for (const use of changesArgument(program.kind(edge)) ? [] : handed) {
    if (visitor.atHandler?.(step, use) === false || use.step.guesses > 0) continue;
    const caller = { call: program.to(use.argument), calls: step.calls, isGuess: false };
    const { head } = use.step.path;
    if (head === undefined) backTo(walking, step, edge, caller);
    else if (FETCHING_OPTIONS.has(head) && program.kind(edge) === Edge.return)
      walking.go(step, use.argument, caller.call, step.path.with("data"));
  }
}
