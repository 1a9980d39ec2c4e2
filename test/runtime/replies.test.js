import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { preview, readBarePreview, wasCutOff } from "../../src/runtime/index.js";
import { anyLimit, anyText, SEEDED, SIZE } from "./unicode.js";

test("a preview fits, and carries the real size and whether it is whole", () => {
  const holds = (text, { unit, max }) => {
    const result = preview(text, { [unit]: max });
    const size = SIZE[unit](text);
    expect(result).toEqual({ text: text.slice(0, result.text.length), size, unit, whole: result.text === text });
    expect([SIZE[unit](result.text) <= max, result.whole]).toEqual([true, size <= max]);
  };
  fc.assert(fc.property(anyText, anyLimit, holds), SEEDED);
});

describe("readBarePreview under a cap of 20", () => {
  test.each([
    ['{"name":"0123456789"}', { state: "whole", value: { name: "0123456789" } }],
    ['"{\\"ok\\":true}"', { state: "whole", value: { ok: true } }],
    ['"Saved"', { state: "whole", value: "Saved" }],
    ["All done.", { state: "whole", value: "All done." }],
    ['{"a":{"b":1},"c":[1]', { state: "cut" }],
    ["The quick brown fo…", { state: "cut" }],
    ["The fox [truncated]", { state: "cut" }],
    ["The quick brown foxe", { state: "cut" }],
    ["12345678901234567890", { state: "cut" }],
    ["The quick brown fox.", { state: "unknown" }],
    ["The quick", { state: "unknown" }],
    ["Wait...", { state: "unknown" }],
    ['{"a":{"b":1}', { state: "unknown" }],
  ])("%s", (text, verdict) => expect(readBarePreview(text, { chars: 20 })).toEqual(verdict));
});

describe("wasCutOff", () => {
  test.each([
    ["OpenAI chat", (finish_reason) => ({ choices: [{ finish_reason }] }), "length", "tool_calls"],
    ["OpenAI responses", (status) => ({ status, incomplete_details: null }), "incomplete", "completed"],
    ["Anthropic", (stop_reason) => ({ stop_reason }), "max_tokens", "end_turn"],
    ["Anthropic's stream", (stop_reason) => ({ delta: { stop_reason } }), "model_context_window_exceeded", "tool_use"],
    ["Gemini", (finishReason) => ({ candidates: [{ finishReason }] }), "MAX_TOKENS", "STOP"],
    ["Bedrock", (stopReason) => ({ output: {}, stopReason }), "max_tokens", "stop_sequence"],
    ["Ollama", (done_reason) => ({ done: true, done_reason }), "length", "stop"],
    ["AI SDK", (finishReason) => ({ finishReason, response: {} }), "length", "tool-calls"],
    ["LangChain", (finish_reason) => ({ response_metadata: { finish_reason } }), "length", "stop"],
    ["LangChain", (reason) => ({ response_metadata: { normalized_finish_reason: reason } }), "length", "stop"],
    ["LangChain on Bedrock", (stopReason) => ({ response_metadata: { stopReason } }), "max_tokens", "end_turn"],
  ])("%s", (_, reply, cut, finished) => {
    const verdicts = [cut, finished, "a_new_reason", null].map((reason) => wasCutOff(reply(reason)));
    expect(verdicts).toEqual([true, false, "unknown", "unknown"]);
  });

  test("any cut answer among several counts", () => {
    expect(wasCutOff({ choices: [{ finish_reason: "stop" }, { finish_reason: "length" }] })).toBe(true);
  });

  test("other shapes are unknown", () => {
    const circular = {};
    circular.response = circular;
    const shapes = [null, "length", {}, { status: "completed" }, { choices: [] }, circular];
    expect(shapes.map(wasCutOff)).toEqual(shapes.map(() => "unknown"));
  });
});
