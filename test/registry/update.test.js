import fs from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { updateRegistries } from "../../src/registry/update.js";
import { createProject } from "../project.js";

const KEPT = "version: 1\ncaps:\n  a.ts:\n    A:\n      value: 1\n      door: The first reason\n";
const row = (project, registry, key) => ({ registry: project.path(registry), section: "caps", path: "a.ts", key });
const add = (project, door = "Another reason") => [
  { action: "set", row: row(project, "KEPT.yaml", "B"), fields: { value: [2], door } },
];
const ADDED = `${KEPT}    B:\n      value: 2\n      door: Another reason\n`;

/** Calls `before` with the number of each rename, and then lets it happen. */
function watchRenames(before) {
  const rename = fs.renameSync;
  let count = 0;
  const spy = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    before(++count);
    rename(from, to);
  });
  onTestFinished(() => spy.mockRestore());
}

test("keeps the encoding and the mode, and leaves nothing behind", async () => {
  const project = createProject({ "KEPT.yaml": Buffer.from(`\ufeff${KEPT}`, "utf16le") });
  fs.chmodSync(project.path("KEPT.yaml"), 0o640);
  const { mode } = fs.statSync(project.path("KEPT.yaml"));
  await updateRegistries(project.root, add(project));
  expect(fs.readFileSync(project.path("KEPT.yaml"), "utf16le")).toBe(`\ufeff${ADDED}`);
  expect([fs.statSync(project.path("KEPT.yaml")).mode, fs.readdirSync(project.root)]).toEqual([mode, ["KEPT.yaml"]]);
});

test("writes nothing when nothing changes", async () => {
  const project = createProject({ "KEPT.yaml": ADDED });
  const { ino } = fs.statSync(project.path("KEPT.yaml"));
  expect(await updateRegistries(project.root, add(project))).toEqual([]);
  expect(fs.statSync(project.path("KEPT.yaml")).ino).toBe(ino);
});

test("refuses text that the file's encoding cannot hold", async () => {
  const project = createProject({ "KEPT.yaml": Buffer.from(`# café\n${KEPT}`, "latin1") });
  await expect(updateRegistries(project.root, add(project, "긴 글을 거부한다"))).rejects.toThrow(/Save it as UTF-8/);
});

test("refuses a read-only file", async () => {
  const project = createProject({ "KEPT.yaml": KEPT });
  fs.chmodSync(project.path("KEPT.yaml"), 0o444);
  await expect(updateRegistries(project.root, add(project))).rejects.toThrow(/it is read-only. Nothing was changed/);
  expect([project.read("KEPT.yaml"), fs.readdirSync(project.root)]).toEqual([KEPT, ["KEPT.yaml"]]);
});

test("takes over the lock of a command that was killed", async () => {
  const project = createProject({ "KEPT.yaml": KEPT });
  fs.mkdirSync(project.path("KEPT.yaml.lock"));
  fs.utimesSync(project.path("KEPT.yaml.lock"), 0, 0);
  await updateRegistries(project.root, add(project));
  expect([project.read("KEPT.yaml"), fs.readdirSync(project.root)]).toEqual([ADDED, ["KEPT.yaml"]]);
});

describe("links", () => {
  test("one inside the project is written through, and stays a link", async () => {
    const project = createProject({ "config/kept.yaml": KEPT });
    fs.symlinkSync("config/kept.yaml", project.path("KEPT.yaml"));
    await updateRegistries(project.root, add(project));
    expect([project.read("config/kept.yaml"), fs.lstatSync(project.path("KEPT.yaml")).isSymbolicLink()]).toEqual([
      ADDED,
      true,
    ]);
  });

  test("one that leads outside is refused", async () => {
    const [project, outside] = [createProject(), createProject({ "KEPT.yaml": KEPT })];
    fs.symlinkSync(outside.path("KEPT.yaml"), project.path("KEPT.yaml"));
    await expect(updateRegistries(project.root, add(project))).rejects.toThrow(/leads outside the project/);
    await expect(updateRegistries(project.root, add(outside))).rejects.toThrow(/leads outside the project/);
    expect(outside.read("KEPT.yaml")).toBe(KEPT);
  });
});

test("at every moment of a swap between two registries, both reasons are on the disk", async () => {
  const project = createProject({ "KEPT.yaml": KEPT, "b/KEPT.yaml": KEPT.replace("first", "second") });
  const moments = [];
  const look = () =>
    moments.push(new Set((project.read("KEPT.yaml") + project.read("b/KEPT.yaml")).match(/first|second/g)).size);
  watchRenames(look);
  await updateRegistries(project.root, [
    { action: "move", row: row(project, "KEPT.yaml", "A"), to: row(project, "b/KEPT.yaml", "B") },
    { action: "move", row: row(project, "b/KEPT.yaml", "A"), to: row(project, "KEPT.yaml", "C") },
  ]);
  look();
  expect(moments).toEqual([2, 2, 2, 2, 2]);
  expect(project.read("KEPT.yaml")).toBe(KEPT.replace("A:", "C:").replace("first", "second"));
});

describe("with code alongside, it is all or nothing", () => {
  const change = (project, before) => [
    { file: project.path("a.ts"), before: Buffer.from(before), after: Buffer.from("new") },
  ];
  const state = (project) => [project.read("KEPT.yaml"), project.read("a.ts"), fs.readdirSync(project.root)];

  test("when a file changed since it was read", async () => {
    const project = createProject({ "KEPT.yaml": KEPT, "a.ts": "edited" });
    await expect(updateRegistries(project.root, add(project), change(project, "old"))).rejects.toThrow(
      /a.ts changed while/,
    );
    expect(state(project)).toEqual([KEPT, "edited", ["KEPT.yaml", "a.ts"]]);
  });

  test("when the last rename fails", async () => {
    const project = createProject({ "KEPT.yaml": KEPT, "a.ts": "old" });
    watchRenames((count) => {
      if (count === 2) throw Object.assign(new Error(), { code: "EPERM" });
    });
    await expect(updateRegistries(project.root, add(project), change(project, "old"))).rejects.toThrow(
      /a.ts: permission denied/,
    );
    expect(state(project)).toEqual([KEPT, "old", ["KEPT.yaml", "a.ts"]]);
  });
});
