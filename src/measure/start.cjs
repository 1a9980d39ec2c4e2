// NODE_OPTIONS names this file in `--require`, since `--import` changes how Node loads a CommonJS entry file.
// Any Node can parse it. It lies in the package, where a daemon that outlives the command still finds it.
const { isMainThread, parentPort } = require("worker_threads");

const isLoaderThread = !isMainThread && !parentPort && !process.versions.bun;
const isAllowed = !process.permission || ["fs.read", "fs.write", "worker"].every((one) => process.permission.has(one));
const isSupported = process.features.require_module || process.versions.bun;
if (process.env.CAPLINT_MEASURE && isAllowed && isSupported && !isLoaderThread) require("./measure-preload.cjs");
