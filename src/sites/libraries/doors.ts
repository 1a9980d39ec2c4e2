// Which sinks feed a known door. Only their own file is read, so that every run agrees.
import { endsInCall, fitsApi, namesCalled, rowsByPackage, wordsIn } from "../../follow/api-patterns.js";
import { MAX_STEPS_OF_CAP } from "../../follow/budgets.js";
import { stepsTo } from "../../follow/routes.js";
import { isPosition, startAt, type Step } from "../../follow/steps.js";
import { walk } from "../../follow/walk.js";
import { ANY_KEY, Edge, NONE } from "../../graph/edges.js";
import { DOORS, type DoorRow } from "../../knowledge/doors.js";
import type { FileFacts, Sink } from "../../model/facts.js";
import { memoize } from "../../model/memoize.js";
import { resolved } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  isCall,
  propertiesOf,
  rangeOf,
  receiverOf,
  startOf,
  stringValue,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { callsNamed, linked } from "./linked.js";
import { valuesUnder } from "./options.js";
import { isLoopedOver } from "./results.js";

const doorsFrom = rowsByPackage(DOORS);

/** What a listener is handed has no origin that the file shows, and is known by how it is written. */
const HANDED_IN =
  /(^|\.)((channel|thread|interaction|followup|ctx)\.\w+|(message|msg)\.(reply|edit)\w*|\w+\.(send_?[mM]essage|chat_postMessage)|chat\.postMessage|say|respond|to_excel)$/;

const SPLITS = ["split", "splitlines"];

function leadsTo(tree: Tree, call: Call, door: DoorRow): boolean {
  const apis = linked(tree).calleesOf(call);
  const names = chainNames(call.callee);
  return apis.length > 0
    ? apis.some((api) => fitsApi(door, api))
    : HANDED_IN.test(names.join(".")) && endsInCall(door, names);
}

/** The list that an expression has as many items as. */
function listBehind(tree: Tree, wrapped: Node, within: readonly Node[] = []): Node {
  const node = resolved(tree, wrapped);
  const declaration = tree.bindingOf(node)?.declaration;
  const loop = declaration?.type === "VariableDeclarator" ? declaration.parent.parent : undefined;
  if (loop?.type === "ForOfStatement") return resolved(tree, loop.right);
  if (node.type === "SpreadElement") return listBehind(tree, node.argument, within);
  const mapped = isCall(node) && calleeName(node) === "map" ? receiverOf(node) : undefined;
  return mapped && !within.includes(node) ? listBehind(tree, mapped, [...within, node]) : node;
}

/** The graph cannot tell a list from its items, so a list is sought in the syntax. */
function listsGiven(tree: Tree, call: Call, { at }: DoorRow): Node[] {
  return wordsIn(at)
    .flatMap((place) =>
      isPosition(place)
        ? (call.arguments[Number(place)] ?? [])
        : call.arguments.flatMap((argument) => valuesUnder(tree, argument, place.split("."))),
    )
    .map((value) => listBehind(tree, value));
}

const placesIn = memoize((at: string) =>
  wordsIn(at).map((word) => {
    const [place = "", type] = word.split(":");
    return { keys: new RegExp(`^${place.replaceAll(".", "\\.").replace("*", ".+")}$`), type };
  }),
);

function arrivesAt(tree: Tree, step: Step, argument: number, { at }: DoorRow): boolean {
  const { program } = linked(tree);
  const [first, fields] = [program.key(argument), step.path.items().filter((key) => !isPosition(key))];
  const keys = [...(isPosition(first) && fields.length > 0 ? [] : [first]), ...fields];
  const stores = stepsTo(step).flatMap(({ edge }) =>
    program.kind(edge) === Edge.store ? program.placeOf(edge).at : [],
  );
  const hasType = (type: string): boolean =>
    tree.properties.some(
      (property) =>
        stores.includes(startOf(property)) && stringValue(propertiesOf(property.parent).get("type")) === type,
    );
  return placesIn(at).some((place) => place.keys.test(keys.join(".")) && (!place.type || hasType(place.type)));
}

