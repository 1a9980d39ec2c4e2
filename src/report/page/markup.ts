/** Text that is already HTML. Anything else that goes into an `html` template is escaped. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === null || content === undefined) return "";
  if (typeof content === "object") return content.map(sourceOf).join("");
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

const unindented = new WeakMap<TemplateStringsArray, string[]>();

/** The template's own indentation is dropped: rows repeat it thousands of times. */
export function html(template: TemplateStringsArray, ...contents: Content[]): Markup {
  const parts = unindented.get(template) ?? template.map((part) => part.replace(/\s*\n\s*/g, " "));
  unindented.set(template, parts);
  return new Markup(parts.map((part, index) => part + sourceOf(contents[index])).join(""));
}
