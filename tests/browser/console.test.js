import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { describe, test } from "node:test";

import { WeChat } from "../e2e/setup/wechat.js";
import {
  follow,
  hostRoom,
  inspect,
  newVisitor,
  press,
  sees,
  startService,
  withBrowser,
} from "./visitor.js";

const settings = { "admin.token": "s3cret-token", "api.token": "plugin" };
const markup = "<img src=x onerror=alert(1)>";

/** @type {(url: string, user: string, text: string) => Promise<{text: string, numbers: number[]}[]>} */
async function says(url, user, text) {
  const message = {
    id: randomUUID(),
    user: { id: user },
    chat: { id: user, type: "direct" },
    text,
  };
  const response = await fetch(`${url}/api/v1/messages`, {
    method: "POST",
    headers: { Authorization: "Bearer plugin" },
    body: JSON.stringify(message),
  });
  return (await response.json()).replies;
}

/** @type {(url: string, user: string, name: string) => Promise<void>} */
async function winAs(url, user, name) {
  await says(url, user, `name ${name}`);
  const [{ numbers }] = await says(url, user, "play");
  const { solutions } = await (await fetch(`${url}/api/v1/solve?numbers=${numbers}`)).json();
  await says(url, user, solutions[0]);
}

/** @type {(page: import("./visitor.js").Page, token: string) => Promise<void>} */
async function signIn(page, token) {
  await page.locator("[type=password]").fill(token);
  await page.keyboard.press("Enter");
}

