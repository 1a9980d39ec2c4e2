// Measures caplint against its peers, and prints a Markdown table. Usage: npm run bench -- [part…] [--repeat N]
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { AST_GREP, CAPLINT, CORPUS, createProject, installAstGrep, multiply, samplerOf } from "./corpus.js";
import { compare, run } from "./timing.js";

const PEERS = path.join(import.meta.dirname, "peers");
const ESLINT = [process.execPath, path.resolve(import.meta.dirname, "../node_modules/eslint/bin/eslint.js")];

/** Each part gives rows: a label, a result, and perhaps the result to compare it with and the ratio to stay within. */
const PARTS = {
  project({ folder, root, cold, edited }) {
    const scan = [installAstGrep(folder), "scan", "--config", path.join(PEERS, "ast-grep/sgconfig.yml")];
    const { peer, check, census, warm } = compare({
      peer: trial(5, () => ({ cwd: root, command: [...scan, "--json=stream", "src"] })),
      check: trial(5, () => cold(root, [...CAPLINT, "check"])),
      census: trial(5, () => cold(root, [...CAPLINT, "census", "--format", "json"])),
      warm: trial(15, (round, rounds) => edited(round, rounds, () => ["check"])),
    });
    return [
      ["ast-grep", peer],
      ["cold `check`", check, peer, 0.7],
      ["cold `census`", census, peer, 1],
      ["warm `check` after one edit", warm, peer, 0.15],
    ];
  },

  file({ root, edited }) {
    function stage(file) {
      run(["git", "reset", "--quiet"], { cwd: root });
      run(["git", "add", "--", file], { cwd: root });
      return ["check", "--staged"];
    }
    const { node, named, staged } = compare({
      node: trial(31, () => ({ command: [process.execPath, "-e", "0"] })),
      named: trial(31, (round, rounds) => edited(round, rounds, (file) => ["check", file])),
      staged: trial(31, (round, rounds) => edited(round, rounds, stage)),
    });
    return [
      ["`node -e 0`", node],
      ["`check FILE` after an edit", named, node, 3],
      ["`check --staged`, one file", staged, node, 3],
    ];
  },

  eslint({ root, env, cold }) {
    const lint = (config) => [
      ...ESLINT,
      "--config",
      path.join(PEERS, `eslint-${config}.js`),
      "--no-inline-config",
      ".",
    ];
    const { parse, plugin, warm, selectors } = compare({
      parse: trial(1, () => ({ cwd: root, command: lint("parse") })),
      plugin: trial(1, () => cold(root, lint("plugin"))),
      warm: trial(1, () => ({ cwd: root, env, command: lint("plugin") })),
      selectors: trial(1, () => ({ cwd: root, command: lint("selectors") })),
    });
    return [
      ["ESLint, parsing alone", parse],
      ["with the plugin, cold", plugin, parse, 1.05],
      ["with the plugin, after a `check`", warm, parse, 1.05],
      ["with selectors for caps", selectors, parse],
    ];
  },

  scale({ root, cold }) {
    const large = multiply(root, 10);
    const { one, ten } = compare({
      one: trial(2, () => cold(root, [...CAPLINT, "check"])),
      ten: trial(1, () => cold(large, [...CAPLINT, "check"])),
    });
    return [
      ["cold `check`", one],
      ["ten times the code and the registry", ten, one, 11],
    ];
  },
};

const { values, positionals } = parseArgs({ options: { repeat: { type: "string" } }, allowPositionals: true });
const repeat = Number(values.repeat ?? 1);
const parts = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (!Number.isInteger(repeat) || repeat < 1 || !parts.every((part) => Object.hasOwn(PARTS, part))) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join("|")}]… [--repeat N]`);
  process.exit(2);
}

function trial(usualRounds, prepare) {
  const rounds = usualRounds * repeat;
  return { rounds, prepare: (round) => prepare(round, rounds) };
}

function setUp(folder) {
  const env = { XDG_CACHE_HOME: path.join(folder, "cache") };
  const root = createProject(folder, env);
  const pick = samplerOf(root);
  run([...CAPLINT, "check"], { cwd: root, env });
  return {
    folder,
    root,
    env,
    /** With an empty cache, which the run fills. */
    cold: (cwd, command) => ({ cwd, command, env: { XDG_CACHE_HOME: fs.mkdtempSync(path.join(folder, "cold-")) } }),
    /** With a cache that knows all but one file. */
    edited(round, rounds, argumentsFor) {
      const file = pick(round, rounds);
      fs.appendFileSync(path.join(root, file), "\n// An edit.\n");
      return { cwd: root, env, command: [...CAPLINT, ...argumentsFor(file)] };
    },
  };
}

function formatRow([label, { median, slowest, rounds, bytes }, base, target]) {
  const time = (seconds) => (seconds < 1 ? `${(seconds * 1000).toFixed(0)} ms` : `${seconds.toFixed(2)} s`);
  const ratio = base && median / base.median;
  const verdict = target && `${target}: ${ratio <= target ? "met" : "missed"}`;
  const memory = bytes && `${(bytes / 1e6).toFixed(0)} MB`;
  return `| ${[label, time(median), time(slowest), rounds, memory, ratio?.toFixed(2), verdict].join(" | ")} |`;
}

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "caplint-bench-")));
try {
  const machine = `${os.availableParallelism()} cores of ${os.cpus()[0].model}, ${os.type()}, Node ${process.version}`;
  console.log(`${CORPUS} against ${AST_GREP}; ${machine}; load average ${os.loadavg()[0]} at the start.\n`);
  const setting = setUp(folder);
  console.log("| run | median | slowest | rounds | peak memory | ratio | target |\n|-|-:|-:|-:|-:|-:|-|");
  for (const part of parts) console.log(PARTS[part](setting).map(formatRow).join("\n"));
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}
