// An export is deleted only if each file that could read it was read, and each of its mentions is accounted for.
import path from "node:path";
import { resolveEntryPoint } from "../../syntax/javascript/packages.js";
import { isRecord } from "../../syntax/javascript/probe.js";
import { DISK } from "../../scan/disk-tree.js";
import { asProjectFiles } from "../../scan/tree.js";
import type { Node } from "../../syntax/nodes.js";
import { inner, memberOn, nameOf, outer } from "../../syntax/shapes.js";
import { packageAround } from "./package.js";
import { leaveAlone } from "../reasons.js";
import type { Source } from "../source.js";
import { wholeImportsOf } from "../trace/names.js";

/** Whether a module that is held whole is only asked for names that are spelled out. */
function isReadByName(source: Source, whole: Node): boolean {
  const { parent } = outer(whole);
  const member = memberOn(whole);
  if (member) return nameOf(member) !== undefined && nameOf(member) !== "then";
  if (parent.type !== "VariableDeclarator") return parent.type === "ExpressionStatement";
  const { id } = parent;
  if (id.type === "ObjectPattern") return id.properties.every((one) => one.type === "Property" && !one.computed);
  return source.tree.bindingOf(inner(id))?.references.every((mention) => isReadByName(source, mention)) ?? false;
}

/** The files that other packages may import, if this file's package can be published. */
function entryPoints(file: string): string[] {
  const own = packageAround(path.dirname(file));
  if (!own || own.manifest.private === true) return [];
  const { exports, main, module } = own.manifest;
  const subpaths = isRecord(exports) ? Object.keys(exports).filter((key) => key.startsWith(".")) : [];
  if (subpaths.some((subpath) => subpath.includes("*"))) return [file];
  const declared = subpaths.length > 0 ? subpaths : (exports ?? main ?? module) ? ["."] : [];
  return declared.flatMap((subpath) => resolveEntryPoint(asProjectFiles(DISK), own, subpath) ?? []);
}

/** Throws where code that is not rewritten may read an export of `origin`. */
export function requireKnownReaders(origin: Source): void {
  const { workspace } = origin;
  const modules = new Set([origin.file]);
  for (const file of modules) {
    if (entryPoints(file).includes(file)) leaveAlone("published", workspace.placeOf(file));
    for (const importer of workspace.modules.importersOf(file)) {
      const source = workspace.sourceOf(importer);
      const loose = wholeImportsOf(source, file).find((whole) => !isReadByName(source, whole));
      if (loose) leaveAlone("exported", { source, node: loose });
      for (const node of source.tree.statements) {
        if (node.type !== "ExportAllDeclaration" || workspace.resolve(String(node.source.value), importer) !== file)
          continue;
        if (node.exported) leaveAlone("exported", { source, node });
        modules.add(importer);
      }
    }
  }
}
