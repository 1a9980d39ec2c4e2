// Apart from loss.ts, which a check imports, since the proof loads a parser.
import type { Ledger } from "../ledger/model.js";
import { uncutCaps, withSourceGaps } from "../measure/proof.js";
import { withWholeProject } from "../measure/whole-survey.js";
import type { Survey, SurveyOptions } from "../scan/model.js";
import { survey } from "../scan/survey.js";

/** Holds a ledger against the source, so that "never cut" is left only to caps whose every use can be observed. */
export async function provenLedger(ledger: Ledger, found: Survey, scope: SurveyOptions): Promise<Ledger> {
  if (uncutCaps(ledger, found).length === 0) return ledger;
  const isWhole = found.cwd === found.root && !scope.paths?.length;
  return withSourceGaps(ledger, isWhole ? found : await survey(withWholeProject(scope)));
}
