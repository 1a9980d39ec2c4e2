import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { detect } from "../../src/sites/detect.js";
import { parseJavaScript } from "../../src/syntax/javascript/parse.js";
import { linkCaps } from "../../src/verdict/caps.js";
import { createProject } from "../project.js";

/** Links files by absolute path, and says which were analysed again. */
function link(texts, isWhole) {
  const analyse = (file, detail) => structuredClone(detect(parseJavaScript(file, texts.get(file)), detail));
  const facts = new Map([...texts.keys()].map((file) => [file, analyse(file, { isWhole })]));
  const again = [];
  const linked = linkCaps([...texts.keys()], {
    factsOf: (file) => facts.get(file),
    wholeFactsOf: (file) => (again.push(file), analyse(file, { isWhole: true })),
    resolve: (specifier, importer) => path.resolve(path.dirname(importer), specifier.replace(/\.js$/, ".ts")),
  });
  return { linked, again };
}

const USES = [
  (limit) => `return text.slice(0, ${limit});`,
  (limit) => `if (text.length > ${limit}) throw new Error("too long");`,
  (limit) => `return { body: text.slice(0, ${limit}), truncated: text.length > ${limit} };`,
  (limit) => `return store.find({ limit: ${limit} });`,
  (limit) => `return next(text, ${limit});`,
  (limit) => `return next(text, ${limit}).body;`,
  (limit) => `return Math.min(${limit}, 900);`,
];
const LIMITS = ["given", "given", "settings.size", "WIDTH", "MAX_CHARS", "width()", "300"];

test("judging a site only when a number comes to it finds the same caps as judging all", () => {
  const statement = fc.tuple(fc.constantFrom(...USES), fc.constantFrom(...LIMITS));
  let analysedAgain = 0;
  fc.assert(
    fc.property(
      fc.array(fc.array(statement, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 4 }),
      (all) => {
        const texts = all.map((statements, at) => [
          path.resolve(`/project/${at}.ts`),
          `import { step as next } from "./${(at + 1) % all.length}.js";
         import { settings, WIDTH, MAX_CHARS, width } from "./sizes.js";
         export function step(text, given) { ${statements.map(([use, limit], turn) => `if (turn === ${turn}) { ${use(limit)} }`).join("\n")} }`,
        ]);
        const sizes = "export const settings = { size: 400 }, WIDTH = 500, MAX_CHARS = 600, width = () => 700;";
        const files = new Map([...texts, [path.resolve("/project/sizes.ts"), sizes]]);
        const [late, whole] = [link(files, false), link(files, true)];
        expect(late.linked).toEqual(whole.linked);
        expect(whole.again).toEqual([]);
        analysedAgain += late.again.length;
      },
    ),
    { seed: 1, numRuns: 150 },
  );
  expect(analysedAgain).toBeGreaterThan(50);
});

test("facts that were cached before a number came to them are completed, under the settings of that time", () => {
  const project = createProject({
    "limits.yaml": "search:\n  page_rows: 40\n",
    "fit.py":
      "def fit(text, room, config):\n    rows = text[: config['search']['page_rows']]\n    return text[:room], rows\n",
    "show.py": "from fit import fit\n",
  });
  const env = { XDG_CACHE_HOME: createProject().root };
  const census = (...args) => JSON.parse(project.caplint(["census", "--format", "json", ...args], { env }).stdout).caps;
  census();
  project.write({ "limits.yaml": "other: 1\n" });
  project.write({ "show.py": "from fit import fit\n\n\ndef show(text):\n    return fit(text, 250, {})\n" });
  expect(census().map(({ value, overflow }) => [value, overflow])).toEqual([[250, "silent"]]);
  expect(census()).toEqual(census("--no-cache"));
});
