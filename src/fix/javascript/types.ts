// What the compiler knows of an expression or a file. It is started only when the syntax leaves a question open.
import { ts } from "ts-morph";
import { memoize } from "../../model/memoize.js";
import { groupBy } from "../../model/group-by.js";
import type { Node } from "../../syntax/nodes.js";
import { endOf, startOf } from "../../syntax/shapes.js";
import type { Content, KnownType } from "../language.js";
import { createProgram } from "./compiler.js";
import type { Source } from "../source.js";
import { type CompilerConfig, configFileOf, readConfig } from "./tsconfig.js";

export interface TypeFault {
  file: string;
  start: number;
  end: number;
  code: number;
  message: string;
}

type Texts = ReadonlyMap<string, string>;

const DEFAULT_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
};
const OWN_OPTIONS: ts.CompilerOptions = { allowJs: true, noEmit: true, strictNullChecks: true, skipLibCheck: true };

const isCompiled = (file: string): boolean => /\.[cm]?[jt]sx?$/.test(file);
const is = (flags: ts.TypeFlags) => (type: ts.Type) => (type.flags & flags) !== 0;

function contentOf(type: ts.Type): Content {
  if ((type.isIntersection() ? type.types : [type]).some(is(ts.TypeFlags.StringLike))) return "text";
  if (type.getProperty("byteLength") && type.getProperty("length")) return "bytes";
  return type.getProperty("length") ? "list" : "other";
}

function describe(declared: ts.Type): KnownType | undefined {
  const type = is(ts.TypeFlags.TypeParameter)(declared) ? declared.getConstraint() : declared;
  if (!type || is(ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Never)(type)) return undefined;
  const parts = type.isUnion() ? type.types : [type];
  const isAbsent = is(ts.TypeFlags.Null | ts.TypeFlags.Undefined);
  const [content, second] = new Set(parts.filter((part) => !isAbsent(part)).map(contentOf));
  if (content === undefined) return undefined;
  return {
    content: second ? "mixed" : content,
    mayBeNull: parts.some(is(ts.TypeFlags.Null)),
    mayBeUndefined: parts.some(is(ts.TypeFlags.Undefined)),
  };
}

/** The innermost node of the compiler's that holds this range. */
function nodeAround(node: ts.Node, start: number, end: number): ts.Node {
  const child = node.forEachChild((one) => (one.getStart() <= start && end <= one.end ? one : undefined));
  return child ? nodeAround(child, start, end) : node;
}

function faultsIn(program: ts.Program, file: string): TypeFault[] {
  const parsed = program.getSourceFile(file);
  if (!parsed) return [];
  const ofDeclarations = program.getCompilerOptions().isolatedDeclarations
    ? program.getDeclarationDiagnostics(parsed)
    : [];
  return [...program.getSemanticDiagnostics(parsed), ...ofDeclarations].map(
    ({ start = 0, length = 0, code, messageText }) => ({
      file,
      start,
      end: start + length,
      code,
      message: typeof messageText === "string" ? messageText : messageText.messageText,
    }),
  );
}

/** The runtime is among the project's dependencies, and those are not installed. */
function awaitsInstall({ file, message }: TypeFault): boolean {
  const exists = (candidate: string): boolean => ts.sys.fileExists(candidate);
  return message.includes("'caplint/runtime'") && !ts.findConfigFile(file, exists, "node_modules/caplint/package.json");
}

/** A message may spell one type in two ways, so only a code that occurs more often than before is new. */
function newAmong(faults: readonly TypeFault[], old: readonly TypeFault[]): TypeFault[] {
  return [...groupBy(faults, ({ code }) => code)].flatMap(([code, same]) => {
    const known = old.filter((fault) => fault.code === code);
    if (same.length <= known.length) return [];
    return same.find(({ message }) => known.every((fault) => fault.message !== message)) ?? same[0];
  });
}

export class Types {
  readonly #unsaved: Texts;
  readonly #read = memoize(readConfig);
  readonly #expected = new Set<string>();
  readonly #programs = new Map<string | undefined, ts.Program>();

  /** The nearest tsconfig.json or, where that only lists others, the one of them that takes the file in. */
  readonly #configOf = memoize((file: string): string | undefined => {
    const nearest = configFileOf(file);
    const candidates = nearest === undefined ? [] : [nearest, ...this.#read(nearest).references];
    return candidates.find((candidate) => this.#read(candidate).files.includes(file)) ?? nearest;
  });

  /** `unsaved` holds the texts that the disk lacks. */
  constructor(unsaved: Texts) {
    this.#unsaved = unsaved;
  }

  /** Names files that will be asked about. Each new file starts the compiler anew, so they go in at once. */
  expect(files: Iterable<string>): void {
    for (const file of files) if (isCompiled(file)) this.#expected.add(file);
  }

  /** The nearest tsconfig.json. */
  configAround(file: string): CompilerConfig | undefined {
    const nearest = configFileOf(file);
    return nearest === undefined ? undefined : this.#read(nearest);
  }

  hasConfig(file: string): boolean {
    return this.#configOf(file) !== undefined;
  }

  /** Undefined where the type is `any`, or the file is a component. */
  of({ file }: Source, node: Node): KnownType | undefined {
    const program = isCompiled(file) ? this.#programWith([file]) : undefined;
    const parsed = program?.getSourceFile(file);
    const found = parsed && nodeAround(parsed, startOf(node), endOf(node));
    const isExact = program && found?.getStart() === startOf(node) && found.end === endOf(node);
    return isExact ? describe(program.getTypeChecker().getTypeAtLocation(found)) : undefined;
  }

  /** The errors that these files have with `texts` in the place of the present ones, and do not have now. */
  newFaults(files: readonly string[], texts: Texts): TypeFault[] {
    const isChecked = (file: string): boolean => {
      const config = this.#configOf(file);
      const checksAll = config !== undefined && this.#read(config).options.checkJs === true;
      return isCompiled(file) && (checksAll || /tsx?$/.test(file) || texts.get(file)?.includes("@ts-check") === true);
    };
    return [...groupBy(files.filter(isChecked), this.#configOf)].flatMap(([configFile, own]) => {
      const after = this.#create(configFile, own, texts);
      const found = own.map((file) => faultsIn(after, file).filter((fault) => !awaitsInstall(fault)));
      return own.flatMap((file, index) =>
        found[index]?.length ? newAmong(found[index], faultsIn(this.#programWith(own), file)) : [],
      );
    });
  }

  #create(configFile: string | undefined, files: readonly string[], texts: Texts = this.#unsaved): ts.Program {
    const config = configFile === undefined ? undefined : this.#read(configFile);
    const ambient = config?.files.filter((file) => /\.d\.[cm]?ts$/.test(file)) ?? [];
    const expected = [...this.#expected].filter((file) => this.#configOf(file) === configFile);
    const options = { ...(config?.options ?? DEFAULT_OPTIONS), ...OWN_OPTIONS };
    const roots = [...new Set([...ambient, ...expected, ...files])];
    return createProgram(roots, options, (file) => texts.get(file) ?? this.#unsaved.get(file));
  }

  /** The present program, for files that share a configuration. */
  #programWith(files: readonly [string, ...string[]]): ts.Program {
    const configFile = this.#configOf(files[0]);
    const known = this.#programs.get(configFile);
    if (known && files.every((file) => known.getSourceFile(file))) return known;
    this.expect(files);
    const program = this.#create(configFile, files);
    this.#programs.set(configFile, program);
    return program;
  }
}
