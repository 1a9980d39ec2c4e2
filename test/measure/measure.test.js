import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { readLedger } from "../../src/ledger/read.js";
import { CLI, createProject, ENVIRONMENT, REPOSITORY } from "../project.js";

const TSX = path.join(REPOSITORY, "node_modules/tsx/dist");
const LEDGER = "caplint-ledger.jsonl";

const CUT = 'function shown(note) { return note.slice(0, 20); }\nconsole.log(shown("x".repeat(50)).length);\n';
const TYPED_CUT = CUT.replace("(note)", "(note: string)");

const measure = (project, ...args) => project.caplint(["measure", "--", process.execPath, ...args]);

/** Calls and the amount dropped, by ID. */
function totals(project) {
  const all = [...readLedger(project.path(LEDGER)).measurements.values()].flat();
  return Object.fromEntries(all.map(({ id, calls, dropped }) => [id, [calls, dropped]]));
}

describe("instruments as it loads", () => {
  const tsx = [path.join(TSX, "cli.mjs"), "main.ts"];
  const esm = { "package.json": '{ "type": "module" }' };
  const fork = 'require("node:child_process").execFileSync(process.execPath, ["cut.mjs"], { stdio: "inherit" });';
  const worker = 'new (require("node:worker_threads").Worker)("./cut.mjs");';

  test.each([
    ["an ES module", { "cut.mjs": CUT }, ["cut.mjs"]],
    ["CommonJS with a byte order mark and CR LF", { "cut.js": `\ufeff${CUT.replaceAll("\n", "\r\n")}` }, ["cut.js"]],
    ["CommonJS that a module imports", { "cut.cjs": CUT, "main.mjs": 'import "./cut.cjs";' }, ["main.mjs"]],
    ["a module that CommonJS requires", { "cut.mjs": CUT, "main.cjs": 'require("./cut.mjs");' }, ["main.cjs"]],
    ["tsx, as ESM", { ...esm, "cut.ts": TYPED_CUT, "main.ts": 'import "./cut.js";' }, tsx],
    ["tsx, as CommonJS", { "cut.ts": `${TYPED_CUT}export {};`, "main.ts": 'import "./cut";' }, tsx],
    ["tsx, across the two", { "cut.cts": `${TYPED_CUT}export {};`, "main.ts": 'import "./cut.cts";', ...esm }, tsx],
    [
      "tsx, from a module into CommonJS",
      { "cut.ts": `${TYPED_CUT}export const a = 1;`, "main.mts": 'export { a } from "./cut.js";' },
      [tsx[0], "main.mts"],
    ],
    ["tsx's entry file", { "cut.ts": `${TYPED_CUT}export {};` }, [tsx[0], "cut.ts"]],
    ["tsx's require hook", { "cut.ts": TYPED_CUT }, ["--require", path.join(TSX, "cjs/index.cjs"), "cut.ts"]],
    ["a child process", { "cut.mjs": CUT, "main.cjs": fork }, ["main.cjs"]],
    ["a worker", { "cut.mjs": CUT, "main.cjs": worker }, ["main.cjs"]],
  ])("%s", (_, files, args) => {
    const project = createProject(files);
    const file = Object.keys(files).find((name) => name.startsWith("cut."));
    expect(measure(project, ...args)).toMatchObject({
      status: 0,
      stdout: "20\n",
      stderr: `caplint: measured 1 of 1 cap, of which 1 cut something.\n  1 could be observed, and 1 ran.\n  See what each lost: caplint census --ledger ${LEDGER}\n`,
    });
    expect(totals(project)).toEqual({ [`${file}#shown:note.slice`]: [1, 30] });
    expect(project.read(file)).toBe(files[file]);
  });

  test("a Vite server that starts from a resolved configuration, as in Vitest 5", () => {
    const main = `import { createServer, resolveConfig } from ${JSON.stringify(import.meta.resolve("vite"))};
      const server = await createServer(await resolveConfig({ server: { middlewareMode: true, ws: false } }, "serve"));
      await server.ssrLoadModule("/cut.ts");
      await server.close();`;
    const project = createProject({ "cut.ts": TYPED_CUT, "main.mjs": main });
    expect(measure(project, "main.mjs")).toMatchObject({ status: 0, stdout: "20\n" });
    expect(totals(project)).toEqual({ "cut.ts#shown:note.slice": [1, 30] });
  });

  test("but not a file that the program reads as data", () => {
    const source = `${CUT}process.stdout.write(require("node:fs").readFileSync(__filename, "utf8"));`;
    expect(measure(createProject({ "cut.js": source }), "cut.js").stdout).toBe(`20\n${source}`);
  });

  test("and counts once a cut that the source already observes", () => {
    const observed = CUT.replace("note.slice", 'observe(note, { id: "cut.mjs#shown:note.slice", value: 20 }).slice');
    const project = createProject({ "cut.mjs": `import { observe } from "caplint/runtime";\n${observed}` });
    fs.mkdirSync(project.path("node_modules"));
    fs.symlinkSync(REPOSITORY, project.path("node_modules/caplint"), "junction");
    measure(project, "cut.mjs");
    expect(totals(project)).toEqual({ "cut.mjs#shown:note.slice": [1, 30] });
  });
});

