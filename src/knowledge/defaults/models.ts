// Limits on what a model reads and writes, and on the steps of an agent.
import type { DefaultRow } from "./row.js";

const TOKENS = { unit: "tokens", overflow: "silent", keeps: "head", does: "ends a reply at # tokens" } as const;
const STEPS = { unit: "attempts", does: "stops after # steps" } as const;

const CHAT_ANTHROPIC = {
  ...TOKENS,
  calls: "ChatAnthropic",
  options: "maxTokens maxTokensToSample",
  lift: "Pass `maxTokens`, or `max_tokens` in Python, and read the reply's stop reason.",
  flags: "response_metadata stop_reason",
};
const JS_ANTHROPIC = { ...CHAT_ANTHROPIC, from: "@langchain/anthropic", see: "@langchain/anthropic 1.6.6" };
const EARLY_ANTHROPIC: Omit<DefaultRow, "value"> = {
  ...JS_ANTHROPIC,
  before: ["@langchain/anthropic", "1.3.17"],
  see: "@langchain/anthropic 1.1.0 and 1.3.16",
};
const claude = (where: string, id: string): Pick<DefaultRow, "where" | "given"> => ({
  where,
  given: new RegExp(`^(0|model|modelName)=${id}`, "m"),
});

const AI_TEXT = { from: "ai", calls: "generateText streamText", see: "ai 7.1.5" };
const AI_ANTHROPIC = {
  ...AI_TEXT,
  ...TOKENS,
  options: "maxOutputTokens maxTokens",
  value: 4096,
  lift: "Pass `maxOutputTokens`, or `maxTokens` before version 5, and read `finishReason`.",
  inFile: /@ai-sdk\/anthropic/,
  without: /^onFinish=/m,
  flags: "finishReason",
};

