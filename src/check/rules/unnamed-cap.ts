import type { Cap } from "../../model/cap.js";
import { shellQuote } from "../../registry/quoting.js";
import type { CheckContext, Fault, Rule } from "../context.js";
import {
  adoptOffer,
  command,
  effectOf,
  hazardsOf,
  nameOrRemove,
  nameOf,
  numberOf,
  reachOf,
  RUN_SYNC,
} from "../wording.js";

const STILL_SILENT = 'If it stays, make it say what it drops, or add --silent "<why nobody needs to be told>".';

export const unnamedCap: Rule = (context) =>
  context.drift.gains.flatMap((gain) => {
    if (gain.entry || context.drift.heirs.has(gain)) return [];
    const { registry } = gain;
    return gain.caps.map((cap) => {
      const move = context.moveTo(gain, cap);
      const what = cap.default ? "is a library's default" : effectOf(cap);
      const about = cap.default ? ` ${cap.default.about}` : "";
      const wrong = `${nameOf(cap)} ${what} and has no entry in ${context.path(registry.file)}.${about}${reachOf(context.survey, cap)}${hazardsOf(cap.hazards)}`;
      const advice = move ? [`It matches the entry of ${context.id(move.loss)}. ${RUN_SYNC}`] : waysOut(context, cap);
      const [detail, isAccepted] = [numberOf(cap), context.isMovedDebt(cap)];
      return { registry, about: cap, file: cap.file, span: cap, detail, isAccepted, lines: [wrong, ...advice] };
    });
  });

function waysOut(context: CheckContext, cap: Cap): Fault["lines"] {
  const target = context.keepTargetOf(cap);
  const door = cap.knownDoor && cap.value <= cap.knownDoor.limit ? cap.knownDoor : undefined;
  return [
    ...(door
      ? [
          `It matches a known door: ${door.about} (${door.see})`,
          command("keep", target, "--door", shellQuote(door.about), "--see", shellQuote(door.see)),
        ]
      : []),
    ...nameOrRemove(context, cap),
    ...(cap.overflow === "silent" && !cap.default ? [STILL_SILENT] : []),
    adoptOffer(cap),
  ];
}
