// The options of a command line, as argparse, click and their like describe them.
import { claimsBound } from "../../knowledge/vocabulary.js";
import { camelName } from "../../model/words.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { patternAround } from "../../syntax/scopes.js";
import {
  calleeName,
  contains,
  isCall,
  keyName,
  lastInChain,
  nameOf,
  parentOf,
  propertiesOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { settingRead } from "./arithmetic.js";

const DECLARES_OPTION = /^(add_argument|add_option|option|argument)$/;
const GIVEN_ARGUMENTS = /^((kw)?args|arguments|opts|options|flags|argv|input|params)$/;
const PARSED_OPTIONS = /(^|_)(args|opts|options|flags|argv|ns|namespace)$/i;

/** What the `default` in the description of an option is the default of. */
export function optionDescribed(object: Node): string | undefined {
  const siblings = propertiesOf(object);
  const parent = parentOf(object);
  const own = ["id", "name", "key", "dest"].map((key) => stringValue(siblings.get(key))).find(Boolean);
  const flags = isCall(parent) ? parent.arguments.flatMap((argument) => stringValue(argument) ?? []) : [];
  const flag = flags.find((text) => text.startsWith("--")) ?? flags.find((text) => /^[\w.-]+$/.test(text));
  let holder = parent;
  while (isCall(holder)) holder = parentOf(holder);
  const held =
    "key" in holder ? keyName(holder.key) : holder.type === "VariableDeclarator" ? nameOf(holder.id) : undefined;
  return own ?? flag?.replace(/^-+/, "") ?? held;
}

/** In a table of arguments or a tool's schema, `{ name: "limit", default: 20 }` is read as `args.limit`. */
function readsOfDescribed(tree: Tree, object: Node): Node[] {
  const name = optionDescribed(object) ?? "";
  const reads = claimsBound(name) ? (tree.members.get(name) ?? []) : [];
  return reads.filter((read) => GIVEN_ARGUMENTS.test(nameOf(read.object) ?? ""));
}

const readsOfParsed = (tree: Tree, name: string): Node[] =>
  (tree.members.get(name) ?? []).filter((read) => PARSED_OPTIONS.test(nameOf(read.object) ?? ""));

/** Commander's `option("--max-rows <n>", help, 20)` is read as `options.maxRows`, in the action of the same command. */
export function readsOfFlag(tree: Tree, call: Call, fallback: Node): Node[] {
  const flag = /^(option|requiredOption)$/.test(calleeName(call)) ? settingRead(call, fallback) : undefined;
  if (!flag) return [];
  const chain = lastInChain(call);
  return readsOfParsed(tree, camelName(flag.replaceAll("-", "_"))).filter((read) => contains(chain, read));
}

/** Where this file reads the option that `object` describes: as `args.name`, or in the function that it decorates. */
export function readsOfOption(tree: Tree, object: Node): Node[] {
  const call = parentOf(object);
  if (!isCall(call) || !DECLARES_OPTION.test(calleeName(call))) return readsOfDescribed(tree, object);
  const name = optionDescribed(object)?.replaceAll("-", "_") ?? "";
  if (call.parent.type !== "Decorator") return readsOfParsed(tree, name);
  const parameter = tree.identifiers.get(name)?.find((id) => patternAround(id).parent === call.parent.parent);
  return (parameter && tree.bindingOf(parameter)?.references) ?? [];
}
