import { contentOf, isPrintedOutput } from "../cut/content.js";
import { requireFreeText } from "../cut/free-text.js";
import { cutJobs } from "../cut/jobs.js";
import { limitCode, replaceCut } from "../cut/replace.js";
import { requireLimit, requireRoom } from "../cut/room.js";
import { callHelper, type Codemod } from "../job.js";
import { leaveAlone } from "../reasons.js";
import { standingsByCap } from "../standings.js";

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
      const { cut, idiom, caps, calls } = target;
      const { source } = cut;
      const content = contentOf(workspace, cut);
      const isPrinted = content === undefined && isPrintedOutput(cut);
      if (content !== "text" && !isPrinted)
        leaveAlone(content || target.use.unit !== "chars" ? "notText" : "maybeText");
      for (const cap of caps) requireFreeText(cut, cap);
      for (const site of calls) requireFreeText({ ...cut, site, subject: site.arguments[0] ?? site }, caps[0]);
      requireLimit(workspace, target);
      requireRoom(workspace, target);

      const keeps = options.keep ?? idiom?.keeps ?? cut.keeps;
      replaceCut(workspace, change, target, {
        asString: isPrinted,
        callee: callHelper(context, change, source, cut.site, "cutAndCount"),
        options: [`chars: ${limitCode(target)}`, ...(keeps === "head" ? [] : [`keep: ${source.quoted(keeps)}`])],
      });
    },
  });
};
