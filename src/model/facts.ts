// What one file says about numbers: where each is written, and a graph of where values go from there.
import type { KeptComment, LimitSite, Overflow, Range, Source, Span, Unit, Use } from "./cap.js";
import type { RuleName } from "./rules.js";

/** In a path, the result of calling a function. */
export const RESULT = "()";
/** In a path, a property chosen at run time. */
export const ANY_KEY = "*";
/** In a path, the notice that a function returns. */
export const NOTICE = "!";

/** A construct that applies whatever number reaches it. */
export interface Sink extends Omit<Use, "file" | "axis" | "decidedBy"> {
  /** The rule that decided its overflow. */
  rule: RuleName;
  /** The kind of a literal that ends here. */
  kind: LimitSite["kind"];
  /** The least number that is a cap merely by reaching this; null if that takes a name which claims a bound. */
  provesFrom: number | null;
  /** Only a named number is a cap here, for a literal is part of a neighbouring cut. */
  provesNamedOnly: boolean;
  /** Where the cut starts that this comparison serves. A number that reaches both has only the cut as its use. */
  servesCutAt: number | null;
  /** For a small number, this takes structure apart: it is a short hash, a date, a page or a batch. */
  isLookAlike: boolean;
  /** At a call, up to what number that holds if the callee turns out to cut. */
  lookAlikeUpTo?: number;
  /** At a call, what the name of the callee tells if its code cannot be read. */
  byName?: Pick<Use, "overflow" | "keeps" | "unit">;
  /** At a call, what also holds if the number is handed over bare, and not in an object of options. */
  ifBare?: Partial<Sink>;
  /** The callee ignores the number, and cuts at this default of its own. */
  cutsAt?: number;
  /** It counts as a use only where there is no other: the number was scaled, or is too small for the usual cut. */
  isSecondary?: boolean;
  /** The callee does nothing with the number that can be seen, and may only word a note about it. */
  isOpaque?: boolean;
  /** What each field of its function's result tells, where the notice goes no other way. */
  toldIn?: [field: string, notice: Overflow][];
  /** At a call, the fields that are taken of the result, where the rest is thrown away. */
  picks?: string[] | undefined;
  echoes: Range[];
}

/** A function of this file, by its index, or what another module exports under a path. */
export type Callee = number | { specifier: string; path: string[] };

/** A construct that a value gets to. It has no sink if it turned out to apply no limit. */
export interface Site {
  sink?: Sink | undefined;
  /** The slot where its function goes, if that returns the notice. */
  callers?: number;
}

/** `site` and `slot` are indexes into the file's facts. */
export type Target =
  | { to: "sink"; site: number }
  /** A call that takes only these fields of its result. */
  | { to: "pick"; picks: string[] }
  /** A factor of another number, by its offset. */
  | { to: "factor"; at: number }
  /** `claim` is the variable's name, where that says it holds an upper bound. */
  | { to: "slot"; slot: number | null; claim?: string | undefined }
  /** A key that names a limit. Its site stands in unless `slot` shows what really happens. */
  | { to: "key"; site: number; slot: number | null }
  /** The site holds what the call shows. If the callee `isKnown` by name, that stands in for code that cannot be read. */
  | {
      to: "call";
      callee: Callee | null;
      argument: number | string;
      site: number;
      isKnown: boolean;
      result: number | null;
    }
  /** `slot` is where the function itself goes. */
  | { to: "return"; function: number; slot: number | null }
  | { to: "export" };

/**
 * One step from a slot. A number travels with the path at which it lies inside the slot's value:
 * the step reads `reads` off the front of that path, and then puts `wraps` there.
 * A `derived` step changes the number, so that what follows cannot prove it a cap, unless it is taken as a `share` of a size.
 */
export type Flow = Target & { reads?: readonly string[]; wraps?: readonly string[]; derived?: true | "share" };

/** How surely a name says that its number is an upper bound. */
export type Claim = "sure" | "likely";

