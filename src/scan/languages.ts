import path from "node:path";
import type { Project } from "../caps/facts.js";
import type { ProjectFiles } from "../syntax/project-files.js";
import { createResolver as createJavaScriptResolver } from "../javascript/resolve.js";
import { decodeAsDeclared } from "../python/encoding.js";
import { createResolver as createPythonResolver } from "../python/resolve.js";
import { decodeRegistry } from "../registry/encoding.js";
import type { Language, ParsedSource, SyntaxFault } from "../syntax/source.js";

export type Parse = (file: string, text: string) => ParsedSource | SyntaxFault;

interface FrontEnd {
  extensions: readonly string[];
  loadParser(): Promise<Parse>;
  /** An import never leads into another language. */
  createResolver(files: ProjectFiles): Project["resolve"];
}

export const FRONT_ENDS: Readonly<Record<Language, FrontEnd>> = {
  javascript: {
    extensions: [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"],
    loadParser: async () => (await import("../javascript/parse.js")).parseJavaScript,
    createResolver: createJavaScriptResolver,
  },
  python: {
    extensions: [".py", ".pyw"],
    loadParser: async () => (await import("../python/front-end.js")).parse,
    createResolver: createPythonResolver,
  },
};

const BY_EXTENSION = new Map(
  Object.entries(FRONT_ENDS).flatMap(([name, { extensions }]) => extensions.map((end) => [end, name as Language])),
);

/** Undefined for a file that is not source. */
export function languageOf(file: string): Language | undefined {
  return BY_EXTENSION.get(path.extname(file).toLowerCase());
}

/** People save sources as they save registries: with a byte order mark, as UTF-16 or as Latin-1. */
export function decodeSource(file: string, content: Uint8Array): string {
  return (languageOf(file) === "python" ? decodeAsDeclared(content) : undefined) ?? decodeRegistry(content);
}
