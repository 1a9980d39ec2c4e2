import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { survey } from "../../src/scan/survey.js";
import { createProject, FIXTURES } from "../project.js";

const FIXTURE = path.join(FIXTURES, "known-limits");
const SOURCES = fs.readdirSync(FIXTURE, { recursive: true }).filter((file) => /\.(ts|c?js|py)$/.test(file));

/** A comment at the end of a line gives the value, and then the overflow of a default or the name of a door. */
const notedIn = (file) =>
  fs
    .readFileSync(path.join(FIXTURE, file), "utf8")
    .split("\n")
    .flatMap((text, at) => /(?:\/\/|#) (\d+ \S+)$/.exec(text)?.[1].replace(/^/, `${at + 1}: `) ?? []);

const known = (caps, file) =>
  caps
    .filter((cap) => cap.file === file && (cap.default ?? cap.knownDoor))
    .map(({ line, value, overflow, knownDoor }) => `${line}: ${value} ${knownDoor?.name ?? overflow}`);

test("each file has the defaults and doors that it notes, in a full run and alone", async () => {
  const { root } = createProject("known-limits");
  const full = await survey({ cwd: root });

  for (const file of SOURCES) {
    for (const { caps } of [full, await survey({ cwd: root, paths: [file] })])
      expect.soft(known(caps, path.join(root, file)), file).toEqual(notedIn(file));
  }
});

test("a subject of 100 characters is within the door of SNS, whatever its reference says", async () => {
  const { root } = createProject({
    "a.py": 'import boto3\n\ndef alert(title):\n    boto3.client("sns").publish(Subject=title[:100])\n',
  });

  expect((await survey({ cwd: root })).caps).toMatchObject([{ knownDoor: { limit: 100 } }]);
});

test("a value that is defined by itself leads nowhere", async () => {
  const { root } = createProject({
    "a.py": "import pandas\n\nframe = frame.rows\nprint(frame)\n",
    "a.ts": `import { Octokit } from "@octokit/rest";
      import { EmbedBuilder } from "discord.js";
      const [where, rows] = [];
      var options = context.repo(options), all = { ...all }, fields = fields.map(String);
      new Octokit().repos.listTags(options);
      new Octokit().repos.listTags(all);
      new EmbedBuilder().addFields(fields).setTitle(where.slice(0, 256));`,
  });

  const { caps, unscanned } = await survey({ cwd: root });

  expect(unscanned).toEqual([]);
  expect(caps).toMatchObject([{ value: 256, knownDoor: { name: "discord-embed-title" } }]);
});
