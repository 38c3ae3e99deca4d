// How long users wait in a crowd, at the default paces. The loads run side by side in real time,
// each with a bot of its own, since they spend nearly all of it waiting.
import { setTimeout as sleep } from "node:timers/promises";

import { Discord, QQBot } from "../crowd/gateways.js";
import { activeGroups, failingGroups, flood, lonePlayer, matches, subscribeReaders } from "../crowd/loads.js";
import { now } from "../crowd/platform.js";
import { QQ, Telegram, TelegramWebhook, WeCom } from "../crowd/stand-ins.js";
import { judge, median, printTable, quick } from "../figures.js";

/**
 * @typedef {import("../crowd/platform.js").Platform} Platform
 * @typedef {import("../main.js").Bench} Bench
 * @typedef {{waits: number[], limit: number}} Outcome
 * @typedef {Outcome & {name: string, quiet: number, overLimit: number}} Row
 */

// Long enough to meet the limits that count by the minute.
const seconds = quick ? 20 : 70;
const crowds = quick ? [20] : [20, 200];
/** For handling and carrying a message, on top of the slots that it waits for. */
const transit = 0.15;

/**
 * Measures a wait in a quiet chat, and then the load's.
 * @param {Platform} platform started
 * @param {string} name
 * @param {(platform: Platform) => Promise<Outcome>} load
 * @returns {Promise<Row>}
 */
async function measure(platform, name, load) {
  // The other loads are starting their bots too.
  await sleep(2000);
  const quiet = median(await lonePlayer(platform, 2 * platform.slot, -999));
  const outcome = await load(platform);
  await platform.stop();
  return { name: `${platform.name}: ${name}`, quiet, overLimit: platform.overLimit, ...outcome };
}

/** @param {Bench} bench */
function busyChats(bench) {
  const rows = [Telegram, TelegramWebhook, QQ, WeCom, Discord, QQBot].flatMap((Kind) => [
    new Kind().start(bench).then((started) =>
      measure(started, "30 people answer each hand", async (platform) => ({
        waits: await matches(platform, seconds),
        limit: platform.slot + transit,
      })),
    ),
    new Kind().start(bench).then((started) =>
      measure(started, "a member floods", async (platform) => ({
        waits: await flood(platform, seconds, [-1]),
        limit: 2 * platform.slot + transit,
      })),
    ),
  ]);
  const elsewhere = new QQ().start(bench).then((started) =>
    measure(started, "three flood their own chats", async (platform) => ({
      waits: await flood(platform, seconds, [11, 12, 13]),
      limit: 2 * platform.slot + transit,
    })),
  );
  return [...rows, elsewhere];
}

/**
 * @param {Bench} bench
 * @param {number} count
 */
async function manyGroups(bench, count) {
  const qq = await new QQ().start(bench);
  let mostAhead = 0;
  const row = await measure(qq, `${count} active groups`, async (platform) => {
    const results = await activeGroups(platform, count);
    mostAhead = Math.max(...results.map((result) => result.overtaken.length));
    // A slot begins only once the last has passed, so each runs a few milliseconds over.
    return { waits: results.map((result) => result.seconds), limit: count * platform.slot * 1.01 + transit };
  });
  judge(`messages ahead of one of ${count} groups`, mostAhead, { atMost: count - 1 });
  judge(`warnings of the pace with ${count} groups`, qq.server.log.split("holding games up").length - 1, { atLeast: 1 });
  return row;
}

/** @param {Bench} bench */
function failingChats(bench) {
  const cases = /** @type {const} */ ([
    [Telegram, "error", "get 500"],
    [Telegram, "too fast", "get 429"],
    [Telegram, "muted", "are muted"],
    [QQ, "muted", "are muted"],
    [Discord, "too fast", "get 429"],
    [QQBot, "too fast", "are told to slow down"],
  ]);
  return cases.flatMap(([Kind, fault, words]) =>
    crowds.map(async (count) =>
      measure(await new Kind().start(bench), `${count} chats ${words}`, async (platform) => {
        const silence = failingGroups(platform, count, fault);
        await sleep(500);
        const waits = await lonePlayer(platform, seconds);
        silence();
        return { waits, limit: 2 };
      }),
    ),
  );
}

/** @param {Bench} bench */
async function outage(bench) {
  const telegram = await new Telegram().start(bench);
  const silence = failingGroups(telegram, 200, "error");
  await sleep(seconds * 1000);
  const calls = telegram.calls.filter((at) => at > now() - 10).length;
  silence();
  telegram.faultOf = () => undefined;
  await sleep(25_000);
  await telegram.stop();
  judge("calls in ten seconds of an outage with 200 chats, where the pace allows 294", calls, { atMost: 10 });
  judge("of those chats, reached within 25 s of its end", new Set(telegram.sent.map((one) => one.chat)).size, { atLeast: 200 });
}

/**
 * @param {Bench} bench
 * @param {Platform} platform
 * @param {string} key its settings' table
 */
async function dailyPush(bench, platform, key) {
  const readers = 5000;
  const limits = platform.limits.splice(0);
  await platform.start(bench, { [`${key}.overall_interval_ms`]: "0" });
  const due = now() + (await subscribeReaders(platform, readers));
  await sleep(1000);
  await platform.stop();
  Object.assign(platform, { limits, sent: [] });
  return measure(await platform.start(bench), "a daily push to 5,000 chats", async () => {
    await sleep(Math.max(due - now(), 0) * 1000);
    const waits = await lonePlayer(platform, seconds);
    const pushed = platform.sent.filter((one) => one.chat > 0).length;
    judge(`${platform.name}: daily puzzles sent meanwhile`, pushed, { atLeast: seconds / 4 });
    return { waits, limit: platform.slot + transit };
  });
}

/** @param {Bench} bench */
export async function crowd(bench) {
  const groups = Promise.all(crowds.map((count) => manyGroups(bench, count)));
  const busy = await Promise.all(busyChats(bench));
  const [failing] = await Promise.all([Promise.all(failingChats(bench)), outage(bench)]);
  const daily = await Promise.all([dailyPush(bench, new Telegram(), "telegram"), dailyPush(bench, new QQ(), "onebot")]);
  const rows = [...busy, ...(await groups), ...failing, ...daily];

  const worstOf = (/** @type {Row} */ row) => Math.max(...row.waits);
  printTable([
    ["waits in seconds", "quiet", "count", "median", "worst", "allowed"],
    ...rows.map((row) => [row.name, row.quiet, row.waits.length, median(row.waits), worstOf(row), row.limit]),
  ]);
  const missed = rows.filter((row) => row.waits.length === 0 || worstOf(row) > row.limit);
  judge("loads with a longer wait than is allowed", missed.length, { atMost: 0 });
  judge("sends over a platform's limit", rows.reduce((sum, row) => sum + row.overLimit, 0), { atMost: 0 });
}
