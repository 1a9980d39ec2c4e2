import path from "node:path";
import { listCaps } from "../../census/row.js";
import { relativePath } from "../../model/id.js";
import { UserError } from "../../model/user-error.js";
import { isUnlisted } from "../../moves/adoption.js";
import { READY_GATE_NAMES, READY_GATES } from "../../registry/ready-gates.js";
import { startingRegistry } from "../../registry/template.js";
import { writeFiles } from "../../registry/write-files.js";
import { describeGaps } from "../../report/check-summary.js";
import { describeGates, describeRiskiest, underGate } from "../../report/init.js";
import { harmless, plural } from "../../report/terminal-text.js";
import { NO_CACHE } from "../../scan/cache.js";
import { DISK } from "../../scan/disk-tree.js";
import { isInsideGate, isOnTheBrink } from "../../scan/gate.js";
import { createScope } from "../../scan/scope.js";
import { surveyTargets } from "../../scan/survey.js";
import { chooseTargets } from "../../scan/targets.js";
import { withBuffer } from "../../scan/tree.js";
import { openUserCache } from "../../scan/user-cache.js";
import { oneOf, parseArguments } from "../arguments.js";
import { note, print } from "../output.js";
import { withProgress } from "../progress.js";

export const help = `Usage: caplint init [--gate NAME] [--dry-run]

Writes KEPT.yaml in the working directory, with today's caps under \`unreviewed\`.
The gate is then green, and only new caps fail. It never overwrites a registry.

Flags:
  --gate NAME  which caps need an entry: all (the default), models (whatever may cut what reaches a model or a store),
               model-text (the same, but only limits on text) or silent (silent cuts only)
  --dry-run    show what each gate would ask for, and write nothing`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments("init", args, {
    gate: { type: "string", default: "all" },
    "dry-run": { type: "boolean", default: false },
  });
  if (positionals.length > 0) {
    throw new UserError("`caplint init` takes no paths. Run it in the folder that is to hold KEPT.yaml.");
  }
  const gate = oneOf("--gate", values.gate, READY_GATE_NAMES);
  const targets = chooseTargets({ cwd: process.cwd() });
  const { cwd, root } = targets;
  const file = path.join(cwd, "KEPT.yaml");
  const existing = createScope(DISK, cwd, targets.named, NO_CACHE).registryIn(cwd);
  if (existing.exists) {
    const advice = "Use `caplint keep` for a new cap, and `caplint sync` after a move.";
    throw new UserError(
      `${relativePath(cwd, existing.file)} already governs this folder, and is never overwritten. ${advice}`,
    );
  }

  // What is skipped by default is judged below the registry's folder, so the scan must see one there.
  const tree = withBuffer(DISK, file, startingRegistry(file, []));
  const cache = openUserCache(true);
  const surveyed = await withProgress((onProgress) =>
    surveyTargets({ ...targets, tree }, cache ?? NO_CACHE, { onProgress, routes: true }),
  );
  cache?.save();
  const unlisted = listCaps(surveyed).filter(({ standing }) => standing.registry.file === file && isUnlisted(standing));
  const debt = unlisted.filter((listed) => isInsideGate(underGate(gate, listed)));
  const brink = unlisted.filter((listed) => isOnTheBrink(underGate(gate, listed)));
  const isDry = values["dry-run"];
  const text = startingRegistry(
    file,
    [...debt, ...brink].map(({ standing }) => standing.cap),
    READY_GATES[gate].rows,
  );
  if (!isDry) writeFiles(root, [{ file, before: null, after: Buffer.from(text) }]);

  const paragraphs = [
    [
      `${isDry ? "Would write" : "Wrote"} KEPT.yaml with ${plural(debt.length, "unreviewed cap")}.`,
      ...(brink.length > 0 ? [`It also lists ${plural(brink.length, "cap")} ${BRINK}`] : []),
      ...(debt.length === 0 && unlisted.length > 0 ? [IDLE] : []),
      ...describeGaps(surveyed),
    ],
    ...(debt.length > 0 ? [describeRiskiest(debt)] : []),
    ...(unlisted.length > 0 ? [[...describeGates(unlisted, gate), isDry ? CHOOSE : SWITCH]] : []),
    ...(isDry ? [] : [[`Commit it, and run \`caplint\` in CI.${debt.length > 0 ? REVIEW : ""}`]]),
  ];
  print(paragraphs.map((lines) => lines.join("\n")).join("\n\n"));
  for (const { file: source, line, cause } of surveyed.unscanned) {
    note(
      `${harmless(relativePath(cwd, source))}:${line} fails the gate until it is mended or listed under scan.exclude: ${cause}`,
    );
  }
  return 0;
}

const IDLE = "None of today's caps lies inside this gate. It will ask for the first that does.";
const BRINK = "outside the gate whose route was too long to follow, so that no edit fails for completing it.";
const CHOOSE = "`caplint init --gate NAME` writes one.";
const SWITCH = "For another, delete the new KEPT.yaml and run `caplint init --gate NAME`.";
const REVIEW = " `caplint review` works through the debt, riskiest first.";
