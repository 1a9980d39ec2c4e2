// What the built-ins of JavaScript and Python do with a value.
import { wordSet, wordTable } from "../model/words.js";

export type Carrying =
  | "keeps" // gives back the same, or some of its items
  | "merges" // gives it back together with its arguments
  | "lists" // gives the values of an object
  | "writes" // gives a text that holds it and its arguments
  | "prints" // gives a text that spells out all its fields
  | "parses" // gives the object that a text spells
  | "cuts" // gives as much of it as its arguments say
  | "measures" // gives its size
  | "tests" // gives an answer about it, and none of it
  | "maps" // gives what a callback makes of each item
  | "chains" // gives what a callback makes of it
  | "folds"
  | "picks" // gives the items that a callback chooses
  | "visits" // hands each item to a callback
  | "recovers" // gives itself, or what a callback gives in its place
  | "adds" // takes its arguments in; a class of the project may have such a method too
  | "gets"; // gives one of its items; likewise

export const METHODS = wordTable<Carrying>({
  keeps: `reverse toReversed flat at pop shift popleft copy bind finally toJSON model_dump to_dict dict _asdict
    getvalue optional nullable nullish strict passthrough superRefine positive nonnegative`,
  merges: "concat union describe default _replace model_copy",
  lists: "values entries items",
  writes: `join toString toLocaleString toFixed trim trimStart trimEnd strip lstrip rstrip replace replaceAll padStart padEnd
    ljust rjust center toLowerCase toUpperCase lower upper capitalize casefold splitlines rsplit partition rpartition
    removeprefix removesuffix expandtabs`,
  prints: "model_dump_json",
  cuts: "slice substring substr subarray splice toSpliced split most_common",
  tests: `includes startsWith endsWith startswith endswith indexOf lastIndexOf rfind test has hasOwnProperty charCodeAt
    codePointAt localeCompare isdigit isspace isalpha isalnum exists is_file is_dir keys repeat`,
  maps: "map flatMap",
  chains: "then",
  folds: "reduce reduceRight",
  picks: "filter find findLast sort toSorted refine",
  visits: "forEach some every findIndex findLastIndex",
  recovers: "catch",
  adds: "push unshift append appendleft extend add insert set update put put_nowait setdefault enqueue write",
  gets: "get get_nowait",
});

/** These give back their argument. A file imports or declares them, unlike the other bare names below. */
export const IMPORTED_FUNCTIONS = wordSet(
  "useCallback memo memoize forwardRef __importStar __toESM deepcopy asdict partial promisify sync_to_async async_to_sync",
);

/** By how they are written. The first argument takes the place of a method's object. */
export const FUNCTIONS = wordTable<Carrying>({
  keeps: `${[...IMPORTED_FUNCTIONS].join(" ")} Number parseInt parseFloat Number.parseInt Number.parseFloat Math.floor
    Math.ceil Math.round Math.trunc Math.abs int float round abs Object.freeze structuredClone Array.from Promise.resolve
    Set Map list tuple set frozenset sorted reversed enumerate iter next dict copy.deepcopy dataclasses.asdict
    React.useCallback React.memo React.forwardRef asyncio.create_task asyncio.wait_for asyncio.run loop.run_until_complete Promise.all
    Promise.allSettled Promise.race Promise.any Object.fromEntries dict.fromkeys functools.partial util.promisify`,
  merges: "Math.min Math.max min max Object.assign itertools.chain Buffer.concat",
  lists: "Object.values Object.entries",
  prints: "str repr JSON.stringify json.dumps",
  writes: "String Buffer.from encodeURIComponent textwrap.dedent textwrap.indent",
  parses: "JSON.parse json.loads",
  measures: "Buffer.byteLength",
  tests: `Boolean bool isinstance issubclass hasattr callable any all sum type id hash ord range Array.isArray Object.keys
    Number.isFinite Number.isInteger Number.isNaN isNaN`,
});

/** A loop that calls one of these under a limit decides what stays in a list. */
export const EVICTING = wordSet("shift pop popleft");

export const DUMPS = wordSet("yaml.dump yaml.safe_dump");

/** Of async, p-map and Bluebird: they take a list, and then a function for each item. */
export const MAPPING_CALLS = wordSet("mapLimit mapSeries concatLimit eachLimit forEachLimit pMap pMapSeries");

/** Python's calls that run one of their arguments, by its position, with those that follow it. */
export const CALLING: ReadonlyMap<string, number> = new Map(
  Object.entries({
    to_thread: 0,
    submit: 0,
    partial: 0,
    run_sync: 0,
    run_in_threadpool: 0,
    add_task: 0,
    run_in_executor: 1,
  }),
);

/** These take a prompt or a job, and no function. */
export const TAKES_NO_FUNCTION = /(Runner|agent)\.run_sync$|(?<!(pool|executor|ex|tpe)\w*\.)submit$/i;

/** The fields of a response that are about it, and hold none of what was asked for. */
export const ENVELOPE_KEYS = wordSet("headers ok statusText statusCode status_code usage usageMetadata usage_metadata");

export const SIZE_KEYS = wordSet("length size byteLength");

/** Methods of text, lists, files, patterns and databases. On an object of unknown class, such a name proves nothing. */
export const COMMON_METHODS = wordSet(`
  ${[...METHODS.keys()].join(" ")} constructor call apply next clear delete remove close open read write end start stop
  match exec execute encode decode format json text on off once emit send log count index group name value render`);

