// Random programs, made of the words and shapes that the detector looks for, in any combination.
import fc from "fast-check";

const NAMES = "a b f g text items MAX_CHARS limit maxLines PREVIEW constructor __proto__ toString".split(" ");
const KEYS = `length size slice substring splice split max min take limit maxLength max_tokens max_length push shift join
  create finish_reason name id default total truncated preview log stringify exports constructor __proto__ valueOf`;

/** `forms` maps each sort to its templates, in which `«sort»` stands for another. The first ends the recursion. */
function grammar(forms) {
  const leaves = {
    name: fc.constantFrom(...NAMES),
    key: fc.constantFrom(...KEYS.split(/\s+/)),
    number: fc.constantFrom("0", "1", "2", "3", "50", "200", "4096", "0.5", "1e21", "0x40"),
  };
  const sorts = fc.letrec((tie) => {
    const fill = (template) => {
      const pieces = template.split(/«(\w+)»/).map((piece, index) => (index % 2 ? tie(piece) : fc.constant(piece)));
      return fc.tuple(...pieces).map((parts) => parts.join(""));
    };
    const choices = Object.entries(forms).map(([sort, [simplest, ...others]]) => {
      const rest = { arbitrary: fc.oneof(...others.map(fill)), weight: 2 };
      return [sort, fc.oneof({ maxDepth: 3, depthSize: 0 }, { arbitrary: fill(simplest), weight: 1 }, rest)];
    });
    return { ...leaves, ...Object.fromEntries(choices) };
  });
  return fc.array(sorts.top, { minLength: 1, maxLength: 6 }).map((statements) => statements.join("\n"));
}

const list = (text) => text.trim().split(/\s*¦\s*/);

export const typescript = grammar({
  atom: list(`«name» ¦ «number» ¦ «number» ¦ «name».«key» ¦ this.«name» ¦ "..." ¦ "LIMIT 50" ¦ null ¦ 10n ¦ /a/`),
  pattern: list(`«name» ¦ { «name» = «e» } ¦ { «key»: «pattern», ...«name» } ¦ [, «pattern» = «atom»] ¦ {} ¦ []`),
  e: list(`«atom» ¦ «name».slice(0, «e») ¦ («e»).slice(-«atom») ¦ («e»).«key»(«e», «e») ¦ («e»)?.«key»?.(«e») ¦ «name».«key»()
    ¦ «name»(«e», «e») ¦ «name»(...«e») ¦ new «name»(«e») ¦ Math.min(«e», «e») ¦ Math.min() ¦ Number(«e») ¦ («e»)[«e»]
    ¦ («e» + «e») ¦ («e» - «e») ¦ («e» * «e») ¦ («e» / «e») ¦ («e» ?? «e») ¦ («e» && «e») ¦ (!«e») ¦ («e», «e»)
    ¦ («name».length > «e») ¦ («name».length > «atom» ? «e» : «e») ¦ («name» = «e») ¦ («name».«key» = «e») ¦ «name»++
    ¦ ({ «key»: «e», «name» }) ¦ ({ [«e»]: «e», ...«e» }) ¦ ({ get «key»() { «s» } }) ¦ [«e», , ...«e»] ¦ («e» as const)
    ¦ ((«pattern», «name» = «e») => «e») ¦ (async function* «name»(...«name») { «s» yield await «e»; })
    ¦ \`\${«e»} more LIMIT \${«e»}\` ¦ «name»\`head -n \${«e»}\` ¦ <A «key»={«e»} {...«e»} b>{«e»}{}</A> ¦ («e»)!
    ¦ JSON.stringify(«e») ¦ z.string().max(«e») ¦ require("./a") ¦ import(«e») ¦ (class { #«name» = «e»; })
    ¦ client.chat.completions.create({ max_tokens: «e» })`),
  s: list(`«e»; ¦ var «pattern» = «e»; ¦ const «name» = «e»; ¦ let «name»; ¦ return «e»; ¦ return; ¦ throw «e»; ¦ { «s» «s» } ¦ ;
    ¦ if («e») { «s» } else { «s» } ¦ if («name».length > «atom») { «s» } ¦ while («e») { «s» break; } ¦ for (;;) { «s» }
    ¦ for (let «name» = 0; «name» < «e»; «name» += «e») { «s» } ¦ for (const «pattern» of «e») { if («e») continue; «s» }
    ¦ do { «s» } while («e»); ¦ switch («e») { case «e»: «s» default: } ¦ try { «s» } catch («pattern») { «s» }
    ¦ function «name»(«pattern», «name» = «e») { «s» «s» } ¦ («pattern» = «e»);`),
  top: list(`function «name»(«name», «name») { «s» «s» } ¦ export const «pattern» = «e»; ¦ const «name» = «e»; ¦ «e»;
    ¦ const «name» = «number»; ¦ export function «name»(«pattern», «name») { «s» «s» } ¦ module.exports = «e»;
    ¦ export default «e»; ¦ exports.«name» = «e»; ¦ import { «name» as «name» } from "./a"; ¦ import * as «name» from "./a";
    ¦ export * from "./a"; ¦ export { «name» as "x y" } from "./a"; ¦ enum «name» { «name» = «e», «name» }
    ¦ class «name» extends «name» { @MaxLength(«e») «name» = «e»; static { «e»; } constructor(private «name» = «e») { «s» } }
    ¦ namespace «name».«name» { export const «name» = «e»; } ¦ declare function «name»(«name»: number): void;
    ¦ export = «e»; ¦ /* @kept door: a column */`),
});

