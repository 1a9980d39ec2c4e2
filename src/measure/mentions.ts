// The detector lists the uses that it knows for cuts. To say "never cut", every other mention has to be harmless too.
import type { Cap } from "../model/cap.js";
import { isReport } from "../sites/overflow/logs.js";
import { resolved } from "../syntax/aliases.js";
import { descendants } from "../syntax/children.js";
import type { Call, Node, NodeOf } from "../syntax/nodes.js";
import { fixedValue, writeTo } from "../syntax/scopes.js";
import {
  calleeName,
  closest,
  inner,
  isCall,
  isClass,
  isFunction,
  keyName,
  localAncestors,
  methodCallOn,
  nameOf,
  outer,
  parentOf,
  stringValue,
} from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { lengthOwner } from "../edit/gates.js";
import { nodeAt } from "../edit/probe.js";
import type { Sights } from "./sights.js";

/** An expression that holds the cap's number, or one worked out from it. */
export interface Mention {
  file: string;
  tree: Tree;
  node: Node;
  /** Arithmetic has made it another number. */
  isDerived?: boolean;
  /** A use would file its calls under that number, since it cannot trace it to the cap. */
  isRefiled?: boolean;
  /** What it was measured against, as in `rows.length - MAX`. */
  against?: Node | undefined;
}

export interface Sources extends Pick<Sights, "treeOf" | "filesWith"> {
  /** It is the limit of an observed use. */
  isObserved(mention: Mention): boolean;
  /** What this comparison finds too long is observed. */
  isObservedAfter(comparison: Mention, subject: Node): boolean;
  /** The helper, in any file, whose own cuts are observed for this call. */
  helperOf(call: Mention): Mention | undefined;
}

const KEEPS_NUMBER = /^(Math\.\w+|Number|parseInt|Object\.freeze|math\.\w+|min|max|int|abs|round)$/;
const CHECKS_NUMBER = /^(Number\.is\w+|isNaN|isFinite|isinstance)$/;

const isText = (node: Node): boolean =>
  node.type === "TemplateLiteral" ||
  stringValue(node) !== undefined ||
  (node.type === "BinaryExpression" && node.operator === "+" && (isText(node.left) || isText(node.right)));

const isFixed = (node: Node): boolean =>
  descendants(node).every((part) => /^(Literal|UnaryExpression)$/.test(part.type)) ||
  /^(undefined|Infinity)$/.test(nameOf(node) ?? "");

/** Text that holds the number only tells of it, unless that text is a pattern or a query. */
const isNotice = (text: Node): boolean =>
  !localAncestors(text).some(
    (above) => above.type === "TaggedTemplateExpression" || (isCall(above) && calleeName(above) === "RegExp"),
  );

const targetOf = (pattern: Node): Node => (pattern.type === "AssignmentPattern" ? pattern.left : pattern);

/** The variable that a pattern takes this key into. */
function takenFrom(pattern: Node | undefined, key: string | undefined): Node | undefined {
  const properties = pattern?.type === "ObjectPattern" ? pattern.properties : [];
  const taker = properties.find((one) => one.type === "Property" && keyName(one.key, one.computed) === key);
  return taker?.type === "Property" ? targetOf(taker.value) : undefined;
}

const sizeOwnerIn = (tree: Tree, expression: Node): Node | undefined => lengthOwner(resolved(tree, expression));

/** Where a file reads or re-exports a field or an export of this name, and the variables that it takes it into. */
function readsOf(tree: Tree, name: string): { reads: Node[]; locals: Node[] } {
  const reads: Node[] = (tree.members.get(name) ?? []).filter((member) => !writeTo(member));
  const locals: Node[] = [];
  for (const statement of tree.statements) {
    const isLink =
      statement.type === "ImportDeclaration" || (statement.type === "ExportNamedDeclaration" && statement.source);
    for (const specifier of isLink ? statement.specifiers : []) {
      if (specifier.type === "ImportSpecifier" && keyName(specifier.imported) === name) locals.push(specifier.local);
      if (specifier.type === "ExportSpecifier" && keyName(specifier.local) === name) reads.push(specifier.local);
    }
  }
  for (const property of tree.properties) {
    const isTaken = property.type === "Property" && property.parent.type === "ObjectPattern";
    if (isTaken && keyName(property.key, property.computed) === name) locals.push(targetOf(property.value));
  }
  return { reads, locals };
}