const LANGGRAPH = {
  ...STEPS,
  calls: "invoke ainvoke stream astream streamEvents astream_events",
  path: /\.(compile|createReactAgent|create_react_agent)\.\w+$/,
  options: "recursionLimit config.recursionLimit",
  overflow: "refused",
  lift: "Pass `recursionLimit` in the config, or `recursion_limit` in Python.",
  at: 1,
  isPositional: true,
  client: /(graph|agent|app|workflow)\w*\.a?(invoke|stream)/i,
  maker: /(?<!\bre)\.compile\(|create_?react_?agent\(/i,
  inFile: /^(?!.*with_?config\([^)]*recursion)/is,
} as const;

const SENTENCES = {
  ...TOKENS,
  from: "sentence_transformers",
  calls: "SentenceTransformer.encode",
  options: "max_seq_length",
  does: "reads the first # tokens of each text",
  lift: "Split each text before it is encoded.",
  see: "sentence-transformers 5.2, its table of models",
  isSetApart: true,
} as const;

const GENERATION = {
  ...TOKENS,
  from: "transformers",
  options: "max_new_tokens max_length generation_config",
  lift: "Pass `max_new_tokens`.",
  does: "ends a reply at # tokens, unless the model's own config says otherwise",
  see: "transformers 5.17.0",
};

const PIPELINE = {
  ...GENERATION,
  calls: "pipeline",
  where: "for `text-generation`",
  given: /^(0|task)=text-generation$/m,
  isSetApart: true,
} as const;

export const MODELS: readonly DefaultRow[] = [
  { ...JS_ANTHROPIC, before: ["@langchain/anthropic", "1"], value: 2048, see: "@langchain/anthropic 0.3.34" },
  { ...EARLY_ANTHROPIC, ...claude("Opus 4.6", "claude-opus-4-6"), value: 16_384 },
  { ...EARLY_ANTHROPIC, ...claude("Opus and Sonnet 4", "claude-(opus|sonnet)-4"), value: 8192 },
  { ...EARLY_ANTHROPIC, ...claude("Claude 3.5", "claude-3-5-"), value: 4096 },
  { ...EARLY_ANTHROPIC, ...claude("other models", "[^?]"), value: 2048 },
  {
    ...JS_ANTHROPIC,
    ...claude("Claude 4 and 5", "claude-((opus|sonnet)-[45]|haiku-4-5|fable-5|mythos-)"),
    value: 16_384,
  },
  { ...JS_ANTHROPIC, ...claude("Claude 3.5 and 3.7", "claude-3-[57]-"), value: 8192 },
  { ...JS_ANTHROPIC, ...claude("other models", "[^?]"), value: 4096 },
  {
    ...CHAT_ANTHROPIC,
    from: "langchain_anthropic",
    before: ["langchain-anthropic", "1"],
    value: 1024,
    see: "langchain-anthropic 0.3",
  },
  {
    ...AI_ANTHROPIC,
    before: ["@ai-sdk/anthropic", "2.0.31"],
    model: ["@ai-sdk/anthropic"],
    see: "@ai-sdk/anthropic 1.2.12, 2.0.30 and 2.0.31",
  },
  {
    ...AI_ANTHROPIC,
    where: "with a model of `@ai-sdk/anthropic` that is no Claude",
    model: ["@ai-sdk/anthropic", /^(?!.*claude-)./],
    see: "@ai-sdk/anthropic 3.0.146",
  },
  {
    ...TOKENS,
    from: "ollama",
    calls: "chat generate",
    options: "num_ctx options.num_ctx",
    value: 4096,
    keeps: "tail",
    does: "reads the last # tokens of its input, on a server with under 24 GiB of video memory",
    lift: "Pass `options.num_ctx`.",
    see: "Ollama's docs on context length",
    client: /ollama|\([{\s]*model\b/i,
  },
  {
    ...GENERATION,
    where: "on a language model",
    calls: "generate",
    path: /(CausalLM|Seq2SeqLM|LMHeadModel|(T5|GPT\w*)ForConditionalGeneration)\./,
    value: 20,
    overflow: "marked",
    inFile: /^(?!.*\.generation_config\b)/s,
  },
  { ...PIPELINE, before: ["transformers", "4.52"], value: 20, see: "transformers, pull request 38129" },
  { ...PIPELINE, value: 256 },
  {
    ...SENTENCES,
    where: "small and multilingual `paraphrase` models, `distiluse`",
    inFile: /paraphrase-(MiniLM-L[36]|multilingual-\w+-\w+)-v2|distiluse-base-multi/,
    value: 128,
  },
  { ...SENTENCES, where: "`all-MiniLM-L6-v2`", inFile: /all-MiniLM-L6-v2/, value: 256 },
  { ...SENTENCES, where: "`all-mpnet-base-v2`", inFile: /all-mpnet-base-v2/, value: 384 },
  {
    ...SENTENCES,
    where: "`multi-qa` models, `all-distilroberta-v1`",
    inFile: /multi-qa-[\w-]+-(dot|cos)-v1|all-distilroberta-v1/,
    value: 512,
  },
  {
    ...AI_TEXT,
    ...STEPS,
    where: "with `tools`",
    given: /^tools=/m,
    without: /^toolChoice=(?!auto$)/m,
    options: "stopWhen maxSteps",
    value: 1,
    overflow: "unknown",
    does: "stops after # step, so the model never reads what its tools gave",
    lift: "Pass `stopWhen`.",
  },
  {
    ...AI_TEXT,
    ...STEPS,
    calls: "ToolLoopAgent",
    options: "stopWhen",
    value: 20,
    overflow: "unknown",
    lift: "Pass `stopWhen`.",
  },
  { ...LANGGRAPH, from: "@langchain/langgraph", value: 25, see: "@langchain/langgraph 1.7.5" },
  { ...LANGGRAPH, from: "langgraph", before: ["langgraph", "1.0.6"], value: 25, see: "langgraph 1.0.5" },
  { ...LANGGRAPH, from: "langgraph", before: ["langgraph", "1.1.4"], value: 10_000, see: "langgraph 1.0.6" },
  { ...LANGGRAPH, from: "langgraph", value: 10_007, see: "langgraph 1.2" },
  {
    ...STEPS,
    from: "@openai/agents @openai/agents-core agents",
    calls: "agents.run agents-core.run Runner.run Runner.run_sync Runner.run_streamed",
    options: "maxTurns",
    value: 10,
    overflow: "refused",
    lift: "Pass `maxTurns`, or `max_turns` in Python.",
    see: "@openai/agents-core 0.20.0, openai-agents 0.22.0",
    at: 2,
  },
  {
    ...STEPS,
    from: "@langchain/classic langchain langchain_classic",
    calls: "AgentExecutor AgentExecutor.fromAgentAndTools AgentExecutor.from_agent_and_tools initialize_agent",
    options: "maxIterations",
    value: 15,
    // A fixed sentence takes the answer's place, which is a loss of content.
    unit: "other",
    overflow: "marked",
    lift: "Pass `maxIterations`, or `max_iterations` in Python.",
    see: "@langchain/classic 1.0.50, langchain 0.3",
  },
];
