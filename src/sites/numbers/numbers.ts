// Every number in a file that might be a cap.
import type { Flow, NumberFact } from "../../model/facts.js";
import type { Range } from "../../model/cap.js";
import { claimOf, namesShare } from "../../knowledge/vocabulary.js";
import { resolved } from "../../syntax/aliases.js";
import type { Node } from "../../syntax/nodes.js";
import {
  calleeName,
  conditionFor,
  contains,
  endOf,
  fixedText,
  inner,
  isCall,
  isLoop,
  keyName,
  localAncestors,
  nameOf,
  operandsOf,
  outer,
  parentOf,
  rangeOf,
  startOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isImported } from "./callees.js";
import type { IfLive } from "./slots.js";
import { scopeOfLiteral } from "../keys.js";
import { namingOf } from "./naming.js";
import { boundsInPattern } from "../matchers/patterns.js";
import { numbersInString, type Written } from "../matchers/queries.js";
import { shareAt, type Share } from "../matchers/shares.js";
import { boundsInTemplate } from "../matchers/templates.js";
import { settingCandidates } from "../settings.js";
import { spanOf } from "../sink.js";
import type { Tracer } from "./tracer.js";
import { trailFrom } from "./trail.js";
import { bytesIn, literalValue } from "./values.js";

export interface Candidate extends Pick<NumberFact, "source" | "unit" | "rewritable"> {
  /** What its scope is taken from, or else the scope. */
  scope: Node | string;
  range: Range;
  value: number;
  factors?: number[] | undefined;
  slot: number | null;
  naming: ReturnType<typeof namingOf>;
}

