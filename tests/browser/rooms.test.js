import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";

import { eventually, Seat, visit } from "../e2e/clients.js";
import {
  follow,
  handOn,
  hostRoom,
  inspect,
  joinAs,
  newVisitor,
  press,
  sees,
  showPodium,
  solutionOf,
  solveByTaps,
  solveByTyping,
  startMatch,
  startService,
  tapStep,
  typeAnswer,
  withBrowser,
} from "./visitor.js";

/** @typedef {import("./visitor.js").Page} Page */

/** @param {Page} page */
const ranking = (page) => page.locator(".scores:visible .name").allTextContents();

/** @type {(test: import("./visitor.js").Test, link: string, name: string, locale?: string) => Promise<Page>} */
async function guestIn(test, link, name, locale = "en-GB") {
  const page = await newVisitor(test, { locale });
  await page.goto(link);
  await joinAs(page, name);
  return page;
}

/**
 * A way to the service whose open connections can go silent without closing.
 * @type {(test: import("./visitor.js").Test, url: string) => Promise<{url: string, goSilent(): void}>}
 */
async function unreliableWay(test, url) {
  /** @type {import("node:net").Socket[]} */
  const sockets = [];
  const server = createServer((near) => {
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    for (const socket of [near, far]) socket.on("error", () => {});
    near.once("data", (head) => /upgrade: websocket/i.test(`${head}`) && sockets.push(near, far));
    near.pipe(far).pipe(near);
    test.after(() => [near, far].forEach((socket) => socket.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}`,
    goSilent: () => sockets.forEach((socket) => socket.unpipe()),
  };
}

describe("rooms", () => {
  withBrowser();

  test("the host pauses a match, which hides its cards until it goes on", async (t) => {
    const service = await startService(t);
    const host = await newVisitor(t);
    const ann = await guestIn(t, await hostRoom(host, service.url), "Ann");
    await startMatch(host, "3");
    const hand = await handOn(ann);
    await press(host, "Pause");
    await sees(ann, "The host has paused the match.");
    assert.equal(await ann.locator(".card:visible").count(), 0);
    await press(host, "Resume");
    assert.deepEqual(await handOn(ann), hand);
    await solveByTyping(ann);
    await sees(host, "1 of 1 solved it");
  });

  test("a class joins by code, QR code and link, and everyone scores", async (t) => {
    const service = await startService(t);
    const host = await newVisitor(t, { deviceScaleFactor: 3 });
    const link = await hostRoom(host, service.url);
    const picture = join(service.folder, "qr.png");
    await host.locator(".qr").screenshot({ path: picture });
    assert.equal(
      execFileSync(
        "zbarimg",
        ["--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", picture],
        {
          encoding: "utf8",
        },
      ).trim(),
      link,
    );

    const ann = await newVisitor(t);
    await ann.goto(`${service.url}/?join`);
    await typeAnswer(ann, "12345");
    await sees(ann, "No room is showing that code.");
    await typeAnswer(ann, await host.locator(".digits").innerText());
    await joinAs(ann, "Ann");
    const bo = await guestIn(t, link, "小波", "zh-CN");
    assert.equal(await ann.getByRole("button", { name: "Start" }).count(), 0);
    await sees(host, "2 players are here");

    await startMatch(host, "3");
    await handOn(ann);
    await press(bo, /^提示/);
    await sees(bo, "💡");
    await solveByTyping(ann);
    await sees(ann, "Correct! +");
    await sees(host, "1 of 2 solved it");
    await solveByTyping(bo);
    await sees(ann, "2 players");
    await sees(bo, "答对了！+");
    await sees(bo, "思路：");

    await press(host, "Next hand");
    await sees(bo, "第 2 题，共 3 题");
    host.on("dialog", (dialog) => dialog.accept());
    await press(host, "End match");
    await ann.reload();
    await sees(ann, "Ann won the match!");
    assert.deepEqual(await ranking(ann), ["Ann", "小波"]);

    await host.locator(".sheet").getByRole("rowheader", { name: "小波" }).waitFor();
    const saving = host.waitForEvent("download");
    await follow(host, "Download CSV");
    assert.match(
      await text(await (await saving).createReadStream()),
      /"小波","\d+","1","1","\d+\.\d","1","","0"\r\n/,
    );

    await press(host, "Remove 小波");
    await sees(bo, "房主已将你移出房间。");
    await press(host, "Lock");
    await host.getByRole("button", { name: "Unlock" }).waitFor();
    const late = await newVisitor(t);
    await late.goto(link);
    await sees(late, "The host has locked this room.");

    await press(host, "Let back in: 小波");
    await host.getByRole("button", { name: "Remove 小波" }).waitFor();
    await sees(bo, "第 2 名");

    await typeAnswer(late, "ann");
    await sees(host, await late.locator(".ticket").innerText());
    await late.reload();
    await sees(late, "Waiting for the host");
    await inspect(late, "a claim to a seat");
    await inspect(host, "a claim for the host");
    await press(host, "Give the seat back");
    await sees(late, "#1 ·");
    await sees(ann, "your seat has moved to another device");
  });

  test("a teacher finds every match's results from the projector, and after leaving", async (t) => {
    const { url } = await startService(t);
    const host = await newVisitor(t, { viewport: { width: 1280, height: 720 } });
    const ann = await guestIn(t, await hostRoom(host, url), "Ann");
    await follow(host, "Projector");
    for (const name of ["Annie", "Anna"]) {
      await startMatch(host, "1");
      await solveByTyping(ann);
      await showPodium(host);
      await ann.locator(".podium").waitFor();
      await press(ann, "Change name");
      await joinAs(ann, name);
    }
    await follow(host, "Results");
    await host.locator("summary").nth(1).click();
    await host.getByRole("rowheader").nth(1).waitFor();
    assert.deepEqual(await host.getByRole("rowheader").allTextContents(), ["Annie", "Ann"]);
    await inspect(host, "the kept results");
    const watcher = new Seat({ url }, ann.url(), await visit({ url }));
    t.after(() => watcher.socket.terminate());
    await eventually(async () => !("takeOverIn" in (await watcher.next("state"))));

    await follow(host, "Back");
    await press(host, "Your rooms");
    await host.getByRole("link", { name: "All results" }).waitFor();
    await inspect(host, "one's own rooms");
    await host.getByRole("link", { name: /Room last used/ }).click();
    await sees(host, "Anna won the match!");
  });

  test("in a race the cards stay for the runners-up, and a name stays text", async (t) => {
    const name = `<img src=x onerror=alert(1)>&lt;`;
    const service = await startService(t);
    const [ann, guest] = [await newVisitor(t), await newVisitor(t)];
    await guest.goto(await hostRoom(ann, service.url, "Ann"));
    for (const [tried, objection] of [
      ["   ", "Enter a name"],
      ["ＡＮＮ", "already has that name"],
    ]) {
      await guest.getByLabel("Your name").fill(tried);
      await press(guest, "Join");
      await sees(guest, objection);
    }
    await joinAs(guest, name);
    await ann.getByLabel("Mode").selectOption("race");
    await startMatch(ann, "1");
    const hand = await handOn(ann);
    await solveByTyping(guest);
    await sees(ann, "Someone was first, with");
    assert.deepEqual(await handOn(ann), hand);
    await showPodium(ann);
    await sees(ann, `${name} won the match!`);
    for (const page of [ann, guest]) assert.equal(await page.locator("main img").count(), 0);
  });

  test("a hint and merged cards outlast a reload and a change of language", async (t) => {
    const service = await startService(t);
    const ann = await newVisitor(t);
    await hostRoom(ann, service.url, "Ann");
    await startMatch(ann, "3");
    const [[left, operator, right]] = (await solutionOf(ann, await handOn(ann))).steps;
    const hint = ann.getByRole("button", { name: /^Hint/ });
    const place = await hint.boundingBox();
    await hint.evaluate((/** @type {HTMLElement} */ key) => [1, 2].forEach(() => key.click()));
    await sees(ann, "💡");
    assert.equal((await hint.boundingBox())?.y, place?.y);
    await typeAnswer(ann, `(${left})${operator}(${right})`);
    await ann.locator(".card.spent").waitFor({ state: "attached" });
    await ann.reload();
    await sees(ann, "💡");
    await press(ann, "中文");
    await sees(ann, /💡.*。/);
    assert.equal(await ann.locator(".hints li").count(), 1);
    assert.equal(await ann.locator(".card:enabled").count(), 3);
  });

  test("an answer counts after the service is killed, or the line goes silent", async (t) => {
    const service = await startService(t);
    const way = await unreliableWay(t, service.url);
    const ann = await newVisitor(t);
    await ann.goto(`${way.url}/?room`);
    await press(ann, "Make a room");
    await press(ann, "Play too");
    await joinAs(ann, "Ann");
    await startMatch(ann, "3");
    await handOn(ann);
    way.goSilent();
    await solveByTaps(ann);
    await sees(ann, "1 of 1 solved it");

    await press(ann, "Next hand");
    await sees(ann, "Round 2 of 3");
    const { steps } = await solutionOf(ann, await handOn(ann));
    await service.stop("SIGKILL");
    for (const [left, operator, right] of steps) await tapStep(ann, left, operator, right);
    await sees(ann, "Your answer will be sent");
    await startService(t, { "server.listen": new URL(service.url).host }, service.folder);
    await sees(ann, "1 of 1 solved it");
  });

  test("the solver keeps the hand of a race until its round ends", async (t) => {
    const service = await startService(t);
    const ann = await newVisitor(t);
    await hostRoom(ann, service.url, "Ann");
    await startMatch(ann, "1");
    const solver = `${service.url}/?solve=${await handOn(ann)}`;
    await ann.goto(solver);
    await sees(ann, "the hand of your race");
    assert.equal(await ann.locator(".solutions details, .actions button").count(), 0);
    await follow(ann, "Keep trying");
    await solveByTyping(ann);
    await sees(ann, "The idea:");
    await ann.goto(solver);
    // The hand may happen to be the daily puzzle too.
    await sees(ann, /= 24$|today's puzzle/);
  });

  test("a match runs on by itself, and ends when nobody answers", async (t) => {
    const service = await startService(t, { "game.round_seconds": "2" });
    const ann = await newVisitor(t);
    await hostRoom(ann, service.url, "Ann");
    await startMatch(ann, "10");
    await sees(ann, /Nobody solved [\d ]+\./);
    assert.match(await ann.locator(".whole").innerText(), /^(\D*\d+){4}\)* = 24$/);
    await sees(ann, "The match ended without a winner.");
    await sees(ann, "so the match stopped early");
  });

  test("a host whose controls or projector view did not arrive can try again", async (t) => {
    const service = await startService(t);
    const host = await newVisitor(t);
    const link = await hostRoom(host, service.url);
    for (const [script, address] of [
      ["controls.js", link],
      ["screen.js", `${link}&screen`],
    ]) {
      await host.route(`**/host/${script}`, (route) => route.abort(), { times: 1 });
      await host.goto(address);
      await sees(host, "The game can't be reached.");
      await press(host, "Try again");
      await host.locator(".digits").waitFor();
    }
  });

  test("a merge that was never sent counts after a reload, and Leave frees the name", async (t) => {
    const service = await startService(t);
    const host = await newVisitor(t);
    const link = await hostRoom(host, service.url);
    const ann = await guestIn(t, link, "Ann");
    await startMatch(host, "3");
    await handOn(ann);
    await ann.evaluate(() => (WebSocket.prototype.send = () => {}));
    await solveByTaps(ann);
    await ann.reload();
    await sees(ann, "Correct! +");
    ann.on("dialog", (dialog) => dialog.accept());
    await press(ann, "Leave");
    await sees(ann, "Make a room");
    const namesake = await newVisitor(t);
    await namesake.goto(link);
    await typeAnswer(namesake, "Ann");
    await namesake.locator(".own-row").getByText("Ann").waitFor();
  });

  test("a link to no room says so", async (t) => {
    const service = await startService(t);
    const page = await newVisitor(t);
    await page.goto(`${service.url}/?room=0123`);
    await sees(page, "This room has expired");
    await press(page, "Make a room");
    await sees(page, "0 players are here");
  });
});
