import path from "node:path";
import { memoize } from "../model/memoize.js";
import type { ProjectFiles } from "../syntax/project-files.js";
import { decodeSource } from "./languages.js";

/** `other` is a named pipe, a socket, a device, or something that cannot be looked at. */
export type PathKind = "file" | "folder" | "link" | "other";

export const MAX_FILE_BYTES = 16 * 1024 * 1024;

export const TOO_LARGE = `it is larger than ${MAX_FILE_BYTES / 1024 / 1024} MiB`;

/** Where a run reads from: the disk, the git index or a commit. Paths are absolute. */
export interface Tree {
  /** True for the disk. What git tracks, no ignore file hides. */
  holdsUntracked: boolean;
  /** Undefined where nothing exists. The last link is not followed. */
  kindOf(path: string): PathKind | undefined;
  /** Throws where the folder cannot be read. */
  list(folder: string): ReadonlyMap<string, PathKind>;
  /** Throws where the file cannot be read. It may stop at `wanted` bytes, or where the file shows itself too large. */
  read(file: string, wanted?: number): Uint8Array;
  realPath(path: string): string;
  /** Says which files are about to be read. */
  prefetch(files: readonly string[]): void;
  configCopy: ProjectFiles["configCopy"];
  /** Removes what `configCopy` wrote. Reading still works afterwards. */
  close(): void;
}

export function readText(tree: Tree, file: string): string {
  return decodeSource(file, readWhole(tree, file));
}

export function readWhole(tree: Tree, file: string): Uint8Array {
  const content = tree.read(file);
  if (content.length > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
  return content;
}

export function readTextIfAny(tree: Tree, file: string): string | undefined {
  try {
    return tree.kindOf(file) ? readText(tree, file) : undefined;
  } catch {
    return undefined;
  }
}

/** Empty where the folder cannot be read. */
export function listIfAny(tree: Tree, folder: string): ReadonlyMap<string, PathKind> {
  try {
    return tree.list(folder);
  } catch {
    return new Map();
  }
}

/** The tree with one file replaced by an editor's buffer, which need not have been saved yet. */
export function withBuffer(tree: Tree, file: string, text: string): Tree {
  // A buffer is decoded already. The mark keeps Python's coding line from decoding it again.
  const content = Buffer.from(/^.*(?:\r?\n.*)?coding[:=]/.test(text) ? `\ufeff${text}` : text);
  return {
    ...tree,
    kindOf: (path) => tree.kindOf(path) ?? (path === file ? "file" : undefined),
    read: (path, wanted) => (path === file ? content : tree.read(path, wanted)),
  };
}

export function asProjectFiles(tree: Tree): ProjectFiles {
  // Thousands of imports lead to the same few files and folders.
  const kindOf = memoize((file: string) => tree.kindOf(file));
  const realFolder = memoize((folder: string) => tree.realPath(folder));
  return {
    isFile(file) {
      const kind = kindOf(file);
      return (kind === "link" ? tree.kindOf(tree.realPath(file)) : kind) === "file";
    },
    textOf: (file) => readTextIfAny(tree, file),
    foldersIn: (folder) => [...listIfAny(tree, folder)].filter(([, kind]) => kind === "folder").map(([name]) => name),
    realPath: memoize((file: string) =>
      kindOf(file) === "file" ? path.join(realFolder(path.dirname(file)), path.basename(file)) : tree.realPath(file),
    ),
    configCopy: () => tree.configCopy(),
  };
}

const CAUSES: ReadonlyMap<unknown, string> = new Map([
  ["EACCES", "permission denied"],
  ["EPERM", "permission denied"],
  ["ELOOP", "its symbolic links form a loop"],
  ["ENOENT", "it does not exist"],
]);

export const NOT_UTF8 = "its name is not UTF-8";

/** A name that is not UTF-8 is listed with a replacement character, and cannot be opened under that. */
export const isMisnamed = (file: string): boolean => file.includes("\ufffd");

/** Why something could not be read, without the absolute path that Node puts in its messages. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? (CAUSES.get((error as NodeJS.ErrnoException).code) ?? error.message) : String(error);
}
