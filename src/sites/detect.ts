import { pack, type FileFacts } from "../model/facts.js";
import { graphOf } from "../graph/build.js";
import { forgetFile } from "../syntax/memos.js";
import type { ParsedSource } from "../syntax/source.js";
import { Tree } from "../syntax/tree.js";
import { keptCommentsOf } from "./comments.js";
import { exportedClientsOf } from "./libraries/clients.js";
import { defaultsFrom, defaultSitesOf } from "./libraries/defaults.js";
import { doorsFedIn } from "./libraries/doors.js";
import { specifiersOf } from "./libraries/linked.js";
import { exportedCalleesOf } from "./numbers/exported-callees.js";
import { importsOf, likelyNumbersIn, seeThroughSentinel } from "./numbers/imports.js";
import { limitSitesOf } from "./limit-sites.js";
import { candidatesOf, numberFacts } from "./numbers/numbers.js";
import { settingReadsOf } from "./numbers/setting-reads.js";
import { Tracer } from "./numbers/tracer.js";

export interface Detail {
  /** Also judge the sites that only another file's number could reach. Few ever do. */
  isWhole?: boolean | undefined;
  withGraph?: boolean;
  withLimitSites?: boolean;
}

function factsOf(tree: Tree, source: ParsedSource, { isWhole, withLimitSites }: Detail): FileFacts {
  const tracer = new Tracer(tree);
  const { graph } = tracer;
  seeThroughSentinel(tree, tracer.definitions);

  // It comes first, since it asks more of the file's graph than the others, who then share that.
  const specifiers = specifiersOf(tree);
  const imported = new Set(specifiers.flatMap(defaultsFrom));
  const defaults = defaultSitesOf(tree, imported);
  const clients = exportedClientsOf(tree, imported);

  const candidates = candidatesOf(tree, tracer);
  const imports = importsOf(tree, tracer);
  const settingReads = settingReadsOf(tree, tracer);
  const exportedCallees = exportedCalleesOf(tree, tracer);
  graph.fill();
  const ifLive = graph.prune();
  const likely = [
    ...candidates.map(({ slot }) => slot),
    ...imports.flatMap(({ slot }) => likelyNumbersIn(graph.flowsOf(slot))),
  ];
  graph.judgeFrom(likely);
  if (isWhole) graph.judgeAll();
  const limitSites = withLimitSites ? limitSitesOf(tree, tracer) : null;
  graph.fill();
  const live = <Entry extends { slot: number | null }>(entries: Entry[]): (Entry & { slot: number })[] =>
    entries.filter((entry): entry is Entry & { slot: number } => ifLive(entry.slot) !== null);

  return {
    importsSubmodules: source.language === "python",
    numbers: numberFacts(tree, candidates, ifLive),
    ...graph.pack(),
    imports: live(imports),
    settingReads: live(settingReads),
    exportedCallees: pack(exportedCallees.concat(clients)),
    defaults,
    doors: doorsFedIn(
      tree,
      specifiers,
      graph.judged.flatMap(({ sink }) => sink ?? []),
    ),
    comments: source.text.includes("@kept") ? keptCommentsOf(tree, source.comments) : [],
    limitSites,
  };
}

/** The one detector: from a parsed file in any language to its facts. */
export function detect(source: ParsedSource, detail: Detail = { isWhole: true, withLimitSites: true }): FileFacts {
  try {
    const tree = new Tree(source);
    const facts = factsOf(tree, source, detail);
    return detail.withGraph ? { ...facts, graph: graphOf(tree) } : facts;
  } finally {
    forgetFile();
  }
}
