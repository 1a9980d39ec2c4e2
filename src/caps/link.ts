import type { NumberFact, Project } from "./facts.js";
import { LEAST_LIMIT, LONGEST_SHORT_ID, overallVerdict, tellingHits, type Hit } from "./hits.js";
import { placeOrder } from "./id.js";
import type { Cap, OpenNumber, Span, Unit, Use } from "./model.js";
import { Modules, type Module } from "./modules.js";
import { Reaches, type Reach } from "./reach.js";
import { namesPiece, unitOfName } from "./vocabulary.js";

export interface Linked {
  caps: Cap[];
  openNumbers: OpenNumber[];
}

function spanOf({ line, column, endLine, endColumn, range }: Span): Span {
  return { line, column, endLine, endColumn, range };
}

function useOf(hit: Hit): Use {
  const { file, operation, subject, subjectRange, limitRange, unit, overflow, keeps, saved, axis, hazards } = hit;
  const where = { file, ...spanOf(hit), operation, subject, subjectRange, limitRange };
  return { ...where, unit, overflow, keeps, saved, axis, hazards, uncheckedStop: hit.uncheckedStop };
}

function proves(hit: Hit, { value, name }: NumberFact): boolean {
  if (hit.provesFrom === null || value < hit.provesFrom) return false;
  if (!name) return !hit.provesNamedOnly;
  const isPlainCut = hit.kind === "slice" && hit.keeps !== null && (value > LONGEST_SHORT_ID || hit.unit !== "chars");
  return !namesPiece(name.text) || isPlainCut || hit.overflow === "refused";
}

/** The uses of a number if it is a cap, and otherwise undefined. */
function capUses(number: NumberFact, { hits, claim }: Reach): Hit[] | undefined {
  const ownClaim = number.name?.claim;
  if (ownClaim === "sure") return tellingHits(hits);
  const real = hits.filter((hit) => !hit.isLookAlike || proves(hit, number));
  const isCap =
    hits.some((hit) => proves(hit, number)) ||
    (ownClaim === "likely" && number.value >= LEAST_LIMIT && real.length === hits.length) ||
    (claim !== undefined &&
      !namesPiece(number.name?.text ?? "") &&
      number.value >= LEAST_LIMIT &&
      real.length === hits.length);
  return isCap ? tellingHits(real) : undefined;
}

function unitOf(named: Unit | null | undefined, hits: readonly Hit[]): Unit {
  const used = hits.find(({ unit }) => unit !== "other")?.unit;
  // A plural or a "length" is a weaker sign than what is really cut.
  const isVague = !named || named === "items" || (named === "chars" && hits.every(({ unit }) => unit === "items"));
  return (isVague && !(named === "items" && used === "chars") ? used : undefined) ?? named ?? "other";
}

function identify(number: NumberFact, reach: Reach, own: Hit | undefined): Pick<Cap, "key" | "kind" | "name"> {
  const { scope, name } = number;
  if (name) return { key: name.key, kind: "constant", name: name.text };
  const scoped = (separator: string, last: string): string => (scope ? scope + separator + last : last);
  if (own) return { key: scoped(":", own.label), kind: own.kind, name: null };
  return { key: scoped(".", reach.claim ?? "limit"), kind: "constant", name: reach.claim ?? null };
}

function linkModule(module: Module, reaches: Reaches, openNumbers: OpenNumber[]): Cap[] {
  const { file, facts } = module;
  return facts.numbers.flatMap((number): Cap[] => {
    const reach = reaches.fromNumber(module, number.slot);
    const hits = capUses(number, reach)?.sort(placeOrder);
    // A literal is known by a use in its own file, so that its ID is the same in every run.
    const own = hits?.find((hit) => hit.file === file && proves(hit, number)) ?? hits?.find((hit) => hit.file === file);
    const identity = identify(number, reach, own);
    if (!hits) {
      if (reach.isExported) openNumbers.push({ file, key: identity.key, value: number.value, line: number.line });
      return [];
    }
    const unit = unitOf(number.name?.unit ?? (own ? null : unitOfName(reach.claim ?? "")), hits);
    const echoes = number.name ? [] : (own?.echoes ?? []);
    // When time or attempts run out, no content is dropped that a notice could count.
    const uses = hits
      .map(useOf)
      .map((use): Use =>
        (unit === "time" || unit === "attempts") &&
        use.operation !== "slice" &&
        (use.overflow === "silent" || use.overflow === "marked")
          ? { ...use, overflow: "unknown", keeps: null }
          : use,
      );
    const details = { unit, ...overallVerdict(uses), uses, echoes, rewritable: facts.rewritable };
    return [{ file, ...spanOf(number), ...identity, value: number.value, ...details }];
  });
}

/** The caps whose number or use is in `files`, following imports outward, with those that share their key. */
export function linkCaps(files: readonly string[], project: Project): Linked {
  const modules = new Modules(project);
  const reaches = new Reaches(modules);
  const judged = new Set(files);
  const caps: Cap[] = [];
  const openNumbers: OpenNumber[] = [];
  for (const module of modules.loadWithImports(files)) {
    const own = linkModule(module, reaches, openNumbers);
    const isConcerned = (cap: Cap): boolean => judged.has(cap.file) || cap.uses.some((use) => judged.has(use.file));
    const keys = new Set(own.filter(isConcerned).map(({ key }) => key));
    for (const cap of own) if (keys.has(cap.key)) caps.push(cap);
  }
  openNumbers.sort((a, b) => placeOrder({ ...a, column: 0 }, { ...b, column: 0 }));
  return { caps: caps.sort(placeOrder), openNumbers };
}
