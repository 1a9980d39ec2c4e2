import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cut, findingsOf, refuse, succeed } from "../check/gate.js";
import { CLI, createProject, ENVIRONMENT } from "../project.js";

const [ENTER, DOWN, UP, CTRL_C, CLEAR] = ["\r", "\x1b[B", "\x1b[A", "\x03", "\x15"];
const FILES = {
  "a.ts": "export const MAX_RETRIES = 3;\n",
  "b.ts": "export const MAX_TRIES = 5;\n",
  "z.ts": cut("show", 200),
};

/** `script` is a list of [text to wait for, keys to type]. */
function review(project, script, env = {}) {
  const args = [path.join(import.meta.dirname, "terminal.py"), process.execPath, CLI, "review"];
  const options = { cwd: project.root, env: { ...ENVIRONMENT, TERM: "xterm", ...env }, input: JSON.stringify(script) };
  return JSON.parse(execFileSync("python3", args, options));
}

test("goes riskiest first, shows the evidence, refuses a placeholder, and offers doors again", () => {
  const project = createProject(FILES);
  project.commit("Stop the crash (#12)");
  succeed(project, ["init"]);
  const { status, screen } = review(project, [
    ["1 of 3.", ENTER],
    ["What outside this code sets it?", `TODO${ENTER}`],
    ["is a placeholder", `${CLEAR}The API takes no more${ENTER}`],
    ["It cuts in silence", `The rest is padding${ENTER}`],
    ["2 of 3.", ENTER],
    ["Which door?", DOWN + ENTER],
    ["3 of 3.", DOWN + DOWN + ENTER],
    ["What is this number instead?", ENTER],
    ["Skip", UP + UP + ENTER],
  ]);

  expect(status).toBe(0);
  expect(screen).toMatch(/z.ts#show:text.slice[^]*return text.slice\(0, 200\)[^]*silent[^]*Stop the crash[^]*1 of 3/);
  expect(screen).toContain("2 saved, 1 left.");
  expect(parse(project.read("KEPT.yaml"))).toEqual({
    version: 1,
    caps: {
      "a.ts": { MAX_RETRIES: { value: 3, door: "The API takes no more" } },
      "z.ts": { "show:text.slice": { value: 200, door: "The API takes no more", silent: "The rest is padding" } },
    },
    unreviewed: { "b.ts": { MAX_TRIES: 5 } },
  });
  expect(findingsOf(project)).toEqual([]);
});

test("takes a guess, and refuses a path or a date that will not do", () => {
  const project = createProject(FILES);
  const until = new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 10);
  const { screen } = review(project, [
    ["1 of 3.", DOWN.repeat(4) + ENTER],
    ["What was the guess?", `Seemed enough${ENTER}`],
    ["Where is it followed up?", `docs/absent.md${ENTER}`],
    ["does not exist", `${CLEAR}OPS-7${ENTER}`],
    ["Until when?", `2020-01-01${ENTER}`],
    ["has passed", `${CLEAR}2999-01-01${ENTER}`],
    ["more than a year", CLEAR + until + ENTER],
    ["It cuts in silence", `The rest is padding${ENTER}`],
    ["2 of 3.", CTRL_C],
  ]);
  expect(screen).toContain("1 saved, 2 left.");
  expect(parse(project.read("KEPT.yaml")).caps["z.ts"]).toEqual({
    "show:text.slice": { value: 200, guess: "Seemed enough", see: "OPS-7", until, silent: "The rest is padding" },
  });
});

test("offers a known door first, and records its source", () => {
  const source = `import { Telegraf } from "telegraf";
const bot = new Telegraf("");
export const say = (chat, text) => bot.telegram.sendMessage(chat, text.slice(0, 4000) + "…");\n`;
  const project = createProject({ "a.js": source });
  const { screen } = review(project, [["1 of 1.", ENTER]]);
  expect(screen).toMatch(/Known door\n.*Telegram takes/);
  expect(parse(project.read("KEPT.yaml")).caps["a.js"]["say:text.slice"]).toEqual({
    value: 4000,
    door: expect.stringMatching(/^Telegram takes .*4,?096/),
    see: /See (.*)/.exec(screen)[1],
  });
});

