import { isDeepStrictEqual } from "node:util";
import type { GateRow } from "./model.js";

interface ReadyGate {
  about: string;
  rows: GateRow[] | null;
}

/** A refusal reports itself, and a limit that only splits loses nothing. */
const MODELS: GateRow = { axis: ["prompt", "store"], overflow: ["silent", "marked", "counted", "unknown"] };

/** What `init --gate` can write. */
export const READY_GATES = {
  all: { about: "every cap", rows: null },
  models: { about: "whatever may cut what reaches a model or a store", rows: [MODELS] },
  "model-text": {
    about: "the same, but only limits on text",
    rows: [{ ...MODELS, unit: ["chars", "bytes", "lines", "tokens"] }],
  },
  silent: { about: "silent cuts only", rows: [{ overflow: ["silent"] }] },
} satisfies Record<string, ReadyGate>;
export type ReadyGateName = keyof typeof READY_GATES;
export const READY_GATE_NAMES = Object.keys(READY_GATES) as ReadyGateName[];

/** Such a gate is no slip, even where it selects none of today's caps. */
export const isReadyMade = (gate: readonly GateRow[]): boolean =>
  Object.values(READY_GATES).some(({ rows }) => isDeepStrictEqual(rows, gate));

/** As the registry writes it. */
export function formatGateRow(row: GateRow): string {
  const fields = Object.entries(row).map(([name, values]: [string, string[]]) => `${name}: [${values.join(", ")}]`);
  return `{ ${fields.join(", ")} }`;
}

/** For a row that is no map. It may be the name of a ready-made gate. */
export function adviceOnRow(written: string): string {
  const name = READY_GATE_NAMES.find((ready) => ready === written);
  if (!name) return "Each row of `gate` names caps, as in `{ axis: [prompt, store] }`.";
  const rows = READY_GATES[name].rows?.map(formatGateRow).join(", ");
  return `\`gate\` takes rows, and no name. For \`${name}\`, ${rows ? `write \`gate: [${rows}]\`` : "leave `gate` out"}.`;
}
