import type { Plan } from "../measure/plan.js";
import type { MeasuredRun, Outcome } from "../measure/run.js";
import { groupBy } from "../model/group-by.js";
import { plural } from "../report/terminal-text.js";

const FOR_BUNDLES = [
  "If the code is bundled, build it under caplint measure, with this in the bundler's configuration:",
  '  import caplint from "caplint/unplugin";',
  "  plugins: [caplint.vite()]  // or rollup, esbuild, webpack",
  "For any other build, put the sentinel in the source: caplint fix measure",
];
const FOR_PYTHON = "Python has to keep its PYTHONPATH, run the project's own files, and start without -I, -E or -S.";

const countOf = <Item>(items: Iterable<Item>, wanted: Item): number =>
  [...items].filter((one) => one === wanted).length;
const hasAny = (files: object): boolean => Object.keys(files).length > 0;

function whyNothing({ caps, javascript, python }: Plan, run: MeasuredRun): string[] {
  if (caps.length === 0) return ["No cap was found below this folder."];
  if (caps.every(({ obstacle }) => obstacle)) return ["No cap here has a cut that can be observed."];
  if (run.outcomes.includes("partly")) return ["No cap that ran was seen in all its uses."];
  if (countOf(run.files.values(), "instrumented") > 0)
    return ["Files were instrumented, but none of their cuts ran at the value in the source."];
  if (run.ending.code)
    return [
      `The command failed with exit code ${run.ending.code}, and no file with an observable cap had come through a loader.`,
    ];
  return [
    "No file with an observable cap came through a loader.",
    ...(hasAny(python) ? [FOR_PYTHON] : []),
    ...(hasAny(javascript) ? FOR_BUNDLES : []),
  ];
}

/** Accounts for every cap. */
function account({ caps }: Plan, outcomes: Outcome[]): (string | false)[] {
  const obstacles = caps.flatMap(({ obstacle }) => obstacle ?? []);
  const observable = caps.length - obstacles.length;
  const [ran, partly] = [caps.length - countOf(outcomes, "idle"), countOf(outcomes, "partly")];
  const reasons = [...groupBy(obstacles, (reason) => reason)].sort(([, a], [, b]) => b.length - a.length);
  const width = String(reasons[0]?.[1].length).length;
  return [
    caps.length > 0 && `${observable} could be observed, and ${ran} ran.`,
    observable > ran &&
      ran > 0 &&
      `Unmeasured: ${plural(observable - ran, "cap")} never ran, or gave no figure at the value in the source.`,
    partly > 0 && `Unmeasured: ${plural(partly, "cap")} cut nothing where observed, and may have cut elsewhere.`,
    reasons.length > 0 && `Unmeasured: ${plural(obstacles.length, "cap")} could not be observed.`,
    ...reasons.map(([reason, { length }]) => `  ${String(length).padStart(width)}  ${reason}`),
  ];
}

/** What a run measured, and each gap in it. `censusCommand` is what to type next. */
export function summarize(plan: Plan, run: MeasuredRun, censusCommand: string): string {
  const { outcomes, signs } = run;
  const measured = countOf(outcomes, "cut") + countOf(outcomes, "uncut");
  const changedFiles = countOf(run.files.values(), "changed");
  const headline =
    measured === 0
      ? `nothing was measured. ${whyNothing(plan, run).join("\n  ")}`
      : `measured ${measured} of ${plural(outcomes.length, "cap")}, of which ${countOf(outcomes, "cut")} cut something.`;
  return [
    `caplint: ${headline}`,
    ...account(plan, outcomes),
    plan.unscannedFiles > 0 && `${plural(plan.unscannedFiles, "file")} could not be scanned; caplint check says why.`,
    changedFiles > 0 && `${plural(changedFiles, "file")} had been changed or compiled when loaded, and ran unmeasured.`,
    signs.has("unwatched-javascript") &&
      (hasAny(plan.javascript) || !hasAny(plan.python)) &&
      "A Node process ran unmeasured, under the permission model or with an environment of its own.",
    signs.has("unwatched-python") &&
      hasAny(plan.python) &&
      "A Python process ran unmeasured, with -I, -E, -S or an environment of its own.",
    signs.has("bundled") && "What was bundled holds the sentinel. Build it again before you ship it.",
    measured > 0 && `See what each lost: ${censusCommand}`,
  ]
    .filter((line) => line !== false)
    .join("\n  ");
}
