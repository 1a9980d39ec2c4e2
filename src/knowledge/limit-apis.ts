// What is known of outside APIs. Keys are plain names: lower case, with no separators.
import type { Keeps, Overflow, Unit } from "../model/cap.js";
import { wordSet } from "../model/words.js";

/** A model's output or reasoning budget. */
export const TOKEN_KEYS = wordSet(`
  maxtokens maxcompletiontokens maxoutputtokens maxnewtokens maxtokenstosample maxtokencount maxgenlen numpredict
  npredict budgettokens thinkingbudget maxthinkingtokens maxreasoningtokens maxresponseoutputtokens`);

/** These bound a model's reasoning, and leave its reply whole. */
export const REASONING_KEYS = wordSet("budgettokens thinkingbudget maxthinkingtokens maxreasoningtokens");

/** Beside these, `topK` tunes sampling and bounds no list. */
export const SAMPLING_KEYS = wordSet("temperature topp");

export const SCHEMA_KEYS: ReadonlyMap<string, Unit> = new Map([
  ["maxlength", "chars"],
  ["maxitems", "items"],
  ["maxproperties", "items"],
  ["maxcontains", "items"],
]);

/** Keys that nest one schema in another, and add nothing to a path. */
export const SCHEMA_STRUCTURE = wordSet("properties items anyOf oneOf allOf additionalProperties");

/** Functions and decorators of valibot, zod, class-validator and others whose one argument bounds a size. */
export const SCHEMA_CALLS: ReadonlyMap<string, Unit> = new Map([
  ["maxlength", "chars"],
  ["maxgraphemes", "chars"],
  ["maxwords", "other"],
  ["maxbytes", "bytes"],
  ["maxsize", "items"],
  ["maxitems", "items"],
  ["maxentries", "items"],
  ["arraymaxsize", "items"],
  ["atmostlength", "chars"],
  ["maxlengthvalidator", "chars"],
  ["maxlen", "chars"],
  ["varchar", "chars"],
  ["nvarchar", "chars"],
]);

/** SQLAlchemy's types of column, which are constructed with their length. */
export const SIZED_COLUMNS = wordSet("String Unicode VARCHAR NVARCHAR");

const withUnit = (unit: Unit, names: string): [string, Unit][] => [...wordSet(names)].map((name) => [name, unit]);

/** The links of a zod, valibot, yup or joi schema that give it a size to bound. */
export const SIZED_SCHEMAS: ReadonlyMap<string, Unit> = new Map([
  ...withUnit("chars", "string trim email url httpUrl hostname base64 base64url hex jwt emoji stringFormat e164 iban"),
  ...withUnit("chars", "guid uuid uuidv4 uuidv6 uuidv7 nanoid cuid cuid2 ulid xid ksuid ipv4 ipv6 cidrv4 cidrv6"),
  ...withUnit("items", "array set map"),
  ...withUnit("bytes", "binary file blob"),
]);

/** Types of pydantic, Django and its REST framework that say what their `max_length` measures. */
export const SIZED_FIELDS: ReadonlyMap<string, Unit> = new Map([
  ...withUnit("items", "conlist conset confrozenset ListField ListSerializer"),
  ...withUnit("bytes", "conbytes BinaryField"),
]);

/** The calls of pydantic, FastAPI and their like whose `max_length` or `max_items` raises an error. */
export const VALIDATED_FIELDS = wordSet(`
  Field StringConstraints constr conlist conset confrozenset conbytes Query Body Form Header Path Cookie Meta`);

/** Settings whose words suggest another unit, or none. */
export const UNITS_OF_SETTINGS: ReadonlyMap<string, Unit> = new Map([
  ...withUnit("tokens", "maxseqlength maxseqlen modelmaxlength maxgenlen"),
  ...withUnit("items", "maxarraylength"),
]);

/** The context window of Ollama and llama.cpp, at the end of a name's words. It bounds the prompt, in tokens. */
export const CONTEXT_WINDOW = /(^| )(num|n) ctx$/;

/** Calls that give JSON text, and the modules in which the same names give another format. */
export const JSON_WRITERS = wordSet("stringify dumps model_dump_json dump_json to_json");
export const OTHER_FORMATS = wordSet("yaml toml tomlkit ini qs querystring querystringify pickle marshal plistlib csv");

/** Options that ask for so many results. With paging they are a page size, and a value of 1 is a probe. */
export const PAGE_KEYS = wordSet("limit perpage pagesize take first pagelimit hitsperpage pagelen maxresults maxkeys");

/** Options that bound a count, though their names do not say so. */
export const COUNT_KEYS = wordSet("perpage pagesize take hitsperpage pagelen nresults numresults retmax");

/** Options that bound a count only in a search or a query. */
export const QUERY_KEYS = wordSet("k first top rows num count size");
export const QUERY_VERBS = wordSet("search retriever retrieve similarity nearest graphql");

export interface KnownCut {
  overflow: Overflow;
  keeps: Keeps | null;
  unit: Unit | null;
}

const HEAD_OF_LIST: KnownCut = { overflow: "silent", keeps: "head", unit: "items" };
const TAIL_OF_LIST: KnownCut = { overflow: "silent", keeps: "tail", unit: "items" };
const MARKED_TEXT: KnownCut = { overflow: "marked", keeps: "head", unit: "chars" };

