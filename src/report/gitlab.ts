import type { Finding } from "../check/finding.js";
import type { Survey } from "../scan/model.js";
import { withFingerprints } from "./fingerprints.js";

const SEVERITIES = { error: "major", warn: "minor" } as const;

/** A GitLab Code Quality report. GitLab shows only one of the findings that share a fingerprint. */
export function formatGitlab(findings: readonly Finding[], survey: Survey): string {
  const issues = withFingerprints(findings, survey.root).map((finding) => ({
    description: finding.message,
    check_name: finding.rule,
    fingerprint: finding.fingerprint,
    severity: SEVERITIES[finding.severity],
    location: { path: finding.path, lines: { begin: finding.line, end: finding.endLine } },
  }));
  return `${JSON.stringify(issues, null, 2)}\n`;
}
