// The fixes for a finding, as new texts. Nothing is written: the editor applies them.
import { type Draft, offersIn } from "../../check/check.js";
import type { Codemod } from "../../check/finding.js";
import { gatedDrift } from "../../check/gated-drift.js";
import { BINDS_NEXT_LINE, FIELDS_BY_RULE, PROMPTS, takesComments } from "../../check/kept-stubs.js";
import type { Cap } from "../../model/cap.js";
import { capId } from "../../model/id.js";
import { planSync } from "../../moves/sync-plan.js";
import { editRegistries } from "../../registry/edit/apply.js";
import type { RegistryEdit } from "../../registry/edit/edits.js";
import { decodeRegistry } from "../../registry/encoding.js";
import type { GatedSurvey } from "../../scan/gated-survey.js";
import { decodeSource } from "../../scan/languages.js";
import { causeOf } from "../../scan/tree.js";
import { capOf } from "../cap-at.js";
import type { Buffers } from "./buffers.js";

export interface Change {
  file: string;
  /** Undefined for a file to create. */
  before: string | undefined;
  after: string;
}

export interface Fix {
  title: string;
  /** It loads the compiler. */
  isSlow?: true;
  /** Gives the changes, or why there are none. */
  attempt: () => Change[] | Promise<Change[] | string>;
}

const TITLES: Record<Codemod, string> = {
  count: "Count what it drops",
  refuse: "Refuse the excess",
  remove: "Remove the cap",
};

/** The comment is tried with each leader, which also finds out a line that lies in a string or in markup. */
export async function commentFixes({ rule, file, line }: Draft, buffers: Buffers): Promise<Fix[]> {
  const fields = FIELDS_BY_RULE[rule] ?? [];
  const before = buffers.documents.get(file)?.getText() ?? "";
  const lines = before.split(/(?<=\n)/);
  if (fields.length === 0 || !takesComments(file) || BINDS_NEXT_LINE.test(lines[line - 2]?.trimEnd() ?? "")) return [];
  const indent = /^[ \t]*/.exec(lines[line - 1] ?? "")?.[0] ?? "";
  const withComment = (comment: string): string =>
    lines.toSpliced(line - 1, 0, `${indent}${comment}${before.includes("\r\n") ? "\r\n" : "\n"}`).join("");

  for (const leader of ["//", "#"]) {
    const tried = await buffers.survey(file, withComment(`${leader} @kept`));
    if (!tried.files.get(file)?.comments.some((comment) => comment.line === line)) continue;
    return fields.map((field) => ({
      title: `Add a \`@kept ${field}:\` comment to fill in`,
      attempt: () => [{ file, before, after: withComment(`${leader} @kept ${field}: ${PROMPTS[field]}`) }],
    }));
  }
  return [];
}

/** What `caplint sync` and `caplint fix` would do. `whole` covers the project, since a constant may be used anywhere. */
export function commandFixes(draft: Draft, whole: GatedSurvey, buffers: Buffers): Fix[] {
  const changeTo = (file: string, after: string): Change => ({ file, before: whole.textOf(file), after });
  const registryChanges = (edits: readonly RegistryEdit[]): Change[] =>
    [...editRegistries(edits, (file) => whole.textOf(file) ?? "")].map(([file, after]) => changeTo(file, after));

  const sync = planSync(gatedDrift(whole), whole);
  const settled = [...sync.moves.flatMap(({ loss, gain }) => [loss, gain]), ...sync.pruned];
  if (settled.some((place) => capId(whole.root, place) === draft.id))
    return [{ title: "Bring the registry up to date (caplint sync)", attempt: () => registryChanges(sync.edits) }];

  async function rewrite(codemod: Codemod, cap: Cap): Promise<Change[] | string> {
    const { planFix } = await import("../../fix/plan.js");
    const plan = await planFix(whole, { codemod, options: {}, chosen: [cap], named: [cap], unsaved: buffers.texts() });
    if (plan.sources.length === 0 || plan.skips.length > 0)
      return plan.skips[0]?.reason ?? "there is nothing to rewrite";
    const code = [...plan.copies, ...plan.sources].map(({ file, after }) =>
      changeTo(file, buffers.texts().has(file) ? decodeRegistry(after) : decodeSource(file, after)),
    );
    return [...code, ...registryChanges(plan.registryEdits)];
  }
  const cap = capOf(whole, draft);
  return offersIn([draft]).flatMap(({ action }) => {
    if (!cap || action === "adopt") return [];
    // A codemod that fails must not take the other fixes with it.
    const attempt: Fix["attempt"] = () => rewrite(action, cap).catch((error: unknown) => causeOf(error));
    return { title: `${TITLES[action]} (caplint fix ${action})`, isSlow: true, attempt };
  });
}
