// Which functions a call may run, and where a function or a field of a class is used.
import { memoize } from "../model/memoize.js";
import { wordsOf } from "../model/words.js";
import { AWAIT, DECORATED, Edge, NEW, REST } from "../graph/edges.js";
import { COMMON_METHODS } from "../knowledge/carriers.js";
import { MAX_CALLER_STEPS, MAX_READS_TO_RESOLVE } from "./budgets.js";
import { Levels } from "./levels.js";
import { originsOf, type Api, type Calls, type Origins } from "./origins.js";
import type { Program } from "./program.js";
import { NO_CALLS, startAt, type Caller, type Linker, type Step, type Visitor } from "./steps.js";
import { walk } from "./walk.js";

export interface Callees extends Origins {
  /** The functions were found by a method's name alone. */
  isGuess: boolean;
}

export interface Uses {
  callers: Caller[];
  /** The steps at which the function is handed to code that cannot be read, with the edge of that argument. */
  handed: { step: Step; argument: number }[];
}

/** The edge that reads a member. */
export interface Read {
  load: number;
  isGuess: boolean;
}

const NO_ORIGINS: Origins = { functions: [], classes: [], apis: [] };
const NO_CALLS_KNOWN: Calls = { calleesOf: () => NO_ORIGINS, usesOf: () => ({ callers: [] }) };
const NO_CALLEES: Callees = { ...NO_ORIGINS, isGuess: false };

const isEmpty = ({ functions, classes, apis }: Origins): boolean =>
  functions.length + classes.length + apis.length === 0;

const isDistinct = (name: string): boolean => wordsOf(name).length > 1;

export const withoutPrefix = (written: string): string => written.replace(NEW, "").replace(AWAIT, "");

export class CallGraph implements Linker, Calls {
  readonly program: Program;
  readonly #levels = new Levels();

  constructor(program: Program) {
    this.program = program;
  }

  calleesOf(call: number): Callees {
    const callee = this.program.from(this.program.firstIn(call, Edge.callee) ?? 0);
    return this.#valuesOf(this.program.firstLike(callee));
  }

  /** What a value is, as something to call. */
  readonly #valuesOf = this.#levels.memoize(NO_CALLEES, (node: number): Callees => {
    const { program } = this;
    const found = originsOf(program, node, this);
    const { functions, classes, apis } = found;
    const load = program.firstIn(node, Edge.load);
    // Some of the many classes in a table are no better than all that have such a method.
    if (load !== undefined && (isEmpty(found) || (found.isCutShort && functions.length > 0))) {
      const named = this.#methodsFor(load);
      if (named.functions.length > functions.length) return named;
    }
    let all = apis;
    for (const made of classes) if (this.#handsOn(made)) all = all.concat(this.#librariesOf(made));
    return { functions: this.#withOverrides(functions), classes, apis: all, isGuess: false };
  });

