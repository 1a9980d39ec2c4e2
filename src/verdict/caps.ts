import type { NumberFact, Project } from "../model/facts.js";
import { LEAST_LIMIT, LONGEST_SHORT_ID, tellingHits, type Hit } from "../follow/limits/hits.js";
import { literalKey, placeOrder } from "../model/id.js";
import type { Cap, OpenNumber, Unit } from "../model/cap.js";
import { Modules, type Module } from "../follow/limits/modules.js";
import { withNamesakes } from "../follow/limits/namesakes.js";
import { placeOfFactor, Reaches, type Reach } from "../follow/limits/reach.js";
import { namesPiece, unitOfName } from "../knowledge/vocabulary.js";
import { boundsNoContent, usesOf, verdictOfCap } from "./uses.js";

export interface Linked {
  caps: Cap[];
  openNumbers: OpenNumber[];
}

const isClamp = ({ rule }: Hit): boolean => rule === "clamped" || rule === "clamp-told";

/** What a clamped amount goes on to bound knows better, where it knows anything. The clamp's notice holds for its page. */
function withClamps(hits: readonly Hit[]): Hit[] {
  return hits.flatMap((hit) => {
    const near = hits.filter(({ file, scope }) => file === hit.file && scope === hit.scope);
    const knows = (other: Hit): boolean => !isClamp(other) && (other.overflow !== "unknown" || other.isLookAlike);
    if (isClamp(hit)) return near.some(knows) ? [] : hit;
    const told = hit.rule === "single-page" && near.find(({ rule }) => rule === "clamp-told");
    return told ? { ...hit, overflow: told.overflow, rule: told.rule } : hit;
  });
}

function proves(hit: Hit, { value, name }: NumberFact): boolean {
  if (hit.provesFrom === null || value < hit.provesFrom) return false;
  if (!name || hit.provesFrom === 0) return !hit.provesNamedOnly;
  const isPlainCut = hit.kind === "slice" && hit.keeps !== null && (value > LONGEST_SHORT_ID || hit.unit !== "chars");
  return !namesPiece(name.text) || isPlainCut || hit.overflow === "refused";
}

/**
 * The uses of a number if it is a cap, and otherwise undefined.
 * Only its own file can speak against it, so that no partial run finds a cap that the full run does not.
 */
function capUses(file: string, number: NumberFact, { hits: all, isClaimed }: Reach): Hit[] | undefined {
  const { name, value } = number;
  const hits = all.some(isClamp) ? withClamps(all) : all;
  if (name?.claim === "sure") return tellingHits(hits);
  const isExplained = (hit: Hit): boolean => hit.isLookAlike && !proves(hit, number);
  const isHinted = name?.claim === "likely" || (isClaimed && !namesPiece(name?.text ?? ""));
  const isCap =
    hits.some((hit) => proves(hit, number)) ||
    (isHinted && value >= LEAST_LIMIT && !hits.some((hit) => hit.file === file && isExplained(hit)));
  return isCap ? tellingHits(hits.filter((hit) => !isExplained(hit))) : undefined;
}

const VAGUE_UNITS: readonly (Unit | null)[] = [null, "items", "chars"];

/** A list is surely a list, and an API sets its own unit. */
const overrulesLength = ({ unit, operation }: Hit): boolean =>
  unit === "items" || ((unit === "bytes" || unit === "tokens") && /^(option|schema|tokens|query)$/.test(operation));

function unitOf(file: string, named: Unit | null | undefined, hits: readonly Hit[]): Unit {
  // A registry may ignore time and attempts, so those must not hang on a file that only some runs read.
  const used = hits.find((hit) => hit.unit !== "other" && (hit.file === file || !boundsNoContent(hit.unit)))?.unit;
  // A plural or a "length" is a weaker sign than what is really cut.
  const isVague = !named || named === "items" || (named === "chars" && hits.every(overrulesLength));
  return (isVague && !(named === "items" && used === "chars") ? used : undefined) ?? named ?? "other";
}

/** A number that every use ignores stands for their default. An export may have uses that a partial run does not see. */
function valueInForce({ value }: NumberFact, { isExported }: Reach, hits: readonly Hit[]): number {
  const cutsAt = hits[0]?.cutsAt;
  return cutsAt !== undefined && !isExported && hits.every((hit) => hit.cutsAt === cutsAt) ? cutsAt : value;
}

function identify(number: NumberFact, reach: Reach, own: Hit | undefined): Pick<Cap, "key" | "kind" | "name"> {
  const { scope, name } = number;
  if (name) return { key: name.key, kind: "constant", name: name.text };
  if (own) return { key: literalKey({ scope, label: own.label }), kind: own.kind, name: null };
  return {
    key: (scope && `${scope}.`) + (reach.claims[0] ?? "limit"),
    kind: "constant",
    name: reach.claims[0] ?? null,
  };
}

