import { placeOrder, relativePath } from "../../model/id.js";
import { UserError } from "../../model/user-error.js";
import { parseFilter } from "../../census/filter.js";
import { CODEMODS, type CodemodName, ENDS, type FixOptions } from "../../fix/options.js";
import { harmless } from "../../report/terminal-text.js";
import type { Survey } from "../../scan/model.js";
import { isWithin } from "../../scan/paths.js";
import { oneOf, parseArguments } from "../arguments.js";
import { FILTER_FLAGS, FILTER_HELP } from "../filter-flags.js";
import { formatDiff, formatRemarks, formatTotal, printDiff } from "../fix/report.js";
import { print } from "../output.js";
import { parseTargets, selectCaps } from "../selection.js";

export const help = `Usage: caplint fix CODEMOD [flags] [ID, file:line or path…]

Rewrites caps in JavaScript, TypeScript and Python, and their entries in KEPT.yaml. It prints a diff, and changes
nothing without --write. It rewrites only what it can show to be safe, and lists the rest with the reason and the
line. It does not cover Astro, HTML or scripts with no extension.

Codemods:
  name      a literal becomes a constant
  count     a silent or marked cut of text says how much it dropped, within the same limit
  refuse    a cut becomes an error with the real size and the limit
  remove    the cap goes, with what only served it; by path it takes only cuts of content that have no reason
  measure   the sentinel is put around each cut, for bundled or production JavaScript

Flags:
  --write           apply the diff, all of it or nothing
  --dry-run         only print it, which is the default
  --as NAME         name: what to call the constant
  --env VAR         name: let this environment variable override the value
  --keep END        count: head, tail or both (default: the end that is kept now)

${FILTER_HELP}

Examples:
  caplint fix name src/notes.ts:12 --as MAX_NOTE_CHARS --write
  caplint fix count src --axis prompt
  caplint fix remove 'src/notes.ts#MAX_NOTE_CHARS'`;

const FLAGS = {
  write: { type: "boolean", default: false },
  "dry-run": { type: "boolean", default: false },
  as: { type: "string" },
  env: { type: "string" },
  keep: { type: "string" },
  ...FILTER_FLAGS,
} as const;

const OWNERS = { as: "name", env: "name", keep: "count" } as const;

async function readOptions(
  codemod: CodemodName,
  given: Partial<Record<keyof FixOptions, string>>,
): Promise<FixOptions> {
  for (const [flag, owner] of Object.entries(OWNERS)) {
    if (flag in given && owner !== codemod) throw new UserError(`--${flag} belongs to \`caplint fix ${owner}\`.`);
  }
  const { as, env, keep } = given;
  if (as !== undefined && !(await import("../../fix/naming.js")).canNameConstant(as)) {
    throw new UserError(`--as cannot be \`${as}\`: that is no name for a constant.`);
  }
  if (env !== undefined && !/^[A-Za-z_]\w*$/.test(env)) {
    throw new UserError(`--env cannot be \`${env}\`: a variable's name has only letters, digits and underscores.`);
  }
  return { as, env, keep: keep === undefined ? undefined : oneOf("--keep", keep, ENDS) };
}

/** A file that was asked for and not read must not pass for one without caps. */
function unreadBelow(places: readonly string[], { unscanned, skipped, cwd }: Survey): string[] {
  return [
    ...unscanned
      .filter(({ file }) => places.some((place) => isWithin(place, file)))
      .map(({ file, cause }) => `${relativePath(cwd, file)} was not read: ${cause}`),
    ...skipped
      .filter(({ file }) => places.some((place) => isWithin(file, place)))
      .map(({ file, reason }) => `${relativePath(cwd, file)} is skipped (${reason}).`),
  ].map(harmless);
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments("fix", args, FLAGS);
  const [word, ...targets] = positionals;
  if (word === undefined)
    throw new UserError(`Which codemod? One of ${CODEMODS.join(", ")}. See \`caplint fix --help\`.`);
  const codemod = oneOf("The codemod", word, CODEMODS);
  const options = await readOptions(codemod, values);
  if (values.write && values["dry-run"]) throw new UserError("--dry-run and --write rule each other out.");

  // A sentinel records its cap's axis.
  const selection = await selectCaps(
    parseTargets(targets),
    parseFilter(values),
    codemod === "measure" ? "all" : undefined,
  );
  const { survey, named, places } = selection;
  const chosen = selection.chosen.map(({ standing }) => standing.cap).sort(placeOrder);

  const { planFix, writeFix } = await import("../../fix/plan.js");
  const plan = await planFix(survey, { codemod, options, chosen, named });
  const diff = formatDiff(plan, survey);
  if (values.write) await writeFix(survey, plan);

  printDiff(diff);
  const remarks = [...formatRemarks(plan, survey), ...unreadBelow(places, survey), formatTotal(plan, values.write)];
  print(`${diff === "" ? "" : "\n"}${remarks.join("\n")}`);
  return 0;
}
