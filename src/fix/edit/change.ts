import type { Cap, Range } from "../../model/cap.js";
import type { Node } from "../../syntax/nodes.js";
import { endOf, rangeOf, startOf } from "../../syntax/shapes.js";
import type { IsGone } from "../language.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { collide, covers, type Edit } from "./edits.js";

export const isStatement = (node: Node): boolean => /(Statement|Declaration|Definition)$/.test(node.type);

/** The edits for one site, in any number of files. They are made together or not at all. */
export class Change {
  readonly edits = new Map<Source, Edit[]>();
  /** The runtime's functions that each file now calls, with their names there. */
  readonly helpers = new Map<Source, Map<string, string>>();
  /** Lines that go at the top of each file, after its imports. */
  readonly declarations = new Map<Source, string[]>();
  /** The caps whose number now stands in a declaration of this name. */
  readonly names = new Map<Cap, string>();
  /** The imports of names that are deleted. */
  readonly deadImports = new Set<Node>();
  /** Set where every expression is sure to keep its type, which spares the compiler a run. */
  keepsTypes = false;
  /** Set where one of the file's other imports may call the new code. */
  importsFirst = false;

  /** An edit inside another one has no effect, whichever came first. */
  add(source: Source, edit: Edit): void {
    const edits = this.edits.get(source) ?? [];
    if (edit.start === edit.end && edit.text === "") return;
    if (edits.some((other) => covers(other, [edit.start, edit.end]))) return;
    const others = edits.filter((other) => !covers(edit, [other.start, other.end]));
    if (others.some((other) => collide(other, edit))) leaveAlone("shape");
    this.edits.set(source, [...others, edit]);
  }

  /** Whether an edit has taken this code away. */
  hasTaken(source: Source, range: Range): boolean {
    return this.edits.get(source)?.some((edit) => covers(edit, range)) ?? false;
  }

  takenFrom(source: Source): IsGone {
    return (range) => this.hasTaken(source, range);
  }

  /** Deletes code together with the comments inside it. */
  erase(source: Source, [start, end]: Range): void {
    this.add(source, { start, end, text: "" });
  }

  /** Comments inside the range move to just before their statement. */
  replace(source: Source, range: Range, text: string, order = 0): void {
    if (this.hasTaken(source, range)) return;
    this.add(source, { start: range[0], end: range[1], text, order });
    const comments = source.commentsIn(range).map(({ start, end }) => source.text.slice(start, end));
    if (comments.length > 0) source.language.moveComments(this, source, range, comments);
  }

  /** Replaces all of `range` but `kept`, which stays in place, so that a cut inside it can be rewritten too. */
  surround(source: Source, [start, end]: Range, kept: Node, before: string, after: string): void {
    const space = /[\w$]/.test(source.text.charAt(start - 1)) ? " " : "";
    this.replace(source, [start, startOf(kept)], space + before, start - end);
    this.replace(source, [endOf(kept), end], after);
  }

  /** Puts a part of an expression in the place of the whole. */
  keepOnly(source: Source, whole: Node, kept: Node): void {
    const { language } = source;
    const [before, after] = language.needsParentheses(source, kept, whole) ? ["(", ")"] : ["", ""];
    this.surround(
      source,
      language.isPrimary(source, kept) && !before ? language.withParentheses(source, whole) : rangeOf(whole),
      kept,
      before,
      after,
    );
  }

  declare(source: Source, lines: readonly string[]): void {
    this.declarations.set(source, [...(this.declarations.get(source) ?? []), ...lines]);
  }
}
