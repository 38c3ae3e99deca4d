import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  follow,
  handOn,
  inspect,
  open,
  press,
  sees,
  solveByTaps,
  solveByTyping,
  tapStep,
  typeAnswer,
  withBrowser,
} from "./visitor.js";

describe("playing alone", () => {
  withBrowser();

  test("a hand is won by taps, and the next by typing", async (t) => {
    const page = await open(t, "", { reducedMotion: "no-preference" });
    await solveByTaps(page);
    await sees(page, "Correct!");
    await sees(page, /^\d+ points · 1 solved$/);
    await press(page, "Next hand");
    const hand = await handOn(page);
    await solveByTyping(page);
    await page.getByRole("img", { name: "24", exact: true }).last().waitFor();
    await sees(page, "🔥 2");
    const confetti = page.locator(".confetti i").first();
    assert.equal(await confetti.evaluate((piece) => getComputedStyle(piece).animationName), "fall");

    await press(page, "Share");
    const [boast, link] = (await page.locator(".shared textarea").inputValue()).split("\n");
    assert.match(
      boast,
      new RegExp(`^I made 24 from ${hand.join(" ")} in [\\d.: s]+, with no hints`),
    );
    await page.goto(link);
    assert.deepEqual(await handOn(page), hand);
  });

  test("a newcomer is led through one merge, and nothing moves if they ask for that", async (t) => {
    const page = await open(t, "?hand=1,2,3,4");
    await sees(page, "First, tap a card");
    await press(page, "1");
    await sees(page, "Now tap +");
    await press(page, "Multiply");
    await sees(page, "Tap another card");
    await press(page, "2");
    await sees(page, "Go on until one card is left");
    await tapStep(page, "2", "*", "3");
    await tapStep(page, "6", "*", "4");
    await sees(page, "Correct!");
    assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
    await press(page, "Next hand");
    await sees(page, "Tap a card, an operator and another card");
  });

  test("a double tap costs one hint, which lights its cards", async (t) => {
    const page = await open(t, "?hand=3,3,8,8");
    await handOn(page);
    const hint = page.getByRole("button", { name: /^Hint/ });
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 600_000);
    await hint.dispatchEvent("click");
    await sees(page, "💡");
    await hint.dispatchEvent("click");
    await page.clock.resume();
    const lit = () =>
      page.locator(".card.lit").evaluateAll((all) => all.map((card) => card.ariaLabel));
    assert.deepEqual(await lit(), ["8"]);
    await hint.click();
    await sees(page, "Aim for");
    assert.deepEqual(await lit(), ["3", "3", "8"]);
    await follow(page, "Play");
    await page.getByRole("button", { name: "Hint −30%" }).waitFor();
  });

  test("the page can be put on a home screen", async (t) => {
    const page = await open(t, "", { locale: "zh-CN" });
    await handOn(page);
    const browser = await page.context().newCDPSession(page);
    const { url, errors, data } = await browser.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    const { short_name: name, start_url: start, icons } = JSON.parse(`${data}`);
    assert.equal(name, "24点");
    assert.equal(new URL(start, url).pathname, "/");
    for (const { src, sizes } of icons) {
      const picture = await (await page.request.get(new URL(src, url).href)).body();
      assert.equal(`${picture.readUInt32BE(16)}x${picture.readUInt32BE(20)}`, sizes);
    }
  });

  test("undo, a hint and a reload keep the hand; and so does a look at another level", async (t) => {
    const page = await open(t, "");
    const hand = await handOn(page);
    await tapStep(page, `${hand[0]}`, "+", `${hand[1]}`);
    await sees(page, `${hand[0]} + ${hand[1]} = ${hand[0] + hand[1]}`);
    await press(page, "Undo");
    assert.deepEqual(await handOn(page), hand);
    await press(page, /^Hint/);
    await sees(page, "💡");
    await page.reload();
    assert.deepEqual(await handOn(page), hand);

    await page.getByRole("radio", { name: "Kids" }).check();
    await page.getByRole("timer").waitFor({ state: "hidden" });
    await handOn(page);
    await page.getByRole("radio", { name: "Mixed" }).check();
    await sees(page, "💡");
    assert.deepEqual(await handOn(page), hand);
    await press(page, "Give up");
    await sees(page, "The idea:");
    await follow(page, "Solutions");
    await sees(page, /= 24$/);
  });

  test("a child is told of a dead end, helped from there, and can print a miss", async (t) => {
    const page = await open(t, "");
    await page.getByRole("radio", { name: "Kids" }).check();
    await sees(page, /^0 solved$/);
    // The cards rise, so both quotients lie between 1/10 and 1, and cannot make 24.
    const [a, b, c, d] = await handOn(page);
    await tapStep(page, `${c}`, "/", `${d}`);
    await tapStep(page, `${a}`, "/", `${b}`);
    await sees(page, "These cards can't make the target");
    await press(page, /^Hint/);
    await sees(page, /Go back \d step/);
    await inspect(page, "a child's hint");
    await typeAnswer(page, "100");
    await sees(page, /Not 100|Send a whole step/);
    await press(page, "Give up");
    await press(page, "Print the missed hands");
    await page.waitForURL(/worksheet/);
    await sees(page, "Missed hands");
    assert.equal(await page.locator(".questions li").count(), 1);
  });

  test("the kids' daily puzzle keeps the streak, with no clock or ranking", async (t) => {
    const page = await open(t, "?daily");
    const main = await handOn(page);
    await page.getByRole("radio", { name: "Kids" }).click();
    await sees(page, /^Kids' daily #/);
    assert.notDeepEqual(await handOn(page), main);
    await solveByTyping(page);
    await sees(page, "Solved!");
    assert.doesNotMatch(await page.locator("main").innerText(), /points|Solvers|Next puzzle/);
    await page.getByRole("radio", { name: "Main" }).click();
    assert.deepEqual(await handOn(page), main);
    assert.equal(await page.locator(".streak dd").first().textContent(), "1");
  });

  test("cards merge by keyboard alone", async (t) => {
    const page = await open(t, "");
    const hand = await handOn(page);
    await page.locator(".card").first().focus();
    const toAdd = ["Tab", "Tab", "Tab", "Tab"];
    for (const key of ["Enter", ...toAdd, "Space", "Shift+Tab", "Enter"]) {
      await page.keyboard.press(key);
    }
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), `${hand[0] + hand[3]}`);
  });

  test("the next hand takes the focus, and a key chooses the operator", async (t) => {
    const page = await open(t, "");
    const next = page.getByRole("button", { name: "Next hand" });
    await handOn(page);
    await typeAnswer(page, "hello");
    await sees(page, "Type an answer with the cards' numbers");
    await solveByTyping(page);
    await next.press("Enter");
    await page.locator(".entry input:focus").waitFor();
    await solveByTaps(page);
    await next.press("Enter");
    await page.locator(".card:focus").waitFor();
    const hand = await handOn(page);
    for (const key of ["Enter", "*", "Tab", "Enter"]) await page.keyboard.press(key);
    await sees(page, `${hand[0]} × ${hand[1]} = ${hand[0] * hand[1]}`);
  });

  test("the daily puzzle starts a streak, which is shared with no clipboard", async (t) => {
    const page = await open(t, "?daily");
    await page.addInitScript(() => {
      Reflect.deleteProperty(Navigator.prototype, "clipboard");
      Reflect.deleteProperty(Navigator.prototype, "share");
    });
    const hand = await handOn(page);
    // Twice, since a second request for its solutions would forfeit the day.
    for (const operator of ["-", "/"]) {
      await page.reload();
      await handOn(page);
      await typeAnswer(page, hand.join(operator));
      await sees(page, /That makes .*, not 24/);
    }
    await solveByTaps(page);
    await sees(page, "Solved!");
    await page.reload();
    await press(page, "Share");
    const shared = await page.getByRole("textbox", { name: "Share" }).inputValue();
    assert.match(
      shared,
      /^24 Daily #\d+ ✅ no hints · 🔥 1-day streak · 24R-\w{10}\nhttp:.*\/\?daily&n=\d+$/,
    );
  });

  test("the solver shows steps with fractions, and its address holds the hand", async (t) => {
    const page = await open(t, "?solve");
    await page.getByLabel("Numbers").fill("soup");
    await press(page, "Solve");
    await sees(page, "Enter two to six whole numbers");
    await page.getByLabel("Numbers").fill("a，３ ３");
    await page.getByLabel("Target").fill("1000");
    await press(page, "Solve");
    await sees(page, "No solution: these cannot make 1000.");
    assert.equal(new URL(page.url()).search, "?solve=1,3,3&target=1000");

    await page.goto(new URL("?solve=2,2,11,11", page.url()).href);
    await page.locator(".solutions details, [href='?daily'].primary").first().waitFor();
    // On one day in some years this hand is the daily puzzle.
    if ((await page.locator(".solutions details").count()) === 0)
      await press(page, "Give up and show");
    await sees(page, "Hard ·");
    await sees(page, "The idea: fractions");
    assert.equal(await page.locator(".solutions details .fraction").first().textContent(), "2/11");
  });

  test("the solver reads pasted homework, and keeps its rules in the address", async (t) => {
    const page = await open(t, "?solve");
    await page.getByLabel("Numbers").fill("1. 3 4 -6 10\n2. 15 1 1 1\n3. 1 1 1 1");
    await press(page, "Solve");
    await sees(page, /\(−6\).* = 24/);
    await sees(page, "A trick outside the rules: (1 + 1 + 1 + 1)! = 24");
    assert.equal(await page.locator(".small-hand:visible").count(), 3);

    await page.getByLabel("Numbers").fill("1○2○3○4=10");
    await page.getByLabel("No brackets").check();
    await page.getByLabel("Numbers").press("Enter");
    await sees(page, "Rules: in order, no brackets, fill in the signs.");
    await page.reload();
    await page.locator(".solutions details, .actions .primary").first().waitFor();
    if ((await page.locator(".solutions details").count()) === 0)
      await press(page, "Give up and show");
    await sees(page, "1 + 2 + 3 + 4 = 10");

    await page.getByLabel("Numbers").fill("11123");
    await press(page, "Solve");
    await sees(page, /could be .* or /);
  });

  test("the solver takes each exercise, and opens a long list with five", async (t) => {
    const page = await open(t, "?solve");
    await page.getByLabel("Numbers").fill("100 3 47 71 = 103");
    await page.getByText("More rules").click();
    await page.getByLabel("Need not use all").check();
    await page.getByRole("group", { name: "May use" }).getByLabel("÷").uncheck();
    await press(page, "Solve");
    await sees(page, "Rules: only +, − and ×, some of the numbers.");
    await page.reload();
    await sees(page, "100 + 3 = 103");
    assert.equal(await page.getByLabel("Need not use all").isChecked(), true);

    const show = (query) => page.goto(new URL(`?solve=${query}`, page.url()).href);
    await show("1,1,1,21&nearest=1&target=99");
    await sees(page, "These cannot make 99. The nearest is 63:");
    await show("1,1,21&missing_card=1");
    await sees(page, /^With 1: /);
    await show(encodeURIComponent("添上括号：4+8÷2×4=24"));
    await page.locator(".solutions, .actions .primary").first().waitFor();
    if ((await page.locator(".solutions").count()) === 0) await press(page, "Give up and show");
    await sees(page, "(4 + 8) ÷ 2 × 4 = 24");
    await show("1,2,3,4,5,6&target=100");
    await sees(page, "106 distinct solutions");
    assert.equal(await page.locator(".solutions details").count(), 5);
    await press(page, "Show all");
    assert.equal(await page.locator(".solutions details").count(), 106);
  });

  const answers = "1. 2 3 4 16: 16+4*(3-2)\n2. 1 4 7 19: 19+7-4+1=24\n3. (9-1)×3";

  test("the solver marks a page of answers, and keeps each solution behind a link", async (t) => {
    const page = await open(t, "?solve");
    await page.getByLabel("Numbers").fill(answers);
    await press(page, "Solve");
    await sees(page, "1 of 3 right");
    await sees(page, "That makes 23, not 24.");
    assert.equal(await page.locator(".mark.wrong").count(), 2);
    assert.equal(await page.locator(".solutions details").count(), 0);
    await page.getByRole("link", { name: "Show a solution" }).first().click();
    await sees(page, /16.* = 24/);
  });

  test("the chat keeps a pasted page's lines, and explains its mistakes", async (t) => {
    const page = await open(t, "?chat");
    await page.getByRole("textbox").fill(answers);
    await page.getByRole("textbox").press("Enter");
    await sees(page, /1 of 3 right/);
    await press(page, "why is it wrong?");
    await sees(page, /19 \+ 7 = 26/);
  });

  test("one guarded hand hides no other, and a text's target does not stay", async (t) => {
    const page = await open(t, "?hand=3,3,8,8");
    await handOn(page);
    await follow(page, "Solve");
    const solve = async (text) => {
      await page.getByLabel("Numbers").fill(text);
      await press(page, "Solve");
    };
    await solve("1 2 3 20 = 26");
    await sees(page, /= 26$/);
    await solve("1. 15 9 1 1\n2. 3 3 8 8");
    await sees(page, /15.* = 24$/);
    await sees(page, "the hand you are playing");
    assert.equal(await page.locator(".solutions").count(), 1);
    await solve("1 2 3 4\n".repeat(600));
    await sees(page, "That is over 800 characters");
  });

  test("Chat warns of Play's hand and outlasts a reload, and Play is never stuck", async (t) => {
    const page = await open(t, "?hand=3,3,8,8");
    await handOn(page);
    await follow(page, "Chat");
    await typeAnswer(page, "tips");
    await typeAnswer(page, "3 3 8 8");
    await sees(page, "the hand you are playing");
    await page.getByLabel("Message").fill("a draft");
    await page.reload();
    await sees(page, "Ways to find 24");
    assert.equal(await page.getByLabel("Message").inputValue(), "a draft");

    await follow(page, "Play");
    const hand = await handOn(page);
    await page.request.get(new URL(`web/solve?text=${hand}`, page.url()).href);
    await solveByTaps(page);
    await sees(page, "just asked me");
    await press(page, "Next hand");
    assert.notDeepEqual(await handOn(page), hand);
  });

  for (const [query, warning, outcome] of [
    ["?play", "the hand you are playing", "0 solved"],
    ["?daily", "today's puzzle", "You saw today's solution"],
  ]) {
    test(`the solver keeps the hand of ${query} until it is given up`, async (t) => {
      const page = await open(t, query);
      const hand = await handOn(page);
      await page.goto(new URL(`?solve=${hand}`, page.url()).href);
      await sees(page, warning);
      assert.equal(await page.locator(".solutions details").count(), 0);
      await press(page, "Give up and show");
      await sees(page, /= 24$/);
      await page.goto(new URL(query, page.url()).href);
      await sees(page, outcome);
      if (query === "?play") assert.notDeepEqual(await handOn(page), hand);
    });
  }

  test("the chat pane talks to the bot, in the visitor's language", async (t) => {
    const page = await open(t, "?chat", { locale: "zh-CN" });
    await typeAnswer(page, "1 5 5 5");
    await sees(page, /5 × .* = 24|× 5 = 24/);
    await press(page, "English");
    await press(page, "room");
    await page.getByRole("link", { name: /\?room=/ }).click();
    await sees(page, "0 players are here");
    assert.equal(await page.locator("html").getAttribute("lang"), "en");
  });
});
