import fs from "node:fs";
import path from "node:path";
import { REPOSITORY } from "./project.js";

export function readPage(page) {
  return fs.readFileSync(path.join(REPOSITORY, "docs", page), "utf8");
}

/** The code blocks whose first line is a comment that names a file, by that name. */
export function filesIn(markdown) {
  const blocks = markdown.matchAll(/^```\w+\n((?:\/\/|#) (\S+)\n[^]*?)^```$/gm);
  return Object.fromEntries([...blocks].map(([, text, file]) => [file, text]));
}
