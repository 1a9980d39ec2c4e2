// Follows a value up through the expressions around it, and records where it goes as flows.
import { ANY_KEY, NOTICE, RESULT, type Callee, type Flow, type Sink, type Site } from "../../model/facts.js";
import { CALLING, TAKES_NO_FUNCTION } from "../../knowledge/carriers.js";
import { claimOf, claimsBound, isOtherThing, mayBeAmount, mayHoldAmounts } from "../../knowledge/vocabulary.js";
import { routineAround } from "../../syntax/aliases.js";
import type { Call, Member, Node, NodeOf } from "../../syntax/nodes.js";
import {
  calleeName,
  callOf,
  chainNames,
  inner,
  isCall,
  isFunction,
  keyName,
  localAncestors,
  nameOf,
  outer,
  parentOf,
  patternFor,
  rangeOf,
  startOf,
} from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { afterArithmetic, givesBack } from "./arithmetic.js";
import { builtInSink, rangeSink, streamSink } from "../matchers/built-in-sinks.js";
import { callSink, isKnownByName, isRuntimeUnit, runtimeSink } from "../matchers/call-sinks.js";
import { clampSink, mayClamp } from "../matchers/clamps.js";
import { patternSink } from "../matchers/patterns.js";
import { Definitions, isImported, type Definition } from "./callees.js";
import { cutByAssignment, cutByCall } from "../matchers/cut-shapes.js";
import { cutSink } from "../matchers/cuts.js";
import { COMPARISONS } from "../overflow/decisions.js";
import { Graph } from "./slots.js";
import { guardSink, readGuard } from "../matchers/guards.js";
import { Holders } from "./holders.js";
import {
  apiKindOf,
  callTaking,
  isInRequest,
  isOptionKey,
  keyClaims,
  keySink,
  namesCount,
} from "../matchers/key-sinks.js";
import { isReport } from "../overflow/logs.js";
import { readsOfFlag, readsOfOption } from "./options.js";
import { interpolationSink, placeholderSink } from "../matchers/queries.js";
import { picksContent, picksOf } from "../overflow/result-notices.js";
import {
  flowOf,
  mayBeNumber,
  originBeyond,
  reading,
  isWorthWrapping,
  trailFrom,
  wrapping,
  type Trail,
} from "./trail.js";

export class Tracer {
  readonly graph = new Graph();
  readonly definitions: Definitions;
  readonly holders: Holders;
  /** The constants that a number of this file is multiplied by. */
  readonly factors = new Set<Node>();
  readonly #tree: Tree;

  constructor(tree: Tree) {
    this.#tree = tree;
    this.definitions = new Definitions(tree);
    this.holders = new Holders(tree, this);
  }

  trace(start: Node, trail: Trail | undefined, flows: Flow[]): void {
    if (!trail) return;
    const node = outer(start);
    const { parent } = node;
    const isFixed = trail.origin === "number" || trail.origin === "import";
    if (isFixed && mayClamp(parent) && trail.form === "amount")
      this.#sink(trail, flows, () => clampSink(this.#tree, node));
    switch (parent.type) {
      case "MemberExpression":
        if (parent.object === node) this.#throughMember(parent, trail, flows);
        return;
      case "CallExpression":
      case "NewExpression":
        if (parent.callee !== node) return this.#intoCall(parent, node, trail, flows);
        return this.#throughCall(parent, trail, flows);
      case "BinaryExpression":
        return this.#intoOperation(parent, node, trail, flows);
      case "UnaryExpression":
        if (parent.operator === "-" && trail.form === "amount") this.trace(parent, { ...trail, form: "excess" }, flows);
        if (parent.operator === "+") this.trace(parent, trail, flows);
        return;
      case "LogicalExpression":
        if (parent.operator !== "&&" || parent.right === node) this.trace(parent, trail, flows);
        return;
      case "ConditionalExpression":
        if (parent.test !== node) this.trace(parent, trail, flows);
        return;
      case "SpreadElement":
        if (parent.parent.type === "ObjectExpression") this.trace(parent.parent, trail, flows);
        return;
      case "TemplateLiteral":
        if (parent.quasis.every(({ value }) => value.raw === "")) return this.trace(parent, trail, flows);
        return this.#sink(
          trail,
          flows,
          () => interpolationSink(this.#tree, node) ?? patternSink(this.#tree, parent, rangeOf(node)),
        );
      case "ArrayExpression": {
        const target = patternFor(node);
        if (target) return this.holders.store(target, trail, flows);
        return this.#sink(trail, flows, () => placeholderSink(this.#tree, node));
      }
      case "Property":
        if (parent.value === node && parent.parent.type === "ObjectExpression")
          this.#intoProperty(parent, trail, flows);
        return;
      case "JSXExpressionContainer":
      case "JSXAttribute":
        return this.#intoAttribute(parent.type === "JSXAttribute" ? parent : parent.parent, node, trail, flows);
      case "AssignmentExpression":
        if (parent.right === node && /^(\?\?|\|\|)?=$/.test(parent.operator))
          this.#intoAssignment(parent, trail, flows);
        return;
      default:
        return this.holders.take(node, trail, flows);
    }
  }

