// Walking some values to the receivers that they reach.
import { memoize } from "../model/memoize.js";
import type { Declaration } from "../model/cap.js";
import { Edge } from "../graph/edges.js";
import {
  BESIDE_A_RESULT,
  LOG_LEVELS,
  MARKED,
  OWN_LOGGER,
  SENDS_REQUEST,
  TAKES_NAME_FIRST,
  TOOL_LIST,
  TOOL_RESULT,
} from "../knowledge/receivers.js";
import { MAX_STEPS_PAST_MODEL, MAX_STEPS_PAST_READER } from "./budgets.js";
import { knownCall, type KnownCall } from "./apis.js";
import { withoutPrefix, type CallGraph } from "./calls.js";
import { makingOf } from "./origins.js";
import type { Program } from "./program.js";
import { stepsTo } from "./routes.js";
import { stepOn, type Step, type Visitor } from "./steps.js";
import { walk, type Walked } from "./walk.js";

export interface Arrival {
  known: KnownCall;
  step: Step;
  /** The edge by which the step reaches the receiver. */
  edge: number;
}

export interface Reached extends Walked {
  arrivals: Arrival[];
}

const isSeenBy = ({ axis }: KnownCall, step: Step): boolean =>
  axis === "prompt" ? !step.path.some((key) => BESIDE_A_RESULT.test(key)) : step.label !== "asked";

/** Whether a step follows one field of what is kept, and not all of it. */
const isOfItem = (program: Program, last: Step): boolean =>
  stepsTo(last).some(
    ({ before, edge, node }) =>
      before?.label === "kept" &&
      before.path.length === 0 &&
      program.kind(edge) === Edge.load &&
      program.out(node, Edge.callee).length === 0,
  );

/** The project's own logger has a method for each level, wherever it then writes. */
function loggerOf(calls: CallGraph, call: number): KnownCall | undefined {
  const { program } = calls;
  const { functions, isGuess } = calls.calleesOf(call);
  const [method] = isGuess ? [] : functions.flatMap((routine) => program.out(routine, Edge.method));
  if (method === undefined || !LOG_LEVELS.has(program.key(method))) return undefined;
  const levels = [...LOG_LEVELS].filter((level) => program.membersOf(program.to(method), level).length > 0);
  return levels.includes("debug") && levels.length > 2 ? OWN_LOGGER : undefined;
}

export class Arrivals {
  readonly #calls: CallGraph;
  readonly #takerOfArguments: (call: number) => KnownCall | undefined;
  readonly #takerOfResults: (call: number) => KnownCall | undefined;

  constructor(calls: CallGraph, declaredIn: (file: string) => readonly Declaration[]) {
    const { program } = calls;
    const taker = (takes?: "result") => (call: number) =>
      knownCall(
        program.writtenCallee(call),
        calls.calleesOf(call),
        declaredIn(program.fileOf(program.firstIn(call, Edge.callee) ?? 0)),
        takes,
      );
    this.#calls = calls;
    const known = taker();
    this.#takerOfArguments = memoize((call: number) => known(call) ?? loggerOf(calls, call));
    this.#takerOfResults = memoize(taker("result"));
  }

  /** Who is at the address of a request, where all its known addresses agree. */
  readonly #addresseeOf = memoize((call: number): KnownCall | undefined => {
    const { program } = this.#calls;
    const [written = ""] = withoutPrefix(program.writtenCallee(call)).split("(");
    if (!SENDS_REQUEST.test(written) || this.#calls.calleesOf(call).functions.length > 0) return undefined;
    const addresses = program.in(call, Edge.argument).filter((edge) => /^(0|url)$/.test(program.key(edge)));
    const { edges } = makingOf(
      program,
      addresses.map((edge) => program.from(edge)),
      this.#calls,
    );
    const [by, other] = new Set(
      edges.flatMap((edge) => (program.kind(edge) === Edge.address ? program.key(edge) : [])),
    );
    return other === undefined ? MARKED.get(by ?? "") : undefined;
  });

  /** `admits` may turn steps aside, for a walk of their own. */
  from(starts: readonly Step[], budget: number, own: Pick<Visitor, "admits" | "atError"> = {}): Reached {
    const { program } = this.#calls;
    const arrivals: Arrival[] = [];
    const pastShapes: Step[] = [];
    let enough = Infinity;
    const arrives = (known: KnownCall, step: Step, edge: number): boolean => {
      if (!isSeenBy(known, step)) return false;
      if (known.axis !== "record") {
        const isModel = known.axis === "prompt" && known.ground !== "name";
        enough = Math.min(enough, isModel ? MAX_STEPS_PAST_MODEL : MAX_STEPS_PAST_READER);
      }
      arrivals.push({ known, step, edge });
      return true;
    };
    const atArgument = (step: Step, edge: number): boolean => {
      const isContent = step.label !== "limit" && step.label !== "asked" && program.key(edge) !== "0";
      const known =
        this.#takerOfArguments(program.to(edge)) ?? (isContent ? this.#addresseeOf(program.to(edge)) : undefined);
      // A limit that is given to a model bounds its reply.
      if (!known || (step.label === "limit" && known.axis === "prompt")) return true;
      if (step.label === "limit" && known.axis === "record" && !known.isBounded) return false;
      // A file is named after one item as it would be without the cut.
      const isName = known.axis === "store" && program.key(edge) === "0" && TAKES_NAME_FIRST.test(known.by);
      if (!isName || !isOfItem(program, step)) arrives(known, step, edge);
      return false;
    };
    const atHandler: Visitor["atHandler"] = (step, { argument, step: { path } }) => {
      const isTool = [program.key(argument), ...path.items()].some((key) => TOOL_LIST.test(key));
      const known = this.#takerOfResults(program.to(argument)) ?? (isTool ? MARKED.get(TOOL_RESULT) : undefined);
      if (known && step.label !== "limit") arrives(known, step, argument);
      return !known;
    };
    const atMark = (step: Step, edge: number): boolean => {
      const known = MARKED.get(program.key(edge));
      if (!known || step.label === "limit" || !arrives(known, step, edge) || known.ground === "name") return true;
      if (known.by !== TOOL_RESULT) pastShapes.push(stepOn(step, edge, program.to(edge)));
      return false;
    };
    // No other receiver outranks a model, so once one is found for sure, the walk only looks a little further.
    const isSatisfied = (spent: number): boolean => spent > enough;
    const { admits, atError } = own;
    const visitor: Visitor = { seeksReaders: true, isSatisfied, admits, atError, atArgument, atHandler, atMark };
    const { steps, isCutShort } = walk(this.#calls, starts, budget, visitor);
    if (pastShapes.length === 0) return { steps, isCutShort, arrivals };

    // A message goes on into histories and sessions, and from there everywhere. Only an API close by says more of it.
    const found = arrivals.length;
    visitor.isSatisfied = visitor.admits = visitor.atError = undefined;
    visitor.atMark = (step, edge) => MARKED.get(program.key(edge))?.ground !== "api" || atMark(step, edge);
    walk(this.#calls, pastShapes, MAX_STEPS_PAST_MODEL, visitor);
    return { steps, isCutShort, arrivals: arrivals.filter(({ known }, at) => at < found || known.ground !== "name") };
  }
}