const HAS_DIGIT = /\d/;
const MAY_BE_SIZE = /^[\d.]+ ?[a-z]{1,3}$/i;
const READS_SIZE = /bytes(\.parse)?$|(parse|to)_?(file_?)?size$/i;
const MAY_REPEAT = /[{,]\d+\}/;
const HAS_TAG = /\{[{%]/;
const HAS_ATTRIBUTE = /maxlength=/i;
const DIGITS = /^[1-9][\d_]*$/;

/** The largest expression around a literal that still has a value. */
function widest(literal: Node, valueOf: (node: Node) => number | undefined): Node {
  let node = literal;
  while (valueOf(outer(node).parent) !== undefined) node = outer(node).parent;
  return node;
}

/** A constant such as `KIB`, which is a factor of caps and no cap itself. */
function valueOfFactor(tree: Tree, name: Node, seen: readonly Node[] = []): number | undefined {
  if (name.type !== "Identifier" || claimOf(name.name) !== null || seen.includes(name)) return undefined;
  const value = resolved(tree, name);
  return value === name ? undefined : literalValue(value, (factor) => valueOfFactor(tree, factor, [...seen, name]));
}

const isProduct = (node: Node): boolean => node.type === "BinaryExpression" && node.operator === "*";

/** In the sentinel's other arguments, numbers only describe a cap. */
function describesSentinel(literal: Node): boolean {
  return localAncestors(literal).some(
    (call) => isCall(call) && inner(call) !== call && !contains(call.arguments[0] ?? call, literal),
  );
}

/** The number that takes a smaller one's place: `if (n < 5) n = 5`, `n < 5 ? 5 : n`. */
function isFloor(literal: Node): boolean {
  const { parent } = literal;
  if (!/^(ReturnStatement|AssignmentExpression|ConditionalExpression)$/.test(parent.type)) return false;
  const test = conditionFor(literal)?.test;
  return (
    test?.type === "BinaryExpression" &&
    /^<=?$/.test(test.operator) &&
    literalValue(test.right) === literalValue(literal)
  );
}

/** In the order of the source. */
export function candidatesOf(tree: Tree, tracer: Tracer): Candidate[] {
  if (tree.source.settings) return settingCandidates(tree, tree.source.settings, tracer.graph);
  const found = new Map<Node, Candidate>();
  const mayHaveSentinel = tree.text.includes("caplint");
  const add = (node: Node, value: number, naming: Candidate["naming"], factors: Node[], negated?: Node): true => {
    const flows: Flow[] = [];
    tracer.trace(
      node,
      { ...trailFrom("number", naming?.text ?? "", negated ? "excess" : "amount"), isLiteral: true },
      flows,
    );
    if (flows.length > 0 || naming?.claim) for (const factor of factors) tracer.factors.add(factor);
    const range: Range = [startOf(negated ?? node), endOf(node)];
    const offsets = factors.length > 0 ? factors.map(startOf) : undefined;
    found.set(node, { scope: node, range, value, factors: offsets, slot: tracer.graph.add(flows), naming });
    return true;
  };

  const consider = (node: Node, value: number | undefined, needsClaim: boolean, factors: Node[] = []): boolean => {
    if (found.has(node)) return true;
    if (value === undefined || !(value > 0 && value < Number.MAX_SAFE_INTEGER)) return false;
    const naming = mayHaveSentinel && describesSentinel(node) ? undefined : namingOf(tree, node);
    const isWhole = Number.isInteger(value) || factors.length > 0;
    const mayBeShare = value < 1 && (namesShare(naming?.text ?? "") || parentOf(node).type === "VariableDeclarator");
    if (naming === undefined || (naming?.claim !== "sure" && (needsClaim || !(isWhole || mayBeShare)))) return false;
    return add(node, value, naming, factors);
  };

  /** `-512 * 1024` parses as a product of -512, and means a count from the end. */
  const considerFromEnd = (literal: Node, negated: Node): boolean => {
    const valueOf = (node: Node): number | undefined =>
      literalValue(node, (part) => (part === negated ? literalValue(literal) : undefined));
    const node = widest(negated, valueOf);
    const value = valueOf(node);
    return (
      node !== negated &&
      value !== undefined &&
      /^-[^+-]+$/.test(tree.textOf(node)) &&
      add(node, value, null, [], literal)
    );
  };

  const mayBeConstant = (factor: Node): boolean => {
    const name = nameOf(factor);
    if (name === undefined || claimOf(name) !== null) return false;
    return (
      /^_*[A-Z]/.test(name) || valueOfFactor(tree, factor) !== undefined || isImported(tracer.definitions.of(factor))
    );
  };

  /** `5 * KB`, wherever `KB` is declared. */
  const considerProduct = (operand: Node): boolean => {
    let product = operand;
    while (isProduct(parentOf(product))) product = parentOf(product);
    const [first = product, ...others] = operandsOf(product, "*");
    const negated = first.type === "UnaryExpression" && first.operator === "-" ? first.argument : undefined;
    const operands = [negated ?? first, ...others];
    const factors = operands.filter((part) => literalValue(part) === undefined);
    if (product === operand || factors.length === 0 || !factors.every(mayBeConstant)) return false;
    const value = operands.reduce((total, part) => total * (literalValue(part) ?? 1), 1);
    return negated ? add(product, value, null, factors, negated) : consider(product, value, false, factors);
  };

  const considerShare = (number: Node, { product, value, isOfWindow }: Share): void => {
    const named = namingOf(tree, product);
    if (named === undefined || found.has(number)) return;
    const flows: Flow[] = [];
    tracer.trace(product, trailFrom("number", named?.text ?? ""), flows);
    const slot = tracer.graph.add([{ to: "slot", slot: tracer.graph.add(flows), derived: "share" }]);
    const name = named?.describe();
    const claim = isOfWindow ? (named?.claim ?? null) : null;
    const naming = name ? { text: name.text, claim, describe: () => ({ ...name, claim }) } : null;
    found.set(number, { scope: number, range: rangeOf(number), value, slot, naming, source: "computed" });
  };

  /** "10mb", as it stands or handed to a function that reads such sizes. */
  const considerSize = (string: Node, text: string): void => {
    const call = parentOf(string);
    const node =
      isCall(call) && call.arguments.length === 1 && READS_SIZE.test(tree.textOf(call.callee)) ? call : string;
    const holder = parentOf(node);
    const name = namingOf(tree, node)?.text ?? (holder.type === "Property" ? keyName(holder.key) : undefined);
    if (consider(node, bytesIn(text, name ?? ""), false))
      Object.assign(found.get(node) ?? {}, { unit: "bytes", rewritable: false });
  };

  const withFactors = (node: Node): number | undefined => literalValue(node, (name) => valueOfFactor(tree, name));
  for (const literal of tree.numbers) {
    const { value, parent } = literal;
    const isStep =
      value === 1 &&
      /^(Unary|Call)Expression$/.test(parent.type) &&
      !(isCall(parent) && /^max/i.test(calleeName(parent)));
    const isEquated = parent.type === "BinaryExpression" && /^[!=]=/.test(parent.operator);
    const isMatched = parent.type === "SwitchCase" || (isEquated && !localAncestors(parent).some(isLoop));
    if (value === 0 || isStep || isMatched || parent.type === "MemberExpression" || isFloor(literal)) continue;
    // Hexadecimal that is padded with zeros spells a flag.
    if (tree.text.startsWith("0x0", startOf(literal))) continue;
    const plain = widest(literal, literalValue);
    if (parent.type === "UnaryExpression" && (considerProduct(parent) || considerFromEnd(literal, parent))) continue;
    if (value === 1 && plain === literal && parent.type === "BinaryExpression" && !isProduct(parent)) continue;
    const product = outer(plain).parent.type === "BinaryExpression" ? widest(plain, withFactors) : plain;
    if ((product !== plain && consider(product, withFactors(product), true)) || considerProduct(plain)) continue;
    const share = outer(plain).parent.type === "BinaryExpression" ? shareAt(tree, plain) : undefined;
    if (share) considerShare(plain, share);
    else consider(plain, literalValue(plain), false);
  }
  // A product may hold no literal at all.
  for (const holder of [...found.keys()].map(parentOf)) {
    const reads = holder.type === "VariableDeclarator" ? tree.bindingOf(holder.id)?.references : [];
    for (const read of reads ?? [])
      if (isProduct(read.parent) && !localAncestors(read).some((above) => found.has(above))) considerProduct(read);
  }

  const { markup } = tree.source;
  const inTexts: Candidate[] = [];
  const addWritten = (bounds: readonly Written[], scope: Node | string, more?: Partial<Candidate>): void => {
    for (const { value, range, sink } of bounds)
      inTexts.push({
        scope,
        range,
        value,
        naming: null,
        slot: tracer.graph.add([{ to: "sink", site: tracer.graph.addSite({ sink }) }]),
        ...more,
      });
  };
  for (const node of [...tree.strings, ...tree.patterns]) {
    const text = node.type === "Literal" && typeof node.value !== "string" ? tree.textOf(node) : fixedText(node);
    if (!HAS_DIGIT.test(text)) continue;
    if (node.type === "Literal" && node.parent.type !== "BinaryExpression") {
      if (DIGITS.test(text)) consider(node, Number(text.replaceAll("_", "")), false);
      else if (MAY_BE_SIZE.test(text)) considerSize(node, text);
    }
    addWritten(numbersInString(tree, node), node);
    if (MAY_REPEAT.test(text)) addWritten(boundsInPattern(tree, node), node, { rewritable: false });
    // In an f-string, two braces stand for one.
    const hasTags = HAS_TAG.test(text) && !(tree.language === "python" && node.type === "TemplateElement");
    if ((hasTags || HAS_ATTRIBUTE.test(text)) && node.parent.type !== "ExpressionStatement") {
      const whole = node.type === "TemplateElement" ? node.parent : node;
      const bounds = boundsInTemplate(tree, tree.textOf(whole), "tags", startOf(whole), scopeOfLiteral(node));
      const own = bounds.filter(({ range }) => startOf(node) <= range[0] && range[1] <= endOf(node));
      addWritten(own, node, { source: "template" });
    }
  }
  if (markup) addWritten(boundsInTemplate(tree, markup.text, markup.dialect), "", { source: "template" });
  return [...found.values(), ...inTexts].sort((a, b) => a.range[0] - b.range[0]);
}

/** The candidates that lead somewhere, or whose name is enough. */
export function numberFacts(tree: Tree, candidates: readonly Candidate[], ifLive: IfLive): NumberFact[] {
  return candidates.flatMap(({ scope, range, value, factors, naming, slot: unpruned, ...written }) => {
    const slot = ifLive(unpruned);
    if (slot === null && !naming?.claim) return [];
    return Object.assign(spanOf(tree, range), written, {
      value,
      factors,
      slot,
      scope: typeof scope === "string" ? scope : scopeOfLiteral(scope),
      name: naming?.describe() ?? null,
    });
  });
}
