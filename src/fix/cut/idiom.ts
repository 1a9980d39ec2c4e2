// A cut with the test that leads to it and the marker that follows: `s.length > 80 ? s.slice(0, 77) + "..." : s`.
import type { Cap, Use } from "../../model/cap.js";
import { literalValue } from "../../sites/numbers/values.js";
import { gateOf, inequalityOf } from "../../edit/gates.js";
import { LeftAlone } from "../../edit/probe.js";
import { resolved } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import {
  closest,
  endOf,
  inner,
  nameOf,
  outer,
  startOf,
  statementsAfter,
  statementsOf,
  stringValue,
} from "../../syntax/shapes.js";
import { type Change, isStatement } from "../edit/change.js";
import { isHarmless } from "../harmless.js";
import { contentOf } from "./content.js";
import { areAlike, type Cut, cutAt, isInPlace, isLengthOf } from "./cut.js";
import { areMarkers, dropMarker, dropPart, isJoin, neighbourOf, partsOf, withTrim, wordsOfPart } from "./markers.js";

export interface SizeTest {
  threshold: Node;
  isStrict: boolean;
  /** The outcome for a subject that is too long. */
  whenOver: boolean;
}

export interface Idiom extends SizeTest {
  /** The expression that gives the cut text with its marker. */
  arm: Node;
  /** The conditional, or the statements, that choose between the arm and the whole subject. */
  choice: [Node, ...Node[]];
  /** The statement among them that holds the arm. */
  statement: Node | undefined;
  keeps: "head" | "tail" | "both";
}

function sizeTestOf({ source, subject }: Pick<Cut, "source" | "subject">, test: Node): SizeTest | undefined {
  const comparison = resolved(source.tree, test);
  for (const whenOver of [true, false]) {
    const found = comparison.type === "BinaryExpression" ? inequalityOf(comparison, whenOver) : undefined;
    if (found && isLengthOf(source, found.larger, subject)) {
      return { threshold: found.smaller, isStrict: found.isStrict, whenOver };
    }
  }
  return undefined;
}

/** The size above which the cut runs at all, if a test decides that. */
export function thresholdOf({ source, site, subject }: Cut, cap: Cap, use: Use): Node | undefined {
  try {
    return gateOf(source.tree, site, subject, { id: "", cap, use, axis: null, consumer: null })?.smaller;
  } catch (error) {
    if (error instanceof LeftAlone) return undefined;
    throw error;
  }
}

/** The names and numbers that an amount is worked out from. */
export function termsOf({ source }: Pick<Cut, "source">, amount: Node, seen = new Set<Node>()): Node[] {
  return descendants(amount).flatMap((node) => {
    const value = resolved(source.tree, node);
    const isAlias = node.type === "Identifier" && value !== node && !seen.has(value);
    return isAlias ? [node, ...termsOf({ source }, value, seen.add(value))] : node;
  });
}

/** The widest text around the cut that holds only pieces of the subject and markers. */
function armOf(cut: Cut): Pick<Idiom, "arm" | "keeps"> {
  const { source, subject } = cut;
  const own = withTrim(cut.site);
  const limits = new Set(termsOf(cut, cut.limit).map((term) => source.textOf(term)));
  let found: Pick<Idiom, "arm" | "keeps"> = { arm: own, keeps: cut.keeps };
  for (let arm = own.parent; isJoin(arm); arm = arm.parent) {
    const others = partsOf(arm).filter((part) => part !== own && !(nameOf(part) && limits.has(source.textOf(part))));
    const ends = others.filter((part) => {
      const other = cutAt(source, inner(part));
      return other && other.keeps !== cut.keeps && areAlike(source, other.subject, subject);
    });
    const markers = others.filter((part) => !ends.includes(part));
    if (ends.length <= 1 && areMarkers(source, markers)) found = { arm, keeps: ends.length > 0 ? "both" : cut.keeps };
  }
  return found;
}

function onlyStatement(branch: Node | null | undefined): Node | undefined {
  const [only, second] = branch ? statementsOf(branch) : [];
  return second ? undefined : only;
}

/** The `if` that chooses this statement, its outcome for it, and the statement that runs otherwise. */
function choiceOf(statement: Node): { choice: [Node, ...Node[]]; outcome: boolean; other?: Node } | undefined {
  const branch = onlyStatement(statement.parent) === statement ? statement.parent : statement;
  const { parent } = branch;
  const isReturn = statement.type === "ReturnStatement";
  if (parent.type === "IfStatement") {
    const outcome = parent.consequent === branch;
    const [next] = parent.alternate || !isReturn ? [] : statementsAfter(parent);
    if (!parent.alternate)
      return next ? { choice: [parent, next], outcome, other: next } : { choice: [parent], outcome };
    const other = onlyStatement(outcome ? parent.alternate : parent.consequent);
    return other && { choice: [parent], outcome, other };
  }
  // Constants in between can only serve the cut.
  const isWorking = (node: Node): boolean => node.type === "VariableDeclaration" && isHarmless(node);
  const earlier = statementsOf(statement.parent).filter((sibling) => startOf(sibling) < startOf(statement));
  const before = earlier.findLast((sibling) => !isWorking(sibling));
  const other = isReturn && before?.type === "IfStatement" && !before.alternate && onlyStatement(before.consequent);
  return before && other ? { choice: [before, statement], outcome: false, other } : undefined;
}

