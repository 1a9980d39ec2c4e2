/* global document, location */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createProject, REPOSITORY } from "../project.js";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const HOSTILE = "</script><img src=https://example.invalid/x.png onerror=alert(1)><!-- `|` &amp; $& \"'";

const SOURCES = {
  "src/chat/post.js": `export const POST_MAX = 35_000;
export function post(text) {
  if (text.length > POST_MAX) throw new Error(\`Too long: \${text.length}\`);
  return text;
}
`,
  "src/chat/title.js": `export const title = (text) => text.slice(0, 80);\n`,
  "src/tools/read.js": `export const read = (body) => body.slice(0, 9000);\n`,
  "src/tools/search.js": `export const search = (text) => (text.length > 300 ? text.slice(0, 300) + "..." : text);\n`,
  "src/tools/read.test.js": "",
  "KEPT.yaml": `version: 1
caps:
  src/chat/post.js:
    POST_MAX: { value: 35000, door: The chat service rejects longer posts }
  src/tools/read.js:
    read:body.slice: { value: 9000, failure: A log file overran the context window, axis: prompt }
`,
};
const BY_RANK = ["read:body.slice", "title:text.slice", "search:text.slice", "POST_MAX"];

let browser;

beforeAll(async () => {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const executablePath = BROWSER_NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(
    (file) => fs.existsSync(file),
  );
  if (!executablePath) throw new Error(`These tests need one of these on PATH: ${BROWSER_NAMES.join(", ")}`);
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

/** Opens a project's page from the disk. Any error, dialog or request beyond the page itself fails the test. */
async function openCensus(project, { args = [], ...contextOptions } = {}) {
  expect(project.caplint(["census", "--out", "census.html", ...args])).toMatchObject({ status: 0 });
  const url = pathToFileURL(project.path("census.html")).href;
  const context = await browser.newContext({ offline: true, ...contextOptions });
  const page = await context.newPage();
  const incidents = [];
  page.on("request", (request) => request.url().startsWith(url) || incidents.push(`request: ${request.url()}`));
  page.on("pageerror", (error) => incidents.push(`error: ${error.message}`));
  page.on("console", (message) => incidents.push(`console: ${message.text()}`));
  page.on("dialog", (dialog) => incidents.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  onTestFinished(async () => {
    await context.close();
    expect(incidents).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const keys = (page) => page.locator("#rows .cell-cap button").allTextContents();
const count = (page) => page.getByRole("status").textContent();
const sortBy = (page, name) => page.locator("thead").getByRole("button", { name }).click();

test("the script agrees with the browser's types", () => {
  const args = ["node_modules/typescript/bin/tsc", "--project", "src/report/page/browser"];
  const result = spawnSync(process.execPath, args, { cwd: REPOSITORY, encoding: "utf8" });
  expect(result).toMatchObject({ stdout: "", status: 0 });
});

test("shows the headline, the charts, the caps by rank and the gaps", async () => {
  const page = await openCensus(createProject(SOURCES));
  const bars = (id) => page.locator(`${id} .bar`).evaluateAll((all) => all.map((bar) => bar.ariaLabel));

  expect(await page.locator("h1").textContent()).toBe("4 caps in 4 scanned files: 3 can shorten content");
  expect(await page.locator(".figures strong").allTextContents()).toEqual(["3", "2", "0", "1"]);
  expect(await bars("#by-axis")).toEqual(["1 silent", "none", "none", "none", "1 silent, 1 marked, 1 refused"]);
  expect(await bars("#by-folder")).toEqual(["1 silent, 1 refused", "1 silent, 1 marked"]);
  expect(await keys(page)).toEqual(BY_RANK);
  expect(await page.locator("#gaps summary").textContent()).toBe("1 path skipped (1 test)");
});

test("searches and filters, and keeps the view in its address", async () => {
  const page = await openCensus(createProject(SOURCES));

  await page.getByRole("searchbox").fill("CONTEXT overran");
  expect(await keys(page)).toEqual(["read:body.slice"]);
  await page.getByRole("searchbox").fill("src/chat");
  await page.getByRole("combobox", { name: "overflow" }).selectOption("silent");
  expect(await keys(page)).toEqual(["title:text.slice"]);
  expect(await count(page)).toBe("1 of 4 match; showing 1.");

  await page.reload();
  expect(await page.evaluate(() => location.hash)).toBe("#search=src%2Fchat&overflow=silent");
  expect(await keys(page)).toEqual(["title:text.slice"]);

  await page.getByRole("button", { name: "Clear filters" }).click();
  expect(await keys(page)).toEqual(BY_RANK);
  await page.locator("#by-folder .tone-marked").click();
  expect(await keys(page)).toEqual(["search:text.slice"]);
});

test("sorts by a column, both ways, and numbers as numbers", async () => {
  const page = await openCensus(createProject(SOURCES));
  const ascending = ["title:text.slice", "search:text.slice", "read:body.slice", "POST_MAX"];

  await sortBy(page, "value");
  expect(await keys(page)).toEqual(ascending);
  await sortBy(page, "value");
  expect(await keys(page)).toEqual(ascending.toReversed());
  expect(await page.locator("[aria-sort]").getAttribute("aria-sort")).toBe("descending");
});

test("opens a row to its code, uses, reason and commands, by keyboard alone", async () => {
  const page = await openCensus(createProject(SOURCES), { permissions: ["clipboard-read", "clipboard-write"] });
  const tabTo = async (text) => {
    const controls = await page.locator("button, input, select, summary, [tabindex]").count();
    for (let step = 0; step < controls; step++) {
      await page.keyboard.press("Tab");
      if (await page.evaluate((wanted) => document.activeElement.textContent === wanted, text)) return;
    }
    throw new Error(`Tab never reaches ${text}`);
  };

  await page.keyboard.press("/");
  await page.keyboard.type("post_max");
  await tabTo("POST_MAX");
  await page.keyboard.press("Enter");
  const detail = await page.locator(".detail").innerText();
  expect(detail).toContain("1 │ export const POST_MAX = 35_000;");
  expect(detail).toContain("3 │   if (text.length > POST_MAX) throw");
  expect(detail).toContain("door: The chat service rejects longer posts");

  await tabTo("Copy");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("caplint why 'src/chat/post.js#POST_MAX'");

  await page.getByRole("button", { name: "POST_MAX" }).press("Space");
  expect(await page.locator(".detail").count()).toBe(0);
});

test("hostile source, reasons and file names stay text", async () => {
  const file = "src/<img src=x onerror=alert(1)>/'&.js";
  const page = await openCensus(
    createProject({
      [file]: `// ${HOSTILE}\n// @kept door: ${HOSTILE}\nexport const cut = (text) => text.slice(0, 200);\n`,
      "src/<script>alert(1).js": "export const = <b>",
    }),
  );

  await page.locator("#by-folder button").click();
  await page.locator("#rows .row").click();
  expect(await page.locator("#rows .cell-cap .note").textContent()).toBe(`${file}:3:44`);
  expect(await page.locator(".detail pre").first().textContent()).toContain(`// ${HOSTILE}`);
  expect(await page.locator(".detail dd").allTextContents()).toContain(`door: ${HOSTILE}`);
  expect(await page.locator("#gaps").innerText()).toContain("src/<script>alert(1).js");
  expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([0, 2]);
});

test("an unmeasured cap is a gap, which sorts last both ways", async () => {
  const record = (id, value, totals) =>
    JSON.stringify({
      ...{ caplint: 1, id, value, unit: "chars", axis: null, consumer: null },
      ...{ calls: 8, size: 4000, largest: 900, distribution: [], ...totals },
    });
  const ledger = [
    record("src/chat/title.js#title:text.slice", 80, { cut: 2, cutSize: 1000, dropped: 840 }),
    record("src/chat/post.js#POST_MAX", 35000, { cut: 0, cutSize: 0, dropped: 0 }),
  ];
  const project = createProject({ ...SOURCES, "ledger.jsonl": ledger.join("\n") });
  const page = await openCensus(project, { args: ["--ledger", "ledger.jsonl"] });
  const cells = () => page.locator("#rows .cell-measured").allInnerTexts();

  await sortBy(page, "measured");
  expect(await cells()).toEqual(["never cut in 8 calls", "cut 25.0% in 8 calls", "unmeasured", "unmeasured"]);
  await sortBy(page, "measured");
  expect(await cells()).toEqual(["cut 25.0% in 8 calls", "never cut in 8 calls", "unmeasured", "unmeasured"]);
  expect(await page.locator("#loss .unmeasured").count()).toBe(4);
});

test("a removed cap opens to the code that it had", async () => {
  const project = createProject(SOURCES);
  project.commit();
  project.write({ "src/chat/title.js": "export const title = (text) => text;\n" });
  const page = await openCensus(project, { args: ["--since", "HEAD"] });

  await page.locator("#rows .row").click();
  expect(await page.locator("#rows .cell-change").allTextContents()).toEqual(["removed"]);
  expect(await page.locator(".detail pre").allTextContents()).toEqual([expect.stringContaining("text.slice(0, 80)")]);
});

test("fits a narrow screen, with a row open, and follows the colour scheme", async () => {
  const page = await openCensus(createProject(SOURCES), { viewport: { width: 320, height: 640 } });
  const lightness = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    const color = await page.locator("body").evaluate((body) => body.computedStyleMap().get("background-color") + "");
    return Number(/\d+/.exec(color)[0]);
  };

  await page.getByRole("button", { name: "POST_MAX" }).click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect(await lightness("light")).toBeGreaterThan(200);
  expect(await lightness("dark")).toBeLessThan(50);
});

test("with 10,000 caps it draws a batch at a time, and searches them all", async () => {
  const source = (file) =>
    Array.from({ length: 100 }, (_, line) => `export const f${file}_${line} = (text) => text.slice(0, 200);\n`).join(
      "",
    );
  const files = Array.from({ length: 100 }, (_, file) => [`src/m${file}/a.js`, source(file)]);
  const page = await openCensus(createProject(Object.fromEntries(files)));

  expect(await count(page)).toBe("Showing 100 of 10,000. 9,900 more not shown.");
  await page.getByRole("button", { name: "Show more" }).click();
  expect(await page.locator("#rows .row").count()).toBe(200);
  await page.getByRole("searchbox").fill("f99_99");
  expect(await keys(page)).toEqual(["f99_99:text.slice"]);
});
