import picocolors from "picocolors";
import { describe, expect, test, vi } from "vitest";
import { censusCsv, csvGaps } from "../../src/report/census-csv.js";
import { censusJson } from "../../src/report/census-json.js";
import { censusMarkdown } from "../../src/report/census-markdown.js";
import { censusTable } from "../../src/report/census-table.js";
import { shellQuote } from "../../src/registry/quoting.js";
import { censusPage } from "../../src/report/page/page.js";
import { cap, censusOf, HOSTILE, HOSTILE_PROJECT, measurement, MEASUREMENTS, PROJECT, ROOT } from "./sample.js";

// A ranking of its own, so that these pictures hold whatever the weights are.
vi.mock("../../src/census/rank.js", () => ({
  rankCaps(caps) {
    const place = ({ overflow, status }) =>
      status === "not-a-cap" ? 9 : ["silent", "marked", "unknown", "counted", "parts"].indexOf(overflow);
    for (const [index, one] of caps.toSorted((a, b) => place(a) - place(b)).entries()) {
      Object.assign(one, { rank: index + 1, rankedFor: `what ${one.key} keeps goes far` });
    }
  },
}));

const FORMATS = {
  table: (census, all = false, width = Infinity) =>
    censusTable(census, { all, width, colors: picocolors.createColors(false) }),
  markdown: (census, all = false) => censusMarkdown(census, { all }),
  csv: (census) => censusCsv(census, { toFile: false }),
  json: censusJson,
  html: (census) =>
    censusPage(census, {
      title: HOSTILE,
      textOf: () => HOSTILE,
      stepsOf: ({ id }) => [{ purpose: "Look", command: `caplint why ${shellQuote(id)}` }],
    }),
};

const receiver = (axis, by) => ({ axis, by, told: false, consumer: null, route: [] });
const measured = () => censusOf({ ...PROJECT, measurements: MEASUREMENTS, torn: 2 });
const changed = () =>
  censusOf({
    caps: [cap("a.ts#RAISED", { value: 4000, overflow: "counted" }), cap("a.ts#NEW", { line: 2, value: 9 })],
    before: { caps: [cap("a.ts#RAISED"), cap("b.ts#GONE")] },
  });

test("the table", () => {
  expect(FORMATS.table(measured())).toMatchInlineSnapshot(`
    "Look at these first
    #  overflow  axis     status      value         cap
    1  silent    prompt   unnamed     200 chars     src/tools/read.ts:1:5  read:body.slice  cut-json
       what read:body.slice keeps goes far
       cut 14.6% of 8,433 calls, and dropped 46.8% of the characters in those
    2  marked    unknown  unreviewed  20 items      src/tools/search.py:1:5  search:hits.slice
       what search:hits.slice keeps goes far
       unmeasured
    3  unknown   unknown  unnamed     3 attempts    src/chat.ts:2:5  MAX_RETRIES
       what MAX_RETRIES keeps goes far
       unmeasured
    4  counted   record   failure     80 chars      src/log.ts:1:5  trace:text.slice
       what trace:text.slice keeps goes far
       failure: The log filled the disk in May
       measured, never cut in 10 calls
    5  parts     output   door        35,000 chars  src/chat.ts:1:5  POST_MAX
       what POST_MAX keeps goes far
       door: chat-post: The chat service rejects longer posts
       unmeasured
    6  silent    unknown  not-a-cap   3 chars       src/log.ts:2:5  label:code.slice
       what label:code.slice keeps goes far
       not-a-cap: Currency codes are three letters
       unmeasured

    cut-json: it cuts serialized JSON, which will not parse and whose head is usually boilerplate.

    5 caps in 4 scanned files: 3 can shorten content.
    Of those, 1 cuts in silence, 1 counts what it drops, and 1 has a reason.
    For 1 cap, the source does not show what happens to the excess.
    Status of all caps: 1 door, 1 failure, 1 not-a-cap, 1 unreviewed, 2 unnamed (the other figures leave out not-a-cap).

    overflow \\ axis  prompt  store  output  record  unknown  all
    silent                1      0       0       0        0    1
    marked                0      0       0       0        1    1
    counted               0      0       0       1        0    1
    refused               0      0       0       0        0    0
    parts                 0      0       1       0        0    1
    unknown               0      0       0       0        1    1
    all                   1      0       1       1        2    5

    Loss by axis: 2 caps measured, 4 unmeasured
    prompt   chars  cut 14.6% of 8,433 calls, and dropped 46.8% of the characters in those
    store           unmeasured
    output          unmeasured
    record   chars  measured, never cut in 10 calls
    unknown         unmeasured

    Gaps
    1 file could not be read or parsed, and may hold more caps:
      src/broken.ts:2:3  Unexpected token
    3 paths skipped (2 test, 1 generated): --all lists them.
    2 ledger lines skipped (2 torn, 0 foreign).
    "
  `);
});

