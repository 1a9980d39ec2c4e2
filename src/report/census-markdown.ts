import { changeOf } from "../census/changes.js";
import type { Census, CensusCap, CensusLedger } from "../census/model.js";
import { groupGrid, hazardsIn, listingsOf, lossRows, lossTitle, overflowGrid, type Listing } from "./census-view.js";
import { countChanges, describeDebtSince, describeMeasured, gapsOf, headline, overview } from "./census-words.js";
import { overflowOf, placeOf, statusOf, valueOf } from "./census-words.js";
import { harmless, plural } from "./terminal-text.js";

/** What a forge turns into a mention, a reference, an emoji or a link, however it is escaped. */
const LIVE_WORD = /[@#]|[!:~%&$][^\s,.;)]|www\.|\bGH-\d/i;

// @kept door: GitHub drops a step's summary of more than 1 MiB; the difference is for the sentences after the last row
// @kept silent: The sentence after each list counts the rows that it lost
const MAX_SUMMARY_BYTES = 1_000_000;

/** Our own sentences, which may still name a package or an owner. */
function prose(text: string): string {
  return harmless(text).replace(/\S+/g, (word) =>
    LIVE_WORD.test(word) ? codeCell(word) : word.replace(/[\\`*_[\]<>|&~$]/g, "\\$&"),
  );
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

function groupSection(census: Census): string[] {
  const rows = groupGrid(census).map(([figures, name], index) => [index > 0 ? codeCell(name) : name, ...figures]);
  return rows.length > 0 ? [table(rows, 1)] : [];
}

/** "prompt: `openai responses.create`". The first receiver is the most costly. */
function receiverCell({ axis, receivers, consumer }: CensusCap): string {
  const [first, ...others] = receivers;
  const name = consumer ?? (first?.axis === axis ? first.by : null);
  const more = others.length > 0 ? `, and ${others.length} more` : "";
  return (axis ?? "unknown") + (name === null ? "" : `: ${codeCell(name)}`) + more;
}

function reasonCell(cap: CensusCap): string {
  const see = cap.status === "guess" && cap.see !== null ? `, see ${codeCell(cap.see)}` : "";
  return statusOf(cap) + (cap.reason === null ? "" : `: ${codeCell(cap.reason)}${see}`);
}

function listingSection({ title, group, caps, footer }: Listing, { since, ledger }: Census): string[] {
  const hasOwners = caps.some(({ owners }) => owners.length > 0);
  const columns: Record<string, (cap: CensusCap) => string> = {
    [since ? "change" : "#"]: (cap) => changeOf(cap) ?? String(cap.rank),
    cap: (cap) => `${codeCell(cap.key)} in ${codeCell(placeOf(cap))}`,
    value: valueOf,
    overflow: (cap) => overflowOf(cap) + (cap.hazards.length > 0 ? ` (${cap.hazards.join(", ")})` : ""),
    receiver: receiverCell,
    reason: reasonCell,
    "ranked for": (cap) => prose(cap.rankedFor),
    ...(hasOwners && { owners: (cap: CensusCap) => cap.owners.map(codeCell).join(" ") }),
    ...(ledger && { measured: (cap: CensusCap) => describeMeasured(cap).map(prose).join("; ") }),
  };
  const rows = caps.map((cap) => Object.values(columns).map((read) => read(cap)));
  return [
    `### ${title}${group === undefined ? "" : code(group)}`,
    table([Object.keys(columns), ...rows]),
    ...(footer === null ? [] : [footer.replace("--all", "`--all`")]),
  ];
}

function gapSection(census: Census, all: boolean): string[] {
  const lines = gapsOf(census).flatMap(({ sentence, items, routine }) => {
    if (routine && !all) return [`- ${sentence}: \`--all\` lists ${items.length === 1 ? "it" : "them"}.`];
    return [`- ${sentence}${items.length > 0 ? ":" : "."}`, ...items.map((item) => `  - ${code(item)}`)];
  });
  return lines.length > 0 ? ["### Gaps", lines.join("\n")] : [];
}

/** Tables and lists of files lose the rows for which there is no room. Every heading and sentence stays. */
function withinSummary(blocks: readonly string[]): string[] {
  let used = 0;
  return blocks.flatMap((block) => {
    const lines = block.split("\n");
    const shown = lines.filter((line, index) => {
      const isRow = line.startsWith("  - ") || (line.startsWith("|") && index > 1);
      const after = used + Buffer.byteLength(`${line}\n`);
      if (isRow && after > MAX_SUMMARY_BYTES) return false;
      used = after;
      return true;
    });
    if (shown.length === lines.length) return block;
    const hidden = plural(lines.length - shown.length, "more row");
    return [shown.join("\n"), `${hidden} would not fit a job summary: \`--all\` lists every one.`];
  });
}

/** GitHub Flavored Markdown, for a pull request or a job summary. */
export function censusMarkdown(census: Census, { all }: { all: boolean }): string {
  const { since, summary, ledger } = census;
  const listings = listingsOf(census, all);
  const grid = overflowGrid(summary).map((row) => row.map(prose));
  const figures = [`**${headline(census)}.**`, ...overview(census).map(prose)].join(" ");
  const blocks = [
    // In a pull request the changes are the news.
    ...(since
      ? [`## Caps since ${code(since.ref)}`, `**${countChanges(since)}.** ${describeDebtSince(since, summary)}`]
      : ["## Cap census", figures]),
    ...groupSection(census),
    ...listings.flatMap((listing) => listingSection(listing, census)),
    ...hazardsIn(listings).map(([name, meaning]) => `\`${name}\`: ${meaning}.`),
    ...(since ? ["### The project now", figures] : summary.caps > 0 ? ["### Overflow by axis", table(grid, 1)] : []),
    ...(ledger ? lossSection(ledger) : []),
    ...gapSection(census, all),
  ];
  return `${(all ? blocks : withinSummary(blocks)).join("\n\n")}\n`;
}
