import { placeOrder } from "../caps/id.js";
import { RULE_NAMES, type RuleName } from "../registry/model.js";
import type { Survey } from "../scan/model.js";
import { type Base, CheckContext, type Rule } from "./context.js";
import type { Finding } from "./finding.js";
import { RULE_DESCRIPTIONS } from "./rule-descriptions.js";
import { changedValue } from "./rules/changed-value.js";
import { forbiddenCap } from "./rules/forbidden-cap.js";
import { invalidEntry } from "./rules/invalid-entry.js";
import { newUnreviewed } from "./rules/new-unreviewed.js";
import { overDoor } from "./rules/over-door.js";
import { staleEntry } from "./rules/stale-entry.js";
import { silentCut, uncheckedStop, uncountedCut } from "./rules/unannounced-cuts.js";
import { unnamedCap } from "./rules/unnamed-cap.js";
import { unscannedFile } from "./rules/unscanned-file.js";

const RULES: Record<RuleName, Rule> = {
  "unnamed-cap": unnamedCap,
  "stale-entry": staleEntry,
  "changed-value": changedValue,
  "invalid-entry": invalidEntry,
  "over-door": overDoor,
  "silent-cut": silentCut,
  "uncounted-cut": uncountedCut,
  "unchecked-stop": uncheckedStop,
  "forbidden-cap": forbiddenCap,
  "new-unreviewed": newUnreviewed,
  "unscanned-file": unscannedFile,
};

/**
 * Every finding of a survey, sorted by file and position, with the severities that its registries set.
 * `base` is the project at an earlier ref, against which `new-unreviewed` is judged.
 */
export function runChecks(survey: Survey, base?: Base): Finding[] {
  const context = new CheckContext(survey, base);
  const findings = RULE_NAMES.flatMap((rule) =>
    RULES[rule](context).flatMap(({ registry, about, file, span, lines }): Finding[] => {
      const severity = registry.rules[rule] ?? RULE_DESCRIPTIONS[rule].severity;
      if (severity === "off") return [];
      const { line, column, endLine, endColumn } = span;
      // Users' text must not be able to pass for a line of advice.
      const message = lines.map((text) => text.replace(/[\r\n]+/g, " ")).join("\n");
      return [{ rule, severity, id: about && context.id(about), file, line, column, endLine, endColumn, message }];
    }),
  );
  return findings.sort(placeOrder);
}
