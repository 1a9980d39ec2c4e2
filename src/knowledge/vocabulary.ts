// What names say about the numbers that they hold.
import { CONTEXT_WINDOW, UNITS_OF_SETTINGS } from "./limit-apis.js";
import type { Claim } from "../model/facts.js";
import { memoize } from "../model/memoize.js";
import type { Unit } from "../model/cap.js";
import { endsInWord, hasWord, plainName, wordSet, wordsOf, type Words } from "../model/words.js";

const BOUND = wordSet("max maximum limit limits cap caps ceiling maxlen maxsize maxlength maxbytes maxdepth");
/** These bound an amount, but for time they mean a timeout. */
const ALLOWANCE = wordSet("budget budgets quota");
const LIKELY_LAST = wordSet("chars characters lines shown kept");
const CUTTING = wordSet("preview snippet excerpt truncate truncation truncated tail keep retain retained");
const AMOUNT = wordSet(`
  length len lines chars characters bytes count size tokens items rows entries results depth words n num k top
  number total messages turns pages files first last head tail`);

const MINIMUM = wordSet("min minimum least floor required");
const LAYOUT = wordSet(`
  width widths height heights zoom scale opacity radius px pixel x y z dimension dimensions dim columns cols
  col angle rotation deg degrees font padding margin gap alpha brightness hue saturation fraction significant fps
  dpr dpi blur spacing indent edge side h w aspect miter`);
/** Under these, a number tells something about a bound, or is the end of a range of values. */
const ABOUT_A_BOUND = wordSet(`
  code status exit errno error err port id index idx version type kind flag mask opcode tag priority enabled
  warning warn multiplier factor temperature remaining used reset hit reached exceeded seen observed`);
const SPARE = wordSet("slack headroom overhead reserve");
const SHARE = wordSet("ratio share percent");
const VALUE_RANGE = wordSet(`
  int integer uint safe float double byte value codepoint ascii unicode port year month latitude longitude lat lng
  lon date timestamp rating volume percent percentage progress score priority temperature version u i val price
  temp confidence bitrate handle position splits sidebar rail panel pane drawer`);
const NOT_AN_UPPER_BOUND = wordSet(`
  per chunk batch overlap total threshold reserve reserved overhead context header footer padding avg average
  flush estimated estimate scroll id hash key suffix prefix step extra added removed changed num number`);

const TIME = wordSet(`
  ms msec millis milliseconds sec secs second seconds minute minutes mins hour hours day days week weeks months
  timeout delay wait backoff interval age ttl duration time lifetime cooldown jitter sleep skew uptime deadline`);
const TIME_UNIT = wordSet("ms msec millis milliseconds s sec secs seconds minutes mins hours days");
const PAUSE = wordSet("delay wait backoff cooldown jitter sleep window interval");

/** In order of precedence among the words of one name. */
const UNIT_WORDS: readonly (readonly [Unit, Words])[] = [
  ["bytes", wordSet("bytes byte kb mb gb kib mib gib kilobytes megabytes gigabytes maxbytes")],
  ["chars", wordSet("chars char characters character graphemes codepoints")],
  ["tokens", wordSet("tokens predict")],
  ["attempts", wordSet("attempts tries retries reconnects restarts redirects iterations rounds hops polls")],
  ["time", TIME],

  ["lines", wordSet("lines")],
  ["attempts", wordSet("attempt retry iteration iter")],
  ["tokens", wordSet("token thinking reasoning")],
  ["chars", wordSet("length len maxlen maxlength")],

  ["bytes", wordSet("buffer payload")],
  ["other", wordSet("depth maxdepth concurrency concurrent parallel ratio distance cost")],
];
const ITEMS = wordSet("count items entries results rows history top page shown kept");

export const isPlural = (word: string): boolean => /[^sui]s$|^(children|people|history)$/.test(word);

export const unitOfName = memoize((name: string): Unit | null => {
  const all = wordsOf(name);
  const known = CONTEXT_WINDOW.test(all.join(" ")) ? "tokens" : UNITS_OF_SETTINGS.get(plainName(name));
  if (known) return known;
  if (TIME_UNIT.has(all.at(-1) ?? "") && !all.includes("per")) return "time";
  const words = all.includes("per") && all[0] !== "per" ? all.slice(0, all.indexOf("per")) : all;
  const found = UNIT_WORDS.find(([, unitWords]) => words.some((word) => unitWords.has(word)));
  if (found) return found[0];
  const countsThings = (word: string): boolean => ITEMS.has(word) || (isPlural(word) && !BOUND.has(word));
  return words.some(countsThings) ? "items" : null;
});

