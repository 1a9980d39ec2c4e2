// Which row of knowledge, if any, says that a call is a receiver.
import { memoize } from "../model/memoize.js";
import type { Declaration } from "../model/cap.js";
import { APIS, type ApiRow } from "../knowledge/packages.js";
import { CALLS, HANDLER_CALLS, type CallRow, type Known } from "../knowledge/receivers.js";
import { rowsByPackage, wordsIn } from "./api-patterns.js";
import { withoutPrefix, type Callees } from "./calls.js";
import type { Api } from "./origins.js";

export type KnownCall = Known & Pick<ApiRow, "isBounded"> & Partial<Pick<Declaration, "consumer">>;

/** `key` is that of a callee's edge. */
function isDeclaredBy({ call }: Pick<Declaration, "call">, key: string): boolean {
  const [written = ""] = withoutPrefix(key).split("(");
  return `.${written}`.endsWith(`.${call}`);
}

const rowsOf = rowsByPackage(APIS);

function knownApi({ specifier, path }: Api, first: string, takes: ApiRow["takes"]): KnownCall | undefined {
  // Python's `from a import b` may name the module `a/b`, and its `x.get("/path")` reads as a member.
  const members = path.map((name) => (name.startsWith("/") ? "get" : name)).filter((name) => name !== "default");
  const whole = `.${[...specifier.split("/"), ...members].join(".")}`;
  for (const row of rowsOf(specifier || "global")) {
    if (row.takes !== takes || row.first?.test(first) === false) continue;
    const called =
      row.calls === undefined ? (members.at(-1) ?? "") : wordsIn(row.calls).find((name) => whole.endsWith(`.${name}`));
    if (called === undefined) continue;
    const by = [specifier.replace(/^node:/, "").match(/^(@[^/]+\/)?[^/]+/)?.[0], called].filter(Boolean).join(" ");
    return { axis: row.axis, ground: "api", by, ...(row.isBounded && { isBounded: true }) };
  }
  return undefined;
}

/** The rows that fit how a call is written, and the hint at its first argument. */
const readCallee = memoize((key: string) => {
  const whole = withoutPrefix(key);
  const [written = "", first = ""] = whole.split("(");
  const fits = (row: CallRow): boolean => row.written.test(written) || (whole !== written && row.written.test(whole));
  return { first, rows: [...CALLS, ...HANDLER_CALLS].filter(fits) };
});

/** `takes` asks about the result of a function that the call is given. */
export function knownCall(
  key: string,
  { apis, functions, classes, isGuess }: Callees,
  declared: readonly Declaration[],
  takes?: "result",
): KnownCall | undefined {
  const own = declared.find((declaration) => isDeclaredBy(declaration, key));
  if (own) return { axis: own.axis, ground: "declared", by: own.call, consumer: own.consumer };
  const { first, rows } = readCallee(key);
  for (const api of apis) {
    const known = knownApi(api, first, takes);
    if (known) return known;
  }
  const isUnread = isGuess || functions.length + classes.length === 0;
  const row = rows.find((call) => (isUnread || call.isFinal) && HANDLER_CALLS.includes(call) === (takes === "result"));
  return row && { axis: row.axis, ground: row.ground, by: row.by };
}
