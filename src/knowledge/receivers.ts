// Who receives a value, where no package of packages.ts tells: by how a call is written, by a shape of data, or by a name.
import type { Axis } from "../model/cap.js";
import { wordSet, type Words } from "../model/words.js";

/** How a receiver is known, surest first. */
export const GROUNDS = ["declared", "api", "shape", "name"] as const;
export type Ground = (typeof GROUNDS)[number];

export interface Known {
  axis: Axis;
  /** What reports call it. */
  by: string;
  ground: Ground;
}

const LOG_CALL =
  /(^|\.)[_#]*(\w*[lL]og(ger)?|LOG(GER)?|logging|\w*[tT]elemetry\w*|tracer|span|\w+(Span|_span)|metrics|analytics)\.(debug|info|warn|error|exception|critical|fatal|trace|verbose|success|log|record|track|capture|send|emit|report|set_?[aA]ttr|add_?[eE]vent)\w*$|(^|\.)_?(debug|dbg|trace|debugLog|debug_log|(log|track|capture)([A-Z_]\w*)?|\w*[tT]elemetry\w*|logger)$/;

export const LOG_LEVELS = wordSet("trace debug info warn warning error exception critical fatal");
export const OWN_LOGGER: Known = { axis: "record", by: "a logger, by its levels", ground: "shape" };

export interface CallRow extends Known {
  /** The callee as it is written, with dots between its names. */
  written: RegExp;
  /** It holds even where the callee's own code can be read. */
  isFinal?: true;
}

/** For a callee that cannot be traced to a package. */
export const CALLS: readonly CallRow[] = [
  {
    axis: "prompt",
    ground: "api",
    by: "a model's API",
    written:
      /(^|\.)((completions|responses|embeddings|messages)\.(create|parse|stream)|(generate|stream)Content(Stream)?|AI\.run|generate_content|embed_(query|documents)|embed(Query|Documents|Content)|bind_tools|bindTools|(a?add|from)_(documents|texts)|(add|from)(Documents|Texts))$/,
    isFinal: true,
  },
  { axis: "prompt", ground: "api", by: "a model's API", written: /(^|\.)(generate|stream)(Text|Object)$/ },
  { axis: "record", ground: "name", by: "a logger, by its name", written: LOG_CALL, isFinal: true },
  {
    axis: "prompt",
    ground: "name",
    by: "a model's client, by its name",
    written:
      /(^|\.)\w*(llm|LLM|Llm|[mM]odel|chain|[aA]gent)(_?[cC]lient)?\.(a?invoke|a?stream|a?generate\w*|a?complete\w*|a?chat\w*|ask|prompt|predict|call)$|(^|\.)_?(a?(call|ask|query|invoke)_?(llm|model)\w*|\w*chat_?completion\w*|prompt_?(async|model)|session\.prompt|send_?user_?message|pi\.sendMessage)$/i,
  },
  {
    axis: "prompt",
    ground: "name",
    by: "a message or a tool's result, by its name",
    written: /(^|\.)((Human|User|System|Tool)Message|(push|create|make|build|add|_)?_?([tT]ool|text)_?[rR]esult)$/,
    isFinal: true,
  },
  {
    axis: "prompt",
    ground: "name",
    by: "a prompt's template",
    written: /prompts?(_?template)?\.(render|format|compile)\w*$|(^|\.)_?(render|format|compile)_?\w*prompt$/i,
  },
  {
    axis: "output",
    ground: "api",
    by: "an editor, through the Agent Client Protocol",
    written: /(^|\.)session_?[uU]pdate$/,
    isFinal: true,
  },
  {
    axis: "store",
    ground: "api",
    by: "a file",
    written:
      /^(f|fh|fp|file|handle|tmp\w*)\.write$|(^|\.)(write_text|write_bytes|writestr|writeFile|writeFileSync|appendFile|appendFileSync|setItem|to_csv)$/,
  },
  { axis: "store", ground: "name", by: "a prepared statement", written: /(prepare|[sS]tmt)\.run$/, isFinal: true },
  {
    axis: "store",
    ground: "name",
    by: "a store, by its name",
    written:
      /(^|\.)[_#]*\w*(db|Db|DB|[dD]atabase|[sS]torage|redis|prisma|supabase|[rR]epository|[cC]ollection|[kK]v|globalState|workspaceState)\.(\w+\.)*(set|put|add|create|update|upsert|insert|values|save|write)\w*$|\.objects\.\w*create$|\.(execute|query|run)\((insert|update|replace)$/i,
  },
  {
    axis: "output",
    ground: "api",
    by: "an HTTP response",
    written:
      /(^|\.)(JSON|Json|Http|HTTP|Next)?Response(\.json)?$|(^|_|\.)json_?[rR]esponse$|^(res|response|reply|c|ctx)\.(status\.|code\.)?(json|send|end|write|text|html)$|(^|\.)(wfile\.write|writeSSE)$|(^|\.)\w*(socket|ws|connection|webview|panel|webContents|sender)\.(postMessage|send|send_json|send_text|emit)$/i,
  },
  {
    axis: "output",
    ground: "name",
    by: "a chat message, by its name",
    written:
      /(^|\.)((channel|thread)\.send|(message|msg|ctx|interaction)\.reply|\w*(bot|telegram|slack|discord)\w*\.(api\.)?(send|post|edit)\w*|chat[._](post\w+|update)|^say|startThread|reply_(text|html|markdown\w*)|edit_text|edit_?message_?text|answer_?inline_?query|create\w*(Post|Comment))$/i,
  },
  {
    axis: "output",
    ground: "name",
    by: "a screen, by its name",
    written:
      /^<|(^|\.)(stdout|stderr|toast|spinner|ui)\.\w+$|(^|\.)_?(print\w*|echo|notify|toast|(show|display)[A-Z_]\w*|set(Text|Status|Title|Label))$/,
  },
];

/** For a function that is handed to such a call, or decorated with it. */
export const HANDLER_CALLS: readonly CallRow[] = [
  {
    axis: "prompt",
    ground: "name",
    by: "a tool's result",
    written: /(^|\.)_?((register|define|create|add|function|make|build)_?)?tool$/i,
    isFinal: true,
  },
  {
    axis: "output",
    ground: "api",
    by: "an HTTP response",
    written:
      /^\w*(app|router|api|bp|blueprint)\.(\/.*|get|post|put|patch|delete|route)$|procedure\.(\w+\.)*(query|mutation)$/i,
  },
];

/** The calls that send a request, to the address that they are given first. */
export const SENDS_REQUEST = /(^|\.)(\w*[fF]etch\w*|post|put|patch|request|Request|stream|axios|got|ky)$/;

export const ENDPOINTS: readonly (Omit<Known, "ground"> & { address: RegExp })[] = [
  {
    axis: "prompt",
    by: "a model's HTTP API",
    address:
      /\/(chat\/completions|v1\/(messages|responses|completions)|embeddings|api\/(generate|embed))$|\/\/(api\.(openai|anthropic)\.com|openrouter\.ai|generativelanguage\.googleapis\.com)/,
  },
  {
    axis: "output",
    by: "a chat service's HTTP API",
    address:
      /\/\/(api\.telegram\.org|hooks\.slack\.com|slack\.com\/api|discord(app)?\.com\/api|ntfy\.sh|api\.pushover\.net)/,
  },
  {
    axis: "record",
    by: "a telemetry service's HTTP API",
    address:
      /\/\/[\w.-]*(google-analytics\.com|posthog\.com|mixpanel\.com|segment\.io|datadoghq\.com)|\/v1\/(traces|logs)$/,
  },
];

/** What a module of this name, or in such a folder, writes to a file is a log. */
export const LOG_MODULE = /(^|[/\\_.-])(log|logger|logging|trace|tracing|telemetry)\.\w+$|[/\\]telemetry[/\\][^/\\]+$/i;
/** A page, a server's routes or a logger, whose console is a log. A `log.ts` may as well be a command that shows one. */
export const NO_TERMINAL_MODULE = /\.(vue|svelte|html)$|[/\\.]routes?\.\w+$|[/\\_.-](logger|logging)\.\w+$/;
export const WEB_PACKAGE = /^(express|fastify|hono|koa|next|react-dom|@nestjs|@remix-run|@sveltejs\/kit)(\/|$)/;
export const WRITES_FILE = /file|write|rename|unlink/i;

/** The stores whose first argument is the name of a file or a folder. */
export const TAKES_NAME_FIRST = /(File|Json|JSON|mkdir|makedirs|Dir|rename|unlink|Bun\.write)(Sync)?$/;

/** By the Agent Skills format, a model runs these scripts, and reads what they print. */
export const SKILL_SCRIPT = /[/\\]skills[/\\].+[/\\]scripts[/\\]/;
export const SKILL_OUTPUT: Known = { axis: "prompt", by: "what a skill's script prints", ground: "name" };
export const PRINTS = /^(console\.|print$)|std(out|err)\.write$/;

export const SCREEN_ELEMENT = "an element on a screen";
export const HTTP_RESPONSE = "an HTTP response";
/** The methods by which the AI SDK sends a reply on. */
export const RESPONDING_METHODS = wordSet(`
  toTextStreamResponse toDataStreamResponse toUIMessageStreamResponse toAIStreamResponse
  pipeTextStreamToResponse pipeDataStreamToResponse pipeUIMessageStreamToResponse pipeAIStreamToResponse`);
const NAMED_PROMPT = "a variable named as a prompt";
const BUILDS_PROMPT = "a function that builds a prompt";
export const NAMED_AS_PROMPT: Words = new Set([NAMED_PROMPT, BUILDS_PROMPT]);
const HOOK_ANSWER = "a hook's answer to an agent";
const PART = "a message's or a tool result's text";
export const MESSAGE_WITH_ROLE = "a message with a role";
export const TOOL_RESULT = "a tool's result";
export const TOOL_SCHEMA = "a tool's schema";
export const TOOL_BODY = wordSet(
  "execute _execute run _run arun _arun call _call __call__ invoke _invoke ainvoke handler handle func fn impl implementation callback coroutine forward apply",
);
export const TOOL_PARAMETERS = /^(parameters|\w*[sS]chema|input)$/;
/** A command of a terminal has these too, and no `execute`. */
export const COMMAND_PARAMETERS = /^(args|params)$/;
/** The option under which a library takes functions for a model to call. */
export const TOOL_LIST = /^(tools|functions)$/;
/** In Python, such a function defines tools, and gives them to an agent. */
export const MAKES_TOOLS = /^(?!_?(handle|list|show|format|render|summar))\w*_tools$|^_?(create|make|build)_\w*tool$/;
export const TOOL_CLASS = /Tool(Invocation|Handler|Impl)?$|^Tool[A-Z]?$/;

/** What a tool returns under these keys is for its own program, and the model does not see it. */
export const BESIDE_A_RESULT =
  /^(details|metadata|_meta|meta|artifact|returnDisplay|display\w*|presentation\w*|title|ui\w*)$/;

/** These options of a request say how to reach a model, which does not read them. */
export const BESIDE_A_PROMPT = /^(model|provider|client|headers|signal|abortSignal|timeout|toolsets|cwd|env)$/;

export interface ShapeRow extends Omit<Known, "ground"> {
  keys: Words;
  /** The object has one of these keys too. */
  beside?: readonly string[];
  /** What the first of those holds. */
  saying?: RegExp;
  /** The keys that together show the object to be something else. */
  unless?: readonly string[];
  /** It holds even where the object is written straight into a store or a terminal. */
  holdsAnywhere?: true;
}

export const SHAPES: readonly ShapeRow[] = [
  // With an ID and a time of its own, it is a line of a chat's window, unless the user wrote it.
  {
    axis: "prompt",
    by: MESSAGE_WITH_ROLE,
    keys: wordSet("content parts"),
    beside: ["role"],
    saying: /^(user|system|developer|assistant|model|tool\w*|function|human|ai|)$/i,
    unless: ["id", "timestamp"],
  },
  { axis: "prompt", by: MESSAGE_WITH_ROLE, keys: wordSet("content parts"), beside: ["role"], saying: /^user$/ },
  // Each type has its own key in the models' APIs. Another pair is an event, and `marks` shows a rich-text editor's node.
  { axis: "prompt", by: PART, keys: wordSet("text"), beside: ["type"], saying: /^(input_)?text$/, unless: ["marks"] },
  { axis: "prompt", by: PART, keys: wordSet("content"), beside: ["toolUseId", "tool_use_id"] },
  { axis: "prompt", by: PART, keys: wordSet("content"), beside: ["type"], saying: /^tool[_-]result$/ },
  {
    axis: "prompt",
    by: PART,
    keys: wordSet("output"),
    beside: ["type"],
    saying: /^(tool-result|function_call_output)$/,
  },
  {
    axis: "prompt",
    by: "a tool's description",
    keys: wordSet("description name"),
    beside: ["inputSchema", "input_schema", "parametersJsonSchema"],
  },
  {
    axis: "prompt",
    by: "a field for a model",
    keys: wordSet(
      "llmContent functionResponse functionDeclarations systemInstruction system_instruction systemPrompt system_prompt",
    ),
  },
  // An agent's hook answers by printing.
  { axis: "prompt", by: HOOK_ANSWER, keys: wordSet("additionalContext"), holdsAnywhere: true },
  {
    axis: "prompt",
    by: HOOK_ANSWER,
    keys: wordSet("reason"),
    beside: ["decision"],
    saying: /^block$/,
    holdsAnywhere: true,
  },
  {
    axis: "prompt",
    by: "a request that names a model",
    keys: wordSet("messages prompt input inputs system contents instructions"),
    beside: ["model"],
  },
  { axis: "prompt", by: "documents to embed", keys: wordSet("documents"), beside: ["ids"], holdsAnywhere: true },
  { axis: "output", by: "a field for a screen", keys: wordSet("returnDisplay") },
];

export interface NameRow extends Omit<Known, "ground"> {
  name: RegExp;
}

/** Variables and fields. */
export const NAMED_VALUES: readonly NameRow[] = [
  { axis: "prompt", by: NAMED_PROMPT, name: /(^p|(?<![lL]og(ged)?)([_.]p|P))rompt$|PROMPT$/ },
  { axis: "prompt", by: "what an OpenCode hook gives back", name: /^output\.(output|system|parts|context|messages)$/ },
  { axis: "output", by: "an element's text", name: /\.(textContent|innerText|innerHTML)$|^document\.title$/ },
];

/** Functions, for what they return. */
export const NAMED_RESULTS: readonly NameRow[] = [
  {
    axis: "prompt",
    by: BUILDS_PROMPT,
    name: /^_?(build|make|create|compose|assemble|generate|render|format|get|load)\w*prompt$|for_?(llm|model|prompt)$|^toModelOutput$/i,
  },
  { axis: "prompt", by: "a LangChain middleware's result", name: /^a?(wrap_?tool_?call|before_?model)$/i },
  { axis: "record", by: "a function that formats for a log", name: /for_?(log|logs|logging|telemetry)$|^__repr__$/i },
  {
    axis: "output",
    by: "a function that formats for a screen",
    name: /display(_?(text|name|string))?$|for_?(terminal|user)$|^(get_?)?description$|^__rich(_console)?__$/i,
  },
];

/** The receivers that a file's graph marks, by what they are called. */
export const MARKED: ReadonlyMap<string, Known> = new Map(
  [
    { axis: "output", by: SCREEN_ELEMENT, ground: "api" } as const,
    { axis: "output", by: HTTP_RESPONSE, ground: "api" } as const,
    { axis: "prompt", by: TOOL_RESULT, ground: "shape" } as const,
    ...[...SHAPES, ...ENDPOINTS].map(({ axis, by }) => ({ axis, by, ground: "shape" }) as const),
    ...[...NAMED_VALUES, ...NAMED_RESULTS].map(({ axis, by }) => ({ axis, by, ground: "name" }) as const),
  ].map((known) => [known.by, known]),
);

/** With one of these in its name, a cap counts what runs at once, happens again, costs money or is only remembered. */
export const BOUNDS_NO_CONTENT = wordSet(`
  cache caches lru memo pool worker workers keepalive concurrency concurrent parallel semaphore inflight recursion retries
  retry attempts failures redirects iterations restarts chain seen dedup dedupe probe sniff rate consecutive redeliveries
  crashes usd cost dollars cents tries waiting running active freq frequency repeats`);

/** The same holds where a name counts these, as `MAX_SESSIONS` and `sessions.size > 32` do. */
export const NO_CONTENT_THINGS = wordSet(`
  thread threads connections connection sockets listeners workers inflight seen turns step steps rounds actions revisions sessions
  browsers sample agents subagents calls requests runs members jobs processes cycles refinements restarts retries attempts failures crashes timestamps`);

/** The words of a cap's name that do not say what it counts. */
export const MEASURE_WORDS = wordSet("max maximum limit cap size count number default total hard");

/** Beside one of these, such a word names the things that are listed, as in `getRecentSessions(5)`. */
export const LISTING_WORDS = wordSet(
  "recent latest list listed search shown show visible displayed display preview replay history context conversation",
);

/** A limit of no known unit bounds an amount if its name has one of these. */
export const AMOUNT_WORDS = wordSet("depth limit count results top size length");

/** In the name of what a limit belongs to or is given to, these say the same. */
export const HOLDS_NO_CONTENT = wordSet("cache lru pool semaphore limiter executor queue");

/** As a plain name: what a whole run may spend, and not the room for some text. */
export const SPENDING = /^(default|max|total)*tokenbudget$/;

/** The AI SDK's limit on an agent's steps. */
export const COUNTS_STEPS = /(^|\.)(stepCountIs|isStepCount)$/;

/** In the words of a cap's name. */
export const LIMIT_OF_LOG = /\blog (max )?(files?|size|bytes)\b/;
