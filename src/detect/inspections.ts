// Cuts that no one is given in place of the whole: a sample to look at, or a key to look up.
import { endsInWord, wordSet } from "../caps/words.js";
import type { Node } from "../syntax/nodes.js";
import { calleeName, contains, isCall } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { isDelivered, namesAnswer } from "./deliveries.js";
import type { Stop } from "./journey.js";
import { nameOfRoutineAround } from "./keys.js";
import { holderName } from "./look-alikes.js";

const KEYS = wordSet("key fingerprint signature hash");

export const makesKey = (cut: Node): boolean => endsInWord(nameOfRoutineAround(cut), KEYS);

export function isOnlyInspected(tree: Tree, cut: Node, journey: readonly Stop[]): boolean {
  if (namesAnswer(nameOfRoutineAround(cut))) return true;
  const holder = journey.find((stop) => holderName(stop) !== undefined && contains(stop.node, cut));
  if (holder?.node.parent.type === "VariableDeclarator" && endsInWord(holderName(holder), KEYS)) return true;
  return isCall(cut) && calleeName(cut) !== "splice" && !isDelivered(tree, cut);
}
