import type { RuleName } from "../registry/model.js";

export interface Finding {
  rule: RuleName;
  severity: "error" | "warn";
  /** The cap or entry concerned; null where the finding is about a file, a door or the registry. */
  id: string | null;
  /** Absolute here; reports make it relative. */
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** What is wrong, on the first line; what to do next, on the following ones. */
  message: string;
}
