// What the soak's users do. Each kind of visit checks its answers.
import assert from "node:assert/strict";
import { randomBytes, randomInt } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";

import { openWire, postWeChat, repliesTo, scrape, Seat, visit } from "../e2e/clients.js";

/** @typedef {import("../e2e/clients.js").Site} Site */

const hand = () => Array.from({ length: 4 }, () => randomInt(1, 14));
/** Nobody comes twice, so whatever is kept for each user, chat or address shows as growth. */
const newcomer = () => randomBytes(12).toString("hex");
const forwarded = () => ({ "x-forwarded-for": `2001:db8:${randomInt(9999)}:${randomInt(9999)}::1` });

/** @type {(site: Site, path: string, status?: number, request?: RequestInit) => Promise<string>} */
async function call(site, path, status = 200, request = { headers: forwarded() }) {
  const response = await fetch(site.url + path, request);
  const body = await response.text();
  assert.equal(response.status, status, `${path}: ${body.slice(0, 200)}`);
  return body;
}

/** @type {(site: Site, numbers: number[]) => Promise<string>} */
const answerTo = async (site, numbers) =>
  JSON.parse(await call(site, `/api/v1/solve?numbers=${numbers}`)).solutions[0];

/** @param {Site} site */
async function askOnWeChat(site) {
  const response = await postWeChat(site, hand().join(" "), newcomer());
  assert.match(await response.text(), /<Content>.*\d/s);
}

/** @param {Site} site */
async function playInGroup(site) {
  const place = { user: { id: newcomer(), name: "Ann" }, chat: { id: newcomer(), type: "group" } };
  const [round] = await repliesTo(site, "/play", place);
  assert.equal(round.kind, "round_started");
  // A round that is left times out, which is pushed.
  if (randomInt(3) === 0) return;
  const [verdict] = await repliesTo(site, await answerTo(site, round.numbers), place);
  assert.equal(verdict.kind, "correct");
  assert.equal((await repliesTo(site, "/top", place))[0].entries.length, 1);
}

/** @param {Site} site */
async function raceInRoom(site) {
  const guests = [await visit(site, forwarded()), await visit(site, forwarded())];
  const asking = { method: "POST", headers: guests[0], body: '{"text":"room"}' };
  const [{ url }] = JSON.parse(await call(site, "/web/chats/talk", 200, asking)).replies;
  const [ann, bo] = guests.map((headers) => new Seat(site, url, headers));
  for (const seat of [ann, bo]) {
    await seat.next("state");
    seat.send({ name: newcomer() });
  }
  ann.send({ text: "play" });
  const [round] = await ann.next("replies");
  bo.send({ text: await answerTo(site, round.numbers) });
  assert.equal((await bo.next("replies"))[0].kind, "correct");
  await pause(3000);
  ann.socket.close();
  bo.socket.terminate();
}

/** @param {Site} site */
async function sendBadInput(site) {
  await call(site, "/api/v1/solve?numbers=1,x", 400);
  await call(site, "/wechat?signature=0&timestamp=0&nonce=0", 403, { method: "POST", body: "<xml" });
  const { socket, heard } = await openWire(site);
  socket.write(`\x16${newcomer()}\r\n\r\n`);
  assert.match(await heard, /^\S+ 400/);
}

/** @param {Site} site */
async function hangUp(site) {
  const { socket } = await openWire(site);
  const request = `GET /cards/${hand().join("-")}.png HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n`;
  const sent = randomInt(2) ? request : request.slice(0, randomInt(1, request.length));
  socket.write(sent, () => socket.resetAndDestroy());
}

/** @param {Site} site */
async function stall(site) {
  const { socket, heard } = await openWire(site);
  socket.write(randomInt(2) ? "GET / HT" : "POST /wechat HTTP/1.1\r\nContent-Length: 99\r\n\r\n<xml>");
  assert.match(await heard, /^\S+ 408/);
}

/** @type {{name: string, everyMs: number, run: (site: Site) => Promise<unknown>}[]} */
export const visits = [
  { name: "WeChat messages", everyMs: 100, run: askOnWeChat },
  { name: "group rounds", everyMs: 500, run: playInGroup },
  { name: "classic solves", everyMs: 500, run: (site) => call(site, `/api/24/?a=${randomInt(99)}&b=2&c=3&d=4`) },
  { name: "five-number solves", everyMs: 3000, run: (site) => answerTo(site, [...hand(), randomInt(99)]) },
  { name: "pictures", everyMs: 2000, run: (site) => call(site, `/cards/${hand().join("-")}.png`) },
  { name: "page loads", everyMs: 2000, run: (site) => call(site, "/") },
  { name: "races in rooms", everyMs: 2000, run: raceInRoom },
  { name: "bad inputs", everyMs: 1000, run: sendBadInput },
  { name: "dropped connections", everyMs: 1000, run: hangUp },
  { name: "stalled connections", everyMs: 2000, run: stall },
  { name: "health checks", everyMs: 2000, run: (site) => call(site, "/healthz") },
  { name: "scrapes", everyMs: 5000, run: async (site) => assert.equal((await scrape(site)).get("bot24_store_up"), 1) },
];
