import type { Cap } from "../model/cap.js";
import { groupBy } from "../model/group-by.js";
import { editRegistries } from "./edit/apply.js";
import { type RegistryEdit, rowAt } from "./edit/edits.js";
import { placeOf } from "./keys.js";
import type { GateRow } from "./model.js";
import { formatGateRow } from "./ready-gates.js";

/** The shortest start of `path` that sorts after `previous`. */
function firstDifference(previous: string, path: string): string {
  let prefix = "";
  for (const character of path) {
    prefix += character;
    if (prefix > previous) break;
  }
  return prefix;
}

/**
 * Git cannot merge two insertions at one spot, and an empty section is one spot. These lines split it, as a thumb
 * index would, so that entries of different files seldom meet. Their number grows with the root of the files' number.
 */
function dividers(paths: readonly string[]): string[] {
  const sorted = [...new Set(paths)].sort();
  const stride = Math.max(1, Math.floor(Math.sqrt(sorted.length) / 2));
  return sorted.flatMap((path, index) => {
    const prefix = index > 0 && index % stride === 0 ? firstDifference(sorted[index - 1] ?? "", path) : path;
    return prefix === path || /[\s\p{C}]/u.test(prefix) ? [] : `  # >= ${prefix}\n`;
  });
}

/** A new registry, with these caps as its debt. */
export function startingRegistry(file: string, debt: readonly Cap[], gate: readonly GateRow[] | null = null): string {
  const edits = [...groupBy(debt, placeOf).values()].map((group): RegistryEdit => ({
    action: "set",
    row: rowAt({ file }, "unreviewed", group[0]),
    fields: { value: group.map(({ value }) => value) },
  }));
  const template = registryTemplate(
    edits.flatMap(({ row }) => row.path ?? []),
    gate,
  );
  return editRegistries(edits, () => template).get(file) ?? template;
}

/** With no rows yet, laid out for caps in these files. */
function registryTemplate(paths: readonly string[], gate: readonly GateRow[] | null): string {
  const rows = gate?.map((row) => `  - ${formatGateRow(row)}\n`).join("");
  const lines = dividers(paths);
  const legend = "# Entries are sorted by path. The `>=` lines only keep them apart, so that branches merge.\n";
  return `# Why each cap in this project exists. \`caplint\` fails on a cap that ${rows ? "fits `gate` and " : ""}is not listed here.
version: 1
${rows ? `\n# Only the caps that fit one of these rows need an entry.\ngate:\n${rows}` : ""}
# A door: something outside this code sets the limit. A failure: something on record went wrong without it.
${lines.length > 0 ? legend : ""}caps:
${lines.join("")}
# Debt from before adoption. It may only shrink: \`caplint review\` works through it.
unreviewed:
`;
}
