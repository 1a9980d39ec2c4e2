// What is known of libraries and services: the defaults that are in force, and the doors that caps feed.
import { fitsApi, isFrom, namesCalled } from "../follow/api-patterns.js";
import { hitAt } from "../follow/limits/hits.js";
import { Modules, type Module } from "../follow/limits/modules.js";
import { DEFAULTS } from "../knowledge/defaults/index.js";
import type { DefaultRow } from "../knowledge/defaults/row.js";
import { DOORS, type DoorRow } from "../knowledge/doors.js";
import type { Cap, KnownDoor, Overflow, Unit, Use } from "../model/cap.js";
import type { DefaultSite, Project } from "../model/facts.js";
import { formatNumber } from "../model/format-number.js";
import { literalKey } from "../model/id.js";
import { boundsNoContent, usesOf, verdictOfCap } from "./uses.js";

/** Whether the project declares, for this file, a version of a package that is earlier than this one. */
export type DeclaresBefore = (file: string, name: string, version: string) => boolean;

const EXCESS: Record<Overflow, string> = {
  silent: " The rest is dropped, and nothing here says so.",
  marked: " The rest is dropped, with a sign that does not say how much.",
  counted: " The rest is dropped, and counted.",
  refused: " More than that is an error.",
  unknown: "",
  parts: "",
};

const SWALLOWED = " The error is thrown away here, so the output goes missing with no word.";

export const effectOfDefault = ({ does, value }: DefaultRow): string => does.replace("#", formatNumber(value));

function capOf(file: string, { sink }: DefaultSite, row: DefaultRow): Cap {
  const { line, column, endLine, endColumn, range, kind, subject, overflow } = sink;
  const uses = usesOf([hitAt(file, sink)], row.unit, null);
  const caller = row.isPrinted ? "pandas" : `\`${subject}\``;
  return {
    file,
    line,
    column,
    endLine,
    endColumn,
    range,
    key: literalKey(sink),
    kind,
    source: "default",
    value: row.value,
    name: null,
    unit: row.unit,
    uses,
    ...verdictOfCap({ file, line }, uses),
    default: {
      about: `By default, ${caller} ${effectOfDefault(row)}.${sink.rule === "error-swallowed" ? SWALLOWED : EXCESS[overflow]}`,
      lift: row.lift,
      see: row.see,
    },
    echoes: [],
    rewritable: false,
    isUnitSettled: true,
    axis: null,
    receivers: [],
    gap: null,
  };
}

function defaultsIn(module: Module, modules: Modules, declaresBefore: DeclaresBefore): Cap[] {
  const caps = new Map<string, Cap>();
  // Python's `from agents import Runner` also names `agents/Runner`, which is no file even where `agents` is one.
  const isOwn = (specifier: string): boolean =>
    module.facts.importsSubmodules && modules.importedBy(module, specifier.replace(/\/.*/, "")) !== null;
  for (const site of module.facts.defaults ?? []) {
    const row = DEFAULTS[site.row];
    const place = site.sink.range.join();
    if (row?.inPath?.test(module.file) === false) continue;
    if (!row || caps.has(place) || (row.before && !declaresBefore(module.file, ...row.before))) continue;
    const definitions = site.callees.flatMap((callee) => [...modules.definitionsOf(module, callee)]);
    if (definitions.some((found) => "specifier" in found && fitsApi(row, found) && !isOwn(found.specifier)))
      caps.set(place, capOf(module.file, site, row));
  }
  return [...caps.values()];
}

/** A cut leaves room for a mark, a prefix or a code fence. */
const LEAST_SHARE_OF_DOOR = 0.9;

/** A text has at least as many bytes as characters. */
const COUNTS_AS: Partial<Record<Unit, Unit>> = { chars: "bytes", lines: "items" };

const measures = (door: DoorRow, unit: Unit): boolean =>
  unit === door.unit || unit === "other" || door.unit === COUNTS_AS[unit];

function tightest(doors: readonly DoorRow[], { value }: Cap): KnownDoor | undefined {
  const [door] = doors.toSorted((a, b) => a.limit - b.limit);
  return door && value >= door.limit * LEAST_SHARE_OF_DOOR
    ? { name: door.name, about: door.about, limit: door.limit, see: door.see }
    : undefined;
}

function withDoor(cap: Cap, project: Project): Cap {
  if (!cap.uses.some(({ file }) => project.factsOf(file)?.doors?.length)) return cap;
  const doors = cap.uses.flatMap(({ file, range, unit }) => {
    const fed = project.factsOf(file)?.doors ?? [];
    const names = fed.filter((one) => one.range[0] === range[0] && one.range[1] === range[1]).map(({ door }) => door);
    return names.length === 0
      ? []
      : DOORS.filter((door) => names.includes(door.name) && measures(door, unit) && measures(door, cap.unit));
  });
  const knownDoor = tightest(doors, cap);
  return knownDoor ? { ...cap, knownDoor } : cap;
}

/** A route through other files does not show that the text arrives whole, so it can only offer a door. */
export function doorOfReceivers(cap: Cap, receivers: Cap["receivers"]): KnownDoor | undefined {
  const doors = receivers.flatMap(({ by }) => {
    const [from = "", call = ""] = by.split(" ");
    return DOORS.filter((door) => isFrom(door, from) && namesCalled(door).includes(call.replace(/.*\./, "")));
  });
  return tightest(
    doors.filter((door) => !door.isUnlikely && cap.value <= door.limit && measures(door, cap.unit)),
    cap,
  );
}

/** A call that is given some limit has been thought about. Only the cap's own file counts, so that every run agrees. */
const limitsPassed = ({ file, unit, uses }: Cap): Use[] =>
  boundsNoContent(unit) ? [] : uses.filter((use) => use.file === file && /^(option|tokens|query)$/.test(use.operation));

/** The linked caps with the doors that they feed, and the defaults of `files`. */
export function withKnownLimits(
  caps: readonly Cap[],
  files: readonly string[],
  project: Project,
  declaresBefore: DeclaresBefore,
): Cap[] {
  const modules = new Modules(project);
  const defaults = files.flatMap((file) => {
    const module = modules.load(file);
    return module ? defaultsIn(module, modules, declaresBefore) : [];
  });
  const ownLimits = new Map(defaults.map(({ file }) => [file, [] as Use[]]));
  for (const cap of caps) ownLimits.get(cap.file)?.push(...limitsPassed(cap));
  const inForce = defaults.filter(
    ({ file, range }) =>
      ownLimits.get(file)?.some((use) => range[0] <= use.range[0] && use.range[1] <= range[1]) !== true,
  );
  return [...caps.map((cap) => withDoor(cap, project)), ...inForce];
}