/** A minimum: no cap, however it is used. */
export const deniesBound = (name: string): boolean =>
  hasWord(name, MINIMUM) && (MINIMUM.has(wordsOf(name)[0] ?? "") || !hasWord(name, BOUND));

function isSurelyBound(name: string, words: readonly string[]): boolean {
  if (hasWord(name, LAYOUT) || hasWord(name, SPARE) || endsInWord(name, ABOUT_A_BOUND)) return false;
  const rest = words.filter((word) => !BOUND.has(word) && word !== "default");
  if (rest.at(-1) === "port" || (rest.length > 0 && rest.every((word) => VALUE_RANGE.has(word)))) return false;
  const limitsRate = words.includes("rate") && !words.includes("max");
  if (limitsRate && (hasWord(name, PAUSE) || hasWord(name, TIME_UNIT))) return false;
  if (words.includes("market") || (words.includes("cap") && words.includes("stroke"))) return false;
  const next = words[words.findIndex((word) => ALLOWANCE.has(word)) + 1];
  const isAllowance =
    hasWord(name, ALLOWANCE) &&
    !hasWord(name, TIME) &&
    (next === undefined || next === "per" || AMOUNT.has(next) || words.length <= 3);
  return isAllowance || words.some((word) => BOUND.has(word));
}

/** Spares most names from being split into words. */
const MAY_HINT = new RegExp(
  [...BOUND, ...ALLOWANCE, ...LIKELY_LAST, ...CUTTING, "top", "results", "ctx"].join("|"),
  "i",
);

/** Whether a name says that its number is an upper bound. */
export const claimOf = memoize((name: string): Claim | null => {
  if (!MAY_HINT.test(name)) return null;
  const words = wordsOf(name);
  if (deniesBound(name)) return null;
  if (CONTEXT_WINDOW.test(words.join(" "))) return "sure";
  if (isSurelyBound(name, words) || /^(default|similarity|search|retrieval|rerank)?top[nk]$/.test(plainName(name)))
    return "sure";
  if (words.includes("num") && words.at(-1) === "results" && words.includes("default")) return "likely";
  if (words.length < 2 || hasWord(name, NOT_AN_UPPER_BOUND) || hasWord(name, LAYOUT)) return null;
  const isAmountOfCut = words.slice(0, -1).some((word) => CUTTING.has(word)) && endsInWord(name, AMOUNT);
  return endsInWord(name, LIKELY_LAST) || isAmountOfCut ? "likely" : null;
});

/** Whether a name is enough to make a cap. A bare `max` may as well end a range, unless it is spelled as a constant. */
export const claimsBound = (name: string): boolean =>
  // Every name of a file is asked about, and the pattern is quicker than a memo of them all.
  MAY_HINT.test(name) && claimOf(name) === "sure" && !/^_?max(imum)?$/.test(name);

/** A table such as `LIMITS` or `MAX_BY_ROLE` lends its claim to a key, unless that key says otherwise. */
export function lendsClaim(table: string, key: string): boolean {
  const words = wordsOf(table);
  const leadsWithBound = [words[0], words.at(-1)].some((word = "") => BOUND.has(word) || ALLOWANCE.has(word));
  if (!leadsWithBound || claimOf(table) !== "sure") return false;
  return (
    key !== "step" &&
    ![MINIMUM, LAYOUT, ABOUT_A_BOUND, SPARE, SHARE, TIME, PAUSE].some((denial) => hasWord(key, denial))
  );
}

const NO_CONTENT = wordSet("columns cols height concurrency parallelism offset overlap ahead lookahead");
const PIECE = wordSet("batch chunk window context overlap step stride block blocksize chunksize batchsize hash sha id");

/** A duration, an offset, the size of a screen or a number of workers: with no claim in its name, no use makes it a cap. */
export const isNoAmount = (name: string): boolean =>
  claimOf(name) === null &&
  (endsInWord(name, NO_CONTENT) ||
    ((hasWord(name, TIME) || endsInWord(name, TIME_UNIT)) && unitOfName(name) === "time"));

const REACH = wordSet(`
  concurrent concurrency parallelism inflight overlap lookahead ahead prefetch breakpoints sniff detect collapsed tick
  watermark water viewport workers magic`);
