import { describe, expect, test } from "vitest";
import { skipOfContent } from "../../src/scan/content-skips.js";
import { createProject } from "../project.js";
import { filesOf, outline } from "./outline.js";

const SKIPPED = {
  "__generated__/a.ts": "generated",
  "a.d.mts": "declaration",
  "app.min.js": "minified",
  "coverage/a.js": "build",
  "dist/a.js": "build",
  "fixtures/a.ts": "fixture",
  "packages/a/out/a.js": "build",
  "src/Card.stories.tsx": "fixture",
  "src/__tests__/a.ts": "test",
  "src/a.spec.tsx": "test",
  "src/a.vitest.ts": "test",
  "src/a.test.ts": "test",
  "src/api_pb.js": "generated",
  "src/models.generated.ts": "generated",
  "test/a.js": "test",
  "vendor/a.js": "vendored",
};

const SOURCE = [
  ".github/scripts/label.mjs",
  "LEGACY.JS",
  "lib/a.cjs",
  "src/build/a.ts",
  "src/commands/build.ts",
  "src/commands/test.ts",
  "src/coverage/report.ts",
  "src/distance/latest.ts",
  "src/gen.ts",
  "src/generated-title.ts",
  "src/spec/parser.ts",
  "src/tools/test-runner.ts",
  "src/vendor.ts",
];

test("skips by default what nobody maintains or ships, and no real source", async () => {
  const project = createProject(filesOf([...Object.keys(SKIPPED), ...SOURCE, "node_modules/a/test/b.js", "README.md"]));
  const { judged, skipped } = await outline(project);
  expect({ judged, skipped }).toEqual({ judged: SOURCE, skipped: { ...SKIPPED, node_modules: "dependency" } });
});

test("a folder named for a feature is source, and output and tests stay skipped, wherever they are read from", async () => {
  const source = [
    "app/(shop)/vendor/[id]/page.tsx",
    "app/api/fixtures/route.js",
    "app/api/test/route.ts",
    "app/api/test/schema.ts",
    "app/build/page.jsx",
    "packages/build/src/a.js",
    "pages/api/test/ping.js",
    "pip/operations/build/__init__.py",
    "pip/operations/build/wheel.py",
    "scripts/build/a.mjs",
    "server/api/test/ping.post.ts",
    "server/build/plan.ts",
    "src/cli/build/a.js",
    "src/commands/test/index.ts",
    "src/pages/tests/[id].astro",
    "src/routes/test/+page.svelte",
  ];
  const skipped = {
    "_site/index.html": "build",
    "app/api/test/route.test.ts": "test",
    "app/api/users/__tests__/route.ts": "test",
    "app/models/test/user.js": "test",
    "build/a.ts": "build",
    "build/lib/pip/__init__.py": "build",
    "build/src/a.js": "build",
    "docs/build/html/search.js": "build",
    "packages/build/build/a.js": "build",
    "server/api/users/test/list.js": "test",
    "app/assets/vendor/page.js": "vendored",
    "packages/app/dist/layout.js": "build",
    "packages/app/test/page.ts": "test",
    "src/commands/fixtures/index.ts": "fixture",
    "src/build/a.d.ts": "declaration",
    "src/build/dist/a.js": "build",
    "src/client/build/main.js": "build",
    "src/pages/login/test/helpers.ts": "test",
    "src/public/build/bundle.js": "build",
    "src/test/setup.ts": "test",
    "tests/app/api/route.ts": "test",
  };
  const project = createProject({
    ...filesOf([...source, ...Object.keys(skipped)]),
    ...filesOf(["packages/app/package.json", "packages/build/package.json", "src/client/package.json"], "{}"),
  });
  project.commit();
  for (const options of [{}, { ref: "HEAD" }, { paths: [...source, ...Object.keys(skipped)] }]) {
    const found = await outline(project, options);
    expect([found.judged, found.skipped]).toEqual([source, skipped]);
  }
});

test("naming a file never un-skips it, and what is not source is passed over", async () => {
  const paths = [...Object.keys(SKIPPED), "README.md"];
  const { judged, skipped } = await outline(createProject(filesOf(paths)), { paths });
  expect({ judged, skipped }).toEqual({ judged: [], skipped: SKIPPED });
});

