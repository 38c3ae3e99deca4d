import { describe, test } from "node:test";

import {
  handOn,
  hostRoom,
  inspect,
  joinAs,
  newVisitor,
  showPodium,
  solveByTyping,
  startMatch,
  startService,
  typeAnswer,
  withBrowser,
} from "./visitor.js";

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
      await page.locator(".board .primary:visible").click();
      await handOn(page);
      await page.locator(".board .actions button:visible").last().click();
      await page.locator(".lesson").waitFor();
      await inspect(page, "a hand that was given up");

      await page.goto(`${url}/?daily`);
      await solveByTyping(page);
      await page.locator(".won").waitFor();
      await page.locator(".actions .primary").click();
      await inspect(page, "daily");

      await page.goto(`${url}/?solve`);
      await page.locator(".examples").waitFor();
      await inspect(page, "solve");
      await page.locator(".examples a").first().click();
      await page.locator(".solutions details").first().waitFor();
      await inspect(page, "solutions");

      await page.goto(`${url}/?chat`);
      await page.locator(".chips button").first().click();
      await page.locator(".bubble .small-hand").waitFor();
      await inspect(page, "chat");

      await page.goto(`${url}/?room`);
      await page.locator(".race > .primary").waitFor();
      await inspect(page, "race");
      const link = await hostRoom(page, url);
      const guest = await newVisitor(t, screen);
      await guest.goto(link);
      await guest.locator("[autocomplete=nickname]").waitFor();
      await inspect(guest, "a room's door");
      await joinAs(guest, "W".repeat(32));
      await inspect(guest, "a room");
      await inspect(page, "a host's room");
      const screenTab = await page.context().newPage();
      await screenTab.setViewportSize({ width: 1280, height: 720 });
      await screenTab.goto(`${link}&screen`);
      await screenTab.locator(".chip").waitFor();
      await inspect(screenTab, "the projector's lobby");
      await startMatch(page, "1");
      await handOn(guest);
      await inspect(guest, "a match");
      await inspect(screenTab, "the projector's hand");
      await solveByTyping(guest);
      await guest.locator(".lesson").waitFor();
      await page.locator(".running button").nth(2).click();
      await inspect(guest, "a hand's working");
      await inspect(screenTab, "the projector's working");
      await showPodium(page);
      await guest.locator(".podium").waitFor();
      await inspect(guest, "a podium");
      await page.locator(".sheet table").waitFor();
      await inspect(page, "the results");
      await inspect(screenTab, "the projector's podium");
    });
  }
});
