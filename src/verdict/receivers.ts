// What a cap's receivers add to its verdict: its axis, and the hazards that hang on who gets the text.
import { AXES, type Axis, type Cap, type Hazard, type Receiver, type Stake, type Use } from "../model/cap.js";
import { wordsOf } from "../model/words.js";
import { isLost, type Followed } from "../follow/receivers.js";
import { LIMIT_OF_LOG, TOOL_SCHEMA } from "../knowledge/receivers.js";
import { TEMPLATE_READERS } from "../knowledge/template-filters.js";
import { doorOfReceivers } from "./known-limits.js";

const costliestAxis = (receivers: readonly Receiver[]): Axis | null =>
  AXES.find((axis) => receivers.some((receiver) => receiver.axis === axis)) ?? null;

/** Each hazard, with the test for it. */
const HAZARD_RULES: readonly (readonly [Hazard, (followed: Followed) => boolean])[] = [
  ["split-surrogate", ({ use, receivers }) => use?.cutsCodeUnits === true && costliestAxis(receivers) === "prompt"],
  [
    "untold-reader",
    ({ isOnlyLogged, receivers }) => isOnlyLogged && receivers.some(({ axis, told }) => axis !== "record" && !told),
  ],
];

/** A model reads the schema of a tool, wherever the tool's arguments go. A template shows by its path who reads it. */
function readerInPlace({ file, line, hazards, overflow, subjectRange, operation }: Use): Receiver[] {
  const route = [{ file, line }];
  const template =
    (operation === "slice" || operation === "schema") &&
    subjectRange === null &&
    TEMPLATE_READERS.find(({ path }) => path.test(file));
  if (template)
    return [
      {
        axis: template.axis,
        by: template.by,
        told: operation === "schema" || overflow !== "silent",
        consumer: null,
        route,
      },
    ];
  return hazards.includes("schema-instruction")
    ? [{ axis: "prompt", by: TOOL_SCHEMA, told: true, consumer: null, route }]
    : [];
}

function stakeOf(cap: Cap, { use, receivers, subject, isPreview }: Followed): Stake {
  const uses = use ? [use] : cap.uses;
  const readers = [...receivers, ...uses.flatMap(readerInPlace)];
  const axis = costliestAxis(readers);
  const { overflow } = use ?? cap;
  const hasNotice = overflow === "marked" || overflow === "counted";
  const isUntold = hasNotice && readers.some((reader) => reader.axis === axis && !reader.told);
  const unheard = uses.some(({ uncheckedStop }) => uncheckedStop) ? "stop" : isUntold ? "notice" : null;
  const isOnInput = overflow === "refused" || uses.some(({ operation }) => operation === "schema");
  return { subject, isPreview, isOnInput, axis, overflow, unheard };
}

/** No value leads from the size at which a log is rotated, or the number of its files, to that log. */
function withLog(cap: Cap, found: Followed): Followed {
  if (!LIMIT_OF_LOG.test(wordsOf(cap.name ?? "").join(" ")) || cap.overflow === "refused") return found;
  const { file, line } = found.use ?? cap;
  const log: Receiver = {
    axis: "record",
    by: "a log, by the cap's name",
    told: false,
    consumer: null,
    route: [{ file, line }],
  };
  return { ...found, receivers: [log], gap: null };
}

export function withReceivers(cap: Cap, walked: readonly Followed[]): Cap {
  const followed = walked.every(isLost) ? walked.map((found) => withLog(cap, found)) : walked;
  const hazardsOf = (found: Followed): Hazard[] =>
    HAZARD_RULES.flatMap(([hazard, holds]) => (holds(found) ? hazard : []));
  const byUse = new Map(followed.map((found) => [found.use, found]));
  const uses = cap.uses.map((use): Use => {
    const found = byUse.get(use) ?? (cap.uses.length === 1 ? byUse.get(undefined) : undefined);
    const axis = costliestAxis([...(found?.receivers ?? []), ...readerInPlace(use)]);
    return { ...use, axis, hazards: [...use.hazards, ...(found ? hazardsOf(found) : [])] };
  });

  // Of several routes to a receiver, one by which it is not told matters most.
  const distinct = new Map<string, Receiver>();
  for (const receiver of [...followed.flatMap(({ receivers }) => receivers), ...cap.uses.flatMap(readerInPlace)]) {
    const known = distinct.get(receiver.by);
    if (!known || (known.told && !receiver.told)) distinct.set(receiver.by, receiver);
  }
  const receivers = [...distinct.values()].sort((a, b) => AXES.indexOf(a.axis) - AXES.indexOf(b.axis));
  const gaps = followed.filter((found) => receivers.length === 0 || found.receivers.length > 0);
  const knownDoor = cap.knownDoor ?? doorOfReceivers(cap, receivers);
  return {
    ...cap,
    ...(knownDoor && { knownDoor }),
    uses,
    receivers,
    axis: costliestAxis(receivers),
    gap: gaps.find(({ gap }) => gap)?.gap ?? null,
    stakes: followed.map((found) => stakeOf(cap, found)),
    hazards: [...new Set([...cap.hazards, ...followed.flatMap(hazardsOf)])].sort(),
  };
}
