// Where each use of a cap is observed: at the use, or inside the helper that it hands the limit to. One answer serves
// every language, the plan of a run and the proof of "never cut".
import type { Cap, Use } from "../model/cap.js";
import { memoize } from "../model/memoize.js";
import { groupBy } from "../model/group-by.js";
import { FRONT_ENDS, languageOf, type Parse } from "../scan/languages.js";
import type { Survey } from "../scan/model.js";
import { markupOf } from "../syntax/javascript/markup.js";
import { findScriptBlocks } from "../syntax/javascript/script-blocks.js";
import { inner, propertiesOf } from "../syntax/shapes.js";
import type { Language } from "../syntax/source.js";
import type { Tree } from "../syntax/tree.js";
import { isInSource, obstacleTo, probesFor, treeToInstrument } from "../edit/instrument.js";
import { nodeAt, type Probe, type Reason, unlessLeftAlone } from "../edit/probe.js";
import { type Target, targetsOf } from "../edit/targets.js";
import { nameInside } from "../edit/value.js";

export interface Sight {
  target: Target;
  probes: Probe[] | Reason;
}

export interface Sights {
  /** Undefined for a file that is no program, or does not parse. */
  treeOf: (file: string) => Tree | undefined;
  sightsOf: (cap: Cap) => Sight[];
  /** The caps that share its figures, itself among them. */
  twinsOf: (cap: Cap) => Cap[];
  /** The files of this one's language, scanned or not, that hold all these words. */
  filesWith: (words: readonly string[], like: string) => string[];
}

type Inner = NonNullable<Use["inside"]>[number];

export const hasProbes = (sight: Sight): sight is Sight & { probes: Probe[] } => typeof sight.probes !== "string";
export const isCovered = (sight: Sight): boolean => hasProbes(sight) || sight.probes === "besideCut";
const placeOf = ({ file, range }: Inner): string => `${range.join()} ${file}`;

/** These uses, and all that lie inside the helpers which they call. */
export function withInsides(uses: readonly Inner[]): Inner[] {
  const all = new Set(uses);
  for (const use of all) for (const other of use.inside ?? []) all.add(other);
  return [...all];
}

/** A page has no loader, and the template of a component cannot reach the sentinel. */
function isLoaded({ file, range }: Inner, tree: Tree): boolean {
  const markup = markupOf(file);
  if (markup !== "vue" && markup !== "svelte") return markup === undefined;
  return findScriptBlocks(tree.text, markup).some(({ start, end }) => start <= range[0] && range[1] <= end);
}

