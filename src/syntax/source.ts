import type { Syntax } from "./python/concrete.js";

export type Language = "javascript" | "python";

export interface SourceComment {
  start: number;
  end: number;
  /** The text between the delimiters. */
  value: string;
}

/** A scalar of a settings file, under the keys and the places in lists that lead to it. */
export interface Setting {
  path: readonly (string | number)[];
  value: unknown;
  start: number;
  end: number;
  /** Whose it is: the project's, a tool's that runs the project, or part of a list of records. */
  owner?: "project" | "tool" | "record";
}

/** Expressions stand in tags and attributes, or in single braces. Plain text has tags alone. */
export type Dialect = "tags" | "braces" | "text";

/** What a front end hands to the detector. Offsets are UTF-16 units into `text`. */
export interface ParsedSource {
  language: Language;
  text: string;
  /** An ESTree program whose nodes have `start` and `end`, or `range`. The detector sets `parent` on them. */
  program: object;
  comments: readonly SourceComment[];
  /** For Python: the module as it is written, which the codemods need to edit its text. */
  concrete?: Syntax;
  settings?: readonly Setting[];
  /** For code: the keys of settings, as plain names, of which it may hold a read; and with a dot, their tables' words. */
  settingKeys?: readonly string[] | undefined;
  /** For a page, a component or a template: its text with the scripts and comments blanked. */
  markup?: { text: string; dialect: Dialect };
}

/** Why a file could not be parsed, and where. */
export interface SyntaxFault {
  line: number;
  column: number;
  cause: string;
}

export function faultAt(text: string, offset: number, cause: string): SyntaxFault {
  const lines = text.slice(0, offset).split(/\r\n|[\n\r\u2028\u2029]/);
  return { line: lines.length, column: (lines.at(-1) ?? "").length + 1, cause };
}
