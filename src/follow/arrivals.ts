// Walking some values to the receivers that they reach.
import { memoize } from "../model/memoize.js";
import type { Declaration } from "../model/cap.js";
import { Edge } from "../graph/edges.js";
import {
  BESIDE_A_RESULT,
  LOG_LEVELS,
  MARKED,
  NAMED_PROMPT,
  OWN_LOGGER,
  PRINTS,
  SENDS_REQUEST,
  SKILL_OUTPUT,
  SKILL_SCRIPT,
  TAKES_NAME_FIRST,
  TOOL_LIST,
  TOOL_RESULT,
} from "../knowledge/receivers.js";
import { MAX_STEPS_PAST_MODEL, MAX_STEPS_PAST_READER } from "./budgets.js";
import { knownCall, type KnownCall } from "./apis.js";
import { withoutPrefix, type CallGraph } from "./calls.js";
import { makingOf } from "./origins.js";
import type { Program } from "./program.js";
import { endsUnseen, stepsTo } from "./routes.js";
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

/** One field of one item, which names a file or is saved far from the cut, would be stored the same without that cut. */
function isAside(program: Program, last: Step, argument: number, { by }: KnownCall): boolean {
  const field = stepsTo(last).find(
    ({ before, edge, node }) =>
      before?.label === "kept" &&
      before.path.length === 0 &&
      before.before?.node !== before.node &&
      program.kind(edge) === Edge.load &&
      program.out(node, Edge.callee).length === 0,
  );
  const isName = program.key(argument) === "0" && TAKES_NAME_FIRST.test(by);
  return field !== undefined && (isName || program.fileOf(field.edge) !== program.fileOf(argument));
}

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
    let isHandedOn = false;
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
      isHandedOn ||= !known && this.#calls.calleesOf(program.to(edge)).functions.length === 0;
      // One in the definition of a tool is of its arguments or its result.
      const tool =
        step.label === "limit" && known?.axis === "prompt" ? this.#takerOfResults(program.to(edge)) : undefined;
      if (tool) arrives({ ...tool, isBounded: true }, step, edge);
      // A limit that is given to a model bounds its reply.
      if (!known || (step.label === "limit" && known.axis === "prompt")) return true;
      if (step.label === "limit" && known.axis === "record" && !known.isBounded) return false;
      if (PRINTS.test(known.by) && step.label !== "asked" && SKILL_SCRIPT.test(program.fileOf(edge)))
        arrives(SKILL_OUTPUT, step, edge);
      if (known.axis !== "store" || !isAside(program, step, edge, known)) arrives(known, step, edge);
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
    // What is called a prompt may only be shown. That is sure where all its ways end in sight.
    const isShown =
      arrivals.some(({ known }) => known.axis === "output") && !arrivals.some(({ known }) => known.axis === "store");
    const isNamed = ({ known }: Arrival): boolean => known.by === NAMED_PROMPT;
    if (
      !isHandedOn &&
      !isCutShort &&
      pastShapes.length === 0 &&
      isShown &&
      arrivals.some(isNamed) &&
      !endsUnseen(program, steps)
    )
      return { steps, isCutShort, arrivals: arrivals.filter((arrival) => !isNamed(arrival)) };
    if (pastShapes.length === 0) return { steps, isCutShort, arrivals };

    // A message goes on into histories and sessions, and from there everywhere. Only an API close by says more of it.
    const found = arrivals.length;
    visitor.isSatisfied = visitor.admits = visitor.atError = undefined;
    visitor.atMark = (step, edge) => MARKED.get(program.key(edge))?.ground !== "api" || atMark(step, edge);
    walk(this.#calls, pastShapes, MAX_STEPS_PAST_MODEL, visitor);
    return { steps, isCutShort, arrivals: arrivals.filter(({ known }, at) => at < found || known.ground !== "name") };
  }
}
