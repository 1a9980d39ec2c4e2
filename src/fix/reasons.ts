/** Why a site is left alone. Each reads after "left alone: ". */
export const REASONS = {
  python: "`fix` does not cover Python",
  kept: "it is kept for a reason, so it must be named by its ID",
  shared: "another cap, which was not chosen, takes effect at the same place",
  shape: "the code has a form that cannot be rewritten safely",
  elsewhere: "its function is turned into text to run elsewhere, where a new name would not exist",
  script: "its file is a plain script, or a component with two scripts, and cannot take an import or a constant",
  overlap: "its rewrite overlaps another",
  unparsable: "the result would not parse",
  reasonLost: "the rewrite would part a cap from its recorded reason",
  reasonClash: "it would share an entry with a cap that has another reason",
  lostSight: "the cap would no longer be found",

  inString: "its number is in a string that cannot take a name",
  configurable: "its value is worked out at run time already",
  nameTaken: "that name is taken in its file",

  handedOn: "the limit is handed to other code, which may apply a default of its own",
  guard: "it is a test of size, and no cut",
  helper: "it goes through a helper that does more than cut, or whose code was not found",
  window: "it takes a window from the middle, or is one of two ends that are kept",
  lengthens: "setting `length` also lengthens a shorter array",
  notText: "it cuts a list, lines or bytes, and not text by its length",
  maybeText: "nothing shows that it cuts text",
  notSized: "what it cuts is no text, array or buffer",
  identifier: "it cuts an identifier, a key, a path or a URL",
  parsed: "the text is parsed, searched or compared later",
  rolling: "the text is added to and cut again, so a count would be wrong",
  small: "its limit is, or may be, too small to hold a notice",
  missing: "its limit may be undefined",

  parts: "it sends everything in parts, and loses nothing",
  endless: "without it a loop, a retry or a wait could go on for ever",
  effect: "its test has a side effect",
  needed: "its number is needed for something else",
  required: "the API requires this limit",
  lowerDefault: "without it a default may apply that is lower",
  unknownApi: "the API is not known to do without this limit",
} as const;
export type Reason = keyof typeof REASONS;

export interface Place {
  file: string;
  line: number;
  column: number;
}

/** Ends the work on one site. `at` is where the obstacle is, if that is somewhere else. */
export class Obstacle extends Error {
  readonly at: Place | undefined;

  constructor(message: string, at?: Place) {
    super(message);
    this.at = at;
  }
}

export function leaveAlone(reason: Reason, at?: Place): never {
  throw new Obstacle(REASONS[reason], at);
}
