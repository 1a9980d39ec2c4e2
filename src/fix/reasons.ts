import { startOf } from "../syntax/shapes.js";
import type { At } from "./trace/names.js";

/** Why a site is left alone. Each reads after "left alone: ". */
export const REASONS = {
  language:
    "`fix` rewrites plain numbers in modules of JavaScript, TypeScript and Python. It does not cover pages, settings, shares or patterns",
  default: "it is a library's default, with no number in the code. `caplint why` says how to lift it",
  kept: "it is kept for a reason, so it must be named by its ID",
  shared: "another cap, which was not chosen, takes effect at the same place",
  shape: "the code has a form that cannot be rewritten safely",
  elsewhere: "its function may be turned into text to run elsewhere, where a new name would not exist",
  early: "an import cycle may call its function before a new name has its value",
  illTyped: "the result would not type-check",
  unreadFile: "a file that may use it does not parse",
  script: "its file is a plain script, or a component with two scripts, and cannot take an import or a constant",
  noImport: "nothing shows how its file is loaded, so an import of the helpers might not resolve",
  noSentinel: "Python takes no sentinel in its source: `caplint measure` observes it as it loads",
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
  notText: "it cuts a list, lines or bytes, and not text by its length: say yourself how many are left out",
  maybeText: "nothing shows that it cuts text",
  notSized: "what it cuts is no text, array or buffer",
  identifier: "it cuts an identifier, a key, a path or a URL",
  parsed: "the text is parsed, searched or compared later",
  unread: "the text is handed to code that is not known only to show it",
  notProse: "nothing shows that a person or a model reads the text",
  rolling: "what it cuts is added to and cut again, so its size is not the size of the whole",
  history: "it takes the latest part of something that keeps growing, which would soon be refused for good",
  padded: "what it cuts may be padding",
  quoted: "its number is also told to the reader, and would be wrong once a notice takes some of the room",
  resumed: "the rest is taken up at the length of what is kept, and a notice would add to that length",
  ignored: "the library ignores this number, and cuts at a default of its own",
  uncaught: "an error here may reach no caller, as in a listener, a timer or a promise that is not awaited",
  hidesError: "an error here would take the place of another, or be dropped unread by a `catch`",
  small: "its limit is, or may be, too small to hold a notice",
  missing: "its limit may be undefined",

  noCut: "it is not known to cut anything, so it must be named by its ID",
  refusal: "it refuses what is too large, so it must be named by its ID",
  otherWay: "over the limit the code does something other than cut, so it must be named by its ID",
  acted: "what it keeps is acted on and not only shown, so it must be named by its ID",
  withheld: "a test other than of size decides who gets the whole, so it must be named by its ID",
  chooses: "it takes a page, a sample or the nearest few, so it must be named by its ID",
  maybeMask: "it keeps so little that it may be a mask, so it must be named by its ID",
  mask: "it hides a part of a secret",
  notSelect: "its query is not shown to be a whole SELECT that only reads",
  exported: "code that is not rewritten may read its export",
  published: "its package exports it to others",
  declares: "code that would go declares a name that the rest uses",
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

export function leaveAlone(reason: Reason, at?: Place | At): never {
  throw new Obstacle(REASONS[reason], at && "node" in at ? at.source.placeOf(startOf(at.node)) : at);
}

/** Gives this place to an obstacle that has none. */
export function withPlace(place: Place, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw error instanceof Obstacle && !error.at ? new Obstacle(error.message, place) : error;
  }
}
