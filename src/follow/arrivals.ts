// Walking some values to the receivers that they reach.
import { Edge } from "../graph/edges.js";
import {
  BESIDE_A_PROMPT,
  BESIDE_A_RESULT,
  MARKED,
  MESSAGE_WITH_ROLE,
  NAMED_AS_PROMPT,
  PRINTS,
  SKILL_OUTPUT,
  SKILL_SCRIPT,
  TOOL_BODY,
  TOOL_LIST,
  TOOL_RESULT,
} from "../knowledge/receivers.js";
import { MAX_STEPS_PAST_MODEL, MAX_STEPS_PAST_READER } from "./budgets.js";
import type { KnownCall } from "./apis.js";
import type { Callees, Uses } from "./calls.js";
import { isDoubtful, type Way } from "./doubts.js";
import type { Program } from "./program.js";
import { endsUnseen, stepsTo } from "./routes.js";
import { stepOn, type Step, type Visitor } from "./steps.js";
import type { Takers } from "./takers.js";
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

/** A tool's other methods, such as those that draw it, give the model nothing. */
function isBesideBody(program: Program, handed: Step): boolean {
  const method = program.out(stepsTo(handed)[0]?.node ?? 0, Edge.method)[0];
  if (method === undefined || TOOL_BODY.has(program.key(method))) return false;
  return [...TOOL_BODY].some((body) => program.membersOf(program.to(method), body).length > 0);
}

type Own = Pick<Visitor, "admits" | "atError"> & Partial<Pick<Way, "isOne">>;

class Seeker implements Visitor {
  readonly seeksReaders = true;
  readonly admits: Own["admits"];
  readonly atError: Own["atError"];
  readonly arrivals: Arrival[] = [];
  /** Where a message goes on from the shape that showed it to be one. */
  readonly pastShapes: Step[] = [];
  /** Something went to code that is neither read nor known. */
  isHandedOn = false;
  #enough = Infinity;
  #spent = 0;
  readonly #isOne: boolean;
  readonly #takers: Takers;
  readonly #program: Program;
  readonly #knowsOnlyApis: boolean;

  constructor(takers: Takers, { admits, atError, isOne = false }: Own, knowsOnlyApis = false) {
    this.admits = admits;
    this.atError = atError;
    this.#isOne = isOne;
    this.#takers = takers;
    this.#program = takers.calls.program;
    this.#knowsOnlyApis = knowsOnlyApis;
  }

  #arrives(known: KnownCall, step: Step, edge: number): boolean {
    if (!isSeenBy(known, step) || (this.#knowsOnlyApis && known.ground === "name")) return false;
    const way = { program: this.#program, known, steps: stepsTo(step), edge, spent: this.#spent, isOne: this.#isOne };
    if (known.ground !== "declared" && isDoubtful(way)) return false;
    // No other receiver outranks a model, so once one is found for sure, the walk only looks a little further.
    const isModel = known.axis === "prompt" && known.ground !== "name";
    if (known.axis !== "record")
      this.#enough = Math.min(this.#enough, isModel ? MAX_STEPS_PAST_MODEL : MAX_STEPS_PAST_READER);
    this.arrivals.push({ known, step, edge });
    return true;
  }

  isSatisfied(spent: number): boolean {
    this.#spent = spent;
    return spent > this.#enough;
  }

  atArgument(step: Step, edge: number, { functions }: Callees): boolean {
    const [program, { label }] = [this.#program, step];
    const call = program.to(edge);
    const isBody = label !== "limit" && label !== "asked" && program.key(edge) !== "0";
    const known = this.#takers.ofArguments(call) ?? (isBody ? this.#takers.ofRequest(call) : undefined);
    if (!known) {
      this.isHandedOn ||= functions.length === 0;
      return true;
    }
    if (label === "limit" && known.axis === "prompt") {
      // A limit that is given to a model bounds its reply. One in a tool's definition bounds its arguments or its result.
      const tool = this.#takers.ofResults(call);
      if (tool) this.#arrives({ ...tool, isBounded: true }, step, edge);
      return true;
    }
    if (known.axis === "prompt" && [BESIDE_A_RESULT, BESIDE_A_PROMPT].some((keys) => keys.test(program.key(edge))))
      return false;
    if (known.axis === "prompt" && BESIDE_A_PROMPT.test(step.path.head ?? "")) return false;
    if (label === "limit" && known.axis === "record" && !known.isBounded) return false;
    if (label !== "asked" && PRINTS.test(known.by) && SKILL_SCRIPT.test(program.fileOf(edge)))
      this.#arrives(SKILL_OUTPUT, step, edge);
    this.#arrives(known, step, edge);
    return false;
  }

  atHandler(step: Step, { argument, step: handed }: Uses["handed"][number]): boolean {
    const isListed = TOOL_LIST.test(this.#program.key(argument)) || handed.path.some((key) => TOOL_LIST.test(key));
    const isTool = isListed && !isBesideBody(this.#program, handed);
    const call = this.#program.to(argument);
    const known =
      this.#takers.ofResults(call) ?? (isTool ? MARKED.get(TOOL_RESULT) : this.#takers.ofWording(call, handed));
    if (known && step.label !== "limit") this.#arrives(known, step, argument);
    return !known;
  }

  atMark(step: Step, edge: number): boolean {
    const known = MARKED.get(this.#program.key(edge));
    if (!known || step.label === "limit" || (this.#knowsOnlyApis && known.ground !== "api")) return true;
    if (!this.#arrives(known, step, edge) || known.ground === "name") return true;
    if (known.by !== TOOL_RESULT) this.pastShapes.push(stepOn(step, edge, this.#program.to(edge)));
    return false;
  }
}

/** What is called a prompt, or shaped as a message, may only be shown. That is sure where all its ways end in sight. */
function isOnlyShown(program: Program, seeker: Seeker, { steps, isCutShort }: Walked): boolean {
  const axes = seeker.arrivals.flatMap(({ known }) => (NAMED_AS_PROMPT.has(known.by) ? [] : known.axis));
  const isShown = axes.includes("output") && !axes.includes("store") && !axes.includes("prompt");
  return isShown && !seeker.isHandedOn && !isCutShort && !endsUnseen(program, steps);
}

/** `own.admits` may turn steps aside, for a walk of their own. */
export function reachFrom(takers: Takers, starts: readonly Step[], budget: number, own: Own = {}): Reached {
  const { program } = takers.calls;
  const seeker = new Seeker(takers, own);
  const walked = walk(takers.calls, starts, budget, seeker);
  const { arrivals, pastShapes } = seeker;
  if (pastShapes.length === 0) {
    const isNamedOnly =
      arrivals.some(({ known }) => NAMED_AS_PROMPT.has(known.by)) && isOnlyShown(program, seeker, walked);
    return { ...walked, arrivals: isNamedOnly ? arrivals.filter(({ known }) => known.axis !== "prompt") : arrivals };
  }
  // A message goes on into histories and sessions, and from there everywhere. Only an API close by says more of it.
  const further = new Seeker(takers, {}, true);
  const beyond = walk(takers.calls, pastShapes, MAX_STEPS_PAST_MODEL, further);
  const isSaved =
    further.arrivals.length > 0 &&
    further.arrivals.every(({ known, step }) => known.axis === "store" && pastShapes.includes(step));
  const isUnsent = isSaved || isOnlyShown(program, further, beyond);
  const sure = arrivals.filter(({ known }) => !isUnsent || known.by !== MESSAGE_WITH_ROLE);
  return { ...walked, arrivals: sure.concat(further.arrivals) };
}
