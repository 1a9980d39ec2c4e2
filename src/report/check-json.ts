import { relativePath } from "../caps/id.js";
import type { Finding } from "../check/finding.js";
import type { SkippedFile, Survey } from "../scan/model.js";

/** A finding whose `file` is relative to the working directory. */
export type ReportedFinding = Omit<Finding, "endLine" | "endColumn">;

/** What `check --format json` prints. */
export interface CheckReport {
  version: 1;
  findings: ReportedFinding[];
  skipped: SkippedFile[];
}

export function checkReport(findings: readonly Finding[], { cwd, skipped }: Survey): CheckReport {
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
    skipped: skipped.map(({ file, reason }) => ({ file: relativePath(cwd, file), reason })),
  };
}
