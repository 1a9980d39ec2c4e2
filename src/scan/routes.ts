// Gives the caps of a survey their receivers. A route may lead anywhere in the project, so all of it is read.
import { Program } from "../follow/program.js";
import { Follower, isLost, type Followed } from "../follow/receivers.js";
import type { Cap } from "../model/cap.js";
import { memoize } from "../model/memoize.js";
import type { Language } from "../syntax/source.js";
import { withReceivers } from "../verdict/receivers.js";
import { tuneEngineForRoutes } from "./engine.js";
import { frontEndOf } from "./languages.js";
import type { Survey } from "./model.js";
import type { Sources } from "./sources.js";

/** Each language is a program of its own, so that no name leads from one into the other. Settings belong to both. */
export function withRoutes(survey: Survey, sources: Sources, isWanted: (cap: Cap) => boolean): Survey {
  tuneEngineForRoutes();
  const languageOf = memoize((file: string): Language | undefined => {
    const reading = sources.readings.get(file);
    const frontEnd = frontEndOf(file, reading?.state === "scanned" ? reading.job.content : undefined);
    return frontEnd === "settings" ? undefined : frontEnd;
  });
  const graphs = [...sources.readings].flatMap(([file, reading]) =>
    reading.state === "scanned" && reading.facts.graph ? [[file, reading.facts.graph] as const] : [],
  );
  // Files are read in the order in which threads finish, and ties between routes must not hang on that.
  graphs.sort(([a], [b]) => (a < b ? -1 : 1));
  const followerOf = memoize((language: Language): Follower => {
    const own = graphs.filter(([file]) => (languageOf(file) ?? language) === language);
    const program = new Program(new Map(own), (specifier, importer) => sources.resolve(specifier, importer));
    return new Follower(program, (file) => survey.registryOf(file).receivers);
  });
  const follow = (cap: Cap): Followed[] => {
    const places = [cap, ...(cap.reads ?? []), ...cap.uses];
    const [first = "javascript", ...others] = new Set(places.flatMap(({ file }) => languageOf(file) ?? []));
    const elsewhere = others.flatMap((language) => followerOf(language).follow(cap)).filter((found) => !isLost(found));
    return [...followerOf(first).follow(cap), ...elsewhere];
  };
  return { ...survey, caps: survey.caps.map((cap) => (isWanted(cap) ? withReceivers(cap, follow(cap)) : cap)) };
}
