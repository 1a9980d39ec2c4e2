// What becomes of the excess where a limit is handed to other code: as an option, in a schema or in a query.
import { COUNT_KEYS, PAGE_KEYS, QUERY_KEYS } from "../../knowledge/limit-apis.js";
import {
  OTHER_LIMITS,
  RATE_KEY,
  REFUSING_CALL,
  REFUSING_OPTIONS,
  RESULT_COUNT,
  SPLITTING_WORDS,
  STORES_OPTIONS,
  VALIDATING_CALL,
} from "../../knowledge/options.js";
import type { Sink } from "../../model/facts.js";
import { hasWord, plainName } from "../../model/words.js";
import { perRegion } from "../../syntax/aliases.js";
import { descendants } from "../../syntax/children.js";
import type { Call, Node } from "../../syntax/nodes.js";
import {
  calleeName,
  chainNames,
  closest,
  isCall,
  isFunction,
  lastInChain,
  localAncestors,
  nameOf,
  parentOf,
  propertiesOf,
  receiverOf,
} from "../../syntax/shapes.js";
import { Tree } from "../../syntax/tree.js";
import { callTaking, isInRequest } from "../matchers/key-sinks.js";
import { givesNextCursor, namesCursor } from "../matchers/paging.js";
import { sizeIn } from "../matchers/sizes.js";
import { noticeOfLimit } from "./captions.js";
import { noticeOfHelper } from "./notices.js";
import { claimsFromQueue } from "./parts.js";
import { firstAnswer, type Rule, type Verdict } from "./rules.js";
import { markedIf, namesLoss, type Notice } from "./signs.js";
import { isOutputRead, isSwallowed, SWALLOWED } from "./swallowed.js";

/** `site` is the property, the call or the piece of a query that holds the limit. */
interface Option {
  tree: Tree;
  site: Node;
  limit: Node;
  sink: Sink;
  key: string;
  /** The call that is given the limit, or the query, and the names along its callee. */
  call: Call | undefined;
  callee: string;
}

const keysBeside = ({ site }: Option): [string, Node][] =>
  site.type === "Property" ? [...propertiesOf(site.parent)] : [];

function asksForResults(option: Option): boolean {
  const { sink, key, call, callee } = option;
  if (sink.operation === "query") return true;
  const isCount = sink.operation === "helper" || [PAGE_KEYS, COUNT_KEYS, QUERY_KEYS].some((keys) => keys.has(key));
  if (!call) return option.site.type === "Property" && isInRequest(key, option.site.parent);
  if (!(RESULT_COUNT.test(key) || (isCount && sink.unit === "items"))) return false;
  const isOtherLimit =
    callee.split(".").some((name) => hasWord(name, OTHER_LIMITS)) ||
    STORES_OPTIONS.test(calleeName(call)) ||
    keysBeside(option).some(([name]) => RATE_KEY.test(plainName(name)));
  const isSetUp = call.type === "NewExpression" && key === "limit" && !/query|request|params/i.test(callee);
  return !isOtherLimit && !isSetUp && parentOf(call).type !== "Decorator";
}

