import type { SkipReason } from "./model.js";

const LEADING_COMMENT = /\s*(?:(?:\/\/|#).*|\/\*[^]*?\*\/|<!--[^]*?-->|["']use \w+["'];?)/gy;
const COMMENT_DECORATION = /^[^\p{L}@]*(?:(?:note|warning|attention|important)\b[^\p{L}@]*)?/iu;

/** Each is about the file itself. A generator's own header, or "titles are auto-generated", matches none. */
const GENERATED_LINES = [
  /^(?:.*\s[-–—:|]\s*)?@(?:auto-?)?generated\b/i,
  /^(?:this|the following) (?:[\w-]+ )?(?:file|code|module|class|source)s? (?:is|was|has been|are|were) (?:auto[- ]?|automatically |machine[- ]|code[- ]?)?generated\b/i,
  /^this is an? (?:auto[- ]?|automatically |machine[- ])?generated\b/i,
  /^(?:auto[- ]?|automatically |machine[- ])generated(?: (?:file|code))?(?:\s*$|\s*[^\w\s]| (?:by|from|with|using|on|at)\b)/i,
  /^(?:code|file) (?:auto-?)?generated (?:by|from)\b/i,
  /^generated (?:file|code)(?:\s*$|\s*[^\w\s])/i,
];
const SAYS_GENERATED = /\b(?:auto-?)?generated\b/i;
const FORBIDS_EDITS = /^(?:.*[.,;:!—–-]\s*)?(?:please )?(?:do not|don't) (?:edit|modify)\b/i;

/** Syntax as only a minifier spaces it. */
const SQUEEZED_SYNTAX = /[;{}](?:var|let|const|if|for|return|function)\b|\)\{|\)=>/g;
const MIN_MINIFIED_LINE = 500;
const MIN_SQUEEZED_DENSITY = 1 / 250;

/** Why a file's text shows that nobody writes it by hand. */
export function skipOfContent(text: string): SkipReason | undefined {
  if (hasGeneratedHeader(text)) return "generated";
  return isMinified(text) ? "minified" : undefined;
}

function hasGeneratedHeader(text: string): boolean {
  const header = (text.match(LEADING_COMMENT) ?? []).join("\n");
  if (!SAYS_GENERATED.test(header)) return false;
  return header
    .split("\n")
    .map((line) => line.replace(COMMENT_DECORATION, ""))
    .some((line) => FORBIDS_EDITS.test(line) || GENERATED_LINES.some((pattern) => pattern.test(line)));
}

/** Most of the text is in long lines of code. A long prompt, table or base64 string is not code. */
function isMinified(text: string): boolean {
  let squeezed = 0;
  for (let start = 0, end: number; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    if (end - start < MIN_MINIFIED_LINE) continue;
    const marks = text.slice(start, end).match(SQUEEZED_SYNTAX)?.length ?? 0;
    if (marks / (end - start) >= MIN_SQUEEZED_DENSITY) squeezed += end - start;
  }
  return squeezed * 2 > text.length;
}
