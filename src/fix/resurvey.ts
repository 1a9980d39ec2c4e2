import { memoryCache } from "../scan/cache.js";
import { carryOut } from "../scan/carry-out.js";
import { DISK } from "../scan/disk-tree.js";
import { loadFrontEnds } from "../scan/languages.js";
import type { Survey } from "../scan/model.js";
import { planSurvey } from "../scan/plan.js";
import { chooseTargets } from "../scan/targets.js";
import { withBuffer } from "../scan/tree.js";

/** Gives a function that surveys the same files again, with `settled` and its own texts in place of the disk's. */
export function resurveyor(
  { cwd, files }: Survey,
  settled: ReadonlyMap<string, string>,
): (drafts: ReadonlyMap<string, { text: string }>) => Promise<Survey> {
  const cache = memoryCache();
  const paths = [...files.values()].filter(({ judged }) => judged).map(({ file }) => file);
  return async (drafts) => {
    const texts = [...settled, ...[...drafts].map(([file, { text }]) => [file, text] as const)];
    const tree = texts.reduce((below, [file, text]) => withBuffer(below, file, text), DISK);
    const plan = planSurvey(chooseTargets({ cwd, paths }, tree), cache);
    return carryOut(plan, { frontEnds: await loadFrontEnds(plan.sources), cache });
  };
}