/** `OFFSET ?`, `&page=${page}` or `after: $cursor`, where the place is not fixed. */
const PLACE_IN_QUERY =
  /\boffset\s+[?$%:@{]|[?&]\$?(offset|page|cursor|after|skip|start)\w*=(\$?\{|["'`]\s*\+)|after:\s*\$/i;

/** Whether the request also says where its page starts, and that is not fixed. */
function takesPlace(option: Option): boolean {
  const { tree, site, sink, call } = option;
  if (sink.operation === "query") {
    const statement = localAncestors(site).find(({ type }) => /(Statement|Declaration)$/.test(type));
    const isBound = /^(Identifier|MemberExpression)$/.test(site.type);
    return PLACE_IN_QUERY.test(tree.textOf((isBound ? closest(site, isFunction) : statement) ?? site));
  }
  const places = keysBeside(option);
  for (let link: Node | undefined = call && lastInChain(call); link && isCall(link); link = receiverOf(link))
    if (link.arguments[0]) places.push([calleeName(link), link.arguments[0]]);
  // A bare `page` is as often that of a browser, and `next` what follows a middleware.
  const given = descendants(closest(site, isFunction)?.params ?? [])
    .concat(call?.arguments ?? [])
    .map(nameOf);
  if (call?.arguments.includes(option.limit) && call.arguments.slice(1).map(nameOf).includes("page")) return true;
  if (call?.type !== "NewExpression" && given.some((name) => namesCursor(name) && !/^(page|next)$/.test(name ?? "")))
    return true;
  return places.some(([name, place]) => namesCursor(name) && place.type !== "Literal");
}

/** What a function returns beside a page: a `total` that is not the page's own length, or `hasMore`. */
const noticeInResult = perRegion((tree, routine): Notice => {
  const returns = descendants(routine).filter(
    (step) => step.type === "ReturnStatement" && closest(step, isFunction) === routine,
  );
  const fields = descendants(returns).flatMap((node) => [
    ...(node.type === "ObjectExpression" ? propertiesOf(node) : []),
  ]);
  const hasTotal = fields.some(
    ([name, value]) =>
      /^total(_?count)?$/i.test(name) && value.type !== "Literal" && sizeIn(tree, value)?.isCounter !== false,
  );
  return hasTotal ? "counted" : markedIf(fields.some(([name]) => namesLoss(name) || name === "more"));
});

const scrollsChoices = (option: Option): boolean =>
  /^(pagesize|maxitems)$/.test(option.key) &&
  keysBeside(option).some(([name]) => /^(choices|source|options)$/.test(name));

const NO_LOSSES: readonly Rule<Option>[] = [
  [
    "validator",
    ({ sink, key, callee }) =>
      (sink.kind === "schema" || /^(length|max)$/.test(key)) && VALIDATING_CALL.test(callee) && "refused",
  ],
  [
    "known-api",
    ({ sink, key, callee }) =>
      sink.operation === "option" && (REFUSING_OPTIONS.has(key) || REFUSING_CALL.test(callee)) && "refused",
  ],
  [
    "in-batches",
    ({ call, sink, key }) =>
      (key.endsWith("batchsize") || (call && sink.unit !== "other" && hasWord(calleeName(call), SPLITTING_WORDS))) &&
      "parts",
  ],
  ["next-page", (option) => scrollsChoices(option) && "parts"],
];

const PAGES: readonly Rule<Option>[] = [
  ["next-page", (option) => (takesPlace(option) || givesNextCursor(option.tree, option.site)) && "parts"],
  [
    "may-go-on",
    ({ site }) =>
      (claimsFromQueue(site) || localAncestors(site).some(({ type }) => type.endsWith("WhileStatement"))) && "unknown",
  ],
  ["sign-beside", ({ tree, site }) => noticeInResult(tree, closest(site, isFunction) ?? site)],
  ["limit-told", ({ tree, site, limit }) => noticeOfLimit(tree, site, limit)],
  ["helper-tells", ({ tree, call }) => call && noticeOfHelper(tree, call)],
];

const SINGLE_PAGE: Verdict = { overflow: "silent", rule: "single-page" };

function callGiven(site: Node, { operation }: Sink): Call | undefined {
  if (isCall(site)) return site;
  if (site.type === "Property") return callTaking(site.parent);
  return operation === "query" ? localAncestors(site).find(isCall) : undefined;
}

/** Gives a verdict to a sink that has none, if its key, its call or the code around it shows one. */
export function withOptionVerdict(tree: Tree, site: Node, limit: Node, sink: Sink): Sink {
  if (sink.overflow !== "unknown") return sink;
  const call = callGiven(site, sink);
  const callee = call ? chainNames(call).join(".") : "";
  const option = { tree, site, limit, sink, key: plainName(sink.subject), call, callee };
  if (option.key === "maxbuffer" && call && isSwallowed(tree, call) && isOutputRead(tree, call))
    return Object.assign(sink, SWALLOWED);
  // The height of a list that scrolls makes no cap.
  if (scrollsChoices(option) && option.key === "pagesize") sink.provesFrom = null;
  const verdict =
    firstAnswer(NO_LOSSES, option) ??
    (asksForResults(option) ? (firstAnswer(PAGES, option) ?? SINGLE_PAGE) : undefined);
  return Object.assign(sink, verdict);
}
