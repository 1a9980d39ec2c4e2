// What the markup of a component shows of its script.
import { SCREEN_ELEMENT } from "../knowledge/receivers.js";
import { expressionsIn } from "../syntax/javascript/templates.js";
import type { Builder } from "./builder.js";
import { Edge } from "./edges.js";

/** A name that is no member or attribute. A string is matched too, so that the words in it are passed over. */
const NAME = /(?<!=)(?:'[^']*'|"[^"]*")|(?<![\w$.])[A-Za-z_$][\w$]*(?![\w$]|=["'])(?=(\()?)/g;

/** A variable that an expression in the markup names is on a screen, and so is what a function that it calls gives. */
export function markShown(out: Builder): void {
  const { markup } = out.tree.source;
  const seen = new Set<string>();
  for (const { 0: expression, index: start } of markup ? expressionsIn(markup.text, markup.dialect) : []) {
    for (const { 0: name, 1: isCalled, index } of expression.matchAll(NAME)) {
      if (seen.has(name) || !out.variables.named(name).value) continue;
      seen.add(name);
      const [value, at] = [out.read(name), start + index];
      out.derive(Edge.receive, isCalled ? out.derive(Edge.callee, value, at, name) : value, at, SCREEN_ELEMENT);
    }
  }
}
