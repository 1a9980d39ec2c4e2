import { expect, test } from "vitest";
import { parse } from "yaml";
import { cut, findingsOf, refuse, succeed } from "../check/gate.js";
import { createProject } from "../project.js";

const entry = (key, value, text = "It ran out of memory") =>
  `    ${key}:\n      value: ${value}\n      failure: ${text}\n      silent: Nobody reads on\n`;
const kept = (file, ...entries) => `caps:\n  ${file}:\n${entries.join("")}`;
const F = kept("a.ts", entry("f:text.slice", 200));

test.each([
  ["a moved file", { "lib/b.ts": cut("f", 200) }, kept("lib/b.ts", entry("f:text.slice", 200))],
  ["a renamed function", { "a.ts": cut("g", 200) }, kept("a.ts", entry("g:text.slice", 200))],
  ["a renamed variable", { "a.ts": cut("f", 200, "body") }, kept("a.ts", entry("f:body.slice", 200))],
  [
    "a literal that became a constant of another file",
    { "a.ts": `import { SIZE } from "./b.js";\n${cut("f", "SIZE")}`, "b.ts": "export const SIZE = 200;\n" },
    kept("b.ts", entry("SIZE", 200)),
  ],
])("follows %s", (_, files, registry) => {
  const project = createProject({ "KEPT.yaml": F, ...files });
  expect(succeed(project, ["sync"])).toMatch(
    /^Moved a.ts#f:text.slice \(200\) to .*\n {2}failure: It ran out of memory\n$/,
  );
  expect(project.read("KEPT.yaml")).toBe(registry);
  expect(findingsOf(project)).toEqual([]);
});

test("follows a function that is split, and equal literals that became one constant", () => {
  const project = createProject({
    "KEPT.yaml": kept(
      "a.ts",
      entry("f:text.slice", "[20, 200]"),
      entry("h:text.slice", "[70, 70]", "It hung the page"),
    ),
    "a.ts": `${cut("f", 20)}${cut("g", 200)}const SIZE = 70;\nexport const h = (text: string) => [text.slice(0, SIZE), text.slice(0, SIZE)];\n`,
  });
  succeed(project, ["sync"]);
  expect(project.read("KEPT.yaml")).toBe(
    kept("a.ts", entry("SIZE", 70, "It hung the page"), entry("f:text.slice", 20), entry("g:text.slice", 200)),
  );
});

test("follows a wildcard", () => {
  const wildcard = "    LIMITS.*:\n      door: The provider sets each\n";
  const project = createProject({
    "KEPT.yaml": kept("a.ts", wildcard),
    "b.ts": "export const LIMITS = { maxRetries: 3, maxTries: 5 };\n",
  });
  succeed(project, ["sync"]);
  expect(project.read("KEPT.yaml")).toBe(kept("b.ts", wildcard));
});

test("into another registry, an entry brings its door and its see", () => {
  const project = createProject({
    "KEPT.yaml": `doors:\n  api: { about: The first API says so, limit: 5 }\n${kept("a.ts", "    MAX_RETRIES: { value: 3, door: api, see: why.md#api }\n")}`,
    "why.md": "",
    "pkg/KEPT.yaml": "doors:\n  api: { about: The second API says so }\n",
    "pkg/a.ts": "export const MAX_RETRIES = 3;\nexport const MAX_TRIES = 9; // @kept door: api\n",
  });
  expect(succeed(project, ["sync"])).toContain("to pkg/a.ts#MAX_RETRIES in pkg/KEPT.yaml");
  expect(parse(project.read("KEPT.yaml"))).toEqual({ doors: null, caps: null });
  expect(parse(project.read("pkg/KEPT.yaml"))).toEqual({
    doors: { api: { about: "The second API says so" }, "api-2": { about: "The first API says so", limit: 5 } },
    caps: { "a.ts": { MAX_RETRIES: { value: 3, door: "api-2", see: "../why.md#api" } } },
  });
  expect(findingsOf(project)).toEqual([]);
});

