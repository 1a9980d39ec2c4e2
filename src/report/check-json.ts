import { relativePath } from "../model/id.js";
import type { Finding } from "../check/finding.js";
import type { SkippedFile, Survey, UnreadFile, UnscannedFile } from "../scan/model.js";
import { outsideIn } from "./check-summary.js";

/** A finding whose `file` is relative to the working directory. */
export type ReportedFinding = Omit<Finding, "endLine" | "endColumn" | "detail">;

/** What `check --format json` prints. */
export interface CheckReport {
  version: 1;
  findings: ReportedFinding[];
  /** How many caps with no reason lie outside `gate`, and how many of those have an unknown receiver. */
  outsideGate: { caps: number; unknown: number };
  skipped: SkippedFile[];
  /** Source in a language that caplint does not read. */
  unread: UnreadFile[];
  /** HTML pages, templates and settings files, each with the first place that could not be parsed. */
  unparsedPages: UnscannedFile[];
  /** The sources that a sparse checkout keeps off the disk. */
  notCheckedOut: string[];
}

export function checkReport(findings: readonly Finding[], survey: Survey): CheckReport {
  const { cwd } = survey;
  const { caps, unknown } = outsideIn(survey);
  const fromCwd = <Item extends { file: string }>(item: Item): Item => ({
    ...item,
    file: relativePath(cwd, item.file),
  });
  return {
    version: 1,
    findings: findings.map(({ rule, severity, id, file, line, column, message }) => ({
      rule,
      severity,
      id,
      file: relativePath(cwd, file),
      line,
      column,
      message,
    })),
    outsideGate: { caps: caps.size, unknown },
    skipped: survey.skipped.map(fromCwd),
    unread: survey.unread.map(fromCwd),
    unparsedPages: survey.unparsedPages.map(fromCwd),
    notCheckedOut: survey.notCheckedOut.map((file) => relativePath(cwd, file)),
  };
}
