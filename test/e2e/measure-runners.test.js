import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readLedger } from "../../src/ledger/read.js";
import { CLI, createProject, REPOSITORY } from "../project.js";
import { run, succeed } from "./programs.js";

const PACKAGES = `vitest@4 @vitest/coverage-v8@4 @vitest/coverage-istanbul@4 jest@30 @babel/core@7 @babel/preset-env@7
  @babel/preset-typescript@7 ts-jest@29 typescript@5 @swc/core@1 @swc/jest tsx@4 bun@1 vite@8 rollup@4 esbuild webpack@5`;
const TOOLS = path.join(fs.realpathSync(os.tmpdir()), "caplint-runners");
const ENV = { PATH: [path.join(TOOLS, "node_modules/.bin"), process.env.PATH].join(path.delimiter) };

beforeAll(() => {
  fs.mkdirSync(TOOLS, { recursive: true });
  succeed(TOOLS, ["npm", "install", "--prefix", ".", "--prefer-offline", ...PACKAGES.split(/\s+/)]);
  // npm would run `prepare` for a linked folder, and build anew the files that other tests are running.
  for (const [link, target] of Object.entries({ caplint: ".", ".bin/caplint": "dist/cli.js" })) {
    fs.rmSync(path.join(TOOLS, "node_modules", link), { force: true });
    fs.symlinkSync(path.join(REPOSITORY, target), path.join(TOOLS, "node_modules", link));
  }
});

const CUTS = `export const title = (text: string, wanted?: number) => text.slice(0, wanted ?? 20) || fail();
export const body = (ticket?: { body: string }) => ticket?.body.slice(0, 30);
export function accept(note: string) {
  if (note.length > 40) return false;
  return true;
}
function lastRows(count: number) {
  return Array.from({ length: 12 }, (_, row) => row).slice(-count);
}
export const recent = () => lastRows(5);
export const ask = async (api: { create(request: object): Promise<object> }) => await api.create({ max_tokens: 64 });
export function unused(flag: boolean) {
  return flag ? 1 : 2;
}
function fail(): never {
  throw new Error("empty");
}
`;
const UNTYPED = CUTS.replace(/\??: (string|number|boolean|never|\{.*?\})/g, "");

const CALLS = `async function exercise() {
  for (const size of [10, 50]) {
    const text = "x".repeat(size);
    title(text), body({ body: text }), accept(text);
  }
  body(), recent();
  for (const stop_reason of ["end_turn", "max_tokens", "end_turn"]) await ask({ create: async () => ({ stop_reason }) });
}`;
const IMPORTS = 'import { accept, ask, body, recent, title } from "./cuts";\n';
const TEST = `${IMPORTS}${CALLS}\ntest("cuts", exercise);\n`;
const FAILING = `${TEST}test("fails", () => { title(""); });\n`;
const MAIN = `${IMPORTS}${CALLS}\nvoid exercise().then(() => console.log("done"));\n`;

/** Calls, cuts and the amount dropped. */
const FIGURES = {
  "title.wanted": [2, 1, 30],
  "body:ticket.slice": [2, 1, 20],
  "accept:note.length": [2, 1, null],
  "recent:lastRows()": [1, 1, 7],
  "ask:max_tokens": [3, 1, null],
};

function projectWith(files) {
  const project = createProject({ "package.json": "{}", ".gitignore": "node_modules\ncoverage\ncache\nout", ...files });
  fs.symlinkSync(path.join(TOOLS, "node_modules"), project.path("node_modules"), "junction");
  return project;
}

const alone = (project, command) => run(project.root, command.split(" "), ENV);
const measured = (project, command) => alone(project, `node ${CLI} measure -- ${command}`);

function figuresIn(project, prefix = "") {
  const all = [...readLedger(project.path("caplint-ledger.jsonl")).measurements.values()].flat();
  const own = all.filter(({ id }) => id.startsWith(prefix));
  return Object.fromEntries(own.map(({ id, calls, cut, dropped }) => [id.split("#")[1], [calls, cut, dropped]]));
}