/** Functions of lodash, ramda, iterators and the standard libraries that cut what they are given. */
export const CUTTING_CALLS: ReadonlyMap<string, KnownCut> = new Map([
  ["take", HEAD_OF_LIST],
  ["takeright", TAIL_OF_LIST],
  ["takelast", TAIL_OF_LIST],
  ["samplesize", { ...HEAD_OF_LIST, keeps: null }],
  ["islice", HEAD_OF_LIST],
  ["mostcommon", HEAD_OF_LIST],
  ["nlargest", HEAD_OF_LIST],
  ["nsmallest", HEAD_OF_LIST],
  ["head", HEAD_OF_LIST],
  ["tail", TAIL_OF_LIST],
]);

/** Packages whose function for shortening text is known, by the start of their specifier. */
export const CUTTING_PACKAGES: readonly (readonly [RegExp, KnownCut])[] = [
  [
    /^((lodash(-es)?(\/fp)?|es-toolkit\/compat)[./]truncate|cli-truncate|ellipsize|truncate|text-ellipsis|smart-truncate)(\.js)?$/,
    MARKED_TEXT,
  ],
  [/^(truncate-html|html-truncate|text-clipper|trunc-text)$/, MARKED_TEXT],
  [/^truncatise$/, { ...MARKED_TEXT, unit: "other" }],
  [/^truncate-middle$/, { ...MARKED_TEXT, keeps: "both" }],
  [/^(truncate-utf8-bytes|unicode-byte-truncate)$/, { overflow: "silent", keeps: "head", unit: "bytes" }],
];

/** Libraries of many functions, in which `truncate`, `prune` or `shorten` adds an ellipsis. */
export const TEXT_LIBRARIES = /^(lodash(-es)?(\/fp)?|es-toolkit(\/\w+)?|underscore\.string|voca|remeda|textwrap)$/;
export const LIBRARY_CUTS = wordSet("truncate prune shorten");
export const ELLIPSIS_CUT = MARKED_TEXT;

/** In the name of a function that cannot be read, these say that it cuts. */
export const CUTTING_VERBS = wordSet(`
  truncate truncated trunc shorten ellipsize ellipsis elide clip abbreviate excerpt snippet preview`);

/** Methods of query builders that take a count. */
export const LIMITING_METHODS = wordSet("limit limittofirst limittolast setmaxresults fetchmany topk");

/** Functions of Firebase, tenacity and the AI SDK that take a count. */
export const LIMITING_FUNCTIONS = wordSet("limit limitToFirst limitToLast stop_after_attempt stepCountIs isStepCount");

/** In the name of a function that cannot be read, these say that a number at the end of its arguments is a count of results. */
export const FETCHING_VERBS = wordSet("search recent similar nearest");

/** Containers whose `max`, or first argument, is a capacity. */
export const BOUNDED_CONTAINERS = wordSet("lru ring circular bounded cache pool limit limiter deque");

/** Containers that make room by dropping their oldest item, and what that means for the option that sizes them. */
export const EVICTING_CONTAINERS: ReadonlyMap<string, KnownCut & { unit: Unit }> = new Map([
  ["deque", { ...TAIL_OF_LIST, unit: "items" }],
]);

/** Calls that give back the number or the object that they are given. */
export const PASSING_CALLS = wordSet(`
  Number parseInt parseFloat BigInt String floor ceil round trunc abs int float str freeze assign structuredClone
  stringify dumps encodeURIComponent URLSearchParams __importStar __toESM dict ref reactive`);

/** Where a number is written into SQL, a URL, GraphQL or a shell command: the text just before it. */
export const QUERY_LIMITS = [
  { language: "sql", label: "sql.limit", unit: "items", before: /\blimit\s+(?:\d+\s*,\s*)?$/i },
  { language: "sql", label: "sql.limit", unit: "items", before: /\b(?:fetch\s+(?:first|next)|select\s+top)[\s(]+$/i },
  { language: "shell", label: "shell.head", unit: "lines", before: /\|\s*head\s+(?:-n\s*|-|--lines[= ])$/ },
  { language: "shell", label: "shell.head", unit: "bytes", before: /\|\s*head\s+(?:-c\s*|--bytes[= ])$/ },
  { language: "shell", label: "shell.tail", unit: "lines", before: /\|\s*tail\s+(?:-n\s*|-|--lines[= ])$/ },
  { language: "shell", label: "shell.tail", unit: "bytes", before: /\|\s*tail\s+(?:-c\s*|--bytes[= ])$/ },
  {
    language: "shell",
    label: "shell.max-count",
    unit: "items",
    before: /--max-count[= ]$|\bgit log (?:--\S+ )?-(?:n ?)?$/,
  },
  {
    language: "url",
    label: "url.limit",
    unit: "items",
    before: /(?:^|[?&])\$?(?:limit|per_?page|page_?size|max_?results|top|retmax|rows)=$/i,
  },
  { language: "graphql", label: "graphql.first", unit: "items", before: /[(,]\s*(?:first|last):\s*$/ },
] as const satisfies readonly { language: string; label: string; unit: Unit; before: RegExp }[];

/** In these, `clip` and `trunc` work on numbers or pictures. */
export const NUMERIC_LIBRARIES = wordSet("Math math np numpy torch tf jnp ctx");
