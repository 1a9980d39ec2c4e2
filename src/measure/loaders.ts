// The ways into Node's loaders. Each must see a file's text before tsx or any other compiler does.
import fs from "node:fs";
import Module, { type LoadFnOutput, syncBuiltinESMExports } from "node:module";
import { fileURLToPath } from "node:url";
import type { Session } from "./session.js";

interface CommonJsModule {
  load: (this: CommonJsModule, file: string) => unknown;
  _compile: (this: CommonJsModule, text: string, ...rest: unknown[]) => unknown;
}

export function rewriteLoaded(session: Session, url: string, loaded: LoadFnOutput): LoadFnOutput {
  const file = url.startsWith("file:") ? fileURLToPath(url) : "";
  if (!loaded.source || !session.covers(file)) return loaded;
  const text = typeof loaded.source === "string" ? loaded.source : new TextDecoder().decode(loaded.source);
  const source = session.rewrite(file, text);
  return source === undefined ? loaded : { ...loaded, source };
}

/**
 * Compilers take over `require` and read the file themselves. So the first read of a module's own file, while
 * it loads, gets the instrumented text. A program that reads its source as data still gets what is on the disk.
 */
export function hookRequire(session: Session): void {
  const loader = Module.prototype as unknown as CommonJsModule;
  const { load } = loader;
  loader.load = function (file) {
    if (!session.covers(file)) return load.call(this, file);
    const { readFileSync } = fs;
    const restore = (): void => {
      if (fs.readFileSync === interceptor) fs.readFileSync = readFileSync;
    };
    const interceptor = ((...args: Parameters<typeof readFileSync>) => {
      const content = readFileSync(...args);
      if (args[0] !== file) return content;
      restore();
      const text = session.rewrite(file, content.toString());
      if (text === undefined) return content;
      return typeof content === "string" ? text : Buffer.from(text);
    }) as typeof readFileSync;

    // Node does not read again a file whose exports it has listed for an `import`.
    const compile = this._compile;
    this._compile = (text, ...rest) => {
      const wasRead = fs.readFileSync !== interceptor;
      restore();
      return compile.call(this, wasRead ? text : (session.rewrite(file, text) ?? text), ...rest);
    };

    fs.readFileSync = interceptor;
    try {
      return load.call(this, file);
    } finally {
      restore();
    }
  };
}

/** For the loader thread, where only loaders run. There tsx reads CommonJS itself, past the hooks below it. */
export function hookLoaderReads(session: Session): void {
  const { readFile } = fs.promises;
  fs.promises.readFile = (async (...args: Parameters<typeof readFile>) => {
    const content = await readFile(...args);
    const file = args[0] instanceof URL ? fileURLToPath(args[0]) : args[0];
    if (typeof content !== "string" || typeof file !== "string" || !session.covers(file)) return content;
    return session.rewrite(file, content) ?? content;
  }) as typeof readFile;
  syncBuiltinESMExports();
}
