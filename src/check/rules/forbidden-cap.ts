import { relativePath } from "../../caps/id.js";
import type { Kind, Span } from "../../caps/model.js";
import { groupBy } from "../../registry/keys.js";
import { matcherOf } from "../../scan/globs.js";
import type { Fault, Rule } from "../context.js";
import { fixCommands } from "../wording.js";

const NOUNS: Record<Kind, string> = {
  constant: "a named cap",
  slice: "a cut",
  tokens: "a token limit",
  schema: "a schema limit",
  guard: "a size guard",
  option: "a limit option",
};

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
    // A literal stands in its site, and the two are one place.
    const caps = (capsByFile.get(file) ?? []).filter(
      ({ kind, uses }) =>
        kinds.has(kind) && (kind === "constant" || !uses.some((use) => reported.has(placeOf(use.file, use)))),
    );
    const places = [
      ...sites.map((site) => ({ place: site, cap: capsByUse.get(placeOf(file, site)) })),
      ...caps.map((cap) => ({ place: cap, cap })),
    ];
    return places.map(({ place, cap }) => {
      // Removing a constant would also remove its uses where it is allowed.
      const commands = cap?.kind === place.kind ? fixCommands(context, cap, "remove") : [];
      const lines = [
        `${place.key} is ${NOUNS[place.kind]}, which ${context.path(registry.file)} forbids here whatever its value.`,
        `No entry can excuse it. Remove it${commands.length > 0 ? ":" : "."}`,
        ...commands,
      ];
      return { registry, about: { file, key: place.key }, file, span: place, lines };
    });
  });
};
