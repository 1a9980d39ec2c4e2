// Whether a subject is text, bytes, lines or another list.
import { JSON_WRITERS } from "../../knowledge/limit-apis.js";
import { isPlural } from "../../knowledge/vocabulary.js";
import type { Unit } from "../../model/cap.js";
import { wordSet, wordsOf } from "../../model/words.js";
import { mentionsOf, perSubject, routineAround } from "../../syntax/aliases.js";
import type { Node, TypeNode } from "../../syntax/nodes.js";
import { calleeName, chainNames, inner, isCall, methodCallOn, parentOf, stringValue } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { formsOf, holderName, ownName } from "./subjects.js";

const TEXT_METHODS = wordSet(`
  trim trimEnd trimStart replace replaceAll toLowerCase toUpperCase normalize substring substr padEnd padStart
  strip rstrip lstrip lower upper`);
const MAKES_TEXT = wordSet("String join toString text str repr decode");
const TAKES_TEXT = wordSet("split startsWith endsWith charAt splitlines");
const LIST_METHODS = wordSet("map flatMap filter sort toSorted reverse toReversed splice flat");
const MAKES_LIST = wordSet(
  "keys values entries items sorted list match findall querySelectorAll find_all Set Map all fetchall find_all order_by listdir most_common",
);
const TAKES_LIST = wordSet("join forEach push shift pop unshift some every reduce find append add delete clear has");
const BYTES_NAME = wordSet("bytes buf stat stats file blob");
const LIST_NAME = wordSet(
  "list array arr queue stack set map cache pool sorted filtered ranked recent sequence df iloc",
);
const TEXT_PLURAL = wordSet("contents details instructions status ts");

export function unitOfType(type: TypeNode | undefined): Unit | undefined {
  if (type?.type === "TSStringKeyword") return "chars";
  if (type?.type === "TSArrayType" || type?.type === "TSTypeOperator") return "items";
  if (type?.type === "TSUnionType") return type.types?.map(unitOfType).find(Boolean);
  return /^(Buffer|Uint8Array)$/.test(type?.typeName?.name ?? "") ? "bytes" : undefined;
}

function unitOfMaking(tree: Tree, form: Node): Unit | undefined {
  if (form.type === "TemplateLiteral" || stringValue(form) !== undefined) return "chars";
  if ((form.type === "LogicalExpression" ? inner(form.right) : form).type === "ArrayExpression") return "items";
  if (!isCall(form)) return unitOfType(tree.bindingOf(form)?.id.typeAnnotation?.typeAnnotation);
  const name = calleeName(form);
  if (name === "splitlines" || name === "readlines") return "lines";
  if (name === "split") return form.arguments[0] && tree.textOf(form.arguments[0]).includes("\\n") ? "lines" : "items";
  if (TEXT_METHODS.has(name) || MAKES_TEXT.has(name) || JSON_WRITERS.has(name) || /^to[A-Z]\w*String$/.test(name))
    return "chars";
  if (name === "encode" && /tokenizer$|encoding$/i.test(chainNames(form).at(-2) ?? "")) return "tokens";
  const isBytes =
    /^(Buffer|Uint8Array)$/.test(chainNames(form)[0] ?? "") || /^(subarray|encode|stat|statSync)$/.test(name);
  return isBytes ? "bytes" : LIST_METHODS.has(name) || MAKES_LIST.has(name) ? "items" : undefined;
}

function unitOfHandling(node: Node): Unit | undefined {
  const call = methodCallOn(node);
  const method = call ? calleeName(call) : "";
  if (TEXT_METHODS.has(method) || TAKES_TEXT.has(method)) return "chars";
  if (LIST_METHODS.has(method) || TAKES_LIST.has(method)) return "items";
  const parent = parentOf(node);
  if (isCall(parent) && /^(join|enumerate)$/.test(calleeName(parent)) && parent.arguments.length === 1) return "items";
  return parent.type === "ForOfStatement" || parent.type === "SpreadElement" ? "items" : undefined;
}

const unitOfHandlings = perSubject((tree, subject, region) =>
  mentionsOf(tree, subject, region).map(unitOfHandling).find(Boolean),
);

const NOW = /^(now(_?ms)?|(Date|performance|datetime)\.now\(\)|time\.(time|monotonic)\(\))$/i;

/** Whether a list notes when something happened, so that its length counts events. */
export const holdsTimes = (tree: Tree, list: Node): boolean =>
  mentionsOf(tree, list, routineAround(tree, list)).some((mention) => {
    const call = methodCallOn(mention);
    const [added] = call && /^(push|append)$/.test(calleeName(call)) ? call.arguments : [];
    return added !== undefined && NOW.test(tree.textOf(added));
  });

export function unitOfOwnName(name: string): Unit {
  const last = wordsOf(name).at(-1) ?? "";
  if (last === "lines") return "lines";
  if (BYTES_NAME.has(last)) return "bytes";
  return (isPlural(last) && !TEXT_PLURAL.has(last)) || LIST_NAME.has(last) ? "items" : "chars";
}

/** `piece` is the expression that is cut from the subject, if there is one. */
export function unitOfSubject(tree: Tree, subject: Node, piece?: Node): Unit {
  const made = formsOf(tree, subject).flatMap((form) => unitOfMaking(tree, form) ?? []);
  const held =
    piece && isCall(subject) && parentOf(piece).type !== "Property" ? unitOfOwnName(holderName(piece) ?? "") : "chars";
  const named = held === "chars" ? unitOfOwnName(ownName(subject) ?? "") : held;
  const isInText = piece !== undefined && /^(TemplateLiteral|BinaryExpression)$/.test(parentOf(piece).type);

  const unit =
    made[0] ??
    (piece && unitOfHandling(piece)) ??
    (isInText && (named === "chars" || tree.language === "javascript")
      ? "chars"
      : unitOfHandlings(tree, subject, routineAround(tree, subject))) ??
    named;
  return unit === "items" && (named === "lines" || made.includes("lines")) ? "lines" : unit;
}
