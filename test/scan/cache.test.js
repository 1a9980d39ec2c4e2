import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diskCache } from "../../src/scan/disk-cache.js";
import { CLI, createProject, ENVIRONMENT } from "../project.js";

/** The Python cap has a changed value, a finding that tries no codemod. */
const FILES = {
  "KEPT.yaml": "version: 1\nunreviewed:\n  sizes.ts:\n    WIDTH: 200\n  tool.py:\n    show:text.slice: 450\n",
  "sizes.ts": "export const WIDTH = 200;\n",
  "src/render.ts": 'import { WIDTH } from "../sizes";\nexport const render = (text) => text.slice(0, WIDTH);\n',
  "src/broken.ts": "let = = 1;\n",
  "src/table.ts": "// @generated\nexport const cut = (row) => row.slice(0, 300);\n",
  "tool.py": "def show(text):\n    return text[:400]\n",
};
/** One for each folder, and one for the bytecode. */
const SHELVES = 3;
const CHECK = ["check", "--format", "json"];

/** A project with a cache of its own. */
function cachedProject(files = FILES) {
  const project = createProject(files);
  const home = createProject();
  const env = { XDG_CACHE_HOME: home.root };
  const store = home.path("caplint");
  function run(args = CHECK, more = {}) {
    const { status, stdout, stderr } = project.caplint(args, { env: { ...env, ...more } });
    return { status, stdout, stderr };
  }
  const shelves = () => listShelves(store);
  return { ...project, home, env, store, run, shelves, uncached: (args = CHECK) => run([...args, "--no-cache"]) };
}

function listShelves(store) {
  return fs.readdirSync(store).flatMap((name) => (name.startsWith(".") ? [] : path.join(store, name)));
}

/** The native addons and WebAssembly parsers, and the YAML library, that a run loads. */
function parsersLoadedBy(project, args) {
  project.home.write({
    "spy.cjs": `
      const loaded = new Set();
      const { dlopen } = process;
      process.dlopen = (...args) => (/oxc-parser/.test(args[1]) && loaded.add("javascript"), dlopen(...args));
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = (...args) => (args[1]?.env && loaded.add("python"), instantiate(...args));
      process.on("exit", () => {
        if (Object.keys(require.cache).some((file) => /node_modules.yaml/.test(file))) loaded.add("yaml");
        console.error(JSON.stringify([...loaded].sort()));
      });`,
  });
  return JSON.parse(project.run(args, { NODE_OPTIONS: `--require "${project.home.path("spy.cjs")}"` }).stderr);
}

