import { UserError } from "../../caps/user-error.js";
import { type FileChange, readIfAny } from "../../registry/write-files.js";
import { type CopyFormat, helpersIn, runtimeCopy } from "./copy.js";
import type { RuntimeHome } from "./home.js";

/** Without this, a project could not turn its sentinel on. */
const COMPANIONS: Readonly<Record<string, string>> = { observe: "onObservation" };

/** The copies of the runtime that a run needs. One that exists keeps all that it exports. */
export class Copies {
  readonly #needed = new Map<string, { format: CopyFormat; helpers: Set<string> }>();

  add({ copy }: RuntimeHome, helpers: Iterable<string>): void {
    if (!copy) return;
    const needed = this.#needed.get(copy.file) ?? { format: copy.format, helpers: new Set<string>() };
    for (const helper of helpers) needed.helpers.add(helper).add(COMPANIONS[helper] ?? helper);
    this.#needed.set(copy.file, needed);
  }

  changes(): FileChange[] {
    return [...this.#needed].flatMap(([file, { format, helpers }]) => {
      const before = readIfAny(file);
      const present = before ? helpersIn(before.toString()) : [];
      if (!present) throw new UserError(`${file} was not written by caplint, and is not overwritten. Rename it.`);
      const all = [...new Set([...present, ...helpers])];
      return all.length === present.length ? [] : { file, before, after: Buffer.from(runtimeCopy(all, format)) };
    });
  }
}
