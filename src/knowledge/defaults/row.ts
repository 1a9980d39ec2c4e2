import type { Keeps, Overflow, Unit } from "../../model/cap.js";
import type { CallPattern } from "../library-facts.js";

/** Some calls of some packages. */
export interface ApiPattern {
  /** Packages, each with all its subpaths. `x*` stands for all that start so. */
  from: string;
  /** The last members of the path that is called. `list*` stands for all that start so. */
  calls: string;
  /** What the whole path must fit as well. Its members are joined by dots, and calls along it are left out. */
  path?: RegExp;
}

/** A limit that a library applies where the call sets none. Lists are of words, and `max_size` is also `maxSize`. */
export interface DefaultRow extends ApiPattern, Pick<CallPattern, "given" | "without"> {
  /** What sets the limit, with dots into nested options. The first ends the cap's key, and so may never change. */
  options: string;
  value: number;
  unit: Unit;
  overflow: Overflow;
  keeps?: Keeps;
  /** When the row holds, in the manual's words, where its calls do not say. */
  where?: string;
  /** What the call does, with `#` for the value. */
  does: string;
  lift: string;
  /** Where the value was read. */
  see: string;

  /** Only the module itself offers the call, so no graph is built to find it. That spares common names such as `exec`. */
  isOfModule?: true;
  /** The position of the first argument that may hold options. Left out, 0. */
  at?: number;
  /** Python takes that argument by position too. */
  isPositional?: true;
  /** The limit may be set apart from the call, so to mention an option elsewhere in the file sets it. */
  isSetApart?: true;
  /** It stands where a value of these packages becomes a text, and not at a call into them. */
  isPrinted?: true;
  /** It is a framework's setting, and stands where the file first mentions one of `calls`. */
  isMentioned?: true;
  /** The call's `model` is made by this package, from an ID that fits. */
  model?: [from: string, id?: RegExp];
  /** It holds only where the project declares an earlier version of this package. */
  before?: [name: string, version: string];
  /** A call that shows this may be on a client which another file made, or which a function is handed. */
  client?: RegExp;
  /** What the text of a file must fit for such a client to be sought among its exports. */
  maker?: RegExp;
  /** What the text of the call must fit, with the calls that are chained to it. */
  written?: RegExp;
  /** What the text of the file must fit. */
  inFile?: RegExp;
  /** What its path must fit. */
  inPath?: RegExp;

  /** One of these must be read of the result. `await`, `loop` and `whole` stand for awaiting, iterating and handing it on. */
  needs?: string;
  /** To read one of these of the result sets a limit, takes one item, or follows the pages. */
  unless?: string;
  /** The options and the fields of the result by which the next page is asked for. */
  cursors?: string;
  /** In this language, a loop over the result goes through every page. */
  loopsIn?: "javascript" | "python";
  /** The fields of the result that tell of the excess. */
  flags?: string;
  /** The overflow where one of them may be read. Left out, `marked`. */
  told?: Overflow;
}

export const MIB = 1024 * 1024;
