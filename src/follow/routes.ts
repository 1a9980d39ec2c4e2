// A walk in the terms of the source: the lines of a route, and the place where one ends short of a receiver.
import { OUT_OF_BUDGET, type RouteGap, type Stop, type Use } from "../model/cap.js";
import { Edge, type EdgeKind } from "../graph/edges.js";
import { MAKES_ERROR } from "../knowledge/carriers.js";
import type { Arrival } from "./arrivals.js";
import { withoutPrefix } from "./calls.js";
import type { Place, Program } from "./program.js";
import type { Step } from "./steps.js";
import type { Takers } from "./takers.js";
import type { Walked } from "./walk.js";

/** From the start of its walk. */
export function stepsTo(last: Step): Step[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = last; step; step = step.before) steps.push(step);
  return steps.reverse();
}

export const isWithin = (use: Use, { file, at }: Place): boolean =>
  use.file === file && use.range[0] <= at && at < use.range[1];

function stopsAlong(program: Program, edges: readonly number[]): Stop[] {
  const stops: Stop[] = [];
  for (const edge of edges) {
    if (edge < 0 || program.at(edge) < 0) continue;
    const [file, line] = [program.fileOf(edge), program.lineOf(program.placeOf(edge))];
    // A statement of several lines is entered more than once on the way out of it.
    if (!stops.some((stop) => stop.line === line && stop.file === file)) stops.push({ file, line });
  }
  return stops;
}

/** It starts at the use, or else where the number first bounds something. */
export function routeOf(program: Program, { step, edge }: Arrival, use: Use | undefined): Stop[] {
  const steps = stepsTo(step);
  const first = steps.findIndex((one) => (use ? isWithin(use, program.placeOf(one.edge)) : one.label !== "limit"));
  const stops = stopsAlong(
    program,
    steps.slice(Math.max(first, 0)).map((one) => one.edge),
  );
  const [end] = stopsAlong(program, [edge]);
  return end
    ? [
        ...stops.filter(
          ({ file, line }, index) => file !== end.file || line !== end.line || (index === 0 && stops.length > 1),
        ),
        end,
      ]
    : stops;
}

/** The edges at which a value leaves the code that can be read. */
const EXITS: readonly (readonly [EdgeKind, string])[] = [
  [Edge.argument, "is passed to CALLEE, which is no known receiver"],
  [Edge.return, "is returned, and no caller was found"],
  [Edge.throw, "is thrown, and nothing was found to catch it"],
  [Edge.field, "is put into a field, and nothing was found to read it"],
];

const DOUBTED = "comes to CALLEE, but by a way too long or too indirect to trust";

/** Whether a value is returned, thrown or put into a field somewhere, and was followed no further. */
export function endsUnseen(program: Program, steps: readonly Step[]): boolean {
  const passed = new Set(steps.map(({ before }) => before));
  const leaves = (node: number): boolean =>
    EXITS.some(([kind]) => kind !== Edge.argument && program.out(node, kind).length > 0);
  return steps.some((step) => !passed.has(step) && leaves(step.node));
}

function gapAt(program: Program, step: Step, why: string, exit = -1): RouteGap | null {
  const edges = [...stepsTo(step).map(({ edge }) => edge), exit];
  const [stop] = stopsAlong(program, [edges.findLast((edge) => edge >= 0 && program.at(edge) >= 0) ?? -1]);
  return stop ? { ...stop, why } : null;
}

/** The furthest place where the walk lost sight of a value, or else where it last saw one. */
export function gapAfter(takers: Takers, { steps, isCutShort }: Walked): RouteGap | null {
  const { program } = takers.calls;
  const last = steps.at(-1);
  if (!last) return null;
  if (isCutShort) return gapAt(program, last, OUT_OF_BUDGET);
  const what = last.label === "limit" ? "the limit" : "what is kept";
  const passed = new Set(steps.map(({ before }) => before));
  for (const step of steps.toReversed().filter((one) => !passed.has(one))) {
    for (const [kind, words] of EXITS) {
      const [exit] = program.out(step.node, kind);
      if (exit === undefined || (kind === Edge.argument && MAKES_ERROR.test(program.writtenCallee(program.to(exit)))))
        continue;
      const [callee] = withoutPrefix(program.writtenCallee(program.to(exit))).split("(");
      const why = kind === Edge.argument && takers.ofArguments(program.to(exit)) ? DOUBTED : words;
      return gapAt(
        program,
        step,
        `${what} ${why.replace("CALLEE", () => (callee ? `\`${callee}\`` : "a call"))}`,
        exit,
      );
    }
  }
  return gapAt(program, last, `nothing was found to use ${what} after this`);
}
