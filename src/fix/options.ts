export const CODEMODS = ["name", "count", "refuse", "remove", "measure"] as const;
export type CodemodName = (typeof CODEMODS)[number];

export const ENDS = ["head", "tail", "both"] as const;

export interface FixOptions {
  as?: string | undefined;
  env?: string | undefined;
  keep?: (typeof ENDS)[number] | undefined;
}
