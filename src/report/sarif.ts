import type { Finding } from "../check/finding.js";
import { RULE_DESCRIPTIONS } from "../check/rule-descriptions.js";
import { RULE_NAMES, type RuleName } from "../registry/model.js";
import type { Survey } from "../scan/model.js";
import { withFingerprints, type PlacedFinding } from "./fingerprints.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const LEVELS = { error: "error", warn: "warning" } as const;

/** SARIF 2.1.0, as code scanning services read it. */
export function formatSarif(findings: readonly Finding[], survey: Survey, version: string): string {
  const run = {
    tool: { driver: { name: "caplint", version, semanticVersion: version, rules: RULE_NAMES.map(describeRule) } },
    columnKind: "utf16CodeUnits",
    results: withFingerprints(findings, survey.root).map(describeResult),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, null, 2)}\n`;
}

function describeRule(id: RuleName): object {
  const { short, full, help, severity } = RULE_DESCRIPTIONS[id];
  return {
    id,
    shortDescription: { text: short },
    fullDescription: { text: full },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function describeResult(finding: PlacedFinding): object {
  const { rule, line, column, endLine, endColumn } = finding;
  const uri = finding.path.split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: rule,
    ruleIndex: RULE_NAMES.indexOf(rule),
    level: LEVELS[finding.severity],
    message: { text: asPlainMessage(finding.message) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
          region: { startLine: line, startColumn: column, endLine, endColumn },
        },
      },
    ],
    partialFingerprints: { "caplint/v1": finding.fingerprint },
  };
}

/** In a SARIF message, braces mark a placeholder and `[text](target)` is a link. */
function asPlainMessage(message: string): string {
  return message.replace(/[{}]/g, "$&$&").replace(/\[([^[\]]*)\]\(/g, "\\[$1\\](");
}
