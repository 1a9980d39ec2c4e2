import { FILTER_FIELDS, FILTER_VALUES } from "../census/filter.js";

const REPEATABLE = { type: "string", multiple: true } as const;

/** Spread these among a command's flags, and hand the parsed flags to `parseFilter`. */
export const FILTER_FLAGS = {
  kind: REPEATABLE,
  overflow: REPEATABLE,
  axis: REPEATABLE,
  unit: REPEATABLE,
  status: REPEATABLE,
} as const;

export const FILTER_HELP = [
  "Filters (separate several values with commas):",
  ...FILTER_FIELDS.map((field) => `  ${`--${field} LIST`.padEnd(18)}${FILTER_VALUES[field].join(", ")}`),
].join("\n");
