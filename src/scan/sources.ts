import type { FileFacts, Project } from "../caps/facts.js";
import { detect } from "../detect/detect.js";
import { memoize } from "../javascript/memoize.js";
import type { SyntaxFault } from "../javascript/parse.js";
import type { ParsedSource } from "../syntax/source.js";
import type { Cache } from "./cache.js";
import { skipOfContent } from "./content-skips.js";
import { languageOf, type FrontEnd, type FrontEnds } from "./languages.js";
import type { SkipReason } from "./model.js";
import type { Scope } from "./scope.js";
import { asProjectFiles, causeOf, readText, type Tree } from "./tree.js";

export type Reading =
  | { state: "scanned"; facts: FileFacts; text: string }
  | { state: "unscanned"; fault: SyntaxFault; text?: string }
  | { state: "skipped"; reason: SkipReason }
  | { state: "vanished" }
  /** In a language that this run has no front end for. */
  | { state: "foreign" };

export interface Sources extends Project {
  /** Reads and analyses a file that is in scope, once. */
  read(file: string): Reading;
  readings: ReadonlyMap<string, Reading>;
}

export interface Analysers {
  frontEnds: FrontEnds;
  cache: Cache;
  /** Trees that the caller already has. */
  parsed?: ReadonlyMap<string, ParsedSource>;
}

export function createSources(tree: Tree, scope: Scope, { frontEnds, cache, parsed }: Analysers): Sources {
  const readings = new Map<string, Reading>();
  const resolverOf = memoize((frontEnd: FrontEnd) => frontEnd.createResolver(asProjectFiles(tree)));

  function frontEndOf(file: string): FrontEnd | undefined {
    const language = languageOf(file);
    return language && frontEnds.get(language);
  }

  function readAnew(file: string): Reading {
    const frontEnd = frontEndOf(file);
    if (!frontEnd) return { state: "foreign" };
    let text: string;
    try {
      text = readText(tree, file);
    } catch (error) {
      return tree.kindOf(file) ? { state: "unscanned", fault: faultOf(causeOf(error)) } : { state: "vanished" };
    }
    const reason = scope.isBroughtBack(file) ? undefined : skipOfContent(text);
    if (reason) return { state: "skipped", reason };
    try {
      const result = cache.recall(file, text, () => analyse(parsed?.get(file) ?? frontEnd.parse(file, text), text));
      return "facts" in result
        ? { state: "scanned", facts: result.facts, text }
        : { state: "unscanned", ...result, text };
    } catch (error) {
      return { state: "unscanned", fault: faultOf(causeOfCrash(error)), text };
    }
  }

  function read(file: string): Reading {
    const reading = readings.get(file) ?? readAnew(file);
    readings.set(file, reading);
    return reading;
  }

  const isInScope = memoize((file: string) => !scope.skipOfFile(file));
  const importsOf = memoize((importer: string) => {
    const frontEnd = frontEndOf(importer);
    return memoize((specifier: string) => frontEnd && resolverOf(frontEnd)(specifier, importer));
  });

  return {
    read,
    readings,
    factsOf(file) {
      const reading = readings.get(file) ?? (isInScope(file) ? read(file) : undefined);
      return reading?.state === "scanned" ? reading.facts : undefined;
    },
    resolve: (specifier, importer) => importsOf(importer)(specifier),
  };
}

function analyse(source: ParsedSource | SyntaxFault, text: string): { facts: FileFacts } | { fault: SyntaxFault } {
  if (!("cause" in source)) return { facts: detect(source) };
  return { fault: text.includes("\0") ? faultOf("it holds binary data") : source };
}

function causeOfCrash(error: unknown): string {
  const cause = causeOf(error);
  return cause.includes("call stack") ? "its code is nested too deeply to analyse" : `caplint failed on it: ${cause}`;
}

function faultOf(cause: string): SyntaxFault {
  return { line: 1, column: 1, cause };
}
