import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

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
export async function openCensus(project, { args = [], cwd, ...contextOptions } = {}) {
  const file = project.path("census.html");
  const { status, stderr } = project.caplint(["census", "--out", file, ...args], { cwd });
  expect(status, stderr).toBe(0);
  const url = pathToFileURL(file).href;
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

export const keys = (page) => page.locator("#rows .cell-cap button").allTextContents();
export const count = (page) => page.getByRole("status").textContent();
export const sortBy = (page, name) => page.locator("thead").getByRole("button", { name }).click();

/** Gives the row together with what it opened to. */
export async function openRow(page, name) {
  const button = page.getByRole("button", { name, exact: true });
  await button.click();
  return page.locator("#rows tbody", { has: button });
}
