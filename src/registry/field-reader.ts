import type { Registry, RegistryProblem } from "./model.js";
import { suggestChoice } from "./spelling.js";
import type { RegistrySource } from "./yaml-document.js";
import type { ListNode, Pair, TextNode, TreeNode } from "./yaml-tree.js";

// Digits may be grouped by underscores, commas, apostrophes or spaces: 60_000, 60,000, 1,00,000, 60 000.
const GROUPED = /^[+-]?\d{1,3}([,'’ ]\d{2,3})*[,'’ ]\d{3}(\.\d+)?$/;
const NUMBER = /^([+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;

function parseNumber(text: string): number | undefined {
  const written = text.normalize("NFKC").trim().replaceAll("_", "");
  const digits = GROUPED.test(written) ? written.replace(/[,'’ ]/g, "") : written;
  return NUMBER.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

export function isEmpty(node: TreeNode): boolean {
  return node.type === "text" && node.text.trim() === "";
}

/** Reads typed values from the tree. What has the wrong shape becomes a problem, and reads as absent. */
export class FieldReader {
  readonly source: RegistrySource;
  readonly problems: RegistryProblem[];
  readonly spans: Registry["spans"] = {};
  readonly #entry: RegistryProblem["entry"];

  constructor(source: RegistrySource, problems: RegistryProblem[] = [], entry: RegistryProblem["entry"] = null) {
    this.source = source;
    this.problems = problems;
    this.#entry = entry;
  }

  /** A reader whose problems belong to one entry. */
  about(entry: RegistryProblem["entry"]): FieldReader {
    return new FieldReader(this.source, this.problems, entry);
  }

  /** Notes where a setting stands. */
  place(name: string, at: TreeNode | undefined): void {
    if (at) this.spans[name] ??= this.source.span(at);
  }

  report(at: TreeNode, message: string, lacks: RegistryProblem["lacks"] = null): void {
    this.problems.push({ message, entry: this.#entry, lacks, span: this.source.span(at) });
  }

  pairs(pair: Pair | undefined): Pair[] {
    if (pair?.value.type === "map") return pair.value.pairs;
    if (pair && !isEmpty(pair.value))
      this.report(pair.key, `\`${pair.key.text}\` must hold indented \`name: value\` lines.`);
    return [];
  }

  fields<const Name extends string>(pairs: Pair[], names: readonly Name[]): Partial<Record<Name, Pair>> {
    const fields: Partial<Record<Name, Pair>> = {};
    for (const pair of pairs) {
      const { text } = pair.key;
      const name = names.find((known) => known === text);
      if (name) fields[name] = pair;
      else if (!isEmpty(pair.value) || this.source.text[pair.key.end] === ":") {
        this.report(pair.key, `\`${text}\` is not a field here. ${suggestChoice(text, names)}`);
      } else {
        this.report(pair.key, `A comma inside { } cuts \`${text}\` off from the value before it. Quote that value.`);
      }
    }
    return fields;
  }

  text(pair: Pair | undefined): string | null {
    if (!pair) return null;
    const { key, value } = pair;
    if (value.type !== "text") {
      this.report(key, `\`${key.text}\` must be text. Put it in quotes.`);
      return null;
    }
    const lost = this.#takenForComment(pair);
    if (lost !== undefined) {
      const advice = "Put the whole text in quotes. If it is a comment, put a space after the `#`.";
      this.report(key, `YAML takes \`${lost}\` for a comment, which cuts it off from \`${key.text}\`. ${advice}`);
    }
    return lost !== undefined && isEmpty(value) ? null : value.text.trim();
  }

  /** People put a space after the `#` of a comment, and none in `#123` or `#ops`. */
  #takenForComment({ key, value }: Pair): string | undefined {
    const { text } = this.source;
    if (!isEmpty(value) && (value.start < key.end || /["'|>]/.test(text[value.start] ?? ""))) return undefined;
    const tail = /:?(?:[ \t]+(#[^\s#].*)|[ \t]*\r?\n( +)(#\d.*))/y;
    tail.lastIndex = isEmpty(value) ? key.end : value.end;
    const [, inLine, margin = "", below] = tail.exec(text) ?? [];
    return (inLine ?? (margin.length >= this.source.position(key.start).column ? below : undefined))?.trimEnd();
  }

  /** One text, or a list of them. */
  texts(pair: Pair | undefined): TextNode[] {
    if (!pair || isEmpty(pair.value)) return [];
    const items = pair.value.type === "list" ? pair.value.items : [pair.value];
    const texts = items.filter((item): item is TextNode => item.type === "text" && !isEmpty(item));
    if (texts.length < items.length) this.report(pair.key, `\`${pair.key.text}\` must be a list of texts.`);
    return texts;
  }

  choice<const Choice extends string>(node: TreeNode, what: string, choices: readonly Choice[]): Choice | null {
    const text = node.type === "text" ? node.text.trim() : "";
    const choice = choices.find((known) => known === text);
    if (!choice) this.report(node, `${text ? `\`${text}\`` : "This"} is not ${what}. ${suggestChoice(text, choices)}`);
    return choice ?? null;
  }

  /** One number, or a list of them. Empty if any is not valid. */
  numbers({ key, value }: Pair, lacks: RegistryProblem["lacks"] = null): number[] {
    const items = value.type === "list" ? value.items : [value];
    const numbers = items.flatMap((item) => (item.type === "text" ? (parseNumber(item.text) ?? []) : []));
    const written = this.source.text.slice(value.start, value.end).trim().replace(/\s+/g, " ");
    const unclear = value.type === "list" ? this.#unclearComma(value) : undefined;
    if (unclear) {
      const advice = `Write ${unclear.replace(",", "_")} for one number, or put a space after the comma for two.`;
      this.report(value, `The comma in \`${unclear}\` is ambiguous inside a list. ${advice}`, lacks);
    } else if (items.length === 0 || isEmpty(value)) {
      this.report(key, `\`${key.text}\` has no number.`, lacks);
    } else if (numbers.length < items.length) {
      this.report(value, `\`${written}\` is not a number, nor a list of numbers such as [200, 500].`, lacks);
    } else {
      return numbers;
    }
    return [];
  }

  /** `[100,200]` is two numbers, as in JSON. `[60,000]` and `[200, 12,500]` may each hold a thousands separator. */
  #unclearComma(list: ListNode): string | undefined {
    const written = this.source.text.slice(list.start, list.end).replace(/"[^"]*"|'[^']*'|#.*/g, "");
    if (!written.startsWith("[")) return undefined;
    const pattern = /,\s+\d/.test(written) ? /\b\d{1,3},\d{3}\b/ : /\b\d{1,3},0\d\d\b/;
    return pattern.exec(written)?.[0];
  }
}
