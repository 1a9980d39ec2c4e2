import type { Census, CensusCap, CensusLedger } from "../census/model.js";
import { hazardsIn, listingsOf, lossRows, lossTitle, overflowGrid, type Listing } from "./census-view.js";
import { describeMeasured, gapsOf, headline, overflowOf, overview, placeOf, valueOf } from "./census-words.js";
import { harmless } from "./terminal-text.js";

/** Our own words, which may still hold a `<` or a backslash. */
function prose(text: string): string {
  return harmless(text).replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
}

/** Users' text goes in a code span, the one place where GitHub makes no link, mention or emoji of it. */
function code(text: string): string {
  const content = harmless(text);
  const longestRun = (content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${content} ${fence}` : fence + content + fence;
}

/** Parsers differ on whether a backslash before `\|` undoes the escape, so one is never left there. */
function codeCell(text: string): string {
  return code(text.replaceAll("\\|", "\\ |")).replaceAll("|", "\\|");
}

function table([header = [], ...rows]: readonly string[][], rightFrom = Infinity): string {
  const rule = header.map((_, column) => (column >= rightFrom ? "--:" : "---"));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function lossSection(ledger: CensusLedger): string[] {
  const rows = lossRows(ledger).map(({ axis, unit, sentence }) => [axis, unit, prose(sentence)]);
  return [`### ${lossTitle(ledger)}`, table([["axis", "unit", "loss"], ...rows])];
}

function listingSection({ title, caps, footer }: Listing, { since, ledger }: Census): string[] {
  const columns: Record<string, (cap: CensusCap) => string> = {
    [since ? "change" : "#"]: (cap) => cap.change ?? String(cap.rank),
    cap: (cap) => codeCell(cap.key),
    where: (cap) => codeCell(placeOf(cap)),
    value: valueOf,
    overflow: (cap) => overflowOf(cap) + (cap.hazards.length > 0 ? ` (${cap.hazards.join(", ")})` : ""),
    axis: (cap) => cap.axis ?? "unknown",
    status: (cap) => cap.status + (cap.reason === null ? "" : `: ${codeCell(cap.reason)}`),
    ...(ledger && { measured: (cap: CensusCap) => describeMeasured(cap).map(prose).join("; ") }),
  };
  const rows = caps.map((cap) => Object.values(columns).map((read) => read(cap)));
  return [
    `### ${prose(title)}`,
    ...(caps.length > 0 ? [table([Object.keys(columns), ...rows])] : []),
    ...(footer === null ? [] : [footer.replace("--all", "`--all`")]),
  ];
}

function gapSection(census: Census, all: boolean): string[] {
  const lines = gapsOf(census).flatMap(({ sentence, items, routine }) => {
    if (routine && !all) return [`- ${sentence}: \`--all\` lists them.`];
    return [`- ${sentence}${items.length > 0 ? ":" : "."}`, ...items.map((item) => `  - ${code(item)}`)];
  });
  return lines.length > 0 ? ["### Gaps", lines.join("\n")] : [];
}

/** GitHub Flavored Markdown, for a pull request or a job summary. */
export function censusMarkdown(census: Census, { all }: { all: boolean }): string {
  const grid = overflowGrid(census.summary).map((row) => row.map(prose));
  const figures = [
    ...(census.summary.caps > 0 ? ["### Overflow by axis", table(grid, 1)] : []),
    ...(census.ledger ? lossSection(census.ledger) : []),
  ];
  const listings = listingsOf(census, all);
  const rows = [
    ...listings.flatMap((listing) => listingSection(listing, census)),
    ...hazardsIn(listings).map(([name, meaning]) => `\`${name}\`: ${meaning}.`),
  ];
  const blocks = [
    "## Cap census",
    [`**${headline(census)}.**`, ...overview(census)].join(" "),
    // In a pull request the changes are the news.
    ...(census.since ? [...rows, ...figures] : [...figures, ...rows]),
    ...gapSection(census, all),
  ];
  return `${blocks.join("\n\n")}\n`;
}
