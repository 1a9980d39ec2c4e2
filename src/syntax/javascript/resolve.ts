import { isBuiltin } from "node:module";
import path from "node:path";
import { memoize } from "../../model/memoize.js";
import { readPackage, resolveEntryPoint, sourceOfTarget, type Package } from "./packages.js";
import { firstFound, isRecord, matchSubpath, probeFile } from "./probe.js";
import type { ProjectFiles } from "../project-files.js";
import { createAliasLookup } from "./tsconfig.js";
import { packagesDeclaredIn } from "./workspaces.js";

const RELATIVE = /^\.\.?(\/|$)/;
const NAMES_FOLDER = /(^|\/)\.{0,2}$/;
const PACKAGE_AND_SUBPATH = /^((?:@[^/]+\/)?[^/]+)(.*)$/;
const PROTOCOL = /^[a-z]+:/;

/** Aliases that Nuxt, Vite and SvelteKit projects define outside any committed tsconfig.json. */
const CONVENTIONAL_ALIASES = {
  "@/*": ["src/*", "app/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  $lib: ["src/lib"],
  "$lib/*": ["src/lib/*"],
};

/**
 * Gives a function from an import to the project's own source file, or to undefined for a dependency.
 * oxc-resolver sees only the disk, so it reads the compiler's configuration and `files` says what exists.
 */
export function createResolver(files: ProjectFiles): (specifier: string, importer: string) => string | undefined {
  const aliasesOf = createAliasLookup(files);
  const packageIn = memoize((folder: string) => readPackage(files, folder));
  const declaredIn = memoize((folder: string) => packagesDeclaredIn(files, folder, packageIn(folder)));

  function resolveFolder(folder: string): string | undefined {
    const own = packageIn(folder);
    return own ? resolveEntryPoint(files, own, ".") : probeFile(files, path.join(folder, "index"));
  }

  const resolvePath = memoize((target: string) => probeFile(files, target) ?? resolveFolder(target));

  function resolvePackage(specifier: string, folders: string[]): string | undefined {
    const [, name = "", subpath = ""] = PACKAGE_AND_SUBPATH.exec(specifier) ?? [];
    return firstFound(folders, (folder) => {
      const member = declaredIn(folder).get(name);
      return member && resolveEntryPoint(files, member, `.${subpath}`);
    });
  }

  function resolveWithin({ folder, manifest }: Package, specifier: string, folders: string[]): string | undefined {
    const targets = isRecord(manifest.imports) ? matchSubpath(manifest.imports, specifier) : [];
    return (
      firstFound(targets, (target) =>
        RELATIVE.test(target) ? sourceOfTarget(files, folder, target) : resolvePackage(target, folders),
      ) ?? firstFound(matchSubpath(CONVENTIONAL_ALIASES, specifier), (target) => resolvePath(path.join(folder, target)))
    );
  }

  /** The files of one folder share all but their aliases. */
  const resolveFrom = memoize((folder: string) => {
    const folders = foldersFrom(folder);
    return memoize((specifier: string) => {
      if (RELATIVE.test(specifier))
        return (NAMES_FOLDER.test(specifier) ? resolveFolder : resolvePath)(path.resolve(folder, specifier));
      if (isBuiltin(specifier)) return undefined;
      const nearest = folders.map(packageIn).find(Boolean);
      return (nearest && resolveWithin(nearest, specifier, folders)) ?? resolvePackage(specifier, folders);
    });
  });

  return (specifier, importer) => {
    if (PROTOCOL.test(specifier)) return undefined;
    const aliases = RELATIVE.test(specifier) ? [] : aliasesOf(specifier, importer);
    const found = firstFound(aliases, resolvePath) ?? resolveFrom(path.dirname(importer))(specifier);
    return found === undefined ? undefined : files.realPath(found);
  };
}

function foldersFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersFrom(parent)];
}
