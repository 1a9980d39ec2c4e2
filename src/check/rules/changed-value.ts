import type { Cap } from "../../caps/model.js";
import type { Gain, Loss } from "../../moves/drift.js";
import type { Entry } from "../../registry/model.js";
import { formatValues } from "../../registry/values.js";
import type { CheckContext, Fault, Rule } from "../context.js";
import { fixCommands, keepCommands, nameOf, RUN_SYNC } from "../wording.js";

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
  const isGrowth = gain.values.length > (loss?.values.length ?? 0);

  function advice(cap: Cap): string[] {
    if (context.moveTo(gain)) return [RUN_SYNC];
    if (entry.unreviewed && isGrowth) {
      const intro = "`unreviewed` may not grow. Give one reason for all the caps of this key, or remove the new one:";
      return [intro, ...keepCommands(context, cap), ...fixCommands(context, cap, "remove")];
    }
    const condition = entry.reason ? ` if this still holds (${entry.reason.status}: ${entry.reason.text})` : "";
    return [`${loss ? "Restore the number" : "Remove it"}, or accept it${condition}:`, context.command("keep", cap)];
  }

  return gain.caps.map((cap) => {
    const wrong = loss
      ? `${cap.key} is now ${cap.value}, but ${where} says ${formatValues(loss.values)}.`
      : `${nameOf(cap)} is one more cap under a key for which ${where} lists only ${formatValues(entry.values)}.`;
    return { registry, about: cap, file: cap.file, span: cap, lines: [wrong, ...advice(cap)] };
  });
}

/** One of several caps that share an entry is gone. */
function vanished(context: CheckContext, loss: Loss): Fault[] {
  const { registry, entry, caps, values } = loss;
  const [cap] = caps;
  if (!cap) return [];
  const wrong = `${context.path(registry.file)} lists ${formatValues(entry.values)} for ${cap.key}, but no cap of that key answers to ${formatValues(values)} any more.`;
  const advice = context.moveFrom(loss)
    ? [RUN_SYNC]
    : entry.unreviewed
      ? ["Take it off the list:", "  caplint sync"]
      : ["Restore the cap, or accept that it is gone:", context.command("keep", cap)];
  return [{ registry, about: cap, file: cap.file, span: cap, lines: [wrong, ...advice] }];
}
