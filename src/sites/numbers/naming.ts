// The name that a number is given, if it is given one.
import { COUNT_KEYS } from "../../knowledge/limit-apis.js";
import type { Claim, NumberFact } from "../../model/facts.js";
import { claimOf, claimsBound, deniesBound, isLayout, isNoAmount, unitOfName } from "../../knowledge/vocabulary.js";
import { plainName } from "../../model/words.js";
import { routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node, NodeOf } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import {
  calleeName,
  closest,
  conditionFor,
  contains,
  inner,
  isCall,
  isClass,
  isFunction,
  keyName,
  localAncestors,
  nameOf,
  numberValue,
  outer,
  patternFor,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { isMathCall, isPassingCall, settingRead } from "./arithmetic.js";
import { cutByAssignment } from "../matchers/cut-shapes.js";
import { isRunning } from "./holders.js";
import { apiKindOf, callTaking, isPageSize, keyClaims } from "../matchers/key-sinks.js";
import { functionName, joinKey, nameOfRoutineAround, whereaboutsOf } from "../keys.js";
import { optionDescribed, readsOfOption } from "./options.js";
import { isCountedUp } from "../matchers/sizes.js";
import { apiKeyAssigned } from "./tracer.js";

interface Held {
  node: Node;
  /** Set where the number stands in for a missing value: the name of that value, or "" if it has none. */
  fallbackFor: string | undefined;
}

export interface Naming {
  text: string;
  claim: Claim | null;
  /** The names below the scopes, where they are not those around the number. */
  path?: string[];
}

function lastName(wrapped: Node): string {
  const node = inner(wrapped);
  if (node.type === "LogicalExpression") return lastName(node.right) || lastName(node.left);
  if (!isCall(node)) return nameOf(node) ?? "";
  const [first] = node.arguments;
  return stringValue(first) ?? (first && isPassingCall(node, first) ? lastName(first) : calleeName(node));
}

/** The name in the other arm of `typeof limit === "number" ? limit : 20`. */
function testedArm({ test, consequent, alternate }: NodeOf<"ConditionalExpression">, arm: Node): string | undefined {
  const name = lastName(arm === consequent ? alternate : consequent);
  const isPresenceTest =
    test.type !== "BinaryExpression" || !/^[<>]/.test(test.operator) || numberValue(test.right) === 0;
  return name !== "" && isPresenceTest && descendants(test).some((node) => nameOf(node) === name) ? name : undefined;
}

/** Climbs through fallbacks, ternaries and conversions to the expression that something holds. */
function heldExpression(number: Node): Held {
  let fallbackFor: string | undefined;
  for (let node = outer(number); ; node = outer(node.parent)) {
    const { parent } = node;
    if (parent.type === "LogicalExpression" && parent.operator !== "&&") {
      if (parent.right === node) fallbackFor ??= lastName(parent.left);
    } else if (isCall(parent) && parent.callee !== node) {
      const setting = settingRead(parent, node);
      const isClamped = fallbackFor !== undefined && (isMathCall(parent, "min") || isMathCall(parent, "max"));
      // The default of a command's option is not what the chain of calls gives back.
      if (setting !== undefined && /option$/i.test(calleeName(parent)) && !/^get/.test(calleeName(parent)))
        return { node, fallbackFor: setting };
      if (setting !== undefined) fallbackFor ??= setting;
      else if (!isPassingCall(parent, node) && !isClamped && calleeName(parent) !== "useState")
        return { node, fallbackFor };
    } else if (parent.type === "ConditionalExpression" && parent.test !== node) {
      fallbackFor ??= testedArm(parent, node);
    } else {
      return { node, fallbackFor };
    }
  }
}

/** `isFixed`: the name is a constant's, so that a mere hint in it counts. */
function byName(text: string | undefined, isFixed: boolean): Naming | undefined {
  if (text === undefined) return undefined;
  return { text, claim: claimsBound(text) ? "sure" : isFixed && claimOf(text) === "likely" ? "likely" : null };
}

function byVariable(tree: Tree, target: Node): Naming | undefined {
  const binding = tree.bindingOf(target);
  const naming = byName(nameOf(target), binding !== undefined && !binding.references.some(writeTo));
  if (naming?.claim && (binding ? isRunning(binding) : isCountedUp(tree, target))) return { ...naming, claim: null };
  if (!naming || !binding || isRunning(binding)) return naming;
  const hasMinimum = (): boolean =>
    (tree.identifiers.get("min") ?? []).some((min) => contains(routineAround(tree, target), min));
  const isSetMax = binding.name === "max" && target.parent.type === "AssignmentPattern" && !hasMinimum();
  return isSetMax ? { ...naming, claim: "sure" } : naming;
}

function byProperty(tree: Tree, property: NodeOf<"Property">, isFallback: boolean): Naming | undefined {
  const object = property.parent;
  const key = keyName(property.key, property.computed) ?? nameOf(property.key);
  if (key === undefined) return undefined;
  const described = /^default(Value)?$/.test(key) ? optionDescribed(object) : undefined;
  if (described !== undefined && (claimsBound(described) || readsOfOption(tree, object).length > 0)) {
    const { variable, path } = whereaboutsOf(object);
    const names = [...variable, ...path];
    const claim = claimsBound(described) ? "sure" : null;
    return { text: described, claim, path: names.at(-1) === described ? names : [...names, described] };
  }
  if (!isFallback && (apiKindOf(key) ?? callTaking(object))) return undefined;
  const isCount = COUNT_KEYS.has(plainName(key)) && plainName(key) !== "pagesize";
  if (keyClaims(key, object) || isCount || apiKindOf(key))
    return { text: key, claim: isPageSize(tree, key, property) ? null : "sure" };
  const isSetting = key === key.toUpperCase() || closest(object, isFunction) === undefined;
  return { text: key, claim: isSetting && claimOf(key) === "likely" ? "likely" : null };
}

function byHolder(tree: Tree, { node, fallbackFor }: Held): Naming | undefined {
  const { parent } = node;
  switch (parent.type) {
    case "VariableDeclarator": {
      const state = parent.id.type === "ArrayPattern" ? parent.id.elements[0] : undefined;
      const naming = byVariable(tree, state ?? parent.id);
      return naming && state ? { ...naming, path: [naming.text] } : naming;
    }
    case "ArrayExpression": {
      const target = patternFor(node);
      const naming = target && byVariable(tree, target);
      return naming && { ...naming, path: [naming.text] };
    }
    case "AssignmentPattern":
      return byVariable(tree, parent.left);
    case "AssignmentExpression": {
      const target = inner(parent.left);
      const isPlain = /^(\?\?|\|\|)?=$/.test(parent.operator) && !cutByAssignment(tree, parent);
      return isPlain && (apiKeyAssigned(target) === undefined || fallbackFor !== undefined)
        ? byVariable(tree, target)
        : undefined;
    }
    case "PropertyDefinition":
      return byName(keyName(parent.key, parent.computed), true);
    case "TSEnumMember": {
      // A bare `MAX` among the members of an enum is its last tag.
      const naming = byName(keyName(parent.id), true);
      return naming && /^max(imum)?$/i.test(naming.text) ? { ...naming, claim: null } : naming;
    }
    case "Property":
      return parent.parent.type === "ObjectExpression"
        ? byProperty(tree, parent, fallbackFor !== undefined)
        : undefined;
    case "ReturnStatement":
    case "ArrowFunctionExpression": {
      const routine = closest(node, isFunction);
      const text = (routine && functionName(routine)) ?? "";
      const isFloor = numberValue(node) === 1 && conditionFor(parent) !== undefined;
      return claimsBound(text) && !/^(is|has|should|compare)/.test(text)
        ? { text, claim: isFloor ? null : "sure", path: [] }
        : undefined;
    }
    default:
      return undefined;
  }
}

/** Beside a `top_p` in its function or class, a `top_k` tunes sampling. */
function isSampling(tree: Tree, name: string, number: Node): boolean {
  if (!plainName(name).endsWith("topk")) return false;
  const around = closest(number, (node) => isFunction(node) || isClass(node)) ?? tree.program;
  return /(\b|_)top_?p\b/i.test(tree.textOf(around));
}

/** The 20 of `max(widths) if widths else 20` stands in for a measure, and the 1 of `min(n, MAX) or 1` is a floor. */
function isStandIn(number: Node): boolean {
  const { parent } = number;
  const other =
    parent.type === "LogicalExpression"
      ? parent.left
      : parent.type === "ConditionalExpression"
        ? parent.consequent
        : number;
  if (!isCall(other)) return false;
  const isMeasure = isMathCall(other, "max") && other.arguments.length === 1;
  return isMeasure || (isMathCall(other, "min") && numberValue(number) === 1);
}

/** The `examples` of a tool or a field are shown, and never run. */
function isInExample(number: Node): boolean {
  if (number.parent.type !== "Property") return false;
  const holders = localAncestors(number).map((above) => (above.type === "Property" ? keyName(above.key) : undefined));
  return [...holders, nameOfRoutineAround(number)].includes("examples");
}

/** Null for a number without a name; undefined for one whose name says that it is no upper bound. */
export function namingOf(
  tree: Tree,
  number: Node,
): (Naming & { describe: () => NumberFact["name"] }) | null | undefined {
  if (isInExample(number)) return undefined;
  const held = heldExpression(number);
  const own = byHolder(tree, held);
  const fallback = held.fallbackFor ? byName(held.fallbackFor, false) : undefined;
  const text = (own ?? fallback)?.text;
  if (text === undefined) return null;
  if (isStandIn(number)) return undefined;
  const claim = own?.claim ?? (isLayout(text) ? null : (fallback?.claim ?? null));
  if (isSampling(tree, text, number)) return undefined;
  if (deniesBound(text) || (!claim && [text, fallback?.text ?? ""].some(isNoAmount))) return undefined;
  const describe = (): NumberFact["name"] => {
    const { scopes, variable, path } = whereaboutsOf(held.node);
    const names = own ? (own.path ?? [...variable, ...path]) : [text];
    const unit = unitOfName(text) ?? unitOfName(fallback?.text ?? "") ?? unitOfName(names.at(-2) ?? "");
    return { text, key: joinKey([...scopes, ...names]), claim, unit };
  };
  return { text, claim, describe };
}
