// A new release may judge old code otherwise: a kept cap now cuts in silence, or a number is no longer a cap.
import type { Cap } from "../model/cap.js";
import { groupBy } from "../model/group-by.js";
import type { Loss } from "../moves/drift.js";
import { type Drop, dropDoor, dropEntry } from "../moves/drops.js";
import { targetAmong } from "../moves/keep-target.js";
import { lineAt, lineageOf } from "../moves/lineage.js";
import type { CommentEdit } from "../registry/edit/comments.js";
import { type RegistryEdit, rowOf } from "../registry/edit/edits.js";
import { planKeep } from "../registry/keep.js";
import { placeOf } from "../registry/keys.js";
import { entriesAt } from "../registry/lookup.js";
import { type Entry, meaningOf } from "../registry/model.js";
import type { Standing } from "../registry/standing.js";
import type { GatedSurvey } from "../scan/gated-survey.js";
import type { Survey } from "../scan/model.js";
import { CheckContext } from "./context.js";
import { severityOf } from "./rule-descriptions.js";
import { staleComments } from "./rules/stale-entry.js";
import { silentCut, uncheckedStop, uncountedCut } from "./rules/unannounced-cuts.js";

export interface Amended {
  edits: RegistryEdit[];
  comments: CommentEdit[];
  drops: Drop[];
  /** The entries that are dropped or given other values. */
  settled: Set<Entry>;
  revalued: [Entry, number[]][];
  /** The caps that are given a `silent` note. */
  excused: Standing[];
}

const SILENT = "Unreviewed, from `caplint sync --adopt`";

/** What makes the reasons true again of the code that `then` has too. `dropped` are going already. */
export function amendReasons(survey: GatedSurvey, then: Survey, dropped: ReadonlySet<Entry | null>): Amended {
  const context = new CheckContext(survey);
  const amended: Amended = { edits: [], comments: [], drops: [], settled: new Set(), revalued: [], excused: [] };
  const idle = idleComments(context, then);
  amended.comments.push(...idle);
  const files = new Map(survey.files);
  for (const [file, scanned] of files) {
    files.set(file, { ...scanned, comments: scanned.comments.filter((one) => !idle.some((e) => e.comment === one)) });
  }
  const retired = new CheckContext({ ...survey, files });
  excuseOldCuts(retired, then, amended);

  const changed = new Set(context.drift.gains.map(({ entry }) => entry));
  for (const loss of context.drift.losses) {
    const { registry, entry } = loss;
    // Debt that is simply gone is pruned by any `sync`.
    if (dropped.has(entry) || (entry.unreviewed && !changed.has(entry)) || !isReread(context, loss, then)) continue;
    const value = context.standingsUnder(entry).flatMap(({ cap, listed }) => (listed === null ? [] : cap.value));
    amended.settled.add(entry);
    if (value.length === 0) amended.drops.push(dropEntry(registry, entry, survey.root));
    else {
      amended.revalued.push([entry, value]);
      amended.edits.push({ action: "set", row: rowOf(registry, entry), fields: { value } });
    }
  }

  const gone = new Set(amended.drops.map(({ entry }) => entry));
  for (const registry of context.registries) {
    const [before, after] = [context.doorsNamedIn(registry), retired.doorsNamedIn(registry, gone)];
    const unused = registry.doors.filter(({ name }) => before.has(name) && !after.has(name));
    amended.drops.push(...unused.map((door) => dropDoor(registry, door)));
  }
  return amended;
}

const linesOf = (survey: Survey, file: string): string[] => survey.textOf(file)?.split(/\r\n?|\n/) ?? [];

/** Stale comments whose line is as it was, and still has a number or may be the use that they excused. */
function idleComments(context: CheckContext, then: Survey): CommentEdit[] {
  return staleComments(context).flatMap(({ file, span: comment }) => {
    const line = linesOf(context.survey, file)[comment.covers - 1] ?? "";
    const isOld = then.files
      .get(file)
      ?.comments.some(({ text, covers }) => text === comment.text && linesOf(then, file)[covers - 1] === line);
    const isAtUse = context
      .notesOf(file)
      .get(comment.covers)
      ?.every(({ field }) => field === "silent");
    return isOld && (isAtUse || /\d/.test(line.replace(comment.text, ""))) ? { file, comment, note: null } : [];
  });
}

