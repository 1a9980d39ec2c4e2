import type { Census } from "../../census/model.js";
import type { Listed } from "../../census/row.js";
import { standingsIn } from "../../moves/drift.js";
import { targetAmong } from "../../moves/keep-target.js";
import { isExpired } from "../../registry/guess.js";
import type { KeepTarget } from "../../registry/keep.js";
import { groupBy } from "../../model/group-by.js";
import { placeOf } from "../../registry/keys.js";
import { harmless, plural } from "../../report/terminal-text.js";
import type { Survey } from "../../scan/model.js";
import { hasOnlyMoved, type Selection, twinsOf, withinGate } from "../selection.js";

export interface Queue {
  survey: Survey;
  census: Census;
  /** In order, by `twinsOf`. */
  questions: Map<string, { target: KeepTarget; listed: Listed[] }>;
  /** On the caps that are left out. */
  remarks: string[];
}

export function queueOf({ survey, census, chosen }: Selection): Queue {
  const { status } = census.filter;
  const isMoved = hasOnlyMoved(survey);
  const open = chosen.filter(
    ({ standing: { reason, comment, until } }) => !comment && (status !== undefined || !reason || isExpired(until)),
  );
  const moved = open.filter(isMoved).length;
  const { asked, remarks: outside } = withinGate(
    open.filter((listed) => !isMoved(listed)),
    census.filter,
  );

  const atKey = groupBy(standingsIn(survey), ({ cap }) => placeOf(cap));
  const questions: Queue["questions"] = new Map();
  for (const [place, listed] of groupBy(asked, ({ standing }) => twinsOf(standing.cap))) {
    const [{ standing: lead }] = listed;
    const sharing = atKey.get(placeOf(lead.cap)) ?? [];
    // The answer holds for a twin too, whether or not it passes the filter.
    const [first, ...rest] = sharing.filter(
      ({ cap, comment, status }) => !comment && cap.value === lead.cap.value && status === lead.status,
    );
    if (first) questions.set(place, { target: targetAmong(sharing, [first, ...rest]), listed });
  }

  // Nothing here writes a comment, and a full check fails on these.
  const overdue = chosen.flatMap(({ row, standing: { comment, until } }) =>
    comment && isExpired(until) ? harmless(`${row.file}:${comment.line}`) : [],
  );
  const remarks = [
    ...[...new Set(overdue)].map((place) => `The guess in the @kept comment at ${place} has expired: edit it there.`),
    moved > 0 && `${plural(moved, "more has", "more have")} only moved: run caplint sync.`,
    ...outside,
  ];
  return { survey, census, questions, remarks: remarks.filter((remark) => remark !== false) };
}
