// One decision for each cap that passes a filter and can take it.
import { placeOrder } from "../../model/id.js";
import { UserError } from "../../model/user-error.js";
import type { CensusFilter } from "../../census/filter.js";
import type { Listed } from "../../census/row.js";
import { standingsIn } from "../../moves/drift.js";
import type { KeepRequest } from "../../registry/keep.js";
import { groupBy } from "../../model/group-by.js";
import { isSurplus } from "../../registry/standing.js";
import { placeOf } from "../../report/census-words.js";
import { harmless, plural } from "../../report/terminal-text.js";
import { hasOnlyMoved, type Selection, twinsOf, withinGate } from "../selection.js";
import type { Decision } from "./decisions.js";

/** `remarks` tell of the caps that are left alone. */
export function decideAll(
  { survey, chosen }: Selection,
  filter: CensusFilter,
  request: KeepRequest,
): { decisions: Decision[]; remarks: string[] } {
  if (chosen.length === 0) {
    const facet = Object.keys(filter).at(-1) ?? "";
    throw new UserError(`No cap passes the filter. \`caplint census --by ${facet}\` shows what there is.`);
  }
  const isMoved = hasOnlyMoved(survey);
  const obstacleOf = (listed: Listed): string | undefined => {
    const { cap, comment, reason, entry, listed: value } = listed.standing;
    if (comment) return "a @kept comment answers for it";
    if (isMoved(listed)) return "it has only moved, and `caplint sync` brings its entry";
    if (request.reason) return reason && !filter.status ? "it has a reason, which only --status replaces" : undefined;
    const hasDetails = Object.values<unknown>({ ...request }).some((detail) => detail !== undefined);
    const isDebtOnly = !hasDetails && entry?.unreviewed && !isSurplus(listed.standing);
    if (!reason && !isDebtOnly) return "it has no reason, and none is given";
    return hasDetails && (value ?? cap.value) !== cap.value
      ? "its value has changed, and is to be accepted first"
      : undefined;
  };

  const obstacles = new Map(chosen.map((listed) => [listed, obstacleOf(listed)]));
  const free = new Set(chosen.filter((listed) => !obstacles.get(listed)).map(({ standing }) => standing.cap));
  const split = new Set(
    standingsIn(survey).flatMap(({ cap, comment }) => (comment || free.has(cap) ? [] : twinsOf(cap))),
  );
  const twin = "a cap that is not chosen has the same ID and value, and an entry cannot tell them apart";
  const { asked, remarks } = withinGate(chosen, filter);
  const groups = groupBy(
    asked.toSorted((a, b) => placeOrder(a.row, b.row)),
    (listed) => obstacles.get(listed) ?? (split.has(twinsOf(listed.standing.cap)) ? twin : undefined),
  );

  return {
    decisions: (groups.get(undefined) ?? []).map(({ standing: { cap } }) => ({
      id: `${cap.file}#${cap.key}`,
      values: [cap.value],
      request,
      line: 0,
    })),
    remarks: [...groups]
      .flatMap(([obstacle, group]) =>
        obstacle === undefined
          ? []
          : [
              `${plural(group.length, "cap")} left alone: ${obstacle}.`,
              ...group.map(({ row }) => harmless(`  ${placeOf(row)}  ${row.key}`)),
            ],
      )
      .concat(remarks),
  };
}
