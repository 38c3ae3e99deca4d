import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { describe, test } from "node:test";

import {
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

    await sees(page, markup);
    assert.equal(await page.locator(".names img").count(), 0);
    await page.locator(".rows").getByRole("button", { name: "Hide" }).click();
    await page.locator(".rows .badge.hidden").waitFor();
    assert.doesNotMatch((await says(url, "u2", "top"))[0].text, /onerror/);

    await page.getByRole("radio", { name: "Reviewed" }).check();
    await page.locator(".rows").getByRole("button", { name: "Ban" }).click();
    await sees(page, `Banned ${markup}.`);
    assert.deepEqual(await says(url, "u1", "play"), []);

    await page.reload();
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
    await page.goto(`${url}/admin`);
    await signIn(page, settings["admin.token"]);
    const row = page.locator(".rows li").filter({ hasText: "Polite" });
    const ranking = async () => (await says(url, "u3", "top"))[0].text;
    const places = () =>
      page.locator(".rows button").evaluateAll((all) => all.map((one) => [one.offsetLeft, one.offsetTop]));

    for (const [action, state] of [["Approve", "approved"], ["Hide", "hidden"]]) {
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

    await page.locator("summary").click();
    await page.getByLabel("Their id").fill("Rude");
    page.on("dialog", (dialog) => dialog.accept());
    await page.locator("details").getByRole("button", { name: "Ban" }).click();
    await sees(page, "No such player was found");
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
    await sees(page, "That name was removed.");
  });

  for (const [locale, colorScheme, width] of /** @type {const} */ ([
    ["zh-CN", "light", 320],
    ["en-GB", "light", 320],
    ["en-GB", "dark", 1280],
  ])) {
    test(`axe passes it: ${locale}, ${colorScheme}, ${width} px`, async (t) => {
      const { url } = await startService(t, { ...settings, "web.enabled": "false" });
      await winAs(url, "u".repeat(80), "W".repeat(32));
      const page = await newVisitor(t, { locale, colorScheme, viewport: { width, height: 700 } });
      await page.goto(`${url}/admin`);
      await page.locator("[type=password]").waitFor();
      await inspect(page, "signing in");
      await signIn(page, settings["admin.token"]);
      await sees(page, "WWW");
      await page.locator("textarea").waitFor();
      await page.locator("summary").click();
      await inspect(page, "the console");
    });
  }
});
