import type { Keeps, Overflow } from "../model/cap.js";

/** Matches `caplint/runtime`, `caplint/runtime/node`, and the copy that a codemod writes into a project. */
export const RUNTIME_MODULE = /^caplint\/runtime(\/node)?$|(^|\/)caplint[-_]runtime[\w.-]*$/;

/**
 * The runtime's cutting helpers, by exported name. Each takes what it bounds first, and then an object, or Python's
 * keywords, to give the limit as `chars`, `bytes`, `lines` or `items`. A `keep` there overrides `keeps`.
 */
export const RUNTIME_HELPERS: ReadonlyMap<string, { overflow: Overflow; keeps: Keeps | null; saved?: true }> = new Map([
  ["refuseOver", { overflow: "refused", keeps: null }],
  ["cutAndCount", { overflow: "counted", keeps: "head" }],
  ["refuse_over", { overflow: "refused", keeps: null }],
  ["cut_and_count", { overflow: "counted", keeps: "head" }],
  ["cutAndSave", { overflow: "counted", keeps: "head", saved: true }],
  ["fitItems", { overflow: "counted", keeps: null }],
  ["fitEnvelope", { overflow: "counted", keeps: "head" }],
  ["preview", { overflow: "counted", keeps: "head" }],
  ["splitIntoParts", { overflow: "parts", keeps: null }],
  ["splitIntoPages", { overflow: "parts", keeps: null }],
]);

/** The detector reads `observe(expression, …)` as `expression`, and finds no cap in the other arguments. */
export const SENTINEL_WRAPPERS: ReadonlySet<string> = new Set(["observe"]);
