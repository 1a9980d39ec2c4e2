import type { FileFacts } from "../model/facts.js";
import { detect, type Detail } from "../sites/detect.js";
import { markupOf } from "../syntax/javascript/markup.js";
import { MAX_NESTING, TOO_DEEP } from "../syntax/javascript/nesting.js";
import { forEachChild } from "../syntax/children.js";
import type { Node } from "../syntax/nodes.js";
import type { SyntaxFault } from "../syntax/source.js";
import { skipOfContent, skipOfSettings } from "./content-skips.js";
import { decodeSource, type Parse, type FrontEndName } from "./languages.js";
import type { SkipReason } from "./model.js";
import { keysSoughtIn, type KeysSought, type SettingKeys } from "./setting-keys.js";
import { causeOf, MAX_FILE_BYTES, TOO_LARGE } from "./tree.js";

/** A source that the cache knows nothing of. */
export interface Job extends Detail {
  file: string;
  language: FrontEndName;
  content: Uint8Array;
  /** `scan.also` names it, so it is analysed even if its content would skip it. */
  isBroughtBack: boolean;
  settingKeys?: SettingKeys | undefined;
  /** In their place, those of an earlier analysis, whose sites this one must number alike. */
  sought?: KeysSought | undefined;
}

/** What a file's content shows. A file that is skipped has no facts and no fault, unless it was brought back. */
export interface Analysis {
  skip?: SkipReason | undefined;
  facts?: FileFacts;
  sought?: KeysSought | undefined;
  fault?: SyntaxFault;
  /** A script of a page that the facts leave out. */
  gap?: SyntaxFault | undefined;
  /** The fault may lie with this run, as when memory or stack ran out, so it is not to be stored. */
  isPassing?: true;
}

export function analyse(job: Job, parse: Parse): Analysis {
  const { file, language, content, isBroughtBack, settingKeys } = job;
  let text: string;
  try {
    // A file that is too large is judged by its start, since a generated one should be skipped and not refused.
    text = decodeSource(file, content.subarray(0, MAX_FILE_BYTES));
  } catch (error) {
    return { fault: faultOf(causeOf(error)) };
  }
  const skip = language === "settings" ? skipOfSettings(text, content.length) : skipOfContent(text, markupOf(file));
  if (skip && !isBroughtBack) return { skip };
  if (content.length > MAX_FILE_BYTES) return { skip, fault: faultOf(TOO_LARGE) };
  try {
    const source = parseWithinLimit(parse, file, text);
    if ("cause" in source) return { skip, fault: text.includes("\0") ? faultOf("it holds binary data") : source };
    const sought = settingKeys ? keysSoughtIn(text, settingKeys) : job.sought;
    const facts = detect({ ...source, settingKeys: sought?.spelled }, job);
    return { skip, facts, sought, gap: source.gap };
  } catch (error) {
    return { skip, fault: faultOf(causeOfCrash(error)), isPassing: true };
  }
}

/** Threads have stacks of different sizes, so the stack must not be what decides. JavaScript is measured as it is parsed. */
function parseWithinLimit(parse: Parse, file: string, text: string): ReturnType<Parse> {
  try {
    const source = parse(file, text);
    if ("cause" in source || source.language === "javascript") return source;
    return isTooDeep(source.program as Node) ? faultOf(TOO_DEEP) : source;
  } catch (error) {
    if (isOverflow(error)) return faultOf(TOO_DEEP);
    throw error;
  }
}

function isTooDeep(program: Node): boolean {
  let nodes = [program];
  for (let level = 0; nodes.length > 0; level++) {
    if (level > MAX_NESTING) return true;
    const below: Node[] = [];
    for (const node of nodes) forEachChild(node, (child) => below.push(child));
    nodes = below;
  }
  return false;
}

function isOverflow(error: unknown): boolean {
  return causeOf(error).includes("call stack");
}

function causeOfCrash(error: unknown): string {
  return isOverflow(error) ? "its code is nested too deeply to analyse" : `caplint failed on it: ${causeOf(error)}`;
}

function faultOf(cause: string): SyntaxFault {
  return { line: 1, column: 1, cause };
}