/** `survey` has every cap of the project, since any may share a helper with those asked about. */
export async function lookAt(survey: Survey): Promise<Sights> {
  const languageIn = memoize((file: string) => {
    const language = languageOf(file) ?? languageOf(file, Buffer.from(survey.textOf(file) ?? ""));
    return language === "javascript" || language === "python" ? language : undefined;
  });
  const parsers = new Map<Language | undefined, Parse>();
  for (const language of new Set(survey.caps.flatMap(({ uses }) => uses.map(({ file }) => languageIn(file))))) {
    if (language) parsers.set(language, await FRONT_ENDS[language].loadParser());
  }
  const treeOf = memoize((file: string) => {
    const source = parsers.get(languageIn(file))?.(file, survey.textOf(file) ?? "");
    return !source || "cause" in source ? undefined : treeToInstrument(source);
  });
  const arrivals = groupBy(
    survey.caps.flatMap((cap) => withInsides(cap.uses).map((use) => ({ cap, use }))),
    ({ cap, use }) => `${cap.value} ${placeOf(use)}`,
  );

  function atUse(target: Target): Sight {
    // Parsing is most of what a plan costs.
    const obstacle = obstacleTo(target);
    if (obstacle) return { target, probes: obstacle };
    const tree = treeOf(target.use.file);
    if (!tree) return { target, probes: "file" };
    const probes = unlessLeftAlone(() => probesFor(tree, target));
    const isReached = typeof probes === "string" || isInSource(probes) || isLoaded(target.use, tree);
    return { target, probes: isReached ? probes : "file" };
  }

  /** Then what goes in and what comes out tell the whole loss, with all that the helper does after its cut. */
  function cutsItsArgument(helper: Inner): boolean {
    return withInsides(helper.inside ?? []).every(({ file, subjectRange, operation }) => {
      const tree = treeOf(file);
      if (operation === "guard" && !subjectRange) return true;
      return !!tree && !!subjectRange && !!tree.bindingOf(inner(nodeAt(tree, subjectRange)))?.isParameter;
    });
  }

  /** A request to a model, which no helper sends on under a token limit of its own. Its reply tells best. */
  function isLastRequest({ file, range, operation, inside = [] }: Use): boolean {
    if (operation !== "tokens" || withInsides(inside).some((use) => use.operation === "tokens")) return false;
    const tree = treeOf(file);
    return !!tree && ["model", "messages"].some((key) => propertiesOf(nodeAt(tree, range).parent).has(key));
  }

  function inHelper(outer: Target, inside: readonly Inner[], own: Cap, seen: Set<Inner>): Sight[] {
    const uses = inside.map((use) => ({ ...use, axis: null }));
    return inside.flatMap((original, index) => {
      const [use, tree] = [uses[index], treeOf(original.file)];
      if (!use || seen.has(original)) return [];
      seen.add(original);
      const named = tree && unlessLeftAlone(() => ({ name: nameInside(tree, nodeAt(tree, use.limitRange)) }));
      const isNamed = typeof named === "object";
      const cap = { ...own, uses, echoes: [], name: isNamed ? named.name : null };
      const target = { ...outer, cap, use, only: own.value };
      const sights = isNamed || use.inside ? look(target, own, seen) : [{ target, probes: named ?? "file" }];
      return sights.map((sight): Sight => {
        const isShared = arrivals.get(`${own.value} ${placeOf(sight.target.use)}`)?.some((other) => other.cap !== own);
        return isShared && hasProbes(sight) ? { ...sight, probes: "shared" } : sight;
      });
    });
  }

  function look(target: Target, own: Cap, seen: Set<Inner>): Sight[] {
    const { use } = target;
    if (own.source === "default") return [{ target, probes: "default" }];
    const atKey = atUse(target);
    // In `truncate(text, { length: 80 })` the use is the key, and the helper is the call around it.
    const call = use.inside?.find(
      ({ operation, file, range }) =>
        operation === "helper" && file === use.file && range[0] < use.range[0] && use.range[1] <= range[1],
    );
    const atCall = call ? atUse({ ...target, use: { ...call, axis: use.axis, limitRange: use.limitRange } }) : atKey;
    const { inside = [] } = atCall.target.use;
    if (hasProbes(atKey) && (isInSource(atKey.probes) || isLastRequest(use))) return [atKey];
    // A helper often maps or joins the items that it keeps, so those are best counted inside.
    if (hasProbes(atCall) && use.unit !== "items" && cutsItsArgument(atCall.target.use)) return [atCall];

    const within = inHelper(target, inside, own, seen);
    if (within.some(hasProbes) && within.every(isCovered)) return within;
    const outside = [atKey, atCall].find(hasProbes);
    if (outside) return [outside];
    return within.length > 0 && atKey.probes !== "unit" && atKey.probes !== "parts" ? within : [atKey];
  }

  const targets = groupBy(targetsOf(survey, survey.caps), ({ cap }) => cap);
  const sightsOf = memoize((cap: Cap) => {
    const all = (targets.get(cap) ?? []).flatMap((target) => look(target, cap, new Set()));
    // Two calls may lead to one cut, and one call may be seen from outside while another leads inside.
    const once = [...groupBy(all, ({ target }) => placeOf(target.use)).values()].map(([first]) => first);
    const watched = new Set(once.filter(hasProbes).map(({ target }) => placeOf(target.use)));
    return once.map((sight): Sight => {
      const isCountedInside = withInsides(sight.target.use.inside ?? []).some((use) => watched.has(placeOf(use)));
      return isCountedInside ? { ...sight, probes: "shared" } : sight;
    });
  });
  const files = [...survey.files.keys(), ...survey.unscanned.map(({ file }) => file)];
  const filesOf = memoize((language: Language | undefined) =>
    files.filter((file) => (languageOf(file) ?? language) === language),
  );
  const filesWith: Sights["filesWith"] = (words, like) =>
    filesOf(languageIn(like)).filter((file) => words.every((word) => survey.textOf(file)?.includes(word)));
  const identity = ({ file, key, value }: Cap): string => `${value} ${file}#${key}`;
  const twins = groupBy(survey.caps, identity);
  return { treeOf, sightsOf, filesWith, twinsOf: (cap) => twins.get(identity(cap)) ?? [cap] };
}
