// What `caplint measure` hands to the processes that it starts, and what they hand back.
import fs from "node:fs";
import path from "node:path";
import type { Insertion } from "../../edit/insertions.js";
import { quietly } from "../../runtime/site.js";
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
  /** Some import takes it `with { type: "text" }`, which a plugin of Bun's is not told. */
  isData: boolean;
}

/** `changed`: the text that arrived was not the text that was scanned, so it was left as it came. */
export type LoadOutcome = "instrumented" | "changed";

/** What a process tells of: one of a language that runs without the sentinel, or a bundle that holds it. */
export type Sign = "unwatched-javascript" | "unwatched-python" | "bundled";

type Note = [Sign] | [file: string, LoadOutcome];

export interface Session {
  folder: string;
  ledger: string;
  /** By real path. */
  files: Record<string, PlannedFile>;
  /** Leaves word for `caplint measure`. */
  note(...note: Note): void;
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
  const loads: Loads = { files: new Map(), signs: new Set() };
  // The command may have cleaned the temporary folder, and its exit code still stands.
  const lines = quietly(() => fs.readFileSync(path.join(folder, "notes"), "utf8"))?.split("\n") ?? [];
  // A test may have mocked what writes a line.
  for (const note of lines.map((line) => quietly(() => JSON.parse(line) as Note))) {
    if (note?.length === 1) loads.signs.add(note[0]);
    else if (Array.isArray(note) && loads.files.get(note[0]) !== "instrumented") loads.files.set(...note);
  }
  return loads;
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

  const session: Session = {
    folder,
    ledger,
    files,
    // The session may be over, or this process may not write there. It can be measured all the same.
    note: (...note) =>
      quietly(() => {
        const descriptor = openSync(`${folder}/notes`, "a");
        writeSync(descriptor, `${JSON.stringify(note)}\n`);
        closeSync(descriptor);
      }),
    covers: (file) => Object.hasOwn(files, file),
    instrument(file, text, isPortable = false) {
      const [planned, body] = [files[file], text.replace(/^\ufeff/, "")];
      if (planned?.fingerprint !== fingerprintOf(body)) return undefined;
      const footer = footerFor(file, isPortable);
      return rewriteWithMap(file, body, planned.insertions, footer ? { at: planned.end, text: footer } : undefined);
    },
    rewrite(file, text, isPortable) {
      const rewritten = session.instrument(file, text, isPortable);
      session.note(file, rewritten ? "instrumented" : "changed");
      return rewritten;
    },
  };
  return session;
}
