// A notice belongs in text that is read by a person or a model, and in nothing that code takes apart or looks up.
import type { Cap } from "../../caps/model.js";
import { endsInWord, hasWord, wordSet, wordsOf } from "../../caps/words.js";
import { isImported } from "../../detect/callees.js";
import { journeyOf, type Stop } from "../../detect/journey.js";
import { functionName } from "../../detect/keys.js";
import { countsUp } from "../../detect/sizes.js";
import { formsOf, ownName } from "../../detect/subjects.js";
import { mentionsOf } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  callOf,
  chainNames,
  closest,
  contains,
  isCall,
  isFunction,
  isLoop,
  keyName,
  methodCallOn,
  nameOf,
  outer,
  startOf,
  stringValue,
} from "../../syntax/shapes.js";
import { leaveAlone, Obstacle } from "../reasons.js";
import type { Source } from "../source.js";
import { areAlike, type Cut } from "./cut.js";
import { isJoin, partsOf, wordsOfPart } from "./markers.js";

const IDENTIFIER = wordSet(`
  id identifier uuid guid key slug slugify name filename basename dirname pathname username hostname path dir
  directory folder stem url uri href src link host domain email hash sha digest fingerprint signature checksum etag
  token secret password nonce branch ref tag locale timezone selector`);
/** In the name of a cap, these come after what it bounds. */
const AMOUNT = wordSet("max limit cap length len chars size");

/** Functions that take text apart, or look something up by it. */
const PARSERS =
  /^(parse\w*|load|safeLoad|eval|Function|RegExp|Number|BigInt|Date|atob|decode\w*|test|exec|has|get|delete|includes|indexOf|startsWith|endsWith|update|query|prepare|querySelector\w*)$/;
const LOCATORS =
  /^(URL|Request|fetch|require|encodeURI\w*|(read|write|append|copy)File(Sync)?|(mkdir|mkdtemp|open|stat|exists|unlink|rm|rename|readdir|access)(Sync)?|create(Read|Write)Stream|[gs]etItem|getElementById|set)$/;
const PARSING_METHODS = wordSet(`
  match matchAll search split indexOf lastIndexOf includes startsWith endsWith slice substring substr charAt at
  localeCompare`);
/** A pattern that keeps only letters and digits makes a slug. */
const SLUG_PATTERN = /^\/\[\^(?=[^\]]*(a-z|\\w))[^\] ]*\]/i;
/** Text that ends so goes on as an address or a name: `/tmp/`, `?q=`, `job-`. */
const OPENS_ADDRESS = /(^|\s)(\S*\/|\S*[?&]\w+=|\w+[-_:.])$/;
const CONTINUES_ADDRESS = /^(\/\w|\/$|\.[a-z]{1,5}$|[-_]\w*$)/;

function isInAddress(source: Source, piece: Node): boolean {
  let whole = piece;
  while (isJoin(whole.parent)) whole = whole.parent;
  const parts = partsOf(whole);
  const words = parts.map((part) => wordsOfPart(source, part) ?? "x");
  const index = parts.indexOf(piece);
  const [before, after] = [words.slice(0, index).join(""), words[index + 1] ?? ""];
  if (index < 0 || /\w:\/\/\S*$/.test(before)) return index >= 0;
  return !/\s|\\n/.test(words.join("")) && (OPENS_ADDRESS.test(before) || CONTINUES_ADDRESS.test(after));
}

/** The name of what takes this value: a variable, a key or an attribute. */
function receiverName({ parent }: Node): string | undefined {
  if (parent.type === "VariableDeclarator") return nameOf(parent.id);
  if (parent.type === "AssignmentExpression") return nameOf(parent.left);
  if (parent.type === "Property") return keyName(parent.key, parent.computed);
  return parent.parent.type === "JSXAttribute" ? keyName(parent.parent.name) : undefined;
}

function checkArgument(call: Call, { node, isPiece }: Stop): void {
  const name = calleeName(call);
  const isFirst = call.arguments[0] === node;
  const isOfPaths = chainNames(call)[0] === "path" || (/^(join|resolve)$/.test(name) && call.arguments.length > 1);
  const isData = /^(Object|Array)Expression$/.test(node.type) || (isCall(node) && calleeName(node) === "stringify");
  if (isData) return;
  if (isOfPaths || (isFirst && LOCATORS.test(name))) leaveAlone("identifier");
  const isDecoded = name === "from" && /^(base64|hex)/.test(stringValue(call.arguments[1]) ?? "");
  if (isFirst && (isDecoded || (PARSERS.test(name) && (isPiece || name === "parse")))) leaveAlone("parsed");
}

