// The words by which code shows what its text is for.
import { hasWord, plainName, wordSet, wordsOf } from "../../model/words.js";
import type { Call } from "../../syntax/nodes.js";
import { calleeName, chainNames } from "../../syntax/shapes.js";

/** Names of text that a person or a model reads. */
const PROSE = wordSet(`
  text message msg body content description desc summary title headline heading label caption subject note comment
  preview snippet excerpt detail reason reasoning error err stack stderr stdout output log line sentence paragraph
  prompt question answer reply response result instruction diff patch markdown md html transcript context bio post
  article doc document abstract explanation feedback thought quote warning command task`);

/** Names of text that code looks things up by, or that must not be shown. They outweigh any sign of prose. */
const IDENTIFIER = wordSet(`
  id identifier uuid guid key slug slugify name filename basename dirname pathname username hostname path dir
  directory folder stem url uri href src link host domain email hash sha digest fingerprint signature checksum etag
  token nonce branch ref tag locale timezone selector ext extension`);
const HIDING = wordSet(`
  secret password passwd credential credentials apikey bearer authorization cookie redact redacted redaction mask
  masked hide obfuscate obscure censor conceal anonymize jwt pem dsn mnemonic ssn iban`);
const HIDING_PAIR = /(api|private|access|signing)key|(access|refresh|auth|session)token(?!s)|connectionstring/;

/** Names that say only that something is a value, or where it was taken from. */
const BLANK = wordSet("s x str string value val input raw data item read next get shift pop");

/** Names of where to go on from. */
export const PLACE = wordSet("offset next cursor shown kept end");

/** In a name, these come after what it holds. */
const AMOUNT = wordSet("max limit cap length len chars size prefix head tail start");

/** Calls that show what they are given, and calls that send it to someone. */
const SHOWS = wordSet(`
  log logger console debug info warn warning error exception fail print println echo alert toast show display render
  status message text content description title label`);
const SENDS = wordSet("say reply respond send post notify report emit reject");
const WRITES = /^(write|writeln|end|json|append|appendLine)$/;

/** These call the handler of a model's tool, and report what it throws. */
export const TAKES_TOOL = wordSet("tool dynamicTool defineTool createTool addTool registerTool setRequestHandler");

/** Calls that give back the same words in another dress. */
const DRESSES = wordSet(`
  string stringify escape sanitize format indent dedent wrap strip clean normalize replace truncate chalk pc colors
  color theme style ansi fg bg dim bold italic underline gray grey red green yellow blue cyan magenta t`);

function lastWord(name: string | undefined): string {
  return wordsOf(name ?? "").findLast((word) => !AMOUNT.has(word)) ?? "";
}

export const isIdentifierName = (name: string | undefined): boolean => IDENTIFIER.has(lastWord(name));
export const isBlankName = (name: string | undefined): boolean => wordsOf(name ?? "").every((word) => BLANK.has(word));
export const isHidingName = (name: string | undefined): boolean =>
  hasWord(name, HIDING) || HIDING_PAIR.test(plainName(name ?? ""));
export const isProseName = (name: string | undefined): boolean =>
  wordsOf(name ?? "").some((word) => PROSE.has(word.replace(/(?<!s)s$/, "")));

export const isSending = (call: Call): boolean => SENDS.has(wordsOf(calleeName(call))[0] ?? "");

export function isReader(call: Call): boolean {
  const name = calleeName(call);
  const [verb = "", ...rest] = wordsOf(name);
  const noun = /^(set|add|on)$/.test(verb) || call.type === "NewExpression" ? rest.at(-1) : undefined;
  return (
    WRITES.test(name) ||
    SHOWS.has(verb) ||
    isSending(call) ||
    SHOWS.has(noun ?? "") ||
    /^(console|logger|log)$/.test(chainNames(call).at(-2) ?? "")
  );
}

export function isDressing(call: Call): boolean {
  const names = chainNames(call);
  return [names.at(-1), names.at(-2)].some((name) => DRESSES.has(wordsOf(name ?? "")[0] ?? ""));
}
