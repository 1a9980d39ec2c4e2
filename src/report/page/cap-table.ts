import { HAZARDS, SOURCES, STATUSES } from "../../model/cap.js";
import { AXIS_NAMES, FILTER_VALUES, valuesOf } from "../../census/filter.js";
import { CHANGES } from "../../census/model.js";
import type { Census, CensusCap } from "../../census/model.js";
import { isRealCap } from "../../census/summary.js";
import { RULE_DESCRIPTIONS } from "../../check/rule-descriptions.js";
import { groupBy } from "../../model/group-by.js";
import { FIRST_SHOWN, OVERFLOW_ORDER } from "../census-view.js";
import { formatNumber } from "../../model/format-number.js";
import { describeSince, overflowOf, percent, placeOf, UNMEASURED, valueOf } from "../census-words.js";
import { harmless, plural } from "../terminal-text.js";
import type { PageData, PageRow } from "./browser/data.js";
import { drawDetail, keywordsOf, type Shown } from "./detail.js";
import { AXIS_MEANINGS, HAZARD_TAGS, KIND_MEANINGS, OVERFLOW_MEANINGS, SOURCE_MEANINGS } from "./glossary.js";
import { swatch, term, UNMEASURED_MEANING } from "./glossary.js";
import { type Content, FragmentStore, html, type Markup } from "./markup.js";

interface Column {
  name: string;
  draw(shown: Shown): Content;
  /** `index` is the cap's place in the order of files and lines. */
  sortKey(cap: CensusCap, index: number): number | string | null;
  appliesTo?(census: Census): boolean;
}

interface Facet {
  name: string;
  /** The order of its values, where that is not the alphabet's. */
  order?: readonly string[];
  read(shown: Shown): string | string[];
}

function drawName({ cap, fileOf }: Shown): Markup {
  const tags = cap.hazards.map((hazard) => html` ${term(HAZARD_TAGS[hazard], HAZARDS[hazard], "tag")}`);
  const file = fileOf(cap.file);
  return html`<button aria-expanded="false">${harmless(cap.key)}</button>
    <span class="place note">${file.linkTo(cap.line, html`${file.name}:${cap.line}:${cap.column}`)}</span>${tags}
    <p class="ranked-for sentence">${harmless(cap.rankedFor)}</p>`;
}

function drawValue({ cap, listed }: Shown): Content {
  if (listed === null || listed === cap.value) return valueOf(cap);
  return html`<strong class="wrong">${valueOf(cap)}</strong>
    <span class="note wrong">its entry says ${formatNumber(listed)}</span>`;
}

function drawKind({ cap: { kind, source } }: Shown): Markup {
  const origin = source !== "code" && term(source, SOURCE_MEANINGS[source], "note");
  return html`${term(kind, KIND_MEANINGS[kind])} ${origin}`;
}

function rulesOf({ findings }: Shown): (keyof typeof RULE_DESCRIPTIONS)[] {
  return [...new Set(findings.map(({ rule }) => rule))];
}

function drawStatus(shown: Shown): Markup {
  const faults = rulesOf(shown).map((rule) => html` ${term(rule, RULE_DESCRIPTIONS[rule].full, "note wrong")}`);
  const { status, until, gate } = shown.cap;
  const outside = gate === "outside" && html`<span class="note">outside the gate</span>`;
  return html`${status} ${until && html`<span class="note">until ${until}</span>`} ${outside}${faults}`;
}

function drawMeasured({ cap: { measured } }: Shown): Markup {
  if (!measured) return term(UNMEASURED, UNMEASURED_MEANING, "unmeasured");
  const verdict = measured.cut === 0 ? "never cut" : `cut ${percent(measured.cut, measured.calls)}`;
  return html`${verdict} <span class="note">in ${plural(measured.calls, "call")}</span>`;
}

