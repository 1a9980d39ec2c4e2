import fs from "node:fs";
import path from "node:path";
import { memoize } from "../caps/memoize.js";
import { parseJavaScript } from "../javascript/parse.js";
import { createResolver } from "../javascript/resolve.js";
import { DISK } from "../scan/disk-tree.js";
import { languageOf } from "../scan/languages.js";
import type { SkipReason, Survey } from "../scan/model.js";
import { asProjectFiles } from "../scan/tree.js";
import { leaveAlone } from "./reasons.js";
import { Source, wordPattern } from "./source.js";
import { Types } from "./types.js";

/** Code that the scan passes over, and that may still import from what it reads. */
const OWN_CODE: readonly SkipReason[] = ["test", "excluded", "generated", "migration", "declaration"];

/** The project as one survey saw it, read and parsed on demand. */
export class Workspace {
  readonly survey: Survey;
  readonly types: Types;
  readonly resolve = createResolver(asProjectFiles(DISK));

  readonly #parse = memoize((file: string): Source | undefined => {
    const parsed = parseJavaScript(file, this.#textOf(file));
    return "cause" in parsed ? undefined : new Source(file, parsed);
  });
  readonly #textOf = memoize((file: string): string => this.survey.textOf(file) ?? "");
  #files: string[] | undefined;

  /** `typed` are the files whose types may be asked for. */
  constructor(survey: Survey, typed: Iterable<string>) {
    this.survey = survey;
    this.types = new Types(typed, (file) => this.#textOf(file));
  }

  sourceOf(file: string): Source {
    return this.#parse(file) ?? leaveAlone("needed", { file, line: 1, column: 1 });
  }

  sourcesSpelling(name: string): Source[] {
    return this.filesSpelling(name).map((file) => this.sourceOf(file));
  }

  /** Every file that spells this name, tests included. */
  filesSpelling(name: string): string[] {
    const { files, skipped, unscanned } = this.survey;
    this.#files ??= [
      ...files.keys(),
      ...unscanned.map(({ file }) => file),
      ...skipped.flatMap(({ file, reason }) => (OWN_CODE.includes(reason) ? filesBelow(file) : [])),
    ].filter((file) => languageOf(file) === "javascript");
    return this.#files.filter(
      (file) => this.#textOf(file).includes(name) && wordPattern(name).test(this.#textOf(file)),
    );
  }
}

function filesBelow(file: string): string[] {
  if (DISK.kindOf(file) !== "folder") return [file];
  const names = fs.readdirSync(file).filter((name) => name !== "node_modules" && !name.startsWith("."));
  return names.flatMap((name) => filesBelow(path.join(file, name)));
}
