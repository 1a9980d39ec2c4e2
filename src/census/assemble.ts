import { isDeepStrictEqual } from "node:util";
import { placeOrder, relativePath } from "../model/id.js";
import type { Ledger } from "../ledger/model.js";
import { isLeftOutAsUnknown } from "../scan/gate.js";
import type { Survey } from "../scan/model.js";
import { changeOf, compareCaps } from "./changes.js";
import { checkOwners, passesFilter, type CensusFilter, type Facet } from "./filter.js";
import { groupCaps } from "./groups.js";
import { measureCaps, summarizeLedger } from "./loss.js";
import { CHANGES } from "./model.js";
import type { Census, CensusCap, CensusSince, UnscannedFile } from "./model.js";
import { ownersIn } from "./owners.js";
import { rankCaps } from "./rank.js";
import { listCaps, type Listed } from "./row.js";
import { countOf, debtOf, isOutsideGate, summarize, tabulate } from "./summary.js";

export interface CensusInputs {
  survey: Survey;
  filter: CensusFilter;
  by?: Facet | undefined;
  since: { ref: string; survey: Survey } | null;
  ledger: { file: string; contents: Ledger } | null;
}

function faultsBelow(cwd: string, faults: readonly UnscannedFile[]): UnscannedFile[] {
  return faults.map(({ file, line, column, cause }) => ({ file: relativePath(cwd, file), line, column, cause }));
}

function changesSince(
  { ref, survey: then }: NonNullable<CensusInputs["since"]>,
  today: readonly Listed[],
  { survey: now, filter }: CensusInputs,
): { caps: CensusCap[]; since: CensusSince } {
  const { removed, moved, compared } = compareCaps(today, { now, then });
  const passing = (all: readonly CensusCap[]): CensusCap[] => all.filter((row) => passesFilter(row, filter));
  const rows = passing([...today.map(({ row }) => row), ...removed]);
  return {
    caps: rows.filter((row) => row.change).sort(placeOrder),
    since: {
      ref,
      ...tabulate(CHANGES, (change) => countOf(rows, (row) => row.change === change)),
      ...tabulate(["raised", "lowered"], (change) => countOf(rows, (row) => changeOf(row) === change)),
      debt: tabulate(["before", "after"], (side) => debtOf(passing(compared[side]))),
      outsideGateBefore: countOf(passing(compared.before), isOutsideGate),
      gateChanged: today.some(
        ({ standing: { cap, registry } }) => !isDeepStrictEqual(registry.gate, then.registryOf(cap.file).gate),
      ),
      moved: countOf(rows, (row) => moved.has(row)),
      unchanged: countOf(rows, (row) => !row.change && !moved.has(row)),
      unscanned: faultsBelow(then.cwd, then.unscanned),
    },
  };
}

export function assembleCensus(inputs: CensusInputs): Census {
  return censusWithStandings(inputs).census;
}

/** `listed` has today's caps that pass the filter, for a command that acts on them. */
export function censusWithStandings(inputs: CensusInputs): { census: Census; listed: Listed[] } {
  const { survey, filter, by, ledger } = inputs;
  const owners = ownersIn(survey);
  checkOwners(filter, owners.names);
  const listed = listCaps(survey, owners);
  const all = listed.map(({ row }) => row);
  const passing = listed.filter(({ row }) => passesFilter(row, filter));
  const shown = passing.map(({ row }) => row);
  if (ledger) measureCaps(listed, ledger.contents);
  const { caps, since } = inputs.since ? changesSince(inputs.since, listed, inputs) : { caps: shown, since: null };
  rankCaps(caps);

  const census: Census = {
    version: 1,
    caps,
    skipped: survey.skipped.map(({ file, reason }) => ({ file: relativePath(survey.cwd, file), reason })),
    unscanned: faultsBelow(survey.cwd, survey.unscanned),
    unread: survey.unread.map(({ file, language }) => ({ file: relativePath(survey.cwd, file), language })),
    unparsedPages: faultsBelow(survey.cwd, survey.unparsedPages),
    notCheckedOut: survey.notCheckedOut.map((file) => relativePath(survey.cwd, file)),
    summary: summarize(
      shown,
      countOf([...survey.files.values()], (file) => file.judged),
      countOf(passing, ({ row, standing }) => isOutsideGate(row) && isLeftOutAsUnknown(standing)),
    ),
    filter,
    grouping: by ? { by, groups: groupCaps(caps, by) } : null,
    leftOut: { filter: all.length - shown.length, ignoreUnits: survey.ignoredCaps.length },
    since,
    ledger: ledger && summarizeLedger(ledger.file, ledger.contents, { all, shown }),
  };
  return { census, listed: passing };
}
