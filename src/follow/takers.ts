// Which receiver, if any, a call of a whole program is.
import type { Declaration } from "../model/cap.js";
import { memoize } from "../model/memoize.js";
import { Edge } from "../graph/edges.js";
import {
  LOG_LEVELS,
  LOG_MODULE,
  MARKED,
  NO_TERMINAL_MODULE,
  OWN_LOGGER,
  SENDS_REQUEST,
  WEB_PACKAGE,
  WRITES_FILE,
} from "../knowledge/receivers.js";
import { knownCall, type KnownCall } from "./apis.js";
import { withoutPrefix, type CallGraph } from "./calls.js";
import { makingOf } from "./origins.js";
import type { Step } from "./steps.js";

export class Takers {
  readonly calls: CallGraph;
  readonly #declaredIn: (file: string) => readonly Declaration[];

  constructor(calls: CallGraph, declaredIn: (file: string) => readonly Declaration[]) {
    this.calls = calls;
    this.#declaredIn = declaredIn;
  }

  readonly ofArguments = memoize((call: number): KnownCall | undefined => {
    const known = this.#known(call) ?? this.#loggerOf(call);
    return known && this.#writesLog(call, known) ? { ...known, axis: "record" } : known;
  });

  /** A screen shows what the functions among its options put into words, such as a validator or a formatter. */
  ofWording(call: number, { path }: Step): KnownCall | undefined {
    const known = path.length > 0 ? this.ofArguments(call) : undefined;
    return known?.axis === "output" && known.ground === "api" ? known : undefined;
  }

  /** A logger's own file is a log, and so is the console of a server or a page. */
  #writesLog(call: number, { axis, by, ground }: KnownCall): boolean {
    const { program } = this.calls;
    const file = program.fileOf(program.firstIn(call, Edge.callee) ?? 0);
    if (ground === "declared") return false;
    if (axis === "store") return WRITES_FILE.test(by) && LOG_MODULE.test(file);
    return axis === "output" && by.startsWith("console.") && this.#hasNoTerminal(file);
  }

  readonly #hasNoTerminal = memoize((file: string): boolean => {
    const { program } = this.calls;
    return (
      NO_TERMINAL_MODULE.test(file) ||
      program.within(file, Edge.import).some((edge) => WEB_PACKAGE.test(program.key(edge)))
    );
  });

  /** Of what a function among its arguments gives. */
  readonly ofResults = memoize((call: number) => this.#known(call, "result"));

  /** Who is at the address of a request, where all its known addresses agree. */
  readonly ofRequest = memoize((call: number): KnownCall | undefined => {
    const { program } = this.calls;
    const [written = ""] = withoutPrefix(program.writtenCallee(call)).split("(");
    if (!SENDS_REQUEST.test(written) || this.calls.calleesOf(call).functions.length > 0) return undefined;
    const addresses = program
      .in(call, Edge.argument)
      .flatMap((edge) => (/^(0|url)$/.test(program.key(edge)) ? program.from(edge) : []));
    const marks = makingOf(program, addresses, this.calls).edges.filter((edge) => program.kind(edge) === Edge.address);
    const [by, other] = new Set(marks.map((edge) => program.key(edge)));
    return other === undefined ? MARKED.get(by ?? "") : undefined;
  });

  #known(call: number, takes?: "result"): KnownCall | undefined {
    const { program } = this.calls;
    const callee = program.firstIn(call, Edge.callee) ?? 0;
    const callees = this.calls.calleesOf(call);
    const known = knownCall(program.key(callee), callees, this.#declaredIn(program.fileOf(callee)), takes);
    const isNamedLog = known?.axis === "record" && known.ground === "name";
    return isNamedLog && callees.functions.some((routine) => this.#givesBack(routine)) ? undefined : known;
  }

  /** Whether a function returns one of its parameters. What it only tracks on the way goes on to someone else. */
  #givesBack(routine: number): boolean {
    const { program } = this.calls;
    const copies = (node: number): number[] => program.out(node, Edge.copy).map((edge) => program.to(edge));
    const parameters = program.out(routine, Edge.parameter).map((edge) => program.to(edge));
    const result = program.from(program.firstIn(routine, Edge.return) ?? 0);
    return parameters.flatMap(copies).flatMap(copies).includes(result);
  }

  /** The project's own logger has a method for each level, wherever it then writes. */
  #loggerOf(call: number): KnownCall | undefined {
    const { program } = this.calls;
    const { functions, isGuess } = this.calls.calleesOf(call);
    const [method] = isGuess || functions[0] === undefined ? [] : program.out(functions[0], Edge.method);
    if (method === undefined || !LOG_LEVELS.has(program.key(method))) return undefined;
    const levels = [...LOG_LEVELS].filter((level) => program.membersOf(program.to(method), level).length > 0);
    return levels.includes("debug") && levels.length > 2 ? OWN_LOGGER : undefined;
  }
}
