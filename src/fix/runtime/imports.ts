import { rangeOf, startOf } from "../../syntax/shapes.js";
import { covers, type Edit } from "../edit/edits.js";
import { firstImportedFrom } from "../edit/prologue.js";
import type { Source } from "../source.js";
import type { RuntimeHome } from "./home.js";

/** The names to import, as a new statement or as an edit to the one that is there. */
export function importOf(
  source: Source,
  helpers: ReadonlyMap<string, string>,
  { specifier, isRequired }: RuntimeHome,
  edits: readonly Edit[],
): string | Edit {
  const names = [...helpers]
    .map(([helper, name]) => (name === helper ? name : `${helper}${isRequired ? ":" : " as"} ${name}`))
    .sort()
    .join(", ");
  const first = firstImportedFrom(source, specifier, (node) => !edits.some((edit) => covers(edit, rangeOf(node))));
  if (first) return { start: startOf(first), end: startOf(first), text: `${names}, ` };
  const module = source.quoted(specifier);
  return (
    (isRequired ? `const { ${names} } = require(${module})` : `import { ${names} } from ${module}`) + source.semicolon
  );
}
