// The top of a module: where imports and constants go, in the order that isort and ruff keep.
import path from "node:path";
import { wordSet } from "../../model/words.js";
import { DISK } from "../../scan/disk-tree.js";
import { child, childrenAs, type Syntax } from "../../syntax/python/concrete.js";
import { applyEdits, covers, type Edit } from "../edit/edits.js";
import type { Head } from "../language.js";
import type { Source } from "../source.js";
import { closeGaps } from "./gaps.js";
import { homeOf, RUNTIME_NAME } from "./home.js";
import { allIn, isDocstring, isImport, moduleOf, nextLine, spanOf, textOf } from "./written.js";

/** Enough of the standard library to tell which paragraph of imports is its own. */
const STANDARD = wordSet(`
  abc argparse ast asyncio base64 collections concurrent contextlib copy csv dataclasses datetime enum functools glob
  hashlib html http importlib inspect io itertools json logging math os pathlib queue random re secrets shlex shutil
  signal socket sqlite3 string subprocess sys tempfile textwrap threading time traceback types typing urllib uuid
  warnings xml zipfile atexit bisect codecs configparser contextvars decimal difflib email errno fcntl fnmatch getpass
  gzip heapq hmac ipaddress mimetypes multiprocessing operator pickle platform select ssl stat statistics struct
  tarfile tomllib unicodedata weakref webbrowser zlib zoneinfo`);

/** Comments that speak of the whole file, and must stay above its code. */
const FILE_COMMENT = /^!|coding[:=]|^\s*(\/\/\/|(ruff|flake8|mypy|pyright|pylint):)|copyright|SPDX-/i;

/** The modules of the standard library that new code may use. */
const USED_MODULE = /\b(os(?=\.environ)|sys(?=\.maxsize))/;

const isDefinition = ({ type }: Syntax): boolean => type.endsWith("_definition");

/** As ruff sees it: the file's own package, and what lies in the project's folder or in its `src`. */
function isFirstParty(source: Source, top: string): boolean {
  const { file, workspace } = source;
  const exists = (...names: string[]): boolean => DISK.kindOf(path.join(...names)) !== undefined;
  let [root, own] = [path.dirname(file), ""];
  for (; exists(root, "__init__.py"); root = path.dirname(root)) own = path.basename(root);
  while (root !== workspace.survey.root && root !== path.dirname(root) && !exists(root, "pyproject.toml"))
    root = path.dirname(root);
  const holds = (folder: string): boolean =>
    (top === RUNTIME_NAME && folder === path.dirname(file)) || exists(folder, top) || exists(folder, `${top}.py`);
  return top === own || [root, path.join(root, "src")].some(holds);
}

/** The paragraph that an import belongs in, and its place there. */
function orderOf(source: Source, line: string): { paragraph: number; top: string; place: string } {
  const [, verb, dots = "", name = ""] = /^(from|import)\s+(\.*)([\w.]*)/.exec(line) ?? [];
  const [top = ""] = dots ? [] : name.split(".");
  const kinds = [top === "__future__", STANDARD.has(top), !dots && !isFirstParty(source, top), !dots, true];
  const place = `${Number(verb === "from")}${9 - dots.length}${name.toLowerCase()}`;
  return { paragraph: kinds.indexOf(true), top, place };
}

/** Where the shebang, the comments about the file and its docstring end. */
function endOfHeader(source: Source, statements: readonly Syntax[], edits: readonly Edit[]): number {
  const [first] = statements;
  const last =
    first && isDocstring(first)
      ? first
      : source
          .commentsIn([0, moduleOf(source.parsed).children[0]?.start ?? 0])
          .filter((comment) => !edits.some((edit) => covers(edit, spanOf(comment))))
          .findLast(({ value, end }) => FILE_COMMENT.test(value) || /^[ \t]*\r?\n\s*\n/.test(source.text.slice(end)));
  return last ? nextLine(source, last.end) : 0;
}

