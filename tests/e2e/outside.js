import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";

import WebSocket, { WebSocketServer } from "ws";

import { BotApi, fieldsOf } from "./bot-api.js";

const patienceMs = 60_000;

/** @typedef {{replica: string, kind: string, body: any, at: number}} Call */

/**
 * Plays Telegram, WeCom, a OneBot implementation and a plugin's callback. Each replica calls it
 * under a path of its own, so that it can tell who did what.
 */
export class Outside {
  /** @type {Call[]} */
  calls = [];
  /** The replica whose pushes the callback turns down. */
  refused = "";
  #events = new EventEmitter();
  #telegram = new BotApi();
  /** @type {WebSocket[]} */
  #wecom = [];
  /** @type {WebSocket[]} */
  #onebot = [];
  #lastId = 0;
  #server = createServer((request, response) => this.#answer(request, response));

  /** @param {{after(hook: () => unknown): void}} test */
  static async start(test) {
    const outside = new Outside();
    new WebSocketServer({ server: outside.#server }).on("connection", (socket, request) =>
      outside.#serveWeCom(socket, String(request.url).slice(1)),
    );
    await once(outside.#server.listen(0, "127.0.0.1"), "listening");
    test.after(() => {
      for (const socket of [...outside.#wecom, ...outside.#onebot]) socket.terminate();
      outside.#server.close();
      outside.#server.closeAllConnections();
    });
    return outside;
  }

  /** @param {string} replica */
  settingsFor(replica) {
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    const place = `127.0.0.1:${port}/${replica}`;
    return {
      "api.token": "a-token-for-the-tests",
      "api.callback_url": `http://${place}/push`,
      "telegram.token": "24:token",
      "telegram.api_url": `http://${place}`,
      "wecom.bot_id": "aib24",
      "wecom.secret": "secret",
      "wecom.ws_url": `ws://${place}`,
      "onebot.access_token": "key",
    };
  }

  /**
   * Waits for the first such call.
   * @param {string} replica empty for any
   * @param {string} kind
   * @param {string} [part] of its body
   */
  async call(replica, kind, part = "") {
    const signal = AbortSignal.timeout(patienceMs);
    for (;;) {
      const found = this.calls.find(
        (call) => call.replica.startsWith(replica) && call.kind === kind && JSON.stringify(call.body).includes(part),
      );
      if (found) return found;
      await once(this.#events, "call", { signal }).catch(() => {
        throw new Error(`${replica} made no call ${kind} with "${part}"`);
      });
    }
  }

  /**
   * @param {string} replica
   * @param {string} url the replica's
   */
  async connectOneBot(replica, url) {
    const socket = new WebSocket(`${url}/onebot`, { headers: { authorization: "Bearer key" } });
    this.#onebot.push(socket);
    socket.on("message", (frame) => {
      const { action, params, echo } = JSON.parse(String(frame));
      socket.send(JSON.stringify({ status: "ok", retcode: 0, echo }));
      this.#note(replica, action, params);
    });
    await once(socket, "open");
    socket.on("error", () => socket.terminate());
  }

  /** @param {string} words */
  sayOnTelegram(words) {
    const id = ++this.#lastId;
    const message = { message_id: id, from: { id }, chat: { id, type: "private" }, text: words };
    this.#telegram.offer({ update_id: id, message });
  }

  /** @param {string} words */
  sayOnWeCom(words) {
    const id = String(++this.#lastId);
    const body = { msgid: id, chattype: "single", from: { userid: id }, msgtype: "text", text: { content: words } };
    this.#wecom.at(-1)?.send(JSON.stringify({ cmd: "aibot_msg_callback", headers: { req_id: id }, body }));
  }

  /** @param {string} words */
  sayOnQq(words) {
    const id = ++this.#lastId;
    const event = { post_type: "message", message_type: "group", group_id: id, user_id: id, message_id: id, message: words };
    this.#onebot.at(-1)?.send(JSON.stringify({ ...event, self_id: 2424, time: id }));
  }

  /**
   * @param {string} replica
   * @param {string} kind
   * @param {unknown} body
   */
  #note(replica, kind, body) {
    this.calls.push({ replica, kind, body, at: performance.now() });
    this.#events.emit("call");
  }

  /**
   * @param {import("node:http").IncomingMessage} request
   * @param {import("node:http").ServerResponse} response
   */
  async #answer(request, response) {
    const [, replica, ...rest] = String(request.url).split("/");
    const kind = String(rest.at(-1));
    const body = await fieldsOf(request).catch(() => ({}));
    const refuses = kind === "push" && replica === this.refused;
    this.#note(replica, refuses ? "refused push" : kind, body);
    const result = await this.#telegram.resultOf(kind, body);
    response.writeHead(refuses ? 500 : 200).end(JSON.stringify({ ok: true, result }));
  }

  /**
   * @param {WebSocket} socket
   * @param {string} replica
   */
  #serveWeCom(socket, replica) {
    // WeCom keeps only the newest connection.
    const body = { event: { eventtype: "disconnected_event" } };
    this.#wecom.at(-1)?.send(JSON.stringify({ cmd: "aibot_event_callback", body }));
    this.#wecom.push(socket);
    socket.on("error", () => socket.terminate());
    socket.on("message", (frame) => {
      const { cmd, headers, body } = JSON.parse(String(frame));
      socket.send(JSON.stringify({ headers, errcode: 0 }));
      this.#note(replica, cmd, body ?? {});
    });
  }
}
