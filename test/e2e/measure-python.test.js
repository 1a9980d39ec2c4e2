import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { readLedger } from "../../src/ledger/read.js";
import { CLI, createProject } from "../project.js";
import { run, succeed } from "./programs.js";

const PYTHON = "python3";

const alone = (project, command, env) => run(project.root, command.split(" "), env);
const measured = (project, command, env) => alone(project, `node ${CLI} measure -- ${command}`, env);

/** Calls, cuts and the amount dropped, by key. */
function figuresIn(project) {
  const ledger = readLedger(project.path("caplint-ledger.jsonl"));
  expect(ledger).toMatchObject({ torn: 0, foreign: 0 });
  const all = [...ledger.measurements.values()].flat();
  return Object.fromEntries(all.map(({ id, calls, cut, dropped }) => [id.split("#")[1], [calls, cut, dropped]]));
}

function censusOf(project) {
  const { caps } = JSON.parse(
    project.caplint(["census", "--ledger", "caplint-ledger.jsonl", "--format", "json"]).stdout,
  );
  return Object.fromEntries(caps.map(({ id, measured }) => [id, measured && [measured.calls, measured.cut]]));
}

const CUTS = "def title(text):\n    return text[:20] if text else 1 / 0\n";
const CALL = 'from cuts import title\nprint(title("x" * 50))\n';
const ONE_CUT = { "title:text.slice": [1, 1, 30] };

test("each shape of cut, with results as they were", () => {
  const project = createProject({
    "app.py": `"""Shapes."""
from __future__ import annotations
import asyncio, textwrap
from types import SimpleNamespace

HEAD, TAIL_LINES, GATED_MAX, ENDS, LOG_MAX, BODY_MAX, MAX_HITS = 20, 3, 24, 10, 4, 30, 2

def shorten(text, limit):
    return text if len(text) <= limit else text[:limit] + "…"

def ends(text):
    return text[:ENDS] + "…" + text[-ENDS:]

def last_lines(log):
    return "".join(line for line in log.splitlines()[-TAIL_LINES:])

def newest(count):
    return list(range(12))[-count:]

class Card:
    __max_chars = 22

    def show(self, text):
        return text[: self.__max_chars]

def accept(text):
    if len(text) > BODY_MAX:
        raise ValueError("too long")

def shapes(text):
    log, hits = list(text[::10]), []
    del log[:-LOG_MAX]
    for letter in text:
        if len(hits) >= MAX_HITS:
            break
        hits.append(letter)
    return [
        f'''한글
        {text[:HEAD]} {text[:HEAD]=}''',
        last_lines(text.replace("j", "\\n")),
        text[: GATED_MAX - 3] + "..." if len(text) > GATED_MAX else text,
        ends(text),
        f"{text:.25}",
        shorten(text, 27),
        shorten(text, limit=28),
        Card().show(text),
        newest(5),
        log,
    ]

async def create(**request):
    return SimpleNamespace(choices=[SimpleNamespace(finish_reason=request["model"])])

async def ask(reason):
    return await create(model=reason, max_tokens=64)

def stream(reason):
    def send(**request):
        return SimpleNamespace(_iterator=({"delta": {"stop_reason": why}} for why in (None, reason)))
    return list(send(model="m", max_tokens=65)._iterator)

for text in ("abcdefghij", "abcdefghij" * 5):
    print(shapes(text))
    try:
        accept(text)
    except ValueError as error:
        print(error)
print([asyncio.run(ask(reason)) for reason in ("stop", "length", "stop")], stream("end_turn"), __doc__)
`,
  });
  const { status, stdout } = alone(project, `${PYTHON} app.py`);
  expect(measured(project, `${PYTHON} app.py`)).toMatchObject({ status, stdout });
  expect(figuresIn(project)).toEqual({
    HEAD: [4, 2, 60],
    TAIL_LINES: [2, 1, 2],
    GATED_MAX: [2, 1, 29],
    ENDS: [2, 1, 30],
    LOG_MAX: [2, 1, 1],
    BODY_MAX: [2, 1, null],
    MAX_HITS: [6, 2, null],
    "shapes:text.slice": [2, 1, 25],
    "shapes:shorten(text)": [2, 1, 23],
    "shapes:limit": [2, 1, 22],
    "shapes:newest()": [2, 2, 14],
    "Card.__max_chars": [2, 1, 28],
    "ask:max_tokens": [3, 1, null],
    "stream:max_tokens": [1, 0, 0],
  });
});

