import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { REPOSITORY } from "../project.js";

test("the built runtime bundles for a browser, and needs no global of Node's", () => {
  const entryPoints = [path.join(REPOSITORY, "dist/runtime.js")];
  const { outputFiles } = buildSync({
    entryPoints,
    bundle: true,
    platform: "browser",
    globalName: "lib",
    write: false,
  });
  const use = `lib.onObservation(() => {});
    lib.observe(lib.cutAndCount("한".repeat(20), { bytes: 21 }), { id: "a", value: 99 }).slice(0, 99)`;
  expect(vm.runInNewContext(`${outputFiles[0].text}\n${use}`)).toBe("한한[54 bytes cut]");
});

test("top-level names are unique, so that a codemod can copy declarations into one file", () => {
  const folder = path.join(REPOSITORY, "src/runtime");
  const declaration = /^(?:export )?(?:function|const|let|class|interface|type) (\w+)/gm;
  const names = fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) =>
      Array.from(fs.readFileSync(path.join(folder, file), "utf8").matchAll(declaration), ([, name]) => name),
    );
  expect(names).toContain("cutAndCount");
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