const CONTINUED = /[([,=:?|]\s*$/;

/** The code still has each lost number beside its name, so the cap was neither removed nor moved. */
function isReread(context: CheckContext, loss: Loss, then: Survey): boolean {
  const { entry, file, key, values } = loss;
  const isCommitted = entriesAt(then.registryOf(file), entry).some((old) => meaningOf(old) === meaningOf(entry));
  if (!isCommitted || context.moveFrom(loss) || context.unsure.has(loss) || loss.takenOver.length > 0) return false;
  const name = /([\p{L}\p{N}_$]+)[^\p{L}\p{N}_$]*$/u.exec(key.replace(/\(.*/, ""))?.[1]?.toLowerCase() ?? key;
  const caps = context.survey.caps.filter((cap) => cap.file === file);
  const old = new Set(linesOf(then, file));
  const lines = linesOf(context.survey, file).map((text) => (old.has(text) ? text.toLowerCase() : ""));
  const isNamed = (index: number): boolean =>
    lines[index]?.includes(name) === true || (CONTINUED.test(lines[index - 1] ?? "") && isNamed(index - 1));
  const isWritten = (value: number): boolean =>
    lines.some(
      (text, index) =>
        numbersIn(text).includes(value) &&
        isNamed(index) &&
        !caps.some((cap) => cap.line === index + 1 && cap.value === value),
    );
  return lines.some((text) => text.includes(name)) && values.every(isWritten);
}

function numbersIn(line: string): number[] {
  const products = line.replaceAll("_", "").match(/(?<![\w.])\d[\d.e]*(\s*\*\s*\d[\d.e]*)*/g) ?? [];
  return products.map((product) => product.split("*").reduce((result, factor) => result * Number(factor), 1));
}

/** A note speaks for every cap of its comment or entry, so it is written only where all their cuts are old. */
function excuseOldCuts(context: CheckContext, then: Survey, amended: Amended): void {
  const { survey, drift } = context;
  const rules = [
    ["silent-cut", silentCut],
    ["unchecked-stop", uncheckedStop],
    ["uncounted-cut", uncountedCut],
  ] as const;
  const faults = groupBy(
    rules.flatMap(([name, rule]) => rule(context).filter(({ registry }) => severityOf(registry, name) === "error")),
    ({ about }) => about,
  );
  const lineage = lineageOf(then, survey);
  function isOld(cap: Cap): boolean {
    const former = lineage.get(cap);
    const cuts = former?.key === cap.key && former.value === cap.value ? former.uses : [];
    const old = new Set(cuts.map((use) => use.file + use.overflow + lineAt(then, use)));
    const reported = cap.uses.filter((use) => faults.get(cap)?.some(({ span }) => span === use));
    return reported.every((use) => old.has(use.file + use.overflow + lineAt(survey, use)));
  }
  const isDue = (group: readonly Standing[]): boolean =>
    group.some(({ cap }) => faults.has(cap)) && group.every(({ cap }) => isOld(cap));

  const atKey = groupBy(drift.standings, ({ cap }) => placeOf(cap));
  for (const group of groupBy(drift.standings, ({ comment, entry }) => comment ?? entry).values()) {
    const [{ cap, comment, entry, registry }] = group;
    const parts = entry?.wildcard ? [...groupBy(group, (one) => one.cap.key).values()] : [group];
    const due = parts.filter(isDue);
    if (due.length === 0) continue;
    amended.excused.push(...due.flat().filter((one) => faults.has(one.cap)));
    if (comment) amended.comments.push({ file: cap.file, comment, note: `silent: ${SILENT}` });
    else if (entry && due.length === parts.length) {
      amended.edits.push({ action: "set", row: rowOf(registry, entry), fields: { silent: SILENT } });
    } else {
      // These leave the wildcard for entries of their own, which keep its reason.
      const targets = due.map((part) => targetAmong(atKey.get(placeOf(part[0].cap)) ?? [], part));
      amended.edits.push(...targets.flatMap((target) => planKeep(target, { silent: SILENT }, survey.root)));
    }
  }
}
