// A cut that is made through a function: `truncate(title, 80)`.
import { CUTTING_CALLS, CUTTING_PACKAGES, LIBRARY_CUTS, TEXT_LIBRARIES } from "../../knowledge/limit-apis.js";
import type { Use } from "../../model/cap.js";
import { RUNTIME_MODULE } from "../../knowledge/runtime-helpers.js";
import { plainName } from "../../model/words.js";
import { type Imported, isImported } from "../../sites/numbers/callees.js";
import { descendants } from "../../syntax/children.js";
import type { Call, FunctionNode, Node } from "../../syntax/nodes.js";
import {
  endOf,
  inner,
  isCall,
  keyName,
  propertiesOf,
  startOf,
  statementsOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Source } from "../source.js";
import { argumentsOf, declaredBy, isKeywords, privateCalls, routineOf } from "../trace/names.js";
import { type Cut, cutAt } from "./cut.js";
import { returnedIfItFits } from "./pure-helpers.js";
import { idiomOf, termsOf } from "./idiom.js";
import { areMarkers, isJoin, partsOf, wordsOfPart } from "./markers.js";

/** A function of the project, with its one cut that the limit reaches. */
export interface Helper {
  routine: FunctionNode;
  cut: Cut;
  /** Every call, where the function is private to its file and is only ever called. */
  calls: Call[] | undefined;
}

/** Where the limit stands among the arguments, or among the parameters of a function that is known. */
function argumentIndex(call: Call, { limitRange: [start, end] }: Use, routine?: FunctionNode): number {
  const given = routine ? argumentsOf(call, routine) : call.arguments;
  return given.findIndex((argument) => argument && startOf(argument) <= start && end <= endOf(argument));
}

/** What applies a use's limit. For a keyword of one of the project's functions, that is the call. */
export function siteOf(source: Source, { range }: Use): Node {
  const node = inner(source.nodeAt(range));
  const call = node.type === "Property" && isKeywords(node.parent) ? node.parent.parent : undefined;
  return call && isCall(call) && routineOf(source, call) ? call : node;
}

export function helperOf(caller: Source, call: Call, use: Use): Helper | undefined {
  const found = routineOf(caller, call);
  if (!found) return undefined;
  const { source, node: routine } = found;
  const parameter = routine.params[argumentIndex(call, use, routine)];
  const limit = parameter && source.tree.bindingOf(declaredBy(parameter));
  const cuts = descendants(routine.body)
    .flatMap((node) => cutAt(source, node) ?? [])
    .filter((cut) => termsOf(cut, cut.limit).some((term) => source.tree.bindingOf(term) === limit));
  const [cut, second] = limit ? cuts : [];
  if (!cut || (second && idiomOf(cut)?.keeps !== "both")) return undefined;
  return { routine, cut, calls: source === caller ? privateCalls(source, routine) : undefined };
}

/** The parameter that the function returns as it is when that fits, if cutting it is all that it does. */
function plainSubject({ routine, cut }: Helper): number {
  const idiom = idiomOf(cut);
  const [first, ...others] = statementsOf(routine.body);
  const result = first?.type === "ReturnStatement" ? first.argument : first;
  const isAll = idiom?.statement
    ? idiom.choice[0] === first &&
      idiom.choice.length === others.length + 1 &&
      idiom.arm.parent.type === "ReturnStatement"
    : result === (idiom?.choice[0] ?? cut.site);
  const isAsync = "async" in routine && routine.async === true;
  const subject = cut.source.tree.bindingOf(cut.subject)?.id;
  return isAll && !isAsync && !routine.decorators?.length && cut.method !== "split"
    ? routine.params.findIndex((parameter) => parameter === subject)
    : -1;
}

const oneEndOf = ({ keeps }: Use): Cut["keeps"] | undefined =>
  keeps === "head" || keeps === "tail" ? keeps : undefined;

/** The end that a function of a known library, or of the runtime, keeps of its first argument. */
function endKeptBy(
  { specifier, path }: Imported,
  options: ReadonlyMap<string, Node>,
  use: Use,
): Cut["keeps"] | undefined {
  const name = path.at(-1) ?? "";
  if (RUNTIME_MODULE.test(specifier)) {
    const isInChars = options.has("chars") || options.has("items");
    if (!isInChars || !/^(cutandcount|refuseover)$/.test(plainName(name))) return undefined;
    return stringValue(options.get("keep")) === "tail" ? "tail" : "head";
  }
  const known = CUTTING_PACKAGES.find(([pattern]) => pattern.test(specifier))?.[1];
  if (known) return use.unit === "chars" && !specifier.includes("html") ? oneEndOf(use) : undefined;
  // `textwrap.shorten` also collapses the white space of text that fits.
  if (!TEXT_LIBRARIES.test(specifier) || /\/fp$|^textwrap$/.test(specifier)) return undefined;
  const keeps = LIBRARY_CUTS.has(name) ? "head" : name.startsWith("take") && CUTTING_CALLS.get(plainName(name))?.keeps;
  return keeps === "head" || keeps === "tail" ? keeps : undefined;
}

/** The call as a cut of one of its arguments, if the function gives that back unchanged when it fits. */
export function cutByHelper(source: Source, call: Call, use: Use): Cut | undefined {
  const definition = source.definitions.of(call.callee);
  const routine = routineOf(source, call);
  const values = routine ? argumentsOf(call, routine.node) : call.arguments;
  const index = argumentIndex(call, use, routine?.node);
  const given = values[index];
  if (!given) return undefined;
  const options = propertiesOf(given);
  const helper = helperOf(source, call, use);
  const plain = helper ? plainSubject(helper) : -1;
  const subject = values[!routine ? 0 : plain >= 0 ? plain : returnedIfItFits(routine, index)];
  const known = isImported(definition) && !routine ? endKeptBy(definition, options, use) : undefined;
  const keeps = plain >= 0 ? helper?.cut.keeps : routine ? oneEndOf(use) : known;
  const isLimit = (property: Node): boolean =>
    property.type === "Property" && /^(chars|items|length)$/.test(keyName(property.key) ?? "");
  const property = given.type === "ObjectExpression" ? given.properties.find(isLimit) : undefined;
  const limit = property?.type === "Property" ? property.value : given;
  // A library's marker is given among its arguments, and may hold advice.
  const extras = [
    ...call.arguments,
    ...call.arguments.flatMap((argument) =>
      [...propertiesOf(argument)].flatMap(([key, value]) => (/^(keep|what|position)$/.test(key) ? [] : value)),
    ),
  ];
  const isAdvice = (extra: Node): boolean =>
    extra !== subject &&
    (wordsOfPart(source, extra) !== undefined || isJoin(extra)) &&
    extra !== limit &&
    !areMarkers(source, partsOf(extra));
  if (extras.some(isAdvice)) return undefined;
  if (!subject || subject === given || !keeps || limit.type === "ObjectExpression") return undefined;
  return { source, site: call, subject, limit, keeps, method: "helper", needsGate: false };
}