const COLUMNS: Column[] = [
  {
    name: "rank",
    draw: ({ cap: { rank } }) =>
      html`<span class="rank ${rank <= FIRST_SHOWN && "first"}">${formatNumber(rank)}</span>`,
    sortKey: (cap) => cap.rank,
  },
  { name: "cap", draw: drawName, sortKey: (_, index) => index },
  {
    name: "change",
    draw: ({ cap }) => cap.change,
    sortKey: (cap) => cap.change ?? null,
    appliesTo: ({ since }) => since !== null,
  },
  { name: "value", draw: drawValue, sortKey: (cap) => cap.value },
  { name: "kind", draw: drawKind, sortKey: (cap) => cap.kind },
  {
    name: "overflow",
    draw: ({ cap }) => html`${swatch(cap.overflow)}${overflowOf(cap)}`,
    sortKey: (cap) => OVERFLOW_ORDER.indexOf(cap.overflow),
  },
  {
    name: "axis",
    draw: ({ cap }) => cap.axis ?? html`<span class="quiet">unknown</span>`,
    sortKey: (cap) => AXIS_NAMES.indexOf(cap.axis ?? "unknown"),
  },
  { name: "status", draw: drawStatus, sortKey: (cap) => STATUSES.indexOf(cap.status) },
  {
    name: "owner",
    draw: ({ cap }) => cap.owners.map((owner) => html`<span class="note">${harmless(owner)}</span> `),
    sortKey: ({ owners }) => owners.join() || null,
    appliesTo: ({ caps }) => caps.some(({ owners }) => owners.length > 0),
  },
  {
    name: "measured",
    draw: drawMeasured,
    sortKey: ({ measured }) => measured && measured.cut / measured.calls,
    appliesTo: ({ ledger }) => ledger !== null,
  },
];

function measuredState({ cap: { measured } }: Shown): string {
  return !measured ? UNMEASURED : measured.breakdown.some(({ cut }) => cut > 0) ? "cut" : "never cut";
}

/** Those on its own axis, so that the picture can divide an axis among them. */
function receiversOf({ cap }: Shown): string[] {
  return valuesOf({ ...cap, receivers: cap.receivers.filter(({ axis }) => axis === cap.axis) }, "receiver").map(
    harmless,
  );
}

/** The picture needs these, whatever their values. */
const DRAWN: Facet[] = [
  { name: "overflow", order: OVERFLOW_ORDER, read: ({ cap }) => cap.overflow },
  { name: "axis", order: AXIS_NAMES, read: ({ cap }) => cap.axis ?? "unknown" },
  { name: "receiver", read: receiversOf },
  { name: "figures", read: ({ cap }) => (isRealCap(cap) && cap.change !== "removed" ? "in" : "out") },
];

/** Each of these is offered where it tells some rows from others. */
const FACETS: Facet[] = [
  { name: "status", order: STATUSES, read: ({ cap }) => cap.status },
  { name: "kind", order: FILTER_VALUES.kind, read: ({ cap }) => cap.kind },
  { name: "unit", order: FILTER_VALUES.unit, read: ({ cap }) => cap.unit },
  { name: "source", order: SOURCES, read: ({ cap }) => cap.source },
  { name: "owner", read: ({ cap }) => valuesOf(cap, "owner").map(harmless) },
  { name: "gate", read: ({ cap }) => cap.gate },
  { name: "finding", read: rulesOf },
  { name: "change", order: CHANGES, read: ({ cap }) => cap.change ?? [] },
  { name: "measured", read: measuredState },
];

function drawSelect(name: string, values: readonly string[]): Markup {
  return html`<select class="control" name="${name}" aria-label="${name}">
    <option value="">${name}: all</option>
    ${values.map((value) => html`<option value="${value}">${value}</option>`)}
  </select>`;
}

