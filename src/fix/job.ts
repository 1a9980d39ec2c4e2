import { RUNTIME_MODULE } from "../knowledge/runtime-helpers.js";
import type { Cap, Use } from "../model/cap.js";
import { groupBy } from "../model/group-by.js";
import { isImported } from "../sites/numbers/callees.js";
import type { Node } from "../syntax/nodes.js";
import { closest, isFunction } from "../syntax/shapes.js";
import type { Change } from "./edit/change.js";
import type { FixOptions } from "./options.js";
import { leaveAlone, type Place } from "./reasons.js";
import { type Source, wordPattern } from "./source.js";
import type { Workspace } from "./workspace.js";

export interface Context {
  workspace: Workspace;
  options: FixOptions;
  /** The caps to rewrite. */
  chosen: ReadonlySet<Cap>;
  /** Those among them that were given by their ID or their line. */
  named: ReadonlySet<Cap>;
}

/** The work on one site. `run` throws an `Obstacle` to leave it alone. */
export interface Job {
  caps: readonly [Cap, ...Cap[]];
  place: Place;
  run(change: Change): void;
}

export type Codemod = (context: Context) => Job[];

/** One place where caps take effect. */
export interface Site {
  caps: [Cap, ...Cap[]];
  use: Use;
}

/** Every site of the project. Several caps may meet at one, as in `slice(0, wide ? 200 : 80)`. */
export function sitesOf({ workspace }: Context): Site[] {
  const uses = workspace.survey.caps.flatMap((cap) => cap.uses.map((use) => ({ cap, use })));
  return [...groupBy(uses, ({ use }) => `${use.range.join()}:${use.file}`).values()].map(([first, ...others]) => ({
    caps: [first.cap, ...others.map(({ cap }) => cap)],
    // `limit=400` reads as a number of items, whatever the function does with it.
    use: first.use.inside?.[0]?.unit === "chars" ? { ...first.use, unit: "chars" } : first.use,
  }));
}

/** The name under which the file can call one of the runtime's functions, and whether it imports that already. */
export function localNameOf(source: Source, helper: string): { name: string; isImported: boolean } {
  const [own, other] = [source.language.helperName(helper), source.language.helperName(`${helper}Cap`)];
  for (const name of [own, other]) {
    const mentions = source.tree.identifiers.get(name) ?? [];
    const isOurs = (mention: Node): boolean => {
      const definition = source.definitions.of(mention);
      if (closest(source.tree.bindingOf(mention)?.id ?? mention, isFunction)) return false;
      return isImported(definition) && RUNTIME_MODULE.test(definition.specifier) && definition.path.at(-1) === own;
    };
    if (mentions.length > 0 && mentions.every(isOurs)) return { name, isImported: true };
    const isProperty = (offset: number): boolean => /[^.]\.$/.test(source.text.slice(Math.max(0, offset - 2), offset));
    if (source.spellingsOf(name).every(isProperty)) return { name, isImported: false };
  }
  let copy = 2;
  while (wordPattern(`${other}${copy}`).test(source.text)) copy++;
  return { name: `${other}${copy}`, isImported: false };
}

/** The name by which code at `place` can call one of the runtime's functions. The import follows from this. */
export function callHelper(change: Change, source: Source, place: Node, helper: string): string {
  const doubt = source.language.doubtAboutScope(source, place);
  const worksEarly = doubt?.reason === "early" && helper === "cutAndCount";
  if (doubt && !worksEarly) leaveAlone(doubt.reason, doubt.at);
  // Compiled to CommonJS, a module gets its imports one by one.
  change.importsFirst ||= worksEarly && source.workspace.modules.isOnCycle(source.file);
  const { name, isImported } = localNameOf(source, helper);
  if (isImported) return name;
  source.language.runtimeOf(source);
  change.helpers.set(source, new Map(change.helpers.get(source)).set(helper, name));
  return name;
}
