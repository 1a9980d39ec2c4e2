import { markupOf } from "../syntax/javascript/markup.js";
import { parseJavaScript } from "../syntax/javascript/parse.js";
import { formatOf } from "../syntax/settings/formats.js";
import { parseSettings } from "../syntax/settings/parse.js";
import type { ParsedSource } from "../syntax/source.js";
import { analyse, type Analysis, type Job } from "./analysis.js";
import type { Cache } from "./cache.js";
import { carryOut } from "./carry-out.js";
import { DISK } from "./disk-tree.js";
import type { Parse } from "./languages.js";
import type { Survey } from "./model.js";
import { planSurvey } from "./plan.js";
import { createSources } from "./sources.js";
import { chooseTargets, locate } from "./targets.js";
import { withBuffer } from "./tree.js";

/** For all but Python, whose parser cannot be loaded without waiting. */
export const parseNow: Parse = (file, text) => (formatOf(file) ? parseSettings : parseJavaScript)(file, text);

/** A source file or a registry as an editor holds it. */
export interface EditorBuffer {
  cwd: string;
  /** Absolute. It need not exist on the disk. */
  file: string;
  /** Without it, the file is read from the disk. */
  text: string | undefined;
  /** The tree of `text`, where the caller has one. */
  parsed?: ParsedSource | undefined;
}

/**
 * The partial run on one buffer, with all other files read from the disk. It is synchronous, as ESLint needs,
 * and so reads no Python. `file` is the buffer's path as the survey spells it.
 */
export function surveyBuffer(buffer: EditorBuffer, cache: Cache): { survey: Survey; file: string } {
  const file = locate(DISK, buffer.file);
  const tree = buffer.text === undefined ? DISK : withBuffer(DISK, file, buffer.text);
  const targets = chooseTargets({ cwd: buffer.cwd, paths: [file] }, tree);
  const plan = planSurvey(targets, cache);
  // The tree of a file with markup has a shape of its parser's own.
  const parsed = markupOf(file) ? undefined : buffer.parsed;
  // Another parser's tree may number the sites otherwise, so it never completes facts, nor leaves any to complete.
  const analyseJob = (job: Job): Analysis =>
    parsed && job.file === file && !job.isWhole
      ? analyse({ ...job, isWhole: true }, () => parsed)
      : analyse(job, parseNow);
  function get(name: string, content: Uint8Array): Analysis | undefined {
    const known = cache.get(name, content) as Analysis | undefined;
    // The caller's parser may read what oxc could not.
    return name === file && parsed && known?.fault ? undefined : known;
  }
  const sources = createSources(tree, plan.scope, {
    cache: { ...cache, get },
    analyse: analyseJob,
    without: "python",
  });
  return { survey: carryOut(plan, sources), file };
}