test("a script sees what it would have seen, and fails as it would have", () => {
  const look = `import sys
print(sys.path, sys.argv, __name__, __file__, __spec__, __package__, type(__loader__), title("x" * 50))
title("")
`;
  const project = createProject({ "bin/app.py": CUTS + look });
  const without = alone(project, `${PYTHON} bin/app.py --flag`);
  const { status, output } = measured(project, `${PYTHON} bin/app.py --flag`);
  expect(without.output).toContain("ZeroDivisionError");
  expect({ status, output: output.replace(/^caplint: [^]*/m, "") }).toEqual({ status: 1, output: without.output });
  expect(figuresIn(project)).toEqual(ONE_CUT);
});

describe("reaches", () => {
  const inProcess = (method) => `import multiprocessing\n${CUTS}
if __name__ == "__main__":
    child = multiprocessing.get_context("${method}").Process(target=title, args=("x" * 50,))
    child.start()
    child.join()\n`;

  test.each([
    ["a module", { "cuts.py": CUTS, "app.py": CALL }, `${PYTHON} -m app`],
    ["uv", { "cuts.py": CUTS, "app.py": CALL }, "uv run --offline --no-project --no-cache app.py"],
    [
      "a file with a byte order mark and CR LF",
      { "app.py": `\ufeff${CUTS}title("😀" * 50)\n`.replaceAll("\n", "\r\n") },
    ],
    ["a file in Latin-1", { "app.py": Buffer.from(`# coding: latin-1\n${CUTS}title("é" * 50)\n`, "latin1") }],
    ["a script with no extension", { tool: `#!/usr/bin/env python3\n${CUTS}title("x" * 50)\n` }, `${PYTHON} tool`],
    ["a forked process", { "app.py": inProcess("fork") }],
    ["a spawned process", { "app.py": inProcess("spawn") }],
    [
      "a subprocess",
      {
        "cuts.py": CUTS,
        "child.py": CALL,
        "app.py": 'import subprocess, sys\nsubprocess.run([sys.executable, "child.py"])',
      },
    ],
    [
      "a subprocess with a PYTHONPATH of its own",
      {
        "lib/cuts.py": CUTS,
        "child.py": CALL,
        "app.py": `import os, subprocess, sys
subprocess.run([sys.executable, "child.py"], env={**os.environ, "PYTHONPATH": "lib"}, check=True)`,
      },
    ],
    ["`coverage run`", { "app.py": `${CUTS}title("x" * 50)\n` }, "coverage run app.py"],
  ])("%s", (_, files, command = `${PYTHON} app.py`) => {
    const project = createProject(files);
    expect(measured(project, command).status).toBe(0);
    expect(figuresIn(project)).toEqual(ONE_CUT);
  });
});

test("a virtual environment's own sitecustomize runs, and __pycache__ is neither trusted nor changed", () => {
  const project = createProject({ "cuts.py": CUTS, "app.py": CALL });
  succeed(project.root, [PYTHON, "-m", "venv", "--without-pip", ".venv"]);
  const packages = succeed(project.root, [".venv/bin/python", "-c", "import site; print(site.getsitepackages()[0])"]);
  fs.writeFileSync(path.join(packages.trim(), "sitecustomize.py"), 'print("customized")');
  const env = { PYTHONDONTWRITEBYTECODE: "" };
  const cache = () => fs.readdirSync(project.path("__pycache__")).map((name) => project.read(`__pycache__/${name}`));

  const { stdout } = alone(project, ".venv/bin/python app.py", env);
  const before = cache();
  expect(stdout).toMatch(/^customized\n/);
  expect(measured(project, ".venv/bin/python app.py", env)).toMatchObject({ status: 0, stdout });
  expect(cache()).toEqual(before);
  expect(figuresIn(project)).toEqual(ONE_CUT);
});

