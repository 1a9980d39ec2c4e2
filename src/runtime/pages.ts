import { OverLimitError } from "./refuse.js";
import { checksumOf, joinSeries, splitWithTotal } from "./series.js";
import { type Limit, limitTooSmall, readLimit, sizeOfText } from "./size.js";

export interface Page<Item> {
  /** From 1. */
  number: number;
  total: number;
  /** Of the whole list as JSON, and the same on each of its pages. */
  checksum: string;
  items: Item[];
}

/** Numbered pages of whole items. A limit in chars or bytes bounds each page as `JSON.stringify` writes it. */
export function splitIntoPages<Item>(items: readonly Item[], limit: Limit<"chars" | "bytes" | "items">): Page<Item>[] {
  const { unit, max } = readLimit(limit, ["chars", "bytes", "items"]);
  const checksum = checksumOf(JSON.stringify(items));

  const groups = splitWithTotal((widest) => {
    const label = JSON.stringify({ number: widest, total: widest, checksum, items: [] });
    const room = unit === "items" ? max : max - label.length;
    if (room < 1) throw limitTooSmall(max, unit, "a page's label and one item");

    let page: Item[] = [];
    let used = 0;
    const pages = [page];
    items.forEach((item, index) => {
      const size = unit === "items" ? 1 : sizeOfText(JSON.stringify([item]), unit) - "[]".length;
      if (size > room) throw new OverLimitError(size + label.length, max, unit, `A page of item ${index} alone`);
      used += size + (unit !== "items" && page.length > 0 ? ",".length : 0);
      if (used > room) {
        pages.push((page = []));
        used = size;
      }
      page.push(item);
    });
    return pages;
  });
  return groups.map((group, index) => ({ number: index + 1, total: groups.length, checksum, items: group }));
}

/** The list again, from its pages in any order. Throws if one is missing, repeated, foreign or changed. */
export function joinPages<Item>(pages: readonly Page<Item>[]): Item[] {
  return joinSeries("page", pages, (ordered) => ordered.flatMap(({ items }) => items), JSON.stringify);
}
