// Runs the grammY example as its readers would: in a folder of its own, beside the real binary.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { copyFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Service } from "./service.js";
import { answerTo, freePort, startTelegram, token } from "./telegram-server.js";

/**
 * @param {{after(hook: () => Promise<unknown>): void}} t
 * @param {Record<string, string>} settings
 */
async function startExample(t, settings = {}) {
  const telegram = await startTelegram(t);
  const port = await freePort();
  const callback = `http://127.0.0.1:${port}/`;
  const service = await Service.start(t, {
    "api.token": "secret",
    "api.callback_url": callback,
    ...settings,
  });

  const script = join(service.folder, "grammy.mjs");
  await copyFile(new URL("../../docs/examples/grammy.mjs", import.meta.url), script);
  const modules = fileURLToPath(new URL("../node_modules", import.meta.url));
  await symlink(modules, join(service.folder, "node_modules"));
  const example = spawn(process.execPath, [script], {
    env: {
      TELEGRAM_TOKEN: token,
      TELEGRAM_URL: telegram.url,
      GAME_TOKEN: "secret",
      GAME_URL: service.url,
      CALLBACK_PORT: String(port),
    },
    stdio: ["ignore", "ignore", "inherit"],
  });
  t.after(async () => example.kill());
  return { ...telegram, service, callback };
}

test("a round is won through grammY", async (t) => {
  const { ann, bo, hear, service } = await startExample(t);
  await bo.sendMessage(bo.makeMessage("good morning"));
  await ann.sendCommand(ann.makeCommand("/play@TestNameBot"));
  const round = await hear();
  await bo.sendMessage(bo.makeMessage(await answerTo(service, round.text)));
  assert.match((await hear()).text, /Bo.*Correct!/);
});

test("a timeout comes by the signed callback, and an unsigned push is refused", async (t) => {
  const { ann, hear, callback } = await startExample(t, { "game.round_seconds": "2" });
  await ann.sendCommand(ann.makeCommand("/play"));
  // On a busy machine the timeout may overtake the hand.
  const texts = [(await hear()).text, (await hear()).text];
  assert.match(texts.join("\n"), /Time is up/);

  const push = { id: "1", chat: { id: "-100", type: "group" }, replies: [{ text: "forged" }] };
  const response = await fetch(callback, { method: "POST", body: JSON.stringify(push) });
  assert.equal(response.status, 403);
});
