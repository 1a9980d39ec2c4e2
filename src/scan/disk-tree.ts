import fs from "node:fs";
import path from "node:path";
import { parentOf } from "./paths.js";
import { MAX_FILE_BYTES, type PathKind, type Tree } from "./tree.js";

const ABSENT = new Set<unknown>(["ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);

export const DISK: Tree = {
  holdsUntracked: true,
  kindOf(file) {
    try {
      const stats = fs.lstatSync(file, { throwIfNoEntry: false });
      return stats && kindFrom(stats);
    } catch (error) {
      return ABSENT.has((error as NodeJS.ErrnoException).code) ? undefined : "other";
    }
  },
  list: (folder) => new Map(fs.readdirSync(folder, { withFileTypes: true }).map((item) => [item.name, kindFrom(item)])),
  read: (file) => readRegularFile(file, MAX_FILE_BYTES + 1),
  realPath,
  prefetch: () => undefined,
  configCopy: () => undefined,
  close: () => undefined,
};

/** Reads a file from its start, up to `wanted` bytes. */
export function readRegularFile(file: string, wanted = Infinity): Buffer {
  // Opening a named pipe would wait for a writer.
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    const content = Buffer.allocUnsafe(Math.min(stats.size, wanted));
    let filled = 0;
    for (let got = 1; got > 0 && filled < content.length; filled += got) {
      got = fs.readSync(descriptor, content, filled, content.length - filled, filled);
    }
    return content.subarray(0, filled);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Follows the links in as much of the path as exists. */
function realPath(file: string): string {
  try {
    return fs.realpathSync(file);
  } catch {
    const parent = parentOf(file);
    return parent === undefined ? file : path.join(realPath(parent), path.basename(file));
  }
}

function kindFrom(item: fs.Stats | fs.Dirent): PathKind {
  if (item.isFile()) return "file";
  if (item.isDirectory()) return "folder";
  return item.isSymbolicLink() ? "link" : "other";
}
