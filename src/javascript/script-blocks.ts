export interface ScriptBlock {
  /** Offsets of the code between the tags. */
  start: number;
  end: number;
  /** The `lang` attribute, if there is one. */
  lang: string | undefined;
}

interface Tag {
  name: string;
  attributes: string;
  start: number;
  end: number;
  isClosing: boolean;
}

export type Framework = "vue" | "svelte";

const COMMENT_OR_TAG = /<!--|<(\/?)([a-z][\w:-]*)(?=[\s/>])/gi;
const QUOTED_OR_TAG_END = /=\s*"[^"]*"|=\s*'[^']*'|>/g;
const ATTRIBUTE = /([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const SCRIPT_TYPE = /^(module|(text|application)\/(java|ecma|type)script)$/i;

/** The component's own scripts: not those in a comment, in markup or in a custom block. */
export function findScriptBlocks(text: string, framework: Framework): ScriptBlock[] {
  const blocks: ScriptBlock[] = [];
  let tag = nextTag(text, 0);
  while (tag) {
    let resume = tag.end;
    if (!tag.isClosing && !isSelfClosing(tag) && opensBlock(text, tag, framework)) {
      resume = tag.name === "template" ? endOfTemplate(text, tag) : endOfRawText(text, tag);
      const type = attributeOf(tag, "type") ?? "module";
      if (tag.name === "script" && SCRIPT_TYPE.test(type)) {
        blocks.push({ start: tag.end, end: resume, lang: attributeOf(tag, "lang") });
      }
    }
    tag = nextTag(text, resume);
  }
  return blocks;
}

/** Blanks all but the blocks, so that every offset in the result is an offset in the whole file. */
export function keepOnly(text: string, blocks: readonly ScriptBlock[]): string {
  let code = "";
  for (const block of blocks) {
    // In place of `</`: end a line comment and a statement, so that no block runs on into the next.
    const separator = block.end < text.length ? "\n;" : "";
    code = code.padEnd(block.start) + text.slice(block.start, block.end) + separator;
  }
  return code;
}

function opensBlock(text: string, tag: Tag, framework: Framework): boolean {
  if (framework === "vue") return true;
  // Svelte's markup is at the top level too, and may hold a tag in a string: {@html "<script>"}.
  return ["script", "style", "svelte:head"].includes(tag.name) && !/["'`]/.test(text.charAt(tag.start - 1));
}

function nextTag(text: string, from: number): Tag | undefined {
  for (let found = search(COMMENT_OR_TAG, text, from); found;) {
    const [opening, slash, name] = found;
    const inside = found.index + opening.length;
    if (name === undefined) {
      const close = text.indexOf("-->", inside);
      found = close < 0 ? null : search(COMMENT_OR_TAG, text, close);
      continue;
    }
    let last = search(QUOTED_OR_TAG_END, text, inside);
    while (last && last[0] !== ">") last = search(QUOTED_OR_TAG_END, text, last.index + last[0].length);
    if (!last) return undefined;
    const attributes = text.slice(inside, last.index);
    return { name: name.toLowerCase(), attributes, start: found.index, end: last.index + 1, isClosing: slash === "/" };
  }
  return undefined;
}

function endOfRawText(text: string, tag: Tag): number {
  return search(new RegExp(`</${tag.name}\\s*>`, "gi"), text, tag.end)?.index ?? text.length;
}

function endOfTemplate(text: string, opening: Tag): number {
  if ((attributeOf(opening, "lang") ?? "html") !== "html") return endOfRawText(text, opening);
  let depth = 1;
  for (let tag = nextTag(text, opening.end); tag; tag = nextTag(text, tag.end)) {
    if (tag.name === "template" && !isSelfClosing(tag)) depth += tag.isClosing ? -1 : 1;
    if (depth === 0) return tag.start;
  }
  return endOfRawText(text, opening);
}

function isSelfClosing(tag: Tag): boolean {
  return tag.attributes.endsWith("/");
}

function attributeOf(tag: Tag, wanted: string): string | undefined {
  for (const [, name, double, single, bare] of tag.attributes.matchAll(ATTRIBUTE)) {
    if (name === wanted) return double ?? single ?? bare;
  }
  return undefined;
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}
