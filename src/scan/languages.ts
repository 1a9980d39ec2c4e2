import path from "node:path";
import type { Project } from "../model/facts.js";
import type { ProjectFiles } from "../syntax/project-files.js";
import { createResolver as createJavaScriptResolver } from "../syntax/javascript/resolve.js";
import { MARKUP_EXTENSIONS, markupOf, templateOf } from "../syntax/javascript/markup.js";
import { declaredCodec } from "../syntax/python/encoding.js";
import { createResolver as createPythonResolver } from "../syntax/python/resolve.js";
import { formatOf, isEnvironmentFile } from "../syntax/settings/formats.js";
import { decodeRegistry, encodeRegistry, encodingOf } from "../registry/encoding.js";
import type { Language, ParsedSource, SyntaxFault } from "../syntax/source.js";
import { languageOfShebang } from "./shebang.js";

/** `gap` is the first script of a page that was left out of its tree. */
export type Parse = (file: string, text: string) => (ParsedSource & { gap?: SyntaxFault }) | SyntaxFault;

export type FrontEndName = Language | "settings";

interface FrontEnd {
  extensions: readonly string[];
  loadParser(): Promise<Parse>;
  /** An import never leads into another language. */
  createResolver(files: ProjectFiles): Project["resolve"];
}

export const FRONT_ENDS: Readonly<Record<FrontEndName, FrontEnd>> = {
  javascript: {
    extensions: [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ...MARKUP_EXTENSIONS],
    loadParser: async () => (await import("../syntax/javascript/parse.js")).parseJavaScript,
    createResolver: createJavaScriptResolver,
  },
  python: {
    extensions: [".py", ".pyw"],
    loadParser: async () => (await import("../syntax/python/front-end.js")).parse,
    createResolver: createPythonResolver,
  },
  settings: {
    extensions: [],
    loadParser: async () => (await import("../syntax/settings/parse.js")).parseSettings,
    createResolver: () => () => undefined,
  },
};

const BY_EXTENSION = new Map(
  Object.entries(FRONT_ENDS).flatMap(([name, { extensions }]) => extensions.map((end) => [end, name as Language])),
);

export const isLanguage = (name: string | undefined): name is Language => name !== undefined && name in FRONT_ENDS;

/** Only its first line can say whether such a file is source. */
export const lacksExtension = (file: string): boolean =>
  path.extname(file) === "" && !path.basename(file).startsWith(".env");

/** Undefined for a file that is not code. A script with no extension is known only by its `content`. */
export function languageOf(file: string, content?: Uint8Array): Language | undefined {
  if (!content || !lacksExtension(file)) return BY_EXTENSION.get(path.extname(file).toLowerCase());
  const named = languageOfShebang(content);
  return isLanguage(named) ? named : undefined;
}

/** The front end that reads a file: that of its language, or the one for settings or for templates. */
export function frontEndOf(file: string, content?: Uint8Array): FrontEndName | undefined {
  const language = languageOf(file, content) ?? (formatOf(file) && "settings");
  return language ?? (templateOf(file) && !isEnvironmentFile(path.basename(file)) ? "javascript" : undefined);
}

/** A page, a template or a settings file may be written for a tool that caplint does not know, and need not parse. */
export const mayNotParse = (file: string): boolean =>
  markupOf(file) === "html" || templateOf(file) !== undefined || formatOf(file) !== undefined;

/** Whether `fix` knows where such a file takes an import, and how it is loaded. */
export function isRewritable(file: string): boolean {
  const markup = markupOf(file);
  return languageOf(file) !== undefined && markup !== "html" && markup !== "astro";
}

const codecOf = (file: string, content: Uint8Array): ReturnType<typeof declaredCodec> =>
  languageOf(file, content) === "python" ? declaredCodec(content) : undefined;

/** People save sources as they save registries: with a byte order mark, as UTF-16 or as Latin-1. */
export function decodeSource(file: string, content: Uint8Array): string {
  return codecOf(file, content)?.decode(content) ?? decodeRegistry(content);
}

/** A new text for a file, saved as its present `content` is. */
export function encodeSource(file: string, content: Uint8Array, text: string): Buffer {
  return codecOf(file, content)?.encode(text) ?? encodeRegistry(text, encodingOf(content));
}
