// All that the codemods need to know of a language. What to rewrite is decided on one tree, and only this differs.
import type { Range } from "../model/cap.js";
import type { FunctionNode, Node, NodeOf } from "../syntax/nodes.js";
import type { Binding } from "../syntax/scopes.js";
import type { ParsedSource } from "../syntax/source.js";
import type { Change } from "./edit/change.js";
import type { Edit } from "./edit/edits.js";
import type { Reason } from "./reasons.js";
import type { Source } from "./source.js";
import type { At } from "./trace/names.js";
import type { Workspace } from "./workspace.js";

/** `mixed` is a union of the others, and `other` has no length. */
export type Content = "text" | "list" | "bytes" | "mixed" | "other";

export interface KnownType {
  content: Content;
  mayBeNull?: boolean;
  mayBeUndefined?: boolean;
}

export interface Load {
  specifier: string;
  /** It runs the file before the importer goes on, unlike `import type` and `import()`. */
  isEager: boolean;
}

/** What stands in the way of a new name in `routine`, which must then be declared inside it. */
export interface Doubt {
  routine: Node;
  reason: Reason;
  at: At;
}

/** A module that holds the runtime's functions in a project. */
export interface RuntimeCopy {
  file: string;
  /** Its text with these functions, given the one that it has now. Undefined if that is no copy of ours. */
  textWith(helpers: readonly string[], present: string | undefined): string | undefined;
}

/** What a file gains at its top. */
export interface Head {
  /** The runtime's functions that it now calls, with their names there. */
  helpers: ReadonlyMap<string, string>;
  declarations: readonly string[];
  /** One of its other imports may call the new code. */
  importsFirst: boolean;
  /** All else that changes in it. */
  edits: readonly Edit[];
}

/** The options of a call of the runtime: code, or text to be quoted. Those that are undefined are left out. */
export type Options = Readonly<Record<string, string | { text: string } | undefined>>;

export type IsGone = (range: Range) => boolean;

/** What the tree does not show of the code's meaning. */
interface Reading {
  read(workspace: Workspace, file: string, parsed: ParsedSource): Source;
  loadsIn(text: string): Load[];
  /** Matches an import in a file of any kind, such as a page or a notebook. */
  loadsCode: RegExp;
  typeOf(source: Source, node: Node): KnownType | undefined;
  /** The name under which other files can read a variable by its declaration alone. */
  exportedName(source: Source, binding: Binding): string | undefined;
  /** The spellings that may read the name, and that the tree has no identifier for. */
  hiddenMentionsOf(source: Source, name: string): number[];
  /** Whether its top-level names mix with those of other files. */
  sharesNames(source: Source): boolean;
  /** Undefined where a name from the top of the file is sure to be there when `node` runs. */
  doubtAboutScope(source: Source, node: Node): Doubt | undefined;
  /** Whether something that no walk sees may call this function. */
  isCalledUnseen(routine: At): boolean;
  /** Whether a field of a class matters only to the code that names it. */
  isPlainField(source: Source, field: NodeOf<"PropertyDefinition">): boolean;
  /** Throws where code that is not rewritten may read this export of `origin`. */
  requireKnownReaders(origin: Source, name: string): void;
}

/** How an expression is written. */
interface Expressions {
  spelling: { true: string; false: string; copy: string; toText: string | undefined };
  helperName(helper: string): string;
  /** What follows the subject in a call of the runtime that stands at `place`. */
  optionsCode(source: Source, place: Node, options: Options): string;
  /** The code for no limit, in the place of a default. */
  unlimited(source: Source, node: Node): string;
  /** Puts a name in the place of a number that is written inside a string. False for any other number. */
  nameInString(change: Change, source: Source, range: Range, name: string): boolean;
  /** Where the words of a string, or of a part of a template, are written. */
  wordsRange(source: Source, part: Node): Range;
  /** A value in a template with its braces, if it is put in as it is. */
  fieldRange(source: Source, part: Node): Range | undefined;
  /** Whether any operator may stand where this node does, with no parentheses of its own. */
  standsAlone(source: Source, node: Node): boolean;
  isPrimary(source: Source, node: Node): boolean;
  needsParentheses(source: Source, kept: Node, replaced: Node): boolean;
  /** The range of a choice with the parentheses that it needed, and that a call or a name does not. */
  withParentheses(source: Source, node: Node): Range;
}

/** How statements are written and taken out. Each throws for a form that it cannot edit. */
interface Statements {
  /** Puts the comments of a range that is replaced before their statement. */
  moveComments(change: Change, source: Source, range: Range, comments: readonly string[]): void;
  /** What must come before a plain statement that takes the place of this choice. */
  leadOf(source: Source, choice: Node): string;
  deleteStatement(change: Change, source: Source, node: Node): void;
  /** Puts one branch of a statement in its place. The other goes with its comments. */
  keepBranch(change: Change, source: Source, whole: Node, branch: Node): void;
  /** Deletes one of a list with commas. */
  deleteItem(change: Change, source: Source, item: Node, items: readonly Node[]): void;
  /** Deletes a declarator or an import's specifier, and its statement if nothing else is left of that. */
  deleteDeclared(change: Change, source: Source, node: Node, isGone?: IsGone): void;
  /** The line that declares a constant. */
  constant(source: Source, name: string, value: string): string;
  /** The value as a variable of the environment gives it, and then the lines that refuse a bad one. */
  fromEnvironment(source: Source, name: string, variable: string, fallback: string, least: number): string[];
  /** Puts lines at the top of a function. */
  declareInside(change: Change, source: Source, routine: FunctionNode, lines: readonly string[]): void;
  /** Where the file gets the runtime from; null for the package itself. Throws if it can import neither. */
  runtimeOf(source: Source): RuntimeCopy | null;
  headEdits(source: Source, head: Head): Edit[];
  /** Has the last word on the edits of one site, which it may add to or refuse. `earlier` are those of the others. */
  finish(change: Change, source: Source, earlier: readonly Edit[]): void;
}

export interface Language extends Reading, Expressions, Statements {}
