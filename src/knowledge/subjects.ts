// What a limit bounds, and how long such a thing gets: by the API that gives it, or else by its name.
import type { Subject } from "../model/cap.js";
import { wordSet, wordTable } from "../model/words.js";

export interface SubjectRow {
  /** What reports call it. */
  is: string;
  /** How long an ordinary one gets, in characters, to the nearest round number. Zero where it cannot grow. */
  reaches: number;
}

export const SUBJECTS: Readonly<Record<Subject, SubjectRow>> = {
  file: { is: "a file", reaches: 200_000 },
  page: { is: "a web page", reaches: 200_000 },
  response: { is: "a response from the web", reaches: 200_000 },
  output: { is: "a tool's output", reaches: 200_000 },
  diff: { is: "a diff", reaches: 200_000 },
  reply: { is: "a model's reply", reaches: 50_000 },
  text: { is: "free text", reaches: 20_000 },
  description: { is: "a description", reaches: 2000 },
  request: { is: "a question or a task", reaches: 2000 },
  address: { is: "a URL", reaches: 1000 },
  command: { is: "a command", reaches: 1000 },
  password: { is: "a password", reaches: 200 },
  error: { is: "an error's text", reaches: 1000 },
  label: { is: "a name or a title", reaches: 200 },
  id: { is: "an ID or a code", reaches: 0 },
};

/** Tried on the package and the path of a call, joined by dots. The language's own names have no package. */
export const SUBJECT_APIS: readonly (readonly [Subject, RegExp])[] = [
  ["id", /^(crypto|hashlib|uuid|nanoid|secrets|datetime|\.Date|\.crypto)\b/],
  ["file", /^(fs|fs\/promises|fs-extra|pathlib|aiofiles|\.open|\.Bun\.file)\b.*\.read(File\w*|_text|_bytes|lines)?$/],
  ["page", /^(bs4|cheerio|playwright|puppeteer)\b/],
  ["response", /^(\.fetch|node-fetch|undici|axios|got|ky|requests|httpx|aiohttp|urllib)\b/],
  ["output", /^(child_process|execa|subprocess|asyncio\.create_subprocess_\w+)\b/],
  ["reply", /^(openai|anthropic|@anthropic-ai|@google\/gen\w+|ai|litellm|ollama)[./]/],
];

/** By the last word of a name that is in this table. */
export const SUBJECT_WORDS = wordTable<Subject>({
  file: "document doc pdf image avatar attachment upload",
  page: "html dom article webpage",
  output: "stdout output outputs result observation",
  diff: "diff patch",
  reply: "completion thinking reasoning",
  text: `reply answer text content contents body message msg prompt transcript conversation history context memory note notes comment
    instructions input report payload data response markdown chunk plan knowledge post`,
  description: "description desc summary abstract bio about caption feedback rationale details",
  request: "question task goal query",
  address: "url uri link href",
  command: "command cmd sql",
  password: "password passphrase",
  error: "error err errors exc exception stack traceback stderr reason e ex",
  label: `name title label subject slug filename path heading headline username email tag topic author line address
    city phone`,
  id: `id ids uuid guid sha hash digest checksum commit token key secret nonce date time timestamp version type kind status
    state color colour locale lang language currency ip hex ref signature fingerprint prefix ext mode role level`,
});

/** These say that a name is about a fault, wherever they stand in it. */
export const ERROR_WORDS = wordSet("error err exc exception");

/** Who names something so means it as a glimpse of the whole. */
export const PREVIEW_WORDS = wordSet(`
  preview previews snippet snippets excerpt sample samples example examples short brief label title display displayed
  shown visible hint hints top recent suggestions collapsed`);

export const THINKING_WORDS = wordSet("thinking reasoning thought");
