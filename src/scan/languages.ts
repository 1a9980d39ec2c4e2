import path from "node:path";
import type { Project } from "../caps/facts.js";
import type { SyntaxFault } from "../javascript/parse.js";
import type { ProjectFiles } from "../javascript/project-files.js";
import type { Language, ParsedSource } from "../syntax/source.js";

export interface FrontEnd {
  parse(file: string, text: string): ParsedSource | SyntaxFault;
  createResolver(files: ProjectFiles): Project["resolve"];
}

export type FrontEnds = ReadonlyMap<Language, FrontEnd>;

const LANGUAGES: readonly { name: Language; extensions: readonly string[]; load(): Promise<FrontEnd> }[] = [
  {
    name: "javascript",
    extensions: [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"],
    load: () => import("../javascript/front-end.js"),
  },
  { name: "python", extensions: [".py", ".pyw"], load: () => import("../python/front-end.js") },
];

const BY_EXTENSION = new Map(LANGUAGES.flatMap(({ name, extensions }) => extensions.map((end) => [end, name])));

/** Undefined for a file that is not source. */
export function languageOf(file: string): Language | undefined {
  return BY_EXTENSION.get(path.extname(file).toLowerCase());
}

/** Loads only what these files need. An import never leads into another language. */
export async function loadFrontEnds(files: readonly string[]): Promise<FrontEnds> {
  const wanted = new Set(files.map(languageOf));
  const needed = LANGUAGES.filter(({ name }) => wanted.has(name));
  return new Map(await Promise.all(needed.map(async (language) => [language.name, await language.load()] as const)));
}
