import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { Analysis } from "./analysis.js";
import { diskCache, type DiskCache } from "./disk-cache.js";

/** A hash of the sources, which the bundler fills in. */
declare const CAPLINT_BUILD: string | undefined;

/** They are installed beside the bundle, and their versions bear on what is stored. */
const PARSERS = ["oxc-parser", "web-tree-sitter", "yaml", "toml-eslint-parser", "@humanwhocodes/momoa", "iconv-lite"];

/**
 * The cache lies outside every project, where it cannot be committed and no checkout can plant one.
 * Undefined where there is no such place, or where the build is unknown.
 */
export function openUserCache(withGraphs = false): DiskCache | undefined {
  const store = userCacheFolder();
  if (typeof CAPLINT_BUILD !== "string" || store === undefined) return undefined;
  const build = [CAPLINT_BUILD, process.version, ...PARSERS.map(versionOf)].map(String).join("\0");
  return withGraphs
    ? keepingGraphsApart(diskCache(store, build), diskCache(store, `${build}\0graphs`))
    : diskCache(store, build);
}

/** Graphs are many times the size of all else, and the gate should not have to read past them. */
function keepingGraphsApart(results: DiskCache, graphs: DiskCache): DiskCache {
  return {
    get(file, content) {
      const result = results.get(file, content) as Analysis | undefined;
      return result?.facts ? { ...result, facts: { ...result.facts, graph: graphs.get(file, content) } } : result;
    },
    set(file, content, result) {
      const { facts } = result as Analysis;
      if (facts) graphs.set(file, content, facts.graph);
      results.set(file, content, facts ? { ...(result as Analysis), facts: { ...facts, graph: undefined } } : result);
    },
    save() {
      results.save();
      graphs.save();
    },
  };
}

/** A file here whose name starts with 64 hexadecimal digits is deleted once it is old. */
export function userCacheFolder(): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const usual = HOME && path.join(HOME, process.platform === "darwin" ? "Library/Caches" : ".cache");
  const home = [XDG_CACHE_HOME, LOCALAPPDATA, usual].find((folder) => folder && path.isAbsolute(folder));
  return home && path.join(home, "caplint");
}

/** Not every package exports its manifest, so this looks where Node would. */
function versionOf(name: string): string | undefined {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const file = folders.map((folder) => path.join(folder, name, "package.json")).find((one) => fs.existsSync(one));
  return file && /"version":\s*"(.*?)"/.exec(fs.readFileSync(file, "utf8"))?.[1];
}
