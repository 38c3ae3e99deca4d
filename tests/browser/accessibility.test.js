import assert from "node:assert/strict";
import { describe, test } from "node:test";

import axe from "axe-core";

import {
  handOn,
  joinAs,
  newVisitor,
  solveByTyping,
  startService,
  typeAnswer,
  withBrowser,
} from "./visitor.js";

/** @type {(page: import("./visitor.js").Page, view: string) => Promise<void>} */
async function inspect(page, view) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations, passes } = await page.evaluate("axe.run()");
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], view);
  assert.ok(passes.length > 0, view);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${view} is ${overflow} px too wide`);
}

/** @type {import("playwright-core").BrowserContextOptions[]} */
const screens = [
  { colorScheme: "light", locale: "en-GB", viewport: { width: 320, height: 640 } },
  { colorScheme: "dark", locale: "zh-CN", viewport: { width: 1280, height: 800 } },
];

describe("accessibility", () => {
  withBrowser();

  for (const screen of screens) {
    test(`axe passes every view: ${screen.colorScheme}, ${screen.locale}`, async (t) => {
      const { url } = await startService(t);
      const page = await newVisitor(t, screen);

      await page.goto(url);
      await handOn(page);
      await typeAnswer(page, "1 2 3 4");
      await inspect(page, "play");
      await solveByTyping(page);
      await page.locator(".won").waitFor();
      await inspect(page, "a won hand");

      await page.goto(`${url}/?daily`);
      await solveByTyping(page);
      await page.locator(".won").waitFor();
      await page.locator(".actions .primary").click();
      await inspect(page, "daily");

      await page.goto(`${url}/?solve`);
      await page.locator(".examples").waitFor();
      await inspect(page, "solve");
      await page.locator(".examples a").first().click();
      await page.locator("details").waitFor();
      await inspect(page, "solutions");

      await page.goto(`${url}/?chat`);
      await page.locator(".chips button").first().click();
      await page.locator(".bubble .small-hand").waitFor();
      await inspect(page, "chat");

      await page.goto(`${url}/?room`);
      await page.locator(".race > .primary").waitFor();
      await inspect(page, "race");
      await page.locator(".race > .primary").click();
      await page.locator("[autocomplete=nickname]").waitFor();
      await inspect(page, "a room's door");
      await joinAs(page, "W".repeat(32));
      await inspect(page, "a room");
      await page.locator(".panel .primary").click();
      await handOn(page);
      await inspect(page, "a match");
    });
  }
});
