import path from "node:path";
import { ts } from "ts-morph";

export interface CompilerConfig {
  folder: string;
  options: ts.CompilerOptions;
}

export function configFileOf(file: string): string | undefined {
  return ts.findConfigFile(path.dirname(file), (candidate) => ts.sys.fileExists(candidate));
}

/** The options of a tsconfig.json, with those that it extends. What cannot be read is passed over. */
export function readConfig(configFile: string): CompilerConfig {
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined };
  const options = ts.getParsedCommandLineOfConfigFile(configFile, undefined, host)?.options ?? {};
  return { folder: path.resolve(path.dirname(configFile)), options };
}
