// Replays a repository's history through `caplint check` and `caplint sync`, and counts why commits went red.
// Usage: node bench/replay.js GIT_DIRECTORY [--commits 200] [--until REF]
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { parse, stringify } from "yaml";

const CLI = path.resolve(import.meta.dirname, "../dist/cli.js");

const { values: flags, positionals } = parseArgs({
  options: { commits: { type: "string", default: "200" }, until: { type: "string", default: "HEAD" } },
  allowPositionals: true,
});
if (positionals.length !== 1 || !(Number(flags.commits) >= 1)) {
  console.error("Usage: node bench/replay.js GIT_DIRECTORY [--commits 200] [--until REF]");
  process.exit(2);
}

const source = path.resolve(positionals[0]);
const clone = fs.mkdtempSync(path.join(os.tmpdir(), "caplint-replay-"));
const registry = path.join(clone, "KEPT.yaml");
const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", maxBuffer: Infinity }).trim();

function caplint(...args) {
  const result = spawnSync(process.execPath, [CLI, ...args], { cwd: clone, encoding: "utf8", maxBuffer: Infinity });
  if (result.status !== 0 && result.status !== 1) throw new Error(`caplint ${args.join(" ")}: ${result.stderr}`);
  return result;
}

/** One item for each value that the registry lists. */
function listedCaps() {
  const { caps } = parse(fs.readFileSync(registry, "utf8"));
  return Object.entries(caps ?? {}).flatMap(([file, rows]) =>
    Object.entries(rows).flatMap(([key, { value }]) =>
      [value].flat().map((one) => ({ id: `${file}#${key}`, value: one })),
    ),
  );
}

/** Gives every key a reason of its own: the hardest case for `sync`, since no two entries are interchangeable. */
function keepEveryCap() {
  fs.rmSync(registry, { force: true });
  caplint("init");
  const caps = parse(fs.readFileSync(registry, "utf8")).unreviewed ?? {};
  for (const [file, rows] of Object.entries(caps)) {
    for (const [key, value] of Object.entries(rows)) rows[key] = { value, "not-a-cap": `The reason of ${file}#${key}` };
  }
  fs.writeFileSync(registry, stringify({ version: 1, rules: { "unscanned-file": "off" }, caps }));
}

/** The items left when each of `others` takes away one that it `matches`. */
function without(items, others, matches) {
  const left = [...items];
  for (const other of others) {
    const index = left.findIndex((item) => matches(item, other));
    if (index !== -1) left.splice(index, 1);
  }
  return left;
}

/** Judges by values alone, not by the matcher under test: a value that left one key and came to another may have moved. */
function replay(commit) {
  git(clone, "checkout", "--quiet", "--force", commit);
  if (caplint("check").status === 0) return { verdict: "green", details: [] };
  const details = caplint("sync").stdout.match(/^Moved .*/gm) ?? [];
  if (caplint("check").status === 0) return { verdict: "green after sync", details };

  const before = listedCaps();
  keepEveryCap();
  const after = listedCaps();
  const isSame = (a, b) => a.id === b.id && a.value === b.value;
  const [lost, gained] = [without(before, after, isSame), without(after, before, isSame)];
  const moved = lost.length - without(lost, gained, (a, b) => a.value === b.value).length;
  const isMereMove = moved === lost.length && moved === gained.length;
  details.push(
    ...lost.map(({ id, value }) => `- ${id} ${value}`),
    ...gained.map(({ id, value }) => `+ ${id} ${value}`),
  );
  return {
    verdict: isMereMove ? "red: a mere move" : moved > 0 ? "red: a change, perhaps with a move" : "red: a change",
    details,
  };
}

try {
  const range = [`--max-count=${Number(flags.commits) + 1}`, "--end-of-options", flags.until, "--"];
  const [first, ...commits] = git(source, "rev-list", "--first-parent", "--reverse", ...range).split("\n");
  git(clone, "clone", "--quiet", "--shared", "--no-checkout", source, ".");
  git(clone, "checkout", "--quiet", first);
  keepEveryCap();
  const capsAtStart = listedCaps().length;

  const counts = {};
  for (const commit of commits) {
    const { verdict, details } = replay(commit);
    counts[verdict] = (counts[verdict] ?? 0) + 1;
    if (verdict !== "green") console.log([`${commit} ${verdict}`, ...details].join("\n  "));
  }
  console.log(`\n${commits.length} commits after ${first}, from ${capsAtStart} caps to ${listedCaps().length}`);
  console.table(counts);
} finally {
  fs.rmSync(clone, { recursive: true, force: true });
}
