import path from "node:path";
import type { Linter } from "eslint";
import { VERSION } from "../src/cli/version.js";
import { isWithin } from "../src/scan/paths.js";
import { findingsInBuffer } from "./findings.js";

const SEVERITIES = { warn: 1, error: 2 } as const;

/** ESLint reads every file as UTF-8, and leaves these behind where it was not. */
const MISREAD = /[\0\ufffd]/;

const texts = new Map<string, string>();

/**
 * Reports at the lines of KEPT.yaml. It hands ESLint no block to parse, so the rules of an unscoped
 * configuration never meet YAML. ESLint sets no severity for a processor's messages: the registry does.
 */
export const registryProcessor: Linter.Processor = {
  meta: { name: "caplint/registry", version: VERSION },
  preprocess(text, filename) {
    if (!MISREAD.test(text)) texts.set(filename, text);
    return [];
  },
  postprocess(_messages, filename) {
    const text = texts.get(filename);
    texts.delete(filename);
    const file = path.resolve(filename);
    // A processor is not told ESLint's working directory.
    const cwd = isWithin(process.cwd(), file) ? process.cwd() : path.dirname(file);
    return findingsInBuffer({ cwd, file, text }).map(
      ({ rule, severity, message, line, column, endLine, endColumn }) => ({
        ruleId: `caplint/${rule}`,
        severity: SEVERITIES[severity],
        message,
        line,
        column,
        endLine,
        endColumn,
      }),
    );
  },
};
