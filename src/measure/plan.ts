import fs from "node:fs";
import type { Cap } from "../caps/model.js";
import { parseJavaScript } from "../javascript/parse.js";
import type { Survey } from "../scan/model.js";
import { instrument } from "./instrument.js";
import { fingerprintOf, OBSERVE_GLOBAL, type Plan } from "./session.js";
import { targetsByFile } from "./targets.js";

/** The rewrite of each file, worked out once, so that no process of the command has to parse anything. */
export function planMeasurement(survey: Survey): { files: Plan["files"]; measurable: Set<Cap> } {
  const files: Plan["files"] = {};
  const measurable = new Set<Cap>();
  for (const [file, targets] of targetsByFile(survey, survey.caps)) {
    const source = parseJavaScript(file, survey.textOf(file) ?? "");
    if ("cause" in source) continue;
    const { insertions, wrapped, leftAlone } = instrument(source, targets, { callee: OBSERVE_GLOBAL, quote: '"' });
    const observed = leftAlone.filter(({ reason }) => reason === "observed").map(({ target }) => target);
    for (const { cap } of [...wrapped, ...observed]) measurable.add(cap);
    if (wrapped.length + observed.length === 0) continue;
    files[fs.realpathSync(file)] = { fingerprint: fingerprintOf(source.text), insertions };
  }
  return { files, measurable };
}
