// Which files load which. It is read from their text, so that only the files that matter are ever parsed.
import { memoize } from "../../model/memoize.js";
import type { Language } from "../language.js";
import type { Workspace } from "../workspace.js";

export class Modules {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  readonly #loadsOf = memoize((importer: string) =>
    this.#workspace
      .languageOf(importer)
      .loadsIn(this.#workspace.textOf(importer))
      .flatMap(({ specifier, isEager }) => {
        const file = this.#workspace.resolve(specifier, importer);
        return file === undefined ? [] : { file, isEager };
      }),
  );

  /** Whether loading this file leads back to it, so that its code may run before all its imports have. */
  readonly isOnCycle = memoize((start: string): boolean => {
    const eager = (file: string): string[] => this.#loadsOf(file).flatMap((load) => (load.isEager ? load.file : []));
    const reached = new Set(eager(start));
    for (const file of reached) if (!reached.has(start)) for (const next of eager(file)) reached.add(next);
    return reached.has(start);
  });

  readonly #importersIn = memoize((language: Language) => {
    const importers = new Map<string, Set<string>>();
    for (const importer of this.#workspace.codeIn(language)) {
      for (const { file } of this.#loadsOf(importer))
        importers.set(file, (importers.get(file) ?? new Set<string>()).add(importer));
    }
    return importers;
  });

  /** Tests and other skipped code included. */
  importersOf(file: string): string[] {
    return [...(this.#importersIn(this.#workspace.languageOf(file)).get(file) ?? [])];
  }
}