/** The doors that a text reaches whole. The walk ends where it is cut, split or measured again, and at code that cannot be read. */
function doorsReached(
  tree: Tree,
  start: number,
  isGuarded: boolean,
  doorsAt: ReadonlyMap<number, DoorRow[]>,
): DoorRow[] {
  const { program, calls } = linked(tree);
  const guardsOf = (node: number): number =>
    program.in(node, Edge.copy).filter((edge) => program.firstIn(program.from(edge), Edge.bound) !== undefined).length;
  const pieces = new Set(SPLITS.flatMap((name) => callsNamed(tree, name)).map((call) => linked(tree).valueOf(call)));
  const reached: DoorRow[] = [];
  walk(calls, [startAt(start, "text")], MAX_STEPS_OF_CAP, {
    admits({ node, edge, before }) {
      if (pieces.has(node)) return false;
      if (!before) return guardsOf(node) <= Number(isGuarded);
      const isPart =
        program.kind(edge) === Edge.load &&
        before.path.length === 0 &&
        program.key(edge) !== ANY_KEY &&
        !isPosition(program.key(edge));
      return (
        !isPart &&
        program.kind(edge) !== Edge.parse &&
        guardsOf(node) === 0 &&
        program.firstIn(node, Edge.cut) === undefined
      );
    },
    atArgument(step, edge, { functions, isGuess }) {
      reached.push(...(doorsAt.get(program.to(edge)) ?? []).filter((door) => arrivesAt(tree, step, edge, door)));
      return functions.length > 0 && !isGuess;
    },
  });
  return reached;
}

/** As it stands, or as a factor that counts KiB. */
const hasNumberNear = (tree: Tree, { limit }: DoorRow): boolean =>
  tree.numbers.some(({ value, parent }) => {
    const isFactor = parent.type === "BinaryExpression" && parent.operator === "*";
    return Math.abs((Number(value) * (isFactor ? 1024 : 1)) / limit - 1) <= 0.1;
  });

/** A door is reached within one file, which must therefore spell every name of one of its calls, and of one of its places. */
const isSpelled = ({ text }: Tree, paths: string): boolean =>
  wordsIn(paths).some((path) => path.split(/[.:]/).every((name) => /^[\d*]$/.test(name) || text.includes(name)));

export function doorsFedIn(
  tree: Tree,
  specifiers: readonly string[],
  sinks: readonly Sink[],
): NonNullable<FileFacts["doors"]> {
  if (sinks.length === 0) return [];
  const named = [...new Set(specifiers.flatMap(doorsFrom))]
    .filter((door) => !door.isUnlikely || hasNumberNear(tree, door))
    .flatMap((door) => namesCalled(door).flatMap((name) => callsNamed(tree, name).map((call) => ({ door, call }))))
    .filter(({ door }) => isSpelled(tree, door.calls) && isSpelled(tree, door.at));
  if (named.length === 0) return [];
  const file = linked(tree);
  const nodes = new Map([...file.values.keys()].map((node) => [rangeOf(node).join(), node]));
  const textDoors = new Map<number, DoorRow[]>();
  const listDoors = new Map<Node, DoorRow>();
  for (const { door, call } of named.filter((one) => leadsTo(tree, one.call, one.door))) {
    if (door.unit === "items") for (const list of listsGiven(tree, call, door)) listDoors.set(list, door);
    else textDoors.set(file.valueOf(call), [...(textDoors.get(file.valueOf(call)) ?? []), door]);
  }

  const doorsOf = ({ operation, range, subject, subjectRange, unit }: Sink): DoorRow[] => {
    const isGuard = operation === "guard";
    const kept = nodes.get((isGuard ? subjectRange : range)?.join() ?? "");
    if (!kept || file.valueOf(kept) === NONE) return [];
    // Where a call takes texts or tokens, the two have different doors.
    const isOfTokens = unit === "tokens" || /tokens$/i.test(subject);
    const isMeant = (door: DoorRow): boolean => (door.unit === "tokens") === isOfTokens;
    const listDoor = listDoors.get(kept);
    if (listDoor && isMeant(listDoor)) return [listDoor];
    const isList =
      operation === "slice" && (unit === "items" || unit === "lines" || (unit === "other" && isLoopedOver(tree, kept)));
    return isList ? [] : doorsReached(tree, file.valueOf(kept), isGuard, textDoors).filter(isMeant);
  };
  const distinct = new Map(sinks.map((sink) => [sink.range.join(), sink]));
  return [...distinct.values()].flatMap((sink) => doorsOf(sink).map(({ name }) => ({ range: sink.range, door: name })));
}
