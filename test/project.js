import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const REPOSITORY = path.resolve(import.meta.dirname, "..");
export const FIXTURES = path.join(REPOSITORY, "fixtures");
export const CLI = path.join(REPOSITORY, "dist/cli.js");

const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT_|FORCE_COLOR$|CAPLINT_)/.test(name));

/** The environment of every child process: no colour, and none of the user's git settings. */
export const ENVIRONMENT = {
  ...Object.fromEntries(inherited),
  NO_COLOR: "1",
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** A scratch project that lasts for the current test. `contents` is a map of files, or the name of a fixture. */
export function createProject(contents = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "caplint-test-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));

  const project = {
    root,
    path: (file) => path.join(root, file),
    read: (file) => fs.readFileSync(project.path(file), "utf8"),
    remove: (file) => fs.rmSync(project.path(file), { recursive: true }),
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(project.path(file)), { recursive: true });
        fs.writeFileSync(project.path(file), content);
      }
    },
    git: (...args) => execFileSync("git", args, { cwd: root, env: ENVIRONMENT, encoding: "utf8", stdio: "pipe" }),
    commit(message = "change") {
      if (!fs.existsSync(project.path(".git"))) project.git("init", "--initial-branch=main");
      project.git("add", "--all");
      project.git("commit", "--allow-empty", "--message", message);
    },
    /** Runs the built command, and gives `{ status, stdout, stderr }`. */
    caplint(args, { cwd = ".", env, input } = {}) {
      const options = { cwd: project.path(cwd), env: { ...ENVIRONMENT, ...env }, input, maxBuffer: Infinity };
      return spawnSync(process.execPath, [CLI, ...args], { ...options, encoding: "utf8" });
    },
  };

  if (typeof contents === "string") fs.cpSync(path.join(FIXTURES, contents), root, { recursive: true });
  else project.write(contents);
  return project;
}
