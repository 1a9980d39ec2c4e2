/** Where the APIs put the reason: OpenAI chat, LangChain, Anthropic, Gemini and the AI SDK, Bedrock, Ollama. */
const STOP_REASON_KEYS = [
  "finish_reason",
  "normalized_finish_reason",
  "stop_reason",
  "finishReason",
  "stopReason",
  "done_reason",
];

/** What may hold the reason where the reply itself does not: lists of answers, wrappers and stream events. */
const STOP_HOLDER_KEYS = ["choices", "candidates", "response_metadata", "response", "delta", "messageStop"];

const CUT_REASONS = /^(length|max_tokens|model_context_window_exceeded|incomplete)$/i;
const FINISHED_REASONS = /^(stop|end_turn|stop_sequence|tool_use|tool[_-]calls|function_call|completed)$/i;

function stopReasonsOf(reply: unknown, seen: Set<unknown>): string[] {
  if (typeof reply !== "object" || reply === null || seen.has(reply)) return [];
  seen.add(reply);
  const fields = reply as Record<string, unknown>;
  // Many things have a `status`. It is a stop reason only in OpenAI's Responses API.
  const isResponse = fields.object === "response" || "incomplete_details" in fields || Array.isArray(fields.output);
  const own = [...STOP_REASON_KEYS, ...(isResponse ? ["status"] : [])]
    .map((key) => fields[key])
    .filter((reason) => typeof reason === "string");
  if (own.length > 0) return own;
  return STOP_HOLDER_KEYS.flatMap((key) => fields[key]).flatMap((holder) => stopReasonsOf(holder, seen));
}

/**
 * Whether a model's reply was cut short. With several answers, whether any was.
 * "unknown" is for a shape or a reason that it does not know; being truthy, it errs on the side of caution.
 */
export function wasCutOff(reply: unknown): boolean | "unknown" {
  const reasons = stopReasonsOf(reply, new Set());
  if (reasons.some((reason) => CUT_REASONS.test(reason))) return true;
  return reasons.length > 0 && reasons.every((reason) => FINISHED_REASONS.test(reason)) ? false : "unknown";
}
