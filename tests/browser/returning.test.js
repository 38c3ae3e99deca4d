import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  follow,
  handOn,
  hostRoom,
  inspect,
  newVisitor,
  open,
  press,
  sees,
  solutionOf,
  solveByTaps,
  solveByTyping,
  startService,
  tapStep,
  typeAnswer,
  withBrowser,
} from "./visitor.js";

/**
 * The service's date turns when the visitor's zone moves 24 hours east, and the page's countdown
 * ends when its own clock jumps.
 * @param {import("./visitor.js").Test} t
 */
async function beforeMidnight(t) {
  const service = await startService(t);
  const page = await newVisitor(t);
  let zone = "UTC-12";
  await page.route("**/web/chats/*", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), zone } }),
  );
  await page.clock.install();
  await page.goto(`${service.url}/?daily`);
  const passMidnight = () => {
    zone = "UTC+12";
    return page.clock.fastForward("24:00:01");
  };
  return { page, passMidnight };
}

/** @type {(page: import("./visitor.js").Page, label: string) => import("playwright-core").Locator} */
const figure = (page, label) =>
  page.locator(":not(.won) > .figures div", { hasText: label }).locator("dd");

describe("coming back", () => {
  withBrowser();

  test("past midnight an unsolved puzzle stays, with its hints, and still counts", async (t) => {
    const { page, passMidnight } = await beforeMidnight(t);
    const hand = await handOn(page);
    await press(page, /^Hint/);
    await sees(page, "💡");
    const first = await page.locator(".hints li").textContent();
    await passMidnight();
    await page.getByRole("link", { name: "Today's puzzle" }).waitFor();
    await press(page, /^Hint/);
    await page.locator(".hints li").nth(1).waitFor({ state: "attached" });
    assert.equal(await page.locator(".hints li:visible").textContent(), first);
    assert.deepEqual(await handOn(page), hand);
    await solveByTaps(page);
    await sees(page, "It counts for your streak");
    await follow(page, "Today's puzzle");
    await solveByTyping(page);
    await figure(page, "Day streak").getByText("2").waitFor();
    assert.equal(await page.locator(".calendar .solved").count(), 2);
  });

  test("at midnight a player who has only thought keeps their cards", async (t) => {
    const { page, passMidnight } = await beforeMidnight(t);
    const hand = await handOn(page);
    await passMidnight();
    await sees(page, "Yesterday's puzzle still counts");
    assert.deepEqual(await handOn(page), hand);
  });

  test("a solved page has the ranking, and turns to the new day", async (t) => {
    const { page, passMidnight } = await beforeMidnight(t);
    const hand = await handOn(page);
    await solveByTyping(page);
    await page.locator(".own-row", { hasText: /^1Player \w{4}you/ }).waitFor();
    await page.getByLabel("Your name on the ranking").fill("<b>Ann</b>");
    await press(page, "Save");
    await page.locator(".own-row").getByText("<b>Ann</b>").waitFor();
    await inspect(page, "a solved daily puzzle");
    await passMidnight();
    assert.notDeepEqual(await handOn(page), hand);
  });

  test("the day is the browser's, an old puzzle can be played, and a future one not", async (t) => {
    const timeZone = "Pacific/Pago_Pago";
    const page = await open(t, "?daily", { timezoneId: timeZone });
    await sees(page, new Date().toLocaleDateString("en", { weekday: "long", timeZone }));
    await page.locator(".calendar a").first().click();
    await sees(page, "just for fun");
    await solveByTaps(page);
    await sees(page, "Correct!");
    assert.equal(await figure(page, "Day streak").textContent(), "0");
    await page.goto(new URL("?daily=99999", page.url()).href);
    await sees(page, "The puzzles so far");
  });

  test("Daily takes no other sum, no slip forfeits it, and Give up asks first", async (t) => {
    const page = await open(t, "?daily");
    const hand = await handOn(page);
    await page.goto(new URL(`?solve=${hand}&target=10`, page.url()).href);
    await page.getByRole("heading", { name: /solution/ }).waitFor();
    await follow(page, "Daily");
    await handOn(page);
    for (let tries = 0; tries < 2; ++tries) {
      // It makes 24, and none of its numbers is a card, or cards side by side as 26 can be.
      await typeAnswer(page, "60*20/50+0");
      await sees(page, "Not in the hand");
      await typeAnswer(page, `${hand.join(" ")}=24`);
      await sees(page, "Join the numbers");
    }
    page.once("dialog", (dialog) => dialog.dismiss());
    await press(page, "Give up");
    assert.deepEqual(await handOn(page), hand);
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "Give up");
    await sees(page, "The idea:");
  });

  test("a lost reply, and a last merge made offline, each score once", async (t) => {
    const page = await open(t, "");
    await handOn(page);
    await page.route("**/web/chats/play", (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await solveByTyping(page);
    await sees(page, "Correct!");
    await sees(page, /1 solved$/);

    await page.context().setOffline(true);
    await press(page, "Next hand");
    await sees(page, "will be sent as soon as it can");
    await page.context().setOffline(false);
    const { steps } = await solutionOf(page, await handOn(page));
    await page.context().setOffline(true);
    for (const [left, operator, right] of steps) await tapStep(page, left, operator, right);
    await sees(page, "will be sent as soon as it can");
    await page.context().setOffline(false);
    await sees(page, /2 solved$/);
  });

  test("giving up in one tab leaves the other tab's hand alone", async (t) => {
    const page = await open(t, "");
    await handOn(page);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await solveByTyping(other);
    await press(other, "Next hand");
    const hand = await handOn(other);
    await press(page, "Give up");
    await sees(page, "ended in another tab");
    assert.deepEqual(await handOn(page), hand);
    await solveByTyping(other);
    await sees(other, /2 solved$/);
  });

  test("a typed step merges the cards, outlasts a reload, and mixes with taps", async (t) => {
    const page = await open(t, "");
    const [first, second, third] = (await solutionOf(page, await handOn(page))).steps;
    await tapStep(page, first[0], first[1], first[2]);
    await typeAnswer(page, `(${second[0]})${second[1]}(${second[2]})`);
    await sees(page, "Right so far");
    await page.reload();
    await page.locator(".card:disabled").nth(1).waitFor({ state: "attached" });
    await tapStep(page, third[0], third[1], third[2]);
    await sees(page, "Correct!");
  });

  test("the clock stands still while another view is on show", async (t) => {
    const page = await open(t, "");
    await handOn(page);
    await page.clock.install();
    await follow(page, "Chat");
    await page.clock.fastForward("01:00:00");
    await follow(page, "Play");
    await handOn(page);
    const sent = page.waitForRequest((request) => /"answer"/.test(request.postData() ?? ""));
    await solveByTyping(page);
    assert.ok((await sent).postDataJSON().shownFor < 3_600_000);
  });

  test("Chat keeps a reply that comes after leaving it, and a text that was refused", async (t) => {
    const page = await open(t, "?chat");
    /** @type {Promise<import("playwright-core").Route>} */
    const held = new Promise((resolve) => page.route("**/web/chats/talk", resolve, { times: 1 }));
    await typeAnswer(page, "tips");
    const route = await held;
    await follow(page, "Solve");
    await route.continue();
    await follow(page, "Chat");
    await sees(page, "Ways to find 24");
    await page.route("**/web/chats/talk", (next) => next.fulfill({ status: 429 }), { times: 1 });
    await typeAnswer(page, "my long question");
    await sees(page, "a lot of moves");
    assert.equal(await page.getByLabel("Message").inputValue(), "my long question");
  });

  test("forget me clears the browser and the conversation too", async (t) => {
    const page = await open(t, "");
    await hostRoom(page, new URL(page.url()).origin, "Annabel");
    await follow(page, "Chat");
    await typeAnswer(page, "name Annabel");
    await typeAnswer(page, "forget me");
    await page.getByText("If you are sure").waitFor();
    await typeAnswer(page, "forget me confirm");
    await sees(page, "are erased");
    assert.equal(await page.getByText("Annabel").count(), 0);
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["bot24.forgotten"]);
    await follow(page, "Race");
    await sees(page, "Make a room");
  });

  test("practice charts the rating, and reviews a missed hand", async (t) => {
    const page = await open(t, "?practice");
    const missed = await handOn(page);
    await press(page, "Give up");
    await sees(page, "To practise next");
    await press(page, "Next hand");
    await solveByTaps(page);
    await sees(page, /over your last 2 hands/);
    assert.equal(await figure(page, "Solved").textContent(), "50%");
    await inspect(page, "practice");
    await press(page, "Review 1 missed hand");
    await sees(page, "You missed this one before");
    assert.deepEqual(await handOn(page), missed);
    assert.equal(await page.getByRole("timer").count(), 0);
  });

  test("a worksheet prints twenty hands a page, and its answers on the last", async (t) => {
    const page = await open(t, "");
    await follow(page, "Print a worksheet");
    await page.waitForURL(/\/worksheet\?/);
    await inspect(page, "a worksheet");
    for (const [count, pages] of [
      [20, 2],
      [100, 6],
    ]) {
      for (const language of ["en", "zh"]) {
        await page.goto(new URL(`?count=${count}&language=${language}`, page.url()).href);
        const pdf = (await page.pdf({ format: "A4" })).toString("latin1");
        assert.equal(pdf.match(/\/Type \/Page\b/g)?.length, pages, `${count} in ${language}`);
      }
    }
  });

  for (const [width, height] of [
    [320, 568],
    [568, 320],
    [844, 390],
  ]) {
    test(`at ${width} × ${height} with two hints, every control is on the screen`, async (t) => {
      const page = await open(t, "", { viewport: { width, height } });
      for (const view of ["Play", "Daily"]) {
        await follow(page, view);
        await handOn(page);
        for (const given of [0, 1]) {
          await press(page, /^Hint/);
          await page.locator(".hints li").nth(given).waitFor({ state: "attached" });
        }
        const hidden = await page
          .locator(".board button:visible, .board input")
          .evaluateAll((all) => {
            scrollTo(0, 0);
            return all
              .filter((control) => {
                const { left, right, bottom } = control.getBoundingClientRect();
                return !control.contains(document.elementFromPoint((left + right) / 2, bottom - 4));
              })
              .map((control) => control.outerHTML);
          });
        assert.deepEqual(hidden, [], view);
      }
    });
  }
});
