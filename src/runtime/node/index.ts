export { type LedgerOptions, type LedgerRecorder, recordToLedger } from "./ledger.js";
export { cutAndSave, type SaveOptions } from "./save.js";
