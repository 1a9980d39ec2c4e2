import type { Use } from "../../caps/model.js";
import { ownName } from "../../detect/subjects.js";
import { inequalityOf, lengthOwner } from "../../measure/gates.js";
import type { Node } from "../../syntax/nodes.js";
import { calleeName, inner, isCall, nameOf, rangeOf, receiverOf, statementsOf } from "../../syntax/shapes.js";
import { contentOf, needsCopy } from "../cut/content.js";
import { areAlike, unobserved } from "../cut/cut.js";
import { isSameLimit } from "../cut/idiom.js";
import { cutJobs } from "../cut/jobs.js";
import { limitCode, replaceCut } from "../cut/replace.js";
import { requireLimit } from "../cut/room.js";
import { callHelper, type Codemod } from "../job.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { standingsByCap } from "../standings.js";
import type { Content } from "../types.js";

/** Each of these is counted by `length`, as the cut was. */
function unitOf(content: Content | undefined, { unit }: Use): string {
  if (content === "text" || (content === undefined && unit === "chars")) return "chars";
  return content === "list" && unit === "lines" ? "lines" : content === "bytes" && unit === "bytes" ? "bytes" : "items";
}

function whatOf(source: Source, subject: Node): string[] {
  const name = ownName(subject);
  return name ? [`what: ${source.quoted(name)}`] : [];
}

/** Whether all that a guard does with too large a subject is to skip it, or to drop items from it. */
function onlyDrops(source: Source, branch: Node, subject: Node): boolean {
  const [only, second] = statementsOf(branch);
  if (!only || second) return false;
  if (only.type === "ReturnStatement") {
    return !only.argument || /^(null|undefined|""|''|\[\])$/.test(source.textOf(only.argument));
  }
  const call = only.type === "ExpressionStatement" ? only.expression : only;
  const list = isCall(call) && /^(shift|pop)$/.test(calleeName(call)) ? receiverOf(call) : undefined;
  return only.type === "ContinueStatement" || (list !== undefined && areAlike(source, list, subject));
}

export const refuse: Codemod = (context) => {
  const { workspace, named } = context;
  const standings = standingsByCap(workspace.survey);
  return cutJobs(context, {
    wants: ({ overflow }) => overflow !== "refused" && overflow !== "parts",
    isKept: (cap) => !named.has(cap) && standings.get(cap)?.status === "not-a-cap",

    rewrite(change, target) {
      const { cut, use, caps, threshold } = target;
      const content = contentOf(workspace, cut);
      if (content === "other") leaveAlone("notSized");
      requireLimit(workspace, target);
      // Behind a test that stays, the limit that was passed is the test's.
      const limit = threshold && isSameLimit(cut, threshold, caps[0]) ? threshold : cut.limit;
      const isTextHelper = cut.method === "helper" && use.unit === "chars";
      const code = limitCode({ ...target, cut: { ...cut, limit } });
      replaceCut(workspace, change, target, {
        callee: callHelper(context, change, cut.source, cut.site, "refuseOver"),
        options: [`${unitOf(content, use)}: ${code}`, ...whatOf(cut.source, cut.subject)],
        copies: !target.idiom && !isTextHelper && needsCopy(cut, content),
      });
    },

    rewriteGuard(change, source, comparison, use) {
      const guard = comparison.parent;
      const found = comparison.type === "BinaryExpression" ? inequalityOf(comparison, true) : undefined;
      const owner = found?.isStrict ? lengthOwner(inner(found.larger)) : undefined;
      const branch =
        guard.type === "WhileStatement"
          ? guard.body
          : guard.type === "IfStatement" && !guard.alternate && guard.consequent;
      if (!found || !owner || !branch || nameOf(found.smaller) === "length") return leaveAlone("guard");
      const subject = unobserved(owner);
      if (!onlyDrops(source, branch, subject)) leaveAlone("guard");
      const options = [
        `${use.unit === "chars" ? "chars" : "items"}: ${source.textOf(found.smaller)}`,
        ...whatOf(source, subject),
      ];
      const callee = callHelper(context, change, source, guard, "refuseOver");
      change.surround(source, rangeOf(guard), subject, `${callee}(`, `, { ${options.join(", ")} })${source.semicolon}`);
    },
  });
};
