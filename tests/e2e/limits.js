// Input just past each stated limit, and far past it. Each case gives the words of its refusal.
import { bearer, openWire, postMessage, postWeChat, repliesTo, Seat, visit } from "./clients.js";

/**
 * @typedef {import("./clients.js").Site} Site
 * @typedef {{name: string, send: (site: Site) => Promise<string>, refusal: RegExp}} Case
 */

const KiB = 1024;

/** @param {Response} response */
const told = async (response) => `${response.status} ${await response.text()}`;

/** @type {(path: string) => Case["send"]} */
const get = (path) => async (site) => told(await fetch(site.url + path));

/** @type {(text: string, fields?: object) => Case["send"]} */
const post = (text, fields) => async (site) => told(await postMessage(site, text, fields));

/** @type {(text: string) => Case["send"]} */
const say = (text) => async (site) => (await repliesTo(site, text))[0].text;

/** @type {(text: string, reader?: string) => Case["send"]} */
const weChat = (text, reader) => async (site) => told(await postWeChat(site, text, reader));

/** @type {(...parts: (string | Uint8Array)[]) => Case["send"]} */
const raw = (...parts) => async (site) => {
  const { socket, heard } = await openWire(site);
  for (const part of parts) socket.write(part);
  return heard;
};

/** @type {(path: string, bytes: number) => Case["send"]} */
function upload(path, bytes) {
  const head = `POST ${path} HTTP/1.1\r\nAuthorization: ${bearer.authorization}\r\n`;
  const piece = new Uint8Array(Math.min(bytes, KiB * KiB));
  return raw(`${head}Content-Length: ${bytes}\r\n\r\n`, ...Array(bytes / piece.length).fill(piece));
}

/** @type {(message: object) => Case["send"]} */
const onPage = (message) => async (site) => {
  const request = { method: "POST", headers: await visit(site), body: JSON.stringify(message) };
  return told(await fetch(`${site.url}/web/chats/talk`, request));
};

/** @type {(message: object) => Case["send"]} */
const inRoom = (message) => async (site) => {
  const [room] = await repliesTo(site, "room");
  const seat = new Seat(site, room.url, await visit(site));
  await seat.next("state");
  seat.send(message);
  return seat.next("error").catch(String).finally(() => seat.socket.terminate());
};

/** @param {number} depth */
const nested = (depth) => `${"(".repeat(depth)}1+2+3${")".repeat(depth)}*4`;
const solve = "/api/v1/solve?numbers=";
const chunk = `1000\r\n${"x".repeat(0x1000)}\r\n`;

/** @type {[string, Case["send"], RegExp][]} */
const table = [
  ["one number", get(`${solve}1`), /^400 .*at least 2 numbers/],
  ["seven numbers", get(`${solve}1,2,3,4,5,6,7`), /^400 .*at most 6 numbers/],
  ["5,000 numbers", get(solve + Array(5000).fill(1)), /^400 .*at most 6 numbers/],
  ["a number of 10,000", get(`${solve}1,10000`), /^400 .*9,?999/],
  ["a number of -10,000", get(`${solve}1,-10000`), /^400 .*9,?999/],
  ["a number of 10,000 digits", get(`${solve}1,${"9".repeat(10_000)}`), /^400 .*9,?999/],
  ["a target of 1,000,000", get(`${solve}1,2&target=1000000`), /^400 .*999,?999/],
  ["powers with five numbers", get(`${solve}1,2,3,4,5&pow=1`), /^400 .*(four|4) numbers/],
  ["a classic number of 10,000", get("/api/24/?a=1&b=2&c=3&d=10000"), /^400 .*9,?999/],
  ["seven numbers on the page", get("/web/solve?text=1,2,3,4,5,6,7"), /^400 .*2 to 6 numbers/],
  ["a picture of seven cards", get("/cards/1-2-3-4-5-6-7.png"), /^404 .*no such hand/],
  ["a picture of 10,000", get("/cards/1-10000.png"), /^404 .*no such hand/],

  ["seven numbers in chat", say("solve 1 2 3 4 5 6 7"), /2 to 6/],
  ["a number of 10,000 in chat", say("solve 1 2 3 10000"), /9,?999/],
  ["a target of 1,000,000 in chat", say("solve 1 2 3 4 = 1000000"), /999,?999/],
  ["33 levels of brackets", say(nested(33)), /32 levels/],
  ["2,000 levels of brackets", say(nested(2000)), /32 levels|400/],
  ["an answer of 401 symbols", say(Array(201).fill(1).join("+")), /400/],
  ["a tower of powers", say("9999^9999^9999^9999"), /too large|not allowed/],
  ["a match of 51 rounds", say("play 51"), /50/],
  ["a round of 3,601 seconds", say("set time 3601"), /3,?600/],

  ["a text of 4,097 characters", post("点".repeat(4097)), /^400 .*text.* 4096/],
  ["an id of 257 characters", post("help", { id: "x".repeat(257) }), /^400 .*id.* 256/],
  ["a name of 257", post("help", { user: { id: 1, name: "x".repeat(257) } }), /^400 .*name.* 256/],
  ["a language of 36", post("help", { language: "x".repeat(36) }), /^400 .*language.* 35/],
  ["JSON 100 levels deep", post("help", { x: JSON.parse("[".repeat(100) + "]".repeat(100)) }), /^400 .*too deep/],
  ["4,097 characters on WeChat", weChat("1".repeat(4097)), /^200 .*4096/s],
  ["80,000 characters on WeChat", weChat("点".repeat(80_000)), /^200 .*4096/s],
  ["an OpenID of 129", weChat("help", "x".repeat(129)), /^400 FromUserName/],
  ["4,097 characters on the page", onPage({ text: "1".repeat(4097) }), /^400 .*4096/],
  ["a language of 65 on the page", onPage({ language: "x".repeat(65) }), /^400 .*language.* 64/],
  ["4,097 characters in a room", inRoom({ text: "1".repeat(4097) }), /4096/],
  ["a room's frame over 64 KiB", inRoom({ text: "1".repeat(64 * KiB) }), /closed with 1009/],

  ["a body over 256 KiB", upload("/api/v1/messages", 256 * KiB + 1), /^\S+ 413 .*256 KiB/s],
  ["a body of 200 MiB", upload("/wechat", 200 * KiB * KiB), /^\S+ 413 .*256 KiB/s],
  ["chunks over 256 KiB", raw("POST /api/24/ HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", chunk.repeat(65)), /^\S+ 413 .*256 KiB/s],
  ["headers over 16 KiB", raw(`GET / HTTP/1.1\r\nA: ${"x".repeat(16 * KiB)}\r\n\r\n`), /^\S+ 431 .*16 KiB/s],
  ["a URL of 10 MiB", raw(`GET /${"x".repeat(10 * KiB * KiB)}`), /^\S+ 431 .*16 KiB/s],
];

/** @type {Case[]} */
export const pastLimits = table.map(([name, send, refusal]) => ({ name, send, refusal }));

/** The largest that are within the limits. */
export const hardestHands = [
  `${solve}9973,9967,9949,9941,9931,9929&target=999999`,
  `${solve}2,3,5,7,11,13`,
  `${solve}0,0,0,0,0,0&target=0`,
  `${solve}9999,9999,9999,9999&pow=1&target=1`,
];
