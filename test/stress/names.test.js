import fs from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../project.js";

// Other systems refuse such names.
test.runIf(process.platform === "linux")("a source whose name is not UTF-8 is a finding, and no silent pass", () => {
  const project = createProject({ "a.ts": "" });
  const latin1 = (name) => Buffer.concat([Buffer.from(project.root), Buffer.from(name, "latin1")]);
  fs.writeFileSync(latin1("/café.ts"), "export const MAX_ROWS = 5");
  fs.mkdirSync(latin1("/déjà"));

  const { findings } = JSON.parse(project.caplint(["check", "--format", "json"]).stdout);
  fs.rmSync(latin1("/café.ts"));
  fs.rmdirSync(latin1("/déjà"));

  expect(findings).toMatchObject([
    { rule: "unscanned-file", file: "caf\ufffd.ts", message: expect.stringContaining("not UTF-8") },
    { rule: "unscanned-file", file: "d\ufffdj\ufffd", message: expect.stringContaining("not UTF-8") },
  ]);
});
