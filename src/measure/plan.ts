import path from "node:path";
import type { Cap } from "../model/cap.js";
import { groupBy } from "../model/group-by.js";
import { capId } from "../model/id.js";
import type { Survey } from "../scan/model.js";
import { isWithin } from "../scan/paths.js";
import { markupOf } from "../syntax/javascript/markup.js";
import { findScriptBlocks } from "../syntax/javascript/script-blocks.js";
import { startOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { applyInsertions } from "../edit/insertions.js";
import { isInSource } from "../edit/instrument.js";
import { type Code, type Probe, REASONS } from "../edit/probe.js";
import type { Target } from "../edit/targets.js";
import { siteCode, siteFields, wrapAll } from "../edit/wrap.js";
import { fingerprintOf, OBSERVE_GLOBAL, type PlannedFile } from "./load/session.js";
import { mayCutUnseen } from "./proof.js";
import { hasProbes, lookAt } from "./sights.js";

export interface PlannedCap {
  id: string;
  value: number;
  /** Those that a loader has to instrument. */
  files: string[];
  /** Why it cannot be observed, in words. */
  obstacle: string | undefined;
  /** The source does not prove that every use is observed. */
  mayCutUnseen: boolean;
}

/** Python's own `ast` puts the probes in, from a copy of the text that marks each. */
interface PythonFile {
  text: string;
  /** Each subject stands in a call of the sentinel, with the numbers of its sites. */
  marked: string;
  sites: string[];
  /** The lines that hold a mark. */
  lines: number[];
}

/** All that a run needs of the source, as plain data, so that neither it nor any process of the command has to parse. */
export interface Plan {
  caps: PlannedCap[];
  /** These two are by path. */
  javascript: Record<string, PlannedFile>;
  python: Record<string, PythonFile>;
  unscannedFiles: number;
}

type Probes = readonly (readonly [Target, Probe])[];

const STYLE = { callee: OBSERVE_GLOBAL, quote: '"', isFlat: true } as const;
const IMPORTED_AS_DATA = /(?<=\/)[\w.-]+(?=["'][\s,{]*(?:with|assert)[\s:]*\{\s*type\b)/g;

function planJavaScriptFile(file: string, tree: Tree, probes: Probes, dataNames: string[]): PlannedFile {
  const sites = probes.map(([target, probe]) => [probe.subject, siteCode(target, probe, STYLE)] as const);
  const markup = markupOf(file);
  return {
    fingerprint: fingerprintOf(tree.text),
    insertions: wrapAll(tree, sites, STYLE.callee),
    isModule: tree.statements.some(({ type }) => /^(Import|Export)/.test(type)),
    isData: dataNames.includes(path.basename(file)),
    end: (markup && findScriptBlocks(tree.text, markup)[0]?.end) ?? tree.text.length,
  };
}

function inPython(value: Code | string): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (value.code === "true") return "True";
  return /^[\d.]+$/.test(value.code) ? value.code : `lambda: (${value.code})`;
}

/** Python reads every kind of line end as this one. */
const withNewlines = (text: string): string => text.replace(/\r\n?/g, "\n");

function planPythonFile(tree: Tree, probes: Probes): PythonFile {
  const sites: string[] = [];
  const marks = probes.map(([target, probe]) => {
    const fields = siteFields(target, probe).map(([key, value]) => `"${key}": ${inPython(value)}`);
    const site = `{${fields.join(", ")}}`;
    if (!sites.includes(site)) sites.push(site);
    return [probe.subject, String(sites.indexOf(site))] as const;
  });
  return {
    text: withNewlines(tree.text),
    marked: withNewlines(applyInsertions(tree.text, wrapAll(tree, marks, "__caplint_observe__"))),
    sites,
    lines: marks.map(([subject]) => tree.positionOf(startOf(subject))[0]),
  };
}

/** Plans the caps below the working directory, each with all its uses. `whole` covers the project. */
export async function planMeasurement(whole: Survey): Promise<Plan> {
  const sights = await lookAt(whole);
  const isHere = ({ file }: { file: string }): boolean => isWithin(whole.cwd, file);
  const plan: Plan = { caps: [], javascript: {}, python: {}, unscannedFiles: whole.unscanned.filter(isHere).length };

  function planCap(cap: Cap): Probes {
    const all = sights.sightsOf(cap);
    const toLoad = all.filter(hasProbes).filter((sight) => !isInSource(sight.probes));
    const reason = all.map(({ probes }) => probes).find((why) => typeof why === "string") ?? "unused";
    plan.caps.push({
      id: capId(whole.root, cap),
      value: cap.value,
      files: toLoad.map(({ target }) => target.use.file),
      obstacle: all.some(hasProbes) ? undefined : REASONS[reason],
      mayCutUnseen: mayCutUnseen(cap, sights),
    });
    return toLoad.flatMap(({ target, probes }) => probes.map((probe) => [target, probe] as const));
  }

  const probes = whole.caps.filter((cap) => isHere(cap) || cap.uses.some(isHere)).flatMap(planCap);
  const dataNames = [...whole.files.keys()].flatMap((file) => whole.textOf(file)?.match(IMPORTED_AS_DATA) ?? []);
  for (const [file, inFile] of groupBy(probes, ([{ use }]) => use.file)) {
    const tree = sights.treeOf(file);
    if (tree?.language === "python") plan.python[file] = planPythonFile(tree, inFile);
    else if (tree) plan.javascript[file] = planJavaScriptFile(file, tree, inFile, dataNames);
  }
  return plan;
}
