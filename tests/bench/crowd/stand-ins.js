// Telegram, QQ and WeCom, as far as a crowd meets them. docs/performance.md gives their limits.
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

import { WebSocket, WebSocketServer } from "ws";

import { BotApi, fieldsOf } from "../../e2e/bot-api.js";
import { now, Platform } from "./platform.js";

/** @typedef {import("./platform.js").Limit} Limit */

const unixTime = () => Math.floor(Date.now() / 1000);

/** @param {{address(): unknown}} server */
const portOf = (server) => /** @type {import("node:net").AddressInfo} */ (server.address()).port;

const telegramErrors = {
  error: { error_code: 500, description: "Internal Server Error" },
  muted: { error_code: 400, description: "Bad Request: not enough rights to send text messages to the chat" },
  "too fast": { error_code: 429, description: "Too Many Requests", parameters: { retry_after: 10 } },
};

export class Telegram extends Platform {
  name = "Telegram";
  slot = 3;
  /** @type {Limit[]} */
  limits = [
    { scope: "direct", count: 1, seconds: 1 },
    { scope: "group", count: 20, seconds: 60 },
    { scope: "overall", count: 30, seconds: 1 },
  ];

  #api = createServer((request, response) => {
    this.#answer(request).then(
      (body) => response.writeHead("error_code" in body ? body.error_code : 200).end(JSON.stringify(body)),
      () => response.destroy(),
    );
  });
  #botApi = new BotApi();
  #lastId = 0;
  #lastPoll = { offset: -1, at: 0 };

  async listen() {
    await once(this.#api.listen(0, "127.0.0.1"), "listening");
    return { "telegram.token": "24:bench", "telegram.api_url": `http://127.0.0.1:${portOf(this.#api)}` };
  }

  close() {
    this.#api.close().closeAllConnections();
  }

  /** @type {Platform["say"]} */
  say = (chat, user, text) => {
    const id = ++this.#lastId;
    const from = { id: user, first_name: `P${user}` };
    const place = { id: chat, type: chat < 0 ? "supergroup" : "private" };
    const update = { update_id: id, message: { message_id: id, date: unixTime(), from, chat: place, text } };
    this.offer(update);
  };

  /** @param {{update_id: number}} update */
  offer(update) {
    this.#botApi.offer(update);
  }

  /** @param {import("node:http").IncomingMessage} request */
  async #answer(request) {
    const method = String(String(request.url).split("/").at(-1));
    const fields = await fieldsOf(request);
    const fault = method.startsWith("send") && this.take(Number(fields.chat_id), fields.text ?? fields.caption);
    if (fault) return { ok: false, ...telegramErrors[fault] };
    const loops = fields.offset === this.#lastPoll.offset && now() - this.#lastPoll.at < 0.5;
    if (method === "getUpdates") this.#lastPoll = { offset: fields.offset, at: now() };
    const result = await this.#botApi.resultOf(method, fields);
    return { ok: true, result: loops && Array.isArray(result) ? result.slice(0, 1) : result };
  }
}

export class TelegramWebhook extends Telegram {
  name = "Telegram's webhook";

  async listen() {
    return { ...(await super.listen()), "telegram.webhook_secret": "bench" };
  }

  /** @param {{update_id: number}} update */
  async offer(update) {
    const headers = { "X-Telegram-Bot-Api-Secret-Token": "bench" };
    const response = await fetch(`${this.server.url}/telegram`, { method: "POST", headers, body: JSON.stringify(update) });
    const call = JSON.parse((await response.text()) || "null");
    // Telegram counts it like any other, and tells nobody if it is turned down.
    if (call) this.take(call.chat_id, call.text);
  }
}

export class QQ extends Platform {
  name = "QQ";
  slot = 1;
  /** @type {Limit[]} QQ publishes none, so this is the default pace, with one to spare. */
  limits = [{ scope: "overall", count: 11, seconds: 10 }];

  /** @type {WebSocket | undefined} */
  #socket;
  #lastId = 0;

  async listen() {
    return { "onebot.access_token": "bench" };
  }

  async connect() {
    const socket = new WebSocket(`${this.server.url.replace("http", "ws")}/onebot?access_token=bench`);
    this.#socket = socket.on("error", () => {});
    socket.on("message", (data) => {
      const { params, echo } = JSON.parse(String(data));
      const fault = this.take(params.user_id ?? -params.group_id, params.message.at(-1).data.text);
      const result = fault ? { status: "failed", retcode: 1200 } : { status: "ok", retcode: 0 };
      socket.send(JSON.stringify({ ...result, echo }));
    });
    await once(socket, "open");
  }

  /** @type {Platform["say"]} */
  say = (chat, user, text) => {
    const place = chat < 0 ? { message_type: "group", group_id: -chat } : { message_type: "private" };
    const ids = { self_id: 24, user_id: user, message_id: ++this.#lastId };
    const content = { time: unixTime(), sender: { nickname: `P${user}` }, message: text };
    this.#socket?.send(JSON.stringify({ post_type: "message", ...place, ...ids, ...content }));
  };
}

export class WeCom extends Platform {
  name = "WeCom";
  slot = 2;
  /** @type {Limit[]} */
  limits = /** @type {const} */ (["direct", "group"]).flatMap((scope) => [
    { scope, count: 30, seconds: 60 },
    { scope, count: 1000, seconds: 3600 },
  ]);

  #gateway = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  /** @type {WebSocket | undefined} */
  #socket;
  #lastId = 0;

  async listen() {
    await once(this.#gateway, "listening");
    this.#gateway.on("connection", (socket) => {
      socket.on("error", () => {}).on("message", (data) => this.#answer(socket, JSON.parse(String(data))));
    });
    const url = `ws://127.0.0.1:${portOf(this.#gateway)}`;
    return { "wecom.bot_id": "24", "wecom.secret": "bench", "wecom.bot_name": "bot", "wecom.ws_url": url };
  }

  async connect() {
    while (!this.#socket) await sleep(10);
  }

  close() {
    this.#gateway.close();
  }

  /** @type {Platform["say"]} */
  say = (chat, user, text) => {
    const id = `${chat} ${++this.#lastId}`;
    const place = { chattype: "group", chatid: String(chat), from: { userid: `P${user}` } };
    const body = { msgid: id, create_time: unixTime(), ...place, msgtype: "text", text: { content: `@bot ${text}` } };
    this.#socket?.send(JSON.stringify({ cmd: "aibot_msg_callback", headers: { req_id: id }, body }));
  };

  /**
   * @param {WebSocket} socket
   * @param {{cmd: string, headers: {req_id: string}, body: any}} frame
   */
  #answer(socket, { cmd, headers, body }) {
    this.#socket = socket;
    const fault = cmd.endsWith("_msg") && this.take(parseInt(body.chatid ?? headers.req_id), body[body.msgtype].content);
    socket.send(JSON.stringify({ headers, errcode: fault ? 846607 : 0 }));
  }
}