const placesIn = ({ output }) => output.match(/cuts\.[jt]s:\d+:\d+/g);

/** How often each statement, function and branch ran. */
function coverageIn(project) {
  const files = Object.values(JSON.parse(project.read("coverage/coverage-final.json")));
  return files.map(({ path: file, s, f, b }) => [file, ...[s, f, b].map(Object.values)]);
}

function filesWithSentinel(folder) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files).not.toEqual([]);
  return files.filter(({ parentPath, name }) => fs.readFileSync(path.join(parentPath, name)).includes("__caplint"));
}

/** Runs failing tests with coverage, under measure first, so that anything left in a cache would show. */
function expectUndisturbed(project, command) {
  const withSentinel = measured(project, command);
  const coverage = coverageIn(project);
  expect(figuresIn(project)).toEqual({ ...FIGURES, "title.wanted": [3, 1, 30] });
  expect(filesWithSentinel(project.path("cache"))).toEqual([]);

  const without = alone(project, command);
  expect([withSentinel.status, without.status]).toEqual([1, 1]);
  expect(placesIn(without)).toContainEqual(expect.stringMatching(/:1:\d\d$/));
  expect(placesIn(withSentinel)).toEqual(placesIn(without));
  expect(withSentinel.output).not.toContain("__caplint");
  expect(coverage).toEqual(coverageIn(project));
}

describe("Vitest", () => {
  const config = (test) => `export default { test: ${JSON.stringify({ globals: true, ...test })} };`;

  test("in every pool of a workspace, through npm test", () => {
    const pools = ["forks", "threads", "vmForks", "vmThreads"];
    const packages = pools.flatMap((pool) => [
      [`packages/${pool}/vitest.config.mjs`, config({ pool, name: pool })],
      [`packages/${pool}/cuts.ts`, CUTS],
      [`packages/${pool}/cuts.test.ts`, TEST],
    ]);
    const project = projectWith({
      "package.json": '{ "scripts": { "test": "vitest run" } }',
      "vitest.config.mjs": config({ projects: ["packages/*"] }),
      ...Object.fromEntries(packages),
    });
    expect(measured(project, "npm test")).toMatchObject({
      status: 0,
      output: expect.stringContaining("20 of 20 caps"),
    });
    for (const pool of pools) expect(figuresIn(project, `packages/${pool}/`)).toEqual(FIGURES);
  });

  test.each(["v8", "istanbul"])("leaves traces, %s coverage and its cache as they are", (provider) => {
    const coverage = { enabled: true, provider, reporter: ["json"], reportOnFailure: true };
    const experimental = { fsModuleCache: true, fsModuleCachePath: "cache" };
    const files = { "vitest.config.mjs": config({ coverage, experimental }), "cuts.ts": CUTS, "cuts.test.ts": FAILING };
    expectUndisturbed(projectWith(files), "vitest run");
  });
});

describe("Jest", () => {
  const presets = [["@babel/preset-env", { targets: { node: "current" } }], "@babel/preset-typescript"];
  const config = (more) =>
    JSON.stringify({ cacheDirectory: "cache", coverageReporters: ["json"], collectCoverage: true, ...more });

  test.each([
    ["Babel", ["babel-jest", { presets }], "babel"],
    ["Babel and V8's coverage", ["babel-jest", { presets }], "v8"],
    ["ts-jest", ["ts-jest", { tsconfig: { strict: true, target: "es2022", types: [] } }], "babel"],
    ["SWC", ["@swc/jest", {}], "babel"],
  ])("with %s", (_, transformer, coverageProvider) => {
    const project = projectWith({
      "jest.config.json": config({ transform: { "\\.ts$": transformer }, coverageProvider }),
      "cuts.ts": CUTS,
      "cuts.test.ts": `${FAILING}declare function test(name: string, body: () => unknown): void;\n`,
    });
    expectUndisturbed(project, "jest");
  });

  test("with ES modules and no transformer, in workers", () => {
    const project = projectWith({
      "package.json": '{ "type": "module" }',
      "jest.config.json": config({ transform: {}, collectCoverage: false, workerIdleMemoryLimit: "2GB" }),
      "cuts.js": UNTYPED,
      "cuts.test.js": TEST,
    });
    const { status, output } = measured(project, "node --experimental-vm-modules node_modules/jest/bin/jest.js");
    expect(status, output).toBe(0);
    expect(figuresIn(project)).toEqual(FIGURES);
  });
});

