import type { TSESLint } from "@typescript-eslint/utils";
import { FIELDS_BY_RULE } from "../src/check/kept-stubs.js";
import { RULE_DESCRIPTIONS } from "../src/check/rule-descriptions.js";
import type { RuleName } from "../src/registry/model.js";
import { findingsInSource, takesNoComment } from "./findings.js";
import { keptComment } from "./kept-suggestion.js";

type Rule = TSESLint.RuleModule<"finding" | "addComment">;

/** An ESLint rule that reports the check's findings of one name, and suggests a `@kept` comment for each field. */
export function createRule(name: RuleName): Rule {
  const fields = FIELDS_BY_RULE[name] ?? [];
  return {
    meta: {
      type: "problem",
      docs: { description: RULE_DESCRIPTIONS[name].short },
      hasSuggestions: fields.length > 0,
      messages: { finding: "{{message}}", addComment: "Add a `@kept {{field}}:` comment to fill in" },
      schema: [],
    },
    create(context) {
      function report(root: object): void {
        if (root !== context.sourceCode.ast) return;
        for (const finding of findingsInSource(context)) {
          if (finding.rule !== name) continue;
          const add =
            fields.length > 0 && !takesNoComment(context, finding)
              ? keptComment(context.sourceCode, finding)
              : undefined;
          context.report({
            loc: {
              start: { line: finding.line, column: finding.column - 1 },
              end: { line: finding.endLine, column: finding.endColumn - 1 },
            },
            messageId: "finding",
            data: { message: finding.message },
            suggest: add
              ? fields.map((field) => ({ messageId: "addComment", data: { field }, fix: () => add(field) }))
              : [],
          });
        }
      }
      // In JSON, the root is a `Document`.
      return { Program: report, Document: report };
    },
  };
}
