import path from "node:path";
import { AXES, KINDS, OVERFLOWS, SOURCES, UNITS } from "../model/cap.js";
import { emptyRegistry } from "./empty.js";
import { FieldReader, isEmpty } from "./field-reader.js";
import { normalizePath } from "./keys.js";
import {
  type Door,
  type GateRow,
  type Prohibition,
  type Registry,
  RULE_NAMES,
  type ScanSettings,
  SECTIONS,
} from "./model.js";
import { adviceOnRow } from "./ready-gates.js";
import { readEntries } from "./parse-entries.js";
import { faultInReason } from "./reasons.js";
import { RegistrySource } from "./yaml-document.js";
import { type Pair, readTree, type TreeNode } from "./yaml-tree.js";

/**
 * Reads the decoded text of the registry at the absolute path `file`. Throws a `UserError` where none of it can be
 * trusted; lesser faults are listed in `problems`.
 */
export function parseRegistry(text: string, file: string): Registry {
  const source = new RegistrySource(text, file);
  const tree = readTree(source);
  const empty = { ...emptyRegistry(path.dirname(file)), file, exists: true, loosened: readLoosened(source) };
  if (isEmpty(tree)) return empty;
  if (tree.type !== "map") throw source.error(tree.start, "a registry is a mapping that starts with `version: 1`.");

  const reader = new FieldReader(source);
  const sections = reader.fields(tree.pairs, SECTIONS);
  if (sections.version) checkVersion(source, sections.version);
  const doors = readDoors(reader, sections.doors);
  return {
    ...empty,
    scan: readScan(reader, sections.scan),
    gate: sections.gate ? readGate(reader, sections.gate) : null,
    rules: readRules(reader, sections.rules),
    forbid: readForbid(reader, sections.forbid),
    receivers: readReceivers(reader, sections.receivers),
    doors: [...doors.values()],
    entries: [sections.caps, sections.unreviewed].flatMap((rows) => readEntries(reader, rows, empty.folder, doors)),
    problems: reader.problems,
    spans: reader.spans,
  };
}