interface Followed {
  module: Module;
  number: NumberFact;
  reach: Reach;
}

/** Arithmetic on a cap is a use of it. Only its own file counts, so that every run finds the same. */
const isPlainCap = ({ module, number, reach }: Followed): boolean =>
  reach.hits.some((hit) => hit.file === module.file && hit.kind === "slice" && hit.provesFrom !== null) ||
  Boolean(number.name?.claim);

/** The numbers, with each product multiplied out. Without one fixed value for every factor, a product is left out. */
function withProducts(all: readonly Followed[]): Followed[] {
  const sources = new Map<string, Followed[]>();
  for (const source of all)
    for (const place of new Set(source.reach.factors)) sources.set(place, [...(sources.get(place) ?? []), source]);
  const valueOf = (product: Followed, within: readonly Followed[]): number => {
    let { value } = product.number;
    for (const at of product.number.factors ?? []) {
      const [source, rival] = sources.get(placeOfFactor(product.module, at)) ?? [];
      const isFixed = source && !rival && !within.includes(source) && !isPlainCap(source);
      value *= isFixed ? valueOf(source, [...within, source]) : NaN;
    }
    return value;
  };
  return all.flatMap((followed) => {
    if (!followed.number.factors) return followed;
    const value = valueOf(followed, []);
    return value < Number.MAX_SAFE_INTEGER ? { ...followed, number: { ...followed.number, value } } : [];
  });
}

function linkNumber({ module, number, reach }: Followed, openNumbers: OpenNumber[]): Cap[] {
  const { file } = module;
  const hits = capUses(file, number, reach)?.sort(placeOrder);
  // A literal is known by a use in its own file, so that its ID is the same in every run.
  const near = hits?.filter((hit) => hit.file === file && !(hit.provesNamedOnly && hit.operation !== "guard")) ?? [];
  const bounded = near.filter((hit) => !isClamp(hit));
  const own =
    bounded.find((hit) => proves(hit, number)) ?? bounded[0] ?? (reach.claims[0] === undefined ? near[0] : undefined);
  const identity = identify(number, reach, own);
  if (!hits) {
    if (reach.isExported) openNumbers.push({ file, key: identity.key, value: number.value, line: number.line });
    return [];
  }
  const unit = number.unit ?? unitOf(file, number.name?.unit ?? (own ? null : unitOfName(reach.claims[0] ?? "")), hits);
  const isUnitSettled = !reach.isExported || !VAGUE_UNITS.includes(number.name?.unit ?? null);
  const echoes = number.name ? [] : (own?.echoes ?? []);
  const uses = usesOf(hits, unit, identity.name);
  const { line, column, endLine, endColumn, range } = number;
  const value = valueInForce(number, reach, hits);
  const source = number.source ?? (value < 1 && hits.some(({ provesFrom }) => provesFrom === 0) ? "computed" : "code");
  const cap = {
    file,
    line,
    column,
    endLine,
    endColumn,
    range,
    source,
    value,
    unit,
    uses,
    echoes,
    rewritable: source === "code" && number.rewritable !== false,
    reads: reach.readers.map(({ module: reader, read }) => ({ file: reader.file, range: read.range })),
    isUnitSettled,
    axis: null,
    receivers: [],
    gap: null,
  };
  return [Object.assign(cap, identity, verdictOfCap(cap, uses))];
}

/** The caps whose number or use is in `files`, following imports outward, with those that share their key. */
export function linkCaps(files: readonly string[], project: Project): Linked {
  const modules = new Modules(project);
  const reaches = new Reaches(modules);
  const judged = new Set(files);
  const openNumbers: OpenNumber[] = [];
  const numbers = [...modules.loadWithImports(files)].flatMap((module) =>
    module.facts.numbers.map((number) => ({
      module,
      number,
      reach: withNamesakes(modules, reaches, module, number, reaches.fromNumber(module, number)),
    })),
  );
  const all = withProducts(numbers).flatMap((number) => linkNumber(number, openNumbers));
  const idOf = ({ file, key }: Cap): string => `${file}#${key}`;
  const ids = new Set(
    all.filter((cap) => judged.has(cap.file) || cap.uses.some((use) => judged.has(use.file))).map(idOf),
  );
  const caps = all.filter((cap) => judged.has(cap.file) || ids.has(idOf(cap)));
  openNumbers.sort((a, b) => placeOrder({ ...a, column: 0 }, { ...b, column: 0 }));
  return { caps: caps.sort(placeOrder), openNumbers };
}
