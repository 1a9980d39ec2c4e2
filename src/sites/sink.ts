import type { Range, Span } from "../model/cap.js";
import type { Sink } from "../model/facts.js";
import type { Node } from "../syntax/nodes.js";
import { rangeOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { scopeOfLiteral } from "./keys.js";

export function spanOf(tree: Tree, range: Range): Span {
  const [line, column] = tree.positionOf(range[0]);
  const [endLine, endColumn] = tree.positionOf(range[1]);
  return { line, column, endLine, endColumn, range };
}

export type SinkDetails = Pick<Sink, "operation" | "kind" | "label" | "subject" | "provesFrom"> & Partial<Sink>;

/** The details of a page size or a batch, where every part is visited. */
export const IN_PARTS = { overflow: "parts", rule: "next-page", isLookAlike: true, provesFrom: null } as const;

/** A sink at `site` of which nothing is known beyond `details` and what overrides them. */
export function sinkAt(
  tree: Tree,
  site: Node | Range,
  limit: Node | Range,
  details: SinkDetails,
  ...more: (Partial<Sink> | false | undefined)[]
): Sink {
  const range = "type" in site ? rangeOf(site) : site;
  const { line, column, endLine, endColumn } = spanOf(tree, range);
  const sink = {
    line,
    column,
    endLine,
    endColumn,
    range,
    scope: "type" in site ? scopeOfLiteral(site) : "",
    subjectRange: null,
    limitRange: "type" in limit ? rangeOf(limit) : limit,
    unit: "other",
    overflow: "unknown",
    rule: "handed-on",
    keeps: null,
    saved: false,
    cutsCodeUnits: false,
    hazards: [],
    uncheckedStop: false,
    provesNamedOnly: false,
    servesCutAt: null,
    isLookAlike: false,
    echoes: [],
  };
  // Spreading would take V8's slow path, and there are thousands of sinks.
  const whole = Object.assign(sink, details, ...more) as Sink;
  if (whole.rule === "handed-on" && whole.overflow !== "unknown")
    whole.rule = whole.kind === "schema" ? "validator" : "known-api";
  return whole;
}
