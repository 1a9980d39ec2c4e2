import path from "node:path";
import { ts } from "ts-morph";

export interface CompilerConfig {
  folder: string;
  options: ts.CompilerOptions;
  /** The files that it takes in by itself, and the configurations that it refers to. */
  files: string[];
  references: string[];
}

export function configFileOf(file: string): string | undefined {
  return ts.findConfigFile(path.dirname(file), (candidate) => ts.sys.fileExists(candidate));
}

/** A tsconfig.json, with those that it extends. What cannot be read is passed over. */
export function readConfig(configFile: string): CompilerConfig {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => undefined };
  const parsed = ts.getParsedCommandLineOfConfigFile(configFile, undefined, host);
  return {
    folder: path.resolve(path.dirname(configFile)),
    options: parsed?.options ?? {},
    files: parsed?.fileNames.map((file) => path.resolve(file)) ?? [],
    references: parsed?.projectReferences?.map((reference) => ts.resolveProjectReferencePath(reference)) ?? [],
  };
}
