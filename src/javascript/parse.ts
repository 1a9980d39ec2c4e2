import path from "node:path";
import { parseSync, rawTransferSupported, type OxcError, type ParseResult, type ParserOptions } from "oxc-parser";
import type { ParsedSource, SyntaxFault } from "../syntax/source.js";
import { mayNestTooDeeply, TOO_DEEP, tryParsing } from "./nesting.js";
import { findScriptBlocks, keepOnly } from "./script-blocks.js";

type Dialect = "jsx" | "ts" | "tsx";

/** By extension or `lang` attribute. Plain JavaScript often holds JSX, and reads the same with it allowed. */
const DIALECTS: ReadonlyMap<string, Dialect> = new Map([
  ...["js", "jsx", "mjs", "cjs", "javascript"].map((name) => [name, "jsx"] as const),
  ...["ts", "mts", "cts", "typescript"].map((name) => [name, "ts"] as const),
  ["tsx", "tsx"],
]);

/** The first fits nearly every file. The others allow a top-level `return`, and any top-level `await`. */
const SOURCE_TYPES = ["unambiguous", "commonjs", "module"] as const;

/** Raw transfer is several times as fast as JSON, once its code has been loaded and compiled. */
const LENGTH_TO_REPAY_RAW_TRANSFER = 250_000;

let lengthParsed = 0;
let rawTransfer = rawTransferSupported();

/** Parses JavaScript, TypeScript, or the scripts of a Vue or Svelte component. A fault has a `cause`. */
export function parseJavaScript(file: string, text: string): ParsedSource | SyntaxFault {
  const extension = path.extname(file).slice(1).toLowerCase();
  if (extension !== "vue" && extension !== "svelte") {
    return parseCode(text, text, DIALECTS.get(extension) ?? "jsx");
  }
  const blocks = findScriptBlocks(text, extension);
  let dialect: Dialect = "jsx";
  for (const { lang, start } of blocks) {
    const named = DIALECTS.get(lang ?? "js");
    if (!named) return faultAt(text, start, `scripts in "${lang ?? ""}" are not supported`);
    if (named !== "jsx" && dialect !== "tsx") dialect = named;
  }
  return parseCode(text, keepOnly(text, blocks), dialect);
}

function parseCode(text: string, code: string, dialect: Dialect): ParsedSource | SyntaxFault {
  let furthest = { offset: -1, message: "" };
  const isRisky = mayNestTooDeeply(code);
  for (const options of readingsOf(code, dialect)) {
    const errorsOnTrial = isRisky ? tryParsing(code, options) : [];
    if (!errorsOnTrial) return faultAt(text, 0, TOO_DEEP);
    let error = errorsOnTrial.find(isError);
    if (!error) {
      const result = runParser(code, options);
      error = result.errors.find(isError);
      if (!error) return { language: "javascript", text, program: result.program, comments: result.comments };
    }
    // The reading that got furthest is the one that the author meant.
    const offset = error.labels[0]?.start ?? 0;
    if (offset > furthest.offset) furthest = { offset, message: error.message };
  }
  return faultAt(text, furthest.offset, furthest.message);
}

function isError({ severity }: OxcError): boolean {
  return (severity as string) === "Error";
}

function* readingsOf(code: string, lang: Dialect): Generator<ParserOptions> {
  for (const sourceType of SOURCE_TYPES) yield { lang, sourceType };
  // Most of Flow's annotations are TypeScript's too.
  if (lang === "jsx" && code.includes("@flow")) yield { lang: "tsx", sourceType: "unambiguous" };
}

function runParser(code: string, reading: ParserOptions): ParseResult {
  const options = { ...reading, preserveParens: false };
  lengthParsed += code.length;
  if (!rawTransfer || lengthParsed < LENGTH_TO_REPAY_RAW_TRANSFER) return parseSync("", code, options);
  try {
    return parseSync("", code, { ...options, rawTransfer });
  } catch (error) {
    if (error instanceof RangeError && error.message.includes("call stack")) throw error;
    // Raw transfer reserves gigabytes of address space, which a limit on virtual memory refuses.
    rawTransfer = false;
    return parseSync("", code, options);
  }
}

function faultAt(text: string, offset: number, cause: string): SyntaxFault {
  const lines = text.slice(0, offset).split(/\r\n|[\n\r\u2028\u2029]/);
  return { line: lines.length, column: (lines.at(-1) ?? "").length + 1, cause };
}
