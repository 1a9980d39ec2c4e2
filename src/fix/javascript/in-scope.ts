// A new name works only where the code still runs inside its module, and after that module has begun to run.
import { isBuiltin } from "node:module";
import { wordSet } from "../../model/words.js";
import { isImported } from "../../sites/numbers/callees.js";
import { descendants } from "../../syntax/children.js";
import type { Node } from "../../syntax/nodes.js";
import type { Binding } from "../../syntax/scopes.js";
import {
  calleeName,
  closest,
  contains,
  isCall,
  isClass,
  isFunction,
  memberOn,
  nameOf,
  outer,
  statementsOf,
  stringValue,
} from "../../syntax/shapes.js";
import { isJoin } from "../cut/markers.js";
import type { Doubt } from "../language.js";
import type { Source } from "../source.js";
import { type Carrier, type Exit, ITEM } from "../trace/carrier.js";
import { follow, isGetter, VISITS_ITEMS } from "../trace/forward.js";
import { type At, readersOf, readsOfExport } from "../trace/names.js";
import { TAKES_TOOL } from "../proof/readers.js";

/** The language, the platform and common libraries call what they are given under these names, and never read its text. */
const CALLS_BACK = wordSet(`
  reduce reduceRight from replace replaceAll then catch finally Promise setTimeout setInterval setImmediate nextTick
  queueMicrotask requestAnimationFrame on once off addListener addEventListener removeListener removeEventListener
  useMemo useEffect useLayoutEffect useState memo forwardRef createServer get post put patch delete use refine superRefine transform action`);

/** These take a function for its text, whatever names it reads: a page may have its own `$` or `app`. */
const TAKES_TEXT = /^(String|format|inspect|\$\$?eval|evaluate\w*|waitForFunction|addInitScript|execute\w*Script)$/;

function isMadeText({ node, path }: Carrier): boolean {
  const { parent } = node;
  const member = memberOn(node);
  if (path.some((key) => key !== ITEM)) return false;
  if (member) return nameOf(member) === "toString" || nameOf(member) === "join";
  if (isCall(parent)) return parent.callee !== node && TAKES_TEXT.test(calleeName(parent));
  return isJoin(parent) || (parent.type === "AssignmentExpression" && parent.operator === "+=");
}

function isHandedToStranger({ source, node, path }: Carrier, exit: Exit | undefined): boolean {
  const { parent } = node;
  if (parent.type === "TemplateLiteral") return path.length === 0;
  if (exit !== "handed") return false;
  if (!isCall(parent)) return true;
  const callee = source.definitions.of(parent.callee);
  const isNode = isImported(callee) && isBuiltin(callee.specifier);
  return !isNode && ![CALLS_BACK, VISITS_ITEMS, TAKES_TOOL].some((names) => names.has(calleeName(parent)));
}

/** A type, or a name that is only declared to the compiler, is gone when the code runs. */
function isErased(mention: Node, { declaration }: Binding): boolean {
  const isAmbient = [declaration, declaration.parent].some((node) => "declare" in node && node.declare === true);
  const isType = ({ type }: Node): boolean => /^TS(TypeAnnotation|TypeReference|TypeQuery|ImportType)$/.test(type);
  return isAmbient || closest(mention, isType) !== undefined;
}

/** Code that reads a name from outside itself already could not run anywhere else. */
function isAnchored(source: Source, routine: Node): boolean {
  const isSentAlong = ({ references }: Binding): boolean =>
    references.some((node) => isMadeText({ source, node: outer(node), path: [] }));
  return descendants(routine).some((node) => {
    const binding = source.tree.bindingOf(node);
    if (!binding || contains(routine, binding.id) || binding.name in globalThis) return false;
    if (isErased(node, binding)) return false;
    const isOwnName = binding.declaration === outer(routine).parent;
    return !isOwnName && !isSentAlong(binding);
  });
}