test("the table of changes", () => {
  expect(FORMATS.table(changed())).toMatchInlineSnapshot(`
    "Since main: 1 added, 1 raised, 0 lowered, 1 removed, 0 moved, 0 unchanged.
    Debt stays at 2 caps.

    Every change, riskiest first
    change   overflow          axis     status   value              cap
    added    silent            unknown  unnamed  9 chars            a.ts:2:5  NEW
             what NEW keeps goes far
    removed  silent            unknown  unnamed  200 chars          b.ts:1:5  GONE
             what GONE keeps goes far
    raised   silent → counted  unknown  unnamed  200 → 4,000 chars  a.ts:1:5  RAISED
             what RAISED keeps goes far

    2 caps in 1 scanned file: 2 can shorten content.
    Of those, 1 cuts in silence, 1 counts what it drops, and 0 have a reason.
    Status of all caps: 2 unnamed.

    overflow \\ axis  prompt  store  output  record  unknown  all
    silent                0      0       0       0        1    1
    marked                0      0       0       0        0    0
    counted               0      0       0       0        1    1
    refused               0      0       0       0        0    0
    parts                 0      0       0       0        0    0
    unknown               0      0       0       0        0    0
    all                   0      0       0       0        2    2
    "
  `);
});

test("on a narrow terminal each cap gets a few lines, and sentences break between words", () => {
  const census = censusOf({
    caps: [cap("src/tools/read.ts#readTheWholeOfALongPage:body.slice", { hazards: ["cut-json"] })],
    texts: { CODEOWNERS: "* @web" },
  });
  const text = FORMATS.table(census, false, 58);
  expect(text.split("\n\n")[0]).toMatchInlineSnapshot(`
    "Look at these first
    1  src/tools/read.ts:1:5
       readTheWholeOfALongPage:body.slice
       silent, 200 chars, unnamed  @web  cut-json
       what readTheWholeOfALongPage:body.slice keeps goes far"
  `);
  expect(text.split("\n").filter((line) => line.length > 60)).toEqual([]);
});

const GATED = {
  caps: [
    cap("a.ts#GUESSED", { axis: "prompt", receivers: [receiver("prompt", "openai responses.create")] }),
    cap("a.ts#LATE", { line: 2, axis: "prompt", receivers: [receiver("prompt", "openai responses.create")] }),
    cap("b.ts#NEW", {
      axis: "prompt",
      receivers: [receiver("prompt", "@ai/sdk chat"), receiver("record", "console.log")],
    }),
    cap("b.ts#LOGGED", { line: 2, axis: "record", receivers: [receiver("record", "console.log")] }),
    cap("b.ts#LOST", { line: 3, gap: { file: `${ROOT}/b.ts`, line: 3, why: "it is returned" } }),
  ],
  texts: { CODEOWNERS: "/a.ts @web" },
  registry: `
gate: [{ axis: [prompt] }]
caps:
  a.ts:
    GUESSED: { value: 200, guess: Seemed enough, see: OPS-1, until: 2999-01-01 }
    LATE: { value: 200, guess: Seemed enough, see: OPS-2, until: 2020-01-01 }
`,
};

