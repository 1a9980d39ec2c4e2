// Whether what tells of a cut reaches the same receiver as what the cut keeps.
import { memoize } from "../model/memoize.js";
import { Edge } from "../graph/edges.js";
import { reachFrom, type Arrival } from "./arrivals.js";
import type { Bounded } from "./bounded.js";
import type { Program } from "./program.js";
import { endsUnseen, stepsTo } from "./routes.js";
import { relabelled, stepOn, type Step } from "./steps.js";
import type { Takers } from "./takers.js";

export interface Notices {
  reach(arrival: Arrival): boolean;
  isOnlyLogged: boolean;
}

const isLog = ({ known }: Arrival): boolean => known.axis === "record" || /^(console\.|print$)/.test(known.by);

/** A log or a screen is read as a whole, whichever call wrote each part. */
const isSameReader = (a: Arrival, b: Arrival): boolean =>
  (isLog(a) && isLog(b)) || (a.known.axis === "output" && a.known.by === b.known.by);

/** The length of what a slice is taken from, wherever that is read. */
function sizesOfSubject(program: Program, cut: Step): Step[] {
  const subjects = program.in(cut.node, Edge.copy).flatMap((copy) => {
    const subject = program.from(copy);
    const load = program.firstIn(subject, Edge.load);
    if (load === undefined) return subject;
    const twins = program
      .out(program.from(load), Edge.load)
      .filter((other) => program.key(other) === program.key(load));
    return twins.map((twin) => program.to(twin));
  });
  const sizes = subjects.flatMap((subject) => program.out(subject, Edge.size));
  return sizes.map((edge) => stepOn(cut, edge, program.to(edge), cut.path, "size"));
}

const WRITING = [Edge.copy, Edge.mix, Edge.print, Edge.add];

/** Whether one of these texts is put together with one that says that something is missing. */
function isMadeWithSign(program: Program, texts: readonly number[], budget: number): boolean {
  const parts = new Set(texts);
  for (const part of parts) {
    if (program.firstIn(part, Edge.sign) !== undefined || parts.size > budget) return true;
    for (const kind of WRITING) for (const edge of program.in(part, kind)) parts.add(program.from(edge));
  }
  return false;
}

/** For a cut that has a sign. Where the walk cannot find that sign, it is taken to go with the text. */
export function noticesOf(
  program: Program,
  takers: Takers,
  { cut, notices }: Bounded,
  ofKept: readonly Arrival[],
  budget: number,
): Notices {
  const starts = [
    ...notices.map((step) => relabelled(step, "size")),
    ...cut.flatMap((step) => sizesOfSubject(program, step)),
  ];
  const apart = reachFrom(takers, starts, budget);
  const places = new Set(apart.steps.map(({ node, path }) => `${node} ${path.items().join()}`));
  const holdsNotice = memoize(({ step: last }: Arrival): boolean => {
    const steps = stepsTo(last).filter(({ label }) => label !== "limit");
    const texts = steps
      .filter(({ path, edge }) => path.length === 0 && program.kind(edge) !== Edge.cut)
      .map(({ node }) => node);
    return (
      steps.some(({ node, path }) => places.has(`${node} ${path.items().join()}`)) ||
      isMadeWithSign(program, texts, budget)
    );
  });
  const told = [...apart.arrivals, ...ofKept.filter((arrival) => isLog(arrival) && holdsNotice(arrival))];
  const ends = new Set(told.map(({ edge }) => program.to(edge)));
  const isFound = told.length > 0 && !apart.isCutShort;
  return {
    reach: (arrival) =>
      !isFound ||
      told.some((other) => isSameReader(arrival, other)) ||
      ends.has(program.to(arrival.edge)) ||
      holdsNotice(arrival),
    isOnlyLogged: isFound && told.every(isLog) && !endsUnseen(program, apart.steps),
  };
}
