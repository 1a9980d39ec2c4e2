// To remove a cap, its number is taken to be infinite, and each expression around it is worked out again.
import type { Use } from "../../model/cap.js";
import { isMathCall } from "../../sites/numbers/arithmetic.js";
import { literalValue } from "../../sites/numbers/values.js";
import { inequalityOf, lengthOwner } from "../../edit/gates.js";
import { resolved } from "../../syntax/aliases.js";
import type { Call, Node, NodeOf } from "../../syntax/nodes.js";
import { writeTo } from "../../syntax/scopes.js";
import { calleeName, inner, isCall, keyName, nameOf, outer, rangeOf, startOf, endOf } from "../../syntax/shapes.js";
import { isHarmless } from "../harmless.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { requireOnlyCuts } from "./excess.js";
import { dropLimit } from "./limits.js";
import { followField, followMember, followVariable } from "./mentions.js";
import { Removal } from "./removal.js";
import { settle } from "./settle.js";
import { uncut } from "./uncut.js";

/** Whether the value is now plus or minus infinity. */
type Sign = 1 | -1;

const opposite = (sign: Sign): Sign => (sign === 1 ? -1 : 1);
const isSlicing = (node: Node): boolean =>
  isCall(node) && /^(slice|splice|sub(str|string|array))$/.test(calleeName(node));

