// Routes that the graph shows, and that are too often wrong to report.
import { Edge } from "../graph/edges.js";
import { MAKES_REQUEST } from "../knowledge/carriers.js";
import { NAMED_AS_PROMPT, TAKES_NAME_FIRST, type Known } from "../knowledge/receivers.js";
import { MAX_FIELDS_OF_LIMIT, MAX_RETHROWS, MAX_STEPS_OF_NEAR_READER } from "./budgets.js";
import type { Program } from "./program.js";
import type { Step } from "./steps.js";

export interface Way {
  program: Program;
  known: Known;
  steps: readonly Step[];
  /** The edge from the last step to the receiver. */
  edge: number;
  /** How much of its budget the walk had spent. */
  spent: number;
  /** What is kept is one thing, such as a model's reply, and its fields are no items. */
  isOne: boolean;
}

/** The steps at which one field was taken of one item of what is kept. */
const fieldsOfItem = ({ program, steps }: Way): Step[] =>
  steps.filter(
    ({ before, edge, node }) =>
      before?.label === "kept" &&
      before.path.length === 0 &&
      before.before?.node !== before.node &&
      program.kind(edge) === Edge.load &&
      program.out(node, Edge.callee).length === 0,
  );

/** One field of one item, which names a file or is saved far from the cut, would be stored the same without that cut. */
function isStoredAside(way: Way): boolean {
  const { program, known, edge, isOne } = way;
  const [field] = known.axis === "store" && !isOne ? fieldsOfItem(way) : [];
  const isName = program.key(edge) === "0" && TAKES_NAME_FIRST.test(known.by);
  return field !== undefined && (isName || program.fileOf(field.edge) !== program.fileOf(edge));
}

/** A list of sessions or of jobs has prompts among its fields, and they are copied without asking any model. */
function copiesPrompt(way: Way): boolean {
  const { program, known, steps, edge: last } = way;
  if (known.axis !== "prompt" || program.kind(last) !== Edge.receive) return false;
  const reads = NAMED_AS_PROMPT.has(known.by) ? steps : steps.at(-1)?.label === "kept" ? fieldsOfItem(way) : [];
  return reads.some(({ edge }) => program.kind(edge) === Edge.load && /prompt$/i.test(program.key(edge)));
}

/** Code that cannot be read is only presumed to give what the limit bounds. */
function isPresumed({ program, steps }: Way): boolean {
  const first = steps.find(({ label }) => label !== "limit");
  return (
    first !== undefined &&
    program.kind(first.edge) === Edge.argument &&
    !MAKES_REQUEST.test(program.writtenCallee(program.to(first.edge)))
  );
}

/** A store is only sure close by. So is a person who gets what is presumed. */
function isTooFar(way: Way): boolean {
  const { axis } = way.known;
  return way.spent > MAX_STEPS_OF_NEAR_READER && (axis === "store" || (axis === "output" && isPresumed(way)));
}

/** Nobody fetches for a log, which mostly gets a count or an error of such a call. */
const logsPresumed = (way: Way): boolean => way.known.axis === "record" && isPresumed(way);

/** An error meets every handler above it, whichever kinds those take. */
const isThrownFar = ({ program, steps }: Way): boolean =>
  steps.filter(({ edge }) => program.kind(edge) === Edge.catch).length > MAX_RETHROWS;

/** A class stands for all its instances, so each field that a limit passes through mixes it up with other limits. */
const isHandedAround = ({ program, steps }: Way): boolean =>
  steps.filter(
    ({ before, edge }) =>
      before?.label === "limit" && program.kind(edge) === Edge.load && program.from(edge) !== before.node,
  ).length > MAX_FIELDS_OF_LIMIT;

const DOUBTS = [isTooFar, logsPresumed, isThrownFar, isHandedAround, isStoredAside, copiesPrompt];

export const isDoubtful = (way: Way): boolean => DOUBTS.some((holds) => holds(way));
