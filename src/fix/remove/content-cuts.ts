// A cap that was not given by its ID goes only if all that it does is to cut content short.
import type { Cap, Use } from "../../model/cap.js";
import { isPlural } from "../../knowledge/vocabulary.js";
import { wordsOf } from "../../model/words.js";
import { formsOf, ownName } from "../../sites/matchers/subjects.js";
import { resolved } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import {
  contains,
  endOf,
  inner,
  isCall,
  localAncestors,
  outer,
  startOf,
  statementsAfter,
  statementsOf,
} from "../../syntax/shapes.js";
import { contentOf } from "../cut/content.js";
import { areAlike, type Cut, cutAt, isInPlace } from "../cut/cut.js";
import { cutByHelper, helperOf, siteOf } from "../cut/helpers.js";
import { evidenceOfProse, requireNoMask } from "../proof/free-text.js";
import { requireOnlyShown } from "../proof/only-shown.js";
import { isReader } from "../proof/readers.js";
import { requireContent } from "../proof/subject.js";
import { leaveAlone, withPlace } from "../reasons.js";
import { ITEM } from "../trace/carrier.js";
import { allAt, readersOf } from "../trace/names.js";
import type { Workspace } from "../workspace.js";

/** A mask shows a few characters. Less than the first is no prose, and less than the second only if its name says so. */
const SHORTEST_PROSE = 16;
const SHORTEST_UNNAMED_PROSE = 40;
const SHUFFLES = /shuffle|\bMath\.random\b|\brandom\.\w+\(/i;

function cutOf(workspace: Workspace, use: Use): Cut | undefined {
  const source = workspace.sourceOf(use.file);
  const node = siteOf(source, use);
  if (/^(slice|splice|split|length)$/.test(use.operation)) return cutAt(source, node);
  if (!/^(helper|option)$/.test(use.operation) || !isCall(node)) return undefined;
  return cutByHelper(source, node, use) ?? helperOf(source, node, use)?.cut;
}

function isGiven(node: Node): boolean {
  const { parent } = outer(node);
  if (isCall(parent)) return isReader(parent);
  return parent.type === "Property"
    ? parent.value === outer(node)
    : /^(Return|Conditional|JSXExpression)/.test(parent.type);
}

/** The test by which some get the subject whole and others cut, whatever its size: a paywall, or a right to see it. */
function testOfSomethingElse({ source, site, subject, limit }: Cut): Node | undefined {
  const isSubject = (node: Node | null | undefined): boolean => !!node && areAlike(source, node, subject);
  const holder = inner(subject);
  const isWhole = (node: Node): boolean =>
    isSubject(node) || (holder.type === "MemberExpression" && areAlike(source, node, holder.object));
  const givesWhole = (way: readonly (Node | null)[]): boolean =>
    way.some((one) => one && !contains(one, site) && descendants(one).some((node) => isWhole(node) && isGiven(node)));
  const around = localAncestors(site);
  const heldWhole = (target: Node): boolean => {
    const declaration = source.tree.bindingOf(target)?.declaration;
    return isSubject(target) || (declaration?.type === "VariableDeclarator" && isSubject(declaration.init));
  };
  const isStoredBack = around.some((node) => node.type === "AssignmentExpression" && heldWhole(node.left));
  const earlier = around.flatMap((node) => statementsOf(node).filter((one) => endOf(one) <= startOf(site)));
  const isOfSubject = (test: Node): boolean =>
    descendants(test)
      .flatMap((part) => descendants(resolved(source.tree, part)))
      .some(isSubject);
  const tests = [...around, ...earlier].flatMap((node) => {
    if (node.type !== "IfStatement" && node.type !== "ConditionalExpression") return [];
    const isAround = around.includes(node);
    const ends = statementsOf(node.consequent).at(-1)?.type === "ReturnStatement";
    const rest = isAround && ends ? statementsAfter(node) : [];
    const isChoice =
      ((isAround || ends) && givesWhole([node.consequent, node.alternate, ...rest])) || (isStoredBack && isAround);
    return isChoice ? node.test : [];
  });
  const chosen = resolved(source.tree, limit);
  return [...tests, ...(chosen.type === "ConditionalExpression" ? [chosen.test] : [])].find(
    (test) => !isOfSubject(test),
  );
}

function requireShownCut(cut: Cut, cap: Cap, use: Use): void {
  const { source, site, subject } = cut;
  requireContent(cut);
  const test = testOfSomethingElse(cut);
  if (test) leaveAlone("withheld", { source, node: test });
  const content = contentOf(cut)?.content;
  const isNamedList = use.unit !== "chars" && isPlural(wordsOf(ownName(subject) ?? "").at(-1) ?? "");
  if (content === "text" || (content === undefined && !isNamedList)) {
    const evidence = evidenceOfProse(cut, [cap], use);
    if (cap.value < (evidence.has("name") ? SHORTEST_PROSE : SHORTEST_UNNAMED_PROSE)) leaveAlone("maybeMask");
  }
  if (content === "text") return;
  if (formsOf(source.tree, subject).some((form) => SHUFFLES.test(source.textOf(form)))) leaveAlone("chooses");
  const list = isInPlace(cut) ? source.tree.bindingOf(inner(subject)) : undefined;
  if (isInPlace(cut) && (!list || list.isParameter)) leaveAlone("acted");
  for (const holder of list ? readersOf(source, list).reads : allAt(source, [site]))
    requireOnlyShown({ ...holder, path: [ITEM] });
}

/** The tests and queries of a cap are judged as they are taken out. A mask stays even when it is given by ID. */
export function requireContentCuts(workspace: Workspace, cap: Cap, isNamed: boolean): void {
  if (!isNamed && cap.uses.length === 0) leaveAlone("noCut");
  for (const use of cap.uses) {
    withPlace(use, () => {
      const cut = cutOf(workspace, use);
      if (cut) requireNoMask(cut, [cap]);
      if (isNamed) return;
      if (use.overflow === "refused" || use.operation === "schema") leaveAlone("refusal");
      if (cut) requireShownCut(cut, cap, use);
      else if (/^(slice|splice|split|length)$/.test(use.operation)) leaveAlone("window");
    });
  }
}
