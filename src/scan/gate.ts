// Which caps a registry asks an entry for.
import { OUT_OF_BUDGET, type Axis, type Cap } from "../model/cap.js";
import { relativePath } from "../model/id.js";
import { memoize } from "../model/memoize.js";
import type { GateAxis, GateRow, Registry } from "../registry/model.js";
import { matcherOf } from "./globs.js";

/** What `gate` looks at in a cap. */
export interface Traits extends Pick<Cap, "file" | "kind" | "source" | "overflow" | "unit"> {
  axes: readonly GateAxis[];
}

/** A `Standing` will do. `entry` may override the axis. */
export interface Placed {
  cap: Cap;
  registry: Registry;
  entry?: { axis: Axis | null } | null;
}

const matcherFor = memoize((glob: string) => matcherOf([glob]));

export function isInFoldersOf(row: GateRow, { folder }: Registry, file: string): boolean {
  return row.in?.some((glob) => matcherFor(glob)(relativePath(folder, file))) ?? true;
}

export function fitsTraits(row: GateRow, traits: Omit<Traits, "file">): boolean {
  return (
    (row.axis?.some((axis) => traits.axes.includes(axis)) ?? true) &&
    (row.overflow?.includes(traits.overflow) ?? true) &&
    (row.kind?.includes(traits.kind) ?? true) &&
    (row.unit?.includes(traits.unit) ?? true) &&
    (row.source?.includes(traits.source) ?? true)
  );
}

/** A project calls libraries with a default at hundreds of places. Only one that loses content unseen needs a reason. */
export const isHarmlessDefault = ({ source, overflow }: Pick<Cap, "source" | "overflow">): boolean =>
  source === "default" && overflow !== "silent";

/** False where the cap surely needs an entry, which is all that most runs need to know. */
export function mayLieOutside(cap: Cap, { gate }: Registry): boolean {
  return gate !== null || isHarmlessDefault(cap);
}

export function fitsGate(registry: Registry, traits: Traits): boolean {
  if (isHarmlessDefault(traits)) return false;
  return registry.gate?.some((row) => fitsTraits(row, traits) && isInFoldersOf(row, registry, traits.file)) ?? true;
}

export function asksForAxis({ gate }: Registry): boolean {
  return gate?.some(({ axis }) => axis) ?? false;
}

/** Those of all its receivers, and `unknown` where its walk was left open. A cap that bounds no content has none. */
export function axesOf({ cap, entry }: Omit<Placed, "registry">): GateAxis[] {
  if (entry?.axis) return [entry.axis];
  return [...cap.receivers.map(({ axis }) => axis), ...(cap.gap ? (["unknown"] as const) : [])];
}

/** Whether a cap needs an entry. Where the gate `asksForAxis`, the cap's routes must have been followed. */
export function isInsideGate(placed: Placed): boolean {
  return fitsGate(placed.registry, { ...placed.cap, axes: axesOf(placed) });
}

/** It lies outside the gate, and a receiver that was not found could put it inside. Reports must count these. */
export function isLeftOutAsUnknown(placed: Placed): boolean {
  const { cap, registry } = placed;
  const axes = registry.gate?.flatMap(({ axis }) => axis ?? []) ?? [];
  return axesOf(placed).includes("unknown") && !isInsideGate(placed) && fitsGate(registry, { ...cap, axes });
}

/** Any edit near a route that ran out of budget may complete it. An old cap of that kind is listed as debt, so that no such edit fails. */
export const isOnTheBrink = (placed: Placed): boolean =>
  placed.cap.gap?.why === OUT_OF_BUDGET && isLeftOutAsUnknown(placed);
