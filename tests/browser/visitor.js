import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { after, before } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { Service } from "../e2e/service.js";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("node:test").TestContext} Test
 */

const patienceMs = 90_000;
const hoursPastNoon = new Date().getUTCHours() - 12;
/** So that no visitor's day ends during a test. */
export const zoneAtNoon = `Etc/GMT${hoursPastNoon < 0 ? "" : "+"}${hoursPastNoon}`;
const browserNames = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
/** @type {Record<string, string>} */
const operatorNames = { "+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide" };

/** @type {import("playwright-core").Browser} */
let browser;

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = browserNames.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error("these tests need Chromium on the PATH: apt install chromium");
  return found;
}

/** Call it inside a `describe`, whose tests then share one browser. */
export function withBrowser() {
  before(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), timeout: patienceMs });
  });
  after(() => browser.close());
}

/** No round times out by accident. @type {(test: Test, settings?: object, folder?: string) => Promise<Service>} */
export const startService = (test, settings, folder) =>
  Service.start(test, { "game.round_seconds": "3600", ...settings }, folder);

/**
 * A new visitor on a phone. A script error or a breach of the page's policy fails the test.
 * @param {Test} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newVisitor(test, options) {
  const context = await browser.newContext({
    viewport: { width: 390, height: 844 },
    locale: "en-GB",
    reducedMotion: "reduce",
    timezoneId: zoneAtNoon,
    ...options,
  });
  context.setDefaultTimeout(patienceMs);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack || `${error.name}: ${error.message}`));
  page.on("console", (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** A new visitor to a new service. @type {(test: Test, query: string, options?: object) => Promise<Page>} */
export async function open(test, query, options) {
  const service = await startService(test);
  const page = await newVisitor(test, options);
  await page.goto(`${service.url}/${query}`);
  return page;
}

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Waits until the text is on show. @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const sees = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** The four cards, once they are dealt and can be tapped. @param {Page} page */
export async function handOn(page) {
  const cards = page.locator(".card:enabled:visible");
  await cards.nth(3).waitFor();
  return cards.evaluateAll((all) => all.map((card) => Number(card.ariaLabel)));
}

/** @type {(page: Page, hand: number[]) => Promise<{text: string, steps: string[][]}>} */
export async function solutionOf(page, hand) {
  const response = await fetch(new URL(`web/solve?text=${hand}`, page.url()));
  return (await response.json()).hands[0].solutions[0];
}

/** @type {(page: Page, left: string, operator: string, right: string) => Promise<void>} */
export async function tapStep(page, left, operator, right) {
  /** @type {(value: string, pressed?: boolean) => import("playwright-core").Locator} */
  const card = (value, pressed) =>
    page.getByRole("button", { name: value, exact: true, disabled: false, pressed }).first();
  if ((await card(left, true).count()) === 0) await card(left).click();
  await press(page, operatorNames[operator]);
  await card(right, false).click();
}

/** @param {Page} page */
export async function solveByTaps(page) {
  const { steps } = await solutionOf(page, await handOn(page));
  for (const [left, operator, right] of steps) await tapStep(page, left, operator, right);
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function typeAnswer(page, text) {
  await page.locator(".entry input:visible, .entry textarea:visible").fill(text);
  await page.keyboard.press("Enter");
}

/** @param {Page} page */
export async function solveByTyping(page) {
  await typeAnswer(page, (await solutionOf(page, await handOn(page))).text);
}

/** Gives a name at a room's door. @type {(page: Page, name: string) => Promise<void>} */
export async function joinAs(page, name) {
  await page.locator("[autocomplete=nickname]").fill(name);
  await page.keyboard.press("Enter");
  await page.locator(".scores:visible").getByText(name, { exact: true }).waitFor();
}

/** Makes a room, plays too if given a name, and gives its link. @type {(page: Page, url: string, name?: string) => Promise<string>} */
export async function hostRoom(page, url, name) {
  await page.goto(`${url}/?room`);
  await page.locator(".race > .primary").click();
  await page.locator(".digits").waitFor();
  if (name) {
    await page.locator(".scores ~ .actions button").first().click();
    await joinAs(page, name);
  }
  return page.url();
}

/** @type {(page: Page, rounds: string) => Promise<void>} */
export async function startMatch(page, rounds) {
  await page.locator(".match-form select").nth(1).selectOption(rounds);
  await page.locator(".match-form .primary").click();
}

/** Cuts short the look at the last hand's working. @param {Page} host */
export const showPodium = (host) => host.locator(".running button:nth-child(2):enabled").click();

/** Checks accessibility, and that nothing is too wide. @type {(page: Page, view: string) => Promise<void>} */
export async function inspect(page, view) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations, passes } = await page.evaluate("axe.run()");
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], view);
  assert.ok(passes.length > 0, view);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${view} is ${overflow} px too wide`);
}
