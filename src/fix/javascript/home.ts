// Where a file gets the runtime from: the package if that is there in production, and otherwise a copy.
import path from "node:path";
import { relativePath } from "../../model/id.js";
import { isRecord } from "../../syntax/javascript/probe.js";
import type { Survey } from "../../scan/model.js";
import { isWithin } from "../../scan/paths.js";
import { packageAround } from "./package.js";
import type { RuntimeCopy } from "../language.js";
import { leaveAlone } from "../reasons.js";
import { perSource, type Source } from "../source.js";
import { copyAt, type CopyFormat } from "./copy.js";

interface RuntimeHome {
  specifier: string;
  isRequired: boolean;
  /** Null where the package itself is imported. */
  copy: RuntimeCopy | null;
}

const COPY_NAME = "caplint-runtime";
const RELATIVE_IMPORT = /\b(?:from|import|require\()\s*["']\.\.?\/(?:[^"'\n]*\/)?[\w-]+(\.[cm]?[jt]sx?)?["']/g;

/** Whether the file loads modules with `require`. Throws for a browser's plain script, which can load none. */
function usesRequire(source: Source, isModulePackage: boolean): boolean {
  const { file, tree } = source;
  if (source.hasModuleSyntax || /\.(m[jt]s|vue|svelte)$/.test(file)) return false;
  const hasGlobal = (name: string): boolean => tree.identifiers.get(name)?.some((id) => !tree.bindingOf(id)) ?? false;
  if (/\.[c]?tsx?$/.test(file)) return false;
  if (file.endsWith(".cjs") || ["require", "module", "exports"].some(hasGlobal)) return true;
  return ["window", "document"].some(hasGlobal) ? leaveAlone("script") : !isModulePackage;
}

/** `.js`, `.ts` or nothing: how the file, or else its neighbours, end the path of a TypeScript module. */
function importEnding({ text }: Source, folder: string, survey: Survey): string | undefined {
  const endingIn = (code: string): string | undefined => {
    const endings = [...code.matchAll(RELATIVE_IMPORT)].map(([, ending = ""]) => ending.replace(/[cmx]/g, ""));
    return endings.includes(".ts") ? ".ts" : endings.includes(".js") ? ".js" : endings[0];
  };
  let ending = endingIn(text);
  for (const file of survey.files.keys()) {
    if (ending === undefined && isWithin(folder, file) && /\.tsx?$/.test(file))
      ending = endingIn(survey.textOf(file) ?? "");
  }
  return ending;
}

/** The top folder of the file's sources, such as `src`, so that the copy is built and shipped with them. */
function folderFor(file: string, tops: readonly (string | undefined)[], rootDir: string | undefined): string {
  const [top = path.dirname(file)] = tops
    .filter((folder) => folder !== undefined && isWithin(folder, file))
    .sort((a = "", b = "") => b.length - a.length);
  const [first = "", deeper] = relativePath(top, file).split("/");
  const folder = deeper === undefined ? top : path.join(top, first);
  return rootDir !== undefined && isWithin(folder, rootDir) && isWithin(rootDir, file) ? rootDir : folder;
}

export const homeOf = perSource((source): RuntimeHome => {
  const { file } = source;
  const { survey, types } = source.workspace;
  const own = packageAround(path.dirname(file));
  const isModulePackage = own?.manifest.type === "module";
  const isRequired = usesRequire(source, isModulePackage);
  const dependencies = own?.manifest.dependencies;
  if (isRecord(dependencies) && "caplint" in dependencies) {
    return { specifier: "caplint/runtime", isRequired, copy: null };
  }

  const config = types.configAround(file);
  const rootDir = config?.options.rootDir === undefined ? undefined : path.resolve(config.options.rootDir);
  const folder = folderFor(file, [own?.folder, config?.folder, survey.root], rootDir);
  const home = (format: CopyFormat, extension: string, ending = extension): RuntimeHome => {
    const relative = relativePath(path.dirname(file), path.join(folder, COPY_NAME + ending));
    const specifier = relative.startsWith("../") ? relative : `./${relative}`;
    return { specifier, isRequired, copy: copyAt(path.join(folder, COPY_NAME + extension), format) };
  };

  const [, prefix] = /\.([cm]?)tsx?$/.exec(file) ?? (/<script[^>]*lang=["']ts/.test(source.text) ? ["", ""] : []);
  if (prefix !== undefined) {
    const ending = importEnding(source, folder, survey) ?? (config?.options.allowImportingTsExtensions ? ".ts" : ".js");
    return home("typescript", `.${prefix}ts`, prefix ? `.${prefix}${ending === ".ts" ? "ts" : "js"}` : ending);
  }
  // Beside TypeScript, a `.js` copy would be taken for the output of a `.ts` one.
  const isPlain = isRequired !== isModulePackage && !config && !/\.[cm]js$/.test(file);
  return isRequired ? home("commonjs", isPlain ? ".js" : ".cjs") : home("esm", isPlain ? ".js" : ".mjs");
});
