// Where the helpers go, so that their import resolves however the file is run. Only the project's own imports show that.
import fs from "node:fs";
import path from "node:path";
import { DISK } from "../../scan/disk-tree.js";
import { isWithin } from "../../scan/paths.js";
import { child, childrenAs, type Syntax } from "../../syntax/python/concrete.js";
import { MARK, runtimeFolder } from "../copies.js";
import type { RuntimeCopy } from "../language.js";
import { leaveAlone } from "../reasons.js";
import { perSource, type Source } from "../source.js";
import { specifierOf } from "./names.js";
import { allIn, around, isImport, moduleOf, spanOf, textOf } from "./written.js";

export const RUNTIME_NAME = "caplint_runtime";
const HEADER = `# ${MARK} from caplint's runtime (MIT licence).
# Do not edit: a later run writes it anew.
# flake8: noqa
# fmt: off
`;
const LOADS_BY_PATH = ["spec_from_file_location", "SourceFileLoader", "run_path"];
const RUNS_ALONE = /^#!|^if\s+__name__\s*==/m;

interface Home {
  folder: string;
  /** As an import spells it. */
  module: string;
  /** The import that shows it. Code above that may be what makes it resolve. */
  after?: Syntax | undefined;
}

const initOf = (folder: string): string => path.join(folder, "__init__.py");
const isPackage = (folder: string): boolean => DISK.kindOf(initOf(folder)) === "file";
const stemOf = (file: string): string => path.basename(file, path.extname(file));

function relativeTo(folder: string, { file }: Source): Home {
  const depth = path.relative(folder, path.dirname(file)).split(path.sep).filter(Boolean).length;
  return { folder, module: `${".".repeat(depth + 1)}${RUNTIME_NAME}` };
}

/** The nearest package around the file that the project imports by its bare name. */
function topPackageOf({ workspace, language, file }: Source): string | undefined {
  for (let folder = path.dirname(file); isPackage(folder); folder = path.dirname(folder)) {
    const name = path.basename(folder);
    const imports = new RegExp(String.raw`^\s*(from|import) ${name.replace(/\W/g, "_")}\b`, "m");
    const isTop = !isPackage(path.dirname(folder)) || path.basename(path.dirname(folder)) === "src";
    if (isTop && workspace.codeIn(language).some((other) => imports.test(workspace.textOf(other)))) return folder;
  }
  return undefined;
}

/** What an absolute import of the project's own code shows. */
function homeBeside({ workspace, file }: Source, module: string): Home | undefined {
  const target = workspace.resolve(specifierOf(module), file);
  if (target === undefined || (!workspace.survey.files.has(target) && stemOf(target) !== RUNTIME_NAME))
    return undefined;
  const names = module.split(".");
  const root = path.resolve(target, ...names.map(() => ".."), stemOf(target) === "__init__" ? ".." : "");
  // Inside a package, `import mcp` is a library's, even beside a module of that name.
  if (isPackage(root) && path.basename(root) !== "src") return undefined;
  const first = names.findIndex((_name, at) => isPackage(path.join(root, ...names.slice(0, at + 1))));
  const own = names.slice(0, first >= 0 ? first + 1 : Math.min(1, names.length - 1));
  return { folder: path.join(root, ...own), module: [...own, RUNTIME_NAME].join(".") };
}

