// What a file takes from other modules.
import type { Flow } from "../../model/facts.js";
import { RUNTIME_MODULE, SENTINEL_WRAPPERS } from "../../knowledge/runtime-helpers.js";
import { mayBeAmount, mayHoldAmounts } from "../../knowledge/vocabulary.js";
import type { Node } from "../../syntax/nodes.js";
import { callOf, keyName, memberOn, nameOf, seeThrough } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { importedBy, isImported, requiredModule, type Definitions } from "./callees.js";
import { picksContent } from "../overflow/result-notices.js";
import type { Tracer } from "./tracer.js";
import { trailFrom } from "./trail.js";

/** Makes the sentinel's wrappers transparent, so that measuring a cut changes nothing that is found. */
export function seeThroughSentinel(tree: Tree, definitions: Definitions): void {
  if (!tree.text.includes("caplint")) return;
  for (const mention of [...tree.identifiers.values(), ...tree.members.values()].flat()) {
    const call = callOf(mention);
    const definition = call && definitions.of(mention);
    const isOurs = isImported(definition) && RUNTIME_MODULE.test(definition.specifier);
    if (call && isOurs && SENTINEL_WRAPPERS.has(definition.path.at(-1) ?? "")) seeThrough(call);
  }
}

const reExport = (from: Node | null, to: Node | null): Flow => ({
  to: "export",
  ...(from && { reads: [keyName(from) ?? ""] }),
  ...(to && { wraps: [keyName(to) ?? ""] }),
});

/** Most imports are only ever called, and their names promise no number. */
function mayCarryNumber(tree: Tree, mention: Node): boolean {
  let node = mention;
  for (let member = memberOn(node); member; member = memberOn(node)) node = member;
  const call = callOf(node);
  if (!call) return !mention.parent.type.startsWith("Import");
  const name = nameOf(node) ?? "";
  return mayBeAmount(name) || mayHoldAmounts(name) || picksContent(tree, call);
}

/** The slots of the imports that are named like numbers. To judge their sites at once spares parsing the file again. */
export function likelyNumbersIn(flows: readonly Flow[]): (number | null)[] {
  return flows.flatMap((flow) => {
    const name = flow.reads?.at(-1) ?? "";
    return flow.to === "slot" && name === name.toUpperCase() && mayBeAmount(name) ? flow.slot : [];
  });
}

export function importsOf(tree: Tree, tracer: Tracer): { specifier: string; slot: number | null }[] {
  const imports = new Map<string, Flow[]>();
  const flowsFrom = (specifier: unknown): Flow[] => {
    const flows = imports.get(String(specifier)) ?? [];
    imports.set(String(specifier), flows);
    return flows;
  };
  const whole = trailFrom("import", "");
  for (const statement of tree.statements) {
    if (statement.type === "ExportAllDeclaration")
      flowsFrom(statement.source.value).push(reExport(null, statement.exported));
    if (statement.type === "ExportNamedDeclaration" && statement.source) {
      flowsFrom(statement.source.value).push(
        ...statement.specifiers.map(({ local, exported }) => reExport(local, exported)),
      );
    }
    if (statement.type === "TSImportEqualsDeclaration") {
      const specifier = requiredModule(statement.moduleReference);
      if (specifier !== undefined) tracer.holders.store(statement.id, whole, flowsFrom(specifier));
    }
    if (statement.type !== "ImportDeclaration" || statement.importKind === "type") continue;
    for (const specifier of statement.specifiers) {
      const imported = importedBy(specifier);
      if (!imported || !("local" in specifier) || imported.specifier.startsWith("node:")) continue;
      if (!tree.identifiers.get(keyName(specifier.local) ?? "")?.some((mention) => mayCarryNumber(tree, mention)))
        continue;
      tracer.holders.store(specifier.local, { ...whole, reads: imported.path }, flowsFrom(imported.specifier));
    }
  }
  const requires = (tree.identifiers.get("require") ?? []).flatMap((name) => callOf(name) ?? []);
  for (const call of [...requires, ...tree.dynamicImports]) {
    const specifier = requiredModule(call);
    if (specifier !== undefined) tracer.trace(call, whole, flowsFrom(specifier));
  }
  return [...imports].map(([specifier, flows]) => ({ specifier, slot: tracer.graph.add(flows) }));
}
