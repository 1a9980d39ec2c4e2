import type { Rule } from "../context.js";

export const unscannedFile: Rule = (context) =>
  context.survey.unscanned.map(({ file, cause, line, column }) => {
    const registry = context.survey.registryOf(file);
    const lines = [
      `This file was not scanned, so its caps are unknown: ${cause}`,
      `Mend it, or list it under \`scan.exclude\` in ${context.path(registry.file)}.`,
    ];
    return { registry, about: null, file, span: { line, column, endLine: line, endColumn: column + 1 }, lines };
  });
