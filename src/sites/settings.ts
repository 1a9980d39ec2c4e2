// The numbers of a settings file. Each is exported under its keys, as a constant in an object of code would be.
import { COUNT_KEYS, SAMPLING_KEYS, TOKEN_KEYS } from "../knowledge/limit-apis.js";
import {
  claimOf,
  claimsBound,
  isNoAmount,
  lendsClaim,
  mayBeSetting,
  namesShare,
  unitOfName,
} from "../knowledge/vocabulary.js";
import type { Claim } from "../model/facts.js";
import { plainName } from "../model/words.js";
import type { Setting } from "../syntax/source.js";
import type { Tree } from "../syntax/tree.js";
import { joinKey } from "./keys.js";
import { boundsInTemplate } from "./matchers/templates.js";
import type { Candidate } from "./numbers/numbers.js";
import type { Graph } from "./numbers/slots.js";
import { bytesIn } from "./numbers/values.js";

const NUMBER = /^\d[\d_]*(?:\.\d+)?(?:e\d+)?$/i;
const FALLBACK = /^\$\{\w+:?-?([^{}]*)\}$/;
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
/** A path or a sentence is a key of data. */
const NO_NAME = /[\s/]/;
const NAMES_ITEM = ["id", "name", "key"];
/** Under these stands the value of the setting that their object describes. */
const HOLDS_VALUE = /^(?:default|defaultValue|default_value|value)$/;
/** What a container is given to run in. */
const NO_CONTENT = /(?:^|\.)(?:resources\.(?:limits|requests)|ulimits)\./;

type Siblings = (path: Setting["path"]) => ReadonlyMap<string | number | undefined, unknown>;

function siblingsIn(settings: readonly Setting[]): Siblings {
  const objects = new Map<string, Map<string | number | undefined, unknown>>();
  for (const { path, value } of settings) {
    const place = path.slice(0, -1).join("\0");
    objects.set(place, (objects.get(place) ?? new Map<string | number | undefined, unknown>()).set(path.at(-1), value));
  }
  return (path) => objects.get(path.slice(0, -1).join("\0")) ?? new Map();
}

/** An item of a list goes by its `id` or `name`, so that its key outlasts a new order. */
function namesOf(path: Setting["path"], siblingsOf: Siblings): string[] {
  const names = path.flatMap((key, depth) => {
    if (typeof key === "string") return key;
    const own = siblingsOf([...path.slice(0, depth + 1), ""]);
    return NAMES_ITEM.map((naming) => own.get(naming)).find((name) => typeof name === "string") ?? [];
  });
  return names.length > 1 && HOLDS_VALUE.test(names.at(-1) ?? "") ? names.slice(0, -1) : names;
}

function claimOfKey(key: string, table: string, siblings: readonly string[]): Claim | null {
  const plain = plainName(key);
  if (plain === "topk" && siblings.some((sibling) => SAMPLING_KEYS.has(sibling))) return null;
  if (plain === "max") return siblings.includes("min") || !unitOfName(table) ? null : "sure";
  const isCount = COUNT_KEYS.has(plain) && plain !== "pagesize";
  if (claimsBound(key) || TOKEN_KEYS.has(plain) || isCount || lendsClaim(table, key)) return "sure";
  return claimOf(key) === "likely" ? "likely" : null;
}

export function settingCandidates(tree: Tree, settings: readonly Setting[], graph: Graph): Candidate[] {
  const siblingsOf = siblingsIn(settings);
  return settings.flatMap(({ path, value: written, start, end, owner }): Candidate[] => {
    const names = namesOf(path, siblingsOf);
    const [text = "", table = ""] = names.toReversed();
    if (owner === "tool" ? !VARIABLE.test(text) : NO_NAME.test(text)) return [];
    const key = joinKey(names);
    const scalar = typeof written === "string" ? (FALLBACK.exec(written)?.[1] ?? written.trim()) : "";
    const size = bytesIn(scalar, text);
    const value =
      typeof written === "number" ? written : NUMBER.test(scalar) ? Number(scalar.replaceAll("_", "")) : size;
    if (value === undefined) {
      const bounds = scalar.includes("{")
        ? boundsInTemplate(tree, tree.text.slice(start, end), "text", start, key)
        : [];
      return bounds.map(({ sink, ...bound }) => ({
        ...bound,
        scope: key,
        source: "template",
        naming: null,
        slot: graph.add([{ to: "sink", site: graph.addSite({ sink }) }]),
      }));
    }
    if (typeof path.at(-1) === "number" || !(value > 0 && value < Number.MAX_SAFE_INTEGER) || NO_CONTENT.test(key))
      return [];

    const siblings = [...siblingsOf(path).keys()].map((sibling) => plainName(String(sibling)));
    const mayClaim = owner === "project" || (owner === "record" && TOKEN_KEYS.has(plainName(text)));
    const claim = mayClaim ? claimOfKey(text, table, siblings) : null;
    const isAmount = mayBeSetting(text) && !isNoAmount(text) && (Number.isInteger(value) || namesShare(text));
    if (claim !== "sure" && !isAmount) return [];
    const name = { text, key, claim, unit: unitOfName(text) ?? unitOfName(table) };
    // Code reaches into a list by a loop, so the names of its items are no part of the way to a number.
    const keys = path.filter((part) => typeof part === "string");
    const wraps = keys.at(-1) === text ? keys : names;
    return [
      {
        range: [start, end],
        value,
        scope: "",
        source: "config",
        unit: size === undefined ? undefined : "bytes",
        naming: { text, claim, describe: () => name },
        slot: graph.add([{ to: "export", wraps }]),
      },
    ];
  });
}
