import { type Axis, type Cap, type Hazard, HAZARDS, type Overflow, type Stop, type Use } from "../model/cap.js";
import { relativePath } from "../model/id.js";
import type { GatedSurvey } from "../scan/gated-survey.js";
import type { CheckContext, Fault } from "./context.js";
import type { Answers, Codemod, Offer } from "./finding.js";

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
  return `${cap.key} (${cap.value}${cap.source === "computed" ? " of a size" : ""})`;
}

/** What a cap does, as a predicate: "cuts `line` in silence". */
export function effectOf(cap: Cap): string {
  const use = cap.uses.find(({ overflow }) => overflow === cap.overflow);
  if (!use) return "is named as an upper bound";
  return EFFECTS[cap.overflow](use.subject ? `\`${use.subject}\`` : "a value");
}

/** Only some runs follow routes, and all must word a finding alike. */
const ROUTE_HAZARDS: readonly Hazard[] = ["split-surrogate", "untold-reader"];

/** Sentences to follow the first one, each with a space before it. */
export function hazardsOf(hazards: readonly Hazard[]): string {
  return hazards
    .filter((hazard) => !ROUTE_HAZARDS.includes(hazard))
    .map((hazard) => ` Take care: ${HAZARDS[hazard]}.`)
    .join("");
}

const READERS: Record<Axis, string> = { prompt: "a model", store: "a store", output: "a person", record: "a log" };

/** Why a gate by axis asks for a cap, as a sentence with a space before it. Empty under any other gate. */
export function reachOf(survey: GatedSurvey, cap: Cap): string {
  const asked = survey.registryOf(cap.file).gate?.flatMap(({ axis }) => axis ?? []) ?? [];
  const { receivers = [], gap = null } = survey.settled?.get(cap) ?? {};
  const receiver = receivers.find(({ axis }) => asked.includes(axis));
  const at = (stop: Stop | undefined): string =>
    stop ? ` at ${relativePath(survey.root, stop.file)}:${stop.line}` : "";
  if (receiver) return ` It reaches ${READERS[receiver.axis]}${at(receiver.route.at(-1))} (${receiver.by}).`;
  return gap && asked.includes("unknown") ? ` Its receiver is unknown: the route ends${at(gap)}.` : "";
}

export function subjectOf({ subject }: Use): string {
  return subject ? `\`${subject}\`` : "a value";
}

/** What a finding at a use is known by: its function and its code, however that is formatted. */
export function detailOf(
  { survey }: CheckContext,
  { file, range, scope }: Pick<Use, "file" | "range" | "scope">,
): string {
  return `${scope}:${
    survey
      .textOf(file)
      ?.slice(...range)
      .replace(/[^\p{L}\p{N}]+/gu, "") ?? ""
  }`;
}

/** What a finding at a literal is known by, among those of its key. A name is enough for a constant. */
export function numberOf({ name, value }: Cap): string | undefined {
  return name === null ? String(value) : undefined;
}

/** A line of a message that can be pasted into a shell. Each of its words is quoted already. */
export function command(...words: string[]): string {
  return `  caplint ${words.join(" ")}`;
}

export function keepCommands(target: string): string[] {
  return [
    command("keep", target, '--door "<what outside this code sets it>"'),
    command("keep", target, '--failure "<what went wrong without it>"'),
    command("keep", target, '--not-a-cap "<what the number is>"'),
  ];
}

/** The ways out for a cap with no reason. `lead` is a sentence to go before them. */
export function nameOrRemove(context: CheckContext, cap: Cap, lead = ""): Fault["lines"] {
  const target = context.keepTargetOf(cap);
  return [
    cap.default
      ? `${lead}${cap.default.lift} Or name its door or its recorded failure:`
      : `${lead}Name its door or its recorded failure, or remove it:`,
    ...keepCommands(target),
    command("keep", target, '--guess "<why this number>" --see "<ticket>" --until "<YYYY-MM-DD>"'),
    ...fixOffers(context, cap, null, "remove"),
  ];
}

/** Nothing for a cap in a language that the codemods cannot rewrite. */
export function fixOffers(context: CheckContext, cap: Cap, use: Use | null, ...codemods: Codemod[]): Offer[] {
  return cap.rewritable ? codemods.map((action) => ({ action, cap, use, target: context.targetOf([cap]) })) : [];
}

export function adoptOffer(cap: Cap): Offer {
  return { action: "adopt", cap, use: null, target: "" };
}

const ADOPT = [
  "Its code is not new. If it is only now found, after an upgrade or with a wider scan or gate, list it as debt:",
  command("sync --adopt"),
];

export function messageOf(lines: Fault["lines"], answers: Answers): string {
  const offers = lines.filter((line) => typeof line !== "string");
  const untried = offers.find((offer) => offer.action !== "adopt" && !answers.has(offer));
  const settled = lines.flatMap((line) => {
    if (typeof line === "string") return line;
    if (!answers.get(line)) return [];
    return line.action === "adopt" ? ADOPT : command("fix", line.action, line.target, "--write");
  });
  if (untried) settled.push("See its history, and which codemods can rewrite it:", command("why", untried.target));
  // Users' text must not be able to pass for a line of advice.
  return settled.map((text) => text.replace(/[\r\n]+/g, " ")).join("\n");
}