  /** Records a construct that is quickly seen to be a sink or none, if the value may be the number itself. */
  #sink(trail: Trail, flows: Flow[], find: () => Sink | undefined, place?: Node): void {
    const sink = mayBeNumber(trail) ? find() : undefined;
    if (sink) flows.push(flowOf(trail, { to: "sink", site: this.graph.addSite(this.#withCallers(sink, place)) }));
  }

  /** The same for one that is costly to judge. */
  #site(trail: Trail, flows: Flow[], limit: Node, variant: string, find: () => Sink | undefined, place: Node): void {
    if (!mayBeNumber(trail)) return;
    const site = this.graph.siteFor(limit, variant, () => this.#withCallers(find(), place));
    flows.push(flowOf(trail, { to: "sink", site }));
  }

  #withCallers(sink: Sink | undefined, place: Node | undefined): Site {
    const routine = sink?.toldIn && place && routineAround(this.#tree, place);
    return routine && isFunction(routine) ? { sink, callers: this.holders.slotOf(routine, NOTICE) } : { sink };
  }

  #throughMember(member: Member, trail: Trail, flows: Flow[]): void {
    const name = nameOf(member);
    const call = name === "toString" ? callOf(member) : undefined;
    if (call) this.trace(call, trail, flows);
    else if (name !== "length" || member.computed) this.trace(member, reading(trail, name ?? ANY_KEY), flows);
  }

  /** An instance holds the fields of its class. */
  #throughCall(call: Call, trail: Trail, flows: Flow[]): void {
    const isInstance = call.type === "NewExpression";
    const mayTell = trail.origin === "import" ? picksContent(this.#tree, call) : trail.origin === "number";
    const notice = mayTell ? reading(trail, NOTICE) : undefined;
    const picks = notice && !isInstance && picksOf(this.#tree, call);
    if (picks) flows.push(flowOf(notice, { to: "pick", picks }));
    const isKnown = trail.wraps.length > 0 || (isInstance && trail.origin === "number");
    if (isKnown || mayHoldAmounts(trail.name) || mayBeAmount(trail.name)) {
      this.trace(call, isInstance ? trail : reading(trail, RESULT), flows);
    }
  }

  #intoOperation(operation: NodeOf<"BinaryExpression">, operand: Node, trail: Trail, flows: Flow[]): void {
    if (!mayBeNumber(trail)) return;
    if (this.factors.has(operand)) flows.push(flowOf(trail, { to: "factor", at: startOf(operand) }));
    if (COMPARISONS.has(operation.operator)) {
      const isClaimed = claimOf(trail.name) !== null;
      if (!readGuard(this.#tree, operation, operand, trail.form, isClaimed)) return;
      const find = (): Sink | undefined => guardSink(this.#tree, operation, operand, trail.form, isClaimed);
      return this.#site(trail, flows, operand, `${trail.form} ${String(isClaimed)}`, find, operation);
    }
    if (operation.operator === "+") this.#sink(trail, flows, () => interpolationSink(this.#tree, operand));
    this.trace(operation, afterArithmetic(this.#tree, operation, operand, trail), flows);
  }

  #intoCall(call: Call, argument: Node, trail: Trail, flows: Flow[]): void {
    const tree = this.#tree;
    if (mayBeNumber(trail)) this.#intoReads(readsOfFlag(tree, call, argument), trail, flows);
    if (givesBack(call, argument, trail)) return this.trace(call, trail, flows);
    const index = call.arguments.indexOf(argument);
    if (mayBeNumber(trail)) {
      const cut = cutByCall(tree, call, index, trail.form);
      if (cut) return this.#site(trail, flows, argument, trail.form, () => cutSink(tree, cut, argument), call);
      const sink = builtInSink(tree, call, index, argument, trail.form);
      if (sink) return this.#sink(trail, flows, () => sink, call);
    }
    const holder = parentOf(call);
    const isState = calleeName(call) === "useState" && holder.type === "VariableDeclarator";
    const state = isState && holder.id.type === "ArrayPattern" ? holder.id.elements[0] : undefined;
    if (state) this.holders.store(state, trail, flows);
    else this.#handOver(call, index, argument, trail, flows);
  }

  /** The default of an option goes wherever that option is read. */
  #intoReads(reads: readonly Node[], trail: Trail, flows: Flow[]): void {
    for (const read of reads) {
      const fill = (next: Flow[]): void => this.trace(read, trailFrom("number", nameOf(read) ?? ""), next);
      flows.push(flowOf(trail, { to: "slot", slot: this.graph.slotFor(read, "default", fill) }));
    }
  }

  /** What a call runs, and the place of one of its arguments there. Python's `to_thread(f, x)` runs `f(x)`. */
  #runBy(call: Call, place: number | string): [callee: Node, place: number | string] {
    const isDeferring = this.#tree.language === "python" && !TAKES_NO_FUNCTION.test(chainNames(call).join("."));
    const at = (isDeferring ? CALLING.get(calleeName(call)) : undefined) ?? -1;
    return [call.arguments[at] ?? call.callee, typeof place === "number" ? place - at - 1 : place];
  }

  /** Passes a value to a function, by position or by keyword. */
  #handOver(call: Call, place: number | string, limit: Node, trail: Trail, flows: Flow[]): void {
    // A limit follows its subject, so what is imported and stands there may be one under any name.
    const mayBeLimit =
      trail.origin === "import" && place !== 0 && /^[a-z]/.test(trail.name) && !isOtherThing(trail.name);
    const origin =
      originBeyond(trail) ?? (trail.origin === "operand" ? "operand" : mayBeLimit ? "parameter" : undefined);
    if (!origin || trail.form !== "amount") return;
    const [runs, argument] = this.#runBy(call, place);
    const definition = this.definitions.of(runs);
    const isKnown = isKnownByName(call, definition);
    const sought = definition ?? (isKnown ? undefined : this.definitions.ofResult(call.callee));
    const callee = origin === "operand" ? null : this.#calleeOf(sought);
    if (callee === null && !isKnown) return;
    if (typeof callee === "number" && !this.holders.takes(callee, argument) && !isKnown) return;
    const isPlausible =
      origin === "number" || mayBeLimit || mayBeAmount(trail.name) || /^max$|width|room/i.test(trail.name);
    const isNumber = mayBeNumber(trail) && isPlausible && !mayHoldAmounts(trail.name);
    const looksAround = isNumber || mayBeAmount(trail.wraps.at(-1) ?? "");
    const site = this.graph.siteFor(limit, `call ${String(looksAround)}`, () => ({
      sink: callSink(this.#tree, call, definition, limit, looksAround),
    }));
    const fill = (next: Flow[]): void => this.trace(call, trailFrom(origin, trail.name), next);
    const result = callee === null ? null : this.graph.slotFor(call, origin, fill);
    flows.push(flowOf(trail, { to: "call", callee, argument, site, isKnown, result }));
  }

  #intoProperty(property: NodeOf<"Property">, trail: Trail, flows: Flow[]): void {
    const object = property.parent;
    const key = keyName(property.key, property.computed) ?? nameOf(property.key);
    if (key === "start" && trail.form === "excess")
      return this.#sink(trail, flows, () => streamSink(this.#tree, callTaking(object), property.value));
    if (key === undefined || trail.form !== "amount") return;
    const call = callTaking(object);
    const isKeyword = object.type === "ObjectExpression" && object.keywords === true && object.parent === call;
    const onward = (from: Trail, into: Flow[]): void => {
      if (isKeyword) this.#handOver(call, key, property.value, from, into);
      else if (originBeyond(from) && isWorthWrapping(from, key)) this.trace(object, wrapping(from, key), into);
    };
    if (!mayBeNumber(trail)) return onward(trail, flows);

    if (key === "default") this.#intoReads(readsOfOption(this.#tree, object), trail, flows);
    if (call && key === "le") return this.#sink(trail, flows, () => rangeSink(this.#tree, call, property.value));
    const own =
      call &&
      isRuntimeUnit(key) &&
      runtimeSink(this.#tree, call, this.definitions.of(call.callee), key, property.value);
    if (own) return this.#sink(trail, flows, () => own);
    // In `{ limit: min(asked, 50) }` the key does not name the number, wherever the object stands.
    const isClamp = trail.isLiteral && trail.name === "" && isCall(property.value) && namesCount(key, object);
    const isTold =
      !trail.isLiteral &&
      apiKindOf(key) !== undefined &&
      localAncestors(object).some((above) => isCall(above) && isReport(above));
    if (isTold) return;
    const isAsked = !call && !trail.isLiteral && isInRequest(key, object);
    const isSink =
      apiKindOf(key) !== undefined || (call ? isOptionKey(this.#tree, key, object, call) : isClamp || isAsked);
    const claim = !call && !trail.isLiteral && keyClaims(key, object) ? key : undefined;
    if (!isSink && claim === undefined) return onward(trail, flows);

    const beyond: Flow[] = [];
    const isFollowed = trail.origin !== "operand";
    if (isFollowed) onward(trailFrom(originBeyond(trail) === "number" ? "number" : "parameter", key), beyond);
    const slot = this.graph.add(beyond);
    if (!isSink) return void flows.push(flowOf(trail, { to: "slot", slot, claim }));
    const site = this.graph.siteFor(property, `key ${String(isFollowed)}`, () => ({
      sink: Object.assign(
        keySink(this.#tree, property, key, property.value, isFollowed),
        isAsked && { provesNamedOnly: true },
      ),
    }));
    flows.push(flowOf(trail, { to: "key", site, slot }));
    if (isAsked) flows.push(flowOf(trail, { to: "slot", slot: null, claim }));
  }

  #intoAttribute(attribute: Node, value: Node, trail: Trail, flows: Flow[]): void {
    const key = attribute.type === "JSXAttribute" ? keyName(attribute.name) : undefined;
    // A text area scrolls beyond its rows.
    const isLayout = key === "maxRows" && /^<\w*(text_?(area|field)|input)/i.test(this.#tree.textOf(attribute.parent));
    if (key === undefined || isLayout || !mayBeNumber(trail) || !(apiKindOf(key) ?? claimsBound(key))) return;
    const site = this.graph.addSite({ sink: keySink(this.#tree, attribute, key, value) });
    const name = keyName((attribute.parent as NodeOf<"JSXOpeningElement">).name) ?? "";
    const isFollowed = /^[A-Z]/.test(name) && trail.origin !== "operand";
    const callee = this.#calleeOf(isFollowed ? this.definitions.named(name) : undefined);
    // A component is called with its props.
    const call = { to: "call", callee, argument: 0, site, isKnown: false, result: null, wraps: [key] } as const;
    flows.push(flowOf(trail, { to: "key", site, slot: this.graph.add(callee === null ? [] : [call]) }));
  }

  /** Null for code that cannot be read. */
  #calleeOf(definition: Definition | undefined): Callee | null {
    const invoked = this.definitions.invoked(definition);
    if (!isImported(invoked)) return invoked ? this.holders.indexOf(invoked) : null;
    return invoked.specifier.startsWith("node:") ? null : invoked;
  }

  #intoAssignment(assignment: NodeOf<"AssignmentExpression">, trail: Trail, flows: Flow[]): void {
    const cut = trail.form === "amount" ? cutByAssignment(this.#tree, assignment) : undefined;
    if (cut)
      return this.#site(trail, flows, assignment, "cut", () => cutSink(this.#tree, cut, assignment.right), assignment);
    const target = inner(assignment.left);
    const key = apiKeyAssigned(target);
    if (key === undefined) this.holders.store(target, trail, flows);
    else this.#sink(trail, flows, () => keySink(this.#tree, assignment, key, assignment.right));
  }
}

/** The token or schema key that is set on another object, as in `body.max_tokens = 500`. */
export function apiKeyAssigned(target: Node): string | undefined {
  const key = nameOf(target);
  if (key === undefined || target.type !== "MemberExpression" || !apiKindOf(key)) return undefined;
  return inner(target.object).type === "ThisExpression" || chainNames(target).includes("exports") ? undefined : key;
}
