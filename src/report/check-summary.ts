import type { Cap } from "../model/cap.js";
import { relativePath } from "../model/id.js";
import type { Finding } from "../check/finding.js";
import { sparedIn } from "../check/gated-drift.js";
import { standingsIn } from "../moves/drift.js";
import { groupBy } from "../model/group-by.js";
import { isReadyMade } from "../registry/ready-gates.js";
import type { Standing } from "../registry/standing.js";
import { isLeftOutAsUnknown } from "../scan/gate.js";
import { type GatedSurvey, placeInGate } from "../scan/gated-survey.js";
import type { Survey } from "../scan/model.js";
import { describeUnread } from "./census-words.js";
import { type Colors, harmless, plural, quoteArgument } from "./terminal-text.js";

const OUTSIDE = "outside the gate";
/** With no `gate`, only a library's default can lie outside. */
const DEFAULTS = "library defaults that need no entry";
const SINGULAR: Partial<Record<string, string>> = {
  guesses: "guess",
  [DEFAULTS]: "library default that needs no entry",
};

/**
 * The verdict, how many caps are kept and how many are debt, and what was not read.
 * `unstaged` holds the registries whose text on the disk is not the one that was judged.
 */
export function formatSummary(
  findings: readonly Finding[],
  survey: GatedSurvey,
  colors: Colors,
  unstaged: readonly string[] = [],
): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;
  const tally = [errors > 0 && plural(errors, "error"), warnings > 0 && plural(warnings, "warning")].filter(Boolean);
  const verdict = `${errors > 0 ? "Failed" : "Passed"}${tally.length > 0 ? ` with ${tally.join(" and ")}` : ""}.`;

  const standings = standingsIn(survey);
  const outside = outsideIn(survey);
  const byStatus = groupBy(standings, ({ cap, status, registry }) => {
    if (outside.caps.has(cap)) return registry.gate ? OUTSIDE : DEFAULTS;
    return status === "door" || status === "failure" ? "kept" : status === "guess" ? "guesses" : status;
  });
  const counts = (["kept", "guesses", "not-a-cap", "unreviewed", "unnamed", OUTSIDE, DEFAULTS] as const)
    .filter((status) => byStatus.has(status) || status === "kept" || status === "unreviewed")
    .map((status) => plural(byStatus.get(status)?.length ?? 0, SINGULAR[status] ?? status, status));
  const scanned = [...survey.files.values()].filter(({ judged }) => judged).length;
  const caps = `${plural(standings.length, "cap")} in ${plural(scanned, "file")}: ${counts.join(", ")}.`;

  const lines = [
    `${colors.bold((errors > 0 ? colors.red : colors.green)(verdict))} ${scanned > 0 ? caps : "No source file was scanned."}`,
  ];
  lines.push(...describeGate(survey, standings, outside));
  lines.push(...describeGaps(survey).map((gap) => colors.dim(gap)));
  if (errors > 0 && unstaged.length > 0) {
    const files = unstaged.map((file) => quoteArgument(relativePath(survey.cwd, file)));
    lines.push(
      `A reason counts only once it is staged, and the registry has changes that are not: git add ${files.join(" ")}`,
    );
  } else if (byStatus.get("unnamed")?.some(({ registry }) => !registry.exists)) {
    lines.push(
      "There is no KEPT.yaml yet. `caplint init` lists today's caps as unreviewed, so that only new ones fail.",
    );
  }
  return lines.join("\n");
}

export interface Outside {
  /** Those that have no reason and need none, even if `unreviewed` lists them. */
  caps: Set<Cap>;
  /** How many of them a receiver that was not found could put inside. */
  unknown: number;
}

export function outsideIn(survey: GatedSurvey): Outside {
  // A run on a few files follows no route for debt, which then counts as listed.
  const spared = sparedIn(survey).filter(
    (one) => one.status !== "unreviewed" || placeInGate(one, survey) === "outside",
  );
  const unknown = spared.filter(({ cap, registry }) =>
    isLeftOutAsUnknown({ cap: survey.settled?.get(cap) ?? cap, registry }),
  );
  return { caps: new Set(spared.map(({ cap }) => cap)), unknown: unknown.length };
}

function describeGate(survey: GatedSurvey, standings: readonly Standing[], { unknown }: Outside): string[] {
  const byRegistry = groupBy(standings, ({ registry }) => registry);
  const idle = [...byRegistry].filter(
    ([registry, own]) =>
      registry.gate &&
      !isReadyMade(registry.gate) &&
      survey.isWhole(registry) &&
      own.every((one) => placeInGate(one, survey) === "outside"),
  );
  return [
    ...(unknown > 0
      ? [
          `${plural(unknown, "cap is", "caps are")} outside only because no receiver was found. Add \`unknown\` to the gate's axes to ask for ${unknown === 1 ? "it" : "them"}.`,
        ]
      : []),
    ...idle.map(
      ([{ file, spans }, own]) =>
        `${harmless(relativePath(survey.cwd, file))}:${spans.gate?.line ?? 1}: \`gate\` selects none of today's ${plural(own.length, "cap")}.`,
    ),
  ];
}

/** A sentence for each kind of thing that the run left out. */
export function describeGaps(survey: Survey): string[] {
  const { skipped, unscanned, unread, unparsedPages, notCheckedOut, ignoredCaps } = survey;
  const reasons = [...groupBy(skipped, ({ reason }) => reason)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([reason, files]) => plural(files.length, reason, reason));
  return [
    skipped.length > 0 && `Skipped ${plural(skipped.length, "path")}: ${reasons.join(", ")}.`,
    unscanned.length > 0 && `${plural(unscanned.length, "file")} could not be scanned.`,
    unread.length > 0 && `${describeUnread(unread)}.`,
    unparsedPages.length > 0 &&
      `${plural(unparsedPages.length, "page or settings file", "pages or settings files")} could not be parsed in full.`,
    notCheckedOut.length > 0 &&
      `${plural(notCheckedOut.length, "source file is", "source files are")} outside this sparse checkout.`,
    ignoredCaps.length > 0 && `\`scan.ignore-units\` leaves out ${plural(ignoredCaps.length, "cap")}.`,
  ].filter((sentence) => sentence !== false);
}