function readLoosened({ text }: RegistrySource): Registry["loosened"] {
  return [...text.matchAll(/(?<!\S)# *loosened +(\S.*?): +(.*\S)/g)]
    .map(([, setting = "", reason = ""]) => ({ setting, text: reason }))
    .filter((note) => faultInReason("loosened", note.text, new Map()) === undefined);
}

function checkVersion(source: RegistrySource, { key, value }: Pair): void {
  const version = value.type === "text" ? Number(value.text) : NaN;
  if (version === 1) return;
  const newer = `this registry is version ${version}, and this caplint reads version 1. Upgrade caplint.`;
  throw source.error(key.start, version > 1 ? newer : "`version` must be 1.");
}

const USELESS_GLOBS: [RegExp, string][] = [
  [/^!/, "globs here cannot negate. Use `scan.exclude`, or write `./!` for a name that starts with `!`."],
  [/^\.\.([/\\]|$)/, "a registry governs only what lies below its own folder."],
];

function readGlobs(reader: FieldReader, setting: string, pair: Pair | undefined): string[] {
  reader.place(setting, pair?.key);
  return reader.texts(pair).map((node) => {
    const text = node.text.trim();
    const fault = USELESS_GLOBS.find(([pattern]) => pattern.test(text))?.[1];
    if (fault) reader.report(node, `\`${text}\` matches nothing: ${fault}`);
    // A backslash before a bracket is an escape, as in `app/\[id\]`, and not a Windows separator.
    const glob = /\\[[\](){}]/.test(text) && text.includes("/") ? path.posix.normalize(text) : normalizePath(text);
    const plain = glob.replace(/(?<=.)\/$/, "");
    if (!fault) reader.place(`${setting} ${plain}`, node);
    return plain;
  });
}

function readScan(reader: FieldReader, section: Pair | undefined): ScanSettings {
  const fields = reader.fields(reader.pairs(section), ["include", "exclude", "also", "ignore-units"]);
  reader.place("scan.ignore-units", fields["ignore-units"]?.key);
  return {
    include: readGlobs(reader, "scan.include", fields.include),
    exclude: readGlobs(reader, "scan.exclude", fields.exclude),
    also: readGlobs(reader, "scan.also", fields.also),
    ignoreUnits: reader.texts(fields["ignore-units"]).flatMap((unit) => reader.choice(unit, "a unit", UNITS) ?? []),
  };
}

function readRules(reader: FieldReader, section: Pair | undefined): Registry["rules"] {
  const rules: Registry["rules"] = {};
  for (const { key, value } of reader.pairs(section)) {
    const rule = reader.choice(key, "a rule", RULE_NAMES);
    const severity = reader.choice(value, "a severity", ["error", "warn", "off"]);
    reader.place(`rules.${key.text}`, key);
    if (rule && severity) rules[rule] = severity;
  }
  return rules;
}

function itemsOf(section: Pair | undefined): TreeNode[] {
  if (!section || isEmpty(section.value)) return [];
  return section.value.type === "list" ? section.value.items : [section.value];
}

const GATE_CHOICES = {
  axis: [...AXES, "unknown"],
  overflow: OVERFLOWS,
  kind: KINDS,
  unit: UNITS,
  source: SOURCES,
} as const;
const GATE_TRAITS = Object.keys(GATE_CHOICES) as (keyof typeof GATE_CHOICES)[];

/** Any fault is fatal: part of a gate would let caps through, and no gate would bury the fault under findings. */
function readGate(reader: FieldReader, section: Pair): GateRow[] {
  const known = reader.problems.length;
  reader.place("gate", section.key);
  const rows = itemsOf(section).map((item) => readGateRow(reader, item));
  if (rows.length === 0) {
    reader.report(section.key, "`gate` has no row, so it selects nothing. Leave it out to ask for every cap.");
  }
  const problem = reader.problems[known];
  if (problem) throw reader.source.error(problem.span.range[0], problem.message);
  return rows;
}

function readGateRow(reader: FieldReader, item: TreeNode): GateRow {
  const pairs = item.type === "map" ? item.pairs : [];
  if (pairs.length === 0) reader.report(item, adviceOnRow(item.type === "text" ? item.text : ""));
  for (const { key, value } of pairs) {
    const isBare = isEmpty(value) && reader.source.text[key.end] !== ":";
    if (isBare) reader.report(key, `\`${key.text}\` stands alone. Put several values in brackets: [a, b].`);
  }
  const fields = reader.fields(pairs, [...GATE_TRAITS, "in"]);
  for (const pair of Object.values(fields)) {
    if (reader.texts(pair).length === 0) {
      reader.report(pair.key, `\`${pair.key.text}\` lists nothing, so this row selects nothing. Leave it out for any.`);
    }
  }
  const traits = GATE_TRAITS.filter((name) => fields[name]).map((name) => {
    const what = `${/^[ao]/.test(name) ? "an" : "a"} ${name}`;
    return [name, reader.texts(fields[name]).flatMap((node) => reader.choice(node, what, GATE_CHOICES[name]) ?? [])];
  });
  const row = Object.fromEntries(traits) as GateRow;
  if (row.axis && row.unit?.every((unit) => unit === "time" || unit === "attempts")) {
    reader.report(item, "A cap on time or attempts has no axis, so this row selects nothing.");
  }
  return fields.in ? { ...row, in: readGlobs(reader, "gate", fields.in) } : row;
}

function readForbid(reader: FieldReader, section: Pair | undefined): Prohibition[] {
  reader.place("forbid", section?.key);
  return itemsOf(section).flatMap((item) => {
    const fields = reader.fields(item.type === "map" ? item.pairs : [], ["kind", "in"]);
    if (!fields.kind) reader.report(item, "Each item of `forbid` needs a kind, as in `{ kind: tokens, in: [src] }`.");
    const kind = fields.kind && reader.choice(fields.kind.value, "a kind", KINDS);
    const globs = fields.in ? readGlobs(reader, "forbid", fields.in) : ["**"];
    if (globs.length === 0)
      reader.report(item, "`in` names no path, so this forbids nothing. Leave it out for everywhere.");
    return kind ? { kind, in: globs } : [];
  });
}

const CALLEE = /^[\p{ID_Continue}$#]+(\.[\p{ID_Continue}$#]+)*$/u;

function readReceivers(reader: FieldReader, section: Pair | undefined): Registry["receivers"] {
  reader.place("receivers", section?.key);
  return itemsOf(section).flatMap((item) => {
    const fields = reader.fields(item.type === "map" ? item.pairs : [], ["call", "axis", "consumer"]);
    if (!fields.call || !fields.axis) {
      reader.report(
        item,
        "Each item of `receivers` needs a call and an axis, as in `{ call: bus.publish, axis: prompt }`.",
      );
      return [];
    }
    const written = reader.text(fields.call)?.replace(/\(\)$/, "");
    const axis = reader.choice(fields.axis.value, "an axis", AXES);
    const isCallee = written !== undefined && CALLEE.test(written);
    if (written !== undefined && !isCallee) {
      reader.report(fields.call.value, "`call` must be names joined by dots, as in `bus.publish`.");
    }
    if (!isCallee || !axis) return [];
    const call = written.replace(/^(this|self)\.|#/g, "");
    return { call, axis, consumer: reader.text(fields.consumer) || null, span: reader.source.span(item) };
  });
}

function readDoors(reader: FieldReader, section: Pair | undefined): Map<string, Door> {
  const doors = new Map<string, Door>();
  for (const row of reader.pairs(section)) {
    const name = row.key.text;
    const fields = reader.fields(row.value.type === "map" ? row.value.pairs : [], ["about", "limit", "see"]);
    const about = reader.text(fields.about) ?? "";
    const fault = about
      ? faultInReason("about", about, doors)
      : `The door \`${name}\` needs \`about\`: what sets the limit.`;
    if (fault) reader.report(fields.about?.key ?? row.key, fault);

    const [limit = null, extra] = fields.limit ? reader.numbers(fields.limit) : [];
    if (extra !== undefined) reader.report(row.key, `The \`limit\` of the door \`${name}\` must be one number.`);
    reader.place(`doors.${name}`, fields.limit?.key ?? row.key);
    doors.set(name, { name, about, limit, see: reader.text(fields.see) || null, span: reader.source.span(row.key) });
  }
  return doors;
}
