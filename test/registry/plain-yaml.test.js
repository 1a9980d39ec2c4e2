import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlainYaml } from "../../src/registry/plain-yaml.js";
import { RegistrySource } from "../../src/registry/yaml-document.js";
import { readAnyYaml } from "../../src/registry/yaml-tree.js";
import { createProject, REPOSITORY } from "../project.js";

/** The library counts the comments and line ends after a block, or before an empty value, as a part of it. */
function comparable(node, text) {
  if (node.type === "text") return node.start === node.end ? "" : node;
  const end = text[node.start] === "[" ? node.end : undefined;
  if (node.type === "list") return { ...node, end, items: node.items.map((item) => comparable(item, text)) };
  return { ...node, end, pairs: node.pairs.map(({ key, value }) => [key, comparable(value, text)]) };
}

function expectAsLibrary(tree, text) {
  expect(comparable(tree, text)).toEqual(comparable(readAnyYaml(new RegistrySource(text, "KEPT.yaml")), text));
}

test.each([
  ["caplint's own registry", fs.readFileSync(path.join(REPOSITORY, "KEPT.yaml"), "utf8")],
  ["lists", "scan:\n  exclude:\n    - \"**/x\"\n    - docs # why\n  also: [a, 'b c', null]\n  include: []\n"],
  ["CRLF, comments and empty sections", "version: 1\r\ncaps: # none\r\n  # >= src/b\r\n\r\nunreviewed: null\r\n"],
  [
    "keys and reasons as people write them",
    "app/[id]/a b.ts:\n  f:g(x): 60,000\n  door: 한도는 C# API의 것, see a:b\n",
  ],
])("reads %s as the library does", (_name, text) => {
  expectAsLibrary(readPlainYaml(text), text);
});

test("reads what init writes", () => {
  const project = createProject({ ".x/a.ts": "const MAX_A = 1e21; a.slice(0, 300); a.slice(0, 400);\n" });
  project.caplint(["init"]);
  const text = project.read("KEPT.yaml");
  expect(text).toContain("[300, 400]");
  expectAsLibrary(readPlainYaml(text), text);
});

test.each([
  ["a value on two lines", "a: b\n  c\n"],
  ["a duplicate key", "a: 1\n'a': 2\n"],
  ["an alias", "a: &x 1\nb: *x\n"],
  ["a quoted merge key", '"<<":\n  a: 1\n'],
  ["a tab", "a:\n\tb: 1\n"],
  ["a no-break space", "a:\xa01\n"],
  ["an indent that fits no block", "a:\n    b: 1\n  c: 2\n"],
  ["a key of over 1,024 characters", `${"k".repeat(1100)}: 1\n`],
])("leaves %s to the library", (_name, text) => {
  expect(readPlainYaml(text)).toBeUndefined();
});

test("whatever it reads, the library reads alike", () => {
  const oddity = fc.constantFrom(..."\"'#:,-?[]{}&*!|>%@`~<=.\\/(  é", ": ", " #", "- ", "''", "...", "---", "null");
  const word = fc.constantFrom("a", "b", "c.ts", "200", "null");
  const loose = fc.array(fc.oneof(word, oddity), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
  const scalar = fc.oneof(
    { weight: 4, arbitrary: word },
    loose,
    loose.map((text) => `"${text}"`),
    loose.map((text) => `'${text}'`),
  );
  const value = fc.oneof(
    fc.constant(""),
    scalar,
    fc.array(scalar, { maxLength: 3 }).map((items) => `[${items.join(", ")}]`),
  );
  const content = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(scalar, value).map((pair) => pair.join(": ")) },
    { weight: 3, arbitrary: scalar.map((key) => `${key}:`) },
    { weight: 2, arbitrary: value.map((item) => `- ${item}`) },
    fc.constantFrom("", "# note"),
  );
  const line = fc.tuple(
    fc.constantFrom("", "", "  ", "  ", " ", "    "),
    content,
    fc.constantFrom("\n", "\n", " \n", "\r\n", " # c: d\n"),
  );
  let read = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 4 }), (lines) => {
      const text = lines.flat().join("").trimStart();
      const tree = readPlainYaml(text);
      if (!tree) return;
      read++;
      expectAsLibrary(tree, text);
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(read).toBeGreaterThan(500);
});
