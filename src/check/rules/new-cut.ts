import type { Cap, Use } from "../../model/cap.js";
import { lineAt, pairAlike } from "../../moves/lineage.js";
import { excuseIn } from "../../registry/kept-comment.js";
import { placeOf } from "../../registry/keys.js";
import { entryFor } from "../../registry/lookup.js";
import type { Standing } from "../../registry/standing.js";
import type { Survey } from "../../scan/model.js";
import type { CheckContext, Fault, Rule } from "../context.js";
import type { Since } from "../since.js";
import { detailOf, fixOffers, hazardsOf, nameOf, subjectOf } from "../wording.js";

/** A use on either side of the change. `file` and `origin` are as they were at the ref. */
interface Site {
  survey: Survey;
  cap: Cap;
  use: Use;
  file: string;
  origin: string;
}

type Trait = (site: Site) => string | number;
const file: Trait = (site) => site.file;
const origin: Trait = (site) => site.origin;
const value: Trait = ({ cap }) => cap.value;
const scope: Trait = ({ use }) => use.scope;
const subject: Trait = ({ use }) => use.subject;
const overflow: Trait = ({ use }) => use.overflow;
const line: Trait = ({ survey, use }) => lineAt(survey, use);

function sharing(...traits: Trait[]): (site: Site) => string {
  return (site) => traits.map((trait) => trait(site)).join("\0");
}

const STAYED = [
  sharing(file, scope, subject, origin, overflow, line),
  sharing(file, scope, subject, origin, overflow),
  sharing(file, scope, subject, value, overflow),
];

/** A use that is gone accounts for one that is new, if they have this much in common. */
const MOVED = [
  sharing(file, scope, subject),
  ...[origin, value].flatMap((number) => [
    sharing(number, scope, subject),
    sharing(number, file, scope),
    sharing(number, file, subject),
  ]),
  sharing(origin, subject),
  sharing(origin, scope),
  sharing(origin, file),
];

const isSilent = ({ overflow, uncheckedStop }: Use): boolean => overflow === "silent" || uncheckedStop;

export const newCut: Rule = (context) => {
  const { survey, since } = context;
  if (!since) return [];
  const sitesOf = (side: Survey, cap: Cap, former: Cap, pathOf: (file: string) => string): Site[] =>
    cap.uses.map((use) => ({ survey: side, cap, use, file: pathOf(use.file), origin: placeOf(former) }));
  const olds = new Set(since.standings.flatMap(({ cap }) => sitesOf(since.base, cap, cap, (same) => same)));
  const news = new Set(
    survey.caps.flatMap((cap) => sitesOf(survey, cap, since.formerOf(cap)?.cap ?? cap, since.formerPath)),
  );
  const stayed = pairAlike(olds, news, STAYED);

  // A cut that told of its loss, or refused, makes no room for one that does neither.
  for (const old of olds) if (!isSilent(old.use) && old.use.overflow !== "unknown") olds.delete(old);
  for (const site of news) if (!isSilent(site.use)) news.delete(site);
  const formers = [...stayed, ...pairAlike(olds, news, MOVED)];

  const standings = new Map(context.drift.standings.map((standing) => [standing.cap, standing]));
  const unreadThen = new Set(since.base.unscanned.map((unread) => unread.file));
  return [...news].flatMap((site) => {
    const { cap, use } = site;
    const found = standings.get(cap);
    const standing = found && context.isMovedDebt(cap) ? { ...found, status: "unreviewed" as const } : found;
    const cover = standing && since.registryBefore(cap.file).exists && coverOf(standing, since);
    if (!cover || unreadThen.has(site.file) || excuseIn(context.notesOf(use.file).get(use.line) ?? []) !== null)
      return [];
    if (formers.some(([caller, old]) => wasPutBehind(caller, old, site))) return [];
    const source = [...olds].find((old) => wasExtracted(old, site));
    if (source) olds.delete(source);
    return source ? [] : faultAt(context, site, cover);
  });
};

function mentions(text: string | undefined, { use }: Site): boolean {
  const name = use.scope.split(".").at(-1);
  return !!name && !!text?.split(/[^\p{L}\p{N}_$]+/u).includes(name);
}

/** The cut went into a function of its own, which the code that had it now names. */
function wasExtracted(old: Site, site: Site): boolean {
  const [then, now] = [old.survey.textOf(old.file), site.survey.textOf(old.file)];
  return old.cap.value === site.cap.value && !mentions(then, site) && mentions(now, site);
}

/** An old use now hands the cap to a new function, where it is a default too. That is one cut, seen twice. */
function wasPutBehind({ cap, use, survey }: Site, old: Site, site: Site): boolean {
  if (cap !== site.cap) return false;
  const callee = calleeAround(survey.textOf(use.file) ?? "", use.limitRange[0]);
  return mentions(callee, site) && !mentions(old.survey.textOf(old.file), site);
}

/** The name before the parenthesis that is open at an offset. A use may be no more than one named argument. */
function calleeAround(text: string, offset: number): string | undefined {
  for (let at = offset - 1, depth = 0; at >= 0; at--) {
    if (text[at] === ")") depth++;
    else if (text[at] === "(" && depth-- === 0)
      return text
        .slice(text.lastIndexOf("\n", at) + 1, at)
        .split(/\s/)
        .at(-1);
  }
  return undefined;
}

/** What, from before the ref, keeps `silent-cut` from asking about this cap's uses. */
function coverOf({ cap, status, silent, reason, entry }: Standing, since: Since): string | undefined {
  const former = since.formerOf(cap);
  if (status === "unreviewed") return former && "It is in `unreviewed`, which covers only the cuts that it had.";
  if (status === "not-a-cap") {
    const isOutgrown = former?.reason?.text === reason?.text && !former?.cap.uses.some(isSilent);
    return isOutgrown ? `It was found to be no cap when it cut nothing: ${reason?.text ?? ""}` : undefined;
  }
  if (silent === null || status === "unnamed") return undefined;
  // A wildcard, or a longer list of values, can bring a new cap under an old note.
  const place = { file: since.formerPath(cap.file), key: cap.key, value: cap.value };
  const older = former ? former.silent : entry && entryFor(since.base.registryOf(place.file), place)?.silent;
  return older === silent ? `Its \`silent\` note was written for other cuts: ${silent}` : undefined;
}

function faultAt(context: CheckContext, { cap, use }: Site, cover: string): Fault {
  const [wrong, remedy] = use.uncheckedStop
    ? ["can end one more reply early, and nothing reads why that reply stopped", "Read its stop reason"]
    : [`makes a new cut of ${subjectOf(use)} here, and nothing says so`, "Count what is dropped, refuse the excess"];
  const lines = [
    `${nameOf(cap)} ${wrong}. ${cover}${hazardsOf(use.hazards)}`,
    `${remedy}, or say why this may go unannounced:`,
    ...(use.uncheckedStop ? [] : fixOffers(context, cap, use, "count", "refuse")),
    `  add the comment \`@kept silent: <why nobody needs to be told>\` above ${context.path(use.file)}:${use.line}`,
  ];
  const registry = context.survey.registryOf(use.file);
  return { registry, about: cap, file: use.file, span: use, detail: detailOf(context, use), lines };
}
