import { capId, relativePath } from "../caps/id.js";
import type { Axis } from "../caps/model.js";
import { UserError } from "../caps/user-error.js";
import { type Fields, type RegistryEdit, rowAt } from "./edit/edits.js";
import { wildcardPrefix } from "./keys.js";
import { doorsOf } from "./lookup.js";
import { type Entry, type Reason, REASON_FIELDS } from "./model.js";
import { faultInReason } from "./reasons.js";
import type { Standing } from "./standing.js";
import { formatValues } from "./values.js";

/** What is left out stays as the entry has it. Null removes a field. */
export interface KeepRequest {
  reason?: Reason;
  /** A URL, or a path relative to the registry. */
  see?: string | null;
  silent?: string | null;
  axis?: Axis | null;
  consumer?: string | null;
}

/** The caps that one entry is to answer for: those of a key, or of a wildcard. */
export interface KeepTarget {
  key: string;
  standings: [Standing, ...Standing[]];
  /** The entry that is there now, or is being carried there. */
  entry: Entry | null;
}

/** The edits that make an entry true of its caps. Throws a `UserError` where it would have no valid reason. */
export function planKeep({ key, standings, entry }: KeepTarget, request: KeepRequest, root: string): RegistryEdit[] {
  const [{ registry, cap, comment }] = standings;
  const place = { file: cap.file, key };
  const id = capId(root, place);
  const values = standings.filter((standing) => !standing.comment).map((standing) => standing.cap.value);
  if (comment && values.length === 0) {
    throw new UserError(`${id} has a @kept comment. Edit that, at ${relativePath(root, cap.file)}:${comment.line}.`);
  }

  const { reason, ...details } = request;
  for (const [field, text] of [
    [reason?.status, reason?.text],
    ["silent", details.silent],
  ]) {
    const fault = field && typeof text === "string" && faultInReason(field, text, doorsOf(registry));
    if (fault) throw new UserError(`${fault} Nothing was written.`);
  }

  if (!reason && !entry?.reason) {
    const hasDetails = Object.values<unknown>(details).some((detail) => detail !== undefined);
    // Debt may change its number without a reason, but it may not grow.
    if (!entry?.unreviewed || hasDetails || values.length > Math.max(1, entry.values.length)) {
      throw new UserError(`${id} needs a reason: give --door, --failure or --not-a-cap, with a sentence.`);
    }
    return [{ action: "set", row: rowAt(registry, "unreviewed", place), fields: { value: values } }];
  }

  const isWildcard = wildcardPrefix(key) !== undefined;
  // A cap that a wildcard covered starts from what the wildcard said.
  const inherited = entry?.wildcard && !isWildcard ? entry : null;
  const fields = reasonFields(reason ?? inherited?.reason);
  // An unchanged value keeps its spelling, such as 60_000.
  if (isWildcard) fields.value = null;
  else if (!entry?.reason || formatValues(entry.values) !== formatValues(values)) fields.value = values;
  for (const name of ["see", "silent", "axis", "consumer"] as const) {
    fields[name] = details[name] === undefined ? inherited?.[name] : details[name];
  }
  // Another command may record a reason before this one is saved. One that is not valid is there to be replaced.
  const isInvalid = entry && !entry.unreviewed && !entry.reason;
  const seen = reason && !isInvalid ? [reason.text, entry?.reason?.text ?? ""] : undefined;
  const debts = standings.flatMap(({ entry: old }) => (isWildcard && old?.unreviewed ? old : []));
  return [
    { action: "set", row: rowAt(registry, "caps", place), fields, seen },
    ...debts.map((debt): RegistryEdit => ({ action: "remove", row: rowAt(registry, "unreviewed", debt) })),
  ];
}

function reasonFields(reason: Reason | null | undefined): Fields {
  return reason
    ? Object.fromEntries(REASON_FIELDS.map((name) => [name, name === reason.status ? reason.text : null]))
    : {};
}
