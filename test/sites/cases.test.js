import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { census } from "../../src/index.js";
import { createProject, FIXTURES } from "../project.js";

// Each case has the shape of a publicly reported fault.
test.each(fs.readdirSync(path.join(FIXTURES, "cases")))("%s", async (name) => {
  const project = createProject(`cases/${name}`);
  const expected = JSON.parse(project.read("expect.json")).caps;

  const { caps } = await census({ cwd: project.root });

  expect(caps.map(({ file, line, kind, value, overflow }) => ({ file, line, kind, value, overflow }))).toEqual(
    expected,
  );
});
