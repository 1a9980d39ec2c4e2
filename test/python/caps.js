import path from "node:path";
import { expect, test } from "vitest";
import { linkCaps } from "../../src/verdict/caps.js";
import { detect } from "../../src/sites/detect.js";
import { createResolver, parse } from "../../src/syntax/python/front-end.js";
import { followAll } from "../sites/caps.js";

const ROOT = path.resolve("/project");

/** The caps of files held in memory, with relative paths. A lone text is `a.py`. */
export function capsOf(sources) {
  const named = typeof sources === "string" ? { "a.py": sources } : sources;
  const texts = new Map(Object.entries(named).map(([name, text]) => [path.join(ROOT, name), text]));
  const modules = [...texts.keys()].filter((file) => file.endsWith(".py"));
  const factsOf = (file) => {
    const source = parse(file, texts.get(file));
    if ("cause" in source) throw new Error(`${file}:${source.line}: ${source.cause}`);
    // Facts must survive the cache and a worker's port.
    return structuredClone(detect(source, { isWhole: true, withGraph: true, withLimitSites: true }));
  };
  const foldersIn = (folder) =>
    [...texts.keys()].flatMap((file) => /^(\w+)[/\\]/.exec(path.relative(folder, file))?.[1] ?? []);
  const resolve = createResolver({ isFile: (file) => texts.has(file), textOf: (file) => texts.get(file), foldersIn });
  const relative = (item) => ({ ...item, file: path.relative(ROOT, item.file).replaceAll(path.sep, "/") });
  const facts = new Map(modules.map((file) => [file, factsOf(file)]));
  const project = { factsOf: (file) => facts.get(file), resolve };
  return followAll(linkCaps(modules, project).caps, facts, project).map((cap) => ({
    ...relative(cap),
    uses: cap.uses.map(relative),
  }));
}

/** Each row is a source, and then all its caps, each as the given fields joined by spaces. */
export function finds(fields, rows) {
  test.each(rows.map(([source, ...expected]) => [source, expected]))("%j", (source, expected) => {
    expect(capsOf(source).map((cap) => fields.map((field) => String(cap[field])).join(" "))).toEqual(expected);
  });
}
