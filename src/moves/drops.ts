import { capId } from "../model/id.js";
import { UserError } from "../model/user-error.js";
import { doorRow, type RegistryEdit, rowOf } from "../registry/edit/edits.js";
import type { Door, Entry, Registry } from "../registry/model.js";
import { readingsOfId, readingsOfPosition, resolveEntries } from "../registry/resolve.js";
import type { Survey } from "../scan/model.js";
import type { Drift } from "./drift.js";

/** An entry or a door that the user has named for removal. */
export interface Drop {
  id: string;
  /** Null for a door. */
  entry: Entry | null;
  /** What was written there, field by field, to be shown one last time. */
  said: [field: string, text: string][];
  edit: RegistryEdit;
}

function fieldsOf(fields: Record<string, string | number | null | undefined>): Drop["said"] {
  return Object.entries(fields).flatMap(([name, text]): Drop["said"] =>
    text === null || text === undefined ? [] : [[name, String(text)]],
  );
}

/** `target` is an entry's ID, a door as `KEPT.yaml#name`, or a registry's `file:line`. What is in use is refused. */
export function resolveDrop(target: string, { standings }: Drift, survey: Survey): Drop[] {
  const [ids, positions] = [readingsOfId(target, survey), readingsOfPosition(target, survey)];
  for (const registry of survey.registries) {
    const door = registry.doors.find(
      ({ name, span }) =>
        ids.some(({ file, key }) => file === registry.file && key === name) ||
        positions.some(({ file, line }) => file === registry.file && line === span.line),
    );
    if (!door) continue;
    const isNamed = registry.entries.some(({ reason }) => reason?.status === "door" && reason.text === door.name);
    if (isNamed || standings.some((standing) => standing.door === door)) {
      throw new UserError(`An entry or a comment still names the door \`${door.name}\`, so it is not dropped.`);
    }
    return [dropDoor(registry, door)];
  }

  const live = new Set(standings.map(({ entry }) => entry));
  const stale = resolveEntries(target, survey.registries, survey).filter(({ entry }) => !live.has(entry));
  if (stale.length === 0)
    throw new UserError(`${target} still has its cap, so it is not dropped. Remove the cap first.`);
  if (stale.some(({ entry }) => survey.leftOut.has(entry.file))) {
    throw new UserError(`${target} is outside this sparse checkout, and may still have its cap. Check it out first.`);
  }
  return stale.map(({ registry, entry }) => dropEntry(registry, entry, survey.root));
}

export function dropDoor(registry: Registry, { name, about, limit, see }: Door): Drop {
  const said = fieldsOf({ about, limit, see });
  return { id: `the door ${name}`, entry: null, said, edit: { action: "remove", row: doorRow(registry, name) } };
}

export function dropEntry(registry: Registry, entry: Entry, root: string): Drop {
  const { reason, see, silent, values } = entry;
  const said = fieldsOf({ value: values.join(", ") || null, [reason?.status ?? "reason"]: reason?.text, see, silent });
  return { id: capId(root, entry), entry, said, edit: { action: "remove", row: rowOf(registry, entry) } };
}