describe("the command's own", () => {
  test("input, arguments, NODE_OPTIONS and exit code", () => {
    const echo =
      'console.log(require("fs").readFileSync(0, "utf8"), process.argv.slice(2), process.title); process.exit(7);';
    const project = createProject({ "cut.js": CUT + echo });
    const args = ["measure", "--ledger", "out/a.jsonl", "--", process.execPath, "cut.js", "--help", "$HOME *"];
    const result = project.caplint(args, { input: "hello", env: { NODE_OPTIONS: "--title=mine" } });
    expect(result).toMatchObject({ status: 7, stdout: "20\nhello [ '--help', '$HOME *' ] mine\n" });
    expect(readLedger(project.path("out/a.jsonl")).measurements.size).toBe(1);
  });

  test.each([
    ["cut.mjs", CUT, []],
    ["cut.ts", TYPED_CUT, [path.join(TSX, "cli.mjs")]],
  ])("line numbers, in %s", (file, source, runner) => {
    const result = measure(createProject({ [file]: `${source}\nthrow new Error("here");` }), ...runner, file);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/Error: here\n.*cut\.\w+:4:7/) });
  });

  test.each(["cut.mjs", "cut.cjs"])("columns and frames, in %s", (file) => {
    const project = createProject({
      [file]: `function shorten(text, max) { return text.length > max ? text.slice(0, max) : text.toWords(); }
        const show = (note) => note.slice(0, 20) + shorten(note, 30);
        try { show("short"); } catch ({ stack }) { console.log(stack.replaceAll("file://", "").split("\\n", 5)); }`,
    });
    const alone = spawnSync(process.execPath, [file], { cwd: project.root, env: ENVIRONMENT, encoding: "utf8" });
    expect(alone.stdout).toContain(`${file}:2:52`);
    expect(measure(project, file).stdout).toBe(alone.stdout);
  });

  test("coverage, under Node's test runner", () => {
    const project = createProject({
      "cut.mjs": `${CUT}export function unused() {\n  return 1;\n}\nfunction used() {\n  return 2;\n}\nused();\n`,
      "cut.test.mjs": 'import "./cut.mjs";',
    });
    const args = ["--test", "--experimental-test-coverage"];
    const rowIn = ({ stdout }) => stdout.match(/ cut\.mjs +\|.*/)[0];
    const alone = spawnSync(process.execPath, args, { cwd: project.root, env: ENVIRONMENT, encoding: "utf8" });
    expect(rowIn(measure(project, ...args)).split(/ +/)).toEqual(rowIn(alone).split(/ +/));
    expect(totals(project)).toEqual({ "cut.mjs#shown:note.slice": [1, 30] });
  });

  test.skipIf(process.platform === "win32").each([
    ["", [null, "SIGTERM"]],
    ['process.on("SIGTERM", () => process.exit(3));', [3, null]],
  ])("answer to a signal: %s", async (handler, ending) => {
    const project = createProject({ "cut.js": `${handler}${CUT}setTimeout(() => {}, 150_000);` });
    const args = [CLI, "measure", "--", process.execPath, "cut.js"];
    const child = spawn(process.execPath, args, { cwd: project.root, env: ENVIRONMENT });
    onTestFinished(() => child.kill());
    await once(child.stdout, "data");
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual(ending);
    expect(totals(project)).toEqual({ "cut.js#shown:note.slice": [1, 30] });
  });
});

test("a process that outlives the command can still start Node", () => {
  const project = createProject({ "cut.js": CUT });
  const env = JSON.parse(measure(project, "--print", "JSON.stringify(process.env)").stdout);
  const later = spawnSync(process.execPath, ["cut.js"], { cwd: project.root, env, encoding: "utf8" });
  expect(later).toMatchObject({ status: 0, stdout: "20\n", stderr: "" });
  expect(totals(project)).toEqual({});
});

