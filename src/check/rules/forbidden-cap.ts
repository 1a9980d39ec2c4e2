import { relativePath } from "../../model/id.js";
import type { Cap, Kind, Operation, Span, Use } from "../../model/cap.js";
import { groupBy } from "../../model/group-by.js";
import type { Keyed } from "../../registry/keys.js";
import { matcherOf } from "../../scan/globs.js";
import type { Fault, Rule } from "../context.js";
import { detailOf, fixOffers } from "../wording.js";

const NOUNS: Record<Kind, string> = {
  constant: "a named cap",
  slice: "a cut",
  tokens: "a token limit",
  schema: "a schema limit",
  guard: "a size guard",
  option: "a limit option",
};

const KIND_OF_OPERATION: Record<Exclude<Operation, "helper">, Kind> = {
  slice: "slice",
  splice: "slice",
  length: "slice",
  split: "slice",
  guard: "guard",
  tokens: "tokens",
  schema: "schema",
  option: "option",
  query: "option",
};

/** A forbidden kind at one place. `about` gives the finding its ID. */
interface Offence {
  about: Keyed;
  kind: Kind;
  span: Span;
  cap: Cap | undefined;
}

/** The kind that a literal would have in place of a named cap. */
function kindOfUse({ operation, keeps, unit }: Use): Kind {
  if (operation !== "helper") return KIND_OF_OPERATION[operation];
  if (keeps !== null) return "slice";
  return unit === "tokens" ? "tokens" : "option";
}

export const forbiddenCap: Rule = (context) => {
  const { survey } = context;
  const bans = new Map(
    context.registries.map(({ file, forbid }) => [
      file,
      forbid.map(({ kind, in: globs }) => ({ kind, covers: matcherOf(globs) })),
    ]),
  );
  if ([...bans.values()].every((list) => list.length === 0)) return [];

  const placeOf = (file: string, { range }: Span): string => `${range.join()}:${file}`;
  const capsByFile = groupBy(survey.caps, ({ file }) => file);
  const capsByUse = new Map(survey.caps.flatMap((cap) => cap.uses.map((use) => [placeOf(use.file, use), cap])));
  const namedUses = groupBy(
    survey.caps.flatMap((cap) => (cap.kind === "constant" ? cap.uses.map((use) => ({ cap, use })) : [])),
    ({ use }) => use.file,
  );

  return [...survey.files.values()].flatMap(({ file, judged, limitSites }): Fault[] => {
    if (!judged) return [];
    const registry = survey.registryOf(file);
    const relative = relativePath(registry.folder, file);
    const kinds = new Set(
      bans
        .get(registry.file)
        ?.filter(({ covers }) => covers(relative))
        .map(({ kind }) => kind),
    );

    const sites = limitSites.filter(({ kind }) => kinds.has(kind));
    const reported = new Set(sites.map((site) => placeOf(file, site)));
    // A literal stands in its site, and the two are one place. A library's default is written nowhere, and cannot be removed.
    const caps = (capsByFile.get(file) ?? []).filter(
      ({ kind, source, uses }) =>
        kinds.has(kind) &&
        source !== "default" &&
        (kind === "constant" || !uses.some((use) => reported.has(placeOf(use.file, use)))),
    );
    // A site is known by a name that claims a bound, which `PREVIEW = 80` does not.
    const uses = (namedUses.get(file) ?? []).filter(
      ({ use }) => kinds.has(kindOfUse(use)) && !reported.has(placeOf(file, use)),
    );
    const offences: Offence[] = [
      ...sites.map((site) => ({
        about: { file, key: site.key },
        kind: site.kind,
        span: site,
        cap: capsByUse.get(placeOf(file, site)),
      })),
      ...caps.map((cap) => ({ about: cap, kind: cap.kind, span: cap, cap })),
      ...uses.map(({ cap, use }) => ({ about: cap, kind: kindOfUse(use), span: use, cap })),
    ];
    return offences.map(({ about, kind, span, cap }) => {
      // Removing a constant would also remove its uses where it is allowed.
      const offers = cap?.kind === kind ? fixOffers(context, cap, null, "remove") : [];
      const verb = about === cap && cap.kind !== kind ? "sets" : "is";
      const lines = [
        `${about.key} ${verb} ${NOUNS[kind]}, which ${context.path(registry.file)} forbids here whatever its value.`,
        "No entry can excuse it. Remove it.",
        ...offers,
      ];
      const detail = detailOf(context, { file, scope: "", ...span });
      return { registry, about, file, span, detail, lines };
    });
  });
};
