// A cut without its limit is its subject, or a copy of that.
import type { Use } from "../../model/cap.js";
import { isOptional } from "../../edit/repeat.js";
import type { Node } from "../../syntax/nodes.js";
import { calleeName, endOf, isCall, rangeOf } from "../../syntax/shapes.js";
import { needsCopy } from "../cut/content.js";
import { areAlike, type Cut, cutAt, isInPlace } from "../cut/cut.js";
import { dropChoice, dropMarkers, idiomOf, thresholdOf } from "../cut/idiom.js";
import { nextInChain, resumeChain, turnsNullToUndefined } from "../cut/replace.js";
import { isHarmless } from "../harmless.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import type { Removal } from "./removal.js";

export function keepSubject({ change }: Removal, cut: Cut, use: Use | undefined): void {
  const { source, site, subject } = cut;
  const dropped = isCall(site) ? site.arguments.filter((argument) => argument !== subject) : [];
  if (!dropped.every(isHarmless)) leaveAlone("effect");
  const isTextHelper = cut.method === "helper" && use?.unit === "chars";
  const isRuntime = cut.method === "helper" && dropped[0]?.type === "ObjectExpression";
  const isCopy = !isRuntime && !isTextHelper && needsCopy(cut);
  const idiom = idiomOf(cut);
  const store = idiom?.arm.parent ?? site.parent;
  const isStoredBack =
    store.type === "AssignmentExpression" && store.operator === "=" && areAlike(source, store.left, subject);
  if (isStoredBack && !isCopy && isHarmless(subject) && store.parent.type === "ExpressionStatement") {
    return source.language.deleteStatement(change, source, idiom?.choice[0] ?? store.parent);
  }
  // Behind a test with a number of its own, the subject is all that is left on both sides.
  if (idiom && !isCopy) {
    const whole = idiom.statement ? idiom.arm : idiom.choice[0];
    dropChoice(change, cut, idiom);
    return change.keepOnly(source, whole, subject);
  }

  const isOptionalCall = cut.method !== "helper" && isCall(site) && isOptional(site.callee);
  if (isCopy || turnsNullToUndefined(cut)) {
    const [before, after] =
      isCall(site) && source.language.needsParentheses(source, subject, site.callee) ? ["(", ")"] : ["", ""];
    change.surround(
      source,
      rangeOf(site),
      subject,
      before,
      `${after}${isOptionalCall ? "?" : ""}${source.language.spelling.copy}`,
    );
  } else {
    change.keepOnly(source, site, subject);
    if (isOptionalCall && nextInChain(site)) resumeChain(change, cut);
  }
  dropMarkers(change, cut, true);
}

/** `limit` is the argument of `site`, or the value assigned by it, that has become infinite. */
export function uncut(
  removal: Removal,
  source: Source,
  site: Node,
  limit: Node,
  sign: number,
  use: Use | undefined,
): void {
  const { change } = removal;
  const cut = cutAt(source, site);
  // With one of two ends whole, the other would be there twice.
  if (use?.keeps === "both" && !(cut && idiomOf(cut)?.keeps === "both")) leaveAlone("window");
  if (removal.isTrial && cut && /^(split|length)$/.test(cut.method)) leaveAlone("needed");
  if (!cut) {
    // A window that has lost its end runs from its start to the end of the subject.
    const isEnd = isCall(site) && calleeName(site) !== "splice" && site.arguments[1] === limit && sign === 1;
    return isEnd ? source.language.deleteItem(change, source, limit, site.arguments) : leaveAlone("needed");
  }
  if ((cut.keeps === "head") !== (sign === 1)) leaveAlone("needed");
  if (cut.method === "split" && isCall(site)) {
    return change.replace(source, [endOf(site.arguments[0] ?? site), endOf(site) - 1], "");
  }
  if (!isInPlace(cut)) return keepSubject(removal, cut, use);

  const isGated = use !== undefined && thresholdOf(cut, removal.cap, use) !== undefined;
  if (cut.needsGate && !isGated) leaveAlone("lengthens");
  if (!isHarmless(cut.subject)) return change.keepOnly(source, site, cut.subject);
  source.language.deleteStatement(change, source, idiomOf(cut)?.choice[0] ?? site.parent);
}
