// Jest compiles each file through a transformer. Ours goes around the project's own, whichever that is.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import remapping, { type SourceMapInput } from "@jridgewell/remapping";
import { quietly } from "../../runtime/site.js";
import type { Session } from "./session.js";
import type { Rewritten } from "./source-map.js";

interface Compiled {
  code: string;
  map?: SourceMapInput | null | undefined;
}

type Process = (text: string, file: string, options: unknown) => Compiled | Promise<Compiled>;
type Transformer = Partial<Record<"process" | "processAsync", Process>>;

/** The parts of Jest's `ScriptTransformer` that we rely on, from Jest 28 on. */
interface ScriptTransformer {
  shouldTransform: (file: string) => boolean;
  _getTransformer: (file: string) => { transformer: Transformer } | null | undefined;
  _getTransformPath: (file: string) => string | undefined;
  _getFileCachePath: (file: string, ...rest: unknown[]) => string;
  _getFileCachePathAsync: (file: string, ...rest: unknown[]) => Promise<string>;
}

export interface JestTransform {
  createScriptTransformer: (...args: unknown[]) => Promise<ScriptTransformer>;
}

const AS_IT_IS: Transformer = { process: (code) => ({ code }) };
const INLINE_MAP = /\n\/\/# sourceMappingURL=data:[^,]*base64,(.*)\s*$/;

/** With a map that leads to the file on the disk. */
function mappedBack({ code, map }: Compiled, rewritten: Rewritten): Compiled {
  if (code === rewritten.code) return { code, map: rewritten.map };
  const inline = INLINE_MAP.exec(code)?.[1];
  const theirs = map ?? (inline && Buffer.from(inline, "base64").toString());
  if (!theirs) return { code };
  const whole = remapping([theirs, rewritten.map], () => null).toString();
  const comment = `\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(whole).toString("base64")}`;
  return { code: code.replace(INLINE_MAP, comment), map: JSON.parse(whole) as SourceMapInput };
}

/** Where the instrumented text does not compile, the file's own does, and any error is the project's. */
function instrumenting(session: Session, transformer: Transformer): Transformer {
  function around(compile: Process): Process {
    return (text, file, options) => {
      const asItIs = (): ReturnType<Process> => (session.note(file, "changed"), compile(text, file, options));
      const rewritten = session.instrument(file, text);
      if (!rewritten) return asItIs();
      const accept = (compiled: Compiled): Compiled => {
        const result = mappedBack(compiled, rewritten);
        session.note(file, "instrumented");
        return result;
      };
      const attempt = (): ReturnType<Process> => {
        const compiled = compile(rewritten.code, file, options);
        return "then" in compiled ? compiled.then(accept).catch(asItIs) : accept(compiled);
      };
      return quietly(attempt) ?? asItIs();
    };
  }
  const ours = Object.create(transformer) as Transformer;
  for (const name of ["process", "processAsync"] as const)
    if (transformer[name]) ours[name] = around(transformer[name].bind(transformer));
  return ours;
}

function hookTransformer(session: Session, jest: ScriptTransformer): void {
  const own = Object.getPrototypeOf(jest) as ScriptTransformer;
  // Without all of these, instrumented code could end in Jest's cache.
  const needed = ["_getTransformer", "_getTransformPath", "_getFileCachePath", "_getFileCachePathAsync"];
  if (!needed.every((name) => name in own)) return;

  const folder = path.join(session.folder, "jest");
  const cachePath = (file: string, usual: string): string => {
    if (!session.covers(file)) return usual;
    fs.mkdirSync(folder, { recursive: true });
    return path.join(folder, createHash("sha1").update(usual).digest("hex"));
  };
  jest._getFileCachePath = (file, ...rest) => cachePath(file, own._getFileCachePath.call(jest, file, ...rest));
  jest._getFileCachePathAsync = async (file, ...rest) =>
    cachePath(file, await own._getFileCachePathAsync.call(jest, file, ...rest));

  const isPlainScript = (file: string): boolean => session.covers(file) && /\.[cm]?js$/.test(file);
  jest.shouldTransform = (file) => isPlainScript(file) || own.shouldTransform.call(jest, file);
  jest._getTransformPath = (file) =>
    own._getTransformPath.call(jest, file) ?? (isPlainScript(file) ? "caplint" : undefined);
  jest._getTransformer = (file) => {
    const found = own._getTransformer.call(jest, file);
    if (!session.covers(file)) return found;
    if (found && own.shouldTransform.call(jest, file)) {
      return { ...found, transformer: instrumenting(session, found.transformer) };
    }
    return isPlainScript(file) ? { transformer: instrumenting(session, AS_IT_IS) } : found;
  };
}

/** What `@jest/transform` is to export. */
export function hookJest(session: Session, exported: JestTransform): JestTransform {
  const createScriptTransformer: JestTransform["createScriptTransformer"] = async (...args) => {
    const transformer = await exported.createScriptTransformer(...args);
    hookTransformer(session, transformer);
    return transformer;
  };
  return Object.defineProperty({ ...exported, createScriptTransformer }, "__esModule", { value: true });
}
