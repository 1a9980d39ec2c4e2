import path from "node:path";
import lockfile from "proper-lockfile";
import { UserError } from "../model/user-error.js";
import { editRegistries } from "./edit/apply.js";
import type { RegistryEdit } from "./edit/edits.js";
import { decodeRegistry, encodeLike } from "./encoding.js";
import { cannotWrite, type FileChange, readIfAny, realTarget, writeFiles } from "./write-files.js";

const ignore = (): undefined => undefined;

// A killed command leaves its lock behind. The next one waits until that is stale, and takes it over.
const STALE_MS = 5000;
const POLL_MS = 50;
// @kept door: A lock is held by another process, which may hang for ever; this outlasts a stale lock several times
const MAX_POLLS = 600;

function registriesOf(edits: readonly RegistryEdit[]): string[] {
  return [
    ...new Set(edits.flatMap((edit) => ("to" in edit ? [edit.row.registry, edit.to.registry] : edit.row.registry))),
  ].sort();
}

/** What the edits would do to the registries on the disk, each in its own encoding. Writes nothing. */
export function previewEdits(edits: readonly RegistryEdit[], read = readIfAny): FileChange[] {
  const originals = new Map(registriesOf(edits).map((file) => [file, read(file)]));
  const bytesOf = (file: string): Uint8Array => originals.get(file) ?? new Uint8Array();
  return [...editRegistries(edits, (file) => decodeRegistry(bytesOf(file)))].map(([file, text]) => ({
    file,
    before: originals.get(file) ?? null,
    after: encodeLike(bytesOf(file), text, file),
  }));
}

/**
 * Locks the registries, applies the edits to what they hold then, and writes them together with `alongside`, all or
 * nothing. `root` is the survey's. Returns the files that changed.
 */
export async function updateRegistries(
  root: string,
  edits: readonly RegistryEdit[],
  alongside: readonly FileChange[] = [],
): Promise<string[]> {
  const registries = registriesOf(edits);
  // Outside git the root is only the working directory, and a registry above it marks the project.
  const project = registries
    .map((file) => path.dirname(file))
    .reduce((top, folder) => (top.startsWith(folder + path.sep) ? folder : top), root);
  const releases: (() => Promise<void>)[] = [];
  // The lock library turns this signal, which Node ignores, into a kill, unless someone else listens too.
  // The listener stays, since the signal may arrive after the failed write is dealt with.
  if (!process.listeners("SIGXFSZ").includes(ignore)) process.on("SIGXFSZ", ignore);
  try {
    for (const file of new Set(registries.map((registry) => realTarget(project, registry))))
      releases.push(await lock(file));
    const changes = [...stepsOf(edits), ...alongside];
    writeFiles(project, changes);
    return [...new Set(changes.map(({ file }) => file))];
  } finally {
    await Promise.allSettled(releases.map((release) => release()));
  }
}

/** A reason that changes registries is first written in both, so that a kill between two writes cannot lose it. */
function stepsOf(edits: readonly RegistryEdit[]): FileChange[] {
  const originals = new Map(registriesOf(edits).map((file) => [file, readIfAny(file)]));
  const read = (file: string): Buffer | null => originals.get(file) ?? null;
  const final = previewEdits(edits, read);
  if (final.length < 2) return final;

  const additions = edits.flatMap((edit): RegistryEdit[] => {
    if (edit.action === "remove") return [];
    return [edit.action === "move" && edit.to.registry !== edit.row.registry ? { ...edit, action: "copy" } : edit];
  });
  const first = previewEdits(additions, read);
  const written = new Map(first.map(({ file, after }) => [file, after]));
  return [...first, ...final.map((change) => ({ ...change, before: written.get(change.file) ?? change.before }))];
}

async function lock(file: string): Promise<() => Promise<void>> {
  for (let polls = 0; polls < MAX_POLLS; polls++) {
    try {
      // Should the lock be taken over, `writeFiles` still refuses a file that has changed.
      return await lockfile.lock(file, { realpath: false, stale: STALE_MS, onCompromised: () => undefined });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw cannotWrite(file, error);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
  throw new UserError(`Another caplint command still holds ${file}.lock. Nothing was written: run this one again.`);
}