test("guesses are debt, and the caps outside the gate are listed and counted", () => {
  expect(FORMATS.table(censusOf(GATED)).split("\noverflow \\")[0]).toMatchInlineSnapshot(`
    "Look at these first
    #  overflow  axis     status                     value      cap
    1  silent    prompt   guess                      200 chars  a.ts:1:5  GUESSED  @web
       what GUESSED keeps goes far
       guess until 2999-01-01: Seemed enough
    2  silent    prompt   guess                      200 chars  a.ts:2:5  LATE  @web
       what LATE keeps goes far
       guess expired 2020-01-01: Seemed enough
    3  silent    prompt   unnamed                    200 chars  b.ts:1:5  NEW
       what NEW keeps goes far
    4  silent    record   unnamed, outside the gate  200 chars  b.ts:2:5  LOGGED
       what LOGGED keeps goes far
    5  silent    unknown  unnamed, outside the gate  200 chars  b.ts:3:5  LOST
       what LOST keeps goes far

    5 caps in 2 scanned files: 5 can shorten content.
    Of those, 5 cut in silence, 0 count what they drop, and 0 have a reason.
    Status of all caps: 2 guess, 1 unnamed, 2 outside the gate.
    1 cap is outside only because no receiver was found.
    Debt: 3 caps (2 guessed, 1 unnamed). 1 guess has expired.
    "
  `);
});

