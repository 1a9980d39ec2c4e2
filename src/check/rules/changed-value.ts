import type { Cap } from "../../model/cap.js";
import type { Gain, Loss } from "../../moves/drift.js";
import type { Entry } from "../../registry/model.js";
import { isSurplus } from "../../registry/standing.js";
import { formatValues } from "../../registry/values.js";
import type { CheckContext, Fault, Rule } from "../context.js";
import { adoptOffer, command, nameOrRemove, nameOf, numberOf, reachOf, RUN_SYNC } from "../wording.js";

export const changedValue: Rule = (context) => {
  const losses = new Map(context.drift.losses.map((loss) => [loss.entry, loss]));
  const gained = new Set(context.drift.gains.map(({ entry }) => entry));
  return [
    ...context.drift.gains.flatMap((gain) =>
      gain.entry ? unlisted(context, gain, gain.entry, losses.get(gain.entry)) : [],
    ),
    ...context.drift.losses.flatMap((loss) => (gained.has(loss.entry) ? [] : vanished(context, loss))),
  ];
};

/** Caps whose numbers the entry does not list: they changed, or they are new under a key that was there. */
function unlisted(context: CheckContext, gain: Gain, entry: Entry, loss: Loss | undefined): Fault[] {
  const { registry } = gain;
  const where = context.path(registry.file);
  const surplus = new Set(
    context
      .standingsUnder(entry)
      .filter(isSurplus)
      .map(({ cap }) => cap),
  );

  function advice(cap: Cap): Fault["lines"] {
    if (context.moveTo(gain, cap)) return [RUN_SYNC];
    const target = context.keepTargetOf(cap);
    const holds = entry.reason ? ` if this still holds (${entry.reason.status}: ${entry.reason.text})` : "";
    if (!surplus.has(cap)) return [`Restore the number, or accept it${holds}:`, command("keep", target)];
    return [
      ...nameOrRemove(context, cap, entry.unreviewed ? "`unreviewed` may not grow. " : ""),
      ...(entry.reason
        ? [`Or let it share the entry (${entry.reason.status}: ${entry.reason.text}):`, command("keep", target)]
        : []),
      adoptOffer(cap),
    ];
  }

  return gain.caps.map((cap) => {
    const wrong =
      loss && !surplus.has(cap)
        ? `${cap.key} is now ${cap.value}, but ${where} says ${formatValues(loss.values)}.`
        : `${nameOf(cap)} is one more cap under a key for which ${where} lists only ${formatValues(entry.values)}.`;
    return {
      registry,
      about: cap,
      file: cap.file,
      span: cap,
      detail: numberOf(cap),
      isAccepted: context.isMovedDebt(cap),
      lines: [wrong + reachOf(context.survey, cap), ...advice(cap)],
    };
  });
}

/** One of several caps that share an entry is gone. */
function vanished(context: CheckContext, loss: Loss): Fault[] {
  const { registry, entry, caps, values } = loss;
  const [cap, ...others] = caps;
  if (!cap) return [];
  const wrong = `${context.path(registry.file)} lists ${formatValues(entry.values)} for ${cap.key}, but no cap of that key answers to ${formatValues(values)} any more.`;
  const advice = context.moveFrom(loss)
    ? [RUN_SYNC]
    : entry.unreviewed
      ? ["Take it off the list:", "  caplint sync"]
      : ["Restore the cap, or accept that it is gone:", command("keep", context.targetOf([cap, ...others]))];
  return [
    { registry, about: cap, file: cap.file, span: cap, isAccepted: context.isTidying(loss), lines: [wrong, ...advice] },
  ];
}
