import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  follow,
  handOn,
  hostRoom,
  joinAs,
  newVisitor,
  press,
  sees,
  solutionOf,
  solveByTaps,
  solveByTyping,
  startService,
  tapStep,
  withBrowser,
} from "./visitor.js";

/** @typedef {import("./visitor.js").Page} Page */

/** @type {(page: Page, rounds: string) => Promise<void>} */
async function startMatch(page, rounds) {
  await page.getByRole("radio", { name: rounds, exact: true }).check();
  await press(page, "Start");
}

/** @param {Page} page */
const ranking = (page) => page.locator(".scores .name").allTextContents();

describe("rooms", () => {
  withBrowser();

  test("two browsers race, each in its own language, and a reload resumes", async (t) => {
    const service = await startService(t);
    const [ann, bo] = [await newVisitor(t), await newVisitor(t, { locale: "zh-CN" })];
    await bo.goto(await hostRoom(ann, service.url, "Ann"));
    await joinAs(bo, "小波");
    await sees(ann, "小波");

    await startMatch(ann, "3");
    assert.deepEqual(await handOn(bo), await handOn(ann));
    assert.match(await bo.getByRole("timer").innerText(), /^5\d:\d\d$/);
    await solveByTyping(bo);
    await sees(ann, "小波 was first");
    await sees(ann, "Round 2 of 3");
    assert.deepEqual(await ranking(ann), ["小波", "Ann"]);

    await bo.reload();
    await sees(bo, "第 2 题，共 3 题");
    assert.deepEqual(await handOn(bo), await handOn(ann));
    assert.deepEqual(await ranking(bo), ["小波", "Ann"]);
    await solveByTaps(ann);
    await sees(bo, "Ann 率先算出了");

    await press(bo, "跳过");
    await sees(ann, "Someone wants to skip");
    await press(ann, "Skip");
    await sees(ann, /won the match!|A tie/);
    await sees(bo, /赢得了比赛|并列第一/);
  });

  test("a name full of HTML stays text", async (t) => {
    const name = `<img src=x onerror=alert(1)>&lt;`;
    const service = await startService(t);
    const [ann, guest] = [await newVisitor(t), await newVisitor(t)];
    await guest.goto(await hostRoom(ann, service.url, "Ann"));
    await guest.getByLabel("Your name").fill("   ");
    await press(guest, "Join");
    await sees(guest, "Enter a name");
    await joinAs(guest, name);
    await startMatch(ann, "3");
    await solveByTyping(guest);
    await sees(ann, `${name} was first`);
    await press(ann, "End match");
    await sees(ann, `${name} won the match!`);
    assert.deepEqual(await ranking(ann), [name, "Ann"]);
    for (const page of [ann, guest]) assert.equal(await page.locator("main img").count(), 0);
  });

  test("the page finds its match again after the service is killed", async (t) => {
    const service = await startService(t);
    const ann = await newVisitor(t);
    await hostRoom(ann, service.url, "Ann");
    await startMatch(ann, "3");
    const hand = await handOn(ann);
    await service.stop("SIGKILL");
    await sees(ann, "Connecting…");
    await startService(t, { "server.listen": new URL(service.url).host }, service.folder);
    await ann.getByText("Connecting…").waitFor({ state: "detached" });
    assert.deepEqual(await handOn(ann), hand);
    await solveByTaps(ann);
    await sees(ann, "Round 2 of 3");
  });

  test("an answer tapped with no connection counts once it is back", async (t) => {
    const service = await startService(t);
    const ann = await newVisitor(t);
    await hostRoom(ann, service.url, "Ann");
    await startMatch(ann, "3");
    const { steps } = await solutionOf(ann, await handOn(ann));
    await service.stop("SIGKILL");
    await sees(ann, "Connecting…");
    for (const [left, operator, right] of steps) await tapStep(ann, left, operator, right);
    await sees(ann, "Your answer will be sent");
    await startService(t, { "server.listen": new URL(service.url).host }, service.folder);
    await sees(ann, "Round 2 of 3");
    assert.match(await ann.locator(".strip").innerText(), /^you\s+[1-9]/);
  });

  test("the solver keeps the hand of a race until its round ends", async (t) => {
    const service = await startService(t);
    const ann = await newVisitor(t);
    await hostRoom(ann, service.url, "Ann");
    await startMatch(ann, "1");
    const solver = `${service.url}/?solve=${await handOn(ann)}`;
    await ann.goto(solver);
    await sees(ann, "the hand of your race");
    assert.equal(await ann.locator("details, .actions button").count(), 0);
    await follow(ann, "Keep trying");
    await solveByTyping(ann);
    await sees(ann, "Ready to race?");
    await ann.goto(solver);
    // The hand may happen to be the daily puzzle too.
    await sees(ann, /= 24$|today's puzzle/);
  });

  test("a match runs on by itself, and ends when nobody answers", async (t) => {
    const service = await startService(t, { "game.round_seconds": "2" });
    const ann = await newVisitor(t);
    await hostRoom(ann, service.url, "Ann");
    await startMatch(ann, "10");
    await sees(ann, "The match ended without a winner.");
    await sees(ann, "so the match stopped early");
    await sees(ann, /Nobody solved [\d ]+\.\sOne way: .* = 24/);
  });

  test("a link to no room says so", async (t) => {
    const service = await startService(t);
    const page = await newVisitor(t);
    await page.goto(`${service.url}/?room=0123`);
    await sees(page, "This room has expired");
    await press(page, "Make a room");
    await joinAs(page, "Ann");
  });
});
