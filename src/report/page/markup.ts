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

/** The template's own indentation is dropped: rows repeat it thousands of times. */
export function html(template: TemplateStringsArray, ...contents: Content[]): Markup {
  const parts = template.map((part, index) => part.replace(/\s*\n\s*/g, " ") + sourceOf(contents[index]));
  return new Markup(parts.join(""));
}
