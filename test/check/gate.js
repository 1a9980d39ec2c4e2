import { expect } from "vitest";

/** A function that cuts `text` at `limit`, in silence, on its second line. */
export function cut(name, limit, subject = "text") {
  return `export function ${name}(${subject}: string) {\n  return ${subject}.slice(0, ${limit});\n}\n`;
}

export function reportOf(project, args = [], options = {}) {
  const { status, stdout, stderr } = project.caplint(["check", "--format", "json", ...args], options);
  expect(stderr).toBe("");
  const { findings } = JSON.parse(stdout);
  expect(status).toBe(findings.some(({ severity }) => severity === "error") ? 1 : 0);
  return findings;
}

/** Each finding as "file:line rule id". */
export function findingsOf(project, args, options) {
  return reportOf(project, args, options).map(({ file, line, rule, id }) =>
    [`${file}:${line}`, rule, id].filter(Boolean).join(" "),
  );
}

/** Runs a command that must succeed, and gives what it printed. */
export function succeed(project, args, options) {
  const { status, stdout, stderr } = project.caplint(args, options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

/** Runs a command that must refuse, and gives its message. */
export function refuse(project, args, options) {
  const { status, stdout, stderr } = project.caplint(args, options);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}
