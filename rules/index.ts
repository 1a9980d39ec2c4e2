import type { ESLint, Linter } from "eslint";
import { RULE_DESCRIPTIONS } from "../src/check/rule-descriptions.js";
import { VERSION } from "../src/cli/version.js";
import { RULE_NAMES, SINCE_RULES } from "../src/registry/model.js";
import { REGISTRY_NAMES } from "../src/scan/registries.js";
import { NAMED_FILES_KEY, REGISTRIES_KEY } from "./cache-keys.js";
import { createRule } from "./create-rule.js";
import { registryProcessor } from "./registry-processor.js";

/** All but those that need a git ref to compare with. */
const names = RULE_NAMES.filter((name) => !SINCE_RULES.some((since) => since === name));
const rules = Object.fromEntries(names.map((name) => [name, createRule(name)]));

const recommended: Linter.Config[] = [];

const caplint: Omit<ESLint.Plugin, "configs"> & { configs: { recommended: Linter.Config[] } } = {
  meta: { name: "caplint", version: VERSION, namespace: "caplint" },
  // typescript-eslint and ESLint describe the same rule objects with types that do not overlap.
  rules: rules as unknown as NonNullable<ESLint.Plugin["rules"]>,
  processors: { registry: registryProcessor },
  configs: { recommended },
};

recommended.push(
  {
    // With no `files`, it applies to whatever the project already lints, and asks for no parser.
    name: "caplint/recommended",
    plugins: { caplint },
    settings: { caplint: { registries: REGISTRIES_KEY } },
    rules: {
      ...Object.fromEntries(names.map((name) => [`caplint/${name}`, RULE_DESCRIPTIONS[name].severity])),
      // ESLint cannot tell whether a commit touches the cap.
      "caplint/expired-guess": "warn",
    },
  },
  {
    name: "caplint/registry",
    files: REGISTRY_NAMES.map((name) => `**/${name}`),
    plugins: { caplint },
    processor: "caplint/registry",
    settings: { caplint: { namedFiles: NAMED_FILES_KEY } },
  },
);

export default caplint;
