import { ownName } from "../../sites/matchers/subjects.js";
import { contentOf, isPrintedOutput } from "../cut/content.js";
import { cutJobs, type Target } from "../cut/jobs.js";
import { limitCode, replaceCut } from "../cut/replace.js";
import { isSureLimit, requireLimit, requireRoom, requireUnquoted } from "../cut/room.js";
import { callHelper, type Codemod } from "../job.js";
import { evidenceOfProse } from "../proof/free-text.js";
import { isBlankName } from "../proof/readers.js";
import { requireContent } from "../proof/subject.js";
import { leaveAlone } from "../reasons.js";
import { standingsByCap } from "../standings.js";

/** Longer than a hash or a name is cut to. */
const SHORTEST_SURE_PROSE = 129;

/** A short, bare cut of something that has a name of its own, such as `region`, may well be of a name. */
function mayBeName({ caps, use, cut }: Target): boolean {
  const isShort = caps.some(({ value }) => value < SHORTEST_SURE_PROSE);
  return isShort && use.overflow === "silent" && !isBlankName(ownName(cut.subject));
}

export const count: Codemod = (context) => {
  const { workspace, named, options } = context;
  const standings = standingsByCap(workspace.survey);
  return cutJobs(context, {
    wants: ({ overflow, unit }) => (overflow === "silent" || overflow === "marked") && unit !== "tokens",
    isKept: (cap) => !named.has(cap) && (standings.get(cap)?.status === "not-a-cap" || !!standings.get(cap)?.silent),
    rewriteGuard: () => leaveAlone("guard"),
    check({ operation, unit }) {
      if (operation !== "slice" && unit !== "chars" && unit !== "other") leaveAlone("notText");
    },
    rewrite(change, target) {
      const { cut, idiom, caps } = target;
      const { source } = cut;
      const found = contentOf(cut);
      const isPrinted = !found?.isSure && isPrintedOutput(cut);
      const isText = found?.isSure
        ? found.content === "text"
        : target.use.unit === "chars" && (!!found || cut.method === "helper");
      if (!isText && !isPrinted) leaveAlone(found?.isSure || target.use.unit !== "chars" ? "notText" : "maybeText");
      requireContent(cut);
      const isNamed = caps.some((cap) => named.has(cap));
      if (evidenceOfProse(cut, caps, target.use).size === 0 && !isNamed && mayBeName(target)) leaveAlone("notProse");
      requireLimit(target);
      requireRoom(target);
      requireUnquoted(target);

      const keeps = options.keep ?? idiom?.keeps ?? cut.keeps;
      const limit = { source, node: idiom?.threshold ?? cut.limit };
      const isSure = (isPrinted || found?.isSure) && isSureLimit(limit, { hasNotice: true });
      replaceCut(change, target, {
        asString: isPrinted,
        callee: callHelper(change, source, cut.site, "cutAndCount"),
        options: {
          chars: limitCode(target),
          keep: keeps === "head" ? undefined : { text: keeps },
          lenient: isSure ? undefined : "true",
        },
      });
    },
  });
};
