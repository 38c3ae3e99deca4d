// What the soak's users do. Each kind of visit checks its answers.
import assert from "node:assert/strict";
import { randomBytes, randomInt } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";

import { bearer, connectForPushes, openWire, postWeChat, repliesTo, scrape, Seat, visit } from "../../e2e/clients.js";

/** @typedef {import("../../e2e/clients.js").Site} Site */

export const adminToken = "the-owners-token-for-the-soak";

const hand = () => Array.from({ length: 4 }, () => randomInt(1, 14));
/** Nobody comes twice, so whatever is kept for each user, chat or address shows as growth. */
const newcomer = () => randomBytes(12).toString("hex");
const alone = (id = newcomer()) => ({ user: { id }, chat: { id, type: "direct" } });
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
async function doHomework(site) {
  const child = alone();
  assert.equal((await repliesTo(site, `${hand().join(" ")}; -2 3 4 -1`, child)).length, 2);
  await repliesTo(site, "1 5 5 5", child);
  assert.equal((await repliesTo(site, "steps", child))[0].kind, "steps");
}

/** @type {(site: Site, command: string) => Promise<void>} */
async function solveAlone(site, command) {
  const player = alone();
  const [{ numbers }] = await repliesTo(site, command, player);
  assert.equal((await repliesTo(site, await answerTo(site, numbers), player))[0].kind, "correct");
  if (randomInt(10) === 0) {
    await repliesTo(site, "/forget", player);
    await repliesTo(site, "/forget confirm", player);
  }
}

/** @param {Site} site */
async function askByMcp(site) {
  const params = { name: "solve", arguments: { numbers: hand() } };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const headers = { ...forwarded(), "content-type": "application/json" };
  assert.match(await call(site, "/mcp", 200, { method: "POST", headers, body }), /"solutions"/);
}

/** @param {Site} site */
async function openConsole(site) {
  const headers = { authorization: `Bearer ${adminToken}` };
  for (const part of ["usage", "players"]) await call(site, `/api/v1/admin/${part}`, 200, { headers });
}

/**
 * It acknowledges nothing, so what it gets goes on to the callback.
 * @param {Site} site
 */
async function dropPushSocket(site) {
  await connectForPushes({ after: (terminate) => setTimeout(terminate, 500) }, site);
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
    await seat.next("joined");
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
  const head = `POST /api/v1/messages HTTP/1.1\r\nAuthorization: ${bearer.authorization}\r\nContent-Length: 99`;
  socket.write(randomInt(2) ? "GET / HT" : `${head}\r\n\r\n{"id":`);
  assert.match(await heard, /^\S+ 408/);
}

/** @type {{name: string, everyMs: number, run: (site: Site) => Promise<unknown>}[]} */
export const visits = [
  { name: "WeChat messages", everyMs: 100, run: askOnWeChat },
  { name: "group rounds", everyMs: 500, run: playInGroup },
  { name: "homework", everyMs: 1000, run: doHomework },
  { name: "practice hands", everyMs: 1000, run: (site) => solveAlone(site, "/practice") },
  { name: "daily puzzles", everyMs: 1000, run: (site) => solveAlone(site, "/daily") },
  { name: "worksheets", everyMs: 5000, run: (site) => call(site, `/worksheet?seed=${randomInt(9999)}`) },
  { name: "MCP calls", everyMs: 1000, run: askByMcp },
  { name: "looks at the console", everyMs: 10_000, run: openConsole },
  { name: "dropped push sockets", everyMs: 5000, run: dropPushSocket },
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
