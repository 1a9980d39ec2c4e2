import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { driftOf } from "../../src/moves/drift.js";
import { planSync } from "../../src/moves/sync-plan.js";
import { planKeep } from "../../src/registry/keep.js";
import { updateRegistries } from "../../src/registry/update.js";
import { survey } from "../../src/scan/survey.js";
import { createProject } from "../project.js";

// Few values and subjects, so that many caps are look-alikes of each other.
const initial = fc.record({
  file: fc.constantFrom("a.ts", "b.ts", "pkg/a.ts"),
  subject: fc.constantFrom("text", "body"),
  value: fc.constantFrom(200, 500),
});
const refactor = fc.record({
  kind: fc.constantFrom("move file", "move function", "rename function", "rename variable", "name literal", "reformat"),
  pick: fc.nat(),
  folder: fc.constantFrom("", "lib/", "pkg/"),
});

/** Each refactor changes the model of the project, using a name that nothing has had before. */
const REFACTORS = {
  "move file": (cap, caps, folder, fresh) =>
    caps.filter(({ file }) => file === cap.file).forEach((other) => (other.file = `${folder}${fresh}.ts`)),
  "move function": (cap, _, folder) => (cap.file = `${folder}b.ts`),
  "rename function": (cap, _, __, fresh) => (cap.name = fresh),
  "rename variable": (cap, _, __, fresh) => (cap.subject = fresh),
  "name literal": (cap, _, __, fresh) => (cap.constant = fresh.toUpperCase()),
  reformat: (cap) => (cap.gap = cap.gap ? "" : "\n    "),
};

function write(project, caps) {
  for (const file of fs.readdirSync(project.root, { recursive: true })) if (file.endsWith(".ts")) project.remove(file);
  const files = {};
  for (const { file, name, subject, value, constant, gap = "" } of caps) {
    const declaration = constant ? `const ${constant} = ${value};\n` : "";
    const body = `return ${subject}${gap}.slice(${gap}0, ${gap}${constant ?? value});`;
    files[file] = `${files[file] ?? ""}${declaration}export function ${name}(${subject}: string) {${gap}${body}}\n`;
  }
  project.write(files);
}

const keyOf = ({ name, subject, constant }) => constant ?? `${name}:${subject}.slice`;

test("after any refactors and sync, no reason is lost and none is on the wrong cap", async () => {
  const total = { reasons: 0, inPlace: 0 };
  const commits = fc.array(fc.array(refactor, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(
    fc.array(initial, { minLength: 2, maxLength: 6 }),
    commits,
    async (starts, steps) => {
      const project = createProject({ "KEPT.yaml": "", "pkg/KEPT.yaml": "" });
      const look = async () => {
        const surveyed = await survey({ cwd: project.root, cache: false });
        return { surveyed, drift: driftOf(surveyed) };
      };
      const caps = starts.map((start, index) => ({
        ...start,
        name: `show${index}`,
        reason: `The reason of cap ${index}`,
      }));
      const reasonFor = (cap) =>
        caps.find((model) => project.path(model.file) === cap.file && keyOf(model) === cap.key).reason;

      write(project, caps);
      const keep = (standing) =>
        planKeep(
          { key: standing.cap.key, standings: [standing], entry: null },
          { reason: { status: "door", text: reasonFor(standing.cap) } },
          project.root,
        );
      await updateRegistries(project.root, (await look()).drift.standings.flatMap(keep));

      for (const [commit, refactors] of steps.entries()) {
        refactors.forEach(({ kind, pick, folder }, index) =>
          REFACTORS[kind](caps[pick % caps.length], caps, folder, `next${commit}x${index}`),
        );
        write(project, caps);
        const before = await look();
        await updateRegistries(project.root, planSync(before.drift, before.surveyed).edits);

        const { surveyed, drift } = await look();
        const reasons = surveyed.registries.flatMap(({ entries }) => entries.map(({ reason }) => reason.text));
        expect(reasons.sort()).toEqual(caps.map(({ reason }) => reason));
        const named = drift.standings.filter(({ reason }) => reason);
        expect(named.map(({ reason }) => reason.text)).toEqual(named.map(({ cap }) => reasonFor(cap)));
        total.reasons += caps.length;
        total.inPlace += named.length;
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
  // Doing nothing would also lose nothing, and would leave about half in place.
  expect(total.inPlace / total.reasons).toBeGreaterThan(0.8);
});
