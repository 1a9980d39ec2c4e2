// What type-checked before must still. The compiler reads the rewritten files and their importers, before and after.
import type { Draft, Rewritten } from "../draft.js";
import type { Job } from "../job.js";
import { Obstacle, REASONS } from "../reasons.js";
import { wordPattern } from "../source.js";
import type { TypeFault } from "./types.js";
import type { Workspace } from "../workspace.js";

type Files = ReadonlyMap<string, Rewritten>;

/** Each file whose types the rewrite may change, with the rewritten files that it takes them from. */
function affectedBy(workspace: Workspace, changed: readonly string[]): Map<string, Set<string>> {
  const affected = new Map(changed.map((file) => [file, new Set<string>()]));
  for (const origin of changed.filter((file) => workspace.types.hasConfig(file))) {
    const exporters = new Set([origin]);
    for (const exporter of exporters) {
      for (const importer of workspace.modules.importersOf(exporter)) {
        affected.set(importer, (affected.get(importer) ?? new Set<string>()).add(origin));
        if (/\bexport\s*(\*|\{[^}]*\}\s*from)/.test(workspace.textOf(importer))) exporters.add(importer);
      }
    }
  }
  return affected;
}

/** The site that took away or wrote the name at fault, or else the last one before it. */
function culpritIn(before: string, { text, placed }: Rewritten, { start, end }: TypeFault): Job | undefined {
  const owned = placed.filter(({ job }) => job !== null);
  const name = text.slice(start, end);
  const taker =
    /^[#\w$]+$/.test(name) && owned.find((edit) => wordPattern(name).test(before.slice(edit.start, edit.end)));
  return (taker || owned.findLast(({ at }) => at <= end) || owned[0])?.job ?? undefined;
}

/** `added` are the new files that the rewritten ones import. */
export function typeFaults(
  workspace: Workspace,
  draft: Draft,
  files: Files,
  added: ReadonlyMap<string, string>,
): [Job, Obstacle][] {
  const affected = affectedBy(
    workspace,
    [...draft.files].flatMap(([{ file }, { keepsTypes }]) => (keepsTypes ? [] : file)),
  );
  const texts = new Map([...added, ...[...files].map(([file, { text }]) => [file, text] as const)]);
  return workspace.types.newFaults([...affected.keys()], texts).flatMap((fault): [Job, Obstacle][] => {
    const own = files.get(fault.file);
    const culprit = own && culpritIn(workspace.textOf(fault.file), own, fault);
    const origins = [...(affected.get(fault.file) ?? [])];
    const jobs = culprit ? [culprit] : origins.flatMap((file) => files.get(file)?.placed.map(({ job }) => job) ?? []);
    const at = own ? undefined : workspace.sourceOf(fault.file).placeOf(fault.start);
    return jobs.flatMap((job) => (job ? [[job, new Obstacle(`${REASONS.illTyped} (${fault.message})`, at)]] : []));
  });
}
