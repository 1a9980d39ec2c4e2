// Whether the code around a cut says that it cut, and by how much.
import { claimOf, isPlural } from "../../knowledge/vocabulary.js";
import { hasWord, plainName, wordSet, wordsOf } from "../../model/words.js";
import { mentionsOf, perRegion, routineAround, signature } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node, NodeOf } from "../../syntax/nodes.js";
import {
  calleeName,
  conditionFor,
  contains,
  endOf,
  inner,
  isCall,
  keyName,
  memberOn,
  nameOf,
  operandsOf,
  outer,
  parentOf,
  perNode,
  propertiesOf,
  startOf,
  statementsOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isSlicing } from "../matchers/cut-shapes.js";
import { sizeReadOf, sizeReads } from "../matchers/sizes.js";
import { sourcesOf } from "../matchers/subjects.js";
import { labelsPart, lastLineOf, singular } from "./captions.js";
import type { Cut } from "./cut-rules.js";
import type { Stop } from "./journey.js";
import { isLog } from "./logs.js";
import {
  best,
  CUT_WORDS,
  ELLIPSIS,
  fieldSign,
  isFlagName,
  isMarker,
  markedIf,
  namesLoss,
  operandSign,
  type Notice,
} from "./signs.js";
import { noticeFromKept, noticeFromSize } from "./size-notices.js";