function drawFilter(facet: Facet, caps: readonly Shown[]): Content {
  const values = new Set(caps.flatMap((shown) => facet.read(shown)));
  if (facet.name !== "figures") {
    return drawSelect(facet.name, facet.order?.filter((value) => values.has(value)) ?? [...values].sort());
  }
  const left = [caps.some(({ cap }) => !isRealCap(cap)) && "not-a-cap", caps.some(isRemoved) && "removed"];
  return (
    values.has("out") &&
    html`<label><input type="checkbox" name="figures" value="in" /> hide ${left.filter(Boolean).join(" and ")}</label>`
  );
}

function isRemoved({ cap }: Shown): boolean {
  return cap.change === "removed";
}

function foldersOf(caps: readonly Shown[]): string[] {
  const files = [...new Set(caps.map(({ cap }) => harmless(cap.file)))];
  const folders = files.flatMap((file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1)));
  return [...new Set(folders)].sort();
}

/** The table's frame, and the data from which the script fills it. `caps` are in the census's order. */
export function drawCapTable(census: Census, caps: readonly Shown[]): { frame: Markup; data: PageData } {
  const columns = COLUMNS.filter((column) => column.appliesTo?.(census) ?? true);
  const differs = (facet: Facet): boolean => new Set(caps.map((shown) => String(facet.read(shown)))).size > 1;
  const facets = [...DRAWN, ...FACETS.filter(differs)];
  const sharingId = groupBy(caps, ({ cap }) => cap.id);
  const store = new FragmentStore();

  const drawRow = (shown: Shown, index: number): PageRow => {
    const { cap } = shown;
    const cells = columns.map((column) => html`<td class="cell-${column.name}">${column.draw(shown)}</td>`);
    const detail = drawDetail(shown, { caps: caps.length, hasLedger: census.ledger !== null });
    const isAlone = sharingId.get(cap.id)?.length === 1;
    return {
      anchor: harmless(isAlone ? cap.id : `${placeOf(cap)}${isRemoved(shown) ? ":removed" : ""}`),
      file: harmless(cap.file),
      row: store.add(
        html`<tr class="row ${shown.findings.length > 0 && "faulty"}" data-open>
          ${cells}
        </tr>`,
      ),
      detail: store.add(detail),
      keywords: store.add(keywordsOf(shown)),
      facets: facets.map((facet) => facet.read(shown)),
      sortKeys: columns.map((column) => column.sortKey(cap, index)),
    };
  };
  const rows = [...caps.entries()]
    .sort(([, a], [, b]) => a.cap.rank - b.cap.rank)
    .map(([index, shown]) => drawRow(shown, index));

  const frame = html`<section class="card" id="caps" tabindex="-1">
    <header>
      <h2>${census.since ? harmless(describeSince(census.since)) : "Every cap, riskiest first"}</h2>
      <p class="note">
        <dfn>Rank</dfn> is the order of expected harm, and the line under each name says why. Open a row for its code,
        its routes and the commands that deal with it.
      </p>
    </header>
    <form id="filters" role="search" autocomplete="off">
      <input class="control" id="search" name="search" type="search" aria-label="search" placeholder="Search ( / )" />
      ${drawSelect("folder", foldersOf(caps))} ${facets.map((facet) => drawFilter(facet, caps))}
    </form>
    <p class="note" id="tally">
      <span id="count" role="status"></span> <button class="link" id="deep" data-deep hidden></button>
      <button class="link" id="clear" data-clear hidden>Clear filters</button>
    </p>
    <noscript>The table needs JavaScript. The same rows come from: caplint census --all</noscript>
    <table id="rows">
      <thead>
        <tr>
          ${columns.map(({ name }) => html`<th scope="col" data-sort="${name}"><button>${name}</button></th>`)}
        </tr>
      </thead>
    </table>
    <button class="control" id="more" data-more hidden>Show more</button>
  </section>`;
  const names = { facets: facets.map(({ name }) => name), columns: columns.map(({ name }) => name) };
  return { frame, data: { ...store.stored, ...names, rows, axes: AXIS_MEANINGS, overflows: OVERFLOW_MEANINGS } };
}