test.each(["tsx main.ts", "bun main.ts", "bun test"])("%s", (command) => {
  const main = `${MAIN}process.once("exit", () => { try { title("") } catch (error) { console.log(error.stack) } });`;
  const project = projectWith({ "cuts.ts": CUTS, "main.ts": main, "cuts.test.ts": FAILING });
  const [withSentinel, without] = [measured(project, command), alone(project, command)];
  expect(figuresIn(project)).toEqual({ ...FIGURES, "title.wanted": [3, 1, 30] });
  expect(withSentinel.status).toBe(without.status);
  expect(placesIn(without)).not.toBeNull();
  expect(placesIn(withSentinel)).toEqual(placesIn(without));
});

test("Bun, where an import has a query", () => {
  const main = `import source from "./cuts.ts?raw";\n${MAIN.replace("./cuts", "./cuts.ts?fresh=1")}console.log(source);`;
  const project = projectWith({ "cuts.ts": CUTS, "main.ts": main });
  expect(measured(project, "bun main.ts")).toMatchObject({ status: 0, output: expect.stringContaining(CUTS) });
  expect(figuresIn(project)).toEqual(FIGURES);
});

test("Bun, where a file with cuts is imported as text", () => {
  const main = 'import source from "./cuts.ts" with { type: "text" };\nconsole.log(source);';
  expect(measured(projectWith({ "cuts.ts": CUTS, "main.ts": main }), "bun main.ts").output).toContain(CUTS);
});

describe("the plugin", () => {
  const BUILDS = {
    vite: `await (await import("vite")).build({ plugins: [caplint.vite()], build: { ssr: "main.js", outDir: "out" } });`,
    rollup: `const bundle = await (await import("rollup")).rollup({ input: "main.js", plugins: [caplint.rollup()] });
      await bundle.write({ dir: "out" });`,
    esbuild: `await (await import("esbuild")).build({
      entryPoints: ["main.js"], bundle: true, minify: true, outdir: "out", plugins: [caplint.esbuild()] });`,
    webpack: `const compiler = (await import("webpack")).default({
      entry: "./main.js", mode: "none", output: { path: process.cwd() + "/out" }, plugins: [caplint.webpack()],
      cache: { type: "filesystem", cacheDirectory: process.cwd() + "/cache" } });
      compiler.run(() => compiler.close(() => {}));`,
  };

  test.each(Object.entries(BUILDS))("for %s is inert unless measuring was asked for", (bundler, build) => {
    const project = projectWith({
      "package.json": '{ "type": "module", "scripts": { "start": "node build.js && node out/main.js" } }',
      "build.js": `import caplint from "caplint/unplugin";\n${build}`,
      "cuts.js": UNTYPED,
      "main.js": MAIN.replace("./cuts", "./cuts.js"),
    });
    const result = measured(project, "npm start");
    expect(result).toMatchObject({ status: 0, output: expect.stringContaining("Build it again before you ship it.") });
    expect(alone(project, "node out/main.js")).toMatchObject({ status: 0, output: "done\n" });
    expect(figuresIn(project)).toEqual(FIGURES);

    expect(alone(project, "node build.js").status).toBe(0);
    expect(filesWithSentinel(project.path("out"))).toEqual([]);
  });
});
