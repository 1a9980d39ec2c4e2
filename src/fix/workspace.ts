import path from "node:path";
import { memoize } from "../model/memoize.js";
import { isEnvironmentFile } from "../syntax/settings/formats.js";
import type { Language as LanguageName } from "../syntax/source.js";
import { isDependencyFolder } from "../scan/default-skips.js";
import { DISK } from "../scan/disk-tree.js";
import { FRONT_ENDS, languageOf, type Parse } from "../scan/languages.js";
import type { SkipReason, Survey } from "../scan/model.js";
import { asProjectFiles } from "../scan/tree.js";
import { javascript } from "./javascript/language.js";
import { Types } from "./javascript/types.js";
import type { Language } from "./language.js";
import { python } from "./python/language.js";
import { leaveAlone, type Place } from "./reasons.js";
import { type Source, wordPattern } from "./source.js";
import { Modules } from "./trace/modules.js";

/** What the scan passes over for these reasons is not the project's own, or is made anew from that. */
const NOT_OWN: readonly SkipReason[] = ["dependency", "build", "ignored", "minified"];

const LANGUAGES: Readonly<Record<LanguageName, Language>> = { javascript, python };
const parsers = new Map<LanguageName, Parse>();

/** A script with no extension is known only to the survey, and no import leads to it. */
const nameOfLanguage = (file: string): LanguageName => languageOf(file) ?? "javascript";

/** Loads the parsers for these files. No proof leads from one language into another. */
export async function loadParsers(files: readonly string[]): Promise<void> {
  for (const name of new Set(files.map(nameOfLanguage))) parsers.set(name, await FRONT_ENDS[name].loadParser());
}

export function parse(file: string, text: string): ReturnType<Parse> {
  return parsers.get(nameOfLanguage(file))?.(file, text) ?? { line: 1, column: 1, cause: "its parser is not loaded" };
}

const workspaces = new WeakMap<Survey, Workspace>();

/** The project as one survey saw it, read and parsed on demand. */
export class Workspace {
  readonly survey: Survey;
  readonly types: Types;
  readonly modules = new Modules(this);

  readonly #resolverOf = memoize((name: LanguageName) => FRONT_ENDS[name].createResolver(asProjectFiles(DISK)));
  readonly #parse = memoize((file: string): Source | undefined => {
    const parsed = parse(file, this.textOf(file));
    return "cause" in parsed ? undefined : this.languageOf(file).read(this, file, parsed);
  });
  #files: string[] | undefined;

  private constructor(survey: Survey, unsaved: ReadonlyMap<string, string>) {
    this.survey = survey;
    this.types = new Types(unsaved);
  }

  /** Plans for one survey share what they read. `unsaved` holds the texts of the survey that the disk lacks. */
  static of(survey: Survey, unsaved: ReadonlyMap<string, string>): Workspace {
    const workspace = workspaces.get(survey) ?? new Workspace(survey, unsaved);
    workspaces.set(survey, workspace);
    return workspace;
  }

  languageOf(file: string): Language {
    return LANGUAGES[nameOfLanguage(file)];
  }

  resolve(specifier: string, importer: string): string | undefined {
    return this.#resolverOf(nameOfLanguage(importer))(specifier, importer);
  }

  textOf(file: string): string {
    return this.survey.textOf(file) ?? "";
  }

  /** Every file of the project's own, of any kind, and whether or not the scan read it. */
  get files(): readonly string[] {
    const { root, files, skipped } = this.survey;
    if (!this.#files) {
      const passed = new Set(skipped.flatMap(({ file, reason }) => (NOT_OWN.includes(reason) ? file : [])));
      this.#files = [...new Set([...files.keys(), ...filesBelow(root, passed)])];
    }
    return this.#files;
  }

  /** Those among them that are written in this language, tests included. */
  readonly codeIn = memoize((language: Language): readonly string[] =>
    this.files.filter((file) => languageOf(file) && this.languageOf(file) === language),
  );

  /** The files of other kinds that load code like this, such as an MDX page, an HTML file or a notebook. */
  readonly foreignCode = memoize((language: Language): readonly string[] => {
    const isForeign = (file: string, name = path.basename(file)): boolean =>
      !languageOf(file) && name !== "KEPT.yaml" && !isEnvironmentFile(name);
    return this.files.filter((file) => isForeign(file) && language.loadsCode.test(this.textOf(file)));
  });

  /** The line of an offset in a file that need not be parsed. */
  placeOf(file: string, offset = 0): Place {
    return { file, line: this.textOf(file).slice(0, offset).split("\n").length, column: 1 };
  }

  sourceOf(file: string): Source {
    return this.#parse(file) ?? leaveAlone("unreadFile", this.placeOf(file));
  }

  readonly #spelling = memoize((language: Language) =>
    memoize((name: string): readonly string[] =>
      this.codeIn(language).filter(
        (file) => this.textOf(file).includes(name) && wordPattern(name).test(this.textOf(file)),
      ),
    ),
  );

  /** The files in the language of this one that hold the name. */
  filesSpelling({ language }: Source, name: string): readonly string[] {
    return this.#spelling(language)(name);
  }

  sourcesSpelling(source: Source, name: string): Source[] {
    return this.filesSpelling(source, name).map((file) => this.sourceOf(file));
  }
}

function filesBelow(folder: string, passed: ReadonlySet<string>): string[] {
  let entries;
  try {
    entries = [...DISK.list(folder)];
  } catch {
    // The scan has reported a folder that cannot be read.
    return [];
  }
  return entries.flatMap(([name, kind]) => {
    const file = path.join(folder, name);
    if (passed.has(file) || name === ".git" || isDependencyFolder(name)) return [];
    return kind === "folder" ? filesBelow(file, passed) : kind === "file" ? file : [];
  });
}
