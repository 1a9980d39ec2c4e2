// Every place that takes a limit, even one known only at run time. A registry may forbid these outright.
import type { Flow } from "../model/facts.js";
import { literalKey } from "../model/id.js";
import type { LimitSite } from "../model/cap.js";
import { claimsBound } from "../knowledge/vocabulary.js";
import type { Node } from "../syntax/nodes.js";
import { writeTo } from "../syntax/scopes.js";
import { callOf, chainNames, inner, keyName, nameOf } from "../syntax/shapes.js";
import type { Tree } from "../syntax/tree.js";
import { apiKindOf } from "./matchers/key-sinks.js";
import { scopeOfLiteral } from "./keys.js";
import { spanOf } from "./sink.js";
import type { Tracer } from "./numbers/tracer.js";
import { trailFrom } from "./numbers/trail.js";

const namesLimit = (name: string): boolean => claimsBound(name) || apiKindOf(name) !== undefined;

/** The values of keys that name a limit, and whatever else is named as one. */
function possibleLimits(tree: Tree): Node[] {
  const values: Node[] = [];
  for (const property of tree.properties) {
    const { value } = property;
    if (!value || !namesLimit(keyName(property.type === "Property" ? property.key : property.name) ?? "")) continue;
    values.push(value.type === "JSXExpressionContainer" ? value.expression : value);
  }
  for (const mentions of [tree.identifiers, tree.members]) {
    for (const name of mentions.keys()) {
      if (!namesLimit(name) && name !== "max") continue;
      for (const node of mentions.get(name) ?? []) {
        const call = callOf(node);
        // The argument of a schema's `max(n)` or `maxLength(n)`, or of a query's `limit(n)`.
        if (call?.arguments[0] && chainNames(node)[0] !== "Math") values.push(call.arguments[0]);
        const write = writeTo(node);
        values.push(write?.type === "AssignmentExpression" ? write.right : node);
      }
    }
  }
  return values.filter((value) => nameOf(value) !== "undefined" && inner(value).type !== "ObjectExpression");
}

export function limitSitesOf(tree: Tree, tracer: Tracer): LimitSite[] {
  const sites = new Map<string, LimitSite>();
  for (const value of possibleLimits(tree)) {
    const flows: Flow[] = [];
    tracer.trace(value, trailFrom("operand", nameOf(value) ?? ""), flows);
    for (const flow of flows) {
      const sink = "site" in flow && !flow.reads && !flow.wraps && tracer.graph.judge(flow.site).sink;
      if (!sink || sink.provesFrom === null) continue;
      const { range, kind, label } = sink;
      const scope = scopeOfLiteral(value);
      sites.set(range.join(), { ...spanOf(tree, range), kind, key: literalKey({ scope, label }) });
    }
  }
  return [...sites.values()].sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
}
