// How the sinks that a number reaches add up to uses.
import { OVERFLOWS, type Keeps, type Overflow, type Ruling, type Use } from "../../model/cap.js";
import type { Sink } from "../../model/facts.js";
import { wordsOfRule, type RuleName } from "../../model/rules.js";
import { plainName } from "../../model/words.js";
import { unitOfName } from "../../knowledge/vocabulary.js";

export type Hit = Sink & {
  file: string;
  /** The overflow for the caller that keeps least of the notice. */
  forCallers?: Overflow;
  /** The sink inside a helper that decided for its call. */
  decidedIn?: Hit | undefined;
};

export const hitAt = (file: string, sink: Sink, changes?: Partial<Hit>): Hit => Object.assign({ file }, sink, changes);

/** `overruling` is a rule that sets the hit's own aside. */
export function rulingOf(hit: Hit, overruling?: RuleName): Ruling {
  if (hit.decidedIn && !overruling) return rulingOf(hit.decidedIn);
  const rule = overruling ?? hit.rule;
  return { rule, says: wordsOfRule(rule, hit.subject), file: hit.file, line: hit.line };
}

/** The least number that counts as a limit without a name to say so. A 1 takes the first, or probes. */
export const LEAST_LIMIT = 2;

/** Up to this, a number may be the width of a short hash or of a field. */
export const LONGEST_SHORT_ID = 16;

/** Up to this, a number may be the width of a field in a binary header, or the length of an ID to make. */
export const WIDEST_FIELD = 512;

export type Summary = Pick<Use, "overflow" | "keeps" | "saved" | "hazards">;

export function worstOverflow(overflows: readonly Overflow[]): Overflow {
  return OVERFLOWS.find((overflow) => overflows.includes(overflow)) ?? "unknown";
}

function keptEnds(uses: readonly Summary[]): Keeps | null {
  const ends = new Set(uses.flatMap(({ keeps }) => keeps ?? []));
  return ends.has("both") ? "both" : ends.size === 1 ? ([...ends][0] ?? null) : null;
}

export function overallVerdict(uses: readonly Summary[]): Summary {
  return {
    overflow: worstOverflow(uses.map(({ overflow }) => overflow)),
    keeps: keptEnds(uses),
    saved: uses.length > 0 && uses.every(({ saved }) => saved),
    hazards: [...new Set(uses.flatMap(({ hazards }) => hazards))].sort(),
  };
}

const placeOf = (file: string, offset: number | null): string => `${file}\0${offset ?? ""}`;

/** Drops repeats, comparisons that only serve a cut, and sinks that say nothing beside others that do. */
export function tellingHits(hits: readonly Hit[]): Hit[] {
  if (hits.length <= 1) return [...hits];
  const byPlace = new Map<string, Hit>();
  for (const hit of hits) {
    const place = `${placeOf(hit.file, hit.range[0])}\0${hit.range[1]}`;
    if (byPlace.get(place)?.provesFrom == null) byPlace.set(place, hit);
  }
  const cuts = new Set(hits.filter((hit) => hit.operation !== "guard").map((hit) => placeOf(hit.file, hit.range[0])));
  const distinct = [...byPlace.values()].filter((hit) => !cuts.has(placeOf(hit.file, hit.servesCutAt)));
  const telling = distinct.filter((hit) => hit.provesFrom !== null || hit.overflow !== "unknown");
  // File by file, since a run that reads fewer files must not show a use that the full run drops.
  const withPrimary = new Set(
    telling.filter((hit) => !hit.isSecondary && !(hit.isOpaque && hit.overflow === "unknown")).map(({ file }) => file),
  );
  return telling.length === 0 ? distinct : telling.filter((hit) => !hit.isSecondary || !withPrimary.has(hit.file));
}

type Decided = Pick<Hit, "overflow" | "rule" | "decidedIn">;

/** What the code around a call says can improve on what the callee does, and never makes it worse. */
function withNotice(inside: Decided, { overflow, rule }: Sink): Decided {
  const improves =
    overflow === "counted" || overflow === "parts"
      ? inside.overflow === "silent" || inside.overflow === "marked"
      : overflow === "marked" && inside.overflow === "silent";
  return improves ? { overflow, rule } : inside;
}

export function worstOf(hits: readonly Hit[]): Decided {
  const overflow = worstOverflow(hits.map((hit) => hit.overflow));
  const decidedIn = hits.find((hit) => hit.overflow === overflow);
  return { overflow, rule: decidedIn?.rule ?? "unread-helper", decidedIn };
}

/** What is left of a notice for a caller that takes only these fields of the result. It is never more than there was. */
export function overflowAfter({ overflow, toldIn }: Sink, picks: readonly string[] | undefined): Overflow {
  if (!toldIn || !picks) return overflow;
  const notices = picks.map((pick) => toldIn.find(([field]) => field === pick)?.[1] ?? overflow);
  return worstOverflow([overflow, OVERFLOWS.findLast((notice) => notices.includes(notice)) ?? overflow]);
}