/** Whether the number can bound nothing but through the uses that are observed. */
export function isOnlyUsedInSight(cap: Cap, sources: Sources): boolean {
  const visits = new Map<Node, Set<string>>();
  /** A variable that is harmless with the number itself may not be with one worked out from it. */
  function isRevisit(node: Node, { isDerived, isRefiled }: Mention): boolean {
    const [earlier, state] = [visits.get(node) ?? new Set<string>(), `${!isDerived} ${!isRefiled}`];
    if (earlier.has(state)) return true;
    visits.set(node, earlier.add(state));
    return false;
  }
  const ownFiles = [cap.file, ...cap.uses.map(({ file }) => file)];

  /** `words` are those that another file would have to hold to reach the name. */
  function underName(from: Mention, name: string | undefined, words: string[] | undefined): boolean {
    if (name === undefined || name === "default") return false;
    const files = new Set([from.file, ...ownFiles, ...(words ? sources.filesWith([name, ...words], cap.file) : [])]);
    return [...files].every((file) => {
      const tree = sources.treeOf(file);
      if (!tree) return false;
      const { reads, locals } = readsOf(tree, name);
      // A use would file its calls under the derived number.
      if (from.isDerived || from.isRefiled) return reads.length + locals.length === 0;
      return (
        reads.every((node) => isHarmless({ file, tree, node })) &&
        locals.every((node) => inVariable({ file, tree, node }, node))
      );
    });
  }

  function inVariable(from: Mention, id: Node): boolean {
    const binding = from.tree.bindingOf(id);
    if (!binding) return false;
    const { declaration } = binding;
    const isExported =
      declaration.type === "VariableDeclarator" &&
      (from.tree.language === "python"
        ? !closest(declaration, isFunction)
        : declaration.parent.parent.type === "ExportNamedDeclaration");
    if (isRevisit(binding.id, from)) return true;
    const isStepped = binding.references
      .map(writeTo)
      .some((write) => write && "operator" in write && write.operator !== "=");
    const isRefiled = isStepped || (from.isRefiled ?? false) || (from.isDerived === true && !fixedValue(binding));
    return (
      binding.references.every((node) => writeTo(node) !== undefined || isHarmless({ ...from, node, isRefiled })) &&
      (!isExported || underName(from, binding.name, []))
    );
  }

  function inField(from: Mention, holder: Node, name: string | undefined): boolean {
    const call = localAncestors(holder).find(isCall);
    if (call && !KEEPS_NUMBER.test(from.tree.textOf(call.callee))) {
      return isReport(call) || (parentOf(holder.parent) === call && inParameter(from, call, holder.parent, name));
    }
    const owner = closest(
      holder,
      (above) => isClass(above) || isFunction(above) || /^(VariableDeclarator|TSEnumDeclaration)$/.test(above.type),
    );
    const ownerName = owner && "id" in owner && owner.id ? nameOf(owner.id) : undefined;
    return underName(from, name, ownerName === undefined ? (owner ? undefined : []) : [ownerName]);
  }

  function inComparison(from: Mention, comparison: NodeOf<"BinaryExpression">, other: Node): boolean {
    const subject = from.against ?? sizeOwnerIn(from.tree, other);
    return subject ? sources.isObservedAfter({ ...from, node: comparison }, subject) : isFixed(other);
  }

  function inCall(from: Mention, call: Call): boolean {
    const { tree } = from;
    const callee = tree.textOf(call.callee);
    if (KEEPS_NUMBER.test(callee)) return isHarmless({ ...from, node: call });
    if (CHECKS_NUMBER.test(callee) || isReport(call)) return true;
    // With nothing else to work on, it formats the number; or it takes what a cut left over.
    const isAlone = call.arguments.length === 1;
    if (isAlone && parentOf(call).type === "TemplateLiteral" && call.callee.type === "Identifier")
      return isNotice(call);
    if (isAlone && calleeName(call) === "slice" && !from.isDerived) return true;
    return inParameter(from, call, from.node);
  }

  /** `key` is where the number lies in the argument, if that is an object or Python's keyword arguments. */
  function inParameter(from: Mention, call: Call, argument: Node, key?: string): boolean {
    const declaration = from.tree.bindingOf(call.callee)?.declaration;
    const local = declaration?.type === "FunctionDeclaration" ? declaration : resolved(from.tree, call.callee);
    const { file, tree, node: routine } = sources.helperOf({ ...from, node: call }) ?? { ...from, node: local };
    const parameters = isFunction(routine) ? routine.params.map(targetOf) : [];
    let parameter = parameters[call.arguments.findIndex((other) => inner(other) === inner(argument))];
    if ("keywords" in argument) parameter = parameters.find((other) => nameOf(other) === key);
    else if (argument !== from.node) parameter = takenFrom(parameter, key);
    return !!parameter && inVariable({ ...from, file, tree }, parameter);
  }

  function isHarmless(mention: Mention): boolean {
    if (sources.isObserved(mention)) return !mention.isRefiled;
    if (isRevisit(mention.node, mention)) return true;
    const node = outer(mention.node);
    const { parent } = node;
    const onward = (changes?: Partial<Mention>): boolean => isHarmless({ ...mention, node: parent, ...changes });
    switch (parent.type) {
      case "BinaryExpression": {
        const other = parent.left === node ? parent.right : parent.left;
        if (/^([<>]=?|[=!]==?)$/.test(parent.operator)) return inComparison(mention, parent, other);
        if (isText(parent)) return isNotice(parent);
        return onward({ isDerived: true, against: mention.against ?? sizeOwnerIn(mention.tree, other) });
      }
      case "UnaryExpression":
        return parent.operator === "typeof" || onward({ isDerived: true });
      case "ConditionalExpression":
        return parent.test === node ? !mention.against : onward();
      case "IfStatement":
        return !mention.against;
      case "LogicalExpression":
        return onward();
      case "TemplateLiteral":
        return isNotice(parent);
      case "JSXExpressionContainer":
        return parent.parent.type !== "JSXAttribute";
      case "MemberExpression":
        return parent.object === node && methodCallOn(node) !== undefined && isNotice(parent);
      case "CallExpression":
      case "NewExpression":
        return inCall(mention, parent);
      case "VariableDeclarator":
        return inVariable(mention, parent.id);
      case "AssignmentPattern":
      case "AssignmentExpression":
        if (parent.left.type !== "MemberExpression") return inVariable(mention, parent.left);
        return underName(mention, nameOf(parent.left), parent.left.object.type === "ThisExpression" ? undefined : []);
      case "Property":
      case "PropertyDefinition":
        return inField(mention, parent, keyName(parent.key, parent.computed));
      case "TSEnumMember":
        return inField(mention, parent, keyName(parent.id));
      case "ExportSpecifier":
        return underName(mention, keyName(parent.exported), []);
      default:
        return /^(TS|Import)/.test(parent.type);
    }
  }

  const tree = sources.treeOf(cap.file);
  return (
    !!tree &&
    [cap.range, ...cap.echoes].every((range) => isHarmless({ file: cap.file, tree, node: nodeAt(tree, range) }))
  );
}