test("suggests what is not certain, and keep --from settles it", () => {
  const project = createProject({ "KEPT.yaml": F, "a.ts": cut("g", 200) + cut("h", 200) });
  expect(succeed(project, ["sync"])).toBe(`Left a.ts#f:text.slice (200): it has no certain match
  failure: It ran out of memory
  If it is now a.ts#g:text.slice (200): caplint keep 'a.ts#g:text.slice' --from 'a.ts#f:text.slice'
  If it is now a.ts#h:text.slice (200): caplint keep 'a.ts#h:text.slice' --from 'a.ts#f:text.slice'
  If it is meant to be gone: caplint sync --drop 'a.ts#f:text.slice'
`);
  expect(project.read("KEPT.yaml")).toBe(F);
  succeed(project, ["keep", "a.ts#h:text.slice", "--from", "a.ts#f:text.slice"]);
  expect(project.read("KEPT.yaml")).toBe(kept("a.ts", entry("h:text.slice", 200)));
});

test("only suggests a move that changed the value", () => {
  const project = createProject({ "KEPT.yaml": F, "b.ts": cut("f", 300) });
  expect(succeed(project, ["sync"])).toContain("If it is now b.ts#f:text.slice (300)");
  succeed(project, ["keep", "b.ts#f:text.slice", "--from", "a.ts#f:text.slice"]);
  expect(project.read("KEPT.yaml")).toBe(kept("b.ts", entry("f:text.slice", 300)));
});

test("a number that changed keeps its reason, whatever else has its old value", () => {
  const project = createProject({ "KEPT.yaml": F, "a.ts": cut("f", 300) + cut("g", 200) });
  expect([succeed(project, ["sync"]), project.read("KEPT.yaml")]).toEqual(["Nothing to sync.\n", F]);
});

test("prunes debt, adds none, and drops a reason only by name", () => {
  const debt = "unreviewed:\n  b.ts:\n    GONE: 1\n    g:text.slice: [50, 60]\n";
  const project = createProject({
    "KEPT.yaml": F + debt,
    "a.ts": "",
    "b.ts": `${cut("g", 50)}export const MAX_RETRIES = 3;\n`,
  });
  succeed(project, ["sync"]);
  expect(project.read("KEPT.yaml")).toBe(`${F}unreviewed:\n  b.ts:\n    g:text.slice: 50\n`);
  expect(refuse(project, ["sync", "--drop", "b.ts#g:text.slice"])).toContain("still has its cap");
  expect(refuse(project, ["sync", "--drop", "a.ts#f:text"])).toContain("'a.ts#f:text.slice'");
  expect(succeed(project, ["sync", "--drop", "a.ts#f:text.slice"])).toBe(
    "Dropped a.ts#f:text.slice\n  value: 200\n  failure: It ran out of memory\n  silent: Nobody reads on\n",
  );
  expect(findingsOf(project)).toEqual(["b.ts:4 unnamed-cap b.ts#MAX_RETRIES"]);
});

test("drops a door by name", () => {
  const project = createProject({ "KEPT.yaml": "doors:\n  api: { about: The API says so }\n" });
  expect(succeed(project, ["sync", "--drop", "KEPT.yaml#api"])).toBe(
    "Dropped the door api\n  about: The API says so\n",
  );
  expect(findingsOf(project)).toEqual([]);
});

test("prunes nothing that a broken file may account for", () => {
  const debt = "unreviewed:\n  a.ts:\n    f:tidy(text): 80\n  b.ts:\n    MAX: 5\n";
  const caller = 'import { tidy } from "./b.js";\nexport const f = (text: string) => tidy(text, 80);\n';
  const project = createProject({ "KEPT.yaml": debt, "a.ts": caller, "b.ts": "export function tidy(text, n {" });
  expect(succeed(project, ["sync"])).toContain("could not be scanned");
  expect(project.read("KEPT.yaml")).toBe(debt);
});

test("--dry-run shows the diff and writes nothing", () => {
  const project = createProject({ "KEPT.yaml": F, "a.ts": cut("g", 200) });
  expect(succeed(project, ["sync", "--dry-run"])).toMatch(
    /^--- a\/KEPT.yaml\n[^]*\n- {4}f:text.slice:\n\+ {4}g:text.slice:\n[^]*\nWould move /,
  );
  expect(project.read("KEPT.yaml")).toBe(F);
});
