// Discord and QQ's official API, as far as a crowd meets them.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

import { WebSocketServer } from "ws";

import { now, Platform } from "./platform.js";

/** @typedef {import("./platform.js").Limit} Limit */

class Gateway extends Platform {
  lastId = 0;
  url = "";
  #api = createServer((request, response) => {
    this.#read(request).then(
      (body) => {
        const [status, answer] = this.answer(String(request.url), body);
        response.writeHead(status).end(JSON.stringify({ url: this.url.replace("http", "ws"), ...answer }));
      },
      () => response.destroy(),
    );
  });
  /** @type {import("ws").WebSocket | undefined} */
  #socket;

  /** @type {(path: string, body: any) => [status: number, body: object]} */
  answer = () => [200, {}];

  async listen() {
    new WebSocketServer({ server: this.#api }).on("connection", (socket) => {
      socket.on("error", () => {}).send(JSON.stringify({ op: 10, d: { heartbeat_interval: 30_000 } }));
      socket.on("message", (data) => {
        if (JSON.parse(String(data)).op === 1) return socket.send('{"op":11}');
        this.#socket = socket;
        this.dispatch("READY", { session_id: "bench", user: { id: "24" }, application: { id: "24" } });
        this.emit("ready");
      });
    });
    await once(this.#api.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (this.#api.address()).port}`;
    return {};
  }

  async connect() {
    if (!this.#socket) await once(this, "ready");
  }

  close() {
    this.#api.close().closeAllConnections();
  }

  /** @type {(type: string, event: object) => void} */
  dispatch(type, event) {
    const id = ++this.lastId;
    this.#socket?.send(
      JSON.stringify({ op: 0, t: type, s: id, d: { id: `${id}`, timestamp: new Date().toISOString(), ...event } }),
    );
  }

  /** @param {import("node:http").IncomingMessage} request */
  async #read(request) {
    const body = await buffer(request);
    const headers = { "Content-Type": String(request.headers["content-type"]) };
    if (!headers["Content-Type"].startsWith("multipart")) return JSON.parse(body.toString() || "{}");
    const form = await new Response(new Uint8Array(body), { headers }).formData();
    return JSON.parse(String(form.get("payload_json")));
  }
}

/** @type {Record<import("./platform.js").Fault, [number, object]>} */
const discordErrors = { error: [500, {}], muted: [403, { code: 50013 }], "too fast": [429, { retry_after: 10 }] };

export class Discord extends Gateway {
  name = "Discord";
  slot = 1;
  /** @type {Limit[]} */
  limits = [
    { scope: "direct", count: 5, seconds: 5 },
    { scope: "group", count: 5, seconds: 5 },
    { scope: "overall", count: 50, seconds: 1 },
  ];

  async listen() {
    await super.listen();
    return { "discord.token": "bench", "discord.api_url": this.url };
  }

  /** A group's channel has an odd id. @type {Platform["say"]} */
  say = (chat, user, text) => {
    const place = chat < 0 ? { guild_id: "9", channel_id: `${1 - 2 * chat}` } : { channel_id: `${2 * chat}` };
    this.dispatch("MESSAGE_CREATE", { ...place, author: { id: `${user}`, username: `P${user}` }, content: text });
  };

  /** @type {Gateway["answer"]} */
  answer = (path, { content }) => {
    const channel = Number(path.match(/^\/channels\/(\d+)/)?.[1]);
    const fault = channel && this.take(channel % 2 ? (1 - channel) / 2 : channel / 2, content);
    return fault ? discordErrors[fault] : [200, {}];
  };
}

export class QQBot extends Gateway {
  name = "QQ's official API";
  slot = 1;
  /** The numbers of the replies to each message. @type {Map<string, {at: number, used: Set<number>}>} */
  #windows = new Map();
  /** @type {number[]} */
  #pushes = [];

  async listen() {
    await super.listen();
    return { "qq.app_id": "24", "qq.secret": "bench", "qq.api_url": this.url, "qq.token_url": `${this.url}/token` };
  }

  /** @type {Platform["say"]} */
  say = (chat, user, text) => {
    const author = { member_openid: `${user}`, user_openid: `${user}`, username: `P${user}` };
    this.dispatch(chat < 0 ? "GROUP_AT_MESSAGE_CREATE" : "C2C_MESSAGE_CREATE", {
      group_openid: `${chat}`,
      author,
      content: text,
    });
    this.#windows.set(`${this.lastId}`, { at: now(), used: new Set() });
  };

  /** @type {Gateway["answer"]} */
  answer = (path, { content, msg_id, msg_seq }) => {
    if (!path.startsWith("/v2/")) return [200, { access_token: "bench", expires_in: "7200" }];
    const replies = this.#windows.get(msg_id);
    const isAllowed = replies
      ? now() - replies.at < 300 && replies.used.size < 5 && !replies.used.has(msg_seq)
      : this.#pushes.filter((at) => at > now() - 60).length < 30;
    if (!isAllowed) ++this.overLimit;
    if (!isAllowed || this.take(Number(path.split("/")[3]), content)) return [400, { code: 40034100 }];
    if (replies) replies.used.add(msg_seq);
    else this.#pushes.push(now());
    return [200, {}];
  };
}