const RAISES_FLAG = /^[\w.#]*(truncated|capped|clipped) = true\b/i;
const NOISE = /\\[nt]|[\s"'`*_+()[\]<>{}:,/—–-]/g;

const flagsOf = perNode((object) =>
  [...propertiesOf(object)].filter(([name, value]) => isFlagName(name) && !descendants(value).some(isSlicing)),
);

const COUNTS = wordSet("total count num");

/** Each field that holds a count taken elsewhere, as the words for what it counts. None for a bare `total`. */
const countsOf = perNode((object) =>
  [...propertiesOf(object)].flatMap(([name, value]) => {
    const isCount = hasWord(name, COUNTS) && !claimOf(name) && name !== "count";
    const isGiven = /^(Identifier|MemberExpression)$/.test(value.type) && nameOf(value) !== "length";
    return isCount && isGiven ? [wordsOf(name).filter((word) => !COUNTS.has(word))] : [];
  }),
);

function signAfter(raw: string): Notice {
  const [line = ""] = raw.replace(/^(\\n|\s)+/, "").split(/\n|\\n/);
  return markedIf(line === ".." || ELLIPSIS.exec(line.replace(NOISE, ""))?.index === 0 || CUT_WORDS.test(line));
}

function signBefore(raw: string): Notice {
  return markedIf(/(\.\.\.|…|\\u2026)$/.test(lastLineOf(raw).replace(NOISE, "")) || labelsPart(raw));
}

function signInTemplate(tree: Tree, template: NodeOf<"TemplateLiteral">, node: Node): Notice {
  const at = template.expressions.indexOf(node);
  const [before = "", after = ""] = [template.quasis[at]?.value.raw, template.quasis[at + 1]?.value.raw];
  const next = after.replace(NOISE, "") === "" ? template.expressions[at + 1] : undefined;
  const previous = before.replace(NOISE, "") === "" ? template.expressions[at - 1] : undefined;
  const outside = at === template.expressions.length - 1 && after === "" ? signBeside(tree, template) : "silent";
  return best([signBefore(before), signAfter(after), operandSign(tree, next), operandSign(tree, previous), outside]);
}

/** Beside `diff` and `files`, `diffTruncated` says nothing of the files. */
function isOfSibling(flag: string, field: NodeOf<"Property">): boolean {
  const keys = [...propertiesOf(field.parent).keys()].filter(
    (key) => key !== flag && plainName(flag).includes(plainName(key)),
  );
  return keys.some((key) => !isFlagName(key)) && !keys.some((key) => keyName(field.key)?.includes(key));
}

/** The sign that stands next to the piece where it becomes a part of a text, a list or an object. */
function signBeside(tree: Tree, node: Node): Notice {
  const { parent } = node;
  if (parent.type === "TemplateLiteral") return signInTemplate(tree, parent, node);
  if (parent.type === "Property") {
    const flags = flagsOf(parent.parent).filter(([name, value]) => value !== inner(node) && !isOfSibling(name, parent));
    return best(flags.map(([name, value]) => fieldSign(tree, name, value)));
  }
  if (parent.type === "JSXExpressionContainer" && "children" in parent.parent) {
    const { children } = parent.parent;
    const next = children
      .slice(children.indexOf(parent) + 1)
      .find((child) => child.type !== "JSXText" || /\S/.test(child.value));
    if (next?.type === "JSXExpressionContainer") return operandSign(tree, next.expression);
    return next?.type === "JSXText" ? signAfter(next.value) : "silent";
  }
  if (isCall(parent) && isLog(parent)) {
    const at = parent.arguments.indexOf(node);
    const [before = "", after = ""] = [at - 1, at + 1].map((index) => stringValue(parent.arguments[index]));
    return best([signBefore(before), signAfter(after)]);
  }
  // What a call makes of the piece, such as escaping it, stands in its place in a text.
  if (isCall(parent) && /^(TemplateLiteral|BinaryExpression)$/.test(parentOf(parent).type))
    return signBeside(tree, outer(parent));
  let whole = parent;
  while (whole.type === "BinaryExpression" && whole.parent.type === "BinaryExpression") whole = whole.parent;
  const siblings = whole.type === "ArrayExpression" ? whole.elements : operandsOf(whole, "+");
  const at = siblings.findIndex((sibling) => sibling && contains(sibling, node));
  const [previous, next] = [siblings[at - 1] ?? undefined, siblings[at + 1] ?? undefined];
  // In `return text[:n], True` the flag says that it was cut.
  if (whole.parent.type === "ReturnStatement" && next?.type === "Literal" && next.value === true) return "marked";
  const before = stringValue(previous);
  return best([before === undefined ? operandSign(tree, previous) : signBefore(before), operandSign(tree, next)]);
}

/** A helper is given a mark, or says what it left out, as in `const [files, didHitLimit] = list(dir, 200)`. */
export function noticeOfHelper(tree: Tree, call: Call): Notice {
  if (call.arguments.some((argument) => isMarker(tree, argument))) return "marked";
  const holder = parentOf(call);
  if (holder.type !== "VariableDeclarator") return "silent";
  const fields =
    holder.id.type === "Identifier"
      ? mentionsOf(tree, holder.id, tree.program).flatMap((read) => memberOn(read) ?? [])
      : descendants(holder.id).filter((name) => tree.bindingOf(name)?.references.length !== 0);
  return markedIf(fields.some((field) => namesLoss(nameOf(field))));
}

/** In `{ totalFiles, topFiles }` or `{ fileCount, files }`, a count of the same things comes from elsewhere. */
function hasTotalBeside({ parent }: Node): boolean {
  const things = parent.type === "Property" ? wordsOf(keyName(parent.key) ?? "").at(-1) : undefined;
  if (things === undefined || !isPlural(things)) return false;
  return countsOf(parent.parent).some((words) => words.length === 0 || words.map(singular).includes(singular(things)));
}

function hasTruncationFlag(object: Node): boolean {
  return flagsOf(object).some(
    ([name, value]) => /^(is_?|was_?)?truncated$/i.test(name) && !(value.type === "Literal" && value.value === false),
  );
}

/** The sign that stands beside what is kept, or in an object that carries it. */
export function signAlong(tree: Tree, journey: readonly Stop[]): Notice {
  return best(
    journey.flatMap(({ node, isPiece }) => [
      isPiece ? signBeside(tree, node) : "silent",
      markedIf(node.type === "ObjectExpression" && hasTruncationFlag(node)),
      isPiece && hasTotalBeside(node) ? "counted" : "silent",
    ]),
  );
}

/** Where a cut overwrites its own subject, later sizes are those of what is left. */
function overwrittenAt(tree: Tree, cut: Node, subject: Node, journey: readonly Stop[]): number {
  if (!isCall(cut) || calleeName(cut) === "splice") return endOf(cut);
  const write = journey.find(
    ({ node: { parent } }) =>
      parent.type === "AssignmentExpression" && signature(tree, parent.left) === signature(tree, subject),
  );
  return write ? endOf(write.node) : Infinity;
}

const raisesFlag = perRegion((tree, branch) =>
  statementsOf(branch).some((step) => RAISES_FLAG.test(tree.textOf(step))),
);

/** The flag that is raised in the branch that makes a cut. */
export const flagInBranch = ({ tree, site }: Cut): Notice =>
  markedIf(raisesFlag(tree, conditionFor(site)?.consequent ?? site));

/** How many there were before a filter does not tell how many passed it, unless the code takes it for that. */
const isSetAgainstCut = (tree: Tree, { parent }: Node): boolean =>
  parent.type === "BinaryExpression" ||
  (parent.type === "TemplateLiteral" && /limit|showing| of /i.test(tree.textOf(parent)));

/** What is made of the size of the whole, or of the size of what is kept. */
export function noticeOfSizes({ tree, site, subject, journey }: Cut): Notice {
  const region = routineAround(tree, site);
  const sources = sourcesOf(tree, subject);
  const filter = sources.findIndex((form) => isCall(form) && calleeName(form) === "filter");
  const sizes = sources.flatMap((form, at) => {
    const until = overwrittenAt(tree, site, form, journey);
    const isUnfiltered = filter >= 0 && at > filter;
    return sizeReads(tree, form, region).filter(
      (size) => startOf(size) < until && (!isUnfiltered || isSetAgainstCut(tree, size)),
    );
  });
  const keptSizes = journey.flatMap(({ node, isPiece }) => (isPiece ? (sizeReadOf(node) ?? []) : []));
  return best([...sizes.map((size) => noticeFromSize(tree, size, site)), noticeFromKept(tree, keptSizes, site)]);
}