export const python = grammar({
  atom: list(`«name» ¦ «number» ¦ «number» ¦ «name».«key» ¦ self.«name» ¦ "..." ¦ "LIMIT 50" ¦ None ¦ 3j ¦ ... ¦ ()`),
  e: list(`«atom» ¦ «name»[:«e»] ¦ («e»)[-«atom»:] ¦ («e»)[«e»:«e»:«e»] ¦ «name»[:, «e»] ¦ («e»).«key»(«e», «key»=«e»)
    ¦ «name»(«e», «e») ¦ «name»(*«e», **«e») ¦ min(«e», «e») ¦ min() ¦ len() ¦ int(«e») ¦ range(«e») ¦ os.getenv(«e», «e»)
    ¦ («e» + «e») ¦ («e» // «e») ¦ («e» % «e») ¦ («e» or «e») ¦ (not «e») ¦ («e», «e») ¦ («e» < len(«e») <= «e»)
    ¦ («e» if len(«name») > «atom» else «e») ¦ («name» := «e») ¦ {"«key»": «e», **«e»} ¦ [«e», *«e»] ¦ {«e»}
    ¦ [«e» for «name» in «e» if «e»] ¦ (lambda «name», «name»=«e»: «e») ¦ f"{«name»!r:.«number»} {«name»[:«number»]}"
    ¦ deque(maxlen=«e») ¦ islice(«e», «e») ¦ Field(max_length=«e») ¦ dict(«key»=«e») ¦ json.dumps(«e»)`),
  s: list(`«e» ¦ «name» = «e» ¦ «name»: «atom» = «e» ¦ «name», *«name» = «e» ¦ «name» = «name» = «e» ¦ «name» += «e» ¦ pass
    ¦ self.«name» = «e» ¦ «name»[«e»:] = «e» ¦ del «name»[«e»:] ¦ return «e» ¦ raise «e» ¦ assert «e» ¦ global «name»`),
  top: [
    ...list(`«name» = «e» ¦ «name» = «number» ¦ from .a import «name» as «name» ¦ from . import * ¦ import a.b ¦ «e»`),
    "def «name»(«name», /, «name»=«e», *, «name»=«e», **rest):\n  «s»\n  if «e»: «s»\n  elif «e»: «s»\n  «s»",
    "@«name»(«e»)\nclass «name»(«name»):\n  «name» = «e»\n  async def __init__(self, «name»=«e»):\n    «s»\n    «s»",
    "def «name»(«name»):\n  for «name» in «e»:\n    if len(«name») >= «e»: break\n    «s»\n  else: «s»",
    "def «name»():\n  while «e»:\n    try: «s»\n    except «name» as «name»: «s»\n  with «e» as «name»: «s»",
    "def «name»():\n  match «e»:\n    case [«name», *_] if «e»: «s»\n    case _: «s»",
  ],
});
