import { memoryCache } from "../scan/cache.js";
import { DISK } from "../scan/disk-tree.js";
import type { Survey } from "../scan/model.js";
import { surveyTargets } from "../scan/survey.js";
import { chooseTargets } from "../scan/targets.js";
import { withBuffer } from "../scan/tree.js";
import { openUserCache } from "../scan/user-cache.js";

/** Gives a function that surveys the same files again, with `settled` and its own texts in place of the disk's. */
export function resurveyor(
  { cwd, files }: Survey,
  settled: ReadonlyMap<string, string>,
): (drafts: ReadonlyMap<string, { text: string }>) => Promise<Survey> {
  const cache = memoryCache(openUserCache());
  const paths = [...files.values()].filter(({ judged }) => judged).map(({ file }) => file);
  return async (drafts) => {
    const texts = [...settled, ...[...drafts].map(([file, { text }]) => [file, text] as const)];
    const tree = texts.reduce((below, [file, text]) => withBuffer(below, file, text), DISK);
    return surveyTargets(chooseTargets({ cwd, paths }, tree), cache);
  };
}
