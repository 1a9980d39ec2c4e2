// Checks the demo agent, which has caps that it cannot account for.
import { spawnSync } from "node:child_process";
import path from "node:path";
import "./bundle.js";

console.log("$ cd fixtures/demo-agent && caplint check\n");
const { status } = spawnSync(process.execPath, [path.resolve("dist/cli.js"), "check"], {
  cwd: "fixtures/demo-agent",
  stdio: "inherit",
});

if (status === 1) {
  console.log("\ncaplint exited with 1, as it should on this agent.");
} else {
  console.error(`\ncaplint should have exited with 1, but exited with ${status}.`);
  process.exitCode = 1;
}
