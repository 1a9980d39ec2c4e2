import path from "node:path";
import type { FileFacts, NumberFact, Project } from "../model/facts.js";
import { isGitTop } from "../git/git.js";
import { memoize } from "../model/memoize.js";
import { formatOf } from "../syntax/settings/formats.js";
import type { SyntaxFault } from "../syntax/source.js";
import type { Analysis, Job } from "./analysis.js";
import type { Cache } from "./cache.js";
import { LARGEST_SETTINGS } from "./content-skips.js";
import { decodeSource, FRONT_ENDS, frontEndOf, lacksExtension, languageOf, type FrontEndName } from "./languages.js";
import type { SkipReason } from "./model.js";
import { parentOf } from "./paths.js";
import { isRegistryFile } from "./registries.js";
import type { Scope } from "./scope.js";
import { keysSoughtIn, settingKeysOf, type SettingKeys } from "./setting-keys.js";
import { asProjectFiles, causeOf, isMisnamed, NOT_UTF8, type Tree } from "./tree.js";

export type Reading =
  | { state: "scanned"; facts: FileFacts; gap: SyntaxFault | undefined; job: Job }
  | { state: "unscanned"; fault: SyntaxFault }
  | { state: "skipped"; reason: SkipReason }
  | { state: "vanished" }
  /** In a language that this run does not read. */
  | { state: "foreign" };

export interface Sources extends Project {
  /** Reads and analyses a file that is in scope, once. */
  read(file: string): Reading;
  readings: ReadonlyMap<string, Reading>;
  /** Reads a file, and gives a job in place of a reading if the cache has none. */
  open(file: string): Reading | Job;
  settle(job: Job, analysis: Analysis): Reading;
  /** Reads the settings among these files. It comes before any code is opened, and only the first call counts. */
  learnSettings(files: readonly string[]): void;
}

export interface Analysers {
  cache: Cache;
  analyse: (job: Job) => Analysis;
  /** A language that this run cannot read. */
  without?: FrontEndName;
  withGraphs?: boolean;
}

export function createSources(
  tree: Tree,
  scope: Scope,
  { cache, analyse, without, withGraphs = false }: Analysers,
): Sources {
  const readings = new Map<string, Reading>();
  let settings: { keys: SettingKeys | undefined } | undefined;
  const isWanted = (language: FrontEndName | undefined): language is FrontEndName => !!language && language !== without;

  function recall(file: string): Reading | Job {
    if (!lacksExtension(file) && !isWanted(frontEndOf(file))) return { state: "foreign" };
    let content: Uint8Array;
    try {
      content = tree.read(file, formatOf(file) && !scope.isBroughtBack(file) ? LARGEST_SETTINGS + 1 : undefined);
    } catch (error) {
      const fault = { line: 1, column: 1, cause: isMisnamed(file) ? NOT_UTF8 : causeOf(error) };
      return (tree.kindOf(file) ?? isMisnamed(file)) ? { state: "unscanned", fault } : { state: "vanished" };
    }
    const language = frontEndOf(file, content);
    if (!isWanted(language)) return { state: "foreign" };
    const withLimitSites = scope.registryIn(path.dirname(file)).forbid.length > 0;
    const job = {
      file,
      language,
      content,
      isBroughtBack: scope.isBroughtBack(file),
      withGraph: withGraphs,
      withLimitSites,
      settingKeys: language === "settings" ? undefined : settings?.keys,
    };
    const known = (cache.get(file, content) as Analysis | undefined) ?? {};
    return (hasSettingReads(job, known) && readingOf(job, known)) || job;
  }

  /** An analysis under other settings holds if its file spells none of the keys that are new. */
  function hasSettingReads({ file, content, settingKeys }: Job, known: Analysis): boolean {
    if (!known.facts || !settingKeys || known.sought?.seal === settingKeys.seal) return true;
    const spelled = known.sought?.spelled ?? [];
    if (keysSoughtIn(decodeSource(file, content), settingKeys).spelled.some((key) => !spelled.includes(key)))
      return false;
    cache.set(file, content, { ...known, sought: { seal: settingKeys.seal, spelled } });
    return true;
  }

  function learnSettings(files: readonly string[]): void {
    if (settings) return;
    const numbersOf = (reading: Reading): NumberFact[] => (reading.state === "scanned" ? reading.facts.numbers : []);
    settings = {
      keys: settingKeysOf(files.filter((file) => formatOf(file)).map((file) => [file, numbersOf(read(file))])),
    };
  }

  function open(file: string): Reading | Job {
    const opened = readings.get(file) ?? recall(file);
    if ("state" in opened) readings.set(file, opened);
    return opened;
  }

  function settle(job: Job, analysis: Analysis): Reading {
    const reading = readingOf(job, analysis);
    if (!reading) throw new Error(`the analysis of ${job.file} is empty`);
    if (!analysis.isPassing) cache.set(job.file, job.content, analysis);
    readings.set(job.file, reading);
    return reading;
  }

  function read(file: string): Reading {
    const opened = open(file);
    return "state" in opened ? opened : settle(opened, analyse(opened));
  }

  function wholeFactsOf(file: string): FileFacts | undefined {
    const before = read(file);
    if (before.state !== "scanned") return undefined;
    const job = { ...before.job, settingKeys: undefined, isWhole: true, withGraph: false };
    const analysis = analyse({ ...job, withLimitSites: before.facts.limitSites !== null });
    if (analysis.facts && before.facts.graph) analysis.facts.graph = before.facts.graph;
    settle(job, analysis);
    return analysis.facts;
  }

  const isInScope = memoize((file: string) => !scope.skipOfFile(file));
  const resolverOf = memoize((language: FrontEndName) => FRONT_ENDS[language].createResolver(asProjectFiles(tree)));
  const importsOf = memoize((importer: string) => {
    const reading = readings.get(importer);
    const language = languageOf(importer, reading?.state === "scanned" ? reading.job.content : undefined);
    return memoize((specifier: string) =>
      formatOf(specifier)
        ? settingsNear(path.dirname(importer), specifier)
        : language && resolverOf(language)(specifier, importer),
    );
  });

  /** Code names a settings file from its own folder, or from one further up that it runs in. */
  function settingsNear(folder: string, name: string): string | undefined {
    const [file, parent] = [path.join(folder, name), parentOf(folder)];
    if (tree.kindOf(file) === "file") return isRegistryFile(file) ? undefined : file;
    return parent === undefined || isGitTop(folder) ? undefined : settingsNear(parent, name);
  }

  return {
    read,
    readings,
    open,
    settle,
    learnSettings,
    factsOf(file) {
      const reading = readings.get(file) ?? (isInScope(file) ? read(file) : undefined);
      return reading?.state === "scanned" ? reading.facts : undefined;
    },
    wholeFactsOf,
    resolve: (specifier, importer) => importsOf(importer)(specifier),
  };
}

function readingOf(job: Job, { skip, facts, fault, gap, sought }: Analysis): Reading | undefined {
  const { isBroughtBack, withGraph, withLimitSites } = job;
  if (skip && !isBroughtBack) return { state: "skipped", reason: skip };
  if (facts && ((withGraph && !facts.graph) || (withLimitSites && !facts.limitSites))) return undefined;
  return facts ? { state: "scanned", facts, gap, job: { ...job, sought } } : fault && { state: "unscanned", fault };
}
