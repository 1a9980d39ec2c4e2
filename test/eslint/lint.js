import path from "node:path";
import { ESLint } from "eslint";
import svelteParser from "svelte-eslint-parser";
import tseslint from "typescript-eslint";
import vueParser from "vue-eslint-parser";
import caplint from "../../rules/index.js";

const PARSERS = [
  { files: ["**/*.{js,jsx,mjs}"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  { files: ["**/*.{ts,tsx,mts,cts}"], languageOptions: { parser: tseslint.parser } },
  { files: ["**/*.vue"], languageOptions: { parser: vueParser, parserOptions: { parser: tseslint.parser } } },
  { files: ["**/*.svelte"], languageOptions: { parser: svelteParser, parserOptions: { parser: tseslint.parser } } },
];

/** An ESLint with the preset and a parser for each kind of source. */
export function createEslint(cwd, ...configs) {
  const overrideConfig = [...PARSERS, ...caplint.configs.recommended, ...configs];
  return new ESLint({ cwd, overrideConfigFile: true, overrideConfig });
}

/** One line for each message: `file:line:column rule`. */
export function summarize(results, cwd) {
  return results.flatMap(({ filePath, messages }) =>
    messages.map(
      ({ line, column, ruleId, message }) => `${path.relative(cwd, filePath)}:${line}:${column} ${ruleId ?? message}`,
    ),
  );
}
