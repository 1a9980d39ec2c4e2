export type Language = "javascript" | "python";

export interface SourceComment {
  start: number;
  end: number;
  /** The text between the delimiters. */
  value: string;
}

/** What a front end hands to the detector. Offsets are UTF-16 units into `text`. */
export interface ParsedSource {
  language: Language;
  text: string;
  /** An ESTree program whose nodes have `start` and `end`, or `range`. The detector sets `parent` on them. */
  program: object;
  comments: readonly SourceComment[];
}

/** Why a file could not be parsed, and where. */
export interface SyntaxFault {
  line: number;
  column: number;
  cause: string;
}
