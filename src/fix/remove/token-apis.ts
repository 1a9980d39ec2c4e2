// What a model's API does without a limit. The key alone does not tell the provider.
import { plainName } from "../../caps/words.js";
import { isImported } from "../../detect/callees.js";
import { callTaking } from "../../detect/key-sinks.js";
import type { Node } from "../../syntax/nodes.js";
import { chainNames, closest, isCall, receiverOf } from "../../syntax/shapes.js";
import type { Reason } from "../reasons.js";
import type { Source } from "../source.js";
import type { Workspace } from "../workspace.js";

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
  { origin: /^@anthropic-ai\/(\w+-)?sdk|api\.anthropic\.com/, call: /maxtokens$/, verdict: "required" },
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

/** The package that a client comes from. One that is pointed at another server has that server's defaults. */
function packageOf(
  workspace: Workspace,
  source: Source,
  client: Node,
  seen: readonly Source[] = [],
): string | undefined {
  const definition = source.definitions.of(client);
  if (/\bbaseURL\b/i.test(source.text) && isImported(definition) && definition.specifier === "openai") return undefined;
  if (!isImported(definition)) {
    const value = source.tree.bindingOf(client)?.declaration;
    const made = value?.type === "VariableDeclarator" ? value.init : client;
    const from = made && (isCall(made) ? receiverOf(made) : made.type === "MemberExpression" ? made.object : undefined);
    return from ? packageOf(workspace, source, from, seen) : undefined;
  }
  const file = workspace.resolve(definition.specifier, source.file);
  if (file === undefined) return definition.specifier;
  const module = workspace.sourceOf(file);
  const [id] = module.tree.identifiers.get(definition.path[0] ?? "") ?? [];
  return id && !seen.includes(module) ? packageOf(workspace, module, id, [...seen, module]) : undefined;
}

export function verdictOnTokens(workspace: Workspace, source: Source, property: Node, key: string): Verdict {
  const call = callTaking(property.parent);
  if (!call) return "unknownApi";
  const request = closest(call, (node) => isCall(node) && chainNames(node).at(-1) === "fetch");
  const address = request && isCall(request) ? request.arguments[0] : undefined;
  const origin = address ? source.textOf(address) : packageOf(workspace, source, call.callee);
  const written = `${chainNames(call).join(".")} ${plainName(key)}`;
  return APIS.find((api) => api.origin.test(origin ?? "") && api.call.test(written))?.verdict ?? "unknownApi";
}
