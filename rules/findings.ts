import path from "node:path";
import type { TSESLint } from "@typescript-eslint/utils";
import type { Cap } from "../src/model/cap.js";
import { UserError } from "../src/model/user-error.js";
import { lastingCaches } from "../src/check/lasting-caches.js";
import { type Draft, draftChecks, finishChecks, offersIn } from "../src/check/check.js";
import type { Finding } from "../src/check/finding.js";
import { findingOfRefusal } from "../src/check/unreadable-registry.js";
import { markupOf } from "../src/syntax/javascript/markup.js";
import { DISK } from "../src/scan/disk-tree.js";
import { findScriptBlocks } from "../src/syntax/javascript/script-blocks.js";
import { openCaps } from "../src/scan/gated-survey.js";
import { frontEndOf, lacksExtension, mayNotParse } from "../src/scan/languages.js";
import type { Survey } from "../src/scan/model.js";
import { isRegistryFile } from "../src/scan/registries.js";
import { settleGateNow } from "../src/scan/settle-now.js";
import { surveyBuffer, type EditorBuffer } from "../src/scan/survey-buffer.js";
import { locate } from "../src/scan/targets.js";
import type { ParsedSource } from "../src/syntax/source.js";
import { adoptableIn } from "./adoptable.js";
import { findingsInScript } from "./lone-script.js";
import { withoutOtherEntries } from "./narrow.js";

const CACHES = lastingCaches();
export const CACHE = CACHES(false);

type Context = Readonly<TSESLint.RuleContext<string, []>>;

interface Moved {
  /** Its number is written in another file. */
  isMoved?: boolean;
}

/** oxlint has one `sourceCode` for all files. */
const findingsByTree = new WeakMap<object, Finding[]>();

/** The findings in the file being linted, worked out once for all rules. */
export function findingsInSource(context: Context): Finding[] {
  const { cwd, filename, physicalFilename, sourceCode } = context;
  const language = frontEndOf(filename, lacksExtension(filename) ? Buffer.from(sourceCode.text) : undefined);
  const markup = markupOf(filename);
  // A code block that a processor took from another file is not a source file.
  if (filename !== physicalFilename || !language || language === "python") return [];
  // Some HTML plugins give only a page's scripts, under the page's own name.
  if (markup === "html" && !/^\s*[<{]/.test(sourceCode.text)) return [];
  let findings = findingsByTree.get(sourceCode.ast);
  if (!findings) {
    // A component's parser gives a tree of its own shape, markup included, so its scripts are parsed as the CLI does it.
    const parsed = markup || mayNotParse(filename) ? undefined : asParsedSource(sourceCode);
    const file = path.resolve(cwd, filename);
    const check = (text: string): Finding[] => findingsInBuffer({ cwd, file, text, parsed });
    findings =
      markup && isOxlint(context) ? findingsInScript(file, markup, sourceCode.text, check) : check(sourceCode.text);
    findingsByTree.set(sourceCode.ast, findings);
  }
  return findings;
}

function isOxlint({ languageOptions }: Context): boolean {
  return (languageOptions.parser as { name?: string } | undefined)?.name === "oxlint";
}

/** Whether a finding stands away from its number, or in markup or settings, where a script's comment would be none. */
export function takesNoComment(context: Context, { line, column, isMoved }: Finding & Moved): boolean {
  if (isMoved === true || mayNotParse(context.filename)) return true;
  const markup = markupOf(context.filename);
  if (!markup || isOxlint(context)) return false;
  const offset = context.sourceCode.getIndexFromLoc({ line, column: column - 1 });
  return !findScriptBlocks(context.sourceCode.text, markup).some(({ start, end }) => start <= offset && offset < end);
}

/** A registry that cannot be read gives one finding, and never stops ESLint. */
export function findingsInBuffer(buffer: EditorBuffer): Finding[] {
  try {
    const { survey: alone, file } = surveyBuffer(buffer, CACHE);
    // A number that only an importer makes a cap is reported at its use there, and so not here too.
    const survey = settleGateNow(alone, openCaps(alone), file, CACHES);
    const draftsOf = (seen: Survey): Draft[] =>
      draftChecks(seen).flatMap((draft) => (draft.file === file ? draft : atUseIn(file, draft, seen)));
    // Most files pass, and to match the whole registry for each would cost more than to analyse them.
    if (!isRegistryFile(file) && draftsOf(withoutOtherEntries(survey)).length === 0) return [];
    const drafts = draftsOf(survey);
    return finishChecks(drafts, adoptableIn(file, offersIn(drafts), survey, CACHE));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [findingOfRefusal(error, locate(DISK, buffer.file))];
  }
}

/** A constant that only its importers make a cap is never reported in its own file, so its finding stands at the use. */
function atUseIn(file: string, draft: Draft, { caps, cwd }: Survey): Draft[] {
  const isThere = (cap: Cap): boolean =>
    cap.file === draft.file && cap.line === draft.line && cap.column === draft.column;
  const use = caps.find(isThere)?.uses.find((one) => one.file === file);
  if (!use) return [];
  if (surveyBuffer({ cwd, file: draft.file, text: undefined }, CACHE).survey.caps.some(isThere)) return [];
  const { line, column, endLine, endColumn } = use;
  const moved: Draft & Moved = { ...draft, file, line, column, endLine, endColumn, isMoved: true };
  return [moved];
}

function asParsedSource(sourceCode: Readonly<TSESLint.SourceCode>): ParsedSource {
  const comments = sourceCode.getAllComments().map(({ range: [start, end], value }) => ({ start, end, value }));
  return { language: "javascript", text: sourceCode.text, program: sourceCode.ast, comments };
}
