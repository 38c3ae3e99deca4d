// The real binary against a Bot API server that others wrote.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Service } from "./service.js";
import { answerTo, startTelegram, token } from "./telegram-server.js";

test("a group plays a round on telegram-test-api", async (t) => {
  const { url, ann, bo, hear } = await startTelegram(t);
  const service = await Service.start(t, {
    "telegram.token": token,
    "telegram.api_url": url,
    "telegram.group_interval_ms": "0",
  });

  await ann.sendCommand(ann.makeCommand("/play@TestNameBot"));
  // This server has no sendPhoto, so the hand comes as text.
  const round = await hear();
  assert.equal(round.chat_id, -100);

  const [[hint]] = round.reply_markup.inline_keyboard;
  await bo.sendCallback(bo.makeCallbackQuery(hint.callback_data));
  assert.match((await hear()).text, /Hint 1/);

  await bo.sendMessage(bo.makeMessage(await answerTo(service, round.text)));
  assert.match((await hear()).text, /Bo.*Correct!/);
  await ann.sendCommand(ann.makeCommand("/top"));
  assert.match((await hear()).text, /Bo — \d+ points, 1 win/);

  assert.equal(await service.stop(), 0);
  assert.match(service.log, /signed in as @TestNameBot, polling/);
  assert.ok(!service.log.includes(token), "the log holds the token");
});
