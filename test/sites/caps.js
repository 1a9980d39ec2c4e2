import path from "node:path";
import { linkCaps } from "../../src/verdict/caps.js";
import { detect } from "../../src/sites/detect.js";
import { Program } from "../../src/follow/program.js";
import { Follower } from "../../src/follow/receivers.js";
import { withReceivers } from "../../src/verdict/receivers.js";
import { parseJavaScript } from "../../src/syntax/javascript/parse.js";

const ROOT = path.resolve("/project");

export function factsOf(name, text) {
  const source = parseJavaScript(name, text);
  if ("cause" in source) throw new Error(`${name}:${source.line}: ${source.cause}`);
  // Facts must survive the cache and a worker's port.
  return structuredClone(detect(source, { isWhole: true, withGraph: true, withLimitSites: true }));
}

/** Links files held in memory. A lone text is `a.tsx`; `judged` narrows the run to some of the files. */
export function link(sources, judged) {
  const files = typeof sources === "string" ? { "a.tsx": sources } : sources;
  const facts = new Map(Object.entries(files).map(([name, text]) => [path.join(ROOT, name), factsOf(name, text)]));
  const project = {
    factsOf: (file) => facts.get(file),
    resolve: (specifier) => [...facts.keys()].find((file) => `./${path.parse(file).name}` === specifier),
  };
  const linked = linkCaps(
    (judged ?? Object.keys(files)).map((name) => path.join(ROOT, name)),
    project,
  );
  return { ...linked, caps: followAll(linked.caps, facts, project) };
}

export function followAll(caps, facts, project) {
  const program = new Program(new Map([...facts].map(([file, { graph }]) => [file, graph])), project.resolve);
  const follower = new Follower(program, () => []);
  return caps.map((cap) => withReceivers(cap, follower.follow(cap)));
}

/** Each cap as the given fields, joined by spaces. */
export const describeCaps = (sources, ...fields) =>
  link(sources).caps.map((cap) => fields.map((field) => String(cap[field])).join(" "));