/** A helper that tells of the excess on one path is not known to be silent: its other paths may be fallbacks. */
function verdictOfHelper(inside: readonly Hit[], site: Sink): Decided {
  const worst = worstOf(inside);
  if (worst.overflow !== "silent") {
    const overflow = worstOverflow(inside.map((hit) => overflowAfter(hit, site.picks)));
    return overflow === worst.overflow ? worst : { overflow, rule: "notice-dropped" };
  }
  if (inside.every(({ overflow }) => overflow === "silent" || overflow === "unknown")) return worst;
  // Only a cut falls back on another. A loop that evicts is a loss of its own.
  const evicts = inside.some(({ rule, provesNamedOnly }) => rule === "bare-guard" && provesNamedOnly);
  return evicts || site.overflow === "marked" ? worst : { overflow: "unknown", rule: "mixed-helper" };
}

/** A call as one use: placed at the call, and judged by what the callee does with the number. */
export function seenFromOutside(
  file: string,
  site: Sink,
  allInside: readonly Hit[],
  boundParameter: string | null,
): Hit | undefined {
  const inside = tellingHits(allInside);
  const first = inside.find(({ kind }) => kind === "slice") ?? inside[0];
  if (!first && boundParameter === null) return undefined;

  // A helper that refuses more than a few characters writes a field of fixed width.
  const proofs = inside.flatMap(({ provesFrom, overflow, unit }) =>
    provesFrom === null
      ? []
      : Math.max(provesFrom, overflow === "refused" && unit !== "items" && unit !== "other" ? LONGEST_SHORT_ID + 1 : 0),
  );
  // A number that a helper only holds against a score or a distance is a threshold.
  const isThreshold =
    (unitOfName(boundParameter ?? "") ?? "other") === "other" &&
    inside.length > 0 &&
    inside.every((hit) => hit.kind === "guard" && hit.unit === "other" && hit.overflow === "unknown");
  if (boundParameter !== null && !isThreshold) proofs.push(LEAST_LIMIT);
  const verdict = overallVerdict(inside);
  const cuts = first?.kind === "slice";
  const unit = unitOfName(boundParameter ?? "") ?? first?.unit ?? "other";
  const isLookAlike = site.isLookAlike && (cuts || site.lookAlikeUpTo === WIDEST_FIELD);
  const hazards = cuts ? site.hazards : [];
  const { overflow, rule, decidedIn } = withNotice(verdictOfHelper(inside, site), site);
  return hitAt(file, site, {
    kind: first && first.kind !== "guard" ? first.kind : "option",
    provesFrom:
      proofs.length === 0 ? null : Math.max(Math.min(...proofs), isLookAlike ? (site.lookAlikeUpTo ?? 0) + 1 : 0),
    isLookAlike: isLookAlike || (inside.length > 0 && inside.every((hit) => hit.isLookAlike)),
    isOpaque: inside.length === 0,
    unit,
    overflow,
    rule,
    decidedIn,
    keeps: verdict.keeps,
    saved: verdict.saved || (cuts && site.saved),
    cutsCodeUnits: inside.some(({ cutsCodeUnits }) => cutsCodeUnits),
    hazards: [...new Set([...verdict.hazards, ...hazards])].filter(
      (hazard) => hazard !== "bare-preview" || overflow === "silent" || overflow === "marked",
    ),
    uncheckedStop: inside.some(({ uncheckedStop }) => uncheckedStop),
    inside,
  });
}

/** The uses behind a key that names a limit. In a call's argument the key itself is the use. */
export function standIn(file: string, key: Sink, allBeyond: readonly Hit[]): Hit[] {
  const beyond = tellingHits(allBeyond);
  const isAround = (hit: Hit): boolean =>
    hit.file === file && hit.range[0] <= key.range[0] && key.range[1] <= hit.range[1];
  if (beyond.length === 0) return [hitAt(file, key)];
  const provesFrom = key.provesFrom;
  // The `max_length` of a function that cuts is no schema's, and no tokenizer's.
  const isLength = key.kind === "schema" || plainName(key.subject) === "maxlength";
  const isOfHelper = isLength && beyond.some((hit) => isAround(hit) && hit.kind === "slice");
  if (isOfHelper || (key.kind === "option" && !isLength && !beyond.some(isAround)))
    return beyond.map((hit) => ({ ...hit, provesFrom }));
  const verdict = overallVerdict(beyond);
  const uncheckedStop = key.uncheckedStop || beyond.some((hit) => hit.uncheckedStop);
  const unit = key.unit === "other" ? (beyond[0]?.unit ?? key.unit) : key.unit;
  const isPlain = verdict.overflow === "unknown";
  const judged = isPlain ? {} : { ...verdict, ...withNotice(worstOf(beyond), key) };
  return [{ ...key, ...judged, file, unit, uncheckedStop, inside: beyond }];
}
