// What stands above the table: the figures, the frame of the picture, and the measured loss.
import { STATUSES } from "../../model/cap.js";
import type { Census, CensusLedger, CensusSummary } from "../../census/model.js";
import { byRank, FIRST_SHOWN, lossRows, lossTitle, OVERFLOW_ORDER, overflowGrid } from "../census-view.js";
import { formatNumber } from "../../model/format-number.js";
import { UNMEASURED } from "../census-words.js";
import { harmless } from "../terminal-text.js";
import type { PageRow } from "./browser/data.js";
import { UNMEASURED_GAP } from "./detail.js";
import { definition, OVERFLOW_MEANINGS, STATUS_MEANINGS, swatch } from "./glossary.js";
import { html, type Markup } from "./markup.js";

export function drawFigures({ shortening, byOverflow }: CensusSummary): Markup {
  const figures = [
    { count: shortening.caps, label: "can shorten content" },
    { count: byOverflow.silent, label: "of those cut in silence", alarming: true },
    { count: shortening.counted, label: "count what they drop" },
    { count: shortening.withReason, label: "have a reason" },
  ];
  const items = figures.map(
    ({ count, label, alarming }) =>
      html`<li><strong class="${alarming && count > 0 && "wrong"}">${formatNumber(count)}</strong> ${label}</li>`,
  );
  return html`<ul class="figures">
    ${items}
  </ul>`;
}

// @kept door: They stand side by side in one line of the first screen; silent: The table below lists every cap
const CARDS_SHOWN = 3;

/** The head of the ranking, which a long page would otherwise keep below its first screen. */
export function drawFirst({ caps }: Census, rows: readonly PageRow[]): Markup | false {
  const cards = byRank(caps)
    .slice(0, CARDS_SHOWN)
    .map(
      ({ rank, rankedFor, file, line }, index) =>
        html`<li>
          <button class="card" data-show="${rows[index]?.anchor}">
            <span class="rank first">${rank}</span> <span class="sentence">${harmless(rankedFor)}</span>
            <span class="note">${harmless(file)}:${line}</span>
          </button>
        </li>`,
    );
  return (
    caps.length > FIRST_SHOWN &&
    html`<nav id="first" aria-label="look at these first">
      <ol>
        ${cards}
      </ol>
    </nav>`
  );
}

/** Those of the header's sentences. */
export function drawTerms({ summary, caps }: Census): Markup {
  const used = STATUSES.filter((status) => summary.byStatus[status] > 0 || caps.some((cap) => cap.status === status));
  const hasGate = summary.outsideGate.caps > 0;
  return html`<ul class="terms">
    ${used.map((status) => definition(status, STATUS_MEANINGS[status]))}
    ${hasGate && definition("the gate", "the caps of which caplint check asks a reason")}
    ${(hasGate || summary.debt.guess > 0) && definition("debt", "guesses, and caps in the gate with no reason")}
  </ul>`;
}

function drawGrid(summary: CensusSummary): Markup {
  const [header = [], ...rows] = overflowGrid(summary);
  const drawRow = ([name, ...cells]: string[]): Markup =>
    html`<tr>
      <th scope="row">${name}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<details class="exact">
    <summary class="note">The whole census as a table</summary>
    <table>
      <tr>
        ${header.map((cell) => html`<th scope="col">${cell}</th>`)}
      </tr>
      ${rows.map(drawRow)}
    </table>
  </details>`;
}

/** The script draws the picture in it, from the rows that pass the filters. */
export function drawFlowFrame({ since, summary, caps }: Census): Markup {
  const legend = OVERFLOW_ORDER.map(
    (overflow) =>
      html`<li>
        <button data-overflow="${overflow}">
          <dfn>${swatch(overflow)}${overflow}</dfn> <b></b> <small>${OVERFLOW_MEANINGS[overflow]}</small>
        </button>
      </li>`,
  );
  return html`<section class="card" id="flow" tabindex="-1">
    <header>
      <h2>Where the ${since && "added and changed "}cuts flow</h2>
      <p class="note">
        From each folder${caps.some(({ owners }) => owners.length > 0) && " or owner"} to its <dfn>axis</dfn>, the kind
        of receiver that gets what is kept. The colour is the <dfn>overflow</dfn>, what happens to the excess. Click any
        part to narrow to it.
      </p>
    </header>
    <nav id="trail" aria-label="picture"></nav>
    <div id="picture"></div>
    <ul class="legend">
      ${legend}
    </ul>
    ${drawGrid(summary)}
  </section>`;
}

export function drawLoss(ledger: CensusLedger): Markup {
  const rows = lossRows(ledger).map(
    ({ axis, unit, sentence }) =>
      html`<tr>
        <th scope="row">${axis}${unit && `, ${unit}`}</th>
        <td>${sentence === UNMEASURED ? UNMEASURED_GAP : sentence}</td>
      </tr>`,
  );
  return html`<section class="card" id="loss">
    <h2>${lossTitle(ledger)}</h2>
    <p class="note">From ${harmless(ledger.file)}. Loss is never summed across axes or units.</p>
    <table>
      ${rows}
    </table>
  </section>`;
}
