// The rules that decide an overflow, with the words that reports use for each. `SUBJECT` stands for what is bounded.

export const RULES = {
  // Nothing is lost.
  "rest-taken-up": "what is left out is taken up by another slice, or in the next turn of a loop",
  "next-page": "it is one page of several, with a cursor, an offset or a scroll position",
  folded: "the limit holds only until the reader asks for more",
  "in-batches": "a full batch is handed on, and the rest comes in the next",

  // Nothing is cut.
  "error-on-excess": "an excess ends in an error",
  validator: "the bound is declared to a validator or a database, which rejects an excess",
  "known-api": "the API that takes the limit is known to do so",

  // The reader is told.
  "size-told": "the real size of `SUBJECT`, or a sign that hangs on it, is shown",
  "sign-beside": "a mark, a flag or a total stands beside what is kept",
  "sign-in-branch": "the code that runs for an excess tells of it",
  "limit-told": "the function says when its limit is passed, or gives the limit in a caption",
  "count-told": "a count of the same things is shown",
  "helper-tells": "the helper is given a mark, or reports what it left out",
  "serves-other-use": "its file also marks or splits at this limit, and a bare test tends to serve that",
  "clamp-told": "the `SUBJECT` that a caller asks for is lowered, and the result or a message says so",

  // No one is told.
  clamped: "the `SUBJECT` that a caller asks for is lowered, and no word of it was found",
  "bare-cut": "no size, flag or mark was found to go with what is kept of `SUBJECT`",
  "bare-guard": "the excess is skipped, evicted or given up, and no word of it was found",
  "single-page": "so many results are asked for, and nothing was found to fetch the rest or to tell of it",
  "error-swallowed": "an excess ends in an error, which its caller throws away",
  "notice-dropped": "a caller takes the content from the result, and leaves the notice",

  // The search ended without an answer.
  "no-use": "no use of the number was found, so it is a cap by its name alone",
  "handed-on": "the limit is handed on as `SUBJECT`, and no code was found that applies it",
  "unread-helper": "the limit is passed to a function in which nothing was found to apply it",
  "mixed-helper": "the helper tells of an excess on some of its paths, and its others may be fallbacks",
  "no-content": "it bounds time, attempts, a count of events or a position, so no content need be lost",
  "only-inspected": "what is kept of `SUBJECT` is only tested, counted or hashed",
  "short-code": "so few characters are more often a code than the start of someone's words",
  "may-go-on": "it takes a batch or a window, and only its caller knows whether the next one is taken",
  "may-tell": "an excess sets a flag, which may pass the news on",
  "caller-decides": "the comparison only gives an answer, and what is done with that was not followed",
  "other-branch": "an excess leads to other work, which was not seen to drop or to refuse anything",
} as const;

export type RuleName = keyof typeof RULES;

export const wordsOfRule = (rule: RuleName, subject = ""): string => RULES[rule].replace("SUBJECT", () => subject);
