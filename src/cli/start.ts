import { claimProcess } from "../scan/engine.js";
import { main } from "./main.js";

export async function start(args: string[]): Promise<void> {
  claimProcess();
  process.exitCode = await main(args);
}