function checkStop(source: Source, stop: Stop): void {
  const { node, isPiece } = stop;
  const { parent } = node;
  const isText = isPiece || isJoin(node);
  const isKey = ("property" in parent && parent.property === node) || ("key" in parent && parent.key === node);
  if (isKey || (isText && endsInWord(receiverName(node), IDENTIFIER))) leaveAlone("identifier");
  if (isPiece && isInAddress(source, node)) leaveAlone("identifier");
  if (isCall(parent) && parent.callee !== node) checkArgument(parent, stop);
  if (!isPiece) return;

  const method = methodCallOn(node);
  const isCompared = parent.type === "BinaryExpression" && /^[!=]==?$|^in$/.test(parent.operator);
  const other = isCompared ? (parent.left === node ? parent.right : parent.left) : undefined;
  const isPresenceTest = other && /^(""|''|null|undefined)$/.test(source.textOf(other));
  const isSearched = method !== undefined && PARSING_METHODS.has(calleeName(method));
  if (isSearched || (isCompared && !isPresenceTest) || parent.type === "SwitchStatement") leaveAlone("parsed");
}

/** Where a piece goes on in its file: to the callers of its function, or into a function that it is given to. */
function onward(source: Source, { node, isPiece }: Stop): readonly Node[] {
  const { tree, definitions } = source;
  const { parent } = node;
  if (!isPiece && !isJoin(node)) return [];
  if (parent.type === "ReturnStatement" || parent.type === "ArrowFunctionExpression") {
    const routine = closest(node, isFunction);
    const name = routine && functionName(routine);
    if (endsInWord(name?.replace(/(From|For|Of|To(?!ken))([A-Z].*)?$/, ""), IDENTIFIER)) leaveAlone("identifier");
    const mentions = [...(tree.identifiers.get(name ?? "") ?? []), ...(tree.members.get(name ?? "") ?? [])];
    return mentions.flatMap((mention) => (definitions.of(mention) === routine ? (callOf(mention) ?? []) : []));
  }
  const callee = isCall(parent) ? definitions.of(parent.callee) : undefined;
  if (!isCall(parent) || !callee || isImported(callee) || !isFunction(callee)) return [];
  const parameter = callee.params[parent.arguments.indexOf(node)];
  return (parameter && tree.bindingOf(parameter)?.references) ?? [];
}

function isMadeIdentifier({ source, subject }: Cut, cap: Cap): boolean {
  const forms = formsOf(source.tree, subject);
  const isSlug = (form: Node): boolean =>
    isCall(form) && /^replace/.test(calleeName(form)) && SLUG_PATTERN.test(source.textOf(form.arguments[0] ?? form));
  const bounded = wordsOf(cap.name ?? "").filter((word) => !AMOUNT.has(word));
  return forms.some(isSlug) || hasWord(bounded.at(-1), IDENTIFIER) || endsInWord(ownName(subject), IDENTIFIER);
}

/** Whether the piece is stored where the subject grows: `log = (log + chunk).slice(-1000)`. */
function isRolling({ source, site, subject }: Cut): boolean {
  const store = closest(outer(site), (node) => node.type !== "ConditionalExpression");
  if (store?.type !== "AssignmentExpression") return false;
  const isTarget = (node: Node): boolean => areAlike(source, node, store.left);
  const forms = formsOf(source.tree, subject);
  if (forms.some((form) => isJoin(form) && descendants(form).some(isTarget))) return true;
  const variable = source.tree.bindingOf(store.left)?.id;
  const mayRunAgain = (node: Node): boolean =>
    (isFunction(node) || isLoop(node)) && !(variable && contains(node, variable));
  const isAddedTo = mentionsOf(source.tree, store.left, source.tree.program).some((mention) =>
    countsUp(writeTo(mention)),
  );
  return forms.some(isTarget) && isAddedTo && closest(store, mayRunAgain) !== undefined;
}

/** Throws unless the cut is of free text, as far as its file shows. */
export function requireFreeText(cut: Cut, cap: Cap): void {
  if (isMadeIdentifier(cut, cap)) leaveAlone("identifier");
  if (isRolling(cut)) leaveAlone("rolling");
  const starts = new Set([cut.site]);
  for (const start of starts) {
    for (const stop of journeyOf(cut.source.tree, start)) {
      try {
        if (methodCallOn(stop.node) !== cut.site) checkStop(cut.source, stop);
        for (const next of onward(cut.source, stop)) starts.add(next);
      } catch (error) {
        throw error instanceof Obstacle ? new Obstacle(error.message, cut.source.placeOf(startOf(stop.node))) : error;
      }
    }
  }
}