/** The homes that the file's own imports show, those at its top first. */
function shownHomes(source: Source, top: string | undefined): Home[] {
  const module = moduleOf(source.parsed);
  const found = allIn(module)
    .filter(isImport)
    .flatMap((statement) => {
      const holders = around(source.parsed, spanOf(statement)).slice(1, -1);
      const isSure =
        !holders.some(
          (holder) => /^(try\b|if .*TYPE_CHECKING)/.test(textOf(source, holder)) && holder.type !== "block",
        ) && !source.text.includes("sys.path");
      const isAtTop = module.children.includes(statement);
      const from = textOf(source, child(statement, "module_name"));
      const names = childrenAs(statement, "name").map((name) => textOf(source, child(name, "name") ?? name));
      const [dots] = /^\.+/.exec(from) ?? [];
      const reached = path.resolve(source.file, ...Array.from(dots ?? "", () => ".."));
      const homes = dots
        ? [relativeTo(top && isWithin(top, reached) ? top : reached, source)]
        : (from ? [from, ...names.map((name) => `${from}.${name}`)] : names).map((name) => homeBeside(source, name));
      return homes.flatMap((home) =>
        home && (isAtTop || isSure) ? { ...home, after: isAtTop ? statement : undefined } : [],
      );
    });
  return [...found.filter(({ after }) => after), ...found.filter(({ after }) => !after)];
}

/** For a file that imports nothing of its project: whether anything loads it in a way that no import can be sure of. */
function isLoadedOddly(source: Source, isInPackage: boolean): boolean {
  const { workspace, file, text } = source;
  const stem = stemOf(file).replace(/\W/g, ".");
  const importers = workspace.modules.importersOf(file);
  const loaders = LOADS_BY_PATH.flatMap((name) => workspace.filesSpelling(source, name));
  const isNamedIn = (files: readonly string[], pattern: string): boolean =>
    files.some((other) => new RegExp(pattern, "m").test(workspace.textOf(other)));
  const isScanned = (other: string): boolean => workspace.survey.files.has(other);
  const mayBePlugin = !importers.some(isScanned) && !RUNS_ALONE.test(text) && loaders.some(isScanned);
  if (mayBePlugin || isNamedIn(loaders, String.raw`\b${stem}\.py\b`)) return true;
  if (isInPackage) return RUNS_ALONE.test(text) || isNamedIn(importers, String.raw`^\s*(from|import) ${stem}\b`);
  // A script that lists its dependencies is meant to be copied alone.
  const folder = path.basename(path.dirname(file)).replace(/\W/g, ".");
  const dotted = String.raw`\b${folder}(\.| import (\([^)]*|.*)\b)${stem}\b|py[-_]modules\b`;
  return (
    /^# \/\/\/ script/m.test(text) ||
    isNamedIn(workspace.files, dotted) ||
    isNamedIn(importers, String.raw`^\s*from \.`)
  );
}

export const homeOf = perSource((source): Home => {
  const { workspace, language, file } = source;
  const folder = path.dirname(file);
  const top = topPackageOf(source);
  const shown = shownHomes(source, top);
  const own = shown.find((home) => home.module !== RUNTIME_NAME && isWithin(home.folder, file));
  if (own) return own;
  if (isPackage(folder) && !isLoadedOddly(source, true) && (top !== undefined || shown.length === 0)) {
    const neighbours = workspace.codeIn(language).filter((other) => isWithin(top ?? folder, other));
    const count = (start: string): number =>
      neighbours.filter((other) => workspace.textOf(other).includes(`\nfrom ${start}`)).length;
    const isAbsolute = top !== undefined && count(path.basename(top)) >= count(".");
    return isAbsolute
      ? { folder: top, module: `${path.basename(top)}.${RUNTIME_NAME}` }
      : relativeTo(top ?? folder, source);
  }
  // A package that is imported only inside a function may be slow to load, or import this file.
  const other = shown.find((home) => home.after ?? !/\bimport\b/.test(workspace.textOf(initOf(home.folder))));
  if (other) return other;
  return isPackage(folder) || isLoadedOddly(source, false) ? leaveAlone("noImport") : { folder, module: RUNTIME_NAME };
});

export const runtimeOf = (source: Source): RuntimeCopy => ({
  file: path.join(homeOf(source).folder, `${RUNTIME_NAME}.py`),
  textWith: () => HEADER + fs.readFileSync(path.join(runtimeFolder(), "python", `${RUNTIME_NAME}.py`), "utf8"),
});