describe("default skips are judged on the path below", () => {
  const judgedIn = async (project, options) => (await outline(project, options)).judged;

  test("the working directory, or a folder named outside it", async () => {
    const project = createProject(filesOf(["dist/src/a.js", "dist/src/test/a.js", "other/a.js"]));
    expect(await judgedIn(project, { cwd: "dist/src" })).toEqual(["dist/src/a.js"]);
    expect(await judgedIn(project, { cwd: "other", paths: ["../dist/src"] })).toEqual(["dist/src/a.js"]);
    expect(await judgedIn(project, { paths: ["dist/src"] })).toEqual([]);
  });

  test("the git top", async () => {
    const project = createProject(filesOf(["dist/src/a.js"]));
    project.commit();
    expect(await judgedIn(project, { cwd: "dist/src" })).toEqual([]);
  });

  test("the registry's folder", async () => {
    const project = createProject(filesOf(["test/app/KEPT.yml", "test/app/src/a.js", "test/app/dist/a.js"]));
    project.commit();
    expect(await judgedIn(project, { cwd: "test/app/src", paths: [".."] })).toEqual(["test/app/src/a.js"]);
  });
});

test("include narrows, exclude wins, and also brings back", async () => {
  const project = createProject({
    "KEPT.yaml": `scan:
  include: [./src/, "app/[id]"]
  exclude: [src/demo, "**/*.draft.ts"]
  also: [src/dist, "**/*.test.ts", src/table.ts]`,
    "src/table.ts": "// @generated",
    ...filesOf(["src/a.ts", "src/a.test.ts", "src/a.spec.ts", "src/a.draft.ts", "src/dist/a.ts", "src/demo/a.test.ts"]),
    ...filesOf(["app/[id]/a.ts", "app/other.ts", "src-old/a.ts", "node_modules/a/a.test.ts"]),
  });
  const { judged, skipped } = await outline(project);
  expect(judged).toEqual(["app/[id]/a.ts", "src/a.test.ts", "src/a.ts", "src/dist/a.ts", "src/table.ts"]);
  expect(skipped).toEqual({
    ...filesOf(["app/other.ts", "src-old/a.ts", "src/a.draft.ts", "src/demo/a.test.ts"], "excluded"),
    "src/a.spec.ts": "test",
    node_modules: "dependency",
  });
});

test("also reaches into a dependency that it names", async () => {
  const project = createProject({
    "KEPT.yaml": "scan: { also: [node_modules/ours] }",
    ...filesOf(["node_modules/ours/a.js", "node_modules/theirs/a.js"]),
  });
  const { judged, skipped } = await outline(project);
  expect([judged, skipped]).toEqual([["node_modules/ours/a.js"], { "node_modules/theirs/a.js": "dependency" }]);
});

test.each([
  ["// @generated by relay-compiler", "generated"],
  ["// Code generated by protoc-gen-ts. DO NOT EDIT.", "generated"],
  ["/* eslint-disable */\n'use strict';\n/**\n * This file was automatically generated by a script.\n */", "generated"],
  ["#!/usr/bin/env node\n// AUTO-GENERATED FILE", "generated"],
  ["/**\n * NOTE: This class is auto generated by OpenAPI Generator.\n */", "generated"],
  ["// Generated from the schema.\n// Do not edit by hand.", "generated"],
  ["<!-- Auto-generated by a tool -->\n<template />", "generated"],
  ["// Writes models.generated.ts, with an @generated header.", undefined],
  ["// Auto-generated titles for sessions.", undefined],
  ["// Titles are generated by the model, so users do not edit them.", undefined],
  ["// Do not edit without asking the security team.", undefined],
  ['const HEADER = "// @generated";\n// @generated', undefined],
  ["run();\n//# sourceMappingURL=a.js.map", undefined],
])("the header %j gives %s", (header, reason) => {
  expect(skipOfContent(`${header}\nexport const a = 1;\n`)).toBe(reason);
});

test.each([
  [
    "a bundle with long lists of words",
    `var w="${"word ".repeat(40_000)}";${"function a(b){var c=b;return c}".repeat(200)}`,
    "minified",
  ],
  ["squeezed code", `/*! licence */\n${"function a(b){var c=b.slice(0,9);return c}".repeat(40)}`, "minified"],
  ["a long string of data", `export const icon = "${"QUJD".repeat(5000)}";`, undefined],
  ["a long prompt", `export const prompt = "${"Answer (briefly); return text. ".repeat(200)}";`, undefined],
  ["a squeezed snippet in source", `${"run();\n".repeat(200)}"${"if(a){return b}".repeat(40)}"`, undefined],
])("%s gives %s", (_, text, reason) => {
  expect(skipOfContent(text)).toBe(reason);
});