describe("the cache", () => {
  test("spares a run each parser that it does not need", () => {
    const project = cachedProject();
    expect(parsersLoadedBy(project, CHECK)).toEqual(["javascript", "python", "yaml"]);
    expect(parsersLoadedBy(project, CHECK)).toEqual([]);
    project.write({ "sizes.ts": "export const WIDTH = 300;\n" });
    expect(parsersLoadedBy(project, CHECK)).toEqual(["javascript"]);
    expect(parsersLoadedBy(project, [...CHECK, "--no-cache"])).toEqual(["javascript", "python", "yaml"]);
  });

  test.each([[CHECK], [["check"]], [["census", "--format", "json"]]])("changes no byte of %j", (args) => {
    const project = cachedProject();
    const expected = project.uncached(args);
    expect(expected.stdout).toContain("tool.py");
    expect(fs.existsSync(project.store)).toBe(false);
    expect([project.run(args), project.run(args)]).toEqual([expected, expected]);
  });

  test.each(["sizes.ts", "KEPT.yaml"])("sees a change to %s that keeps its size and time", (name) => {
    const project = cachedProject();
    const file = project.path(name);
    fs.utimesSync(file, 1000, 1000);
    project.run();
    fs.writeFileSync(file, FILES[name].replace("200", "900"));
    fs.utimesSync(file, 1000, 1000);
    expect(project.run().stdout).toContain("WIDTH is now");
    expect(project.run()).toEqual(project.uncached());
  });

  test("follows an unchanged file's import into a changed one", () => {
    const project = cachedProject();
    project.run();
    project.write({ "sizes.ts": "export const WIDTH = 900;\n" });
    const args = [...CHECK, "src/render.ts"];
    const result = project.run(args);
    expect(result.stdout).toContain("WIDTH is now");
    expect(result).toEqual(project.uncached(args));
  });

  test("follows `scan.also` both ways", () => {
    const project = cachedProject();
    const skipped = project.run();
    project.write({ "KEPT.yaml": `${FILES["KEPT.yaml"]}scan:\n  also: [src/table.ts]\n` });
    expect(project.run().stdout).toContain("src/table.ts#cut:row.slice");
    project.write({ "KEPT.yaml": FILES["KEPT.yaml"] });
    expect(project.run()).toEqual(skipped);
  });

  test("keeps the staged and the working content apart", () => {
    const project = cachedProject();
    project.commit();
    project.write({ "sizes.ts": "export const WIDTH = 900;\nname.slice(0, WIDTH);\n" });
    project.git("add", "sizes.ts");
    project.write({ "sizes.ts": FILES["sizes.ts"] });
    expect(project.run().stdout).not.toContain("WIDTH is now");
    expect(project.run([...CHECK, "--staged"]).stdout).toContain("WIDTH is now");
    expect(project.run().stdout).not.toContain("WIDTH is now");
  });

  test.each([
    ["emptied", (file) => fs.writeFileSync(file, "")],
    ["cut short", (file) => fs.truncateSync(file, fs.statSync(file).size - 40)],
    [
      "reworded",
      (file) => fs.writeFileSync(file, fs.readFileSync(file, "latin1").replaceAll("WIDTH", "DEPTH"), "latin1"),
    ],
    ["replaced by folders", (file) => (fs.rmSync(file), fs.mkdirSync(file))],
  ])("gives the same answer when its files are %s", (_how, damage) => {
    const project = cachedProject();
    const expected = project.run();
    expect(project.shelves()).toHaveLength(SHELVES);
    project.shelves().forEach(damage);
    expect([project.run(), project.run()]).toEqual([expected, expected]);
  });

  test("gives the same answer where it cannot be written", () => {
    const project = cachedProject();
    project.run();
    project.write({ "sizes.ts": "export const WIDTH = 900;\n" });
    fs.chmodSync(project.store, 0o500);
    const readOnly = project.run();
    fs.chmodSync(project.store, 0o700);
    // Permissions do not bind root, but a file in the folder's place does.
    const blocked = project.run(CHECK, { XDG_CACHE_HOME: project.path("sizes.ts") });
    expect([readOnly, blocked]).toEqual([project.uncached(), project.uncached()]);
  });

  test("can be shared by runs at the same time", async () => {
    const project = cachedProject();
    const options = { cwd: project.root, env: { ...ENVIRONMENT, ...project.env } };
    const outputs = Array.from({ length: 4 }, async () => {
      const child = spawn(process.execPath, [CLI, ...CHECK], options);
      const [chunks] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
      return Buffer.concat(chunks).toString();
    });
    expect(new Set(await Promise.all(outputs))).toEqual(new Set([project.uncached().stdout]));
    expect(project.shelves()).toHaveLength(SHELVES);
    expect(parsersLoadedBy(project, CHECK)).toEqual([]);
  });

  test("leaves a project as it was, and hides from git if it is put inside one", () => {
    const project = cachedProject();
    const before = fs.readdirSync(project.root, { recursive: true });
    project.run();
    expect(fs.readdirSync(project.root, { recursive: true })).toEqual(before);
    project.commit();
    project.run(CHECK, { XDG_CACHE_HOME: project.path("stash") });
    expect(listShelves(project.path("stash/caplint"))).toHaveLength(SHELVES);
    expect(project.git("status", "--porcelain")).toBe("");
  });
});

describe("a cache on the disk", () => {
  const content = Buffer.from("source");
  const result = { width: Infinity, gap: undefined, names: ["가", null] };

  function filled() {
    const project = createProject({ "a.ts": content, "b.ts": content });
    const open = (build = "one") => diskCache(project.path("store"), build);
    const cache = open();
    cache.set(project.path("a.ts"), content, result);
    cache.save();
    return { ...project, open, file: project.path("a.ts"), shelf: listShelves(project.path("store"))[0] };
  }

  test("gives back exactly what it was given, to the same build, path and content alone", () => {
    const { open, file, path } = filled();
    expect(open().get(file, content)).toStrictEqual(result);
    expect(open("two").get(file, content)).toBeUndefined();
    expect(open().get(path("b.ts"), content)).toBeUndefined();
    expect(open().get(file, Buffer.from("sourcf"))).toBeUndefined();
  });

  test("gives the right result or none, whichever byte is damaged", () => {
    const { open, file, shelf } = filled();
    const sound = fs.readFileSync(shelf);
    const damage = fc.property(fc.nat(sound.length - 1), fc.nat(255), (at, byte) => {
      fs.writeFileSync(shelf, Buffer.from(sound).fill(byte, at, at + 1));
      expect([result, undefined]).toContainEqual(open().get(file, content));
    });
    fc.assert(damage, { seed: 1, numRuns: 1000 });
  });

  test("forgets deleted files and old folders, and nothing that is not its own", () => {
    const { open, file, path, write, remove } = filled();
    const [old, foreign] = [`store/${"0".repeat(64)}`, "store/notes.txt"];
    write({ [old]: "", [foreign]: "" });
    for (const name of [old, foreign, "store/.gitignore"]) fs.utimesSync(path(name), 1000, 1000);
    remove("a.ts");
    const cache = open();
    cache.set(path("b.ts"), content, result);
    cache.save();
    expect(open().get(file, content)).toBeUndefined();
    expect([old, foreign].map((name) => fs.existsSync(path(name)))).toEqual([false, true]);
  });
});