describe("the console", () => {
  withBrowser();

  test("the owner signs in, sees the figures, and hides and bans", async (t) => {
    const { url } = await startService(t, settings);
    await winAs(url, "u1", markup);
    await says(url, "u2", "1 4 5 6");
    const page = await newVisitor(t);
    /** @type {string[]} */
    const addresses = [];
    page.on("request", (request) => addresses.push(request.url()));
    page.on("dialog", (dialog) => dialog.accept());

    await page.goto(`${url}/admin/`);
    await signIn(page, "guess");
    await sees(page, "That isn't the right token.");
    await signIn(page, settings["admin.token"]);
    const people = page.getByRole("slider", { name: "People" });
    assert.equal(await people.getAttribute("aria-valuetext"), "today: Plugin API 2");
    await people.press("ArrowLeft");
    assert.match(`${await people.getAttribute("aria-valuetext")}`, /: 0$/);

    await follow(page, "Names");
    await sees(page, markup);
    assert.equal(await page.locator(".names img").count(), 0);
    await page.locator(".rows").getByRole("button", { name: "Hide" }).click();
    await page.locator(".rows .badge.hidden").waitFor();
    assert.doesNotMatch((await says(url, "u2", "top"))[0].text, /onerror/);

    await page.getByRole("radio", { name: "Reviewed" }).check();
    await page.locator(".rows summary").click();
    await press(page, "Ban");
    await sees(page, `Banned ${markup}.`);
    assert.deepEqual(await says(url, "u1", "play"), []);

    await page.reload();
    await follow(page, "Post");
    await press(page, "Copy the text");
    await sees(page, "Copied.");
    assert.match(await page.locator("textarea").inputValue(), /Daily puzzle #\d+/);
    await page.locator(".post img").evaluate((/** @type {HTMLImageElement} */ img) => img.decode());
    await press(page, "Sign out");
    await page.reload();
    await page.locator("[type=password]").waitFor();
    assert.ok(addresses.every((address) => !address.includes(settings["admin.token"])));
  });

  test("a double tap rules on one row, which stays and can be undone", async (t) => {
    const { url } = await startService(t, { ...settings, "names.need_approval": "true" });
    await winAs(url, "u1", "Rude");
    await winAs(url, "u2", "Polite");
    const page = await newVisitor(t);
    await page.goto(`${url}/admin#names`);
    await signIn(page, settings["admin.token"]);
    const row = page.locator(".rows li").filter({ hasText: "Polite" });
    const ranking = async () => (await says(url, "u3", "top"))[0].text;
    const places = () =>
      page
        .locator(".rows button")
        .evaluateAll((all) => all.map((one) => [one.offsetLeft, one.offsetTop]));

    for (const [action, state] of [
      ["Approve", "approved"],
      ["Hide", "hidden"],
    ]) {
      const tapped = row.getByRole("button", { name: action });
      await tapped.scrollIntoViewIfNeeded();
      const before = await places();
      const { x, y } = await tapped.boundingBox();
      await tapped.click();
      await row.locator(`.badge.${state}`).waitFor();
      await page.mouse.click(x + 10, y + 10);
      assert.deepEqual(await places(), before);
      assert.equal(/Polite/.test(await ranking()), action === "Approve");
      assert.doesNotMatch(await ranking(), /Rude/);
      await inspect(page, "a row that was ruled on");

      await row.getByRole("button", { name: "Undo" }).click();
      await row.locator(".badge.waiting").waitFor();
      assert.doesNotMatch(await ranking(), /Polite/);
    }
    await page.reload();
    await page.locator(".rows .badge.waiting").nth(1).waitFor();

    page.on("dialog", (dialog) => dialog.accept());
    await row.getByRole("button", { name: "Approve" }).click();
    await row.locator("summary").click();
    await row.getByRole("button", { name: "Ban" }).click();
    await row.locator(".badge.banned").waitFor();
    assert.equal(await row.getByRole("button", { name: "Undo" }).count(), 1);
    await row.getByRole("button", { name: "Undo" }).click();
    await row.locator(".badge.approved").waitFor();
    assert.match(await ranking(), /Polite/);

    const rude = page.locator(".rows li").filter({ hasText: "Rude" });
    await rude.getByRole("button", { name: "Hide" }).click();
    await rude.locator(".badge.hidden").waitFor();
    await fetch(`${url}/api/v1/admin/players`, {
      method: "POST",
      headers: { Authorization: `Bearer ${settings["admin.token"]}` },
      body: JSON.stringify({ platform: "api", id: "u1", action: "ban" }),
    });
    await rude.getByRole("button", { name: "Undo" }).click();
    await rude.locator(".badge.waiting").waitFor();
    assert.deepEqual(await says(url, "u1", "1 4 5 6"), []);
  });

  test("any name is reached by paging or by search, and no list outlives its tab", async (t) => {
    const service = await startService(t, { ...settings, "limits.messages_per_minute": "0" });
    for (let number = 0; number < 105; ++number)
      await says(service.url, `u${number}`, `name: Kid${number}x`);
    const page = await newVisitor(t);
    await page.goto(`${service.url}/admin#names`);
    await signIn(page, settings["admin.token"]);
    const rows = page.locator(".rows li");
    await rows.first().getByRole("button", { name: "Keep" }).click();
    await sees(page, "Kept ");
    await press(page, "Show more");
    await rows.nth(104).waitFor();
    assert.equal(new Set(await rows.locator("h3").allTextContents()).size, 105);

    await page.getByRole("searchbox").fill("KID77");
    await page.keyboard.press("Enter");
    await rows.getByText("Kid77x").waitFor();
    assert.equal(await rows.count(), 1);

    await service.stop();
    await page.getByRole("radio", { name: "Banned" }).check();
    await sees(page, "The bot isn't answering.");
    assert.equal(await rows.count(), 0);
  });

  test("the owner mends a wrong Token, and edits the account's replies in two tabs", async (t) => {
    const { url } = await startService(t, { ...settings, "wechat.token": "right" });
    const wechat = new WeChat();
    await wechat.saveForm({ url: `${url}/wechat`, token: "wrong" });
    const [page, other] = [await newVisitor(t), await newVisitor(t)];
    for (const tab of [page, other]) {
      await tab.goto(`${url}/admin`);
      await signIn(tab, settings["admin.token"]);
      await sees(tab, "The Token in WeChat's 消息推送 is not the bot's.");
      await follow(tab, "Replies");
      await press(tab, "New reply");
    }
    await wechat.saveForm({ url: `${url}/wechat`, token: "right" });

    await page.getByLabel("Keywords, one on each line").fill(`资料，${markup}`);
    await page.getByRole("radio", { name: "Part of a message" }).check();
    await page.getByLabel("Text", { exact: true }).fill("在网盘里");
    await press(page, "Save");
    await sees(page, "Saved.");
    assert.equal(await page.locator(".replies img").count(), 0);

    await other.getByLabel("Keywords, one on each line").fill("打卡");
    await other.getByRole("radio", { name: "Run a command" }).check();
    await other.getByLabel("A command of the game").fill("frobnicate");
    await press(other, "Save");
    await sees(other, "The game does not know that command.");
    await other.getByLabel("A command of the game").fill("daily");
    await other.getByLabel("Keywords, one on each line").fill("资料？");
    await other.getByRole("radio", { name: "Part of a message" }).check();
    await press(other, "Save");
    await sees(other, "Another reply already has the keyword");
    await other.getByLabel("Keywords, one on each line").fill("打卡");
    await press(other, "Save");
    await sees(other, "在网盘里");
    assert.equal(await wechat.says("有资料吗"), "在网盘里");
    assert.match(await wechat.says("打卡"), /每日一题/);

    other.on("dialog", (dialog) => dialog.accept());
    await other.locator(".reply", { hasText: "在网盘里" }).getByRole("button").click();
    await press(other, "Delete");
    await other.getByText("在网盘里").first().waitFor({ state: "hidden" });
    assert.notEqual(await wechat.says("有资料吗"), "在网盘里");
    await follow(page, "Overview");
    await page.locator(".badge.ok").waitFor();
  });

  test("a tab that was left open copies the post of the day", async (t) => {
    const { url } = await startService(t, settings);
    const page = await newVisitor(t);
    const yesterday = { text: "An old post", picture: "/api/v1/cards/1-2-3-4.png" };
    await page.route("**/v1/admin/post*", (route) => route.fulfill({ json: yesterday }), {
      times: 1,
    });
    await page.goto(`${url}/admin#post`);
    await signIn(page, settings["admin.token"]);
    await press(page, "Copy the text");
    await sees(page, "Copied.");
    assert.match(await page.locator("textarea").inputValue(), /Daily puzzle #\d+/);
  });

  test("someone whose name is hidden is asked for another in their room", async (t) => {
    const { url } = await startService(t, settings);
    const page = await newVisitor(t);
    const id = new Promise((resolve) => {
      page.on("websocket", (socket) =>
        socket.once("framereceived", ({ payload }) => resolve(JSON.parse(`${payload}`).you)),
      );
    });
    await hostRoom(page, url, "Rude");
    await fetch(`${url}/api/v1/admin/players`, {
      method: "POST",
      headers: { Authorization: `Bearer ${settings["admin.token"]}` },
      body: JSON.stringify({ platform: "web", id: await id, action: "hide" }),
    });
    await sees(page, "Your name was removed");
  });

  for (const [locale, colorScheme, width] of /** @type {const} */ ([
    ["zh-CN", "light", 320],
    ["en-GB", "light", 320],
    ["en-GB", "dark", 1280],
  ])) {
    test(`axe passes it: ${locale}, ${colorScheme}, ${width} px`, async (t) => {
      const { url } = await startService(t, {
        ...settings,
        "web.enabled": "false",
        "wechat.token": "t",
      });
      await winAs(url, "u".repeat(80), "W".repeat(32));
      const page = await newVisitor(t, { locale, colorScheme, viewport: { width, height: 700 } });
      await page.goto(`${url}/admin`);
      await page.locator("[type=password]").waitFor();
      await inspect(page, "signing in");
      await signIn(page, settings["admin.token"]);
      await page.locator(".chart").first().waitFor();
      await inspect(page, "the overview");
      await page.locator("[href='#names']").click();
      await page.locator(".rows summary").click();
      await inspect(page, "the names");
      await page.locator("[href='#post']").click();
      await page.locator("textarea").waitFor();
      await inspect(page, "the post");
      await page.locator("[href='#replies']").click();
      await page.locator(".reply").first().waitFor();
      await inspect(page, "the replies");
      await page.locator(".replies .primary").click();
      await inspect(page, "a reply's editor");
    });
  }
});