test("Ctrl-C loses no answer", () => {
  const project = createProject(FILES);
  const { status, screen } = review(project, [
    ["1 of 3.", DOWN + ENTER],
    ["What went wrong without it?", `긴 글이 서버를 멈췄다${ENTER}`],
    ["It cuts in silence", CTRL_C],
  ]);
  expect([status, screen.includes("1 saved, 2 left.")]).toEqual([0, true]);
  expect(parse(project.read("KEPT.yaml")).caps).toEqual({
    "z.ts": { "show:text.slice": { value: 200, failure: "긴 글이 서버를 멈췄다" } },
  });
});

test("Ctrl-C between two questions ends the review in the same way", () => {
  const project = createProject(FILES);
  project.commit();
  // Once an answer is saved, git hangs, so the key is sure to come while no question is open.
  const hang = 'if [ -f KEPT.yaml ]; then echo "git hangs" >/dev/tty; exec sleep 600; fi';
  project.write({ "bin/git": `#!/bin/sh\n${hang}\nPATH="\${PATH#*:}" exec git "$@"\n` });
  fs.chmodSync(project.path("bin/git"), 0o755);
  const script = [
    ["1 of 3.", DOWN + DOWN + ENTER],
    ["What is this number instead?", `The width of a column${ENTER}`],
    ["git hangs", CTRL_C],
  ];
  const { status, screen, restored } = review(project, script, { PATH: `${project.path("bin")}:${ENVIRONMENT.PATH}` });

  expect({ status, restored }).toEqual({ status: 0, restored: true });
  expect(screen).toContain("1 saved, 2 left.");
  expect(parse(project.read("KEPT.yaml")).caps).toEqual({
    "z.ts": { "show:text.slice": { value: 200, "not-a-cap": "The width of a column" } },
  });
});

test("removes a cap after showing the diff, and goes on with the code as it is then", () => {
  const project = createProject({
    "z.ts": `const MAX_NOTE = 200;\n${cut("show", "MAX_NOTE")}export const MAX_RETRIES = 3;\n`,
  });
  succeed(project, ["init"]);
  const remove = DOWN + DOWN + DOWN + ENTER;
  const { status, screen } = review(project, [
    ["1 of 2.", remove],
    ["Apply this?", "n"],
    ["Skip", remove],
    ["Apply this?", "y"],
    ["2 of 2.", remove],
    ["could go on for ever", CTRL_C],
  ]);

  expect(status).toBe(0);
  expect(screen).toMatch(/-const MAX_NOTE = 200;[^]*0 saved, 1 removed, 1 left\./);
  expect(project.read("z.ts")).not.toMatch(/MAX_NOTE|slice/);
  expect(parse(project.read("KEPT.yaml")).unreviewed).toEqual({ "z.ts": { MAX_RETRIES: 3 } });
});

test("removes a cap in Python", () => {
  const project = createProject({ "z.py": "MAX_NOTE = 200\n\n\ndef show(note: str):\n    print(note[:MAX_NOTE])\n" });
  succeed(project, ["init"]);
  const { status } = review(project, [
    ["1 of 1.", DOWN + DOWN + DOWN + ENTER],
    ["Apply this?", "y"],
  ]);

  expect(status).toBe(0);
  expect(project.read("z.py")).toBe("def show(note: str):\n    print(note)\n");
});

test("without a terminal it points to keep", () => {
  expect(refuse(createProject(FILES), ["review"])).toContain("caplint keep ID");
});

test("is readable in a terminal that reports no size", () => {
  const project = createProject(FILES);
  succeed(project, ["init"]);
  const { screen } = review(project, [["└", "\x03"]], { TERMINAL_SIZE: "0x0" });
  expect(screen).toContain("1 of 3.");
});

test("asks about the caps of one key one by one", () => {
  const source = "export const card = (row) => [\n  row.title.slice(0, 80),\n  row.body.slice(0, 500),\n];\n";
  const project = createProject({ "a.ts": source, "KEPT.yaml": "" });
  const answer = (position, words) => [
    [position, DOWN + ENTER],
    ["What went wrong", `${words} broke the layout${ENTER}`],
    ["It cuts in silence", `${words} is shown whole below${ENTER}`],
  ];
  expect(review(project, [...answer("1 of 2.", "A body"), ...answer("2 of 2.", "A title")]).status).toBe(0);
  expect(parse(project.read("KEPT.yaml")).caps["a.ts"]["card:row.slice"]).toEqual([
    { value: 500, failure: "A body broke the layout", silent: "A body is shown whole below" },
    { value: 80, failure: "A title broke the layout", silent: "A title is shown whole below" },
  ]);
});
