import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { isBlob, readBlobs, type TrackedFile } from "../git/objects.js";
import { DISK } from "./disk-tree.js";
import { isWithin } from "./paths.js";
import { readRegularFile } from "./regular-file.js";
import { MAX_FILE_BYTES, readText, readTextIfAny, type PathKind, type Tree } from "./tree.js";

const KINDS = { file: "file", unmerged: "file", link: "link", submodule: "folder" } as const;
const COMPILER_CONFIG = /[jt]sconfig[^/\\]*(?:[/\\][^/\\]+)?\.json$/;

/** The files of the index or of a commit. Outside the work tree and inside submodules, it reads the disk. */
export function gitTree(top: string, listed: readonly TrackedFile[]): Tree {
  // A crafted commit can name `..`, which git itself never checks out.
  const tracked = listed.filter(({ file }) => file !== top && isWithin(top, file));
  const byPath = new Map(tracked.map((item) => [item.file, item]));
  const folders = foldersOf(top, tracked);
  const submodules = tracked.filter(({ type }) => type === "submodule");
  const blobs = new Map<string, Buffer>();
  let copy: { folder: string | undefined } | undefined;

  function isForeign(file: string): boolean {
    return !isWithin(top, file) || submodules.some((submodule) => isWithin(submodule.file, file));
  }

  function prefetch(files: readonly string[]): void {
    const missing: string[] = [];
    for (const { file, hash } of files.flatMap((file) => byPath.get(file) ?? [])) {
      const blob = blobs.get(hash) ?? blobOnDisk(file, hash);
      if (blob) blobs.set(hash, blob);
      else missing.push(hash);
    }
    for (const [hash, bytes] of readBlobs(top, missing)) blobs.set(hash, bytes);
  }

  function blobOf(file: string): Buffer {
    prefetch([file]);
    const blob = blobs.get(byPath.get(file)?.hash ?? "");
    if (!blob) throw new Error("it does not exist");
    return blob;
  }

  function realPath(file: string, followed = new Set<string>()): string {
    if (file === top || isForeign(file)) return DISK.realPath(file);
    const plain = folders.has(path.dirname(file))
      ? file
      : path.join(realPath(path.dirname(file), followed), path.basename(file));
    if (byPath.get(plain)?.type !== "link" || followed.has(plain)) return plain;
    return realPath(path.resolve(path.dirname(plain), blobOf(plain).toString()), followed.add(plain));
  }

  /** oxc-resolver reads only the disk, so configurations that differ from the disk's are written out for it. */
  function copyConfigs(): string | undefined {
    const configs = tracked.filter(({ file, type }) => type === "file" && COMPILER_CONFIG.test(file));
    prefetch(configs.map(({ file }) => file));
    if (configs.every(({ file }) => readTextIfAny(DISK, file) === readText(tree, file)) && !hasLaterConfig()) {
      return undefined;
    }
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "caplint-")));
    for (const { file } of configs) {
      const target = path.join(folder, path.relative(top, file));
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, blobOf(file));
    }
    return folder;
  }

  function hasLaterConfig(): boolean {
    const places = [...folders.keys()].flatMap((folder) =>
      ["tsconfig.json", "jsconfig.json"].map((name) => path.join(folder, name)),
    );
    return places.some((file) => !byPath.has(file) && fs.existsSync(file));
  }

  const tree: Tree = {
    holdsUntracked: false,
    kindOf(file) {
      if (file === top || isForeign(file)) return DISK.kindOf(file);
      const siblings = folders.get(path.dirname(file)) ?? folders.get(realPath(path.dirname(file)));
      return siblings?.get(path.basename(file));
    },
    list: (folder) => folders.get(folder) ?? (isWithin(top, folder) ? new Map() : DISK.list(folder)),
    read(file) {
      const real = realPath(file);
      if (byPath.get(real)?.type === "unmerged") throw new Error("it has an unresolved merge conflict");
      return isForeign(real) ? DISK.read(real) : blobOf(real);
    },
    realPath: (file) => realPath(file),
    prefetch,
    configCopy() {
      copy ??= { folder: copyConfigs() };
      return copy.folder === undefined ? undefined : { original: top, copy: copy.folder };
    },
    close() {
      if (copy?.folder !== undefined) fs.rmSync(copy.folder, { recursive: true, force: true });
      copy = undefined;
    },
  };
  return tree;
}

/** Most files are on the disk as git has them, and to read one there is far quicker than to start git. */
function blobOnDisk(file: string, hash: string): Buffer | undefined {
  try {
    const content = DISK.kindOf(file) === "file" ? readRegularFile(file, MAX_FILE_BYTES) : undefined;
    return content && isBlob(content, hash) ? content : undefined;
  } catch {
    return undefined;
  }
}

function foldersOf(top: string, tracked: readonly TrackedFile[]): Map<string, Map<string, PathKind>> {
  const folders = new Map([[top, new Map<string, PathKind>()]]);
  function add(file: string, kind: PathKind): void {
    const folder = path.dirname(file);
    if (!folders.has(folder)) {
      folders.set(folder, new Map());
      add(folder, "folder");
    }
    folders.get(folder)?.set(path.basename(file), kind);
  }
  for (const { file, type } of tracked) add(file, KINDS[type]);
  return folders;
}
