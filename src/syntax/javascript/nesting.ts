// oxc recurses on the native stack, and where that overflows the whole process dies.
import { createRequire } from "node:module";
import type { OxcError, ParserOptions } from "oxc-parser";

export const MAX_NESTING = 1000;

export const TOO_DEEP = `its code is nested more than ${MAX_NESTING} levels deep`;

const [BLANK, WORD, MARK, QUOTE, SLASH, OPENING, CLOSING, SEPARATOR, LINE_END] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const KINDS = new Uint8Array(0x10000).fill(WORD);
for (const [kind, characters] of [
  [BLANK, " \t\r"],
  [MARK, "!#%&*+-.:<=>?@\\^`|~"],
  [QUOTE, "\"'"],
  [SLASH, "/"],
  [OPENING, "([{"],
  [CLOSING, ")]}"],
  [SEPARATOR, ",;"],
  [LINE_END, "\n"],
] as const) {
  for (const character of characters) KINDS[character.charCodeAt(0)] = kind;
}

const [COMMA, OPENING_BRACE, CLOSING_BRACE] = [0x2c, 0x7b, 0x7d];

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'/y;
const COMMENT = /(?<=^|\s)\/\/.*|(?<=^|\n[ \t]*)\/\*[^]*?\*\//y;
const ELSE_FOLLOWS = /;\s*(?:\/\/.*\s*)?else\b/y;
const NEW_STATEMENT = /\n\s*(?:const|let|var|export|import|type|case) |(?<=\}\r?)\n\s*(?!else|catch|finally)[\w/@#]/y;

/**
 * A quick estimate, meant to err on the high side. Each level of nesting takes a token, so it counts the tokens of
 * the statements and list items that are open at once.
 */
export function mayNestTooDeeply(code: string): boolean {
  // The count at each open bracket, which is negative for a brace.
  const open = new Int16Array(MAX_NESTING + 2);
  let depth = 0;
  let tokens = 0;
  for (let at = 0, { length } = code; at < length; at++) {
    const character = code.charCodeAt(at);
    const kind = KINDS[character];
    if (kind === BLANK) continue;
    if (kind !== LINE_END && ++tokens > MAX_NESTING) return true;
    if (kind === WORD) {
      while (at + 1 < length && KINDS[code.charCodeAt(at + 1)] === WORD) at++;
    } else if (kind === OPENING) {
      open[++depth] = character === OPENING_BRACE ? -tokens : tokens;
    } else if (kind === CLOSING) {
      // A brace also closes the brackets that a template or a pattern left open.
      if (character === CLOSING_BRACE) while ((open[depth] as number) > 0) depth--;
      else if ((open[depth] as number) < 0) continue;
      if (depth > 0) tokens = Math.abs(open[depth--] as number);
    } else if (kind === QUOTE || kind === SLASH) {
      const pattern = kind === QUOTE ? STRING : COMMENT;
      if (!isAt(pattern, code, at)) continue;
      at = pattern.lastIndex - 1;
      if (kind === SLASH) tokens--;
    } else if (kind !== MARK) {
      const floor = Math.abs(open[depth] as number);
      const ends =
        kind === LINE_END
          ? tokens - floor > MAX_NESTING / 20 && isAt(NEW_STATEMENT, code, at)
          : character === COMMA || !isAt(ELSE_FOLLOWS, code, at);
      if (ends) tokens = floor;
    }
  }
  return false;
}

function isAt(pattern: RegExp, code: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(code);
}

const TRIAL = `
  const { parser, code, options, levels } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  const { parseSync } = require(parser);
  require("node:fs").writeSync(1, "started ");
  const { program, errors } = parseSync("", code, options);
  let nodes = [program];
  for (let level = 0; level <= levels && nodes.length > 0; level++) {
    nodes = nodes.flatMap((node) => Object.values(node).flat().filter((child) => child?.type));
  }
  if (nodes.length === 0) process.stdout.write(JSON.stringify(errors.map(({ codeframe, ...error }) => error)));`;

/** Parses in a process of its own, which may die. Gives the errors, or undefined if the code is nested too deeply. */
export function tryParsing(code: string, options: ParserOptions): OxcError[] | undefined {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { stdout, stderr, error } = spawnSync(process.execPath, ["--input-type=commonjs", "--eval", TRIAL], {
    input: JSON.stringify({
      parser: createRequire(import.meta.url).resolve("oxc-parser"),
      code,
      options,
      levels: MAX_NESTING,
    }),
    // A core dump must not land in the project, and an editor's Node may be Electron.
    cwd: process.getBuiltinModule("node:os").tmpdir(),
    env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
    encoding: "utf8",
    maxBuffer: Infinity,
    windowsHide: true,
  });
  if (error ?? !stdout.startsWith("started ")) throw error ?? new Error(`Node did not start: ${stderr.trim()}`);
  const answer = stdout.slice("started ".length);
  return answer === "" ? undefined : (JSON.parse(answer) as OxcError[]);
}