export interface NumberFact extends Span {
  /** Left out for `code`. */
  source?: Source;
  /** Set where it is written with its unit, as in `"10mb"`. */
  unit?: Unit | undefined;
  /** Set where it is written in a way that the codemods do not know. */
  rewritable?: false | undefined;
  /** Without the `factors`. */
  value: number;
  /** The offsets of the constants that it is multiplied by. Linking finds their values. */
  factors?: number[] | undefined;
  slot: number | null;
  /** The enclosing named scopes, joined by dots. */
  scope: string;
  /** Set where the number has a name. */
  name: { text: string; key: string; claim: Claim | null; unit: Unit | null } | null;
}

/** A place where code takes a value from settings. Linking matches it with a setting by these names. */
export interface SettingRead {
  /** The names that lead to the value, its own key last. */
  path: string[];
  /** A file as the code names it, the environment, an action's inputs, an object of settings, or any other object. */
  from: { file: string } | "environment" | "inputs" | "settings" | "object";
  range: Range;
  slot: number;
}

/** A call that sets no limit. It is a cap if linking traces its callee to the library of the row. */
export interface DefaultSite {
  /** An index into `DEFAULTS`. */
  row: number;
  /** What the callee may be, as far as this file shows. */
  callees: Exclude<Callee, number>[];
  sink: Sink;
}

export interface Parameter {
  name: string;
  slot: number | null;
  /** Its name says that it takes an upper bound. */
  isBound: boolean;
  /** It follows a rest parameter, which takes all further positions. */
  isNamedOnly?: true;
}

/** By dotted path. The empty path is a module that is itself the callee, or all of another module. */
export type ExportedCallee = [path: string, callee: Callee];

/** JSON text. Linking looks at little of a graph, and text is far cheaper than objects to send, store and keep. */
export type Packed<Value> = string & { readonly packs?: Value };

export const pack = <Value>(value: Value): Packed<Value> => JSON.stringify(value);
export const unpack = <Value>(packed: Packed<Value>): Value => JSON.parse(packed) as Value;

/** As `graph/edges.ts` writes it. */
export interface ValueGraph {
  nodes: number;
  edges: Int32Array;
  keys: string[];
  lineStarts: Int32Array;
}

/** All that linking needs to know of one file. Plain data that can be cloned, free of absolute paths. */
export interface FileFacts {
  /** A name that it imports from `a` may be the module `a/name`. */
  importsSubmodules: boolean;
  numbers: NumberFact[];
  /** Each slot is a variable, a field or an intermediate value, given as the steps that lead from it. */
  slots: Packed<Flow[]>[];
  /** Null for one that has not been judged. */
  sites: (Packed<Site> | null)[];
  functions: Packed<Parameter[][]>;
  /** The slot holds the other module as an object. */
  imports: { specifier: string; slot: number }[];
  settingReads?: SettingRead[];
  defaults?: DefaultSite[];
  /** The sinks whose content goes on, uncut and within this file, to a known door. */
  doors?: { range: Range; door: string }[];
  exportedCallees: Packed<ExportedCallee[]>;
  comments: KeptComment[];
  /** Only where a registry forbids a kind of cap. */
  limitSites: LimitSite[] | null;
  /** Only for a run that follows routes. */
  graph?: ValueGraph;
}

/** How linking reaches other files. Both calls are made on demand, and often more than once. */
export interface Project {
  /** Undefined for a file that is out of scope or did not parse. */
  factsOf(file: string): FileFacts | undefined;
  /** The same facts, with every site judged. Needed only if some are not. */
  wholeFactsOf?(file: string): FileFacts | undefined;
  /** The source file that an import names, or undefined for a dependency. */
  resolve(specifier: string, importer: string): string | undefined;
}

export function parameterFor(
  parameters: readonly Parameter[] | undefined,
  argument: number | string,
): Parameter | undefined {
  if (typeof argument === "string") return parameters?.find(({ name }) => name === argument);
  return parameters?.[argument]?.isNamedOnly ? undefined : parameters?.[argument];
}
