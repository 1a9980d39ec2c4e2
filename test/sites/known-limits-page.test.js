import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { wordsIn } from "../../src/follow/api-patterns.js";
import { DEFAULTS } from "../../src/knowledge/defaults/index.js";
import { DOORS } from "../../src/knowledge/doors.js";
import { effectOfDefault } from "../../src/verdict/known-limits.js";

const PAGE = path.join(import.meta.dirname, "../../docs/known-limits.md");

const code = (words) => words.map((word) => `\`${word}\``).join(", ");
/** A source or a package that is the same as the one above is left out. */
const ditto = (cells, at, rows) =>
  cells.map((cell, column) => ([0, cells.length - 1].includes(column) && cell === rows[at - 1]?.[column] ? "" : cell));
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows.map(ditto)].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

const defaults = DEFAULTS.map((row) => [
  code(wordsIn(row.from)),
  code(wordsIn(row.calls)),
  `${[row.before && `before ${row.before.join(" ")}`, row.where]
    .filter(Boolean)
    .map((words) => `${words}: `)
    .join("")}${effectOfDefault(row)}`,
  row.overflow,
  row.see,
]);

const doors = [...new Set(DOORS.map(({ name }) => name))].map((name) => {
  const rows = DOORS.filter((door) => door.name === name);
  return [rows[0].about, code([...new Set(rows.flatMap(({ calls }) => wordsIn(calls)))]), rows[0].see];
});

test("the manual lists every row. `npx vitest run --project unit known-limits-page --update` writes its tables", async () => {
  const [prose] = fs.readFileSync(PAGE, "utf8").split("## Every default");
  const page = `${prose}## Every default

A finding, or \`caplint why\`, says how to lift each. An empty cell repeats the one above.

<!-- prettier-ignore -->
${table(["packages", "calls", "by default, it", "overflow", "read in"], defaults)}

## Every door

<!-- prettier-ignore -->
${table(["door", "calls", "read in"], doors)}
`;
  await expect(page).toMatchFileSnapshot(PAGE);
});
