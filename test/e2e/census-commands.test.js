import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { findingsOf } from "../check/gate.js";
import { CLI, createProject, ENVIRONMENT } from "../project.js";
import { openCensus } from "./browser.js";

const REASON = 'It\'s $HOME, `or` "so" they say!';
const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, "YYYY-MM-DD".length);
const TYPED = { reason: REASON, see: "https://example.com/7", until: day(30) };

const code = (limit, above = "") =>
  `${above}\nconst MAX_NOTE = ${limit};\nexport const note = (text: string) => text.slice(0, MAX_NOTE);\n`;
const registry = (fields, file = "it's/a.ts", list = "caps") =>
  `version: 1\n${list}:\n  ${file}:\n    MAX_NOTE: ${fields}\n`;
const DOOR = "{ value: 200, door: The sign shows no more }";

const reasonIs = (status) => ({ status, reason: REASON });
/** What each command says that it does, as the census then shows it. */
const EFFECTS = {
  "Accept the known door": { status: "door", reason: expect.stringContaining("Discord") },
  "Name its door": reasonIs("door"),
  "Record the failure that it prevents": reasonIs("failure"),
  "Own up to a guess, until a date": { ...reasonIs("guess"), see: TYPED.see, until: TYPED.until },
  "Say that it is no cap": reasonIs("not-a-cap"),
  "Let it cut unannounced": { silent: REASON },
  "Accept 400 in place of 200": { value: 400 },
  "Carry its entry over from where it was": { status: "door" },
  "Make it count what it drops": { overflow: "counted" },
  "Make it refuse the excess": { overflow: "refused" },
};
/** The finding that a command must end, where the census shows little change. */
const ENDS = {
  "Let it cut unannounced": "silent-cut",
  "Accept 400 in place of 200": "changed-value",
  "Carry its entry over from where it was": "stale-entry",
};
const REASONS = ["--door", "--failure", "--guess", "--not-a-cap"];

const CASES = [
  ["no entry", { "it's/a.ts": code(200) }, [...REASONS, "count", "refuse", "remove"]],
  ["a door", { "it's/a.ts": code(200), "KEPT.yaml": registry(DOOR) }, ["--silent", "count", "refuse"]],
  ["a changed value", { "it's/a.ts": code(400), "KEPT.yaml": registry(DOOR) }, ["keep", "count", "refuse"]],
  ["an entry that it has left", { "it's/a.ts": code(200), "KEPT.yaml": registry(DOOR, "it's/b.ts") }, ["sync"]],
  ["a comment", { "it's/a.ts": code(200, "// @kept door: The sign shows no more") }, ["count", "refuse"]],
  [
    "changed debt",
    { "it's/a.py": "MAX_NOTE = 400\n", "KEPT.yaml": registry("200", "it's/a.py", "unreviewed") },
    ["keep", ...REASONS, "remove"],
  ],
  [
    "a guess that has expired",
    {
      "it's/a.py": "MAX_NOTE = 200\ndef note(text):\n    return text[:MAX_NOTE]\n",
      "KEPT.yaml": registry(
        `{ value: 200, guess: Seemed enough, see: "${TYPED.see}", until: ${day(-9)} }`,
        "it's/a.py",
      ),
    },
    [...REASONS, "--silent", "remove"],
  ],
  [
    "a known door",
    {
      "it's/a.py":
        "import discord\nasync def f(channel: discord.TextChannel, text):\n    await channel.send(text[:2000])\n",
    },
    ["--door", ...REASONS, "remove"],
  ],
  ["no number", { "it's/a.js": `import express from "express";\nexpress().use(express.json());\n` }, REASONS],
  ["a twin", { "it's/a.py": "def f(text):\n    return text[:200], text[:200]\n" }, [...REASONS, "remove"]],
];

/** Fills in the first row's blanks, and copies each of its commands as a user would. */
async function copyCommands(project) {
  const page = await openCensus(project, { cwd: "it's", permissions: ["clipboard-read", "clipboard-write"] });
  await page.locator(".row button").first().click();
  for (const input of await page.locator(".steps input").all())
    await input.fill(TYPED[await input.getAttribute("name")]);
  const steps = [];
  for (const step of await page.locator(".steps li").all()) {
    await step.getByRole("button", { name: "Copy" }).click();
    await step.getByRole("button", { name: "Copied" }).waitFor();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    steps.push({ purpose: await step.locator(".note").textContent(), command });
  }
  return steps;
}

function runInShell(project, command) {
  const script = `caplint() { "${process.execPath}" "${CLI}" "$@"; }; ${command}`;
  return spawnSync("sh", ["-c", script], { cwd: project.path("it's"), env: ENVIRONMENT, encoding: "utf8" });
}

test.each(CASES)("each command for a cap with %s does what it says", async (_, files, offered) => {
  const fresh = () => {
    const project = createProject(files);
    project.git("init");
    return project;
  };
  const steps = await copyCommands(fresh());
  const nameOf = ({ command }) => (/fix (\w+)/.exec(command) ?? / (--\S+)/.exec(command) ?? / (\w+)/.exec(command))[1];
  expect(steps.map(nameOf)).toEqual([...offered, "why"]);

  for (const { purpose, command } of steps.slice(0, -1)) {
    const project = fresh();
    expect(runInShell(project, command), command).toMatchObject({ status: 0 });
    const capsOf = (some) => JSON.parse(some.caplint(["census", "--format", "json"]).stdout).caps;
    if (purpose === "Remove it") expect(capsOf(project), command).toHaveLength(capsOf(fresh()).length - 1);
    else expect(capsOf(project)[0], command).toMatchObject(EFFECTS[purpose]);
    if (purpose in ENDS) {
      const rules = (some) => findingsOf(some).map((finding) => finding.split(" ")[1]);
      expect(rules(fresh())).toContain(ENDS[purpose]);
      expect(rules(project), command).not.toContain(ENDS[purpose]);
    }
  }
  expect(runInShell(fresh(), steps.at(-1).command).stdout).toContain("History");
});

test("a command is not copied while it has a blank", async () => {
  const page = await openCensus(createProject({ "a.py": "MAX_NOTE = 200\n" }));
  await page.locator(".row button").click();
  await page.getByRole("button", { name: "Copy" }).first().click();
  expect(await page.locator(":focus").getAttribute("name")).toBe("reason");
  expect(await page.getByRole("button", { name: /Copied|Selected/ }).count()).toBe(0);
});