test("leaves nothing in the temporary folder", () => {
  const [project, temporary] = [createProject({ "cut.js": CUT }), createProject({})];
  const before = fs.readdirSync(temporary.root);
  const args = ["measure", "--", process.execPath, "--print", "process.env.CAPLINT_MEASURE"];
  expect(project.caplint(args, { env: { TMPDIR: temporary.root } }).stdout).toContain(temporary.root);
  expect(fs.readdirSync(temporary.root)).toEqual(before);
});

describe("the plan", () => {
  const files = { "cut.js": CUT, "package.json": "{}" };
  const PARSERS_LOADED = 'process.on("exit", () => console.log(/oxc/.test(process.report.getReport().sharedObjects)));';

  test("is answered by the cache, with no parser", () => {
    const project = createProject({ ...files, "spy.cjs": PARSERS_LOADED });
    const args = ["--require", "./spy.cjs", CLI, "measure", "--", process.execPath, "cut.js"];
    const run = () => spawnSync(process.execPath, args, { cwd: project.root, env: ENVIRONMENT, encoding: "utf8" });
    const [first, second] = [run(), run()];
    expect([first.stdout, second.stdout, second.stderr]).toEqual(["20\ntrue\n", "20\nfalse\n", first.stderr]);
    expect(totals(project)).toEqual({ "cut.js#shown:note.slice": [2, 60] });
  });

  const imports = 'import { MAX_CHARS } from "#limits"; "x".repeat(50).slice(0, MAX_CHARS);';
  test.each([
    ["a source", { "cut.js": `\n${CUT}` }, "measured 1 of 2 caps"],
    ["a new file", { "more.js": CUT }, "measured 1 of 3 caps"],
    ["the registry", { "KEPT.yaml": "version: 1\nscan:\n  exclude: [limits.js]\n" }, "measured 1 of 1 cap"],
    ["a manifest", { "package.json": '{ "imports": { "#limits": "./limits.js" } }' }, "2 could be observed"],
  ])("is made anew after a change to %s", (_, changes, expected) => {
    const project = createProject({ ...files, "limits.js": "export const MAX_CHARS = 30;", "use.js": imports });
    expect(measure(project, "cut.js").stderr).toContain("1 could be observed");
    for (const [file, text] of Object.entries(changes)) fs.writeFileSync(project.path(file), text);
    expect(measure(project, "cut.js").stderr).toContain(expected);
  });

  test("covers the working directory, even where a run from the root skips it", () => {
    const project = createProject({
      "cut.js": "",
      "fixtures/app/cut.js": CUT,
      "fixtures/app/KEPT.yaml": "version: 1\n",
    });
    project.git("init");
    const { stderr } = project.caplint(["measure", "--", process.execPath, "cut.js"], { cwd: "fixtures/app" });
    expect(stderr).toContain("measured 1 of 1 cap");
  });
});

describe("says what it did not measure", () => {
  test("where the loader is bypassed", () => {
    const runner = 'eval(require("node:fs").readFileSync("cut.js", "utf8"));';
    const result = measure(createProject({ "cut.js": CUT, "runner.js": runner }), "runner.js");
    expect(result).toMatchObject({ status: 0, stdout: "20\n" });
    expect(result.stderr).toMatch(
      /^caplint: nothing was measured\. No file .* loader\.[^]*caplint\/unplugin[^]*caplint fix measure\n/,
    );
  });

  test("where the command failed first", () => {
    const result = measure(createProject({ "cut.js": CUT, "main.js": "process.exit(4);" }), "main.js");
    expect(result.status).toBe(4);
    expect(result.stderr).toMatch(/^caplint: nothing was measured\. The command failed with exit code 4/);
    expect(result.stderr).not.toContain("unplugin");
  });

  test("where a file changed after the scan", () => {
    const main = 'require("node:fs").appendFileSync("cut.js", "console.log(1);"); require("./cut.js");';
    const result = measure(createProject({ "cut.js": CUT, "main.js": main }), "main.js");
    expect(result).toMatchObject({ stdout: "20\n1\n", stderr: expect.stringContaining("1 file had been changed") });
  });
});

test.each([
  [["node", "a.js"], "Give the command after `--`"],
  [["src", "--", "node"], "`src` belongs after `--`"],
  [["--", "./no-such-program"], "Cannot run `./no-such-program`: no such command."],
  [["--ledger", ".", "--", "node"], "Cannot write the ledger"],
  [["--ledger", "cut.js", "--", "node"], "is not a ledger"],
])("cannot run: %j", (args, message) => {
  const project = createProject({ "cut.js": CUT });
  expect(project.caplint(["measure", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(project.read("cut.js")).toBe(CUT);
});
