import { expect, test } from "vitest";
import { runChecks } from "../../src/check/check.js";
import { survey } from "../../src/scan/survey.js";
import { createProject } from "../project.js";
import { findingsOf, succeed } from "./gate.js";

const KEPT = { "KEPT.yaml": "version: 1\n" };

const TAGS = `import { Octokit } from "@octokit/rest";
import { execSync } from "node:child_process";
import fs from "node:fs";

export async function saveTags(hub: Octokit, owner: string) {
  const { data } = await hub.repos.listTags({ owner, repo: execSync("basename $PWD").toString() });
  fs.writeFileSync("tags.json", JSON.stringify(data));
}
`;

const post = (limit) => `import type { TextChannel } from "discord.js";

export const post = (channel: TextChannel, text: string) => channel.send(text.slice(0, ${limit}));
`;

const messagesOf = async ({ root }) =>
  runChecks(await survey({ cwd: root })).map(({ rule, severity, message }) => `${severity} ${rule}: ${message}`);

test("only a silent default needs an entry, and its finding says what it is and how to lift it", async () => {
  const [finding, ...others] = await messagesOf(createProject({ ...KEPT, "tags.ts": TAGS }));

  expect(others).toEqual([]);
  expect(finding).toMatch(/^error unnamed-cap: saveTags:listTags\.per_page \(30\) is a library's default/);
  expect(finding).toContain("gives one page of 30 items. The rest is dropped, and nothing here says so.");
  expect(finding).toContain("Call it through `octokit.paginate`.");
});

test("with no gate, a default that needs no entry is not said to lie outside one", () => {
  const project = createProject({ ...KEPT, "tags.ts": TAGS });
  const [checked, census] = [project.caplint(["check"]).stdout, succeed(project, ["census"])];

  expect(checked).toContain("1 unnamed, 1 library default that needs no entry.");
  expect(census).toContain("1 unnamed, 1 library default that needs no entry.\n");
  expect(checked + census).not.toMatch(/outside the gate|Debt/);
});

test("a default has the receivers of its result", async () => {
  const { caps } = await survey({ cwd: createProject({ "tags.ts": TAGS }).root, routes: true });

  expect(caps[0]).toMatchObject({ value: 30, axis: "store", receivers: [{ by: "fs writeFileSync" }] });
});

test("a default is adopted, follows its file, is declined by fix, and goes once it is lifted", () => {
  const project = createProject({ ...KEPT, "tags.ts": TAGS, "post.ts": post(4000) });
  project.commit();

  succeed(project, ["sync", "--adopt"]);
  expect(project.read("KEPT.yaml")).not.toContain("maxBuffer");
  succeed(project, ["check"]);

  project.git("mv", "tags.ts", "releases.ts");
  succeed(project, ["sync"]);
  expect(project.read("KEPT.yaml")).toMatch(/releases\.ts:\s+saveTags:listTags\.per_page: 30/);

  const { stdout, stderr } = project.caplint(["fix", "remove", "releases.ts#saveTags:listTags.per_page"]);
  expect(stdout + stderr).toContain("it is a library's default");
  expect(project.read("releases.ts")).toBe(TAGS);

  project.write({ "releases.ts": TAGS.replace("listTags(", "paginate(hub.repos.listTags, ") });
  expect(findingsOf(project).join()).toMatch(/stale-entry releases\.ts#saveTags:listTags\.per_page/);
});

test("the declared version decides, in a cached run and in the index", () => {
  const project = createProject({
    ...KEPT,
    "requirements.txt": "langchain-anthropic==0.3.15\n",
    "ask.py": 'from langchain_anthropic import ChatAnthropic\n\nprint(ChatAnthropic(model="m").invoke("Hi").content)\n',
  });
  project.git("init");
  project.git("add", "--all");
  const found = ["ask.py:3 unnamed-cap ask.py#ChatAnthropic.maxTokens"];
  expect(findingsOf(project)).toEqual(found);

  project.write({ "requirements.txt": "langchain-anthropic==1.2.0\n" });
  expect(findingsOf(project)).toEqual([]);
  expect(findingsOf(project, ["--staged"])).toEqual(found);
});

test.each([
  ["requirements.txt", "\ufeffLangGraph[cli] == 0.6.1  # pinned\r\n", 25],
  ["requirements-dev.txt", "langgraph~=0.2\n", 25],
  ["requirements.txt", "langgraph>=0.2,<1.0.0\n", 25],
  ["requirements.txt", "langgraph>=0.2,<2\n", 10_007],
  ["requirements.txt", "langgraph>=0.2\n", 10_007],
  ["requirements.txt", "# langgraph==0.2\nlanggraph-sdk==0.1\nmy-langgraph==0.1\n", 10_007],
  ["pyproject.toml", '[project]\ndependencies = ["httpx<1", "langgraph (==0.3.1)"]\n', 25],
  ["pyproject.toml", '[tool.poetry.dependencies]\nlanggraph = { version = "^0.2.1" }\n', 25],
  ["uv.lock", '[[package]]\nname = "langgraph"\nversion = "1.0.10"\n', 10_000],
  ["poetry.lock", '[[package]]\r\nname = "langgraph"\r\nversion = "1.0.5"\r\n', 25],
])("%s with %j gives a default of %i", async (manifest, text, value) => {
  const source = "from langgraph.graph import StateGraph\n\nStateGraph(dict).compile().invoke({})\n";
  const { root } = createProject({ [manifest]: text, "app/run.py": source });

  expect((await survey({ cwd: root })).caps).toMatchObject([{ value }]);
});

test("a known door is offered, and not entered", async () => {
  const [finding, ...others] = await messagesOf(createProject({ ...KEPT, "post.ts": post(2000) }));

  expect(others).toEqual([]);
  expect(finding).toMatch(/^error unnamed-cap.*--door 'Discord takes at most 2000 characters in a message' --see/s);
});

test("a cap above the door that it feeds is reported", async () => {
  const findings = await messagesOf(createProject({ ...KEPT, "post.ts": post(4000) }));

  expect(findings).toContainEqual(expect.stringMatching(/^error over-door.*at most 2000 characters/s));
});

test("a route through other files offers a door, and never holds a cap to be above one", async () => {
  const { root } = createProject({
    "cuts.ts": "export const cuts = (text: string) => text.slice(0, 1900) + text.slice(-5000);\n",
    "post.ts": `import { cuts } from "./cuts";\n${post(1).replace("text.slice(0, 1)", "cuts(text)")}`,
  });
  const { caps } = await survey({ cwd: root, routes: true });

  expect(caps.map(({ knownDoor }) => knownDoor?.name)).toEqual(["discord-message", undefined]);
});
