// test/e2e/fix-python.test.js holds the Python helpers to the same table.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { cutAndCount, refuseOver } from "../../src/runtime/index.js";
import { FIXTURES } from "../project.js";

const ROWS = fs
  .readFileSync(path.join(FIXTURES, "notices.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.for(ROWS)("$call of $times times $value with $options", ({ call, value, times, options, gives, throws }) => {
  const subject = typeof value === "string" ? value.repeat(times) : value;
  const limit = "items" in options ? options : { chars: undefined, ...options };
  const run = () => (call === "cut" ? cutAndCount : refuseOver)(subject, { ...limit, lenient: true });

  if (throws) expect(run).toThrow(throws);
  else expect(run()).toEqual(gives);
});
