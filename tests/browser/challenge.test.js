import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { postWeChat, repliesTo, secrets, withLinks } from "../e2e/clients.js";
import {
  handOn,
  inspect,
  joinAs,
  newVisitor,
  press,
  sees,
  solveByTaps,
  solveByTyping,
  startService,
  withBrowser,
  zoneAtNoon,
} from "./visitor.js";

/** @typedef {import("./visitor.js").Page} Page */

const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** @param {Page} page */
const sharedText = (page) => page.locator(".shared textarea").inputValue();

/** @param {Page} page */
const ranking = (page) => page.locator(".scores:visible .name").allTextContents();

describe("challenges and leagues", () => {
  withBrowser();

  test("a WeChat reader and three guests play a challenge, across a restart", async (t) => {
    const settings = { ...secrets, ...withLinks };
    const service = await startService(t, settings);
    /** @param {string} text */
    const wechat = async (text) => (await postWeChat(service, text)).text();
    const made = await wechat("挑战赛 简单 2");
    const [link, resultsLink] = [...made.matchAll(/http:\/\/bot24\.example(\/\?[\w=&]+)/g)].map(
      ([, path]) => service.url + path,
    );

    /** @type {(name: string, locale?: string) => Promise<Page>} */
    const enter = async (name, locale = "en-GB") => {
      const page = await newVisitor(t, { ...phone, locale });
      await page.goto(link);
      await joinAs(page, name);
      return page;
    };
    const maker = await enter("小明", "zh-CN");
    await press(maker, "开始比赛");
    const first = await handOn(maker);
    await solveByTyping(maker);
    await press(maker, "下一题");
    await solveByTyping(maker);
    await sees(maker, "2 题答对 2 题");

    const ann = await newVisitor(t, phone);
    await ann.goto(link);
    await sees(ann, "小明");
    assert.equal(await ann.locator(".recap, .card").count(), 0);
    await inspect(ann, "a challenge's door");
    await joinAs(ann, "Ann");
    const [bo, cy] = [await enter("Bo"), await enter("Cy")];
    for (const guest of [ann, bo, cy]) {
      guest.on("dialog", (dialog) => dialog.accept());
      await press(guest, "Start");
      assert.deepEqual(await handOn(guest), first);
    }
    await press(bo, /^Hint/);
    await sees(bo, "💡");

    await service.stop();
    await startService(
      t,
      { ...settings, "server.listen": new URL(service.url).host },
      service.folder,
    );
    await bo.reload();
    await sees(bo, "💡");
    for (const guest of [ann, bo]) {
      assert.deepEqual(await handOn(guest), first);
      await solveByTaps(guest);
      await sees(guest, /^Correct! \+\d+ points$/);
    }
    await inspect(ann, "between a challenge's hands");
    await cy.reload();
    await press(cy, "Give up");
    await sees(cy, "3 players");

    for (const guest of [ann, bo, cy]) {
      await press(guest, "Next hand");
      await press(guest, "Give up");
      await sees(guest, `${guest === cy ? 0 : 1} of 2 solved`);
    }
    assert.deepEqual(await ranking(ann), ["小明", "Ann", "Bo", "Cy"]);
    await press(ann, "Share my result");
    assert.match(await sharedText(ann), /^24 challenge 🟩⬜ 1\/2 · \d+ points.*\n.*\?room=/u);
    await inspect(ann, "a challenge's end");

    assert.match(await wechat("战况"), /4 人参加，4 人做完\n🥇 小明.*\n🥈 Ann.*\n🥉 Bo/u);
    const elsewhere = await newVisitor(t, phone);
    await elsewhere.goto(resultsLink);
    await sees(elsewhere, "Cy");
    assert.equal(await elsewhere.locator("tbody tr").count(), 4);
    await inspect(elsewhere, "a challenge's results");

    await press(ann, "Send my own challenge");
    await press(ann, "Make a challenge");
    await sees(ann, "A challenge of 5 hands");
    await ann.getByRole("link", { name: "Results" }).waitFor();
    assert.notEqual(ann.url(), link);
  });

  test("the page's share line credits its sender in a group", async (t) => {
    const service = await startService(t, { ...secrets, ...withLinks });
    const inGroup = { chat: { id: "family", type: "group" }, user: { id: "ann", name: "Ann" } };
    await repliesTo(service, `/set zone ${zoneAtNoon}`, inGroup);
    const [post] = await repliesTo(service, "/daily", inGroup);
    const page = await newVisitor(t, phone);
    await page.goto(
      service.url + post.private_answer.url.replace(withLinks["server.public_url"], ""),
    );
    assert.deepEqual(await handOn(page), post.numbers);
    await solveByTyping(page);
    await press(page, "Share");
    const [credited] = await repliesTo(service, await sharedText(page), inGroup);
    assert.match(credited.text, /^Ann: ✅/);
  });
});
