// The editor's open files, and the check's runs on them.
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { lastingCaches } from "../../check/lasting-caches.js";
import { findGitTop } from "../../git/git.js";
import type { Cap } from "../../model/cap.js";
import { groupBy } from "../../model/group-by.js";
import { placeOf } from "../../registry/keys.js";
import { DISK } from "../../scan/disk-tree.js";
import {
  errandsFor,
  type GatedSurvey,
  surveyGated,
  type Waiting,
  waitingCaps,
  withSettled,
} from "../../scan/gated-survey.js";
import type { Survey } from "../../scan/model.js";
import { targetsWith } from "../../scan/other-texts.js";
import { isWithin } from "../../scan/paths.js";
import { surveyTargets } from "../../scan/survey.js";
import { locate } from "../../scan/targets.js";
import { readTextIfAny } from "../../scan/tree.js";

/** The path as a survey spells it. Undefined for a buffer that stands for no file. */
export function fileOf(uri: string): string | undefined {
  try {
    return locate(DISK, fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

/** The earlier caps of the same keys, at the places of today's. Undefined if a key has gained or lost one, or is not known for a cap. */
function movedTo(caps: readonly Waiting[], earlier: readonly Cap[]): Cap[] | undefined {
  if (!caps.every((cap) => "range" in cap)) return undefined;
  const [now, then] = [groupBy(caps, placeOf), groupBy(earlier, placeOf)];
  if ([...now].some(([place, group]) => then.get(place)?.length !== group.length)) return undefined;
  return [...now].flatMap(([place, group]) =>
    group.map((cap, index) => ({ ...cap, ...then.get(place)?.[index], range: cap.range })),
  );
}

export class Buffers {
  readonly documents = new Map<string, TextDocument>();
  folders: string[] = [];
  readonly #caches = lastingCaches();
  /** By folder. Under a gate by axis each buffer's check needs its whole project, and they share it. */
  readonly #projects = new Map<string, Promise<Survey>>();
  /** The caps that those surveys last found. They stand in while someone types. */
  readonly #recent = new Map<string, Cap[]>();
  /** Counts the changes to any file. */
  version = 0;
  /** Whether a check has rested on a survey from before the latest edit. */
  isBehind = false;

  changed(isTyping: boolean): void {
    this.version++;
    this.#projects.clear();
    if (isTyping) return;
    this.#recent.clear();
    this.isBehind = false;
  }

  uriOf(file: string): string {
    return this.documents.get(file)?.uri ?? pathToFileURL(file).href;
  }

  /** An editor may show a library's file, or another project's. Only a registry of its own gets that one judged. */
  isInWorkspace(file: string): boolean {
    return this.folders.length === 0 || this.folders.some((folder) => isWithin(folder, file));
  }

  isSaved(file: string): boolean {
    return this.documents.get(file)?.getText() === readTextIfAny(DISK, file);
  }

  texts(): Map<string, string> {
    return new Map([...this.documents].map(([file, document]) => [file, document.getText()]));
  }

  /** The partial run on a buffer, which sees all the others too. `text` is tried in place of its own. */
  survey(file: string, text?: string): Promise<Survey> {
    const folder = path.dirname(file);
    const cwd = this.folders.find((one) => isWithin(one, file)) ?? findGitTop(folder) ?? folder;
    const texts = text === undefined ? this.texts() : this.texts().set(file, text);
    return surveyTargets(targetsWith(cwd, [file], texts), this.#caches(false));
  }

  /** With each cap's place in the gate, as the checks want it. */
  async surveyGated(file: string): Promise<GatedSurvey> {
    let survey: GatedSurvey = await this.survey(file);
    const targets = targetsWith(survey.cwd, [file], this.texts());
    for (const errand of errandsFor(survey, waitingCaps(survey), targets, this.#caches(false))) {
      const routes = errand.routes !== false;
      const name = `${String(routes)} ${survey.cwd} ${errand.targets.judged.join()}`;
      let caps = this.#projects.has(name) ? undefined : movedTo(errand.caps, this.#recent.get(name) ?? []);
      if (caps) this.isBehind = true;
      else {
        const whole = this.#projects.get(name) ?? surveyTargets(errand.targets, this.#caches(routes), { routes });
        this.#projects.set(name, whole);
        ({ caps } = await whole);
        this.#recent.set(name, caps);
      }
      survey = withSettled(survey, errand.caps, caps);
    }
    return survey;
  }

  /** The whole project around a partial run, which alone shows every use of a constant. */
  surveyProject(file: string, partial: Survey, routes?: (cap: Cap) => boolean): Promise<GatedSurvey> {
    const fullFolders = [...new Set([partial.root, partial.registryOf(file).folder])];
    const targets = { ...targetsWith(partial.cwd, [file], this.texts()), judged: fullFolders, fullFolders };
    return routes
      ? surveyTargets(targets, this.#caches(true), { routes })
      : surveyGated(targets, this.#caches, { withDebt: true });
  }
}