/** React Native copies a function with this directive to another thread, where it can call only its like. */
function isWorklet(routine: Node): boolean {
  const [first] = isFunction(routine) ? statementsOf(routine.body) : [];
  return first?.type === "ExpressionStatement" && stringValue(first.expression) === "worklet";
}

/** Where a function or a class is, or may be, turned into text. */
function whereSentAway(source: Source, routine: Node): At | undefined {
  // Whoever reads a getter gets its result, and never the function.
  if (isGetter(routine)) return undefined;
  if (isWorklet(routine)) return { source, node: routine };
  const mayLeave = !isAnchored(source, routine);
  let found: At | undefined;
  follow({ source, node: routine, path: [] }, (carrier, exit) => {
    if (isMadeText(carrier) || (mayLeave && isHandedToStranger(carrier, exit))) found ??= carrier;
    return [];
  });
  return found;
}

const topStatement = (node: Node): Node =>
  closest(node, (above) => above.type !== "Program" && above.parent.type === "Program") ?? node;

function declaredBy(statement: Node): Node {
  return "declaration" in statement && statement.declaration ? statement.declaration : statement;
}

/** Whether a call at the top of the module could run this, at once or through a function that it is given. */
function mayRunAtLoad(mention: Node): boolean {
  let outermost = mention;
  const isDeferred = (node: Node): boolean => isFunction(node) || (node.type === "PropertyDefinition" && !node.static);
  for (let around; (around = closest(outermost, isDeferred));) outermost = around;
  const runs = (node: Node): boolean => isCall(node) || /^(TaggedTemplate|Decorator|JSX)/.test(node.type);
  return closest(outermost, runs) !== undefined || (isGetter(outermost) && outermost.parent.type === "Property");
}

function readersOfStatement({ source, node }: At): At[] {
  const declared = declaredBy(node);
  const targets = declared.type === "VariableDeclaration" ? declared.declarations.map(({ id }) => id) : [];
  const ids = [...descendants(targets), ...("id" in declared && declared.id ? [declared.id] : [])];
  const bindings = ids.flatMap((id) => source.tree.bindingOf(id) ?? []);
  const anonymous = node.type === "ExportDefaultDeclaration" ? readsOfExport(source, "default") : [];
  return [...anonymous, ...bindings.flatMap((binding) => readersOf(source, binding).reads)];
}

/**
 * A module's function declarations exist before it has run. Only the top of another module can call them then, and
 * only if that module is on an import cycle: any other runs after all that it imports.
 */
function whereCalledEarly(home: Source, statement: Node): At | undefined {
  const { modules } = home.workspace;
  const isHoisted = (node: Node): boolean => declaredBy(node).type === "FunctionDeclaration";
  const pending = new Map([[statement, home]]);
  for (const [node, source] of pending) {
    const waitsForHome = source === home || !modules.isOnCycle(source.file);
    if (waitsForHome && !isHoisted(node)) continue;
    for (const read of readersOfStatement({ source, node })) {
      if (read.source !== home && mayRunAtLoad(read.node) && modules.isOnCycle(read.source.file)) return read;
      pending.set(topStatement(read.node), read.source);
    }
  }
  return undefined;
}

const known = new WeakMap<Node, Doubt | undefined>();

function doubtAbout(source: Source, routine: Node): Doubt | undefined {
  if (!known.has(routine)) {
    const statement = topStatement(routine);
    const sent = whereSentAway(source, routine);
    const early = !sent && declaredBy(statement) === routine ? whereCalledEarly(source, statement) : undefined;
    const at = sent ?? early;
    known.set(routine, at && { routine, reason: sent ? "elsewhere" : "early", at });
  }
  return known.get(routine);
}

export function doubtAboutScope(source: Source, node: Node): Doubt | undefined {
  const routine = closest(node, (around) => isFunction(around) || isClass(around));
  return routine && (doubtAbout(source, routine) ?? doubtAboutScope(source, routine));
}
