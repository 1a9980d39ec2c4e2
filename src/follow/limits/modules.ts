import {
  unpack,
  type Callee,
  type FileFacts,
  type Flow,
  type Parameter,
  type Project,
  type SettingRead,
  type Site,
} from "../../model/facts.js";
import { plainName } from "../../model/words.js";
import { offersSettings, readsSetting } from "./settings.js";

export interface Module {
  /** Short, for use in keys. */
  id: number;
  file: string;
  facts: FileFacts;
  /** What has been unpacked of the facts so far. */
  slots: Map<number, Flow[]>;
  sites: Map<number, Site>;
  functions?: Parameter[][] | undefined;
}

export function flowsOf({ facts, slots }: Module, slot: number): Flow[] {
  const flows = slots.get(slot) ?? unpack<Flow[]>(facts.slots[slot] ?? "[]");
  slots.set(slot, flows);
  return flows;
}

export function parametersOf({ module, index }: FoundFunction): Parameter[] | undefined {
  return (module.functions ??= unpack(module.facts.functions))[index];
}

export interface FoundFunction {
  module: Module;
  index: number;
}

export interface Reader {
  module: Module;
  read: SettingRead;
}

/** The files that a run has read, and the imports between them. */
export class Modules {
  readonly #project: Project;
  readonly #loaded = new Map<string, Module | null>();
  readonly #imported = new Map<string, Module | null>();
  readonly #importers = new Map<Module, { module: Module; slot: number }[]>();
  readonly #exports = new Map<Module, Map<string, Callee[]>>();
  /** By the plain name of the key that is read. */
  readonly #readers = new Map<string, Reader[]>();

  constructor(project: Project) {
    this.#project = project;
  }

  load(file: string): Module | null {
    let module = this.#loaded.get(file);
    if (module === undefined) {
      const facts = this.#project.factsOf(file);
      module = facts ? { id: this.#loaded.size, file, facts, slots: new Map(), sites: new Map() } : null;
      this.#loaded.set(file, module);
    }
    return module;
  }

  /** If the site has not been judged, the file is analysed again. That only adds to its facts. */
  siteOf(module: Module, index: number): Site {
    if (module.facts.sites[index] === null) {
      module.facts = this.#project.wholeFactsOf?.(module.file) ?? module.facts;
      module.functions = undefined;
    }
    const site = module.sites.get(index) ?? unpack<Site>(module.facts.sites[index] ?? "{}");
    module.sites.set(index, site);
    return site;
  }

  importedBy(importer: Module, specifier: string): Module | null {
    const key = `${importer.id} ${specifier}`;
    let module = this.#imported.get(key);
    if (module === undefined) {
      const file = this.#project.resolve(specifier, importer.file);
      module = file === undefined ? null : this.load(file);
      this.#imported.set(key, module);
    }
    return module;
  }

  /** These files, and all from which a number could come into them. */
  loadWithImports(files: readonly string[]): Set<Module> {
    const modules = new Set(files.flatMap((file) => this.load(file) ?? []));
    for (const module of modules) {
      for (const read of module.facts.settingReads ?? []) {
        const source = typeof read.from === "object" && this.importedBy(module, read.from.file);
        if (source) modules.add(source);
        const key = plainName(read.path.at(-1) ?? "");
        if (!this.#readers.get(key)?.push({ module, read })) this.#readers.set(key, [{ module, read }]);
      }
      for (const { specifier, slot } of module.facts.imports) {
        const source = this.importedBy(module, specifier);
        if (!source) continue;
        modules.add(source);
        const importers = this.#importers.get(source) ?? [];
        importers.push({ module, slot });
        this.#importers.set(source, importers);
      }
    }
    return modules;
  }

  importersOf(module: Module): readonly { module: Module; slot: number }[] {
    return this.#importers.get(module) ?? [];
  }

  /** The places that read, by its name, the number that a module exports under these keys. */
  readersOf({ file, facts }: Module, keys: readonly string[]): Reader[] {
    const key = keys.at(-1) ?? "";
    // A place that takes a whole file has no key.
    const readers = [...new Set([key, ""])].flatMap((name) => this.readersNamed(name));
    if (readers.length === 0 || !offersSettings(file)) return [];
    const places = facts.numbers.flatMap(({ name }) => (name?.text === key ? name.key : []));
    return readers.filter(({ read }) => readsSetting(read, file, keys, new Set(places).size > 1));
  }

  readersNamed(key: string): readonly Reader[] {
    return this.#readers.get(plainName(key)) ?? [];
  }

  /** Follows a callee through imports and re-exports. */
  findFunction(caller: Module, callee: Callee): FoundFunction | undefined {
    for (const found of this.definitionsOf(caller, callee)) if ("index" in found) return found;
    return undefined;
  }

  /** The functions that a callee may be, and the members of modules that are not the project's, nearest first. */
  *definitionsOf(caller: Module, callee: Callee): Generator<FoundFunction | Exclude<Callee, number>> {
    const pending = [{ module: caller, callee }];
    const seen = new Set<string>();
    for (const { module, callee: wanted } of pending) {
      if (typeof wanted === "number") {
        yield { module, index: wanted };
        continue;
      }
      const [first = "", ...rest] = wanted.path;
      if (module.facts.importsSubmodules && rest.length > 0) {
        pending.push({ module, callee: { specifier: `${wanted.specifier}/${first}`, path: rest } });
      }
      const source = this.importedBy(module, wanted.specifier);
      if (!source) yield wanted;
      const visit = `${source?.file ?? ""}\0${wanted.path.join(".")}`;
      // A path that grows with each turn of an import cycle would never repeat.
      const isCircling = wanted.path.length > seen.size + (typeof callee === "number" ? 0 : callee.path.length) + 1;
      if (!source || seen.has(visit) || isCircling || new Set(wanted.path).size < wanted.path.length - 1) continue;
      seen.add(visit);
      pending.push(...this.#exportedAs(source, wanted.path).map((found) => ({ module: source, callee: found })));
    }
  }

  /** What a module offers for a path: the longest exported prefix, and the rest of the path within that. */
  #exportedAs(module: Module, path: readonly string[]): Callee[] {
    let exports = this.#exports.get(module);
    if (!exports) {
      exports = new Map();
      for (const [name, callee] of unpack(module.facts.exportedCallees))
        exports.set(name, [...(exports.get(name) ?? []), callee]);
      this.#exports.set(module, exports);
    }
    for (let taken = path.length; taken >= 0; taken--) {
      const rest = path.slice(taken);
      const found = (exports.get(path.slice(0, taken).join(".")) ?? []).flatMap((callee): Callee[] => {
        if (typeof callee === "number") return rest.length === 0 ? [callee] : [];
        return [{ specifier: callee.specifier, path: [...callee.path, ...rest] }];
      });
      if (found.length > 0) return found;
    }
    return [];
  }
}
