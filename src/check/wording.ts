import { type Cap, type Hazard, HAZARDS, type Overflow } from "../caps/model.js";
import type { Keyed } from "../registry/keys.js";
import type { CheckContext } from "./context.js";

const EFFECTS: Record<Overflow, (subject: string) => string> = {
  silent: (subject) => `cuts ${subject} in silence`,
  marked: (subject) => `cuts ${subject} without saying how much`,
  unknown: (subject) => `limits ${subject}`,
  counted: (subject) => `cuts ${subject}, counting what it drops,`,
  refused: (subject) => `refuses ${subject} beyond it`,
  parts: (subject) => `splits ${subject} into parts`,
};

export const RUN_SYNC = "It has moved: run caplint sync";

export function nameOf(cap: Cap): string {
  return `${cap.key} (${cap.value})`;
}

/** What a cap does, as a predicate: "cuts `line` in silence". */
export function effectOf(cap: Cap): string {
  const use = cap.uses.find(({ overflow }) => overflow === cap.overflow);
  if (!use) return "is named as an upper bound";
  return EFFECTS[cap.overflow](use.subject ? `\`${use.subject}\`` : "a value");
}

/** Sentences to follow the first one, each with a space before it. */
export function hazardsOf(hazards: readonly Hazard[]): string {
  return hazards.map((hazard) => ` Take care: ${HAZARDS[hazard]}.`).join("");
}

export function keepCommands(context: CheckContext, place: Keyed): string[] {
  return [
    context.command("keep", place, '--door "<what outside this code sets it>"'),
    context.command("keep", place, '--failure "<what went wrong without it>"'),
    context.command("keep", place, '--not-a-cap "<what the number is>"'),
  ];
}

/** Nothing for a cap that the codemods cannot rewrite. */
export function fixCommands(context: CheckContext, cap: Cap, ...codemods: string[]): string[] {
  return cap.rewritable ? codemods.map((codemod) => context.command(`fix ${codemod}`, cap)) : [];
}
