import { describe, expect, test } from "vitest";
import { capsOf } from "../python/caps.js";
import { describeCaps, link } from "./caps.js";
import { capsIn } from "./unseen.js";

/** A body that starts with a line break is Python's. */
async function found(body, fields) {
  const isPython = body.startsWith("\n");
  const files = isPython
    ? { "a.py": `import re\ndef f(text, rows, model, limit, count):${body.replaceAll("\n", "\n    ")}` }
    : { "a.js": `export function f(text, rows, model, limit, count) { ${body} }` };
  return (await capsIn(files, { fields })).map((cap) => cap.replace(/^a\.\w+#/, ""));
}

const table = (rows, fields) =>
  test.each(rows)("%s", async (body, ...caps) => expect(await found(body, fields)).toEqual(caps));

describe("shares", () =>
  table([
    ["return text.slice(0, model.contextWindow * 0.25);", "f:text.slice 0.25 computed silent"],
    ["return text.slice(0, Math.floor(0.3 * model.contextLength) * 4);", "f:text.slice 0.3 computed silent"],
    ["const room = model.contextWindow * 3 / 4; return text.slice(0, room * 4) + '…';", "f.room 0.75 computed marked"],
    [
      "const room = model.contextWindow / 2; if (countTokens(text) > room) throw new Error('long');",
      "f.room 0.5 computed refused",
    ],
    [
      "ask({ max_tokens: Math.ceil((model.contextWindow ?? model.size) * 0.15) });",
      "f:max_tokens 0.15 computed unknown",
    ],
    ["const SHARE = 0.4; return text.slice(0, model.maxInputTokens * SHARE);", "f.SHARE 0.4 computed silent"],
    ["const HISTORY = 0.4; return text.slice(0, model.contextWindow * HISTORY);", "f.HISTORY 0.4 computed silent"],
    [
      "let used = 0; for (const row of rows) { used += row.cost; if (used > model.contextWindow * 0.7) break; out.push(row); }",
      "f:used.count 0.7 computed silent",
    ],
    ["return rows.slice(-Math.floor(rows.length * 0.3));", "f:rows.slice 0.3 computed silent"],
    ["\nreturn text[: model.n_ctx // 3]", "f:text.slice 0.3333 computed silent"],
    ["\nask(max_tokens=int(model.token_budget * 40 / 100))", "f:max_tokens 0.4 computed unknown"],
    ["\ncut = int(len(rows) * 0.8)\nreturn rows[:cut], rows[cut:]"],
    ["return [Math.floor(model.screenWidth * 0.25), model.dollars * 0.08, model.contextWindow * 0.9];"],
    ["return rows.slice(0, rows.length / 2);"],
    ["if (model.failures.length > rows.length * 0.5) throw new Error('many');"],
    ["if (text.length <= limit) return text; return text.slice(0, limit * 0.7) + '…' + text.slice(-limit * 0.3);"],
    ["const opacity = 0.5; return text.slice(0, limit * opacity);"],
  ]));

describe("sizes in strings", () =>
  table(
    [
      ['app.use(express.json({ limit: "3mb" })); return { note: "2mb" };', "f:limit 3145728 code refused bytes false"],
      ['const MAX_BODY = process.env.BODY ?? "1.5 KB";', "f.MAX_BODY 1536 code unknown bytes false"],
      [
        'const most = bytes("2kb"); if (text.length > most) throw new Error("long");',
        "f.most 2048 code refused bytes false",
      ],
      ['rotate({ maxSize: "20m", maxAge: "20m", maxFiles: "14d" });', "f:maxSize 20971520 code unknown bytes false"],
      ['\nstart(max_upload="1GiB")', "f:max_upload 1073741824 code unknown bytes false"],
      ['const maxSizeLabel = "10MB", model = "7b", size = "2mb";'],
    ],
    ["unit", "rewritable"],
  ));

describe("patterns", () =>
  table([
    ["return [...text.matchAll(/^Resolved: ([^\\n]{1,90})/gm)].map((hit) => hit[1]);", "f:text.pattern 90 code silent"],
    ["return text.match(/^.{0,200}/s)[0];", "f:text.pattern 200 code silent"],
    [
      "const HEAD = /^[\\s\\S]{0,200}\\b/; const hit = HEAD.exec(text); return hit && hit[0];",
      "f:text.pattern 200 code silent",
    ],
    ["return /^(.{1,140})(\\s|$)/s.exec(text)?.[1];", "f:text.pattern 140 code silent"],
    ['return text.replace(/^(.{80}).+$/, "$1…");', "f:text.pattern 80 code marked"],
    ['return text.replace(/(.{80})..+/, "$1…");', "f:text.pattern 80 code marked"],
    ['return text.replace(/^(.{80}).{2,}$/, "$1");', "f:text.pattern 80 code silent"],
    ['return text.match(new RegExp("^(?:.*\\\\n){0,20}"))?.[0];', "f:text.pattern 20 code silent"],
    ["const WIDE = 90; return text.match(new RegExp(`^.{0,${WIDE}}`))[0];", "f.WIDE 90 code silent"],
    ['\nreturn re.search(r"Error: (.{1,300})", text).group(1)', "f:text.pattern 300 code silent"],
    [
      '\nHEAD = re.compile(r"^.{,300}", re.S)\nif m := HEAD.match(text):\n    return m.group()',
      "f:text.pattern 300 code silent",
    ],
    ['\nreturn re.sub(r"(?s)^(.{300}).*", r"\\1", text)', "f:text.pattern 300 code silent"],
    ['return text.match(/.{1,76}/g).join("\\n") + text.replace(/(.{80})/g, "$1\\n");'],
    ["return /^.{0,200}/.test(text) || text.match(/^.{1,200}$/)[0] || text.match(/a.{0,40}b/)[0];"],
    ["if (text.match(/secret.{0,40}/)) return text.match(/^(#{1,6}) /)[1] + text.match(/\\d{1,20}/)[0];"],
    ['\nreturn re.findall(r".{1,76}", text)'],
  ]));

describe("clamps", () =>
  table([
    ["limit = Math.min(limit, 100); return work(text, limit);", "f.limit 100 code silent"],
    ["if (limit > 100) limit = 100; return work(text, limit);", "f.limit 100 code silent"],
    ["return db.list({ take: Math.min(Math.max(Number(req.query.limit), 1), 100) });", "f:take 100 code silent"],
    ["const MOST = 50; return work(text, Math.min(model.topK, MOST));", "f.MOST 50 code silent"],
    [
      '\nwanted = int(request.args["count"])\nwanted = min(wanted, 150)\nreturn Singer.query.limit(wanted).all()',
      "f:Singer.limit 150 code silent",
    ],
    ["limit = Math.min(limit, 100); return { rows: work(text, limit), limit };", "f.limit 100 code marked"],
    [
      "limit = Math.min(limit, 100); return { rows: work(text, limit), total: db.count() };",
      "f.limit 100 code counted",
    ],
    ["limit = Math.min(limit, 100); return work(model.offset, limit);", "f.limit 100 code unknown"],
    ["limit = Math.min(limit, 100); return { rows: db.select().limit(limit), limit };", "f.limit 100 code marked"],
    ["const numItems = rows.length; return `Try topk(${Math.min(5, numItems)})`;"],
    ["return [Math.min(count, 5), Math.min(model.brightness, 255), Math.min(rows.length, 100)];"],
  ]));

test("what a pattern keeps is followed to its receiver", async () => {
  const files = {
    "a.js": "export const show = (text) => console.log(text.match(/^.{0,200}/)[0]);",
    "a.py": 'import re\ndef show(text):\n    print(re.match(r".{0,200}", text).group(0))',
  };
  const caps = await capsIn(files, { routes: true, fields: ["axis"] });
  expect(caps).toEqual(["a.js", "a.py"].map((file) => `${file}#show:text.pattern 200 code silent output`));
});

test.each([
  ["counted", "<Lines maxLines={8} />"],
  ["unknown", "<Other maxLines={8} />"],
])("a limit among a component's props is %s in %s", (overflow, element) => {
  const sources = {
    "a.tsx": `import { Lines } from './lines'; import { Other } from 'ui'; export const View = () => ${element}`,
    "lines.tsx": `export const Lines = memo(({ lines, maxLines }) =>
      <pre>{lines.slice(0, maxLines)} and {lines.length - maxLines} more</pre>)`,
  };

  expect(describeCaps(sources, "key", "overflow")).toEqual([`View:maxLines ${overflow}`]);
});

test.each([
  "import { getTasks } from './tasks'; getTasks().last(id, { maxBytes: 9000 })",
  "import { getTasks } from './tasks'; const mine = getTasks(); mine.last(id, { maxBytes: 9000 })",
  "import { tasks } from './tasks'; tasks.last(id, { maxBytes: 9000 })",
])("a limit is followed into the class that a function is declared to give: %s", (text) => {
  const tasks = `class Tasks { last(id, { maxBytes }) { return "…" + logs[id].slice(-maxBytes) } }
    export function getTasks(): Tasks { return shared }
    export const tasks = getTasks()`;

  expect(describeCaps({ "a.ts": text, "tasks.ts": tasks }, "overflow")).toEqual(["marked"]);
});

test("a constant that is the default of a setting has the uses of that setting", () => {
  const sources = {
    "a.ts": "const MAX_SIZE = 9000; export class Settings { maxResponseSize = MAX_SIZE }",
    "b.ts": "export function take(app, body) { if (body.length > app.config.maxResponseSize) throw new Error() }",
  };

  expect(describeCaps(sources, "overflow")).toEqual(["refused"]);
});

test.each([
  [["20 silent"], "run('git', ['log', '-n', '20'])"],
  [["20 silent"], "run(['git', 'log', '--oneline', '-20'])"],
  [["5 silent"], "function subjects(most = 5) { return spawn('git', ['log', `-${most}`]) }"],
  [[], "run('git', ['log', '-1'])"],
  [[], "prompt({ choices, pageSize: 12 })"],
  [
    ["50 silent"],
    "const top = db.prepare('SELECT * FROM notes LIMIT ?'); const list = (stmt, limit = 50) => stmt.all(user, limit)",
  ],
  [["900 silent"], "redis.xadd(key, fields, { maxlen: 900 })"],
  [[], "run('kill', ['-9', pid]); run('nice', ['-n', '10'])"],
  [["20 silent"], "cli.option('--max-rows <n>', 'Rows', '20').action((options) => rows.slice(0, options.maxRows))"],
  [["20 unknown"], "cli.option('--limit <n>', 'Rows', '20'); other.action((options) => rows.slice(0, options.limit))"],
  [["900 silent"], "const MAX = 900; function f(stats) { return createReadStream(file, { start: stats.size - MAX }) }"],
  [["50 refused"], "const MAX_RESULTS = 50; z.number().int().max(MAX_RESULTS)"],
  [[], "const TOP = 50; z.number().max(TOP); z.number().max(100)"],
])("the caps are %j in %s", (expected, text) =>
  expect(link(text).caps.map(({ value, overflow }) => `${value} ${overflow}`)).toEqual(expected),
);

test.each([
  [
    ["silent"],
    "def head(text, n):\n  return text[:n]\nasync def f(text):\n  return await asyncio.to_thread(head, text, 200)",
  ],
  [
    ["refused"],
    "MAX_RESULTS = 50\nclass Ask(BaseModel):\n  count: int = Field(le=MAX_RESULTS)\n  share: int = Field(le=100)",
  ],
])("the overflows are %j in the Python %j", (expected, text) =>
  expect(capsOf({ "a.py": text }).map(({ overflow }) => overflow)).toEqual(expected),
);
