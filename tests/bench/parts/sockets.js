// Memory with 10,000 open sockets, each of which has been used.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";

import { judge, printTable } from "../figures.js";
import { cardHands, plainMode, wechatMessage } from "../messages.js";
import { Server } from "../server.js";

/** @typedef {import("node:net").Socket} Socket */

const socketCount = 10_000;
const playersPerRoom = 10;
const openedAtOnce = 20;

/**
 * Sends one WeChat message, and leaves its connection open.
 * @param {Server} server
 * @param {number} index
 * @returns {Promise<Socket[]>}
 */
async function keepAlive(server, index) {
  const { target, headers, body } = wechatMessage(index, cardHands[index % cardHands.length].join(" "));
  const agent = new Agent({ keepAlive: true });
  const call = request(server.url + target, { method: "POST", headers, agent }).end(body);
  const [response] = await once(call, "response");
  const { socket, statusCode } = response;
  assert.equal(statusCode, 200);
  await once(response.resume(), "end");
  return [socket];
}

/**
 * A new visitor's headers.
 * @param {Server} server
 */
async function visitor(server) {
  const headers = { Origin: server.url };
  const response = await fetch(`${server.url}/web/session`, { method: "POST", headers, body: "{}" });
  assert.equal(response.status, 200, await response.text());
  return { ...headers, Cookie: String(response.headers.get("Set-Cookie")).split(";")[0] };
}

/**
 * Enters a room under a name, and waits until the room shows it.
 * @param {Server} server
 * @param {string} room
 * @param {string} name
 * @returns {Promise<Socket>}
 */
async function enter(server, room, name) {
  const headers = {
    ...(await visitor(server)),
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": randomBytes(16).toString("base64"),
  };
  const call = request(`${server.url}/web/room?id=${room}`, { headers, agent: false }).end();
  const [, socket] = await once(call, "upgrade", { signal: AbortSignal.timeout(30_000) });
  // Node 18 has no WebSocket. This is one short text frame, with a mask of zeros.
  const text = Buffer.from(JSON.stringify({ name }));
  socket.write(Buffer.concat([Buffer.from([0x81, 0x80 + text.length, 0, 0, 0, 0]), text]));
  // It answers no ping, and would be taken for dead on a slow machine.
  const pongs = setInterval(() => socket.write(Buffer.from([0x8a, 0x80, 0, 0, 0, 0])), 12_000);
  socket.on("close", () => clearInterval(pongs));
  await new Promise((resolve, reject) => {
    socket.on("data", (/** @type {Buffer} */ bytes) => bytes.includes(name) && resolve(null));
    socket.on("close", () => reject(new Error("a room closed its socket")));
  });
  return socket;
}

/**
 * Makes a room, and fills it.
 * @param {Server} server
 */
async function fillRoom(server) {
  const response = await fetch(`${server.url}/web/chats/talk`, {
    method: "POST",
    headers: await visitor(server),
    body: JSON.stringify({ text: "room" }),
  });
  const room = (await response.text()).match(/\?room=(\w+)/)?.[1];
  assert.ok(room, "no room was made");
  const names = Array.from({ length: playersPerRoom }, (_, seat) => `Player ${seat}`);
  return Promise.all(names.map((name) => enter(server, room, name)));
}

/**
 * @param {import("../main.js").Bench} bench
 * @param {(server: Server, index: number) => Promise<Socket[]>} open
 */
async function measure(bench, open) {
  const limit = String(socketCount);
  const settings = { ...plainMode, "web.max_sockets": limit, "web.rooms_per_day": limit };
  const server = await Server.bot24(bench, settings, { pinned: false });
  const before = server.peakMegabytes();
  /** @type {Socket[]} */
  const opened = [];
  while (opened.length < socketCount) {
    const batch = Array.from({ length: openedAtOnce }, (_, n) => open(server, opened.length + n));
    opened.push(...(await Promise.all(batch)).flat());
  }
  const after = server.peakMegabytes();
  assert.equal(opened.filter((socket) => socket.readyState === "open").length, socketCount);
  for (const socket of opened) socket.resetAndDestroy();
  await server.kill();
  return [before, after, ((after - before) * 1000) / socketCount];
}

/** @param {import("../main.js").Bench} bench */
export async function sockets(bench) {
  const http = await measure(bench, keepAlive);
  const rooms = await measure(bench, fillRoom);
  printTable([
    ["", "MB with none", "MB with 10,000", "kB each"],
    ["Idle HTTP connections", ...http],
    [`WebSockets, ${playersPerRoom} to a room`, ...rooms],
  ]);
  judge("peak memory, in MB", Math.max(http[1], rooms[1]), { atMost: 150 });
}
