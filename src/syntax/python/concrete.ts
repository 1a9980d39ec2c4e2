// Tree-sitter's tree, copied into plain objects so that its memory can be freed at once.
import type { Tree } from "web-tree-sitter";

export interface Place {
  start: number;
  end: number;
}

/** A node of Python's grammar. Offsets are UTF-16 units. */
export interface Syntax extends Place {
  type: string;
  /** Its role in its parent. */
  field: string | null;
  /** The named nodes, the operators, and the colons of a slice. */
  children: Syntax[];
}

export const child = (node: Syntax | undefined, field: string): Syntax | undefined =>
  node?.children.find((part) => part.field === field);

export const childrenAs = (node: Syntax, field: string): Syntax[] =>
  node.children.filter((part) => part.field === field);

export const childrenOfType = (node: Syntax, type: string): Syntax[] =>
  node.children.filter((part) => part.type === type);

export const spanning = (first: Place, last: Place): Place => ({ start: first.start, end: last.end });

/** Each question is a call into WebAssembly, so none is asked whose answer is known. */
const LEAVES = new Set("identifier integer float none true false string_start string_content string_end".split(" "));
const WITHOUT_FIELDS = new Set("argument_list string expression_statement list tuple dictionary parameters".split(" "));

/** Walks without recursion, as nesting has no bound. Brackets that only group are left out. */
export function copyTree(tree: Tree): { module: Syntax; comments: Place[]; blocks: Syntax[] } {
  const { language } = tree;
  const cursor = tree.walk();
  const module: Syntax = { type: "module", field: null, start: 0, end: cursor.endIndex, children: [] };
  const comments: Place[] = [];
  const blocks = [module];
  const parents = [module];
  let isDone = !cursor.gotoFirstChild();
  while (!isDone) {
    const parent = parents.at(-1) ?? module;
    const { nodeTypeId } = cursor;
    const type = language.types[nodeTypeId] ?? "";
    const isNamed = language.nodeTypeIsNamed(nodeTypeId);
    if (type === "comment") {
      comments.push({ start: cursor.startIndex, end: cursor.endIndex });
    } else if (isNamed ? type !== "line_continuation" : /^slice$|_operator$|^augmented/.test(parent.type)) {
      const node = {
        type,
        field: WITHOUT_FIELDS.has(parent.type) ? null : cursor.currentFieldName,
        start: cursor.startIndex,
        end: cursor.endIndex,
        children: [],
      };
      parent.children.push(node);
      if (type === "block") blocks.push(node);
      if (isNamed && !LEAVES.has(type) && cursor.gotoFirstChild()) {
        parents.push(node);
        continue;
      }
    }
    while (!isDone && !cursor.gotoNextSibling()) {
      const finished = parents.pop();
      const [grouped] = finished?.type === "parenthesized_expression" ? finished.children : [];
      if (finished && grouped) Object.assign(finished, grouped, { field: finished.field });
      isDone = !cursor.gotoParent();
    }
  }
  cursor.delete();
  return { module, comments, blocks };
}
