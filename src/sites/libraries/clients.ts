// The clients of known packages that a file offers to others: as a value, a function's result, or a member of either.
import { fitsApi } from "../../follow/api-patterns.js";
import { originsOf, type Api } from "../../follow/origins.js";
import { Edge, EXPORTS } from "../../graph/edges.js";
import type { DefaultRow } from "../../knowledge/defaults/row.js";
import type { ExportedCallee } from "../../model/facts.js";
import type { Tree } from "../../syntax/tree.js";
import { defaultsFrom } from "./defaults.js";
import { linked } from "./linked.js";

/** What a listing call gives is no client, and a wrapper of that call may have set a limit. */
function isClient(api: Api): boolean {
  const rows = defaultsFrom(api.specifier).filter(({ client }) => client);
  return rows.length > 0 && !rows.some((row) => fitsApi(row, api));
}

export function exportedClientsOf(tree: Tree, imported: ReadonlySet<DefaultRow>): ExportedCallee[] {
  const mayBeMade = ({ client, maker, inFile }: DefaultRow): boolean =>
    client !== undefined && maker?.test(tree.text) !== false && inFile?.test(tree.text) !== false;
  if (![...imported].some(mayBeMade)) return [];
  const { program, calls } = linked(tree);
  const found: ExportedCallee[] = [];
  // Each value goes by its shortest path, and the same value under two exported names by both.
  const pending = [{ node: EXPORTS, path: [] as string[] }];
  const seen = new Set<string>();
  for (const { node, path } of pending) {
    const visit = `${node} ${path[0] ?? ""}`;
    if (seen.has(visit)) continue;
    seen.add(visit);
    const { apis, functions, classes } = originsOf(program, node, calls);
    if (path.length > 0) for (const api of apis.filter(isClient)) found.push([path.join("."), api]);
    const results = functions.flatMap((routine) => program.in(routine, Edge.return));
    const sources = [...results, ...program.in(node, Edge.copy)].map((edge) => program.from(edge));
    for (const same of [...sources, ...classes]) pending.push({ node: same, path });
    for (const edge of [Edge.store, Edge.field, Edge.method].flatMap((kind) => program.in(node, kind)))
      pending.push({ node: program.from(edge), path: [...path, program.key(edge)] });
  }
  return [...new Map(found.map((offer) => [JSON.stringify(offer), offer])).values()];
}