test("instrumented bytecode is used again, until the source changes", () => {
  const [project, cache] = [createProject({ "cuts.py": CUTS, "app.py": CALL }), createProject()];
  const again = () => measured(project, `${PYTHON} app.py`, { XDG_CACHE_HOME: cache.root }).output.split("\n")[0];
  const stored = () =>
    fs
      .readdirSync(cache.path("caplint"))
      .flatMap((name) => (name.endsWith(".0") ? fs.statSync(cache.path(`caplint/${name}`)).mtimeMs : []));
  const [first, before] = [again(), stored()];
  expect([again(), stored(), before.length]).toEqual([first, before, 1]);
  expect(figuresIn(project)).toEqual({ "title:text.slice": [2, 2, 60] });
  project.write({ "cuts.py": CUTS.replace("20", "25") });
  expect(again()).toBe("x".repeat(25));
});

test("pytest reports the same failures and the same coverage", () => {
  const project = createProject({
    "cuts.py": `MAX_CHARS = 20\n${CUTS.replace("20", "MAX_CHARS")}`,
    "test_cuts.py": 'from cuts import title\ndef test_long():\n    title("x" * 50)\ndef test_empty():\n    title("")\n',
  });
  const command = "pytest -q --tb=short --cov --cov-branch --cov-report=term-missing";
  const [withSentinel, without] = [measured, alone]
    .map((start) => start(project, command))
    .map(({ status, stdout }) => ({ status, stdout: stdout.replace(/ in [\d.]+s/, "") }));
  expect(without).toEqual({ status: 1, stdout: expect.stringMatching(/TOTAL[^]*1 failed, 1 passed/) });
  expect(withSentinel).toEqual(without);
  expect(figuresIn(project)).toEqual({ MAX_CHARS: [1, 1, 30] });
});

test("threads lose no call, even to a kill", () => {
  const project = createProject({
    "app.py": `import os, threading\n${CUTS}
threads = [threading.Thread(target=lambda: [title("x" * 50) for _ in range(2000)]) for _ in range(4)]
for thread in threads: thread.start()
for thread in threads: thread.join()
os.kill(os.getpid(), 9)\n`,
  });
  measured(project, `${PYTHON} app.py`);
  expect(figuresIn(project)).toEqual({ "title:text.slice": [8000, 8000, 240_000] });
  expect(fs.readdirSync(project.root).filter((name) => name.endsWith(".pending"))).toEqual([]);
});

describe("one census for both languages says `never cut`", () => {
  const files = {
    "cuts.py": `MAX_CHARS = 20\n${CUTS.replace("20", "MAX_CHARS")}`,
    "app.py": 'import subprocess, sys\nfrom cuts import title\ntitle("short")\nsubprocess.run(["node", "cut.js"])\n',
    "cut.js": 'const MAX_CHARS = 20;\nconst title = (text) => text.slice(0, MAX_CHARS);\ntitle("short");\n',
  };

  test.each([
    ["where every use was observed", "", [1, 0]],
    [
      "not where another module hands the number on",
      "import cuts\nwrap = lambda text: print(text, end=fill(text, cuts.MAX_CHARS))",
      null,
    ],
    [
      "not where a subject had no size to read",
      "class Rows:\n    def __getitem__(self, part): pass\ntitle(Rows())",
      null,
    ],
    ["not where a child was isolated", 'subprocess.run([sys.executable, "-I", "-c", "pass"])', null],
  ])("%s", (_, more, expected) => {
    const project = createProject({ ...files, "app.py": files["app.py"] + more });
    expect(measured(project, `${PYTHON} app.py`).status).toBe(0);
    expect(censusOf(project)).toEqual({ "cut.js#MAX_CHARS": [1, 0], "cuts.py#MAX_CHARS": expected });
  });
});
