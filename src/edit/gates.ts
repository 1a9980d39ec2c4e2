// In `s.length > 80 ? s.slice(0, 77) : s` only long text reaches the cut. The test before it is its gate,
// and the short calls have to be counted there.
import { resolved, signature } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Comparison, Node } from "../syntax/nodes.js";
import { inner, isLoop, localAncestors, nameOf, numberValue, statementsOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { type Code, leaveAlone } from "./probe.js";
import type { Target } from "./targets.js";
import { isMentionOfCap } from "./value.js";

/** A comparison that has come out one way: `larger > smaller`, or `>=`. */
export interface Inequality {
  larger: Node;
  smaller: Node;
  isStrict: boolean;
}

interface Condition extends Inequality {
  /** False for one of several alternatives, and for the test of a loop. */
  isDecisive: boolean;
  comparison: Node;
}

/** A condition, with the test that it is part of and the outcome of that test which lets the cut run. */
type Branch = Condition & { test: Node; outcome: boolean };

export interface Gate extends Branch {
  /** The subject, as it is written in the comparison. */
  owner: Node;
  /** Nothing but the comparison decides the test. */
  isWholeTest: boolean;
  /** False where it holds the length of something else against the cap. */
  isOfSubject: boolean;
}

export function inequalityOf({ operator, left, right }: Comparison, outcome: boolean): Inequality | undefined {
  if (!/^[<>]=?$/.test(operator)) return undefined;
  const [larger, smaller] = operator.startsWith(">") === outcome ? [left, right] : [right, left];
  return { larger, smaller, isStrict: operator.endsWith("=") !== outcome };
}

/** The largest size for which the inequality does not hold, given the code of its smaller side. */
export function largestThatFits({ smaller, isStrict }: Inequality, limit: Code): Code {
  if (isStrict) return limit;
  const number = numberValue(smaller);
  if (number !== undefined) return { code: String(Math.ceil(number) - 1) };
  const lessOne = (code: string): string => (/^[\w$.]+$/.test(code) ? `${code} - 1` : `(${code}) - 1`);
  return { code: lessOne(limit.code), flat: limit.flat && lessOne(limit.flat) };
}

function conditionsIn(tree: Tree, test: Node, outcome: boolean, isDecisive: boolean): Condition[] {
  const node = resolved(tree, test);
  if (node.type === "UnaryExpression" && node.operator === "!") {
    return conditionsIn(tree, node.argument, !outcome, isDecisive);
  }
  if (node.type === "LogicalExpression") {
    const needsBoth = (node.operator === "&&") === outcome;
    return [node.left, node.right].flatMap((side) => conditionsIn(tree, side, outcome, isDecisive && needsBoth));
  }
  const inequality = node.type === "BinaryExpression" ? inequalityOf(node, outcome) : undefined;
  return inequality ? [{ ...inequality, isDecisive, comparison: node }] : [];
}

function alwaysExits(branch: Node): boolean {
  return /^(Return|Throw|Continue|Break)Statement$/.test(statementsOf(branch).at(-1)?.type ?? "");
}

/** The tests in `parent` that decide whether its child runs, each with the outcome that lets it. */
function testsBefore(parent: Node, child: Node): [test: Node, outcome: boolean][] {
  switch (parent.type) {
    case "IfStatement":
    case "ConditionalExpression":
    case "WhileStatement":
      return child === parent.test ? [] : [[parent.test, !("alternate" in parent && child === parent.alternate)]];
    case "LogicalExpression":
      return child === parent.right ? [[parent.left, parent.operator === "&&"]] : [];
    case "BlockStatement":
      return parent.body
        .slice(0, parent.body.indexOf(child))
        .flatMap((earlier) =>
          earlier.type === "IfStatement" && alwaysExits(earlier.consequent) ? [[earlier.test, false]] : [],
        );
    default:
      return [];
  }
}

function conditionsFor(tree: Tree, cut: Node): Branch[] {
  const ancestors = localAncestors(cut);
  return ancestors.flatMap((parent, index) =>
    testsBefore(parent, ancestors[index - 1] ?? cut).flatMap(([test, outcome]) =>
      conditionsIn(tree, test, outcome, !isLoop(parent)).map((condition) => ({ ...condition, test, outcome })),
    ),
  );
}

/** The expression that `.length` is read from. */
export function lengthOwner(size: Node): Node | undefined {
  return size.type === "MemberExpression" && nameOf(size) === "length" ? size.object : undefined;
}

/** The one test of the subject's length that guards this cut, with the subject as it is written there. `ofAny` admits another length. */
export function gateOf(tree: Tree, cut: Node, subject: Node, target: Target, ofAny = false): Gate | undefined {
  const written = signature(tree, subject);
  const isSubject = (node: Node): boolean => node.type === inner(subject).type && signature(tree, node) === written;
  const partsOf = (side: Node): Node[] =>
    descendants(side).flatMap((node) => [node, ...descendants(resolved(tree, node))]);
  const isSize = (node: Node): boolean => /length|size|width|count/i.test(nameOf(node) ?? "");

  const isCapsOwn = (side: Node): boolean => partsOf(side).some((node) => isMentionOfCap(node, target));

  const [gate, ...others] = conditionsFor(tree, cut).filter(({ larger, smaller }) => {
    if (isCapsOwn(smaller)) return true;
    const isAboutSubject = partsOf(larger).some(isSubject) && partsOf(larger).some(isSize);
    return isAboutSubject && (numberValue(smaller) ?? Infinity) > 1;
  });
  if (!gate) return undefined;
  const owner = lengthOwner(resolved(tree, gate.larger));
  if (!owner || !gate.isDecisive || others.length > 0) return leaveAlone("gate");
  const [isWholeTest, isOfSubject] = [resolved(tree, gate.test) === gate.comparison, isSubject(inner(owner))];
  const standsIn = ofAny && isWholeTest && isCapsOwn(gate.smaller);
  return isOfSubject || standsIn ? { ...gate, owner, isWholeTest, isOfSubject } : leaveAlone("gate");
}
