// What the compiler knows of an expression. It is started only when the syntax leaves a question open.
import { Project, ts, type Type } from "ts-morph";
import { memoize } from "../caps/memoize.js";
import { groupBy } from "../registry/keys.js";
import type { Node } from "../syntax/nodes.js";
import { endOf, startOf } from "../syntax/shapes.js";
import type { Source } from "./source.js";
import { configFileOf, readConfig } from "./tsconfig.js";

/** `mixed` is a union of the others, and `other` has no length. */
export type Content = "text" | "list" | "bytes" | "mixed" | "other";

export interface KnownType {
  content: Content;
  mayBeNull: boolean;
  mayBeUndefined: boolean;
}

const DEFAULT_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
};
const OWN_OPTIONS: ts.CompilerOptions = { allowJs: true, noEmit: true, strictNullChecks: true, skipLibCheck: true };

function contentOf(type: Type): Content {
  if (type.isIntersection() && type.getIntersectionTypes().some((part) => contentOf(part) === "text")) return "text";
  if (type.getFlags() & ts.TypeFlags.StringLike) return "text";
  if (type.getProperty("byteLength") && type.getProperty("length")) return "bytes";
  return type.getProperty("length") ? "list" : "other";
}

function describe(declared: Type): KnownType | undefined {
  const type = declared.isTypeParameter() ? declared.getConstraint() : declared;
  if (!type || type.isAny() || type.isUnknown() || type.isNever()) return undefined;
  const parts = type.isUnion() ? type.getUnionTypes() : [type];
  const [content, second] = new Set(parts.filter((part) => !part.isNull() && !part.isUndefined()).map(contentOf));
  if (content === undefined) return undefined;
  return {
    content: second ? "mixed" : content,
    mayBeNull: parts.some((part) => part.isNull()),
    mayBeUndefined: parts.some((part) => part.isUndefined()),
  };
}

export class Types {
  readonly #projectOf: (configFile: string | undefined) => Project;

  constructor(files: Iterable<string>, textOf: (file: string) => string) {
    const scripts = [...files].filter((file) => /\.[cm]?[jt]sx?$/.test(file));
    // Adding a file starts the compiler anew, so all that share a configuration go in at once.
    this.#projectOf = memoize((configFile) => {
      const options = configFile === undefined ? DEFAULT_OPTIONS : readConfig(configFile).options;
      const project = new Project({ compilerOptions: { ...options, ...OWN_OPTIONS } });
      for (const file of groupBy(scripts, configFileOf).get(configFile) ?? []) {
        project.createSourceFile(file, textOf(file), { overwrite: true });
      }
      return project;
    });
  }

  /** Undefined where the type is `any`, or the file is a component. */
  of({ file }: Source, node: Node): KnownType | undefined {
    const sourceFile = this.#projectOf(configFileOf(file)).getSourceFile(file);
    let found = sourceFile?.getDescendantAtPos(startOf(node));
    while (found && found.getEnd() < endOf(node)) found = found.getParent();
    return found?.getStart() === startOf(node) && found.getEnd() === endOf(node)
      ? describe(found.getType())
      : undefined;
  }
}
