import type { Axis, Cap, KeptComment, Status } from "../caps/model.js";
import { excuseIn, type KeptNote, notesByLine, reasonIn } from "./kept-comment.js";
import { doorsOf, entryFor } from "./lookup.js";
import type { Door, Entry, Reason, Registry } from "./model.js";

/** What the registry and the `@kept` comments say of one cap. */
export interface Standing {
  cap: Cap;
  registry: Registry;
  /** `unnamed` also where the entry or the comment has no valid reason. */
  status: Status;
  reason: Reason | null;
  /** The entry that answers for the cap. Null where a comment gives the reason. */
  entry: Entry | null;
  /** The comment that gives the reason, or tries to. */
  comment: KeptComment | null;
  /** The shared door that the reason names. */
  door: Door | null;
  /** Why the cut may go unannounced. */
  silent: string | null;
  /** The entry's axis, else the detected one. */
  axis: Axis | null;
  consumer: string | null;
}

/** The standing of each cap, in the order given. For a survey: `commentsOf` is `(file) => files.get(file)?.comments`. */
export function standingsOf(
  caps: readonly Cap[],
  registryOf: (file: string) => Registry,
  commentsOf: (file: string) => readonly KeptComment[] | undefined,
): Standing[] {
  const files = new Map<string, { registry: Registry; notes: Map<number, KeptNote[]> }>();
  return caps.map((cap) => {
    let file = files.get(cap.file);
    if (!file) {
      const registry = registryOf(cap.file);
      file = { registry, notes: notesByLine(commentsOf(cap.file) ?? [], doorsOf(registry)) };
      files.set(cap.file, file);
    }
    return standingOf(cap, file.registry, file.notes.get(cap.line) ?? []);
  });
}

function standingOf(cap: Cap, registry: Registry, notes: KeptNote[]): Standing {
  const note = notes.find((candidate) => reasonIn(candidate)) ?? notes.find(({ field }) => field !== "silent");
  const noted = note ? reasonIn(note) : null;
  const entry = noted ? null : (entryFor(registry, cap) ?? null);
  const reason = noted ?? entry?.reason ?? null;
  return {
    cap,
    registry,
    status: reason?.status ?? (entry?.unreviewed ? "unreviewed" : "unnamed"),
    reason,
    entry,
    comment: entry ? null : (note?.comment ?? null),
    door: reason?.status === "door" ? (doorsOf(registry).get(reason.text) ?? null) : null,
    silent: excuseIn(notes) ?? entry?.silent ?? null,
    axis: entry?.axis ?? cap.axis,
    consumer: entry?.consumer ?? null,
  };
}
