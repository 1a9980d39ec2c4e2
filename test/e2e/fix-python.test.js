// The Python that `fix` writes, run by Python.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { fix } from "../fix/fix.js";
import { createProject, FIXTURES, REPOSITORY } from "../project.js";
import { run, succeed } from "./programs.js";

const HELPERS = path.join(REPOSITORY, "src/runtime/python");
const python = (cwd, args, env, input) => succeed(cwd, ["python3", "-B", ...args], env, input);

test("the helpers give the notices of the JavaScript runtime", () => {
  const table = fs.readFileSync(path.join(FIXTURES, "notices.jsonl"), "utf8");
  const program = `
import json, sys
from caplint_runtime import OverLimitError, cut_and_count, refuse_over
for line in sys.stdin.buffer:
    row = json.loads(line)
    helper = cut_and_count if row["call"] == "cut" else refuse_over
    given = {key: value for key, value in row.items() if key not in ("gives", "throws")}
    try:
        given["gives"] = helper(row["value"] * row["times"], **{"chars": None, **row["options"]})
    except OverLimitError as error:
        given["throws"] = str(error)
    print(json.dumps(given))`;
  const rowsOf = (lines) =>
    lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  expect(rowsOf(python(HELPERS, ["-c", program], {}, table))).toEqual(rowsOf(table));
});

test("the helpers stay within any limit, keep emoji and UTF-8 whole, and raise an error that can be pickled", () => {
  const program = `
import pickle, re
from caplint_runtime import OverLimitError, cut_and_count, refuse_over
for unit in ["a", "\\U0001f1e9\\U0001f1ea", "\\U0001f44d\\U0001f3fd", "\\U0001f469\\u200d\\U0001f467"]:
    for keep in ["head", "tail", "both"]:
        for limit in range(21, 60):
            head, dropped, tail = re.split(r"\\[(\\d+) chars cut]", cut := cut_and_count(unit * 99, chars=limit, keep=keep))
            assert len(cut) <= limit and len(head + tail) + int(dropped) == len(unit) * 99, cut
            assert head.replace(unit, "") == tail.replace(unit, "") == "", cut
            assert "bytes cut]" in cut_and_count((unit * 99).encode(), chars=limit + 2, keep=keep).decode()
try:
    refuse_over(b"abc", items=2, what="It")
except OverLimitError as error:
    print(pickle.loads(pickle.dumps(error)))`;

  expect(python(HELPERS, ["-c", program])).toBe("It has 3 items, and the limit is 2\n");
});

test("the helpers take what a test of size took: a mapping that fits, and a limit that is a float", () => {
  const program = `from caplint_runtime import *
print(cut_and_count({"a": 1}, chars=30), cut_and_count("x" * 40, chars=2e1, keep="tail"), refuse_over("a", chars=1e999))`;
  expect(python(HELPERS, ["-c", program])).toBe("{'a': 1} [34 chars cut]xxxxxx a\n");
});

test.for(["name", "count", "refuse", "remove"])(
  "each case of %s compiles, and has no new finding of ruff's",
  async (codemod) => {
    const table = fs.readFileSync(path.join(FIXTURES, "codemods/cases/python", `${codemod}.txt`), "utf8");
    const project = createProject(
      Object.fromEntries([...table.matchAll(/^=== (.+)\n([^]*?)^---\n/gm)].map((found) => found.slice(1))),
    );
    // The oldest target shows an f-string that only a newer Python reads.
    const lint = [
      "ruff",
      "check",
      "--isolated",
      "--no-cache",
      "--target-version=py39",
      "--select=E4,E7,E9,F,I",
      "--output-format=json",
    ];
    const findings = () =>
      JSON.parse(run(project.root, lint).stdout).map(
        ({ filename, code }) => `${path.relative(project.root, filename)} ${code}`,
      );
    const before = findings();

    expect((await fix(project, codemod, { named: () => true })).rewritten).toBeGreaterThan(5);

    python(project.root, ["-m", "compileall", "-q", "."]);
    expect(findings().filter((finding) => !before.includes(finding))).toEqual([]);
  },
);

const SHOW = "def show(text: str):\n    print(text[:30])\n";
const CALL = 'show("x" * 100)\n';
const MAIN = `\n\nif __name__ == "__main__":\n    ${CALL}`;

test.for([
  ["a script, from another folder", { "tools/show.py": SHOW + MAIN }, ["tools/show.py"]],
  [
    "a src layout",
    {
      "src/app/__init__.py": "",
      "src/app/deep/__init__.py": "",
      "src/app/deep/show.py": SHOW,
      "main.py": `from app.deep.show import show\n${CALL}`,
    },
    ["main.py"],
    "src",
  ],
  [
    "a package that imports its modules in a cycle",
    {
      "app/__init__.py": "from .a import show\n",
      "app/a.py": `from . import b\n${SHOW}`,
      "app/b.py": `from . import a\n${SHOW}${CALL}`,
    },
    ["-c", "import app"],
  ],
  [
    "a module of a package with no `__init__.py`",
    { "app/names.py": "", "app/show.py": `from app import names\n${SHOW}${MAIN}` },
    ["-m", "app.show"],
  ],
  [
    "a script that sets its own path",
    {
      "lib/app/__init__.py": "",
      "lib/pyproject.toml": "",
      "lib/tools/show.py": `import sys\nsys.path.insert(0, "lib")\nimport app\n${SHOW}${MAIN}`,
    },
    ["lib/tools/show.py"],
  ],
  [
    "a package that is imported under two names",
    {
      "back/__init__.py": "",
      "back/server/__init__.py": "",
      "back/server/show.py": SHOW,
      "back/run.py": `from server.show import show\n${CALL}`,
      "main.py": "import back.server.show\n",
    },
    ["back/run.py"],
  ],
  [
    "a script that imports the project only when it needs to",
    { "app/__init__.py": "", "tools/show.py": `def later():\n    import app\n${SHOW}${MAIN}` },
    ["tools/show.py"],
  ],
])("the helpers are found in %s", async ([, files, args, PYTHONPATH = ""]) => {
  const project = createProject(files);
  await fix(project, "count");
  expect(python(project.root, args, { PYTHONPATH })).toBe(`${"x".repeat(15)}[85 chars cut]\n`);
});

test("--env lets a variable set the limit, and refuses a bad value", async () => {
  const project = createProject({ "show.py": SHOW + MAIN });
  await fix(project, "name", { env: "SHOW_MAX" });

  expect(python(project.root, ["show.py"], { SHOW_MAX: "" })).toHaveLength(31);
  expect(python(project.root, ["show.py"], { SHOW_MAX: "5" })).toBe("xxxxx\n");
  expect(run(project.root, ["python3", "show.py"], { SHOW_MAX: "0" }).output).toContain(
    "SHOW_MAX must be a whole number of 1",
  );
});