test("groups give their figures, and with --all their caps", () => {
  const [groups] = FORMATS.table(censusOf({ ...GATED, by: "receiver" })).split("\n\n");
  expect(groups).toMatchInlineSnapshot(`
    "top rank  caps  silent  debt  receiver
           1     2       2     2  openai responses.create
           3     1       1     1  @ai/sdk chat
           3     2       2     1  console.log
           5     1       1     0  unknown
    --all lists the caps of each."
  `);
  const markdown = FORMATS.markdown(censusOf({ ...GATED, by: "owner" }), true);
  expect(markdown.match(/^### owner.*|^\| (`\S+` \|.*|\d \| `\w+`)/gm)).toMatchInlineSnapshot(`
    [
      "| \`@web\` | 1 | 2 | 2 | 2 |",
      "| \`none\` | 3 | 3 | 3 | 1 |",
      "### owner: \`@web\`",
      "| 1 | \`GUESSED\`",
      "| 2 | \`LATE\`",
      "### owner: \`none\`",
      "| 3 | \`NEW\`",
      "| 4 | \`LOGGED\`",
      "| 5 | \`LOST\`",
    ]
  `);
});

test("the summary of a pull request gives each change with its receiver and reason, and the change in debt", () => {
  const [guessed, late, , ...others] = GATED.caps;
  const before = {
    caps: [
      { ...guessed, value: 100 },
      { ...late, value: 900 },
      ...others,
      cap("c.ts#GONE", { value: 7, overflow: "parts" }),
    ],
    registry:
      "caps: { c.ts: { GONE: { value: 7, door: A week has seven days } } }\nunreviewed: { a.ts: { GUESSED: 100, LATE: 900 } }",
  };
  expect(FORMATS.markdown(censusOf({ ...GATED, before }))).toMatchInlineSnapshot(`
    "## Caps since \`main\`

    **1 added, 1 raised, 1 lowered, 1 removed, 0 moved, 2 unchanged.** The gate changed: debt was 4 caps under the old one, and is 3 under the new (guessed 0 → 2, unreviewed 2 → 0, unnamed 2 → 1, outside the gate 0 → 2).

    ### Every change, riskiest first

    | change | cap | value | overflow | receiver | reason | ranked for | owners |
    | --- | --- | --- | --- | --- | --- | --- | --- |
    | raised | \`GUESSED\` in \`a.ts:1:5\` | 100 → 200 chars | silent | prompt: \`openai responses.create\` | guess until 2999-01-01: \`Seemed enough\`, see \`OPS-1\` | what GUESSED keeps goes far | \`@web\` |
    | lowered | \`LATE\` in \`a.ts:2:5\` | 900 → 200 chars | silent | prompt: \`openai responses.create\` | guess expired 2020-01-01: \`Seemed enough\`, see \`OPS-2\` | what LATE keeps goes far | \`@web\` |
    | added | \`NEW\` in \`b.ts:1:5\` | 200 chars | silent | prompt: \`@ai/sdk chat\`, and 1 more | unnamed | what NEW keeps goes far |  |
    | removed | \`GONE\` in \`c.ts:1:5\` | 7 chars | parts | unknown | door: \`A week has seven days\` | what GONE keeps goes far |  |

    ### The project now

    **5 caps in 2 scanned files: 5 can shorten content.** Of those, 5 cut in silence, 0 count what they drop, and 0 have a reason. Status of all caps: 2 guess, 1 unnamed, 2 outside the gate. 1 cap is outside only because no receiver was found. Debt: 3 caps (2 guessed, 1 unnamed). 1 guess has expired.
    "
  `);
});

test.each([
  [56, "stopped 14.0% of 400 replies"],
  [0, "measured, stopped none of 400 replies"],
])("a token limit that stopped %i replies", (cut, words) => {
  const totals = { unit: "tokens", calls: 400, cut, dropped: cut > 0 ? null : 0 };
  const caps = [cap("a.ts#ask:max_tokens", { kind: "tokens", unit: "tokens" })];
  expect(FORMATS.table(censusOf({ caps, measurements: [measurement("a.ts#ask:max_tokens", totals)] }))).toContain(
    words,
  );
});

test("a share of a size is a percentage", () => {
  const share = (value) => [cap("a.ts#SHARE", { source: "computed", unit: "tokens", value })];
  expect(FORMATS.markdown(censusOf({ caps: share(0.07), before: { caps: share(0.5) } }))).toContain("| 50% → 7% |");
});

test("the table of a project with no caps", () => {
  expect(FORMATS.table(censusOf({ caps: [] }))).toBe("No caps in 0 scanned files.\n");
});

test("Markdown fits a job summary, and counts the rows that it leaves out", () => {
  const caps = Array.from({ length: 400 }, (_, index) => cap(`a.ts#${"긴".repeat(500)}${index}`));
  const census = censusOf({ caps, before: { caps: [] }, unscanned: [`${"긴/".repeat(2000)}a.ts`] });
  const rowsOf = (text) => text.match(/^\| added /gm).length;
  const text = FORMATS.markdown(census);
  expect(Buffer.byteLength(text)).toBeLessThan(2 ** 20);
  expect(text).toContain(`|\n\n${400 - rowsOf(text)} more rows would not fit a job summary`);
  expect(text).toMatch(/### The project now[^]*could not be read.*\n\n1 more row would not fit/);
  expect(rowsOf(FORMATS.markdown(census, true))).toBe(400);
});

test("Markdown", () => {
  expect(FORMATS.markdown(measured())).toMatchInlineSnapshot(`
    "## Cap census

    **5 caps in 4 scanned files: 3 can shorten content.** Of those, 1 cuts in silence, 1 counts what it drops, and 1 has a reason. For 1 cap, the source does not show what happens to the excess. Status of all caps: 1 door, 1 failure, 1 not-a-cap, 1 unreviewed, 2 unnamed (the other figures leave out not-a-cap).

    ### Look at these first

    | # | cap | value | overflow | receiver | reason | ranked for | measured |
    | --- | --- | --- | --- | --- | --- | --- | --- |
    | 1 | \`read:body.slice\` in \`src/tools/read.ts:1:5\` | 200 chars | silent (cut-json) | prompt | unnamed | what \`read:body.slice\` keeps goes far | cut 14.6% of 8,433 calls, and dropped 46.8% of the characters in those |
    | 2 | \`search:hits.slice\` in \`src/tools/search.py:1:5\` | 20 items | marked | unknown | unreviewed | what \`search:hits.slice\` keeps goes far | unmeasured |
    | 3 | \`MAX_RETRIES\` in \`src/chat.ts:2:5\` | 3 attempts | unknown | unknown | unnamed | what MAX\\_RETRIES keeps goes far | unmeasured |
    | 4 | \`trace:text.slice\` in \`src/log.ts:1:5\` | 80 chars | counted | record | failure: \`The log filled the disk in May\` | what \`trace:text.slice\` keeps goes far | measured, never cut in 10 calls |
    | 5 | \`POST_MAX\` in \`src/chat.ts:1:5\` | 35,000 chars | parts | output | door: \`chat-post: The chat service rejects longer posts\` | what POST\\_MAX keeps goes far | unmeasured |
    | 6 | \`label:code.slice\` in \`src/log.ts:2:5\` | 3 chars | silent | unknown | not-a-cap: \`Currency codes are three letters\` | what \`label:code.slice\` keeps goes far | unmeasured |

    \`cut-json\`: it cuts serialized JSON, which will not parse and whose head is usually boilerplate.

    ### Overflow by axis

    | overflow \\\\ axis | prompt | store | output | record | unknown | all |
    | --- | --: | --: | --: | --: | --: | --: |
    | silent | 1 | 0 | 0 | 0 | 0 | 1 |
    | marked | 0 | 0 | 0 | 0 | 1 | 1 |
    | counted | 0 | 0 | 0 | 1 | 0 | 1 |
    | refused | 0 | 0 | 0 | 0 | 0 | 0 |
    | parts | 0 | 0 | 1 | 0 | 0 | 1 |
    | unknown | 0 | 0 | 0 | 0 | 1 | 1 |
    | all | 1 | 0 | 1 | 1 | 2 | 5 |

    ### Loss by axis: 2 caps measured, 4 unmeasured

    | axis | unit | loss |
    | --- | --- | --- |
    | prompt | chars | cut 14.6% of 8,433 calls, and dropped 46.8% of the characters in those |
    | store |  | unmeasured |
    | output |  | unmeasured |
    | record | chars | measured, never cut in 10 calls |
    | unknown |  | unmeasured |

    ### Gaps

    - 1 file could not be read or parsed, and may hold more caps:
      - \`src/broken.ts:2:3  Unexpected token\`
    - 3 paths skipped (2 test, 1 generated): \`--all\` lists them.
    - 2 ledger lines skipped (2 torn, 0 foreign).
    "
  `);
});

test("CSV", () => {
  expect(FORMATS.csv(measured()).split("\r\n")).toMatchInlineSnapshot(`
    [
      "id,file,line,column,kind,value,unit,keeps,overflow,axis,status,reason,consumer,hazards,uses,rank,measured,measured_axis,measured_unit,calls,cut,size,cut_size,dropped,ranked_for,receivers,source,owners,gate,see,until",
      "src/tools/read.ts#read:body.slice,src/tools/read.ts,1,5,slice,200,chars,head,silent,prompt,unnamed,,,cut-json,,1,"cut 14.6% of 8,433 calls, and dropped 46.8% of the characters in those",prompt,chars,8433,1231,900000,500000,234000,what read:body.slice keeps goes far,,code,,inside,,",
      "src/tools/search.py#search:hits.slice,src/tools/search.py,1,5,slice,20,items,head,marked,unknown,unreviewed,,,,,2,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,what search:hits.slice keeps goes far,,code,,inside,,",
      "src/chat.ts#MAX_RETRIES,src/chat.ts,2,5,constant,3,attempts,head,unknown,unknown,unnamed,,,,,3,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,what MAX_RETRIES keeps goes far,,code,,inside,,",
      "src/log.ts#trace:text.slice,src/log.ts,1,5,slice,80,chars,head,counted,record,failure,The log filled the disk in May,,,,4,"measured, never cut in 10 calls",record,chars,10,0,1000,0,0,what trace:text.slice keeps goes far,,code,,inside,,",
      "src/chat.ts#POST_MAX,src/chat.ts,1,5,constant,35000,chars,,parts,output,door,chat-post: The chat service rejects longer posts,,,src/send.ts:2,5,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,what POST_MAX keeps goes far,,code,,inside,,",
      "src/log.ts#label:code.slice,src/log.ts,2,5,slice,3,chars,head,silent,unknown,not-a-cap,Currency codes are three letters,,,,6,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,unmeasured,what label:code.slice keeps goes far,,code,,inside,,",
      "",
    ]
  `);
  expect(csvGaps(measured())).toMatchInlineSnapshot(`
    [
      "Gap: 1 file could not be read or parsed, and may hold more caps.",
      "  src/broken.ts:2:3  Unexpected token",
      "Gap: 3 paths skipped (2 test, 1 generated).",
      "Gap: 2 ledger lines skipped (2 torn, 0 foreign).",
    ]
  `);
});

test("CSV of changes", () => {
  expect(FORMATS.csv(changed()).split("\r\n")).toMatchInlineSnapshot(`
    [
      "id,file,line,column,kind,value,unit,keeps,overflow,axis,status,reason,consumer,hazards,uses,rank,change,value_before,overflow_before,ranked_for,receivers,source,owners,gate,see,until",
      "a.ts#NEW,a.ts,2,5,slice,9,chars,head,silent,unknown,unnamed,,,,,1,added,,,what NEW keeps goes far,,code,,inside,,",
      "b.ts#GONE,b.ts,1,5,slice,200,chars,head,silent,unknown,unnamed,,,,,2,removed,,,what GONE keeps goes far,,code,,inside,,",
      "a.ts#RAISED,a.ts,1,5,slice,4000,chars,head,counted,unknown,unnamed,,,,,3,changed,200,silent,what RAISED keeps goes far,,code,,inside,,",
      "",
    ]
  `);
});

test("a CSV file that is not ASCII tells Excel its encoding", () => {
  const start = (key) => censusCsv(censusOf({ caps: [cap(`a.ts#${key}`)] }), { toFile: true }).split(",")[0];
  expect([start("최대"), start("MAX")]).toEqual(["\ufeffid", "id"]);
});

describe.each(["table", "markdown"])("a short view: %s", (format) => {
  const caps = Array.from({ length: 14 }, (_, index) => cap(`a.ts#CAP_${index + 1}`, { line: index + 1 }));
  const numbers = (text) => [...text.matchAll(/what CAP.*?(\d+)/g)].map(([, number]) => Number(number));

  test("shows ten caps and whatever was measured, and says how many it leaves out", () => {
    const text = FORMATS[format](censusOf({ caps, measurements: [measurement("a.ts#CAP_13")] }));
    expect(numbers(text)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13]);
    expect(text).toContain("3 more rows not shown");
  });

  test("shows every cap and every skipped file on request", () => {
    const text = FORMATS[format](censusOf({ caps, skipped: { "a.test.ts": "test" } }), true);
    expect(numbers(text)).toHaveLength(14);
    expect(text).toContain("a.test.ts  test");
    expect(text).not.toContain("not shown");
  });
});

describe("hostile text", () => {
  const census = censusOf(HOSTILE_PROJECT);

  test.each(Object.keys(FORMATS))("puts no terminal escape in %s", (format) => {
    const text = FORMATS[format](census, true);
    expect(text).toContain("alert(1)");
    expect(text).not.toMatch(/[^\P{Cc}\r\n]|\u202e/u);
  });

  test("comes back whole from JSON", () => {
    expect(JSON.parse(censusJson(census))).toEqual(census);
    expect(census.caps[1].reason).toBe(HOSTILE);
  });

  test("starts no formula, whether a spreadsheet splits on commas or semicolons", () => {
    const text = FORMATS.csv(census);
    expect(text).not.toMatch(/(^|[,;])"?[=+\-@]/m);
    const cellCounts = text
      .trimEnd()
      .replace(/"(?:[^"]|"")*"/g, "")
      .split("\r\n")
      .map((row) => row.split(",").length);
    expect(cellCounts).toEqual([23, 23, 23]);
  });

  test("stays inside its code span and its cell in Markdown", () => {
    const text = FORMATS.markdown(census, true);
    const rows = text.split("\n").filter((line) => line.includes("| 200 chars |"));
    expect(rows.map((row) => row.split(/(?<!\\)\|/).length)).toEqual([9, 9]);
    expect(text.replace(/\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "")).not.toMatch(/[<@`]/);
  });

  test("makes no mention, link or markup in the summary of a pull request", () => {
    const receivers = [receiver("prompt", HOSTILE)];
    const caps = [...HOSTILE_PROJECT.caps, cap("b.ts#[x](https://example.com)_a_*b*#1", { axis: "prompt", receivers })];
    const changes = censusOf({
      ...HOSTILE_PROJECT,
      caps,
      before: { caps: [] },
      by: "receiver",
      texts: { CODEOWNERS: "* @all" },
    });
    changes.since.ref = "@user/`#1";
    const outsideCode = FORMATS.markdown(changes).replace(/\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|\*\*|^#+/gm, "");
    expect(outsideCode).toContain("3 added");
    expect(outsideCode).not.toMatch(/[<@`#[*_]|https/);
  });

  test("opens no element and ends no script in the page", () => {
    const page = FORMATS.html(census);
    expect(page.match(/<\/?script|<img|<!--/g)).toEqual(["<script", "</script", "<script", "</script"]);
  });
});
