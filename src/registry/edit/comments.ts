// Edits to `@kept` comments. Each stays inside its comment, so no code can change.
import type { KeptComment } from "../../model/cap.js";

export interface CommentEdit {
  file: string;
  comment: KeptComment;
  /** A field and its text, to be added. Null takes the tags out, and leaves the words as a plain comment. */
  note: string | null;
}

const TAGS = /@kept\s/g;
const LEADER = /^[ \t]*(\/\/+|#+|\*)[ \t]*$/;

/** The comments' ranges are in `scanned`: the same file, which may have been decoded as it declares. */
export function editComments(text: string, scanned: string, edits: readonly CommentEdit[]): string {
  const offsets = [...scanned.matchAll(TAGS)].map(({ index }) => index);
  const pending = new Set(edits);
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  return text.replace(TAGS, (tag, at: number) => {
    const offset = offsets.shift() ?? -1;
    const edit = [...pending].find(({ comment: { range } }) => range[0] <= offset && offset < range[1]);
    if (!edit) return tag;
    if (edit.note === null) return tag.slice("@kept".length).replace(" ", "");
    pending.delete(edit);
    const leader = text.slice(text.lastIndexOf(lineEnd.slice(-1), at) + 1, at);
    return `@kept ${edit.note}${LEADER.test(leader) ? lineEnd + leader : " "}${tag}`;
  });
}
