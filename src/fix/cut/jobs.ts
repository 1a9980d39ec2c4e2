// The jobs of the codemods that put something in the place of a cut.
import type { Cap, Use } from "../../model/cap.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { isCall } from "../../syntax/shapes.js";
import { Change } from "../edit/change.js";
import { type Context, type Job, type Site, sitesOf } from "../job.js";
import { leaveAlone, Obstacle } from "../reasons.js";
import type { Source } from "../source.js";
import { type Cut, requireCut } from "./cut.js";
import { cutByHelper, helperOf, siteOf } from "./helpers.js";
import { type Idiom, idiomOf, isSameLimit, reachesThreshold, thresholdOf } from "./idiom.js";

/** A cut to rewrite, with what is known of it. */
export interface Target extends Site {
  cut: Cut;
  /** Set where the test before the cut goes with it. */
  idiom: Idiom | undefined;
  /** Set where only a subject longer than this reaches the cut. */
  threshold: Node | undefined;
  /** For a cut inside a helper, the calls that lead to it. */
  calls: Call[];
}

function targetOf(cut: Cut, { caps, use }: Site, calls: Call[] = []): Target {
  const found = idiomOf(cut);
  const isOneLimit =
    found && caps.some((cap) => isSameLimit(cut, found.threshold, cap)) && reachesThreshold(cut, found);
  const idiom = isOneLimit ? found : undefined;
  const threshold = found?.threshold ?? thresholdOf(cut, caps[0], use);
  if (cut.needsGate && !threshold) leaveAlone(cut.method === "length" ? "lengthens" : "shape");
  if (use.keeps === "both" && idiom?.keeps !== "both") leaveAlone("window");
  return { caps, use, cut, idiom, threshold, calls };
}

/** The cut inside a private helper, if all its calls are wanted, so that it can be rewritten once. */
function cutInside(source: Source, call: Call, site: Site, wanted: Site[]): Target | undefined {
  const helper = helperOf(source, call, site.use);
  const sites = helper?.calls?.map((other) =>
    wanted.find(({ use }) => use.file === source.file && siteOf(source, use) === other),
  );
  if (!helper?.calls || !sites?.every((other) => other !== undefined)) return undefined;
  const caps: Site["caps"] = [site.caps[0], ...sites.flatMap((other) => other.caps)];
  return targetOf(helper.cut, { caps, use: site.use }, helper.calls);
}

/** Inside the helper where that works, and otherwise in the place of the call. */
function helperTarget(codemod: CutCodemod, source: Source, call: Node, site: Site, wanted: Site[]): Target {
  if (!isCall(call)) return leaveAlone("shape");
  const cut = cutByHelper(source, call, site.use);
  try {
    const inside = cutInside(source, call, site, wanted);
    if (inside) codemod.rewrite(new Change(), inside);
    if (inside) return inside;
  } catch (error) {
    if (!cut || !(error instanceof Obstacle)) throw error;
  }
  return targetOf(cut ?? leaveAlone("helper"), site);
}

/** lodash's `truncate(text, 80)` cuts at 30. */
export function requireObeyed({ hazards }: Use): void {
  if (hazards.includes("ignored-limit")) leaveAlone("ignored");
}

export interface CutCodemod {
  wants(use: Use): boolean;
  /** Whether a chosen cap is left alone for the reason that is recorded for it. */
  isKept(cap: Cap): boolean;
  /** Throws for a use that is plainly of no concern, so that this is the reason given. */
  check?(use: Use): void;
  rewrite(change: Change, target: Target): void;
  rewriteGuard(change: Change, source: Source, comparison: Node, use: Use): void;
}

export function cutJobs(context: Context, codemod: CutCodemod): Job[] {
  const { workspace, chosen } = context;
  const sites = sitesOf(context).filter(({ caps, use }) => codemod.wants(use) && caps.some((cap) => chosen.has(cap)));
  const isFree = ({ caps }: Site): boolean => caps.every((cap) => chosen.has(cap) && !codemod.isKept(cap));
  const wanted = sites.filter(isFree);
  return sites.map((site) => ({
    caps: site.caps,
    place: site.use,
    run(change) {
      const { caps, use } = site;
      if (!isFree(site)) leaveAlone(caps.every((cap) => chosen.has(cap)) ? "kept" : "shared");
      const source = workspace.sourceOf(use.file);
      const node = siteOf(source, use);
      if (use.operation === "guard") {
        codemod.rewriteGuard(change, source, node, use);
        return;
      }
      codemod.check?.(use);
      requireObeyed(use);
      if (/^(tokens|schema|query)$/.test(use.operation) || (use.operation === "option" && !isCall(node))) {
        leaveAlone("handedOn");
      }
      const isCalled = use.operation === "helper" || use.operation === "option";
      const target = isCalled
        ? helperTarget(codemod, source, node, site, wanted)
        : targetOf(requireCut(source, node), site);
      codemod.rewrite(change, target);
    },
  }));
}
