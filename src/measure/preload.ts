// Every Node or Bun process and worker of a measured command loads this first.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import vm from "node:vm";
import { recordToLedger } from "../runtime/node/ledger.js";
import { observe } from "../runtime/observe.js";
import { hookChildren } from "./load/children.js";
import { hookImport, hookRequire } from "./load/loaders.js";
import { OBSERVE_ALIAS, OBSERVE_GLOBAL, openSession, type Session } from "./load/session.js";
import { hookStacks } from "./load/stacks.js";
import { anyOf } from "./load/transform.js";

interface Loaded {
  contents: string;
  loader?: string;
}
interface BunBuilder {
  onLoad(options: { filter: RegExp }, load: (file: { path: string }) => Loaded): void;
}
declare const Bun: {
  version: string;
  semver: { satisfies(version: string, range: string): boolean };
  plugin(plugin: { name: string; setup(builder: BunBuilder): void }): void;
};

function provideSentinel<Global extends object>(global: Global): Global {
  for (const name of [OBSERVE_GLOBAL, OBSERVE_ALIAS]) Reflect.defineProperty(global, name, { value: observe });
  return global;
}

/** A test runner's sandbox has a global object of its own. */
function hookContexts(): void {
  vm.createContext = new Proxy(vm.createContext, {
    apply: (create, _, args) => provideSentinel(Reflect.apply(create, vm, args) as object),
  });
  syncBuiltinESMExports();
}

function hookBun(session: Session): void {
  const { readFileSync } = fs;
  // Before that, Bun takes whatever a plugin loads for an ES module.
  const loadsScripts = Bun.semver.satisfies(Bun.version, ">=1.5");
  const files = Object.entries(session.files).flatMap(([file, { isModule, isData }]) =>
    (loadsScripts || isModule) && !isData ? file : [],
  );
  const filter = new RegExp(`^${anyOf(files)}(\\?.*)?$`);
  const load = ({ path }: { path: string }): Loaded => {
    const file = session.covers(path) ? path : path.replace(/\?.*/s, "");
    const text = readFileSync(file, "utf8");
    if (path === `${file}?raw`) return { contents: `export default ${JSON.stringify(text)};`, loader: "js" };
    const contents = session.rewrite(file, text)?.inlined() ?? text;
    // Tests add a query to get a fresh module. Bun then no longer tells the language from the name.
    return file === path ? { contents } : { contents, loader: /\.[cm]?(tsx?)$/.exec(file)?.[1] ?? "jsx" };
  };
  Bun.plugin({ name: "caplint", setup: (builder) => builder.onLoad({ filter }, load) });
}

// Where one `caplint measure` runs another, the inner one comes first.
const session = OBSERVE_GLOBAL in globalThis ? undefined : openSession();
if (session) {
  provideSentinel(globalThis);
  recordToLedger(session.ledger);
  hookChildren(session);
  if (process.versions.bun) hookBun(session);
  else {
    hookContexts();
    hookStacks();
    hookRequire(session);
    hookImport(session);
  }
}
