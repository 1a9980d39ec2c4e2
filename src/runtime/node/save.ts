import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { cutAndCount, type Loss } from "../cut.js";
import type { Limit, TextUnit } from "../size.js";

export type SaveOptions = Limit<TextUnit> & {
  keep?: "head" | "tail" | "both";
  headShare?: number;
  /** Where the whole text goes. The system's temporary folder, unless you say otherwise. */
  folder?: string;
  notice?: (loss: Loss & { file: string }) => string;
};

function savedNotice({ dropped, unit, file }: Loss & { file: string }): string {
  return `[${dropped} ${unit} cut; the whole text is in ${file}]`;
}

/** As `cutAndCount`. Text that is cut is saved whole, to a file that only this user can read and the notice names. */
export function cutAndSave(text: string, options: SaveOptions): string {
  const { folder = tmpdir(), notice = savedNotice } = options;
  const file = resolve(folder, `caplint-${randomBytes(8).toString("hex")}.txt`);
  const result = cutAndCount(text, { ...options, notice: (loss) => notice({ ...loss, file }) });
  if (result !== text) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, text, { flag: "wx", mode: 0o600 });
  }
  return result;
}
