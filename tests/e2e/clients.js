// Ways to reach a running service, as its users and platforms do.
import { createHash, randomInt, randomUUID } from "node:crypto";
import { on, once } from "node:events";
import { connect } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

import { WebSocket } from "ws";

/** @typedef {{url: string}} Site */

const patienceMs = 60_000;

/** The settings that `postMessage` and `postWeChat` need. */
export const secrets = { "api.token": "a-token-for-the-tests", "wechat.token": "token24" };
/** The setting that a chat needs to get links. */
export const withLinks = { "server.public_url": "http://bot24.example" };
export const bearer = { authorization: `Bearer ${secrets["api.token"]}` };

/**
 * Asks again until the answer is truthy.
 * @template T
 * @param {() => Promise<T> | T} ask
 */
export async function eventually(ask) {
  for (const giveUp = Date.now() + patienceMs; Date.now() < giveUp; await pause(20)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`this never came true: ${ask}`);
}

/**
 * A message to the plugin API, from Ann in a direct chat unless the fields say otherwise.
 * @type {(site: Site, text: string, fields?: object) => Promise<Response>}
 */
export function postMessage(site, text, fields = {}) {
  const usual = { id: randomUUID(), user: { id: "ann" }, chat: { id: "ann", type: "direct" } };
  const body = JSON.stringify({ ...usual, text, ...fields });
  return fetch(`${site.url}/api/v1/messages`, { method: "POST", headers: bearer, body });
}

/** @type {(site: Site, text: string, fields?: object) => Promise<Record<string, any>[]>} */
export async function repliesTo(site, text, fields) {
  const response = await postMessage(site, text, fields);
  const body = await response.text();
  if (!response.ok) throw new Error(`status ${response.status}: ${body}`);
  return JSON.parse(body).replies;
}

/** @type {(site: Site, text: string, reader?: string) => Promise<Response>} */
export function postWeChat(site, text, reader = "ann") {
  const [timestamp, nonce] = [String(Math.floor(Date.now() / 1000)), String(randomInt(2 ** 47))];
  const signed = [secrets["wechat.token"], timestamp, nonce].sort().join("");
  const signature = createHash("sha1").update(signed).digest("hex");
  const body =
    `<xml><ToUserName>gh_account</ToUserName><FromUserName>${reader}</FromUserName>` +
    `<CreateTime>${timestamp}</CreateTime><MsgType>text</MsgType>` +
    `<Content><![CDATA[${text}]]></Content><MsgId>${randomUUID()}</MsgId></xml>`;
  const query = new URLSearchParams({ signature, timestamp, nonce });
  return fetch(`${site.url}/wechat?${query}`, { method: "POST", body });
}

/**
 * The headers of a browser that has been given a cookie.
 * @type {(site: Site, more?: Record<string, string>) => Promise<Record<string, string>>}
 */
export async function visit(site, more = {}) {
  const headers = { origin: site.url, ...more };
  const response = await fetch(`${site.url}/web/session`, { method: "POST", headers, body: "{}" });
  await response.arrayBuffer();
  return { ...headers, cookie: String(response.headers.get("set-cookie")).split(";")[0] };
}

/** A socket in a web room. */
export class Seat {
  /** @type {Record<string, any>[]} */
  #unread = [];
  /** The close code, once there is one. */
  closed = 0;

  /**
   * @param {Site} site
   * @param {string} link to the room
   * @param {Record<string, string>} headers from `visit`
   */
  constructor(site, link, headers) {
    const room = new URL(link).searchParams.get("room");
    this.socket = new WebSocket(`${site.url.replace("http", "ws")}/web/room?id=${room}`, { headers });
    this.socket.on("message", (text) => this.#unread.push(JSON.parse(String(text))));
    this.socket.on("error", () => {});
    this.socket.on("close", (code) => (this.closed = code));
  }

  /** @param {object} message */
  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  /**
   * Skips to the next message that has this field, and gives its value.
   * @param {string} field
   */
  next(field) {
    return eventually(() => {
      for (let message; (message = this.#unread.shift()); ) {
        if (field in message) return message[field];
      }
      if (this.closed) throw new Error(`the socket closed with ${this.closed} before any ${field}`);
    });
  }
}

/**
 * A TCP connection, for saying exactly what goes over it. `heard` is all that came until it closed.
 * @param {Site} site
 * @param {string} [localAddress] another loopback address to call from
 */
export async function openWire(site, localAddress) {
  const socket = connect({ host: "127.0.0.1", port: Number(new URL(site.url).port), localAddress });
  await once(socket, "connect");
  let text = "";
  socket.setEncoding("latin1").on("data", (more) => (text += more));
  socket.on("error", () => {});
  /** @type {Promise<string>} */
  const heard = new Promise((resolve) => socket.on("close", () => resolve(text)));
  return { socket, heard };
}

/**
 * Each series of `/metrics`, as `name{labels}`, with its value.
 * @param {Site} site
 */
export async function scrape(site) {
  const text = await (await fetch(`${site.url}/metrics`, { headers: bearer })).text();
  const series = text.matchAll(/^([^#\n].*) (\S+)$/gm);
  return new Map([...series].map(([, name, value]) => [name, Number(value)]));
}

/**
 * A plugin's socket for pushes.
 * @param {{after(cleanup: () => void): unknown}} test
 * @param {Site} site
 */
export async function connectForPushes(test, site) {
  const socket = new WebSocket(`${site.url.replace("http", "ws")}/api/v1/pushes`, { headers: bearer });
  test.after(() => socket.terminate());
  socket.on("error", () => {});
  const frames = on(socket, "message", { signal: AbortSignal.timeout(patienceMs) });
  await once(socket, "open");
  return {
    closed: () => once(socket, "close", { signal: AbortSignal.timeout(patienceMs) }),
    next: async () => JSON.parse((await frames.next()).value[0]),
    /** @param {{id: unknown}} push */
    acknowledge: ({ id }) => socket.send(JSON.stringify({ ack: id })),
  };
}
