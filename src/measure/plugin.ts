// `caplint/unplugin`: puts the sentinel into what Vite, Rollup, esbuild or webpack build under `caplint measure`.
import path from "node:path";
import { createUnplugin, type UnpluginOptions } from "unplugin";
import { openSession } from "./load/session.js";
import { anyOf, transformModule } from "./load/transform.js";

interface WebpackLoader {
  cacheable(mayCache: boolean): void;
}

const NAME = "caplint";

const unplugin = createUnplugin<undefined, false>((): UnpluginOptions => {
  const session = openSession();
  if (!session) return { name: NAME };
  return {
    name: NAME,
    enforce: "pre",
    // A Vite server has the sentinel already.
    vite: { apply: "build" },
    transform: {
      filter: { id: new RegExp(anyOf(Object.keys(session.files).map((file) => path.basename(file)))) },
      handler(text, id) {
        const result = transformModule(session, text, id);
        if (!result) return null;
        const bundler = this.getNativeBuildContext?.();
        if (bundler?.framework === "webpack") (bundler.loaderContext as WebpackLoader | undefined)?.cacheable(false);
        session.note("bundled");
        return result;
      },
    },
  };
});

export default unplugin;
