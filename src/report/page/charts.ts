import type { Overflow } from "../../caps/model.js";
import { AXIS_NAMES } from "../../census/filter.js";
import type { FolderGroup } from "../../census/folders.js";
import type { Census, CensusCap, CensusSummary, OverflowCounts } from "../../census/model.js";
import { countOverflows, isRealCap, summarize } from "../../census/summary.js";
import { OVERFLOW_ORDER, overflowGrid, totalOf } from "../census-view.js";
import { formatNumber } from "../census-words.js";
import { plural } from "../terminal-text.js";
import { AXIS_MEANINGS, OVERFLOW_MEANINGS } from "./glossary.js";
import { html, type Markup } from "./markup.js";

// @kept door: The chart must fit one screen beside the axes; the other folders are summed in a last bar
const FOLDERS_SHOWN = 8;

interface Bar {
  label: string;
  note?: string;
  counts: OverflowCounts;
  /** The filters that show this bar's rows, where some do. */
  filter?: Record<string, string>;
}

export function swatch(overflow: Overflow): Markup {
  return html`<span class="swatch tone-${overflow}"></span>`;
}

function isCharted(cap: CensusCap): boolean {
  return isRealCap(cap) && cap.change !== "removed";
}

function filterAttribute(filter: Record<string, string> | undefined): Markup | undefined {
  return filter && html`data-filter="${new URLSearchParams(filter).toString()}"`;
}

function drawBar({ label, note, counts, filter }: Bar, longest: number): Markup {
  const present = OVERFLOW_ORDER.filter((overflow) => counts[overflow] > 0);
  const describe = (overflow: Overflow): string => `${formatNumber(counts[overflow])} ${overflow}`;
  const segments = present.map(
    (overflow) =>
      html`<span
        class="tone-${overflow}"
        style="flex-grow: ${counts[overflow]}"
        title="${describe(overflow)}"
        ${filterAttribute(filter && { ...filter, overflow })}
      ></span>`,
  );
  const name = html`${label}${note && html`<small>${note}</small>`}`;
  const width = ((100 * totalOf(counts)) / longest).toFixed(2);
  return html`<li>
    ${filter ? html`<button ${filterAttribute(filter)}>${name}</button>` : html`<span class="quiet">${name}</span>`}
    <span class="bar" style="width: ${width}%" role="img" aria-label="${present.map(describe).join(", ") || "none"}">
      ${segments}
    </span>
    <span class="total">${formatNumber(totalOf(counts))}</span>
  </li>`;
}

function drawChart(id: string, title: string, bars: Bar[]): Markup {
  const longest = Math.max(...bars.map(({ counts }) => totalOf(counts)));
  return html`<section class="chart" id="${id}">
    <h2>${title}</h2>
    <ul class="bars">
      ${bars.map((bar) => drawBar(bar, longest))}
    </ul>
  </section>`;
}

function folderBars(folders: readonly FolderGroup[]): Bar[] {
  const count = (groups: readonly FolderGroup[]): OverflowCounts =>
    countOverflows(groups.flatMap(({ caps }) => caps.filter(isCharted)));
  const others = folders.slice(FOLDERS_SHOWN);
  return [
    ...folders
      .slice(0, FOLDERS_SHOWN)
      .map((folder) => ({ label: folder.name, counts: count([folder]), filter: { folder: folder.name } })),
    ...(others.length > 0 ? [{ label: plural(others.length, "other folder"), counts: count(others) }] : []),
  ];
}

function drawGrid(summary: CensusSummary): Markup {
  const [header = [], ...rows] = overflowGrid(summary);
  const drawRow = ([name, ...cells]: string[]): Markup =>
    html`<tr>
      <th scope="row">${name}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<details class="exact">
    <summary class="note">The figures as a table</summary>
    <table>
      <tr>
        ${header.map((cell) => html`<th scope="col">${cell}</th>`)}
      </tr>
      ${rows.map(drawRow)}
    </table>
  </details>`;
}

/** The charts show the caps of the table, since a click on one filters it. */
export function drawCharts({ caps, since }: Census, folders: readonly FolderGroup[]): Markup | false {
  const summary = summarize(caps.filter(isCharted), 0);
  if (summary.caps === 0) return false;
  const axisBars = AXIS_NAMES.map((axis) => ({
    label: axis,
    note: AXIS_MEANINGS[axis],
    counts: summary.byAxis[axis],
    filter: { axis },
  }));
  const legend = OVERFLOW_ORDER.map(
    (overflow) =>
      html`<li>${swatch(overflow)}${overflow} <span class="quiet">${OVERFLOW_MEANINGS[overflow]}</span></li>`,
  );
  return html`<div class="card charts">
    ${drawChart("by-axis", `${since ? "Added and changed caps" : "What happens to the excess"}, by axis`, axisBars)}
    ${drawChart("by-folder", "By folder", folderBars(folders))}
    <ul class="legend">
      ${legend}
    </ul>
    ${drawGrid(summary)}
  </div>`;
}