const REACH_PHRASE =
  /(rate_?limit|parallel(_?limit)?)$|probe_?(bytes|size)|initial(ly)?_?(visible|shown)|safe_?\w*integer/i;

/** How much runs at once, or is repeated, marked, looked at or shown at first. `MAX_PARALLEL_TASKS` may bound the list of tasks. */
export const namesReach = (name: string): boolean => hasWord(name, REACH) || REACH_PHRASE.test(name);

const EVENTS = wordSet(`
  streak consecutive repeat repeats nudge nudges reminder refresh restart reconnect cycles strikes stable tolerance
  deviations continuation refinements loop`);

/** A count of how often something has happened, which holds no content. */
export const countsEvents = (name: string | undefined): boolean => hasWord(name, EVENTS);

/** The size of a batch, a window or a short hash: only a plain cut or a refusal makes it a cap. */
export const namesPiece = (name: string): boolean => claimOf(name) === null && hasWord(name, PIECE);

const SHAPE = wordSet("radius margin dimension dimensions dim");
const POSITION = wordSet("end start index idx pos");

/** A place in a text, the shape of a vector or a batch: what lies beyond it need not be lost. */
export const namesNoContent = (name: string): boolean =>
  hasWord(name, SHAPE) ||
  /batch(_?size)?$/i.test(name) ||
  (claimOf(name) === null && endsInWord(name, POSITION) && wordsOf(name).length > 1);

export const isLayout = (name: string): boolean => hasWord(name, LAYOUT);

/** Whether a value of unknown type is worth following as a number. */
export const mayBeAmount = memoize(
  (name: string): boolean => claimOf(name) !== null || endsInWord(name, AMOUNT) || wordsOf(name).includes("per"),
);

const NO_AMOUNT = wordSet(`
  name names id ids key keys url uri path paths dir file type kind pattern re regex prompt template schema header
  message label marker prefix suffix text content string str version port code status index idx offset pid
   timestamp now at error err signal callback cb fn event ctx context request response req res node`);

/** Whether a name rules out an amount of content: it is that of a text, a position, a handle or a duration. */
export const isOtherThing = memoize(
  (name: string): boolean => !mayBeAmount(name) && (endsInWord(name, NO_AMOUNT) || isNoAmount(name)),
);

/** Whether a number under this key of a settings file could turn out to be a cap. */
export const mayBeSetting = (key: string): boolean => !deniesBound(key) && !isOtherThing(key);

const LOADED_SETTINGS = wordSet("config configs configuration cfg conf settings setting prefs preferences");
const HOLDERS = wordSet("service manager store data dict obj");

/** `config`, `loadSettings` or `configService`, as against the options of one call. */
export function namesSettings(name: string): boolean {
  const words = wordsOf(name);
  return LOADED_SETTINGS.has(words.at(HOLDERS.has(words.at(-1) ?? "") ? -2 : -1) ?? "");
}

/** The room that a model has: `contextWindow`, `n_ctx`, `maxInputTokens`. */
export const namesWindow = (name: string): boolean =>
  /(context|ctx)(window|length|len|size|limit|budget)?(tokens|chars|size)?$|^window(tokens)?$|tokenwindow$|(input|prompt|model)(max)?tokens?limit$|(maxinput|maxprompt|modelmax)(tokens|length|len)$/.test(
    plainName(name),
  );

const PART = wordSet("share ratio fraction frac portion proportion percent percentage pct budget factor");

/** Whether a fraction of this name may be a share of a size. */
export const namesShare = (name: string): boolean => hasWord(name, PART);

const SETTINGS = wordSet(`
  opts options option config configs configuration cfg conf settings setting params parameters args props policy
  defaults default limits caps budget budgets constants overrides kwargs input`);

/** Whether a value of unknown type is worth following as an object that holds limits. */
export const mayHoldAmounts = memoize((name: string): boolean => hasWord(name, SETTINGS));

const SIZE = wordSet(`
  length len size count bytes chars characters tokens lines words depth items rows entries results files attempt
  attempts retry retries tries page pages turn turns step steps iteration iterations iter round rounds hop hops
  redirects`);
const SIZE_LEADS = wordSet("num n total");

/** Whether a variable of this name holds a size or a count. */
export function namesSize(name: string): boolean {
  if (isLayout(name) || hasWord(name, TIME)) return false;
  return endsInWord(name, SIZE) || (SIZE_LEADS.has(wordsOf(name)[0] ?? "") && name !== "n" && name !== "num");
}
