// The language-neutral model. Every `file` in it is an absolute path.
import type { RuleName } from "./rules.js";

export const KINDS = ["constant", "slice", "tokens", "schema", "guard", "option"] as const;
export type Kind = (typeof KINDS)[number];

/** Where the bound is written: in code, a settings file, a template, as a share of a run-time size, or in a library. */
export const SOURCES = ["code", "config", "template", "computed", "default"] as const;
export type Source = (typeof SOURCES)[number];

export const UNITS = ["chars", "bytes", "lines", "items", "tokens", "time", "attempts", "other"] as const;
export type Unit = (typeof UNITS)[number];

/** Worst first: a cap takes the worst overflow among its uses. */
export const OVERFLOWS = ["silent", "marked", "unknown", "counted", "refused", "parts"] as const;
export type Overflow = (typeof OVERFLOWS)[number];

/** Most costly first: a cap takes the first axis that one of its uses has. */
export const AXES = ["prompt", "store", "output", "record"] as const;
export type Axis = (typeof AXES)[number];

export const STATUSES = ["door", "failure", "guess", "not-a-cap", "unreviewed", "unnamed"] as const;
export type Status = (typeof STATUSES)[number];

export type Keeps = "head" | "tail" | "both";

/** Each hazard, with the words that messages and reports use for it. */
export const HAZARDS = {
  "cut-json": "it cuts serialized JSON, which will not parse and whose head is usually boilerplate",
  "bare-preview": "it stores a preview with no real size or flag, so no reader can tell whole from cut",
  "schema-instruction": "it is in a tool schema, which a model reads as an instruction",
  "split-surrogate": "it cuts UTF-16 units, and can leave half an emoji in a prompt",
  "ignored-limit": "this `truncate` ignores a bare number and cuts at its default of 30; it reads only `{ length }`",
  "untold-reader": "only a log is told of the cut, while a model, a person or a store gets the shortened text",
} as const;
export type Hazard = keyof typeof HAZARDS;

/** Offsets in UTF-16 units into the decoded text of a file, without its byte order mark. */
export type Range = readonly [start: number, end: number];

/** Lines and columns count from 1; the end is exclusive. */
export interface Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  range: Range;
}

export interface Stop {
  file: string;
  line: number;
}

/** Someone who gets what a cap keeps. */
export interface Receiver {
  axis: Axis;
  /** The API or the rule that identified it. */
  by: string;
  /** A notice of the cut reaches it too. */
  told: boolean;
  /** Its name, where the project declares one. */
  consumer: string | null;
  /** From the cut to the receiver. */
  route: Stop[];
}

/** A receiver that a project names in its registry. */
export interface Declaration {
  /** The end of a callee as it is written, such as `bus.publish`. */
  call: string;
  axis: Axis;
  consumer: string | null;
}

/** Why a walk found no receiver, or may not have found all. */
export interface RouteGap extends Stop {
  why: string;
}

export const OUT_OF_BUDGET = "the walk ran out of its budget here, and there may be more receivers";

/** What is known of a default that a library applies. */
export interface LibraryDefault {
  /** A sentence on what the default is, and on what happens to the excess. */
  about: string;
  /** How to lift it, as an instruction. */
  lift: string;
  /** The package and the version that were read. */
  see: string;
}

/** An outside limit that caplint knows of. It is evidence, and no entry until someone accepts it. */
export interface KnownDoor {
  name: string;
  about: string;
  limit: number;
  see: string;
}

/** What a limit bounds, as far as that says how long it can get. */
export type Subject =
  | "file"
  | "page"
  | "response"
  | "output"
  | "diff"
  | "reply"
  | "text"
  | "description"
  | "request"
  | "address"
  | "password"
  | "command"
  | "error"
  | "label"
  | "id";

/** What can be lost at one place where a cap takes effect, and by whom. */
export interface Stake {
  subject: Subject | null;
  /** What is kept is only a glimpse: it is named so or quoted in an error, or the reader gets the whole too. */
  isPreview: boolean;
  /** The limit is on what may be entered, where a small one is no sign of a caption. */
  isOnInput: boolean;
  axis: Axis | null;
  overflow: Overflow;
  /** The code has a way to tell, and it does not serve: nobody reads the stop reason, or the reader gets no notice. */
  unheard: "stop" | "notice" | null;
}

