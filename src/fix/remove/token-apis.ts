// What a model's API does without a limit. The key alone does not tell the provider.
import { plainName, wordSet } from "../../model/words.js";
import { callTaking } from "../../sites/matchers/key-sinks.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, chainNames, closest, inner, isCall, keyName } from "../../syntax/shapes.js";
import { partsOf, wordsOfPart } from "../cut/markers.js";
import type { Reason } from "../reasons.js";
import type { Source } from "../source.js";
import { fixedForms } from "../trace/backward.js";
import { type At, behindImports, readersOf } from "../trace/names.js";
import { type Origin, originOf } from "./clients.js";

/** Delete the key, give it the value that stands for no limit, or leave it alone. */
export type Verdict = "delete" | { value: string } | Reason;

interface Api {
  /** The package that the client comes from, or the address that is called. */
  origin: RegExp;
  /** The names along the call, and then the key. */
  call: RegExp;
  verdict: Verdict;
}

const APIS: readonly Api[] = [
  { origin: /^@anthropic-ai\/(\w+-)?sdk|^anthropic$|api\.anthropic\.com/, call: /maxtokens$/, verdict: "required" },
  { origin: /^(ai$|@ai-sdk\/|@?langchain|@aws-sdk\/client-bedrock)/, call: /./, verdict: "lowerDefault" },
  { origin: /^openai$/, call: /chat\.completions\.\w+ max(completion)?tokens$/, verdict: "delete" },
  { origin: /^openai$/, call: /responses\.\w+ maxoutputtokens$/, verdict: "delete" },
  // Without `chat`, it is the older completions API, whose default is 16 tokens.
  { origin: /^openai$/, call: /completions\.\w+ maxtokens$/, verdict: "lowerDefault" },
  { origin: /api\.openai\.com\/v1\/(chat|responses)/, call: / max(completion|output)?tokens$/, verdict: "delete" },
  {
    origin: /^@google\/(genai|generative-ai)$|generativelanguage\.googleapis/,
    call: /maxoutputtokens$/,
    verdict: "delete",
  },
  { origin: /^ollama(\/browser)?$/, call: /numpredict$/, verdict: { value: "-1" } },
];

/** The options of a client that leave it pointed at its maker's own server. */
const PLAIN_OPTIONS = wordSet(`
  apiKey organization project location vertexai apiVersion timeout maxRetries dangerouslyAllowBrowser logLevel logger
  api_key max_retries`);

/** Clients that other servers imitate, each with defaults of its own, and the variables that can name such a server. */
const ADDRESS_VARIABLES: Readonly<Record<string, RegExp>> = {
  openai: /OPENAI_BASE_URL|\bopenai\.(base_url|api_base|api_type)\b/,
  "@google/genai": /GOOGLE_(GEMINI|VERTEX)_BASE_URL/,
};

function hasPlainOptions({ source, node: call }: At<Call>): boolean {
  const isPlain = (one: Node): boolean =>
    one.type === "Property" && PLAIN_OPTIONS.has(keyName(one.key, one.computed) ?? "");
  // Gemini's older client takes a key or a model first, and its address after that.
  const options = call.arguments.slice(/^(GoogleGenerativeAI|getGenerativeModel)$/.test(calleeName(call)) ? 1 : 0);
  return options.every((argument) =>
    fixedForms({ source, node: argument })?.every(
      ({ node }) =>
        node.type === "ObjectExpression" &&
        node.properties.every(isPlain) &&
        (node === inner(argument) || !isChangedLater(source, argument)),
    ),
  );
}

/** An object of options that is handed elsewhere or written to may gain an address. */
function isChangedLater(source: Source, options: Node): boolean {
  const { source: home, node } = behindImports({ source, node: options });
  const binding = home.tree.bindingOf(node);
  return !binding || readersOf(home, binding).reads.length > 1;
}

function isMakersOwn({ workspace }: Source, { specifier, calls }: Origin): boolean {
  const variable = ADDRESS_VARIABLES[specifier];
  const makers = calls.filter(
    ({ node }) => node.type === "NewExpression" || /^(getGenerativeModel|with_?options)$/i.test(calleeName(node)),
  );
  const isPlain = makers.every((made) => !calleeName(made.node).includes("Azure") && hasPlainOptions(made));
  return isPlain && !(variable && workspace.files.some((file) => variable.test(workspace.textOf(file))));
}

export function verdictOnTokens(source: Source, property: Node, key: string): Verdict {
  const call = callTaking(property.parent);
  if (!call) return "unknownApi";
  const request = closest(call, (node) => isCall(node) && chainNames(node).at(-1) === "fetch");
  const address = request && isCall(request) ? request.arguments[0] : undefined;
  const client = address ? undefined : originOf({ source, node: call.callee });
  const origin = address ? addressOf(source, address) : client?.specifier;
  const written = `${chainNames(call).join(".")} ${plainName(key)}`;
  const verdict = APIS.find((api) => api.origin.test(origin ?? "") && api.call.test(written))?.verdict ?? "unknownApi";
  return verdict === "delete" && client && !isMakersOwn(source, client) ? "unknownApi" : verdict;
}

/** How an address always begins. */
function addressOf(source: Source, address: Node): string | undefined {
  const [first = address] = partsOf(address);
  return wordsOfPart(source, first);
}
