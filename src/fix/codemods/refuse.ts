import type { Use } from "../../model/cap.js";
import { ownName } from "../../sites/matchers/subjects.js";
import { inequalityOf, lengthOwner } from "../../edit/gates.js";
import type { Node } from "../../syntax/nodes.js";
import { calleeName, inner, isCall, nameOf, rangeOf, receiverOf, statementsOf } from "../../syntax/shapes.js";
import { contentOf, needsCopy } from "../cut/content.js";
import { areAlike, unobserved } from "../cut/cut.js";
import { isSameLimit } from "../cut/idiom.js";
import { cutJobs } from "../cut/jobs.js";
import { limitCode, replaceCut } from "../cut/replace.js";
import { isSureLimit, requireLimit } from "../cut/room.js";
import { callHelper, type Codemod } from "../job.js";
import type { Content, Options } from "../language.js";
import { requireCaller } from "../proof/caught.js";
import { requireNoMask } from "../proof/free-text.js";
import { requireContent, requireNoHistory } from "../proof/subject.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { standingsByCap } from "../standings.js";

/** Each of these is counted by `length`, as the cut was. */
function unitOf(content: Content | undefined, { unit }: Use): string {
  if (content === "text" || (content === undefined && unit === "chars")) return "chars";
  return content === "list" && unit === "lines" ? "lines" : content === "bytes" && unit === "bytes" ? "bytes" : "items";
}

function optionsFor(subject: Node, unit: string, limit: string, isSure: boolean): Options {
  const name = ownName(subject);
  return { [unit]: limit, what: name ? { text: name } : undefined, lenient: isSure ? undefined : "true" };
}

/** Whether all that a guard does with too large a subject is to skip it, or to drop items from it. */
function onlyDrops(source: Source, branch: Node, subject: Node): boolean {
  const [only, second] = statementsOf(branch);
  if (!only || second) return false;
  if (only.type === "ReturnStatement") {
    return !only.argument || /^(null|undefined|None|""|''|\[\])$/.test(source.textOf(only.argument));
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
      const { source, site } = cut;
      const found = contentOf(cut);
      if (found?.content === "other") leaveAlone("notSized");
      requireNoMask(cut, caps);
      requireContent(cut);
      requireNoHistory(cut);
      requireLimit(target);
      // Behind a test that stays, the limit that was passed is the test's.
      const limit = threshold && isSameLimit(cut, threshold, caps[0]) ? threshold : cut.limit;
      const isTextHelper = cut.method === "helper" && use.unit === "chars";
      const code = limitCode({ ...target, cut: { ...cut, limit } });
      // Behind a test of its length, a value with none was never sliced.
      const isSized = found?.isSure === true || (!target.idiom && cut.method !== "helper");
      const isSure = isSized && isSureLimit({ source, node: target.idiom?.threshold ?? limit }, { hasNotice: false });
      const unit = isSure ? unitOf(found?.content, use) : unitOf(found?.content, use).replace(/lines|bytes/, "items");
      const callee = callHelper(change, source, site, "refuseOver");
      requireCaller({ source, node: site });
      replaceCut(change, target, {
        callee,
        options: optionsFor(cut.subject, unit, code, isSure),
        copies: !target.idiom && !isTextHelper && needsCopy(cut),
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
      if (guard.type === "WhileStatement" || statementsOf(branch)[0]?.type === "ExpressionStatement")
        requireContent({ source, site: guard, subject, keeps: "head", method: "shift" });
      const content = source.language.typeOf(source, subject)?.content;
      const isSure = content !== undefined && isSureLimit({ source, node: found.smaller }, { hasNotice: false });
      const options = optionsFor(
        subject,
        use.unit === "chars" ? "chars" : "items",
        source.textOf(found.smaller),
        isSure,
      );
      const callee = callHelper(change, source, guard, "refuseOver");
      requireCaller({ source, node: guard });
      const { language } = source;
      const after = `, ${language.optionsCode(source, guard, options)})${source.semicolon}`;
      change.surround(source, rangeOf(guard), subject, `${language.leadOf(source, guard)}${callee}(`, after);
    },
  });
};
