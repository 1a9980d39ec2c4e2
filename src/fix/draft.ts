// The edits of many sites, gathered by file and turned into text.
import type { Cap } from "../model/cap.js";
import { isRewritable } from "../scan/languages.js";
import type { Change } from "./edit/change.js";
import { applyEdits, collide, type Edit, type Placed } from "./edit/edits.js";
import { sweep } from "./edit/sweep.js";
import type { Job } from "./job.js";
import { leaveAlone } from "./reasons.js";
import type { Source } from "./source.js";

/** `job` is null for the imports and constants at the top. */
export type OwnedEdit = Edit & { job: Job | null };

export interface Rewritten {
  text: string;
  placed: Placed<OwnedEdit>[];
}

interface FileDraft {
  edits: OwnedEdit[];
  helpers: Map<string, string>;
  declarations: string[];
  keepsTypes: boolean;
  importsFirst: boolean;
}

const isSame = (a: Edit, b: Edit): boolean =>
  a.start === b.start && a.end === b.end && a.text === b.text && a.order === b.order;

/** Two deletions may share white space. If they share code, each may be right alone and the two wrong together. */
function clash({ text }: Source, a: Edit, b: Edit): boolean {
  const shared = text.slice(Math.max(a.start, b.start), Math.min(a.end, b.end));
  return !isSame(a, b) && (collide(a, b) || shared.trim() !== "");
}

export class Draft {
  readonly files = new Map<Source, FileDraft>();
  readonly names = new Map<Cap, string>();

  /** Takes all of a change, or throws and takes none. */
  accept(job: Job, change: Change): void {
    const earlierIn = (source: Source): OwnedEdit[] => this.files.get(source)?.edits ?? [];
    const requireApart = (meet: (source: Source, a: Edit, b: Edit) => boolean): void => {
      for (const [source, edits] of change.edits) {
        if (edits.some((edit) => earlierIn(source).some((other) => meet(source, other, edit)))) leaveAlone("overlap");
      }
    };
    for (const source of change.edits.keys()) if (!isRewritable(source.file)) leaveAlone("language", source.placeOf(0));
    requireApart(clash);
    for (const source of change.edits.keys()) {
      sweep(change, source, earlierIn(source));
      source.language.finish(change, source, earlierIn(source));
    }
    requireApart((_source, a, b) => !isSame(a, b) && collide(a, b));

    for (const [source, edits] of change.edits) {
      const file: FileDraft = this.files.get(source) ?? {
        edits: [],
        helpers: new Map(),
        declarations: [],
        keepsTypes: true,
        importsFirst: false,
      };
      for (const edit of edits) if (!file.edits.some((other) => isSame(other, edit))) file.edits.push({ ...edit, job });
      for (const [helper, name] of change.helpers.get(source) ?? []) file.helpers.set(helper, name);
      file.declarations.push(...(change.declarations.get(source) ?? []));
      file.importsFirst ||= change.importsFirst;
      file.keepsTypes &&= change.keepsTypes;
      this.files.set(source, file);
    }
    for (const [cap, name] of change.names) this.names.set(cap, name);
  }

  render(): Map<string, Rewritten> {
    return new Map(
      [...this.files].map(([source, file]) => {
        const added = source.language.headEdits(source, file).map((edit) => ({ ...edit, job: null }));
        return [source.file, applyEdits(source.text, [...file.edits, ...added])];
      }),
    );
  }
}
