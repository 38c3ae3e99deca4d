// The loads of the crowd benchmark. Each gives the waits of its users, in seconds.
import { setTimeout as sleep } from "node:timers/promises";

import { answerTo } from "../../e2e/telegram-server.js";
import { now } from "./platform.js";

/** @typedef {import("./platform.js").Platform} Platform */

const group = -1;
let lastNumber = 1000;

/** Hands and their replies can be told apart by this number. */
const freshNumber = () => (lastNumber = 1000 + ((lastNumber - 1000 + 1) % 8000));

/** @param {number} seconds */
const pause = (seconds) => sleep(seconds * 1000);

/** @param {number} count */
const upTo = (count) => [...Array(count).keys()];

/**
 * @param {number} chat
 * @param {number} user
 */
function question(chat, user) {
  const number = freshNumber();
  return { chat, user, text: `/solve 1 1 1 ${number}`, answer: new RegExp(`1 1 1 ${number}`) };
}

/**
 * One player's moves: a hand of their own, its answer, and so on.
 * @param {number} chat
 * @param {number} user
 * @returns {Generator<Parameters<Platform["ask"]>[0], never>}
 */
function* moves(chat, user) {
  for (;;) {
    const number = freshNumber();
    const answer = new RegExp(`\\b${number + 24}\\b`);
    yield { chat, user, text: `/play 1 1 ${number} ${number + 24}`, answer };
    yield { chat, user, text: `/${number + 24}-${number}+1-1`, answer };
  }
}

/**
 * Asks, waits for the answer and pauses, again and again.
 * @param {Platform} platform
 * @param {() => Parameters<Platform["ask"]>[0]} next
 * @param {{seconds: number, thinking: number, patience?: number}} timing
 */
async function keepAsking(platform, next, { seconds, thinking, patience }) {
  const results = [];
  for (const end = now() + seconds; now() < end; await pause(thinking + Math.random())) {
    results.push(await platform.ask(next(), patience));
  }
  return results;
}

/**
 * A player who moves only once their group's own pace allows a reply.
 * @param {Platform} platform
 * @param {number} seconds
 */
export async function lonePlayer(platform, seconds, chat = group) {
  const game = moves(chat, 1);
  const results = await keepAsking(platform, () => game.next().value, { seconds, thinking: platform.slot });
  return results.map((result) => result.seconds);
}

/**
 * Matches in which 30 people answer each hand two to five seconds after it arrives. Only the winner
 * waits for a verdict: the runners-up are named together, after the pause.
 * @param {Platform} platform
 * @param {number} seconds
 */
export async function matches(platform, seconds) {
  const end = now() + seconds;
  /** @type {Promise<number>[]} */
  const hands = [];
  let lastPlayer = 100;
  const answerAll = async (/** @type {string} */ deal) => {
    const text = `/${await answerTo(platform.server, deal)}`;
    const [winner, ...others] = upTo(30).map(() => ++lastPlayer);
    await pause(2);
    for (const user of others) setTimeout(() => platform.say(group, user, text), 200 + 2800 * Math.random());
    // Only a winner gets this mark. WeCom gives no names to go by.
    const answer = /✅/;
    return (await platform.ask({ chat: group, user: winner, text, answer })).seconds;
  };
  platform.on(String(group), (text) => {
    if (now() > end) return;
    if (text.includes("🎴")) hands.push(answerAll(text));
    if (/Match over|比赛结束/.test(text)) platform.say(group, 1, "/play 10");
  });
  platform.say(group, 1, "/play 10");
  await pause(seconds);
  const waits = await Promise.all(hands);
  // The last hand's answers are still coming.
  await pause(3);
  return waits;
}

/**
 * Some send a command each second. Meanwhile others play and ask, in one group and in another.
 * @param {Platform} platform
 * @param {number} seconds
 * @param {number[]} flooded the chats
 */
export async function flood(platform, seconds, flooded) {
  const commands = ["/top", "/stats", "/help"];
  let count = 0;
  const flooding = setInterval(() => {
    const text = commands[count++ % 4] ?? question(group, 2).text;
    for (const chat of flooded) platform.say(chat, chat < 0 ? 2 : chat, text);
  }, 1000);
  const timing = { seconds, thinking: platform.slot };
  const [played, asked] = await Promise.all([
    lonePlayer(platform, seconds),
    flooded.includes(group) ? keepAsking(platform, () => question(group - (count % 2), 3), timing) : [],
  ]);
  clearInterval(flooding);
  return [...played, ...asked.map((result) => result.seconds)];
}

/**
 * Groups that all move again as soon as they are answered.
 * @param {Platform} platform
 * @param {number} count
 */
export async function activeGroups(platform, count) {
  const turn = count * platform.slot;
  const timing = { seconds: Math.max(turn / 4, 60), thinking: 0, patience: 2 * turn };
  const games = upTo(count).map((index) => moves(-1 - index, 1));
  return (await Promise.all(games.map((game) => keepAsking(platform, () => game.next().value, timing)))).flat();
}

/**
 * Groups that ask every ten seconds, and that nothing reaches any more.
 * @param {Platform} platform
 * @param {number} count
 * @param {import("./platform.js").Fault} fault
 * @returns {() => void} silences them
 */
export function failingGroups(platform, count, fault) {
  platform.faultOf = (chat) => (chat <= -1000 ? fault : undefined);
  const ask = () => upTo(count).forEach((index) => platform.say(-1000 - index, 2, "/next"));
  ask();
  const asking = setInterval(ask, 10_000);
  return () => clearInterval(asking);
}

/**
 * Subscribes readers to a push at the start of a minute, and gives the seconds until then.
 * @param {Platform} platform unpaced, and without limits
 * @param {number} count
 */
export async function subscribeReaders(platform, count) {
  const at = Math.ceil((Date.now() + 40_000) / 60_000) * 60_000;
  const time = new Date(at).toLocaleTimeString("en-GB", { timeZone: "Asia/Shanghai", timeStyle: "short" });
  const subscribe = (/** @type {number} */ chat) =>
    platform.ask({ chat, user: chat, text: `/subscribe ${time}`, answer: new RegExp(time) });
  for (let first = 1000; first < 1000 + count; first += 100) {
    await Promise.all(upTo(100).map((index) => subscribe(first + index)));
  }
  return (at - Date.now()) / 1000;
}