/** tRPC, oRPC and next-safe-action build a procedure from a schema, whose result its handler finds under a key. */
export const PROCEDURE_INPUTS: ReadonlyMap<string, string> = new Map([
  ["input", "input"],
  ["inputSchema", "parsedInput"],
]);
export const PROCEDURE_HANDLERS = wordSet("query mutation subscription handler action");

/** Of zustand, with its middleware. */
export const STORE_MAKERS = wordSet("create createStore persist devtools immer subscribeWithSelector");

/** Hooks that give a value and its setter. */
export const STATE_HOOKS = wordSet("useState createSignal");

export const LINKING_CALLS = wordTable<
  | "listens" // on the channel between two ends of a program that its first argument names
  | "sends" // on such a channel
  | "finishes" // by handing its result to a callback, after an error
  | "joins" // a function to an agent's graph
>({
  finishes: "exec execFile",
  joins: "add_node addNode",
  listens: "on once addListener subscribe handle onRequest onNotification registerCommand",
  sends: "postMessage emit publish invoke send sendRequest sendNotification executeCommand",
});

/** Who speaks through an object of this name, where a thread or a process has started another. */
export const SIDES = wordTable<"parent" | "child">({ parent: "worker child", child: "parentPort process" });

/** Electron gives a listener an event of its own, before what these send. */
export const SENDS_EVENT_FIRST = wordSet("ipcRenderer webContents sender");

/** Under these, a stream hands a listener its content. */
export const STREAM_EVENTS = wordSet("data line");

/** TanStack Query gives what these options of its hooks return, under `data`. */
export const FETCHING_OPTIONS = wordSet("queryFn mutationFn");

/** Every stream and process has these, so such a name ties no two ends together. */
export const SHARED_CHANNELS = wordSet("error data end close exit");

/** What a call of this name gives is no longer what it was given: it fetches, runs, looks up or digests. */
export const ENDS_CONTENT =
  /(^|\.)_?(get|post|put|patch|request|fetch|search|query|find|read|load|open|stat|exec|run|spawn|popen|check|is|has|can|should|match|fullmatch|compare|count|estimate|hash|sha\d*|md5|digest|update|sleep|set|clear|delete|remove|import|compile|RegExp|Date)(?![a-z])[^.]*$/i;

/** A method of this name puts its arguments into its object. */
export const FILLS_OBJECT = /\.(add|append|set|insert|push)(?=[A-Z_])\w+$/;

/** The methods of a list or an item that give none of it. */
export const GIVES_NO_PART =
  /\.(count|index|push|append|add|clear|delete|discard|remove|close|stat|(is|has)[A-Z_]\w*)$/;

/** The arguments of a `replace`, or a whole `re.sub`, that leaves only letters, digits and dashes, and no space. */
export const MAKES_SLUG = /^(\/|re\.sub\(\s*r?["'])\[\^(?=[^\]]*(a-z|\\w))((?!\\s)[^\] ])*\][^\s,]*,\s*(["'])[-_]?\4/i;

export const MAKES_ERROR = /(Error|Exception)$/;

/** What such a call makes of a limit is a query or a command that is still to be run. */
export const MAKES_REQUEST = /\.(limit|take)$|Command$|URLSearchParams$|urlencode$/;

/** What these give has the fields of what they are given: a schema, what it parses, or settings that are merged. */
export const KEEPS_FIELDS =
  /\.(object|strictObject|array|extend|shape|union|discriminatedUnion|intersection|record|parse|safeParse|model_validate|parse_obj|model_construct)$|(^|\.)(zodToJsonSchema|(deep)?[mM]erge|defu|defaults|replace|evolve)$/;

/** These fill a template, or spell out an object, with all the fields of what they are given. */
export const MAKES_TEXT =
  /(^|\.)(render|render_?[sS]tring|renderFile|format|format_map|(safe_)?substitute|stringify|dumps|inspect|pformat|tabulate)$/;

/** The tags of a template that run it. */
export const RUNS_TEMPLATE = /sql$|Raw$|^\$$|^execa$/i;

/** The fields of an item that only tell it from the others, or place it. They hold none of its content. */
export const BOOKKEEPING_KEY =
  /^(id|type|kind|status|role|index|level|depth|x|y|width|height|timestamp)$|[a-z](Id|ID|_id|At|_at|Ms|_ms)$/;

/** A promise's outcome, an iterator's step and a reactive reference hold their value under this key, and an error its text. */
export const BOXING_KEYS = wordSet("value");
export const ERROR_KEYS = wordSet("message args stack");

/** Methods that give a very part of their object, so that what changes or bounds that part does so to the object. */
export const GIVES_ITEMS = wordSet("get setdefault at find findLast filter slice values trim strip");
/** Those among them whose items lie in a new list. */
export const COPIES_LIST = wordSet("filter slice values");

/** A value of such a type is taken for one of its last argument. */
export const WRAPPING_TYPES = wordSet(
  "ReturnType InstanceType Awaited Promise Readonly Array ReadonlyArray Set Map Record dict Dict Mapping type Type infer input output Static InferOutput",
);

export const CURSOR = /^(c|cur|curs|\w*cursor)$/;
