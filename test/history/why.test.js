import { expect, test } from "vitest";
import { cut, succeed } from "../check/gate.js";
import { createProject } from "../project.js";

/** The history that `why` prints, less hashes and dates. */
function historyOf(project, id, options) {
  return succeed(project, ["why", id], options)
    .split("\nHistory\n")[1]
    .split("\nNext\n")[0]
    .replace(/ in \w+ on \S+ \(test\)/g, "");
}

function evolved() {
  const project = createProject({ "a.ts": "export function show(text: string) {\n  return text;\n}\n" });
  project.commit("Start");
  const commit = (message, files) => {
    project.write(files);
    project.commit(message);
  };
  commit("Stop the crash (#12)\n\nA UTF-8 post of 4 MB killed it. See OPS-7.", { "a.ts": cut("show", 100) });
  commit("Raise the limit", { "a.ts": cut("show", 200) });
  commit("Reformat", { "a.ts": cut("show", 200).replace("  return", "\treturn") });
  commit("Split the module", {
    "a.ts": "export const name = 'a';\n",
    "lib/한 글.ts": `export const other = 1;\n${cut("show", 200)}`,
  });
  commit("Name the limit", {
    "lib/한 글.ts": `// What a post holds.\nconst SIZE = 200;\nexport const other = 1;\n${cut("show", "SIZE")}`,
  });
  return project;
}

test("of a long message, shows what has the cap's name or number, and how to see the rest", () => {
  const project = createProject({ "a.ts": cut("show", 1000) });
  const others = Array.from({ length: 30 }, (_, at) => `* Paint panel ${at} in #141414\n`).join("");
  project.commit(`Rewrite (#145)\n\n${others}* Stop at 1,000 characters,\n  since more broke the sign (#7)\n\nTidy up`);
  expect(historyOf(project, "a.ts:2")).toMatch(
    /Mentions #145, #7\n\n {4}\* Stop at 1,000 characters,\n {6}since more.*\n\n {4}Its message has 32 more lines: git show -s \w{10}$/m,
  );
});

const ID = "lib/한 글.ts#SIZE";

test("follows a number past reformatting, a move and its naming, to the commit that brought it in", () => {
  expect(historyOf(evolved(), ID)).toBe(`  Added: Stop the crash (#12)
    + return text.slice(0, 100);
    Mentions #12, OPS-7

    A UTF-8 post of 4 MB killed it. See OPS-7.

  Changed: Raise the limit
    - return text.slice(0, 100);
    + return text.slice(0, 200);
  Moved or edited: Reformat
  Moved or edited: Split the module
  Moved or edited: Name the limit
`);
});

test("sees through what is not committed yet", () => {
  const project = evolved();
  const source = project.read("lib/한 글.ts");
  project.write({ "lib/한 글.ts": `\n\n\n${source}` });
  expect(historyOf(project, ID)).toMatch(/^ {2}Added: Stop the crash[^]*Name the limit\n$/);
  project.write({ "lib/한 글.ts": source.replace("200", "300") });
  expect(historyOf(project, ID)).toMatch(/^ {2}Added: Stop the crash[^]*Changed in the working tree/);
});

test("takes Python's mark for keyword arguments for no comment", () => {
  const project = createProject({
    "a.py": "def fit(\n    text,\n    *,\n    max_chars=200,\n):\n    return text[:max_chars]\n",
  });
  expect(JSON.parse(succeed(project, ["why", "a.py:4", "--format", "json"])).caps[0].comment).toBeNull();
});

test("shows the comment, the uses and the entry, and writes nothing", () => {
  const project = evolved();
  succeed(project, ["keep", ID, "--failure", "A long post killed it"]);
  project.commit();
  const story = succeed(project, ["why", ID]);
  expect(story).toContain("Comment\n  // What a post holds.\n");
  expect(story).toMatch(/Uses\n {2}lib\/한 글.ts:5 {2}silent.*\n {4}5 │ {3}return text.slice\(0, SIZE\);/);
  expect(story).toContain("Entry\n  KEPT.yaml:4\n  value: 200\n  failure: A long post killed it\n");
  expect(project.git("status", "--porcelain")).toBe("");
});

test("says so when the clone is shallow, or there is no git", () => {
  const project = evolved();
  project.git("clone", "--depth=1", `file://${project.root}`, "shallow");
  expect(historyOf(project, ID, { cwd: "shallow" })).toMatch(/^ {2}Already there[^]*This clone is shallow/);

  const bare = createProject({ "a.ts": cut("f", 200) });
  expect(historyOf(bare, "a.ts:2")).toBe("  There is no history: this is not a git repository.\n");
  bare.git("init");
  expect(historyOf(bare, "a.ts:2")).toContain("Added in the working tree");
});
