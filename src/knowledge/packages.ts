// The calls of other packages that receive a value. The first row that fits decides.
import type { Axis } from "../model/cap.js";
import { wordSet } from "../model/words.js";

export interface ApiRow {
  axis: Axis;
  /** Packages, each with all its subpaths. `global` stands for the language's own names, and `x*` for all that start so. */
  from: string;
  /** The last members of the path that is called. Left out, every call into the package. */
  calls?: string;
  /** It takes what a function that it is given returns, and not the arguments. */
  takes?: "result";
  /** Only where the first argument is written so. */
  first?: RegExp;
  /** A limit that this log is given bounds the log, and is no line of it. */
  isBounded?: true;
}

const FILE_WRITES =
  "writeFile writeFileSync appendFile appendFileSync createWriteStream.write outputFile writeJson writeJSON open.write";
const FILE_MOVES = "rename renameSync unlink unlinkSync";
const LOG_FILE = /log(?!in|ic|o)|trace|debug/i;
const SQL_WRITE = /^(insert|update|replace|upsert)$/i;
const HTTP_ROUTES = "get post put patch delete all route api_route websocket";

export const APIS: readonly ApiRow[] = [
  // Models
  {
    axis: "prompt",
    from: "openai groq-sdk groq together-ai together @cerebras/cerebras_cloud_sdk",
    calls:
      "completions.create completions.parse completions.stream responses.create responses.parse responses.stream embeddings.create messages.create images.generate speech.create runTools",
  },
  {
    axis: "prompt",
    from: "@anthropic-ai/sdk @anthropic-ai/bedrock-sdk @anthropic-ai/vertex-sdk anthropic",
    calls: "messages.create messages.stream messages.parse batches.create completions.create toolRunner tool_runner",
  },
  {
    axis: "prompt",
    from: "@google/genai @google/generative-ai @google-cloud/vertexai google vertexai",
    calls:
      "generateContent generateContentStream embedContent sendMessage sendMessageStream generate_content generate_content_async generate_content_stream embed_content send_message interactions.create",
  },
  {
    axis: "prompt",
    from: "ai",
    calls: "generateText streamText generateObject streamObject embed embedMany generate stream ToolLoopAgent",
  },
  { axis: "prompt", from: "@mariozechner/pi-ai", calls: "complete completeSimple stream streamSimple" },
  { axis: "prompt", from: "google/adk @google/adk", calls: "Agent LlmAgent" },
  {
    axis: "prompt",
    from: "@ai-sdk/react @ai-sdk/vue @ai-sdk/svelte",
    calls: "useChat.sendMessage useChat.append useCompletion.complete",
  },
  { axis: "prompt", from: "genkit", calls: "generate generateStream embed embedMany" },
  { axis: "prompt", from: "dspy", calls: "Predict ChainOfThought ReAct ProgramOfThought LM" },
  {
    axis: "prompt",
    from: "vscode",
    calls: "LanguageModelChatMessage.User LanguageModelChatMessage.Assistant LanguageModelTextPart",
  },
  { axis: "prompt", from: "pydantic_ai", calls: "ModelRetry" },
  { axis: "prompt", from: "pydantic_ai", calls: "instructions system_prompt", takes: "result" },
  { axis: "prompt", from: "ollama", calls: "chat generate embed embeddings" },
  {
    axis: "prompt",
    from: "@mistralai/mistralai mistralai",
    calls: "complete complete_async stream stream_async parse embeddings.create",
  },
  { axis: "prompt", from: "cohere-ai cohere voyageai", calls: "chat chatStream chat_stream generate embed rerank" },
  { axis: "prompt", from: "litellm", calls: "completion acompletion embedding aembedding responses aresponses" },
  {
    axis: "prompt",
    from: "@aws-sdk/client-bedrock-runtime",
    calls: "ConverseCommand ConverseStreamCommand InvokeModelCommand InvokeModelWithResponseStreamCommand",
  },
  { axis: "prompt", from: "boto3", calls: "converse converse_stream invoke_model invoke_model_with_response_stream" },
  {
    axis: "prompt",
    from: "@huggingface/inference huggingface_hub",
    calls: "chatCompletion chat_completion textGeneration text_generation featureExtraction feature_extraction",
  },
  { axis: "prompt", from: "sentence_transformers", calls: "encode" },
  {
    axis: "prompt",
    from: "@langchain/* langchain*",
    calls:
      "invoke ainvoke stream astream batch abatch predict HumanMessage SystemMessage ToolMessage AIMessage fromMessages from_messages fromTemplate from_template embedQuery embedDocuments embed_query embed_documents bindTools bind_tools",
  },
  {
    axis: "prompt",
    from: "llamaindex llama_index",
    calls: "complete acomplete chat achat ChatMessage get_text_embedding getTextEmbedding",
  },
  {
    axis: "prompt",
    from: "@openai/agents agents pydantic_ai @mastra/core crewai autogen* smolagents agno strands",
    calls: "Agent Task AssistantAgent run run_sync run_streamed run_stream generate stream kickoff initiate_chat",
  },
  { axis: "prompt", from: "@anthropic-ai/claude-agent-sdk @anthropic-ai/claude-code claude_agent_sdk", calls: "query" },

  // Tools and MCP servers: a model reads their description, their schema and their result.
  ...([{}, { takes: "result" }] as const).flatMap((side): ApiRow[] => [
    {
      axis: "prompt",
      ...side,
      from: "@modelcontextprotocol/* mcp fastmcp",
      calls: "tool registerTool addTool add_tool prompt registerPrompt resource registerResource call_tool list_tools",
    },
    {
      axis: "prompt",
      ...side,
      from: "ai @openai/agents agents @langchain/* langchain* pydantic_ai @mastra/core crewai smolagents agno strands llamaindex llama_index @anthropic-ai/* claude_agent_sdk google/adk @opencode-ai/plugin semantic_kernel",
      calls:
        "tool dynamicTool createTool function_tool tool_plain Tool DynamicTool DynamicStructuredTool from_function from_defaults FunctionTool FunctionTool.from betaZodTool beta_tool kernel_function",
    },
  ]),
  {
    axis: "prompt",
    from: "@modelcontextprotocol/*",
    calls: "setRequestHandler",
    takes: "result",
    first: /CallTool|ListTools|GetPrompt|ReadResource|tools\//,
  },
  { axis: "prompt", from: "mcp fastmcp", calls: "TextContent CallToolResult Tool" },

  // Logs and telemetry
  { axis: "record", from: "global", calls: "console.error console.warn console.debug console.trace" },
  { axis: "record", from: "logging", calls: "RotatingFileHandler", isBounded: true },
  {
    axis: "record",
    from: "@opentelemetry/* opentelemetry",
    calls: "BatchSpanProcessor BatchLogRecordProcessor TracerProvider SpanLimits",
    isBounded: true,
  },
  { axis: "record", from: "winston winston-daily-rotate-file rotating-file-stream", isBounded: true },
  {
    axis: "record",
    from: "logging loguru structlog warnings logfire pino bunyan log4js loglevel debug tslog electron-log @logtape/logtape",
  },
  {
    axis: "record",
    from: "@opentelemetry/* opentelemetry",
    calls:
      "setAttribute setAttributes set_attribute set_attributes addEvent add_event recordException record_exception setStatus emit record add startSpan startActiveSpan",
  },
  {
    axis: "record",
    from: "@sentry/* sentry_sdk posthog* mixpanel* @segment/* @amplitude/* dd-trace ddtrace langfuse lmnr langsmith wandb mlflow prom-client prometheus_client applicationinsights @vscode/extension-telemetry",
  },
  { axis: "record", from: "fs fs-extra global", calls: `${FILE_WRITES} ${FILE_MOVES}`, first: LOG_FILE },

  // Stores
  { axis: "store", from: "fs fs-extra write-file-atomic aiofiles", calls: FILE_WRITES },
  {
    axis: "store",
    from: "global",
    calls:
      "Bun.write Deno.writeTextFile Deno.writeFile open.write open.writelines localStorage.setItem storage.local.set storage.sync.set",
  },
  {
    axis: "store",
    from: "pathlib os tempfile gzip",
    calls: "write_text write_bytes open.write fdopen.write NamedTemporaryFile.write",
  },
  // The name of a folder or a file lasts as its content does.
  {
    axis: "store",
    from: "fs fs-extra os pathlib",
    calls: `mkdir mkdirSync makedirs ensureDir ${FILE_MOVES}`,
  },
  { axis: "store", from: "json yaml pickle toml tomli_w csv", calls: "dump safe_dump writerow writerows" },
  {
    axis: "store",
    from: "better-sqlite3 sqlite sqlite3 bun:sqlite aiosqlite pg mysql2 psycopg psycopg2 asyncpg pymysql @libsql/client",
    calls: "query run execute executemany",
    first: SQL_WRITE,
  },
  { axis: "store", from: "better-sqlite3 sqlite bun:sqlite", calls: "prepare.run query.run" },
  {
    axis: "store",
    from: "@prisma/client drizzle-orm kysely knex typeorm sequelize mongoose mongodb pymongo motor @supabase/supabase-js supabase firebase firebase-admin dexie idb",
    calls:
      "create createMany update updateMany updateOne update_one upsert insert insertOne insertMany insert_one insert_many values set save setDoc addDoc put varchar char",
  },
  {
    axis: "store",
    from: "sqlalchemy sqlmodel django/db",
    calls:
      "add add_all merge values create update Column mapped_column Field CharField TextField URLField SlugField EmailField FileField ImageField",
  },
  {
    axis: "store",
    from: "redis ioredis @upstash/redis @vercel/kv keyv conf electron-store diskcache",
    calls: "set setex setEx hset hSet lpush lPush rpush rPush xadd",
  },
  {
    axis: "store",
    from: "@aws-sdk/* boto3 @vercel/blob",
    calls: "PutObjectCommand PutItemCommand PutCommand put_object put_item put",
  },
  {
    axis: "store",
    from: "chromadb @pinecone-database/pinecone pinecone @qdrant/* qdrant_client @lancedb/lancedb lancedb",
    calls: "add upsert",
  },

  // Screens, terminals and responses
  {
    axis: "output",
    from: "global",
    calls:
      "print console.log console.info console.table stdout.write stderr.write alert confirm Response Response.json",
  },
  { axis: "output", from: "sys process", calls: "stdout.write stderr.write" },
  { axis: "output", from: "click typer", calls: "echo secho confirm prompt" },
  {
    axis: "output",
    from: "rich textual/widgets textual/content prompt_toolkit questionary tqdm streamlit gradio chainlit",
  },
  { axis: "output", from: "textual", calls: "update notify mount write" },
  {
    axis: "output",
    from: "@clack/prompts inquirer @inquirer/* prompts enquirer ora consola boxen cli-table3 sonner react-hot-toast react-toastify",
  },
  { axis: "output", from: "@mariozechner/pi-tui", calls: "Text Markdown setText" },
  {
    axis: "output",
    from: "vscode",
    calls:
      "showInformationMessage showWarningMessage showErrorMessage showQuickPick setStatusBarMessage TreeItem Hover postMessage",
  },
  {
    axis: "output",
    from: "next fastapi starlette flask django/http aiohttp",
    calls:
      "NextResponse.json NextResponse JSONResponse PlainTextResponse StreamingResponse HTTPException jsonify render_template JsonResponse HttpResponse json_response send_json send_text",
  },
  {
    axis: "output",
    from: "fastapi flask quart sanic litestar fastify hono elysia",
    calls: HTTP_ROUTES,
    takes: "result",
  },
  { axis: "output", from: "@remix-run/* react-router", calls: "json data" },
  { axis: "output", from: "@trpc/server", calls: "query mutation", takes: "result" },
  {
    axis: "output",
    from: "discord.js discord @slack/* slack_sdk slack_bolt telegraf grammy telegram aiogram",
    calls:
      "send reply editReply followUp postMessage chat_postMessage sendMessage send_message send_document send_photo reply_text answer",
  },
  {
    axis: "output",
    from: "octokit @octokit/* @actions/github probot",
    calls:
      "createComment updateComment createReview createReviewComment issues.create pulls.create checks.create checks.update createCommitStatus",
  },
  { axis: "output", from: "django/shortcuts", calls: "render" },
  { axis: "output", from: "gradio", takes: "result" },
  { axis: "output", from: "twilio mailgun.js", calls: "messages.create" },
  { axis: "output", from: "electron", calls: "webContents.send Notification showMessageBox showErrorBox" },
];

/** The calls whose first argument some row asks about. */
export const KNOWN_BY_FIRST_ARGUMENT = wordSet(
  APIS.flatMap(({ first, calls }) => (first ? (calls ?? "").replace(/\w+\./g, "") : [])).join(" "),
);
