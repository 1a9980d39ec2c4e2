import path from "node:path";
import { languageOf } from "./languages.js";
import type { SkipReason } from "./model.js";
import { isRegistryFile } from "./registries.js";
import type { Scope } from "./scope.js";
import { causeOf, isMisnamed, NOT_UTF8, type PathKind, type Tree } from "./tree.js";

export type Sighting =
  | { type: "source"; file: string }
  | { type: "skipped"; file: string; reason: SkipReason }
  | { type: "unreadable"; file: string; cause: string }
  | { type: "registry"; file: string };

/** All that a run should know of at or below a path. It follows no link, so it meets no loop and no file twice. */
export function* walk(tree: Tree, scope: Scope, start: string): Generator<Sighting> {
  const pending: [string, PathKind | undefined][] = [[start, tree.kindOf(start)]];
  for (const [file, kind] of pending) {
    if (kind === undefined) continue;
    const sighting = kind === "folder" ? enter(file) : look(file, kind);
    // What git ignores is no part of the project, and is mentioned only when it was asked for by name.
    const isUnasked = sighting?.type === "skipped" && sighting.reason === "ignored" && file !== start;
    if (sighting && !isUnasked) yield sighting;
  }

  function enter(folder: string): Sighting | undefined {
    const reason = scope.barrierAt(folder);
    if (reason) return { type: "skipped", file: folder, reason };
    let children: ReadonlyMap<string, PathKind>;
    try {
      children = tree.list(folder);
    } catch (error) {
      const isWanted = (tree.kindOf(folder) ?? isMisnamed(folder)) && !scope.skipOfFile(path.join(folder, "index.js"));
      return isWanted
        ? { type: "unreadable", file: folder, cause: isMisnamed(folder) ? NOT_UTF8 : causeOf(error) }
        : undefined;
    }
    for (const [name, kind] of children) if (name !== ".git") pending.push([path.join(folder, name), kind]);
    return undefined;
  }

  function look(file: string, kind: PathKind): Sighting | undefined {
    if (isRegistryFile(file)) return { type: "registry", file };
    const isSource = languageOf(file) !== undefined;
    if (kind === "link" && !isSource && tree.kindOf(tree.realPath(file)) === "folder") {
      return { type: "skipped", file, reason: scope.barrierAt(file) === "ignored" ? "ignored" : "link" };
    }
    if (!isSource) return undefined;
    const reason = scope.skipOfFile(file) ?? (kind === "link" ? "link" : undefined);
    return reason ? { type: "skipped", file, reason } : { type: "source", file };
  }
}
