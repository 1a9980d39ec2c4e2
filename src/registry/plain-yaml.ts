// Reads the few forms that caplint itself writes, one to a line, without the cost of loading the YAML library.
// It reports nothing: whatever is unusual or wrong is left to the library.
import type { ListNode, MapNode, Pair, TextNode, TreeNode } from "./yaml-tree.js";

/** Control characters, and all white space but the space and line ends. */
const UNUSUAL = /[^\P{C}\r\n]|[^\S \r\n]/u;

/** Starts with no indicator, and holds no `: ` and no ` #`. */
const PLAIN = String.raw`(?:[^\s!-#%-'*,\-.:<>-@[\]\x60{-~]|\.\w)(?:[^ :]|:(?=[^ ])| +(?=[^ #]))*?`;
const QUOTED = String.raw`"[^"\\]*"|'[^']*'`;
const ITEM = String.raw`[\w$][\w$./*-]*|${QUOTED}`;
const LIST = String.raw`\[ *(?:(?:${ITEM})(?:, *(?:${ITEM}))* *)?\]`;
const KEY = new RegExp(`^(?:${PLAIN}|${QUOTED})(?=:(?: |$))`);
const VALUE = new RegExp(`^(?:${PLAIN}|${QUOTED}|${LIST})(?= *$| +#)`);
const ITEMS = new RegExp(ITEM, "g");

/** A line that says something. The library refuses a long key and deep nesting, so it is given those lines. */
const LINE = /^( {0,64})(- +)?(?=[^ ])(.{1,1000})$/;
const NOTHING = /^ *(#.*)?$/;

interface Block {
  indent: number;
  node: MapNode | ListNode;
  keys: Set<string>;
}

function textAt(written: string, start: number): TextNode {
  const text = /^["']/.test(written) ? written.slice(1, -1) : written;
  return { type: "text", text, start, end: start + written.length };
}

function scalarAt(written: string, start: number): TextNode {
  const node = textAt(written, start);
  return written === "null" ? { ...node, text: "" } : node;
}

/** `rest` is all that is left of a line. */
function valueAt(rest: string, start: number): TreeNode | undefined {
  const written = VALUE.exec(rest)?.[0];
  if (written === undefined) return undefined;
  if (!written.startsWith("[")) return scalarAt(written, start);
  const items = [...written.matchAll(ITEMS)].map((item) => scalarAt(item[0], start + item.index));
  return { type: "list", items, start, end: start + written.length };
}

function pairAt(line: string, start: number): Pair | undefined {
  const written = KEY.exec(line)?.[0];
  if (written === undefined || /^(""|''|"<<"|'<<')$| $/.test(written)) return undefined;
  const rest = line.slice(written.length + 1).trimStart();
  const value = NOTHING.test(rest)
    ? textAt("", start + written.length + 1)
    : valueAt(rest, start + line.length - rest.length);
  return value && { key: textAt(written, start), value };
}

function blockAt(indent: number, isList: boolean, start: number): Block {
  const node: Block["node"] = isList
    ? { type: "list", items: [], start, end: start }
    : { type: "map", pairs: [], start, end: start };
  return { indent, node, keys: new Set() };
}

/** Adds a line's item or pair to its block, and gives its value. */
function add({ node, keys }: Block, content: string, start: number): TreeNode | undefined {
  if (node.type === "list") {
    const item = valueAt(content, start);
    if (item) node.items.push(item);
    return item;
  }
  const pair = pairAt(content, start);
  if (!pair || keys.has(pair.key.text)) return undefined;
  keys.add(pair.key.text);
  node.pairs.push(pair);
  return pair.value;
}

/** The tree of a mapping, or undefined if any line is of another form. */
export function readPlainYaml(text: string): TreeNode | undefined {
  if (UNUSUAL.test(text)) return undefined;
  const open: Block[] = [];
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    if (NOTHING.test(line)) continue;
    const [, spaces, dash = "", content = ""] = LINE.exec(line) ?? [];
    if (spaces === undefined) return undefined;
    const indent = spaces.length;
    if (open.length === 0) open.push(blockAt(0, false, index));

    const above = open.at(-1);
    const holder = above?.node.type === "map" && indent > above.indent ? above.node.pairs.at(-1) : undefined;
    if (holder && holder.value.start === holder.value.end) {
      const inner = blockAt(indent, dash !== "", index + indent);
      holder.value = inner.node;
      open.push(inner);
    } else if (above && indent > above.indent) return undefined;
    while ((open.at(-1)?.indent ?? 0) > indent) open.pop();

    const block = open.at(-1);
    if (block?.indent !== indent || (block.node.type === "list") !== (dash !== "")) return undefined;
    const value = add(block, content, index + indent + dash.length);
    if (!value) return undefined;
    for (const { node } of open) node.end = value.end;
  }
  return open[0]?.node;
}
