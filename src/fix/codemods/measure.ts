import { instrument } from "../../edit/instrument.js";
import { targetsByFile } from "../../edit/targets.js";
import { callHelper, type Codemod, type Job, localNameOf } from "../job.js";
import type { Doubt } from "../language.js";
import { leaveAlone, Obstacle } from "../reasons.js";

/** The wrappers of one file are worked out together, so each of its sites makes the same edits. */
export const measure: Codemod = (context) => {
  const { workspace, chosen } = context;
  return [...targetsByFile(workspace.survey, [...chosen])].flatMap(([file, targets]): Job[] => {
    const source = workspace.sourceOf(file);
    const jobOf = ({ cap, use }: (typeof targets)[number], run: Job["run"]): Job => ({ caps: [cap], place: use, run });
    if (source.tree.language === "python")
      return targets.map((target) => jobOf(target, () => leaveAlone("noSentinel")));
    const style = { callee: localNameOf(source, "observe").name, quote: source.quote };
    const doubtOf = ({ use }: (typeof targets)[number]): Doubt | undefined =>
      source.language.doubtAboutScope(source, source.nodeAt(use.range));
    const { insertions, wrapped, leftAlone } = instrument(
      source.parsed,
      targets.filter((target) => !doubtOf(target)),
      style,
    );

    return [
      ...[...wrapped, ...targets.filter(doubtOf)].map((target) =>
        jobOf(target, (change) => {
          callHelper(change, source, source.nodeAt(target.use.range), "observe");
          insertions.forEach(({ at, text }, order) => change.add(source, { start: at, end: at, text, order }));
        }),
      ),
      ...leftAlone
        .filter(({ reason }) => reason !== "observed")
        .map(({ target, message }) =>
          jobOf(target, () => {
            throw new Obstacle(message);
          }),
        ),
    ];
  });
};
