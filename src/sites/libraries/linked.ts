// One file's graph, for questions about its calls into packages. Few files need it, so it is built on demand.
import { CallGraph } from "../../follow/calls.js";
import { originsOf, type Api } from "../../follow/origins.js";
import { Program } from "../../follow/program.js";
import { graphOf } from "../../graph/build.js";
import { NONE } from "../../graph/edges.js";
import { GLOBALS } from "../../knowledge/defaults/index.js";
import { perRegion } from "../../syntax/aliases.js";
import type { Call, Node } from "../../syntax/nodes.js";
import { calleeName, callOf, inner, isCall, isFunction, receiverOf } from "../../syntax/shapes.js";
import type { Tree } from "../../syntax/tree.js";
import { requiredModule } from "../numbers/callees.js";

export class LinkedFile {
  readonly calls: CallGraph;
  readonly program: Program;
  readonly values = new Map<Node, number>();
  readonly #tree: Tree;

  constructor(tree: Tree) {
    this.#tree = tree;
    this.program = new Program(new Map([["file", graphOf(tree, this.values)]]), () => undefined);
    this.calls = new CallGraph(this.program);
  }

  valueOf(node: Node): number {
    return this.values.get(inner(node)) ?? NONE;
  }

  /** The members of other modules that an expression may be. */
  apisOf(node: Node): Api[] {
    const [global, from] = GLOBALS[this.#tree.language];
    return originsOf(this.program, this.valueOf(node), this.calls).apis.flatMap(({ specifier, path }) =>
      specifier === "" && path[0] !== global ? [] : { specifier: specifier || from, path },
    );
  }

  /** Whether a call is on a parameter of which the file shows nothing, as a listener's is. */
  isOnUnknown(call: Call): boolean {
    const rootOf = (node: Node): Node => {
      const object = isCall(node) ? node.callee : node.type === "MemberExpression" ? node.object : undefined;
      return object ? rootOf(inner(object)) : node;
    };
    const root = rootOf(call);
    const declaration = this.#tree.bindingOf(root)?.declaration;
    const origins = [root, call.callee].map((node) => originsOf(this.program, this.valueOf(node), this.calls));
    const isUnknown = origins.every(({ apis, functions, classes }) => [...apis, ...functions, ...classes].length === 0);
    return isUnknown && declaration !== undefined && isFunction(declaration);
  }

  /** A method that is named like a built-in has no call in the graph, so its object is asked about. */
  calleesOf(call: Call): Api[] {
    const receiver = receiverOf(call);
    if (!receiver) return this.apisOf(call.callee);
    return this.apisOf(receiver).map(({ specifier, path }) => ({ specifier, path: [...path, calleeName(call)] }));
  }
}

const linkedOnce = perRegion((tree) => new LinkedFile(tree));
export const linked = (tree: Tree): LinkedFile => linkedOnce(tree, tree.program);

export const callsNamed = (tree: Tree, name: string): Call[] =>
  [...(tree.members.get(name) ?? []), ...(tree.identifiers.get(name) ?? [])].flatMap((node) => callOf(node) ?? []);

/** The modules that a file imports in any way. */
export function specifiersOf(tree: Tree): string[] {
  const [global, from] = GLOBALS[tree.language];
  const specifiers: string[] = tree.identifiers.has(global) ? [from] : [];
  const loads: Node[] = [...callsNamed(tree, "require"), ...tree.dynamicImports];
  for (const node of tree.statements) {
    if (node.type === "ImportDeclaration") specifiers.push(String(node.source.value));
    else if (node.type === "TSImportEqualsDeclaration") loads.push(node.moduleReference);
  }
  return specifiers.concat(loads.flatMap((node) => requiredModule(node) ?? []));
}
