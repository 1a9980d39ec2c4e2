import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import * as runtime from "../../src/runtime/index.js";
import { REPOSITORY } from "../project.js";

const page = fs.readFileSync(path.join(REPOSITORY, "docs/runtime.md"), "utf8");
const samples = Array.from(page.matchAll(/```js\n([^]*?)```/g), ([, code]) => code);

test.each(samples)("the sample gives what its comments say: %#", (sample) => {
  const checked = sample
    .replace(/^(.*); \/\/ throws (.*)$/gm, "expect(() => $1).toThrow($2);")
    .replace(/^(.*); \/\/ (.*)$/gm, "expect($1).toEqual($2);");
  expect.hasAssertions();
  new Function("expect", ...Object.keys(runtime), checked)(expect, ...Object.values(runtime));
});
