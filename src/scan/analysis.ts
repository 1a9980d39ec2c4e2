import type { FileFacts } from "../caps/facts.js";
import { detect } from "../detect/detect.js";
import type { SyntaxFault } from "../javascript/parse.js";
import { skipOfContent } from "./content-skips.js";
import { decodeSource, type Parse } from "./languages.js";
import type { SkipReason } from "./model.js";
import { causeOf, MAX_FILE_BYTES, TOO_LARGE } from "./tree.js";

/** A source that the cache knows nothing of. */
export interface Job {
  file: string;
  content: Uint8Array;
  /** `scan.also` names it, so it is analysed even if its content would skip it. */
  isBroughtBack: boolean;
}

/** What a file's content shows. A file that is skipped has no facts and no fault, unless it was brought back. */
export interface Analysis {
  skip?: SkipReason | undefined;
  facts?: FileFacts;
  fault?: SyntaxFault;
  /** The fault may lie with this run, as when memory or stack ran out, so it is not to be stored. */
  isPassing?: true;
}

export function analyse({ file, content, isBroughtBack }: Job, parse: Parse): Analysis {
  let text: string;
  try {
    // A file that is too large is judged by its start, since a generated one should be skipped and not refused.
    text = decodeSource(file, content.subarray(0, MAX_FILE_BYTES));
  } catch (error) {
    return { fault: faultOf(causeOf(error)) };
  }
  const skip = skipOfContent(text);
  if (skip && !isBroughtBack) return { skip };
  if (content.length > MAX_FILE_BYTES) return { skip, fault: faultOf(TOO_LARGE) };
  try {
    const source = parse(file, text);
    if (!("cause" in source)) return { skip, facts: detect(source) };
    return { skip, fault: text.includes("\0") ? faultOf("it holds binary data") : source };
  } catch (error) {
    return { skip, fault: faultOf(causeOfCrash(error)), isPassing: true };
  }
}

function causeOfCrash(error: unknown): string {
  const cause = causeOf(error);
  return cause.includes("call stack") ? "its code is nested too deeply to analyse" : `caplint failed on it: ${cause}`;
}

function faultOf(cause: string): SyntaxFault {
  return { line: 1, column: 1, cause };
}
