// A regular expression that cuts: it ends in a bounded run of any text, and what it matches is kept.
import { LONGEST_SHORT_ID } from "../../follow/limits/hits.js";
import type { Range, Unit } from "../../model/cap.js";
import type { Sink } from "../../model/facts.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, callOf, isCall, memberOn, nameOf, parentOf, receiverOf, startOf } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { scopeOfLiteral } from "../keys.js";
import { journeyOf } from "../overflow/journey.js";
import { ELLIPSIS } from "../overflow/signs.js";
import { sinkAt } from "../sink.js";
import { surroundingsOf } from "./cuts.js";
import type { Written } from "./queries.js";
import { rootName } from "./subjects.js";

// These read a pattern as the source spells it, in either language, where a backslash may be doubled.
const ANY = String.raw`(?:(?<!\\)\.|\[\^(?:\\.|[^\]\\])*\]|\[(?:\\+[sSdDwW]){2}\])`;
const REPEATED = String.raw`\{(?:\d*,)?$`;
const RUNS: readonly (readonly [RegExp, Unit])[] = [
  [new RegExp(`${ANY}${REPEATED}`), "chars"],
  [new RegExp(String.raw`\((?:\?:)?(?:\.\|\\+n)\)${REPEATED}`), "chars"],
  [new RegExp(String.raw`\((?:\?:)?${ANY}[*+]\??(?:\\+r\?)?\\+n\??\)${REPEATED}`), "lines"],
  [new RegExp(String.raw`\((?:\?:)?(?:\\+S\+\\+s[*+]|\\+s[*+]\\+S\+)\)${REPEATED}`), "other"],
];
/** After the run may come the end of a word, and then a run that takes the rest. Anything else must match, and so validates. */
const ENDING = new RegExp(
  String.raw`^\}\)*(?:\\+b|\\+S[*+]|\\+s|\((?:\?[:=])?\\+s\|\$\))?\)*(?<rest>${ANY}+(?:[*+]|\{\d+,\})\$?)?(?:/[a-z]*|["'${"`"}]+)$`,
);
const STARTS_WITH_RUN = /^(?:\/|[a-z]*["'`]+)(?:\(\?[a-z]+\)|\((?:\?:)?|\\+b|\\+S|\\+s\*)*$/i;
const COMPILES = /^(RegExp|compile)$/;
const MATCHES = /^(match|matchAll|exec|search|findall|finditer)$/;

/** Whether the text of a match is taken, and not just whether or where there is one. */
const isTextTaken = (tree: Tree, match: Call): boolean =>
  journeyOf(tree, match).some(({ node: { parent }, isPiece }) => {
    if (parent.type === "MemberExpression")
      return isPiece && !/^(index|length|start|end|span)$/.test(nameOf(parent) ?? "");
    if (isCall(parent)) return !/^(bool|Boolean|any|all)$/.test(calleeName(parent));
    if (parent.type === "ReturnStatement") return calleeName(match) === "findall";
    return (
      /^(SpreadElement|ForOfStatement)$/.test(parent.type) || ("id" in parent && parent.id?.type === "ArrayPattern")
    );
  });

/** The calls that apply a pattern, each with its subject. */
function applicationsOf(tree: Tree, pattern: Node, isHeld = false): [call: Call, subject: Node | undefined][] {
  const parent = parentOf(pattern);
  if (parent.type === "VariableDeclarator" && !isHeld)
    return (tree.bindingOf(parent.id)?.references ?? []).flatMap((read) => applicationsOf(tree, read, true));
  const member = memberOn(pattern);
  // Python's `re.sub` is lowered to a `replace`, whose one argument holds all but the subject.
  const call = member ? callOf(member) : parent.type === "SequenceExpression" ? parent.parent : parent;
  if (!call || !isCall(call)) return [];
  if (COMPILES.test(calleeName(call))) return applicationsOf(tree, call);
  const isOfModule = /^(re|regex)$/.test(nameOf(receiverOf(call) ?? call) ?? "");
  return [[call, member ? call.arguments[0] : isOfModule ? call.arguments[1] : receiverOf(call)]];
}

/** `limit` is the place of the upper bound in `pattern`, a string or a regular expression. */
export function patternSink(tree: Tree, pattern: Node, limit: Range): Sink | undefined {
  // Most strings that a value is put into have no brace just before it.
  if (!/\{\d*,?(?:\$?\{)?$/.test(tree.text.slice(Math.max(0, limit[0] - 8), limit[0]))) return undefined;
  const source = tree.textOf(pattern);
  const [from, to] = limit.map((offset) => offset - startOf(pattern));
  // A value may be put in by `${n}` or by an f-string, which doubles its own braces.
  const before = source.slice(0, from).replace(/\{?(\{\d*,?)\$?\{$/, "$1");
  const ending = ENDING.exec(source.slice(to).replace(/^\}+/, "}"));
  const [run, unit] = (ending && RUNS.find(([shape]) => shape.test(before))) ?? [];
  if (!run || !unit) return undefined;

  for (const [call, subject] of applicationsOf(tree, pattern)) {
    const method = calleeName(call);
    const isGlobal =
      /^(matchAll|find)/.test(method) ||
      /\/[a-z]*g[a-z]*$/.test(source) ||
      /,\s*["']\w*g/.test(tree.textOf(parentOf(pattern)));
    // Matched again and again, a bare run gives the whole text in pieces.
    if (!subject || (isGlobal && STARTS_WITH_RUN.test(before.replace(run, "")))) continue;
    const isReplaced = /^replace(All)?$/.test(method);
    const keepsRun = isReplaced
      ? ending?.groups?.rest && /[$\\]1/.test(tree.textOf(call))
      : MATCHES.test(method) && isTextTaken(tree, call);
    if (!keepsRun) continue;
    const { around } = surroundingsOf(tree, call, subject, pattern);
    const isMarked = isReplaced && call.arguments.some((argument) => ELLIPSIS.test(tree.textOf(argument)));
    const root = rootName(subject) ?? "value";
    return sinkAt(tree, call, limit, {
      operation: "query",
      kind: "slice",
      scope: scopeOfLiteral(pattern),
      subject: root,
      label: `${root}.pattern`,
      unit,
      keeps: "head",
      overflow: isMarked ? "marked" : around.overflow,
      rule: isMarked ? "sign-beside" : around.rule,
      provesFrom: unit === "chars" ? LONGEST_SHORT_ID + 1 : 3,
    });
  }
  return undefined;
}

export function boundsInPattern(tree: Tree, piece: Node): Written[] {
  const pattern = piece.type === "TemplateElement" ? piece.parent : piece;
  return [...tree.textOf(piece).matchAll(/(?<=[{,])\d+(?=\})/g)].flatMap(({ 0: digits, index }) => {
    const range: Range = [startOf(piece) + index, startOf(piece) + index + digits.length];
    const sink = patternSink(tree, pattern, range);
    return sink ? { value: Number(digits), range, sink } : [];
  });
}
