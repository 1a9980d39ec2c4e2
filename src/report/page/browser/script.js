// Runs in the browser, inlined as it stands. It searches, filters, sorts and opens rows that are already rendered.
/* global document, getSelection, location, history, window, HTMLElement, HTMLFormElement, HTMLInputElement, HTMLSelectElement */
/** @import { PageRow } from "./data.js" */

// @kept failure: Drawing 10,000 rows at once froze the page for four seconds
const FIRST_DRAWN = 100;

/**
 * @template {HTMLElement} Found
 * @param {string} id
 * @param {new () => Found} type
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}`);
  return element;
}

const form = byId("filters", HTMLFormElement);
const search = byId("search", HTMLInputElement);
const selects = [...form.querySelectorAll("select")];
const body = byId("rows", HTMLElement);
const collator = new Intl.Collator("en", { numeric: true });

/** @type {PageRow[]} */
const allRows = JSON.parse(byId("data", HTMLElement).textContent);
/** @type {WeakMap<Element, PageRow>} */
const rowOfElement = new WeakMap();
let order = { column: "rank", direction: 1 };
let sortedRows = allRows;
let matchingRows = allRows;
let drawn = 0;

/** @param {PageRow} a @param {PageRow} b */
function compareRows(a, b) {
  const [left = null, right = null] = [a.sortKeys[order.column], b.sortKeys[order.column]];
  if (left === null || right === null) return Number(left === null) - Number(right === null);
  return order.direction * (typeof left === "number" ? left - Number(right) : collator.compare(left, String(right)));
}

/** @param {number} count */
function drawMore(count) {
  const batch = matchingRows.slice(drawn, drawn + count);
  const template = document.createElement("template");
  template.innerHTML = batch.map(({ row }) => row).join("");
  const elements = [...template.content.children];
  elements.forEach((element, index) => rowOfElement.set(element, /** @type {PageRow} */ (batch[index])));
  body.append(template.content);
  drawn += batch.length;

  const [shown, matching, total] = [drawn, matchingRows.length, allRows.length].map((n) => n.toLocaleString("en"));
  const hidden = matchingRows.length - drawn;
  byId("count", HTMLElement).textContent =
    (matching === total ? `Showing ${shown} of ${total}.` : `${matching} of ${total} match; showing ${shown}.`) +
    (hidden > 0 ? ` ${hidden.toLocaleString("en")} more not shown.` : "");
  byId("more", HTMLElement).hidden = hidden === 0;
  return elements[0];
}

function redraw() {
  const words = search.value.toLowerCase().split(/\s+/);
  const chosen = selects.filter((select) => select.value !== "").map(({ name, value }) => ({ name, value }));
  matchingRows = sortedRows.filter(
    ({ facets, searchText }) =>
      chosen.every(({ name, value }) => facets[name] === value) && words.every((word) => searchText.includes(word)),
  );
  byId("clear", HTMLElement).hidden = chosen.length === 0 && search.value === "";
  body.replaceChildren();
  drawn = 0;
  drawMore(FIRST_DRAWN);
}

/** @param {string} query The filters as a query string; those that it does not name are cleared. */
function applyFilters(query) {
  const values = new URLSearchParams(query);
  for (const control of [search, ...selects]) {
    control.value = values.get(control.name) ?? "";
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.value = "";
  }
  redraw();
}

/** The address holds the filters, so that a link opens the same view. */
function rememberFilters() {
  const chosen = [search, ...selects].filter(({ value }) => value !== "").map(({ name, value }) => [name, value]);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
}

function jumpToTable() {
  const table = byId("caps", HTMLElement);
  table.focus({ preventScroll: true });
  table.scrollIntoView();
}

/**
 * What a click does, by the attribute of the nearest element that has one.
 * @type {Record<string, (element: Element, value: string) => void>}
 */
const ACTIONS = {
  "data-filter"(_, query) {
    applyFilters(query);
    rememberFilters();
    jumpToTable();
  },
  "data-jump": jumpToTable,
  "data-clear"() {
    applyFilters("");
    rememberFilters();
    search.focus();
  },
  "data-sort"(header, column) {
    order = { column, direction: order.column === column ? -order.direction : 1 };
    document.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", order.direction > 0 ? "ascending" : "descending");
    sortedRows = allRows.toSorted(compareRows);
    redraw();
  },
  "data-more"() {
    const firstNew = drawMore(drawn);
    firstNew?.querySelector("button")?.focus();
  },
  "data-open"(row) {
    const button = row.querySelector("button");
    const open = button?.getAttribute("aria-expanded") === "true";
    button?.setAttribute("aria-expanded", String(!open));
    if (open) row.nextElementSibling?.remove();
    else row.insertAdjacentHTML("afterend", rowOfElement.get(row)?.detail ?? "");
  },
  async "data-copy"(button) {
    const command = button.previousElementSibling;
    if (!command) return;
    try {
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(command);
      button.textContent = "Selected";
    }
  },
};

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  for (const [attribute, act] of Object.entries(ACTIONS)) {
    const element = target.closest(`[${attribute}]`);
    if (element) act(element, element.getAttribute(attribute) ?? "");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus();
});

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  redraw();
  rememberFilters();
});
window.addEventListener("hashchange", () => applyFilters(location.hash.slice(1)));
applyFilters(location.hash.slice(1));
