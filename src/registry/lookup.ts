import { groupBy, type Keyed, placeOf, wildcardPrefix } from "./keys.js";
import type { Door, Entry, Registry } from "./model.js";

interface Index {
  doors: Map<string, Door>;
  reviewed: Map<string, Entry>;
  unreviewed: Map<string, Entry>;
  /** By file, the longest prefix first. */
  wildcards: Map<string, Entry[]>;
}

// A registry is plain data, so its index is kept beside it.
const indexes = new WeakMap<Registry, Index>();

function indexOf(registry: Registry): Index {
  let index = indexes.get(registry);
  if (!index) {
    const wildcards = registry.entries.filter((entry) => entry.wildcard).sort((a, b) => b.key.length - a.key.length);
    index = {
      doors: new Map(registry.doors.map((door) => [door.name, door])),
      reviewed: new Map(),
      unreviewed: new Map(),
      wildcards: groupBy(wildcards, (entry) => entry.file),
    };
    for (const entry of registry.entries)
      index[entry.unreviewed ? "unreviewed" : "reviewed"].set(placeOf(entry), entry);
    indexes.set(registry, index);
  }
  return index;
}

export function doorsOf(registry: Registry): ReadonlyMap<string, Door> {
  return indexOf(registry).doors;
}

/** The rows that have exactly this file and key: the one under `caps` first. */
export function entriesAt(registry: Registry, place: Keyed): Entry[] {
  const { reviewed, unreviewed } = indexOf(registry);
  return [reviewed, unreviewed].flatMap((section) => section.get(placeOf(place)) ?? []);
}

/** The entry that answers for a key: its own under `caps`, else the closest wildcard, else its `unreviewed` row. */
export function entryFor(registry: Registry, place: Keyed): Entry | undefined {
  const { reviewed, wildcards, unreviewed } = indexOf(registry);
  return (
    reviewed.get(placeOf(place)) ??
    wildcards.get(place.file)?.find(({ key }) => place.key.startsWith(wildcardPrefix(key) ?? key)) ??
    unreviewed.get(placeOf(place))
  );
}