/** The construct that applies a limit. */
export type Operation =
  | "slice" // slice, substring, substr, subarray
  | "splice"
  | "length" // `xs.length = n`
  | "split"
  | "helper" // a call to a function that cuts, refuses or limits
  | "guard" // a comparison
  | "tokens" // a token key of a model's API
  | "schema" // a schema key, attribute, method or decorator
  | "option" // any other key or argument that is handed on as a limit
  | "query"; // inside SQL, a URL, a shell command or a regular expression

/** The rule that decided an overflow, and where. For `unknown`, that is where the search ended. */
export interface Ruling extends Stop {
  rule: RuleName;
  says: string;
}

/** One place where a cap takes effect. Its span is the whole construct: the call, the comparison or the property. */
export interface Use extends Span {
  file: string;
  operation: Operation;
  /** The enclosing named scopes, as in the key of a literal here. */
  scope: string;
  /** The end of the key of such a literal, after its scopes. */
  label: string;
  /** The root identifier of what is bounded, or the key that takes the limit. */
  subject: string;
  /** The expression that is bounded, where the source has one. */
  subjectRange: Range | null;
  /** The operand that carries the limit, arithmetic included. */
  limitRange: Range;
  unit: Unit;
  overflow: Overflow;
  /** Left out for a use that lies `inside` another. */
  decidedBy?: Ruling;
  keeps: Keeps | null;
  /** The whole is written to a file for the reader. */
  saved: boolean;
  /** Null unless the run followed routes. */
  axis: Axis | null;
  hazards: Hazard[];
  /** It cuts text between UTF-16 units. */
  cutsCodeUnits: boolean;
  /** A model's reply is used under this token limit, and nothing reads why it stopped. */
  uncheckedStop: boolean;
  /** Where the project's own code applies a limit that is handed to it here. */
  inside?: readonly Omit<Use, "axis">[] | undefined;
}

/** A number fixed in the source that bounds an amount. Its span is where the number is written. */
export interface Cap extends Span {
  file: string;
  /** The part of the ID after `#`. Several caps of a file may share it. */
  key: string;
  kind: Kind;
  source: Source;
  value: number;
  /** The name of a `constant`; null for the other kinds. */
  name: string | null;
  unit: Unit;
  overflow: Overflow;
  /** That of its worst use. */
  decidedBy: Ruling;
  keeps: Keeps | null;
  saved: boolean;
  /** These three are empty unless the run followed routes. */
  axis: Axis | null;
  receivers: Receiver[];
  gap: RouteGap | null;
  /** Empty for a cap that bounds no content, and left out unless the run followed routes. */
  stakes?: Stake[];
  hazards: Hazard[];
  /** Sorted by file and position. A literal has the use that it stands in; a constant may have none. */
  uses: Use[];
  /** For a setting, the places where code reads it. Its routes start there. */
  reads?: { file: string; range: Range }[];
  /** Set where its source is `default`. */
  default?: LibraryDefault;
  /** The known door that it feeds, where its value is close to that door's limit or above it. */
  knownDoor?: KnownDoor;
  /** Other literals of the same idiom, such as the 80 in `s.length > 80 ? s.slice(0, 77) + "..." : s`. */
  echoes: Range[];
  /** False where a file that imports the number could still show it to have another unit. */
  isUnitSettled: boolean;
  /** The codemods and `measure` can rewrite this cap's file. */
  rewritable: boolean;
}

/** An exported number that no file read so far uses as a cap. A file that was not read might. */
export interface OpenNumber {
  file: string;
  key: string;
  value: number;
  line: number;
}

/** A place that takes a limit, whatever the value. A use at the same place has the same span. */
export interface LimitSite extends Span {
  kind: Exclude<Kind, "constant">;
  /** The key that a literal would have here. */
  key: string;
}

/** A comment that holds `@kept`, not yet parsed. */
export interface KeptComment extends Span {
  /** The comment without its delimiters. */
  text: string;
  /** Its own line if code shares that; else the first line below that is not a comment. */
  covers: number;
}
