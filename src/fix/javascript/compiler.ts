// Programs of the compiler that ts-morph bundles. They share what is parsed, so that only the first is slow to make.
import path from "node:path";
import { Project, ts } from "ts-morph";
import { memoize } from "../../model/memoize.js";

/** Where ts-morph keeps the standard library, which is not on the disk. */
const LIBRARY_FOLDER = "/node_modules/typescript/lib";

const libraryHost = memoize(() => new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost());

/** How a file is parsed depends on the options, so each configuration has its own. */
const parsedUnder = memoize<string, Map<string, ts.SourceFile>>(() => new Map());

/** `textOf` gives the texts that stand in for the disk's. */
export function createProgram(
  rootNames: readonly string[],
  options: ts.CompilerOptions,
  textOf: (file: string) => string | undefined,
): ts.Program {
  const parsed = parsedUnder(JSON.stringify(options));
  const read = (file: string): string | undefined =>
    file.startsWith(LIBRARY_FOLDER)
      ? (parsed.get(file)?.text ?? libraryHost(undefined).readFile(file))
      : (textOf(path.resolve(file)) ?? ts.sys.readFile(file));
  const host: ts.CompilerHost = {
    ...ts.createCompilerHost(options),
    getDefaultLibLocation: () => LIBRARY_FOLDER,
    getDefaultLibFileName: () => `${LIBRARY_FOLDER}/${ts.getDefaultLibFileName(options)}`,
    fileExists: (file) => textOf(path.resolve(file)) !== undefined || ts.sys.fileExists(file),
    getSourceFile(file, version) {
      const text = read(file);
      if (text === undefined) return undefined;
      if (parsed.get(file)?.text !== text) parsed.set(file, ts.createSourceFile(file, text, version, true));
      return parsed.get(file);
    },
  };
  return ts.createProgram({ rootNames, options, host });
}