function liftOperation(
  removal: Removal,
  source: Source,
  operation: NodeOf<"BinaryExpression">,
  node: Node,
  sign: Sign,
): void {
  const { operator, left, right } = operation;
  const other = left === node ? right : left;
  if (!isHarmless(other)) leaveAlone("effect");
  const inequality = inequalityOf(operation, true);
  if (inequality ?? /^[!=]==?$/.test(operator)) {
    const outcome = inequality ? (inequality.larger === node) === (sign === 1) : operator.startsWith("!");
    requireOnlyCuts(removal, source, operation, outcome);
    return settle(removal, source, operation, outcome);
  }
  const isScaled =
    (operator === "*" || (/^\/\/?$/.test(operator) && left === node)) &&
    (literalValue(resolved(source.tree, other)) ?? 0) > 0;
  const isAdded = operator === "+" && !/["'`]/.test(source.textOf(other));
  if (operator === "-") lift(removal, source, operation, left === node ? sign : opposite(sign));
  else if (isScaled || isAdded) lift(removal, source, operation, sign);
  else leaveAlone("needed");
}

/** Whether an amount goes only into the cuts of the cap, at once or under a name. */
function servesUse(removal: Removal, source: Source, amount: Node): boolean {
  const { parent } = outer(amount);
  const reads = parent.type === "VariableDeclarator" ? source.tree.bindingOf(parent.id)?.references : undefined;
  return (reads ?? [amount]).every((read) =>
    /^(slice|splice|split|length)$/.test(useAround(removal, source, read)?.operation ?? ""),
  );
}

/** False for a call that is no arithmetic. */
function liftMath(removal: Removal, source: Source, call: Call, node: Node, sign: Sign): boolean {
  const others = call.arguments.filter((argument) => argument !== node);
  const isClamp = isMathCall(call, "min") || isMathCall(call, "max");
  if (!isClamp && !/^(floor|ceil|round|trunc|Number)$/.test(calleeName(call))) return false;
  if (!others.every(isHarmless)) leaveAlone("effect");
  const loses = isClamp && isMathCall(call, "min") === (sign === 1);
  const isEdge = (other: Node): boolean => literalValue(other) === 0 || lengthOwner(inner(other)) !== undefined;
  const staysInside = isSlicing(outer(call).parent) && others.every(isEdge);
  const [only, second] = others;
  // A trial goes on, since the other bound may be removed too.
  if (!loses || staysInside || (removal.isTrial && sign === 1)) lift(removal, source, call, sign);
  else if (!removal.isNamed && !servesUse(removal, source, call)) leaveAlone("otherWay");
  else if (only && !second && only.type !== "SpreadElement") removal.change.keepOnly(source, call, only);
  else source.language.deleteItem(removal.change, source, node, call.arguments);
  return true;
}

/** A default stays as no limit, since callers and settings may still give a limit of their own. */
function liftDefault(removal: Removal, source: Source, node: Node, choice: Node): void {
  const trial = removal.isTrial ? removal : new Removal(removal);
  const holder = choice.type === "AssignmentPattern" ? source.tree.bindingOf(choice.left) : undefined;
  if (choice.type === "AssignmentPattern" && (!holder || holder.references.some(writeTo))) leaveAlone("needed");
  for (const mention of holder?.references ?? [choice])
    trial.plan(source, mention, () => lift(trial, source, mention, 1));
  if (trial === removal) return;
  trial.finish();
  const unlimited = source.language.unlimited(source, node);
  if (choice.type !== "ConditionalExpression") return removal.change.replace(source, rangeOf(node), unlimited);
  // The whole choice is written again, so that the removal of its other arm waits to see this one.
  const [before, after] = [
    source.text.slice(startOf(choice), startOf(node)),
    source.text.slice(endOf(node), endOf(choice)),
  ];
  removal.change.add(source, { start: startOf(choice), end: endOf(choice), text: before + unlimited + after });
}

/** False where the number is not stored under a name that can be followed. */
function liftHolder(removal: Removal, source: Source, holder: Node, sign: Sign): boolean {
  const visit = (inside: Source, mention: Node): void => lift(removal, inside, mention, sign);
  if (holder.type === "VariableDeclarator") return followVariable(removal, source, holder, visit);
  if (holder.type === "PropertyDefinition") return followField(removal, source, holder, visit);
  const name =
    holder.type === "Property"
      ? keyName(holder.key, holder.computed)
      : holder.type === "TSEnumMember"
        ? keyName(holder.id)
        : undefined;
  return name !== undefined && followMember(removal, source, holder, name, visit);
}

/** The innermost use of the cap that takes this node as its limit. */
function useAround({ cap }: Removal, source: Source, node: Node): Use | undefined {
  return cap.uses.findLast(
    ({ file, operation, range }) =>
      file === source.file && operation !== "guard" && range[0] <= startOf(node) && endOf(node) <= range[1],
  );
}

export function lift(removal: Removal, source: Source, number: Node, sign: Sign): void {
  const node = outer(number);
  const { parent } = node;
  if (parent.type === "BinaryExpression") return liftOperation(removal, source, parent, node, sign);
  if (parent.type === "UnaryExpression" && parent.operator === "-")
    return lift(removal, source, parent, opposite(sign));
  if (isCall(parent) && liftMath(removal, source, parent, node, sign)) return;

  const arms =
    parent.type === "ConditionalExpression" && isHarmless(parent.test) ? [parent.consequent, parent.alternate] : [];
  const isAllInfinite =
    arms.includes(node) && arms.every((arm) => arm === node || /^(Infinity|maxsize)$/.test(nameOf(arm) ?? ""));
  if (isAllInfinite && sign === 1) return lift(removal, source, parent, sign);
  const isDefault =
    (parent.type === "LogicalExpression" && parent.operator !== "&&" && parent.right === node) ||
    (parent.type === "ConditionalExpression" && parent.test !== node) ||
    parent.type === "AssignmentPattern";
  if (isDefault && sign === 1) return removal.planLate(source, node, () => liftDefault(removal, source, node, parent));

  const use = useAround(removal, source, node);
  if (!use && liftHolder(removal, source, parent, sign)) return;
  removal.planLate(source, node, () => {
    if (isSlicing(parent) || (use && /^(split|length)$/.test(use.operation)))
      uncut(removal, source, parent, node, sign, use);
    else if (use && sign === 1 && !removal.isTrial) dropLimit(removal, source, node, use);
    else leaveAlone(use ? "handedOn" : "needed");
  });
}
