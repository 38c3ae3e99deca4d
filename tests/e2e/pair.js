import { randomUUID } from "node:crypto";
import process from "node:process";

import { Outside } from "./outside.js";
import { newPostgresStore } from "./postgres.js";
import { Service } from "./service.js";

/**
 * The first reply to a message in a group, through the plugin API.
 * @param {Service} service
 * @param {string} group
 * @param {string} text
 * @returns {Promise<any>}
 */
export async function say(service, group, text) {
  const response = await fetch(`${service.url}/api/v1/messages`, {
    method: "POST",
    headers: { authorization: "Bearer a-token-for-the-tests" },
    body: JSON.stringify({ id: randomUUID(), text, user: { id: "ann" }, chat: { id: group, type: "group" } }),
  });
  return /** @type {any} */ (await response.json()).replies[0];
}

/**
 * Two replicas with every platform on and rounds of two seconds. `one` does all the sending.
 * @param {{after(hook: () => Promise<unknown>): void}} test
 */
export async function startPair(test) {
  const outside = await Outside.start(test);
  const shared = { "database.url": newPostgresStore(), "game.round_seconds": "2" };
  const one = await Service.start(test, { ...shared, ...outside.settingsFor("one") });
  await outside.connectOneBot("one", one.url);
  for (const lease of ["api", "api timers", "telegram", "wecom", "onebot"]) {
    await one.logged(new RegExp(`holds the lease "${lease}"`));
  }
  await outside.call("one", "aibot_subscribe");
  const two = await Service.start(test, { ...shared, ...outside.settingsFor("two") });
  return { outside, one, two };
}

/**
 * Ends or freezes `one` with a push waiting and a round open, and waits until `two` has done each
 * of its jobs.
 * @param {Awaited<ReturnType<typeof startPair>>} pair
 * @param {NodeJS.Signals} signal
 * @returns {Promise<Record<string, number>>} the seconds from the signal to each
 */
export async function takeOver({ outside, one, two }, signal) {
  outside.refused = "one";
  await say(two, "waiting", "/play");
  await outside.call("one", "refused push");
  await say(one, "open", "/play");
  const lost = performance.now();
  process.kill(Number(one.pid), signal);

  outside.sayOnTelegram("3 3 8 8");
  await outside.connectOneBot("two", two.url);
  outside.sayOnQq("3 3 8 8");
  await outside.call("two", "aibot_subscribe");
  outside.sayOnWeCom("3 3 8 8");
  const jobs = {
    outbox: await outside.call("two", "push", '"waiting"'),
    timers: await outside.call("two", "push", '"open"'),
    Telegram: await outside.call("two", "sendMessage", "3 3 8 8"),
    WeCom: await outside.call("two", "aibot_respond_msg", "3 3 8 8"),
    OneBot: await outside.call("two", "send_group_msg", "3 3 8 8"),
  };
  return Object.fromEntries(Object.entries(jobs).map(([job, { at }]) => [job, (at - lost) / 1000]));
}
