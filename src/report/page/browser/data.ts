/** One cap, as the page's script receives it. */
export interface PageRow {
  /** The row and what it opens to, as HTML in which all text is already escaped. */
  row: string;
  detail: string;
  /** In lower case. */
  searchText: string;
  /** By the name of a filter. */
  facets: Record<string, string>;
  /** By the name of a column. Null sorts last in both directions. */
  sortKeys: Record<string, number | string | null>;
}
