import { isCommandName, loadCommand } from "./command.js";

export async function main(args: string[]): Promise<number> {
  const [first = "", ...rest] = args;
  return isCommandName(first) ? (await loadCommand(first)).run(rest) : (await loadCommand("check")).run(args);
}
