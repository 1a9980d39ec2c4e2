// Whether a page size belongs to code that goes on to fetch every page.
import { routineAround } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import {
  chainNames,
  contains,
  isCall,
  isLoop,
  keyName,
  localAncestors,
  nameOf,
  perNode,
  startOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";

const CURSOR =
  /cursor|page_?token|next_?(page|token|link|url)|has_?(more|next)|continuation|^(page|page_?(num|number|index)|offset|skip|next|after|starting_?after|start_?at|(after|before|since)_?(seq|id))$/i;

export const namesCursor = (name: string | undefined): boolean => name !== undefined && CURSOR.test(name);

/** Whether a loop changes a cursor as it goes. */
function advancesCursor(loop: Node): boolean {
  return descendants(loop).some((node) => {
    if (node.type === "UpdateExpression") return namesCursor(nameOf(node.argument));
    if (node.type === "AssignmentExpression") return namesCursor(nameOf(node.left)) || namesCursor(nameOf(node.right));
    return node.type === "VariableDeclarator" && node.parent.parent === loop && namesCursor(keyName(node.id));
  });
}

const pagingLoops = perNode((routine) => descendants(routine).filter(isLoop).filter(advancesCursor));

const FOLLOWS_PAGES = /paginat|^auto_?pag|(request_?all|all_?pages)$/i;

export function isPaged(tree: Tree, site: Node): boolean {
  const around = localAncestors(site);
  if (
    around.some(
      (node) =>
        isCall(node) &&
        (chainNames(node).some((name) => FOLLOWS_PAGES.test(name)) || tree.textOf(node).includes("--paginate")),
    )
  )
    return true;
  const routine = routineAround(tree, site);
  const isAhead = (loop: Node): boolean => routine.type !== "Program" && startOf(loop) > startOf(site);
  return pagingLoops(routine).some((loop) => contains(loop, site) || isAhead(loop));
}

const NEXT_CURSOR =
  /^(before|after|prev|end)_?cursor$|^next_?(cursor|seq|offset|page(_?(token|id))?|token|url|link|start(_?(line|index))?)$/i;

function tellsOfNext(field: Node): boolean {
  if (field.type === "AssignmentExpression")
    return field.left.type === "MemberExpression" && NEXT_CURSOR.test(nameOf(field.left) ?? "");
  if (field.type === "ArrayExpression")
    return field.elements.some((part) => part && NEXT_CURSOR.test(nameOf(part) ?? ""));
  if (field.type !== "Property" || field.parent.type !== "ObjectExpression") return false;
  const key = keyName(field.key) ?? "";
  if (key === "next") return /^(Conditional|Logical)Expression$/.test(field.value.type);
  return NEXT_CURSOR.test(key) && field.value.type !== "Literal";
}

const hasNextCursor = perNode((routine) => descendants(routine).some(tellsOfNext));

/** Whether the function around `site` serves one page, and says where the next one starts. */
export function givesNextCursor(tree: Tree, site: Node): boolean {
  const routine = routineAround(tree, site);
  return routine.type !== "Program" && hasNextCursor(routine);
}
