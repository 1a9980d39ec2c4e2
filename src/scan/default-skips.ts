import { DATA_FILE, DATA_FOLDERS, OWN_HIDDEN_FOLDER, SETTINGS_NAME, TOOL_FILES } from "../knowledge/settings-files.js";
import { formatOf } from "../syntax/settings/formats.js";
import type { SkipReason } from "./model.js";
import { isNamedForFeature, type NamesIn } from "./feature-folders.js";

/** Folders that as a rule hold no source of the project's own. */
const FOLDERS = byName({
  dependency: `node_modules bower_components jspm_packages .yarn .pnpm-store .venv venv site-packages dist-packages
    __pypackages__ .tox .nox .eggs`,
  build: `dist build out coverage _build _site htmlcov playwright-report storybook-static .next .nuxt .output .svelte-kit .turbo .vercel .netlify .wrangler .astro .angular
    .docusaurus .parcel-cache .cache`,
  test: "test tests __test__ __tests__ __mocks__ __snapshots__ e2e test-utils test-helpers integration-tests",
  fixture: "fixture fixtures __fixtures__ testdata test-data test-fixtures",
  generated: "generated __generated__",
  vendored: "vendor vendored _vendor third_party third-party thirdparty",
});

/** Below `src`, these are as likely to name a feature. */
const FOLDERS_OUTSIDE_SRC = byName({ test: "spec cypress" });

/** Each needs a whole dotted part, so that `build.ts`, `test-runner.ts` and `latest.ts` stay source. */
const FILES: readonly [RegExp, SkipReason][] = [
  [/\.d\.(?:[^.]+\.)?[cm]?ts$/, "declaration"],
  [/\.(?:test|vitest|spec|e2e|e2e-spec|cy|test-d)\.[^.]+$/, "test"],
  [/\.(?:fixtures?|stories)\.[^.]+$/, "fixture"],
  [/(?:^|\.)generated\.[^.]+$|\.(?:gen|pb)\.[^.]+$|_pb\.[jt]s$/, "generated"],
  [/\.min\.[cm]?js$/, "minified"],
  [/^\.pnp\./, "dependency"],
  [/^(?:test_.*|.*_test|tests?|conftest)\.py$|_test\.go$/, "test"],
  [/_pb2(?:_grpc)?\.py$/, "generated"],
];

/** Where Django and Alembic write the history of a schema, which repeats its lengths. */
const PYTHON_MIGRATION = /(?:^|\/)(?:migrations|_?alembic\/versions)\/.*\.py$/;

/**
 * Why a folder is skipped by default, or the named `file` in it.
 * Its path is the one below the registry's folder, split into names.
 */
export function defaultSkipOfFolder(names: readonly string[], namesIn: NamesIn, file = ""): SkipReason | undefined {
  if (names.some(isDependencyFolder)) return "dependency";
  let isBelowSrc = false;
  for (const [depth, name] of names.entries()) {
    const reason = FOLDERS.get(name) ?? (isBelowSrc ? undefined : FOLDERS_OUTSIDE_SRC.get(name));
    if (reason && !isNamedForFeature({ above: names.slice(0, depth), name, file }, namesIn)) return reason;
    isBelowSrc ||= name === "src";
  }
  return undefined;
}

export function defaultSkipOfFile(folders: readonly string[], name: string): SkipReason | undefined {
  if (name.endsWith(".py") && PYTHON_MIGRATION.test([...folders, name].join("/"))) return "migration";
  if (formatOf(name) && holdsNoSettings(folders, name.toLowerCase())) return "data";
  return FILES.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
}

function holdsNoSettings(folders: readonly string[], name: string): boolean {
  const isHidden = folders.some((folder) => folder.startsWith("."));
  if (isHidden && !OWN_HIDDEN_FOLDER.test(folders.join("/"))) return true;
  if (formatOf(name) === "env") return false;
  if (name.startsWith(".") || TOOL_FILES.has(name.split(".")[0] ?? "") || DATA_FILE.test(name)) return true;
  return !SETTINGS_NAME.test(name) && folders.some((folder) => DATA_FOLDERS.has(folder.toLowerCase()));
}

export function isDependencyFolder(name: string): boolean {
  return FOLDERS.get(name) === "dependency";
}

function byName(names: Partial<Record<SkipReason, string>>): ReadonlyMap<string, SkipReason> {
  return new Map(
    Object.entries(names).flatMap(([reason, list]) => list.split(/\s+/).map((name) => [name, reason as SkipReason])),
  );
}
