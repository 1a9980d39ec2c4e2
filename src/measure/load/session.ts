// What `caplint measure` hands to the processes that it starts, and what they hand back.
import fs from "node:fs";
import path from "node:path";
import type { Insertion } from "../../edit/insertions.js";
import { type Rewritten, rewriteWithMap } from "./source-map.js";

/** Names the folder of a session. */
export const SESSION_VARIABLE = "CAPLINT_MEASURE";
/** The global through which instrumented code reaches `observe`, since an import would move its lines. */
export const OBSERVE_GLOBAL = "__caplintObserve";
/** A second global, for code that declares the first itself. */
export const OBSERVE_ALIAS = "__caplintSentinel";

export interface PlannedFile {
  fingerprint: string;
  insertions: Insertion[];
  /** Where a declaration can be added: after the text, or after the first script of a component. */
  end: number;
  /** It has an `import` or an `export`. */
  isModule: boolean;
}

/** `changed`: the text that arrived was not the text that was scanned, so it was left as it came. */
export type LoadOutcome = "instrumented" | "changed";

/** What a process tells of, once: one of a language that runs without the sentinel, or a bundle that holds it. */
const SIGNS = ["unwatched-javascript", "unwatched-python", "bundled"] as const;
export type Sign = (typeof SIGNS)[number];

export interface Session {
  folder: string;
  ledger: string;
  /** By real path. */
  files: Record<string, PlannedFile>;
  noteSign(sign: Sign): void;
  noteLoad(file: string, outcome: LoadOutcome): void;
  covers(file: string): boolean;
  /** Undefined where the file is to load as it is. It notes nothing. `isPortable` code also runs with no sentinel. */
  instrument(file: string, text: string, isPortable?: boolean): Rewritten | undefined;
  /** As `instrument`, and notes how the file was loaded. */
  rewrite(file: string, text: string, isPortable?: boolean): Rewritten | undefined;
}

/** Most processes load no planned file, and need not load the module. */
export const fingerprintOf = (text: string): string =>
  process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("base64");

export interface Loads {
  files: Map<string, LoadOutcome>;
  signs: Set<Sign>;
}

/** A file that one loader instrumented looks changed to the next, so `instrumented` prevails. */
export function readLoads(folder: string): Loads {
  const files = new Map<string, LoadOutcome>();
  // The command may have cleaned the temporary folder, and its exit code still stands.
  const list = path.join(folder, "loads");
  for (const line of fs.existsSync(list) ? fs.readFileSync(list, "utf8").split("\n").slice(0, -1) : []) {
    const [file, outcome] = JSON.parse(line) as [string, LoadOutcome];
    if (files.get(file) !== "instrumented") files.set(file, outcome);
  }
  return { files, signs: new Set(SIGNS.filter((sign) => fs.existsSync(path.join(folder, sign)))) };
}

const FALLBACK = `function ${OBSERVE_GLOBAL}(...all) { return (globalThis.${OBSERVE_ALIAS} || ((one) => one))(...all); }`;
/** For a loader that checks types. */
const DECLARATION = `declare function ${OBSERVE_GLOBAL}<Subject>(subject: Subject, ...sites: unknown[]): Subject;`;
const TYPED_FALLBACK = `function ${OBSERVE_GLOBAL}<Subject>(...all: [Subject, ...unknown[]]): Subject { return ((globalThis as any).${OBSERVE_ALIAS} || ((one: Subject) => one))(...all); }`;

function footerFor(file: string, isPortable: boolean): string | undefined {
  const isTyped = /\.[cm]?tsx?$/.test(file);
  if (isPortable) return isTyped ? TYPED_FALLBACK : FALLBACK;
  return isTyped ? DECLARATION : undefined;
}

/** Undefined outside a session, as in a process that outlives the command. */
export function openSession(folder = process.env[SESSION_VARIABLE]): Session | undefined {
  if (!folder || !fs.existsSync(path.join(folder, "plan.json"))) return undefined;
  const { ledger, files } = JSON.parse(fs.readFileSync(path.join(folder, "plan.json"), "utf8")) as Session;
  const { closeSync, openSync, writeSync } = fs;

  const note = (name: string, text: string): void => {
    try {
      const descriptor = openSync(`${folder}/${name}`, "a");
      writeSync(descriptor, text);
      closeSync(descriptor);
    } catch {
      // The session is over, or this process may not write there. It can be measured all the same.
    }
  };

  const session: Session = {
    folder,
    ledger,
    files,
    noteSign: (sign) => note(sign, ""),
    noteLoad: (file, outcome) => note("loads", `${JSON.stringify([file, outcome])}\n`),
    covers: (file) => Object.hasOwn(files, file),
    instrument(file, text, isPortable = false) {
      const [planned, body] = [files[file], text.replace(/^\ufeff/, "")];
      if (planned?.fingerprint !== fingerprintOf(body)) return undefined;
      const footer = footerFor(file, isPortable);
      return rewriteWithMap(
        file,
        body,
        planned.insertions,
        footer === undefined ? undefined : { at: planned.end, text: footer },
      );
    },
    rewrite(file, text, isPortable) {
      const rewritten = session.instrument(file, text, isPortable);
      session.noteLoad(file, rewritten ? "instrumented" : "changed");
      return rewritten;
    },
  };
  return session;
}