  /** Whether a class leaves its arguments to the class that it extends. */
  #handsOn(made: number): boolean {
    const { program } = this;
    const routine = this.constructorOf(made);
    return routine === undefined || program.out(routine, Edge.parameter).some((edge) => program.key(edge) === REST);
  }

  #withOverrides(functions: number[]): number[] {
    if (functions.every((routine) => this.#overridesOf(routine).length === 0)) return functions;
    return [...new Set([...functions, ...functions.flatMap(this.#overridesOf)])];
  }

  /** The methods of the name that an edge reads: those of a class that the object is named after, or else of its own file. */
  #methodsFor(load: number): Callees {
    const { program } = this;
    const methods = program.named(program.key(load), Edge.method);
    const [callee] = methods.length === 0 ? [] : program.out(program.to(load), Edge.callee);
    const object = callee === undefined ? "" : (withoutPrefix(program.key(callee)).split(".").at(-2) ?? "");
    const isNamesake = (method: number): boolean =>
      `_${wordsOf(program.key(program.firstIn(program.to(method), Edge.class) ?? method)).join("_")}`.endsWith(
        `_${wordsOf(object).join("_")}`,
      );
    const only = (edges: readonly number[], isGuess: boolean): Callees => ({
      ...NO_ORIGINS,
      functions: this.#withOverrides(edges.map((edge) => program.from(edge))),
      isGuess,
    });
    const namesakes = isDistinct(object) ? methods.filter(isNamesake) : [];
    if (namesakes.length > 0) return only(namesakes, false);
    const all = this.#methodsNamed(program.key(load));
    if (!all.isGuess || all.functions.length < 2) return all;
    const near = methods.filter((edge) => program.fileOf(edge) === program.fileOf(load));
    return near.length === 0 ? all : only(near, true);
  }

  readonly #methodsNamed = memoize((name: string): Callees => {
    const { program } = this;
    const methods = COMMON_METHODS.has(name) ? [] : program.named(name, Edge.method).map((edge) => program.from(edge));
    // As in `deps.formatDiff`, where the function is handed in under the name that it has.
    const stores = isDistinct(name) && methods.length === 0 ? program.named(name, Edge.store) : [];
    const stored = stores.flatMap((edge) => originsOf(program, program.from(edge), NO_CALLS_KNOWN).functions);
    return { ...NO_ORIGINS, functions: [...new Set([...methods, ...stored])], isGuess: !name.startsWith("on ") };
  });

  readonly #overridesOf = memoize((routine: number): number[] => {
    const { program } = this;
    return program.out(routine, Edge.method).flatMap((own) => {
      const others = program.named(program.key(own), Edge.method);
      if (others.length < 2 || !program.isClass(program.to(own))) return [];
      // A protocol is met by any class that has its methods.
      const isProtocol =
        this.#basesOf(program.to(own)).length === 0 &&
        this.#librariesOf(program.to(own)).some(({ path }) => path.at(-1) === "Protocol");
      const asked = isProtocol ? program.in(program.to(own), Edge.method).map((method) => program.key(method)) : [];
      const meets = (made: number): boolean =>
        isProtocol
          ? asked.every((name) => this.#declaring(made, name).length > 0)
          : this.#basesOf(made).includes(program.to(own));
      return others.flatMap((other) => (meets(program.to(other)) ? program.from(other) : []));
    });
  });

  /** The classes that a class extends, nearest first. A base that a call makes is not followed. */
  readonly #basesOf = memoize((heir: number): number[] => {
    const { program } = this;
    const lineage = new Set([heir]);
    for (const made of lineage) {
      for (const edge of program.in(made, Edge.inherit)) {
        for (const base of originsOf(program, program.from(edge), NO_CALLS_KNOWN).classes) lineage.add(base);
      }
    }
    return [...lineage].slice(1);
  });

  readonly #librariesOf = memoize((heir: number): Api[] => {
    const { program } = this;
    const bases = [heir, ...this.#basesOf(heir)].flatMap((made) => program.in(made, Edge.inherit));
    const apis = bases.flatMap((edge) => originsOf(program, program.from(edge), NO_CALLS_KNOWN).apis);
    return apis.filter(({ specifier }) => specifier !== "");
  });

  /** The edges that give a class, or else its bases, a member of this name. */
  #declaring(made: number, key: string): number[] {
    return [made, ...this.#basesOf(made)].flatMap((owner) => this.program.membersOf(owner, key));
  }

  readonly constructorOf = memoize((made: number): number | undefined => {
    const [method] = this.#declaring(made, "constructor");
    return method === undefined ? undefined : this.program.from(method);
  });

  /** The variables and fields that are made by this class, or declared to be of it. */
  readonly instancesOf = this.#levels.memoize([], (made: number): number[] => {
    const admits = ({ edge, path }: Step): boolean =>
      edge < 0 || path.length < 2 || this.program.kind(edge) !== Edge.store;
    const { steps } = walk(this, [startAt(made, "class")], MAX_CALLER_STEPS, { admits });
    return steps.flatMap(({ node, path }) => (path.length === 0 ? node : []));
  });

  /** The reads of a name, but for those from a global or a dependency, such as `path.resolve`. */
  readonly #ownLoadsOf = memoize((key: string): readonly number[] => {
    const { program } = this;
    const isOutside = (node: number): boolean => {
      const edge = program.firstIn(node, Edge.load) ?? program.firstIn(node, Edge.copy);
      return (
        edge !== undefined && program.at(edge) < 0 && program.firstIn(program.from(edge), Edge.import) !== undefined
      );
    };
    return program.named(key, Edge.load).filter((load) => !isOutside(program.from(load)));
  });

  /** Where the field or the method that this edge makes is read. */
  readonly readsOf: (member: number) => Read[] = this.#levels.memoize([], (member: number): Read[] => {
    const { program } = this;
    const [owner, key] = [program.to(member), program.key(member)];
    if (program.kind(member) === Edge.field && !program.isClass(owner)) {
      const members = this.#valuesOf(owner).classes.flatMap((made) => this.#declaring(made, key));
      const field = members.find((edge) => program.kind(edge) === Edge.field);
      return field === undefined ? [] : this.readsOf(field);
    }
    const loads = this.#ownLoadsOf(key);
    if (loads.length <= MAX_READS_TO_RESOLVE) {
      const reads = loads.map((load) =>
        program.kind(member) === Edge.method ? this.#readOfMethod(member, load) : this.#readOfField(member, load),
      );
      return reads.filter((read) => read !== undefined);
    }
    const holders = program.isClass(owner)
      ? [owner, ...this.#basesOf(owner)].flatMap((made) =>
          made === owner || program.membersOf(made, key).length > 0 ? this.instancesOf(made) : made,
        )
      : [owner];
    const own = holders.flatMap((holder) => program.out(holder, Edge.load).filter((load) => program.key(load) === key));
    return own.map((load) => ({ load, isGuess: false }));
  });

  #readOfMethod(method: number, load: number): Read | undefined {
    const { program } = this;
    const { functions, isGuess } = this.#valuesOf(program.firstLike(program.to(load)));
    // A field that only has the method's name is no use of it.
    const isCalled = !isGuess || program.out(program.to(load), Edge.callee).length > 0;
    return isCalled && functions.includes(program.from(method)) ? { load, isGuess } : undefined;
  }

  #readOfField(field: number, load: number): Read | undefined {
    const { program } = this;
    const [owner, key, object] = [program.to(field), program.key(field), program.from(load)];
    const found = program.isClass(object)
      ? { ...NO_ORIGINS, classes: [object] }
      : this.#valuesOf(program.firstLike(object));
    const isKin = (other: number): boolean =>
      other === owner || this.#basesOf(other).includes(owner) || this.#basesOf(owner).includes(other);
    if (!isEmpty(found)) return found.classes.some(isKin) ? { load, isGuess: false } : undefined;
    const isUnique =
      program.named(key, Edge.store).length === 0 &&
      program
        .named(key, Edge.field)
        .every((other) => program.to(other) === owner || !program.isClass(program.to(other)));
    return isUnique && isDistinct(key) && !COMMON_METHODS.has(key) ? { load, isGuess: true } : undefined;
  }

  readonly usesOf = this.#levels.memoize({ callers: [], handed: [] }, (routine: number): Uses => {
    const { program } = this;
    const starts = [startAt(routine, "function")];
    for (const method of program.out(routine, Edge.method)) {
      const name = program.key(method);
      if (name === "constructor") starts.push(startAt(program.to(method), "function"));
      for (const { load, isGuess } of this.readsOf(method)) {
        starts.push(startAt(program.to(load), "function", -1, Number(isGuess)));
      }
    }
    const uses: Uses = { callers: [], handed: [] };
    const visitor: Visitor = {
      atCall: ({ calls, guesses }, edge) => uses.callers.push({ call: program.to(edge), calls, isGuess: guesses > 0 }),
      atArgument(step, argument, { functions, classes }) {
        if (functions.length + classes.length === 0 || program.key(argument) === DECORATED)
          uses.handed.push({ step, argument });
        return true;
      },
    };
    const { steps } = walk(this, starts, MAX_CALLER_STEPS, visitor);
    // A function that is stored under a distinct name may be called by that name, on an object that is lost from sight.
    const names = new Set<string>();
    for (const { path } of steps) if (path.length === 1 && path.head && isDistinct(path.head)) names.add(path.head);
    if (names.size === 0) return uses;
    const reached = new Set(uses.callers.map(({ call }) => call));
    for (const load of [...names].flatMap((name) => program.named(name, Edge.load))) {
      for (const call of program.out(program.to(load), Edge.callee).map((edge) => program.to(edge))) {
        const { functions, isGuess } = reached.has(call) ? NO_CALLEES : this.calleesOf(call);
        if (functions.includes(routine)) uses.callers.push({ call, calls: NO_CALLS, isGuess });
      }
    }
    return uses;
  });
}
