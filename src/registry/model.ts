import type { Axis, Kind, Span, Unit } from "../caps/model.js";

export const RULE_NAMES = [
  "unnamed-cap",
  "stale-entry",
  "changed-value",
  "invalid-entry",
  "over-door",
  "silent-cut",
  "uncounted-cut",
  "unchecked-stop",
  "forbidden-cap",
  "new-unreviewed",
  "unscanned-file",
] as const;
export type RuleName = (typeof RULE_NAMES)[number];

export type Severity = "error" | "warn" | "off";

/** Globs relative to the registry's folder. */
export interface ScanSettings {
  include: string[];
  exclude: string[];
  also: string[];
  ignoreUnits: Unit[];
}

export interface Reason {
  status: "door" | "failure" | "not-a-cap";
  text: string;
}

/** A row under `caps` or `unreviewed`. */
export interface Entry {
  /** The absolute path of the source file. */
  file: string;
  key: string;
  unreviewed: boolean;
  values: number[];
  reason: Reason | null;
  see: string | null;
  silent: string | null;
  axis: Axis | null;
  consumer: string | null;
  /** Where the key stands in the registry. */
  span: Span;
}

export interface Door {
  name: string;
  about: string;
  limit: number | null;
  see: string | null;
  span: Span;
}

export interface Prohibition {
  kind: Kind;
  /** Globs relative to the registry's folder. */
  in: string[];
}

/** A fault that leaves the rest of the registry usable. It becomes an `invalid-entry` finding. */
export interface RegistryProblem {
  message: string;
  entry: Pick<Entry, "file" | "key"> | null;
  span: Span;
}

/** Plain data. Where there is no registry, an empty one stands in, with `exists` false. */
export interface Registry {
  file: string;
  folder: string;
  exists: boolean;
  scan: ScanSettings;
  rules: Partial<Record<RuleName, Severity>>;
  forbid: Prohibition[];
  doors: Door[];
  entries: Entry[];
  problems: RegistryProblem[];
}