/** Set where the code gives the subject as it is when that fits, and the arm when it does not. */
export function idiomOf(cut: Cut): Idiom | undefined {
  const { source, subject } = cut;
  if (!isHarmless(subject)) return undefined;
  const { arm, keeps } = armOf(cut);
  const { parent } = arm;
  const idiom = (test: Node, outcome: boolean, choice: Idiom["choice"], statement?: Node): Idiom | undefined => {
    const sizeTest = sizeTestOf(cut, test);
    return sizeTest?.whenOver === outcome ? { ...sizeTest, arm, keeps, choice, statement } : undefined;
  };
  if (parent.type === "ConditionalExpression" && parent.test !== arm) {
    const other = parent.consequent === arm ? parent.alternate : parent.consequent;
    return areAlike(source, other, subject) ? idiom(parent.test, parent.consequent === arm, [parent]) : undefined;
  }

  const statement = closest(arm, isStatement);
  const found = statement && choiceOf(statement);
  if (!statement || found?.choice[0].type !== "IfStatement") return undefined;
  const squeezed = (code: string): string => code.replace(/[\s;]+/g, "");
  const { text } = source;
  const uncut =
    text.slice(startOf(statement), startOf(arm)) + source.textOf(subject) + text.slice(endOf(arm), endOf(statement));
  const isStoredBack =
    parent.type === "AssignmentExpression" && parent.operator === "=" && areAlike(source, parent.left, subject);
  const isWhole = found.other
    ? squeezed(source.textOf(found.other)) === squeezed(uncut)
    : isInPlace(cut) || (isStoredBack && parent.parent === statement);
  return isWhole ? idiom(found.choice[0].test, found.outcome, found.choice, statement) : undefined;
}

/** Whether the test and the cut stand for one limit: the same number, or one less the room for a marker. */
export function isSameLimit(cut: Cut, threshold: Node, cap: Cap): boolean {
  const isEcho = cap.file === cut.source.file && cap.echoes.some(([start]) => start === startOf(threshold));
  return isEcho || termsOf(cut, cut.limit).some((term) => areAlike(cut.source, term, threshold));
}

/** After `length >= 80` nothing was 80 long, unless the cut and its marker make it so. */
export function reachesThreshold({ source, limit }: Cut, { isStrict, threshold, arm }: Idiom): boolean {
  if (isStrict || areAlike(source, limit, threshold)) return true;
  const kept = resolved(source.tree, limit);
  const isLess = kept.type === "BinaryExpression" && kept.operator === "-";
  const room = isLess ? literalValue(kept.right) : (literalValue(threshold) ?? NaN) - (literalValue(kept) ?? NaN);
  return (
    (room ?? NaN) <=
    partsOf(arm)
      .map((part) => wordsOfPart(source, part) ?? "")
      .join("").length
  );
}

/** Leaves of a choice between statements only the one that holds the arm. */
export function dropChoice(change: Change, { source }: Cut, { choice, statement }: Idiom): void {
  if (!statement) return;
  change.replace(source, [startOf(choice[0]), startOf(statement)], source.language.leadOf(source, choice[0]));
  change.replace(source, [endOf(statement), endOf(choice.at(-1) ?? statement)], "");
}

/** Whether this gives a marker for a subject that is too long, and otherwise nothing. */
function isMarkerIfOver(cut: Cut, part: Node): boolean {
  const choice = resolved(cut.source.tree, part);
  if (choice.type !== "ConditionalExpression") return false;
  const test = sizeTestOf(cut, choice.test);
  if (!test) return false;
  const [over, within] = test.whenOver ? [choice.consequent, choice.alternate] : [choice.alternate, choice.consequent];
  return stringValue(within) === "" && areMarkers(cut.source, partsOf(over));
}

/** The statement `if (s.length > 60) piece += "..."`, right after the piece is stored. */
function markingStatement(cut: Cut): Node | undefined {
  const holder = outer(cut.site).parent;
  const target = holder.type === "VariableDeclarator" ? holder.id : "left" in holder ? holder.left : undefined;
  const [next] = target ? statementsAfter(holder.parent) : [];
  if (!target || next?.type !== "IfStatement" || next.alternate || !sizeTestOf(cut, next.test)?.whenOver)
    return undefined;
  const only = onlyStatement(next.consequent);
  const added = only?.type === "ExpressionStatement" ? only.expression : undefined;
  if (added?.type !== "AssignmentExpression" || added.operator !== "+=") return undefined;
  return nameOf(added.left) === nameOf(target) && areMarkers(cut.source, partsOf(added.right)) ? next : undefined;
}

/** Drops the markers that only a subject over the limit gets. `isOver` says that no other reaches the cut. */
export function dropMarkers(change: Change, cut: Cut, isOver: boolean): void {
  const { source, keeps } = cut;
  const neighbour = neighbourOf(cut.site, keeps);
  if (neighbour && isMarkerIfOver(cut, neighbour)) dropPart(change, source, neighbour);
  else if (neighbour && isOver) dropMarker(change, cut, neighbour, contentOf(cut)?.content === "text");
  const statement = markingStatement(cut);
  if (statement) source.language.deleteStatement(change, source, statement);
}
