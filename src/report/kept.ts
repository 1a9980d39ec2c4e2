import type { Finding } from "../check/finding.js";
import { relativePath } from "../model/id.js";
import type { Cap } from "../model/cap.js";
import { isExpired } from "../registry/guess.js";
import type { KeepRequest, KeepTarget } from "../registry/keep.js";
import { isSurplus, type Standing } from "../registry/standing.js";
import { formatValues } from "../registry/values.js";
import { harmless } from "./terminal-text.js";

/** What is on record for a cap, a field to a line. */
export function fieldLines({ reason, door, see, until, silent, consumer }: Standing): string[] {
  const fields = {
    [reason?.status ?? ""]: reason?.text,
    about: door?.about,
    limit: door?.limit?.toString(),
    see: see ?? door?.see,
    until: isExpired(until) ? `${until ?? ""}, which has passed` : until,
    silent,
    consumer,
  };
  return Object.entries(fields).flatMap(([name, text]) => (text ? `${name}: ${text}` : []));
}

/** What fails the check once these caps have a reason, unless it is excused. */
export function silenceOf(caps: readonly Cap[]): { fault: string; remedy: string } | undefined {
  if (caps.some(({ uses }) => uses.some(({ uncheckedStop }) => uncheckedStop)))
    return { fault: "ends a reply in silence", remedy: "Make the code read the stop reason" };
  if (caps.some(({ overflow }) => overflow === "silent"))
    return { fault: "cuts in silence", remedy: "Make it count what it drops" };
  return undefined;
}

/** What `keep` did, and what it replaced. `written` is null where nothing changed. */
export function describeKept(
  id: string,
  { standings, entry }: KeepTarget,
  request: KeepRequest,
  written: string | null,
): string {
  const caps = standings.filter(({ comment }) => !comment).map(({ cap }) => cap);
  const reason = request.reason ?? entry?.reason;
  const name = `${id} (${formatValues(caps.map(({ value }) => value))})`;
  const until = reason?.status === "guess" ? ` until ${request.until ?? entry?.until ?? ""}` : "";
  const says = reason ? `${reason.status}${until}: ${reason.text}` : "unreviewed";
  const lines = [written === null ? `${name} already has ${says}` : `Recorded ${name} in ${written}, ${says}`];

  const old = standings.every(isSurplus) ? null : entry?.reason;
  if (old && (old.status !== reason?.status || old.text !== reason.text))
    lines.push(`It replaces ${old.status}: ${old.text}`);
  if (caps.length > 1)
    lines.push(`The entry covers ${caps.length} caps, on lines ${caps.map(({ line }) => line).join(", ")}.`);
  return lines.map(harmless).join("\n");
}

/** The errors that the caps just kept have, with the ways to mend the first. */
export function describeFailing(errors: readonly Finding[], cwd: string, isDry: boolean): string {
  const lines = errors.map(
    ({ file, line, rule, message }) => `  ${relativePath(cwd, file)}:${line}  ${rule}  ${message.split("\n")[0] ?? ""}`,
  );
  const advice = errors[0]?.message.split("\n").slice(1) ?? [];
  return [
    `\`caplint check\` ${isDry ? "would then fail" : "now fails"} on ${new Set(errors.map(({ id }) => id)).size} of these:`,
    ...lines,
    ...(errors.length > 1 ? ["It gives the ways to mend each. For the first:"] : []),
    ...advice,
  ]
    .map(harmless)
    .join("\n");
}
