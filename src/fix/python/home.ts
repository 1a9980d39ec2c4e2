// Where the helpers go, so that their import resolves however the file is run. Only the project's own imports show that.
import fs from "node:fs";
import path from "node:path";
import { DISK } from "../../scan/disk-tree.js";
import { isWithin } from "../../scan/paths.js";
import { child, childrenAs, type Syntax } from "../../syntax/python/concrete.js";
import { MARK, runtimeFolder } from "../copies.js";
import type { Load, RuntimeCopy } from "../language.js";
import { leaveAlone } from "../reasons.js";
import { perSource, type Source } from "../source.js";
import { specifierOf } from "./names.js";
import { isImport, moduleOf, textOf } from "./written.js";

export const RUNTIME_NAME = "caplint_runtime";
const HEADER = `# ${MARK} from caplint's runtime (MIT licence).
# Do not edit: a later run writes it anew.
# flake8: noqa
# fmt: off
`;
const LOADS_BY_PATH = ["spec_from_file_location", "SourceFileLoader", "run_path"];
const PROJECT_FILES = ["pyproject.toml", "requirements.txt"];
const RUNS_ALONE = /^#!|^if\s+__name__\s*==/m;
/** These are run with their folder on the path by one command, and without by another. */
const RUN_BY_TOOL = /^(setup|noxfile|__main__|(.*\.)?conf)$/;

interface Home {
  folder: string;
  /** As an import spells it. */
  module: string;
  /** The import that shows it. Code above that may be what makes it resolve. */
  after?: Syntax | undefined;
}

const holds = (folder: string, name: string): boolean => DISK.kindOf(path.join(folder, name)) === "file";
const isPackage = (folder: string): boolean => holds(folder, "__init__.py");
const mayBeRoot = (folder: string): boolean => !isPackage(folder) || path.basename(folder) === "src";
const stemOf = (file: string): string => path.basename(file, path.extname(file));

function relativeTo(folder: string, { file }: Source): Home {
  const depth = path.relative(folder, path.dirname(file)).split(path.sep).filter(Boolean).length;
  return { folder, module: `${".".repeat(depth + 1)}${RUNTIME_NAME}` };
}

const isSpelled = ({ workspace }: Source, files: readonly string[], pattern: string): boolean =>
  files.some((other) => new RegExp(pattern, "m").test(workspace.textOf(other)));
const patternOf = (file: string): string => stemOf(file).replace(/\W/g, ".");
const importOf = (file: string): string => String.raw`^\s*(from|import) ${patternOf(file)}\b`;

/** The nearest package around the file that the project imports by its bare name. It may be the top, even inside another. */
function topPackageOf(source: Source): string | undefined {
  const code = source.workspace.codeIn(source.language);
  for (let folder = path.dirname(source.file); isPackage(folder); folder = path.dirname(folder))
    if (isSpelled(source, code, importOf(folder))) return folder;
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
  if (!mayBeRoot(root)) return undefined;
  const first = names.findIndex((_name, at) => isPackage(path.join(root, ...names.slice(0, at + 1))));
  const own = names.slice(0, first >= 0 ? first + 1 : Math.min(1, names.length - 1));
  return { folder: path.join(root, ...own), module: [...own, RUNTIME_NAME].join(".") };
}

/** The homes that the file's own imports show. One in a function or behind a test may fail, and shows nothing. */
function shownHomes(source: Source, top: string | undefined): Home[] {
  return moduleOf(source.parsed)
    .children.filter(isImport)
    .flatMap((after) => {
      const from = textOf(source, child(after, "module_name"));
      const names = childrenAs(after, "name").map((name) => textOf(source, child(name, "name") ?? name));
      const [dots] = /^\.+/.exec(from) ?? [];
      const reached = path.resolve(source.file, ...Array.from(dots ?? "", () => ".."));
      const homes = dots
        ? [relativeTo(top && isWithin(top, reached) ? top : reached, source)]
        : (from ? [from, ...names.map((name) => `${from}.${name}`)] : names).map((name) => homeBeside(source, name));
      return homes.flatMap((home) => (home ? { ...home, after } : []));
    });
}

/** For a file that imports nothing of its project: whether anything loads it in a way that no import can be sure of. */
function isLoadedOddly(source: Source): boolean {
  const { workspace, language, file, text } = source;
  const [folder, stem] = [path.dirname(file), patternOf(file)];
  const importers = workspace.modules.importersOf(file);
  const loaders = LOADS_BY_PATH.flatMap((name) => workspace.filesSpelling(source, name));
  const isScanned = (other: string): boolean => workspace.survey.files.has(other);
  const isUnimported = !importers.some(isScanned) && stem !== "__init__";
  const isScript = RUNS_ALONE.test(text) || (isUnimported && /^(\w+|asyncio\.run)\(/m.test(text));
  if (RUN_BY_TOOL.test(stemOf(file)) || isSpelled(source, loaders, String.raw`\b${stem}\.py\b`)) return true;
  if (isUnimported && !isScript && loaders.some(isScanned)) return true;
  if (isPackage(folder)) {
    const isSibling = ({ specifier }: Load): boolean =>
      /^\w+$/.test(specifier) && path.dirname(workspace.resolve(specifier, file) ?? "") === folder;
    return isScript || isSpelled(source, importers, importOf(file)) || language.loadsIn(text).some(isSibling);
  }
  // A folder with no `__init__.py` may be a package all the same, and a project may ship one module alone.
  const isProject = folder === workspace.survey.root || PROJECT_FILES.some((name) => holds(folder, name));
  const dotted = String.raw`\b${patternOf(folder)}(\.| import (\([^)]*|.*)\b)${stem}\b|py[-_]modules\b|^name ?= ?.${stem}\W*$`;
  return (
    (isUnimported && !isScript && !isProject) ||
    /^# \/\/\/ script/m.test(text) ||
    isSpelled(source, workspace.files, dotted) ||
    isSpelled(source, [file, ...importers], String.raw`^\s*from \.`)
  );
}

export const homeOf = perSource((source): Home => {
  const { workspace, language, file } = source;
  const folder = path.dirname(file);
  const top = topPackageOf(source);
  const shown = shownHomes(source, top);
  const own = shown.find((home) => home.module !== RUNTIME_NAME && isWithin(home.folder, file));
  if (own) return own;
  if (isPackage(folder) && !isLoadedOddly(source) && (top !== undefined || shown.length === 0)) {
    const neighbours = workspace.codeIn(language).filter((other) => isWithin(top ?? folder, other));
    const count = (start: string): number =>
      neighbours.filter((other) => workspace.textOf(other).includes(`\nfrom ${start}`)).length;
    const isAbsolute = top !== undefined && mayBeRoot(path.dirname(top)) && count(path.basename(top)) >= count(".");
    return isAbsolute
      ? { folder: top, module: `${path.basename(top)}.${RUNTIME_NAME}` }
      : relativeTo(top ?? folder, source);
  }
  if (shown[0]) return shown[0];
  return isPackage(folder) || isLoadedOddly(source) ? leaveAlone("noImport") : { folder, module: RUNTIME_NAME };
});

export const runtimeOf = (source: Source): RuntimeCopy => ({
  file: path.join(homeOf(source).folder, `${RUNTIME_NAME}.py`),
  textWith: () => HEADER + fs.readFileSync(path.join(runtimeFolder(), "python", `${RUNTIME_NAME}.py`), "utf8"),
});