/** Lines with a blank one above them, and as many below as the next statement wants. */
function paragraphAt(source: Source, start: number, lines: readonly string[], edits: readonly Edit[]): Edit {
  const { lineEnd, text } = source;
  const rest = applyEdits(text, [
    { start: 0, end: start, text: "" },
    ...edits.filter((edit) => edit.start >= start),
  ]).text;
  const present = (/^\s*/.exec(rest)?.[0] ?? "").split("\n").length - 1;
  const isBeforeDefinition = /^(\s|#.*\r?\n)*(@|(async |def |class ))/.test(rest);
  const lacking = (isBeforeDefinition ? 2 : 1) - present;
  const all = [...(start > 0 ? [""] : []), ...lines, ...Array<string>(Math.max(0, lacking)).fill("")];
  const isSpare = lacking < 0 && !edits.some((edit) => edit.start <= start && start < edit.end);
  return {
    start,
    end: isSpare ? nextLine(source, start) : start,
    text: all.map((line) => line + lineEnd).join(""),
    order: -Number.MAX_VALUE,
  };
}

/** Puts an import among those of its paragraph, or gives the offset at which it must open a new one. */
function placeImport(source: Source, line: string, run: readonly Syntax[]): Edit | number | undefined {
  const own = orderOf(source, line);
  const lineOf = ({ start, end }: Syntax): string => source.text.slice(start, nextLine(source, end));
  const sorted = run
    .filter((one) => !/isort: ?skip/.test(lineOf(one)))
    .map((one) => ({ ...one, ...orderOf(source, lineOf(one)) }));
  const kin = sorted.filter(({ top }) => top === own.top);
  const peers = kin.length > 0 ? kin : sorted.filter(({ paragraph }) => paragraph === own.paragraph);
  // Where an `import` follows a `from`, the file sorts by module alone.
  const skipped = Number(peers.some(({ place }, at) => place.startsWith("0") && peers[at - 1]?.place.startsWith("1")));
  const before = peers.findLast(({ place }) => place.slice(skipped) <= own.place.slice(skipped));
  const earlier = sorted.findLast(({ paragraph }) => paragraph < own.paragraph);
  const neighbour = before ?? peers[0] ?? (earlier ? undefined : sorted[0]);
  const last = earlier ?? run.at(-1);
  if (!neighbour) return last && nextLine(source, last.end);
  const start = before ? nextLine(source, before.end) : source.lineStart(neighbour.start);
  // Where imports follow code, each says so to the linter.
  const excuse = /# noqa(:.*\bE402\b|\s*$)/m.test(lineOf(neighbour)) ? "  # noqa: E402" : "";
  return { start, end: start, text: line + excuse + source.lineEnd.repeat(peers.length > 0 ? 1 : 2), order: -Infinity };
}

/** Adds names to the import of the runtime that the file has. */
function joinImport(source: Source, statement: Syntax, names: readonly string[]): Edit[] {
  const present = childrenAs(statement, "name");
  return names.map((name) => {
    const next = present.find((one) => textOf(source, one) > name);
    const start = next?.start ?? present.at(-1)?.end ?? statement.end;
    return { start, end: start, text: next ? `${name}, ` : `, ${name}` };
  });
}

export function headEdits(source: Source, head: Head): Edit[] {
  const gaps = closeGaps(source, head.edits);
  return [...gaps, ...additions(source, { ...head, edits: [...head.edits, ...gaps] })];
}

function additions(source: Source, { helpers, declarations, edits }: Head): Edit[] {
  const isLive = (node: Syntax): boolean => !edits.some((edit) => covers(edit, spanOf(node)));
  const statements = moduleOf(source.parsed).children.filter(isLive);
  const header = endOfHeader(source, statements, edits);
  const firstUse = Math.min(...edits.filter(({ text }) => text !== "").map(({ start }) => start));
  const top = statements.filter(({ start, end }) => start >= header && end <= firstUse);
  const head = top.slice(0, top.some(isDefinition) ? top.findIndex(isDefinition) : undefined);

  const home = helpers.size > 0 ? homeOf(source) : undefined;
  const spelled = (own: string, local: string): string => (own === local ? own : `${own} as ${local}`);
  const names = [...helpers].map(([helper, name]) => spelled(source.language.helperName(helper), name)).sort();
  const isOurs = (one: Syntax): boolean => textOf(source, child(one, "module_name")) === home?.module;
  const present = top.find((one) => isOurs(one) && childrenAs(one, "name").some(isLive));
  if (present) return joinImport(source, present, names);
  const [, module] = USED_MODULE.exec([...declarations, ...edits.map(({ text }) => text)].join()) ?? [];
  const isImported = head.some(
    (one) => one.type === "import_statement" && childrenAs(one, "name").some((name) => textOf(source, name) === module),
  );
  const standard = module && !isImported ? `import ${module}` : undefined;
  const line = home ? `from ${home.module} import ${names.join(", ")}` : standard;

  // The run of imports that holds the one which shows how the project is imported, or else the first.
  const index = Math.max(
    0,
    top.findIndex((one) => (home?.after ? one.start >= home.after.start : isImport(one) && head.includes(one))),
  );
  const isInRun = (_one: Syntax, at: number): boolean =>
    top.slice(Math.min(at, index), Math.max(at, index) + 1).every(isImport);
  const placed = line === undefined ? undefined : (placeImport(source, line, top.filter(isInRun)) ?? header);

  // Constants follow the last import, which a linter wants above all other code.
  const last = head.findLast((statement) => allIn(statement).some(isImport));
  const at = last ? nextLine(source, last.end) : header;
  const isJoined = placed === at && declarations.length > 0;
  return [
    ...(typeof placed === "object" ? [placed] : []),
    ...(typeof placed === "number" && !isJoined ? [paragraphAt(source, placed, [line ?? ""], edits)] : []),
    ...(declarations.length > 0
      ? [paragraphAt(source, at, [...(isJoined ? [line ?? "", ""] : []), ...declarations], edits)]
      : []),
  ];
}
