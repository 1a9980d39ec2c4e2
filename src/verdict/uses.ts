// From the sinks that a number reaches to its uses. What the number is called, and its other uses, may lift a loss.
import type { Cap, Overflow, Unit, Use } from "../model/cap.js";
import { wordsOfRule, type RuleName } from "../model/rules.js";
import { countsEvents, namesNoContent, namesReach } from "../knowledge/vocabulary.js";
import { overallVerdict, rulingOf, worstOverflow, type Hit, type Summary } from "../follow/limits/hits.js";

export const boundsNoContent = (unit: Unit): boolean => unit === "time" || unit === "attempts";

/** What the rules know of the cap. `telling` has the files that mark or split at its limit, each with its worst such verdict. */
interface Named {
  unit: Unit;
  name: string;
  telling: ReadonlyMap<string, Overflow>;
}

/** The first that answers overrules the sink's own verdict. */
const OVERRULINGS: readonly (readonly [RuleName, (hit: Hit, cap: Named) => Overflow | false | undefined])[] = [
  // When time or attempts run out, no content is dropped that a notice could count.
  [
    "no-content",
    ({ operation, overflow }, { unit }) =>
      boundsNoContent(unit) && operation !== "slice" && /^(silent|marked|unknown)$/.test(overflow) && "unknown",
  ],
  // What lies beyond a reach is not dropped: its turn comes later.
  [
    "no-content",
    ({ operation, overflow }, { unit, name }) =>
      overflow === "silent" &&
      !boundsNoContent(unit) &&
      (namesReach(name) || namesNoContent(name) || (operation !== "slice" && countsEvents(name))) &&
      "unknown",
  ],
  [
    "serves-other-use",
    ({ overflow, kind, file }, { telling }) => overflow === "silent" && kind !== "slice" && telling.get(file),
  ],
  ["notice-dropped", ({ overflow, forCallers }) => forCallers !== overflow && forCallers],
];

// Keys are spelled out, since spreading takes V8's slow path and a warm run does little else.
function useOf(hit: Hit, cap: Named): Use {
  const { file, line, column, endLine, endColumn, range, operation, subject, subjectRange, limitRange } = hit;
  const { scope, label, unit, keeps, saved, hazards, cutsCodeUnits, uncheckedStop } = hit;
  const [rule, answer] = OVERRULINGS.find(([, answers]) => answers(hit, cap)) ?? [];
  const overflow = answer?.(hit, cap) || hit.overflow;
  return {
    file,
    line,
    column,
    endLine,
    endColumn,
    range,
    operation,
    scope,
    label,
    subject,
    subjectRange,
    limitRange,
    unit,
    overflow,
    decidedBy: rulingOf(hit, rule),
    keeps: rule && overflow === "unknown" ? null : keeps,
    saved,
    axis: null,
    hazards,
    cutsCodeUnits,
    uncheckedStop,
    inside: hit.inside,
  };
}

/** That a request comes in pages says nothing of a loop that stops gathering them. */
const tells = ({ overflow, kind, rule }: Hit): boolean =>
  overflow === "marked" ||
  (overflow === "parts" && !(kind === "option" && rule === "next-page")) ||
  (overflow === "counted" && kind === "guard");

export function usesOf(hits: readonly Hit[], unit: Unit, name: string | null): Use[] {
  const telling = new Map<string, Overflow>();
  for (const { file, overflow } of hits.filter(tells))
    telling.set(file, worstOverflow([overflow, telling.get(file) ?? overflow]));
  const cap = { unit, name: name ?? "", telling };
  const withVerdict = new Set(hits.filter(({ overflow }) => overflow !== "unknown").map(({ file }) => file));
  return hits
    .filter((hit) => !(hit.isOpaque && hit.overflow === "unknown" && withVerdict.has(hit.file)))
    .map((hit) => useOf(hit, cap));
}

/** A test that was read to its end, or a schema that only describes a bound, hides no loss as unread code may. */
const showsNothing = ({ overflow, operation, decidedBy }: Use): boolean =>
  overflow === "unknown" && (operation === "guard" || operation === "schema") && decidedBy?.rule !== "no-content";

/** A cap takes the worst overflow among its uses, and with it that use's rule. */
export function verdictOfCap(
  { file, line }: Pick<Cap, "file" | "line">,
  uses: readonly Use[],
): Pick<Cap, keyof Summary | "decidedBy"> {
  const telling = uses.filter((use) => !showsNothing(use));
  const verdict = overallVerdict(uses);
  verdict.overflow = worstOverflow(telling.map(({ overflow }) => overflow));
  const worst = uses.find(({ overflow }) => overflow === verdict.overflow);
  return Object.assign(verdict, {
    decidedBy: worst?.decidedBy ?? { rule: "no-use", says: wordsOfRule("no-use"), file, line },
  } as const);
}
