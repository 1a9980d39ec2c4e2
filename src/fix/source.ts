import type { Range } from "../model/cap.js";
import { Definitions } from "../sites/numbers/callees.js";
import { seeThroughSentinel } from "../sites/numbers/imports.js";
import { nodeAt } from "../edit/probe.js";
import { descendants } from "../syntax/children.js";
import type { Node } from "../syntax/nodes.js";
import { isLoop, startOf } from "../syntax/shapes.js";
import type { ParsedSource, SourceComment } from "../syntax/source.js";
import { Tree } from "../syntax/tree.js";
import type { Language } from "./language.js";
import type { Place } from "./reasons.js";
import type { Workspace } from "./workspace.js";

const takesSemicolon = ({ type, parent }: Node): boolean =>
  /^((Expression|Return|Throw)Statement|(Variable|Import)Declaration)$/.test(type) && !isLoop(parent);

/** One parsed file, with the habits that new code in it follows. */
export class Source {
  readonly workspace: Workspace;
  readonly language: Language;
  readonly file: string;
  readonly text: string;
  readonly parsed: ParsedSource;
  readonly tree: Tree;
  readonly definitions: Definitions;
  #links: readonly Node[] | undefined;
  #lineEnd: string | undefined;
  #semicolon: ";" | "" | undefined;

  constructor(workspace: Workspace, language: Language, file: string, parsed: ParsedSource) {
    this.workspace = workspace;
    this.language = language;
    this.file = file;
    this.text = parsed.text;
    this.parsed = parsed;
    this.tree = new Tree(parsed);
    this.definitions = new Definitions(this.tree);
    seeThroughSentinel(this.tree, this.definitions);
  }

  get lineEnd(): string {
    const count = (pattern: RegExp): number => this.text.match(pattern)?.length ?? 0;
    return (this.#lineEnd ??= count(/\r\n/g) > count(/(?<!\r)\n/g) ? "\r\n" : "\n");
  }

  get quote(): '"' | "'" {
    const imports = this.tree.statements.flatMap((node) => (node.type === "ImportDeclaration" ? node.source : []));
    const strings = [...imports, ...this.tree.strings.filter(({ parent }) => parent.type !== "JSXAttribute")];
    const opening = (mark: string): number => strings.filter((node) => this.text[startOf(node)] === mark).length;
    return opening("'") > opening('"') ? "'" : '"';
  }

  get semicolon(): ";" | "" {
    if (this.tree.language === "python") return "";
    if (this.#semicolon === undefined) {
      const simple = descendants(this.tree.program).filter(takesSemicolon);
      const ended = simple.filter((statement) => /(?<!\s);$/.test(this.textOf(statement)));
      this.#semicolon = ended.length * 2 >= simple.length ? ";" : "";
    }
    return this.#semicolon;
  }

  /** The statements that import or export. Python has them in functions too. */
  get links(): readonly Node[] {
    const { language, statements } = this.tree;
    const isLink = ({ type }: Node): boolean => /^(TS)?(Import|Export)\w*Declaration$/.test(type);
    return (this.#links ??= (language === "python" ? descendants(statements) : statements).filter(isLink));
  }

  get hasModuleSyntax(): boolean {
    return this.tree.language === "python" || this.links.some(({ type }) => !type.startsWith("TS"));
  }

  /** Its top-level names are globals, which the other scripts of a page may read. */
  get isPlainScript(): boolean {
    return !this.hasModuleSyntax && !/\.[cm][jt]s$/.test(this.file) && !/\b(require\(|exports\b)/.test(this.text);
  }

  nodeAt(range: Range): Node {
    return nodeAt(this.tree, range);
  }

  textOf(node: Node): string {
    return this.tree.textOf(node);
  }

  placeOf(offset: number): Place {
    const [line, column] = this.tree.positionOf(offset);
    return { file: this.file, line, column };
  }

  commentsIn([start, end]: Range): SourceComment[] {
    return this.parsed.comments.filter((comment) => start <= comment.start && comment.end <= end);
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.lineStart(offset), offset))?.[0] ?? "";
  }

  /** Each offset at which the name is written outside comments. Unlike the tree, this sees types and markup. */
  spellingsOf(name: string): number[] {
    return [...this.text.matchAll(wordPattern(name))]
      .map(({ index }) => index)
      .filter((offset) => !this.parsed.comments.some(({ start, end }) => start <= offset && offset < end));
  }

  /** A string literal in the file's quotes. */
  quoted(text: string): string {
    return this.quote + text.replace(/["'\\]/g, "\\$&") + this.quote;
  }
}

/** Answers a question about a file once. */
export function perSource<Answer extends object>(answer: (source: Source) => Answer): (source: Source) => Answer {
  const known = new WeakMap<Source, Answer>();
  return (source) => {
    const found = known.get(source) ?? answer(source);
    known.set(source, found);
    return found;
  };
}

/** Matches a name as a whole identifier. */
export function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![\\w$])${name.replace(/[^\p{ID_Continue}]/gu, (mark) => `\\${mark}`)}(?![\\w$])`, "g");
}
